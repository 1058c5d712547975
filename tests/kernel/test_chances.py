from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from random import Random
from statistics import pstdev

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.fire.rules import gain
from rules_kernel.stats import chances
from rules_kernel.stats.intervals import mean_and_margin


def shares(values):
    counts = Counter(values)
    return {value: Fraction(count, counts.total()) for value, count in counts.items()}


@given(st.lists(st.integers(0, 1), min_size=3, max_size=7), st.integers(1, 3))
def test_draws_agree_with_listing_every_case(things, draws):
    marked, total = sum(things), len(things)
    assert chances.without_replacement(draws, marked, total) == shares(
        map(sum, combinations(things, draws))
    )
    found = chances.with_replacement(draws, Fraction(marked, total))
    assert {n: p for n, p in found.items() if p} == shares(map(sum, product(things, repeat=draws)))


@given(st.lists(st.integers(0, 9), min_size=1, max_size=5), st.integers(1, 3))
def test_the_best_of_several_and_the_spread_agree_with_listing(values, tries):
    assert chances.best_of(tries, shares(values)) == shares(map(max, product(values, repeat=tries)))
    assert chances.standard_deviation(shares(values)) == pytest.approx(pstdev(values))


def test_the_interval_for_a_mean_holds_it_about_19_times_in_20():
    rng = Random(1)
    intervals = [mean_and_margin([rng.random() for _n in range(60)]) for _run in range(600)]
    assert 0.92 < sum(abs(mean - 0.5) < margin for mean, margin in intervals) / 600 < 0.97


@given(st.lists(st.sampled_from([0, 50, 100, 150]), min_size=3, max_size=3))
def test_a_bet_on_its_own_gains_what_it_does_in_the_game(bets):
    state = rk.start("fire")
    for move in [f"bet {bet}" for bet in bets] + ["draw", "coal 100", "stop"]:
        state = state.play(move).state
    for move in ["draw", "coal devil"] * 2:
        state = state.play(move).state
    bonuses = 100, 0, 0
    gains = [chips - 200 - bonus for chips, bonus in zip(state.chips, bonuses, strict=True)]
    assert gains == [gain(bet, 100, max(bets)) for bet in bets]
