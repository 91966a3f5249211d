"""Starting a match, and the way of a move."""

from collections.abc import Mapping
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games import notices
from games.clock.deadlines import Timekeeper
from games.clock.extensions import credit_pauses, wait_for_reconnect
from games.log.append import Scribe, blank
from games.log.lookup import find_match
from games.models import PROGRAM_SEAT, ClubPlayer, LogEntry, Match, Pace, Reason, Terms
from games.rules.cards import Card
from games.rules.entries import Action, Move, read_entry
from games.rules.melds import Melds
from games.rules.refusal import Refusal
from games.rules.variants import write_rules
from games.wording.refusals import against_the_rules
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, Malformed
from ginclub.operations.monitoring.latency import timed_move
from ginclub.state.rate_limits import Rate
from ginclub.sweeps import wake

MOVES = Rate("moves", 1200, 60, gettext_lazy("You may make at most %(most)d moves a minute."))


def limit_for(pace: str) -> int:
    """The seconds that a turn of a new match may take."""
    return settings.GINCLUB_LIVE_SECONDS if pace == Pace.LIVE else settings.GINCLUB_DAILY_SECONDS


@transaction.atomic
def start_match(
    *, host: Player, guest: Player | ClubPlayer, terms: Terms, secret: str, entropy: tuple[str, str]
) -> Match:
    """Seat the two and deal. Whether they may play each other is the lobby's business."""
    keeper = Timekeeper()
    match = Match(
        host=host,
        guest=guest if isinstance(guest, Player) else None,
        club_player=guest.value if isinstance(guest, ClubPlayer) else "",
        pace=terms.pace,
        on_timeout=terms.on_timeout,
        rules=write_rules(terms.parsed_rules),
        limit=limit_for(terms.pace),
        secret=secret,
        entropy=list(entropy),
        started_at=keeper.now,
    )
    carry_on(Scribe(blank(match), keeper.now), keeper)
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
) -> Match:
    """Make one move, or find that it is already made. `player` is None for a club player.

    `version` is the one that the player saw. Only a resignation may do without it.
    """
    match = find_match(match_id, player, lock=True)
    move = Move(action, match.seat_of(player) if player else PROGRAM_SEAT, card, melds)
    if version is not None and version > match.version:
        raise Conflict("future_version", _("The match has not reached that version."))
    if _is_repeat(match, move, version):
        return match
    keeper = Timekeeper()
    _check_timing(match, move, version, keeper)
    scribe = Scribe(match, keeper.now)
    program_was_late = notices.program_is_late(match, keeper.now)
    if match.deadline and match.deadline <= keeper.now and not match.is_program(match.turn):
        credit_pauses(scribe, keeper)  # ahead of the sweep: the log must say why this is in time
    try:
        scribe.play(move)
    except Refusal as refusal:
        raise against_the_rules(refusal) from None
    if player and action is not Action.RESIGN:
        MOVES.spend(player.pk)
    carry_on(scribe, keeper, program_was_late=program_was_late)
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


def _check_timing(match: Match, move: Move, version: int | None, keeper: Timekeeper) -> None:
    if not match.is_running:
        raise Conflict("match_over", _("This match has ended."))
    if move.action is Action.RESIGN:
        return
    if version is None or version < match.played_version:
        raise Conflict("stale", _("The table has changed since you looked. Here it is now."))
    if move.seat != match.turn:
        raise Conflict("not_your_turn", _("It is not your turn."))
    if not match.is_program(move.seat) and keeper.now >= keeper.deadline(match):
        raise Conflict("too_late", _("The time for this turn has run out."))


def carry_on(scribe: Scribe, keeper: Timekeeper, *, program_was_late: bool = False) -> None:
    """All that follows from a play: the next deal, the next turn's clock, and who is called."""
    match = scribe.match
    if match.position.awaits_deal:
        scribe.play(match.seed.next_deal(match.position))
    if scribe.turn_changed:
        if match.is_running and not match.is_program(match.turn):
            if keeper.absences(match):
                credit_pauses(scribe, keeper, Reason.AWAY)
            wait_for_reconnect(scribe, keeper)
        notices.post_for_new_turn(match, keeper, program_was_late=program_was_late)
    scribe.save()
    if match.program_due_at:
        wake("games.tasks.play_club_turns")


@transaction.atomic
def resign_everywhere(*, player: Player) -> None:
    for match_id in Match.objects.of(player).running().order_by("pk").values_list("pk", flat=True):
        if find_match(match_id, player, lock=True).is_running:
            play_move(match_id=match_id, player=player, version=None, action=Action.RESIGN)


def read_move(data: Mapping[str, Any]) -> Move:
    """The action, card and melds of a request. Its seat is for `play_move` to find."""
    try:
        move = read_entry({**data, "seat": 0})
    except Refusal as refusal:
        raise against_the_rules(refusal) from None
    if not isinstance(move, Move) or move.action is Action.TIMEOUT:
        raise Malformed("malformed", _("The club could not read this request."))
    return move
