"""Lesson 3. Its best stopping rule is never shown: the student finds it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate

from rules_explorer.course.bank import fire as bank
from rules_explorer.course.content import figures
from rules_explorer.course.content.experiments import Haul
from rules_explorer.course.lessons.common import closing, timing, trying
from rules_explorer.course.model import advice
from rules_explorer.course.model.advice import LIKELIEST, UNWEIGHTED
from rules_explorer.course.model.answers import Unit
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.lesson import Activity, Lesson, Part, Plan, RealGame
from rules_explorer.course.model.numbers import Number, decimal, rounded
from rules_explorer.course.model.prose import DataTable, Figure, Further, Prose, Words
from rules_kernel.fire import odds
from rules_kernel.fire.analysis.turns import coals_in
from rules_kernel.fire.pieces import FULL_OVEN, Oven, counts_in, worth_of
from rules_kernel.stats.chances import mean, standard_deviation
from rules_kernel.text import _

TINY = {"100": 1, "20": 3, "devil": 1}
THINNED = {"75": 3, "50": 7, "25": 9, "20": 8, "10": 9, "devil": 6}
EXIT_OVEN = {"50": 4, "20": 5, "10": 6, "devil": 3}
FIRST_EXIT_OVEN = {"50": 2, "10": 5, "devil": 3}


def _one_more(id: str, oven: Oven, held: Sequence[int]) -> Exercise:
    left = Counter(counts_in(oven)) - Counter(map(str, held))
    return bank.one_more(id, sum(held), left)


def _expected_values(oven: Oven, n: int) -> list[Exercise]:
    counts, coals, worth = counts_in(oven), coals_in(oven), worth_of(oven)
    values, best = sorted(set(coals)), odds.best_stop(counts)
    past_the_best = next(count for count, haul in enumerate(accumulate(coals), 1) if haul >= best)
    return [
        bank.coal_value(f"{n}a", TINY),
        Exercise(
            f"{n}b",
            _(
                "The full oven's {coals} coals, {devils} devils among them, are worth {worth} "
                "together. What is the expected value of your first coal?",
                coals=len(coals),
                devils=oven[-1],
                worth=worth,
            ),
            answer=mean(odds.haul_after(1, counts)),
            working=_("Each coal is equally likely, so {sum}.", sum=f"{worth} ÷ {len(coals)}"),
            hints=[
                _("Every single coal is equally likely."),
                _("So share the total among all the coals."),
            ],
            mistakes={
                Fraction(sum(values), len(values)): UNWEIGHTED,
                Fraction(sum(values), len(values) - 1): UNWEIGHTED,
                Fraction(worth, len(coals) - oven[-1]): advice.NO_DEVILS,
                **{value: LIKELIEST for value in values if coals.count(value) == max(oven)},
            },
            places=1,
            unit=Unit.AMOUNT,
            like="coal value",
        ),
        _one_more(f"{n}c", oven, coals[:1]),
        _one_more(f"{n}d", oven, coals[: max(2, past_the_best)]),
    ]


def _threshold(oven: Oven, n: int) -> Exercise:
    question = _(
        "Solve {inequality}. What is the lowest whole haul at which drawing **no longer** pays?",
        inequality=f"{oven[-1]}h < {worth_of(oven)} − h",
    )
    hints = [_("Add h to both sides."), _("Then divide both sides by the number in front of h.")]
    return replace(bank.when_to_stop(f"{n}e", counts_in(oven)), question=question, hints=hints)


def _playing_better(oven: Oven, threshold: Exercise, stops: Sequence[int], n: int) -> list[Part]:
    counts, devils, worth = counts_in(oven), oven[-1], worth_of(oven)
    best = odds.best_stop(counts)
    averages = {stop: decimal(odds.expected_haul(stop, counts), 1) for stop in (*stops, best)}
    thinned = bank.when_to_stop(f"{n}f", THINNED)
    for_full: dict[Number, Words] = {best: _("That is for a full oven. This one has changed.")}
    return [
        Prose(
            "better",
            _(
                "## Play better\nAt some haul, drawing stops paying. Call your haul **h**, and go "
                "through the coals that you might draw next:\n\n"
                "- each of the {devils} devils would cost you h, which is **{cost}** in all;\n"
                "- the safe coals would add all that is left in the oven, which is **{gain}**.\n\n"
                "Every coal is equally likely, so drawing pays while **{inequality}**.",
                devils=devils,
                cost=f"{devils}h",
                gain=f"{worth} − h",
                inequality=f"{devils}h < {worth} − h",
            ),
        ),
        threshold,
        replace(thinned, mistakes={**for_full, **thinned.mistakes}),
        Prose(
            "averages",
            _(
                "Here are the exact figures for three of the rules that you played. The best rule "
                "averages {best}.",
                best=averages[best],
            ),
        ),
        DataTable(
            "table",
            [
                [_("Stop at"), *stops],
                [_("Expected haul"), *(averages[stop] for stop in stops)],
                [
                    _("Ends with a devil"),
                    *(f"{float(1 - odds.reach(s, counts)):.0%}" for s in stops),
                ],
            ],
        ),
        *closing(
            Explain(
                f"{n}why",
                _(
                    "Ana plays by the best rule, and often meets a devil. Ben stops at {low}, and "
                    "keeps his haul more often. Explain why Ana still does better in the long run.",
                    low=stops[0],
                ),
                marks_for=[
                    _("Says that an average depends on each outcome's size as well as its chance."),
                    _(
                        "Says that Ana's hauls, though rarer, are large enough to more than make "
                        "up."
                    ),
                    _(
                        "Uses figures: {ana} against {ben} a turn, or the inequality; or notes "
                        "that Ben may well lead after a few turns.",
                        ana=averages[best],
                        ben=averages[stops[0]],
                    ),
                ],
            ),
            replace(bank.when_to_stop(f"{n}exit2", EXIT_OVEN), hints=(), like=""),
            Exercise(
                f"{n}stretch",
                _(
                    "An oven holds just a 50, a 20 and a devil. You draw until you have 50 or "
                    "more. What is your expected haul?"
                ),
                answer=odds.expected_haul(50, {"50": 1, "20": 1, "devil": 1}),
                working=_(
                    "The 50 first (1/3) gives 50; the 20, then the 50 (1/6) gives 70; the rest, 0."
                ),
                hints=[
                    _("Draw a tree, and end each path where you stop."),
                    _("Two paths avoid the devil."),
                ],
                mistakes={Fraction(0 + 50 + 70, 3): UNWEIGHTED, 0: LIKELIEST},
                carried=[rounded(Fraction(50, 3), 1) + rounded(Fraction(70, 6), 1)],
                places=1,
                unit=Unit.AMOUNT,
            ),
        ),
        Further(
            "further",
            _(
                "A number that depends on chance, such as your haul, is a **random variable** X. "
                "Its values and their chances are its **distribution**, and its expected value is "
                "{formula}.\n\nChoosing when to stop is called **optimal stopping**. Looking one "
                "draw ahead is enough here, because each safe coal raises what you could lose and "
                "lowers what you could gain. So once a draw does not pay, no later one does.",
                formula="E(X) = Σ x × P(X = x)",
            ),
        ),
        RealGame(
            introduction=_(
                "Now play the full game, where a haul only settles bets and bonuses. "
                "Should your rule change?"
            ),
            game="fire",
            options={"show": "odds"},
        ),
    ]


def _plan(oven: Oven) -> Plan:
    hauls = odds.hauls(odds.best_stop(counts_in(oven)), counts_in(oven))
    return Plan(
        needs=_("Lesson 1, and solving a linear inequality. Suits ages 15 and up."),
        timing=timing(
            (
                8,
                _("Play: {trials} turns by each rule, and by their own guess.", trials=Haul.wanted),
            ),
            (5, _("Pool each rule, and compare the class's averages and their intervals.")),
            (4, _("Simulate, and look for the top of the curve.")),
            (10, _("The first four exercises: expected values.")),
            (7, _("Play better: derive the inequality on the board, and solve it.")),
        ),
        misconceptions=[
            _("Averaging the values without their chances, or giving the likeliest outcome."),
            _("“The expected value is what I expect to get.” It may be impossible on one turn."),
            _("Counting what a draw can add, and forgetting what a devil takes away."),
            _(
                "“The class's best rule is the best rule.” With 30 students, each average is "
                "uncertain by about {margin}, so the order can come out wrong.",
                margin=f"±{2 * standard_deviation(hauls) / (30 * Haul.wanted) ** 0.5:.0f}",
            ),
        ],
        discussion=[
            _(
                "The curve is nearly flat at its top. Could our class have found the best rule by "
                "trials?"
            ),
            _("Why does the number of coals left not appear in the inequality?"),
            _(
                "Why is it enough to look just one draw ahead? (Once it fails, it fails ever "
                "after.)"
            ),
        ],
    )


def with_oven(oven: Oven, number: int) -> Lesson:
    experiment = Haul(oven, "" if oven == FULL_OVEN else str(number))
    threshold = _threshold(oven, number)
    parts: list[Part] = [
        Prose(
            "story",
            _(
                "## The question\nOn your turn in *Escape from the Fire* you draw coals, one at a "
                "time, from this oven. Their sum is your **haul**. You may stop and keep it "
                "whenever you like. But draw a **devil**, and your haul is 0.\n\nToday we play a "
                "solo version, in which your haul is your score. Try a few turns, and stop when "
                "you think best."
            ),
        ),
        Figure("oven", figures.in_words(counts_in(oven)), partial(figures.sorted_oven, oven)),
        Activity("decide"),
        Guess(
            f"{number}guess",
            _("To get the most on average, at what haul should you stop?"),
            exercise=threshold,
        ),
        *trying(
            _(
                "A **stopping rule** says: draw until you have this much or more, then stop. Play "
                "{trials} turns by each rule, your own guess among them. Every turn starts from a "
                "full oven.",
                trials=Haul.wanted,
            ),
            _("Which rule has the best average for you? Is it the same for the whole class?"),
            _(
                "Choose a rule and run it. The second chart shows every rule's average over as "
                "many turns. Roughly where is its top? How many turns do you need to be sure?"
            ),
        ),
        Prose(
            "expected",
            _(
                "The **expected value** is the average that the trials settle on. To find it, "
                "multiply each value by its chance, and add up."
            ),
        ),
        *_expected_values(oven, number),
        *_playing_better(oven, threshold, list(map(int, experiment.rules)), number),
    ]
    return Lesson(
        number=number,
        title=_("Expected value and when to stop"),
        aims=[
            _("work out an expected value, and say what it means"),
            _("compare strategies by their long-run average"),
            _("find the best point at which to stop"),
        ],
        experiment=experiment,
        on_paper=_(
            "Put the {coals} coals in a bag. Draw until you reach your rule or meet a devil, write "
            "down your haul (0 after a devil), and put all the coals back. Play {trials} turns by "
            "each rule.",
            coals=sum(oven),
            trials=Haul.wanted,
        ),
        parts=parts,
        plan=_plan(oven),
        likes={"when to stop": "exit2"},
        skills={"expectation": "a b c d exit stretch", "deciding": "e f why exit2"},
    )


LESSON = replace(
    with_oven(FULL_OVEN, 3),
    retired=[replace(bank.coal_value("3exit", FIRST_EXIT_OVEN), hints=(), like="")],
)
