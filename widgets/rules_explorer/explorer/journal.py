"""What is stored of a game, so that a move costs the same however long the game is.

A short game is its scenario `file`. A long one is a list of `parts`, which are entries of their
own and never change, and the `steps` since. The first part is a file, and each other is a list of
steps. A step is how many moves of the line in view stayed, and the moves that then follow.
"""

from typing import Any
from uuid import uuid4

from rules_explorer.ui.page.store import Store
from rules_kernel import Match, RulesError, loads
from rules_kernel.match import Node
from rules_kernel.text import _

PARTS = "game parts/"  # in the store
SHORT = 200  # moves, in all branches together
MOVES_IN_A_PART = 100


def _line(end: Node) -> list[Node]:
    return list(end.ancestry())[::-1]


class Journal:
    """Follows one match. `kept` is the entry that it was read from, if it was."""

    def __init__(self, store: Store, match: Match, kept: dict[str, Any] | None = None) -> None:
        self.store, self.match, kept = store, match, kept or {}
        self._parts, self._steps = kept.get("parts", []), kept.get("steps", [])
        self._line, self._size = _line(match.node.tip()), match.size

    def entry(self) -> dict[str, Any]:
        """Store any new part, and give the rest of the game, for its own entry."""
        match = self.match
        if match.size <= SHORT:
            return {"file": match.dumps()}
        line = _line(match.node.tip())
        is_all_in_line = sum(node.number > self._size for node in line) == match.size - self._size
        is_lean = 0 < len(self._parts) * MOVES_IN_A_PART <= 4 * match.size
        if not (is_all_in_line and is_lean and all(self.store.get(PARTS + p) for p in self._parts)):
            self._parts, self._steps, self._line = [], [], _line(match.node)
            self._add_part(match.dumps())
        stayed = sum(ours is theirs for ours, theirs in zip(line, self._line, strict=False))
        if moves := [node.move for node in line[stayed:]]:
            self._steps = [*self._steps, [stayed - 1, moves]]
        if sum(len(moves) for _stayed, moves in self._steps) >= MOVES_IN_A_PART:
            self._add_part(self._steps)
        self._line, self._size = line, match.size
        in_view = match.node.move_count, match.steps_left, match.seats, match.title
        return {"parts": self._parts, "steps": self._steps, "in_view": in_view}

    def _add_part(self, content: object) -> None:
        self._parts, self._steps = [*self._parts, uuid4().hex[:12]], []
        self.store.keep({PARTS + self._parts[-1]: content})


def read(store: Store, kept: dict[str, Any]) -> Match:
    """Play through a kept game. Raises `RulesError` if it is damaged."""
    if "file" in kept:
        return loads(kept["file"])
    file, *earlier = parts = [store.get(PARTS + part) for part in kept["parts"]]
    if not all(parts):
        raise RulesError(_("A part of that game is missing, so it cannot be opened."))
    match = loads(file)
    line = _line(match.node.tip())
    for stayed, moves in (step for steps in (*earlier, kept["steps"]) for step in steps):
        match.node = line[stayed]
        line[stayed + 1 :] = map(match.play, moves)
    count, match.steps_left, seats, match.title = kept["in_view"]
    match.node, match.seats = line[count], tuple(seats)
    return match
