"""A lesson's two notebooks, and the page that lists the lessons."""

import re
from collections.abc import Iterable, Iterator
from typing import Any

from rules_explorer.course.lessons import all_lessons, file_stem
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.kinds.personal import Personal
from rules_explorer.course.model.kinds.pick import Pick
from rules_explorer.course.model.kinds.position import Position
from rules_explorer.course.model.lesson import Code, Lesson
from rules_explorer.course.model.prose import Further, Reading, Words, maths
from rules_explorer.course.model.question import Question
from rules_explorer.course.paper.links import Handout
from rules_kernel import languages
from rules_kernel.text import _, isolated, right_to_left

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
RUN_FIRST = _(
    "**To start,** choose **Run ▸ Run All Cells** in the menu at the top. You need not read the "
    "code."
)
MODEL_TRANSLATED = _(
    "A language model translated this page, and no native speaker has reviewed it."
)


def solution(question: Question) -> str:
    """As Markdown."""
    if isinstance(question, Personal):
        return str(_("Each student has numbers of their own."))
    if isinstance(question, Guess):
        return str(_("Not marked. Exercise {id} settles it.", id=question.settled_by.id))
    if isinstance(question, Explain):
        return "\n\n".join([str(_("**One mark for each:**")), points(question.scheme)])
    if isinstance(question, Position):
        told = _("**{move}**, or any move that reaches the same goal.", move=question.answer)
        return f"{told} {question.working}"
    if isinstance(question, Pick):
        return f"**{isolated(question.answer)}**. {question.working}"
    assert isinstance(question, Exercise)
    answer = str(maths(question.written(question.answer))).removesuffix(".")
    return f"**{answer}**\n\n{question.working}\n\n{_mistakes(question)}"


def points(items: Iterable[Words]) -> str:
    return "\n".join(f"- {item}" for item in items)


def _mistakes(exercise: Exercise) -> str:
    by_advice: dict[str, list[str]] = {}
    for mistake, advice in exercise.mistakes.items():
        by_advice.setdefault(str(advice), []).append(exercise.written(mistake))
    return points(
        _("*If {given}:* {advice}", given=n, advice=told) for told, n in by_advice.items()
    )


def in_its_direction(markdown: str) -> str:
    """JupyterLab aligns every paragraph left, so each of a right-to-left cell gets a span."""
    if not right_to_left():
        return markdown
    span = r'\1<span style="display: block; text-align: right">\2</span>'
    lines = re.sub(r"^((?:> )?)((?![#|<>]|- |\d+\. )\S.*)$", span, markdown, flags=re.MULTILINE)
    lines = re.sub(r"(?<=<p)>", ' style="text-align: right">', lines)
    lines = re.sub(r"^\| :-- \|.*$", lambda rule: rule[0].replace(":--", "--:"), lines, flags=re.M)
    return f'<div dir="rtl" lang="{languages.in_use()}">\n\n{lines}\n\n</div>'


def translation_note() -> list[str]:
    return [] if languages.in_use() == languages.ENGLISH else [f"*{MODEL_TRANSLATED}*"]


def opening_code(imports: str, rest: str) -> str:
    """A translated notebook chooses its language before it makes anything."""
    code = languages.in_use()
    if code == languages.ENGLISH:
        return f"{imports}\n\n{rest}".strip()
    imports = imports if " as rx" in imports else f"import rules_explorer as rx\n{imports}"
    return f'{imports}\n\nrx.language("{code}")\n{rest}'.strip()


def _run_first() -> str:
    return f'<div class="alert alert-info rx-run-first">\n\n{RUN_FIRST}\n\n</div>'


def lesson_notebook(lesson: Lesson, solutions: bool, handout: Handout) -> dict[str, Any]:
    title = str(_("{title} (solutions)", title=lesson.heading)) if solutions else lesson.heading
    return _notebook(title, _cells(lesson, title, solutions, handout))


def _cells(lesson: Lesson, title: str, solutions: bool, handout: Handout) -> Iterator[str | Code]:
    yield from [f"# {title}", str(_("By the end you can:")), points(lesson.aims), _run_first()]
    settings = "" if handout.feedback else ", feedback=False"
    settings += f", seed={handout.seed!r}" if handout.seed else ""
    code = "".join(part.source for part in lesson.parts if isinstance(part, Code))
    imports = (
        "import pandas as pd\n\n" * ("pd." in code)
        + "import rules_explorer as rx\n"
        + "import rules_kernel as rk\n" * ("rk." in code)
        + "from rules_explorer import course"
    )
    yield Code(opening_code(imports, f"lesson = course.lesson({lesson.number}{settings})\nlesson"))
    for part in lesson.parts:
        if isinstance(part, Further):
            yield str(part.folded()).replace("\n", "")
        elif isinstance(part, Reading):
            yield re.sub(r"^(#.*)\n(?=.)", r"\1\n\n", str(part.text))
        elif isinstance(part, Code):
            yield part
        else:
            yield Code(f'lesson.show("{part.id}")')
            if solutions and isinstance(part, Question):
                told = str(_("Solution: {solution}", solution=solution(part)))
                yield "\n".join(f"> {line}" for line in told.splitlines())
    yield from translation_note()


def index_notebook() -> dict[str, Any]:
    title, headings = str(_("Probability through games")), (_("Lesson"), _("You will learn to"))
    rows = [
        "| {} | {} |".format(*headings),
        "| :-- | :-- |",
        *(
            f"| **[{lesson.heading}]({file_stem(lesson.number)}.ipynb)** | {lesson.aims[0]} |"
            for lesson in all_lessons()
        ),
    ]
    page = [
        f"# {title}",
        _(
            "Eight lessons of 45 minutes. In each you guess, play, pool your results with the "
            "class, simulate, work it out exactly, and then play better. You need not know the "
            "games, or how to program."
        ),
        "\n".join(rows),
        _("Your answers are kept as you go, and you can download them to hand in."),
        _("Were you given a lesson's file? Open it at [Your teacher's lesson](own.ipynb)."),
        _(
            "Teaching this? See the [teacher's page](teacher.ipynb). Or go [back to the "
            "games](../start.ipynb)."
        ),
        *translation_note(),
    ]
    return _notebook(title, map(str, page))


def own_notebook() -> dict[str, Any]:
    """Where any teacher's lesson opens."""
    code = Code(opening_code("from rules_explorer import course", "course.own_lesson()"))
    return _notebook(str(_("Your teacher's lesson")), [_run_first(), code, *translation_note()])


def _notebook(title: str, parts: Iterable[str | Code]) -> dict[str, Any]:
    cells: list[dict[str, Any]] = []
    for part in parts:
        cell: dict[str, Any] = {"id": f"cell-{len(cells)}", "metadata": {}}
        if isinstance(part, Code):
            cell["metadata"] = {"tags": ["nbval-ignore-output"]} if part.varies else {}
            cell |= {
                "cell_type": "code",
                "source": part.source,
                "outputs": [],
                "execution_count": None,
            }
            cells.append(cell)
        elif cells and cells[-1]["cell_type"] == "markdown":
            cells[-1]["source"] += f"\n\n{part}"
        else:
            cells.append(cell | {"cell_type": "markdown", "source": part})
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = in_its_direction(cell["source"])
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "title": title}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
