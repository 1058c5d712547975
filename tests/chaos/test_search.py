from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.chaos import bots
from rules_kernel.chaos.analysis import puzzles
from rules_kernel.chaos.rulebook import board
from rules_kernel.chaos.search import OutOfBudget, best_guess, forced_win


def wins(state, move, plies):
    """By the rules themselves, with no short cut."""
    after = state.play(move).state
    if after.turn is None or plies < 3:
        return after.turn is None
    replies = (after.play(reply).state for reply in after.moves())
    return all(any(wins(reply, m, plies - 2) for m in reply.moves()) for reply in replies)


@pytest.mark.parametrize(("pieces", "plies"), [(3, 5), (4, 7), (5, 9)])
def test_the_independently_computed_wins(pieces, plies):
    state = rk.start("chaos", pieces=pieces)
    assert forced_win(state, plies) in state.moves()
    assert forced_win(state, plies - 1) is None


@pytest.mark.slow
def test_with_seven_pieces_only_c2_wins_in_thirteen_plies_within_the_usual_budget():
    assert forced_win(rk.start("chaos", pieces=7), 13) == "place c2"


@given(
    st.lists(st.text("BR", max_size=3), min_size=4, max_size=4),
    st.tuples(st.integers(1, 3), st.integers(1, 3)),
    st.sampled_from([{}, {"up": "mover"}, {"chain_order": "newest"}]),
    st.sampled_from([0, 1]),
    st.integers(1, 5),
)
def test_forced_win_agrees_with_trying_everything(stacks, hands, options, turn, plies):
    state = rk.start("chaos", size=2, **options).but(stacks=tuple(stacks), hands=hands, turn=turn)
    winning = [move for move in state.moves() if wins(state, move, plies)]
    assert forced_win(state, plies) in (winning or [None])
    assert not winning or wins(state, best_guess(state, 5_000, Random(0)), plies)


def test_a_search_that_runs_out_says_so():
    with pytest.raises(OutOfBudget, match="budget of 100 positions"):
        forced_win(rk.start("chaos", pieces=5), 9, budget=100)
    with pytest.raises(rk.RulesError, match="a state of Chaos"):
        forced_win(rk.start("fire"), 3)
    assert forced_win(rk.start("chaos", pieces=1).play("place a1").state, 5) is None


def test_the_careful_bot_beats_the_greedy_one_which_beats_chance():
    known = rk.bots("chaos")
    for better, worse, games in ("careful", "simple", 4), ("simple", "random", 40):
        entrants = {"Ana": known[better], "Ben": known[worse]}
        assert rk.tournament("chaos", entrants, games, seed=1, pieces=10)[0]["low"] > 0.5


@pytest.mark.parametrize(
    ("advice", "rows", "cells"),
    [
        (bots.open_in_the_centre, (". . .", ". . .", ". . ."), [4]),
        (bots.open_in_the_centre, ("B . .", ". . .", ". . R"), []),
        # On b1 Red's own fourth piece would fly off; on c2 Blue's third would.
        (bots.mind_the_third_piece, (". BR .", ". RR BR", ". . ."), [1]),
        (bots.explode_to_safety, ("BRR . .", ". . .", ". RRR ."), [7]),
        (bots.explode_to_safety, (". . .", ". RRR .", ". . ."), []),
        (bots.hold_back_the_leader, ("RRR . .", ". RRR .", ". . RRR"), [8]),
        (bots.hold_back_the_leader, ("BBB . .", ". B .", ". . RRR"), []),
    ],
)
def test_each_piece_of_advice_picks_what_it_describes(advice, rows, cells):
    assert advice(rk.start("chaos", setup=board(*rows)), 0) == cells


@pytest.mark.parametrize("explosions", [1, 2, 4])
def test_a_prediction_has_one_right_board_in_either_order(explosions):
    state, cell, outcomes = puzzles.prediction(explosions, seed=5)
    assert len(set(outcomes.values())) == 3
    for order in "oldest", "newest":
        step = state.but(chain_order=order).play(state.moves()[cell])
        assert step.state.stacks == outcomes["right"]
        assert len(step.events[0].detail.explosions) == explosions


def test_a_winning_puzzle_has_one_solution_and_no_faster_one():
    state = puzzles.win_in(2, seed=2)
    assert [wins(state, move, 3) for move in state.moves()].count(True) == 1
    assert not any(wins(state, move, 1) for move in state.moves())
