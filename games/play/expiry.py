"""Settling the turns whose deadline has passed. Nothing else ever expires one."""

import time

from django.db import transaction

from games import notices
from games.clock.deadlines import Timekeeper, miss_aborts, miss_loses
from games.clock.extensions import add_gift, credit_pauses, wait_for_reconnect, will_be_waited_for
from games.log.append import LogAppender
from games.log.history import is_no_show
from games.models import Match
from games.play.moves import advance_match
from games.rules.entries import Action, Move
from games.rules.view import clock_move
from ginclub.state import uptime
from ginclub.sweeps import Quarantine

BATCH = 20
quarantine = Quarantine("the deadline of match", for_admins=True)


def expire_due_turns() -> None:
    """Beat, and settle batch after batch until nothing is due."""
    beaten = time.monotonic()
    uptime.beat("clock_at")
    while _settle_batch():
        if time.monotonic() - beaten > 1:  # a long backlog is no outage
            beaten = time.monotonic()
            uptime.beat("clock_at")


def _settle_batch() -> bool:
    open_until = uptime.Uptime().open_until
    if open_until is None:
        return False
    due = Match.objects.filter(deadline__lte=open_until, club_player_due_at=None)
    oldest = due.exclude(pk__in=quarantine.ids()).order_by("deadline")[:BATCH]
    ids = list(oldest.values_list("pk", flat=True))
    if not ids:
        return False
    with transaction.atomic():
        # A match that a move or another sweep holds is theirs to deal with.
        locked = due.select_for_update(of=["self"], skip_locked=True).with_players()
        matches = list(locked.filter(pk__in=ids))
        keeper = Timekeeper(matches)
        if keeper.uptime.open_until is None:
            return False
        for match in matches:
            with quarantine.skip_on_error(match.pk), transaction.atomic():
                expire_turn(match, keeper)
    return bool(matches)


def expire_turn(match: Match, keeper: Timekeeper) -> None:
    """Settle a locked match whose stored deadline has fallen due."""
    assert match.turn is not None
    assert keeper.uptime.open_until
    log, seat = LogAppender(match, keeper.now), match.turn
    credit_pauses(log, keeper)
    wait_for_reconnect(log, keeper)
    if keeper.turn_end(match) <= keeper.uptime.open_until:
        if match.closes_at:
            log.play(Move(Action.TIMEOUT, seat, no_result=True))
        elif will_be_waited_for(match):
            add_gift(log, keeper, by_clock=True)
        elif miss_aborts(match, seat) or miss_loses(match):
            log.play(Move(Action.TIMEOUT, seat, no_result=is_no_show(match, 1 - seat)))
        else:
            turn = match.turn_version
            while match.turn_version == turn:
                log.play(clock_move(match.view(seat)))
                log.deal()
            notices.post_for_miss(match, seat)
    advance_match(log, keeper)
