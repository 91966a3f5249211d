"""Reading the totals, at a cost that past matches do not raise."""

from collections.abc import Collection
from dataclasses import dataclass

from django.db.models import Q

from games.models import ClubPlayer, Match
from ginclub.accounts.models import Player
from lobby.statistics.models import HeadToHead, Tally


def tallies_of(player_ids: Collection[int]) -> dict[int, Tally]:
    """In two queries, and with the turns of running matches too. They are not for saving."""
    stored = {tally.player_id: tally for tally in Tally.objects.filter(player__in=player_ids)}
    tallies = {player_id: stored.get(player_id) or Tally() for player_id in player_ids}
    theirs = Q(host__in=player_ids) | Q(guest__in=player_ids)
    running = Match.objects.running().filter(theirs, club_player="")
    for *seated, attendances in running.values_list("host", "guest", "snapshot__attendance"):
        for player_id, attendance in zip(seated, attendances, strict=True):
            if tally := tallies.get(player_id):
                tally.turns_made += attendance["turns_made"]
                tally.turns_missed += attendance["turns_missed"]
    return tallies


@dataclass(frozen=True)
class Statistics:
    tally: Tally
    club: Tally
    against_viewer: HeadToHead | None  # on another's profile
    against_club_players: list[HeadToHead] | None  # on one's own


def statistics_of(player: Player, viewer: Player) -> Statistics:
    found = {t.player_id: t for t in Tally.objects.filter(Q(player=player) | Q(player=None))}
    tallies = found.get(player.pk) or Tally(), found.get(None) or Tally()
    theirs = HeadToHead.objects.filter(player=player)
    if player != viewer:
        return Statistics(*tallies, theirs.filter(opponent=viewer).first() or HeadToHead(), None)
    met = {row.club_player: row for row in theirs.filter(opponent=None)}
    rows = [met.get(level) or HeadToHead(club_player=level) for level in ClubPlayer.values]
    return Statistics(*tallies, None, rows)
