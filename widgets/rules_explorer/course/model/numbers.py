"""Numbers as people type them: 3/16, 28 1/3, ¼, 3 out of 16, h < 127, 0,1875 or ۱۸٫۷۵٪."""

import math
import re
import unicodedata
from decimal import Decimal
from fractions import Fraction

from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import _

Number = Fraction | int | float
CHANCE_PLACES = 3
FIGURES = 2  # the fewest significant figures by which a small number is judged
LONGEST_NUMBER, LONGEST_ANSWER = 40, 200
# Persian signs, a typeset minus, and the marks that steer writing direction.
PLAIN = str.maketrans(
    "،٪−–⁄∕’\u200cيك",
    ",%--//' یک",
    "\u200b\u200e\u200f\u061c\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff",
)
FRACTION = re.compile(r"(?:([0-9]+) (?:and |و )?)?([0-9]+) ?/ ?(0*[1-9][0-9]*)")
DECIMAL = re.compile(r"([0-9]+([.,٫][0-9]*)?|[.,٫][0-9]+)(e[+-]?[0-9]{1,2})?")
GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,٬' ])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)([.,٫][0-9]+)?")
EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")  # a thousand times more, or less
PERSIAN_SLASH = re.compile(r"[۰-۹٠-٩]/[۰-۹٠-٩]")
ONE_SIGN_FRACTION = re.compile("[¼-¾⅐-⅞]")
RAISED = re.compile("⁻?[⁰¹²³⁴-⁹]+(?![⁰¹²³⁴-⁹]*(?:⁄|/[₀-₉]))")  # a power, unlike the top of ¹⁄₂
# The words around a number. Files come in any language, whichever the page is in.
BEFORE = re.compile(
    r".*[=≈] ?|(?:[a-z] ?[<>≤≥]|~|about|around|roughly|approx\.?|approximately"
    r"|(?:stop )?at|a(?= )|[$€£]|حدود|تقریبا|تقریباً|توقف در) ?"
)
OUT_OF = re.compile(r" (?:chances? )?(?:in|out of|of|over|از) ")
PER_CENT = re.compile(r" ?(?:per ?cent|در ?صد)")
UNITS = (
    r" ?(?:(?:chip|coin|coal|devil|drop|game|player|point|bot|win|time|draw|card|round|ending)s?"
    r"|percentage points?|pts|chance|[$€£]|or more"
    r"|تا|کوپن|سکه|زغال|شیطان|مهره|بازی|بازیکن|امتیاز|ربات|برد|بار|کارت|دور|نفر)"
)
UNIT = re.compile(f"{UNITS}$")
# In a box that runs leftward, a sign that is typed last is the one that shows on the left.
MINUS = re.compile(r"^(?:minus|negative|منفی) ?(.+)|^([^-]+)-$")


class Ambiguous(RulesError):
    pass


def readings(typed: str) -> tuple[Fraction, ...]:
    """Every number that this may mean, the likelier first: none, one, or two for 2,500 or ۲۶/۵."""
    return normalised_readings(normalised(typed), bool(PERSIAN_SLASH.search(typed)))


def normalised_readings(text: str, has_persian_slash: bool) -> tuple[Fraction, ...]:
    digits, scale = _core(text)
    found = unsigned_readings(digits, has_persian_slash, abs(scale) != 1)
    return tuple(dict.fromkeys(scale * number for number in found))


def unsigned_readings(
    text: str, has_persian_slash: bool = False, is_per_cent: bool = False
) -> list[Fraction]:
    """The numbers that digits and their marks may mean, with no sign or word around them."""
    if len(text) > LONGEST_NUMBER:
        return []
    found = []
    if parts := FRACTION.fullmatch(text):
        whole, above, below = (int(part or 0) for part in parts.groups())
        if not parts[1] or above < below:
            found.append(whole + Fraction(above, below))
    if has_persian_slash and re.fullmatch("[0-9]+/[0-9]+", text):
        # Persian often writes its decimal mark so, and nobody writes 0/18 or 3/16% as a fraction.
        found = [] if is_per_cent or text.startswith("0/") else found
        found.append(Fraction(text.replace("/", ".")))
    if DECIMAL.fullmatch(text):
        found.append(Fraction(re.sub("[,٫]", ".", text)))
    if parts := GROUPED.fullmatch(text):
        digits = parts[1].replace(parts[2], "") + (parts[3] or "")
        found.append(Fraction(re.sub("[,٫]", ".", digits)))
    return found


