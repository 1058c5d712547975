"""What pooled rows say about one lesson: its trials by rule, and marks by student and question."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from rules_explorer.course.experiments import Experiment
from rules_explorer.course.parts import Exercise, Explain, Lesson
from rules_explorer.course.results.pool import is_a_devil
from rules_explorer.course.results.rows import Row
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import Text, _, ngettext

NAMED_IN_A_WARNING = 5


class Student(NamedTuple):
    name: str
    answers: dict[str, Row]

    def mark(self, exercise: Exercise) -> int | None:
        row = self.answers.get(exercise.id)
        return int(exercise.is_right(row.value)) if row else None

    def total(self, lesson: Lesson) -> int:
        return sum(self.mark(exercise) or 0 for exercise in lesson.exercises)


def students(lesson: Lesson, rows: Sequence[Row]) -> list[Student]:
    """Two students with one name stay apart, if their work says that they are two."""
    ours = lesson.ids
    found: dict[str, Student] = {}
    namesakes: Counter[str] = Counter()
    works: defaultdict[str, set[str]] = defaultdict(set)
    for row in rows:
        if row.work and plain(row.question) in ours:
            works[plain(row.student)].add(row.work)
    # Work that was downloaded before a name was typed goes by its id, so look at it last.
    for row in sorted(rows, key=lambda row: row.student == row.work):
        if (question := plain(row.question)) in ours:
            # A typed row joins the downloaded work of that name, if there is just one.
            owners = works[plain(row.student)]
            key = row.work or (min(owners) if len(owners) == 1 else plain(row.student))
            if key not in found:
                namesakes[plain(row.student)] += 1
                count = namesakes[plain(row.student)]
                found[key] = Student(f"{row.student} ({count})" if count > 1 else row.student, {})
            found[key].answers[question] = row
    return sorted(found.values(), key=lambda student: plain(student.name))


def doubts(lessons: Sequence[Lesson], rows: Sequence[Row]) -> list[Text]:
    """Rows that would otherwise go unmarked, or be marked wrong, without a word."""
    known = {id for lesson in lessons for id in lesson.ids}
    numeric = {exercise.id for lesson in lessons for exercise in lesson.exercises}
    unknown = sorted({row.question for row in rows if plain(row.question) not in known})
    words = [
        _("{value} ({student}, {question})", **row._replace(value=str(quoted(row.value)))._asdict())
        for row in rows
        if isinstance(row.value, str) and plain(row.question) in numeric
    ]
    found = {
        _("No lesson has these questions: {items}"): list(map(quoted, unknown)),
        _("These answers are not numbers, and count as wrong: {items}"): words,
    }
    return [told.fill(items=items[:NAMED_IN_A_WARNING]) for told, items in found.items() if items]


def mark_book(lesson: Lesson, rows: Sequence[Row]) -> list[list[object]]:
    """For export: the marks first, and then what each student wrote and how they got there."""
    exercises = lesson.exercises
    explains = [question for question in lesson.questions if isinstance(question, Explain)]
    header: list[object] = ["student", *(exercise.id for exercise in exercises), "total"]
    header += [f"{explain.id} {part}" for explain in explains for part in ("answer", "mark")]
    header += [f"{one.id} {part}" for one in exercises for part in ("answer", "tries", "hints")]
    book = [header]
    for student in students(lesson, rows):
        line: list[object] = [student.name, *map(student.mark, exercises), student.total(lesson)]
        for row in (student.answers.get(explain.id) for explain in explains):
            line += [row.value if row else None, None]
        for row in (student.answers.get(exercise.id) for exercise in exercises):
            line += [row.value, row.tries, row.hints] if row else [None] * 3
        book.append(line)
    return book


def trials(
    experiment: Experiment, rows: Sequence[Row], usual_rule: str
) -> tuple[dict[str, list[int]], list[Text]]:
    """The values under each rule, and warnings. A trial that names no rule has the usual one."""
    values: dict[str, list[int]] = {rule: [] for rule in experiment.rules}
    possible = cache(lambda rule: experiment.exact(rule) if experiment.allows(rule) else {})
    ours = [row for row in rows if plain(row.question) == experiment.question]
    strays = []
    for row in ours:
        rule, value = row.rule or usual_rule, 0 if is_a_devil(row.value) else row.value
        if value in possible(rule):
            values.setdefault(rule, []).append(int(value))
        else:
            strays.append(
                _("{value} ({student}, rule {rule})", **row._replace(rule=rule)._asdict())
            )
    warnings = []
    if strays:
        left_out = ngettext(
            "{n} value cannot happen under its rule, and is left out: {values}",
            "{n} values cannot happen under their rules, and are left out: {values}",
            len(strays),
        )
        warnings.append(left_out.fill(values=strays[:NAMED_IN_A_WARNING]))
    if len(experiment.rules) > 1 and any(not row.rule for row in ours):
        warnings.append(_("Some trials name no rule, so they count under the one that is lit."))
    seeded = [(row.seed, row.key()) for row in ours if row.seed]
    if len(set(seeded)) < len(seeded):
        warnings.append(_("Some students shared a seed, so these are copies of the same trials."))
    return values, warnings
