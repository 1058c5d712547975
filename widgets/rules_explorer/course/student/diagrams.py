"""Finished diagrams of one experiment, in a lesson or in any notebook."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from rules_explorer.course.model.diagrams.drawing import DIAGRAMS, all_that_suit, as_text, linked
from rules_explorer.course.model.diagrams.story import Event, Story
from rules_explorer.course.model.lesson import Diagrams
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.ui.controls import html, row
from rules_explorer.ui.markup import grid, percent
from rules_kernel import fields
from rules_kernel.stats.experiment import Experiment, OfOutcome
from rules_kernel.text import _

MOST_EVENTS, LARGEST_TOTAL = 8, 10**9
RUNS = 10, 100, 10_000


class DiagramsPart(PartPanel):
    def __init__(self, part: Diagrams, book: Book) -> None:
        super().__init__(book)
        self.diagrams = part.diagrams
        self.lay_out(html(linked(part.story, self.diagrams, part.offers_given)))

    def __repr__(self) -> str:
        return "\n\n".join(map(as_text, self.diagrams))


class Pictures(CoursePanel):
    """One diagram; or all that suit the experiment, over a simulation of it."""

    def __init__(self, story: Story, name: str | None) -> None:
        super().__init__()
        self.story = story
        self.diagrams = [DIAGRAMS[name](story)] if name else all_that_suit(story)
        self.results = html()
        buttons = [
            self.button(_("Run {trials:,} trials", trials=n), partial(self._run, n)) for n in RUNS
        ]
        below = () if name else (row(buttons), self.problem, self.results)
        self.widget.add_class("rx-wide")
        self.lay_out(html(linked(story, self.diagrams)), *below)

    def _run(self, trials: int) -> None:
        story = self.story
        seen = Counter(story.experiment.simulate(trials))
        rows = []
        for event in story.events or [story.result_event(0, one) for one in story.results(0)]:
            outcomes = story.outcomes(event)
            times = sum(seen[outcome] for outcome in outcomes)
            rows.append(
                [event.name, times, percent(times / trials), percent(story.chance(outcomes))]
            )
        self.results.value = grid([_("Event"), _("Times"), _("Share of trials"), _("Exact")], rows)

    def __repr__(self) -> str:
        return "\n\n".join(map(as_text, self.diagrams))


def story_of(
    experiment: object,
    events: Mapping[str, OfOutcome] | None = None,
    *,
    stages: Sequence[str] = (),
    value: OfOutcome | None = None,
    total: int | None = None,
) -> Story:
    """Check what a notebook passes. Raises RulesError."""
    if not isinstance(experiment, Experiment):
        raise fields.wrong("experiment", _("made by rk.experiment or rk.draws"), experiment)
    named = {} if events is None else events
    if not isinstance(named, Mapping) or not all(map(callable, named.values())):
        raise fields.wrong("events", _("a dictionary from names to functions"), events)
    fields.whole_number(len(named), _("the number of events"), 0, MOST_EVENTS)
    return Story(
        experiment,
        [str(title) for title in fields.listed(stages, "stages")],
        [Event(str(name), happens) for name, happens in named.items()],
        value=value,
        total=None if total is None else fields.whole_number(total, "total", 1, LARGEST_TOTAL),
    )
