"""Lesson 1 in code."""

from statistics import fmean

import rules_kernel as rk
from rules_explorer.course.lessons.in_code.part import WORTHS, PartInCode, code, handful
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.text import _

PART = PartInCode(
    simulation=(
        _(
            "The oven is a list, and `trial` draws one coal from it. Python counts `True` as 1 "
            "and `False` as 0, so the average of the results is the share of devils. Try 10 "
            "trials, and then 100,000. Try more devils."
        ),
        """
        from random import Random

        rng = Random(1)
        oven = [100] * 2 + [75] * 3 + [50] * 7 + [25] * 9 + [20] * 9 + [10] * 9 + ["devil"] * 9


        def trial():
            coal = rng.choice(oven)
            return coal == "devil"


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "`rk.experiment` lists every outcome, and `chance` adds up those that fit. `lambda` "
            "makes a small function that says whether an outcome fits."
        ),
        """
        one_coal = rk.experiment(oven)
        exact = one_coal.chance(lambda coal: coal == "devil")
        print(exact, "=", float(exact))
        """,
    ),
    trials=(
        _(
            "`value` is the coal that you drew, and 0 is a devil. Below, `mean` is your own share "
            "of devils."
        ),
        """
        trials["devil"] = trials["value"] == 0
        trials.groupby("rule")["devil"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "`coals` is a list of numbers. Return the chance that one coal from it is worth `least` "
        "or more."
    ),
    task=FunctionTask(
        model_answer=code("""
            def chance_of_at_least(coals, least):
                good = [coal for coal in coals if coal >= least]
                return len(good) / len(coals)
            """),
        answer=lambda coals, least: rk.experiment(coals).chance(lambda coal: coal >= least),
        example=([10, 10, 20, 50, 100], 50),
        case=lambda rng: (handful(rng), rng.choice(WORTHS)),
        edges=[([10, 20], 50), ([25], 25)],
        mistakes=[
            (
                lambda coals, least: sum(coal >= least for coal in coals),
                _(
                    "You have counted the coals that fit. Now divide by the number of all the "
                    "coals."
                ),
            ),
            (
                lambda coals, least: fmean(coal > least for coal in coals),
                _("A coal that is worth exactly `least` counts too."),
            ),
            (
                lambda coals, least: fmean(coal >= least for coal in set(coals)),
                _("Count every coal, and not every kind of coal. Two 10s are two outcomes."),
            ),
            (
                lambda coals, least: sum(c >= least for c in coals) / sum(c < least for c in coals),
                _("Divide by all the coals, and not only by those that do not fit."),
            ),
        ],
        hint=_("Count the coals that fit, and divide by the number of all the coals."),
    ),
)
