"""What can be pressed on Fire's board: chips, the oven and the buttons."""

from collections.abc import Iterator

from rules_explorer.drawing import art
from rules_explorer.drawing.art import BUTTON_HEIGHT as SIDE
from rules_explorer.drawing.art import Control
from rules_explorer.drawing.scene import Disc, Piece, Point, Target
from rules_explorer.games.fire import art as fire_art
from rules_explorer.games.fire.layout import Layout
from rules_kernel import CHANCE
from rules_kernel.fire.pieces import CHIPS, COALS, FACES
from rules_kernel.fire.rules import COAL_MOVES, Fire
from rules_kernel.text import _

SECOND_LINE = SIDE + 5  # of an upright board's buttons


def controls(at: Layout, state: Fire, stake: int) -> Iterator[Control]:
    if state.turn == CHANCE:
        return _coal_choices(at, state)
    return _betting(at, state, stake) if state.phase == "bet" else _drawing(at, state)


def _corner(at: Layout, place: int, across: int) -> Point:
    """Of a round button: in one line, or in lines of `across` on an upright board."""
    if not at.space.upright:
        return at.bar.x + 52 * place, at.bar.y
    line, column = divmod(place, across)
    return at.bar.x + (SIDE + 3) * column, at.bar.y + SECOND_LINE * line


def _drawing(at: Layout, state: Fire) -> Iterator[Control]:
    x, y, width, _height = at.bar
    draw, stop = (x, y, 216.0), (x + 228, y, 216.0)
    if at.space.upright:
        draw, stop = (x, y, width), (x, y + SECOND_LINE, width)
    yield art.button("draw", _("Draw a coal"), *draw, move="draw", primary=True)
    may_stop = "stop" in state.moves()
    label = _("Stop and keep {haul}", haul=state.haul(state.drawer)) if may_stop else _("Stop")
    yield art.button("stop", label, *stop, move="stop", legal=may_stop)
    reach = fire_art.OVEN_RADIUS * at.oven_scale
    area = at.oven[0] - reach, at.oven[1] - reach, 2 * reach, 2 * reach
    ring = Piece("oven ring", *at.oven, (Disc(0, 0, reach + 1, "", art.GOLD, 2.5),))
    yield ring, Target("oven", _("Draw from the oven"), *area, "draw", radius=reach)


def _betting(at: Layout, state: Fire, stake: int) -> Iterator[Control]:
    owned = state.chips[state.mover]
    for place, value in enumerate(CHIPS[:0:-1]):
        (x, y), opacity = _corner(at, place, 3), 1 if stake + value <= owned else 0.35
        label = _("Add {value} to the bet", value=value)
        yield (
            Piece(f"chip {value}", x + 22, y + 22, fire_art.chip(value), opacity=opacity),
            Target(f"chip {value}", label, x, y, SIDE, SIDE, draft=stake + value, radius=22),
        )
    bet, clear = (580.0, at.bar.y, 126.0), (174.0, at.bar.y, 76.0)
    if at.space.upright:
        x = at.bar.x + 3 * (SIDE + 3) + 2
        bet, clear = ((x, at.bar.y + down, at.bar.right - x) for down in (SECOND_LINE, 0))
    label, move = _("Bet {stake}", stake=stake), f"bet {stake}"
    yield art.button("bet", label, *bet, move=move, primary=stake > 0, legal=stake <= owned)
    if stake:
        yield art.button("clear", _("Clear"), *clear, draft=0)


def _coal_choices(at: Layout, state: Fire) -> Iterator[Control]:
    for place, (value, face, move) in enumerate(zip(COALS, FACES, COAL_MOVES, strict=True)):
        (x, y), opacity = _corner(at, place, 4), 1 if move in state.bag() else 0.35
        yield (
            Piece(f"choose {face}", x + 22, y + 24, fire_art.coal(value), 1.3, opacity),
            Target(move, _("Turn over {face}", face=face), x, y + 2, SIDE, SIDE, move, radius=22),
        )
