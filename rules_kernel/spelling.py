"""Reading what people type: forgive case, spaces and digits, and suggest what was meant."""

import difflib
import re
import reprlib
from collections import UserString
from collections.abc import Iterable

from rules_kernel.errors import ScenarioError
from rules_kernel.text import Text, _

LONGEST_QUOTE = 60


def plain(text: str) -> str:
    """Lower case and single spaces, with Persian and Arabic digits written as 0-9."""
    digits = re.sub(r"\d{1,18}", lambda number: str(int(number[0])), text)
    return " ".join(digits.casefold().split())


def quoted(value: object) -> Text:
    """Somebody's input, on one line and short enough to stand in a sentence."""
    words = " ".join((value if isinstance(value, str) else reprlib.repr(value)).split())
    if len(words) > LONGEST_QUOTE:
        words = words[:LONGEST_QUOTE] + "…"
    return _("“{words}”", words=UserString(words))  # as typed, even if it is a name of ours


def nearest(word: str, known: Iterable[str]) -> str | None:
    spellings = {plain(name): name for name in known}
    close = difflib.get_close_matches(plain(word)[:LONGEST_QUOTE], spellings, n=1)
    return spellings[close[0]] if close else None


def pick(word: object, known: Iterable[str], place: Text | str) -> str:
    """The known name that `word` spells, or an error that offers the nearest."""
    names = list(known)
    typed = plain(str(word)) if isinstance(word, str | int) else ""
    for name in names:
        if plain(name) == typed:
            return name
    if guess := nearest(typed, names):
        reason = _("{place}: there is no {word}; did you mean {guess}?", guess=quoted(guess))
    elif names:
        reason = _("{place}: there is no {word}; the choices are {names}.")
        reason = reason.fill(names=list(map(UserString, names)))
    else:
        reason = _("{place}: there is no {word}, and nothing belongs here.")
    raise ScenarioError(reason.fill(place=place, word=quoted(word)))


def spaced(pieces: Iterable[object]) -> str:
    """Pieces as a setup or a diagram writes them."""
    return " ".join(map(str, pieces))
