"""What pooled rows say about one lesson: its trials by rule, and marks by student and question."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from rules_explorer.course.content.experiments import Experiment
from rules_explorer.course.markbook.names import by_student, lookalikes, name_key
from rules_explorer.course.markbook.pool import is_a_devil
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.numbers import denoised
from rules_explorer.course.model.question import Question, Verdict
from rules_explorer.course.model.row import Row
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import Text, _, ngettext

NAMED_IN_A_WARNING = 5


def _mark(verdict: Verdict | None) -> int | None:
    return None if verdict is None or verdict.right is None else int(verdict.right)


class Student(NamedTuple):
    name: str
    answers: dict[str, Row]

    def verdict(self, question: Question) -> Verdict | None:
        row = self.answers.get(question.id)
        return question.mark(row) if row else None

    def mark(self, exercise: Question) -> int | None:
        """None if there is no answer, or none that can be marked."""
        return _mark(self.verdict(exercise))

    def total(self, lesson: Lesson) -> int:
        asked = (lesson.by_id.get(id) for id in self.answers)
        return sum(self.mark(question) or 0 for question in asked if question)


def _rows_of(lesson: Lesson, rows: Sequence[Row]) -> dict[str, list[Row]]:
    is_ours = cache(lambda question, ids=frozenset(lesson.ids): plain(question) in ids)
    return by_student([row for row in rows if is_ours(row.question)])


def _latest(rows: Sequence[Row]) -> dict[str, Row]:
    """By the time, and by the order of the rows where one has no time."""
    answers: dict[str, Row] = {}
    for row in rows:
        earlier = answers.get(question := plain(row.question))
        if not (earlier and row.time and earlier.time > row.time):
            answers[question] = row
    return answers


def students(lesson: Lesson, rows: Sequence[Row]) -> list[Student]:
    """Two students with one name stay apart, if their work says that they are two."""
    found = (Student(name, _latest(theirs)) for name, theirs in _rows_of(lesson, rows).items())
    return sorted(found, key=lambda student: name_key(student.name))


def asked(lesson: Lesson, students: Sequence[Student]) -> list[Question]:
    """The lesson's questions, and those of its earlier versions that somebody answered."""
    answered = {id for student in students for id in student.answers}
    return [*lesson.questions, *(old for old in lesson.retired if old.id in answered)]


def queries(lessons: Sequence[Lesson], rows: Sequence[Row]) -> list[tuple[Row, Text]]:
    """Rows that would otherwise go unmarked, or be marked wrong, without a word."""
    known = {id for lesson in lessons for id in lesson.ids}
    unknown = {row.question: row for row in reversed(rows) if plain(row.question) not in known}
    told = _("No lesson has the question {question}. If it is your own, add its lesson's file.")
    found = [(row, told.fill(question=quoted(id))) for id, row in sorted(unknown.items())]
    for lesson in lessons:
        everyone, questions = _rows_of(lesson, rows), lesson.by_id
        found += lookalikes(everyone)
        for name, theirs in everyone.items():
            found += _queries_about(name, theirs, questions)
    # A teacher's copy of a lesson shares questions with ours.
    return list({(row, text.template): (row, text) for row, text in found}.values())


def _queries_about(
    name: str, rows: Sequence[Row], questions: dict[str, Question]
) -> Iterator[tuple[Row, Text]]:
    given = defaultdict(list)
    for row in rows:
        given[plain(row.question)].append(row)
    for id, row in _latest(rows).items():
        if (question := questions.get(id)) is None:
            continue
        said = question.as_typed(row)
        fields = {"student": quoted(name), "question": id, "value": quoted(str(said))}
        rivals = (other for other in given[id] if other.value != row.value)
        if any(not (other.time and row.time) or other.time == row.time for other in rivals):
            told = _(
                "{student} answered {question} more than once, and no time says which came last. "
                "{value} counts. If these are two students, give them different names."
            )
            yield row, told.fill(**fields)
        if doubt := question.doubt_about(row, name):
            yield row, doubt


def doubts(lessons: Sequence[Lesson], rows: Sequence[Row]) -> list[Text]:
    return [text for _row, text in queries(lessons, rows)]


def mark_book(
    lesson: Lesson, rows: Sequence[Row], by_hand: Callable[[Row], int | None] = lambda row: None
) -> list[list[object]]:
    """For export: the marks first, and then what each student wrote and how they got there."""
    everyone = students(lesson, rows)
    exercises = [question for question in asked(lesson, everyone) if question.is_marked]
    explains = [question for question in asked(lesson, everyone) if question.scheme]
    header: list[object] = ["student", *(exercise.id for exercise in exercises), "total"]
    header += [f"{explain.id} {part}" for explain in explains for part in ("answer", "mark")]
    details = "answer", "typed", "tries", "hints"
    header += [f"{one.id} {part}" for one in exercises for part in details]
    book = [header]
    for student in everyone:
        verdicts = [student.verdict(exercise) for exercise in exercises]
        marks = list(map(_mark, verdicts))
        written = [student.answers.get(explain.id) for explain in explains]
        total = sum(filter(None, [*marks, *(by_hand(row) for row in written if row)]))
        line: list[object] = [student.name, *marks, total]
        for row in written:
            line += [row.value, by_hand(row)] if row else [None] * 2
        for one, verdict in zip(exercises, verdicts, strict=True):
            if row := student.answers.get(one.id):
                line += [one.value_of(row, verdict), one.as_typed(row), row.tries, row.hints]
            else:
                line += [None] * len(details)
        book.append(line)
    return book


def trials(
    experiment: Experiment, rows: Sequence[Row], usual_rule: str
) -> tuple[dict[str, list[int]], list[Text]]:
    """The values under each rule, and warnings. A trial that names no rule has the usual one."""
    values: dict[str, list[int]] = {rule: [] for rule in experiment.rules}
    outcomes = cache(lambda rule: experiment.outcomes(rule) if experiment.allows(rule) else ())
    number = cache(lambda value: experiment.recorded(denoised(Fraction(value))))
    ours = [row for row in rows if plain(row.question) == experiment.question]
    strays = []
    for row in ours:
        rule, value = row.rule or usual_rule, 0 if is_a_devil(row.value) else row.value
        if not isinstance(value, str) and number(value) in outcomes(rule):
            values.setdefault(rule, []).append(int(number(value)))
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
