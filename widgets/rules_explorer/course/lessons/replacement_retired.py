"""The parts of lesson 2 that only older students' files and teachers' copies name."""

from fractions import Fraction
from math import perm

from rules_explorer.course.content.experiments import SmallOven
from rules_explorer.course.content.stories import two_draws
from rules_explorer.course.lessons.common import COAL_COUNT, DEVILS, SAFE
from rules_explorer.course.lessons.fallacy import (
    DEVIL_CHANCE,
    FULL,
    GAMBLERS_FALLACY,
    kept_out,
    refilled,
)
from rules_explorer.course.model.advice import WITH_REPLACEMENT
from rules_explorer.course.model.diagrams.two_events import Venn
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.lesson import Diagrams, Part
from rules_explorer.course.model.prose import DataTable, Prose
from rules_explorer.course.model.question import Question
from rules_kernel.fire import odds
from rules_kernel.stats.chances import after_evidence
from rules_kernel.text import _, pgettext

OUT, BACK = SmallOven().exact("out"), SmallOven().exact("back")
TWO_DEVILS, ONE_EACH, TWO_SAFE = perm(DEVILS, 2), DEVILS * SAFE, perm(SAFE, 2)
PAIRS = perm(COAL_COUNT, 2)
AFTER_A_DEVIL = odds.next_coal(FULL | {"devil": DEVILS - 1})["devil"]
AFTER_A_SAFE = odds.next_coal(FULL | {"10": FULL["10"] - 1})["devil"]

PARTS: list[Part] = [
    Prose(
        "rings",
        _(
            "A **Venn diagram** sorts the same story another way. It counts every pair of coals "
            "that Ana and Ben can draw. The pairs are equally likely."
        ),
    ),
    Diagrams(
        "venn",
        two_draws(
            (2, 2), (_("devil"), _("safe")), (pgettext("name", "Ana"), pgettext("name", "Ben"))
        ),
        [Venn],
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
    GAMBLERS_FALLACY,
]
QUESTIONS: list[Question] = [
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
    refilled("2e"),
    kept_out("2f"),
    Explain(
        "2why",
        _(
            "Dara says: “I have had five safe coals, so a devil is due.” Eli says: “I have "
            "tossed five heads, so a tail is due.” Is either partly right? Explain."
        ),
        marks_for=[
            _("Eli is wrong: tosses are independent, so the chance stays 1/2."),
            _("Dara is partly right: safe coals left the oven, so devils are a larger share."),
            _(
                "The cause is the changed oven, not luck evening out; a devil is likelier "
                "({chance} from a full oven) but far from certain.",
                chance=f"{DEVILS}/{COAL_COUNT - 5}",
            ),
        ],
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
            DEVIL_CHANCE: _("That was before you saw Ben's coal. It cannot be the one Ana has.")
        },
    ),
]
