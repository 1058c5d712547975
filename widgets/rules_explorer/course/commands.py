"""The course's commands: `rules-explorer pool` and `rules-explorer pack`."""

import glob
import json
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.markbook.headings import folded
from rules_explorer.course.markbook.pool import EVERY_FILE, Pool
from rules_explorer.course.markbook.queries import queries
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.markbook.rows import Problem, written
from rules_explorer.course.markbook.sheets import is_hidden
from rules_explorer.course.model.answers import working_in
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.row import Row
from rules_kernel import RulesError
from rules_kernel.languages import ENGLISH, using
from rules_kernel.spelling import nearest, quoted
from rules_kernel.text import _

KINDS = (".csv", ".tsv", ".xlsx", ".xls", ".zip", ".toml")  # that are taken from a folder
HOW_TO_SAY = _(
    'To say which column is which, add options such as --column "Who=student" --column "Task 1=1a".'
)


def files_at(path: Path) -> list[Path]:
    """A file, a folder's files, or those that match a pattern, which Windows does not expand."""
    if path.is_dir():
        inside = (one for one in sorted(path.rglob("*")) if one.suffix.lower() in KINDS)
        return [
            one for one in inside if one.is_file() and not is_hidden(one.relative_to(path).parts)
        ]
    if path.exists() or not set("*?[") & set(str(path)):
        return [path]
    matches = map(Path, sorted(glob.glob(str(path))))
    return [one for match in matches for one in (files_at(match) if match.is_dir() else [match])]


def pool(
    paths: Sequence[Path],
    as_json: bool,
    as_csv: bool,
    encoding: str = "",
    columns: Sequence[str] = (),
) -> int:
    """It fails only if there is no row at all: a bad row is reported, and the rest are kept."""
    chosen = dict(map(_heading_and_holding, columns))
    pooled = Pool(encoding, {EVERY_FILE: chosen})
    for path in paths:
        files = files_at(path)
        for file in files:
            pooled.add_path(file)
        if not files:
            pooled.refuse(str(path), _("there is no CSV or .xlsx file here."))
    rows, lessons = pooled.rows, [*pooled.lessons.values(), *all_lessons()]
    problems = pooled.problems + _unused(chosen, pooled)
    problems += [Problem(*pooled.place_of(row), text) for row, text in queries(lessons, rows)]
    if as_json:
        print(json.dumps(_report(lessons, rows, problems), indent=2, ensure_ascii=False))
        return int(not rows)
    for problem in problems:
        print(problem, file=sys.stderr)
    if pooled.unrecognised:
        print(HOW_TO_SAY, file=sys.stderr)
    if as_csv:
        sys.stdout.buffer.write(written(rows).encode())
    else:
        print(_("Files: {files}. Rows: {rows:,}.", files=len(pooled.files), rows=len(rows)))
        for question, count in sorted(Counter(row.question for row in rows).items()):
            print(f"{count:7}  {' '.join(question.split())}")
    return int(not rows)


def _heading_and_holding(option: str) -> tuple[str, str]:
    heading, _sign, held = option.rpartition("=")
    if not heading.strip():
        reason = _("--column needs a heading, “=” and what the column holds; not {given}.")
        raise RulesError(reason.fill(given=quoted(option)))
    return heading.strip(), held


def _unused(chosen: Iterable[str], pooled: Pool) -> list[Problem]:
    """The headings that no file has."""
    titles = {folded(title): title for name in pooled.names for title in pooled.columns_of(name)}
    problems = []
    for heading in (heading for heading in chosen if folded(heading) not in titles):
        told = _("no file has a column headed {heading}.")
        if guess := nearest(heading, titles.values()):
            told = _("no file has a column headed {heading}; did you mean {guess}?")
            told = told.fill(guess=quoted(guess))
        problems.append(Problem("--column", None, told.fill(heading=quoted(heading))))
    return problems


def _report(
    lessons: Sequence[Lesson], rows: Sequence[Row], problems: Sequence[Problem]
) -> dict[str, object]:
    questions = {id: q for one in lessons for id, q in one.by_id.items() if q.is_marked}

    def entry(row: Row) -> dict[str, object]:
        found: dict[str, object] = {"student": row.student, "question": row.question}
        if not (question := questions.get(row.question)):
            return found | {"value": row.value}
        found["value"], typed = question.value_of(row), question.as_typed(row)
        return found | ({"typed": typed} if working_in(str(typed)) else {})

    marked = {
        answer: {"student": student.name, "question": id, "right": verdict.right}
        | ({} if verdict.marks is None else {"marks": verdict.marks})
        for results in (Results(lesson, rows) for lesson in lessons)
        for student in results.students
        for id, answer in student.answers.items()
        if id in questions and (verdict := results.verdict(student, questions[id]))
    }
    return {
        "rows": list(map(entry, rows)),
        "marks": list(marked.values()),
        "problems": [
            {"file": file, "line": line, "message": str(message)}
            for file, line, message in problems
        ],
    }


def pack(folder: Path, homework: bool, language: str = ENGLISH, **choices: str | None) -> int:
    from rules_explorer.course.paper.links import Handout
    from rules_explorer.course.paper.pack import FRONT_PAGE, write_pack

    given = {name: choice for name, choice in choices.items() if choice is not None}
    with using(language):
        write_pack(folder, Handout(not homework, **given))
    print(_("The class pack is written. Open {path} in your browser.", path=folder / FRONT_PAGE))
    return 0
