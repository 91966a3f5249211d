"""What the lobby says of a match. The template gets no cards."""

from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import F, FilteredRelation, Q
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from games.clock.deadlines import Timekeeper
from games.models import Match
from games.rules.entries import Action, Move, Seat, read_entry
from games.rules.hand import Phase
from games.rules.snapshot import Outline, read_outline
from games.terms import Pace
from games.wording.labels import card_label, seat_name
from games.wording.narration import score_text, tell_hand
from ginclub.accounts.models import Player
from ginclub.text.times import near_time
from lobby.invitations.labels import length_label, variant_labels

SHORT_OF_TIME = 0.2  # of the move limit


_PLAYED_LAST = FilteredRelation("log", condition=Q(log__number=F("played_version") - 1))
_MATCHES = (
    Match.objects.with_players()
    .only(
        *("club_player", "snapshot", "status", "winner", "ended_at", "turn"),
        *("pace", "on_timeout", "limit", "strict_clock", "closes_at", "counts_until"),
        *("started_at", "turn_started_at", "allowance", "deadline"),
        *("host__name", "host__is_guest", "host__away_until"),
        *("guest__name", "guest__is_guest", "guest__away_until"),
    )
    .annotate(last=_PLAYED_LAST, last_entry=F("last__data"), last_hand=F("last__hand"))
)


@dataclass(frozen=True)
class MatchRow:
    id: str
    path: str
    name: str
    authority: int
    score: str
    length: str
    variants: str
    live: bool
    ended_at: datetime | None
    won: bool | None
    # While it runs:
    deadline: str
    my_turn: bool
    urgent: bool
    owes_discard: bool
    hands: str
    news: str


def read_matches(player: Player, match_ids: Collection[str]) -> list[Match]:
    found = _MATCHES.filter(pk__in=match_ids) if match_ids else ()
    # The reader may be deleting their account this moment, which empties their seats.
    return [match for match in found if player.pk in (match.host_id, match.guest_id)]


def match_rows(player: Player, matches: list[Match], points: Counter[int]) -> dict[str, MatchRow]:
    """By id, in a number of queries that does not grow with them."""
    if not matches:
        return {}
    keeper = Timekeeper(matches)
    opponents = {match: match.opponent_of(player) for match in matches}
    return {
        match.pk: _row(match, match.seat_of(player), points[other.pk] if other else 0, keeper)
        for match, other in opponents.items()
    }


def _row(match: Match, seat: Seat, authority: int, keeper: Timekeeper) -> MatchRow:
    outline, running, my_turn = read_outline(match.snapshot), match.is_running, match.turn == seat
    deadline = keeper.deadline(match) if running else None
    soon = keeper.now + timedelta(seconds=match.limit * SHORT_OF_TIME)
    event = [pgettext("a match of a", "championship")] if match.strict_clock else []
    return MatchRow(
        id=match.pk,
        path=match.get_absolute_url(),
        name=_("Deal of the day") if match.closes_at else seat_name(match, 1 - seat),
        authority=authority,
        score=score_text(outline.sheet, seat),
        length=length_label(outline.rules.target),
        variants=" · ".join(event + variant_labels(outline.rules)),
        live=match.pace == Pace.LIVE,
        ended_at=match.ended_at,
        won=None if match.winner is None else match.winner == seat,
        deadline=_("Deadline: %(time)s") % {"time": near_time(deadline)} if deadline else "",
        my_turn=my_turn,
        urgent=my_turn and deadline is not None and deadline <= soon,
        owes_discard=my_turn and outline.phase is Phase.DISCARD,
        hands=_hands_waiting(outline, mine=my_turn) if running else "",
        news=_news(match, seat, outline) if running and vars(match)["last_entry"] else "",
    )


def _hands_waiting(outline: Outline, *, mine: bool) -> str:
    if outline.rules.hands_at_once == 1:
        return ""
    waiting = outline.hands_waiting
    if mine:
        return ngettext("%d hand to play", "%d hands to play", waiting) % waiting
    return ngettext("%d hand for them to play", "%d hands for them to play", waiting) % waiting


def _news(match: Match, seat: Seat, outline: Outline) -> str:
    entry, lines = read_entry(vars(match)["last_entry"]), outline.sheet.lines
    if not isinstance(entry, Move):  # a deal, which follows the start or the end of a hand
        return tell_hand(match, seat, lines[-1]) if lines else _("The cards are dealt.")
    news = _tell_play(entry, mine=entry.seat == seat)
    if outline.rules.hands_at_once == 1 or entry.by_clock:
        return news
    return _("Hand %(number)d. %(news)s") % {"number": vars(match)["last_hand"], "news": news}


def _tell_play(entry: Move, *, mine: bool) -> str:
    if entry.by_clock:
        return _("The clock played your turn.") if mine else _("The clock played their turn.")
    if entry.card is not None and entry.action is Action.DISCARD:
        sentence = _("You discarded %(card)s.") if mine else _("They discarded %(card)s.")
        return sentence % {"card": card_label(entry.card)}
    if entry.action is Action.PASS:
        return _("You passed.") if mine else _("They passed.")
    if entry.action is Action.DRAW_UPCARD:
        return _("You took the upcard.") if mine else _("They took the upcard.")
    return _("You drew from the stock.") if mine else _("They drew from the stock.")
