"""One hand of an ended match, step by step, with both players' cards face up."""

from dataclasses import dataclass
from functools import lru_cache

from django.utils.translation import gettext as _

from games.log.history import replay_hands
from games.log.lookup import find_match
from games.log.records import refuse_if_sealed
from games.models import Match
from games.rules.cards import Card
from games.rules.entries import Action, Deal, Extension, Move
from games.rules.hand import Hand, spreads
from games.rules.showdown import Spread, spread
from ginclub.accounts.models import Player
from ginclub.errors import Conflict, NotFound

_spread = lru_cache(maxsize=256)(spread)  # most steps leave a player's cards as they were


@dataclass(frozen=True)
class Step:
    """An entry of the log, and the table just after it."""

    number: int  # in the log
    entry: Deal | Move
    hand: Hand
    spreads: tuple[Spread, Spread]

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

    @property
    def deadwood(self) -> list[int]:
        return [one.deadwood for one in self.spreads]


def ended_match(match_id: str, player: Player) -> Match:
    """One whose every card this player may see."""
    match = find_match(match_id, player)
    refuse_if_sealed(match)
    if match.is_running:
        raise Conflict("match_running", _("This shows every card, so it opens after the match."))
    return match


def steps_of(match: Match, hand_number: int) -> list[Step]:
    if not 1 <= hand_number <= match.position.hands_dealt:
        raise NotFound(_("This match has no such hand."))
    return [
        Step(row.number, entry, hand, _spreads(hand))
        for row, entry, hand in replay_hands(match, [hand_number])
        if not isinstance(entry, Extension)
    ]


def _spreads(hand: Hand) -> tuple[Spread, Spread]:
    return spreads(hand) if hand.showdown else (_spread(hand.held[0]), _spread(hand.held[1]))
