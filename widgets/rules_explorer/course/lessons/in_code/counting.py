"""Lesson 11 in code."""

from fractions import Fraction
from math import comb, factorial, perm

from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.text import _

PART = PartInCode(
    simulation=(
        _(
            "`trial` draws some tiles. They make a run if the highest and the lowest are just far "
            "enough apart. The result is the share of runs. Try 13 tiles. Then try a `length` of "
            "4."
        ),
        """
        from random import Random

        rng = Random(1)
        tiles, length = 7, 3


        def is_run(*drawn):
            return max(drawn) - min(drawn) == length - 1


        def trial():
            return is_run(*rng.sample(range(1, tiles + 1), length))


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "`rk.draws` lists every order in which the tiles can come. So the first number below "
            "counts permutations."
        ),
        """
        orders = rk.draws(range(1, tiles + 1), length)
        print(len(orders.outcomes))
        exact = orders.chance(is_run)
        print(exact, "=", float(exact))
        """,
    ),
    trials=(
        _("`value` is 1 for a run, and 0 for no run. Below, `mean` is your own share of runs."),
        """
        trials.groupby("rule")["value"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "You draw `length` tiles from those numbered 1 to `tiles`. Return the chance that they "
        "make a run, by counting. After `from math import comb`, `comb(n, k)` counts the ways to "
        "choose `k` things from `n`."
    ),
    task=FunctionTask(
        model_answer=code("""
            from math import comb


            def chance_of_run(tiles, length):
                runs = tiles - length + 1
                return runs / comb(tiles, length)
            """),
        answer=lambda n, k: Fraction((n - k + 1) * factorial(k), perm(n, k)),
        example=(5, 3),
        case=lambda rng: (rng.randint(6, 16), rng.randint(2, 5)),
        edges=[(4, 4)],
        mistakes=[
            (
                lambda n, k: (n - k + 1) / perm(n, k),
                _(
                    "You count each run once, but the draws in every order. Count both in the "
                    "same way."
                ),
            ),
            (
                lambda n, k: (n - k) / comb(n, k),
                _("You are one run short. List the tiles with which a run can start."),
            ),
            (
                lambda n, k: 1 / comb(n, k),
                _("That is the chance of one particular run. How many runs are there?"),
            ),
            (
                lambda n, k: (n - k + 1) * factorial(k) / n**k,
                _("A tile that is drawn stays out, so it cannot come twice."),
            ),
        ],
        hint=_("Count the runs. Divide by the number of ways to choose the tiles."),
    ),
)
