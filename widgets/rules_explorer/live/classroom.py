"""A class as it stands: who is in it, what they have done, and what the teacher has set."""

import secrets
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from threading import RLock
from typing import Any, cast

from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER, Lesson
from rules_explorer.course.model.question import Question
from rules_explorer.course.model.row import Row
from rules_explorer.course.own.draft import KEPT
from rules_explorer.course.own.files import data_in, lesson_in
from rules_explorer.live.dropped import Dropped
from rules_explorer.live.records import Records
from rules_explorer.live.students import Locker, Student, checked_name, letters, new_secret
from rules_explorer.ui.page.folder import Entries
from rules_kernel import RulesError
from rules_kernel.spelling import plain
from rules_kernel.state import T
from rules_kernel.text import Text, _

MOST_STUDENTS = 400
CODE_LETTERS = 6
USUAL: dict[str, Any] = {
    "lesson": 1,
    "own": "",  # the file of her own lesson, as it was when she chose it
    "activity": "lesson",  # or "round" or "tables"
    "is_open": True,
    "is_paused": False,
    "hides_names": False,
    "held": 0,  # how many parts of the lesson are open; 0 for all
    "revealed": [],
    "projected": ["join"],  # a view, and what it is to show
    "language": "en",
}


def _lesson(number: int, own: str, in_editor: str) -> Lesson:
    """One of ours, or her own as she handed it out. Its questions follow her corrections."""
    if not own:
        return find_lesson(number if number < FIRST_OWN_NUMBER else USUAL["lesson"])
    handed_out = lesson_in(own)
    try:
        present = lesson_in(in_editor).by_id
    except RulesError:  # she has deleted it
        return handed_out
    parts = [present.get(p.id, p) if isinstance(p, Question) else p for p in handed_out.parts]
    return replace(handed_out, parts=parts)


def _questions_in(text: str) -> dict[str, object]:
    """The entries of a lesson's file that have an id, without whether each is hidden."""
    with suppress(RulesError):
        return {e["id"]: e | {"hidden": None} for e in data_in(text)["part"] if "id" in e}
    return {}


