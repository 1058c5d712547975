"""Where a student downloads their work: after the trials, and at the end."""

import re
from typing import TYPE_CHECKING

from markupsafe import Markup

from rules_explorer.course.base import Choice
from rules_explorer.course.parts import Guess, label
from rules_explorer.course.plots import Comparison
from rules_explorer.course.student.cards import Card, Sheet
from rules_explorer.explorer.pages import joined, percent
from rules_explorer.panel import download_link, html, paragraph, show
from rules_kernel.text import Text, _

if TYPE_CHECKING:
    from rules_explorer.course.student.workbook import Workbook


def download(book: "Workbook", words: Text) -> Markup:
    """The link holds the file itself, so it works after the server has gone."""
    work = book.work
    if not work.rows:
        return paragraph(_("There is nothing to download yet."))
    name = re.sub(r"\W+", "-", work.name).strip("-") or work.id
    link = download_link(words, f"lesson-{book.lesson.number}-{name}.csv", work.csv())
    nameless = "" if work.name else _("First type your name at the top of the lesson.")
    return paragraph(link, nameless)


class OwnResults(Sheet):
    def __init__(self, book: "Workbook") -> None:
        super().__init__(book)
        rules = book.lesson.experiment.rules
        self.link, self.rule = html(css="rx-hand-in"), Choice(self, rules)
        self.comparison = Comparison(_("Your own trials"))
        self._drawn: object = None
        show(self.rule.widget, len(rules) > 1)
        self.lay_out(self.link, self.rule.widget, self.problem, self.comparison.widget)

    def refresh(self) -> None:
        experiment, rule = self.book.lesson.experiment, self.rule.value
        self.link.value = download(self.book, _("Download my results"))
        values = self.book.work.trials(experiment.question, rule)
        if self._drawn != (rule, values):
            self._drawn = rule, values
            self.comparison.show(experiment, rule, values)


class Finish(Sheet):
    def __init__(self, book: "Workbook") -> None:
        super().__init__(book)
        self.report, self.link = html(css="rx-asks"), html(css="rx-hand-in")
        self.widget.add_class("rx-boxed")
        self.lay_out(self.report, self.link)

    def refresh(self) -> None:
        book = self.book
        questions = [part for part in book.lesson.questions if not part.id.endswith("stretch")]
        left = [label(part) for part in questions if not book.work.answer_to(part.id)]
        lines = [_("Still to do: {parts}.", parts=left) if left else _("You have answered it all.")]
        cards = [card for card in book.sheets.values() if isinstance(card, Card)]
        if pending := [card.label for card in cards if card.is_pending()]:
            lines.append(_("Typed, but not yet checked or saved: {parts}.", parts=pending))
        for guess in (part for part in questions if isinstance(part, Guess)):
            exercise = guess.settled_by
            guessed, found = book.work.answer_to(guess.id), book.work.answer_to(exercise.id)
            if book.feedback and guessed and found and exercise.is_right(found.value):
                figures = [guessed.value, found.value]
                if exercise.places is None:
                    figures = [f if isinstance(f, str) else percent(f) for f in figures]
                told = _("At the start you guessed {guess}. You worked out {answer}.")
                lines.append(told.fill(guess=figures[0], answer=figures[1]))
        self.report.value = joined("<p>{}</p>", [(line,) for line in lines])
        self.link.value = download(book, _("Download my work to hand in"))
