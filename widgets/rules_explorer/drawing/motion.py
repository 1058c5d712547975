"""The frames between one scene and the next."""

from collections.abc import Sequence
from math import cos, dist, pi, sin

from rules_explorer.drawing.scene import Piece

HIGHEST_HOP = 26


def frames(old: Sequence[Piece], new: Sequence[Piece], count: int) -> list[list[Piece]]:
    """The frames after `old` and before `new`: none if nothing moves."""
    before = {piece.id: piece for piece in old}
    _spare_twins_a_swap(before, new)
    still, flights = [], []
    for piece in new:
        start = before.pop(piece.id, None)
        if start is None and piece.source:
            start = piece._replace(x=piece.source[0], y=piece.source[1])
        if start and (_pose(start) != _pose(piece) or _turns_over(start, piece)):
            flights.append((start, piece))
        else:
            still.append(piece)
    for piece in before.values():
        if piece.exit:
            flights.append((piece, piece._replace(x=piece.exit[0], y=piece.exit[1], opacity=0)))
    times = [step / (count + 1) for step in range(1, count + 1)] if flights else []
    return [still + [_between(start, end, time) for start, end in flights] for time in times]


def _spare_twins_a_swap(before: dict[str, Piece], new: Sequence[Piece]) -> None:
    """Let two twins start from each other's places, if that is the shorter way."""

    def way(start: Piece, end: Piece) -> float:
        return dist((start.x, start.y), (end.x, end.y))

    firsts: dict[str, Piece] = {}
    for piece in new:
        if piece.kind and piece.id in before:
            twin = firsts.setdefault(piece.kind, piece)
            own, other = before[piece.id], before[twin.id]
            if way(other, piece) + way(own, twin) < (way(own, piece) + way(other, twin)) / 2:
                before[piece.id], before[twin.id] = other, own


def _pose(piece: Piece) -> tuple[float, ...]:
    return piece.x, piece.y, piece.scale, piece.opacity


def _turns_over(start: Piece, end: Piece) -> bool:
    return end.flips and start.shapes != end.shapes


def _between(start: Piece, end: Piece, time: float) -> Piece:
    eased = (1 - cos(pi * time)) / 2
    x, y, scale, opacity = (
        a + (b - a) * eased for a, b in zip(_pose(start), _pose(end), strict=True)
    )
    hop = sin(pi * eased) * min(HIGHEST_HOP, dist((start.x, start.y), (end.x, end.y)) / 6)
    piece = end._replace(
        x=round(x, 1), y=round(y - hop, 1), scale=round(scale, 3), opacity=round(opacity, 2)
    )
    if not _turns_over(start, end):
        return piece
    shapes = start.shapes if eased < 0.5 else end.shapes
    return piece._replace(shapes=shapes, narrowing=round(max(0.05, abs(cos(pi * eased))), 2))
