"""The ways in which a deadline moves later."""

from datetime import timedelta

from django.db import transaction
from django.utils.translation import gettext as _

from games.clock.deadlines import Timekeeper
from games.clock.reminders import remind_again
from games.log.append import LogAppender
from games.log.lookup import find_match
from games.models import ExtensionReason, Match, Patience
from games.terms import Pace
from ginclub.accounts.lookup import lock_players
from ginclub.accounts.models import Player
from ginclub.errors import Conflict
from ginclub.state import presence

MOST_GIFTS = 7
MOST_RECONNECTS = 3
RECONNECT_WAIT = timedelta(seconds=60)


def credit_pauses(
    log: LogAppender, keeper: Timekeeper, reason: ExtensionReason | None = None
) -> None:
    """Write into the log whatever outages and absences have added to the stored deadline."""
    match = log.match
    deadline = keeper.turn_end(match)
    if deadline != match.deadline:
        log.extend(
            reason or (ExtensionReason.OUTAGE if keeper.outages(match) else ExtensionReason.AWAY),
            deadline,
        )


def add_gift(log: LogAppender, keeper: Timekeeper, *, by_clock: bool = False) -> None:
    credit_pauses(log, keeper)
    deadline = keeper.after(log.match, share=1, more=timedelta(seconds=log.match.limit))
    log.extend(ExtensionReason.GIFT, deadline, by_clock=by_clock)
    remind_again(log.match, keeper)


@transaction.atomic
def give_time(*, match_id: str, player: Player) -> Match:
    """The waiting player gives one more move limit."""
    match = find_match(match_id, player, lock=True)
    if not match.is_running:
        raise Conflict("match_over", _("This match has ended."))
    if match.turn == match.seat_of(player):
        raise Conflict("your_turn", _("It is your turn: only the one who waits can give time."))
    if match.closes_at:
        raise Conflict("no_more_time", _("The deal of the day ends with the day."))
    if match.gifts >= MOST_GIFTS:
        raise Conflict("too_many_gifts", _("Time can be given at most seven times a turn."))
    keeper = Timekeeper()
    log = LogAppender(match, keeper.now)
    add_gift(log, keeper)
    log.save()
    return match


@transaction.atomic
def set_patience(*, match: Match, player: Player, always_wait: bool) -> None:
    partner = match.opponent_of(player)
    if partner is None or match.pace != Pace.DAILY:
        raise Conflict("no_waiting", _("You can wait only for a person, in a daily match."))
    lock_players(player.pk, partner.pk)
    if always_wait:
        Patience.objects.get_or_create(player=player, partner=partner)
    else:
        Patience.objects.filter(player=player, partner=partner).delete()


def always_waits(match: Match, player: Player | None) -> bool:
    partner = match.opponent_of(player) if player and match.pace == Pace.DAILY else None
    return bool(partner) and Patience.objects.filter(player=player, partner=partner).exists()


def will_be_waited_for(match: Match) -> bool:
    """Whether the clock would give time, if this turn's deadline fell now."""
    assert match.turn is not None
    if match.strict_clock or match.gifts >= MOST_GIFTS:
        return False
    return always_waits(match, match.player_at(1 - match.turn))


def end_strictness(match: Match) -> None:
    """The locked match no longer counts in its championship, so absences and patience apply again.

    Its turn runs on past the stage's end, which is what any reminder so far has named.
    """
    match.strict_clock = False
    match.save(update_fields=["strict_clock"])
    if match.is_running and match.counts_until:
        keeper = Timekeeper()
        if keeper.reminder_time(match) > match.counts_until:
            remind_again(match, keeper)
    presence.announce()


def wait_for_reconnect(log: LogAppender, keeper: Timekeeper) -> None:
    """In a live match, give the player on turn their minute from closing the table."""
    match = log.match
    player = match.player_at(match.turn)
    if match.pace != Pace.LIVE or player is None or match.reconnects[match.turn] >= MOST_RECONNECTS:
        return
    left_at = presence.last_there(player.pk, match.place)
    if left_at and left_at <= min(keeper.now, keeper.deadline(match)):
        credit_pauses(log, keeper)
        if keeper.deadline(match) < left_at + RECONNECT_WAIT:
            log.extend(ExtensionReason.RECONNECT, left_at + RECONNECT_WAIT)


def table_closed(player_id: int, match_id: str) -> None:
    if not Match.objects.running().filter(pk=match_id, pace=Pace.LIVE).exists():
        return
    with transaction.atomic():
        match = find_match(match_id, None, lock=True)
        keeper = Timekeeper()
        log = LogAppender(match, keeper.now)
        wait_for_reconnect(log, keeper)
        log.save()
