"""Trials of any experiment that is made of stages. They are sorted by its first two events."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from random import Random
from typing import NamedTuple

from markupsafe import Markup

from rules_explorer.course.content import scenes
from rules_explorer.course.model.diagrams.diagram import Cell
from rules_explorer.course.model.diagrams.drawing import figure, shown
from rules_explorer.course.model.diagrams.story import Story
from rules_explorer.course.model.diagrams.two_events import TwoWayTable
from rules_explorer.course.model.experiment import Dial, Experiment, Frame
from rules_explorer.course.model.prose import Words
from rules_explorer.drawing.scene import Shape
from rules_explorer.ui.markup import paragraph, percent
from rules_kernel.stats.chances import Chances
from rules_kernel.stats.experiment import Outcome
from rules_kernel.text import Text, _

BOTH, ONLY_FIRST, ONLY_SECOND, NEITHER = 1, 2, 3, 4  # a trial's value, if there are two events
REGIONS = {"1 1": BOTH, "1 2": ONLY_FIRST, "2 1": ONLY_SECOND, "2 2": NEITHER}  # by a table's keys
Faces = Callable[[Outcome], Sequence[tuple[Shape, ...]]]  # the pieces that show an outcome


@dataclass(frozen=True)
class Way:
    """One way to play the trials."""

    name: Text
    story: Story

    def value(self, *outcome: object) -> int:
        """With one event it is 1 or 0, for yes or no."""
        first, *second = (bool(event.happens(*outcome)) for event in self.story.events[:2])
        return NEITHER - 2 * first - second[0] if second else int(first)

    @cached_property
    def table(self) -> tuple[list["Trial"], list[float]]:
        """Every trial, with the chances added up, which makes drawing one quick."""
        outcomes = self.story.experiment.outcomes
        trials = [Trial(outcome, self.value(*outcome)) for outcome in outcomes]
        return trials, list(accumulate(map(float, outcomes.values())))


class Trial(NamedTuple):
    outcome: Outcome
    value: int


class Staged(Experiment):
    measure, wanted, action = _("Outcome"), 10, _("Reveal")

    def __init__(
        self,
        question: str,
        ways: Mapping[str, Way],
        faces: Faces | None = None,
        follows_either: bool = False,  # and not both
        dial: Dial | None = None,
        turn: Callable[[int], Experiment] | None = None,  # given the dial's setting
    ) -> None:
        self.question, self.ways, self.faces = question, ways, faces
        self.rules = {rule: way.name for rule, way in ways.items()}
        self.dial, self._turn = dial, turn
        first, *second = next(iter(ways.values())).story.events[:2]
        self.names: dict[int, Words] = {1: first.name, 0: first.complement.name}
        self.scoring, followed = {BOTH}, first
        if second:
            only = _("only {event}")
            self.names = {BOTH: _("both"), ONLY_FIRST: only.fill(event=first.name)}
            self.names |= {ONLY_SECOND: only.fill(event=second[0].name), NEITHER: _("neither")}
            followed = first.either(second[0]) if follows_either else first.both(second[0])
            self.scoring |= {ONLY_FIRST, ONLY_SECOND} if follows_either else set()
        self.followed = _("Share with “{event}”", event=followed.name)

    @property
    def codes(self) -> Text:
        """How a trial is written on paper and in a file."""
        codes = [_("{code} for {name}", code=code, name=name) for code, name in self.names.items()]
        return _("Write {codes}.", codes=codes)

    def turned(self, setting: int) -> Experiment:
        return self._turn(setting) if self._turn else self

    def deal(self, rng: Random, rule: str) -> Trial:
        trials, added_up = self.ways[rule].table
        return rng.choices(trials, cum_weights=added_up)[0]

    def value(self, dealt: Trial) -> int:
        return dealt.value

    def frames(self, dealt: Trial, rule: str) -> list[Frame]:
        story = self.ways[rule].story
        names = [story.name(result) for result in dealt.outcome]
        faces = self.faces(dealt.outcome) if self.faces else [scenes.token(name) for name in names]
        said = [_("What will it be?"), *[_("And the next one?")] * (len(faces) - 1)]
        said.append(_("This trial counts as: {outcome}.", outcome=self.names[dealt.value]))
        return [Frame(scenes.turned_up(faces, count), words) for count, words in enumerate(said)]

    def exact(self, rule: str) -> Chances:
        way = self.ways[rule]
        return way.story.experiment.distribution(way.value)

    def outcomes(self, rule: str) -> Collection[int]:
        return {trial.value for trial in self.ways[rule].table[0]}

    def score(self, value: float) -> float:
        return value in self.scoring

    def group(self, value: int, rule: str) -> str:
        return str(self.names[value])

    def listed(self, values: Sequence[int]) -> str:
        counts = Counter(values)
        return str(_("; ")).join(
            f"{name}: {counts[n]}" for n, name in self.names.items() if counts[n]
        )

    def tabulated(self, values: Sequence[int]) -> Markup:
        """The trials as a two-way table, with the two shares that are equal under independence."""
        if NEITHER not in self.names or self.scoring != {BOTH} or not values:
            return Markup()
        table, counts = TwoWayTable(next(iter(self.ways.values())).story), Counter(values)

        def count(key: str) -> int:
            row, column = key.replace("all", "12").split()
            return sum(counts[REGIONS[f"{r} {c}"]] for r in row for c in column)

        def cell(key: str) -> Cell:
            return table.cells[key]._replace(value=Fraction(count(key)))

        told = _("Of the {count} with “{given}”, {share} have “{event}”.")
        lines = [
            told.fill(
                count=count(f"{row} all"),
                given=table.rows[row].name,
                share=percent(count(f"{row} 1") / count(f"{row} all"), 0),
                event=table.columns["1"].name,
            )
            for row in "12"
            if count(f"{row} all")
        ]
        return figure(table, lambda key: shown(cell(key))) + paragraph(*lines)
