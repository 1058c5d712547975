"""The gambler's fallacy. Lesson 10 teaches it, and older files have it in lesson 2."""

from fractions import Fraction

from rules_explorer.course.lessons.common import COAL_COUNT, DEVILS
from rules_explorer.course.model.advice import WITH_REPLACEMENT
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.prose import Prose
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import FULL_OVEN, counts_in
from rules_kernel.text import _

FULL, DEVIL_CHANCE = counts_in(FULL_OVEN), odds.next_coal()["devil"]
GAMBLERS_FALLACY = Prose(
    "better",
    _(
        "## Play better\nIn *Escape from the Fire* you draw from an oven of {coals} coals, and "
        "{devils} of them are devils. “Three devils in a row! The next coal must be safer.” "
        "Believing that independent draws have to even out is the **gambler's fallacy**. But are "
        "these draws independent? They are if the earlier ones do not change the next one's "
        "chance.",
        coals=COAL_COUNT,
        devils=DEVILS,
    ),
)


def refilled(id: str) -> Exercise:
    return Exercise(
        id,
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
    )


def kept_out(id: str) -> Exercise:
    return Exercise(
        id,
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
    )
