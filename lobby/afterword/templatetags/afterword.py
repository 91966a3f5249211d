from typing import Any

from django import template

from games.models import Match, Status
from ginclub.accounts.models import Player
from lobby.afterword import kudos
from lobby.afterword.authority import authority_of, words_this_week
from lobby.afterword.models import Kudos
from lobby.blocks import has_blocked

register = template.Library()
register.filter("authority", authority_of)

SHOWN_IN_THE_LOBBY = 3


@register.filter
def warm_words(left: Kudos) -> str:
    return kudos.PHRASES.read(left.phrase, left.text)


@register.simple_tag
def club_mood(user: object) -> dict[str, Any]:
    waiting = []
    if isinstance(user, Player):
        unread = Kudos.objects.waiting_for(user).select_related("giver")
        waiting = list(unread.order_by("-at")[:SHOWN_IN_THE_LOBBY])
    return {"this_week": words_this_week(), "waiting": waiting}


@register.simple_tag
def afterword_of(match: Match, player: Player) -> dict[str, Any] | None:
    """What the match card shows this player, if anything."""
    if match.club_player or match.status != Status.FINISHED:
        return None
    left = {one.giver_id == player.pk: one for one in kudos.kudos_for(player).filter(match=match)}
    given, received, partner = left.get(True), left.get(False), match.opponent_of(player)
    may_give = not (given or kudos.why_closed(match))
    if not (left or may_give):
        return None
    return {
        "partner": partner,
        "given": given,
        "received": received,
        "may_give": may_give,
        "blocked": partner and may_give and has_blocked(player=player, other=partner),
        "with_points": partner and may_give and kudos.would_carry_points(player, partner),
        "phrases": kudos.PHRASES.offered(),
        "longest": kudos.LONGEST,
    }
