"""The board of Chaos: the two hands, the grid, and the chain's tree beside it."""

from collections.abc import Iterator, Mapping

from rules_explorer.drawing import art, lettering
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
from rules_explorer.games.chaos.layout import Layout, layout
from rules_explorer.games.chaos.tree import tree
from rules_kernel.chaos.pieces import COLOURS, FULL, Progress, cell_name, fallen
from rules_kernel.chaos.rules import Chaos, placements
from rules_kernel.text import Text, _, ngettext

TALLEST_HAND = 12
WAITING = "#7a5a14"


def board(moment: Moment[Chaos], fills: Mapping[int, str] | None = None) -> Scene:
    """With the preference on, the first press on a cell makes it the draft, and previews it."""
    before = state = moment.view.position
    at = layout(moment.space, state.size)
    grid = at.grid
    progress = moment.detail if isinstance(moment.detail, Progress) else None
    previewed = moment.draft if moment.preference and isinstance(moment.draft, int) else None
    if previewed is not None:
        last = state.play(placements(state.size)[previewed]).events[-1]
        state, progress = last.state, last.detail if isinstance(last.detail, Progress) else None
    sources = _sources(at, state, progress) if progress and previewed is None else {}
    waiting = [cell for cell, stack in enumerate(state.stacks) if len(stack) >= FULL]
    edges = dict.fromkeys(waiting, art.GOLD) | ({progress.cell: art.PAPER} if progress else {})

    pieces = [
        art.table(*at.space),
        *grid.coordinates(),
        *grid.cells({**(fills or {}), **dict.fromkeys(waiting, WAITING)}, edges),
        *(_blast(grid, progress) if progress and state.phase == "explode" else ()),
        *_hands(at, state, before.turn, sources),
        *_side(at, state, progress, previewed is not None),
        *grid.stacks(
            state.stacks, {key: start for key, start in sources.items() if isinstance(key, int)}
        ),
        *(_arrows(state, grid, cell, progress.seat) for cell in waiting if progress),
    ]
    targets: list[Target] = []
    if moment.can_move:
        targets += _cell_targets(before, grid, bool(moment.preference), previewed)
        label = _("Preview: on") if moment.preference else _("Preview: off")
        switch, target = art.button("preview", label, *at.switch[:3])
        pieces.append(switch)
        targets.append(target._replace(preference=not moment.preference))
    if previewed is not None:
        frame = Rectangle(0, 0, grid.side, grid.side, "#17393d66", 12, art.GOLD, 3)  # a veil
        pieces.append(Piece("preview frame", grid.left, grid.top, (frame,)))
    prompt = _prompt(before, bool(moment.preference), previewed)
    hold, glide = _pace(progress)
    return Scene(*at.space, pieces, targets, prompt, hold=hold, glide=glide)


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
            "Preview of {cell}: {n} explosion. Tap {cell} again to play it.",
            "Preview of {cell}: {n} explosions. Tap {cell} again to play it.",
            len(state.set_off_by(previewed)),
            cell=cell_name(previewed, state.size),
        )
    if previewing:
        text = _("{name}, tap a cell to see what a piece there would do.")
    else:
        text = _("{name}, tap a cell to place a piece.")
    return text.fill(name=state.players[state.mover])


def _cell_targets(
    state: Chaos, grid: Grid, previewing: bool, previewed: int | None
) -> Iterator[Target]:
    for cell, move in enumerate(placements(state.size)):
        target = grid.target(cell, state.stacks[cell])
        looks_first = previewing and cell != previewed
        yield target._replace(draft=cell) if looks_first else target._replace(move=move)


