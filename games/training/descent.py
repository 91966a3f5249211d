"""The networks of `games.bots.network` in numpy, with gradient descent."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from games.bots.network import Network

Table = NDArray[np.float32]
BATCH = 512
DECAY = 0.02


class Trainee:
    def __init__(self, layers: list[Table], rng: np.random.Generator) -> None:
        self.layers, self.rng = layers, rng

    @classmethod
    def new(cls, sizes: Sequence[int], rng: np.random.Generator) -> "Trainee":
        layers = [
            rng.normal(0, 0.5 / np.sqrt(inputs), (inputs + 1, units)).astype(np.float32)
            for inputs, units in pairwise(sizes)
        ]
        return cls(layers, rng)

    def network(self) -> Network:
        return Network([layer.T.tolist() for layer in self.layers])

    def predict(self, features: Table) -> Table:
        return 0.5 + 0.5 * _signals(self.layers, features)[-1]

    def fit(self, features: Table, targets: Table, *, steps: int, rate: float) -> None:
        """AdamW on the cross-entropy, at a rate that falls to nothing."""
        # Centred inputs descend far faster. The first biases absorb the shift.
        mean, first = features.mean(axis=0), self.layers[0]
        first[-1] += mean @ first[:-1]
        moments = [(np.zeros_like(layer), np.zeros_like(layer)) for layer in self.layers]
        for step in range(1, steps + 1):
            rows = self.rng.integers(len(features), size=BATCH)
            gradients = _gradients(self.layers, features[rows] - mean, targets[rows])
            pace = rate * min(step / 50, 1) * (1 - step / steps)
            for layer, gradient, (drift, power) in zip(
                self.layers, gradients, moments, strict=True
            ):
                drift += 0.1 * (gradient - drift)
                power += max(0.005, 1 / step) * (gradient**2 - power)
                layer -= pace * drift / (np.sqrt(power) + 1e-8)
                layer[:-1] *= 1 - pace * DECAY
        first[-1] -= mean @ first[:-1]


def _signals(layers: list[Table], features: Table) -> list[Table]:
    signals = [features]
    for layer in layers:
        signals.append(np.tanh(signals[-1] @ layer[:-1] + layer[-1]))
    return signals


def _gradients(layers: list[Table], features: Table, targets: Table) -> list[Table]:
    *inputs, output = _signals(layers, features)
    error = (0.5 + 0.5 * output - targets) / len(features)
    gradients: list[Table] = []
    for layer, signal in zip(reversed(layers), reversed(inputs), strict=True):
        gradients.insert(0, np.vstack([signal.T @ error, error.sum(axis=0)]))
        if signal is not features:
            error = error @ layer[:-1].T * (1 - signal**2)
    return gradients
