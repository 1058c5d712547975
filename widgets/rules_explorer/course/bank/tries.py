"""Questions on one trial that is repeated, with the same chance each time."""

from fractions import Fraction
from itertools import count
from math import comb, sqrt
from typing import NamedTuple

from rules_explorer.course.bank.fire import RAISED
from rules_explorer.course.bank.generator import Setting, sentences, themed
from rules_explorer.course.bank.others import MARGIN
from rules_explorer.course.model import advice
from rules_explorer.course.model.answers import Sense, Unit
from rules_explorer.course.model.diagrams.story import written
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.numbers import decimal
from rules_explorer.course.model.prose import maths
from rules_kernel.fields import whole_number
from rules_kernel.stats.chances import chance_that, with_replacement
from rules_kernel.text import Text, _

ONE_ORDER = _("That is for one order. Multiply by the number of orders.")
ALL_FAIL_FIRST = _("First find the chance that it never happens.")


class Repeated(NamedTuple):
    told: Text
    success: Text
    successes: Text
    trials: Text


REPEATED = (
    Repeated(
        _("One coal in {one_in} is a devil, and each coal goes back after it is drawn."),
        _("a devil"),
        _("devils"),
        _("draws"),
    ),
    Repeated(
        _("A spinner has {one_in} equal sectors, and one of them shows a star."),
        _("a star"),
        _("stars"),
        _("spins"),
    ),
    Repeated(
        _("In one town it rains on one day in {one_in}. Take the days to be independent."),
        _("rain"),
        _("rainy days"),
        _("days"),
    ),
)


def _told(theme: int, asked: Text, one_in: int = 0, **numbers: object) -> Text:
    """The question in a theme's words. With `one_in`, the chance is told first."""
    told, success, successes, trials = REPEATED[theme - 1]
    asked = asked.fill(success=success, successes=successes, trials=trials, **numbers)
    return sentences(told.fill(one_in=one_in), asked) if one_in else asked


def power(chance: Fraction, times: int) -> str:
    return f"({chance}){str(times).translate(RAISED)}" if times != 1 else str(chance)


def binomial_sum(n: int, k: int, chance: Fraction) -> str:
    misses = [power(1 - chance, n - k)] * (n > k)
    return " × ".join([str(comb(n, k)), power(chance, k), *misses])


def how_often(id: str, theme: int, one_in: int, n: int) -> Exercise:
    asked = _("How many {successes} do you expect in {n} {trials}?")
    return Exercise(
        id,
        _told(theme, asked, one_in, n=n),
        answer=Fraction(n, one_in),
        working=maths(f"{n} × 1/{one_in}"),
        hints=[_("What is the chance each time?"), _("Multiply it by the number of trials.")],
        mistakes={n - Fraction(n, one_in): _("That is how often it does not happen.")},
        places=1,
        unit=Unit.COUNT,
        whole=n,
    )


def best_estimate(id: str, theme: int, hers: int, his: int, n: int) -> Exercise:
    few = 10
    asked = _(
        "Ana counted {hers} {successes} in {few} {trials}. Ben counted {his} in {n} more. What is "
        "the best estimate of the chance of {success}?"
    )
    shares = Fraction(hers, few), Fraction(his, n)
    use_all = _("More trials give a better estimate, so use them all.")
    return Exercise(
        id,
        _told(theme, asked, hers=hers, his=his, few=few, n=n),
        answer=Fraction(hers + his, few + n),
        working=maths(f"({hers} + {his}) ÷ ({few} + {n})"),
        hints=[use_all, _("Divide the times that it happened by all the trials.")],
        mistakes={
            shares[0]: use_all,
            shares[1]: use_all,
            sum(shares) / 2: _("That counts a few trials as much as many. Add the counts first."),
        },
    )


def never(id: str, theme: int, one_in: int, n: int) -> Exercise:
    chance = Fraction(1, one_in)
    asked = _("What is the chance of **no** {successes} in {n} {trials}?")
    return Exercise(
        id,
        _told(theme, asked, one_in, n=n),
        answer=with_replacement(n, chance)[0],
        working=maths(power(1 - chance, n)),
        hints=[
            _("What is the chance that it fails once?"),
            _("Multiply the chances along that path."),
        ],
        mistakes=advice.by_number(
            (1 - n * chance, advice.ADDED_TRIES), (chance**n, advice.ALL_SUCCEED)
        ),
    )


