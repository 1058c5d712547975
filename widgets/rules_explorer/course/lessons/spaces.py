"""Lesson 9."""

from dataclasses import replace
from fractions import Fraction
from functools import partial

from rules_explorer.course.bank import events as bank
from rules_explorer.course.bank.generator import sentences
from rules_explorer.course.content.tiles import HIGH, laid_out, of_colour, one_tile, red_or_high
from rules_explorer.course.lessons.common import closing, timing, trying
from rules_explorer.course.model.diagrams.grid import Grid
from rules_explorer.course.model.diagrams.story import Event
from rules_explorer.course.model.diagrams.two_events import Venn
from rules_explorer.course.model.kinds.chance import chance_of
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.fill_in import fill_in
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Diagrams, Lesson, Plan
from rules_explorer.course.model.prose import Figure, Further, OnScreen, Prose
from rules_kernel.rummikub.pieces import NUMBER, NUMBERS
from rules_kernel.text import _

EXPERIMENT = red_or_high()
STORY, TRIALS = EXPERIMENT.ways["set"].story, EXPERIMENT.wanted
RED, IS_HIGH = STORY.events
EVEN = Event(_("even"), lambda number, _colour: number % 2 == 0, _("odd"))
SMALL_SET = one_tile(range(1, 6))
BLACK_OR_LOW = of_colour("K").either(Event(_("1 or 2"), lambda number, _colour: number <= 2))
ADDED = Fraction(STORY.count(RED) + STORY.count(IS_HIGH), STORY.counted)

RED_OR_HIGH = chance_of(
    "9e",
    _(
        "You draw one of the {tiles} tiles. What is the chance that it is **red or high**?",
        tiles=len(NUMBER),
    ),
    STORY,
    RED.either(IS_HIGH),
    hints=[_("Which parts of your Venn diagram lie in a ring?"), _("Count the overlap only once.")],
)

