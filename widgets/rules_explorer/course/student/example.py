"""A worked example, and the warm-up that the easier path takes after it."""

from typing import Any

from markupsafe import Markup

from rules_explorer.course.model.lesson import Example
from rules_explorer.course.model.solutions import EXAMPLE, worked_out, worked_through
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.course.student.cards.practice import Practice
from rules_explorer.ui.controls import column, html, row, show
from rules_kernel.text import _


class ExamplePanel(PartPanel):
    def __init__(self, part: Example, book: Book) -> None:
        super().__init__(book)
        self.part, self.worked = part, part.worked()
        self.practice: Practice | None = None
        self.start, self.below = self.button("", self._warm_up), column()
        tag = Markup('<p class="rx-tag">{}</p>').format(EXAMPLE)
        for css in "rx-boxed", "rx-example":
            self.widget.add_class(css)
        shown = html(tag + worked_through(self.worked), "rx-asks")
        self.lay_out(shown, self.below, self.problem, row([self.start]))

    def _warm_up(self) -> None:
        self.practice = self.practice or Practice(self)
        seed = f"{self.book.work.id} {self.practice.count}"
        self.practice.ask(self.part.warm_up(seed), with_hints=True)
        self.below.children = [self.practice.widget]

    def refresh(self) -> None:
        first = _("Easier path: try one like this, with hints")
        self.start.description = str(_("Another like this") if self.practice else first)
        for widget in self.start, self.below:
            show(widget, self.book.feedback)

    def __repr__(self) -> str:
        return f"**{EXAMPLE}.** {self.worked.question}\n\n{worked_out(self.worked)}"

    def bundle(self) -> dict[str, Any]:
        return super().bundle() | {"text/markdown": repr(self)}
