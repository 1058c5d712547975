"""A bar for the chance of each value that an experiment can give."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from math import ceil
from operator import mul

from markupsafe import Markup

from rules_explorer.course.model import advice
from rules_explorer.course.model.diagrams.diagram import (
    ASKED,
    Cell,
    Diagram,
    Relation,
    Slot,
    added,
    the_rest_of_one,
)
from rules_explorer.course.model.diagrams.story import EVERYTHING, Event, written
from rules_explorer.course.model.prose import Words, maths
from rules_explorer.ui.markup import joined
from rules_kernel import RulesError
from rules_kernel.stats.experiment import OfOutcome, exactly
from rules_kernel.text import _

MOST_BARS, MOST_WITH_FIGURES = 41, 11
MEAN = f"{ASKED} mean"
ADD_TO_ONE = _("The chances of all the values must add up to 1.")
WEIGH = _("Multiply each value by its chance, and add.")


class Distribution(Diagram):
    """The story's value is called X. Its expected value stands below the bars."""

    title, task = _("Distribution"), _("Fill in the chance of each value of X.")
    steps = _("For each value of X, list the ways to get it, and add their chances."), WEIGH

    def build(self) -> None:
        story = self.story
        if not story.value:
            raise RulesError(_("a distribution needs a number for each outcome, such as a total."))
        chances = story.experiment.distribution(story.value)
        if len(chances) > MOST_BARS:
            raise RulesError(_("a distribution can show at most {most} values.", most=MOST_BARS))
        self.values = [exactly(value) for value in chances]
        mistakes = {Fraction(1, len(chances)): advice.NOT_EQUALLY_LIKELY}
        for place, (value, chance) in enumerate(chances.items(), 1):
            name = _("{results}", results=f"X = {written(exactly(value))}")
            event = Event(name, partial(_gives, story.value, value))
            said = story.chance_written(chance)
            self.cells[str(place)] = Cell(name, chance, event, said, mistakes=mistakes)
        self.parts = list(self.cells)
        self.relations.append(
            Relation(self.parts[-1], self.parts[:-1], the_rest_of_one, ADD_TO_ONE)
        )
        mean, plain_mean = story.experiment.expected(story.value), added(self.values) / len(chances)
        name = _("Expected value of X")
        self.cells[MEAN] = Cell(name, mean, EVERYTHING, mistakes={plain_mean: advice.UNWEIGHTED})
        self.relations.append(Relation(MEAN, self.parts, self._mean, WEIGH))

    def usual_blanks(self) -> list[str]:
        if len(self.parts) > MOST_WITH_FIGURES:
            told = _("a distribution to fill in can have at most {most} values.")
            raise RulesError(told.fill(most=MOST_WITH_FIGURES))
        return super().usual_blanks()

    def working(self) -> Words:
        cells = zip(self.values, map(self.cells.__getitem__, self.parts), strict=True)
        return maths(" + ".join(f"{written(value)} × {cell.text}" for value, cell in cells))

    def _mean(self, chances: Sequence[Fraction]) -> Fraction:
        return added([*map(mul, self.values, chances)])

    def drawn(self, slot: Slot) -> Markup:
        """The style sheet gives each bar the height of the number in its cell."""
        tallest = max(self.cells[key].value for key in self.parts)
        if len(self.parts) <= MOST_WITH_FIGURES:
            tallest = Fraction(ceil(2 * tallest), 2)  # or the page would hold an answer
        bars = [
            (slot(key), written(value)) for key, value in zip(self.parts, self.values, strict=True)
        ]
        return Markup('<div class="rx-distribution {}" style="--tallest: {:.4f}">{}</div>').format(
            "rx-many" * (len(bars) > MOST_WITH_FIGURES),
            float(tallest),
            joined("<div>{}<b>{}</b></div>", bars),
        )


def _gives(value: OfOutcome, wanted: object, *outcome: object) -> bool:
    return bool(value(*outcome) == wanted)
