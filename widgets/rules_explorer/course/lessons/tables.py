"""Lesson 10."""

from dataclasses import replace
from functools import partial

from rules_explorer.course.bank import events as bank
from rules_explorer.course.bank.generator import sentences
from rules_explorer.course.content.stories import two_traits
from rules_explorer.course.content.tiles import EARLY_POOL, HIGH, LATE_POOL, laid_out, two_pools
from rules_explorer.course.lessons.common import closing, timing, trying
from rules_explorer.course.lessons.fallacy import GAMBLERS_FALLACY, kept_out, refilled
from rules_explorer.course.model.answers import Unit
from rules_explorer.course.model.diagrams.trees import FrequencyTree
from rules_explorer.course.model.diagrams.two_events import TwoWayTable, Venn
from rules_explorer.course.model.kinds.chance import chance_of
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.fill_in import fill_in
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Diagrams, Lesson, Plan
from rules_explorer.course.model.prose import Figure, Further, OnScreen, Prose
from rules_kernel.rummikub.pieces import NUMBERS
from rules_kernel.text import _

EXPERIMENT = two_pools()
_EARLY, LATE = (way.story for way in EXPERIMENT.ways.values())
TRIALS = EXPERIMENT.wanted
RED, IS_HIGH = LATE.events
TILES = LATE.counted
REDS, HIGHS, BOTH = map(LATE.count, (RED, IS_HIGH, RED.both(IS_HIGH)))
BLUE_HIGH, BLUE_LOW = (
    LATE.count(RED.complement.both(one)) for one in (IS_HIGH, IS_HIGH.complement)
)
HIGH_IF_RED = LATE.experiment.chance(IS_HIGH.happens, RED.happens)
PETS = two_traits((7, 11, 5, 27), bank.TRAITS[1].names)

RED_IF_HIGH = chance_of(
    "10b",
    _(
        "Now turn it round. A tile from the late pool is **high**. What is the chance that it is "
        "red?"
    ),
    LATE,
    RED,
    IS_HIGH,
)

