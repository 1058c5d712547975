"""What a lesson asks. A question's `grade` is the one grader, for answer boxes and files alike."""

import math
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from string import ascii_uppercase
from typing import Any, NamedTuple

from rules_explorer.course.prose import Words
from rules_explorer.course.results.numbers import as_plain, denoised, readings, without_its_word
from rules_kernel import RulesError
from rules_kernel.files.scenario import Scenario, loads
from rules_kernel.match import Match
from rules_kernel.spelling import plain
from rules_kernel.state import State
from rules_kernel.text import Text, _, ngettext

Number = Fraction | int | float
CHANCE_PLACES = 3
DATE_SERIALS = 40_000, 60_000  # how spreadsheets count the days from 2009 to 2064
LOOK_AGAIN = _("Look at the question again, or take a hint.")


def rounded(number: Number, places: int) -> Fraction:
    """Halves go away from zero, as they do at school. A float counts as it was typed."""
    exact = Fraction(str(number))
    steps = math.floor(abs(exact) * 10**places + Fraction(1, 2))
    return Fraction(steps if exact >= 0 else -steps, 10**places)


def decimal(number: Number, places: int = CHANCE_PLACES) -> str:
    return f"{float(rounded(number, places)):.{places}f}".replace("-", "−")


class Verdict(NamedTuple):
    right: bool | None  # None: it cannot be marked, and `advice` says why
    mistake: Words | None = None  # the usual mistake that it is, as the question names it
    advice: Words = ""  # what to tell whoever gave it
    readings: tuple[Fraction, ...] = ()  # the right one, or else all that it may mean


@dataclass(frozen=True)
class Exercise:
    id: str  # stored in students' files, so it must keep its meaning for ever
    question: Words
    answer: Number
    working: Words
    hints: Sequence[Words] = ()
    mistakes: Mapping[Number, Words] = field(default_factory=dict)  # what to say to each
    places: int | None = None  # None: the answer is a chance
    carried: Sequence[Number] = ()  # also right: it follows from figures that were rightly rounded
    like: str = ""  # the kind in the bank that makes more of these

    OUT_OF_RANGE = _("A chance lies between 0 and 1. If you mean a percentage, add the % sign.")

    @property
    def is_exit_ticket(self) -> bool:
        """It is for the teacher to see, so the student gets no verdict."""
        return role(self.id) == "exit"

    def rounding(self) -> Text:
        if self.places is None:
            return _("Give a fraction, a decimal to 3 places, or a percentage to 1 place.")
        if self.places == 0:
            return _("Give a whole number.")
        return ngettext("Round to {n} decimal place.", "Round to {n} decimal places.", self.places)

    def matches(self, given: Number, wanted: Number) -> bool:
        given, wanted = denoised(given), denoised(wanted)
        if self.places == 0:
            return given in (rounded(wanted, 0), wanted)
        places = self.places or CHANCE_PLACES
        return rounded(given, places) == rounded(wanted, places)

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        """Of what was typed, or of the number that was kept."""
        found = readings(given) if isinstance(given, str) else (Fraction(given),)
        tried = found or (() if self.places is None else readings(without_its_word(str(given))))
        for number in tried:
            if any(self.matches(number, right) for right in (self.answer, *self.carried)):
                return Verdict(True, None, self.working, (number,))
        if not found:
            return Verdict(None, None, _("It is not one number."))
        for mistake, advice in self.mistakes.items():
            if any(self.matches(number, mistake) for number in found):
                return Verdict(False, advice, advice, found)
        first, (earliest, latest) = found[0], DATE_SERIALS
        if (
            first.denominator == 1
            and abs(float(self.answer)) < earliest / 2
            and earliest < first < latest
        ):
            return Verdict(None, None, _("It looks like a date that a spreadsheet made."), found)
        return Verdict(False, None, self._advice(first), found)

    def is_right(self, given: Number | str) -> bool:
        return bool(self.grade(given).right)

    def diagnosis(self, given: Number | str) -> Words:
        """What to say to a wrong answer."""
        return self.grade(given).advice

    def _advice(self, given: Fraction) -> Text:
        if self.places is None and not 0 <= given <= 1:
            return self.OUT_OF_RANGE
        places = CHANCE_PLACES if self.places is None else self.places
        is_coarse = places and denoised(given) == rounded(self.answer, places - 1)
        if is_coarse or abs(given - self.answer) < 1.5 * 10**-places:
            return _("Very close. Look at your rounding, and round only at the end.")
        return LOOK_AGAIN

    def kept(self, typed: str) -> int | float | str:
        """What to store: the number, or the words while they may mean two."""
        found = self.grade(typed).readings
        return as_plain(found[0]) if len(found) == 1 else typed

    def written(self, number: Number) -> str:
        if self.places is not None:
            return decimal(number, self.places)
        is_simple = isinstance(number, Fraction) and 1 < number.denominator < 1000
        return f"{number} = {decimal(number)}" if is_simple else decimal(number)


@dataclass(frozen=True)
class Personal:
    """An exercise in which each student has numbers of their own."""

    id: str
    for_seed: Callable[[str], Exercise]

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        if seed:
            return self.for_seed(seed).grade(given)
        return Verdict(None, None, _("It needs its sheet's number, in a column named seed."))


@dataclass(frozen=True)
class Pick:
    """One of several choices, kept as its letter."""

    id: str
    question: Words
    choices: Sequence[str]
    answer: str
    working: Words = ""

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip(ascii_uppercase, self.choices, strict=False))

    def letter_of(self, given: Number | str) -> str | None:
        """From "B", "b)", "B. Its words", or the words alone, which is what a form exports."""
        typed = plain(str(given))
        for letter, words in self.lettered.items():
            if re.fullmatch(rf"{letter.lower()}([.)]( {re.escape(plain(words))})?)?", typed):
                return letter
        numbers = {denoised(number) for number in readings(typed)}
        for letter, words in self.lettered.items():
            if typed == plain(words) or numbers & set(map(denoised, readings(words))):
                return letter
        return None

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        letter = self.letter_of(given)
        if letter is None:
            return Verdict(None, None, _("It is none of the choices."))
        if letter == self.answer:
            return Verdict(True, None, self.working)
        return Verdict(False, self.lettered[letter], _("Look at the question again."))


@dataclass(frozen=True)
class Position:
    """A game in which to make one move. Any move that reaches the goal is right."""

    id: str
    question: Words
    scenario: str
    goal: Mapping[str, Any]  # as a scenario's [expect]
    answer: str  # one such move
    working: Words = ""

    @cached_property
    def state(self) -> State:
        return loads(self.scenario).state

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        try:
            after = self.state.play(str(given)).state
        except RulesError as error:
            return Verdict(None, None, error.reason)
        if Scenario(Match(after), self.goal, None).differences():
            return Verdict(False, None, _("That move is allowed, but it does not reach the goal."))
        return Verdict(True, None, self.working)


class Guess(NamedTuple):
    id: str
    question: Words
    settled_by: Exercise  # whose answer it tries to guess


class Explain(NamedTuple):
    id: str
    question: Words
    scheme: Sequence[Words]  # one mark each


Marked = Exercise | Personal | Pick | Position
Question = Marked | Guess | Explain
ROLES = {
    "guess": _("Your guess"),
    "why": _("Explain why"),
    "exit": _("Exit ticket"),
    "stretch": _("Stretch"),
}


def role(id: str) -> str:
    """An id is its lesson's number, its role or letter, and a version if it has been changed."""
    return id.strip("0123456789")


def label(question: Question) -> Text:
    return ROLES.get(role(question.id), _("Exercise {id}", id=question.id))
