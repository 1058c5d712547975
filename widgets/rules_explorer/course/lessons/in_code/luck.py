"""Lesson 8 in code."""

from fractions import Fraction
from random import Random
from statistics import fmean

from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import Case, FunctionTask
from rules_kernel.stats.experiment import exactly
from rules_kernel.text import _


def _average_luck(results: list[int], chances: list[float]) -> Fraction:
    lucks = [100 * (won - exactly(chance)) for won, chance in zip(results, chances, strict=True)]
    return sum(lucks, Fraction(0)) / len(lucks)


def _some_games(rng: Random) -> Case:
    count = rng.randint(2, 5)
    return rng.choices([0, 1], k=count), [rng.randint(1, 9) / 10 for _game in range(count)]


PART = PartInCode(
    simulation=(
        _(
            "`you_win` judges one ending, and a devil is written as 0. The result is the share of "
            "endings that you win. Set `you_draw` to `False`. How often does the worse choice "
            "still win?"
        ),
        """
        from random import Random

        rng = Random(1)
        coals = [50, 50, 50, 10, 0]
        held, you_draw = 20, True


        def you_win(first, second):
            if not you_draw:
                return held > first
            return first != 0 and held + first > second


        def trial():
            return you_win(*rng.sample(coals, 2))


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "The same function judges every pair of coals. A review compares your result with "
            "this chance, and calls the difference luck."
        ),
        """
        exact = rk.draws(coals, 2).chance(you_win)
        print(exact, "=", float(exact))
        """,
    ),
    trials=(
        _(
            "`value` is your luck, which is above 0 when you won. Below, `won` is your own share "
            "of wins, and `value` is your average luck."
        ),
        """
        trials["won"] = trials["value"] > 0
        trials.groupby("rule")[["won", "value"]].mean()
        """,
    ),
    asks=_(
        "`results` has 1 for each game that you won, and 0 for each that you lost. `chances` has "
        "your chance of winning each game, after your choice. Return your average luck, in points "
        "out of 100."
    ),
    task=FunctionTask(
        model_answer=code("""
            def average_luck(results, chances):
                surplus = sum(results) - sum(chances)
                return 100 * surplus / len(results)
            """),
        answer=_average_luck,
        example=([1, 0, 1], [0.5, 0.3, 0.9]),
        case=_some_games,
        edges=[([0], [0.25]), ([1, 1], [1, 1])],
        mistakes=[
            (lambda *games: _average_luck(*games) / 100, _("Count it in points, out of 100.")),
            (
                lambda *games: -_average_luck(*games),
                _("The sign is the wrong way round. Luck is the result minus the chance."),
            ),
            (
                lambda results, chances: len(results) * _average_luck(results, chances),
                _("That is your total luck. Divide it by the number of games."),
            ),
            (
                lambda results, _chances: 100 * fmean(results) - 50,
                _("Compare each result with that game's own chance, and not with a half."),
            ),
        ],
        hint=_("In one game, luck is 100 times the result minus 100 times the chance."),
    ),
)
