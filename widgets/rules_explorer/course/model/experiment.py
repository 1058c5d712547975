"""What a class tries in a lesson: how a trial goes, what it looks like, and its exact odds."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from random import Random
from statistics import fmean
from typing import Any, ClassVar, NamedTuple

from markupsafe import Markup

from rules_explorer.drawing.space import Drawing
from rules_explorer.ui.markup import percent
from rules_kernel.stats.chances import Chances
from rules_kernel.stats.intervals import mean_and_margin, wilson
from rules_kernel.text import Text, _

FEWEST_FOR_A_MEAN, SHOWN_VALUES = 30, 16


class Frame(NamedTuple):
    draw: Drawing
    words: Text


class Dial(NamedTuple):
    """The parameter that a student moves in the simulation."""

    label: Text
    low: int
    high: int
    step: int
    start: int


class Experiment(ABC):
    question: str  # its name in files of results
    measure: Text  # what a trial's value is
    rules: Mapping[str, Text]  # the ways to play it, by their names in those files
    wanted: ClassVar[int]  # trials for each student under each rule
    action: ClassVar[Text]  # the button that takes a trial one frame on
    followed: Text  # the average of `score`, which a simulation watches
    is_share: ClassVar[bool] = True
    dial: Dial | None = None

    @abstractmethod
    def deal(self, rng: Random, rule: str) -> Any:
        """All that happens in one trial."""

    @abstractmethod
    def value(self, dealt: Any) -> int: ...

    @abstractmethod
    def frames(self, dealt: Any, rule: str) -> Sequence[Frame]:
        """The trial step by step. The first frame must give nothing away."""

    @abstractmethod
    def exact(self, rule: str) -> Chances: ...

    def turned(self, setting: int) -> "Experiment":
        """The experiment to simulate, with its dial at this setting."""
        return self

    def tabulated(self, values: Sequence[int]) -> Markup:
        """What else these trials show, below their chart."""
        return Markup()

    def outcomes(self, rule: str) -> Collection[int]:
        return self.exact(rule).keys()

    def recorded(self, typed: Fraction) -> Fraction:
        """The value that somebody means by this number."""
        return typed

    def rule_for(self, guess: object) -> str | None:
        """The rule by which a student can try out their guess."""
        return None

    def simulated(self, rng: Random, rule: str) -> int:
        return self.value(self.deal(rng, rule))

    def score(self, value: float) -> float:
        return value

    def exact_score(self, rule: str) -> float:
        return sum(self.score(value) * chance for value, chance in self.exact(rule).items())

    def axis_ends(self) -> tuple[float, float] | None:
        """The range of a chart of the average score, unless that is a share."""
        return None if self.is_share else (0, 2 * float(max(map(self.exact_score, self.rules))))

    def written(self, score: float) -> str:
        return percent(score) if self.is_share else f"{float(score):.1f}"

    def listed(self, values: Sequence[int]) -> str:
        """A student's latest trials."""
        return str(_(", ")).join(map(str, values[-SHOWN_VALUES:]))

    def summary(self, values: Sequence[int]) -> str:
        return self.written(fmean(map(self.score, values))) if values else "–"

    def interval(self, values: Sequence[int]) -> Text | str:
        """The summary's 95% interval. The mean of a handful has no honest one."""
        scores = [float(self.score(value)) for value in values]
        if len(scores) < (1 if self.is_share else FEWEST_FOR_A_MEAN):
            return "–"
        if self.is_share:
            low, high = wilson(sum(scores), len(scores))
        else:
            middle, margin = mean_and_margin(scores)
            low, high = middle - margin, middle + margin
        return _("{low} to {high}", low=self.written(low), high=self.written(high))

    def group(self, value: int, rule: str) -> str:
        """The bar of a chart that a value belongs to."""
        return str(value)

    def allows(self, rule: str) -> bool:
        return rule in self.rules

    def rule_name(self, rule: str) -> Text:
        return self.rules[rule]
