"""Where a student downloads their work: after the trials, and at the end."""

from markupsafe import Markup

from rules_explorer.course.markbook.rows import COLUMNS
from rules_explorer.course.markbook.sheets import FORMULA
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.course.student.cards.typed import TypedCard
from rules_explorer.ui.controls import html
from rules_explorer.ui.markup import joined, paragraph, percent
from rules_explorer.ui.page.line import element
from rules_kernel.text import Text, _

NAME_FIRST = _("First type your name at the top of the lesson.")


def _copy_button() -> Markup:
    return Markup(
        ' <button type="button" class="jupyter-button" data-done="{}" data-failed="{}" '
        'data-nameless="{}">{}</button><span role="status"></span>'
    ).format(
        _("Copied. Paste it into a message to your teacher."),
        _("Copy all of the line below, and send it to your teacher."),
        NAME_FIRST,
        _("Copy my work as a message"),
    )


def download(book: Book, words: Text, as_message_too: bool = False) -> Markup:
    """A link to the student's work. page/hand_in.js makes the file when it is followed."""
    work = book.work
    link = element(
        "hand-in",
        Markup('<a class="rx-link" href="#" download>{}</a>').format(words)
        + _copy_button() * as_message_too,
        prefix=work.prefix,
        work=work.id,
        stem=f"lesson-{book.lesson.number}",
        columns=",".join(COLUMNS),
        formula=FORMULA.pattern,
    )
    return paragraph(link, "" if work.name else NAME_FIRST)


class Finish(PartPanel):
    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.report, self.link = html(css="rx-asks"), html(css="rx-hand-in")
        self.widget.add_class("rx-boxed")
        self.lay_out(self.report, self.link)

    def refresh(self) -> None:
        book = self.book
        left = [part.label for part in book.left_to_do()]
        lines = [_("Still to do: {parts}.", parts=left) if left else _("You have answered it all.")]
        cards = [card for card in book.panels if isinstance(card, TypedCard)]
        if pending := [card.question.label for card in cards if card.is_pending()]:
            told = _("Typed, but not yet checked: {parts}. The download has them as they stand.")
            lines.append(told.fill(parts=pending))
        if guess := book.lesson.guess:
            exercise = guess.settled_by
            guessed, found = book.work.answer_to(guess.id), book.work.answer_to(exercise.id)
            if book.feedback and guessed and found and exercise.is_right(found.given):
                figures = [guessed.value, exercise.value_of(found)]
                if exercise.is_chance:
                    figures = [f if isinstance(f, str) else percent(f) for f in figures]
                told = _("At the start you guessed {guess}. You worked out {answer}.")
                lines.append(told.fill(guess=figures[0], answer=figures[1]))
        if book.is_live:
            lines.append(_("Your teacher has all that you have saved."))
        self.report.value = joined("<p>{}</p>", [(line,) for line in lines])
        words = _("Download a copy") if book.is_live else _("Download my work to hand in")
        self.link.value = download(book, words, as_message_too=not book.is_live)
