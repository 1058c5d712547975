"""Each player's standing, cards and piles: a column, or in an upright space a row."""

from collections.abc import Iterator
from typing import NamedTuple

from rules_explorer.drawing import art
from rules_explorer.drawing.art import GOLD, MUTED, PAPER
from rules_explorer.drawing.scene import Area, Label, Line, Piece, Point
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.plague import art as cards
from rules_kernel.plague.pieces import HAND_SIZES, HIDDEN, PRIEST, Card
from rules_kernel.plague.rules import Plague, score
from rules_kernel.state import FACE_UP
from rules_kernel.text import _

ROW, NAME_WIDTH = 43, 128  # on an upright board


class Place(NamedTuple):
    panel: Area
    name: Area
    held: Area
    piles: Area
    scale: float


def place_of(space: Space, count: int, seat: int) -> Place:
    if space.upright:
        panel = Area(space.margin, space.margin + ROW * seat, space.inner, ROW - 2)
        line = Area(panel.x + NAME_WIDTH, panel.y, panel.width - NAME_WIDTH - 4, panel.height)
        return Place(panel, Area(panel.x + 6, panel.y + 3, NAME_WIDTH - 10, 36), line, line, 6 / 7)
    width = space.inner / count
    panel = Area(space.margin + width * seat + 3, 13, width - 6, 142)
    name = Area(panel.x + 8, 19, panel.width - 16, 42)
    held, piles = Area(panel.x + 3, 63, width - 12, 32), Area(panel.x + 5, 102, width - 16, 46)
    return Place(panel, name, held, piles, 1)


def seat_pieces(moment: Moment[Plague], seat: int, holder: int | None) -> Iterator[Piece]:
    state = moment.view.position
    at = place_of(moment.space, len(state.players), seat)
    acting = seat == state.turn and state.phase == "trick" and len(state.trick) < len(state.players)
    yield Piece(f"seat {seat}", 0, 0, (art.seat_panel(*at.panel, acting or seat in state.winners),))
    yield _name(moment, at, seat)

    hand = state.hands[seat]
    hidden = HIDDEN in hand or (seat == holder and moment.view.seat != FACE_UP)
    width, room = 19 * at.scale, at.piles.width
    pitch = min(20 * at.scale, (at.held.width - width) / (HAND_SIZES[len(state.players)] - 1))
    x = at.held.x + width / 2
    if moment.space.upright:  # they share a line, from its two ends
        pitch = 4 if hidden else pitch
        span = pitch * (len(hand) - 1) + width if hand else 0
        x, room = at.held.right - span + width / 2, room - span - 2
    for place, card in enumerate(hand):
        # By place, not by card: nothing then slides about while the cards are being dealt.
        shapes = cards.SMALL_BACK if hidden else cards.small(card)
        yield Piece(f"held {seat} {place}", x + pitch * place, at.held.middle[1], shapes, at.scale)
    yield from _piles(state, seat, at.piles._replace(width=room), at.scale)


def _name(moment: Moment[Plague], at: Place, seat: int) -> Piece:
    state, (left, top, width, height) = moment.view.position, at.name
    standing = _("banked {total}, rounds won {won}")
    if moment.space.upright:
        standing = _("banked {total}, won {won}")
    standing = standing.fill(total=state.scores[seat], won=state.rounds_won[seat])
    size, indent = round(16 * at.scale), 20 * at.scale
    room = width - indent - (34 * at.scale if state.piles[seat] else 0)
    name = art.seat_name(state.players[seat], room, seat == moment.view.seat, size)
    labels = [
        art.emblem(seat, 7 * at.scale, 0, 7 * at.scale),
        Label(indent, 0, name, PAPER, size, True, "left", room),
        Label(0, height / 2, str(standing), MUTED, size - 2, align="left", width=width),
    ]
    if state.piles[seat]:
        this_round = cards.worth(score(state.piles[seat]))
        labels.append(Label(width, 0, this_round, GOLD, size + 2, True, "right", 32 * at.scale))
    return Piece(f"name {seat}", left, top + height / 4, tuple(labels))


def _piles(state: Plague, seat: int, area: Area, scale: float) -> Iterator[Piece]:
    piles, width = state.piles[seat], cards.SMALL_WIDTH * scale
    # A cured plague shows beside the Priest, crossed out.
    shown: list[Card] = []
    for top in piles:
        shown += [state.cured, top] if top.suit == PRIEST and state.cured else [top]
    pitch = min(1.1 * width, (area.width - width) / max(1, len(shown) - 1))
    for place, top in enumerate(shown):
        x, y = area.x + width / 2 + pitch * place, area.middle[1]
        if top == state.cured:
            crossed = *cards.small(top, top.points), Line(((-13, 20), (13, -20)), GOLD, 3)
            yield Piece(f"card {top}", x + pitch / 4, y, crossed, scale, 0.7)
        else:
            yield Piece(f"card {top}", x, y, cards.small(top, top.points + top.bonus(piles)), scale)


def hand_and_pile(space: Space, count: int, seat: int) -> tuple[Point, Point]:
    """Where a player's cards fly from, and where a trick that they win flies to."""
    at = place_of(space, count, seat)
    return at.held.middle, at.piles.middle
