from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.log.lookup import find_match
from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.accounts.lookup import find_player
from ginclub.accounts.models import Player
from ginclub.accounts.signin.helped import CAUTION, helped_since
from ginclub.web.pages import page_with_a_form
from moderation.cases import filing
from moderation.cases.answer_times import answer_times
from moderation.cases.appeals import file_appeal
from moderation.judges import judges_between
from moderation.models import Complaint, Offence
from moderation.pages.forms import AppealForm, ComplaintForm, NoteForm
from moderation.sanctions import find_sanction, revocations_of, sanctions_of


@page_with_a_form
@login_required
def complain(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(match_id, player_of(request))
    return _complain(request, match, match.opponent_of(player_of(request)))


@page_with_a_form
@login_required
def complain_of_player(request: HttpRequest, name: str) -> HttpResponse:
    accused = find_player(name)
    return _complain(request, accused, accused)


def _complain(request: HttpRequest, about: Match | Player, accused: Player | None) -> HttpResponse:
    player, since = player_of(request), helped_since(request)
    of_a_match = isinstance(about, Match)
    form = ComplaintForm(request, of_a_match=of_a_match)
    if form.carry_out(filing.file_complaint, about=about, reporter=player, since=since):
        if of_a_match and form.cleaned_data["reason"] != Offence.STALLING:
            messages.success(request, _("Your complaint is filed. The reported words are hidden."))
        else:
            messages.success(request, _("Your complaint is filed."))
        return redirect("complaints")
    if earlier := filing.still_open(player, about, since):
        return _note_page(request, earlier, NoteForm(request), form.status)
    context = {
        "back": about.get_absolute_url()
        if isinstance(about, Match)
        else reverse("profile", args=[about.name]),
        "of_a_match": of_a_match,
        "accused": accused and accused.name,
        "form": form,
        "closed": filing.why_unreportable(player, about),
        "somebody_may_judge": judges_between(filing.party_ids(player, about)),
        "limit": filing.time_to_answer(),
    }
    return render(request, "moderation/complain.html", context, status=form.status)


@page_with_a_form
@login_required
def add_note(request: HttpRequest, complaint_id: str) -> HttpResponse:
    complaint = filing.find_own(complaint_id, player_of(request), helped_since(request))
    form = NoteForm(request)
    if form.carry_out(filing.add_note, complaint=complaint):
        messages.success(request, _("Your note is added."))
        return redirect(f"{reverse('complaints')}#{complaint.pk}")
    return _note_page(request, complaint, form, form.status)


def _note_page(
    request: HttpRequest, complaint: Complaint, form: NoteForm, status: int
) -> HttpResponse:
    context = {"complaint": complaint, "form": form}
    return render(request, "moderation/note.html", context, status=status)


@require_safe
@login_required
def complaints(request: HttpRequest) -> HttpResponse:
    player, since = player_of(request), helped_since(request)
    own = Complaint.objects.filed_by(player, since=since)
    context = {
        "complaints": own.select_related("accused").prefetch_related("notes"),
        "hidden_until": since and since + CAUTION,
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
