"""Starting a match, and the way of a move."""

from collections.abc import Callable, Mapping
from datetime import datetime
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import notices
from games.clock.deadlines import Timekeeper
from games.clock.extensions import credit_pauses, wait_for_reconnect
from games.log.append import LogAppender, blank
from games.log.lookup import find_match
from games.models import CLUB_PLAYER_SEAT, ClubPlayer, ExtensionReason, LogEntry, Match
from games.rules.cards import Card
from games.rules.entries import Action, Move, read_entry
from games.rules.fair_deal import SCHEME
from games.rules.melds import Melds
from games.rules.refusal import Refusal
from games.terms import OnTimeout, Pace, Terms
from games.wording.refusals import against_the_rules
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Malformed
from ginclub.operations.monitoring.latency import timed_move
from ginclub.state.arrival import ARRIVED_AT
from ginclub.state.rate_limits import Rate
from ginclub.sweeps import wake

MOVES = Rate("moves", 1200, 60, gettext_lazy("You may make at most %(most)d moves a minute."))


def limit_for(pace: str) -> int:
    """The seconds for a turn, unless the players agree on more days."""
    return Terms(Pace(pace)).limit


@transaction.atomic
def start_match(
    *,
    host: Player,
    guest: Player | ClubPlayer,
    terms: Terms,
    secret: str,
    entropy: tuple[str, str],
    paired: bool = False,
    in_championship: bool = False,
    counts_until: datetime | None = None,
    closes_at: datetime | None = None,
    sealed_until: datetime | None = None,
    scheme: int = SCHEME,
) -> Match:
    """Seat the two and deal. Whether they may play each other is the lobby's business."""
    if in_championship and (terms.pace, terms.on_timeout) != (Pace.DAILY, OnTimeout.PASS):
        raise ValueError("A championship's match is daily, and a miss loses only the turn.")
    keeper = Timekeeper()
    match = Match(
        host=host,
        guest=guest if isinstance(guest, Player) else None,
        club_player=guest.value if isinstance(guest, ClubPlayer) else "",
        **terms.as_columns(),
        limit=terms.limit,
        secret=secret,
        entropy=list(entropy),
        scheme=scheme,
        started_at=keeper.now,
        paired=paired,
        in_championship=in_championship,
        strict_clock=in_championship,
        counts_until=counts_until,
        closes_at=closes_at,
        sealed_until=sealed_until,
    )
    advance_match(LogAppender(blank(match), keeper.now), keeper)
    return match


@timed_move()
@transaction.atomic
def play_move(
    *,
    match_id: str,
    player: Player | None,
    version: int | None,
    action: Action,
    card: Card | None = None,
    melds: Melds | None = None,
    timekeeper: Callable[[], Timekeeper] = Timekeeper,
) -> Match:
    """Make one move, or find that it is already made. `player` is None for a club player.

    `version` is the one that the player saw. Only a resignation may do without it. A move that
    reached the club before its deadline is in time, however long it then had to wait.
    `timekeeper` is called once the match is locked, so a caller can keep it for the answer.
    """
    match = find_match(match_id, player, lock=True)
    move = Move(action, match.seat_of(player) if player else CLUB_PLAYER_SEAT, card, melds)
    if version is not None and version > match.version:
        raise Conflict("future_version", _("The match has not reached that version."))
    if _is_repeat(match, move, version):
        return match
    keeper = timekeeper()
    _check_timing(match, move, version)
    if player and action is not Action.RESIGN:
        _check_deadline(match, keeper)
    log = LogAppender(match, keeper.now)
    club_player_was_late = notices.club_player_is_late(match, keeper.now)
    if match.deadline and match.deadline <= keeper.now and not match.is_club_player(match.turn):
        credit_pauses(log, keeper)  # ahead of the sweep: the log must say why this is in time
    try:
        log.play(move)
    except Refusal as refusal:
        raise against_the_rules(refusal) from None
    if player and action is not Action.RESIGN:
        MOVES.spend(player.pk)
    advance_match(log, keeper, club_player_was_late=club_player_was_late)
    return match


def _is_repeat(match: Match, move: Move, version: int | None) -> bool:
    if move.action is Action.RESIGN:
        return match.position.ended_by == "resignation" and match.winner != move.seat
    if version is None or version >= match.played_version:
        return False
    later = LogEntry.objects.filter(match=match, number__gte=version)
    made = read_entry(later.exclude(data__action="extend")[0].data)
    return (
        isinstance(made, Move)
        and (made.action, made.seat, made.card) == (move.action, move.seat, move.card)
        and not made.by_clock
        and (move.melds is None or sorted(move.melds) == sorted(made.melds or ()))
    )


def _check_timing(match: Match, move: Move, version: int | None) -> None:
    if not match.is_running:
        raise Conflict("match_over", _("This match has ended."))
    if move.action is Action.RESIGN:
        return
    if version is None or version < match.played_version:
        raise Conflict("stale", _("The table has changed since you looked. Here it is now."))
    if move.seat != match.turn:
        raise Conflict("not_your_turn", _("It is not your turn."))


def _check_deadline(match: Match, keeper: Timekeeper) -> None:
    if min(ARRIVED_AT.get() or keeper.now, keeper.now) >= keeper.deadline(match):
        raise Conflict("too_late", _("The time for this turn has run out."))


def advance_match(
    log: LogAppender, keeper: Timekeeper, *, club_player_was_late: bool = False
) -> None:
    """All that follows from a play: the next deal, the next turn's clock, and the notices."""
    match = log.match
    log.deal()
    if log.turn_changed:
        if match.is_running and not match.is_club_player(match.turn):
            if keeper.absences(match):
                credit_pauses(log, keeper, ExtensionReason.AWAY)
            wait_for_reconnect(log, keeper)
        notices.post_for_new_turn(match, keeper, club_player_was_late=club_player_was_late)
    log.save()
    if match.club_player_due_at:
        wake("games.tasks.play_club_turns")


@transaction.atomic
def resign_all(*, player: Player, matches: QuerySet[Match]) -> None:
    """Those of the matches that are running, and are this player's."""
    theirs = Match.objects.of(player).running().filter(pk__in=matches.values("pk"))
    for match_id in list(theirs.select_for_update().order_by("pk").values_list("pk", flat=True)):
        play_move(match_id=match_id, player=player, version=None, action=Action.RESIGN)


def resign_everywhere(*, player: Player, most: int | None = None) -> None:
    """One by one, so that outside a transaction no move waits for them all."""
    running = Match.objects.of(player).running().order_by("pk").values_list("pk", flat=True)
    for match_id in list(running[:most]):
        resign_all(player=player, matches=Match.objects.filter(pk=match_id))


def read_move(data: Mapping[str, Any]) -> Move:
    """The action, card and melds of a request. Its seat is for `play_move` to find."""
    try:
        move = read_entry({**data, "seat": 0})
    except Refusal as refusal:
        raise against_the_rules(refusal) from None
    if not isinstance(move, Move) or move.action is Action.TIMEOUT:
        raise Malformed("malformed", _("The club could not read this request."))
    return move
