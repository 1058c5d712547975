"""Lesson 5."""

from collections import Counter
from fractions import Fraction
from functools import partial
from math import comb
from random import Random

from rules_explorer.course import figures
from rules_explorer.course.experiments import HiddenReds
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
)
from rules_kernel.rummikub.odds import can_open
from rules_kernel.rummikub.pieces import BOX, JOKER, SMALLEST_RACK
from rules_kernel.stats.chances import after_evidence, without_replacement

CARDS = HiddenReds.cards
REDS, OTHERS = CARDS.count("R"), len(CARDS) - CARDS.count("R")
BEFORE, AFTER = HiddenReds().exact("any"), HiddenReds().exact("clue")
IGNORES_THE_CLUE = "That was the chance before the clue. The clue rules some deals out."
BACKWARDS = "That is the chance of the clue, given the cause. You need it the other way round."
DEALS, OPENING = 1000, 30


def simulated_racks() -> Counter[tuple[bool, bool]]:
    """By whether the rack has a joker, and whether it can open at once."""
    rng = Random(5)
    racks = (tuple(rng.sample(BOX, SMALLEST_RACK)) for _deal in range(DEALS))
    return Counter((JOKER in rack, can_open(rack, OPENING, several=True)) for rack in racks)


RACKS = simulated_racks()
WITH_JOKER, OPENS = RACKS[True, True] + RACKS[True, False], RACKS[True, True] + RACKS[False, True]
NO_JOKER = DEALS - WITH_JOKER

GIVEN_THE_CLUE = Exercise(
    "5c",
    "Now use the clue: **Ben has no red**. What is the chance that Cy has at least one red?",
    1 - AFTER[0],
    f"Cy and Dara share {REDS} reds and 2 others. Only 1 of Cy's {comb(4, 2)} hands has no red.",
    [
        "Put aside two cards for Ben, neither of them red. What is left?",
        "Find the chance that both of Cy's cards are not red, and take it from 1.",
    ],
    {
        1 - BEFORE[0]: IGNORES_THE_CLUE,
        Fraction(3, 4): "That would be right with replacement. Cy's second card comes from three.",
        Fraction(1, 2): "That is for one particular red card. Either will do.",
    },
)

