"""Lesson 7 in code."""

from collections.abc import Iterable
from fractions import Fraction

from rules_explorer.course.lessons.in_code.part import PartInCode, code
from rules_explorer.course.model.function_task import FunctionTask
from rules_kernel.stats.chances import with_replacement
from rules_kernel.text import _


def _share_of_matches(games: int, wins: Iterable[int]) -> Fraction:
    chances = with_replacement(games, Fraction(1, 2))
    return sum((Fraction(chances[count]) for count in wins), Fraction(0))


PART = PartInCode(
    simulation=(
        _(
            "`trial` plays a match in which Blue wins each game with a chance of `percent` in "
            "100. The result is the share of matches in which Blue wins `enough` games or more. "
            "Try a Blue who is really better, with 60."
        ),
        """
        from random import Random

        rng = Random(1)
        games, enough, percent = 10, 7, 50


        def trial():
            wins = 0
            for _ in range(games):
                if rng.randrange(100) < percent:
                    wins += 1
            return wins >= enough


        results = [trial() for _ in range(10_000)]
        estimate = sum(results) / len(results)
        estimate
        """,
    ),
    exact=(
        _(
            "Each game is one stage, with 1 for a win and 0 for a defeat. Each game doubles the "
            "number of outcomes, so 16 games is the most that can be listed."
        ),
        """
        match = rk.experiment(*[{1: percent, 0: 100 - percent}] * games)
        exact = match.chance(lambda *wins: sum(wins) >= enough)
        print(exact, "=", float(exact))
        """,
    ),
    trials=(
        _(
            "`rule` is the number of games, and `value` is the percentage that Blue won. Below, "
            "`mean` is your own share of matches with 70% or more."
        ),
        """
        trials["lopsided"] = trials["value"] >= 70
        trials.groupby("rule")["lopsided"].agg(["count", "mean"])
        """,
    ),
    asks=_(
        "Two equal players play `games` games. Return the chance that Blue wins `wins` or more by "
        "luck alone. After `from math import comb`, `comb(games, k)` counts the ways to win "
        "exactly `k`."
    ),
    task=FunctionTask(
        model_answer=code("""
            from math import comb


            def p_value(wins, games):
                ways = sum(comb(games, k) for k in range(wins, games + 1))
                return ways / 2**games
            """),
        answer=lambda wins, games: _share_of_matches(games, range(wins, games + 1)),
        example=(4, 5),
        case=lambda rng: (rng.randint(4, games := rng.randint(6, 12)), games),
        edges=[(0, 4), (35, 50)],
        mistakes=[
            (
                lambda wins, games: _share_of_matches(games, [wins]),
                _("That is the chance of exactly so many wins. Add the chances of more wins too."),
            ),
            (
                lambda wins, games: _share_of_matches(games, range(wins + 1, games + 1)),
                _("Exactly `wins` wins counts too."),
            ),
            (
                lambda wins, games: _share_of_matches(games, range(wins, games)),
                _("You have left out winning every game. `range(a, b)` stops just before `b`."),
            ),
            (
                lambda wins, games: wins / games,
                _(
                    "That is the share of games that Blue won. You need the chance that luck does "
                    "so well."
                ),
            ),
        ],
        hint=_(
            "Add the ways for each number of wins that counts. Divide by all the ways, `2 ** "
            "games`."
        ),
    ),
)
