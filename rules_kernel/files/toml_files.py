"""From a file to plain data, for scenarios and decks alike."""

import os
import re
import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import accumulate
from typing import Any
from unicodedata import category

from rules_kernel.errors import IllegalMove, RulesError, ScenarioError
from rules_kernel.text import Text, _

MOST_BYTES = 1_000_000
MOST_DEPTH = 20  # of brackets, or of dots in a key; real files need 4
LONGEST_WORD = 1_000  # a number, which may be a seed, or a key without quotation marks

NOT_UTF8 = _("this is not UTF-8 text; save the file again and choose UTF-8 as its encoding.")
TOO_LARGE = _("a file can be at most {most:,} bytes long.", most=MOST_BYTES)
# TOML wants true and false in lower case, but here letter case never matters. The first group
# passes over comments and anything in quotation marks.
QUOTED = (
    r"""(\#.*|"{3}(?:\\.|[\s\S])*?(?:"{3,5}|\Z)|'{3}[\s\S]*?(?:'{3,5}|\Z)"""
    r"""|"(?:\\.|[^"\n])*+"?|'[^'\n]*'?)"""
)
TRUTH_VALUE = re.compile(QUOTED + r"|\b(?:true|false)\b", re.IGNORECASE)
NOT_ASCII = re.compile(QUOTED + r"|[^\0-\x7f]")
FENCED = re.compile(r"\A```\w*+[ \t]*+\n(.*)^```\s*+\Z", re.DOTALL | re.MULTILINE)  # as in Markdown
BRACKET, BRACKETS = re.compile(r"[][{}]"), {"[": 1, "{": 1, "]": -1, "}": -1}
MANY_DOTS = re.compile(rf"(?:\.[\w \t-]*+){{{MOST_DEPTH}}}")


def content_of(path: str | os.PathLike[str]) -> bytes:
    try:
        with open(path, "rb") as file:
            return file.read(MOST_BYTES + 1)
    except OSError as error:
        reason = _("{path}: this file cannot be opened ({why}).", path=path, why=error.strerror)
        raise ScenarioError(reason) from None


def decoded(content: bytes) -> str:
    if len(content) > MOST_BYTES:
        raise ScenarioError(TOO_LARGE)
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError:
        raise ScenarioError(NOT_UTF8) from None


def parse(text: str) -> dict[str, Any]:
    if len(text) > MOST_BYTES:
        raise ScenarioError(TOO_LARGE)
    if "\0" in text:  # UTF-16 without its mark decodes as UTF-8, with a NUL after each letter
        raise ScenarioError(NOT_UTF8)
    text = FENCED.sub(r"\n\1", re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff")))
    text = TRUTH_VALUE.sub(lambda hit: hit[1] or hit[0].lower(), text)
    text = NOT_ASCII.sub(lambda hit: hit[1] or _as_ascii(hit[0]), text)
    _check_shape(TRUTH_VALUE.sub(lambda hit: "x" + "\n" * hit[0].count("\n"), text))
    try:
        return tomllib.loads(text)
    except ValueError as error:
        raise ScenarioError(_("this is not valid TOML: {why}.", why=str(error))) from None


def _as_ascii(sign: str) -> str:
    """What a sign from a web page, a word processor or a Persian keyboard was meant to be."""
    if sign.isdecimal():
        return str(int(sign))
    return {"Zs": " ", "Cf": ""}.get(category(sign), {"−": "-", "–": "-", "،": ","}.get(sign, sign))


def _check_shape(bare: str) -> None:
    """Given the text without its strings and comments, refuse what the parser copes badly with."""
    depth = 0
    for number, line in enumerate(bare.split("\n"), 1):
        depths = list(accumulate((BRACKETS[hit] for hit in BRACKET.findall(line)), initial=depth))
        depth = depths[-1]
        if max(depths) > MOST_DEPTH or MANY_DOTS.search(line):
            reason = _("line {line} is nested too deeply; the most is {most} levels.")
            raise ScenarioError(reason.fill(line=number, most=MOST_DEPTH))
        if max(map(len, re.findall(r"\w+", line)), default=0) > LONGEST_WORD:
            reason = _("line {line} has a number or a word of more than {most} characters.")
            raise ScenarioError(reason.fill(line=number, most=LONGEST_WORD))
        if curly := re.search("[“”„‘’«»]", line):
            reason = _(
                "line {line} has a curly quotation mark, {mark}, as word processors write. "
                'Put a straight one, ", in its place.'
            )
            raise ScenarioError(reason.fill(line=number, mark=curly[0]))


@contextmanager
def at(place: Text | str) -> Iterator[None]:
    """Put the place in front of whatever goes wrong inside."""
    try:
        yield
    except RulesError as error:
        if isinstance(error, IllegalMove):
            reason = _("{place}, breaks rule {rule}: {reason}", rule=error.rule)
        else:
            reason = _("{place}: {reason}")
        raise ScenarioError(reason.fill(place=place, reason=error.reason)) from None
