"""Who a device belongs to. A name alone never opens work: that takes a pass, or the teacher."""

import secrets
import time
from dataclasses import dataclass, replace

from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.identity import checked_name, new_pass, new_secret
from rules_explorer.course.markbook.names import name_key
from rules_explorer.course.markbook.records import Student
from rules_kernel import RulesError
from rules_kernel.text import _

KNOCK_SECONDS = 20  # for which a knock stands after its phone last asked about it


@dataclass
class Knock:
    """A device whose student has no pass, and waits for the teacher."""

    name: str
    asked_at: float
    let_in_as: str = ""  # a student's id


class Entrance:
    def __init__(self, markbook: Markbook) -> None:
        self.markbook = markbook
        self._knocks: dict[str, Knock] = {}  # by the token in the device's cookie

    def holder_of(self, cookie: str) -> Student | None:
        """The device of a student who was merged into another is now that other's."""
        id, _dot, secret = cookie.partition(".")
        student = self.markbook.students.get(id)
        if not (student and secrets.compare_digest(student.secret.encode(), secret.encode())):
            return None
        return self.markbook.holder_of_work(student)

    def called(self, name: str) -> list[Student]:
        """The students with this name, with or without the number that tells namesakes apart."""
        key, shown = name_key(checked_name(name)), self.markbook.names()
        return [
            student
            for student in self.markbook.enrolled()
            if key in (name_key(student.name), name_key(shown.get(student.id, "")))
        ]

    def is_unclaimed(self, student: Student) -> bool:
        """Whether they are only a name on her list, with nothing to show an impostor."""
        return not (student.has_joined or self.markbook.has_work(student))

    def join(self, name: str, language: str, is_door_open: bool) -> Student:
        """Take a free place on the list with this name, or else join as a new student."""
        if listed := next(filter(self.is_unclaimed, self.called(name)), None):
            return self.arrive(replace(listed, language=language))
        if not is_door_open:
            raise RulesError(_("Your teacher has closed the door. Ask to be let in."))
        self.markbook.admit(student := Student.new(name, language))
        return student

    def arrive(self, student: Student) -> Student:
        self.markbook.students.put(student := replace(student, has_joined=True))
        return student

    def holder_of_pass(self, name: str, typed: str) -> Student | None:
        given = "".join(filter(str.isalnum, typed)).upper().encode()
        fits = (s for s in self.called(name) if secrets.compare_digest(s.pass_code.encode(), given))
        return next(fits, None)

    def renew_pass(self, student: Student) -> None:
        """Give a student a new pass, and shut out every device that was theirs."""
        merged = (one for one in self.markbook.students if one.merged_into == student.id)
        self.markbook.students.put(
            *(replace(one, pass_code=new_pass(), secret=new_secret()) for one in (student, *merged))
        )

    def knock(self, name: str, token: str = "") -> str:
        """Ask the teacher to let a device in, in place of any earlier knock. Returns its token."""
        standing = {
            key: knock for key, knock in self._knocks.items() if key != token and _stands(knock)
        }
        self._knocks = standing | {
            (token := new_secret()): Knock(checked_name(name), time.monotonic())
        }
        return token

    def answer_to(self, token: str) -> Knock | Student | None:
        """The knock while it waits, and then the student, or None if she said no."""
        if not (knock := self._knocks.get(token)):
            return None
        knock.asked_at = time.monotonic()
        if student := self.markbook.student(knock.let_in_as):
            self.turn_away(token)  # so that the token works once
            return self.arrive(student)
        return knock

    def waiting(self) -> dict[str, list[Student]]:
        """By token, the students whom each waiting device may belong to."""
        knocks = self._knocks.items()
        return {token: self.called(k.name) for token, k in knocks if _stands(k) and not k.let_in_as}

    def let_in(self, token: str, id: str) -> None:
        if knock := self._knocks.get(token):
            knock.let_in_as = id

    def turn_away(self, token: str) -> None:
        self._knocks = {key: knock for key, knock in self._knocks.items() if key != token}

    def sign(self) -> object:
        """It changes whenever `waiting` does."""
        return [token for token, k in self._knocks.items() if _stands(k) and not k.let_in_as]


def _stands(knock: Knock) -> bool:
    return time.monotonic() - knock.asked_at < KNOCK_SECONDS
