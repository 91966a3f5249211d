"""A neural network small enough to run in plain Python."""

from collections.abc import Sequence
from math import tanh
from operator import mul
from typing import NamedTuple, TypeAlias

Layer: TypeAlias = Sequence[Sequence[float]]  # for each unit its weights, then its bias
Features: TypeAlias = Sequence[float]


class Network(NamedTuple):
    """With no hidden layer, it is a logistic regression."""

    layers: Sequence[Layer]

    def __call__(self, features: Features) -> list[float]:
        """One probability for each unit of the last layer."""
        signal = [*map(float, features), 1.0]
        for layer in self.layers[:-1]:
            signal = [tanh(sum(map(mul, unit, signal))) for unit in layer]
            signal.append(1.0)
        return [0.5 + 0.5 * tanh(sum(map(mul, unit, signal))) for unit in self.layers[-1]]


class Networks(NamedTuple):
    """All that the expert has learnt."""

    holding: Network  # whether the opponent holds an unseen card, and discards it next
    wanting: Network  # whether the opponent could meld a card of ours
    playing_on: Network  # how the hand ends if it goes on
    knocking: Network  # how the hand ends on a knock


def read_network(*layers: str) -> Network:
    """Each layer is text, in which a semicolon ends each unit."""
    return Network(
        [[[float(w) for w in unit.split()] for unit in layer.split(";")[:-1]] for layer in layers]
    )
