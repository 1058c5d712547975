"""What every card with a question shares: it says truly whether its answer is saved."""

from collections.abc import Callable
from functools import singledispatch
from typing import Any, Generic, TypeVar
from urllib.parse import quote

from markupsafe import Markup

from rules_explorer.course.model.prose import rendered
from rules_explorer.course.model.question import Question
from rules_explorer.course.model.row import Row
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.ui.controls import change_class, html
from rules_explorer.ui.markup import banner
from rules_kernel.text import _

NOT_SAVED = _("Not saved yet.")
SENT_AGAIN = _("It is sent again by itself, so you can go on.")
Q = TypeVar("Q", bound=Question)


class Card(PartPanel, Generic[Q]):
    """Asks one question. page/sending.js notes each press, so none is lost with the server."""

    _sending = ""  # the class that tells the script where to note them

    def __init__(self, question: Q, book: Book) -> None:
        super().__init__(book)
        self.question, self.id = question, question.id
        self.asks, self.status = html(css="rx-asks"), html(css="rx-status")
        self.widget.add_class("rx-boxed")

    def begin(self) -> None:
        tag = Markup('<p class="rx-tag">{}</p>').format(self.question.label)
        self.asks.value = tag + rendered(self.question.question)
        sending = f"rx-sends:{quote(f'{self.book.work.prefix}sent/{self.id}')}"
        self._sending = change_class(self.widget, self._sending, sending)

    def kept(self) -> Row | None:
        return self.book.work.answer_to(self.id)

    def receive(self, sent: str) -> None:
        """Hand in the text of a box or of a button, as the press that was lost would have."""

    def catch_up(self) -> None:
        if (sent := self.book.work.unanswered_press(self.id)) is not None:
            self.act(self.answering(self.receive))(sent)

    def answering(self, action: Callable[..., object]) -> Callable[..., None]:
        """Wrap what a press does, so that it is done once, even if it ends in a refusal."""

        def answered(*args: object) -> None:
            try:
                action(*args)
            finally:
                self.book.work.answer_press(self.id)

        return answered

    def say(self, message: Markup | str = "", is_verdict: bool = False) -> None:
        """Show how the answer stands. In a live class, even a verdict waits for the commit."""
        if not self.book.work.is_saved(self.id):
            is_live = self.book.is_live
            doubt = banner("bad", NOT_SAVED, SENT_AGAIN if is_live else _("Download your work."))
            message = doubt + (message if is_verdict and not is_live else "")
            self.widget.remove_class("rx-right-answer")
        self.status.value = Markup('<div role="status">{}</div>').format(message)


@singledispatch
def card_for(question: Question, book: Book) -> Card[Any]:
    """Make a question's card. A class gives itself with `@card_for.register(ItsKind)`."""
    raise NotImplementedError(f"{type(question).__name__} has no card")
