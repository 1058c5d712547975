"""Chaos with the real box. It has no sums, and so no score pad."""

from collections.abc import Iterator

from rules_explorer.at_table.guide import WIDTH, Guide, Step
from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece
from rules_explorer.games.chaos.grid import Grid, arrow, puck
from rules_kernel.chaos.pieces import COLOURS
from rules_kernel.chaos.rules import Chaos
from rules_kernel.rulebook import assumed, published, stated

USUAL_SIZE, USUAL_PIECES = 3, 12
TALLEST_PILE = 12


def steps(state: Chaos) -> list[Step]:
    board = stated("Put the empty board between you.")
    if (state.size, state.hands[0]) == (USUAL_SIZE, USUAL_PIECES):
        pieces = published("One of you takes the 12 blue pieces, the other the 12 red.")
        shorter = [Step(stated("For a shorter game, agree on 8 pieces each."))]
    else:
        pieces = assumed("One of you takes {count} blue pieces, the other {count} red.")
        pieces, shorter = pieces.fill(count=state.hands[0]), []
    if state.up == "board":
        up = assumed("Agree which edge is up; it is the same for both players.")
    else:
        up = published("Sit opposite each other. “Up” is away from whoever moves.")
    return [
        Step(board, (92, 52)),
        Step(pieces, (46, 30)),
        *shorter,
        Step(up, (WIDTH / 2 + 32, 26)),
        Step(stated("Blue goes first.")),
    ]


def picture(state: Chaos) -> Iterator[Piece]:
    yield from Grid(92, 48, 176, state.size).cells()
    yield Piece("up", WIDTH / 2, 27, (arrow((0, -1), 0, 0),), 1.5)
    for colour, hand, x in zip(COLOURS, state.hands, (46, WIDTH - 46), strict=True):
        for level in range(min(hand, TALLEST_PILE)):
            yield Piece(f"{colour} {level}", x, 186 - 11.5 * level, puck(colour), 0.6)
        yield Piece(colour, x, 214, (Label(0, 0, f"× {hand}", art.PAPER, 16, True),))


GUIDE = Guide(steps, picture)
