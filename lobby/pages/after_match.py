"""The rematch button and the pair's tally, on a match's summary."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.log.lookup import find_match
from games.models import Match
from games.wording.labels import seat_name
from ginclub.accounts.caller import open_to_guests, player_of
from ginclub.accounts.models import Player
from ginclub.accounts.rights import may_play
from lobby.invitations.rematches import rematch_offer, was_declined, wins_between
from lobby.invitations.view import view_of
from lobby.live import NO_OFFER, rematch_stamps
from lobby.members.blocks import has_blocked


def rematch_context(match: Match, player: Player) -> dict[str, Any]:
    seat, opponent = match.seat_of(player), match.opponent_of(player)
    if match.is_running or match.closes_at or not (opponent or match.club_player):
        return {"match_id": None}
    wins, [stamp] = wins_between(match), rematch_stamps([match.pk]).values()
    offer = None if stamp == NO_OFFER else rematch_offer(match, player)
    blocks_them = opponent and has_blocked(player=player, other=opponent)
    return {
        "stamp": stamp,
        "match_id": match.pk,
        "name": seat_name(match, 1 - seat),
        "mine": wins[seat],
        "theirs": wins[1 - seat],
        "offer": offer and view_of(offer),
        "offer_is_mine": offer and offer.host_id == player.pk,
        "declined": stamp != NO_OFFER and not offer and was_declined(match, player),
        "may_ask": may_play(player) and not blocks_them,
    }


@open_to_guests
@require_safe
@login_required
def after_match(request: HttpRequest, match_id: str) -> HttpResponse:
    player = player_of(request)
    context = rematch_context(find_match(match_id, player), player)
    return render(request, "lobby/_rematch.html", context)
