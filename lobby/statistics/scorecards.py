"""Reading the totals, at a cost that past matches do not raise."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from games.models import ClubPlayer, Match
from ginclub.accounts.models import Player
from lobby.statistics.models import HeadToHead, Scorecard


def scorecards_of(player_ids: Collection[int]) -> dict[int, Scorecard]:
    """In two queries, and with the turns of running matches too. They are not for saving."""
    stored = {one.player_id: one for one in Scorecard.objects.filter(player__in=player_ids)}
    scorecards = {player_id: stored.get(player_id) or Scorecard() for player_id in player_ids}
    theirs = Q(host__in=player_ids) | Q(guest__in=player_ids)
    running = Match.objects.running().filter(theirs, club_player="")
    for *seated, attendances in running.values_list("host", "guest", "snapshot__attendance"):
        for player_id, attendance in zip(seated, attendances, strict=True):
            if scorecard := scorecards.get(player_id):
                scorecard.turns_made += attendance["turns_made"]
                scorecard.turns_missed += attendance["turns_missed"]
    return scorecards


@dataclass(frozen=True)
class Statistics:
    scorecard: Scorecard
    club: Scorecard
    against_viewer: HeadToHead | None  # on another's profile
    against_club_players: list[HeadToHead] | None  # on one's own


def statistics_of(player: Player, viewer: Player) -> Statistics:
    both = Scorecard.objects.filter(Q(player=player) | Q(player=None))
    found = {one.player_id: one for one in both}
    scorecards = found.get(player.pk) or Scorecard(), found.get(None) or Scorecard()
    theirs = HeadToHead.objects.filter(player=player)
    if player != viewer:
        return Statistics(*scorecards, theirs.filter(opponent=viewer).first() or HeadToHead(), None)
    met = {row.club_player: row for row in theirs.filter(opponent=None)}
    rows = [met.get(level) or HeadToHead(club_player=level) for level in ClubPlayer.values]
    return Statistics(*scorecards, None, rows)
