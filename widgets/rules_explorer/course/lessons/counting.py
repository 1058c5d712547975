"""Lesson 11."""

from dataclasses import replace
from fractions import Fraction
from functools import partial
from math import comb, factorial, perm

import rules_kernel as rk
from rules_explorer.course.bank import counting as bank
from rules_explorer.course.bank.generator import sentences
from rules_explorer.course.content.stories import FIRST, SECOND
from rules_explorer.course.content.tiles import RUN_TILES, laid_out, three_for_a_run
from rules_explorer.course.lessons.common import closing, timing, trying
from rules_explorer.course.model.diagrams.grid import Grid
from rules_explorer.course.model.diagrams.story import Event, Story
from rules_explorer.course.model.diagrams.trees import Tree
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Diagrams, Lesson, Plan
from rules_explorer.course.model.prose import Figure, Further, Prose, maths
from rules_kernel.rummikub.pieces import BOX, COLOURS, NUMBER, NUMBERS, SHORTEST, SMALLEST_RACK
from rules_kernel.text import _

EXPERIMENT = three_for_a_run()
TRIALS, RUNS, HANDS = EXPERIMENT.wanted, RUN_TILES - SHORTEST + 1, comb(RUN_TILES, SHORTEST)
ONE_AND_TWO = Event(_("the 1 and the 2"), lambda *drawn: set(drawn) == {1, 2}, _("any other pair"))
TWO_OF_THREE = Story(rk.draws([1, 2, 3], 2), (FIRST, SECOND), [ONE_AND_TWO])
GROUPS, THREES = len(NUMBERS) * comb(len(COLOURS), SHORTEST), comb(len(NUMBER), SHORTEST)

A_RUN = Exercise(
    "11e",
    _("What is the chance that your three tiles from the {tiles} make a run?", tiles=RUN_TILES),
    answer=EXPERIMENT.exact("three")[1],
    working=_(
        "{fitting} of the {choices} choices fit: {sum}.",
        fitting=RUNS,
        choices=HANDS,
        sum=f"{RUNS} ÷ {HANDS}",
    ),
    hints=[_("List the runs: 1 2 3, then 2 3 4, and so on."), _("Divide by all the choices.")],
    mistakes={
        Fraction(RUNS, perm(RUN_TILES, SHORTEST)): bank.MIXED_ORDER,
        Fraction(1, HANDS): _("That is the chance of one run. There are several."),
    },
)

