"""What a knock is worth, once the defender has laid off."""

from dataclasses import dataclass
from enum import StrEnum

from games.rules.cards import Cards, cards_in, total_value
from games.rules.deadwood import least_deadwood
from games.rules.melds import Melds, best_melds, open_ends, unmelded

GIN_BONUS = 25
UNDERCUT_BONUS = 25


class Result(StrEnum):
    KNOCK = "knock"
    GIN = "gin"
    BIG_GIN = "big_gin"
    UNDERCUT = "undercut"
    VOID = "void"


@dataclass(frozen=True, slots=True)
class Spread:
    """One player's cards, face up."""

    melds: Melds
    laid_off: Cards
    loose: Cards

    @property
    def deadwood(self) -> int:
        return total_value(self.loose)


@dataclass(frozen=True, slots=True)
class Showdown:
    result: Result
    knocker: Spread
    defender: Spread
    bonus: int

    @property
    def points(self) -> int:
        return abs(self.defender.deadwood - self.knocker.deadwood) + self.bonus


def spread(hand: Cards, laid_off: Cards = 0) -> Spread:
    melds = best_melds(hand ^ laid_off)
    return Spread(melds, laid_off, unmelded(hand ^ laid_off, melds))


def _chains(meld: Cards, hand: Cards) -> set[Cards]:
    """Every group of cards that this hand could add to one meld, the empty one included."""
    chains = {0}
    for card in cards_in(open_ends(meld) & hand):
        chains |= {chain | 1 << card for chain in _chains(meld | 1 << card, hand ^ 1 << card)}
    return chains


def best_layoffs(hand: Cards, melds: Melds) -> Cards:
    """The layoffs that, with the best melds of the rest, leave the least deadwood."""
    choices = {0}
    for meld in melds:
        choices = {laid | chain for laid in choices for chain in _chains(meld, hand & ~laid)}
    return min(choices, key=lambda laid: (least_deadwood(hand ^ laid), laid.bit_count(), laid))


def showdown(knocker: Cards, melds: Melds, defender: Cards, big_gin_bonus: int = 0) -> Showdown:
    shown = Spread(melds, 0, unmelded(knocker, melds))
    if knocker.bit_count() == 11:
        return Showdown(Result.BIG_GIN, shown, spread(defender), big_gin_bonus)
    if not shown.loose:
        return Showdown(Result.GIN, shown, spread(defender), GIN_BONUS)
    answer = spread(defender, best_layoffs(defender, melds))
    if answer.deadwood <= shown.deadwood:
        return Showdown(Result.UNDERCUT, shown, answer, UNDERCUT_BONUS)
    return Showdown(Result.KNOCK, shown, answer, 0)
