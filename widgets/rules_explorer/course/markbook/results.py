"""One lesson's work, marked. Every mark and total that is shown or exported comes from here."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from rules_explorer.course.markbook.names import by_student, name_key
from rules_explorer.course.markbook.records import Mark
from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.model.question import Question, Verdict
from rules_explorer.course.model.row import Row, Value
from rules_kernel.spelling import plain


class StudentWork(NamedTuple):
    """All that one student gave for one lesson."""

    name: str
    id: str  # empty for work in a sheet, unless the class has a student of that name
    rows: Sequence[Row]
    answers: dict[str, Row]  # the one that counts, by question


class Mistake(NamedTuple):
    said: str  # what the students were told
    values: Counter[Value]


class Tally(NamedTuple):
    """How a class answered one question."""

    right: int
    methods: Counter[Value]  # the arithmetic that was typed for right answers
    mistakes: list[Mistake]  # the commonest first


def _gathered(name: str, rows: Sequence[Row], ids: Mapping[str, str]) -> StudentWork:
    """The latest answer counts: by the time, or by the order of the rows where one has no time."""
    answers: dict[str, Row] = {}
    for row in rows:
        earlier = answers.get(question := plain(row.question))
        if not (earlier and row.time and earlier.time > row.time):
            answers[question] = row
    return StudentWork(
        name, max(row.work for row in rows) or ids.get(name_key(name), ""), rows, answers
    )


class Results:
    def __init__(
        self,
        lesson: Lesson,
        rows: Sequence[Row],
        by_hand: Callable[[Row], Mark | None] = lambda row: None,
        verdicts: dict[object, Verdict | None] | None = None,
        ids: Mapping[str, str] | None = None,
    ) -> None:
        """`by_hand` gives her marks, and `ids` the class's students by `name_key`.

        `verdicts` saves grading the same answer again.
        """
        self.lesson, self._by_hand = lesson, by_hand
        self._verdicts = {} if verdicts is None else verdicts
        is_ours = cache(lambda question, ids=frozenset(lesson.ids): plain(question) in ids)
        # Two students with one name stay apart, if their work says that they are two.
        self.in_order = [
            _gathered(*pair, ids or {})
            for pair in by_student([r for r in rows if is_ours(r.question)]).items()
        ]
        self.students = sorted(self.in_order, key=lambda student: name_key(student.name))
        answered = {id for student in self.students for id in student.answers}
        # A question that is no longer asked still counts, if somebody answered it.
        self.questions = [*lesson.questions, *(q for q in lesson.retired if q.id in answered)]
        self.marked = [question for question in self.questions if question.is_marked]
        self.written = [question for question in self.questions if question.scheme]

    def answers_to(self, question: Question) -> list[tuple[StudentWork, Row]]:
        return [(s, s.answers[question.id]) for s in self.in_order if question.id in s.answers]

    def verdict(self, student: StudentWork, question: Question) -> Verdict | None:
        """None if there is no answer, or if the grader does not mark this kind."""
        if not (row := student.answers.get(question.id)):
            return None
        # Many students give one answer. Only their own numbers make it another.
        whose = (row.seed, row.work) if question.is_personal else bool(row.work)
        if (key := (question.id, row.value, row.typed, whose)) not in self._verdicts:
            self._verdicts[key] = question.mark(row)
        return self._verdicts[key]

    def hers(self, student: StudentWork, question: Question) -> Mark | None:
        """The teacher's own mark or comment on this answer."""
        row = student.answers.get(question.id)
        return self._by_hand(row) if row else None

    def marks(self, student: StudentWork, question: Question) -> int | None:
        """Hers if she gave any, and otherwise the grader's. None if it has no marks yet."""
        if (hers := self.hers(student, question)) and hers.marks is not None:
            return min(hers.marks, question.out_of)
        verdict = self.verdict(student, question)
        if not verdict or verdict.right is None:
            return None
        return question.out_of * verdict.right if verdict.marks is None else verdict.marks

    def out_of(self, student: StudentWork | None) -> int:
        """A student who had an earlier form of the lesson is marked out of that form."""
        answered = student.answers if student else {}
        retired = [one for one in self.lesson.retired if one.id in answered]
        unasked = set(self.lesson.newer) - set(answered) if retired else set()
        return sum(
            one.out_of for one in (*self.lesson.questions, *retired) if one.id not in unasked
        )

    def total(self, student: StudentWork) -> int:
        return sum(self.marks(student, question) or 0 for question in self.questions)

    def comments(self, student: StudentWork) -> dict[str, str]:
        """The teacher's, by question."""
        hers = (self.hers(student, question) for question in self.questions)
        return {mark.question: mark.comment for mark in hers if mark and mark.comment}

    def tally(self, question: Question) -> Tally:
        right, methods, wrong = 0, Counter[Value](), defaultdict[str, Counter[Value]](Counter)
        for student, row in self.answers_to(question):
            verdict, method = self.verdict(student, question), question.method_in(row)
            if verdict and verdict.right:
                right += 1
                methods.update([method] if method else [])
            elif verdict:
                shown = (verdict.readings and method) or question.value_of(row, verdict)
                wrong[str(verdict.mistake or verdict.advice)][shown] += 1
        mistakes = sorted(map(Mistake._make, wrong.items()), key=lambda one: -one.values.total())
        return Tally(right, methods, mistakes)

    def export(self) -> list[list[object]]:
        """A table with the marks first, and then what each student wrote and how they got there."""
        details = "answer", "typed", "tries", "hints"
        header: list[object] = ["student", *(question.id for question in self.marked), "total"]
        header += [f"{one.id} {part}" for one in self.written for part in ("answer", "mark")]
        header += [f"{one.id} {part}" for one in self.marked for part in details]
        table = [[*header, "out of", "comments"]]
        for student in self.students:
            line: list[object] = [student.name, *(self.marks(student, q) for q in self.marked)]
            line.append(self.total(student))
            for question in self.written:
                row = student.answers.get(question.id)
                line += [row and row.value, self.marks(student, question)]
            for question in self.marked:
                if row := student.answers.get(question.id):
                    line += [
                        question.value_of(row, self.verdict(student, question)),
                        question.as_typed(row),
                        row.tries,
                        row.hints,
                    ]
                else:
                    line += [None] * len(details)
            comments = (f"{id}: {comment}" for id, comment in self.comments(student).items())
            table.append([*line, self.out_of(student), "\n".join(comments) or None])
        return table
