"""What advice and reviews cost, in units of one Chaos move by OpenSpiel's search."""

import resource
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from multiprocessing import get_context
from random import Random
from statistics import median

import rules_kernel as rk
from benchmarks.coach_truth import played, sound_player

UNIT_SIMULATIONS, GAMES, POSITIONS = 1_000, 3, 8


def seconds(work: Callable[[], object]) -> float:
    began = time.process_time()
    work()
    return time.process_time() - began


@cache
def unit() -> float:
    from benchmarks.coach_spiel import tree_search  # here, to keep it out of the memory measured

    states, search = (
        played("chaos", sound_player("chaos"), "unit")[:-1],
        tree_search(UNIT_SIMULATIONS),
    )
    chosen = states[:: max(1, len(states) // POSITIONS)]
    return median(seconds(partial(search, state.view(state.turn), Random(0))) for state in chosen)


def measured(game: str, count: int) -> tuple[float, float, float, float]:
    """The slowest advice and strong move, the review of a middling game, and megabytes."""
    games = sorted((played(game, sound_player(game), f"speed {n}") for n in range(count)), key=len)
    states = games[count // 2]
    review = seconds(partial(rk.review, rk.Match(states[-1]), 0))
    views = [s.view(1) for s in states if s.turn == 1 and len(s.moves()) > 1]
    views = views[:: max(1, len(views) // POSITIONS)]
    strong = max(seconds(partial(rk.bots(game)["strong"], view, Random(0))) for view in views)
    advice = max(seconds(partial(rk.advise, view)) for view in views)
    return advice, strong, review, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def speed(game: str, times: float) -> Iterator[str]:
    with ProcessPoolExecutor(1, get_context("spawn")) as fresh:
        *costs, megabytes = fresh.submit(measured, game, max(1, round(GAMES * times))).result()
    named = zip(("advice", "strong", "review"), costs, strict=True)
    shown = ", ".join(f"{name} {cost:.2f} s = {cost / unit():.2f}" for name, cost in named)
    yield f"unit {unit():.2f} s; {shown}; {megabytes:.0f} MB"
