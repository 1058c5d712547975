"""One player's bet, at every size at once, and a steady bet through a whole game."""

from collections.abc import Sequence
from functools import lru_cache
from random import Random
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from rules_kernel.fire import bots
from rules_kernel.fire.analysis.turns import coals_in
from rules_kernel.fire.pieces import DEVIL, Oven
from rules_kernel.fire.rules import COAL_MOVES, Fire
from rules_kernel.state import CHANCE, unheard

Numbers = NDArray[Any]


class Prospects(NamedTuple):
    """For each of many rounds: my highest bet that wins, and the lowest that is doubled."""

    reach: Numbers
    doubled_from: Numbers | float = np.inf

    def chance(self, bet: int) -> float:
        return float(np.mean(self.reach >= bet))

    def gain(self, bet: float) -> float:
        """Work out the average change in chips, without bonuses or pacts."""
        wins = self.reach >= bet
        return bet * float(2 * wins.mean() - 1 + np.mean(wins & (bet >= self.doubled_from)))


@lru_cache(maxsize=4)
def _shuffled(oven: Oven, rounds: int) -> tuple[Numbers, Numbers]:
    """Shuffle rows of coals. Give, for each place, the worth before it and the next devil."""
    coals = np.tile(np.array(coals_in(oven), np.int16), (rounds, 1))
    coals = np.random.default_rng(0).permuted(coals, axis=1)
    count = coals.shape[1]
    devils = np.where(coals == DEVIL, np.arange(count, dtype=np.int8), np.int8(count))
    devils = np.pad(devils, ((0, 0), (0, 1)), constant_values=count)
    worth = np.pad(coals.cumsum(1, dtype=np.int16), ((0, 0), (1, 0)))
    return worth, np.minimum.accumulate(devils[:, ::-1], axis=1)[:, ::-1]


def reaches(oven: Oven, stops: Sequence[Numbers | int | None], rounds: int) -> Numbers:
    """Simulate the highest bet that wins each round. `stops` are the hauls that players stop at.

    None is a player who draws until the bet is won. If the bet is too high for them, they go on to
    the next devil whatever its size, so one simulation answers for every bet.
    """
    worth, next_devil = _shuffled(oven, rounds)
    rows, count = np.arange(rounds), sum(oven)
    place, best = np.zeros(rounds, np.intp), np.zeros(rounds, np.int16)
    for stop in stops:
        start, devil = worth[rows, place], next_devil[rows, place].astype(np.intp)
        if stop is None:
            haul, place = worth[rows, devil] - start, np.minimum(devil + 1, count)
        else:
            end = np.minimum((worth < (start + stop)[:, None]).sum(1), count)
            haul, place = (worth[rows, end] - start) * (end <= devil), np.minimum(end, devil + 1)
        best = np.maximum(best, haul)
    return best


def against_simple_bots(state: Fire, seat: int, rounds: int) -> Prospects:
    """Simulate the coming round from the oven and the order of play, which everyone knows."""
    rng = np.random.default_rng(1)
    bets = {other: rng.choice(bots.USUAL_BETS, rounds) for other in state.order() if other != seat}
    for other, (_least, most) in enumerate(state.ranges):
        if other != seat and most is not None:
            bets[other] = np.minimum(bets[other], most)
    stops = [None if it == seat else np.maximum(bets[it], bots.LEAST_HAUL) for it in state.order()]
    highest = np.max(list(bets.values()), axis=0) if state.double_pay else np.inf
    return Prospects(reaches(state.oven, stops, rounds), highest)


def purses(state: Fire, bets: Sequence[int], rng: Random) -> list[tuple[int, ...]]:
    """Play a game out, and list everyone's chips at its start and after each round.

    Each player always makes the same bet, or else bets all that they have, and draws for it.
    """
    chips = [state.chips]
    while state.turn is not None:
        if state.turn == CHANCE:
            move = rng.choices(COAL_MOVES, state.oven)[0]
        elif state.phase == "bet":
            move = f"bet {min(bets[state.mover], state.chips[state.mover])}"
        else:
            move = bots.draw_for_own_bet(state)
        state = state.after(move, unheard)
        if state.turn is None or state.round_number > len(chips):
            chips.append(state.chips)
    return chips
