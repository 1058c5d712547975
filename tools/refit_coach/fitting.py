"""Gradient descent for the coach's networks, by Kingma and Ba's Adam."""

import json
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from rules_kernel.coach.network import Array, Network, file_of, softmax

BATCH = 512
Examples = tuple[Array, Array]  # features by position and seat, and each seat's share of the win


class Fit:
    def __init__(self, sizes: Sequence[int], rng: np.random.Generator, decay: float = 0) -> None:
        """`sizes` are those of the features and of each hidden layer."""
        layers = [
            (rng.normal(0, 1 / np.sqrt(ins), (ins, outs)).astype("f"), np.zeros(outs, "f"))
            for ins, outs in pairwise([*sizes, 1])
        ]
        self.network, self.decay, self.steps = Network(layers), decay, 0
        self.numbers = [part for layer in layers for part in layer]
        self.means = [np.zeros_like(part) for part in self.numbers]
        self.squares = [np.zeros_like(part) for part in self.numbers]

    def step(self, signals: Sequence[Array], errors: Array, rate: float) -> None:
        """`errors` are the chances given, less the right ones."""
        slope = (errors.reshape(-1, 1) / len(errors)).astype("f")
        slopes: list[Array] = []
        for (weights, _biases), signal in zip(
            self.network.layers[::-1], signals[-2::-1], strict=True
        ):
            slopes[:0] = signal.T @ slope + self.decay * weights, slope.sum(0)
            if signal is not signals[0]:
                slope = slope @ weights.T * (signal > 0)
        self.steps += 1
        rate *= (1 - 0.999**self.steps) ** 0.5 / (1 - 0.9**self.steps)
        for part, slope, mean, square in zip(
            self.numbers, slopes, self.means, self.squares, strict=True
        ):
            mean += 0.1 * (slope - mean)
            square += 0.001 * (slope**2 - square)
            part -= rate * mean / (np.sqrt(square) + 1e-8)


def fit_shares(
    tables: Sequence[Examples], hidden: Sequence[int], steps: int, decay: float = 1e-5
) -> Network:
    """One network for all the tables, each of which has its own number of seats."""
    rng = np.random.default_rng(0)
    fit = Fit([tables[0][0].shape[-1], *hidden], rng, decay)
    for step in range(steps):
        features, shares = tables[step % len(tables)]
        batch = rng.integers(len(features), size=BATCH)
        signals = fit.network.signals(features[batch])
        errors = softmax(signals[-1].reshape(BATCH, -1)) - shares[batch]
        fit.step(signals, errors, 0.02 * (1 - step / steps) ** 2)
    return fit.network


def store(game: str, network: Network, name: str = "evaluation") -> None:
    layers = [[part.astype(float).round(3).tolist() for part in layer] for layer in network.layers]
    text = json.dumps({"layers": layers}, separators=(",", ":"))
    file_of(game, name).write_text(text + "\n", "utf-8")
