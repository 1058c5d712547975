"""Rows that would go unmarked, or be marked wrong, unless the teacher is told."""

from collections.abc import Iterator, Sequence

from rules_explorer.course.markbook.names import lookalikes
from rules_explorer.course.markbook.results import Results, StudentWork
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.question import Question
from rules_explorer.course.model.row import Row
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import Text, _

ANSWERED_TWICE = _(
    "{student} answered {question} more than once, and no time says which came last. "
    "{value} counts. If these are two students, give them different names."
)


def queries(lessons: Sequence[Lesson], rows: Sequence[Row]) -> list[tuple[Row, Text]]:
    """Each doubtful row, with what to tell the teacher."""
    known = {id for lesson in lessons for id in lesson.ids}
    unknown = {row.question: row for row in reversed(rows) if plain(row.question) not in known}
    told = _(
        "No lesson has the question {question}. If it is your own, add its lesson's file. "
        "If it is from a notebook, run that notebook on this computer."
    )
    found = [(row, told.fill(question=quoted(id))) for id, row in sorted(unknown.items())]
    for lesson in lessons:
        students, questions = Results(lesson, rows).in_order, lesson.by_id
        found += lookalikes({student.name: student.rows for student in students})
        for student in students:
            for id in filter(questions.get, student.answers):
                found += ((student.answers[id], why) for why in _doubts(student, questions[id]))
    # A teacher's copy of a lesson shares questions with ours.
    return list({(row, text.template): (row, text) for row, text in found}.values())


def _doubts(student: StudentWork, question: Question) -> Iterator[Text]:
    row = student.answers[question.id]
    rivals = (r for r in student.rows if plain(r.question) == question.id and r.value != row.value)
    if any(not (other.time and row.time) or other.time == row.time for other in rivals):
        said = quoted(str(question.as_typed(row)))
        yield ANSWERED_TWICE.fill(student=quoted(student.name), question=question.id, value=said)
    if doubt := question.doubt_about(row, student.name):
        yield doubt
