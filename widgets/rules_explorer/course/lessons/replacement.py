"""Lesson 2."""

from fractions import Fraction
from math import perm

from rules_explorer.course.content import figures
from rules_explorer.course.content.experiments import SmallOven
from rules_explorer.course.lessons.common import COAL_COUNT, DEVILS, SAFE, closing, timing, trying
from rules_explorer.course.model import advice
from rules_explorer.course.model.advice import WITH_REPLACEMENT
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Lesson, Plan, RealGame
from rules_explorer.course.model.prose import DataTable, Figure, Further, Prose, maths
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import FULL_OVEN, counts_in
from rules_kernel.stats.chances import after_evidence, without_replacement
from rules_kernel.text import _

OVEN, FULL, TRIALS = SmallOven().counts, counts_in(FULL_OVEN), SmallOven.wanted
OUT, BACK = SmallOven().exact("out"), SmallOven().exact("back")
DEVIL_CHANCE = odds.next_coal()["devil"]
TWO_DEVILS, ONE_EACH, TWO_SAFE = perm(DEVILS, 2), DEVILS * SAFE, perm(SAFE, 2)
PAIRS = perm(COAL_COUNT, 2)
AFTER_A_DEVIL = odds.next_coal(FULL | {"devil": DEVILS - 1})["devil"]
AFTER_A_SAFE = odds.next_coal(FULL | {"10": FULL["10"] - 1})["devil"]

BOTH_SAFE = Exercise(
    "2b",
    _("What is the chance that Ana and Ben are **both** safe?"),
    answer=odds.survive(2, OVEN),
    working=_("Along the top path: {sum}.", sum="2/4 × 1/3"),
    hints=[_("Follow the path safe, safe."), _("Multiply the chances on its two branches.")],
    mistakes={BACK[0]: WITH_REPLACEMENT, Fraction(5, 6): advice.ADDED_ALONG},
    like="both safe",
)

