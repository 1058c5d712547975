"""A position in the making: the steps taken so far, and what the rules say of the result.

There are no widgets here. A step is plain data, so an edit can be kept over a reload.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, NamedTuple, Self

from rules_explorer.drawing.space import WIDE, Space
from rules_explorer.explorer.editing.spots import Amount, Editing, Face, Heap, Sheet, Spot, Stock
from rules_explorer.explorer.mistakes import reworded
from rules_kernel import CHANCE, RulesError, ScenarioError
from rules_kernel.coach.judge import by_chance
from rules_kernel.game import find
from rules_kernel.state import State, View
from rules_kernel.text import Text, _

MOST_STEPS = 500
Address = tuple[str, int]  # a spot's id, and the number of one of its parts


class Change(NamedTuple):
    """One step of an edit."""

    verb: str  # "add", "take", "move", "empty", "count" or "switch"
    spot: str
    part: int = 0
    what: Any = None  # the face added, the place taken from, the amount, or the switch's id
    onto: str = ""  # the spot that a piece is moved to


class Fault(NamedTuple):
    cause: Text
    spot: str | None


class Result(NamedTuple):
    """The position after some steps. With a fault, it can be drawn but not played."""

    state: State
    fault: Fault | None = None
    taken_from: Text | None = None  # where the last step found its piece, if not in the box


class Edit:
    def __init__(self, editing: Editing, start: State) -> None:
        self.editing, self.game = editing, find(start.game_id)
        self.results, self.changes = [Result(start)], list[Change]()

    @classmethod
    def of(cls, editing: Editing, view: View[Any], rng: Random) -> Self:
        """Begin from what a seat knows. All else is made up afresh, so no secret can show."""
        state = _restarted(view.sample(rng))
        while state.turn == CHANCE:
            state = state.play(by_chance(state, rng)).state
        return cls(editing, _restarted(state))

    def packed(self) -> dict[str, Any]:
        start = self.results[0].state
        opening = start.players, start.chosen_options, start.as_setup()
        return {"start": opening, "changes": self.changes}

    @classmethod
    def unpacked(cls, editing: Editing, game: str, packed: dict[str, Any]) -> Self:
        edit = cls(editing, find(game).start(*packed["start"]))
        for change in packed["changes"]:
            edit.make(Change(*change))
        return edit

    @property
    def state(self) -> State:
        return self.results[-1].state

    @property
    def fault(self) -> Fault | None:
        return self.results[-1].fault

    def sheet(self, space: Space) -> Sheet:
        return self.editing(self.state, space)

    def undo(self) -> None:
        if self.changes:
            del self.changes[-1], self.results[-1]

    def make(self, change: Change) -> None:
        if len(self.changes) == MOST_STEPS:
            reason = _(
                "An edit can have {most} steps. Start from this position, and edit it again."
            )
            raise RulesError(reason.fill(most=MOST_STEPS))
        sketch = _Sketch(self.editing, self.state)
        sketch.make(change)
        if sketch.state != self.state:
            self.results.append(self._judged(sketch))
            self.changes.append(change)

    def _judged(self, sketch: "_Sketch") -> Result:
        try:
            return Result(_restarted(sketch.state), None, sketch.taken_from)
        except ScenarioError as error:
            declared = {**self.game.options, **self.game.setup_fields()}
            _keys, cause = reworded(error.cause, {key: f.label for key, f in declared.items()})
            place = error.place
            keys = (place.removeprefix("setup."), place.key_and_part()[0]) if place else ()
            blamed = (spot.id for key in keys for spot in sketch.spots.values() if key in spot.keys)
            return Result(sketch.state, Fault(cause, next(blamed, None)), sketch.taken_from)


def _restarted(state: State) -> State:
    """The same position as the opening of a game. Raises ScenarioError if it is impossible."""
    return find(state.game_id).start(state.players, state.chosen_options, state.as_setup())


class _Sketch:
    """Moves pieces about so that there are never more of them than the box holds."""

    def __init__(self, editing: Editing, state: State) -> None:
        self.editing = editing
        self.taken_from: Text | None = None
        self._become(state)

    def _become(self, state: State) -> None:
        self.state = state
        self.spots: dict[str, Spot] = {spot.id: spot for spot in self.editing(state, WIDE).spots}

    def make(self, change: Change) -> None:
        spot, at = self.spots[change.spot], (change.spot, change.part)
        if change.verb == "switch":
            self._become(next(s for s in spot.switches if s.id == change.what).pressed())
        elif isinstance(part := spot.parts[change.part], Amount):
            self._become(part.put(min(max(part.value + change.what, part.low), part.high)))
        elif change.verb == "add":
            self._add(at, change.what)
        elif change.verb == "move":
            self._move(at, change.what, change.onto)
        else:
            gone = range(len(part.held)) if change.verb == "empty" else [change.what]
            home = self._home_for(at)
            self._become(part.put(tuple(f for n, f in enumerate(part.held) if n not in gone)))
            self._send(home, [part.held[place] for place in gone])

    def _heap(self, at: Address) -> Heap:
        heap = self.spots[at[0]].parts[at[1]]
        assert isinstance(heap, Heap)
        return heap

    def _kin(self, at: Address) -> Iterator[tuple[Address, Heap]]:
        """The other heaps of the same stock."""
        stock = self._heap(at).stock
        for spot in self.spots.values():
            for number, part in enumerate(spot.parts):
                if isinstance(part, Heap) and part.stock is stock and (spot.id, number) != at:
                    yield (spot.id, number), part

    def _home_for(self, at: Address) -> Address | None:
        return next((address for address, heap in self._kin(at) if heap.is_home), None)

    def _send(self, home: Address | None, faces: Sequence[Face]) -> None:
        if home and faces:
            self._become(self._heap(home).put((*self._heap(home).held, *faces)))

    def _add(self, at: Address, face: Face) -> None:
        """From the stock's home, or the box, or else from where it lies. The last copy toggles."""
        heap, home = self._heap(at), self._home_for(at)
        holders = {address: other for address, other in self._kin(at) if face in other.held}
        in_play = sum(other.held.count(face) for other in (heap, *holders.values()))
        source = home if home in holders else None
        if not source and heap.stock.copies is not None and in_play >= heap.stock.copies[face]:
            if not holders:
                if heap.stock.copies[face] == 1:
                    self.make(Change("take", *at, heap.held.index(face)))
                return
            source = next(iter(holders))
            self.taken_from = self.spots[source[0]].name
        self._put(at, face)
        if source:
            self._remove(source, heap.stock, face)

    def _move(self, at: Address, place: int, onto: str) -> None:
        heap = self._heap(at)
        target = next((address for address, _heap in self._kin(at) if address[0] == onto), None)
        if target:
            self._put(target, heap.held[place])
            self._remove(at, heap.stock, heap.held[place], place)

    def _put(self, at: Address, face: Face) -> None:
        heap = self._heap(at)
        home = self._home_for(at)
        self._become(heap.put((*heap.held[: heap.room - 1], face)))
        self._send(home, heap.held[heap.room - 1 :])

    def _remove(self, at: Address, stock: Stock, face: Face, place: int | None = None) -> None:
        """Take a piece from where it lay, unless putting it down has cleared that place."""
        for heap in self.spots[at[0]].parts[at[1] :][:1]:
            if isinstance(heap, Heap) and heap.stock.pages == stock.pages and face in heap.held:
                place = heap.held.index(face) if place is None else place
                self._become(heap.put(heap.held[:place] + heap.held[place + 1 :]))