LESSON = Lesson(
    5,
    "Hidden cards and Bayes",
    [
        "update a chance when you see a clue",
        "tell “A given B” from “B given A”",
        "use Bayes' rule, with counts and with chances",
    ],
    HiddenReds(),
    f"""Shuffle six cards, two of them red, and deal two each to Ben, Cy and Dara. Tally Cy's reds
for {HiddenReds.wanted} deals. Then tally {HiddenReds.wanted} more, dealing again whenever Ben has
a red.""",
    [
        """
        ## The question
        In the card game *Plague*, everyone in turn plays one card; that is a **trick**. If its
        first card is red, you **must play a red if you have one**. (The game's special cards are
        all gone here.)

        Two tricks are left. You have kept count, so you know that Ben, Cy and Dara hold these six
        cards, two each. You start with a red, and Ben plays a green. So **Ben has no red**.
        """,
        Figure(
            "cards",
            "Six cards: two red, two green and two blue",
            partial(figures.unseen_cards, CARDS),
        ),
        Guess("5guess", "What is the chance that Cy has at least one red?", GIVEN_THE_CLUE),
        *trying(
            f"""Deal {HiddenReds.wanted} times with no clue. Then deal {HiddenReds.wanted} times
with the clue, where a deal that gives Ben a red is thrown away.""",
            "The clue was about Ben. Did it change Cy's hands?",
            "How far does the clue move the share?",
        ),
        "Start with what you knew **before** Ben played. A chance before a clue is a **prior**.",
        Exercise(
            "5a",
            "Before the clue, what is the chance that Cy has **no** red?",
            BEFORE[0],
            f"{OTHERS}/{len(CARDS)} × {OTHERS - 1}/{len(CARDS) - 1}.",
            ["Deal Cy one card, and then another.", "Her second card comes from five."],
            {
                Fraction(OTHERS, len(CARDS))
                ** 2: "That would be right if her first card went back.",
                Fraction(OTHERS, len(CARDS)): "That is for one card. She has two.",
            },
        ),
        Exercise(
            "5b",
            "Before the clue, what is the chance that Cy has **at least one** red?",
            1 - BEFORE[0],
            f"1 − {BEFORE[0]}.",
            ["This is the opposite of 5a.", "Opposite chances add up to 1."],
            {
                1 - Fraction(OTHERS, len(CARDS)) ** 2: "That would be right with replacement.",
                2 * Fraction(REDS, len(CARDS)): "Adding counts the hand with two reds twice.",
            },
        ),
        GIVEN_THE_CLUE,
        f"""
        That new chance is the **posterior**. Most clues are weaker: they rule nothing out, but are
        likelier under one explanation than another.

        In *Rummikub* you start with {SMALLEST_RACK} tiles, and may **open**, or start playing,
        once you can make runs or groups of them that add up to {OPENING}.
        A **joker** stands for any tile, which helps. We simulated {DEALS} racks.
        """,
        table(
            ["", "Can open at once", "Cannot", "Total"],
            ["**Has a joker**", RACKS[True, True], RACKS[True, False], WITH_JOKER],
            ["**No joker**", RACKS[False, True], RACKS[False, False], NO_JOKER],
            ["**Total**", OPENS, DEALS - OPENS, DEALS],
        ),
        Exercise(
            "5d",
            "By the table: given that a rack **has a joker**, what is the chance that it can open?",
            Fraction(RACKS[True, True], WITH_JOKER),
            f"The joker row: {RACKS[True, True]} ÷ {WITH_JOKER}.",
            ["Which row or column are you given?", "Divide by its total."],
            {
                Fraction(RACKS[True, True], DEALS): "Only the racks with a joker count.",
                Fraction(RACKS[True, True], OPENS): "That is a joker given an opening.",
            },
        ),
        Exercise(
            "5e",
            "You are watching a game, and a player **opens at once**. By the table, what is the "
            "chance that they were dealt a joker?",
            Fraction(RACKS[True, True], OPENS),
            f"The opening column: {RACKS[True, True]} ÷ {OPENS}. Racks with no joker open less "
            "often, but there are many more of them.",
            ["This time you are given a column.", "How many racks open? How many have a joker?"],
            {
                Fraction(RACKS[True, True], WITH_JOKER): BACKWARDS,
                Fraction(WITH_JOKER, DEALS): IGNORES_THE_CLUE,
            },
        ),
        """
        ## Play better
        You have just used **Bayes' rule**: of all the ways to get this clue, what share comes from
        the cause that you care about? It works with chances too, if you imagine 100 deals.
        """,
        Exercise(
            "5f",
            "Suppose that Dara holds a penalty card in 20% of deals. When she does, she grins 90% "
            "of the time. When she does not, she still grins 30% of the time. She grins. What is "
            "the chance that she holds one?",
            after_evidence(Fraction(1, 5), Fraction(9, 10), Fraction(3, 10)),
            "Of 100 deals, 18 are a penalty and a grin, and 24 a grin without one: 18 ÷ 42.",
            [
                "In 100 deals, how many give a penalty and a grin? No penalty and a grin?",
                "Of all the grins, what share come with a penalty?",
            ],
            {
                Fraction(9, 10): BACKWARDS,
                Fraction(1, 5): "That was the chance before she grinned.",
                Fraction(3, 4): "That treats penalty and no penalty as equally common.",
                Fraction(18, 100): "That is a penalty and a grin. Divide by all the grins.",
            },
        ),
        *closing(
            Explain(
                "5why",
                "Ben says: “Most racks with a joker can open at once. So most racks that open at "
                "once have a joker.” Use the table to explain what is wrong.",
                [
                    "Says that he has swapped “opens given joker” with “joker given opens”.",
                    f"Gives both: {decimal(Fraction(RACKS[True, True], WITH_JOKER), 2)} and "
                    f"{decimal(Fraction(RACKS[True, True], OPENS), 2)}.",
                    "Explains the gap: racks with no joker are far more common to begin with.",
                ],
            ),
            Exercise(
                "5exit",
                "In 200 deals, a rival had a joker 50 times, and opened in 40 of those. Without "
                "one, they opened 60 times. They open. What is the chance that they have a joker?",
                after_evidence(Fraction(50, 200), Fraction(40, 50), Fraction(60, 150)),
                "40 ÷ (40 + 60).",
                mistakes={Fraction(40, 50): BACKWARDS, Fraction(50, 200): IGNORES_THE_CLUE},
            ),
            Exercise(
                "5stretch",
                "Back to the six cards. Ben has no red, and now Cy **plays a red**. What is the "
                "chance that she holds the other red too?",
                AFTER[2] / (1 - AFTER[0]),
                "Five of her six possible hands have a red, and must play it. One has both.",
                [
                    "List Cy's six possible hands.",
                    "Cross out any that could not have played a red.",
                ],
                {
                    without_replacement(1, 1, 3)[1]: "That would be right if she had shown a card "
                    "at random. She had to play a red if she had any.",
                    AFTER[2]: IGNORES_THE_CLUE,
                },
            ),
        ),
        OnScreen("Count cards through a whole round of Plague, and watch each clue move the odds."),
        Code('rx.lab("plague")'),
    ],
    Plan(
        "Lesson 2. Suits ages 16 to first-year university. Neither game's full rules are needed.",
        timing(
            (5, f"Play: {HiddenReds.wanted} deals each way. Point out the deals thrown away."),
            (4, "Pool both ways."),
            (3, "Simulate."),
            (9, "Exercises 5a to 5c: a clue that rules deals out."),
            (13, "Exercises 5d to 5f: a clue that only shifts the weight."),
        ),
        [
            "“The cards are dealt, so the chance cannot change.” It measures what you know.",
            "Swapping “A given B” with “B given A”. Have students ring the row or the column.",
            "Forgetting the prior: a good clue to a rare cause still leaves room for doubt.",
        ],
        [
            "Ben can see his own cards. Is his chance for Cy the same as yours?",
            "The table is simulated. How would it differ if we ran it again?",
            "A test for a rare illness is right 99% of the time. What else must you know?",
        ],
        ["Common Core HSS-CP.A.3 to A.5, HSS-CP.B.6, HSS-MD.B.7", "GCSE P8, P9"],
    ),
)
