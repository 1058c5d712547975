from fractions import Fraction
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.fire.pieces import BOX, FACES
from rules_kernel.for_sale import odds
from rules_kernel.game import find
from rules_kernel.rulebook import Kind, split_moves

# Ana has the best haul, Ben the most coals and the highest bet, and Cy pays Ana's pact.
ROUND = """bet 50, bet 100, bet 10, draw, coal 100, stop, draw, coal 10, draw, coal 10, stop,
draw, coal devil"""


def played(state, moves):
    for move in split_moves(moves):
        state = state.play(move).state
    return state


@pytest.mark.parametrize(
    ("options", "chips"),
    [
        ({}, [250, 450, 160]),
        ({"haul_bonus": 120}, [320, 450, 160]),
        ({"coals_bonus": 0}, [250, 400, 160]),
        ({"double_pay": False}, [250, 350, 160]),
        ({"pact_price": 0}, [200, 450, 210]),
        ({"pact_price": 200}, [400, 450, 210]),  # Cy cannot pay it, so the bank does
    ],
)
def test_fires_prizes(options, chips):
    end = played(rk.start("fire", setup={"chips": [100, 200, 200]}, **options), ROUND)
    assert end.summary()["chips"] == chips
    assert rk.loads(rk.Match(end).dumps()).state == end


@pytest.mark.parametrize("devils", [0, 3, 12])
def test_the_oven_refills_to_its_house_rule(devils):
    state = rk.start("fire", ["Ana", "Ben"], oven=BOX | {"devil": devils}, refill_at=100)
    state = played(state, "bet 0, bet 0, draw, coal 10, stop, draw, coal 10")
    step = state.play("stop")
    assert step.state.view(0).odds().get("coal devil", 0) == Fraction(devils, 39 + devils)
    assert any(f"all {39 + devils} coals" in event.text() for event in step.events)


@settings(max_examples=15)
@given(
    st.fixed_dictionaries(dict.fromkeys(FACES, st.integers(0, 14)) | {"50": st.integers(1, 14)}),
    st.sampled_from([0, 10, 500]),
    st.booleans(),
)
def test_the_bots_play_fire_by_any_house_rules(oven, prize, double_pay):
    options = {"oven": oven, "haul_bonus": prize, "pact_price": prize, "double_pay": double_pay}
    rows = rk.simulate("fire", ["simple", "strong"], 1, goal=300, **options)
    assert sum(row["won"] for row in rows) == 1
    assert not any(row["problem"] for row in rows)


def test_for_sale_with_its_own_coins_rounds_and_cheques():
    rows = rk.simulate(
        "for_sale", ["simple"] * 2 + ["strong"], 2, coins=0, rounds=2, cheques=[7] * 6
    )
    assert {(row["score"], row["won"]) for row in rows} == {(14, 1 / 3)}
    state = rk.start(
        "for_sale", rounds=1, cheques=[5, 5, 5, 40], setup={"properties": [[1], [2], [3]]}
    )
    assert state.bag() == {"cheque 5": 3, "cheque 40": 1}
    assert odds.cheque_at_rank(1, 3, deck=[5, 5, 5, 40]) == {5: Fraction(1, 4), 40: Fraction(3, 4)}


def test_for_sales_bots_weigh_the_cheques_that_are_in_play():
    def spent(scale):
        cheques = [scale * value for value in range(1, 16)]
        state = played(rk.start("for_sale", cheques=cheques), "property 5, property 9, property 20")
        view = played(state, "offer 20, bid 7").view(2)
        return rk.bots("for_sale")["simple"](view, Random(0))

    assert (spent(1), spent(6)) == ("pass", "bid 8")


@pytest.mark.parametrize(
    ("game", "keywords", "said"),
    [
        ("fire", {"oven": {"devil": 12}}, "only devils.*left out counts 0"),
        ("fire", {"oven": {"10": 60, "devil": 41}}, "at most 100 in all, not 101"),
        ("fire", {"setup": {"oven": {"devil": 12}}}, "0 to 9, not 12.*options.oven"),
        ("fire", {"haul_bonus": 55}, "multiple of 10"),
        ("for_sale", {"players": list("abcd"), "rounds": 8}, "options.rounds: 4 players use 32"),
        ("for_sale", {"cheques": [1, 2, 3]}, "options.cheques: 3 players use 12"),
    ],
)
def test_rules_that_cannot_be_played_are_refused(game, keywords, said):
    with pytest.raises(rk.ScenarioError, match=said):
        rk.start(game, **keywords)


@pytest.mark.parametrize(
    ("rule", "options", "new", "gone"),
    [
        ("fire.oven", {"oven": {"50": 4, "devil": 12}}, "4×50, 12×devil", "48"),
        ("fire.refill", {"oven": {"50": 4}}, "all go back", "48"),
        ("fire.bonus_value", {"haul_bonus": 120}, "120", "50"),
        ("fire.bonus_pieces", {"coals_bonus": 120}, "120", "50"),
        ("fire.double", {"double_pay": False}, "like any other", "twice"),
        ("fire.pact_payment", {"pact_price": 80}, "80", "50"),
        ("for_sale.setup", {"coins": 7}, "7 coins", "20 coins"),
        ("for_sale.setup", {"rounds": 2}, ": 2.", "four"),
        ("for_sale.setup", {"cheques": [7] * 12}, "7, 7, 7", "30 cheques"),
    ],
)
def test_a_house_rule_takes_the_place_of_the_games_own_and_is_marked(rule, options, new, gone):
    game = find(rule.partition(".")[0])
    usual, changed = (game.rule(rule).clauses_for(game.all_options(o)) for o in ({}, options))
    assert not any(clause.kind is Kind.HOUSE for clause in usual)
    assert gone in " ".join(str(clause.text) for clause in usual)
    assert gone not in " ".join(str(clause.text) for clause in changed)
    assert [clause.kind for clause in changed if new in str(clause.text)] == [Kind.HOUSE]


def test_the_coach_falls_back_on_playouts_and_speaks_of_the_house_rules_cards():
    setup = {"properties": [[1, 9], [2, 8], [3, 7]]}
    state = rk.start("for_sale", rounds=2, cheques=[40, 50, 60] * 2, setup=setup)
    best = rk.advise(played(state, "cheque 40, cheque 50, cheque 60").view(0))[0]
    assert (best["basis"], "from 40 to 60" in best["reason"]) == ("playouts", True)
    state = played(
        rk.start("fire", ["Ana", "Ben"], oven=BOX | {"devil": 12}, goal=300), "bet 0, bet 0"
    )
    assert "12 of the 51" in rk.advise(state.view(0))[0]["reason"]
