from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.fire import odds
from rules_kernel.fire.analysis import betting
from rules_kernel.fire.pieces import FACES, FULL_OVEN
from tests.support.moves import after

small_ovens = st.lists(st.sampled_from([*FACES, "devil"]), min_size=1, max_size=6).map(Counter)
targets = st.integers(1, 220)


def shuffles(oven):
    return list(permutations(0 if face == "devil" else int(face) for face in oven.elements()))


def hauls_in(coals, stops):
    """Each player's haul from one shuffle, worked out the slow and obvious way."""
    coals, hauls = list(coals), []
    for stop in stops:
        haul = 0
        while coals and haul < stop:
            coal = coals.pop()
            haul = haul + coal if coal else 0
            if not coal:
                break
        hauls.append(haul)
    return hauls


def shares(outcomes):
    counts = Counter(outcomes)
    return {outcome: Fraction(count, counts.total()) for outcome, count in counts.items()}


def test_the_independently_computed_values():
    assert odds.survive(5) == Fraction(63973, 190256)
    assert odds.reach(50) == Fraction(610297, 951280)
    assert odds.reach(100) == Fraction(124974131, 265882760)
    assert float(odds.reach(200)) == pytest.approx(0.238719, abs=5e-7)
    assert float(odds.reach(500)) == pytest.approx(0.022234, abs=5e-7)
    assert odds.best_stop() == 127
    assert float(odds.expected_haul(127)) == pytest.approx(58.312651307, abs=5e-10)
    assert odds.next_coal()["devil"] == Fraction(3, 16)
    for target, chance in (100, 0.945516904), (140, 0.870486962), (200, 0.715628094):
        assert odds.someone_reaches(target, 4) == pytest.approx(chance, abs=1e-9)


@given(small_ovens, targets)
def test_one_turn_agrees_with_every_shuffle(oven, target):
    hauls = shares(hauls_in(coals, [target])[0] for coals in shuffles(oven))
    assert odds.hauls(target, oven) == hauls
    assert odds.reach(target, oven) == sum(p for haul, p in hauls.items() if haul >= target)


@given(small_ovens, st.data())
def test_a_fixed_number_of_draws_agrees_with_every_shuffle(oven, data):
    draws = data.draw(st.integers(1, oven.total()))
    hauls = shares(sum(coals[:draws]) * all(coals[:draws]) for coals in shuffles(oven))
    assert odds.haul_after(draws, oven) == hauls
    assert odds.survive(draws, oven) == 1 - hauls.get(0, 0)


@given(small_ovens, targets, st.integers(1, 6))
def test_someone_reaches_agrees_with_every_shuffle(oven, target, players):
    wins = shares(max(hauls_in(coals, [target] * players)) >= target for coals in shuffles(oven))
    expected = float(wins.get(True, 0))
    assert odds.someone_reaches(target, players, oven) == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("oven", [None, {"100": 3, "10": 90, "devil": 1}, {"25": 60, "devil": 40}])
def test_the_fft_stays_accurate_far_into_the_tail(oven):
    for target in 10, 500, 1000:
        alone = float(odds.reach(target, oven))
        assert odds.someone_reaches(target, 1, oven) == pytest.approx(alone, abs=1e-12)
    worth = 1270 if oven is None else sum(int(f) * n for f, n in oven.items() if f != "devil")
    # Over half the oven's worth, at most one stretch succeeds, and each is as likely as the first.
    players = min(6, (oven or {"devil": 9})["devil"] + 1)
    expected = players * float(odds.reach(worth // 2 + 1, oven))
    assert odds.someone_reaches(worth // 2 + 1, players, oven) == pytest.approx(expected, abs=1e-10)


@given(small_ovens)
def test_no_way_of_playing_beats_the_best_stopping_rule(oven):
    @cache
    def drawing(coals, haul):
        total = Fraction(0)
        for index, coal in enumerate(coals):
            rest = coals[:index] + coals[index + 1 :]
            total += coal and max(haul + coal, drawing(rest, haul + coal) if rest else 0)
        return total / len(coals)

    assert odds.expected_haul(odds.best_stop(oven), oven) == drawing(shuffles(oven)[0], 0)


def test_reach_agrees_with_the_rules_themselves():
    oven = {"75": 1, "25": 2, "10": 1, "devil": 2}

    def succeeds(state):
        if state.turn == rk.CHANCE:
            return sum(p * succeeds(state.play(move).state) for move, p in state.odds().items())
        if state.turn == 1 or state.haul(0) >= 60:
            return state.haul(0) >= 60
        return succeeds(state.play("draw").state)

    start = after(rk.start("fire", setup={"oven": oven}), "bet 0, bet 0, bet 0")
    assert succeeds(start) == odds.reach(60, oven)


@pytest.mark.parametrize(
    ("call", "says"),
    [
        (lambda: odds.reach(50, {"devl": 1}), "did you mean “devil”"),
        (lambda: odds.reach(50, {}), "empty"),
        (lambda: odds.reach(50, {"50": -1}), "oven.50"),
        (lambda: odds.reach(50, {"50": 60, "10": 60}), "at most 100"),
        (lambda: odds.reach("50"), "target"),
        (lambda: odds.survive(49), "0 to 48"),
        (lambda: odds.someone_reaches(50, 7), "player_count"),
        (lambda: odds.someone_reaches(50, 2, dict.fromkeys(FACES, 14)), "limit"),
    ],
)
def test_bad_questions_are_refused(call, says):
    with pytest.raises(rk.RulesError, match=says):
        call()


def test_faces_may_be_numbers_and_a_target_of_nothing_is_always_reached():
    assert odds.reach(50, {50: 1, "Devil": 1}) == Fraction(1, 2)
    assert odds.reach(0) == odds.someone_reaches(0, 2) == 1


@given(small_ovens, st.lists(st.sampled_from([20, 70]), min_size=2, max_size=3), st.integers(0, 20))
def test_the_lab_agrees_with_every_shuffle(oven, stops, tens):
    bet, left = tens * 10, odds.read_oven(oven)
    truth = float(shares(max(hauls_in(c, stops)) >= bet for c in shuffles(oven)).get(True, 0))
    assert np.mean(betting.best_hauls(left, stops, 20_000, 1) >= bet) == pytest.approx(
        truth, abs=0.015
    )
    assert betting.exact_chance(left, stops, bet) in (None, pytest.approx(truth))


def test_the_highest_bet_gains_double_and_only_known_figures_are_called_exact():
    best = betting.best_hauls(FULL_OVEN, [140] * 4, 100_000, seed=1)
    low, _mid, high, _rest = betting.outlooks(FULL_OVEN, [100, 120, 140, 60], [140] * 4, best)
    assert (low.exact, high.exact) == (True, True)
    assert low.gain() == pytest.approx(100 * (2 * 0.870486962 - 1))
    assert high.gain() == pytest.approx(140 * (3 * 0.870486962 - 1))
    assert np.mean(best >= 140) == pytest.approx(0.870486962, abs=0.004)

    stops = [100, 120, 140, 60]
    best = betting.best_hauls(FULL_OVEN, stops, 10_000, seed=1)
    for outlook in betting.outlooks(FULL_OVEN, stops, stops, best):
        assert not outlook.exact
        assert outlook.low < outlook.chance < outlook.high


def test_a_seed_gives_the_rounds_that_it_always_has():
    best = betting.best_hauls(FULL_OVEN, [140] * 4, 6, seed=1)
    assert best.tolist() == [155, 160, 140, 170, 205, 155]
