"""Lesson 2."""

from dataclasses import replace
from fractions import Fraction

import rules_kernel as rk
from rules_explorer.course.content import figures
from rules_explorer.course.content.experiments import SmallOven
from rules_explorer.course.content.stories import two_draws
from rules_explorer.course.lessons import replacement_retired as retired
from rules_explorer.course.lessons.common import COAL_COUNT, DEVILS, SAFE, closing, timing, trying
from rules_explorer.course.model import advice
from rules_explorer.course.model.advice import WITH_REPLACEMENT
from rules_explorer.course.model.diagrams.grid import Grid
from rules_explorer.course.model.diagrams.story import Event, Story
from rules_explorer.course.model.diagrams.trees import Tree
from rules_explorer.course.model.kinds.chance import chance_of
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.fill_in import fill_in
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Diagrams, Lesson, Plan, RealGame
from rules_explorer.course.model.prose import Figure, Further, OnScreen, Prose, maths
from rules_kernel.fire import odds
from rules_kernel.stats.chances import without_replacement
from rules_kernel.text import _, pgettext

OVEN, TRIALS = SmallOven().counts, SmallOven.wanted
OUT, BACK = SmallOven().exact("out"), SmallOven().exact("back")
KINDS, PLAYERS = (
    (_("safe"), _("devil")),
    (pgettext("name", "Ana"), pgettext("name", "Ben")),
)  # so a devil is a 1
NO_DEVIL = Event(_("no devil"), lambda *drawn: sum(drawn) == 0)
ONE_DEVIL = Event(_("one devil"), lambda *drawn: sum(drawn) == 1)
A_DEVIL = Event(_("at least one devil"), lambda *drawn: sum(drawn) > 0)
GOES_BACK = replace(
    two_draws((2, 2), KINDS, PLAYERS, replace=True), events=[NO_DEVIL, ONE_DEVIL, A_DEVIL]
)
WEATHER = Story(
    rk.experiment(
        {"rain": 0.3, "dry": 0.7},
        lambda sky: (
            {"late": 0.4, "on time": 0.6} if sky == "rain" else {"late": 0.1, "on time": 0.9}
        ),
    ),
    (_("Sky"), _("Bus")),
    names={"rain": _("rain"), "dry": _("dry"), "late": _("late"), "on time": _("on time")},
)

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
        _("fill in a tree for two draws"),
        _("multiply along a path, and add the paths that count"),
        _("say what changes when a thing is not put back"),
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
                "A **tree** shows each way that the two draws can go. Each branch has its chance. "
                "**Multiply** along a path. **Add** the paths that give what you want.\n\nIn this "
                "tree, Ana's coal **goes back**. In the exercises, it **stays out**. The grid "
                "shows the same pairs of coals as the tree."
            ),
        ),
        OnScreen("touch", _("Press **one devil**, and see which paths light up.")),
        Diagrams("tree", GOES_BACK, [Tree, Grid]),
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
        fill_in(
            "2g",
            _(
                "The oven holds two safe coals and two devils, and Ana's coal **stays out**. Fill "
                "in the whole tree. What is the chance of at least one devil?"
            ),
            Tree(two_draws((2, 2), KINDS, PLAYERS), A_DEVIL),
        ),
        fill_in(
            "2h",
            _(
                "Trees are not only for games. The chance of rain is 0.3. If it rains, the chance "
                "that the bus is late is 0.4. If it is dry, that chance is 0.1. Fill in the tree. "
                "What is the chance that the bus is late?"
            ),
            Tree(WEATHER, Event(_("late"), lambda _sky, bus: bus == "late")),
        ),
        Prose(
            "full-oven",
            _(
                "## Play better\nA full oven has {coals} coals, and {devils} of them are devils. "
                "You need not draw the whole tree. Follow only the path that you care about.",
                coals=COAL_COUNT,
                devils=DEVILS,
            ),
        ),
        chance_of(
            "2i",
            _("You draw **three** coals from a full oven. What is the chance that all are safe?"),
            Story(rk.draws({0: SAFE, 1: DEVILS}, 3)),
            NO_DEVIL,
            hints=[
                _("Which coals are still in the oven after a safe one?"),
                _("Multiply the chances along that path."),
            ],
        ),
        *closing(
            Explain(
                "2why2",
                _(
                    "Half of the four coals are devils. Eli says: “So the chance that Ana and Ben "
                    "both draw a devil is a half of a half.” Ana's coal stays out. Explain his "
                    "mistake, and put it right."
                ),
                marks_for=[
                    _("Says that after Ana's devil, only one of the three coals left is a devil."),
                    _("Multiplies {sum}.", sum=f"2/4 × 1/3 = {OUT[2]}"),
                    _("Says that Eli would be right if the coal went back."),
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
            chance_of(
                "2stretch2",
                _(
                    "An oven holds 4 safe coals and 3 devils. You draw three, and keep them out. "
                    "What is the chance of **exactly one** devil?"
                ),
                Story(rk.draws({0: 4, 1: 3}, 3)),
                ONE_DEVIL,
            ),
        ),
        Further(
            "further",
            _(
                "A second branch shows a **conditional probability**: the chance of B given A, "
                "written {given}. Multiplying along a path is the **multiplication rule**, {both}, "
                "where ∩ means “and”. When the coal goes back, the draws are **independent**, and "
                "the rule becomes {independent}.",
                given="P(B|A)",
                both="P(A ∩ B) = P(A) × P(B|A)",
                independent="P(A ∩ B) = P(A) × P(B)",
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
            (17, _("The first four exercises. Project a tree, to see which boxes go wrong.")),
            (4, _("Play better: one path through a full oven.")),
        ),
        misconceptions=[
            _(
                "Keeping the first chance for the second draw, which gives {wrong} for {right}.",
                wrong=str(BACK[0]),
                right=str(OUT[0]),
            ),
            _("Adding along a path, or multiplying the paths."),
            _("Counting only one of the two paths that give one of each."),
        ],
        discussion=[
            _("Before anyone draws, is it safer to be Ana or Ben? Add the paths of your tree."),
            _("Why does putting the coal back matter more with 4 coals than with a full oven?"),
        ],
    ),
    retired=retired.QUESTIONS,
    retired_parts=retired.PARTS,
    newer=["2g", "2h", "2i", "2why2", "2stretch2"],
    skills={
        "conditional": "a d e f why",
        "together": "b c i why2 exit stretch2",
        "tree": "g h",
        "bayes": "stretch",
    },
    likes={"both safe": "exit"},
)
