"""The exact answers, against published ones, and against OpenSpiel's where that is installed."""

import sys
from random import Random
from unittest.mock import Mock

import pytest

import rules_kernel as rk


def test_tic_tac_toe_has_5478_positions_and_is_a_draw(cell):
    solution = rk.solve(cell("noughts"))
    assert (solution.positions, solution.values) == (5478, (0.5, 0.5))
    rows = rk.simulate("noughts", ["strong", "random"], 200, progress=False)
    assert all(row["won"] for row in rows if row["name"] == "strong")


def test_kuhn_poker_costs_the_first_player_one_eighteenth(cell):
    """Kuhn (1950) gives the value, and that the second player has only one perfect strategy."""
    solution = rk.solve(cell("kuhn"), aim="points")
    assert solution.positions == 58
    assert solution.values == pytest.approx((-1 / 18, 1 / 18), abs=1e-8)
    bluff = rk.start("kuhn").play("deal K").play("deal J").play("pass").state.view(1)
    rng = Random(1)
    bets = sum(solution.strategy(bluff, rng) == "bet" for _time in range(3000))
    assert bets / 3000 == pytest.approx(1 / 3, abs=0.03)


def test_perfect_play_with_secrets_still_takes_what_a_weak_rival_gives(cell):
    strong, _random = rk.tournament(cell("kuhn"), ["strong", "random"], 400, progress=False)
    assert strong["low"] > 0.6


def pig_by_hand(goal):
    """Neller and Presser's equations (2004), with none of our code."""
    chance = {(a, b, pot): 0 for a in range(goal) for b in range(goal) for pot in range(goal - a)}
    for _sweep in range(200):
        for own, rival, pot in chance:
            faces = sum(chance.get((own, rival, pot + face), 1) for face in range(2, 7))
            roll = (1 - chance[rival, own, 0] + faces) / 6
            chance[own, rival, pot] = max(roll, pot and 1 - chance[rival, own + pot, 0])
    return chance[0, 0, 0]


def test_pig_agrees_with_the_published_equations(cell):
    assert rk.solve(cell("pig"), goal=12).values[0] == pytest.approx(pig_by_hand(12), abs=1e-7)


@pytest.mark.slow
@pytest.mark.thorough
def test_pig_to_100_gives_the_first_player_the_published_53_06_per_cent(cell):
    assert round(rk.solve(cell("pig"), most=3_000_000).values[0], 4) == 0.5306


@pytest.mark.slow
def test_openspiel_finds_the_same_positions_and_values(cell, monkeypatch):
    pyspiel = pytest.importorskip("pyspiel")
    monkeypatch.setitem(sys.modules, "cvxpy", Mock())  # it serves only simultaneous moves
    from open_spiel.python.algorithms import get_all_states, value_iteration

    def count(name, **how):
        game = pyspiel.load_game(name)
        return len(get_all_states.get_all_states(game, include_chance_states=True, **how))

    assert rk.solve(cell("noughts")).positions == count("tic_tac_toe", to_string=str)
    assert rk.solve(cell("kuhn")).positions == count("kuhn_poker")
    theirs = pyspiel.load_game("pig(winscore=8)")
    values = value_iteration.value_iteration(theirs, -1, 1e-9, cyclic_game=True)
    first = (1 + values[str(theirs.new_initial_state())]) / 2
    assert rk.solve(cell("pig"), goal=8).values[0] == pytest.approx(first, abs=1e-6)


def test_a_game_that_can_go_in_circles_is_won_and_not_only_kept_winnable(cell):
    # Holding nothing changes nothing here, so it is as good as rolling for ever.
    cell(
        "pig", ("range(1, 7)", "[6]"), ('"roll", "hold"]', '"hold", "roll"]'), ("1 - seat", "seat")
    )
    solution = rk.solve("pig", goal=12)
    assert solution.values == (1, 0)
    assert solution.strategy(rk.start("pig", goal=12).view(0), Random(0)) == "roll"


@pytest.mark.parametrize(
    ("name", "changes", "said"),
    [
        ("pig", [], "too large to solve within 500 positions"),
        ("noughts", [('phase="place"', 'phase="place", cells=[""] * 9')], "must be tuples"),
        ("kuhn", [("cards=tuple(cards)", "cards=tuple(cards), said=()")], "own moves so far"),
    ],
)
def test_a_game_that_cannot_be_solved_is_refused_with_the_cause(cell, name, changes, said):
    with pytest.raises(rk.RulesError, match=said):
        rk.solve(cell(name, *changes), most=500)
