"""Questions on one number that chance gives: its chances, its average, its spread and its luck."""

from fractions import Fraction
from operator import add
from typing import NamedTuple

import rules_kernel as rk
from rules_explorer.course.bank.generator import Setting, sentences, themed
from rules_explorer.course.model import advice
from rules_explorer.course.model.answers import Sense, Unit
from rules_explorer.course.model.diagrams.distribution import WEIGH, Distribution
from rules_explorer.course.model.diagrams.story import Event, Story, written
from rules_explorer.course.model.kinds.chance import chance_of
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.fill_in import FillIn, fill_in
from rules_explorer.course.model.numbers import decimal
from rules_explorer.course.model.prose import maths
from rules_kernel.stats.chances import Chances, mean, standard_deviation
from rules_kernel.text import Text, _

EACH_CHANCE = _("What is the chance of each value?")


class Scored(NamedTuple):
    told: Text
    unknown: Text  # the same, with the counts left out
    quantity: Text
    values: tuple[int, int, int]  # evenly spaced, so that two of them have five totals


SCORED = (
    Scored(
        _(
            "An oven holds {low} devils, worth 0, {middle} coals worth 10 and {high} worth 20. "
            "You draw one coal."
        ),
        _("You draw one coal from an oven, and put it back. A devil is worth 0."),
        _("the coal's worth"),
        (0, 10, 20),
    ),
    Scored(
        _(
            "A spinner has equal sectors. They score 1 ({low} sectors), 3 ({middle} sectors) or 5 "
            "({high} sectors). You spin it once."
        ),
        _("You spin a spinner whose sectors are not equal."),
        _("the score"),
        (1, 3, 5),
    ),
    Scored(
        _(
            "In a survey, {low} homes have no pet, {middle} have one pet and {high} have two. "
            "One of the homes is picked at random."
        ),
        _("For a survey, a home in a town is picked at random."),
        _("the number of pets"),
        (0, 1, 2),
    ),
)


class Counted:
    """A bag of three values, with the sentence that tells of it."""

    def __init__(self, theme: int, low: int, middle: int, high: int) -> None:
        self.scored = scored = SCORED[theme - 1]
        self.told = scored.told.fill(low=low, middle=middle, high=high)
        self.counts = dict(zip(scored.values, (low, middle, high), strict=True))
        self.experiment, self.total = rk.experiment(self.counts), low + middle + high
        self.chances = self.experiment.distribution(int)

    def mean_exercise(self, id: str, question: Text) -> Exercise:
        terms = (f"{value} × {count}/{self.total}" for value, count in self.counts.items())
        return Exercise(
            id,
            question,
            answer=mean(self.chances),
            working=maths(" + ".join(terms)),
            hints=[EACH_CHANCE, WEIGH],
            mistakes={Fraction(sum(self.counts), len(self.counts)): advice.UNWEIGHTED},
            places=2,
            unit=Unit.AMOUNT,
        )


def one_event(id: str, **numbers: int) -> Exercise:
    it = Counted(**numbers)
    least = it.scored.values[1]
    asked = _("What is the chance that {quantity} is {least} or more?")
    asked = asked.fill(quantity=it.scored.quantity, least=least)
    event = Event(_("{least} or more", least=least), lambda value: value >= least)
    return chance_of(id, sentences(it.told, asked), Story(it.experiment), event)


def missing_chance(id: str, theme: int, first: int, second: int) -> Exercise:
    scored, known = SCORED[theme - 1], [Fraction(percent, 100) for percent in (first, second)]
    low, middle, high = scored.values
    one, other = map(written, known)
    asked = _(
        "Here {quantity} is always {low}, {middle} or {high}. The chance of {low} is {one}, and "
        "the chance of {middle} is {other}. What is the chance of {high}?"
    ).fill(quantity=scored.quantity, low=low, middle=middle, high=high, one=one, other=other)
    return Exercise(
        id,
        sentences(scored.unknown, asked),
        answer=1 - sum(known),
        working=maths(f"1 − {one} − {other}"),
        hints=[_("The chances of all the results add up to 1."), _("Take the known ones from 1.")],
        mistakes={sum(known): _("That is the chance that it does not happen.")},
    )


def mean_value(id: str, **numbers: int) -> Exercise:
    it = Counted(**numbers)
    asked = _("What is the expected value of {quantity}?", quantity=it.scored.quantity)
    return it.mean_exercise(id, sentences(it.told, asked))


def observed_mean(id: str, **numbers: int) -> Exercise:
    it = Counted(**numbers)
    asked = _(
        "In {total} trials, {quantity} was {a} ({low} times), {b} ({middle} times) or {c} ({high} "
        "times). Use these results to estimate its expected value."
    ).fill(total=it.total, quantity=it.scored.quantity, **numbers)
    asked = asked.fill(**dict(zip("abc", it.scored.values, strict=True)))
    return it.mean_exercise(id, sentences(it.scored.unknown, asked))


