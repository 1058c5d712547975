"""Lesson 7."""

from dataclasses import replace
from fractions import Fraction
from math import ceil, log, sqrt

from rules_explorer.course.bank import others as bank
from rules_explorer.course.content.experiments import Twins
from rules_explorer.course.lessons.common import closing, timing, trying
from rules_explorer.course.model import advice
from rules_explorer.course.model.answers import Unit
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Activity, Code, Lab, Lesson, Plan
from rules_explorer.course.model.numbers import decimal, rounded
from rules_explorer.course.model.prose import DataTable, Further, OnScreen, Prose, maths
from rules_kernel.chaos.analysis.sandpile import chain_lengths
from rules_kernel.fire.odds import best_stop
from rules_kernel.stats.chances import chance_that, with_replacement
from rules_kernel.stats.intervals import wilson
from rules_kernel.text import _

HALF, RUNS, TRIALS = Fraction(1, 2), 2**10, Twins.wanted
TEN_GAMES = with_replacement(10, HALF)
EIGHT = chance_that(lambda wins: wins >= 8, TEN_GAMES)
LUCKY_IN_50 = chance_that(lambda wins: wins >= 35, with_replacement(50, HALF))
BOTS = {"Ana": (9, 12), "Ben": (58, 100), "Cy": (224, 400), "Dara": (40, 100)}
INTERVALS = {name: wilson(*record) for name, record in BOTS.items()}
BOARD, DROPS, LONG = 6, 5000, 15
LONG_CHAINS = sum(n for length, n in chain_lengths(BOARD, DROPS, 1).items() if length >= LONG)
RARE = rounded(Fraction(LONG_CHAINS, DROPS), 3)
ENOUGH_DROPS = ceil(log(0.05) / log(1 - RARE))
MY_BOT = f"""def my_bot(view, rng):
    known = view.summary()  # print it to see all that a bot may know
    if known["phase"] == "bet":
        return f"bet {{min(60, known['chips'][view.seat])}}"
    return "draw" if known["hauls"][view.seat] < {best_stop()} else "stop"
""".rstrip()
MY_TOURNAMENT = """import pandas as pd

entrants = {"mine": my_bot, "simple": rk.bots("fire")["simple"]}
results = rk.tournament("fire", entrants, games=40, seed=1, goal=800)
pd.DataFrame(results).set_index("name").round(2).T"""

BY_LUCK = replace(
    bank.by_luck("7b", 7, 10),
    question=_("What is the chance that Blue wins **7 or more** of 10 by luck alone?"),
    hints=[
        _("Which columns of the table count?"),
        _("Add their ways, and divide by all the ways."),
    ],
)

