"""Ideas that a player can carry into the next game, and why one move is better than another.

A game's `ideas.py` lists its own as IDEAS, the most pressing first. An idea measures each move by
itself, and never asks the coach's verdict. So it explains a mistake only where its own figures
favour the better move.
"""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, Generic, NamedTuple

from rules_kernel.game import SHIPPED, find
from rules_kernel.state import FACE_UP, Move, S, View
from rules_kernel.text import Text, _

NO_REASON = _(
    "The coach cannot put the difference into words. Compare the futures of the two moves."
)


class Finding(NamedTuple):
    """What one measure says of one move."""

    merit: float  # more is better
    told: Text  # a whole sentence, which names the move
    sequel: Sequence[Move] = ()  # the moves that would follow it, to be shown on the board


@dataclass(frozen=True)
class Idea(Generic[S]):
    id: str
    title: Text
    advice: Text
    measure: Callable[[View[S], Move], Finding | None]
    margin: float = 1  # the least difference in merit that counts
    # Whether it is about such a pair of moves, from the position, the worse move and the better.
    concerns: Callable[[S, Move, Move], bool] = lambda state, worse, better: True
    further: Callable[[View[S], Move], Finding | None] | None = None  # tried if `measure` fails
    once: bool = False  # a habit, which a review blames only the first time

    def compare(self, view: View[S], worse: Move, better: Move) -> tuple[Finding, Finding] | None:
        """Measure both moves. It gives None unless this idea prefers `better`."""
        if not self.concerns(view.position, worse, better):
            return None
        for measure in filter(None, [self.measure, self.further]):
            against, favour = measure(view, worse), measure(view, better)
            if against and favour and favour.merit - against.merit >= self.margin:
                return against, favour
        return None


@dataclass(frozen=True)
class Contrast:
    """What differs between two moves. It has no findings where the coach has no reason."""

    theme: str | None = None  # the id of an idea
    findings: tuple[Finding, Finding] | None = None  # of the move played, and of the better one

    @property
    def why(self) -> Text:
        if not self.findings:
            return NO_REASON
        played, better = self.findings
        return _("{first} {second}", first=played.told, second=better.told)


@cache
def ideas_of(game_id: str) -> Mapping[str, Idea[Any]]:
    """A game's ideas by id. They are imported only now, because they need NumPy."""
    if (game := find(game_id).id) not in SHIPPED:
        return {}
    return {idea.id: idea for idea in importlib.import_module(f"rules_kernel.{game}.ideas").IDEAS}


def contrast(view: View[Any], played: Move, better: Move) -> Contrast:
    """Explain why `better` beats `played`, from what the seat to move knows."""
    if view.seat == FACE_UP:
        view = view.position.view(view.position.mover)
    for idea in ideas_of(view.position.game_id).values():
        if findings := idea.compare(view, played, better):
            return Contrast(idea.id, findings)
    return Contrast()
