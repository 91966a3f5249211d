"""What a member has asked for, and what holds it up."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime, timedelta
from typing import Any

from django.db import transaction
from django.db.models import Q
from django.utils import timezone

from games.log.append import SEATED_FIRST_TURN
from games.models import HAS_A_RESULT, Absence, Match
from games.rules.position import Ending
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.accounts.rights import check_may_play, check_not_a_program, may_play
from ginclub.notices.holds import daily_limit
from ginclub.sweeps import wake
from lobby.members.directory import has_no_match
from lobby.pairing.models import Pause, Wish
from lobby.statistics.lock import lock_results

SWEEP = "lobby.pairing.tasks.pair_members"
QUIET_AFTER = timedelta(days=7)


def wish_of(player: Player) -> Wish:
    wish = Wish.objects.filter(pk=player.pk).first() or Wish()
    wish.player = player
    return wish


def may_be_paired(player: Player) -> bool:
    return may_play(player) and not (player.is_guest or player.is_program)


@transaction.atomic
def keep_playing(*, player: Player, matches: int) -> Wish:
    """It also ends a pause. With 0, the club deals no more."""
    player, now = lock_players(player.pk)[player.pk], timezone.now()
    if matches:
        check_may_play(player)
        check_not_a_program(player)
        wake(SWEEP)
    chosen = {"matches": matches, "chosen_at": now, "ready_at": now if matches else None}
    return Wish.objects.update_or_create(player=player, defaults=chosen | {"paused": ""})[0]


def note_ending(match: Match) -> None:
    """Its players have room again, unless the clock ended it and they had missed their turn."""
    seats = [match.host_id, match.guest_id]
    wishes = Wish.objects.filter(pk__in=filter(None, seats), matches__gt=0, paused="")
    # A match with a club player takes up no room, and nobody waits in one that is left.
    if match.club_player or not wishes.exists():
        return
    lock_results()  # or two transactions that end several matches each could deadlock here
    if match.position.ended_by is Ending.TIME:
        records = zip(seats, match.position.attendance, strict=True)
        gone = [player_id for player_id, record in records if record.missed_last]
        wishes.filter(pk__in=gone).update(paused=Pause.TIMEOUT, ready_at=None)
    wishes.update(ready_at=timezone.now())
    wake(SWEEP)


def is_newcomer(player: str = "pk") -> Q:
    """They have yet to finish a match with a person."""
    return has_no_match(Match.objects.filter(HAS_A_RESULT), player)


class Circumstances:
    """Of any number of players, in a few queries."""

    def __init__(self, player_ids: Collection[int]) -> None:
        self.now = timezone.now()
        self.partners: dict[int, tuple[int, ...]] = defaultdict(tuple)
        self.away_until: dict[int, datetime] = {}
        self._missing_turns = set[int]()
        theirs = Q(host__in=player_ids, status="active") | Q(guest__in=player_ids, status="active")
        for match in Match.objects.filter(theirs, club_player=""):
            seats: Any = match.host_id, match.guest_id  # neither is empty while it runs
            for seat, record in enumerate(match.position.attendance):
                self.partners[seats[seat]] += (seats[1 - seat],)
                if record.missed_last:
                    self._missing_turns.add(seats[seat])
        # An absence that begins within the first turn would keep the partner waiting just as long.
        soon = self.now + SEATED_FIRST_TURN * daily_limit()
        for absence in Absence.objects.filter(player__in=player_ids, start__lt=soon):
            self.away_until[absence.player_id] = absence.end

    def is_away(self, player: Player) -> bool:
        return self.away_until.get(player.pk, self.now) > self.now

    def pause_of(self, wish: Wish) -> Pause | None:
        if not wish.matches:
            return None
        if wish.paused:
            return Pause(wish.paused)
        if self.is_away(wish.player):
            return Pause.AWAY
        if self._has_gone_quiet(wish):
            return Pause.QUIET
        if not may_be_paired(wish.player):
            return Pause.BARRED
        return Pause.MISSED_TURN if wish.pk in self._missing_turns else None

    def _has_gone_quiet(self, wish: Wish) -> bool:
        """The week counts from their last visit, their choice or the end of their time away."""
        moments = filter(None, (wish.chosen_at, self.away_until.get(wish.pk)))
        days = filter(None, (wish.player.last_visit, *(moment.date() for moment in moments)))
        return all(self.now.date() - day > QUIET_AFTER for day in days)


def pause_of(wish: Wish) -> Pause | None:
    return Circumstances([wish.pk]).pause_of(wish) if wish.matches else None
