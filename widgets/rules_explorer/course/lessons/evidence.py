"""Lesson 7."""

from fractions import Fraction
from math import ceil, log, sqrt

from rules_explorer.course.experiments import Twins
from rules_explorer.course.lessons.common import closing, table, timing, trying
from rules_explorer.course.parts import (
    Activity,
    Code,
    Exercise,
    Explain,
    Guess,
    Lesson,
    OnScreen,
    Plan,
    decimal,
    rounded,
)
from rules_kernel.chaos.analysis.sandpile import chain_lengths
from rules_kernel.fire.odds import best_stop
from rules_kernel.stats.chances import chance_that, with_replacement
from rules_kernel.stats.intervals import wilson

HALF = Fraction(1, 2)
BEST_STOP = best_stop()
TEN_GAMES = with_replacement(10, HALF)
RUNS = 2**10
LUCKY = chance_that(lambda wins: wins >= 7, TEN_GAMES)
EIGHT = chance_that(lambda wins: wins >= 8, TEN_GAMES)
LUCKY_IN_50 = chance_that(lambda wins: wins >= 35, with_replacement(50, HALF))
BOTS = {"Ana": (9, 12), "Ben": (58, 100), "Cy": (224, 400), "Dara": (40, 100)}
INTERVALS = {name: wilson(*record) for name, record in BOTS.items()}
BOARD, DROPS, LONG = 6, 5000, 15
LONG_CHAINS = sum(n for length, n in chain_lengths(BOARD, DROPS, 1).items() if length >= LONG)
RARE = rounded(Fraction(LONG_CHAINS, DROPS), 3)

BY_LUCK = Exercise(
    "7b",
    "What is the chance that Blue wins **7 or more** of 10 by luck alone?",
    LUCKY,
    f"({' + '.join(str(TEN_GAMES[wins] * RUNS) for wins in range(7, 11))}) ÷ {RUNS}.",
    ["Which columns of the table count?", f"Add their ways, and divide by {RUNS}."],
    {
        TEN_GAMES[7]: "That is exactly 7. Winning 8, 9 or 10 counts too.",
        Fraction(4, 11): "The scores are not equally likely. Count the ways.",
        LUCKY - TEN_GAMES[7]: "“7 or more” includes 7.",
    },
)

