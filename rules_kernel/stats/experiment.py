"""An experiment is a row of stages. Its chances are exact, since every outcome is listed."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice
from math import inf, lcm, perm, prod
from numbers import Real
from random import Random
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import RulesError
from rules_kernel.match import Seed, read_seed
from rules_kernel.spelling import quoted
from rules_kernel.text import _

MOST_OUTCOMES, MOST_STAGES, MOST_TRIALS = 100_000, 20, 1_000_000
TOO_MANY = _("an experiment can have at most {most:,} outcomes.", most=MOST_OUTCOMES)

Outcome = tuple[Any, ...]  # one result for each stage
Weights = dict[Any, Fraction]
Bag = Mapping[Any, float | Fraction] | Iterable[Hashable]
Stage = Bag | Callable[..., Bag]
OfOutcome = Callable[..., Any]  # an event or a value: it takes one argument for each stage


class Experiment:
    """Make one with `experiment` or `draws`."""

    def __init__(self, stages: Iterable[Stage]) -> None:
        self.stages = [stage if callable(stage) else _weights(stage) for stage in stages]
        fields.whole_number(len(self.stages), _("the number of stages"), 1, MOST_STAGES)
        if prod(len(stage) for stage in self.stages if not callable(stage)) > MOST_OUTCOMES:
            raise RulesError(TOO_MANY)
        self.weights: dict[Outcome, Weights] = {}  # of the next stage, by the results before it
        # How many equally likely ways lead to each outcome. Whole numbers are quick to add.
        self.ways: dict[Outcome, int] = {(): 1}
        for stage in self.stages:
            self._follow_with(stage)

    def _follow_with(self, stage: Weights | Callable[..., Bag]) -> None:
        if callable(stage):
            size = 0
            for before in self.ways:
                self.weights[before] = _weights(stage(*before))
                if (size := size + len(self.weights[before])) > MOST_OUTCOMES:
                    raise RulesError(TOO_MANY)
            shares = _as_whole_numbers([self.weights[before] for before in self.ways])
        else:
            if len(self.ways) * len(stage) > MOST_OUTCOMES:
                raise RulesError(TOO_MANY)
            self.weights |= dict.fromkeys(self.ways, stage)
            shares = _as_whole_numbers([stage]) * len(self.ways)
        self.ways = {
            (*before, result): so_far * ways
            for (before, so_far), share in zip(self.ways.items(), shares, strict=True)
            for result, ways in share.items()
        }

    @cached_property
    def outcomes(self) -> dict[Outcome, Fraction]:
        """Every outcome, with its chance."""
        total = sum(self.ways.values())
        return {outcome: Fraction(ways, total) for outcome, ways in self.ways.items()}

    def branches(self, *before: Hashable) -> Weights:
        """The chance of each result of the next stage, after these results."""
        return _chances(self.weights[before])

    def distribution(self, value: OfOutcome, given: OfOutcome | None = None) -> Weights:
        """The chance of each value. Raises RulesError if what is `given` cannot happen."""
        found: dict[Any, int] = {}
        for outcome, ways in self.ways.items():
            if given is None or given(*outcome):
                key = value(*outcome)
                found[key] = found.get(key, 0) + ways
        if not found:
            raise RulesError(_("what is given cannot happen in this experiment."))
        with suppress(TypeError):  # values of several kinds have no order
            found = dict(sorted(found.items()))
        return _chances(found)

    def chance(self, event: OfOutcome, given: OfOutcome | None = None) -> Fraction:
        """The chance that the event happens."""
        happens = self.distribution(lambda *outcome: bool(event(*outcome)), given)
        return happens.get(True, Fraction(0))

    def expected(self, value: OfOutcome, given: OfOutcome | None = None) -> Fraction:
        """The value's average in the long run."""
        chances = self.distribution(value, given).items()
        return sum((exactly(number) * chance for number, chance in chances), Fraction(0))

    def simulate(self, trials: int, seed: Seed | None = None) -> list[Outcome]:
        """The outcomes of so many trials. The same seed gives the same outcomes."""
        rng = Random(None if seed is None else read_seed(seed))
        trials = fields.whole_number(trials, "trials", 1, MOST_TRIALS)
        return rng.choices(list(self.outcomes), list(map(float, self.outcomes.values())), k=trials)

    def __repr__(self) -> str:
        return f"Experiment(stages={len(self.stages)}, outcomes={len(self.ways)})"


def experiment(*stages: Stage) -> Experiment:
    """Make an experiment from its stages.

    A stage maps its results to weights, as in `{"red": 3, "blue": 2}`, or lists results that are
    equally likely, as in `range(1, 7)`. It can also be a function from the earlier results to
    either. Raises RulesError for a bad weight, and for more than 100,000 outcomes.
    """
    return Experiment(stages)


def draws(bag: Bag, count: int, replace: bool = False) -> Experiment:
    """Draw so many things from a bag, one at a time. With `replace`, each goes back at once."""
    return Experiment(drawing(bag, count, replace))


def drawing(bag: Bag, count: int, replace: bool) -> list[Stage]:
    """The stages of so many draws."""
    full = _weights(bag)
    count = fields.whole_number(count, _("the number of draws"), 1, MOST_STAGES)
    if fields.truth(replace, "replace"):
        return [full] * count
    if any(weight.denominator != 1 for weight in full.values()):
        raise RulesError(_("a bag must hold a whole number of each thing."))
    if count > (size := sum(full.values())):
        told = _("you cannot draw {count} from a bag of {size}.", count=count, size=size)
        raise RulesError(told)
    if perm(len(full), count) > MOST_OUTCOMES:
        raise RulesError(TOO_MANY)

    def left(*drawn: Hashable) -> Weights:
        return {thing: number - drawn.count(thing) for thing, number in full.items()}

    return [left] * count


def _weights(bag: Bag) -> Weights:
    """Check a stage's weights, and leave out the results that cannot happen."""
    if isinstance(bag, str) or not isinstance(bag, Iterable):
        raise fields.wrong(_("a stage"), _("a list of results, or results with weights"), bag)
    results = list(islice(bag, MOST_OUTCOMES + 1))
    if len(results) > MOST_OUTCOMES:
        raise RulesError(TOO_MANY)
    counted = bag if isinstance(bag, Mapping) else Counter(results)
    for result, weight in counted.items():
        if not isinstance(weight, Real) or not 0 <= float(weight) < inf:
            place = _("the weight of {result}", result=quoted(result))
            raise fields.wrong(place, _("a number that is 0 or more"), weight)
    if not any(counted.values()):
        raise RulesError(_("a stage needs at least one result that can happen."))
    return {result: exactly(weight) for result, weight in counted.items() if weight}


def _chances(weights: Mapping[Any, int | Fraction]) -> Weights:
    total = sum(weights.values())
    return {result: Fraction(weight, total) for result, weight in weights.items()}


def _as_whole_numbers(bags: list[Weights]) -> list[dict[Any, int]]:
    """The same chances, as whole numbers that have the same total in every bag."""
    chances = list(map(_chances, bags))
    total = lcm(*(chance.denominator for bag in chances for chance in bag.values()))
    return [{result: int(chance * total) for result, chance in bag.items()} for bag in chances]


def exactly(number: float | Fraction) -> Fraction:
    """The number as a fraction. A float counts as it is written, so 0.1 is a tenth."""
    return Fraction(str(number) if isinstance(number, float) else number)