class Classroom:
    """Every page has a thread, so lists and dicts here are replaced, never changed in place."""

    def __init__(self, records: Records, teacher: Locker) -> None:
        self.records, self.id, self.teacher = records, records.path.stem, teacher
        self.lock = RLock()  # for whoever reads something in order to change it
        self.settings = USUAL | records.settings()
        self.steered_at = time.time()
        self.news: Counter[str] = Counter()  # how often each kind of thing has changed
        everyone = {kept[0]: self._student(*kept) for kept in records.students()}
        self.removed = {id: one for id, one in everyone.items() if self[f"removed {id}"]}
        self.students = {id: one for id, one in everyone.items() if id not in self.removed}
        self.passes: dict[str, Student] = {}  # codes that each move a student to another device
        self._belongings: dict[object, Any] = {}
        self.dropped = Dropped(records, lambda: self.news.update(["answers", "trials"]))
        self._take_up_lesson()
        teacher.on_change = self._note_her_work
        for id in set(records.owners()) - everyone.keys():
            self._bring_back_owner(id)
        self._label()
        if "code" not in self.settings:
            self.change_code()

    def __getitem__(self, setting: str) -> Any:
        return self.settings.get(setting)

    def set(self, news: str = "steering", /, **values: object) -> None:
        with self.lock:
            self.records.keep_settings(values)
            self.settings = self.settings | values
            self.news[news] += 1
            if values.keys() & {"lesson", "activity", "held", "is_paused"}:
                self.steered_at = time.time()

    def own(self, make: Callable[["Classroom"], T]) -> T:
        """Made once for this class."""
        with self.lock:
            if make not in self._belongings:
                self._belongings[make] = make(self)
            return cast(T, self._belongings[make])

    def change_code(self) -> None:
        self.set(code=letters(CODE_LETTERS).upper())

    def _take_up_lesson(self) -> None:
        """Read the lesson that the settings name, with her present keys."""
        number, own = self["lesson"], self["own"]
        in_editor = (
            str(entry.value) if (entry := self.teacher.entries.get(f"{KEPT}{number}")) else ""
        )
        given, present = _questions_in(own), _questions_in(in_editor)
        self.lesson = _lesson(number, own, in_editor)
        self.settings = self.settings | {"lesson": self.lesson.number}
        self.keys_sign = [present.get(id, entry) for id, entry in given.items()]

    def _note_her_work(self, entries: Entries) -> None:
        if f"{KEPT}{self['lesson']}" in entries:
            with self.lock:
                self._take_up_lesson()
            self.news["answers"] += 1

    @property
    def lesson_sign(self) -> object:
        """It changes with the lesson, and when she gives the class a new version of her own."""
        return self["lesson"], self["own"]

    def turn_to(self, lesson: int, own: str = "") -> None:
        """Give the class a lesson. What she revealed stays with the lesson that it was in."""
        with self.lock:
            before, revealed = self.lesson, set(self["revealed"])
            changes = {f"revealed {before.number}": sorted(revealed & before.ids)}
            then = (self.settings | changes).get(f"revealed {lesson}", [])
            # Version 0.3.0 kept every lesson's in one list.
            changes["revealed"] = sorted({*then, *(revealed - before.ids)})
            self.lesson = _lesson(lesson, own, own)
            self.set(
                lesson=lesson, own=own, activity="lesson", held=0, projected=["join"], **changes
            )
            self._take_up_lesson()

    # Who is in it

    def _student(self, id: str, name: str, secret: str, language: str) -> Student:
        return Student(id, name, secret, language, Locker(self.records, id, self._note_work))

    def _bring_back_owner(self, id: str) -> None:
        """Make a student for work whose own was lost to damage. The work holds the name."""
        student = self._student(id, id, new_secret(), self["language"])
        names = (e.value for key, e in student.locker.entries.items() if key.endswith("/name"))
        self._keep(student, name=str(next(filter(None, names), id)))

    def _note_work(self, entries: Entries) -> None:
        for key in entries:
            if "/row/" in key:
                self.news["trials" if "/" in key.partition("/row/")[2] else "answers"] += 1
            elif "/hints/" in key:
                self.news["answers"] += 1

    def _label(self) -> None:
        taken: set[str] = set()
        for student in self.students.values():
            label, count = student.name, 1
            while plain(label) in taken:
                count += 1
                label = f"{student.name} ({count})"
            taken.add(plain(label))
            student.label = label
        self.news["students"] += 1

    def _keep(self, student: Student, **changes: str) -> Student:
        with self.lock:
            kept = {key: getattr(student, key) for key in ("id", "name", "secret", "language")}
            self.records.keep_student(**kept | changes)
            vars(student).update(changes)
            self.students = self.students | {student.id: student}
            self._label()
        return student

    def admit(self, name: str, language: str) -> Student:
        if not self["is_open"]:
            raise RulesError(_("Your teacher has closed the door. Ask to be let in."))
        if len(self.students) >= MOST_STUDENTS:
            raise RulesError(_("The class is full: it takes {most} students.", most=MOST_STUDENTS))
        return self._keep(self._student(letters(8), checked_name(name), new_secret(), language))

    def holder_of(self, cookie: str) -> Student | None:
        id, _dot, secret = cookie.partition(".")
        student = self.students.get(id)
        is_theirs = student and secrets.compare_digest(student.secret.encode(), secret.encode())
        return student if is_theirs else None

    def rename(self, student: Student, name: str) -> None:
        self._keep(student, name=checked_name(name))

    def switch_language(self, student: Student, language: str) -> None:
        self._keep(student, language=language)

    def remove(self, student: Student) -> None:
        """Take a student out of the class. Their work stays in the file until `erase_removed`."""
        with self.lock:
            student.locker.is_shut = True
            self.set("trials", **{f"removed {student.id}": time.time()})
            self.removed = self.removed | {student.id: student}
            self.students = {id: one for id, one in self.students.items() if one is not student}
            self._drop_pass(student)
            self._label()

    def put_back(self, student: Student) -> None:
        with self.lock:
            if student.id in self.removed:
                student.locker.is_shut = False
                self.removed = {id: one for id, one in self.removed.items() if one is not student}
                everyone = self.students | {student.id: student}
                # In the order of joining, which gives namesakes their numbers.
                joined = [kept[0] for kept in self.records.students() if kept[0] in everyone]
                self.students = {id: everyone[id] for id in joined} | everyone
                self._label()
                self.set("trials", **{f"removed {student.id}": None})

    def erase_removed(self) -> None:
        with self.lock:
            for id in self.removed:
                self.records.erase_student(id)
                marks = [key for key in self.settings if key.startswith(f"mark {id} ")]
                self.set("students", **dict.fromkeys([*marks, f"removed {id}"]))
            self.removed = {}

    def pass_for(self, student: Student) -> str:
        code = letters(CODE_LETTERS).upper()
        self._drop_pass(student)
        self.passes = self.passes | {code: student}
        return code

    def _drop_pass(self, student: Student) -> None:
        self.passes = {code: one for code, one in self.passes.items() if one is not student}

    def move(self, code: str) -> Student:
        """A pass works once, and shuts the old device out."""
        student = self.passes[code]
        self._drop_pass(student)
        return self._keep(student, secret=new_secret())

    def shown_names(self) -> dict[str, Text | str]:
        """By id, for any screen but the student's own."""
        hides = self["hides_names"]
        return {
            id: _("Student {number}", number=number) if hides else student.label
            for number, (id, student) in enumerate(self.students.items(), 1)
        }

    # What they have done

    def has_work_on(self, lesson: int) -> bool:
        return any(student.locker.work(lesson).rows for student in self.students.values())

    def answers(self) -> list[Row]:
        """As `rows`, without the trials or the names, and so much quicker."""
        works = (student.locker.work(self["lesson"]) for student in self.students.values())
        dropped = (row for row in self.dropped.rows if row.work not in self.students)
        return [row for work in works for row in work.answers] + list(dropped)

    def rows(self) -> list[Row]:
        """Of this lesson, from the phones and from dropped files."""
        live = [
            row._replace(student=student.label)
            for student in self.students.values()
            for row in student.locker.work(self["lesson"]).rows
        ]
        here = {(row.work, row.key()) for row in live}  # a download of it may be dropped too
        return live + [row for row in self.dropped.rows if (row.work, row.key()) not in here]

    def mark_for(self, written: Row) -> int | None:
        """A mark is for the words that she read."""
        marks, words = self[_mark_key(written)] or (None, "")
        return marks if words == written.value else None

    def give_mark(self, written: Row, marks: int) -> None:
        self.set("answers", **{_mark_key(written): [marks, written.value]})


def _mark_key(row: Row) -> str:
    return f"mark {row.work or row.student} {row.question}"
