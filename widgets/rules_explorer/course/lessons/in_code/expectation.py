"""Lesson 3 in code."""

from fractions import Fraction
from statistics import fmean

from rules_explorer.course.lessons.in_code.part import PartInCode, code, handful
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.text import _

PART = PartInCode(
    simulation=(
        _(
            "`trial` plays one turn. It shuffles the oven, and draws until the haul reaches "
            "`stop_at` or a devil comes. The result is the average haul. Which `stop_at` does "
            "best?"
        ),
        """
        from random import Random

        rng = Random(1)
        oven = [100] * 2 + [75] * 3 + [50] * 7 + [25] * 9 + [20] * 9 + [10] * 9 + ["devil"] * 9
        stop_at = 50


        def trial():
            coals, haul = rng.sample(oven, len(oven)), 0
            while haul < stop_at and coals[-1] != "devil":
                haul += coals.pop()
            return haul if haul >= stop_at else 0


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "Each stage is one more coal from those that are left, or a 0 once the turn is over. "
            "`expected` weighs each haul by its chance. With a `stop_at` over 100 this takes some "
            "seconds, and from 150 the tree is too large to list."
        ),
        """
        from collections import Counter


        def next_coal(*drawn):
            if "devil" in drawn or sum(drawn) >= stop_at:
                return [0]
            return Counter(oven) - Counter(drawn)


        one_turn = rk.experiment(*[next_coal] * (stop_at // 10 + 1))
        exact = one_turn.expected(lambda *drawn: 0 if "devil" in drawn else sum(drawn))
        float(exact)
        """,
    ),
    trials=(
        _(
            "`rule` is the haul at which you stopped, and `value` is the haul that you kept. "
            "Below, `mean` is your own average under each rule."
        ),
        """
        trials.groupby("rule")["value"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "You hold `haul`. The oven has the safe coals in the list `coals`, and also `devils` "
        "devils. You draw exactly one more. Return your expected haul after that draw."
    ),
    task=FunctionTask(
        model_answer=code("""
            def after_one_more(haul, coals, devils):
                hauls = [haul + coal for coal in coals] + [0] * devils
                return sum(hauls) / len(hauls)
            """),
        answer=lambda haul, coals, devils: Fraction(
            haul * len(coals) + sum(coals), len(coals) + devils
        ),
        example=(40, [10, 20, 50], 1),
        case=lambda rng: (rng.randrange(10, 200, 5), handful(rng), rng.randint(1, 4)),
        edges=[(0, [20, 50], 2), (60, [10, 100], 0)],
        mistakes=[
            (
                lambda haul, coals, devils: haul + sum(coals) / (len(coals) + devils),
                _("A devil does not just add nothing. It takes away the haul that you hold."),
            ),
            (
                lambda haul, coals, _devils: haul + fmean(coals),
                _("You have left out the devils. Each is an outcome too, with a haul of 0."),
            ),
            (
                lambda haul, coals, devils: (sum(coals) - haul * devils) / (len(coals) + devils),
                _("That is the expected gain. Add it to the haul that you hold."),
            ),
            (
                lambda _haul, coals, devils: sum(coals) / (len(coals) + devils),
                _("After a safe coal, you also keep the haul that you hold."),
            ),
        ],
        hint=_("List your haul after each coal and after each devil. Then take the average."),
    ),
)
