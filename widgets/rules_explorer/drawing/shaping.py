"""Text for a painter that only sets one glyph after another, from left to right.

Pillow can join and order letters only with FriBiDi, which Windows and macOS lack. So we never ask
it to, and a picture is the same on every system.
"""

import re
from collections.abc import Callable
from functools import cache
from itertools import cycle
from unicodedata import bidirectional

from rules_kernel.text import right_to_left, runs_leftward

OPENS, CLOSES = "\N{LEFT-TO-RIGHT ISOLATE}", "\N{POP DIRECTIONAL ISOLATE}"
STAND_INS = range(0x2500, 0x2580)  # signs with no direction, which our font does not draw
UNSEEN = re.compile("[\u200b-\u200f\u202a-\u202e\u2066-\u2069]")
# Such a painter cannot place a mark over a letter. So vowel marks are left out, as Persian
# allows, and this pair becomes the one letter that looks the same.
EZAFE = "\N{ARABIC LETTER HEH}\N{ARABIC HAMZA ABOVE}", "\N{ARABIC LETTER HEH WITH YEH ABOVE}"


def as_painted(text: str) -> str:
    """The letters in their joined forms, and in the order in which they stand from the left."""
    if runs_leftward(text):
        # The package's compiled algorithm neither mirrors brackets nor runs in a browser.
        from bidi.algorithm import get_display  # type: ignore[import-untyped]

        outside, isolates = _without_isolates(text)
        joined = _joiner()(outside.replace(*EZAFE))
        text = get_display(joined, base_dir="R" if right_to_left() else "L").translate(isolates)
    return UNSEEN.sub("", text)


def _without_isolates(text: str) -> tuple[str, dict[int, str]]:
    """The algorithm knows no isolates, so a neutral sign stands in for each, as Unicode has it."""
    outside, isolates, depth = "", dict[int, str](), 0
    stand_ins = cycle(STAND_INS)
    for letter in text:
        if letter == OPENS and not depth:
            outside += chr(stand_in := next(stand_ins))
            isolates[stand_in] = ""
        elif depth:
            isolates[stand_in] += letter
        elif bidirectional(letter) not in ("", "RLI", "FSI", "PDI"):
            outside += letter
        depth = max(0, depth + (letter == OPENS) - (letter == CLOSES))
    return outside, isolates


@cache
def _joiner() -> Callable[[str], str]:
    """It is slow to import, and English never needs it."""
    from arabic_reshaper import ArabicReshaper  # type: ignore[import-untyped]

    join: Callable[[str], str] = ArabicReshaper({"use_unshaped_instead_of_isolated": True}).reshape
    return join
