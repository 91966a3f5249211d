"""`games.bots.network` as matrices, with a row for each input and a last one for the bias."""

from typing import NamedTuple

import numpy as np

from games.bots.network import Networks
from games.training.compiled.jit import Array, compiled


class Matrices(NamedTuple):
    holding: tuple[Array, ...]
    wanting: tuple[Array, ...]
    playing_on: tuple[Array, ...]
    knocking: tuple[Array, ...]


def matrices_of(networks: Networks) -> Matrices:
    return Matrices(
        *(tuple(np.array(layer, np.float32).T.copy() for layer in one.layers) for one in networks)
    )


@compiled
def put(row: Array, place: int, numbers: Array) -> int:
    """Gives the place after them."""
    for offset in range(len(numbers)):
        row[place + offset] = numbers[offset]
    return place + len(numbers)


@compiled
def _squash(signals: Array) -> None:
    """tanh by its continued fraction, which is within 0.0001 and runs on whole vectors."""
    f = np.float32
    for place in range(len(signals)):
        x = min(max(signals[place], f(-4.97)), f(4.97))
        s = x * x
        above = x * (f(135135) + s * (f(17325) + s * (f(378) + s)))
        signals[place] = above / (f(135135) + s * (f(62370) + s * (f(3150) + s * f(28))))


@compiled
def run(layers: tuple[Array, ...], rows: Array) -> Array:
    for layer in layers:
        rows = np.dot(rows, layer[:-1])
        for row in range(len(rows)):
            for unit in range(layer.shape[1]):
                rows[row, unit] += layer[-1, unit]
        _squash(rows.reshape(-1))
    for row in range(len(rows)):
        for unit in range(rows.shape[1]):
            rows[row, unit] = 0.5 + 0.5 * rows[row, unit]
    return rows
