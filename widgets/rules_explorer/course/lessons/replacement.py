"""Lesson 2."""

from fractions import Fraction
from math import perm

from rules_explorer.course import figures
from rules_explorer.course.experiments import SmallOven
from rules_explorer.course.lessons.common import (
    COAL_COUNT,
    DEVILS,
    SAFE,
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
)
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import FULL_OVEN, counts_in
from rules_kernel.stats.chances import after_evidence, without_replacement

OVEN, FULL = SmallOven.counts, counts_in(FULL_OVEN)
OUT, BACK = SmallOven().exact("out"), SmallOven().exact("back")
DEVIL_CHANCE = odds.next_coal()["devil"]
WITH_REPLACEMENT = "That would be right if the coal went back. It stays out, so the oven changes."
TWO_DEVILS, ONE_EACH, TWO_SAFE = perm(DEVILS, 2), DEVILS * SAFE, perm(SAFE, 2)
PAIRS = perm(COAL_COUNT, 2)
AFTER_A_DEVIL = odds.next_coal(FULL | {"devil": DEVILS - 1})["devil"]
AFTER_A_SAFE = odds.next_coal(FULL | {"10": FULL["10"] - 1})["devil"]

BOTH_SAFE = Exercise(
    "2b",
    "What is the chance that Ana and Ben are **both** safe?",
    odds.survive(2, OVEN),
    "Along the top path: 2/4 × 1/3.",
    ["Follow the path safe, safe.", "Multiply the chances on its two branches."],
    {BACK[0]: WITH_REPLACEMENT, Fraction(5, 6): "Along a path you multiply; you have added."},
)

