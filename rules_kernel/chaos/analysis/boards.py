"""Thousands of usual boards at once, in NumPy, for the coach's search and its self-play.

A board is a row of stacks as the player to move sees them. A stack is a binary number: a 1, and
then its pieces from the bottom up, with 1 for the mover's and 0 for the rival's.
"""

from collections.abc import Sequence

import numpy as np

from rules_kernel.chaos.pieces import CLOCKWISE, COLOURS, FULL, neighbour
from rules_kernel.chaos.rules import Chaos
from rules_kernel.coach.network import Array, Network, logistic

SIZE, CELLS, PIECES = 3, 9, 12
EMPTY, FILLED = 1, 1 << FULL
SLIPS = 0.1  # the share of moves that each player is taken to make at random
NEVER = 30_000  # when a stack that is not full filled up

_STACKS = [f"{stack:b}"[1:] for stack in range(FILLED)]
OWN, RIVAL = (np.array([stack.count(piece) for stack in _STACKS]) for piece in "10")
TURNED = np.array([stack ^ ((1 << len(bits)) - 1) for stack, bits in enumerate(_STACKS)], np.int16)
# Where each way leads from each cell. One more cell stands for off the board.
_TO = [[neighbour(cell, way, SIZE) for cell in range(CELLS)] for way in CLOCKWISE]
LANDINGS = np.array([[CELLS if to is None else to for to in cells] for cells in _TO])
FEATURES = CELLS * FILLED + 2 * (PIECES + 1)


def board_of(state: Chaos) -> Array:
    own = COLOURS[state.mover]
    bits = ("".join("01"[piece == own] for piece in stack) for stack in state.stacks)
    return np.array([[int(f"1{stack}", 2) for stack in bits]], np.int16)


def after_each_move(boards: Array) -> Array:
    """Nine boards for each, as the other player then sees them."""
    after = np.ones((len(boards) * CELLS, CELLS + 1), np.int16)
    after[:, :CELLS] = np.repeat(boards, CELLS, axis=0)
    rows, cells = np.arange(len(after)), np.tile(np.arange(CELLS), len(boards))
    after[rows, cells] = after[rows, cells] * 2 + 1
    rows = rows[after[rows, cells] >= FILLED]
    filled_at, clock = np.where(after >= FILLED, 0, NEVER), 0
    while len(rows):
        cells = filled_at[rows, :CELLS].argmin(1)
        top = after[rows, cells]
        after[rows, cells] = top >> FULL
        filled_at[rows, cells] = np.where(top >> FULL < FILLED, NEVER, filled_at[rows, cells])
        for place, landings in enumerate(LANDINGS):
            to, clock = landings[cells], clock + 1
            after[rows, to] = stacks = after[rows, to] * 2 + (top >> place & 1)
            just_full = stacks >> FULL == 1
            filled_at[rows[just_full], to[just_full]] = clock
        after[rows, CELLS] = EMPTY
        rows = rows[filled_at[rows, :CELLS].min(1) < NEVER]
    return np.asarray(TURNED[after[:, :CELLS]])


def is_lost(boards: Array) -> Array:
    return np.asarray(RIVAL[boards].sum(1) == PIECES)


def features(boards: Array) -> Array:
    """Which stack stands on each cell, and how many pieces each player has on the board."""
    ones, rows = np.zeros((len(boards), FEATURES), np.float32), np.arange(len(boards))
    ones[rows[:, None], boards + FILLED * np.arange(CELLS)] = 1
    ones[rows, CELLS * FILLED + OWN[boards].sum(1)] = 1
    ones[rows, -1 - RIVAL[boards].sum(1)] = 1
    return ones


def move_chances(boards: Array, network: Network, widths: Sequence[int] = ()) -> Array:
    """The mover's chance after each move. So many of the best are followed at each further ply."""
    after = after_each_move(boards)
    won = is_lost(after)
    chances = np.where(won, 1, logistic(-network.scores(features(after))))
    if widths:
        best = np.argsort(-chances.reshape(-1, CELLS), axis=1)[:, : widths[0]]
        followed = (best + CELLS * np.arange(len(boards))[:, None]).ravel()
        followed = followed[~won[followed]]
        replies = move_chances(after[followed], network, widths[1:])
        chances[followed] = 1 - with_slips(replies)
    return chances.reshape(-1, CELLS)


def with_slips(chances: Array) -> Array:
    """The chance of a player who usually finds the best of these moves."""
    return np.asarray((1 - SLIPS) * chances.max(1) + SLIPS * chances.mean(1))
