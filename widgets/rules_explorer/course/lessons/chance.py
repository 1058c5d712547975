"""Lesson 1."""

from fractions import Fraction
from functools import partial

from rules_explorer.course.content import figures
from rules_explorer.course.content.experiments import FirstCoal
from rules_explorer.course.lessons.common import closing, timing, trying
from rules_explorer.course.model import advice
from rules_explorer.course.model.answers import Unit
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Lesson, Part, Plan, RealGame
from rules_explorer.course.model.numbers import rounded
from rules_explorer.course.model.prose import Figure, Further, Prose, maths
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import COALS, FULL_OVEN, Oven, counts_in
from rules_kernel.stats.chances import chance_that, with_replacement
from rules_kernel.text import _

TRIALS, CLASS = FirstCoal.wanted, 30
LATE_OVEN = {"50": 4, "20": 6, "10": 7, "devil": 8}
EXIT_OVEN = {"75": 2, "25": 6, "20": 3, "10": 9, "devil": 5}


def _counting(oven: Oven, n: int) -> list[Exercise]:
    one_coal, coals, devils = odds.haul_after(1, counts_in(oven)), sum(oven), oven[-1]
    devil, kinds = one_coal[0], len(one_coal)
    rich = {coal: count for coal, count in zip(COALS, oven, strict=True) if coal >= 50 and count}
    is_rich = chance_that(lambda coal: coal >= 50, one_coal)
    return [
        Exercise(
            f"{n}a",
            _("What is the chance that one coal from the full oven is a devil?"),
            answer=devil,
            working=_(
                "{devils} of the {coals} equally likely coals are devils.",
                devils=devils,
                coals=coals,
            ),
            hints=[
                _("How many coals are there in all?"),
                _("Divide the number of devils by the number of coals."),
            ],
            mistakes={
                Fraction(1, kinds): advice.KINDS_ARE_UNEQUAL,
                Fraction(devils, coals - devils): advice.SAFE_ONLY,
                Fraction(1, 2): _(
                    "Devil or no devil is two outcomes, but they are not equally likely."
                ),
            },
            like="safe coal",
        ),
        Exercise(
            f"{n}b",
            _("What is the chance that it is **not** a devil?"),
            answer=1 - devil,
            working=_("{sum}, or count the safe coals.", sum=f"1 − {devil}"),
            hints=[_("A coal is a devil or it is not."), _("The two chances must add up to 1.")],
            mistakes={
                Fraction(kinds - 1, kinds): advice.KINDS_ARE_UNEQUAL,
                devil: advice.DEVILS_CHANCE,
            },
            carried=[1 - rounded(devil, 3)],
            like="missing chance",
        ),
        Exercise(
            f"{n}c",
            _("What is the chance that it is worth **50 or more**?"),
            answer=is_rich,
            working=maths(f"({' + '.join(map(str, rich.values())) or 0}) ÷ {coals}"),
            hints=[
                _("Which kinds of coal count?"),
                _("Add how many there are of each, then divide."),
            ],
            mistakes={
                Fraction(len(rich), kinds): advice.KINDS_ARE_UNEQUAL,
                is_rich - one_coal.get(50, 0): advice.OR_MORE,
                is_rich / (1 - devil): advice.SAFE_ONLY,
            },
        ),
        Exercise(
            f"{n}d",
            _(
                "A class of {students} draws {trials} times each from full ovens. How many devils "
                "do you expect in all?",
                students=CLASS,
                trials=TRIALS,
            ),
            answer=CLASS * TRIALS * devil,
            working=_(
                "{sum}. A real class will be near this, seldom on it.",
                sum=f"{CLASS} × {TRIALS} × {devil}",
            ),
            hints=[
                _("How many draws is that in all?"),
                _("Multiply the draws by the chance of a devil."),
            ],
            mistakes={TRIALS * devil: _("That is for one student. Count the whole class.")},
            places=0,
            unit=Unit.COUNT,
            whole=CLASS * TRIALS,
            like="expected devils",
        ),
        Exercise(
            f"{n}e",
            _(
                "Ben draws 20 times from full ovens and meets 7 devils. What is his **relative "
                "frequency** of devils: the share of his draws that were devils?"
            ),
            answer=Fraction(7, 20),
            working=_("{sum}. It describes his trials, and is not the chance.", sum="7 ÷ 20"),
            hints=[
                _("This is about what happened to Ben, not about the oven."),
                _("Divide devils by draws."),
            ],
            mistakes={
                devil: _("That is the chance. A relative frequency says what really happened.")
            },
        ),
    ]


