"""A small network of numbers, fitted by self-play and kept as `evaluation.json` in a game's folder.

`python -m tools.refit_coach` writes those files.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]


@dataclass(frozen=True)
class Network:
    layers: Sequence[tuple[Array, Array]]  # the weights and biases of each

    def signals(self, features: Array) -> list[Array]:
        """What goes into each layer, and what comes out of the last."""
        signals = [features.reshape(-1, features.shape[-1]).astype(np.float32, copy=False)]
        for number, (weights, biases) in enumerate(self.layers, 1):
            signal = signals[-1] @ weights
            signal += biases
            signals.append(
                np.maximum(signal, 0, out=signal) if number < len(self.layers) else signal
            )
        return signals

    def scores(self, features: Array) -> Array:
        """One for each row of features, in log-odds."""
        return self.signals(features)[-1].reshape(features.shape[:-1])

    def shares(self, features: Array) -> Array:
        """Each seat's chance of winning, from features by position and by seat."""
        return softmax(self.scores(features))


def softmax(scores: Array) -> Array:
    odds = np.exp(scores - scores.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True))


def logistic(scores: Array) -> Array:
    return np.asarray((1 + np.tanh(scores / 2)) / 2)


def columns(*features: Array | float) -> Array:
    """Features side by side, each stretched to every position and seat."""
    stacked = np.empty((len(features), *np.broadcast_shapes(*map(np.shape, features))), np.float32)
    for place, feature in enumerate(features):
        stacked[place] = feature
    return np.moveaxis(stacked, 0, -1)


def lead_of(values: Array) -> Array:
    """For each position and seat, how far it is ahead of its best rival."""
    ranked = np.sort(values, axis=-1)
    return np.asarray(values - np.where(values == ranked[:, -1:], ranked[:, -2:-1], ranked[:, -1:]))


def shares_of_the_highest(values: Array) -> Array:
    """Who wins each position, a tie being shared."""
    winners = values == values.max(-1, keepdims=True)
    return np.asarray(winners / winners.sum(-1, keepdims=True))


def generator(rng: Random) -> np.random.Generator:
    return np.random.default_rng(rng.getrandbits(64))


def file_of(game: str, name: str = "evaluation") -> Path:
    return Path(__file__).parent.parent / game / f"{name}.json"


@cache
def fitted(game: str, name: str = "evaluation") -> Network:
    stored = json.loads(file_of(game, name).read_text("utf-8"))
    layers = [(np.array(w, np.float32), np.array(b, np.float32)) for w, b in stored["layers"]]
    return Network(layers)
