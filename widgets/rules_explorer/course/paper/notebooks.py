"""A lesson's two notebooks, and the page that lists the lessons."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby
from json import dumps
from typing import Any, NamedTuple

from rules_explorer.course.lessons import CHECKS, file_stem, find_lesson, taught_lessons
from rules_explorer.course.lessons.routes import ROUTES
from rules_explorer.course.model.lesson import IN_CODE, Code, Extra, Lab, Lesson, RealGame
from rules_explorer.course.model.prose import Further, Passage, Words, bullets, translation_note
from rules_explorer.course.model.question import Question
from rules_explorer.course.paper.links import Handout
from rules_kernel import languages
from rules_kernel.text import _, right_to_left

KERNEL = {"display_name": "Python 3", "language": "python", "name": "python3"}
RUN_FIRST = _(
    "**To start,** choose **Run ▸ Run All Cells** in the menu at the top. You need not read the "
    "code."
)


class Cell(NamedTuple):
    kind: str
    source: str
    tags: tuple[str, ...] = ()


def in_its_direction(markdown: str) -> str:
    """Lay a cell out from right to left if need be. JupyterLab aligns every paragraph left."""
    if not right_to_left():
        return markdown
    span = r'\1<span style="display: block; text-align: right">\2</span>'
    lines = re.sub(r"^((?:> )?)((?![#|<>]|- |\d+\. )\S.*)$", span, markdown, flags=re.MULTILINE)
    lines = re.sub(r"(?<=<p)>", ' style="text-align: right">', lines)
    lines = re.sub(r"^\| :-- \|.*$", lambda rule: rule[0].replace(":--", "--:"), lines, flags=re.M)
    return f'<div dir="rtl" lang="{languages.in_use()}">\n\n{lines}\n\n</div>'


def opening_code(imports: str, rest: str) -> str:
    """The first cell. A translated notebook chooses its language before it makes anything."""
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


def _cells(lesson: Lesson, title: str, solutions: bool, handout: Handout) -> Iterator[str | Cell]:
    aims = [str(_("By the end you can:")), bullets(lesson.aims)] if lesson.has_trials else []
    yield from [f"# {title}", *aims, _run_first()]
    settings = "" if handout.feedback else ", feedback=False"
    settings += f", seed={handout.seed!r}" if handout.seed else ""
    code = "".join(_code_of(part) for part in lesson.parts if isinstance(part, Extra))
    imports = (
        "import rules_explorer as rx\n" * ("rx." in code)
        + "import rules_kernel as rk\n" * ("rk." in code)
        + "from rules_explorer import course"
    )
    opening = f"lesson = course.lesson({lesson.number}{settings})\nlesson"
    yield Cell("code", opening_code(imports, opening))
    for part in lesson.parts:
        if isinstance(part, Further):
            yield str(part.folded()).replace("\n", "")
        elif isinstance(part, Passage):
            yield _spaced(part.text)
        elif isinstance(part, Code):
            if solutions or handout.feedback or not part.shows_answers:
                yield from _in_code(part, solutions)
        elif isinstance(part, Extra):
            yield from filter(None, [_spaced(part.introduction), Cell("code", _code_of(part))])
        else:
            yield Cell("code", f'lesson.show("{part.id}")')
            if solutions and isinstance(part, Question):
                told = str(_("Solution: {solution}", solution=part.solution()))
                yield "\n".join(f"> {line}" for line in told.splitlines())
    yield from translation_note()


def _in_code(part: Code, solutions: bool) -> Iterator[Cell]:
    if part.introduction:
        yield Cell("markdown", _spaced(part.introduction), (IN_CODE,))
    if source := (solutions and part.solved) or part.source:
        yield Cell("code", source, (IN_CODE, *["nbval-ignore-output"] * part.varies))


def _spaced(markdown: Words) -> str:
    return re.sub(r"^(#.*)\n(?=.)", r"\1\n\n", str(markdown))


def _code_of(part: Extra) -> str:
    """The cell that makes what `Workbook.extra` makes."""
    if isinstance(part, Code):
        return part.source
    if isinstance(part, Lab):
        return f"lesson.later(rx.lab, {', '.join(map(dumps, part.named))})"
    assert isinstance(part, RealGame)
    first, game = "", dumps(part.game)
    if part.ending:
        first, game = f"ending = rk.start({game}, setup={dumps(part.ending)})\n", "ending"
    options = "".join(f", {name}={dumps(value)}" for name, value in part.options.items())
    return f"{first}lesson.per_student(rx.explore, {game}{options})"


def index_notebook() -> dict[str, Any]:
    title, headings = str(_("Probability through games")), (_("Lesson"), _("You will learn to"))
    rows = [
        "| {} | {} |".format(*headings),
        "| :-- | :-- |",
        *(
            f"| **[{lesson.heading}]({file_stem(lesson.number)}.ipynb)** | {lesson.aims[0]} |"
            for lesson in taught_lessons()
        ),
    ]
    page = [
        f"# {title}",
        _(
            "Twelve lessons of 45 minutes. In each you guess, play, pool your results with the "
            "class, simulate, work it out exactly, and then play better. You need not know the "
            "games, or how to program."
        ),
        "\n".join(rows),
        _(
            "## Which order?\n\nTake the lessons in the order of your route. Those in brackets "
            "are extra."
        ),
        bullets(
            _(
                "**{route}:** {core} ({further})",
                route=name,
                core=_linked(core),
                further=_linked(further),
            )
            for name, core, further in ROUTES.values()
        ),
        _(
            "Your teacher may ask you to do these before and after the lessons: {checks}.",
            checks=[f"[{find_lesson(n).title}]({file_stem(n)}.ipynb)" for n in CHECKS],
        ),
        _("Your answers are kept as you go, and you can download them to hand in."),
        _("Were you given a lesson's file? Open it at [Your teacher's lesson](own.ipynb)."),
        _(
            "Teaching this? See the [teacher's page](teacher.ipynb). Or go [back to the "
            "games](../start.ipynb)."
        ),
        *translation_note(),
    ]
    return _notebook(title, map(str, page))


def _linked(numbers: Iterable[int]) -> list[str]:
    return [f"[{number}]({file_stem(number)}.ipynb)" for number in numbers]


def own_notebook() -> dict[str, Any]:
    """The notebook in which any teacher's lesson opens."""
    code = Cell("code", opening_code("from rules_explorer import course", "course.own_lesson()"))
    return _notebook(str(_("Your teacher's lesson")), [_run_first(), code, *translation_note()])


def _notebook(title: str, parts: Iterable[str | Cell]) -> dict[str, Any]:
    """Plain text is Markdown, and joins the plain text before it."""
    cells: list[dict[str, Any]] = []
    for is_text, run in groupby(parts, lambda part: isinstance(part, str)):
        made: list[Any] = list(run)
        for kind, source, tags in [Cell("markdown", "\n\n".join(made))] if is_text else made:
            cell = {"id": f"cell-{len(cells)}", "cell_type": kind, "source": source}
            cell["metadata"] = {"tags": list(tags)} if tags else {}
            cells.append(
                cell | {"outputs": [], "execution_count": None} if kind == "code" else cell
            )
    for cell in cells:
        if cell["cell_type"] == "markdown":
            cell["source"] = in_its_direction(cell["source"])
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "title": title}
    return {"cells": cells, "metadata": metadata, "nbformat": 4, "nbformat_minor": 5}
