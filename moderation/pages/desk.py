from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from ginclub.accounts.caller import player_of
from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_admin
from ginclub.web.pages import page_with_a_form
from ginclub.web.query import asked_page
from moderation.appointments import set_moderator
from moderation.cases import queue
from moderation.cases.appeals import decide_appeal
from moderation.cases.decisions import decide_complaint
from moderation.judges import check_judge, officers
from moderation.models import Sanction
from moderation.pages.complaint_file import complaint_file
from moderation.pages.forms import AppointmentForm, DecisionForm, RulingForm, SanctionForm
from moderation.pages.ready_answers import ReadyAnswer, ready_answers
from moderation.sanctions import sanction_player, why_out_of_reach

PAGE_SIZE = 50


def _picked(request: HttpRequest, ready: list[ReadyAnswer]) -> dict[str, str]:
    """Without JavaScript, a ready answer is a link that fills the form in."""
    for number, answer in enumerate(ready, 1):
        if request.GET.get("ready") == str(number):
            return {"outcome": answer.outcome, "answer": answer.text}
    return {}


@require_safe
@login_required
def desk(request: HttpRequest) -> HttpResponse:
    judge = player_of(request)
    page = asked_page(request, queue.open_complaints(judge).defer("evidence"), PAGE_SIZE)
    context = {"page": page, "appeals": queue.open_appeals(judge)}
    return render(request, "moderation/desk/queue.html", context)


@require_safe
@login_required
def decided(request: HttpRequest) -> HttpResponse:
    page = asked_page(request, queue.decided_complaints(player_of(request)), PAGE_SIZE)
    return render(request, "moderation/desk/decided.html", {"page": page})


@page_with_a_form
@login_required
def one_complaint(request: HttpRequest, complaint_id: str) -> HttpResponse:
    judge = player_of(request)
    complaint = queue.find_complaint(complaint_id, judge)
    ready = ready_answers(complaint)
    form = DecisionForm(request, {"sanction": ""} | _picked(request, ready))
    form.offer(complaint, judge)
    if form.carry_out(decide_complaint, complaint_id=complaint_id, judge=judge):
        messages.success(request, _("Decided. Your answer is on its way."))
        return redirect("desk")
    if form.is_bound:  # another moderator may just have decided it
        complaint = queue.find_complaint(complaint_id, judge)
    context = complaint_file(complaint, judge) | {"form": form, "ready": ready}
    return render(request, "moderation/desk/complaint.html", context, status=form.status)


def _sanction_file(sanction: Sanction, judge: Player) -> dict[str, Any]:
    theirs = queue.earlier_sanctions(sanction.player, judge)
    return {"appealed": [sanction], "earlier": [one for one in theirs if one != sanction]}


@page_with_a_form
@login_required
def one_appeal(request: HttpRequest, appeal_id: str) -> HttpResponse:
    judge = player_of(request)
    ready = ready_answers(queue.find_appeal(appeal_id, judge))
    form = RulingForm(request, _picked(request, ready))
    if form.carry_out(decide_appeal, appeal_id=appeal_id, judge=judge):
        messages.success(request, _("Decided. Your answer is on its way."))
        return redirect("desk")
    appeal = queue.find_appeal(appeal_id, judge)
    complaint = appeal.sanction.complaint
    facts = (
        complaint_file(complaint, judge) if complaint else _sanction_file(appeal.sanction, judge)
    )
    context = facts | {
        "sanction": appeal.sanction,
        "appeal": appeal,
        "may_hear": queue.may_hear(appeal, judge),
        "form": form,
        "ready": ready,
    }
    return render(request, "moderation/desk/appeal.html", context, status=form.status)


@page_with_a_form
@login_required
def sanction(request: HttpRequest, name: str) -> HttpResponse:
    judge = player_of(request)
    check_judge(judge)
    player, form = find_player(name), SanctionForm(request, judge)
    if form.carry_out(sanction_player, player=player, judge=judge):
        messages.success(request, _("The sanction is imposed, and the player is told why."))
        return redirect("profile", player.name)
    context = {
        "name": player.name,
        "form": form,
        "closed": why_out_of_reach(player, judge),
        "earlier": queue.earlier_sanctions(player, judge),
    }
    return render(request, "moderation/desk/sanction.html", context, status=form.status)


@require_safe
@login_required
def log(request: HttpRequest) -> HttpResponse:
    page = asked_page(request, queue.acts_for(player_of(request)), PAGE_SIZE)
    return render(request, "moderation/desk/log.html", {"page": page})


@page_with_a_form
@login_required
def moderators(request: HttpRequest) -> HttpResponse:
    admin, form = player_of(request), AppointmentForm(request)
    check_admin(admin)
    if form.carry_out(set_moderator, admin=admin, appointed=True):
        messages.success(request, _("The moderator is appointed."))
        return redirect("moderators")
    context = {"officers": officers(), "form": form}
    return render(request, "moderation/desk/moderators.html", context, status=form.status)


@require_POST
@login_required
def remove_moderator(request: HttpRequest, name: str) -> HttpResponse:
    set_moderator(admin=player_of(request), name=name, appointed=False)
    messages.success(request, _("The moderator is removed."))
    return redirect("moderators")
