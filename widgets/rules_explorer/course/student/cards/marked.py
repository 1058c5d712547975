"""The cards whose typed answer the grader marks: a number, and a diagram to fill in."""

from typing import Any, cast

from markupsafe import Markup

from rules_explorer.course.bank.generators import another_like
from rules_explorer.course.model.answers import Unit, read_answer
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.fill_in import FillIn
from rules_explorer.course.model.kinds.personal import Personal
from rules_explorer.course.model.question import Verdict
from rules_explorer.course.model.row import Value
from rules_explorer.course.student.book import CLOSED, Book
from rules_explorer.course.student.cards.card import Card, Q, card_for
from rules_explorer.course.student.cards.filling import (
    Filling,
    advice_banner,
    marks_banner,
    saved_banner,
)
from rules_explorer.course.student.cards.practice import (
    Practice,
    check_readable,
    listed_hints,
    verdict_banner,
)
from rules_explorer.course.student.cards.typed import TypedCard, shown_value
from rules_explorer.ui.controls import mark, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import banner
from rules_kernel.text import _


class MarkedCard(TypedCard[Q]):
    """Has hints, a verdict and practice. Its question may be different for each student."""

    def __init__(self, question: Q, book: Book) -> None:
        self._set_by, self._whose = question, book.work.id
        super().__init__(cast(Q, question.for_seed(book.work.id)), book)
        self.hint = self.button(_("Hint"), self._hint)
        self.another = self.button(_("Another like this"), self._another)
        self.controls.children += (self.hint, self.another)
        self.practice: Practice | None = None

    def told(self, verdict: Verdict) -> Markup:
        raise NotImplementedError

    def saved(self, given: Value) -> Markup:
        """What is said in place of a verdict. The key must play no part in it, or it would tell."""
        raise NotImplementedError

    def begin(self) -> None:
        if self.practice and self._whose != self.book.work.id:
            before, self.practice, self.below.children = self.practice, None, []
            close([before])
        self._whose = self.book.work.id
        self.question = cast(Q, self._set_by.for_seed(self._whose))
        super().begin()

    def _another(self) -> None:
        if self.book.feedback:
            practice = self.practice = self.practice or Practice(self)
            practice.ask(another_like(self.question.like, self.book.work.id, practice.count + 1))
            self.below.children = [practice.widget]

    def waits_for_the_button(self) -> bool:
        return self.book.feedback and not self.question.is_exit_ticket

    @property
    def hints_taken(self) -> int:
        return self.book.work.hints(self.question.id)

    def _hint(self) -> None:
        if self.hints_taken < len(self.question.hints) and not self.book.is_test:
            self.book.work.take_hint(self.question.id)

    def refresh(self) -> None:
        self.follow_closing()
        question, given = self.question, self.given()
        marks = self.waits_for_the_button()
        has_changed = self.box.value.strip() != self._taken  # so the last verdict is not about it
        verdict = question.grade(given) if marks and not has_changed and given is not None else None
        self.hand_in.description = str(_("Check") if marks else _("Save"))
        self.hint.description = str(_("Another hint") if self.hints_taken else _("Hint"))
        self.hint.disabled = self.hints_taken >= len(question.hints)
        show(self.hint, question.hints and not (self.is_closed_to_answers or self.book.is_test))
        may_practise = self.book.feedback and question.like and given is not None
        show(self.another, may_practise)
        show(self.below, may_practise and self.practice)
        self.hints.value = listed_hints(question.hints[: self.hints_taken])
        mark(self.widget, "rx-right-answer", verdict and verdict.right)
        if given is None:
            self.say(
                banner("wait", self.book.closed or CLOSED) if self.is_closed_to_answers else ""
            )
        elif verdict:
            self.say(self.told(verdict), is_verdict=True)
        elif marks:
            self.say(banner("wait", _("Not checked yet."), _("Press Check.")))
        else:
            self.say(self.saved(given))


@card_for.register(Exercise)
class ExerciseCard(MarkedCard[Exercise]):
    def take(self, typed: str) -> None:
        exercise = self.question
        check_readable(exercise, typed, self.waits_for_the_button())
        # Of two readings the right one is kept, and what is kept goes to the browser.
        value = typed if self.book.is_test else exercise.kept(typed)
        self.book.work.answer(exercise.id, value, self.hints_taken, typed)

    def told(self, verdict: Verdict) -> Markup:
        return verdict_banner(verdict)

    def saved(self, given: Value) -> Markup:
        if self.question.lacks_per_cent(given):  # from a file, or from an earlier version
            return banner("ask", self.question.OUT_OF_RANGE)
        return banner("wait", _("Saved: {answer}", answer=self._read_back(given)))

    def _read_back(self, given: Value) -> str:
        """The value beside what was typed."""
        if not isinstance(given, str):
            return shown_value(given)
        exercise, answer = self.question, read_answer(given)
        if exercise.unit is not Unit.UNSTATED:
            answer = exercise.read(given)
        elif answer.is_per_cent or answer.share or answer.sense:
            return given
        value = shown_value(float(answer.numbers[0])) if len(answer.numbers) == 1 else given
        return given if value == given else f"{value} ({given})"


@card_for.register(FillIn)
class FillInCard(MarkedCard[FillIn]):
    """Its own box is hidden, and the browser writes the diagram's boxes into it."""

    def __init__(self, question: FillIn, book: Book) -> None:
        self.filling = Filling()
        super().__init__(question, book)
        show(self.box, False)

    def lay_out(self, *children: object) -> None:
        place = children.index(self.controls)
        super().lay_out(*children[:place], self.filling.widget, *children[place:])

    def begin(self) -> None:
        super().begin()
        self.filling.begin(self.question, self.box.value)

    def take(self, typed: str) -> None:
        self.book.work.answer(self.question.id, typed[: self.question.longest], self.hints_taken)

    def told(self, verdict: Verdict) -> Markup:
        if self.id in self.book.remarks:  # the teacher's marks stand, and may be different
            return advice_banner(self.question, verdict)
        return marks_banner(self.question, verdict)

    def saved(self, given: Value) -> Markup:
        if self.id in self.book.solutions:
            return advice_banner(self.question, self.question.grade(given))
        return saved_banner(self.question, str(given))

    def refresh(self) -> None:
        super().refresh()
        given, work = self.given(), self.book.work
        is_told = self.waits_for_the_button() and (work.is_saved(self.id) or not self.book.is_live)
        is_told = is_told or self.id in self.book.solutions
        checked = str(given) if is_told and given is not None else None
        self.filling.mark(self.question, checked, self.is_closed_to_answers)


@card_for.register(Personal)
def _personal_card(question: Personal, book: Book) -> Card[Any]:
    return card_for.dispatch(type(question.for_seed(book.work.id)))(question, book)