LESSON = Lesson(
    number=9,
    title=_("Sample spaces: and, or, not"),
    aims=[
        _("list a sample space in a grid, and find chances from it"),
        _("sort outcomes in a Venn diagram"),
        _("find the chance of “and”, “or” and “not”"),
    ],
    experiment=EXPERIMENT,
    on_paper=sentences(
        _(
            "Put one tile of each kind in a bag, with no jokers. A pack of playing cards will do, "
            "with hearts for red. Draw one, and put it back. Do this {trials} times.",
            trials=TRIALS,
        ),
        EXPERIMENT.codes,
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\n*Rummikub* is played with numbered tiles in four colours. Here "
                "is one tile of each kind, with no jokers. To start laying tiles you need 30 "
                "points, so large numbers help. We will call a tile **high** if it is {high} or "
                "more.",
                high=HIGH,
            ),
        ),
        Figure(
            "tiles",
            _("The tiles 1 to 13 in red, blue, yellow and black"),
            partial(laid_out, list(NUMBER), len(NUMBERS), 0.86),
        ),
        Guess(
            "9guess",
            _("You draw one, face down. What is the chance that it is red **or** high, or both?"),
            exercise=RED_OR_HIGH,
        ),
        *trying(
            _("Draw {trials} tiles. Each goes back before the next.", trials=TRIALS),
            _("Some tiles are both red and high. How often should you count those?"),
            _("Where does the share settle? What happens when fewer tiles count as high?"),
        ),
        Prose(
            "space",
            _(
                "The list of all that can happen is the **sample space**. A **grid** lists it "
                "with nothing left out: here each dot is one tile. An **event** is a part of the "
                "sample space, such as “blue” or “even”.\n\n**And** needs both events. **Or** "
                "needs at least one. **Not** is all the rest."
            ),
        ),
        OnScreen(
            "touch",
            _("Press each event, and watch the grid. The two rings below it count the same tiles."),
        ),
        Diagrams("linked", one_tile(NUMBERS, of_colour("B"), EVEN), [Grid, Venn]),
        fill_in(
            "9a",
            _(
                "A smaller set has the numbers 1 to 5 in each colour. Tick every tile that is "
                "**black, or a 1 or 2**. What is the chance of drawing such a tile?"
            ),
            Grid(SMALL_SET, BLACK_OR_LOW),
        ),
        chance_of(
            "9b",
            _(
                "Go back to all {tiles} tiles. What is the chance that a tile is red **and** high?",
                tiles=len(NUMBER),
            ),
            STORY,
            RED.both(IS_HIGH),
            hints=[_("Which red tiles are high?"), _("Divide by all the cases.")],
        ),
        chance_of(
            "9c",
            _(
                "What is the chance that one of the {tiles} tiles is **not** high?",
                tiles=len(NUMBER),
            ),
            STORY,
            IS_HIGH.complement,
            hints=[_("First find the chance that it is high."), _("Take that from 1.")],
        ),
        Prose(
            "rings",
            _(
                "A **Venn diagram** has a ring for each event. The rings overlap where both "
                "happen. Each outcome goes in exactly one of the four parts, and the part outside "
                "the rings is one of them."
            ),
        ),
        fill_in(
            "9d",
            _(
                "Sort the {tiles} tiles into the Venn diagram. A high tile is {high} or more.",
                tiles=len(NUMBER),
                high=HIGH,
            ),
            Venn(STORY),
        ),
        Prose(
            "adding",
            _(
                "If you add two rings, you count their overlap twice. So take it away once. This "
                "is the **addition rule**:\n\n> P(A or B) = P(A) + P(B) − P(A and B)"
            ),
        ),
        RED_OR_HIGH,
        Prose(
            "better",
            _(
                "## Play better\nMany games use chance to choose who goes first. A way to choose "
                "is **fair** if everyone has the same chance. A grid shows whether it is."
            ),
        ),
        bank.grid("9f", theme=2, first=6, second=6, least=8),
        bank.fair("9g", theme=2, first=6, second=6, least=9),
        *closing(
            Explain(
                "9why",
                _(
                    "Each tile has one colour, and a number that is high or low. "
                    "Ben finds the chance of “red or blue” by adding two chances, and he is right. "
                    "He finds “red or high” in the same way, and he is wrong. Explain why."
                ),
                marks_for=[
                    _("Says that no tile is both red and blue, so nothing is counted twice."),
                    _(
                        "Says that some tiles are both red and high, and that adding counts them "
                        "twice."
                    ),
                    _("Says to take away the chance of both."),
                ],
            ),
            replace(
                bank.either("9exit", theme=2, both=6, first=12, second=9, neither=13), hints=()
            ),
            chance_of(
                "9stretch",
                _(
                    "What is the chance that one of the {tiles} tiles is red, **or** high, **or** "
                    "even?",
                    tiles=len(NUMBER),
                ),
                STORY,
                RED.either(IS_HIGH).either(EVEN),
                hints=[_("Count the tiles that are none of the three."), _("Take that from 1.")],
            ),
        ),
        Further(
            "further",
            _(
                "Events are sets. “And” is the **intersection** {both}, “or” is the **union** "
                "{either}, and “not” is the **complement** {other}. Events that cannot both happen "
                "are **mutually exclusive**, and only their chances may simply be added.\n\nUse a "
                "Venn diagram to show that “not A and not B” is the same event as “not (A or B)”.",
                both="A ∩ B",
                either="A ∪ B",
                other="A′",
            ),
        ),
    ],
    plan=Plan(
        needs=_("Lesson 1. Suits ages 13 and up."),
        timing=timing(
            (3, _("Play: {trials} draws each.", trials=TRIALS)),
            (4, _("Pool, and ask what to do with the tiles that are both.")),
            (2, _("Simulate, and move the line between high and low.")),
            (
                5,
                _(
                    "Project the linked grid and Venn diagram. Have students predict what will "
                    "light."
                ),
            ),
            (13, _("Exercises 9a to 9e.")),
            (7, _("Exercises 9f and 9g: two dice, and a fair way to choose.")),
        ),
        misconceptions=[
            _(
                "Adding the two chances, which gives {wrong} in place of {right}.",
                wrong=STORY.chance_written(ADDED),
                right=STORY.chance_written(Fraction(RED_OR_HIGH.answer)),
            ),
            _("Reading “or” as “one but not both”."),
            _("Writing a ring's whole total in the part that is only that ring."),
            _("Taking the totals of two dice to be equally likely. Count squares, not totals."),
        ],
        discussion=[
            _("Which is likelier, “A and B” or “A or B”? Is that always so?"),
            _("How could three players choose fairly who starts, with one die? With two coins?"),
        ],
    ),
    likes={"grid chance": "b"},
    skills={
        "sample space": "a b f",
        "complement": "c",
        "venn": "d",
        "either": "e why exit stretch",
        "fair": "g",
    },
)
