"""Seeded tournaments between strategies."""

from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from functools import partial
from random import Random
from typing import Any

from rules_kernel import fields
from rules_kernel.game import Strategy, find, start
from rules_kernel.intervals import wilson
from rules_kernel.match import Seed, seeded_move
from rules_kernel.scenario import read_seed
from rules_kernel.state import CHANCE, State
from rules_kernel.text import _

MOST_GAMES = 100_000
LONGEST_GAME = 5_000  # moves; some games have no rule that ends a deadlock


def play_out(state: State, strategies: Sequence[Strategy], seed: Seed) -> State:
    """Let one strategy per seat play until the game ends or has gone on too long."""
    rngs = [Random(f"{seed}:seat {seat}") for seat in range(len(strategies))]
    chance_count = 0
    for _move_number in range(LONGEST_GAME):
        if state.turn is None:
            break
        if state.turn == CHANCE:
            move = seeded_move(state.bag(), seed, chance_count)
            chance_count += 1
        else:
            move = strategies[state.turn](state.view(state.turn), rngs[state.turn])
        state = state.play(move).state
    return state


def tournament(
    game: str,
    entrants: Mapping[str, Strategy],
    games: int = 200,
    seed: Seed = 0,
    *,
    executor: Executor | None = None,
    **options: Any,
) -> list[dict[str, Any]]:
    """Play `games` games with the seats rotating, and give one row for each entrant.

    A shared win counts as its share. `low` and `high` bound the rate of winning with 95%
    confidence. A game that is cut short is `unfinished`, and is won by nobody.
    """
    if not isinstance(entrants, Mapping) or not all(map(callable, entrants.values())):
        raise fields.wrong("entrants", _("a table of names and strategies"), entrants)
    games = fields.whole_number(games, "games", 1, MOST_GAMES)
    start(game, list(entrants), **options)  # refuse bad input before any work is sent out
    play = partial(_winners, find(game).id, dict(entrants), read_seed(seed), options)
    results = list((executor.map if executor else map)(play, range(games)))
    rows = []
    for name in entrants:
        wins = sum((1 / len(winners) for winners in results if name in winners), 0.0)
        low, high = wilson(wins, games)
        rows.append({"name": name, "games": games, "wins": wins, "low": low, "high": high})
    return [row | {"unfinished": results.count([])} for row in rows]


def _winners(
    game: str, entrants: Mapping[str, Strategy], seed: Seed, options: dict[str, Any], number: int
) -> list[str]:
    names = list(entrants)
    shift = number % len(names)
    seated = names[shift:] + names[:shift]
    strategies = [entrants[name] for name in seated]
    end = play_out(start(game, seated, **options), strategies, f"{seed}:game {number}")
    return end.names(end.winners)