LESSON = Lesson(
    7,
    "Is my strategy really better?",
    [
        "say how much of a result could be luck",
        "build a bot, test it, and read a 95% confidence interval",
        "explain why rare events need many trials",
    ],
    Twins(),
    f"""Two equal players are like a fair coin. Toss one 10 times, and write down the percentage of
heads as Blue's wins. Do it {Twins.wanted} times. Then join all your tosses into one match of
50.""",
    [
        """
        ## The question
        Ana's new strategy beat Ben's in **7 games out of 10**. Is it really better?

        To find out what luck alone can do, we let two copies of **the same bot**, Blue and Red,
        play short games of *Chaos*. A coin decides who starts, so each game is fifty-fifty.
        """,
        Guess("7guess", "What is the chance that Blue wins 7 or more of 10 games?", BY_LUCK),
        *trying(
            f"Play {Twins.wanted} short matches and {Twins.wanted} long ones.",
            "Did anyone's Blue look like a champion? In a short match, or in a long one?",
            "Each game between twins is like a coin toss, so here the computer tosses coins.",
        ),
        f"Ten games can go in {RUNS} equally likely ways. This is how many give Blue each score.",
        table(["Wins", *TEN_GAMES], ["Ways", *(chance * RUNS for chance in TEN_GAMES.values())]),
        Exercise(
            "7a",
            "What is the chance that the twins share 10 games **exactly** five each?",
            TEN_GAMES[5],
            f"{TEN_GAMES[5] * RUNS} ÷ {RUNS}. Equal players usually do not get equal scores.",
            ["Find 5 wins in the table.", "Divide its ways by all the ways."],
            {
                HALF: "Each game is fifty-fifty, but an even score is not.",
                Fraction(1, 11): "The scores are not equally likely. Count the ways.",
            },
        ),
        BY_LUCK,
        """
        So a score needs a **margin of error**. After n games, with a share p of wins, it is about

        > 2 × √( p × (1 − p) ÷ n ).

        From p minus the margin to p plus the margin is a **95% confidence interval**. Intervals
        made this way catch the true chance of winning about 19 times in 20. The formula
        needs at least 10 wins and 10 losses; with fewer, its interval is not to be trusted.
        """,
        Exercise(
            "7c",
            "A bot wins 60 of 100 games. What is the margin of error, as a decimal?",
            2 * sqrt(0.6 * 0.4 / 100),
            "2 × √(0.6 × 0.4 ÷ 100). The interval only just clears one half.",
            ["Here p is 0.6 and n is 100.", "Work out the bracket, take its root, and double it."],
            {sqrt(0.6 * 0.4 / 100): "Now double it.", 2 * 0.6 * 0.4 / 100: "Take the square root."},
            places=3,
        ),
        "Suppose that four bots get these results against one rival. (The computer's formula "
        "is a finer one, which works for short matches too.)",
        table(
            ["Bot", "Won", "Share", "95% interval"],
            *(
                [
                    name,
                    f"{wins} of {games}",
                    f"{wins / games:.0%}",
                    "{:.0%} to {:.0%}".format(*INTERVALS[name]),
                ]
                for name, (wins, games) in BOTS.items()
            ),
        ),
        Exercise(
            "7d",
            "How many of the four have good evidence that their bot is **better** than the rival?",
            sum(low > HALF for low, _high in INTERVALS.values()),
            "Only Cy's whole interval is above 50%, though its share is not the highest.",
            ["An equal bot wins 50% in the long run.", "Look at the low end of each interval."],
            {
                sum(2 * wins > games for wins, games in BOTS.values()): "A share above 50% may be "
                "luck. Is the whole interval above 50%?"
            },
            places=0,
        ),
        f"""
        Rare events need even more trials. In *Chaos* a stack of four explodes, and can set off a
        chain. We dropped {DROPS} pieces at random on a busy {BOARD} by {BOARD} board, and
        {LONG_CHAINS} of them set off {LONG} explosions or more: a chance of about {decimal(RARE)}.
        """,
        Exercise(
            "7e",
            "You watch 20 drops. Treating them as independent, what is the chance that you see "
            "**no** such chain?",
            with_replacement(20, RARE)[0],
            f"{decimal(1 - RARE)} to the power 20. Not seeing a thing does not make it impossible.",
            ["What is the chance that one drop has no long chain?", "That must happen 20 times."],
            {
                1 - 20 * RARE: "Subtracting 20 times over counts some runs twice. Multiply.",
                1 - with_replacement(20, RARE)[0]: "That is the chance of seeing at least one.",
            },
        ),
        "## Play better",
        OnScreen(
            """Build a bot for *Escape from the Fire*. Each round it bets, and then draws coals
until it stops or meets a devil. The bet wins if anyone's haul reaches it. Can you find a bot whose
**whole interval** is above 50%?"""
        ),
        Activity("bot"),
        Exercise(
            "7f",
            "When p is near one half, the margin is about 1 ÷ √n. How many games do you need for a "
            "margin of 0.02?",
            1 / Fraction(2, 100) ** 2,
            "√n = 50. Halving a margin takes four times the games.",
            ["Solve 1 ÷ √n = 0.02 for √n.", "Then square."],
            {50: "That is √n. Now square it."},
            places=0,
        ),
        *closing(
            Explain(
                "7why",
                "Eli tries 20 bots for 10 games each, and shows you the best, which won 8. Why "
                "should you doubt that it is better than the rival, and what should he do next?",
                [
                    "Ten games are too few, even for the formula: an equal bot wins 8 or more "
                    f"{float(EIGHT):.0%} of the time.",
                    "He picked the best of many; among 20 equal bots, one does that well "
                    f"{float(1 - (1 - EIGHT) ** 20):.0%} of the time.",
                    "He should test that one bot afresh over many games, and read its interval.",
                ],
            ),
            Exercise(
                "7exit",
                "A bot wins 240 of 400 games. What is the **low end** of its 95% interval, as a "
                "decimal? Use the margin 2 × √( p × (1 − p) ÷ n ).",
                0.6 - 2 * sqrt(0.6 * 0.4 / 400),
                "0.6 − 2 × √(0.6 × 0.4 ÷ 400).",
                mistakes={0.6: "That is its share, the middle of the interval."},
                places=2,
            ),
            Exercise(
                "7stretch",
                f"With a chance of {decimal(RARE)} for each drop, how many independent drops must "
                "you watch to be at least 95% sure of seeing a long chain?",
                (drops := ceil(log(0.05) / log(1 - RARE))),
                f"The first n with {decimal(1 - RARE)}ⁿ ≤ 0.05: about 3 ÷ {decimal(RARE)}.",
                [
                    "Seeing none must have a chance of 0.05 or less.",
                    "Use logarithms, or try powers.",
                ],
                {
                    drops - 1: "Round up: that many leave you just under 95%.",
                    round(1 / RARE): "That many give one on average, but often none.",
                },
                places=0,
            ),
        ),
        OnScreen("See how rare the long chains of Chaos are, on boards of other sizes."),
        Code('rx.lab("chaos", "lengths")'),
        OnScreen(
            f"""### Write a bot in Python
This part is optional, and needs JupyterLab, where the code is shown. A bot is a function that is
given what its player can see, and returns a move. This one draws while its haul is under
{BEST_STOP}, as lesson 3 worked out. Change it, and run both cells again. A bot that breaks a rule
forfeits the game, and is told why."""
        ),
        Code(
            f"""def my_bot(view, rng):
    known = view.summary()  # print it to see all that a bot may know
    if known["phase"] == "bet":
        return f"bet {{min(60, known['chips'][view.seat])}}"
    return "draw" if known["hauls"][view.seat] < {BEST_STOP} else "stop"
""".rstrip()
        ),
        Code(
            """entrants = {"mine": my_bot, "simple": rk.bots("fire")["simple"]}
pd.DataFrame(rk.tournament("fire", entrants, games=40, seed=1, goal=800))""",
            varies=True,
        ),
    ],
    Plan(
        "Lessons 1 and 4, and square roots. Suits ages 16 to first-year university.",
        timing(
            (4, f"Play: {Twins.wanted} matches of each length."),
            (4, "Pool, and applaud the luckiest Blue."),
            (2, "Simulate."),
            (15, "Exercises 7a to 7e."),
            (9, "Build bots and test them, then 7f. Coders can write theirs in Python."),
        ),
        [
            f"“70% is 70%.” Luck gives it {float(LUCKY):.0%} of the time in 10 games, and "
            f"{float(LUCKY_IN_50):.1%} in 50.",
            "“The interval includes 50%, so the bots are equal.” It means that we cannot tell yet.",
            "“95% of matches fall in the interval.” It is about the true chance of winning.",
        ],
        [
            "Thirty of us tested a bot. How many intervals should miss the truth?",
            "Why do the seats rotate in a tournament?",
            "Where else do people report only their best try?",
        ],
        ["Common Core HSS-IC.A.2, B.4, B.5", "GCSE P5, P8, S1"],
    ),
)
