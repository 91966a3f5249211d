"""What a list says of a match. The template gets no card but the upcard."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, FilteredRelation, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.clock.deadlines import Timekeeper
from games.models import ClubPlayer, Match
from games.pages.misses import tell_last_miss
from games.rules.cards import Card
from games.rules.entries import Action, Move, Seat, read_entry
from games.rules.hand import Phase
from games.rules.snapshot import Outline, read_outline
from games.terms import Pace
from games.wording.labels import card_label, seat_name
from games.wording.narration import score_text, tell_hand
from ginclub.accounts.faces import FACE_FIELDS
from ginclub.accounts.models import Player
from ginclub.text.times import near_time
from lobby.invitations.labels import variant_labels

SHORT_OF_TIME = 0.2  # of the move limit

_PLAYED_LAST = FilteredRelation("log", condition=Q(log__number=F("played_version") - 1))
_OF_A_PLAYER = (*FACE_FIELDS, "is_guest", "away_until")
_MATCHES = (
    Match.objects.with_players()
    .only(
        *("club_player", "snapshot", "status", "winner", "ended_at", "turn"),
        *("pace", "on_timeout", "limit", "strict_clock", "closes_at", "counts_until"),
        *("started_at", "turn_started_at", "allowance", "deadline"),
        *(f"{seat}__{field}" for seat in ("host", "guest") for field in _OF_A_PLAYER),
    )
    .annotate(last=_PLAYED_LAST, last_entry=F("last__data"))
)


@dataclass(frozen=True)
class MatchRow:
    id: str
    path: str
    name: str
    face: Player | str | None
    is_program: bool  # where the name does not say so
    scores: list[str]  # one for each game
    variants: str
    live: bool
    ended_at: datetime | None
    won: bool | None
    # While it runs:
    deadline: str
    urgent: bool
    owes_discard: bool
    news: str
    upcard: Card | None


def read_matches(player: Player, match_ids: Collection[str]) -> list[Match]:
    found = _MATCHES.filter(pk__in=match_ids) if match_ids else ()
    # The reader may be deleting their account this moment, which empties their seats.
    return [match for match in found if player.pk in (match.host_id, match.guest_id)]


def match_rows(player: Player, matches: list[Match]) -> dict[str, MatchRow]:
    """By id. Only a missed turn costs a query of its own."""
    if not matches:
        return {}
    keeper = Timekeeper(matches)
    return {match.pk: _row(match, match.seat_of(player), keeper) for match in matches}


def _row(match: Match, seat: Seat, keeper: Timekeeper) -> MatchRow:
    outline, running, my_turn = read_outline(match.snapshot), match.is_running, match.turn == seat
    deadline = keeper.deadline(match) if running else None
    soon = keeper.now + timedelta(seconds=match.limit * SHORT_OF_TIME)
    event = [pgettext("a match of a", "championship")] if match.strict_clock else []
    return MatchRow(
        id=match.pk,
        path=match.get_absolute_url(),
        name=_name(match, 1 - seat),
        face=match.club_player or match.player_at(1 - seat),
        is_program=bool(match.club_player) and not match.closes_at,
        scores=score_text(outline.sheet, seat).split(", "),
        variants=" · ".join(event + variant_labels(outline.rules)),
        live=match.pace == Pace.LIVE,
        ended_at=match.ended_at,
        won=None if match.winner is None else match.winner == seat,
        deadline=near_time(deadline) if deadline else "",
        urgent=my_turn and deadline is not None and deadline <= soon,
        owes_discard=my_turn and outline.phase is Phase.DISCARD,
        news=_news(match, seat, outline) if running else "",
        upcard=outline.upcard,
    )


def _name(match: Match, seat: Seat) -> str:
    if match.closes_at:
        return _("Deal of the day")
    if match.club_player:
        return str(ClubPlayer(match.club_player).label)
    return seat_name(match, seat)


def _news(match: Match, seat: Seat, outline: Outline) -> str:
    if outline.missed_last[seat]:
        return tell_last_miss(match, seat)
    if outline.rules.hands_at_once > 1:
        return _hands_waiting(outline.hands_waiting, mine=match.turn == seat)
    last, lines = vars(match)["last_entry"], outline.sheet.lines
    if last and isinstance(entry := read_entry(last), Move):
        return _tell_play(entry, mine=entry.seat == seat)
    return tell_hand(match, seat, lines[-1]) if lines else _("The cards are dealt.")


def _hands_waiting(waiting: int, *, mine: bool) -> str:
    if mine:
        return ngettext("%d hand to play", "%d hands to play", waiting) % waiting
    return ngettext("%d hand for them to play", "%d hands for them to play", waiting) % waiting


def _tell_play(entry: Move, *, mine: bool) -> str:
    if entry.by_clock:
        return _("The clock played their turn.")
    if entry.card is not None and entry.action is Action.DISCARD:
        sentence = _("You discarded %(card)s.") if mine else _("They discarded %(card)s.")
        return sentence % {"card": card_label(entry.card)}
    if entry.action is Action.PASS:
        return _("You passed.") if mine else _("They passed.")
    if entry.action is Action.DRAW_UPCARD:
        return _("You took the upcard.") if mine else _("They took the upcard.")
    return _("You drew from the stock.") if mine else _("They drew from the stock.")
