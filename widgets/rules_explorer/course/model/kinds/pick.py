"""A question with several choices, of which one is right."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from string import ascii_uppercase

from rules_explorer.course.model.file_form import (
    ASK,
    WORKING,
    Box,
    Data,
    FileForm,
    in_key,
    lines_in,
    needed,
    text_at,
    texts_at,
)
from rules_explorer.course.model.numbers import Number, denoised, readings
from rules_explorer.course.model.prose import Words
from rules_explorer.course.model.question import PaperForm, Question, Verdict
from rules_explorer.course.model.row import Row, Value
from rules_kernel import RulesError, fields
from rules_kernel.spelling import plain, quoted
from rules_kernel.text import Text, _, isolated

SAME_SPELLING = 0.8  # of a choice's words, before and after a slip in them is corrected


@dataclass(frozen=True, kw_only=True)
class Pick(Question):
    """The words of a student's choice are kept with its letter, which may change."""

    choices: Sequence[str]
    answer: str = ""
    working: Words = ""
    first_order: Sequence[str] = ()  # of the choices, if they have been moved since

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip(ascii_uppercase, self.choices, strict=False))

    def letter_of(self, given: Number | str) -> str | None:
        """Read a choice from "B", "b)", "B. Its words", or the words alone, as a form exports."""
        typed = plain(str(given))
        if (letter := typed.rstrip(".)").upper()) in self.lettered:
            return letter
        return self._saying(typed) or self._saying(re.sub(r"^[a-z][.)] ", "", typed))

    def _saying(self, words: str) -> str | None:
        letters = {plain(choice): letter for letter, choice in self.lettered.items()}
        numbers = set(map(denoised, readings(words)))
        equal = (letters[one] for one in letters if numbers & set(map(denoised, readings(one))))
        return letters.get(plain(words)) or next(equal, None)

    def letter_now(self, letter: str, label: str) -> str | None:
        """The present letter of a choice made on screen. Version 0.3 kept no "B. Its words"."""
        if not (words := label.partition(". ")[2]):
            words = dict(zip(ascii_uppercase, self.first_order, strict=False)).get(letter, "")
        if not words:
            return self.letter_of(letter)
        is_respelt = _is_respelt(words, self.lettered.get(letter, ""))
        return self._saying(words) or (letter if is_respelt else None)

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        letter = self.letter_of(given)
        if letter is None:
            return Verdict(None, None, _("It is none of the choices."))
        if letter == self.answer:
            return Verdict(True, None, self.working)
        return Verdict(False, self.lettered[letter], _("Look at the question again."))

    def answer_and_working(self, seed: str = "") -> tuple[Words, Words]:
        return f"{self.answer} ({isolated(self.lettered[self.answer])})", self.working

    def solution(self) -> str:
        return f"**{self.answer}**. {self.working}"  # the choices stand just above it

    def paper_form(self) -> PaperForm:
        return PaperForm(choices=self.choices)

    def letter_in(self, row: Row) -> str | None:
        """The letter that the student's choice has now."""
        if row.work and row.value in tuple(ascii_uppercase):
            return self.letter_now(str(row.value), row.typed)
        return self.letter_of(row.given)

    def mark(self, row: Row) -> Verdict:
        return self.grade(self.letter_in(row) or "")

    def value_of(self, row: Row, verdict: Verdict | None = None) -> Value:
        return (row.work and self.letter_in(row)) or row.value

    def as_typed(self, row: Row) -> Value:
        return row.typed or row.value

    def doubt_about(self, row: Row, student: str) -> Text | None:
        """Also warn of a letter from paper that meant another choice on an earlier worksheet."""
        letter = plain(str(row.value)).rstrip(".)").upper()
        if row.work or letter not in self.lettered or self.letter_now(letter, "") == letter:
            return super().doubt_about(row, student)
        told = _(
            "{student} gave only a letter for {question}, whose choices you have moved. "
            "It is marked by the present order."
        )
        return told.fill(student=quoted(student), question=self.id)


def _is_respelt(before: str, after: str) -> bool:
    """Whether they differ by a slip of the keyboard, and in no number or sign."""
    before, after = plain(before), plain(after)
    signs = {re.sub(r"[^\W\d]|[ ']|\.$", "", words) for words in (before, after)}
    changes = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    same, longer = sum(block.size for block in changes), max(len(before), len(after))
    return len(signs) == 1 and same >= max(longer - 1, SAME_SPELLING * longer)


def _read(id: str, data: Data) -> Pick:
    choices = texts_at(data, "choices", 2)
    with in_key("choices"):
        if len(set(map(plain, choices))) < len(choices):
            raise RulesError(_("two of the choices are the same."))
    asked = Pick(
        id, text_at(data, "ask"), choices=choices, first_order=texts_at(data, "first_order")
    )
    with in_key("answer"):
        letter = asked.letter_of(str(needed(data, "answer")))
        if letter is None:
            wanted = _("the right choice's letter: one of {letters}", letters=list(asked.lettered))
            raise fields.wrong("answer", wanted, data["answer"])
    return replace(asked, answer=letter, working=text_at(data, "working", False))


BOXES = (
    ASK,
    Box("choices", _("The choices, one to a line. They are lettered A, B, C…"), 4, lines_in),
    Box("answer", _("The right choice's letter")),
    WORKING,
)
FILE_FORM = FileForm("choice", _("Choice"), 2, _read, BOXES, ["first_order"])