def deviation(id: str, **numbers: int) -> Exercise:
    it = Counted(**numbers)
    centre, spread = decimal(mean(it.chances), 2), standard_deviation(it.chances)
    terms = (f"({value} − {centre})² × {n}/{it.total}" for value, n in it.counts.items())
    asked = _("What is the standard deviation of {quantity}?", quantity=it.scored.quantity)
    return Exercise(
        id,
        sentences(it.told, asked),
        answer=spread,
        working=maths(f"√({' + '.join(terms)})"),
        hints=[
            _("First find the expected value."),
            _(
                "Square each distance from it, weight the squares by their chances, add, and take "
                "the root."
            ),
        ],
        mistakes={spread**2: advice.THE_VARIANCE},
        places=1,
        unit=Unit.AMOUNT,
        sense=Sense.SPREAD,
    )


def distribution(id: str, **numbers: int) -> FillIn:
    it = Counted(**numbers)
    twice = _(
        "Then it is all done again, from the same start. X is {quantity} the first time, plus the "
        "same the second time.",
        quantity=it.scored.quantity,
    )
    story = Story(rk.draws(it.counts, 2, replace=True), value=add)
    return fill_in(id, sentences(it.told, twice, Distribution.task), Distribution(story))


GAMBLES = (
    _("A bet gains {won} chips with chance {chance}, and otherwise loses {lost}."),
    _(
        "At a fair, a spinner wins you {won} tokens with chance {chance}. Otherwise you lose "
        "{lost}."
    ),
    _(
        "An ice-cream stall gains {won} coins on a dry day, and loses {lost} on a wet day. The "
        "chance of a dry day is {chance}."
    ),
)
WEIGH_BOTH = _("Weight the gain and the loss by their chances, to find the expected gain.")


def _gamble(theme: int, won: int, lost: int, percent: int) -> tuple[Text, Chances, str]:
    chance = Fraction(percent, 100)
    told = GAMBLES[theme - 1].fill(won=won, lost=lost, chance=written(chance))
    worked = f"{written(chance)} × {won} − {written(1 - chance)} × {lost}"
    return told, {won: chance, -lost: 1 - chance}, worked


def risky_or_safe(id: str, sure: int, **numbers: int) -> Exercise:
    told, gains, worked = _gamble(**numbers)
    asked = _(
        "A safe choice gains {sure} for certain. On average, how much more does the risky choice "
        "gain? If it gains less, your answer is negative.",
        sure=sure,
    )
    return Exercise(
        id,
        sentences(told, asked),
        answer=mean(gains) - sure,
        working=maths(f"{worked} − {sure}"),
        hints=[WEIGH_BOTH, _("Take away what the safe choice gains.")],
        mistakes=advice.by_number(
            (max(gains) * gains[max(gains)] - sure, _("You have left out what can be lost.")),
            (mean(gains), _("That is the risky choice alone. Take away the safe one.")),
        ),
        places=1,
        unit=Unit.AMOUNT,
    )


def luck(id: str, **numbers: int) -> Exercise:
    told, gains, worked = _gamble(**numbers)
    asked = _(
        "This time it goes well. **Luck** is the result minus the expected result. How much of "
        "the gain is luck?"
    )
    return Exercise(
        id,
        sentences(told, asked),
        answer=max(gains) - mean(gains),
        working=maths(f"{max(gains)} − ({worked})"),
        hints=[WEIGH_BOTH, _("Take that from what really happened.")],
        mistakes=advice.by_number(
            (mean(gains), _("That is the expected result. Luck is the rest.")),
            (max(gains), _("Not all of it is luck. Part of it was to be expected.")),
        ),
        places=1,
        unit=Unit.AMOUNT,
    )


THREE_COUNTS = {
    name: Setting(label, range(2, 101), range(2, 8))
    for name, label in (
        ("low", _("With the lowest value")),
        ("middle", _("With the middle value")),
        ("high", _("With the highest value")),
    )
}
OBSERVED = {name: one._replace(drawn=range(5, 31, 5)) for name, one in THREE_COUNTS.items()}
FEW_COUNTS = {name: one._replace(drawn=range(2, 5)) for name, one in THREE_COUNTS.items()}
KNOWN = Setting(_("Chance (%)"), range(1, 50), range(10, 46, 5))
STAKES = {
    "won": Setting(_("Gain"), range(10, 1001, 10), range(40, 201, 20)),
    "lost": Setting(_("Loss"), range(10, 1001, 10), range(10, 61, 10)),
    "percent": Setting(_("Chance (%)"), range(1, 100), range(20, 81, 10)),
}
SURE = Setting(_("Certain gain"), range(5, 1001, 5), range(10, 41, 5))
GENERATORS = {
    "one event": themed(1, _("A chance by counting"), one_event, **THREE_COUNTS),
    "missing chance": themed(1, _("A missing chance"), missing_chance, first=KNOWN, second=KNOWN),
    "mean value": themed(3, _("An expected value"), mean_value, **THREE_COUNTS),
    "risky or safe": themed(
        4, _("A risky choice or a safe one"), risky_or_safe, **STAKES, sure=SURE
    ),
    "deviation": themed(4, _("A standard deviation"), deviation, **THREE_COUNTS),
    "luck": themed(8, _("How much was luck"), luck, **STAKES),
    "distribution": themed(12, _("A distribution to fill in"), distribution, **FEW_COUNTS),
    "observed mean": themed(12, _("An expected value from results"), observed_mean, **OBSERVED),
}