def _playing_better(oven: Oven, n: int) -> list[Part]:
    devil, late = Fraction(oven[-1], sum(oven)), sum(LATE_OVEN.values())
    return [
        Prose(
            "better",
            _(
                "## Play better\nIn the real game, drawn coals stay out, where everyone can see "
                "them. A good player counts what is left before drawing."
            ),
        ),
        Exercise(
            f"{n}f",
            _(
                "Late in a round an oven holds {coals}. What is the chance of a devil now?",
                coals=figures.in_words(LATE_OVEN),
            ),
            answer=odds.next_coal(LATE_OVEN)["devil"],
            working=maths(f"{LATE_OVEN['devil']} ÷ {late}"),
            hints=[
                _("The oven is no longer full."),
                _("Count the coals that are left, devils included."),
            ],
            mistakes={
                devil: _("That is for a full oven. This one has changed."),
                Fraction(LATE_OVEN["devil"], sum(oven)): _("Count the coals that are there now."),
            },
            like="safe coal",
        ),
        *closing(
            Explain(
                f"{n}why",
                _(
                    "Cy met no devil in 10 draws, and says that her oven has none. The class's "
                    "{draws} draws from the same oven met plenty. Which should you trust, and why?",
                    draws=CLASS * TRIALS,
                ),
                marks_for=[
                    _("Trusts the class's result, because it rests on many more trials."),
                    _(
                        "Says that a few trials can be far from the chance by luck alone (10 safe "
                        "draws in a row happen to {share:.0%} of students).",
                        share=float((1 - devil) ** 10),
                    ),
                    _("Says that the relative frequency tends to settle near the chance."),
                ],
            ),
            Exercise(
                f"{n}exit",
                _(
                    "An oven holds {coals} coals, and {devils} of them are devils. What is the "
                    "chance that the next coal is safe?",
                    coals=sum(EXIT_OVEN.values()),
                    devils=EXIT_OVEN["devil"],
                ),
                answer=odds.survive(1, EXIT_OVEN),
                working=maths(f"1 − {EXIT_OVEN['devil']}/{sum(EXIT_OVEN.values())}"),
                mistakes={1 - odds.survive(1, EXIT_OVEN): advice.DEVILS_CHANCE},
            ),
            Exercise(
                f"{n}stretch",
                _(
                    "You draw 4 times, putting the coal back each time. What is the chance of **at "
                    "least one** devil?"
                ),
                answer=1 - with_replacement(4, devil)[0],
                working=_("{sum}: the opposite of four safe draws.", sum=f"1 − ({1 - devil})⁴"),
                hints=[
                    _("Find the chance of no devil at all first."),
                    _("Multiply the four safe chances."),
                ],
                mistakes={4 * devil: _("Adding counts twice the runs that have two devils.")},
                carried=[1 - rounded(1 - devil, 3) ** 4, 1 - (1 - rounded(devil, 3)) ** 4],
            ),
        ),
        Further(
            "further",
            _(
                "The list of all that can happen is the **sample space**, and a part of it, such "
                "as “50 or more”, is an **event**. We write P(A) for the probability of an event "
                "A. Its opposite is its **complement**, and {rule}.\n\nThat the relative frequency "
                "settles on P(A) is the **law of large numbers**. It settles slowly: a hundred "
                "times the trials make the usual error only ten times smaller.",
                rule="P(A′) = 1 − P(A)",
            ),
        ),
        RealGame(
            introduction=_(
                "Now play the real game. The **Odds** page does the counting as coals leave."
            ),
            game="fire",
            options={"show": "odds"},
        ),
    ]


