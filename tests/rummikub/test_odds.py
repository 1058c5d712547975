from fractions import Fraction
from random import Random

from hypothesis import given, settings
from hypothesis import strategies as st

from rules_kernel.rummikub import odds
from rules_kernel.rummikub.pieces import BOX
from rules_kernel.rummikub.solver import best_play
from tests.support.rummikub import position


def helpful(view):
    return {draw.tile: (draw.copies, draw.gain) for draw in odds.draws(view) if draw.gain}


def test_the_draws_that_help_can_be_counted_by_hand():
    view = position("R5 R6 K1", "B9 B10 B11").view(0)
    assert helpful(view) == {"R4": (2, 3), "R7": (2, 3), "B8": (2, 1), "B12": (2, 1), "J": (2, 3)}
    assert odds.chance_of_help(odds.draws(view)) == Fraction(10, 100)
    assert sum(draw.chance for draw in odds.draws(view)) == 1


def test_before_the_opening_only_an_opening_helps():
    view = position("R9 R10 K1", "B9 B10 B11", opened=False).view(0)
    assert helpful(view) == {"R11": (2, 3), "J": (2, 3)}


def test_a_rivals_rack_does_not_change_the_odds():
    views = [position("R5 R6", rival=rival).view(0) for rival in ("R4 R4", "K1 K2")]
    assert odds.draws(views[0]) == odds.draws(views[1])


def test_a_player_may_ask_out_of_turn_but_not_with_an_empty_pool():
    assert helpful(position("K1", rival="R12 R13").view(1)) == {"R11": (2, 3), "J": (2, 3)}
    assert odds.draws(position("K1", pool="").view(0)) == []


def test_the_chances_of_jokers():
    chances = [odds.chance_of_jokers(count, 14) for count in range(3)]
    assert sum(chances) == 1
    assert chances[2] == Fraction(14, 106) * Fraction(13, 105)


@settings(max_examples=150)
@given(st.integers(), st.integers(10, 26), st.sampled_from([0, 30, 50, 100]), st.booleans())
def test_the_quick_test_for_an_opening_agrees_with_the_solver(seed, size, opening, several):
    rack = tuple(Random(seed).sample(BOX, size))
    sets = "several" if several else "one"
    state = position(" ".join(rack), opened=False, opening=opening, opening_sets=sets)
    assert odds.can_open(rack, opening, several) == bool(best_play(state.view(0)))
