"""Lesson 1."""

from fractions import Fraction

from rules_explorer.course import figures
from rules_explorer.course.experiments import FirstCoal
from rules_explorer.course.lessons.common import COAL_COUNT, DEVILS, SAFE, closing, timing, trying
from rules_explorer.course.parts import (
    Code,
    Exercise,
    Explain,
    Figure,
    Guess,
    Lesson,
    OnScreen,
    Plan,
    rounded,
)
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import COALS, FULL_OVEN
from rules_kernel.stats.chances import chance_that, with_replacement

ONE_COAL, KINDS, TRIALS = odds.haul_after(1), len(COALS), FirstCoal.wanted
DEVIL_CHANCE = ONE_COAL[0]
COUNT = dict(zip(COALS, FULL_OVEN, strict=True))
RICH, ONE_IN_ALL = chance_that(lambda coal: coal >= 50, ONE_COAL), Fraction(1, COAL_COUNT)
KINDS_ARE_UNEQUAL = "You counted kinds of coal. Some kinds are rarer than others, so count coals."
LATE_OVEN = {"50": 4, "20": 6, "10": 7, "devil": 8}
EXIT_OVEN = {"75": 2, "25": 6, "20": 3, "10": 9, "devil": 5}

DEVIL = Exercise(
    "1a",
    "What is the chance that one coal from the full oven is a devil?",
    DEVIL_CHANCE,
    f"{DEVILS} of the {COAL_COUNT} equally likely coals are devils.",
    ["How many coals are there in all?", "Divide the number of devils by the number of coals."],
    {
        Fraction(1, KINDS): KINDS_ARE_UNEQUAL,
        Fraction(DEVILS, SAFE): "You divided by the safe coals. Divide by all the coals.",
        Fraction(1, 2): "Devil or no devil is two outcomes, but they are not equally likely.",
    },
)

