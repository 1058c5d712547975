from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.chaos.analysis.puzzles import exploding_moves
from rules_kernel.chaos.analysis.sandpile import chain_lengths, mean_chain_length
from rules_kernel.chaos.rulebook import CENTRE, OVERFULL, board
from tests.chaos.kit import owned


@st.composite
def crowded_moves(draw):
    size = draw(st.integers(2, 9))
    stack = st.text("BR", min_size=3, max_size=3) | st.text("BR", min_size=2, max_size=3)
    rows = draw(
        st.lists(st.lists(stack, min_size=size, max_size=size), min_size=size, max_size=size)
    )
    setup = {"stacks": rows, "first": draw(st.sampled_from(["Blue", "Red"]))}
    state = rk.start(
        "chaos", size=size, pieces=300, setup=setup, up=draw(st.sampled_from(["board", "mover"]))
    )
    return state, draw(st.sampled_from(state.moves()))


@given(crowded_moves())
def test_pieces_are_conserved_every_chain_ends_and_heights_ignore_the_order(case):
    state, move = case
    steps = [state.but(chain_order=order).play(move) for order in ("oldest", "newest")]
    for step in steps:
        assert {owned(event.state) for event in step.events} == {(300, 300)}
        assert max(map(len, step.state.stacks)) <= 3
    oldest, newest = ([len(stack) for stack in step.state.stacks] for step in steps)
    assert oldest == newest
    cells = [sorted(blast.cell for blast in step.events[0].detail.explosions) for step in steps]
    assert cells[0] == cells[1]


@given(crowded_moves(), st.sampled_from(["oldest", "newest"]))
def test_each_explosion_knows_its_cause_and_where_its_pieces_went(case, order):
    state, move = case
    events = state.but(chain_order=order).play(move).events
    chain = events[0].detail.explosions
    for number, blast in enumerate(chain):
        before, after = events[number].state, events[number + 1].state
        assert events[number + 1].detail.done == number + 1
        assert "".join(throw.colour for throw in blast.throws) == before.stacks[blast.cell][:-5:-1]
        for colour, _way, to in blast.throws:
            assert to is None or after.stacks[to] == before.stacks[to] + colour
        assert (blast.cause is None) == (number == 0)
        if number:
            assert blast.cause < number
            assert blast.cell in [throw.to for throw in chain[blast.cause].throws]


def rows_after(move, setup, **options):
    return rk.start("chaos", setup=setup, **options).play(move).state.summary()["stacks"]


def test_up_can_be_as_the_mover_sees_it():
    red = {**CENTRE, "first": "Red"}  # from the top: R, R, B, R
    assert rows_after("place b2", red) == board(". R .", "R . R", ". B .")["stacks"]
    assert rows_after("place b2", red, up="mover") == board(". B .", "R . R", ". R .")["stacks"]
    assert rows_after("place b2", CENTRE, up="mover") == rows_after("place b2", CENTRE)


@pytest.mark.parametrize(("order", "cells"), [("oldest", [0, 1, 3, 4]), ("newest", [0, 3, 4, 1])])
def test_the_order_of_a_chain(order, cells):
    events = rk.start("chaos", setup=OVERFULL, chain_order=order).play("place a1").events
    assert [blast.cell for blast in events[0].detail.explosions] == cells


def test_the_last_piece_wins_only_if_none_comes_back():
    state = rk.start("chaos", pieces=4, setup=board("BBB . .", ". . .", ". . ."))
    assert state.play("place a1").state.summary()["hands"] == [2, 4]
    assert state.play("place a1").state.winners == ()
    assert state.play("PLACE  C۳").state.summary()["winners"] == ["Blue"]


def test_hands_grow_with_the_board():
    assert [rk.start("chaos", size=size).hands for size in (2, 3, 9)] == [
        (6, 6),
        (12, 12),
        (90, 90),
    ]


@pytest.mark.parametrize(
    ("keywords", "says"),
    [
        ({"size": 10}, "options.size must be a whole number from 2 to 9"),
        ({"pieces": 0}, "options.pieces"),
        ({"chain_order": "newst"}, "did you mean “newest”"),
        ({"players": ["A", "B", "C"]}, "for 2 players, not 3"),
        ({"setup": board(". .", ". .")}, "set options.size"),
        ({"setup": board(". . .", ". .", ". . .")}, "row 2, must be 3 stacks"),
        ({"setup": board(". . .", ". . BBBB", ". . .")}, r"\(c2\) must be up to three"),
        ({"setup": board(". G .", ". . .", ". . .")}, r"\(b1\) must be up to three"),
        ({"setup": {"stacks": ["BR", "", ""]}}, "each row of setup.stacks must be a list"),
        ({"setup": board("RRR . .", ". . .", ". . ."), "pieces": 3}, "3 red pieces"),
    ],
)
def test_an_impossible_game_is_refused(keywords, says):
    with pytest.raises(rk.ScenarioError, match=says):
        rk.start("chaos", **keywords)


@pytest.mark.parametrize("size", [2, 3, 6])
def test_simulated_chains_average_what_the_balance_says(size):
    counts = chain_lengths(size, 5_000, seed=1)
    assert counts.total() == 5_000
    mean = sum(length * count for length, count in counts.items()) / 5_000
    assert mean == pytest.approx(mean_chain_length(size), rel=0.03)
    assert mean_chain_length(2) == pytest.approx(1 / 2)  # each explosion drops two pieces off


def test_the_order_changes_about_one_exploding_move_in_seven():
    differing = sum(differs for _state, _cell, differs in islice(exploding_moves(2), 2_000))
    assert differing / 2_000 == pytest.approx(0.14, abs=0.025)
