"""Lesson 4."""

from dataclasses import replace
from fractions import Fraction

from rules_explorer.course.bank import fire as bank
from rules_explorer.course.content.experiments import BestHaul
from rules_explorer.course.lessons.common import COAL_COUNT, closing, timing, trying
from rules_explorer.course.model import advice
from rules_explorer.course.model.answers import Unit
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Lab, Lesson, Plan
from rules_explorer.course.model.numbers import decimal, rounded
from rules_explorer.course.model.prose import DataTable, Further, Prose, maths
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import BONUS
from rules_kernel.stats.chances import chance_that, mean, standard_deviation, with_replacement
from rules_kernel.text import Text, _

SAFE_BET, BOLD_BET, TRIALS = BestHaul().target, 200, BestHaul.wanted
# Students work from these as printed, so the answers do too.
HELPED = {bet: rounded(odds.someone_reaches(bet, 4), 2) for bet in (SAFE_BET, BOLD_BET)}
# Rivals who stop below the bet take out coals at random, which leaves your own chance as it was.
ALONE = {bet: rounded(odds.reach(bet), 2) for bet in (SAFE_BET, BOLD_BET)}
ONE, BOLD_FAILS = ALONE[SAFE_BET], 1 - ALONE[BOLD_BET]
SAFE_GAINS = bank.gains(SAFE_BET, ONE)


def _gain(id: str, bet: int, is_helped: bool) -> Exercise:
    question = (
        _("Everyone goes for your bet of {bet}. What is your expected gain?")
        if is_helped
        else _(
            "Now the others stop early, and you bet {bet}. What is your expected gain? A loss is "
            "negative."
        )
    )
    exercise = bank.bet_gain(id, bet, (HELPED if is_helped else ALONE)[bet])
    return replace(exercise, question=question.fill(bet=bet))


def _compared(chances: dict[int, Fraction]) -> Text:
    bold, safe = (decimal(mean(bank.gains(b, chances[b])), 0) for b in (BOLD_BET, SAFE_BET))
    return _("{one} against {other}", one=bold, other=safe)


def _retired() -> list[Exercise | Explain]:
    stops = odds.best_stop(), BOLD_BET
    fewer, more = (rounded(chance_that(lambda h: h >= BOLD_BET, odds.hauls(s)), 3) for s in stops)
    fails = 1 - HELPED[SAFE_BET]
    return [
        Exercise(
            "4e",
            _(
                "A bet fails with chance {chance}. What is the chance that it fails twice running?",
                chance=decimal(fails, 2),
            ),
            answer=fails**2,
            working=maths(f"{decimal(fails, 2)}²"),
            places=4,
            unit=Unit.CHANCE,
        ),
        Exercise(
            "4f",
            _(
                "One plan wins with chance {more}, and another with chance {fewer}. In 1000 games, "
                "how many more would you expect to win with the first?",
                more=decimal(more),
                fewer=decimal(fewer),
            ),
            answer=1000 * (more - fewer),
            working=maths(f"1000 × ({decimal(more)} − {decimal(fewer)})"),
            places=0,
            unit=Unit.COUNT,
            whole=1000,
        ),
        Explain(
            "4why",
            _(
                "When should you take more risk than the best expected value asks for, and when "
                "less?"
            ),
            marks_for=[
                _("More risk: when behind near the end, since only a large result can win."),
                _("Less risk: when ahead, or when a loss would ruin you."),
                _("Says that the aim is the chance of winning, which depends on spread as well."),
            ],
        ),
    ]


SOMEONE = replace(
    bank.at_least_one("4b", 4, ONE),
    question=_(
        "Four players each go for {target} from a full oven. What is the chance that **at least "
        "one** gets there?",
        target=SAFE_BET,
    ),
)
FEWEST = next(n for n in range(1, 99) if 1 - with_replacement(n, ONE)[0] >= 0.99)

