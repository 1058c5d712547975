"""Time `best_play` beside the PyPI package rummikub-solver, on the same positions in one run.

    pip install . rummikub-solver cvxopt    # in an environment of its own
    python benchmarks/rummikub.py

The two take turns on each position, so a busy machine slows both. Our time includes choosing the
play that disturbs the table least, and writing the move. The peer's model is built beforehand.
"""

import importlib
import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from random import Random
from statistics import median, quantiles
from time import process_time
from typing import Any

import rules_kernel as rk
from rules_kernel.rummikub.analysis.uses import group_counts, uses
from rules_kernel.rummikub.pieces import BOX, JOKER, KINDS, without
from rules_kernel.rummikub.rules import reading
from rules_kernel.rummikub.solver import best_play

POSITIONS = Path(__file__).parent.parent / "tests" / "cases" / "rummikub_best_plays.json"
PASSES, GAMES = 5, 30


def met_in_play(count: int, seed: str, jokers: int = 0) -> list[dict[str, Any]]:
    """Positions from seeded games of four simple bots, with `jokers` or more on the table."""
    rows, found = rk.simulate("rummikub", ["simple"] * 4, GAMES, seed, progress=False), []
    for number in range(GAMES):
        for node in rows.match(number).line():
            known = (
                node.state.view(node.state.turn).summary() if node.state.turn in range(4) else {}
            )
            if known and known["turn"] in known["opened"]:
                rack, table = known["racks"][node.state.mover], [*map(" ".join, known["table"])]
                if " ".join(table).split().count(JOKER) >= jokers:
                    found.append({"rack": " ".join(rack), "table": table})
    return Random(1).sample(found, count)


def timed(solve: Callable[[], Any], times: list[float]) -> Any:
    began = process_time()
    answer = solve()
    times.append(1000 * (process_time() - began))
    return answer


def one_pass(rules: Any, cases: list[dict[str, Any]]) -> tuple[list[float], list[float]]:
    ours: list[float] = []
    theirs: list[float] = []
    peer_tile = dict(zip(KINDS, rules.tiles, strict=True))
    for case in cases:
        rack, table = case["rack"].split(), " ".join(case["table"]).split()
        racks = [case["rack"], without(BOX, rack + table)[0]]
        setup = {"racks": racks, "table": case["table"], "opened": ["Ana"]}
        state = rk.start("rummikub", ["Ana", "Ben"], setup=setup)
        game = rules.new_game()
        game.initial = False
        game.add_rack(*map(peer_tile.get, rack))
        game.add_table(*map(peer_tile.get, table))

        move = timed(partial(best_play, state.view(0)), ours)
        solution = timed(partial(rules.solve, game), theirs)
        left = state.play(move).state.summary()["rack_sizes"][0] if move else len(rack)
        assert len(rack) - left == len(solution.tiles if solution else ())
    return ours, theirs


def report(title: str, ours: list[float], theirs: list[float]) -> None:
    print(f"{title:24}{'ours':>9}{'peer':>9}{'peer / ours':>14}")
    measures: dict[str, Callable[[list[float]], float]] = {
        "median": median,
        "95th percentile": lambda times: quantiles(times, n=20)[-1],
        "slowest": max,
    }
    for name, measure in measures.items():
        us, peer = measure(ours), measure(theirs)
        print(f"  {name + ', ms':22}{us:9.1f}{peer:9.1f}{peer / us:14.1f}")


def main() -> None:
    peer = importlib.import_module("rummikub_solver")
    rules = peer.RuleSet(solver_backend=peer.MILPSolver.GLPK_MI)
    cases = json.loads(POSITIONS.read_text(encoding="utf-8"))
    kinds = {"The tests' positions": cases, "Positions met in play": met_in_play(300, "play")}
    kinds["Hard positions, with both jokers on the table"] = met_in_play(300, "hard", jokers=2)
    for title, positions in kinds.items():
        uses.cache_clear()
        group_counts.cache_clear()
        reading.cache_clear()
        print(f"\n{title}")
        compare(rules, positions)


def compare(rules: Any, cases: list[dict[str, Any]]) -> None:
    ours, theirs = zip(*(one_pass(rules, cases) for _pass in range(PASSES)), strict=True)
    report("First pass, caches cold", ours[0], theirs[0])
    typical = ([median(times) for times in zip(*side, strict=True)] for side in (ours, theirs))
    report(f"Median of {PASSES} passes", *typical)


if __name__ == "__main__":
    main()
