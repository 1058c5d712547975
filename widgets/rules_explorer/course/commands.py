"""The course's commands: `rules-explorer pool` and `rules-explorer pack`."""

import glob
import json
import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.parts import Lesson
from rules_explorer.course.questions import Marked
from rules_explorer.course.results import marks
from rules_explorer.course.results.numbers import as_plain
from rules_explorer.course.results.pool import Pool
from rules_explorer.course.results.rows import Problem, Row, Value, written
from rules_kernel.languages import ENGLISH, using
from rules_kernel.text import _

KINDS = (".csv", ".tsv", ".xlsx", ".xls", ".toml")  # that are taken from a folder


def files_at(path: Path) -> list[Path]:
    """A file, a folder's files, or those that match a pattern, which Windows does not expand."""
    if path.is_dir():
        inside = (one for one in sorted(path.rglob("*")) if one.suffix.lower() in KINDS)
        # Editors and Excel leave hidden copies and lock files beside what is open.
        hidden = (".", "~$", "__MACOSX")
        return [
            one
            for one in inside
            if one.is_file() and not any(p.startswith(hidden) for p in one.relative_to(path).parts)
        ]
    if path.exists() or not set("*?[") & set(str(path)):
        return [path]
    matches = map(Path, sorted(glob.glob(str(path))))
    return [one for match in matches for one in (files_at(match) if match.is_dir() else [match])]


def pool(paths: Sequence[Path], as_json: bool, as_csv: bool, encoding: str = "") -> int:
    """It fails only if there is no row at all: a bad row is reported, and the rest are kept."""
    pooled = Pool(encoding)
    for path in paths:
        files = files_at(path)
        for file in files:
            pooled.add_path(file)
        if not files:
            pooled.refuse(str(path), _("there is no CSV or .xlsx file here."))
    rows, lessons = pooled.rows, [*pooled.lessons.values(), *all_lessons()]
    problems = pooled.problems + [
        Problem(*pooled.places[row], text) for row, text in marks.queries(lessons, rows)
    ]
    if as_json:
        print(json.dumps(_report(lessons, rows, problems), indent=2, ensure_ascii=False))
        return int(not rows)
    for problem in problems:
        print(problem, file=sys.stderr)
    if as_csv:
        sys.stdout.buffer.write(written(rows).encode())
    else:
        print(_("Files: {files}. Rows: {rows:,}.", files=len(pooled.files), rows=len(rows)))
        for question, count in sorted(Counter(row.question for row in rows).items()):
            print(f"{count:7}  {' '.join(question.split())}")
    return int(not rows)


def _report(
    lessons: Sequence[Lesson], rows: Sequence[Row], problems: Sequence[Problem]
) -> dict[str, object]:
    questions = {id: q for one in lessons for id, q in one.by_id.items() if isinstance(q, Marked)}

    def value(row: Row) -> Value:
        """Of two readings, the right one or else the likelier."""
        is_open = isinstance(row.value, str) and row.question in questions
        found = marks.grade(questions[row.question], row).readings if is_open else ()
        return as_plain(found[0]) if found else row.value

    marked = {
        answer: {"student": student.name, "question": id, "right": verdict.right}
        for lesson in lessons
        for student in marks.students(lesson, rows)
        for id, answer in student.answers.items()
        if id in questions and (verdict := student.verdict(questions[id]))
    }
    return {
        "rows": [{"student": r.student, "question": r.question, "value": value(r)} for r in rows],
        "marks": list(marked.values()),
        "problems": [
            {"file": file, "line": line, "message": str(message)}
            for file, line, message in problems
        ],
    }


def pack(folder: Path, homework: bool, language: str = ENGLISH, **choices: str | None) -> int:
    from rules_explorer.course.teacher.links import Handout
    from rules_explorer.course.teacher.pack import FRONT_PAGE, write_pack

    given = {name: choice for name, choice in choices.items() if choice is not None}
    with using(language):
        write_pack(folder, Handout(not homework, **given))
    print(_("The class pack is written. Open {path} in your browser.", path=folder / FRONT_PAGE))
    return 0
