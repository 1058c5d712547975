"""What a lesson asks. A question's `grade` is the one grader, for answer boxes and files alike."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from difflib import SequenceMatcher
from fractions import Fraction
from functools import cached_property
from string import ascii_uppercase
from typing import Any, NamedTuple

from rules_explorer.course.model.answers import Answer, Sense, Unit, read_answer
from rules_explorer.course.model.numbers import as_plain, denoised, readings
from rules_explorer.course.model.numbers import rounded as rounded
from rules_explorer.course.model.prose import Words
from rules_kernel import RulesError
from rules_kernel.files.scenario import Scenario, loads
from rules_kernel.match import Match
from rules_kernel.spelling import plain
from rules_kernel.state import State
from rules_kernel.text import Text, _, ngettext

Number = Fraction | int | float
CHANCE_PLACES = 3
FIGURES = 2  # the fewest significant figures by which a small number is judged
SAME_SPELLING = 0.8  # of a choice's words, before and after a slip in them is corrected
DATE_SERIALS = 40_000, 60_000  # how spreadsheets count the days from 2009 to 2064
LOOK_AGAIN = _("Look at the question again, or take a hint.")


def places_for(number: Number, fewest: int) -> int:
    """The decimal places that show enough significant figures of this number."""
    return max(fewest, FIGURES - 1 - Decimal(f"{float(number):.13g}").adjusted())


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
    places: int | None = None  # None: a chance, to the usual precision
    carried: Sequence[Number] = ()  # also right: it follows from figures that were rightly rounded
    like: str = ""  # the kind in the bank that makes more of these
    unit: Unit = Unit.UNSTATED
    sense: Sense = Sense.GAIN
    out_of: int | None = None  # the whole, of which a count is a part

    OUT_OF_RANGE = _("A chance lies between 0 and 1. If you mean a percentage, add the % sign.")

    def __post_init__(self) -> None:
        if self.places is None:
            object.__setattr__(self, "unit", Unit.CHANCE)

    @property
    def is_chance(self) -> bool:
        return self.unit is Unit.CHANCE

    @property
    def is_exit_ticket(self) -> bool:
        """It is for the teacher to see, so the student gets no verdict."""
        return role(self.id) == "exit"

    def _places_of(self, number: Number) -> int:
        """For the answer, or a usual mistake. Neither needs more places than the answer does."""
        if self.places is not None:
            return self.places
        return min(places_for(one, CHANCE_PLACES) for one in (number, self.answer))

    def rounding(self) -> Text:
        if self.places is None and self._places_of(self.answer) > CHANCE_PLACES:
            told = _("Give a fraction, or a decimal or percentage to {n} significant figures.")
            return told.fill(n=FIGURES)
        if self.places is None:
            return _("Give a fraction, a decimal to 3 places, or a percentage to 1 place.")
        if self.places == 0:
            return _("Give a whole number.")
        return ngettext("Round to {n} decimal place.", "Round to {n} decimal places.", self.places)

    def matches(self, given: Number, wanted: Number) -> bool:
        given, wanted = denoised(given), denoised(wanted)
        if self.places == 0:
            return given in (rounded(wanted, 0), wanted)
        places = self._places_of(wanted)
        return rounded(given, places) == rounded(wanted, places)

    def read(self, given: Number | str) -> Answer:
        """What was typed, in this question's unit. A number is in that unit already."""
        if not isinstance(given, str):
            return Answer((Fraction(given),))
        answer = read_answer(given)
        if self.unit is not Unit.UNSTATED:
            return answer.meant(self.unit, self.sense, self.out_of)
        ways = [answer.meant(unit, self.sense) for unit in (Unit.AMOUNT, Unit.POINTS, Unit.COUNT)]
        return min(ways, key=self._distance)

    def _distance(self, answer: Answer) -> float:
        readings = *answer.numbers, *answer.unlikely
        return min((abs(float(number) - float(self.answer)) for number in readings), default=0)

    def lacks_per_cent(self, given: Number | str) -> bool:
        """Whether it is like 40 for a chance. The key plays no part, so anyone may be told."""
        return self.is_chance and self.read(given).may_lack_per_cent

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
        """Of what was typed, or of the number that was kept."""
        answer = self.read(given)
        found = answer.numbers
        for number in *found, *answer.unlikely:
            if any(self.matches(number, right) for right in (self.answer, *self.carried)):
                return Verdict(True, None, self.working, (number,))
        if not found:
            return Verdict(None, None, answer.fault)
        for mistake, advice in self.mistakes.items():
            if any(self.matches(number, mistake) for number in found):
                return Verdict(False, advice, advice, found)
        if self.lacks_per_cent(given):
            return Verdict(None, None, self.OUT_OF_RANGE, found)
        first, (earliest, latest) = found[0], DATE_SERIALS
        if (
            first.denominator == 1
            and not answer.is_sum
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
        if self.is_chance and not 0 <= given <= 1:
            return self.OUT_OF_RANGE
        if self.unit is Unit.POINTS and given and self.matches(100 * given, self.answer):
            return _("Count it in points, out of 100.")
        places = self._places_of(self.answer)
        is_coarse = places and denoised(given) == rounded(self.answer, places - 1)
        # Beside an exact whole number, the next one is another answer and no slip in rounding.
        near = 1.5 * 10**-places if places or self.answer % 1 else 0.5
        if is_coarse or abs(float(given) - float(self.answer)) < near:
            return _("Very close. Look at your rounding, and round only at the end.")
        return LOOK_AGAIN

    def kept(self, typed: str) -> int | float | str:
        """The value to store: the number, or the words while they may mean two."""
        found = self.grade(typed).readings
        return as_plain(found[0]) if len(found) == 1 else typed

    def written(self, number: Number) -> str:
        digits = decimal(number, self._places_of(number))
        if self.places is not None or not isinstance(number, Fraction):
            return digits
        is_simple = 1 < number.denominator < 10 ** self._places_of(number)
        return f"{number} = {digits}" if is_simple else digits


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
    """One of several choices. Its words are kept with its letter, which may change."""

    id: str
    question: Words
    choices: Sequence[str]
    answer: str
    working: Words = ""
    first_order: Sequence[str] = ()  # of the choices, if they have been moved since

    @property
    def lettered(self) -> dict[str, str]:
        return dict(zip(ascii_uppercase, self.choices, strict=False))

    def letter_of(self, given: Number | str) -> str | None:
        """From "B", "b)", "B. Its words", or the words alone, which is what a form exports."""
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


def _is_respelt(before: str, after: str) -> bool:
    """Whether they differ by a slip of the keyboard, and in no number or sign."""
    before, after = plain(before), plain(after)
    signs = {re.sub(r"[^\W\d]|[ ']|\.$", "", words) for words in (before, after)}
    changes = SequenceMatcher(None, before, after, autojunk=False).get_matching_blocks()
    same, longer = sum(block.size for block in changes), max(len(before), len(after))
    return len(signs) == 1 and same >= max(longer - 1, SAME_SPELLING * longer)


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
