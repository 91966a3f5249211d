"""What the coach's templates draw: cards in their melds, bars of luck and a line of accuracy."""

from dataclasses import dataclass
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.coach.progress import MatchAccuracy
from games.coach.reports import JudgedPlay, Totals
from games.rules.cards import Card, cards_in, rank_of
from games.rules.entries import Action
from games.rules.showdown import Spread, spread
from games.rules.view import SeatView
from ginclub.text.numbers import signed

NOTABLE_LUCK = 5  # points in one hand; over several it grows as their root
HALF_BAR = 50


def groups_of(spread: Spread) -> list[tuple[str, list[Card]]]:
    groups = [("meld", meld) for meld in spread.melds]
    groups += [("laid-off", spread.laid_off), ("loose", spread.loose)]
    return [(kind, sorted(cards_in(cards), key=rank_of)) for kind, cards in groups if cards]


@dataclass(frozen=True)
class Shown:
    """A play, with the cards that were held."""

    play: JudgedPlay

    @property
    def groups(self) -> list[tuple[str, list[Card]]]:
        return groups_of(spread(self.play.assessment.held))


def opponents_plays(view: SeatView) -> list[tuple[str, list[Card]]]:
    def cards(*actions: Action) -> list[Card]:
        return [s.card for s in view.steps if s.seat != view.seat and s.action in actions]

    rows = [
        (_("Your opponent took"), cards(Action.DRAW_UPCARD)),
        (_("Your opponent threw"), cards(Action.DISCARD)),
        (_("Your opponent let go"), list(dict.fromkeys(cards(Action.PASS, Action.DRAW_STOCK)))),
    ]
    return [(label, row) for label, row in rows if row]


class Bar(NamedTuple):
    label: str
    points: float
    x: int
    width: int

    @property
    def figure(self) -> str:
        return signed(self.points, 1)


@dataclass(frozen=True)
class Balance:
    """Luck against play."""

    totals: Totals

    @property
    def bars(self) -> list[Bar]:
        totals = self.totals
        rows = {
            _("The deal") if totals.hands == 1 else _("The deals"): totals.deal_luck,
            _("Your draws"): totals.draw_luck,
            _("Your choices"): 0 - totals.cost,
        }
        scale = HALF_BAR / max(10, *map(abs, rows.values()))
        widths = {label: max(round(abs(points) * scale), 1) for label, points in rows.items()}
        return [
            Bar(label, points, HALF_BAR - widths[label] * (points < 0), widths[label])
            for label, points in rows.items()
        ]

    @property
    def summary(self) -> str:
        totals = self.totals
        luck, notable = totals.deal_luck + totals.draw_luck, NOTABLE_LUCK * totals.hands**0.5
        costly = totals.cost >= notable
        if luck >= notable:
            return (
                _("Your cards were better than average, but your choices gave points away.")
                if costly
                else _("Your cards were better than average, and you played them well.")
            )
        if luck <= -notable:
            return (
                _("Your cards were worse than average, and your choices cost points too.")
                if costly
                else _("Your cards were worse than average, but you played them well.")
            )
        return (
            _("Your cards were about average, and your choices gave points away.")
            if costly
            else _("Your cards were about average, and you played them well.")
        )


def accuracy_dots(matches: list[MatchAccuracy]) -> list[tuple[int, int]]:
    """In a view box of 340 × 110, where 100% is at 8 and nothing at 104."""
    gaps = len(matches) - 1
    return [
        (round(40 + 290 * (place / gaps if gaps else 0.5)), round(104 - 0.96 * one.accuracy))
        for place, one in enumerate(matches)
    ]
