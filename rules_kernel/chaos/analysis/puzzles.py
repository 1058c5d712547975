"""Positions worth thinking about, found in random games and proved by the search."""

from collections.abc import Iterator
from itertools import islice
from random import Random
from typing import NamedTuple, cast

from rules_kernel.chaos.pieces import CLOCKWISE, COLOURS, DOWN, LEFT, RIGHT, UP, rows_of
from rules_kernel.chaos.rules import Chaos, chain
from rules_kernel.chaos.search import USUAL_BUDGET, OutOfBudget, Search
from rules_kernel.game import find, start
from rules_kernel.match import Seed
from rules_kernel.state import Move, View
from rules_kernel.text import _

MOST_POSITIONS = 50_000
LONGEST_DEFENCE = 9  # plies

Stacks = tuple[str, ...]


class Prediction(NamedTuple):
    state: Chaos
    cell: int
    outcomes: dict[str, Stacks]  # "right", and the boards that two usual mistakes lead to


def positions(seed: Seed, size: int = 3) -> Iterator[Chaos]:
    """Positions from random games, with Blue to move."""
    rng = Random(seed)
    state = opening = start("chaos", size=size).but(history=None)
    for _position in range(MOST_POSITIONS):
        state = state.play(rng.choice(state.moves())).state
        if state.turn is None:
            state = opening
        elif state.turn == 0 and isinstance(state, Chaos):
            yield state
    raise OutOfBudget(_("No such position came up in {most:,} moves.", most=MOST_POSITIONS))


def prediction(explosions: int, seed: Seed) -> Prediction:
    """A move that sets off just so many explosions, with one outcome in either chain order."""
    return next(
        Prediction(state, cell, outcomes)
        for state in positions(seed)
        for cell in range(len(state.stacks))
        if len(state.set_off_by(cell)) == explosions
        and len(set((outcomes := _outcomes(state, cell, explosions)).values())) == len(outcomes)
        and outcome(state, cell, newest_first=True) == outcomes["right"]
    )


def _outcomes(state: Chaos, cell: int, explosions: int) -> dict[str, Stacks]:
    outcomes = {
        "right": outcome(state, cell),
        "bottom first": outcome(state, cell, ways=CLOCKWISE[::-1]),
    }
    if explosions == 1:
        return outcomes | {"anticlockwise": outcome(state, cell, ways=(UP, LEFT, DOWN, RIGHT))}
    return outcomes | {"unfinished": outcome(state, cell, most=explosions - 1)}


def outcome(
    state: Chaos,
    cell: int,
    ways: tuple[tuple[int, int], ...] = CLOCKWISE,
    newest_first: bool = False,
    most: int | None = None,
) -> Stacks:
    stacks = list(state.stacks)
    stacks[cell] += COLOURS[state.mover]
    list(islice(chain(stacks, cell, ways, newest_first), most))
    return tuple(stacks)


def win_in(moves: int, seed: Seed) -> Chaos:
    """Blue wins in so many moves and no fewer, and only one first move does it."""

    def is_puzzle(state: Chaos) -> bool:
        search = Search(state, USUAL_BUDGET)
        return (
            not search.is_won(search.root, 2 * moves - 3)
            and len(list(search.winning_cells(search.root, 2 * moves - 1))) == 1
        )

    return next(state for state in positions(seed) if state.hands[0] <= moves and is_puzzle(state))


def best_defence(view: View[Chaos], rng: Random) -> Move:
    """Win at once if possible, and otherwise hold out for as long as possible."""
    search = Search(view.position, USUAL_BUDGET)

    def holds_out(cell: int) -> tuple[int, int]:
        onward = search.after(search.root, cell)
        if onward.rival == 0:
            return 2 * LONGEST_DEFENCE, 0
        losses = (n for n in range(1, LONGEST_DEFENCE, 2) if search.is_won(onward, n))
        return next(losses, LONGEST_DEFENCE), onward.own - onward.rival

    return view.moves()[max(range(len(view.moves())), key=holds_out)]


def crowded(size: int, seed: Seed) -> Chaos:
    """A board as full as long play leaves it, with a dozen pieces or more in each hand."""
    rng, stacks = Random(seed), [""] * size**2
    for drop in range(10 * size**2):
        cell = rng.randrange(size**2)
        stacks[cell] += COLOURS[drop % 2]
        list(chain(stacks, cell))
    options = {"size": size, "pieces": 12 + max(map("".join(stacks).count, COLOURS))}
    # Not `start`, which would warn of a game without end: this board is only for trying a move.
    return cast(Chaos, find("chaos").start(None, options, {"stacks": rows_of(stacks)}))


def exploding_moves(seed: Seed) -> Iterator[tuple[Chaos, int, bool]]:
    """A random move in each position, if it explodes, and whether the chain order matters."""
    rng = Random(f"{seed}:moves")
    for state in positions(seed):
        cell = rng.randrange(len(state.stacks))
        if state.set_off_by(cell):
            yield state, cell, outcome(state, cell) != outcome(state, cell, newest_first=True)
