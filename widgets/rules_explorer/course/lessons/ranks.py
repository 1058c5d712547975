"""Lesson 6."""

from fractions import Fraction
from functools import partial

from rules_explorer.course import figures
from rules_explorer.course.experiments import Rank
from rules_explorer.course.lessons.common import closing, table, timing, trying
from rules_explorer.course.parts import (
    Code,
    Exercise,
    Explain,
    Figure,
    Guess,
    Lesson,
    OnScreen,
    Plan,
    decimal,
    rounded,
)
from rules_kernel.for_sale import odds
from rules_kernel.for_sale.pieces import PROPERTIES
from rules_kernel.stats.chances import Chances, mean, without_replacement

LOW, MINE, HIGH = map(int, Rank.rules)
OTHERS, BELOW, ABOVE = len(PROPERTIES) - 1, MINE - 1, len(PROPERTIES) - MINE
RANKS = {card: Rank().exact(str(card)) for card in (LOW, MINE, HIGH)}
# Students work from the table as printed, so the answers do too.
PRINTED = {card: {r: rounded(p, 3) for r, p in RANKS[card].items()} for card in (LOW, HIGH)}
CHEQUES, CLOSE_CHEQUES = (15, 8, 5, 0), (9, 8, 8, 7)
RIVALS = [[12, 25], [3, 18], [22, 9]]
WITH_REPLACEMENT = "That would be right if two rivals could hold the same property. They cannot."
UNWEIGHTED = "That is the plain mean of the cheques. Weight each by its chance."
LIKELIEST = "That is the likeliest cheque. An expected value is the long-run average."


def earns(ranks: Chances, cheques: tuple[int, ...] = CHEQUES) -> Fraction:
    return sum((cheques[rank - 1] * chance for rank, chance in ranks.items()), Fraction(0))


def cheque_exercise(id: str, card: int) -> Exercise:
    ranks = PRINTED[card]
    return Exercise(
        id,
        f"What is the expected cheque for **property {card}**?",
        earns(ranks),
        " + ".join(f"{CHEQUES[rank - 1]} × {decimal(p)}" for rank, p in ranks.items()) + ".",
        [
            f"Use the row for property {card}.",
            "Multiply each rank's chance by its cheque, and add.",
        ],
        {
            Fraction(sum(CHEQUES), len(CHEQUES)): UNWEIGHTED,
            CHEQUES[max(ranks, key=ranks.__getitem__) - 1]: LIKELIEST,
        },
        places=1,
    )


TOP = Exercise(
    "6b",
    f"What is the chance that your {MINE} beats **all three** rivals?",
    RANKS[MINE][1],
    " × ".join(f"{BELOW - n}/{OTHERS - n}" for n in range(3)) + ".",
    ["All three properties must be lower.", "After each rival, one fewer low property is left."],
    {
        Fraction(BELOW, OTHERS) ** 3: WITH_REPLACEMENT,
        Fraction(BELOW, OTHERS): "That is for one rival. You must beat three.",
        Fraction(
            1, 4
        ): f"The four ranks are not equally likely once you know that you hold {MINE}.",
    },
)

