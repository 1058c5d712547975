"""An answer as it was typed, and what it means for a question with a given unit."""

import math
import re
from enum import Enum, StrEnum, auto
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from rules_explorer.course.model import numbers as plain
from rules_explorer.course.model.arithmetic import TOKEN, worked_out
from rules_kernel import RulesError
from rules_kernel.text import Text, _

NOT_ONE_NUMBER = _("It is not one number.")
LOSS = r"loss(?:es)?|los(?:es?|ing|t)|down|deficit|debt|behind|worse(?: off)?|ضرر|زیان|باخت"
GAIN = r"gain(?:s|ed|ing)?|profit|(?<!\d )wins?|up|ahead|better off|سود"
DIRECTION = re.compile(
    rf"\(?\b(?:(?:an?|i|you|she|net|expected) )*(?:({LOSS})|{GAIN})\b(?: of\b|:|\))?"
)
MARGIN = re.compile(r"(?:[\d.,٫% ]*±|(?:[\d.,٫% ]*\+ ?/ ?|\+)-|plus or minus) ?(.+)")
SHARE = re.compile(rf"(.+?)(?:{plain.UNITS})?(?:({plain.OUT_OF.pattern})(?:the )?| ?/ ?)([\d.,]+)")
PART_OF = re.compile(r"(%|/\d+) of ")
# One number in two ways, as in "1/4 (25%)". With no space, 2(1/4) is a product.
RESTATED = re.compile(r"(.*[^ )])(?: \(|\((?=.*%))([^()]+)\)|(.+) (?:or|یا) (.+)")
# A word after a number is taken for its unit, unless it is one of those that change the number.
UNKNOWN_UNIT = re.compile(
    r" (?!(?:k|m|hundred|thousand|million|billion|dozen|half|halves|third|quarter|[a-z]+th|cubed"
    r"|less|fewer|negative|minus|not|wrong|منفی|کمتر|صد|هزار|میلیون|نیست)s?\.?$)[^\W\d_]+\.?$"
    r"| \([^\d()]+\)$"  # or a remark, as in "1 (Cy)"
)
WHOLES = ["two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
SPELLINGS = [
    (re.compile(spelling), ours)
    for spelling, ours in {
        r"(?<!\.)\.$| ?=$": "",
        r"[\[{]": "(",
        r"[\]}]": ")",
        r"\((recurring|repeating|(?:out )?of [^()]+)\)$": r"\1",
        r"^([-+])[$€£]": r"\1",
        r"(?<=\d)(%?), (?=[\d.]+%$)": r"\1 or ",
        r"(?<=of )(?:a |one )?hundred\b": "100",
        **{rf"(?:(?<=of )|(?<=the )){word}\b": str(n) for n, word in enumerate(WHOLES, 2)},
    }.items()
]


class Unit(StrEnum):
    CHANCE = auto()  # 25% is 0.25
    POINTS = auto()  # out of 100, so 25% is 25
    COUNT = auto()  # 1 out of 4 is 1
    AMOUNT = auto()  # such as chips
    UNSTATED = auto()  # by a teacher, so it may be any but a chance


class Sense(Enum):
    """Which way a question counts."""

    GAIN = auto()  # a loss of 56 is −56
    LOSS = auto()  # a loss of 56 is 56
    SPREAD = auto()  # ±56 is 56


class TypedAnswer(NamedTuple):
    numbers: tuple[Fraction, ...] = ()  # what it says, the likelier first
    unlikely: tuple[Fraction, ...] = ()  # readings that count only if they are right
    text: str = ""  # without the words around it
    share: tuple[Fraction, Fraction] | None = None  # the two numbers of "1 out of 4" or 1/4
    sense: Sense | None = None  # if its words or its sign say so
    is_sum: bool = False
    fault: Text = NOT_ONE_NUMBER  # why it has no numbers

    @property
    def is_per_cent(self) -> bool:
        return "%" in self.text

    @property
    def may_lack_per_cent(self) -> bool:
        """Whether it would be a chance with a per cent sign, and is none without."""
        is_bare = "100" in self.text if self.is_sum else not self.share
        return is_bare and not self.is_per_cent and 1 < min(self.numbers, default=0) <= 100

    def meant(
        self, unit: Unit, sense: Sense = Sense.GAIN, total: int | None = None
    ) -> "TypedAnswer":
        """Put its numbers in this unit. `total` is the whole of which a count is a part."""
        if self.sense is Sense.SPREAD and sense is not Sense.SPREAD:
            return TypedAnswer()
        numbers, unlikely = self.numbers, self.unlikely
        part, whole = self.share or (None, None)
        is_in_words = self.share and "/" not in self.text
        is_of_the_whole = whole == total or (is_in_words and total is None)
        if unit is Unit.POINTS and (self.is_per_cent or is_in_words or whole == 100):
            # In 65% × 35 the per cent is a chance, and the result is in points already.
            unlikely = (*(100 * n for n in unlikely), *(numbers if self.is_sum else ()))
            numbers = tuple(100 * n for n in numbers)
        elif unit is Unit.COUNT and part is not None and is_of_the_whole:
            numbers = (part,)
        is_opposed = {self.sense, sense} == {Sense.GAIN, Sense.LOSS}
        if is_opposed and unit is not Unit.CHANCE:
            numbers, unlikely = (tuple(-abs(n) for n in some) for some in (numbers, unlikely))
        return self._replace(numbers=numbers, unlikely=unlikely)


@lru_cache(maxsize=4096)
def read_answer(typed: str) -> TypedAnswer:
    """What was typed, before any question's unit is known."""
    text = plain.normalised(typed)
    for spelling, ours in SPELLINGS:
        text = spelling.sub(ours, text)
    has_slash = bool(plain.PERSIAN_SLASH.search(typed))
    if parts := RESTATED.fullmatch(text):
        first, second = (part for part in parts.groups() if part)
        one, other = _read(first, has_slash), _read(second, has_slash)
        if one.numbers and other.numbers and first != second:
            if finer := _finer(one, other) or _finer(other, one):
                return finer
            if not one.is_sum and not other.is_sum:
                return TypedAnswer()
    answer = _read(text, has_slash)
    if answer.numbers or not UNKNOWN_UNIT.search(text):
        return answer
    # It may as well be a month, as in "16 mars", so it is never marked wrong.
    bare = _read(UNKNOWN_UNIT.sub("", text), has_slash)
    return bare._replace(numbers=(), unlikely=(*bare.numbers, *bare.unlikely), share=None)


def _finer(one: TypedAnswer, other: TypedAnswer) -> TypedAnswer | None:
    """The first, if the other is the same number, perhaps rounded or with no per cent sign."""
    exact, rough = one.numbers[0], other.numbers[0]
    roundings = [plain.rounded(exact, n) for n in range(2 if other.is_per_cent else 1, 9)]
    return one if rough in (exact, 100 * exact if one.is_per_cent else exact, *roundings) else None


def _read(text: str, has_slash: bool) -> TypedAnswer:
    text, sense = plain.without_opening(text), None
    if margin := MARGIN.fullmatch(text):
        text, sense = margin[1], Sense.SPREAD
    elif way := DIRECTION.search(text):
        text = plain.without_opening(" ".join(DIRECTION.sub(" ", text, 1).split()))
        sense = Sense.LOSS if way[1] else Sense.GAIN
    text = PART_OF.sub(r"\1*", plain.PER_CENT.sub("%", plain.UNIT.sub("", text)))
    answer, written = TypedAnswer(text=text, sense=sense), text
    if parts := SHARE.fullmatch(text):
        sides = [plain.unsigned_readings(side) for side in (parts[1], parts[3])]
        if all(sides):
            answer = answer._replace(share=(sides[0][0], sides[1][-1]))
            written = f"{parts[1]} / {parts[3]}" if parts[2] else text
    if numbers := plain.normalised_readings(written, has_slash):
        return answer._replace(numbers=numbers)
    try:
        values = worked_out(plain.OUT_OF.sub(" / ", written), has_slash)
    except RulesError as error:
        return TypedAnswer(fault=error.reason)
    is_sum = not TOKEN.fullmatch(text.lstrip("-+"))
    answer = answer._replace(numbers=values[:1], unlikely=values[1:], is_sum=is_sum)
    return answer if values else TypedAnswer()


def may_mean(typed: str, value: float | str) -> bool:
    """Whether some question would keep this value for these words. A spreadsheet may round it."""
    if isinstance(value, str):
        return typed == value
    answer = read_answer(typed)
    meanings = [*answer.numbers, *answer.unlikely, *(answer.share or ())[:1]]
    if answer.is_per_cent or answer.share:
        meanings += [100 * number for number in meanings]
    if answer.sense:
        meanings += [-number for number in meanings]
    return any(math.isclose(number, plain.denoised(value), rel_tol=1e-6) for number in meanings)


def working_in(typed: str) -> str:
    """The steps of an answer that shows a method, without any other words; otherwise nothing."""
    steps = [step.strip() for step in typed[: plain.LONGEST_ANSWER].split("=")]
    steps = [step for step in steps if read_answer(step).numbers]
    return " = ".join(steps) if any(read_answer(step).is_sum for step in steps) else ""
