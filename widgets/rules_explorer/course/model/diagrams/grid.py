"""The sample-space grid: a row for each result of one stage, and a column for each of another."""

from collections.abc import Hashable, Sequence
from fractions import Fraction
from functools import partial
from itertools import count
from math import gcd

from markupsafe import Markup

from rules_explorer.course.model.diagrams.diagram import (
    ASKED,
    Cell,
    Diagram,
    Relation,
    Slot,
    added,
)
from rules_explorer.course.model.diagrams.story import EVERYTHING, Event
from rules_explorer.course.model.diagrams.two_events import MOST_LINES
from rules_explorer.course.model.prose import Words
from rules_explorer.ui.markup import joined
from rules_kernel import RulesError
from rules_kernel.stats.experiment import Weights, exactly
from rules_kernel.text import _

BLANK_VALUES = 6
COUNTED = f"{ASKED} count"
COUNT_THEM = _("Count the squares of the grid that fit, one row at a time.")
DIVIDE = _("Divide the squares that fit by all the squares that are possible.")


class Grid(Diagram):
    """Each square is equally likely, if the experiment allows. Otherwise each shows its chance.

    A square holds the story's value. With no value, it is ticked if it is in the event.
    """

    title, task = _("Sample-space grid"), _("Fill in the grid.")
    steps = _("Each square is one outcome: its row goes with its column."), COUNT_THEM, DIVIDE

    def build(self) -> None:
        story = self.story
        if story.depth != 2:
            raise RulesError(_("a grid needs an experiment of exactly two stages."))
        self.rows, self.columns, self.is_even = self._sides()
        if max(len(self.rows), len(self.columns)) > MOST_LINES:
            raise RulesError(_("a table can have at most {most} rows or columns.", most=MOST_LINES))
        has_no_twice = self.is_even and story.was_taken_out((self.rows[0],))
        for r, row in enumerate(self.rows, 1):
            for c, column in enumerate(self.columns, 1):
                if (row, column) in story.experiment.outcomes and not (has_no_twice and r == c):
                    self.cells[f"{r} {c}"] = self._square(row, column)
        self.parts = list(self.cells)
        if self.event and self.is_even and not self.given:
            fitting = self.parts_in(self.event)
            name = _("Squares with “{event}”", event=self.event.name)
            mistakes = {len(self.parts) - len(fitting): _("Those do not fit.")}
            self.cells[COUNTED] = Cell(name, Fraction(len(fitting)), self.event, mistakes=mistakes)
            # A student's squares can be counted by their numbers, if those decide the event.
            counter = partial(_count_of, {self.cells[key].value for key in fitting})
            if counter([self.cells[key].value for key in self.parts]) == len(fitting):
                self.relations.append(Relation(COUNTED, self.parts, counter, COUNT_THEM))

    def _sides(self) -> tuple[list[Hashable], list[Hashable], bool]:
        weights = self.story.experiment.weights
        first, seconds = weights[()], [self.story.put_back((one,)) for one in weights[()]]
        rows, columns = _one_for_each(first), _one_for_each(seconds[0])
        taken_out = {self.story.was_taken_out((one,)) for one in first}
        if rows and columns and len(taken_out) == 1 and all(s == seconds[0] for s in seconds):
            return rows, columns, True
        return self.story.results(0), self.story.results(1), False

    def _square(self, row: Hashable, column: Hashable) -> Cell:
        story, event = self.story, self.story.path_event((row, column))
        if not self.is_even:
            chance = story.experiment.outcomes[row, column]
            return Cell(event.name, chance, event, story.chance_written(chance))
        if story.value:
            return Cell(event.name, exactly(story.value(row, column)), event)
        fits = (self.event or EVERYTHING).happens(row, column)
        return Cell(event.name, Fraction(bool(fits)), event, is_tick=True)

    def ways_to(self, event: Event, within: Event) -> list[Relation]:
        if not self.is_even:
            return super().ways_to(event, within)
        share = partial(_share_of, len(self.parts))
        return [Relation(ASKED, [COUNTED], share, DIVIDE)] * (COUNTED in self.cells)

    def working(self) -> Words:
        if COUNTED not in self.cells:
            return super().working()
        told = _("{fitting} of the {squares} squares fit.")
        return told.fill(fitting=self.cells[COUNTED].text, squares=len(self.parts))

    def usual_blanks(self) -> list[str]:
        """Every tick, or a few squares that are spread over the grid."""
        squares = self.parts
        if self.cells[squares[0]].is_tick and not self.event:
            return []
        if not self.cells[squares[0]].is_tick and len(squares) > BLANK_VALUES:
            size = len(squares)
            stride = next(n for n in count(size // BLANK_VALUES + 1) if gcd(n, size) == 1)
            squares = [squares[(1 + n * stride) % size] for n in range(BLANK_VALUES)]
        return [*squares, *self.below]

    def drawn(self, slot: Slot) -> Markup:
        def square(key: str) -> Markup:
            return slot(key) if key in self.cells else Markup('<span class="rx-never">✕</span>')

        story, places = self.story, range(1, len(self.columns) + 1)
        head = joined('<th scope="col">{}</th>', [(story.name(one),) for one in self.columns])
        lines = [
            (story.name(row), joined("<td>{}</td>", [(square(f"{r} {c}"),) for c in places]))
            for r, row in enumerate(self.rows, 1)
        ]
        return Markup(
            '<table class="rx-grid"><tr><td></td><th colspan="{}">{}</th></tr>'
            '<tr><th scope="col">{}</th>{}</tr>{}</table>'
        ).format(
            len(places),
            story.title(1),
            story.title(0),
            head,
            joined('<tr><th scope="row">{}</th>{}</tr>', lines),
        )


def _one_for_each(bag: Weights) -> list[Hashable]:
    """The results, repeated so that all are equally likely. Empty if that takes too many."""
    if len(set(bag.values())) == 1 and max(bag.values()) <= 1:
        return list(bag)
    is_small = sum(bag.values()) <= MOST_LINES and all(n.denominator == 1 for n in bag.values())
    return [result for result, n in bag.items() for _copy in range(int(n))] if is_small else []


def _count_of(wanted: set[Fraction], numbers: Sequence[Fraction]) -> Fraction:
    return Fraction(sum(number in wanted for number in numbers))


def _share_of(whole: int, numbers: Sequence[Fraction]) -> Fraction:
    return added(numbers) / whole
