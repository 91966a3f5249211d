"""What a player sets beside the play: notes, the look of the cards, patience and absences."""

from django import forms
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from games.clock import absences, extensions
from games.log.lookup import find_match
from games.pages.hand_layout import ORDERS
from games.play import notebook
from ginclub.accounts.caller import player_of
from ginclub.errors import ClubError, Malformed
from ginclub.web.pages import is_htmx, page_with_a_form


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
        context = {"match": match, "notes": text.replace("\0", ""), "refusal": refused.message}
        return render(request, "games/notes.html", context, status=refused.status)
    return HttpResponse(_("Saved.")) if is_htmx(request) else redirect(match)


@require_POST
@login_required
def look(request: HttpRequest, match_id: str) -> HttpResponse:
    """Kept in cookies: how cards are best shown depends on the screen, not on the player."""
    response = redirect(find_match(match_id, player_of(request)))
    order = request.POST.get("sort", "")
    choices = {
        "sort": order if order in ORDERS else ORDERS[0],
        "colours": "4" if "four_colours" in request.POST else "2",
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
        "uncovered": [(m, 1 - m.seat_of(player)) for m in absences.uncovered_matches(player)],
    }
    return render(request, "games/away.html", context)
