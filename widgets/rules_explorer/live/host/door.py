"""How a device joins a class, and comes to belong to one student."""

import secrets

from rules_explorer.course.markbook.records import Student
from rules_explorer.live.entrance import Knock
from rules_explorer.live.host import forms
from rules_explorer.live.host.base import COOKIE, TOO_MANY_TRIES, Handler
from rules_kernel import RulesError, languages
from rules_kernel.text import Text, _

KNOCK, SHARED = "rx-knock", "rx-shared"  # cookies
SHARED_SECONDS = 2 * 3600  # for which a device that changes hands remembers its student


class Entering(Handler):
    @property
    def language(self) -> str:
        asked = self.get_argument("language", "")
        return asked if asked in languages.codes() else self.classroom.steering.language

    @property
    def code(self) -> str:
        return "".join(filter(str.isalnum, self.get_argument("code", ""))).upper()

    def go_in(self, student: Student) -> None:
        is_shared = self.get_cookie(SHARED) or (self.student and self.student.id != student.id)
        settings = dict(COOKIE)
        if is_shared:
            settings |= {"expires_days": None, "max_age": SHARED_SECONDS}
            self.set_cookie(SHARED, "yes", **COOKIE)
        self.set_cookie(self.cookie_name, f"{student.id}.{student.secret}", **settings)
        self.redirect("/student", status=303)


class Door(Entering):
    @property
    def has_the_code(self) -> bool:
        return secrets.compare_digest(self.code.encode(), self.classroom.steering.code.encode())

    def get(self, problem: Text | None = None) -> None:
        """The list of names would tell a guesser of the right code, so guesses are counted."""
        address, peeks = self.request.remote_ip, self.pages.peeks
        may_see = not peeks.is_spent(address) and self.has_the_code
        if self.code and not self.has_the_code:
            peeks.take(address)
        names = sorted(self.classroom.markbook.names().values()) if may_see else []
        with languages.using(self.language):
            name = self.get_argument("name", "")
            self.finish(forms.door(self.code, name, self.student, problem, names))

    def post(self) -> None:
        try:
            self._check_the_code()
            self._answer(self.get_argument("name", ""))
        except RulesError as error:
            self.set_status(429 if error.reason is TOO_MANY_TRIES else 403)
            self.get(error.reason)

    def _check_the_code(self) -> None:
        address, wrong_codes = self.request.remote_ip, self.pages.wrong_codes
        if wrong_codes.is_spent(address):
            raise RulesError(TOO_MANY_TRIES)
        if not self.has_the_code:
            wrong_codes.take(address)
            raise RulesError(_("That is not this class's code. Look at the board again."))

    def _answer(self, name: str) -> None:
        entrance = self.classroom.entrance
        called = entrance.called(name)
        knocks, is_namesake = self.get_argument("knock", ""), self.get_argument("namesake", "")
        if self.student in called and not is_namesake:
            return self.redirect("/student", status=303)  # as after Back, or a second press
        if self.get_argument("pass", "") and not (knocks or is_namesake):
            return self._try_pass(name, called)
        if not self.pages.joins.take(self.request.remote_ip):
            raise RulesError(TOO_MANY_TRIES)
        if called and knocks:
            self.set_cookie(KNOCK, entrance.knock(name, self.get_cookie(KNOCK) or ""), **COOKIE)
            return self.redirect(f"/waiting?code={self.code}&language={self.language}", status=303)
        if not (is_namesake or all(map(entrance.is_unclaimed, called))):
            return self._ask_for_proof(name, None)
        self.pages.check_room_for(self.student)
        self.go_in(entrance.join(name, self.language, self.classroom.steering.is_open))

    def _try_pass(self, name: str, called: list[Student]) -> None:
        """Wrong passes are counted by student, so that no device can try them all."""
        entrance, wrong = self.classroom.entrance, self.pages.wrong_passes
        if any(wrong.is_spent(student.id) for student in called):
            self.set_status(429)
            return self._ask_for_proof(
                name, _("There were too many wrong passes. Ask your teacher.")
            )
        if student := entrance.holder_of_pass(name, self.get_argument("pass")):
            return self.go_in(entrance.arrive(student))
        for student in called:
            wrong.take(student.id)
        self.set_status(403)
        self._ask_for_proof(name, _("That is not the pass of {name}.", name=name))

    def _ask_for_proof(self, name: str, problem: Text | None) -> None:
        with languages.using(self.language):
            self.finish(forms.proof(self.code, name, problem))


class Waiting(Entering):
    def get(self) -> None:
        answer = self.classroom.entrance.answer_to(self.get_cookie(KNOCK) or "")
        if isinstance(answer, Student):
            return self.go_in(answer)
        with languages.using(self.language):
            if isinstance(answer, Knock):
                return self.write(forms.waiting(self.code, answer.name))
            refusal = _("You were not let in. Ask your teacher.")
            self.write(forms.door(self.code, "", None, refusal))


class HandingOver(Entering):
    """Someone else's turn: the device forgets its student."""

    def get(self) -> None:
        student = self.student
        self.clear_cookie(self.cookie_name)
        self.set_cookie(SHARED, "yes", **COOKIE)
        self.redirect(
            f"/?code={self.classroom.steering.code}&language={student.language}" if student else "/"
        )