def read_number(typed: str, decimal_marks: str = ".") -> Fraction | None:
    """The one number that this means, or None if it is no number.

    In 1,270 the comma may mark decimals or thousands. It is read as decimals if it is the only one
    of `decimal_marks`, which are the marks known to be used that way, and is otherwise refused.
    """
    found = readings(typed)
    if len(found) > 1:
        text = _core(normalised(typed))[0]
        doubt = EITHER_WAY.fullmatch(text)
        if not doubt or doubt[1] != decimal_marks:
            reason = _("{number} can be read in two ways; write {whole} or {decimal}.")
            whole = text.replace(doubt[1], "") if doubt else text
            decimal = re.sub("[,/]", ".", text) + "0" * bool(doubt)
            raise Ambiguous(reason.fill(number=quoted(typed), whole=whole, decimal=decimal))
    return found[0] if found else None


def decimal_mark(typed: str) -> str:
    """The "." or "," that this number shows to be a decimal mark; "" if it shows none."""
    text = _core(normalised(typed))[0]
    if EITHER_WAY.fullmatch(text) or len(text) > LONGEST_NUMBER:
        return ""
    if DECIMAL.fullmatch(text):
        return re.sub("[^.,]", "", text)
    parts = GROUPED.fullmatch(text)
    return re.sub("[^.,]", "", parts[3] or "") if parts else ""


def as_plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def denoised(number: Fraction | float) -> Fraction:
    """Drop the last digits of binary arithmetic, as in 231.99999999999997."""
    return Fraction(f"{float(number):.13g}")


def places_for(number: Number, fewest: int) -> int:
    """The decimal places that show enough significant figures of this number."""
    return max(fewest, FIGURES - 1 - Decimal(f"{float(number):.13g}").adjusted())


def decimal(number: Number, places: int = CHANCE_PLACES) -> str:
    return f"{float(rounded(number, places)):.{places}f}".replace("-", "−")


def rounded(number: Fraction | float, places: int) -> Fraction:
    """Round halves away from zero, as at school. A float counts as it was typed."""
    exact = Fraction(str(number))
    steps = math.floor(abs(exact) * 10**places + Fraction(1, 2))
    return Fraction(steps if exact >= 0 else -steps, 10**places)


def normalised(typed: str) -> str:
    """Put text in lower case, with Western digits and plain signs. Too long a text gives ""."""
    if len(typed) > LONGEST_ANSWER:
        return ""
    if typed.isascii():
        return " ".join(typed.casefold().split())
    text = ONE_SIGN_FRACTION.sub(r" \g<0>", RAISED.sub(r"^\g<0>", typed)).replace("÷", " / ")
    text = unicodedata.normalize("NFKC", text).translate(PLAIN).casefold()
    return " ".join(re.sub(r"\d", lambda digit: str(int(digit[0])), text).split())


def without_opening(text: str) -> str:
    """Drop the "x =" or "about" that leads up to a number."""
    return text[before.end() :] if (before := BEFORE.match(text)) else text


def _core(text: str) -> tuple[str, Fraction]:
    """The digits and their marks, and what the sign and the per cent sign multiply them by."""
    if text.isdigit():
        return text, Fraction(1)
    text = without_opening(text)
    text = PER_CENT.sub("%", OUT_OF.sub("/", UNIT.sub("", text.removesuffix("."))))
    text = MINUS.sub(r"-\1\2", text)
    scale = Fraction(-1 if text.startswith("-") else 1, 100 if "%" in text else 1)
    text = text[1:] if text.startswith(("+", "-")) else text
    # Persian puts the per cent sign first.
    return (text[:-1] if text.endswith("%") else text.removeprefix("%")).strip(), scale
