"""A question whose answer is one number."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from rules_explorer.course.model.answers import Answer, Sense, Unit, read_answer, working_in
from rules_explorer.course.model.numbers import (
    CHANCE_PLACES,
    FIGURES,
    Number,
    as_plain,
    decimal,
    denoised,
    places_for,
    rounded,
)
from rules_explorer.course.model.prose import Words
from rules_explorer.course.model.question import Question, Verdict
from rules_explorer.course.model.row import Row
from rules_kernel.text import Text, _, ngettext

DATE_SERIALS = 40_000, 60_000  # how spreadsheets count the days from 2009 to 2064
LOOK_AGAIN = _("Look at the question again, or take a hint.")


@dataclass(frozen=True)
class Exercise(Question):
    answer: Number
    working: Words
    hints: Sequence[Words] = ()
    mistakes: Mapping[Number, Words] = field(default_factory=dict)  # what to say to each
    places: int | None = None  # None: a chance, to the usual precision
    carried: Sequence[Number] = ()  # also right: it follows from figures that were rightly rounded
    like: str = ""  # the kind in the bank that makes more of these
    unit: Unit = Unit.UNSTATED
    sense: Sense = Sense.GAIN
    whole: int | None = None  # of which a count is a part

    OUT_OF_RANGE = _("A chance lies between 0 and 1. If you mean a percentage, add the % sign.")

    def __post_init__(self) -> None:
        if self.places is None:
            object.__setattr__(self, "unit", Unit.CHANCE)

    @property
    def is_chance(self) -> bool:
        return self.unit is Unit.CHANCE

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
            return answer.meant(self.unit, self.sense, self.whole)
        ways = [answer.meant(unit, self.sense) for unit in (Unit.AMOUNT, Unit.POINTS, Unit.COUNT)]
        return min(ways, key=self._distance)

    def _distance(self, answer: Answer) -> float:
        readings = *answer.numbers, *answer.unlikely
        return min((abs(float(number) - float(self.answer)) for number in readings), default=0)

    def lacks_per_cent(self, given: Number | str) -> bool:
        """Whether it is like 40 for a chance. The key plays no part, so anyone may be told."""
        return self.is_chance and self.read(given).may_lack_per_cent

    def grade(self, given: Number | str, seed: str = "") -> Verdict:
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

    def answer_and_working(self, seed: str = "") -> tuple[Words, Words]:
        return self.written(self.answer), self.working

    def method_in(self, row: Row) -> str:
        return working_in(row.given) if isinstance(row.given, str) else ""
