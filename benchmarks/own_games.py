"""Solving games that are written as a user writes them, beside OpenSpiel's solvers.

OpenSpiel's rules are in C++ here. Its value iteration is in Python, and its CFR+ is in C++. CFR+
only approaches the answer, so it is stopped once a player could gain less than a millionth.
"""

import importlib
import sys
from collections.abc import Iterator
from functools import partial
from typing import Any
from unittest.mock import Mock

import pyspiel

import rules_kernel as rk
from benchmarks.marks import Mark, alternating, faster, seconds

CLOSE_ENOUGH = 1e-6
GAMES: list[tuple[str, dict[str, Any], str]] = [("noughts", {}, "tic_tac_toe")]
GAMES += [("pig", {"goal": goal}, f"pig(winscore={goal})") for goal in (6, 14)]


def by_value_iteration(name: str) -> float:
    sys.modules.setdefault("cvxpy", Mock())  # it is imported, but serves only simultaneous moves
    from open_spiel.python.algorithms.value_iteration import value_iteration

    game = pyspiel.load_game(name)
    values = value_iteration(game, -1, CLOSE_ENOUGH, cyclic_game=True)
    return float(1 + values[str(game.new_initial_state())]) / 2


def by_cfr() -> None:
    solver = pyspiel.CFRPlusSolver(game := pyspiel.load_game("kuhn_poker"))
    while pyspiel.exploitability(game, solver.average_policy()) > CLOSE_ENOUGH:
        for _round in range(500):
            solver.evaluate_and_update_policy()


def marks() -> Iterator[Mark]:
    for name in "noughts", "pig", "kuhn":
        importlib.import_module(f"tests.own_games.{name}")
    for game, options, theirs in GAMES:
        ours, peer = partial(rk.solve, game, **options), partial(by_value_iteration, theirs)
        assert abs(ours().values[0] - peer()) < 1e-4
        times = alternating([partial(seconds, ours), partial(seconds, peer)], 3)
        yield faster(f"solve {theirs}", times[0], "OpenSpiel", times[1], 2)
    kuhn = partial(rk.solve, "kuhn", aim="points")
    times = alternating([partial(seconds, kuhn), partial(seconds, by_cfr)], 3)
    yield faster("solve kuhn_poker", times[0], "OpenSpiel's CFR+", times[1], 2)
