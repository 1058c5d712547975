"""What all diagrams share: cells with exact values, and the sums that tie them together."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from types import MappingProxyType
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from rules_explorer.course.model.diagrams.story import (
    EVERYTHING,
    Event,
    Story,
    chance_named,
    written,
    written_share,
)
from rules_explorer.course.model.diagrams.usual import usual_mistakes, working_for
from rules_explorer.course.model.prose import Words
from rules_kernel.text import Text, _

ASKED = "asked"  # the key of the cell below a diagram, for what is worked out from it
FROM_THE_DIAGRAM = _("Find the parts of the diagram that count, and use the numbers in them.")
Mistakes = Mapping[Any, Words]  # what to say to each wrong number
Slot = Callable[[str], Markup]  # draws the cell with this key
Combine = Callable[[Sequence[Fraction]], Fraction]


class Cell(NamedTuple):
    name: Words
    value: Fraction
    event: Event  # which it stands for
    chance: str = ""  # how its value is written, if that is a chance
    given: Event | None = None
    mistakes: Mistakes = MappingProxyType({})
    is_tick: bool = False  # its value is 1 or 0

    @property
    def text(self) -> str:
        return "●" * int(self.value) if self.is_tick else self.chance or written(self.value)


class Relation(NamedTuple):
    """One cell is worked out from others. This is how an error is carried forward."""

    result: str
    parts: Sequence[str]
    combine: Combine
    advice: Text  # for a student whose cells break it

    @property
    def finds(self) -> set[str]:
        """The cells that it can give. Only a sum can be worked backwards."""
        is_a_sum = self.combine in (added, the_rest_of_one)
        return {self.result, *(self.parts if is_a_sum else ())}


def added(numbers: Sequence[Fraction]) -> Fraction:
    return sum(numbers, Fraction(0))


def the_rest_of_one(numbers: Sequence[Fraction]) -> Fraction:
    return 1 - added(numbers)


class Diagram(ABC):
    """With an `event`, it also has a cell for that event's chance."""

    title: ClassVar[Text]
    task: ClassVar[Text]  # for whoever fills it in
    steps: ClassVar[Sequence[Text]]  # by which that is done

    def __init__(
        self, story: Story, event: Event | None = None, given: Event | None = None
    ) -> None:
        self.story, self.event, self.given = story, event, given
        self.cells: dict[str, Cell] = {}  # in the order in which a student meets them
        self.relations: list[Relation] = []
        self.parts: list[str] = []  # the cells that share all the outcomes out between them
        self.build()
        if event:
            self._ask(event, given)

    @abstractmethod
    def build(self) -> None:
        """Fill in `cells`, `relations` and `parts`."""

    @abstractmethod
    def drawn(self, slot: Slot) -> Markup:
        """The diagram as HTML, without the cells below it."""

    def usual_blanks(self) -> list[str]:
        """The cells that a student fills in, unless the question names others."""
        return list(self.cells)

    def parts_in(self, event: Event) -> list[str]:
        wanted = self.story.outcomes(event)
        return [key for key in self.parts if self.story.outcomes(self.cells[key].event) <= wanted]

    def working(self) -> Words:
        return working_for(self.story, self.event, self.given) if self.event else ""

    @property
    def below(self) -> list[str]:
        return [key for key in self.cells if key.startswith(ASKED)]

    def count_cell(self, event: Event, mistakes: Mistakes | None = None) -> Cell:
        return Cell(event.name, self.story.count(event), event, mistakes=mistakes or {})

    def _ask(self, event: Event, given: Event | None) -> None:
        story = self.story
        chance = story.experiment.chance(event.happens, given.happens if given else None)
        mistakes = usual_mistakes(story, event, given)
        whole = story.count(given or EVERYTHING)
        said = written_share(chance * whole, whole) if given else story.chance_written(chance)
        self.cells[ASKED] = Cell(chance_named(event, given), chance, event, said, given, mistakes)
        self.relations += self.ways_to(event.both(given or EVERYTHING), given or EVERYTHING)

    def ways_to(self, event: Event, within: Event) -> list[Relation]:
        """The ways in which the asked chance follows from the other cells."""
        above, below = self._ways_to_count(event), self._ways_to_count(within)
        if within is EVERYTHING and self.cells[self.parts[0]].chance:
            return [Relation(ASKED, keys, added, FROM_THE_DIAGRAM) for keys in above]
        return [
            Relation(ASKED, [*top, *bottom], _share_of_first(len(top)), FROM_THE_DIAGRAM)
            for top in above
            for bottom in below
        ]

    def _ways_to_count(self, event: Event) -> list[list[str]]:
        """The parts that make up an event, and any total that is the event by itself."""
        wanted = self.story.outcomes(event)
        cells = {
            key: cell
            for key, cell in self.cells.items()
            if key not in self.below and not cell.given
        }
        held = {key: self.story.outcomes(cell.event) for key, cell in cells.items()}
        inside = self.parts_in(event)
        fits = frozenset().union(*(held[key] for key in inside)) == wanted
        return [inside] * fits + [[key] for key in held if held[key] == wanted and [key] != inside]


def _share_of_first(count: int) -> Combine:
    def share(numbers: Sequence[Fraction]) -> Fraction:
        whole = added(numbers[count:])
        return added(numbers[:count]) / whole if whole else Fraction(-1)

    return share
