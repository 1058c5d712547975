"""An experiment with the words for its stages, results and events."""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from hashlib import sha256
from math import lcm, prod
from typing import Any, NamedTuple

from rules_explorer.course.model.prose import Words
from rules_kernel import RulesError
from rules_kernel.stats.experiment import Experiment, OfOutcome, Outcome, Weights
from rules_kernel.text import Text, _

MOST_OUTCOMES = 5_000  # in a picture
LONGEST_NUMBER = 9  # characters that fit in a cell
Outcomes = frozenset[Outcome]


class Event(NamedTuple):
    name: Words
    happens: OfOutcome
    otherwise: Words = ""  # the name of its complement, if it has one of its own

    @property
    def complement(self) -> "Event":
        name = self.otherwise or _("not {event}", event=self.name)
        return Event(name, lambda *outcome: not self.happens(*outcome), self.name)

    def both(self, other: "Event") -> "Event":
        name = _("{one} and {other}", one=self.name, other=other.name)
        return Event(name, lambda *outcome: self.happens(*outcome) and other.happens(*outcome))

    def either(self, other: "Event") -> "Event":
        name = _("{one} or {other}", one=self.name, other=other.name)
        return Event(name, lambda *outcome: self.happens(*outcome) or other.happens(*outcome))


EVERYTHING = Event(_("Total"), lambda *_outcome: True)


@dataclass(frozen=True, eq=False)
class Story:
    experiment: Experiment
    stages: Sequence[Words] = ()  # their titles
    events: Sequence[Event] = ()
    names: Mapping[Any, Words] = field(default_factory=dict)  # of results
    value: OfOutcome | None = None  # a number that each outcome gives, such as a total
    total: int | None = None  # how many trials or people are counted

    def __post_init__(self) -> None:
        if len(self.experiment.ways) > MOST_OUTCOMES:
            told = _("a picture can show at most {most:,} outcomes.", most=MOST_OUTCOMES)
            raise RulesError(told)

    @property
    def depth(self) -> int:
        return len(self.experiment.stages)

    def title(self, stage: int) -> Words:
        is_named = stage < len(self.stages)
        return self.stages[stage] if is_named else _("Stage {number}", number=stage + 1)

    def name(self, result: Hashable) -> Words:
        return self.names.get(result, str(result))

    def results(self, stage: int) -> list[Hashable]:
        return list(dict.fromkeys(outcome[stage] for outcome in self.experiment.outcomes))

    def result_event(self, stage: int, result: Hashable) -> Event:
        name = _("{stage}: {result}", stage=self.title(stage), result=self.name(result))
        return Event(name, lambda *outcome: outcome[stage] == result)

    def path_event(self, path: Outcome) -> Event:
        name = _("{results}", results=[self.name(result) for result in path])
        return Event(name, lambda *outcome: outcome[: len(path)] == path)

    def outcomes(self, event: Event) -> Outcomes:
        return frozenset(one for one in self.experiment.outcomes if event.happens(*one))

    def chance(self, outcomes: Iterable[Outcome]) -> Fraction:
        return sum((self.experiment.outcomes[outcome] for outcome in outcomes), Fraction(0))

    def count(self, event: Event) -> Fraction:
        """How many of the counted trials are expected to give this event."""
        return self.counted * self.chance(self.outcomes(event))

    @cached_property
    def counted(self) -> int:
        """The total, if one was given. Otherwise it is a number that makes every count whole."""
        return self.total or self.ways

    @cached_property
    def ways(self) -> int:
        """The number of equally likely ways, such as 5 × 4 for two draws from five things."""
        weights, outcomes = self.experiment.weights, self.experiment.outcomes
        sizes = (
            prod(sum(weights[one[:n]].values()) for n in range(self.depth)) for one in outcomes
        )
        return lcm(*(chance.denominator for chance in outcomes.values()), *map(_whole, sizes))

    def was_taken_out(self, before: Outcome) -> bool:
        """Whether the next stage draws from the last one's bag, without the thing just drawn."""
        if not before:
            return False
        bag = self.experiment.weights[before[:-1]]
        left = {result: count - (result == before[-1]) for result, count in bag.items()}
        return self.experiment.weights[before] == {one: n for one, n in left.items() if n}

    def put_back(self, before: Outcome) -> Weights:
        """The next stage's weights, if all that was drawn from its bag had gone back."""
        while self.was_taken_out(before):
            before = before[:-1]
        return self.experiment.weights[before]

    def branch_written(self, path: Outcome) -> str:
        """The chance of a path's last step, not cancelled down, so that its counts show."""
        weights = self.experiment.weights[path[:-1]]
        return written_share(weights[path[-1]], sum(weights.values(), Fraction(0)))

    def chance_written(self, chance: Fraction) -> str:
        if self.total:
            return written_share(chance * self.total, Fraction(self.total))
        weights = (n for bag in self.experiment.weights.values() for n in bag.values())
        is_counted = all(weight.denominator == 1 for weight in weights)
        return (
            written_share(chance * self.ways, Fraction(self.ways))
            if is_counted
            else written(chance)
        )

    def mask(self, outcomes: Outcomes) -> str:
        """The outcomes as the bits of a number, which is how the browser knows them."""
        bits = "".join("01"[outcome in outcomes] for outcome in reversed(self.experiment.outcomes))
        return hex(int(bits, 2))

    @cached_property
    def fingerprint(self) -> str:
        """The same for every picture of one experiment, so that they light up together."""
        return sha256(ascii(self.experiment.outcomes).encode()).hexdigest()[:12]


def _whole(size: Fraction | int) -> int:
    return int(size) if size.denominator == 1 else 1


def written(number: Fraction) -> str:
    """A short decimal if that is exact, or else a short fraction, or else four figures."""
    digits = f"{float(number):.{LONGEST_NUMBER}g}"
    forms = [digits] * (Fraction(digits) == number) + [str(number)]
    short = (form for form in forms if len(form) <= LONGEST_NUMBER or number.denominator == 1)
    return next(short, f"{float(number):.4g}").replace("-", "−")


def written_share(part: Fraction, whole: Fraction) -> str:
    share = f"{part}/{whole}"
    is_plain = part.denominator == whole.denominator == 1 < whole and len(share) <= LONGEST_NUMBER
    return share if is_plain else written(part / whole)


def chance_named(event: Event, given: Event | None = None) -> Text:
    if given is None:
        return _("Chance of “{event}”", event=event.name)
    return _("Chance of “{event}”, given “{given}”", event=event.name, given=given.name)
