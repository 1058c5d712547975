"""Lesson 12."""

from dataclasses import replace
from fractions import Fraction

import rules_kernel as rk
from rules_explorer.course.bank import tries, values
from rules_explorer.course.content.repeats import COALS, FEW, MANY, Repeats
from rules_explorer.course.content.stories import FIRST, SECOND
from rules_explorer.course.lessons.common import COAL_COUNT, DEVILS, SAFE, closing, timing, trying
from rules_explorer.course.model import advice
from rules_explorer.course.model.diagrams.distribution import Distribution
from rules_explorer.course.model.diagrams.story import Story
from rules_explorer.course.model.diagrams.trees import Tree
from rules_explorer.course.model.kinds.chance import chance_of
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.fill_in import fill_in
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Diagrams, Lesson, Plan
from rules_explorer.course.model.prose import Further, OnScreen, Prose, maths
from rules_kernel.stats.chances import chance_that, with_replacement
from rules_kernel.text import _

DEVIL, TRIALS = Repeats().chance, Repeats.wanted
BELL_DRAWS, LONG_TURN, STRETCH_DRAWS = 24, 3, 6
SIX_DRAWS = with_replacement(STRETCH_DRAWS, DEVIL)


def _devils_in(draws: int) -> Story:
    """A devil is a 1 and a safe coal is a 0, so that their sum counts the devils."""
    experiment = rk.draws({0: COALS - 1, 1: 1}, draws, replace=True)
    names = {0: _("safe"), 1: _("devil")}
    return Story(experiment, (FIRST, SECOND), names=names, value=lambda *drawn: sum(drawn))


FOUR_DRAWS = _devils_in(FEW)
EXACTLY_ONE = Exercise(
    "12b",
    _("What is the chance of **exactly one** devil in the four draws?"),
    answer=Repeats().exact(str(FEW))[1],
    working=maths(tries.binomial_sum(FEW, 1, DEVIL)),
    hints=[_("In how many places can the one devil come?"), _("Each order has the same chance.")],
    mistakes={
        FOUR_DRAWS.experiment.outcomes[1, 0, 0, 0]: tries.ONE_ORDER,
        1: _("One devil is the average, but it is not certain."),
        1 - (1 - DEVIL) ** FEW: _("That is at least one. Leave out two or more."),
    },
)

