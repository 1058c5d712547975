"""Numbers as people type them: 3/16, 28 1/3, ¼, 3 out of 16, h < 127, 0,1875 or ۱۸٫۷۵٪."""

import re
import unicodedata
from fractions import Fraction

from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import _

LONGEST_NUMBER, LONGEST_ANSWER = 40, 200
# Persian signs, a typeset minus, and the marks that steer writing direction.
PLAIN = str.maketrans(
    "،٪−–÷⁄∕’\u200cيك",
    ",%--///' یک",
    "\u200b\u200e\u200f\u061c\u202a\u202b\u202c\u2066\u2067\u2068\u2069\ufeff",
)
FRACTION = re.compile(r"(?:([0-9]+) (?:and |و )?)?([0-9]+) ?/ ?(0*[1-9][0-9]*)")
DECIMAL = re.compile(r"([0-9]+([.,٫][0-9]*)?|[.,٫][0-9]+)(e[+-]?[0-9]{1,2})?")
GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,٬' ])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)([.,٫][0-9]+)?")
EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")  # a thousand times more, or less
PERSIAN_SLASH = re.compile(r"[۰-۹٠-٩]/[۰-۹٠-٩]")
ONE_SIGN_FRACTION = re.compile("[¼-¾⅐-⅞]")
RAISED = re.compile("[⁰¹²³⁴-⁹]+(?![⁰¹²³⁴-⁹]*[⁄/])")  # a power, which is no further digit
# The words around a number. Files come in any language, whichever the page is in.
BEFORE = re.compile(
    r".*[=≈] ?|(?:[a-z] ?[<>≤≥]|~|about|around|roughly|approx\.?|approximately|stop at"
    r"|حدود|تقریبا|تقریباً|توقف در) ?"
)
OUT_OF = re.compile(r" (?:chances? )?(?:in|out of|of|over|از) ")
PER_CENT = re.compile(r" ?(?:per ?cent|در ?صد)")
UNIT = re.compile(
    r" ?(?:(?:chip|coin|coal|devil|drop|game|player|point|bot|win|time|draw|card|round|ending)s?"
    r"|or more|تا|کوپن|سکه|زغال|شیطان|مهره|بازی|بازیکن|امتیاز|ربات|برد|بار|کارت|دور|نفر)$"
)
ANY_WORD = re.compile(r" [^\W\d_]+\.?$")


class Ambiguous(RulesError):
    pass


def readings(typed: str) -> tuple[Fraction, ...]:
    """Every number that this may mean, the likelier first: none, one, or two for 2,500 or ۲۶/۵."""
    text, scale = _core(typed)
    if len(text) > LONGEST_NUMBER:
        return ()
    found = []
    if parts := FRACTION.fullmatch(text):
        whole, above, below = (int(part or 0) for part in parts.groups())
        if not parts[1] or above < below:
            found.append(whole + Fraction(above, below))
    if PERSIAN_SLASH.search(typed) and re.fullmatch("[0-9]+/[0-9]+", text):
        # Persian often writes its decimal mark so, and nobody writes 0/18 or 3/16% as a fraction.
        found = found if abs(scale) == 1 and not text.startswith("0/") else []
        found.append(Fraction(text.replace("/", ".")))
    if DECIMAL.fullmatch(text):
        found.append(Fraction(re.sub("[,٫]", ".", text)))
    if parts := GROUPED.fullmatch(text):
        digits = parts[1].replace(parts[2], "") + (parts[3] or "")
        found.append(Fraction(re.sub("[,٫]", ".", digits)))
    return tuple(dict.fromkeys(scale * number for number in found))


def without_its_word(typed: str) -> str:
    """For a unit that we do not know. It may as well be a month, as in "16 mars"."""
    return ANY_WORD.sub("", typed[: LONGEST_ANSWER + 1].strip())


def read_number(typed: str, decimal_marks: str = ".") -> Fraction | None:
    """The one number that this means, or None if it is no number.

    In 1,270 the comma may mark decimals or thousands. It is read as decimals if it is the only one
    of `decimal_marks`, which are the marks known to be used that way, and is otherwise refused.
    """
    found = readings(typed)
    if len(found) > 1:
        text = _core(typed)[0]
        doubt = EITHER_WAY.fullmatch(text)
        if not doubt or doubt[1] != decimal_marks:
            reason = _("{number} can be read in two ways; write {whole} or {decimal}.")
            whole = text.replace(doubt[1], "") if doubt else text
            decimal = re.sub("[,/]", ".", text) + "0" * bool(doubt)
            raise Ambiguous(reason.fill(number=quoted(typed), whole=whole, decimal=decimal))
    return found[0] if found else None


def decimal_mark(typed: str) -> str:
    """The "." or "," that this number shows to be a decimal mark; "" if it shows none."""
    text = _core(typed)[0]
    if EITHER_WAY.fullmatch(text) or len(text) > LONGEST_NUMBER:
        return ""
    if DECIMAL.fullmatch(text):
        return re.sub("[^.,]", "", text)
    parts = GROUPED.fullmatch(text)
    return re.sub("[^.,]", "", parts[3] or "") if parts else ""


def as_plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def denoised(number: Fraction | float) -> Fraction:
    """Without the last digits of binary arithmetic, as in 231.99999999999997."""
    return Fraction(f"{float(number):.13g}")


def _core(typed: str) -> tuple[str, Fraction]:
    """The digits and their marks, and what the sign and the per cent sign multiply them by."""
    if typed.isascii() and typed.isdigit():
        return typed, Fraction(1)
    if len(typed) > LONGEST_ANSWER:
        return "", Fraction(1)
    text = ONE_SIGN_FRACTION.sub(r" \g<0>", RAISED.sub("^", typed))
    text = unicodedata.normalize("NFKC", text).translate(PLAIN).casefold()
    text = " ".join(re.sub(r"\d", lambda digit: str(int(digit[0])), text).split())
    if before := BEFORE.match(text):
        text = text[before.end() :]
    text = PER_CENT.sub("%", OUT_OF.sub("/", UNIT.sub("", text.removesuffix("."))))
    scale = Fraction(-1 if text.startswith("-") else 1, 100 if "%" in text else 1)
    text = text[1:] if text.startswith(("+", "-")) else text
    # Persian puts the per cent sign first.
    return (text[:-1] if text.endswith("%") else text.removeprefix("%")).strip(), scale
