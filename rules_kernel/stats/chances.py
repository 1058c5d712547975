"""Exact distributions that belong to no one game. Each maps a value to its chance."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from itertools import accumulate
from math import comb, sqrt

Chances = Mapping[int, Fraction]


def mean(chances: Chances) -> Fraction:
    """The average of a distribution."""
    return sum((value * chance for value, chance in chances.items()), Fraction(0))


def standard_deviation(chances: Chances) -> float:
    centre = mean(chances)
    return sqrt(sum((value - centre) ** 2 * chance for value, chance in chances.items()))


def chance_that(holds: Callable[[int], bool], chances: Chances) -> Fraction:
    return sum((chance for value, chance in chances.items() if holds(value)), Fraction(0))


def without_replacement(draws: int, marked: int, total: int) -> Chances:
    """How many marked things there are among so many drawn."""
    ways = {n: comb(marked, n) * comb(total - marked, draws - n) for n in range(draws + 1)}
    return {n: Fraction(count, comb(total, draws)) for n, count in ways.items() if count}


def with_replacement(draws: int, chance: Fraction) -> Chances:
    """How many of so many independent tries succeed."""
    return {n: comb(draws, n) * chance**n * (1 - chance) ** (draws - n) for n in range(draws + 1)}


def best_of(tries: int, chances: Chances) -> Chances:
    """The highest of so many independent tries."""
    values = sorted(chances)
    at_most = accumulate(chances[value] for value in values)
    return {
        value: below**tries - (below - chances[value]) ** tries
        for value, below in zip(values, at_most, strict=True)
    }


def after_evidence(prior: Fraction, if_true: Fraction, if_false: Fraction) -> Fraction:
    """Bayes' rule, given the chance of the evidence if the belief is true and if it is false."""
    return prior * if_true / (prior * if_true + (1 - prior) * if_false)
