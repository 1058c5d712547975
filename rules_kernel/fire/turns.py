"""Turns and bets on their own, outside a game, for a class to experiment with."""

from collections.abc import Iterable, Iterator, Sequence
from random import Random

from rules_kernel.fire.pieces import COALS, DEVIL, FULL_OVEN, Oven


def coals_in(oven: Oven) -> list[int]:
    coals = []
    for coal, count in zip(COALS, oven, strict=True):
        coals += [coal] * count
    return coals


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


def haul_of(drawn: Sequence[int]) -> int:
    return 0 if DEVIL in drawn else sum(drawn)


def gain(bet: int, best_haul: int, highest_bet: int) -> int:
    """What a bet adds to its owner's chips."""
    if best_haul < bet:
        return -bet
    return 2 * bet if bet == highest_bet else bet