LESSON = Lesson(
    number=2,
    title=_("Drawing without replacement"),
    aims=[
        _("use a tree, a Venn diagram and a two-way table"),
        _("find a conditional probability"),
        _("tell when two events are independent, and when they are not"),
    ],
    experiment=SmallOven(),
    on_paper=_(
        "Put four coals in a bag: a 50, a 20 and two devils. Draw one for Ana and one for Ben, and "
        "tally the number of devils. Do it {trials} times with Ana's coal staying out, and "
        "{trials} times with it going back first.",
        trials=TRIALS,
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\nIn *Escape from the Fire* you draw coals, face down, from an "
                "oven. A coal with a number is **safe**, and a **devil** ruins your turn. A drawn "
                "coal **stays out**.\n\n"
                "Only these four coals are left. Ana draws one, and then Ben draws one."
            ),
        ),
        Figure("oven", _("Four coals: a 50, a 20 and two devils"), figures.small_oven),
        Guess(
            "2guess",
            _("What is the chance that neither of them draws a devil?"),
            exercise=BOTH_SAFE,
        ),
        *trying(
            _(
                "Play {trials} trials in which Ana's coal stays out, as in the game. Then play "
                "{trials} in which it goes back before Ben draws.",
                trials=TRIALS,
            ),
            _("Which way gives “no devil” more often? Could you have told from your own trials?"),
            _("Do the two ways settle on the same share? What happens in a larger oven?"),
        ),
        Prose(
            "trees",
            _(
                "From here on, coals stay out. A **tree** shows each way that the two draws can "
                "go. **Multiply** along a path. **Add** the paths that give what you want."
            ),
        ),
        Figure(
            "tree",
            _(
                "A tree. Ana is safe or draws a devil, each with chance 2/4. The branches for "
                "Ben's draw are blank, for you to work out."
            ),
            figures.tree,
        ),
        Exercise(
            "2a",
            _("Ana has drawn a safe coal. What is the chance that Ben draws a devil?"),
            answer=odds.next_coal(OVEN | {"50": 0})["devil"],
            working=_("Three coals are left, and two are devils."),
            hints=[_("Which coals are still in the oven?"), _("Count the devils among those.")],
            mistakes={
                odds.next_coal(OVEN)["devil"]: WITH_REPLACEMENT,
                Fraction(1, 3): _("Ana took a safe coal, so both devils are still there."),
            },
            like="given draws",
        ),
        BOTH_SAFE,
        Prose(
            "rings",
            _(
                "A **Venn diagram** sorts the same story another way. Here is every pair of coals, "
                "Ana's on the left and Ben's on the right. The pairs are equally likely."
            ),
        ),
        Figure(
            "venn",
            _(
                "A Venn diagram of 12 pairs: 4 where only Ana draws a devil, 2 where both do, 4 "
                "where only Ben does, and 2 outside both rings."
            ),
            figures.venn,
        ),
        Exercise(
            "2c",
            _("What is the chance that Ana **or** Ben (or both) draws a devil?"),
            answer=1 - OUT[0],
            working=_("10 of the 12 pairs lie in a ring: {sum}.", sum="6/12 + 6/12 − 2/12"),
            hints=[
                _("Count the pairs that lie in at least one ring."),
                _("Count the overlap only once."),
            ],
            mistakes={
                1: _("You counted the overlap twice."),
                1 - BACK[0]: WITH_REPLACEMENT,
                OUT[1]: _("That is exactly one devil. “Or” includes both."),
            },
        ),
        Prose(
            "pairs",
            _(
                "A full oven has {coals} coals, {devils} of them devils. That makes {pairs} pairs, "
                "too many to draw, so a **two-way table** counts them.",
                coals=COAL_COUNT,
                devils=DEVILS,
                pairs=f"{COAL_COUNT} × {COAL_COUNT - 1}",
            ),
        ),
        DataTable(
            "table",
            [
                ["", _("Ben: devil"), _("Ben: safe"), _("Total")],
                [_("**Ana: devil**"), TWO_DEVILS, ONE_EACH, TWO_DEVILS + ONE_EACH],
                [_("**Ana: safe**"), ONE_EACH, TWO_SAFE, ONE_EACH + TWO_SAFE],
                [_("**Total**"), TWO_DEVILS + ONE_EACH, ONE_EACH + TWO_SAFE, PAIRS],
            ],
        ),
        Exercise(
            "2d",
            _(
                "**Given** that Ana drew a devil from the full oven, what is the chance that Ben "
                "does? This is a **conditional probability**. The chance of B given A is written "
                "**{sign}**.",
                sign="P(B|A)",
            ),
            answer=AFTER_A_DEVIL,
            working=_(
                "Only Ana's devil row counts: {sum}.", sum=f"{TWO_DEVILS} ÷ {TWO_DEVILS + ONE_EACH}"
            ),
            hints=[
                _("“Given” means that only one row of the table is left."),
                _("Divide by that row's total."),
            ],
            mistakes={
                DEVIL_CHANCE: WITH_REPLACEMENT,
                Fraction(TWO_DEVILS, PAIRS): _(
                    "That is the chance of both. You know about Ana already."
                ),
            },
            like="given draws",
        ),
        Prose(
            "better",
            _(
                "## Play better\nTwo events are **independent** if knowing one does not change the "
                "chance of the other: {rule}.\n\n“Three devils in a row! The next coal must be "
                "safer.” Believing that independent draws have to even out is the **gambler's "
                "fallacy**. But are these draws independent?",
                rule="P(B|A) = P(B)",
            ),
        ),
        Exercise(
            "2e",
            _(
                "Three players in a row drew a devil, and then the oven was **refilled**. What is "
                "the chance that you draw a devil?"
            ),
            answer=DEVIL_CHANCE,
            working=_(
                "The oven is full again, so your draw is independent of theirs: {sum}.",
                sum=f"{DEVILS}/{COAL_COUNT}",
            ),
            hints=[_("What is in the oven now?"), _("Do the earlier draws change what is in it?")],
            mistakes={
                Fraction(DEVILS - 3, COAL_COUNT - 3): _("The three devils went back in."),
                DEVIL_CHANCE**4: _("That is four devils in a row. Three have happened already."),
            },
        ),
        Exercise(
            "2f",
            _(
                "The first three coals from a full oven were devils, and they **stay out**. What "
                "is the chance that you draw a devil?"
            ),
            answer=odds.next_coal(FULL | {"devil": DEVILS - 3})["devil"],
            working=_(
                "{sum}. These draws are dependent, and it really is safer.",
                sum=f"{DEVILS - 3} ÷ {COAL_COUNT - 3}",
            ),
            hints=[_("How many devils are left?"), _("The number of coals has changed too.")],
            mistakes={
                DEVIL_CHANCE: WITH_REPLACEMENT,
                Fraction(DEVILS - 3, COAL_COUNT): _("Count the coals that are there now."),
            },
            like="given draws",
        ),
        *closing(
            Explain(
                "2why",
                _(
                    "Dara says: “I have had five safe coals, so a devil is due.” Eli says: “I have "
                    "tossed five heads, so a tail is due.” Is either partly right? Explain."
                ),
                marks_for=[
                    _("Eli is wrong: tosses are independent, so the chance stays 1/2."),
                    _(
                        "Dara is partly right: safe coals left the oven, so devils are a larger "
                        "share."
                    ),
                    _(
                        "The cause is the changed oven, not luck evening out; a devil is likelier "
                        "({chance} from a full oven) but far from certain.",
                        chance=f"{DEVILS}/{COAL_COUNT - 5}",
                    ),
                ],
            ),
            Exercise(
                "2exit",
                _(
                    "An oven holds {safe} safe coals and {devils} devils. You draw two, without "
                    "putting any back. What is the chance that both are safe?",
                    safe=3,
                    devils=2,
                ),
                answer=without_replacement(2, 3, 5)[2],
                working=maths("3/5 × 2/4"),
                mistakes={Fraction(3, 5) ** 2: WITH_REPLACEMENT},
            ),
            Exercise(
                "2stretch",
                _(
                    "Ana hides her coal from the full oven. Ben then draws a **safe** one. What is "
                    "the chance that Ana's is a devil?"
                ),
                answer=after_evidence(DEVIL_CHANCE, 1 - AFTER_A_DEVIL, 1 - AFTER_A_SAFE),
                working=_(
                    "Ben's safe column: {sum}. A later draw can tell you about an earlier one.",
                    sum=f"{ONE_EACH} ÷ {ONE_EACH + TWO_SAFE}",
                ),
                hints=[
                    _("Use the two-way table."),
                    _("This time you are given a column, not a row."),
                ],
                mistakes={
                    DEVIL_CHANCE: _(
                        "That was before you saw Ben's coal. It cannot be the one Ana has."
                    )
                },
            ),
        ),
        Further(
            "further",
            _(
                "Multiplying along a tree is the **multiplication rule**, {both}, where ∩ means "
                "“and”. For independent events it becomes {independent}.\n\nThe Venn diagram gives "
                "the **addition rule**, {either}, where ∪ means “or”. Events that cannot both "
                "happen are **mutually exclusive**. Can two such events be independent?",
                both="P(A ∩ B) = P(A) × P(B|A)",
                independent="P(A ∩ B) = P(A) × P(B)",
                either="P(A ∪ B) = P(A) + P(B) − P(A ∩ B)",
            ),
        ),
        RealGame(
            introduction=_("Now play the real game. Watch the **Odds** page after each safe coal."),
            game="fire",
            options={"show": "odds"},
        ),
    ],
    plan=Plan(
        needs=_("Lesson 1, and multiplying fractions. Suits ages 14 and up."),
        timing=timing(
            (5, _("Play: {trials} trials each way.", trials=TRIALS)),
            (5, _("Pool both ways, and compare the bars for no devil.")),
            (3, _("Simulate until the two lines part. Then make the oven larger.")),
            (15, _("Exercises 2a to 2d. Fill in the tree together first.")),
            (6, _("Exercises 2e and 2f: independence, and the gambler's fallacy.")),
        ),
        misconceptions=[
            _(
                "Keeping the first chance for the second draw, which gives {wrong} for {right}.",
                wrong=str(BACK[0]),
                right=str(OUT[0]),
            ),
            _("Adding the two rings of the Venn diagram, and so counting the overlap twice."),
            _("Confusing “Ben given Ana” with “Ana and Ben”. Cover the rest of the table."),
            _("Calling every “it is due” a fallacy. Ask whether the oven has changed."),
        ],
        discussion=[
            _("Before anyone draws, is it safer to be Ana or Ben? Use the totals of the table."),
            _("Why does putting the coal back matter more with 4 coals than with a full oven?"),
            _("Name a game in which the past matters, and one in which it does not."),
        ],
        standards=["Common Core HSS-CP.A.2–A.5, HSS-CP.B.6–B.8", "GCSE P6–P9"],
    ),
    skills={"conditional": "a d e f why", "together": "b c exit", "bayes": "stretch"},
)
