"""What a markbook holds. Each class here is a table of the class's file."""

from dataclasses import dataclass, field

from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook.headings import known_holding
from rules_explorer.course.markbook.identity import checked_name, letters, new_pass, new_secret
from rules_explorer.course.markbook.sheets import known_encoding
from rules_explorer.course.markbook.table import Record
from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER, Lesson
from rules_explorer.course.model.row import Row, Value
from rules_explorer.course.own.files import lesson_in
from rules_kernel import languages

EVERYONE = "*"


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
    pass_code: str = field(default_factory=new_pass)  # which lets them in on another device
    has_joined: bool = True  # and is not only a name on the teacher's list
    removed_at: float | None = None  # a removal can be undone, so the record stays
    merged_into: str = ""  # the id of the student who has their work, if that is why

    @classmethod
    def new(cls, name: str, language: str, has_joined: bool = True) -> "Student":
        return cls(letters(8), checked_name(name), new_secret(), language, has_joined=has_joined)

    def is_usable(self) -> object:
        return (
            self.secret
            and self.pass_code
            and self.merged_into != self.id
            and self.language in languages.codes()
        )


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
    """The teacher's own mark or comment on an answer. Her mark overrides the grader's."""

    table, key_size = "marks", 3
    student: str  # an id, or the name in a dropped file
    lesson: int
    question: str
    words: Value  # that she read. The mark does not hold for any others.
    marks: int | None = None
    comment: str = ""


@dataclass(frozen=True)
class GivenLesson(Record):
    """A lesson that the teacher has put on the phones."""

    table = "lessons"
    number: int
    file: str = ""  # of a lesson of her own, as she gave it
    had_at: float | None = None  # when a student first opened it, which puts it in the markbook
    is_returned: bool = False  # students see her marks and comments
    is_test: bool = False
    minutes: int = 0  # that a test allows; 0 for no limit
    offered_to: str = ""  # for practice that is not put on the phones: a student's id, or EVERYONE

    def is_usable(self) -> object:
        lesson = self.lesson()
        return not lesson or lesson.number == self.number

    def lesson(self) -> Lesson | None:
        """None for one of her own that only her editor has, as in a class of release 0.3.0."""
        if self.file:
            return lesson_in(self.file)
        return find_lesson(self.number) if self.number < FIRST_OWN_NUMBER else None


@dataclass(frozen=True)
class DroppedFile(Record):
    """A file of work from paper or from home, as it came."""

    table = "files"
    name: str
    content: bytes
    columns: dict[str, str] = field(default_factory=dict)  # what she said that each one holds
    lesson: int = 0  # that was in view. It decides whose rows are, where lessons share a question.

    def is_usable(self) -> object:
        return all(map(known_holding, self.columns.values()))


@dataclass(frozen=True)
class PastedTrials(Record):
    """Results that were tallied on the board, as the teacher typed them."""

    table, key_size = "pasted", 2
    question: str
    rule: str
    text: str


KINDS = ClassInfo, Student, Attempt, Mark, GivenLesson, DroppedFile, PastedTrials
