"""The cards whose answer is pressed: a choice, and a move on a board."""

from functools import partial

from rules_explorer.course.model.kinds.pick import Pick
from rules_explorer.course.model.kinds.position import Position
from rules_explorer.course.student.book import Book
from rules_explorer.course.student.cards.card import Card, Q, card_for
from rules_explorer.course.student.cards.practice import verdict_banner
from rules_explorer.explorer.one_move import OneMove
from rules_explorer.explorer.table_view import TableView
from rules_explorer.ui.controls import column, mark, show
from rules_explorer.ui.markup import banner
from rules_kernel.text import _


class PressedCard(Card[Q]):
    def given(self) -> str:
        return str(kept.value) if (kept := self.kept()) else ""

    def take(self, value: str, label: str = "") -> None:
        self.book.work.answer(self.question.id, value, typed=label)
        self.book.save()

    def refresh(self) -> None:
        given = self.given()
        verdict = self.question.grade(given) if given and self.book.feedback else None
        said = banner("wait", _("Saved: {answer}", answer=given)) if given else ""
        mark(self.widget, "rx-right-answer", verdict and verdict.right)
        self.say(verdict_banner(verdict) if verdict else said, is_verdict=bool(verdict))


@card_for.register(Pick)
class PickCard(PressedCard[Pick]):
    def __init__(self, question: Pick, book: Book) -> None:
        super().__init__(question, book)
        labels = {letter: f"{letter}. {words}" for letter, words in question.lettered.items()}
        self.buttons = {
            letter: self.button(label, self.answering(partial(self.take, letter, label)))
            for letter, label in labels.items()
        }
        choices = column(list(self.buttons.values()), f"rx-choices rx-question-{question.id}")
        self.lay_out(self.asks, choices, self.problem, self.status)

    def receive(self, sent: str) -> None:
        """Find the choice by its words, since the teacher may have moved it meanwhile."""
        for letter, button in self.buttons.items():
            if button.description.split()[1:] == sent.split()[1:]:
                return self.take(letter, button.description)

    def given(self) -> str:
        """The chosen letter, or nothing if what was chosen is no longer a choice."""
        return ((kept := self.kept()) and self.question.letter_in(kept)) or ""

    def refresh(self) -> None:
        super().refresh()
        for letter, button in self.buttons.items():
            mark(button, "rx-on", letter == self.given())
            button.disabled = self.is_closed_to_answers


@card_for.register(Position)
class PositionCard(PressedCard[Position]):
    def __init__(self, question: Position, book: Book) -> None:
        super().__init__(question, book)
        self.state, self._whose = question.state, book.work.id
        self.board = TableView(OneMove(self.state, self.take), ("log", "rule"))
        self.again = self.button(_("Try again"), self._again)
        self.board.actions.children = [self.again]
        self.board.lay_out(self.board.body)
        self.widget.add_class("rx-roomy")
        self.lay_out(self.asks, self.board.widget, self.problem, self.status)

    def begin(self) -> None:
        super().begin()
        if self._whose != self.book.work.id:
            self._whose = self.book.work.id
            self._again()

    def _again(self) -> None:
        self.board.table = OneMove(self.state, self.take)

    def refresh(self) -> None:
        super().refresh()
        show(self.again, self.board.table.match.line())
        self.board.refresh()
