"""A question whose answer is one number."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction

from rules_explorer.course.model.answers import (
    GAIN,
    LOSS,
    Sense,
    TypedAnswer,
    Unit,
    read_answer,
    working_in,
)
from rules_explorer.course.model.file_form import (
    ASK,
    MOST_ITEMS,
    WORKING,
    Box,
    Data,
    FileForm,
    as_text,
    in_key,
    lines_in,
    needed,
    text_at,
    texts_at,
)
from rules_explorer.course.model.numbers import (
    CHANCE_PLACES,
    FIGURES,
    Number,
    as_plain,
    decimal,
    denoised,
    places_for,
    read_number,
    rounded,
)
from rules_explorer.course.model.prose import Words, bullets, maths
from rules_explorer.course.model.question import Question, Verdict
from rules_explorer.course.model.row import Row
from rules_kernel import RulesError, fields
from rules_kernel.spelling import pick, quoted
from rules_kernel.text import Text, _, ngettext

DATE_SERIALS = 40_000, 60_000  # how spreadsheets count the days from 2009 to 2064
LOOK_AGAIN = _("Look at the question again, or take a hint.")
MOST_PLACES, USUAL_PLACES, LARGEST_ANSWER = 6, 2, 10**12
UNITS = {
    "chance": _("A chance: 25% is 0.25"),
    "points": _("Points or per cent: 25% is 25"),
    "count": _("A count: 1 out of 4 is 1"),
    "amount": _("An amount, such as chips"),
}
ASKS_FOR_A_COUNT = re.compile(r"(?s)^(?!.*(?:per ?cent|%|point|درصد|امتیاز)).*\b(?:how many|چند)\b")
ASKS_FOR_A_CHANCE = re.compile("chance|probab|likel|احتمال|شانس")
ASKS_FOR_A_SPREAD = re.compile("margin|deviation|standard error|±|حاشیه|انحراف")


@dataclass(frozen=True, kw_only=True)
class Exercise(Question):
    answer: Number
    working: Words = ""
    mistakes: Mapping[Number, Words] = field(default_factory=dict)  # what to say to each
    places: int | None = None  # None: a chance, to the usual precision
    carried: Sequence[Number] = ()  # also right: it follows from figures that were rightly rounded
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

    @property
    def is_trivial(self) -> bool:
        return self.answer in (0, 1)

    def _places_of(self, number: Number) -> int:
        """The decimal places that count. A usual mistake needs no more than the answer does."""
        if self.places is not None:
            return self.places
        return min(places_for(one, CHANCE_PLACES) for one in (number, self.answer))

    def instruction(self) -> Text:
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

    def read(self, given: Number | str) -> TypedAnswer:
        """What was typed, in this question's unit. A number is in that unit already."""
        if not isinstance(given, str):
            return TypedAnswer((Fraction(given),))
        answer = read_answer(given)
        if self.unit is not Unit.UNSTATED:
            return answer.meant(self.unit, self.sense, self.whole)
        ways = [answer.meant(unit, self.sense) for unit in (Unit.AMOUNT, Unit.POINTS, Unit.COUNT)]
        return min(ways, key=self._distance)

    def _distance(self, answer: TypedAnswer) -> float:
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

    def is_fair(self) -> bool:
        """Whether no usual mistake gives the right answer, typed in full or rounded."""
        shown = (self.written(mistake).split(" = ")[-1] for mistake in self.mistakes)
        return not any(map(self.is_right, (*self.mistakes, *shown)))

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

    def solution(self) -> str:
        by_advice: dict[str, list[str]] = {}
        for mistake, advice in self.mistakes.items():
            by_advice.setdefault(str(advice), []).append(self.written(mistake))
        line = _("*If {given}:* {advice}")
        mistakes = bullets(line.fill(given=n, advice=told) for told, n in by_advice.items())
        answer = str(maths(self.written(self.answer))).removesuffix(".")
        return f"**{answer}**\n\n{self.working}\n\n{mistakes}"