LESSON = Lesson(
    number=12,
    title=_("Again and again"),
    aims=[
        _("find binomial chances, and draw their distribution"),
        _("find how long you may wait for a first success"),
        _("explain why many trials make a bell"),
    ],
    experiment=Repeats(),
    on_paper=_(
        "Put three safe coals and one devil in a bag. Draw {few} times, putting the coal back each "
        "time, and write down the number of devils. Do this {trials} times. Then do the same with "
        "{many} draws.",
        few=FEW,
        many=MANY,
        trials=TRIALS,
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\nIn *Escape from the Fire* you draw coals from an oven, and hope "
                "to miss the **devils**. Today's oven has four coals, and one of them is a devil. "
                "Unlike in the game, **each coal goes back**, and a devil does not stop you.\n\n"
                "One coal in four is a devil, and you draw four times."
            ),
        ),
        Guess(
            "12guess",
            _("What is the chance that you meet exactly one devil?"),
            exercise=EXACTLY_ONE,
        ),
        *trying(
            _(
                "Play {trials} trials of {few} draws. Then play {trials} of {many} draws.",
                trials=TRIALS,
                few=FEW,
                many=MANY,
            ),
            _(
                "Which number of devils is the commonest? How does the shape change with more "
                "draws?"
            ),
            _("Where does each average settle? Could you have said so beforehand?"),
        ),
        Prose(
            "binomial",
            _(
                "Call the number of devils **X**. It is a **random variable**: a number that "
                "chance decides. Its **distribution** gives the chance of each value.\n\nWhen the "
                "trials are independent and all have the same chance, the distribution is "
                "**binomial**. Find the chance of one order, and multiply by the number of "
                "orders. Here it is for just two draws."
            ),
        ),
        OnScreen(
            "touch", _("Touch the number under the middle bar, and see which paths lead to it.")
        ),
        Diagrams("linked", _devils_in(2), [Tree, Distribution]),
        chance_of(
            "12a",
            _(
                "You draw four times. What is the chance of a devil first, and then three safe "
                "coals?"
            ),
            FOUR_DRAWS,
            FOUR_DRAWS.path_event((1, 0, 0, 0)),
            hints=[_("What is the chance each time?"), _("Multiply the chances along that path.")],
        ),
        EXACTLY_ONE,
        fill_in(
            "12c",
            _(
                "Now you draw **three** times, and X is the number of devils. Fill in its "
                "distribution. Then multiply each value by its chance and add, to find its "
                "expected value."
            ),
            Distribution(_devils_in(3)),
        ),
        Prose(
            "bell",
            _(
                "Here is the distribution for {draws} draws. Very many orders lead to the middle, "
                "and very few to the ends, so it makes a **bell**. With more draws it comes ever "
                "closer to the **normal curve**.",
                draws=BELL_DRAWS,
            ),
        ),
        Diagrams(
            "bell-bars",
            Story(rk.experiment(with_replacement(BELL_DRAWS, DEVIL)), value=int),
            [Distribution],
        ),
        Prose(
            "data",
            _(
                "Often you have no theory, and only results. Then each value's relative frequency "
                "stands in for its chance."
            ),
        ),
        values.observed_mean("12d", theme=3, low=22, middle=19, high=9),
        Prose(
            "better",
            _(
                "## Play better\nIn the game, the question is how long you can go on. The number "
                "of draws up to and including the first devil has a **geometric distribution**. "
                "Only one path leads to each value: safe, safe and so on, and then a devil."
            ),
        ),
        tries.geometric("12e", theme=1, one_in=COALS, k=5),
        Exercise(
            "12f",
            _(
                "A full oven has {coals} coals, and {devils} are devils. If each coal goes back, "
                "what is the chance that the first devil takes **more than {draws}** draws?",
                coals=COAL_COUNT,
                devils=DEVILS,
                draws=LONG_TURN,
            ),
            answer=Fraction(SAFE, COAL_COUNT) ** LONG_TURN,
            working=maths(" × ".join([f"{SAFE}/{COAL_COUNT}"] * LONG_TURN)),
            hints=[
                _("What must the first three coals be?"),
                _("Multiply the chances along that path."),
            ],
            mistakes={
                1 - LONG_TURN * Fraction(DEVILS, COAL_COUNT): advice.ADDED_TRIES,
                Fraction(SAFE, COAL_COUNT) ** LONG_TURN * Fraction(DEVILS, COAL_COUNT): _(
                    "That is a devil on the very next draw. Any later one counts too."
                ),
            },
        ),
        *closing(
            Explain(
                "12why",
                _(
                    "You toss a fair coin 10 times. Every order of heads and tails is equally "
                    "likely. Explain why 5 heads is still far likelier than 10 heads."
                ),
                marks_for=[
                    _("Says that only one order gives 10 heads, and that many orders give 5."),
                    _("Says that a number's chance is its orders times the chance of one order."),
                ],
            ),
            replace(tries.binomial("12exit", theme=2, one_in=5, n=4, k=2), hints=()),
            Exercise(
                "12stretch",
                _(
                    "You draw {draws} times from today's oven. What is the chance of **two or "
                    "more** devils?",
                    draws=STRETCH_DRAWS,
                ),
                answer=chance_that(lambda devils: devils >= 2, SIX_DRAWS),
                working=maths(
                    f"1 − {tries.power(1 - DEVIL, STRETCH_DRAWS)} − "
                    f"{tries.binomial_sum(STRETCH_DRAWS, 1, DEVIL)}"
                ),
                hints=[_("Which numbers of devils do not count?"), _("Take that from 1.")],
                mistakes={
                    SIX_DRAWS[2]: advice.EXACTLY,
                    1 - SIX_DRAWS[0]: _("That includes one devil."),
                },
            ),
        ),
        Further(
            "further",
            _(
                "With n trials and a chance p each time, a binomial variable has {binomial}, and "
                "its mean is np. A geometric variable has {geometric}, and its mean is "
                "{mean}.\n\nThe geometric distribution has **no memory**: after any run of "
                "failures, the wait that is left has the same distribution as at the start. That "
                "sums of many independent trials make a bell is the **central limit theorem**.",
                binomial="P(X = k) = C(n, k) × pᵏ × (1 − p)ⁿ⁻ᵏ",
                geometric="P(X = k) = (1 − p)ᵏ⁻¹ × p",
                mean="1/p",
            ),
        ),
    ],
    plan=Plan(
        needs=_("Lessons 2, 3 and 11, and powers. Suits ages 16 to first-year university."),
        timing=timing(
            (4, _("Play: {trials} trials each way.", trials=TRIALS)),
            (4, _("Pool both ways, and compare the shapes of the bars.")),
            (2, _("Simulate, with more devils in the oven.")),
            (17, _("Exercises 12a to 12d. Show the bell after 12c.")),
            (7, _("Exercises 12e and 12f: waiting for the first devil.")),
        ),
        misconceptions=[
            _("“One in four, four times, so it is certain.” The average need not happen."),
            _("Finding the chance of one order, and forgetting that there are others."),
            _("Using the binomial when coals stay out. Then the chance changes at each draw."),
        ],
        discussion=[
            _(
                "On which draw is the first devil likeliest to come? Why is that not the average "
                "wait?"
            ),
            _("What else is the sum of many small chances, and does it make a bell?"),
        ],
    ),
    skills={
        "binomial": "a b why exit stretch",
        "distribution": "c",
        "observed": "d",
        "geometric": "e f",
    },
    likes={"never": "f"},
)
