"""Lesson 5 in code."""

from fractions import Fraction

import rules_kernel as rk
from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.stats.experiment import exactly
from rules_kernel.text import _


def _after_the_clue(before: float, if_red: float, if_not: float) -> Fraction:
    def either(chance: float) -> dict[bool, Fraction]:
        return {True: exactly(chance), False: 1 - exactly(chance)}

    tree = rk.experiment(either(before), lambda red: either(if_red if red else if_not))
    return tree.chance(lambda red, _clue: red, given=lambda _red, clue: clue)


PART = PartInCode(
    simulation=(
        _(
            "`trial` deals two cards to Ben and two to Cy. If Ben has a red, the deal does not "
            "fit the clue, so it deals again. The result is the share of deals in which Cy has a "
            "red. Set `has_clue` to `False`."
        ),
        """
        from random import Random

        rng = Random(1)
        cards = ["red", "red", "green", "green", "blue", "blue"]
        has_clue = True


        def trial():
            while True:
                deal = rng.sample(cards, 4)
                ben, cy = deal[:2], deal[2:]
                if not has_clue or "red" not in ben:
                    return "red" in cy


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "`rk.draws` lists every deal. `given` keeps only the deals that fit the clue, just as "
            "dealing again did."
        ),
        """
        exact = rk.draws(cards, 4).chance(
            lambda *deal: "red" in deal[2:],
            given=lambda *deal: not has_clue or "red" not in deal[:2],
        )
        print(exact, "=", float(exact))
        """,
    ),
    trials=(
        _(
            "`value` is the number of reds in Cy's hand. Under the rule `clue`, Ben had no red. "
            "Below, `mean` is your own share of deals in which Cy had a red."
        ),
        """
        trials["has_red"] = trials["value"] > 0
        trials.groupby("rule")["has_red"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "Before a clue, the chance that Cy has a red is `before`. If Cy has one, you see the clue "
        "with the chance `if_red`. If not, you see it with the chance `if_not`. You see the clue. "
        "Return the chance that Cy has a red now."
    ),
    task=FunctionTask(
        model_answer=code("""
            def after_the_clue(before, if_red, if_not):
                red_and_clue = before * if_red
                no_red_and_clue = (1 - before) * if_not
                return red_and_clue / (red_and_clue + no_red_and_clue)
            """),
        answer=_after_the_clue,
        example=(0.2, 0.9, 0.1),
        case=lambda rng: tuple(tenths / 10 for tenths in rng.sample(range(1, 10), 3)),
        edges=[(0.3, 0.5, 0), (0.3, 0.6, 0.6)],
        mistakes=[
            (
                lambda _before, if_red, _if_not: if_red,
                _(
                    "That is the chance of the clue, given a red. You need the chance of a red, "
                    "given the clue."
                ),
            ),
            (
                lambda before, if_red, _if_not: before * if_red,
                _(
                    "That is the chance of a red and the clue together. Divide it by the whole "
                    "chance of the clue."
                ),
            ),
            (
                lambda _before, if_red, if_not: if_red / (if_red + if_not),
                _("You have left out how likely a red was before the clue."),
            ),
            (
                lambda before, if_red, if_not: before * if_red / (before * if_red + if_not),
                _("Multiply `if_not` by the chance that Cy has no red."),
            ),
        ],
        hint=_("Draw a tree. Two paths lead to the clue. What share of their total has a red?"),
    ),
)
