"""The tray under an edited board: what the chosen spot holds, and what can be added."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from rules_explorer.drawing import art
from rules_explorer.drawing.art import Control
from rules_explorer.drawing.scene import Area, Label, Piece, Point, Rectangle, Shape, Target
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.editing.edit import Change
from rules_explorer.explorer.editing.spots import Amount, Face, Heap, Spot
from rules_kernel.text import Text, _

ACROSS = 8  # buttons in a line of an upright tray, and in half a line of a wide one
LINE, CAPTION = 48, 18
GROUND = "#0e272b"


class Focus(NamedTuple):
    """What the tray is open at."""

    spot: str
    part: int = 0
    held_page: int = 0
    box_page: int = 0


class Lift(NamedTuple):
    """A piece is being dragged. `change` is what a tap on it in the tray would do."""

    change: Change


class Key(NamedTuple):
    """One of a shelf's buttons, before it has a place."""

    id: str
    label: Text
    does: Change | Focus
    shapes: tuple[Shape, ...] = ()  # without any, `sign` is written on it
    scale: float = 1
    sign: str = ""
    is_lit: bool = False
    is_dim: bool = False
    middle: Point = (0, 0)  # of its shapes


def height_for(space: Space, spots: Sequence[Spot]) -> int:
    """The same for all of a board's spots, so that the page stays put."""
    if not space.upright:
        return 2 * (CAPTION + LINE) + 8
    heaps = (part for spot in spots for part in spot.parts if isinstance(part, Heap))
    is_long = any(len(page) > ACROSS for heap in heaps for page in heap.stock.pages)
    return 2 * CAPTION + (3 + is_long) * LINE + 12


def tray(space: Space, area: Area, spot: Spot, focus: Focus) -> tuple[list[Piece], list[Target]]:
    left, width, top = area.x + 6, area.width - 12, area.y + 4
    if space.upright:
        head = Area(left, top + 2, width, LINE)
        held = Area(left, head.bottom, width, CAPTION + LINE)
    else:
        held = Area(left, top, width / 2, CAPTION + LINE)
        head = Area(held.right + 8, top + CAPTION - 2, width / 2 - 8, LINE)
    box = Area(left, held.bottom, width, area.bottom - held.bottom)
    pieces = [Piece("tray", 0, 0, (Rectangle(*area, GROUND, 9),))]
    controls = list(_head(head, spot, focus))
    if spot.parts:
        part = spot.parts[focus.part]
        shelves = (
            _counting(spot, part, focus) if isinstance(part, Amount) else _heaping(spot, focus)
        )
        for name, shelf, (words, keys) in zip(("held", "box"), (held, box), shelves, strict=True):
            pieces.append(_caption(space, name, shelf, words))
            controls += _shelf(shelf, keys, held.width / ACROSS)
    return pieces + [piece for piece, _target in controls], [target for _piece, target in controls]


def _head(area: Area, spot: Spot, focus: Focus) -> Iterator[Control]:
    """A tab for each part, if there are several, and the switches."""
    buttons: list[tuple[str, Text, Change | Focus, bool]] = [
        (f"part {number}", part.name, Focus(spot.id, number), number == focus.part)
        for number, part in enumerate(spot.parts if len(spot.parts) > 1 else ())
    ]
    for id, label, _pressed, is_on in spot.switches:
        label = _("✓ {label}", label=label) if is_on else label
        buttons.append((f"switch {id}", label, Change("switch", spot.id, what=id), False))
    part = spot.parts[focus.part] if spot.parts else None
    if isinstance(part, Heap) and part.room > 1 and len(buttons) < 4:
        buttons.append(("empty", _("Take all away"), Change("empty", spot.id, focus.part), False))
    places = art.shared_out(area.x, area.width, [1] * max(3, len(buttons)))
    for (id, label, does, is_lit), (x, width) in zip(buttons, places, strict=False):
        piece, target = art.button(id, label, x, area.y, width, draft=does, primary=is_lit)
        yield piece, target._replace(primary=False)


def _counting(spot: Spot, amount: Amount, focus: Focus) -> list[tuple[Text, list[Key]]]:
    def key(step: int) -> Key:
        label = _("Add {what}", what=step) if step > 0 else _("Take away {what}", what=-step)
        shapes = amount.picture(abs(step)) if amount.picture else ()
        is_dim = amount.value == (amount.high if step > 0 else amount.low)
        does = Change("count", spot.id, focus.part, step)
        sign = f"{step:+}" if not shapes else "+" if step > 0 else "−"
        return Key(f"count {step:+}", label, does, shapes, 0.9, sign, is_dim=is_dim)

    less = _("{name}: {value}. Tap to take away:", name=_name(spot, focus), value=amount.value)
    return [
        (less, [key(-step) for step in amount.steps]),
        (_("Tap to add:"), [key(step) for step in amount.steps]),
    ]


