"""The expert's beliefs about the hidden cards."""

from dataclasses import dataclass

from games.bots.evidence import Evidence
from games.bots.network import Features, Network, Networks
from games.bots.outs import PARTNERS
from games.rules.cards import Card, Cards, cards_in


@dataclass(frozen=True, slots=True)
class Reading:
    """Probabilities, each by card."""

    unseen: Cards
    held: list[float]  # the opponent holds it
    drawn: list[float]  # it is the top card of the stock
    offered: list[float]  # it is the opponent's next discard
    wanted: dict[Card, float]  # the opponent could meld this card of ours


def read_opponent(evidence: Evidence, ours: Cards, networks: Networks) -> Reading:
    held, offered = chances_held(evidence, networks.holding)
    drawn, unseen = [0.0] * 52, cards_in(evidence.unseen)
    in_stock = sum(1 - held[card] for card in unseen)
    for card in unseen:
        drawn[card] = (1 - held[card]) / in_stock
    wanted = {
        card: networks.wanting(signs_of_want(evidence, held, card))[0] for card in cards_in(ours)
    }
    return Reading(evidence.unseen, held, drawn, offered, wanted)


def chances_held(evidence: Evidence, holding: Network) -> tuple[list[float], list[float]]:
    """By card, the chance that the opponent holds it, and that it is their next discard."""
    held, offered = [0.0] * 52, [0.0] * 52
    for card in cards_in(evidence.known):
        held[card] = 1.0
    for card in cards_in(evidence.unseen):
        held[card], offered[card] = holding(signs_of_holding(evidence, card))
    return held, offered


def signs_of_holding(evidence: Evidence, card: Card) -> Features:
    return (*evidence.about(card), *evidence.more_about(card))


def signs_of_want(evidence: Evidence, held: list[float], card: Card) -> Features:
    pairs = min(sum([held[first] * held[second] for first, second in PARTNERS[card]]), 1.0)
    return (*evidence.about(card), pairs, pairs**0.5, pairs == 0, *evidence.more_about(card))
