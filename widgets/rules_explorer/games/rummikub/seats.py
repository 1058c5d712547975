"""The top of the board: the players, the pool, and any rack that lies face up."""

import re

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.scene import Area, Label, Piece, Rectangle, Shape
from rules_explorer.drawing.space import Space
from rules_explorer.games.rummikub import art as tiles
from rules_explorer.games.rummikub.draft import Layout, Token
from rules_explorer.games.rummikub.furniture import GAP, Size, Spot, margin, text_size, words
from rules_kernel.rummikub.pieces import HIDDEN, penalty
from rules_kernel.rummikub.rules import Rummikub
from rules_kernel.text import Text, _, ngettext


def pool_area(space: Space) -> Area:
    top, width = (8, 40) if space.upright else (13, 84)
    return Area(space.width - margin(space) - width, top, width, 44)


def place_of(space: Space, state: Rummikub, seat: int) -> Area:
    pool, left = pool_area(space), margin(space)
    pitch = min(190, (pool.x - left) / len(state.players))
    width = pitch - (4 if space.upright else GAP)
    return Area(left + seat * pitch, pool.y, width, 50 if width < 130 else pool.height)


def cards(space: Space, state: Rummikub) -> list[Piece]:
    return [*(_card(space, state, seat) for seat in range(len(state.players))), _pool(space, state)]


def _card(space: Space, state: Rummikub, seat: int) -> Piece:
    x, y, width, height = place_of(space, state, seat)
    lit = seat in state.winners or (seat == state.mover and state.phase != "end")
    scored = any(state.scores) or state.phase == "end"
    size, inset, line = text_size(space), 5 if space.upright else 9, 11 if space.upright else 13
    room = width - 2 * inset - (2.3 * size if scored else 0)
    name = art.short(state.players[seat], max(4, min(10, int(room / 7))))
    shapes: list[Shape] = [
        art.seat_panel(0, 0, width, height, lit, radius=8),
        Label(inset, line, name, art.PAPER, size + 1, True, "left", room),
    ]
    room, standing = width - 2 * inset, _standing(state, seat)
    said = [Label(inset, 32, str(standing), art.MUTED, size, width=room)]
    if width < 130:  # on two lines, parted at the comma
        parts = re.split("[,،] ", str(standing))
        said = [said[0]._replace(y=26 + 14 * n, text=part) for n, part in enumerate(parts)]
    shapes += [label._replace(align="left") for label in said]
    if scored:
        score = f"{state.scores[seat]:+}" if state.scores[seat] else "0"
        shapes.append(Label(width - inset, line, score, art.GOLD, size + 1, True, "right"))
    return Piece(f"seat {seat}", x, y, tuple(shapes))


def _standing(state: Rummikub, seat: int) -> Text:
    count = len(state.racks[seat])
    if seat in state.winners:
        return _("Winner!")
    if state.phase in ("setup", "end"):
        return ngettext("{n} tile", "{n} tiles", count)
    if seat in state.opened:
        return ngettext("{n} tile, opened", "{n} tiles, opened", count)
    return ngettext("{n} tile, yet to open", "{n} tiles, yet to open", count)


def _pool(space: Space, state: Rummikub) -> Piece:
    left, top, width, _height = pool_area(space)
    heap = [
        Rectangle(x, y, 22, 30, tiles.BACK, 4, art.WOOD)
        for x, y in ((2, 10), (7, 7), (12, 4))[: 0 if space.upright else len(state.pool)]
    ]
    right = width - 3 * space.upright
    title = Label(right, 13, str(_("Pool")), art.MUTED, text_size(space), False, "right", 38)
    count = Label(right, 32, str(len(state.pool)), art.PAPER, 17, True, "right")
    return Piece("pool", left, top, (*heap, title, count))


def turned_up(space: Space, state: Rummikub, shown: Layout) -> dict[Token, Spot]:
    """The draw for first player: under each name, the latest few tiles."""
    spots = {}
    for seat, pile in enumerate(shown):
        card = place_of(space, state, seat)
        for place, token in enumerate(pile[-min(3, int(card.width / tiles.WIDTH)) :]):
            spots[token] = Spot(card.x + place * tiles.WIDTH, card.bottom + 24, Size(1))
    return spots


def open_racks(
    space: Space, state: Rummikub, racks: Layout, apart_from: int
) -> tuple[list[Piece], dict[Token, Spot], float]:
    """The other players' tiles, where they can be seen, and the height at which they end."""
    pieces, spots, y = [], {}, place_of(space, state, 0).bottom + 9 - 2 * space.upright
    left, size, name_width = margin(space), Size(0.58, space.upright), 66 if space.upright else 130
    across = int((space.width - 2 * left - name_width) / size.width)
    for seat, rack in enumerate(racks):
        if seat == apart_from or not rack or rack[0].tile == HIDDEN:
            continue
        id, title = f"rack of {seat}", rack_title(state, seat, 7)
        if space.upright:
            lines = lettering.centred(0, 0, title, art.MUTED, name_width - 4, text_size(space))
            pieces.append(Piece(id, left + name_width / 2 - 2, y + 11, lines))
        else:
            pieces.append(words(space, id, left, y + 15, title, name_width - 4))
        for place, token in enumerate(rack):
            row, column = divmod(place, across)
            spots[token] = Spot(
                left + name_width + column * size.width, y + row * size.height, size
            )
        y = spots[rack[-1]].area.bottom + 4
    return pieces, spots, y + 4 * bool(pieces)


def rack_title(state: Rummikub, seat: int, letters: int = 20) -> Text:
    name = art.short(state.players[seat], letters)
    if state.phase == "end" and state.racks[seat]:
        return _("{name}: {total} points", name=name, total=penalty(state.racks[seat]))
    return _("{name}'s rack", name=name)
