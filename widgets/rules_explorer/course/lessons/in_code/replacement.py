"""Lesson 2 in code."""

from fractions import Fraction
from math import comb

from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.text import _

PART = PartInCode(
    simulation=(
        _(
            "Ana draws a coal, and then Ben does. The result is the share of trials with no "
            "devil. Set `goes_back` to `True`. Then try a larger oven."
        ),
        """
        from random import Random

        rng = Random(1)
        oven = [50, 20, "devil", "devil"]
        goes_back = False


        def trial():
            left = list(oven)
            ana = rng.choice(left)
            if not goes_back:
                left.remove(ana)
            ben = rng.choice(left)
            return "devil" not in (ana, ben)


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "`rk.draws` builds the whole tree of the two draws. `chance` multiplies along each "
            "path, and adds the paths that fit."
        ),
        """
        two_coals = rk.draws(oven, 2, replace=goes_back)
        exact = two_coals.chance(lambda ana, ben: "devil" not in (ana, ben))
        print(exact, "=", float(exact))
        """,
    ),
    trials=(
        _(
            "`value` is the number of devils. Under the rule `out` the coal stayed out, and under "
            "`back` it went back. Below, `mean` is your own share with no devil."
        ),
        """
        trials["no_devil"] = trials["value"] == 0
        trials.groupby("rule")["no_devil"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "An oven holds `safe` safe coals and `devils` devils. Two coals are drawn, and the first "
        "stays out. Return the chance that both are safe."
    ),
    task=FunctionTask(
        model_answer=code("""
            def both_safe(safe, devils):
                coals = safe + devils
                return safe / coals * (safe - 1) / (coals - 1)
            """),
        answer=lambda safe, devils: Fraction(comb(safe, 2), comb(safe + devils, 2)),
        example=(5, 3),
        case=lambda rng: (rng.randint(2, 20), rng.randint(1, 9)),
        edges=[(1, 4), (6, 0)],
        mistakes=[
            (
                lambda s, d: (s / (s + d)) ** 2,
                _(
                    "That is the chance if the first coal goes back. Here it stays out, so the "
                    "oven has changed."
                ),
            ),
            (
                lambda s, d: s * (s - 1) / (s + d) ** 2,
                _("For the second draw, the whole oven has one coal fewer too."),
            ),
            (
                lambda s, d: s * s / (s + d) / (s + d - 1),
                _("For the second draw, there is one safe coal fewer too."),
            ),
            (
                lambda s, d: s / (s + d) + (s - 1) / (s + d - 1),
                _("Both draws must be safe, so multiply along the path. Do not add."),
            ),
        ],
        hint=_("Find the chance that the first coal is safe. What is then left in the oven?"),
    ),
)
