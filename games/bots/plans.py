"""Holding out for gin, which pays only if it is kept up: what to wait for, and the odds."""

from typing import NamedTuple, TypeAlias

from games.bots.calibration import PLAN_ODDS
from games.bots.expert import Option
from games.bots.mistakes import Opponent
from games.bots.network import Features
from games.bots.outs import loose_in, outs_of
from games.bots.stakes import LOSES
from games.rules.cards import Cards, cards_in, mask_of
from games.rules.deadwood import deadwood_after_discards
from games.rules.view import SeatView

# In per cent, the least and the most. They differ only against a person.
Chance: TypeAlias = tuple[int, int]


class Plan(NamedTuple):
    """Knock only with gin for the rest of the hand."""

    outs: Cards  # unseen cards that make gin or, if none does, that meld a loose card
    is_one_away: bool
    gin: Chance
    undercutting: Chance  # that the opponent knocks first, and is undercut
    risk: Chance  # that a knock now is undercut


def plan_for(view: SeatView, waiting: Option, knock: Option, opponent: Opponent) -> Plan:
    kept = waiting.kept
    outs = [
        c for c in cards_in(outs_of(kept) & view.unseen) if not loose_in(kept | 1 << c) >> c & 1
    ]
    gins = [c for c in outs if 0 in deadwood_after_discards(kept | 1 << c, c).values()]
    melding = [c for c in outs if loose_in(kept | 1 << c).bit_count() < loose_in(kept).bit_count()]
    inputs = (*waiting.features, knock.forecast[LOSES])
    gin, undercutting, risk = (
        (roughly(low), roughly(high)) for low, high in odds(inputs, opponent)
    )
    return Plan(mask_of(gins or melding), bool(gins), gin, undercutting, risk)


def odds(inputs: Features, opponent: Opponent) -> list[tuple[float, float]]:
    answers = [PLAN_ODDS((*inputs, *signs_of(one))) for one in opponent.stand_ins]
    # The first two exclude each other, which the network was not told.
    answers = [[gin, min(undercutting, 0.95 - gin), risk] for gin, undercutting, risk in answers]
    return [(min(chances), max(chances)) for chances in zip(*answers, strict=True)]


def signs_of(club_player: Opponent) -> Features:
    return club_player is Opponent.NOVICE, club_player is Opponent.EXPERT


def roughly(chance: float) -> int:
    """To the nearest five per cent, and never a certainty."""
    return min(max(5 * round(20 * chance), 1), 95)