def _heaping(spot: Spot, focus: Focus) -> list[tuple[Text, list[Key]]]:
    heap = spot.parts[focus.part]
    assert isinstance(heap, Heap)
    stock, counts = heap.stock, Counter(heap.held)

    def key(id: str, label: Text, does: Change, face: Face, **looks: Any) -> Key:
        label, shapes = label.fill(what=stock.spoken(face)), stock.picture(face)
        return Key(id, label, does, shapes, stock.scale, middle=stock.middle, **looks)

    stacked = len(heap.held) > ACROSS  # like pieces then share a button
    held = []
    for number, place in enumerate(
        map(heap.held.index, counts) if stacked else range(len(heap.held))
    ):
        face, does = heap.held[place], Change("take", spot.id, focus.part, place)
        sign = f"×{counts[face]}" if stacked and counts[face] > 1 else ""
        held.append(key(f"take {number}", _("Take away {what}"), does, face, sign=sign))
    if len(held) > ACROSS:
        page = focus.held_page % -(-len(held) // (ACROSS - 1))
        more = Key("more held", _("More of these"), focus._replace(held_page=page + 1), sign="›")
        held = [*held[page * (ACROSS - 1) :][: ACROSS - 1], more]

    box = []
    for face in stock.pages[focus.box_page % len(stock.pages)] if stock.pages else ():
        is_here = face in counts and stock.copies is not None and stock.copies[face] == 1
        label = _("Take away {what}") if is_here else _("Add {what}")
        does = Change("add", spot.id, focus.part, face)
        box.append(key(f"add {face}", label, does, face, is_lit=is_here))
    if len(stock.pages) > 1:
        back, onward = (focus._replace(box_page=focus.box_page + way) for way in (-1, 1))
        box.insert(0, Key("earlier", _("Earlier pieces"), back, sign="‹"))
        box.append(Key("more", _("More pieces"), onward, sign="›"))
    told = _("{name}. Tap to take away:") if held else _("{name}: nothing yet.")
    return [(told.fill(name=_name(spot, focus)), held), (_("Tap to add:"), box)]


def _name(spot: Spot, focus: Focus) -> Text:
    if len(spot.parts) == 1:
        return spot.name
    return _("{spot} · {part}", spot=spot.name, part=spot.parts[focus.part].name)


def _caption(space: Space, name: str, shelf: Area, words: Text) -> Piece:
    size, room = 13 if space.upright else 14, shelf.width - 4
    label = Label(0, 0, str(words), art.PAPER, size, align="left", width=room)
    return Piece(f"caption of {name}", shelf.x + 2, shelf.y + CAPTION / 2, (label,))


def _shelf(area: Area, keys: Sequence[Key], width: float) -> Iterator[Control]:
    across = round(area.width / width)
    for number, key in enumerate(keys):
        # The button that turns the page stays under the finger.
        slot = {"more held": ACROSS - 1, "more": 2 * ACROSS - 1}.get(key.id, number)
        line, column = divmod(slot, across)
        cell = Area(area.x + width * column, area.y + CAPTION + LINE * line, width, LINE - 2)
        target = Target(key.id, key.label, *cell, draft=key.does, radius=7)
        if isinstance(key.does, Change) and key.does.verb in ("add", "take"):
            target = target._replace(lifted=Lift(key.does))
        yield _picture(key, cell), target


def _picture(key: Key, cell: Area) -> Piece:
    scale, (x, y) = key.scale if key.shapes else 1, key.middle
    width, height = (cell.width - 3) / scale, cell.height / scale
    plate = Rectangle(x - width / 2, y - height / 2, width, height, art.PANEL_LIT, 7, art.MUTED)
    shapes = key.shapes or (plate, Label(0, 0, key.sign, art.PAPER, 19, True, width=width - 4))
    if key.is_lit:
        shapes = plate._replace(fill=art.GOLD, edge=""), *shapes
    if key.shapes and key.sign:
        badge = Rectangle(x - 3 / scale, y + 9 / scale, 23 / scale, 15 / scale, art.INK, 5)
        where = badge.x + badge.width / 2, badge.y + badge.height / 2 - 0.5
        shapes = *shapes, badge, Label(*where, key.sign, art.PAPER, 13 / scale, True, width=20)
    left, top = cell.middle[0] - scale * x, cell.middle[1] - scale * y
    return Piece(key.id, left, top, shapes, scale, 0.4 if key.is_dim else 1)
