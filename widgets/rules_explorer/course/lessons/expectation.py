"""Lesson 3."""

from fractions import Fraction

from rules_explorer.course import figures
from rules_explorer.course.experiments import Haul
from rules_explorer.course.lessons.common import (
    COAL_COUNT,
    DEVILS,
    SAFE,
    WORTH,
    closing,
    table,
    timing,
    trying,
)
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
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import COALS, FULL_OVEN, counts_in
from rules_kernel.stats.chances import mean, standard_deviation

FULL = counts_in(FULL_OVEN)
LOW, BEST, HIGH = map(int, Haul.rules)
CLASS_MARGIN = 2 * standard_deviation(odds.hauls(BEST)) / (30 * Haul.wanted) ** 0.5
TINY = {"100": 1, "20": 3, "devil": 1}
EXIT_OVEN = {"50": 2, "10": 5, "devil": 3}
THINNED = FULL | {"100": 0, "20": FULL["20"] - 1, "devil": DEVILS - 3}
UNWEIGHTED = "That is the plain mean of the values. Weight each value by its chance."
LIKELIEST = "That is the likeliest outcome. An expected value is the long-run average."
NO_DEVILS = "The devils count too, as coals worth 0."


def next_draw(held: dict[str, int]) -> Fraction:
    """The expected haul after one more coal, for someone who holds these from a full oven."""
    haul = sum(int(face) * count for face, count in held.items())
    coals = odds.haul_after(1, {face: FULL[face] - held.get(face, 0) for face in FULL})
    return mean({haul + coal: chance for coal, chance in coals.items() if coal})


THRESHOLD = Exercise(
    "3e",
    f"Solve {DEVILS}h < {WORTH} − h. At what haul does drawing **stop** paying?",
    odds.best_stop(),
    f"{DEVILS + 1}h < {WORTH}, so draw while h < {BEST}.",
    ["Add h to both sides.", f"Then divide both sides by {DEVILS + 1}."],
    {
        round(WORTH / DEVILS): "The h on the right matters: your coals have left the oven.",
        round(WORTH / (DEVILS - 1)): "To remove −h from the right, add h to both sides.",
        BEST - 1: "There it still pays, just. Where do the two sides become equal?",
    },
    places=0,
)

