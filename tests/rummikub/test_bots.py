from random import Random

import rules_kernel as rk
from tests.support.rummikub import position

BOTS = rk.bots("rummikub")


def plays(bot, state):
    return BOTS[bot](state.view(0), Random(0))


def test_only_the_careful_bot_rearranges():
    state = position("B8 K1", "B6 B7 B8 B9 B10")
    assert plays("simple", state) == "draw"
    assert plays("careful", state) == "lay B6 B7 B8 | B8 B9 B10"


def test_the_simple_bot_adds_sets_up_to_an_opening():
    rack = "B3 Y3 K3 B9 Y9 K9 K1"
    assert plays("simple", position(rack, opened=False)) == "lay B3 Y3 K3 | B9 Y9 K9"
    assert plays("simple", position(rack, opened=False, opening_sets="one")) == "draw"


def test_the_careful_bot_saves_a_joker_unless_a_rival_is_nearly_out():
    safe = position("R6 K1 J", "R3 R4 R5", rival="Y1 Y3 Y5 Y7 Y9")
    assert plays("careful", safe) == "lay R3 R4 R5 R6"
    assert plays("careful", position("R6 K1 J", "R3 R4 R5", rival="Y1")) == "lay R3 R4 R5 R6 J"


def test_the_careful_bot_clearly_beats_the_simple_one():
    entrants = {"Ana": BOTS["careful"], "Ben": BOTS["simple"]}
    assert rk.tournament("rummikub", entrants, games=8, seed=1)[0]["low"] > 1 / 2
