from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.plague import bots
from tests.support.moves import after
from tests.support.plague import random_game

BOTS = rk.bots("plague")


def test_the_simple_bot_clearly_beats_its_fair_share_against_random_ones():
    entrants = {"Ana": BOTS["simple"], "Ben": BOTS["random"], "Cy": BOTS["random"]}
    assert rk.tournament("plague", entrants, games=20, seed=1)[0]["low"] > 1 / 3


@pytest.mark.parametrize("bot", ["simple", "careful"])
@pytest.mark.parametrize(
    ("hand", "tops", "move"),
    [("P4 G1", "", "play P4"), ("Priest R2", "P4", "play Priest")],
    ids=["gives a plague away", "cures its own"],
)
def test_sensible_cards(bot, hand, tops, move):
    setup = {"hands": ["R9 B9", hand], "tops": ["", tops]}
    state = after(rk.start("plague", ["Ana", "Ben"], setup=setup), "play R9")
    assert BOTS[bot](state.view(1), Random(0)) == move


def test_the_careful_bot_remembers_who_is_out_of_a_suit():
    # Ben has shown that he has no red, and every plague is gone. Red would lose to any blue.
    setup = {"hands": ["R9 R10 G8", "G1 B1 G2"], "played": "P1 P2 P3 P4 Priest Fortress G9 G10"}
    state = after(rk.start("plague", ["Ana", "Ben"], setup=setup), "play R9, play G1")
    assert BOTS["simple"](state.view(0), Random(0)) == "play R10"
    assert BOTS["careful"](state.view(0), Random(0)) == "play G8"


@given(st.integers(2, 4), st.integers(0, 25), st.integers())
def test_the_careful_bots_shortcut_scores_a_round_as_the_rules_do(count, length, seed):
    state = random_game(count, length, seed, deck="example")[2]
    card, rng = state.playable()[0], Random(seed)
    imagined = bots._round_played_out(state, card, Random(seed))
    state = state.play(f"play {card}").state
    while state.phase == "trick":
        state = state.play(bots.simple(state.view(state.turn), rng)).state
    assert imagined == state.summary()["scores"]
