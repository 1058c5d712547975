"""An experiment is a row of stages. Its chances are exact, since every outcome is listed."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from itertools import islice
from math import inf, perm, prod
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
        self.outcomes: dict[Outcome, Fraction] = {(): Fraction(1)}  # with their chances
        for stage in self.stages:
            self.outcomes = self._followed_by(stage)

    def _followed_by(self, stage: Weights | Callable[..., Bag]) -> dict[Outcome, Fraction]:
        longer = {}
        for before, so_far in self.outcomes.items():
            self.weights[before] = _weights(stage(*before)) if callable(stage) else stage
            for result, chance in self.branches(*before).items():
                longer[(*before, result)] = so_far * chance
            if len(longer) > MOST_OUTCOMES:
                raise RulesError(TOO_MANY)
        return longer

    def branches(self, *before: Hashable) -> Weights:
        """The chance of each result of the next stage, after these results."""
        total = sum(self.weights[before].values())
        return {result: weight / total for result, weight in self.weights[before].items()}

    def distribution(self, value: OfOutcome, given: OfOutcome | None = None) -> Weights:
        """The chance of each value. Raises RulesError if what is `given` cannot happen."""
        found: Weights = {}
        for outcome, chance in self.outcomes.items():
            if given is None or given(*outcome):
                key = value(*outcome)
                found[key] = found.get(key, 0) + chance
        if not (total := sum(found.values())):
            raise RulesError(_("what is given cannot happen in this experiment."))
        with suppress(TypeError):  # values of several kinds have no order
            found = dict(sorted(found.items()))
        return {key: chance / total for key, chance in found.items()}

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
        return f"Experiment(stages={len(self.stages)}, outcomes={len(self.outcomes)})"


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


def exactly(number: float | Fraction) -> Fraction:
    """The number as a fraction. A float counts as it is written, so 0.1 is a tenth."""
    return Fraction(str(number) if isinstance(number, float) else number)
