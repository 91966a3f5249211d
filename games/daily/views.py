from typing import Any

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.daily.attempts import start_attempt
from games.daily.chart import result_context
from games.daily.models import Attempt
from games.daily.results import Day, day_for
from ginclub.accounts.caller import open_to_guests
from ginclub.accounts.membership.guests import guests_are_welcome, player_or_new_guest
from ginclub.accounts.models import Player
from ginclub.accounts.rights import why_barred
from ginclub.errors import Conflict
from ginclub.text.numbers import signed
from ginclub.web.pages import page_with_a_form

EARLIER_DAYS = 7


@open_to_guests
@page_with_a_form
def daily(request: HttpRequest) -> HttpResponse:
    player = request.user if isinstance(request.user, Player) else None
    if player is None and not guests_are_welcome():
        return redirect_to_login(request.path)
    if request.method == "POST":
        # A member whose session has ended asked for today's deal, and not to become a guest.
        if player is None and "as_guest" not in request.POST:
            return redirect_to_login(request.path)
        player, shown = player_or_new_guest(request), request.POST.get("commitment")
        try:
            return redirect("match", start_attempt(player=player, commitment=shown).match_id)
        except Conflict as refused:
            messages.info(request, refused.message)
            return redirect("daily")
    day = day_for(player)
    context = {
        "day": day,
        "result": day.result and result_context(day.result),
        "barred": player and why_barred(player),
        "earlier": _earlier(player, day) if player else [],
    }
    return render(request, "daily/daily.html", context)


def _earlier(player: Player, day: Day) -> list[dict[str, Any]]:
    attempts = Attempt.objects.filter(player=player, deal__lt=day.date).select_related("deal")
    return [
        {
            "date": attempt.deal.date,
            "match_id": attempt.match_id,
            "points": attempt.points and signed(attempt.points),
            "expert": signed(attempt.deal.expert_points),
        }
        for attempt in attempts.order_by("-deal")[:EARLIER_DAYS]
    ]