def _number(value: object, key: str, unit: Unit, sense: Sense) -> Fraction:
    is_exact = type(value) in (int, float) and abs(value) < LARGEST_ANSWER  # type: ignore[arg-type]
    number = Fraction(str(value)) if is_exact else None
    if isinstance(value, str):
        read_number(value)  # which refuses 1,270, as it may mean two numbers
        number = next(iter(read_answer(value).meant(unit, sense).numbers), None)
    if number is None or abs(number) >= LARGEST_ANSWER:
        raise fields.wrong(key, _("a number, such as 42, 0.25 or “3/16”"), value)
    return number


def _sense_of(ask: str) -> Sense:
    """Tell which way it counts from the words of its last question."""
    asked = (re.findall(r"[^.!?؟\n]*[?؟]", ask) or [ask])[-1].casefold()
    if ASKS_FOR_A_SPREAD.search(ask.casefold()):
        return Sense.SPREAD
    is_loss = re.search(rf"\b(?:{LOSS})\b", asked) and not re.search(rf"\b(?:{GAIN})\b", asked)
    return Sense.LOSS if is_loss else Sense.GAIN


def _unit_of(ask: str, answer: Fraction, has_places: bool) -> Unit:
    """Guess a unit that is not named. In doubt it stays unstated, which is the most lenient."""
    if 0 < answer < 1 and not has_places:
        return Unit.CHANCE
    if ASKS_FOR_A_COUNT.search(ask):
        return Unit.COUNT
    return Unit.CHANCE if 0 < answer < 1 and ASKS_FOR_A_CHANCE.search(ask) else Unit.UNSTATED


def _read(id: str, data: Data) -> Exercise:
    ask = text_at(data, "ask")
    with in_key("unit"):
        unit = Unit(pick(data["unit"], UNITS, "unit")) if "unit" in data else Unit.UNSTATED
    sense = _sense_of(ask)
    with in_key("answer"):
        answer = _number(needed(data, "answer"), "answer", unit, sense)
        if unit is Unit.CHANCE and not 0 <= answer <= 1:
            raise RulesError(Exercise.OUT_OF_RANGE)
    if unit is Unit.UNSTATED:
        unit = _unit_of(ask.casefold(), answer, "places" in data)
    places = 0 if answer.denominator == 1 else places_for(answer, USUAL_PLACES)
    with in_key("places"):
        if "places" in data:
            places = fields.whole_number(data["places"], "places", 0, MOST_PLACES)
    exercise = Exercise(
        id,
        ask,
        answer=answer,
        working=text_at(data, "working", False),
        hints=texts_at(data, "hints"),
        places=None if unit is Unit.CHANCE and "places" not in data else places,
        unit=unit,
        sense=sense,
    )
    with in_key("mistakes"):
        given = data.get("mistakes", {})
        if not isinstance(given, Mapping) or len(given) > MOST_ITEMS:
            wanted = _("a table of at most {most} wrong answers and their advice", most=MOST_ITEMS)
            raise fields.wrong("mistakes", wanted, given)
        mistakes = {
            _number(key, "mistakes", unit, sense): as_text(told, "mistakes")
            for key, told in given.items()
        }
        exercise = replace(exercise, mistakes={**mistakes})  # type: ignore[dict-item]
        if not exercise.is_fair():
            raise RulesError(_("one of the mistakes would be marked right."))
    return exercise


def _mistakes_in(typed: str) -> dict[str, str]:
    lines = lines_in(typed)
    if bad := next((line for line in lines if ":" not in line), None):
        told = _("{line} needs a colon between the wrong answer and its advice.")
        raise RulesError(told.fill(line=quoted(bad)))
    return {wrong.strip(): told.strip() for wrong, told in (one.split(":", 1) for one in lines)}


def _places_in(typed: str) -> int | str:
    return int(typed[:9]) if typed.isdecimal() else typed


MISTAKES = _("Usual mistakes, one to a line, as “wrong answer: advice” (optional)")
BOXES = (
    ASK,
    Box("answer", _("The answer, such as 42 or 3/16")),
    Box("places", _("Decimal places to round to (optional)"), 1, _places_in),
    WORKING,
    Box("hints", _("Hints, one to a line (optional)"), 2, lines_in),
    Box("mistakes", MISTAKES, 2, _mistakes_in),
)
FILE_FORM = FileForm("number", _("Number"), 1, _read, BOXES, ["unit"])