LESSON = Lesson(
    number=4,
    title=_("Bets, spread and ruin"),
    aims=[
        _("find the chance that at least one of several independent tries succeeds"),
        _("see that a bet's worth depends on how the others play"),
        _("judge a bet by its variance and its risk of ruin, as well as its average"),
    ],
    experiment=BestHaul(),
    on_paper=_(
        "Put the {coals} coals in a bag. Each player draws until {target} or a devil, and then "
        "puts the coals back. Write down the best haul. Play {trials} rounds each with 1, 2 and 4 "
        "players.",
        coals=COAL_COUNT,
        target=SAFE_BET,
        trials=TRIALS,
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\nIn *Escape from the Fire* each player draws coals to build a "
                "**haul**, and a devil makes it 0. But first everyone **bets** some chips. Your "
                "bet wins if the round's best haul, **by anyone**, is at least your bet.\n\nYou "
                "bet {target}. Alone, a player who goes for {target} gets there a little less "
                "than half the time.",
                target=SAFE_BET,
            ),
        ),
        Guess(
            "4guess",
            _(
                "Four players go for {target}, each from a full oven. What is the chance that your "
                "bet wins?",
                target=SAFE_BET,
            ),
            exercise=SOMEONE,
        ),
        *trying(
            _(
                "Play {trials} rounds with each number of players. To keep the turns independent "
                "we refill the oven for every player, which the real game does not.",
                trials=TRIALS,
            ),
            _("How does the best haul change as players are added?"),
            _("Does twice as many players mean twice the chance? Does it for a very high target?"),
        ),
        Prose(
            "independent",
            _(
                "Take one player's chance of reaching {target} as **{chance}**. With a refilled "
                "oven the turns are **independent**, so their chances multiply.",
                target=SAFE_BET,
                chance=decimal(ONE, 2),
            ),
        ),
        Exercise(
            "4a",
            _(
                "Two players each go for {target}. What is the chance that **both fail**?",
                target=SAFE_BET,
            ),
            answer=with_replacement(2, ONE)[0],
            working=maths(f"{decimal(1 - ONE, 2)} × {decimal(1 - ONE, 2)}"),
            hints=[
                _("What is the chance that one player fails?"),
                _("Multiply the two players' chances."),
            ],
            mistakes={ONE**2: advice.ALL_SUCCEED, 1 - ONE**2: _("That is at least one failing.")},
        ),
        SOMEONE,
        Prose(
            "rivals",
            _(
                "But why should your rivals go for **your** bet? They have bets of their own. Here "
                "is the chance that your bet wins in the real game, with four players, at two "
                "kinds of table.\n\nYours is the highest bet, so it **gains twice its stake** if "
                "it wins. If it fails, you lose the stake."
            ),
        ),
        DataTable(
            "table",
            [
                [_("Your bet"), *HELPED],
                [_("Everyone goes for it"), *(decimal(p, 2) for p in HELPED.values())],
                [
                    _("The others stop early, so only you can reach it"),
                    *(decimal(p, 2) for p in ALONE.values()),
                ],
            ],
        ),
        _gain("4c", SAFE_BET, True),
        _gain("4d", BOLD_BET, True),
        _gain("4e2", BOLD_BET, False),
        Prose(
            "better",
            _(
                "## Play better\nSo neither bet is simply the better one: **it depends on how the "
                "others draw**. Our simple bots stop long before {bold}, so against them that bet "
                "loses chips.\n\n"
                "An average also hides the **spread**. Square each outcome's distance from the "
                "expected value, multiply by its chance, and add up: that is the **variance**. Its "
                "square root, the **standard deviation**, is a typical distance from the average. "
                "For a bet of {safe} when the others stop early:\n\n> {sum}",
                bold=BOLD_BET,
                safe=SAFE_BET,
                sum=f"{bank.spread_sum(SAFE_GAINS)} ≈ {standard_deviation(SAFE_GAINS):.0f}",
            ),
        ),
        replace(
            bank.spread("4f2", BOLD_BET, ALONE[BOLD_BET]),
            question=_(
                "What is the standard deviation of your gain from a bet of {bet}, when the others "
                "stop early?",
                bet=BOLD_BET,
            ),
        ),
        Prose(
            "ruin",
            _(
                "A wide spread can **ruin** you: leave you with no chips. In this game you are not "
                "out then. But you can bet nothing, and must creep back {bonus} chips at a time, "
                "by bonuses and the devil's pact, while the others bet hundreds.",
                bonus=BONUS,
            ),
        ),
        Exercise(
            "4g",
            _(
                "You own {chips} chips, and bet {bet} in each of two rounds, with the same chance "
                "each time. The others stop early. Leaving bonuses aside, what is the chance that "
                "you are ruined?",
                chips=2 * BOLD_BET,
                bet=BOLD_BET,
            ),
            answer=BOLD_FAILS**2,
            working=_(
                "Both bets must fail: {sum}. Two bets of {safe} could not ruin you.",
                sum=f"{decimal(BOLD_FAILS, 2)}²",
                safe=SAFE_BET,
            ),
            hints=[
                _("What has to happen in the two rounds?"),
                _("Multiply the two chances of failing."),
            ],
            mistakes={
                2 * BOLD_FAILS: _("Both must fail, so multiply."),
                BOLD_FAILS: _("After one failure you still have chips."),
                (1 - HELPED[BOLD_BET]) ** 2: _(
                    "That is for a table where everyone goes for your bet."
                ),
            },
        ),
        *closing(
            Explain(
                "4why2",
                _(
                    "A friend says: “A bet of {bold} pays more, so it is always better than a bet "
                    "of {safe}.” Explain when that is true and when it is not. Use figures.",
                    bold=BOLD_BET,
                    safe=SAFE_BET,
                ),
                marks_for=[
                    _("Says that the chance of winning depends on how far the others draw."),
                    _(
                        "Compares expected gains: {helped} if all go for it, but {alone} if not.",
                        helped=_compared(HELPED),
                        alone=_compared(ALONE),
                    ),
                    _("Says that the higher bet has the wider spread, and so more risk of ruin."),
                ],
            ),
            replace(bank.at_least_one("4exit", 3, Fraction(1, 5)), hints=(), like=""),
            Exercise(
                "4stretch",
                _(
                    "Each player has a chance of {chance}, independently. What is the smallest "
                    "number of players for whom at least one succeeds 99% of the time?",
                    chance=decimal(ONE, 2),
                ),
                answer=FEWEST,
                working=_(
                    "The first n with {sum}. The game seats only six.",
                    sum=f"{decimal(1 - ONE, 2)}ⁿ ≤ 0.01",
                ),
                hints=[
                    _("All must fail at most 1% of the time."),
                    _("Try powers, or use logarithms."),
                ],
                mistakes={FEWEST - 1: _("Nearly: that is still just under 99%.")},
                places=0,
                unit=Unit.COUNT,
            ),
        ),
        Further(
            "further",
            _(
                "The variance can also be written {formula}. Over n independent rounds, expected "
                "values add, and so do variances. So your expected total grows like n, but its "
                "standard deviation only like {root}: in the long run the average wins, if you "
                "last that long.\n\nSpread is not always bad. When you are far behind in the last "
                "round, only a bold bet can win, whatever its average.",
                formula="Var(X) = E(X²) − E(X)²",
                root="√n",
            ),
        ),
        Lab(
            introduction=_(
                "Try other bets in the betting lab, and change how far the others draw."
            ),
            named=["fire"],
        ),
    ],
    plan=Plan(
        needs=_(
            "Lessons 2 and 3. Suits ages 15 and up. The class round makes a good starter or ending."
        ),
        timing=timing(
            (4, _("Play: {trials} rounds each with 1, 2 and 4 players.", trials=TRIALS)),
            (4, _("Pool, and watch the bar for 0 shrink as players are added.")),
            (3, _("Simulate: four players do not have four times the chance.")),
            (
                13,
                _(
                    "Exercises 4a to 4e2. Take a vote between the two bets after 4d, and again "
                    "after 4e2."
                ),
            ),
            (10, _("Exercises 4f2 and 4g: spread and ruin.")),
        ),
        misconceptions=[
            _("Adding chances for “at least one”. Ask what ten players would give."),
            _("Leaving the losing case out of an expected gain."),
            _("“The higher bet is the better bet.” Only if the others draw for it too."),
        ],
        discussion=[
            _("Why does a rival who fails help your bet in the real game?"),
            _("Would your rivals really go for your high bet? When would it pay them to?"),
            _("Insurance has a negative expected value. Why do sensible people buy it?"),
        ],
    ),
    retired=_retired(),
    likes={"never": "a g", "at least one": "exit", "tries needed": "stretch"},
    skills={
        "together": "a e g",
        "deciding": "c d e2 why why2",
        "spread": "f2",
        "frequency": "f",
        "at least one": "b exit stretch",
    },
)
