"""Sums and recurring decimals, worked out exactly: 2/4 × 1/3, 0.53², √(0.24 ÷ 100) or 0.1(6).

Python's parser gets only operators, brackets and a name for each number. Its tree is walked here,
and nothing is ever run.
"""

import ast
import math
import operator
import re
from collections.abc import Mapping
from fractions import Fraction

from rules_explorer.course.model.numbers import unsigned_readings
from rules_kernel import RulesError
from rules_kernel.text import _

MOST_BITS = 4_000  # above or below the line, at any step
MOST_FACTORIAL = 200
LARGEST = 10**100  # of a result, which is kept as a float
ROOT_DIGITS = 30
TOO_LARGE = _("Its numbers are too large or too small to work out.")

DOT = r"\s?[\u0304\u0305\u0307]"  # or a bar, over a digit
RECURS = r"\s?(?:r|rec|recurring|repeating|repeated|متناوب|دوره\sای)\b"
GOES_ON = r"\s?\.\.+"
TOKEN = re.compile(
    rf"""\s?(?:
      (?P<whole>\d*)[.,٫](?:
          (?P<fixed>\d*?)(?P<block>\d{DOT}(?:\d+{DOT})*|\(\d+\))
        | (?P<digits>\d+)(?:(?P<recurs>{RECURS})|{GOES_ON}))
    | (?P<factorial>\d+)!
    | (?P<among>\d+)\s?c\s?(?P<chosen>\d+)
    | (?P<number>
          (?<![\^/√])(?:\d+\s)?\d+/\d+(?![\d.,٫/!^]|\s?c)  # so that 1/2 ÷ 1/3 has two numbers
        | [\d.,٫٬]+(?:e[+-]?\d\d?)?)
    | (?P<sign>[-+*/^√()])
    )(?P<per_cent>\s?%)?""",
    re.VERBOSE,
)
SPELLINGS = {
    r" ?(?:\*\*|\^) ?": "^",
    r" squared\b": "^2",
    r"[×·⋅∙∗✕]|(?<![a-z])(?:x|times)(?![a-z])": "*",
    r"\bplus\b": "+",
    r"\bminus\b": "-",
    r"(?:sqrt|√) ?": "√",
    r"\bc\((\d+), ?(\d+)\)": r"\1c\2",
    r"^% ?(.+)": r"\1%",  # Persian puts the sign first
    rf"%({RECURS}|{GOES_ON})": r"\1%",
}
IN_PYTHON = {"^": "**", "√": "~"}  # which binds as a root sign does
OPERATIONS = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}


def worked_out(text: str, has_persian_slash: bool = False) -> tuple[Fraction, ...]:
    """Every value that a `normalised` text may have, the likeliest first; none if it is no sum.

    Raises RulesError if it passes a limit of size.
    """
    try:
        source, numbers = _translated(text, has_persian_slash)
        tree = ast.parse(source, mode="eval").body
        values = [
            _value(tree, {name: ways[min(way, len(ways) - 1)] for name, ways in numbers.items()})
            for way in range(max(map(len, numbers.values())))
        ]
    except OverflowError:
        raise RulesError(TOO_LARGE) from None
    except (SyntaxError, ValueError, ZeroDivisionError):
        return ()
    if any(value and not Fraction(1, LARGEST) < abs(value) < LARGEST for value in values):
        raise RulesError(TOO_LARGE)
    return tuple(dict.fromkeys(values))


def _translated(text: str, has_persian_slash: bool) -> tuple[str, dict[str, list[Fraction]]]:
    """The sum as Python writes it, and the readings of each number in it by name."""
    for spelling, ours in SPELLINGS.items():
        text = re.sub(spelling, ours, text)
    words, numbers, place = ["+"], dict[str, list[Fraction]](), 0
    while place < len(text):
        if not (token := TOKEN.match(text, place)):
            raise SyntaxError
        place, sign = token.end(), token["sign"]
        follows_a_bracket = words[-1] == ")" and not sign
        if follows_a_bracket or (sign in ("(", "√") and words[-1] in (")", *numbers)):
            words.append("*")
        if sign:
            words.append(IN_PYTHON.get(sign, sign))
            if token["per_cent"]:
                numbers["hundred"] = [Fraction(100)]
                words += ["/", "hundred"]
        else:
            if not (ways := _readings(token, has_persian_slash)):
                raise SyntaxError
            words.append(name := f"n{place}")
            numbers[name] = [way / (100 if token["per_cent"] else 1) for way in ways]
    return " ".join(words), numbers


def _readings(token: re.Match[str], has_persian_slash: bool) -> list[Fraction]:
    if token["number"]:
        return unsigned_readings(token["number"], has_persian_slash, bool(token["per_cent"]))
    if count := token["factorial"] or token["among"]:
        if int(count) > MOST_FACTORIAL:
            raise OverflowError
        chosen = token["chosen"]
        return [Fraction(math.comb(int(count), int(chosen)) if chosen else math.perm(int(count)))]
    whole, digits = int(token["whole"] or 0), token["digits"]
    if token["block"]:
        return [whole + _recurring(token["fixed"], re.sub(r"\D", "", token["block"]))]
    if repeats := re.search(r"(\d+?)\1+$", digits):
        return [whole + _recurring(digits[: repeats.start()], repeats[1])]
    if token["recurs"] or len(digits) == 1:  # 0.16 recurring does not say how much of it recurs
        return [whole + _recurring(digits[:start], digits[start:]) for start in (-1, 0, -2)]
    # 0.428… is cut short, and its next digit may round it up or not.
    return [whole + Fraction(f"0.{digits}{next_digit}") for next_digit in "05"]


def _recurring(fixed: str, block: str) -> Fraction:
    """What follows the decimal mark: some fixed digits, and then a block for ever."""
    endless = Fraction(int(block), int("9" * len(block)))
    return (int(fixed or 0) + endless) / Fraction(10) ** len(fixed)


def _value(node: ast.expr, numbers: Mapping[str, Fraction]) -> Fraction:
    match node:
        case ast.Name(name):
            value = numbers[name]
        case ast.UnaryOp(ast.Invert(), operand):
            value = _root(_value(operand, numbers))
        case ast.UnaryOp(sign, operand):
            value = _value(operand, numbers) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, ast.Pow(), right):
            value = _power(_value(left, numbers), _value(right, numbers))
        case ast.BinOp(left, sign, right) if type(sign) in OPERATIONS:
            value = OPERATIONS[type(sign)](_value(left, numbers), _value(right, numbers))
        case _:
            raise SyntaxError
    if _bits(value) > MOST_BITS:
        raise OverflowError
    return value


def _bits(number: Fraction) -> int:
    return max(number.numerator.bit_length(), number.denominator.bit_length())


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    if exponent.denominator > 2:
        raise ValueError
    if _bits(base) * abs(exponent.numerator) > MOST_BITS:
        raise OverflowError
    power = base**exponent.numerator
    return _root(power) if exponent.denominator == 2 else power


def _root(number: Fraction) -> Fraction:
    """The square root, which is exact if it is a fraction."""
    above, below = number.as_integer_ratio()
    scale = 10**ROOT_DIGITS
    return Fraction(math.isqrt(above * below * scale**2), below * scale)
