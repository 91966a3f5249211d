from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext
from django.views.decorators.http import require_POST

from ginclub.accounts.caller import player_of
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_not_a_program
from ginclub.web.forms import ActionForm
from ginclub.web.handling import runs_long
from ginclub.web.pages import page_with_a_form
from lobby.invitations.labels import terms_line
from lobby.invitations.lengths import USUAL_TERMS
from lobby.organiser.pages.access import for_admins
from lobby.pairing import organising
from lobby.pairing.models import MOST_MATCHES, USUAL_MATCHES
from lobby.pairing.wishes import keep_playing, pause_of, wish_of

NAMES_SHOWN = 200


class WishForm(ActionForm):
    prefix = "wish"  # a field named `matches` would hide the method of that name from scripts

    matches = forms.IntegerField(min_value=0, max_value=MOST_MATCHES)


class SeatingForm(ActionForm):
    first = forms.CharField(
        label=gettext_lazy("One member"), widget=forms.TextInput({"list": "willing"})
    )
    second = forms.CharField(
        label=gettext_lazy("Their partner"), widget=forms.TextInput({"list": "willing"})
    )


@page_with_a_form
@login_required
def own_pairing(request: HttpRequest) -> HttpResponse:
    check_not_a_program(player_of(request))
    form = WishForm(request)
    if form.carry_out(keep_playing, player=player_of(request)):
        messages.success(request, _confirmation(form.result.matches))
        return redirect("lobby")
    wish = wish_of(player_of(request))
    context = {
        "form": form,
        "wish": wish,
        "pause": pause_of(wish),
        "numbers": range(1, MOST_MATCHES + 1),
        "chosen": wish.matches or USUAL_MATCHES,
        "terms": terms_line(USUAL_TERMS),
    }
    return render(request, "pairing/pairing.html", context, status=form.status)


def _confirmation(matches: int) -> str:
    if not matches:
        return _("The club will not pair you. You can turn that on under “Me”.")
    sentence = ngettext(
        "The club will keep you in %d match.", "The club will keep you in %d matches.", matches
    )
    return sentence % matches


@page_with_a_form
@for_admins
def overview(request: HttpRequest, admin: Player) -> HttpResponse:
    form = SeatingForm(request)
    if form.carry_out(organising.seat_two, admin=admin):
        names = {"first": form.result.host.name, "second": form.result.guest.name}
        messages.success(request, _("%(first)s and %(second)s are seated.") % names)
        return redirect("organiser_pairing")
    found = organising.overview()
    context = {
        "form": form,
        "unasked": found.unasked,
        "willing": len(found.willing),
        "names": found.willing[:NAMES_SHOWN],
        "waiting": found.waiting[:NAMES_SHOWN],
    }
    return render(request, "pairing/organiser.html", context, status=form.status)


@runs_long
@require_POST
@for_admins
def ask(request: HttpRequest, admin: Player) -> HttpResponse:
    asked = organising.ask_the_idle(admin=admin)
    message = ngettext("%d member has been asked.", "%d members have been asked.", asked)
    messages.success(request, message % asked)
    return redirect("organiser_pairing")
