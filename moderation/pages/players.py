from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.log.lookup import find_match
from ginclub.accounts.caller import player_of
from ginclub.web.pages import page_with_a_form
from moderation.answer_times import answer_times
from moderation.appeals import file_appeal
from moderation.cases import filing
from moderation.models import Complaint
from moderation.pages.forms import AppealForm, ComplaintForm
from moderation.sanctions import find_sanction, revocations_of, sanctions_of


@page_with_a_form
@login_required
def complain(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match, form = find_match(match_id, player), ComplaintForm(request)
    if form.carry_out(filing.file_complaint, match=match, reporter=player):
        messages.success(request, _("Your complaint is filed. The reported words are hidden."))
        return redirect("complaints")
    context = {
        "match": match,
        "opponent": match.opponent_of(player),
        "form": form,
        "closed": filing.why_closed(match, player),
        "somebody_may_judge": filing.somebody_may_judge(match),
        "limit": filing.time_to_answer(),
    }
    return render(request, "moderation/complain.html", context, status=form.status)


@require_safe
@login_required
def complaints(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context = {
        "complaints": Complaint.objects.filed_by(player).select_related("accused"),
        "sanctions": sanctions_of(player),
        "revocations": revocations_of(player),
    }
    return render(request, "moderation/complaints.html", context)


@page_with_a_form
@login_required
def appeal(request: HttpRequest, sanction_id: str) -> HttpResponse:
    player = player_of(request)
    sanction, form = find_sanction(sanction_id, player), AppealForm(request)
    if form.carry_out(file_appeal, sanction_id=sanction.pk, player=player):
        messages.success(request, _("Your appeal is filed. You will be told the answer."))
        return redirect("complaints")
    context = {"sanction": sanction, "form": form}
    return render(request, "moderation/appeal.html", context, status=form.status)


@require_safe
def conduct(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/conduct.html", {"limit": filing.time_to_answer()})


@require_safe
def promptness(request: HttpRequest) -> HttpResponse:
    return render(request, "moderation/answer_times.html", {"times": answer_times()})
