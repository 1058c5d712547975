"""Numbers as people type them: 3/16, 0.1875, 0,1875, 18.75% or ۱۸٫۷۵٪."""

import re
from fractions import Fraction

from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import _

LONGEST_NUMBER = 40
# Persian signs, a typeset minus, and the marks that steer writing direction.
PLAIN = str.maketrans(
    "،٪−–÷⁄’\u00a0\u202f\u2009",
    ",%--//'   ",
    "\u200e\u200f\u061c\u202a\u202b\u202c\u2066\u2067\u2068\u2069",
)
FRACTION = re.compile(r"([0-9]+) ?/ ?(0*[1-9][0-9]*)")
DECIMAL = re.compile(r"([0-9]+([.,٫][0-9]*)?|[.,٫][0-9]+)([eE][+-]?[0-9]{1,2})?")
GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,٬' ])[0-9]{3}(?:\2[0-9]{3})*)(?!\2)([.,٫][0-9]+)?")
EITHER_WAY = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")  # a thousand times more, or less


class Ambiguous(RulesError):
    pass


def read_number(typed: str, decimal_marks: str = ".") -> Fraction | None:
    """The number, or None if this is no number.

    In 1,270 the comma may mark decimals or thousands. It is read as decimals if it is the only one
    of `decimal_marks`, which are the marks known to be used that way, and is otherwise refused.
    """
    text = _plain(typed)
    if len(text) > LONGEST_NUMBER:
        return None
    scale = Fraction(-1 if text.startswith("-") else 1, 100 if "%" in text else 1)
    text = _bare(text)
    if (doubt := EITHER_WAY.fullmatch(text)) and doubt[1] != decimal_marks:
        reason = _("{number} can be read in two ways; write {whole} or {decimal}.")
        whole, decimal = text.replace(doubt[1], ""), f"{text.replace(',', '.')}0"
        raise Ambiguous(reason.fill(number=quoted(typed), whole=whole, decimal=decimal))
    if "۰/" in typed and text.startswith("0/"):  # Persian often writes its decimal mark so
        text = text.replace("/", ".")
    if parts := FRACTION.fullmatch(text):
        return scale * Fraction(int(parts[1]), int(parts[2]))
    if not DECIMAL.fullmatch(text):
        if not (parts := GROUPED.fullmatch(text)):
            return None
        text = parts[1].replace(parts[2], "") + (parts[3] or "")
    return scale * Fraction(re.sub("[,٫]", ".", text))


def decimal_mark(typed: str) -> str:
    """The "." or "," that this number shows to be a decimal mark; "" if it shows none."""
    text = _bare(_plain(typed))
    if EITHER_WAY.fullmatch(text) or len(text) > LONGEST_NUMBER:
        return ""
    if DECIMAL.fullmatch(text):
        return re.sub("[^.,]", "", text)
    parts = GROUPED.fullmatch(text)
    return re.sub("[^.,]", "", parts[3] or "") if parts else ""


def as_plain(number: Fraction) -> int | float:
    return int(number) if number.denominator == 1 else float(number)


def _plain(typed: str) -> str:
    return re.sub(r"\d", lambda digit: str(int(digit[0])), typed.translate(PLAIN)).strip()


def _bare(text: str) -> str:
    """Without its sign and its per cent sign, which Persian puts first."""
    text = text[1:] if text.startswith(("+", "-")) else text
    return (text[:-1] if text.endswith("%") else text.removeprefix("%")).strip()
