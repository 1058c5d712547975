"""Working through a lesson as a student does."""

from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.student.workbook import Workbook
from tests.support.driving import click, labels, text


def fresh(number=3, **settings):
    return Workbook(find_lesson(number), **settings)


def answer(book, id, typed):
    card = book.show(id)
    card.box.value = typed
    card.hand_in.click()
    return text(card)


def guessed(book):
    """Its trials, which appear once there is a guess."""
    answer(book, f"{book.book.lesson.number}guess", "1")
    return book.show("play")


def played(book):
    trials = guessed(book)
    while "Play the rest" in labels(trials):
        click(trials, "Play the rest")
    return [(row.rule, row.trial, row.value) for row in book.book.work.rows if row.trial]


def handed_in(name, **settings):
    book = fresh(**settings)
    book.name.value = name
    played(book)
    answer(book, "3a", "32")
    return written(book.book.work.rows)
