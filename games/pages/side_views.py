"""What lies beside the play: the score sheet, notes, the cards' look, patience and absences."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from games.clock import absences, extensions
from games.log.lookup import find_match
from games.pages import scoring
from games.pages.hand_layout import ORDERS
from games.pages.seating import seating_of
from games.play import notebook
from games.terms import Pace
from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.errors import ClubError, Malformed
from ginclub.web import slots
from ginclub.web.pages import is_htmx, page_with_a_form


def _drawer(request: HttpRequest, part: str, title: str, context: dict[str, Any]) -> HttpResponse:
    """The table fetches a drawer when it is opened. Without a script it is a page."""
    if is_htmx(request):
        return render(request, part, context)
    return render(request, "games/drawer.html", context | {"part": part, "title": title})


@open_to_guests
@require_safe
@login_required
def score_sheet(request: HttpRequest, match_id: str) -> HttpResponse:
    match = find_match(match_id, player_of(request))
    seat = match.seat_of(player_of(request))
    sheet = scoring.sheet_context(match.position, seat)
    context = {"match": seating_of(match, seat), "sheet": sheet}
    return _drawer(request, "games/_sheet.html", _("Score sheet"), context)


@open_to_guests
@require_safe
@login_required
def options(request: HttpRequest, match_id: str) -> HttpResponse:
    player, order = player_of(request), request.COOKIES.get("sort")
    match = find_match(match_id, player)
    if "keys" in request.GET and is_htmx(request):
        return render(request, "games/_keys.html")
    context = {
        "match": seating_of(match, match.seat_of(player)),
        "notes": notebook.notebook_of(match, player).text,
        "order": order if order in ORDERS else ORDERS[0],
        "always_waits": extensions.always_waits(match, player),
        "may_wait": match.pace == Pace.DAILY and not match.strict_clock,
        **slots.about(match=match),
    }
    return _drawer(request, "games/_options.html", _("This match"), context)


@open_to_guests
@require_POST
@login_required
def notes(request: HttpRequest, match_id: str) -> HttpResponse:
    player, text = player_of(request), request.POST.get("text", "")
    match = find_match(match_id, player)
    try:
        notebook.save_notes(match=match, player=player, text=text)
    except Malformed as refused:
        if is_htmx(request):
            raise
        context = {
            "match": seating_of(match, match.seat_of(player)),
            "part": "games/_notes.html",
            "title": _("Private notes"),
            "notes": text.replace("\0", ""),
            "refusal": refused.message,
        }
        return render(request, "games/drawer.html", context, status=refused.status)
    return HttpResponse(status=204) if is_htmx(request) else redirect(match)


@open_to_guests
@require_POST
@login_required
def look(request: HttpRequest, match_id: str) -> HttpResponse:
    """Kept in cookies: how cards are best shown depends on the screen, not on the player."""
    match = find_match(match_id, player_of(request))
    response = HttpResponse(status=204) if is_htmx(request) else redirect(match)
    order = request.POST.get("sort", "")
    choices = {
        "sort": order if order in ORDERS else ORDERS[0],
        "colours": "4" if "four_colours" in request.POST else "2",
        "cards": "large" if "large_cards" in request.POST else "usual",
    }
    for name, value in choices.items():
        secure = settings.SESSION_COOKIE_SECURE
        response.set_cookie(name, value, settings.SESSION_COOKIE_AGE, secure=secure, samesite="Lax")
    return response


@require_POST
@login_required
def patience(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    match = find_match(match_id, player)
    extensions.set_patience(match=match, player=player, always_wait="always_wait" in request.POST)
    return HttpResponse(status=204) if is_htmx(request) else redirect(match)


class AbsenceForm(forms.Form):
    first_day = forms.DateField(
        label=gettext_lazy("From"), widget=forms.DateInput({"type": "date"}, "%Y-%m-%d")
    )
    days = forms.IntegerField(
        label=gettext_lazy("For how many days"), min_value=1, max_value=absences.MOST_DAYS
    )


@page_with_a_form
@login_required
def away(request: HttpRequest) -> HttpResponse:
    """A GET with the form's fields shows what a booking would mean, and a POST books it."""
    player, planned = player_of(request), None
    form = AbsenceForm(
        request.POST or request.GET or None, initial={"first_day": timezone.localdate()}
    )
    if form.is_valid():
        try:
            if request.method == "POST":
                absences.book_absence(player=player, **form.cleaned_data)
                messages.success(request, _("Your absence is booked. Rest well!"))
                return redirect("away")
            planned = absences.plan_absence(player=player, **form.cleaned_data)
        except ClubError as refused:
            form.add_error(None, refused.message)
    context = {
        "form": form,
        "planned": planned,
        "days_left": absences.days_left(player),
        "absences": absences.coming_absences(player),
        "uncovered": [seating_of(m, m.seat_of(player)) for m in absences.uncovered_matches(player)],
    }
    return render(request, "games/away.html", context)
