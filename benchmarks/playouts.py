"""Random playouts, in moves per second, beside OpenSpiel's. Chance's moves count on both sides."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import pyspiel
from open_spiel.python.games import block_dominoes  # noqa: F401  (importing it registers it)

import rules_kernel as rk
from benchmarks.marks import Mark, alternating

GAMES = "fire", "chaos", "for_sale", "plague"
SECONDS = 1.5  # of each run
LONGEST = 5_000  # moves in a game


def ours(game: str, rng: Random) -> int:
    state, moves = rk.start(game), 0
    while state.turn is not None and moves < LONGEST:
        if state.turn == rk.CHANCE:
            bag = state.bag()
            move = rng.choices(list(bag), bag.values())[0]  # type: ignore[arg-type]
        else:
            move = rng.choice(state.moves())
        state = state.play(move).state
        moves += 1
    return moves


def theirs(game: pyspiel.Game, rng: Random) -> int:
    state, moves = game.new_initial_state(), 0
    while not state.is_terminal():
        if state.is_chance_node():
            actions, chances = zip(*state.chance_outcomes(), strict=True)
            action = rng.choices(actions, chances)[0]
        else:
            action = rng.choice(state.legal_actions())
        state.apply_action(action)
        moves += 1
    return moves


def rate(play_one: Callable[[Random], int]) -> float:
    rng, moves, began = Random(1), 0, time.process_time()
    while time.process_time() - began < SECONDS:
        moves += play_one(rng)
    return moves / (time.process_time() - began)


def marks() -> Iterator[Mark]:
    players = [
        partial(theirs, pyspiel.load_game(name)) for name in ("python_block_dominoes", "oh_hell")
    ]
    players += [partial(ours, game) for game in GAMES]
    dominoes, oh_hell, *rates = alternating([partial(rate, player) for player in players])
    for game, speed in zip(GAMES, rates, strict=True):
        peers = f"python_block_dominoes {dominoes:,.0f}/s; C++ oh_hell {oh_hell:,.0f}/s"
        found = f"{speed / dominoes:.1f}×; {speed / oh_hell:.2f}×"
        yield Mark(
            f"playouts: {game}",
            f"{speed:,.0f}/s",
            peers,
            found,
            "≥ 2× the first",
            speed >= 2 * dominoes,
        )
