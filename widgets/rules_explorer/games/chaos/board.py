"""The board of Chaos: the two hands, the grid, and the chain's tree beside it."""

from collections.abc import Iterator, Mapping

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import (
    Label,
    Piece,
    Point,
    Polygon,
    Rectangle,
    Scene,
    Shape,
    Target,
)
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.chaos.grid import Grid, arrow, puck
from rules_explorer.games.chaos.tree import tree
from rules_kernel.chaos.pieces import COLOURS, FULL, Progress, cell_name, fallen
from rules_kernel.chaos.rules import Chaos, placements
from rules_kernel.text import Text, _, ngettext

HAND_WIDTH, HAND_HEIGHT = 92, 203
TALLEST_HAND = 12
SIDE_LEFT, SIDE_WIDTH = 538, 168
TREE = (SIDE_LEFT + 4, 64, SIDE_WIDTH - 8, 234)
WAITING = "#7a5a14"


def grid_for(state: Chaos) -> Grid:
    return Grid(128, 27, 402, state.size)


def board(moment: Moment[Chaos], fills: Mapping[int, str] | None = None) -> Scene:
    """With the preference on, the first press on a cell makes it the draft, and previews it."""
    before = state = moment.view.position
    grid = grid_for(state)
    progress = moment.detail if isinstance(moment.detail, Progress) else None
    previewed = moment.draft if moment.preference and isinstance(moment.draft, int) else None
    if previewed is not None:
        last = state.play(placements(state.size)[previewed]).events[-1]
        state, progress = last.state, last.detail if isinstance(last.detail, Progress) else None
    sources = _sources(state, grid, progress) if progress and previewed is None else {}
    waiting = [cell for cell, stack in enumerate(state.stacks) if len(stack) >= FULL]
    edges = dict.fromkeys(waiting, art.GOLD) | ({progress.cell: art.PAPER} if progress else {})

    pieces = [
        art.table(),
        *grid.coordinates(),
        *grid.cells({**(fills or {}), **dict.fromkeys(waiting, WAITING)}, edges),
        *(_blast(grid, progress) if progress and state.phase == "explode" else ()),
        *_hands(state, before.turn, sources),
        *_side(state, progress, previewed is not None),
        *grid.stacks(
            state.stacks, {key: at for key, at in sources.items() if isinstance(key, int)}
        ),
        *(_arrows(state, grid, cell, progress.seat) for cell in waiting if progress),
    ]
    targets: list[Target] = []
    if moment.can_move:
        targets += _cell_targets(before, grid, bool(moment.preference), previewed)
        label = _("Preview: on") if moment.preference else _("Preview: off")
        switch, target = art.button("preview", label, SIDE_LEFT, 382, SIDE_WIDTH)
        pieces.append(switch)
        targets.append(target._replace(preference=not moment.preference))
    if previewed is not None:
        frame = Rectangle(0, 0, grid.side, grid.side, "#17393d66", 12, art.GOLD, 3)  # a veil
        pieces.append(Piece("preview frame", grid.left, grid.top, (frame,)))
    prompt = _prompt(before, bool(moment.preference), previewed)
    hold, glide = _pace(progress)
    return Scene(art.WIDTH, art.HEIGHT, pieces, targets, prompt, hold=hold, glide=glide)


def _pace(progress: Progress | None) -> tuple[float, float | None]:
    """Long chains play faster, since one watches the wave and not each piece."""
    if not progress or not progress.explosions:
        return 0.6, None
    return (1.1, 0.55) if len(progress.explosions) <= 12 else (0.2, 0.2)


def _prompt(state: Chaos, previewing: bool, previewed: int | None) -> Text | None:
    if state.turn is None:
        return None
    if previewed is not None:
        return ngettext(
            "Preview of {cell}: {n} explosion. Click {cell} again to play it.",
            "Preview of {cell}: {n} explosions. Click {cell} again to play it.",
            len(state.set_off_by(previewed)),
            cell=cell_name(previewed, state.size),
        )
    if previewing:
        text = _("{name}, click a cell to see what a piece there would do.")
    else:
        text = _("{name}, click a cell to place a piece.")
    return text.fill(name=state.players[state.mover])


def _cell_targets(
    state: Chaos, grid: Grid, previewing: bool, previewed: int | None
) -> Iterator[Target]:
    for cell, move in enumerate(placements(state.size)):
        target = grid.target(cell, state.stacks[cell])
        looks_first = previewing and cell != previewed
        yield target._replace(draft=cell) if looks_first else target._replace(move=move)


def _in_hand(seat: int, number: int) -> Point:
    return 14 + HAND_WIDTH / 2, 196 + (HAND_HEIGHT + 6) * seat - 10.5 * min(
        number, TALLEST_HAND - 1
    )