LESSON = Lesson(
    2,
    "Drawing without replacement",
    [
        "use a tree, a Venn diagram and a two-way table",
        "find a chance given that something else has happened",
        "tell when the past changes the odds, and when it does not",
    ],
    SmallOven(),
    f"""Put four coals in a bag: a 50, a 20 and two devils. Draw one for Ana and one for Ben, and
tally the number of devils. Do it {SmallOven.wanted} times with Ana's coal staying out, and
{SmallOven.wanted} times with it going back first.""",
    [
        """
        ## The question
        In *Escape from the Fire* you draw coals, face down, from an oven. A coal with a number is
        **safe**, and a **devil** ruins your turn. A drawn coal **stays out**.

        Only these four coals are left. Ana draws one, and then Ben draws one.
        """,
        Figure("oven", "Four coals: a 50, a 20 and two devils", figures.small_oven),
        Guess("2guess", "What is the chance that neither of them draws a devil?", BOTH_SAFE),
        *trying(
            f"""Play {SmallOven.wanted} trials in which Ana's coal stays out, as in the game. Then
play {SmallOven.wanted} in which it goes back before Ben draws.""",
            "Which way gives “no devil” more often? Could you have told from your own trials?",
            "Do the two ways settle on the same share?",
        ),
        """
        From here on, coals stay out. A **tree** shows each way that the two draws can go.
        **Multiply** along a path. **Add** the paths that give what you want.
        """,
        Figure(
            "tree",
            "A tree. Ana is safe or draws a devil, each with chance 2/4. After her devil, Ben is "
            "safe with chance 2/3 and draws a devil with chance 1/3. The other branches are blank.",
            figures.tree,
        ),
        Exercise(
            "2a",
            "Ana has drawn a safe coal. What is the chance that Ben draws a devil?",
            odds.next_coal(OVEN | {"50": 0})["devil"],
            "Three coals are left, and two are devils.",
            ["Which coals are still in the oven?", "Count the devils among those."],
            {
                odds.next_coal(OVEN)["devil"]: WITH_REPLACEMENT,
                Fraction(1, 3): "Ana took a safe coal, so both devils are still there.",
            },
        ),
        BOTH_SAFE,
        """
        A **Venn diagram** sorts the same story another way. Here is every pair of coals, Ana's on
        the left and Ben's on the right. The pairs are equally likely.
        """,
        Figure(
            "venn",
            "A Venn diagram of 12 pairs: 4 where only Ana draws a devil, 2 where both do, 4 where "
            "only Ben does, and 2 outside both rings.",
            figures.venn,
        ),
        Exercise(
            "2c",
            "What is the chance that Ana **or** Ben (or both) draws a devil?",
            1 - OUT[0],
            "10 of the 12 pairs lie in a ring: 6/12 + 6/12 − 2/12.",
            ["Count the pairs that lie in at least one ring.", "Count the overlap only once."],
            {
                1: "You counted the overlap twice.",
                1 - BACK[0]: WITH_REPLACEMENT,
                OUT[1]: "That is exactly one devil. “Or” includes both.",
            },
        ),
        f"""
        A full oven has {COAL_COUNT} coals, {DEVILS} of them devils. That makes {COAL_COUNT} ×
        {COAL_COUNT - 1} pairs, too many to draw, so a **two-way table** counts them.
        """,
        table(
            ["", "Ben: devil", "Ben: safe", "Total"],
            ["**Ana: devil**", TWO_DEVILS, ONE_EACH, TWO_DEVILS + ONE_EACH],
            ["**Ana: safe**", ONE_EACH, TWO_SAFE, ONE_EACH + TWO_SAFE],
            ["**Total**", TWO_DEVILS + ONE_EACH, ONE_EACH + TWO_SAFE, PAIRS],
        ),
        Exercise(
            "2d",
            "**Given** that Ana drew a devil from the full oven, what is the chance that Ben does? "
            "This is a **conditional** probability.",
            AFTER_A_DEVIL,
            f"Only Ana's devil row counts: {TWO_DEVILS} ÷ {TWO_DEVILS + ONE_EACH}.",
            [
                "“Given” means that only one row of the table is left.",
                "Divide by that row's total.",
            ],
            {
                DEVIL_CHANCE: WITH_REPLACEMENT,
                Fraction(
                    TWO_DEVILS, PAIRS
                ): "That is the chance of both. You know about Ana already.",
            },
        ),
        """
        ## Play better
        “Three devils in a row! The next coal must be safer.” Believing that luck has to even out
        is the **gambler's fallacy**. But is it always a mistake?
        """,
        Exercise(
            "2e",
            "Three players in a row drew a devil, and then the oven was **refilled**. What is the "
            "chance that you draw a devil?",
            DEVIL_CHANCE,
            f"The oven is full again, and has no memory: {DEVILS}/{COAL_COUNT}.",
            ["What is in the oven now?", "Do the earlier draws change what is in it?"],
            {
                Fraction(DEVILS - 3, COAL_COUNT - 3): "The three devils went back in.",
                DEVIL_CHANCE**4: "That is four devils in a row. Three have happened already.",
            },
        ),
        Exercise(
            "2f",
            "The first three coals from a full oven were devils, and they **stay out**. What is "
            "the chance that you draw a devil?",
            odds.next_coal(FULL | {"devil": DEVILS - 3})["devil"],
            f"{DEVILS - 3} devils among {COAL_COUNT - 3} coals. Here it really is safer.",
            ["How many devils are left?", "The number of coals has changed too."],
            {
                DEVIL_CHANCE: WITH_REPLACEMENT,
                Fraction(DEVILS - 3, COAL_COUNT): "Three coals have left the oven altogether.",
            },
        ),
        *closing(
            Explain(
                "2why",
                "Dara says: “I have had five safe coals, so a devil is due.” Eli says: “I have "
                "tossed five heads, so a tail is due.” Is either partly right? Explain.",
                [
                    "Eli is wrong: a toss does not change the coin, so the chance stays 1/2.",
                    "Dara is partly right: safe coals left the oven, so devils are a larger share.",
                    f"The cause is the changed oven, not luck evening out; a devil is likelier "
                    f"({DEVILS}/{COAL_COUNT - 5} from a full oven) but far from certain.",
                ],
            ),
            Exercise(
                "2exit",
                "An oven holds 3 safe coals and 2 devils. You draw two, without putting any back. "
                "What is the chance that both are safe?",
                without_replacement(2, 3, 5)[2],
                "3/5 × 2/4.",
                mistakes={Fraction(3, 5) ** 2: WITH_REPLACEMENT},
            ),
            Exercise(
                "2stretch",
                "Ana hides her coal from the full oven. Ben then draws a **safe** one. What is "
                "the chance that Ana's is a devil?",
                after_evidence(DEVIL_CHANCE, 1 - AFTER_A_DEVIL, 1 - AFTER_A_SAFE),
                f"Ben's safe column: {ONE_EACH} ÷ {ONE_EACH + TWO_SAFE}. A later draw can tell you "
                "about an earlier one.",
                ["Use the two-way table.", "This time you are given a column, not a row."],
                {DEVIL_CHANCE: "That was before you saw Ben's coal. It cannot be the one Ana has."},
            ),
        ),
        OnScreen("Now play the real game. Watch the **Odds** page after each safe coal."),
        Code('rx.explore("fire", show="odds")'),
    ],
    Plan(
        "Lesson 1, and multiplying fractions. Suits ages 14 and up.",
        timing(
            (5, f"Play: {SmallOven.wanted} trials each way."),
            (5, "Pool both ways, and compare the bars for no devil."),
            (3, "Simulate until the two lines part."),
            (15, "Exercises 2a to 2d. Fill in the tree together first."),
            (6, "Exercises 2e and 2f: the gambler's fallacy, and when it is not one."),
        ),
        [
            f"Keeping the first chance for the second draw, which gives {BACK[0]} for {OUT[0]}.",
            "Adding the two rings of the Venn diagram, and so counting the overlap twice.",
            "Confusing “Ben given Ana” with “Ana and Ben”. Cover the rest of the table.",
            "Calling every “it is due” a fallacy. Ask whether the oven has changed.",
        ],
        [
            "Before anyone draws, is it safer to be Ana or Ben? Use the totals of the table.",
            "Why does putting the coal back matter more with 4 coals than with a full oven?",
            "Name a game in which the past matters, and one in which it does not.",
        ],
        ["Common Core HSS-CP.A.3 to A.5, HSS-CP.B.6 to B.8", "GCSE P6 to P9"],
    ),
)
