"""Turns at the oven on their own, outside a game, for a class to experiment with."""

from collections.abc import Iterable, Iterator
from random import Random

from rules_kernel.fire.pieces import COALS, DEVIL, FULL_OVEN, Oven


def coals_in(oven: Oven) -> list[int]:
    return [coal for coal, count in zip(COALS, oven, strict=True) for _copy in range(count)]


def draws(rng: Random, oven: Oven = FULL_OVEN) -> Iterator[int]:
    """One coal after another, until the oven is empty."""
    coals = coals_in(oven)
    while coals:
        yield coals.pop(rng.randrange(len(coals)))


def turn(coals: Iterable[int], stop_at: int) -> list[int]:
    """The coals that someone draws who stops at a haul of `stop_at` or more."""
    drawn = []
    for coal in coals:
        drawn.append(coal)
        if coal == DEVIL or sum(drawn) >= stop_at:
            break
    return drawn