def _sources(state: Chaos, grid: Grid, progress: Progress) -> dict[int | str, Point]:
    """Where the pieces that have just landed came from: by cell, or by id for those in a hand."""
    if progress.done == 0:
        return {progress.cell: _in_hand(progress.seat, state.hands[progress.seat])}
    explosion = progress.explosions[progress.done - 1]
    numbers = [hand - back for hand, back in zip(state.hands, fallen([explosion]), strict=True)]
    sources: dict[int | str, Point] = {}
    for depth, (colour, _way, to) in enumerate(explosion.throws, 1):
        seat = COLOURS.index(colour)
        start = grid.place(explosion.cell, explosion.height - depth, explosion.height)
        sources[f"hand {seat} {numbers[seat]}" if to is None else to] = start
        numbers[seat] += to is None
    return sources


def _hands(state: Chaos, turn: int | None, sources: Mapping[int | str, Point]) -> Iterator[Piece]:
    for seat, count in enumerate(state.hands):
        lit = seat == turn or seat in state.winners
        fill, edge = (art.PANEL_LIT, art.GOLD) if lit else (art.PANEL, "")
        left = _("wins!") if seat in state.winners else _("{count} left", count=count)
        middle, room = HAND_WIDTH / 2, HAND_WIDTH - 8
        shapes = (
            Rectangle(0, 0, HAND_WIDTH, HAND_HEIGHT, fill, 9, edge, 2),
            Label(middle, 17, art.short(state.players[seat], 9), art.PAPER, 16, True, width=room),
            Label(middle, 38, str(left), art.GOLD if count <= 1 else art.PAPER, 16, width=room),
        )
        yield Piece(f"hand {seat}", 14, 14 + (HAND_HEIGHT + 6) * seat, shapes)
        # A tall hand is cut short, but keeps its top pieces so that they can fly in.
        for number in range(count):
            if number < TALLEST_HAND - 1 or number >= count - 2:
                name = f"hand {seat} {number}"
                where, source = _in_hand(seat, number), sources.get(name)
                yield Piece(name, *where, puck(COLOURS[seat]), 0.62, source=source)


def _blast(grid: Grid, progress: Progress) -> Iterator[Piece]:
    reach = 0.42 * grid.step
    flames = (
        Polygon(art.star(0, 0, reach, 0.55, 9), "#f58a1f77"),
        Polygon(art.star(0, 0, 0.6 * reach, 0.5, 7), "#ffd04d99"),
    )
    cell = progress.explosions[progress.done - 1].cell
    yield Piece(f"blast {cell}", *grid.centre(cell), flames)


def _arrows(state: Chaos, grid: Grid, cell: int, seat: int) -> Piece:
    """Beside a waiting stack, the way that each of its top four will go."""
    height = len(state.stacks[cell])
    x, y = grid.centre(cell)
    shapes = tuple(
        arrow(way, 47, (grid.place(cell, height - depth, height)[1] - y) / grid.scale + 3)
        for depth, way in enumerate(state.ways(seat), 1)
    )
    return Piece(f"arrows {cell}", x, y, shapes if state.size <= 5 else (), grid.scale)


def _side(state: Chaos, progress: Progress | None, is_preview: bool) -> Iterator[Piece]:
    seat = state.winners[0] if state.winners else state.mover
    yield Piece("side", SIDE_LEFT, 14, (Rectangle(0, 0, SIDE_WIDTH, 360, art.PANEL, 9),))
    yield Piece("key", SIDE_LEFT, 302, _key(state, seat))
    title = _("Only a preview") if is_preview else _("What set off what")
    count = ngettext("{n} explosion", "{n} explosions", progress.done if progress else 0)
    middle, room = SIDE_WIDTH / 2, SIDE_WIDTH - 10
    heading = (
        Label(middle, 17, str(title), art.GOLD if is_preview else art.PAPER, 15, True, width=room),
        Label(middle, 38, str(count), art.MUTED, width=room),
    )
    yield Piece("tree heading", SIDE_LEFT, 14, heading)
    if progress and progress.explosions:
        yield from tree(progress.explosions, progress.done, state.size, TREE)


def _key(state: Chaos, seat: int) -> tuple[Shape, ...]:
    shapes: list[Shape] = [
        Rectangle(0, 0, SIDE_WIDTH, 72, art.PANEL_LIT, 9),
        Label(
            SIDE_WIDTH / 2, 14, str(_("A stack of four flies:")), art.PAPER, width=SIDE_WIDTH - 10
        ),
    ]
    names = _("top"), _("2nd"), _("3rd"), _("4th")
    for depth, (name, way) in enumerate(zip(names, state.ways(seat), strict=True)):
        x = 24 + 40 * depth
        shapes += [Label(x, 35, str(name), art.PAPER, width=38), arrow(way, x, 56)]
    return tuple(shapes)
