"""How a state came about: a starting point and the moves since."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Origin:
    """The options and setup that a game was started with, as checked plain data."""

    options: Mapping[str, Any]
    setup: Mapping[str, Any]


@dataclass(slots=True, eq=False, repr=False)
class History:
    """A chain of moves, newest first, so that adding one copies nothing."""

    origin: Origin
    move: str = ""
    before: "History | None" = None

    def moves(self) -> list[str]:
        moves, link = [], self
        while link.before:
            moves.append(link.move)
            link = link.before
        return moves[::-1]

    def __reduce__(self) -> tuple[object, ...]:
        # Pickling link by link would overflow the stack in a long game.
        return _chain, (self.origin, self.moves())


def _chain(origin: Origin, moves: Iterable[str]) -> History:
    history = History(origin)
    for move in moves:
        history = History(origin, move, history)
    return history
