"""Lesson 10 in code."""

from fractions import Fraction

from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.text import _

PART = PartInCode(
    simulation=(
        _(
            "This is the late pool. `trial` draws until it gets a tile of the `given` colour. The "
            "result is the share of those tiles that are high. Change `given` to blue. Does the "
            "colour tell you anything?"
        ),
        """
        from random import Random

        rng = Random(1)
        pool = [("red", number) for number in (3, 7, 10, 10, 11, 12, 13, 13)]
        pool += [("blue", number) for number in (1, 2, 2, 4, 5, 6, 8, 8, 9, 10, 11, 12)]
        given = "red"


        def trial():
            while True:
                colour, number = rng.choice(pool)
                if colour == given:
                    return number >= 10


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "`given` keeps one row of the two-way table. `tile[0]` is a tile's colour, and "
            "`tile[1]` is its number."
        ),
        """
        one_tile = rk.experiment(pool)
        exact = one_tile.chance(lambda tile: tile[1] >= 10, given=lambda tile: tile[0] == given)
        print(exact, "=", float(exact))
        """,
    ),
    trials=(
        _(
            "`value` is 1 for red and high, 2 for only red, 3 for only high, and 4 for neither. "
            "Below, `mean` is your own share of high tiles, for each pool and each colour."
        ),
        """
        trials["red"] = trials["value"].isin([1, 2])
        trials["high"] = trials["value"].isin([1, 3])
        trials.groupby(["rule", "red"])["high"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "The four arguments are the counts in a two-way table. Return the chance that a tile is "
        "red, given that it is high."
    ),
    task=FunctionTask(
        model_answer=code("""
            def red_given_high(red_high, red_low, blue_high, blue_low):
                return red_high / (red_high + blue_high)
            """),
        answer=lambda *counts: Fraction(counts[0], counts[0] + counts[2]),
        example=(2, 3, 5, 10),
        case=lambda rng: tuple(rng.sample(range(1, 20), 4)),
        edges=[(0, 4, 3, 2), (5, 1, 0, 7)],
        mistakes=[
            (
                lambda *counts: counts[0] / (counts[0] + counts[1]),
                _("That is the chance of high, given red. Here it is the other way round."),
            ),
            (
                lambda *counts: counts[0] / sum(counts),
                _(
                    "That is the chance of red and high. You know that the tile is high, so "
                    "divide by the high tiles only."
                ),
            ),
            (
                lambda *counts: (counts[0] + counts[1]) / sum(counts),
                _("That is the chance of red before you know anything. Keep only the high tiles."),
            ),
            (
                lambda *counts: counts[0] / counts[2],
                _("Divide by all the high tiles, the red ones too."),
            ),
        ],
        hint=_("How many tiles are high? How many of those are red?"),
    ),
)
