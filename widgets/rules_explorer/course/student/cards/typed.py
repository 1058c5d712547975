"""The cards whose answer is typed in a box. Those that the grader marks are in marked.py."""

from textwrap import shorten
from typing import Any

from rules_explorer.course.model.answers import may_mean
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.numbers import as_plain, read_number
from rules_explorer.course.model.prose import Words
from rules_explorer.course.student.book import Book
from rules_explorer.course.student.cards.card import Card, Q, card_for
from rules_explorer.course.student.cards.practice import (
    unreadable,
)
from rules_explorer.ui import lean
from rules_explorer.ui.controls import change_class, column, html, mark, note, row, typing_kept_at
from rules_explorer.ui.markup import banner, percent
from rules_kernel import RulesError
from rules_kernel.text import Text, _, ngettext

LONGEST_EXPLANATION = 5_000


class TypedCard(Card[Q]):
    _typing = ""

    def __init__(self, question: Q, book: Book) -> None:
        super().__init__(question, book)
        # Sent once, on leaving the box, so that it cannot arrive after the click that follows.
        self.box = self.watch(self.make_box(continuous_update=False), self._typed)
        self.hand_in = self.button(_("Save"), self.answering(self._hand_in), css="rx-primary")
        self.controls = row([self.box, self.hand_in], f"rx-answer rx-question-{question.id}")
        self.hints = html(css="rx-hints")
        self.below = column(css="rx-hidden")
        self.lay_out(
            self.asks,
            note(self.instruction()),
            self.controls,
            self.problem,
            self.hints,
            self.status,
            self.below,
        )

    def make_box(self, **looks: Any) -> Any:
        return lean.Text(description=str(_("Answer")), **looks)

    def instruction(self) -> Words:
        return self.question.instruction()

    def take(self, typed: str) -> None:
        raise NotImplementedError

    def given(self) -> int | float | str | None:
        return kept.given if (kept := self.kept()) else None

    def begin(self) -> None:
        super().begin()
        mark(self.controls, "rx-saved-on-leaving", not self.waits_for_the_button())
        given = self.given()
        kept = "" if given is None else given if isinstance(given, str) else f"{given:.10g}"
        draft = self.book.work.typed(self.question.id)
        if draft is None or (self.is_closed_to_answers and not self.means(draft)):
            draft = kept
        typing = typing_kept_at(f"{self.book.work.prefix}typed/{self.question.id}")
        self._typing = change_class(self.controls, self._typing, typing)
        self._taken = draft.strip() if self.means(draft) else kept
        self.problem.value = ""
        self._ready = False  # the other cards still show the last student's work
        self.box.value = draft
        self._ready = True

    def means(self, typed: str) -> bool:
        """Whether this is the answer that is kept, however it is written."""
        return (given := self.given()) is not None and may_mean(typed.strip(), given)

    def follow_closing(self) -> None:
        if self.box.disabled != self.is_closed_to_answers:
            self.box.disabled = self.hand_in.disabled = self.is_closed_to_answers
            self.begin()  # a closed box shows the answer that counts, and the draft if it reopens

    def waits_for_the_button(self) -> bool:
        """Whether only a press saves it. One with no verdict is saved on leaving its box."""
        return False

    def is_pending(self) -> bool:
        return self.box.value.strip() not in ("", self._taken)

    def _typed(self, typed: str) -> None:
        if not self._ready:
            return
        self.book.work.type(self.question.id, typed)
        if self.waits_for_the_button():
            self.book.save()
        else:
            self.answering(self._hand_in if self.is_pending() else self.book.save)()

    def receive(self, sent: str) -> None:
        """Hand in what was sent. The box may hold later typing, which stays there."""
        self._hand_in(sent)

    def _hand_in(self, sent: str = "") -> None:
        if not (typed := (sent or self.box.value).strip()):
            raise RulesError(_("Type your answer in the box first."))
        self.take(typed)
        self._taken = typed
        self.book.save()

    def __repr__(self) -> str:
        return f"**{self.question.label}.** {self.question.question} *{self.instruction()}*"

    def bundle(self) -> dict[str, Any]:
        return super().bundle() | {"text/markdown": repr(self)}


def shown_value(value: int | float | str) -> str:
    return value if isinstance(value, str) else f"{value:.6g}"


@card_for.register(Guess)
class GuessCard(TypedCard[Guess]):
    def waits_for_the_button(self) -> bool:
        return True

    def instruction(self) -> Text:
        if self.question.settled_by.is_chance:
            return _("Write it like 40% or 2/5. It is not marked, and you cannot change it.")
        return _("It is not marked, and you cannot change it.")

    def take(self, typed: str) -> None:
        exercise = self.question.settled_by
        if not (found := exercise.read(typed).numbers):
            raise unreadable(exercise, typed)
        fitting = [number for number in found if not exercise.is_chance or 0 <= number <= 1]
        if not fitting:
            raise RulesError(exercise.OUT_OF_RANGE)
        number = fitting[0] if len(fitting) == 1 else read_number(typed) or fitting[0]
        if self.given() is None:
            self.book.work.answer(self.question.id, as_plain(number), typed=typed)

    def refresh(self) -> None:
        kept, exercise = self.kept(), self.question.settled_by
        given = kept.value if kept else None
        self.hand_in.description = str(_("Commit to it"))
        self.box.disabled = self.hand_in.disabled = given is not None or self.is_closed_to_answers
        if given is None or isinstance(given, str):
            return self.say()
        guessed = percent(given) if exercise.is_chance else shown_value(given)
        later = _("You will work out the true answer in exercise {id}.", id=exercise.id)
        is_asked = exercise.id in (one.id for one in self.book.lesson.questions)
        told = _("You guessed {guess}.", guess=guessed)
        self.say(banner("wait", told, later if is_asked else ""))


@card_for.register(Explain)
class ExplainCard(TypedCard[Explain]):
    def make_box(self, **looks: Any) -> Any:
        return lean.Textarea(description=str(_("Answer")), rows=4, **looks)

    def instruction(self) -> Text:
        marks = len(self.question.scheme)
        return ngettext(
            "Write two or three sentences. Your teacher gives {n} mark.",
            "Write two or three sentences. Your teacher gives up to {n} marks.",
            marks,
        )

    def take(self, typed: str) -> None:
        if len(typed) > LONGEST_EXPLANATION:
            raise RulesError(
                _("Please shorten this to {most:,} letters.", most=LONGEST_EXPLANATION)
            )
        self.book.work.answer(self.question.id, typed)

    def refresh(self) -> None:
        self.follow_closing()
        if (given := self.given()) is None:
            return self.say()
        self.say(
            banner("wait", _("Saved: {answer}", answer=shorten(str(given), 70, placeholder="…")))
        )