LESSON = Lesson(
    number=11,
    title=_("Counting the ways"),
    aims=[
        _("count with the product rule"),
        _("tell permutations from combinations, and count both"),
        _("find a chance by counting racks and hands"),
    ],
    experiment=EXPERIMENT,
    on_paper=sentences(
        _(
            "Put the tiles 1 to {tiles} of one colour in a bag, or use slips of paper. Draw three, "
            "and put them back. Do this {trials} times.",
            tiles=RUN_TILES,
            trials=TRIALS,
        ),
        EXPERIMENT.codes,
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\nIn *Rummikub*, three tiles of one colour whose numbers follow "
                "each other make a **run**, such as 3, 4 and 5. You may draw them in any order. "
                "These {tiles} tiles are turned face down and mixed. You draw three.",
                tiles=RUN_TILES,
            ),
        ),
        Figure(
            "tiles",
            _("The red tiles 1 to {tiles}", tiles=RUN_TILES),
            partial(laid_out, [f"R{n + 1}" for n in range(RUN_TILES)], RUN_TILES, 1.3),
        ),
        Guess("11guess", _("What is the chance that they make a run?"), exercise=A_RUN),
        *trying(
            _("Draw three tiles, {trials} times over.", trials=TRIALS),
            _("Did anyone get no run at all? How many different draws do you think there are?"),
            _("How fast does a run become rare, as you add more tiles?"),
        ),
        Prose(
            "product",
            _(
                "Begin with a small case: two tiles from only three. Each choice of the first tile "
                "goes with each choice of the second, so you **multiply** the numbers of choices. "
                "This is the **product rule**. It saves you from drawing a huge tree."
            ),
        ),
        Diagrams("linked", TWO_OF_THREE, [Tree, Grid]),
        bank.one_of_each("11a", bank.ONE_OF_EACH[0].fill(first=4, second=3, third=5), [4, 3, 5]),
        Prose(
            "order",
            _(
                "A choice **in order** is a **permutation**. Then 3, 4, 5 and 5, 4, 3 count as "
                "two. Each tile that you draw leaves one fewer for the next place."
            ),
        ),
        bank.in_order(
            "11b",
            _("In how many ways can you draw {k} of the {n} tiles, **in order**?"),
            RUN_TILES,
            SHORTEST,
        ),
        bank.how_many(
            "11c",
            _(
                "You end up with the 3, the 4 and the 5. In how many orders could you have drawn "
                "them?"
            ),
            factorial(SHORTEST),
            bank.falling(SHORTEST, SHORTEST),
            [bank.EACH_PLACE, _("Multiply them.")],
            {SHORTEST**SHORTEST: bank.NO_REPEATS},
        ),
        Prose(
            "any-order",
            _(
                "On your rack the order does not matter. A choice **in any order** is a "
                "**combination**. Count in order first, and then divide by the number of orders of "
                "one choice. The number of ways to choose k things from n is written {sign}.",
                sign="C(n, k)",
            ),
        ),
        bank.in_any_order(
            "11d",
            _("How many different racks of {k} can you get from the {n} tiles?"),
            RUN_TILES,
            SHORTEST,
        ),
        A_RUN,
        Prose(
            "better",
            _(
                "## Play better\nIn a card game such as *Plague*, counting tells you how much to "
                "fear a rival's hand. Count the hands that you fear, and divide by all the hands."
            ),
        ),
        bank.all_marked(
            "11f",
            _(
                "There are {n} cards that you have not seen, and {marked} of them are red. Ben "
                "holds {k} of the {n}. What is the chance that all his cards are red?"
            ),
            n=10,
            marked=5,
            k=3,
        ),
        *closing(
            Explain(
                "11why",
                _(
                    "A club of 10 picks a captain and a deputy. Another club of 10 picks two "
                    "helpers. Why does the first club have more ways to do it, and how many times "
                    "more?"
                ),
                marks_for=[
                    _(
                        "Says that the order matters for the captain and deputy, and not for "
                        "helpers."
                    ),
                    _(
                        "Gives twice as many, or {ordered} against {unordered}.",
                        ordered=perm(10, 2),
                        unordered=comb(10, 2),
                    ),
                ],
            ),
            replace(bank.in_any_order("11exit", bank.IN_ANY_ORDER[1], 9, 4), hints=()),
            Exercise(
                "11stretch",
                _(
                    "Three tiles with the same number and different colours make a **group**. You "
                    "draw three from the {tiles} tiles that are 1 to 13 in four colours. What is "
                    "the chance of a group?",
                    tiles=len(NUMBER),
                ),
                answer=Fraction(GROUPS, THREES),
                working=maths(
                    f"{len(NUMBERS)} × C(4, 3) ÷ C({len(NUMBER)}, 3) = {GROUPS} ÷ {THREES}"
                ),
                hints=[
                    _("Choose the number, and then three of its colours."),
                    _("Divide by all the choices."),
                ],
                mistakes={Fraction(GROUPS, perm(len(NUMBER), SHORTEST)): bank.MIXED_ORDER},
            ),
        ),
        Further(
            "further",
            _(
                "The product {product} is written n!, and read “n factorial”. There are {ordered} "
                "permutations of k things from n, and {unordered} combinations.\n\nA real rack "
                "has {rack} tiles from a box of {box}. If you could tell twin tiles apart, there "
                "would be {racks:,} racks. Why is it fewer when you cannot, and why are those not "
                "equally likely?",
                product="n × (n − 1) × … × 1",
                ordered="n! ÷ (n − k)!",
                unordered="n! ÷ (k! × (n − k)!)",
                rack=SMALLEST_RACK,
                box=len(BOX),
                racks=comb(len(BOX), SMALLEST_RACK),
            ),
        ),
    ],
    plan=Plan(
        needs=_("Lesson 1. Suits ages 14 and up. For GCSE, exercises 11a to 11d are enough."),
        timing=timing(
            (4, _("Play: {trials} draws each.", trials=TRIALS)),
            (3, _("Pool, and collect guesses of how many draws there are.")),
            (2, _("Simulate, with fewer tiles and with more.")),
            (20, _("Exercises 11a to 11e. For 11c, have students list the orders in a system.")),
            (5, _("Play better: counting a rival's hands.")),
        ),
        misconceptions=[
            _("Adding the numbers of choices, where each goes with every other."),
            _("Dividing by the number of tiles drawn, and not by the number of their orders."),
            _("Counting in order above the line of a fraction, and in any order below it."),
        ],
        discussion=[
            _("Why is “combination lock” a poor name?"),
            _(
                "Why are there as many ways to choose the tiles that you take as those that you "
                "leave?"
            ),
        ],
    ),
    skills={"product rule": "a", "permutations": "b c", "combinations": "d e f why exit stretch"},
    likes={"in any order": "d exit"},
)