LESSON = Lesson(
    number=10,
    title=_("Two-way tables and independence"),
    aims=[
        _("fill in a two-way table and a frequency tree"),
        _("find a conditional probability"),
        _("tell when two events are independent, and when they are not"),
    ],
    experiment=EXPERIMENT,
    on_paper=sentences(
        _(
            "Put each pool in a bag of its own. Slips of paper will do for tiles. Draw one, and "
            "put it back. Do this {trials} times with each bag.",
            trials=TRIALS,
        ),
        EXPERIMENT.codes,
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\nIn *Rummikub*, the tiles that lie face down are the **pool**. "
                "Does a tile's colour tell you anything about its number? We will try two small "
                "pools that we made up. A tile is **high** if it is {high} or more, and otherwise "
                "**low**.\n\nThis is the **early pool**.",
                high=HIGH,
            ),
        ),
        Figure(
            "early",
            _("The tiles 1 to 13 in red and in blue"),
            partial(laid_out, EARLY_POOL, len(NUMBERS), 0.86),
        ),
        Prose("late-text", _("This is the **late pool**.")),
        Figure(
            "late",
            _("The late pool: {tiles}", tiles=LATE_POOL),
            partial(laid_out, LATE_POOL, len(LATE_POOL) // 2),
        ),
        Guess(
            "10guess",
            _(
                "Ben draws from the late pool, and says: “It is high.” What is the chance that it "
                "is red?"
            ),
            exercise=RED_IF_HIGH,
        ),
        *trying(
            _("Draw {trials} tiles from each pool. Each goes back before the next.", trials=TRIALS),
            _(
                "Your trials make a table for each pool. Are the red tiles high as often as the "
                "blue ones? Look at your own table, and then at the class's."
            ),
            _(
                "Both pools have red tiles and high tiles. Why does one give “red and high” more "
                "often?"
            ),
        ),
        Prose(
            "given",
            _(
                "A **two-way table** counts by two things at once. **Given** means that you know "
                "something, so that only one row or one column is left. The chance of B given A "
                "is a **conditional probability**, written {sign}.\n\nHere is one survey of "
                "homes, in three pictures.",
                sign="P(B|A)",
            ),
        ),
        OnScreen(
            "touch",
            _(
                "Press **dog** beside “Light up”, and then **cat** beside “Given”. Watch the rest "
                "fade."
            ),
        ),
        Diagrams("linked", PETS, [TwoWayTable, Venn, FrequencyTree], offers_given=True),
        fill_in(
            "10a",
            _(
                "The late pool has {tiles} tiles. {red} are red, {high} are high, and {both} are "
                "both. Fill in the table. Given that a tile is red, what is the chance that it is "
                "high?",
                tiles=TILES,
                red=REDS,
                high=HIGHS,
                both=BOTH,
            ),
            TwoWayTable(LATE, IS_HIGH, RED),
        ),
        RED_IF_HIGH,
        Prose(
            "independent",
            _(
                "Two events are **independent** if knowing one does not change the chance of the "
                "other. Then, and only then, their chances multiply:\n\n"
                "> P(A and B) = P(A) × P(B)\n\nThat gives a "
                "test. Work out how many would be both if they were independent, and compare it "
                "with how many really are."
            ),
        ),
        Exercise(
            "10c",
            _(
                "Of the late pool's {tiles} tiles, {red} are red and {high} are high. If red and "
                "high were independent, how many would you expect to be both?",
                tiles=TILES,
                red=REDS,
                high=HIGHS,
            ),
            answer=REDS * HIGHS / TILES,
            working=_(
                "{sum}. Really {both} are both, so they are not independent.",
                sum=f"{REDS}/{TILES} × {HIGHS}/{TILES} × {TILES}",
                both=BOTH,
            ),
            hints=bank.INDEPENDENCE_HINTS,
            mistakes={BOTH: _("That is how many really are. Multiply the chances.")},
            places=1,
            unit=Unit.COUNT,
            whole=TILES,
        ),
        Prose(
            "counts",
            _(
                "A **frequency tree** holds the same counts as a two-way table. It is the handier "
                "one when you are told percentages."
            ),
        ),
        bank.frequency_tree("10d", theme=2, prior=5, if_so=80, if_not=10),
        GAMBLERS_FALLACY,
        refilled("10e"),
        kept_out("10f"),
        *closing(
            Explain(
                "10why",
                _(
                    "A class draws tiles from two pools, and puts each one back. From the first, "
                    "21 of 50 red tiles are high, and 19 of 50 blue ones. From the second, 38 of "
                    "50 red tiles are high, and 11 of 50 blue ones. In which pool do red and high "
                    "seem independent? Why are its two shares not exactly equal?"
                ),
                marks_for=[
                    _("Compares the share of red tiles that are high with the share of blue ones."),
                    _("Says that they are close in the first pool, and far apart in the second."),
                    _(
                        "Says that trials vary by luck, and that more trials would bring them "
                        "closer."
                    ),
                ],
            ),
            replace(
                bank.given("10exit", theme=3, both=7, first=18, second=6, neither=29), hints=()
            ),
            Exercise(
                "10stretch",
                _(
                    "How many **low blue** tiles must you take out of the late pool, to make red "
                    "and high independent?"
                ),
                answer=BLUE_LOW - BLUE_HIGH * (1 / HIGH_IF_RED - 1),
                working=_(
                    "Of the red tiles, {share} are high. The {high} high blue tiles must be the "
                    "same share of the blue ones.",
                    share=str(HIGH_IF_RED),
                    high=BLUE_HIGH,
                ),
                hints=[
                    _("What share of the red tiles is high?"),
                    _("Make the blue share the same."),
                ],
                mistakes={
                    BLUE_LOW - BLUE_HIGH: _(
                        "That makes half of the blue ones high. Match the red share."
                    )
                },
                places=0,
                unit=Unit.AMOUNT,
            ),
        ),
        Further(
            "further",
            _(
                "A conditional probability is defined by {definition}. Show from it that {one} "
                "says the same as {other}.\n\nTrials never match independence exactly. The "
                "**chi-squared test** measures how far a table's counts are from those that "
                "independence would give, and says how often luck alone goes that far.",
                definition="P(B|A) = P(A ∩ B) ÷ P(A)",
                one="P(B|A) = P(B)",
                other="P(A ∩ B) = P(A) × P(B)",
            ),
        ),
    ],
    plan=Plan(
        needs=_("Lessons 1 and 9, and percentages. Suits ages 14 and up."),
        timing=timing(
            (4, _("Play: {trials} trials each way.", trials=TRIALS)),
            (6, _("Pool: project each pool's table, and read out the two shares below it.")),
            (2, _("Simulate, and move the line between high and low.")),
            (17, _("Show the linked diagrams, and then set exercises 10a to 10d.")),
            (5, _("Exercises 10e and 10f: independence, and the gambler's fallacy.")),
        ),
        misconceptions=[
            _("Swapping “A given B” with “B given A”. Have students ring the row or the column."),
            _("Dividing by the whole table's total, when only one row is left."),
            _("Taking “independent” to mean that the two cannot both happen."),
            _("Calling every “it is due” a fallacy. Ask whether the oven has changed."),
        ],
        discussion=[
            _("Could you have told the two pools apart from your own trials alone?"),
            _("Name a game in which the past matters, and one in which it does not."),
        ],
    ),
    skills={
        "two-way table": "a",
        "conditional": "b f exit",
        "independence": "c e why stretch",
        "frequency tree": "d",
    },
)
