"""Lesson 6 in code."""

from fractions import Fraction
from math import perm

from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.text import _

PART = PartInCode(
    simulation=(
        _(
            "`trial` gives each rival one of the other properties, and finds your rank. The "
            "result is the share of sales in which you are first. Try property 27. Then try 5 "
            "rivals."
        ),
        """
        from random import Random

        rng = Random(1)
        mine, rivals = 20, 3
        others = [card for card in range(1, 31) if card != mine]


        def trial():
            theirs = rng.sample(others, rivals)
            rank = 1 + sum(card > mine for card in theirs)
            return rank == 1


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "It only matters whether a rival's property is higher or lower than yours. So the bag "
            "needs just two kinds of thing."
        ),
        """
        bag = ["higher" if card > mine else "lower" for card in others]
        exact = rk.draws(bag, rivals).chance(lambda *theirs: "higher" not in theirs)
        print(exact, "=", float(exact))
        """,
    ),
    trials=(
        _(
            "`rule` is your property, and `value` is its rank. Below, `mean` is your own share of "
            "first places."
        ),
        """
        trials["first"] = trials["value"] == 1
        trials.groupby("rule")["first"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "You hold property `mine`, and there are `rivals` rivals. Each has a different one of the "
        "other 29 properties. Return the chance that yours is the highest."
    ),
    task=FunctionTask(
        model_answer=code("""
            def chance_of_first(mine, rivals):
                chance = 1
                for dealt in range(rivals):
                    chance *= (mine - 1 - dealt) / (29 - dealt)
                return chance
            """),
        answer=lambda mine, rivals: Fraction(perm(mine - 1, rivals), perm(29, rivals)),
        example=(15, 2),
        case=lambda rng: (rng.randint(7, 29), rng.randint(1, 5)),
        edges=[(30, 4), (1, 2), (3, 5)],
        mistakes=[
            (
                lambda mine, rivals: ((mine - 1) / 29) ** rivals,
                _(
                    "Two rivals cannot hold the same property. After each rival, one property "
                    "fewer is left."
                ),
            ),
            (
                lambda mine, rivals: perm(mine - 1, rivals) / perm(30, rivals),
                _("Your own property is not dealt, so the rivals draw from 29."),
            ),
            (
                lambda mine, rivals: perm(mine, rivals) / perm(29, rivals),
                _("Only `mine - 1` properties are lower than yours."),
            ),
            (
                lambda mine, _rivals: (mine - 1) / 29,
                _("That is the chance of beating one rival. You must beat them all."),
            ),
        ],
        hint=_(
            "Deal to the rivals one at a time, in a loop. Multiply the chances that each gets a "
            "lower property."
        ),
    ),
)
