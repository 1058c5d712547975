"""Lesson 4 in code."""

from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.stats.chances import with_replacement
from rules_kernel.stats.experiment import exactly
from rules_kernel.text import _

PART = PartInCode(
    simulation=(
        _(
            "Each player draws from a full oven until they reach `target` or meet a devil. The "
            "result is the share of rounds in which someone gets there. Try 1 player, and then 8."
        ),
        """
        from random import Random

        rng = Random(1)
        oven = [100] * 2 + [75] * 3 + [50] * 7 + [25] * 9 + [20] * 9 + [10] * 9 + ["devil"] * 9
        target, players = 100, 2


        def gets_there():
            coals, haul = rng.sample(oven, len(oven)), 0
            while haul < target and coals[-1] != "devil":
                haul += coals.pop()
            return haul >= target


        def trial():
            return any(gets_there() for _ in range(players))


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "`odds.reach` gives one player's exact chance. Each player is then one stage of an "
            "experiment, which is `True` if that player gets there."
        ),
        """
        from collections import Counter

        from rules_kernel.fire import odds

        alone = odds.reach(target, Counter(str(coal) for coal in oven))
        one_round = rk.experiment(*[{True: alone, False: 1 - alone}] * players)
        exact = one_round.chance(lambda *got_there: any(got_there))
        float(exact)
        """,
    ),
    trials=(
        _(
            "`rule` is the number of players, and `value` is the best haul. Below, `mean` is your "
            "own share of rounds that reached 100."
        ),
        """
        trials["reached"] = trials["value"] >= 100
        trials.groupby("rule")["reached"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "There are `tries` independent tries, and each succeeds with the chance `chance`. Return "
        "the chance that at least one succeeds."
    ),
    task=FunctionTask(
        model_answer=code("""
            def at_least_one(chance, tries):
                all_fail = (1 - chance) ** tries
                return 1 - all_fail
            """),
        answer=lambda chance, tries: 1 - with_replacement(tries, exactly(chance)).get(0, 0),
        example=(0.3, 2),
        case=lambda rng: (rng.randint(1, 19) / 20, rng.randint(2, 6)),
        edges=[(0.4, 1), (0, 3), (1, 3)],
        mistakes=[
            (
                lambda chance, tries: chance * tries,
                _(
                    "Adding the chances counts a round twice if two tries succeed. With many "
                    "tries it would even pass 1."
                ),
            ),
            (
                lambda chance, tries: chance**tries,
                _("That is the chance that every try succeeds. One is enough."),
            ),
            (
                lambda chance, tries: (1 - chance) ** tries,
                _("That is the chance that every try fails. Take it away from 1."),
            ),
            (
                lambda chance, tries: 1 - chance**tries,
                _(
                    "That is the chance that at least one try fails. Start from the chance that "
                    "one try fails."
                ),
            ),
        ],
        hint=_(
            "First find the chance that every try fails. In Python, a power is written `a ** b`."
        ),
    ),
)
