"""Lesson 8."""

from fractions import Fraction
from math import sqrt

from rules_explorer.course.content.last_coal import FIFTIES, HELD, LastCoal
from rules_explorer.course.lessons.common import closing, timing, trying
from rules_explorer.course.model.answers import Sense, Unit
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Lesson, Plan, RealGame
from rules_explorer.course.model.prose import Further, Prose, maths
from rules_kernel.text import _

ENDING, TRIALS = LastCoal(), LastCoal.wanted
STOP, DRAW = ENDING.chances["stop"], ENDING.chances["draw"]
UPSET = STOP * (1 - DRAW)
SPREAD = 100 * sqrt(DRAW * (1 - DRAW))

DRAWING = Exercise(
    "8b",
    _("What is your chance of winning if you **draw** one more coal?"),
    answer=DRAW,
    working=_(
        "{sum}. A 50 always wins. After the 10, you win only if Ben draws the devil.",
        sum="3/5 + 1/5 × 1/4",
    ),
    hints=[
        _("Take your three kinds of coal one at a time: a 50, the 10, the devil."),
        _("After the 10 you hold 30, and four coals are left for Ben."),
    ],
    mistakes={
        Fraction(4, 5): _("That is the chance of no devil. After the 10, Ben can still beat you."),
        Fraction(3, 5): _("That counts the 50s. You can also win after the 10."),
    },
)

