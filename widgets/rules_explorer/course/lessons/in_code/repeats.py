"""Lesson 12 in code."""

from math import comb, perm

from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.stats.chances import with_replacement
from rules_kernel.stats.experiment import exactly
from rules_kernel.text import _

PART = PartInCode(
    simulation=(
        _(
            "`trial` draws several times, and each coal goes back. The result is the share of "
            "trials for each number of devils. Try 12 draws, and look for the bell."
        ),
        """
        from random import Random

        rng = Random(1)
        oven, draws = ["safe", "safe", "safe", "devil"], 4


        def trial():
            drawn = [rng.choice(oven) for _ in range(draws)]
            return drawn.count("devil")


        results = [trial() for _ in range(10_000)]
        estimate = {devils: results.count(devils) / len(results) for devils in range(draws + 1)}
        estimate
        """,
    ),
    exact=(
        _(
            "`distribution` gives the chance of each value. This one is the binomial "
            "distribution. It can list up to 16 draws."
        ),
        """
        in_a_row = rk.draws(oven, draws, replace=True)
        exact = in_a_row.distribution(lambda *drawn: drawn.count("devil"))
        {devils: float(chance) for devils, chance in exact.items()}
        """,
    ),
    trials=(
        _(
            "`rule` is the number of draws, and `value` is the number of devils. Below is how "
            "often you met each number."
        ),
        """
        trials.groupby(["rule", "value"]).count()
        """,
    ),
    asks=_(
        "You draw `draws` times, and each draw is a devil with the chance `chance`. Return the "
        "chance of exactly `devils` devils. After `from math import comb`, `comb(n, k)` counts "
        "the ways to choose `k` things from `n`."
    ),
    task=FunctionTask(
        model_answer=code("""
            from math import comb


            def binomial(devils, draws, chance):
                one_path = chance**devils * (1 - chance) ** (draws - devils)
                return comb(draws, devils) * one_path
            """),
        answer=lambda devils, draws, chance: with_replacement(draws, exactly(chance))[devils],
        example=(2, 3, 0.2),
        case=lambda rng: (rng.randint(1, 4), rng.randint(5, 10), rng.randint(1, 9) / 10),
        edges=[(0, 5, 0.3), (4, 4, 0.6)],
        mistakes=[
            (
                lambda k, n, p: p**k * (1 - p) ** (n - k),
                _("That is the chance of one path. Multiply it by the number of paths."),
            ),
            (
                lambda k, n, p: comb(n, k) * p**k,
                _("The other draws must all be safe. Multiply by their chances too."),
            ),
            (
                lambda k, n, p: comb(n, k) * p ** (n - k) * (1 - p) ** k,
                _("You have swapped the devils and the safe coals."),
            ),
            (
                lambda k, n, p: perm(n, k) * p**k * (1 - p) ** (n - k),
                _("The devils are all alike, so count their places with combinations."),
            ),
        ],
        hint=_("Find the chance of one path with so many devils. Then count such paths."),
    ),
)