def _in_hand(at: Layout, seat: int, number: int) -> Point:
    hand, level = at.hands[seat], min(number, TALLEST_HAND - 1)
    if at.space.upright:  # two low stacks
        stack, level = divmod(level, TALLEST_HAND // 2)
        return hand.right - 22 - 30 * stack, hand.bottom - 11 - 5 * level
    return hand.middle[0], hand.bottom - 21 - 10.5 * level


def _sources(at: Layout, state: Chaos, progress: Progress) -> dict[int | str, Point]:
    """Where the pieces that have just landed came from: by cell, or by id for those in a hand."""
    if progress.done == 0:
        return {progress.cell: _in_hand(at, progress.seat, state.hands[progress.seat])}
    explosion = progress.explosions[progress.done - 1]
    numbers = [hand - back for hand, back in zip(state.hands, fallen([explosion]), strict=True)]
    sources: dict[int | str, Point] = {}
    for depth, (colour, _way, to) in enumerate(explosion.throws, 1):
        seat = COLOURS.index(colour)
        start = at.grid.place(explosion.cell, explosion.height - depth, explosion.height)
        sources[f"hand {seat} {numbers[seat]}" if to is None else to] = start
        numbers[seat] += to is None
    return sources


def _hands(
    at: Layout, state: Chaos, turn: int | None, sources: Mapping[int | str, Point]
) -> Iterator[Piece]:
    for seat, (count, hand) in enumerate(zip(state.hands, at.hands, strict=True)):
        left = _("wins!") if seat in state.winners else _("{count} left", count=count)
        room = hand.width - (76 if at.space.upright else 8)
        x, top = 4 + room / 2, 13 if at.space.upright else 17
        shapes = (
            art.seat_panel(0, 0, hand.width, hand.height, seat == turn or seat in state.winners),
            Label(x, top, art.short(state.players[seat], 9), art.PAPER, 16, True, width=room),
            Label(x, top + 20, str(left), art.GOLD if count <= 1 else art.PAPER, 16, width=room),
        )
        yield Piece(f"hand {seat}", hand.x, hand.y, shapes)
        # A tall hand is cut short, but keeps its top pieces so that they can fly in.
        for number in range(count):
            if number < TALLEST_HAND - 1 or number >= count - 2:
                name, scale = f"hand {seat} {number}", 0.38 if at.space.upright else 0.62
                where, source = _in_hand(at, seat, number), sources.get(name)
                yield Piece(name, *where, puck(COLOURS[seat]), scale, source=source)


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


def _side(at: Layout, state: Chaos, progress: Progress | None, is_preview: bool) -> Iterator[Piece]:
    """An upright board has room for the tree or the key, and shows the tree if there is one."""
    seat, side = state.winners[0] if state.winners else state.mover, at.side
    chain = progress if progress and progress.explosions else None
    yield Piece("side", side.x, side.y, (Rectangle(0, 0, side.width, side.height, art.PANEL, 9),))
    if not (at.space.upright and chain):
        yield Piece("key", at.key.x, at.key.y, _key(at, state, seat))
    title = _("Only a preview") if is_preview else _("What set off what")
    count = ngettext("{n} explosion", "{n} explosions", progress.done if progress else 0)
    middle, room, ink = side.width / 2, side.width - 10, art.GOLD if is_preview else art.PAPER
    heading: tuple[Shape, ...] = (
        Label(middle, 17, str(title), ink, 15, True, width=room),
        Label(middle, 38, str(count), art.MUTED, width=room),
    )
    if at.space.upright:
        heading = lettering.centred(38, side.height / 2, count, ink, 68, 12) if chain else ()
    yield Piece("tree heading", side.x, side.y, heading)
    if chain:
        yield from tree(chain.explosions, chain.done, state.size, at.tree)


def _key(at: Layout, state: Chaos, seat: int) -> tuple[Shape, ...]:
    _x, _y, width, height = at.key
    size, title = 12 if at.space.upright else 14, str(_("A stack of four flies:"))
    shapes: list[Shape] = [
        Rectangle(0, 0, width, height, art.PANEL_LIT, 9),
        Label(width / 2, 0.2 * height, title, art.PAPER, size, width=width - 10),
    ]
    names, pitch = (_("top"), _("2nd"), _("3rd"), _("4th")), (width - 8) / 4
    for depth, (name, way) in enumerate(zip(names, state.ways(seat), strict=True)):
        x = 4 + pitch * (depth + 0.5)
        shapes.append(Label(x, 0.48 * height, str(name), art.PAPER, size, width=pitch - 2))
        shapes.append(arrow(way, x, 0.79 * height))
    return tuple(shapes)