def once_or_more(id: str, theme: int, one_in: int, n: int) -> Exercise:
    chance = Fraction(1, one_in)
    asked = _("What is the chance of {success} **at least once** in {n} {trials}?")
    return Exercise(
        id,
        _told(theme, asked, one_in, n=n),
        answer=1 - with_replacement(n, chance)[0],
        working=maths(f"1 − {power(1 - chance, n)}"),
        hints=[ALL_FAIL_FIRST, _("Take that from 1.")],
        mistakes=advice.by_number(
            (n * chance, advice.ADDED_TRIES), ((1 - chance) ** n, advice.ALL_FAIL)
        ),
    )


def tries_needed(id: str, theme: int, one_in: int, sure: int) -> Exercise:
    miss = 1 - Fraction(1, one_in)
    needed = next(n for n in count(1) if 100 * (1 - miss**n) >= sure)
    asked = _(
        "What is the smallest number of {trials} that gives a chance of {sure}% or more of "
        "{success} at least once?"
    )
    sums = (f"1 − {power(miss, n)} = {decimal(1 - miss**n)}" for n in (needed - 1, needed))
    return Exercise(
        id,
        _told(theme, asked, one_in, sure=sure),
        answer=needed,
        working=_("{one} is too little, and {other} is enough.", one=next(sums), other=next(sums)),
        hints=[ALL_FAIL_FIRST, _("Try larger numbers until that chance is small enough.")],
        mistakes={needed - 1: _("That is not quite enough. Go one higher.")},
        places=0,
        unit=Unit.AMOUNT,
    )


def binomial(id: str, theme: int, one_in: int, n: int, k: int) -> Exercise:
    chance = Fraction(1, one_in)
    answer = with_replacement(n, chance)[whole_number(k, SUCCESSES.label, 1, n - 1)]
    asked = _("What is the chance of **exactly {k}** {successes} in {n} {trials}?")
    return Exercise(
        id,
        _told(theme, asked, one_in, n=n, k=k),
        answer=answer,
        working=_(
            "There are {orders} orders, all with the same chance: {sum}.",
            orders=f"C({n}, {k}) = {comb(n, k)}",
            sum=binomial_sum(n, k, chance),
        ),
        hints=[
            _("Find the chance of one order, such as all the successes first."),
            _("Count the ways to choose which trials succeed, and multiply."),
        ],
        mistakes=advice.by_number(
            (answer / comb(n, k), ONE_ORDER),
            (
                comb(n, k) * chance**k,
                _("The other trials must fail. Multiply by their chances too."),
            ),
        ),
    )


def geometric(id: str, theme: int, one_in: int, k: int) -> Exercise:
    chance = Fraction(1, one_in)
    asked = _("What is the chance that it takes **exactly {k}** {trials} to get {success}?")
    return Exercise(
        id,
        _told(theme, asked, one_in, k=k),
        answer=(1 - chance) ** (k - 1) * chance,
        working=maths(f"{power(1 - chance, k - 1)} × {chance}"),
        hints=[_("How many times must it fail first?"), _("Multiply the chances along that path.")],
        mistakes=advice.by_number(
            (chance, _("That is one trial alone. The ones before it must fail.")),
            ((1 - chance) ** k * chance, _("That has one failure too many.")),
            ((1 - chance) ** (k - 1), _("Those are the failures. Now it must succeed.")),
        ),
    )


def doubt(id: str, theme: int, one_in: int, n: int, misses: int) -> Exercise:
    chance, k = Fraction(1, one_in), n - misses
    scores = with_replacement(n, chance)
    answer = chance_that(lambda score: score >= k, scores)
    asked = _(
        "Ben doubts this, because he counted {k} {successes} in {n} {trials}. If it is true, what "
        "is the chance of **{k} or more**? This is his p-value."
    )
    return Exercise(
        id,
        _told(theme, asked, one_in, n=n, k=k),
        answer=answer,
        working=maths(" + ".join(binomial_sum(n, score, chance) for score in range(k, n + 1))),
        hints=[_("Which scores count?"), _("Find the chance of each, and add them.")],
        mistakes={scores[k]: advice.EXACTLY, answer - scores[k]: advice.OR_MORE},
    )


