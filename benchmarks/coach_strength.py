"""The strong bot against the careful one, which it replaced, and against OpenSpiel's searches."""

import time
from collections.abc import Iterator
from random import Random
from statistics import fmean
from typing import Any

import rules_kernel as rk
from benchmarks.coach_spiel import information_set_search, tree_search
from rules_kernel.game import Strategy
from rules_kernel.state import Move, View

# For each game: the players, the games to play, and the options.
TABLES: dict[str, list[tuple[int, int, dict[str, Any]]]] = {
    "fire": [(3, 150, {})],
    "chaos": [(2, 20, {})],
    "for_sale": [(3, 90, {}), (3, 60, {"edition": "published"})],
    "plague": [(3, 36, {})],
    "rummikub": [(2, 20, {})],
}
CHAOS_GAMES = {300: 20, 1_000: 12}  # by the search's simulations
# The simulations that take at least as long as a move of the strong bot, and the games to play.
SEARCHES = {"fire": (15, 10), "for_sale": (100, 15), "plague": (30, 6), "rummikub": (2, 4)}


class Timed:
    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self.seconds = strategy, list[float]()

    def __call__(self, view: View[Any], rng: Random) -> Move:
        began = time.process_time()
        move = self.strategy(view, rng)
        self.seconds.append(time.process_time() - began)
        return move


def duel(game: str, rival: Strategy, seats: int, games: float, **options: Any) -> str:
    ours, theirs = Timed(rk.bots(game)["strong"]), Timed(rival)
    entrants = {"strong": ours, **{f"rival {number}": theirs for number in range(1, seats)}}
    row = rk.tournament(game, entrants, round(games), "strength", progress=False, **options)[0]
    share = f"{row['wins']:.1f} of {row['games']} ({row['low']:.0%} to {row['high']:.0%})"
    slow = sorted(ours.seconds)[len(ours.seconds) * 95 // 100]
    pace = (
        f"{fmean(ours.seconds):.3f} s a move (95% within {slow:.3f}) to {fmean(theirs.seconds):.3f}"
    )
    return f"{seats} players {options or ''} won {share}, at {pace}"


def against_careful(game: str, times: float) -> Iterator[str]:
    for seats, games, options in TABLES[game]:
        yield duel(game, rk.bots(game)["careful"], seats, games * times, **options)


def against_open_spiel(game: str, times: float) -> Iterator[str]:
    if game == "chaos":
        for simulations, games in CHAOS_GAMES.items():
            search = tree_search(simulations)
            yield f"{simulations} simulations: {duel(game, search, 2, games * times)}"
    else:
        simulations, games = SEARCHES[game]
        seats, search = rk.games()[game].player_counts[0], information_set_search(simulations)
        yield f"{simulations} simulations: {duel(game, search, seats, games * times)}"