def _plan(oven: Oven) -> Plan:
    devil = Fraction(oven[-1], sum(oven))
    usual = round(TRIALS * devil)
    return Plan(
        needs=_("Fractions, decimals and percentages. Suits ages 14 and up."),
        timing=timing(
            (
                6,
                _(
                    "Play: {trials} draws each. Ask who met the most and the fewest devils.",
                    trials=TRIALS,
                ),
            ),
            (7, _("Pool: project the class's trials, and compare them with one student's.")),
            (5, _("Simulate: run 100 draws several times over, then 10,000. Add devils.")),
            (12, _("The first five exercises, in pairs.")),
            (4, _("Play better: why a player should keep count.")),
        ),
        misconceptions=[
            _("“Every kind of coal has the same chance.” Count coals, not kinds."),
            _("“Devil or not, so it is fifty-fifty.” Two outcomes need not be equally likely."),
            _(
                "“In {trials} draws I must meet {usual} devils.” Only {share:.0%} of students "
                "will.",
                trials=TRIALS,
                usual=usual,
                share=float(with_replacement(TRIALS, devil)[usual]),
            ),
        ],
        discussion=[
            _("Everyone had the same oven. Why did your results differ?"),
            _("How many draws would convince you that an oven had been tampered with?"),
            _("What would go wrong with counting if devils felt different to the touch?"),
        ],
    )


def with_oven(oven: Oven, number: int) -> Lesson:
    exercises = _counting(oven, number)
    parts: list[Part] = [
        Prose(
            "story",
            _(
                "## The question\nIn *Escape from the Fire* you pull coals, face down, out of an "
                "oven. Most coals carry a number, their worth. A **devil** ends your turn with "
                "nothing. Here is a whole oven, turned face up."
            ),
        ),
        Figure(
            "oven", _("All the coals of a full oven, jumbled"), partial(figures.jumbled_oven, oven)
        ),
        Guess(
            f"{number}guess",
            _("Without counting: what is the chance that your first coal is a devil?"),
            exercise=exercises[0],
        ),
        *trying(
            _(
                "Draw {trials} times. The coal goes back each time, so the oven is always full.",
                trials=TRIALS,
            ),
            _("Who met the most devils, and who the fewest? Was anyone's oven different?"),
            _(
                "A computer can draw thousands of times. Watch the **relative frequency**, the "
                "share of draws so far that were devils. When does it stop jumping about? Does "
                "twice as many devils make it twice as high?"
            ),
        ),
        Prose(
            "counting",
            _(
                "Face down, all coals look the same, so each is **equally likely**. Then a chance, "
                "or **probability**, is found by counting:\n\n"
                "> Divide the number of coals that count by the number of coals in all."
            ),
        ),
        Figure("counts", figures.in_words(counts_in(oven)), partial(figures.sorted_oven, oven)),
        *exercises,
        *_playing_better(oven, number),
    ]
    return Lesson(
        number=number,
        title=_("Chance and counting"),
        aims=[
            _("find a chance by counting equally likely outcomes"),
            _("use a chance to say how often something should happen"),
            _("explain why many trials tell you more than a few"),
        ],
        experiment=FirstCoal(oven, "" if oven == FULL_OVEN else str(number)),
        on_paper=_(
            "Put the {coals} coals in a bag. Draw one, tally its value (0 for a devil), put it "
            "back and shake. Do this {trials} times.",
            coals=sum(oven),
            trials=TRIALS,
        ),
        parts=parts,
        plan=_plan(oven),
        skills={
            "chance": "a c f exit",
            "complement": "b",
            "frequency": "d",
            "estimate": "e why",
            "at least one": "stretch",
        },
        likes={"safe coal": "exit"},
    )


LESSON = with_oven(FULL_OVEN, 1)