def share_margin(id: str, theme: int, percent: int, n: int) -> Exercise:
    share = Fraction(percent, 100)
    variance = share * (1 - share) / n
    asked = _(
        "Ana counted {k} {successes} in {n} {trials}. What is the margin of error of their share, "
        "{formula}, as a decimal?"
    )
    return Exercise(
        id,
        _told(theme, asked, k=int(share * n), n=n, formula=MARGIN),
        answer=2 * sqrt(variance),
        working=maths(f"2 × √({written(share)} × {written(1 - share)} ÷ {n})"),
        hints=[
            _("Here p is the share, and n is the number of trials."),
            _("Work out the bracket, take its root, and double it."),
        ],
        mistakes={sqrt(variance): advice.DOUBLE_IT, 2 * variance: advice.TAKE_THE_ROOT},
        places=3,
        unit=Unit.AMOUNT,
        sense=Sense.SPREAD,
    )


def sample_size(id: str, theme: int, root: int) -> Exercise:
    asked = _(
        "You want to estimate the chance of {success} with a margin of {margin}. After n {trials}, "
        "the margin is at most {formula}. How many do you need?"
    )
    return Exercise(
        id,
        _told(theme, asked, margin=f"1/{root}", formula="1 ÷ √n"),
        answer=root**2,
        working=maths(f"√n = {root}, n = {root}²"),
        hints=[_("What must the square root of n be?"), _("Square it.")],
        mistakes={root: _("That is the square root of n. Square it.")},
        places=0,
        unit=Unit.AMOUNT,
    )


ONE_IN = Setting(_("The chance is one in"), range(2, 21), range(3, 7))
FEW = Setting(_("Trials"), range(3, 13), range(3, 7))
SUCCESSES = Setting(_("Successes"), range(2, 12), range(2, 4))
MANY = Setting(_("Trials"), range(100, 5001, 100), range(100, 901, 100))
GENERATORS = {
    "how often": themed(
        1,
        _("How often to expect it"),
        how_often,
        one_in=ONE_IN,
        n=Setting(_("Trials"), range(10, 10_001), range(60, 601, 60)),
    ),
    "best estimate": themed(
        1,
        _("A chance from results"),
        best_estimate,
        hers=Setting(_("Ana's count"), range(2, 11), range(2, 8)),
        his=Setting(_("Ben's count"), range(2, 41), range(10, 31)),
        n=Setting(_("Trials"), range(40, 1001, 10), range(40, 91, 50)),
    ),
    "never": themed(4, _("Not even once"), never, one_in=ONE_IN, n=FEW),
    "once or more": themed(4, _("At least once"), once_or_more, one_in=ONE_IN, n=FEW),
    "tries needed": themed(
        4,
        _("How many tries it needs"),
        tries_needed,
        one_in=ONE_IN,
        sure=Setting(_("Chance (%)"), range(60, 100), range(75, 96, 5)),
    ),
    "doubt": themed(
        7,
        _("A p-value for a claim"),
        doubt,
        one_in=ONE_IN._replace(drawn=range(2, 6)),
        n=FEW._replace(allowed=range(4, 13), drawn=range(4, 7)),
        misses=Setting(_("Failures"), range(1, 3), range(1, 3)),
    ),
    "share margin": themed(
        7,
        _("The margin of a share"),
        share_margin,
        percent=Setting(_("Share (%)"), range(5, 96), range(10, 61, 5)),
        n=MANY,
    ),
    "sample size": themed(
        7,
        _("How many trials a margin needs"),
        sample_size,
        root=Setting(_("The margin is one in"), range(2, 1001), range(10, 81, 5)),
    ),
    "binomial": themed(
        12, _("Exactly so many successes"), binomial, one_in=ONE_IN, n=FEW, k=SUCCESSES
    ),
    "geometric": themed(
        12,
        _("Waiting for the first success"),
        geometric,
        one_in=ONE_IN,
        k=Setting(_("Trials"), range(2, 21), range(2, 7)),
    ),
}
