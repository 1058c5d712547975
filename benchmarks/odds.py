"""Fire's exact odds and its simulation, beside a library and beside plain code.

Each side's result is checked against the other's before it is timed.
"""

import tracemalloc
from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from math import factorial, perm, sqrt
from random import Random

import icepool
import numpy as np

import rules_kernel as rk
from benchmarks.marks import Mark, alternating, faster, seconds
from rules_kernel.fire import odds
from rules_kernel.fire.analysis import betting, stretches
from rules_kernel.fire.analysis.turns import coals_in
from rules_kernel.fire.pieces import COALS, DEVIL, FULL_OVEN, worth_of

TURNS, PLAYERS, TARGET = 1_000_000, 4, 140
MOST_MEGABYTES = 200
RUINOUS = -2 * worth_of(FULL_OVEN)  # a devil's value, so that any sum with one is below 0


def uncached(work: Callable[[], object]) -> float:
    for cached in odds._handfuls, stretches.all_fall_short:
        cached.cache_clear()
    return seconds(work)


def by_icepool(draws: int) -> icepool.Die[int]:
    """A new deck and a new evaluator, since icepool keeps its caches in them."""
    deck = icepool.Deck({c or RUINOUS: n for c, n in zip(COALS, FULL_OVEN, strict=True)})
    total = icepool.evaluator.SumEvaluator().evaluate(deck.deal(draws))
    return total.clip(0, None)


def by_shifting(target: int, players: int) -> float:
    """The same counting as ours, with each convolution done by shifting and adding."""
    counts, devils, total = FULL_OVEN[:-1], FULL_OVEN[-1], sum(FULL_OVEN)
    shape = [count + 1 for count in counts]
    drawn = np.indices(shape)
    size, worth = drawn.sum(axis=0), np.tensordot(COALS[:-1], drawn, 1)
    factorials = np.array([float(factorial(n)) for n in range(total + 1)])
    stretch = np.where(worth < target, factorials[size] / factorials[drawn].prod(axis=0), 0)
    joined = stretch
    for _player in range(players - 1):
        before, joined = joined, np.zeros(shape)
        for shift in np.argwhere(stretch):
            kept = tuple(slice(length - by) for length, by in zip(shape, shift, strict=True))
            joined[tuple(slice(by, None) for by in shift)] += stretch[tuple(shift)] * before[kept]
    orders = [factorials[n] / factorials[n - k] for n, k in zip(counts, drawn, strict=True)]
    picks, sizes = np.prod(orders, axis=0), range(sum(counts) + 1)
    ends = np.array([perm(devils, players) / perm(total, n + players) for n in sizes])
    return float(1 - np.sum(joined * picks * ends[size]))


def by_looping(rounds: int) -> list[int]:
    """It draws only the coals that it needs, and shuffles nothing."""
    rng, full, best_hauls = Random(1), coals_in(FULL_OVEN), []
    for _round in range(rounds):
        oven, best = full.copy(), 0
        for _player in range(PLAYERS):
            haul = 0
            while haul < TARGET:
                coal = oven.pop(rng.randrange(len(oven)))
                if coal == DEVIL:
                    haul = 0
                    break
                haul += coal
            best = max(best, haul)
        best_hauls.append(best)
    return best_hauls


def haul_marks() -> Iterator[Mark]:
    for draws in 5, 20:
        die = by_icepool(draws)
        assert odds.haul_after(draws) == {h: Fraction(n, die.denominator()) for h, n in die.items()}
        measures = [partial(uncached, partial(f, draws)) for f in (odds.haul_after, by_icepool)]
        ours, theirs = alternating(measures, 15)
        yield faster(f"exact haul after {draws} draws", ours, "icepool", theirs, 2)


def reach_marks() -> Iterator[Mark]:
    found: list[float] = []
    ways = odds.someone_reaches, by_shifting
    measures = [partial(uncached, lambda way=way: found.append(way(500, 6))) for way in ways]  # type: ignore[misc]
    ours, theirs = alternating(measures, 3)
    assert max(found) - min(found) < 1e-9
    yield faster("someone_reaches(500, 6)", ours, "shift and add", theirs, 4)


def simulation_marks() -> Iterator[Mark]:
    rounds = TURNS // PLAYERS
    simulate = partial(betting.best_hauls, FULL_OVEN, [TARGET] * PLAYERS, rounds, 1)
    ways = simulate, partial(by_looping, rounds)
    ours, theirs = alternating([partial(seconds, way) for way in ways])
    yield faster("a million simulated turns", ours, "Python loop", theirs, 10)
    tracemalloc.start()
    share = float(np.mean(simulate() >= TARGET))
    megabytes = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    wanted = f"< {MOST_MEGABYTES} MB"
    yield Mark("its peak memory", f"{megabytes:.0f} MB", "", "", wanted, megabytes < MOST_MEGABYTES)
    exact = odds.someone_reaches(TARGET, PLAYERS)
    errors = abs(share - exact) / sqrt(exact * (1 - exact) / rounds)
    found = f"{errors:.1f} standard errors"
    yield Mark("its share of wins", f"{share:.4f}", f"exact {exact:.4f}", found, "< 3", errors < 3)


def experiment_marks() -> Iterator[Mark]:
    """Any function of the dice in their order, so that both sides must list every outcome."""

    def is_close(*dice: int) -> bool:
        return max(dice) - min(dice) == 2

    def listed(dice: int) -> Fraction:
        return rk.experiment(*[range(1, 7)] * dice).chance(is_close)

    def mapped(dice: int) -> Fraction:
        return Fraction(icepool.map(is_close, *[icepool.d6] * dice).probability(True))

    for dice in 2, 6:
        assert listed(dice) == mapped(dice)
        ours, theirs = alternating(
            [partial(seconds, partial(f, dice)) for f in (listed, mapped)], 9
        )
        yield faster(f"an experiment of {dice} dice", ours, "icepool", theirs, 2)


def marks() -> Iterator[Mark]:
    yield from experiment_marks()
    yield from haul_marks()
    yield from reach_marks()
    yield from simulation_marks()