LESSON = Lesson(
    3,
    "Expected value and when to stop",
    [
        "work out an expected value, and say what it means",
        "compare strategies by their long-run average",
        "find the best point at which to stop",
    ],
    Haul(),
    f"""Put the {COAL_COUNT} coals in a bag. Draw until you reach your rule or meet a devil, write
down your haul (0 after a devil), and put all the coals back. Play {Haul.wanted} turns by each
rule.""",
    [
        """
        ## The question
        On your turn in *Escape from the Fire* you draw coals, one at a time, from this oven. Their
        sum is your **haul**. You may stop and keep it whenever you like. But draw a **devil**, and
        your haul is 0.

        Today we play a solo version, in which your haul is your score. (In the full game a haul
        settles bets and bonuses instead.)
        """,
        Figure(
            "oven",
            ", ".join(f"{face}: {count} coals" for face, count in FULL.items()),
            figures.sorted_oven,
        ),
        Guess(
            "3guess",
            "To get the most on average, at what haul should you stop?",
            THRESHOLD,
        ),
        *trying(
            f"""A **stopping rule** says: draw until you have this much or more, then stop. Play
{Haul.wanted} turns by each of three rules. Every turn starts from a full oven.""",
            "Which rule has the best average for you? Is it the same for the whole class?",
            "After how many turns does one rule clearly lead? Can you tell the other two apart?",
        ),
        """
        The **expected value** is the average that the trials settle on. To find it, multiply each
        value by its chance, and add up.
        """,
        Exercise(
            "3a",
            f"A tiny oven holds one coal worth 100, {TINY['20']} worth 20 and one devil, worth 0. "
            "What is the expected value of one coal?",
            mean(odds.haul_after(1, TINY)),
            "100 × 1/5 + 20 × 3/5 + 0 × 1/5. No coal has this value.",
            ["There are five coals. What is the chance of each value?", "Add value × chance."],
            {Fraction(100 + 20 + 0, 3): UNWEIGHTED, 20: LIKELIEST},
            places=1,
        ),
        Exercise(
            "3b",
            f"The full oven's {COAL_COUNT} coals, {DEVILS} devils among them, are worth {WORTH} "
            "together. What is the expected value of your first coal?",
            mean(odds.haul_after(1)),
            f"Each coal has chance 1/{COAL_COUNT}, so {WORTH} ÷ {COAL_COUNT}.",
            ["Every single coal is equally likely.", "So share the total among all the coals."],
            {
                Fraction(sum(COALS), len(COALS)): UNWEIGHTED,
                Fraction(sum(COALS), len(COALS) - 1): UNWEIGHTED,
                Fraction(WORTH, SAFE): NO_DEVILS,
                **dict.fromkeys((0, 10, 20, 25), LIKELIEST),
            },
            places=1,
        ),
        Exercise(
            "3c",
            f"You hold one coal, worth 100. The oven has {DEVILS} devils, and {SAFE - 1} safe "
            f"coals worth {WORTH - 100} together. What is your expected **haul** if you draw "
            "exactly one more?",
            next_draw({"100": 1}),
            f"({SAFE - 1} × 100 + {WORTH - 100}) ÷ {COAL_COUNT - 1}. It is over 100, so draw.",
            [
                "A devil leaves you 0. A safe coal leaves you 100 and its own value.",
                f"Add up your haul over all {COAL_COUNT - 1} coals, and divide.",
            ],
            {
                100 + Fraction(WORTH - 100, COAL_COUNT - 1): "A devil also takes away your 100.",
                next_draw({"100": 1}) - 100: "That is the change. Add the 100 that you hold.",
                Fraction(SAFE * 100 + WORTH, COAL_COUNT): "That puts your coal back. It stays out.",
            },
            places=1,
        ),
        Exercise(
            "3d",
            f"Now you hold both 100s. The oven has {DEVILS} devils, and {SAFE - 2} safe coals "
            f"worth {WORTH - 200}. What is your expected haul if you draw exactly one more?",
            next_draw({"100": 2}),
            f"({SAFE - 2} × 200 + {WORTH - 200}) ÷ {COAL_COUNT - 2}. It is under 200, so stop.",
            ["Work as you did in 3c.", f"There are {COAL_COUNT - 2} coals left."],
            {
                200 + Fraction(WORTH - 200, COAL_COUNT - 2): "A devil also takes away your 200.",
                next_draw({"100": 2}) - 200: "That is the change. Add the 200 that you hold.",
            },
            places=1,
        ),
        f"""
        ## Play better
        Somewhere between those two hauls, drawing stops paying. Call your haul **h**, and go
        through the coals that you might draw next:

        - each of the {DEVILS} devils would cost you h, which is **{DEVILS}h** in all;
        - the safe coals would add all that is left in the oven, which is **{WORTH} − h**.

        Every coal is equally likely, so drawing pays while **{DEVILS}h < {WORTH} − h**.
        """,
        THRESHOLD,
        Exercise(
            "3f",
            "Some coals are gone. Now the oven holds {devil} devils, and safe coals worth "
            "{worth}. At what haul should you stop?".format(
                devil=THINNED["devil"], worth=(left := WORTH - 220)
            ),
            odds.best_stop(THINNED),
            f"Draw while {THINNED['devil']}h < {left} − h.",
            ["Write the same inequality with the new numbers.", "Collect the h terms, and divide."],
            {
                BEST: "That is for a full oven. This one has fewer devils.",
                round(left / THINNED["devil"]): "Remember the − h on the right.",
            },
            places=0,
        ),
        "For a full oven, here are five rules' exact averages, and how often each meets a devil.",
        table(
            ["Stop at", *(stops := (LOW, 100, BEST, 150, HIGH))],
            ["Expected haul", *(decimal(odds.expected_haul(stop), 1) for stop in stops)],
            ["Ends with a devil", *(f"{float(1 - odds.reach(stop)):.0%}" for stop in stops)],
        ),
        *closing(
            Explain(
                "3why",
                f"Ana stops at {BEST} and meets a devil on most turns. Ben stops at {LOW} and "
                "usually keeps his haul. Explain why Ana still does better in the long run.",
                [
                    "Says that an average depends on each outcome's size as well as its chance.",
                    "Says that Ana's hauls, though rarer, are large enough to more than make up.",
                    f"Uses figures: {decimal(odds.expected_haul(BEST), 1)} against "
                    f"{decimal(odds.expected_haul(LOW), 1)} a turn, or the inequality; or notes "
                    "that Ben may well lead after a few turns.",
                ],
            ),
            Exercise(
                "3exit",
                f"An oven holds {EXIT_OVEN['50']} coals worth 50, {EXIT_OVEN['10']} worth 10 and "
                f"{EXIT_OVEN['devil']} devils. What is the expected value of one coal?",
                mean(odds.haul_after(1, EXIT_OVEN)),
                "50 × 2/10 + 10 × 5/10 + 0 × 3/10.",
                mistakes={Fraction(50 + 10 + 0, 3): UNWEIGHTED, 10: LIKELIEST},
                places=1,
            ),
            Exercise(
                "3stretch",
                "An oven holds just a 50, a 20 and a devil. You draw until you have 50 or more. "
                "What is your expected haul?",
                odds.expected_haul(50, {"50": 1, "20": 1, "devil": 1}),
                "The 50 first (1/3) gives 50; the 20, then the 50 (1/6) gives 70; the rest, 0.",
                ["Draw a tree, and end each path where you stop.", "Two paths avoid the devil."],
                {Fraction(0 + 50 + 70, 3): UNWEIGHTED, 0: LIKELIEST},
                carried=[rounded(Fraction(50, 3), 1) + rounded(Fraction(70, 6), 1)],
                places=1,
            ),
        ),
        OnScreen(
            "Now play the full game, where a haul only settles bets and bonuses. "
            "Should your rule change?"
        ),
        Code('rx.explore("fire", show="odds")'),
    ],
    Plan(
        "Lesson 1, and solving a linear inequality. Suits ages 15 and up.",
        timing(
            (7, f"Play: {Haul.wanted} turns by each rule."),
            (6, "Pool each rule, and compare the class's averages and their intervals."),
            (3, "Simulate until one line clearly leads."),
            (11, "Exercises 3a to 3d."),
            (7, "Derive the inequality on the board. Exercises 3e and 3f."),
        ),
        [
            "Averaging the values without their chances, or giving the likeliest outcome.",
            "“The expected value is what I expect to get.” It may be impossible on one turn.",
            "Counting what a draw can add, and forgetting what a devil takes away.",
            "“The class's best rule is the best rule.” With 30 students, each average is uncertain "
            f"by about ±{CLASS_MARGIN:.0f}, so the order can come out wrong.",
        ],
        [
            f"Stopping at 100 averages {decimal(odds.expected_haul(100), 1)}, and at 150 "
            f"{decimal(odds.expected_haul(150), 1)}. Could our class have told them apart?",
            "Why does the number of coals left not appear in the inequality?",
            "Why is it enough to look just one draw ahead? (Once it fails, it fails ever after.)",
        ],
        ["Common Core HSS-MD.A.2, A.3, B.5", "GCSE P2, P5, A22"],
    ),
)
