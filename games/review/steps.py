"""One hand of an ended match, step by step, with both players' cards face up."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.bots.advice import Advice, advise
from games.log.lookup import find_match
from games.models import Match
from games.rules.cards import Card
from games.rules.entries import Action, Deal, Extension, Move, read_entry
from games.rules.hand import Hand, spreads
from games.rules.position import Ending, Position, apply, start
from games.rules.showdown import Spread
from games.rules.view import seat_view
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, NotFound
from ginclub.state.rate_limits import Rate

# The expert shares a process with the pages. An ordinary hand has under 80 steps, but two
# players who keep taking each other's discards can stretch one to over a thousand.
MOST_JUDGED = 120
REPLAYS = Rate(
    "replays", 600, 600, gettext_lazy("You can open %(most)d replay pages in ten minutes.")
)

# Without JavaScript every step is a page, and each would ask about the whole hand again.
_advise = lru_cache(maxsize=8 * MOST_JUDGED)(advise)


@dataclass(frozen=True)
class Step:
    """An entry of the log, and the table just after it."""

    number: int  # in the log
    entry: Deal | Move
    hand: Hand
    spreads: tuple[Spread, Spread]
    advice: Advice | None  # only where the expert would have played otherwise

    @property
    def action(self) -> Action:
        return Action.DEAL if isinstance(self.entry, Deal) else self.entry.action

    @property
    def seat(self) -> int:
        return self.entry.dealer if isinstance(self.entry, Deal) else self.entry.seat

    @property
    def by_clock(self) -> bool:
        return isinstance(self.entry, Move) and self.entry.by_clock

    @property
    def card(self) -> Card | None:
        """The one turned up, passed on, drawn or discarded."""
        if isinstance(self.entry, Deal) or self.action is Action.PASS:
            return self.hand.first_upcard
        drew = self.action in (Action.DRAW_STOCK, Action.DRAW_UPCARD)
        return self.hand.drawn if drew else self.entry.card


def ended_match(match_id: str, player: Player) -> Match:
    match = find_match(match_id, player)
    if match.is_running:
        raise Conflict("match_running", _("This shows every card, so it opens after the match."))
    return match


def hand_count(match: Match) -> int:
    """With the one that a resignation or the clock cut short."""
    return len(match.position.sheet.lines) + (match.position.ended_by is not Ending.SCORE)


def steps_of(match: Match, hand_number: int, reader: Player) -> list[Step]:
    """Earlier hands are only folded, for the score: the expert's thought is the costly part."""
    if not 1 <= hand_number <= hand_count(match):
        raise NotFound(_("This match has no such hand."))
    REPLAYS.spend(reader.pk)
    position = start(match.parsed_rules)
    steps: list[Step] = []
    rows = match.log.filter(hand__lte=hand_number).values_list("number", "hand", "data")
    for number, hand, data in rows:
        entry = read_entry(data)
        before, position = position, apply(position, entry)
        if hand == hand_number and position.hand and not isinstance(entry, Extension):
            advice = _dissent(before, entry) if len(steps) <= MOST_JUDGED else None
            steps.append(Step(number, entry, position.hand, spreads(position.hand), advice))
    return steps


def _dissent(before: Position, entry: Deal | Move) -> Advice | None:
    if isinstance(entry, Deal) or entry.by_clock or entry.action in (Action.RESIGN, Action.TIMEOUT):
        return None
    advice = _advise(seat_view(before, entry.seat))
    if (advice.move.action, advice.move.card) == (entry.action, entry.card):
        return None
    # Two knocks that score alike, such as gin with either end of a run, are one play.
    both_knock = advice.move.action is entry.action is Action.KNOCK
    if both_knock and apply(before, advice.move).sheet == apply(before, entry).sheet:
        return None
    return advice