LESSON = Lesson(
    6,
    "Ranks and auctions",
    [
        "find the chance of each rank in a group",
        "turn chances of ranks into an expected payout",
        "decide how much a thing is worth bidding",
    ],
    Rank(),
    f"""Keep one property, and shuffle the other {OTHERS}. Turn up three, tally your rank (1 if
yours is the highest), and put them back. Do it {Rank.wanted} times with each of {LOW}, {MINE} and
{HIGH}.""",
    [
        f"""
        ## The question
        In *For Sale* you buy properties, numbered 1 to {len(PROPERTIES)}, and later sell them. In
        a sale, everyone reveals one property at the same time. The highest has **rank 1** and takes
        the best cheque, the next takes the second best, and so on.

        You hold **property {MINE}**, and have three rivals. Suppose that their properties are a
        random three of the other {OTHERS}.
        """,
        Guess("6guess", f"What is the chance that your {MINE} is the highest of the four?", TOP),
        *trying(
            f"Sell each of three properties {Rank.wanted} times.",
            f"Which rank came up most often for property {MINE}? Is that what you expected?",
            f"Is property {MINE} twice as likely to come first as property {LOW}?",
        ),
        Exercise(
            "6a",
            f"What is the chance that your {MINE} beats **one** rival?",
            without_replacement(1, BELOW, OTHERS)[1],
            f"{BELOW} of the other {OTHERS} properties are lower.",
            ["Which properties could the rival hold?", "How many of those are lower than yours?"],
            {
                Fraction(MINE, len(PROPERTIES)): f"The rival cannot hold the {MINE}: you do.",
                Fraction(BELOW, len(PROPERTIES)): f"Only {OTHERS} properties are left for them.",
            },
        ),
        TOP,
        Exercise(
            "6c",
            "Your rank is 1, plus the number of rivals who beat you. What is the **expected rank** "
            f"of your {MINE}?",
            mean(RANKS[MINE]),
            f"1 + 3 × {ABOVE}/{OTHERS}. Expected values add, even though the cards are dependent.",
            ["What is the chance that one rival beats you?", "On average, how many of three do?"],
            {
                Fraction(
                    1 + 2 + 3 + 4, 4
                ): "That is the plain mean of the ranks. Use their chances.",
                mean(RANKS[MINE]) - 1: "That is how many beat you. Add 1 for your rank.",
                2: "That is the likeliest rank. The average need not be a whole number.",
            },
            carried=[1 + 3 * rounded(Fraction(ABOVE, OTHERS), 3)],
            places=2,
        ),
        "These four cheques are on the table. The same counting gives the chance of every rank.",
        Figure(
            "cheques",
            f"Cheques of {CHEQUES} for ranks 1 to 4",
            partial(figures.cheques_on_offer, CHEQUES),
        ),
        table(
            ["", *(f"Rank {rank}" for rank in PRINTED[LOW])],
            *([f"**Property {c}**", *map(decimal, ranks.values())] for c, ranks in PRINTED.items()),
        ),
        cheque_exercise("6d", HIGH),
        cheque_exercise("6e", LOW),
        """
        ## Play better
        Properties are bought at auction, and at the end a coin counts as much as a point of
        cheque. Everyone gets some property each round. So you are bidding for the **difference**
        between this one and the one that you would get anyway.
        """,
        Exercise(
            "6f",
            "Take a simplified auction. "
            f"If you drop out you get property {LOW} for nothing. If you win you get property "
            f"{HIGH}, and pay your bid to the bank. With the cheques above, what is the highest "
            "whole bid that still pays on average?",
            (most := int(earns(PRINTED[HIGH]) - earns(PRINTED[LOW]))),
            f"{decimal(earns(PRINTED[HIGH]), 1)} − {decimal(earns(PRINTED[LOW]), 1)}, "
            "rounded down.",
            [
                "Use your answers to 6d and 6e.",
                "How much better off does the higher property make you?",
            ],
            {
                int(
                    earns(PRINTED[HIGH])
                ): f"You would get property {LOW} anyway. Take away its worth.",
                HIGH - LOW: "A property's number is not its worth. Use the expected cheques.",
                most + 1: "Round down: at that price you would lose a little.",
            },
            places=0,
        ),
        *closing(
            Explain(
                "6why",
                f"You hold properties {LOW} and {HIGH}. This sale's cheques are "
                f"{', '.join(map(str, CLOSE_CHEQUES))}. Suppose you knew that the last "
                "sale's will be "
                f"{', '.join(map(str, CHEQUES))}. Which should you sell now, and why? Use figures.",
                [
                    f"Sells {LOW} now and keeps {HIGH}.",
                    "Says that rank matters little when the cheques are close, and much when not.",
                    "Compares the two orders by expected value: {} against {}.".format(
                        *(
                            decimal(earns(RANKS[now], CLOSE_CHEQUES) + earns(RANKS[later]), 1)
                            for now, later in ((LOW, HIGH), (HIGH, LOW))
                        )
                    ),
                ],
            ),
            Exercise(
                "6exit",
                f"You hold property 25 against **two** rivals, who have a random two of the other "
                f"{OTHERS}. What is the chance that yours is the highest?",
                odds.rank_chances(25, [[], []], each=1)[1],
                f"24/{OTHERS} × 23/{OTHERS - 1}.",
                mistakes={Fraction(24, OTHERS) ** 2: WITH_REPLACEMENT},
            ),
            Exercise(
                "6stretch",
                "A sharp player remembers what rivals bought. Yours hold {} and {}, {} and {}, and "
                "{} and {}. ".format(*(card for hand in RIVALS for card in hand))
                + "Each sells one of their two at random. With the cheques above, what is the "
                f"expected cheque for your {MINE}?",
                mean(odds.payoffs([MINE], RIVALS, CHEQUES)[MINE]),
                "Two rivals each beat you half the time: {} × 1/4 + {} × 1/2 + {} × 1/4.".format(
                    *CHEQUES
                ),
                [
                    "Which rivals can beat you, and how often?",
                    "Find the chances of ranks 1, 2 and 3.",
                ],
                {Fraction(sum(CHEQUES[:3]), 3): UNWEIGHTED, CHEQUES[1]: LIKELIEST},
                places=1,
            ),
        ),
        OnScreen("Now play the real game. Its auction has more to it than ours had."),
        Code('rx.explore("for_sale", seed=1, show="odds")'),
    ],
    Plan(
        "Lessons 2 and 3. Suits ages 15 and up. The auction of 6f is a simplified one.",
        timing(
            (4, f"Play: {Rank.wanted} sales with each property."),
            (5, "Pool each property, and compare the shapes."),
            (3, "Simulate."),
            (16, "Exercises 6a to 6e. Split 6d and 6e between neighbours if time is short."),
            (6, f"Auction property {HIGH} to the class, then do 6f. Did the winner overpay?"),
        ),
        [
            f"“{MINE} out of {len(PROPERTIES)} wins two times in three.” Not against three.",
            "Cubing the one-rival chance, as if properties were put back.",
            "Bidding a property's whole worth, and forgetting what dropping out would give.",
        ],
        [
            "Real rivals choose what to sell. How would that change our chances?",
            "Is the step from 26 to 27 worth more or less than the step from 9 to 10?",
            "Why does the winner of an auction so often regret it?",
        ],
        ["Common Core HSS-MD.A.2, A.3, B.5, HSS-CP.B.8", "GCSE P7, P8"],
    ),
)
