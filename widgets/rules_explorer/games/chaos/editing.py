"""What can be edited on the board of Chaos: each stack, and who is to move."""

from functools import partial

from rules_explorer.drawing.scene import Area
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.editing import spots
from rules_explorer.explorer.editing.spots import Faces, Heap, Sheet, Spot, Stock, Switch
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.chaos.board import board
from rules_explorer.games.chaos.grid import puck
from rules_explorer.games.chaos.layout import layout
from rules_kernel.chaos.pieces import COLOURS, FULL, cell_name
from rules_kernel.chaos.rules import Chaos
from rules_kernel.chaos.words import COLOUR_NAMES
from rules_kernel.state import FACE_UP, with_item
from rules_kernel.text import _

PUCKS = Stock([COLOURS], puck, 0.53, COLOUR_NAMES.__getitem__)


def editing(state: Chaos, space: Space) -> Sheet:
    at, scene = layout(space, state.size), board(Moment(state.view(FACE_UP), space=space))
    cleared = partial(_with_stacks, state, ("",) * len(state.stacks))
    clear = Switch("clear", _("Clear the board"), cleared)
    found = []
    for seat, name in enumerate(state.players):
        to_move = Switch("move", _("To move"), partial(state.but, turn=seat), seat == state.turn)
        keys = ["stacks"] if state.hands[seat] < 1 else []
        title = _("{name}'s hand", name=name)
        found.append(Spot(f"hand {seat}", title, [at.hands[seat]], (), [to_move, clear], keys))
    for cell, stack in enumerate(state.stacks):
        name, area = cell_name(cell, state.size), Area(*at.grid.target(cell, stack)[2:6])
        title, put = _("Stack on {cell}", cell=name), partial(_with_stack, state, cell)
        ids = spots.numbered([f"{colour} {cell} {level}" for level, colour in enumerate(stack)])
        heap = Heap(title, PUCKS, tuple(stack), put, ids, room=FULL - 1)
        found.append(Spot(name, title, [area], [heap], [clear]))
    scene = spots.cut_at(scene, at.side.y if space.upright else scene.height - 8)
    return Sheet(scene, found, cell_name(len(state.stacks) // 2, state.size))


def _with_stack(state: Chaos, cell: int, colours: Faces) -> Chaos:
    return _with_stacks(state, with_item(state.stacks, cell, "".join(colours)))


def _with_stacks(state: Chaos, stacks: tuple[str, ...]) -> Chaos:
    """What is put on the board comes out of its owner's hand."""
    changed = state.but(stacks=stacks)
    counts = zip(state.hands, state.points(), changed.points(), strict=True)
    return changed.but(hands=tuple(hand + before - after for hand, before, after in counts))
