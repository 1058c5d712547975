"""A lesson's two notebooks, and the page that lists the lessons."""

from collections.abc import Iterable, Iterator
from textwrap import dedent
from typing import Any

from rules_explorer.course.lessons import all_lessons, file_stem
from rules_explorer.course.parts import Code, Exercise, Explain, Guess, Lesson, OnScreen, Question
from rules_explorer.course.teacher.links import Handout

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
RUN_FIRST = """<div class="alert alert-info rx-run-first">

**To start,** choose **Run ▸ Run All Cells** in the menu at the top. You need not read the code.

</div>"""


def solution(question: Question) -> str:
    """As Markdown."""
    if isinstance(question, Guess):
        return f"Not marked. Exercise {question.settled_by.id} settles it."
    if isinstance(question, Explain):
        return "**One mark for each:**\n\n" + "\n".join(f"- {point}" for point in question.scheme)
    return f"**{question.written(question.answer)}**. {question.working}\n\n" + _mistakes(question)


def _mistakes(exercise: Exercise) -> str:
    by_advice: dict[str, list[str]] = {}
    for mistake, advice in exercise.mistakes.items():
        by_advice.setdefault(advice, []).append(exercise.written(mistake))
    return "\n".join(
        f"- *If {' or '.join(given)}:* {advice}" for advice, given in by_advice.items()
    )


def lesson_notebook(lesson: Lesson, solutions: bool, handout: Handout) -> dict[str, Any]:
    title = lesson.heading + (" (solutions)" if solutions else "")
    return _notebook(title, _cells(lesson, title, solutions, handout))


def _cells(lesson: Lesson, title: str, solutions: bool, handout: Handout) -> Iterator[str | Code]:
    aims = "\n".join(f"- {aim}" for aim in lesson.aims)
    yield f"# {title}\n\nBy the end you can:\n\n{aims}\n\n{RUN_FIRST}"
    settings = "" if handout.feedback else ", feedback=False"
    settings += f", seed={handout.seed!r}" if handout.seed else ""
    code = "".join(part.source for part in lesson.parts if isinstance(part, Code))
    yield Code(
        "import pandas as pd\n\n" * ("pd." in code)
        + "import rules_explorer as rx\n"
        + "import rules_kernel as rk\n" * ("rk." in code)
        + f"from rules_explorer import course\n\nlesson = course.lesson({lesson.number}{settings})"
        + "\nlesson"
    )
    for part in lesson.parts:
        if isinstance(part, str | OnScreen):
            yield dedent(part if isinstance(part, str) else part.text).strip()
        elif isinstance(part, Code):
            yield part
        else:
            yield Code(f'lesson.show("{part.id}")')
            if solutions and isinstance(part, Question):
                yield "\n".join(f"> {line}" for line in f"Solution: {solution(part)}".splitlines())


def index_notebook() -> dict[str, Any]:
    rows = "\n".join(
        f"| **[{lesson.heading}]({file_stem(lesson.number)}.ipynb)** | {lesson.aims[0]} |"
        for lesson in all_lessons()
    )
    page = f"""# Probability through games

Seven lessons of 45 minutes. In each you guess, play, pool your results with the class, simulate,
work it out exactly, and then play better. You need not know the games, or how to program.

| Lesson | You will learn to |
|:--|:--|
{rows}

Your answers are kept as you go, and you can download them to hand in.

Teaching this? See the [teacher's page](teacher.ipynb). Or go
[back to the games](../start.ipynb)."""
    return _notebook("Probability through games", [page])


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
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "title": title}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
