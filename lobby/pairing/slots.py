from typing import Any

from django.http import HttpRequest

from games.models import Match
from ginclub.accounts.caller import player_of
from ginclub.web.slots import fixed_part, part
from lobby.pairing.models import USUAL_MATCHES, Pause, Wish
from lobby.pairing.wishes import may_be_paired, wish_of

fixed_part("organiser.tabs", "pairing/_tab.html", order=10)


def _offer(wish: Wish) -> dict[str, Any]:
    return {
        "wish": wish,
        "pause": wish.paused and Pause(wish.paused),
        "matches": wish.matches or USUAL_MATCHES,
    }


@part("play.partner", "pairing/_on_play.html")
def on_arriving(request: HttpRequest) -> dict[str, Any] | None:
    if not may_be_paired(player := player_of(request)):
        return None
    wish = wish_of(player)
    is_news = wish.is_unanswered or wish.paused or wish.ready_at
    return _offer(wish) if is_news else None


@part("match.summary", "pairing/_offer.html", order=40)
def after_a_match(request: HttpRequest, match: Match) -> dict[str, Any] | None:
    player = player_of(request)
    return _offer(wish_of(player)) if may_be_paired(player) and not match.is_running else None


@part("me.body", "pairing/_me.html")
def own_page(request: HttpRequest) -> dict[str, Any] | None:
    player = player_of(request)
    return None if player.is_program else {"wish": wish_of(player)}
