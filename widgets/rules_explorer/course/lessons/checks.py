"""The starting check and the end-of-unit test. They have no game in them, and give no feedback."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle
from string import ascii_lowercase

from rules_explorer.course.bank.generators import drawn
from rules_explorer.course.bank.skills import skill_practised_by
from rules_explorer.course.content.experiments import FirstCoal
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.lesson import FIRST_CHECK_NUMBER, Activity, Lesson, Part, Plan
from rules_explorer.course.model.prose import Prose
from rules_explorer.course.model.question import Question
from rules_kernel.text import Text, _

# Students' files are marked against these. Add to a list's end, and change nothing in it.
AT_THE_START = (
    *("one event", "missing chance", "how often", "best estimate", "grid chance"),
    *("product rule", "venn", "two draws", "given", "mean value"),
)
FIRST_PAPER = (
    *("missing chance", "how often", "best estimate", "product rule", "grid", "venn"),
    *("two-way table", "tree", "two draws", "frequency tree", "given"),
)
SECOND_PAPER = (
    *("either", "if independent", "after a clue", "fair", "in order", "whole hand"),
    *("mean value", "distribution", "observed mean", "risky or safe", "binomial", "geometric"),
)
EVERYDAY_THEMES = 2, 3
ALONE = _("Students work alone, with a calculator.")


def _questions(number: int, generators: Sequence[str]) -> Iterator[Question]:
    for letter, name, theme in zip(
        ascii_lowercase, generators, cycle(EVERYDAY_THEMES), strict=False
    ):
        question = drawn(f"{number}{letter}", name, "check", theme=theme)
        yield replace(question, hints=(), skill=skill_practised_by(name))


def _check(number: int, title: Text, aim: Text, parts: list[Part], plan: Plan) -> Lesson:
    return Lesson(
        number=number,
        title=title,
        aims=[aim],
        experiment=FirstCoal(),  # it is not played
        on_paper="",
        parts=[*parts, Activity("finish")],
        plan=plan,
        feedback=False,
    )


def starting_check() -> Lesson:
    told = _(
        "## What do you know already?\nYou have not been taught all of this yet. Try each "
        "question, and leave out those that you cannot do. It helps your teacher to choose where "
        "to begin."
    )
    looking = _("Look at Skills in the markbook, or mark with the key, to see where to begin.")
    return _check(
        FIRST_CHECK_NUMBER,
        _("Starting check"),
        _("find out what they can do before the unit"),
        [Prose("about", told), *_questions(FIRST_CHECK_NUMBER, AT_THE_START)],
        Plan(
            needs=_("Fractions and decimals."),
            timing=[(25, ALONE), (5, looking)],
            misconceptions=[],
            discussion=[],
        ),
    )


def unit_test() -> Lesson:
    number = FIRST_CHECK_NUMBER + 1
    questions = list(_questions(number, [*FIRST_PAPER, *SECOND_PAPER]))
    why = Explain(
        f"{number}why",
        _(
            "In a survey, 30% of all students are often late. Of those who come by bus, 55% are "
            "often late. Are “comes by bus” and “is often late” independent? Does it follow that "
            "most late students come by bus? Explain."
        ),
        marks_for=[
            _(
                "Says that they are not independent, because knowing one changes the other's "
                "chance."
            ),
            _("Says that it does not follow, because “late given bus” is not “bus given late”."),
            _("Says that it also depends on how many students come by bus."),
        ],
        skill="independence",
    )
    parts: list[Part] = [
        Prose("first", _("## Part A\nEveryone does this part. You may use a calculator.")),
        *questions[: len(FIRST_PAPER)],
        Prose("second", _("## Part B\nDo this part if your teacher asks you to.")),
        *questions[len(FIRST_PAPER) :],
        why,
    ]
    return _check(
        number,
        _("End-of-unit test"),
        _("show what they have learnt in the unit"),
        parts,
        Plan(
            needs=_(
                "Part A needs lessons 1, 2 and 9 to 11. Part B also needs lessons 3 to 5 and 12. "
                "To mark Part A alone, make a copy of the test and hide the rest."
            ),
            timing=[(45, _("Part A. {how}", how=ALONE)), (45, _("Part B. {how}", how=ALONE))],
            misconceptions=[],
            discussion=[],
        ),
    )
