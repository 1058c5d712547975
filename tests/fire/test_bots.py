from random import Random

import pytest

import rules_kernel as rk
from rules_kernel.fire import odds
from rules_kernel.fire.bots import chances_to_reach
from tests.support.moves import after

BOTS = rk.bots("fire")
BUST = "draw, coal devil"


def careful_plays(moves, **setup):
    state = after(rk.start("fire", setup=setup), moves)
    return BOTS["careful"](state.view(state.turn), Random(0))


@pytest.mark.parametrize(("better", "worse"), [("careful", "simple"), ("simple", "random")])
def test_each_bot_clearly_beats_its_fair_share_against_the_one_below(better, worse):
    entrants = {"Ana": BOTS[better], "Ben": BOTS[worse], "Cy": BOTS[worse]}
    assert rk.tournament("fire", entrants, games=30, seed=1, goal=1000)[0]["low"] > 1 / 3


def test_the_careful_bot_reads_the_bets_on_the_table():
    holding_100 = f"{BUST}, {BUST}, draw, coal 100"
    assert careful_plays(f"bet 0, bet 0, bet 150, {holding_100}") == "draw"
    assert careful_plays(f"bet 110, bet 0, bet 100, {holding_100}") == "stop"


def test_the_careful_bot_reads_the_oven():
    assert careful_plays("", oven={"100": 2, "50": 5}) == "bet 200"
    assert careful_plays("", oven={"10": 1, "devil": 9}) == "bet 0"


@pytest.mark.parametrize("oven", [None, {"50": 2, "25": 1}, {"50": 2, "devil": 1}])
def test_its_table_of_chances_is_the_exact_one(oven):
    table = chances_to_reach(odds.read_oven(oven))
    for target in 0, 10, 100, 125, 130, 400:
        assert table[target] == pytest.approx(float(odds.reach(target, oven)))
