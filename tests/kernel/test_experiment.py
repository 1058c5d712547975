"""Experiments against the listing of every case, and their limits."""

from collections import Counter
from fractions import Fraction
from itertools import count, permutations, product

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk

TEST = rk.experiment(
    {"ill": 1, "well": 99}, lambda who: {"+": 9, "-": 1} if who == "ill" else {"+": 1, "-": 9}
)


def test_the_manuals_examples():
    two = rk.draws({"red": 3, "blue": 2}, 2)
    assert two.chance(lambda a, b: a == b) == Fraction(2, 5)
    reds = two.distribution(lambda a, b: [a, b].count("red"))
    assert list(reds.items()) == [(0, Fraction(1, 10)), (1, Fraction(3, 5)), (2, Fraction(3, 10))]
    assert two.expected(lambda a, b: a == "red") == Fraction(3, 5)
    assert TEST.chance(lambda who, _: who == "ill", given=lambda _, r: r == "+") == Fraction(1, 12)


@given(st.lists(st.sampled_from("abc"), min_size=3, max_size=6), st.integers(1, 3), st.booleans())
def test_draws_agree_with_listing_every_order(bag, number, replace):
    orders = Counter(product(bag, repeat=number) if replace else permutations(bag, number))
    exact = {order: Fraction(ways, orders.total()) for order, ways in orders.items()}
    assert rk.draws(Counter(bag), number, replace).outcomes == exact
    assert rk.draws(bag, number, replace=replace).outcomes == exact


def test_a_decimal_weight_is_exact_and_a_zero_is_left_out():
    outcomes = rk.experiment({"a": 0.1, "b": 0.2, "c": 0.7, "d": 0}).outcomes
    assert outcomes == {(name,): Fraction(n, 10) for name, n in zip("abc", (1, 2, 7), strict=True)}


def test_a_simulation_follows_its_seed_and_the_chances():
    trials = TEST.simulate(20_000, seed=3)
    assert trials == TEST.simulate(20_000, seed=3) != TEST.simulate(20_000, seed=4)
    assert trials.count(("well", "+")) / len(trials) == pytest.approx(0.099, abs=0.01)


@pytest.mark.parametrize(
    ("make", "told"),
    [
        (lambda: rk.experiment(), "number of stages"),
        (lambda: rk.experiment({}), "at least one result"),
        (lambda: rk.experiment("HT"), "a list of results"),
        (lambda: rk.experiment(6), "a list of results"),
        (lambda: rk.experiment({"a": -1, "b": 2}), "weight of “a”"),
        (lambda: rk.experiment({"a": float("nan")}), "weight of “a”"),
        (lambda: rk.experiment({"a": "3"}), "weight of “a”"),
        (lambda: rk.experiment([1, 2], lambda first: {}), "at least one result"),
        (lambda: rk.experiment(count()), "at most 100,000"),
        (lambda: rk.experiment(*[range(100)] * 9), "at most 100,000"),
        (lambda: rk.draws(range(52), 5), "at most 100,000"),
        (lambda: rk.draws({"a": 2}, 3), "cannot draw 3 from a bag of 2"),
        (lambda: rk.draws({"a": 0.5, "b": 2}, 1), "whole number of each"),
        (lambda: rk.draws({"a": 2}, 10**9, replace=True), "number of draws"),
        (lambda: TEST.chance(lambda *_: True, given=lambda *_: False), "cannot happen"),
        (lambda: TEST.simulate(10**9), "trials"),
    ],
)
def test_bad_input_is_refused_with_its_cause(make, told):
    with pytest.raises(rk.RulesError, match=told):
        make()