LESSON = Lesson(
    1,
    "Chance and counting",
    [
        "find a chance by counting equally likely outcomes",
        "use a chance to say how often something should happen",
        "explain why many trials tell you more than a few",
    ],
    FirstCoal(),
    f"""Put the {COAL_COUNT} coals in a bag. Draw one, tally its value (0 for a devil), put it back
and shake. Do this {TRIALS} times.""",
    [
        """
        ## The question
        In *Escape from the Fire* you pull coals, face down, out of an oven. Most coals carry a
        number, their worth. A **devil** ends your turn with nothing. Here is a whole oven, turned
        face up.
        """,
        Figure("oven", "All the coals of a full oven, jumbled", figures.jumbled_oven),
        Guess(
            "1guess", "Without counting: what is the chance that your first coal is a devil?", DEVIL
        ),
        *trying(
            f"Draw {TRIALS} times. The coal goes back each time, so the oven is always full.",
            "Who met the most devils, and who the fewest? Was anyone's oven different?",
            """A computer can draw thousands of times. Watch the **relative frequency**, the share
of draws so far that were devils. When does it stop jumping about?""",
        ),
        """
        Face down, all coals look the same, so each is **equally likely**. Then

        > chance = number of coals that count ÷ number of coals in all.
        """,
        Figure(
            "counts",
            ", ".join(f"{n} worth {coal}" if coal else f"{n} devils" for coal, n in COUNT.items()),
            figures.sorted_oven,
        ),
        DEVIL,
        Exercise(
            "1b",
            "What is the chance that it is **not** a devil?",
            odds.survive(1),
            f"1 − {DEVIL_CHANCE}, or count the {SAFE} safe coals among {COAL_COUNT}.",
            ["A coal is a devil or it is not.", "The two chances must add up to 1."],
            {Fraction(KINDS - 1, KINDS): KINDS_ARE_UNEQUAL, DEVIL_CHANCE: "That is the devil's."},
            carried=[1 - rounded(DEVIL_CHANCE, 3)],
        ),
        Exercise(
            "1c",
            "What is the chance that it is worth **50 or more**?",
            RICH,
            f"({COUNT[100]} + {COUNT[75]} + {COUNT[50]}) ÷ {COAL_COUNT}.",
            ["Three kinds of coal count. Which?", "Add how many there are of each, then divide."],
            {
                Fraction(3, KINDS): KINDS_ARE_UNEQUAL,
                RICH - ONE_COAL[50]: "“50 or more” includes the 50s.",
                RICH / odds.survive(1): "The devils are in the oven too, so divide by all coals.",
            },
        ),
        Exercise(
            "1d",
            f"A class of 30 draws {TRIALS} times each from full ovens. How many devils do you "
            "expect in all?",
            30 * TRIALS * DEVIL_CHANCE,
            f"30 × {TRIALS} draws × {DEVIL_CHANCE}. A real class will be near this, seldom on it.",
            ["How many draws is that in all?", "Multiply the draws by the chance of a devil."],
            {TRIALS * DEVIL_CHANCE: "That is for one student. There are 30."},
            places=0,
        ),
        Exercise(
            "1e",
            "Ben draws 20 times from full ovens and meets 7 devils. What is his **relative "
            "frequency** of devils: the share of his draws that were devils?",
            Fraction(7, 20),
            "7 ÷ 20. It describes his trials, and is not the chance.",
            ["This is about what happened to Ben, not about the oven.", "Divide devils by draws."],
            {DEVIL_CHANCE: "That is the chance. A relative frequency says what really happened."},
        ),
        """
        ## Play better
        In the real game, drawn coals stay out, where everyone can see them. A good player counts
        what is left before drawing.
        """,
        Exercise(
            "1f",
            f"Late in a round the oven holds {LATE_OVEN['50']} coals worth 50, {LATE_OVEN['20']} "
            f"worth 20, {LATE_OVEN['10']} worth 10 and {LATE_OVEN['devil']} devils. What is the "
            "chance of a devil now?",
            odds.next_coal(LATE_OVEN)["devil"],
            f"{LATE_OVEN['devil']} ÷ {sum(LATE_OVEN.values())}, much more than in a full oven.",
            ["The oven is no longer full.", "Count the coals that are left, devils included."],
            {
                DEVIL_CHANCE: "That is for a full oven. This one has changed.",
                LATE_OVEN["devil"] * ONE_IN_ALL: f"There are no longer {COAL_COUNT} coals.",
            },
        ),
        *closing(
            Explain(
                "1why",
                "Cy met no devil in 10 draws, and says that her oven has none. The class's "
                f"{30 * TRIALS} draws suggest about one in five. Which should you trust, and why?",
                [
                    "Trusts the class's result, because it rests on many more trials.",
                    "Says that a few trials can be far from the chance by luck alone (10 safe "
                    f"draws in a row happen to {float(odds.survive(1) ** 10):.0%} of students).",
                    "Says that the relative frequency tends to settle near the chance.",
                ],
            ),
            Exercise(
                "1exit",
                f"An oven holds {sum(EXIT_OVEN.values())} coals, and {EXIT_OVEN['devil']} of them "
                "are devils. What is the chance that the next coal is safe?",
                odds.survive(1, EXIT_OVEN),
                f"1 − {EXIT_OVEN['devil']}/{sum(EXIT_OVEN.values())}.",
                mistakes={1 - odds.survive(1, EXIT_OVEN): "That is the chance of a devil."},
            ),
            Exercise(
                "1stretch",
                "You draw 4 times, putting the coal back each time. What is the chance of **at "
                "least one** devil?",
                chance_that(lambda devils: devils > 0, with_replacement(4, DEVIL_CHANCE)),
                f"1 − ({odds.survive(1)})⁴: the opposite of four safe draws.",
                ["Find the chance of no devil at all first.", "Multiply the four safe chances."],
                {4 * DEVIL_CHANCE: "Adding counts some runs twice. With 6 draws it would pass 1."},
                carried=[
                    1 - rounded(odds.survive(1), 3) ** 4,
                    1 - (1 - rounded(DEVIL_CHANCE, 3)) ** 4,
                ],
            ),
        ),
        OnScreen("Now play the real game. The **Odds** page does the counting as coals leave."),
        Code('rx.explore("fire", show="odds")'),
    ],
    Plan(
        "Fractions, decimals and percentages. Suits ages 14 and up.",
        timing(
            (6, f"Play: {TRIALS} draws each. Ask who met the most and the fewest devils."),
            (
                7,
                "Pool: drop in the files, or type the board's tally. Compare with one student.",
            ),
            (5, "Simulate: run 100 draws several times over, then 10,000."),
            (12, "Exercises 1a to 1e, in pairs."),
            (4, "Exercise 1f: why a player should keep count."),
        ),
        [
            f"“There are {KINDS} kinds of coal, so each has chance 1/{KINDS}.” Count coals.",
            "“Devil or not, so it is fifty-fifty.” Two outcomes need not be equally likely.",
            f"“In {TRIALS} draws I must meet {TRIALS * DEVIL_CHANCE} devils.” Only "
            f"{float(with_replacement(TRIALS, DEVIL_CHANCE)[int(TRIALS * DEVIL_CHANCE)]):.0%} of "
            "students will.",
        ],
        [
            "Everyone had the same oven. Why did your results differ?",
            "How many draws would convince you that an oven had been tampered with?",
            "What would go wrong with counting if devils felt different to the touch?",
        ],
        ["Common Core 7.SP.C.6, 7.SP.C.7, HSS-CP.A.1, HSS-IC.A.2", "GCSE P1 to P5"],
    ),
)
