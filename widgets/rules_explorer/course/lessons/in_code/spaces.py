"""Lesson 9 in code."""

from fractions import Fraction
from random import Random

from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import Case, FunctionTask
from rules_kernel.text import _


def _two_events(rng: Random) -> Case:
    tiles = range(1, rng.randint(7, 13) + 1)
    first, second = (sorted(rng.sample(tiles, rng.randint(2, 5))) for _event in range(2))
    return first, second, len(tiles)


PART = PartInCode(
    simulation=(
        _(
            "A tile is a colour and a number. The result is the share of tiles that are red or "
            "high. In `fits`, change `or` to `and`. Then try `not`."
        ),
        """
        from random import Random

        rng = Random(1)
        colours, numbers = ["red", "blue", "yellow", "black"], range(1, 14)


        def fits(colour, number):
            return colour == "red" or number >= 10


        def trial():
            return fits(rng.choice(colours), rng.choice(numbers))


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _("An experiment with two stages is a grid. `chance` tries `fits` on every square of it."),
        """
        exact = rk.experiment(colours, numbers).chance(fits)
        print(exact, "=", float(exact))
        """,
    ),
    trials=(
        _(
            "`value` is 1 for red and high, 2 for only red, 3 for only high, and 4 for neither. "
            "Below, `mean` is your own share of tiles that were red or high."
        ),
        """
        trials["red_or_high"] = trials["value"] != 4
        trials.groupby("rule")["red_or_high"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "A bag has one tile for each number from 1 to `tiles`. The lists `first` and `second` "
        "hold the tiles of two events. Return the chance that one tile is in the first event or "
        "the second, or in both."
    ),
    task=FunctionTask(
        model_answer=code("""
            def chance_of_either(first, second, tiles):
                both = [tile for tile in first if tile in second]
                return (len(first) + len(second) - len(both)) / tiles
            """),
        answer=lambda first, second, tiles: Fraction(len({*first, *second}), tiles),
        example=([2, 4, 6, 8], [6, 7, 8], 10),
        case=_two_events,
        edges=[([1, 2], [5], 6), ([], [3], 4)],
        mistakes=[
            (
                lambda first, second, tiles: len(first + second) / tiles,
                _("You have counted the tiles that are in both events twice."),
            ),
            (
                lambda first, second, tiles: len({*first} & {*second}) / tiles,
                _("That is the chance of “and”. For “or”, one event is enough."),
            ),
            (
                lambda first, second, tiles: len({*first} ^ {*second}) / tiles,
                _("A tile that is in both events counts too, once."),
            ),
            (
                lambda first, second, tiles: (
                    1 - (1 - len(first) / tiles) * (1 - len(second) / tiles)
                ),
                _(
                    "Multiplying works only for independent events. Count the tiles that are in "
                    "both."
                ),
            ),
        ],
        hint=_("Count each tile that fits only once, and divide by all the tiles."),
    ),
)