LESSON = Lesson(
    number=7,
    title=_("Is my strategy really better?"),
    aims=[
        _("say how much of a result could be luck, with a p-value"),
        _("build a bot, test it, and read a 95% confidence interval"),
        _("explain why rare events need many trials"),
    ],
    experiment=Twins(),
    on_paper=_(
        "Two equal players are like a fair coin. Toss one 10 times, and write down the percentage "
        "of heads as Blue's wins. Do it {trials} times. Then join all your tosses into one match "
        "of 50.",
        trials=TRIALS,
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\nAna's new strategy beat Ben's in **7 games out of 10**. Is it "
                "really better?\n\nTo find out what luck alone can do, we let two copies of **the "
                "same bot**, Blue and Red, play short games of *Chaos*. A coin decides who starts, "
                "so each game is fifty-fifty."
            ),
        ),
        Guess(
            "7guess",
            _("What is the chance that Blue wins 7 or more of 10 games?"),
            exercise=BY_LUCK,
        ),
        *trying(
            _("Play {trials} short matches and {trials} long ones.", trials=TRIALS),
            _("Did anyone's Blue look like a champion? In a short match, or in a long one?"),
            _(
                "Each game between twins is like a coin toss, so here the computer tosses coins. "
                "Then make Blue really better. How much better must it be for a match to show it?"
            ),
        ),
        Prose(
            "binomial",
            _(
                "Ten games can go in {runs} equally likely ways. This is how many give Blue each "
                "score. The number of wins in independent games like these has a **binomial "
                "distribution**.",
                runs=RUNS,
            ),
        ),
        DataTable(
            "ways", [[_("Wins"), *TEN_GAMES], [_("Ways"), *(p * RUNS for p in TEN_GAMES.values())]]
        ),
        Exercise(
            "7a",
            _("What is the chance that the twins share 10 games **exactly** five each?"),
            answer=TEN_GAMES[5],
            working=_(
                "{sum}. Equal players usually do not get equal scores.",
                sum=f"{TEN_GAMES[5] * RUNS} ÷ {RUNS}",
            ),
            hints=[_("Find 5 wins in the table."), _("Divide its ways by all the ways.")],
            mistakes={
                HALF: _("Each game is fifty-fifty, but an even score is not."),
                Fraction(1, 11): advice.SCORES_ARE_UNEQUAL,
            },
        ),
        BY_LUCK,
        Prose(
            "margin",
            _(
                "That chance, of a result at least as good by luck alone, is called a **p-value**. "
                "Below 0.05, people usually count it as evidence. Is Ana's?\n\nA score also needs "
                "a **margin of error**. After n games, with a share p of wins, it is about\n\n"
                "> {formula}\n\nFrom p minus the margin to p plus the margin is a **95% confidence "
                "interval**. Intervals made this way catch the true chance of winning about 19 "
                "times in 20. The formula needs at least 10 wins and 10 losses.",
                formula=bank.MARGIN,
            ),
        ),
        bank.margin("7c", 60, 100),
        Prose(
            "bots",
            _(
                "Suppose that four bots get these results against one rival. (The computer's "
                "formula is a finer one, which works for short matches too.)"
            ),
        ),
        DataTable(
            "intervals",
            [
                [_("Bot"), _("Won"), _("Share"), _("95% interval")],
                *(
                    [
                        _("{name}'s bot", name=name),
                        _("{wins:g} of {games}", wins=wins, games=games),
                        f"{wins / games:.0%}",
                        _(
                            "{low} to {high}",
                            low=f"{INTERVALS[name][0]:.0%}",
                            high=f"{INTERVALS[name][1]:.0%}",
                        ),
                    ]
                    for name, (wins, games) in BOTS.items()
                ),
            ],
        ),
        Exercise(
            "7d",
            _(
                "How many of the four have good evidence that their bot is **better** than the "
                "rival?"
            ),
            answer=sum(low > HALF for low, _high in INTERVALS.values()),
            working=_(
                "Only Cy's whole interval is above 50%, though its share is not the highest."
            ),
            hints=[
                _("An equal bot wins 50% in the long run."),
                _("Look at the low end of each interval."),
            ],
            mistakes={
                sum(2 * wins > games for wins, games in BOTS.values()): _(
                    "A share above 50% may be luck. Is the whole interval above 50%?"
                )
            },
            places=0,
            unit=Unit.COUNT,
            whole=len(BOTS),
        ),
        Prose(
            "rare",
            _(
                "Rare events need even more trials. In *Chaos* a stack of four explodes, and can "
                "set off a chain. We dropped {drops} pieces at random on a busy {board} by {board} "
                "board, and {chains} of them set off {long} explosions or more: a chance of about "
                "{chance}.",
                drops=DROPS,
                board=BOARD,
                chains=LONG_CHAINS,
                long=LONG,
                chance=decimal(RARE),
            ),
        ),
        Exercise(
            "7e",
            _(
                "You watch 20 drops. Treating them as independent, what is the chance that you see "
                "**no** such chain?"
            ),
            answer=with_replacement(20, RARE)[0],
            working=_(
                "{sum}. Not seeing a thing does not make it impossible.",
                sum=f"{decimal(1 - RARE)}²⁰",
            ),
            hints=[
                _("What is the chance that one drop has no long chain?"),
                _("That must happen 20 times."),
            ],
            mistakes={
                1 - 20 * RARE: _("Subtracting 20 times over counts some runs twice. Multiply."),
                1 - with_replacement(20, RARE)[0]: _("That is the chance of seeing at least one."),
            },
        ),
        Prose(
            "better",
            _(
                "## Play better\nBefore you trust a new strategy, decide how many games you will "
                "play. Then see whether its whole interval is above 50%."
            ),
        ),
        OnScreen(
            "building",
            _(
                "Build a bot for *Escape from the Fire*. Each round it bets, and then draws coals "
                "until it stops or meets a devil. The bet wins if anyone's haul reaches it. Can "
                "you find a bot whose **whole interval** is above 50%?"
            ),
        ),
        Activity("bot"),
        Exercise(
            "7f",
            _(
                "When p is near one half, the margin is about {formula}. How many games do you "
                "need for a margin of 0.02?",
                formula="1 ÷ √n",
            ),
            answer=1 / Fraction(2, 100) ** 2,
            working=_("{sum}. Halving a margin takes four times the games.", sum="√n = 50"),
            hints=[_("First find the square root of n."), _("Then square.")],
            mistakes={50: _("That is the square root of n. Now square it.")},
            places=0,
            unit=Unit.COUNT,
        ),
        *closing(
            Explain(
                "7why",
                _(
                    "Eli tries 20 bots for 10 games each, and shows you the best, which won 8. Why "
                    "should you doubt that it is better than the rival, and what should he do next?"
                ),
                marks_for=[
                    _(
                        "Ten games are too few, even for the formula: an equal bot wins 8 or more "
                        "{share:.0%} of the time.",
                        share=float(EIGHT),
                    ),
                    _(
                        "He picked the best of many; among 20 equal bots, one does that well "
                        "{share:.0%} of the time.",
                        share=float(1 - (1 - EIGHT) ** 20),
                    ),
                    _("He should test that one bot afresh over many games, and read its interval."),
                ],
            ),
            Exercise(
                "7exit",
                _(
                    "A bot wins 240 of 400 games. What is the **low end** of its 95% interval, as "
                    "a decimal? Use the margin {formula}.",
                    formula=bank.MARGIN,
                ),
                answer=0.6 - 2 * sqrt(0.6 * 0.4 / 400),
                working=maths("0.6 − 2 × √(0.6 × 0.4 ÷ 400)"),
                mistakes={0.6: _("That is its share, the middle of the interval.")},
                places=2,
                unit=Unit.CHANCE,
            ),
            Exercise(
                "7stretch",
                _(
                    "With a chance of {chance} for each drop, how many independent drops must you "
                    "watch to be at least 95% sure of seeing a long chain?",
                    chance=decimal(RARE),
                ),
                answer=ENOUGH_DROPS,
                working=_("The first n with {sum}.", sum=f"{decimal(1 - RARE)}ⁿ ≤ 0.05"),
                hints=[
                    _("Seeing none must have a chance of 0.05 or less."),
                    _("Try powers, or use logarithms."),
                ],
                mistakes={
                    ENOUGH_DROPS - 1: _("Round up: that many leave you just under 95%."),
                    round(1 / RARE): _("That many give one on average, but often none."),
                },
                places=0,
                unit=Unit.COUNT,
            ),
        ),
        Further(
            "further",
            _(
                "A binomial variable has {formula}, with mean np and variance {variance}. The "
                "margin of error is two standard deviations of the share of wins.\n\n“The two are "
                "equal” is the **null hypothesis**, and 0.05 is a **significance level**. A "
                "p-value is not the chance that the null hypothesis is true: that would swap "
                "{one} for {other}, as in lesson 5.",
                formula="P(X = k) = C(n, k) × pᵏ × (1 − p)ⁿ⁻ᵏ",
                variance="np(1 − p)",
                one="P(A|B)",
                other="P(B|A)",
            ),
        ),
        Lab(
            introduction=_("See how rare the long chains of Chaos are, on boards of other sizes."),
            named=["chaos", "lengths"],
        ),
        Code(
            introduction=_(
                "### Write a bot in Python\n"
                "A bot is a function that is given what its player can see, and "
                "returns a move. This one stops where lesson 3 worked out. Change it, and run both "
                "cells again. A bot that breaks a rule forfeits the game, and is told why."
            ),
            source=MY_BOT,
        ),
        Code(source=MY_TOURNAMENT, varies=True),
    ],
    plan=Plan(
        needs=_("Lessons 1 and 4, and square roots. Suits ages 16 to first-year university."),
        timing=timing(
            (4, _("Play: {trials} matches of each length.", trials=TRIALS)),
            (4, _("Pool, and applaud the luckiest Blue.")),
            (2, _("Simulate, with equal bots and with a better Blue.")),
            (15, _("Exercises 7a to 7e.")),
            (9, _("Build bots and test them, then 7f. Coders can write theirs in Python.")),
        ),
        misconceptions=[
            _(
                "“70% is 70%.” Luck gives it {short:.0%} of the time in 10 games, and {long:.1%} "
                "in 50.",
                short=float(BY_LUCK.answer),
                long=float(LUCKY_IN_50),
            ),
            _(
                "“The interval includes 50%, so the bots are equal.” It means that we cannot tell "
                "yet."
            ),
            _("“95% of matches fall in the interval.” It is about the true chance of winning."),
        ],
        discussion=[
            _("Thirty of us tested a bot. How many intervals should miss the truth?"),
            _("Why do the seats rotate in a tournament?"),
            _("Where else do people report only their best try?"),
        ],
    ),
    likes={"by luck": "a", "never": "e", "sample size": "f", "tries needed": "stretch"},
    skills={
        "p-value": "a b why",
        "interval": "c d f exit",
        "together": "e",
        "at least one": "stretch",
    },
)
