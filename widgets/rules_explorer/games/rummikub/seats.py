"""The top of the board: the players, the pool, and any rack that lies face up."""

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece, Point, Rectangle, Shape
from rules_explorer.games.rummikub import art as tiles
from rules_explorer.games.rummikub.draft import Layout, Token
from rules_explorer.games.rummikub.furniture import GAP, INNER, MARGIN, SCALES, Spot, words
from rules_kernel.rummikub.pieces import HIDDEN, penalty
from rules_kernel.rummikub.rules import Rummikub
from rules_kernel.text import Text, _, ngettext

TOP, HEIGHT = 13, 44
POOL_WIDTH = 84
POOL = MARGIN + INNER - POOL_WIDTH, TOP
NAME_WIDTH = 130
SMALL = SCALES[-1]


def _card_width(state: Rummikub) -> float:
    return min(190, (INNER - POOL_WIDTH) / len(state.players)) - GAP


def place_of(state: Rummikub, seat: int) -> Point:
    return MARGIN + seat * (_card_width(state) + GAP), TOP


def cards(state: Rummikub) -> list[Piece]:
    return [*(_card(state, seat) for seat in range(len(state.players))), _pool(state)]


def _card(state: Rummikub, seat: int) -> Piece:
    width, name = _card_width(state), art.short(state.players[seat], 10)
    lit = seat in state.winners or (seat == state.mover and state.phase != "end")
    scored = any(state.scores) or state.phase == "end"
    shapes: list[Shape] = [
        art.seat_panel(0, 0, width, HEIGHT, lit, radius=8),
        Label(9, 13, name, art.PAPER, 15, True, "left", width - (58 if scored else 18)),
        Label(9, 32, str(_standing(state, seat)), art.MUTED, align="left", width=width - 16),
    ]
    if scored:
        score = f"{state.scores[seat]:+}" if state.scores[seat] else "0"
        shapes.append(Label(width - 9, 13, score, art.GOLD, 15, True, "right"))
    return Piece(f"seat {seat}", *place_of(state, seat), tuple(shapes))


def _standing(state: Rummikub, seat: int) -> Text:
    count = len(state.racks[seat])
    if seat in state.winners:
        return _("Winner!")
    if state.phase in ("setup", "end"):
        return ngettext("{n} tile", "{n} tiles", count)
    if seat in state.opened:
        return ngettext("{n} tile, opened", "{n} tiles, opened", count)
    return ngettext("{n} tile, yet to open", "{n} tiles, yet to open", count)


def _pool(state: Rummikub) -> Piece:
    heap = [
        Rectangle(x, y, 22, 30, tiles.BACK, 4, art.WOOD)
        for x, y in ((2, 10), (7, 7), (12, 4))[: len(state.pool)]
    ]
    title = Label(POOL_WIDTH, 13, str(_("Pool")), art.MUTED, align="right", width=44)
    count = Label(POOL_WIDTH, 32, str(len(state.pool)), art.PAPER, 17, True, "right")
    return Piece("pool", *POOL, (*heap, title, count))


def turned_up(state: Rummikub, shown: Layout) -> dict[Token, Spot]:
    """The draw for first player: under each name, the latest few tiles."""
    return {
        token: Spot(place_of(state, seat)[0] + place * tiles.WIDTH, TOP + HEIGHT + 24, 1)
        for seat, pile in enumerate(shown)
        for place, token in enumerate(pile[-3:])
    }


def open_racks(
    state: Rummikub, racks: Layout, apart_from: int
) -> tuple[list[Piece], dict[Token, Spot], float]:
    """The other players' tiles, where they can be seen, and the height at which they end."""
    pieces, spots, y = [], {}, float(TOP + HEIGHT + 9)
    across = int((INNER - NAME_WIDTH) / (tiles.WIDTH * SMALL))
    for seat, rack in enumerate(racks):
        if seat == apart_from or not rack or rack[0].tile == HIDDEN:
            continue
        pieces.append(words(f"rack of {seat}", MARGIN, y + 15, rack_title(state, seat, 7)))
        for place, token in enumerate(rack):
            row, column = divmod(place, across)
            x = MARGIN + NAME_WIDTH + column * tiles.WIDTH * SMALL
            spots[token] = Spot(x, y + row * tiles.HEIGHT * SMALL, SMALL)
        y = spots[rack[-1]].y + tiles.HEIGHT * SMALL + 4
    return pieces, spots, y + 4 * bool(pieces)


def rack_title(state: Rummikub, seat: int, letters: int = 20) -> Text:
    name = art.short(state.players[seat], letters)
    if state.phase == "end" and state.racks[seat]:
        return _("{name}: {total} points", name=name, total=penalty(state.racks[seat]))
    return _("{name}'s rack", name=name)
