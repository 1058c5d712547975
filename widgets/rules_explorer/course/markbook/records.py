"""What a markbook holds. Each class here is a table of the class's file."""

from dataclasses import dataclass, field

from rules_explorer.course.markbook.headings import known_holding
from rules_explorer.course.markbook.sheets import known_encoding
from rules_explorer.course.markbook.table import Record
from rules_explorer.course.model.row import Row, Value
from rules_explorer.course.own.files import lesson_in
from rules_kernel import languages


@dataclass(frozen=True)
class ClassInfo(Record):
    """The class itself. A markbook has one."""

    table = "class"
    id: int = 1
    title: str = ""
    encoding: str = ""  # of dropped files that are not Unicode

    def is_usable(self) -> object:
        return not self.encoding or known_encoding(self.encoding)


@dataclass(frozen=True)
class Student(Record):
    table = "students"
    id: str  # also the `work` of their rows
    name: str
    secret: str  # in their device's cookie
    language: str
    removed_at: float | None = None  # a removal can be undone, so the record stays

    def is_usable(self) -> object:
        return self.secret and self.language in languages.codes()


@dataclass(frozen=True)
class Attempt(Record):
    """A student's last answer to a question, or one of their trials."""

    table, key_size = "attempts", 5
    student: str
    lesson: int
    question: str
    rule: str
    trial: int  # 0 for an answer
    value: Value
    typed: str
    tries: int | None
    hints: int | None
    seed: str
    time: str
    kept_at: float  # in milliseconds, which orders this copy and the browser's

    @classmethod
    def of(cls, row: Row, lesson: int, kept_at: float) -> "Attempt":
        key = row.work, lesson, row.question, row.rule, row.trial or 0
        return cls(*key, row.value, row.typed, row.tries, row.hints, row.seed, row.time, kept_at)

    def as_row(self, name: str) -> Row:
        given = name, self.question, self.value, self.trial or None, self.rule
        return Row(*given, self.tries, self.hints, self.seed, self.student, self.time, self.typed)


@dataclass(frozen=True)
class Mark(Record):
    """The teacher's mark for a written answer."""

    table, key_size = "marks", 2
    student: str  # an id, or the name in a dropped file
    question: str
    words: Value  # that she read. The mark does not hold for any others.
    marks: int


@dataclass(frozen=True)
class OwnLesson(Record):
    """A lesson of the teacher's own, as she gave it to this class."""

    table = "lessons"
    number: int
    file: str

    def is_usable(self) -> object:
        return lesson_in(self.file).number == self.number


@dataclass(frozen=True)
class DroppedFile(Record):
    """A file of work from paper or from home, as it came."""

    table = "files"
    name: str
    content: bytes
    columns: dict[str, str] = field(default_factory=dict)  # what she said that each one holds

    def is_usable(self) -> object:
        return all(map(known_holding, self.columns.values()))


@dataclass(frozen=True)
class PastedTrials(Record):
    """Results that were tallied on the board, as the teacher typed them."""

    table, key_size = "pasted", 2
    question: str
    rule: str
    text: str


KINDS = ClassInfo, Student, Attempt, Mark, OwnLesson, DroppedFile, PastedTrials
