"""Gives a lesson its worked examples, its two paths, and more practice for every question."""

from dataclasses import replace
from functools import cache, partial
from itertools import count, filterfalse

from rules_explorer.course.bank.generators import drawn
from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.model.kinds.fill_in import FillIn
from rules_explorer.course.model.lesson import Example, Lesson, Part
from rules_explorer.course.model.prose import OnScreen
from rules_explorer.course.model.question import Question
from rules_kernel.text import _

PATHS = OnScreen(
    "paths",
    _(
        "**Choose your path.** On the **easier path**, try the warm-up under each worked example "
        "before you go on. On the **harder path**, skip the examples, and end with the stretch."
    ),
)
EVERYDAY = 2  # the theme of the examples, so that the idea is met outside the games too


def with_examples(lesson: Lesson) -> Lesson:
    """Put an example before the first question of each skill, and of each diagram."""
    parts, met = list[Part](), set[object]()
    for part in lesson.parts:
        if isinstance(part, Question) and part.is_marked:
            skill = lesson.skill_of(part)
            part = replace(part, like=lesson.like_of(part) or SKILLS[skill].generators[0])
            is_core = not (part.is_optional or part.is_exit_ticket)
            taught = {(skill, type(part)), (skill, FillIn), part.like}
            if is_core and not met & taught:
                parts += [PATHS] * (not met)
                warm_up = partial(drawn, "", part.like, theme=EVERYDAY)
                worked = cache(partial(_worked, part.like, lesson))
                parts.append(Example(f"example {part.like}", worked, warm_up))
                met |= {(skill, type(part)), part.like}
        parts.append(part)
    return replace(lesson, parts=parts)


def _worked(generator: str, lesson: Lesson) -> Question:
    """Choose an example whose answer is not that of one of the lesson's exercises."""

    def gives_one_away(example: Question) -> bool:
        answer, _working = example.answer_and_working() or ("", "")
        return any(one.is_right(str(answer).split(" = ")[0]) for one in lesson.exercises)

    examples = (drawn("", generator, f"worked {seed}", theme=EVERYDAY) for seed in count())
    return next(filterfalse(gives_one_away, examples))