LESSON = Lesson(
    number=8,
    title=_("Luck or skill?"),
    aims=[
        _("tell a good decision from a good result"),
        _("split a result into luck and skill, as a game's review does"),
        _("explain why luck averages out and mistakes do not"),
    ],
    experiment=ENDING,
    on_paper=_(
        "Put five slips in a cup: three 50s, a 10 and a devil. Play the ending {trials} times each "
        "way, and note each win and defeat. Once you have done 8d, write down each game's luck.",
        trials=TRIALS,
    ),
    parts=[
        Prose(
            "story",
            _(
                "## The question\nHere is an ending that we made up with the coals of *Escape from "
                "the Fire*. You hold **{haul}**. Five coals lie face down: **three 50s, a 10 and a "
                "devil**.\n\nYou may stop, or draw one more and add it. A devil makes your haul 0. "
                "Then Ben draws one coal, and you win if your haul is more than his.\n\nAna "
                "stopped, and won. Cy drew, and lost. Who played better?",
                haul=HELD,
            ),
        ),
        Guess(
            "8guess",
            _("If you draw one more coal, what is your chance of winning?"),
            exercise=DRAWING,
        ),
        *trying(
            _(
                "Play {trials} times each way. A **review** follows each game. Its **skill** is "
                "what your choice did to your chance of winning, out of 100. Its **luck** is what "
                "the coals did after that.",
                trials=TRIALS,
            ),
            _(
                "These are the class's reviews. Was any game free of luck? What is the average "
                "luck of those who stopped, and of those who drew?"
            ),
            _("Change the oven. Can you find one in which the average luck stays away from 0?"),
        ),
        Exercise(
            "8a",
            _("What is your chance of winning if you **stop** at {haul}?", haul=HELD),
            answer=STOP,
            working=_("{sum}. You win if Ben draws the 10 or the devil.", sum="2 ÷ 5"),
            hints=[_("Which coals leave Ben behind you?"), _("Count them, out of the five.")],
            mistakes={Fraction(FIFTIES, 5): _("That is the chance that Ben wins.")},
        ),
        DRAWING,
        Prose(
            "loss",
            _(
                "A decision is judged by the chance that it leaves you, using only what you knew "
                "at the time. Its **loss** is the best chance that you could have had, minus the "
                "chance that you took. We count it in points, out of 100."
            ),
        ),
        Exercise(
            "8c",
            _("Ana stopped, and won. How many points did her decision **lose**?"),
            answer=100 * (DRAW - STOP),
            working=_("{sum}. Her win does not change that.", sum="65 − 40"),
            hints=[
                _("Write both chances as points out of 100."),
                _("Take the smaller from the larger."),
            ],
            mistakes={0: _("She won, but the loss compares chances, not results.")},
            places=0,
            unit=Unit.POINTS,
            sense=Sense.LOSS,
        ),
        Prose(
            "luck",
            _(
                "A win is 100 points and a defeat is 0. **Luck** is the result minus the chance "
                "that your decision left you. So the parts always add up:\n\n> chance at the start "
                "− loss + luck = result"
            ),
        ),
        Exercise(
            "8d",
            _("How many points of **luck** did Ana have?"),
            answer=100 * (1 - STOP),
            working=_("{sum}. Luck more than paid for her mistake.", sum="100 − 40"),
            hints=[_("Her result is 100."), _("Take away her chance after she stopped.")],
            mistakes={100 * (1 - DRAW): _("Use her chance after stopping, not the best chance.")},
            places=0,
            unit=Unit.POINTS,
        ),
        Exercise(
            "8e",
            _("A player who draws has luck of +35 or −65. What is the **expected value** of it?"),
            answer=sum(luck * chance for luck, chance in ENDING.exact("draw").items()),
            working=_("{sum}. Luck averages 0, however you play.", sum="0.65 × 35 − 0.35 × 65"),
            hints=[_("How likely is each of the two?"), _("Multiply each by its chance, and add.")],
            mistakes={-15: _("The two are not equally likely.")},
            places=0,
            unit=Unit.POINTS,
        ),
        Exercise(
            "8f",
            _(
                "Ana always stops and Cy always draws. Each plays once, with an oven of their own. "
                "What is the chance that Ana wins **and** Cy loses?"
            ),
            answer=UPSET,
            working=_("{sum}. One game can easily flatter the worse player.", sum="0.4 × 0.35"),
            hints=[
                _("What is the chance that Cy loses?"),
                _("The games are independent, so multiply."),
            ],
            mistakes={STOP + 1 - DRAW: _("Both must happen, so multiply.")},
        ),
        Prose(
            "better",
            _(
                "## Play better\nAfter a game, ask what you knew at each decision, and what chance "
                "it left you. Change a habit because of that, and not because you won or lost."
            ),
        ),
        RealGame(
            introduction=_(
                "Play the end of a real game of *Escape from the Fire*, and then press **Review**. "
                "Here the coach estimates the chances, and your rivals' choices count too. Tell "
                "the class your luck and your skill. Did the winners have more of the one, or of "
                "the other?"
            ),
            game="fire",
            options={"bots": {"Ben": "careful", "Cy": "careful"}, "show": "sums"},
            ending={"chips": [1200, 1200, 1200]},
        ),
        *closing(
            Explain(
                "8why",
                _(
                    "Cy says: “I drew and lost, so next time I will stop.” What is wrong with "
                    "that, and how could Cy find out which choice is better?"
                ),
                marks_for=[
                    _("One result is mostly luck: drawing loses 35 times in 100."),
                    _("A decision is judged by its chance, and drawing has 65% against 40%."),
                    _("Work out both chances, or compare the two choices over many games."),
                ],
            ),
            Exercise(
                "8exit",
                _(
                    "Your chance was 50 in 100 at the start. Your decisions lost 20 points, your "
                    "rival's changed nothing, and you won. How many points of luck did you have?"
                ),
                answer=100 - (50 - 20),
                working=maths("100 − (50 − 20)"),
                mistakes={30: _("That is your chance after your decisions. Luck did the rest.")},
                places=0,
                unit=Unit.POINTS,
            ),
            Exercise(
                "8stretch",
                _(
                    "The luck of one game has a standard deviation of about {spread} points. For "
                    "the average of n games it is {formula}. How many games bring it down to 4?",
                    spread=round(SPREAD),
                    formula=f"{round(SPREAD)} ÷ √n",
                ),
                answer=Fraction(round(SPREAD), 4) ** 2,
                working=_("{sum}. Luck fades slowly, but a loss stays the same.", sum="√n = 12"),
                hints=[_("First find the square root of n."), _("Then square.")],
                mistakes={12: _("That is the square root of n. Now square it.")},
                places=0,
                unit=Unit.COUNT,
            ),
        ),
        Further(
            "further",
            _(
                "Your chance of winning is a conditional probability, given all that you know so "
                "far. By the law of total probability, it equals the expected value of your chance "
                "after the next coal. That is why luck averages 0. Judging a decision by its "
                "result is called **outcome bias**."
            ),
        ),
    ],
    plan=Plan(
        needs=_("Lessons 2 and 3, and negative numbers. Suits ages 14 to first-year university."),
        timing=timing(
            (4, _("Play: {trials} games each way.", trials=TRIALS)),
            (4, _("Pool the reviews. Find someone who chose badly and won.")),
            (2, _("Simulate, with other ovens.")),
            (13, _("Exercises 8a to 8f.")),
            (
                11,
                _("Play the end of a real game, review it, and list luck and skill on the board."),
            ),
        ),
        misconceptions=[
            _(
                "“I won, so I chose well.” Stopping is the worse choice, and wins {share:.0%} of "
                "the time.",
                share=float(STOP),
            ),
            _("“Luck averages 0, so I am owed a win.” The oven does not remember earlier games."),
        ],
        discussion=[
            _("Should a football coach be judged by one match? By what, then?"),
            _("Why must a review ignore what you found out later?"),
        ],
    ),
    likes={"risky or safe": "c", "never": "f", "sample size": "stretch"},
    skills={
        "chance": "a b",
        "luck": "c d why exit",
        "expectation": "e",
        "together": "f",
        "spread": "stretch",
    },
)
