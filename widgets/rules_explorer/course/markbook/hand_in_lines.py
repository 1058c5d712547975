"""Work that was handed in as a line of text, in a chat. ui/page/hand_in.js writes the lines.

A line is `RX1=DATA=CHECK`. DATA is JSON in base 64, with "-" and "+" as its last two digits, which
no chat takes for formatting. CHECK is the FNV-1a hash of DATA.
"""

import json
import re
from base64 import b64decode
from collections import defaultdict
from itertools import pairwise
from typing import Any, NamedTuple

from rules_explorer.course.markbook.sheets import MOST_BYTES
from rules_explorer.course.model.row import Row
from rules_explorer.ui.salvage import UNSOUND
from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import Text, _

START = "RX1="
LINE = re.compile(r"([\w+-]*)=([0-9a-f]{8})", re.ASCII)
# What mail and chats put inside a long word: breaks, quotation signs and unseen marks.
BREAKS = re.compile("[\\s>\u00ad\u200b-\u200f\u202a-\u202e\u2060-\u2069]+")
DAMAGED = _("The line after {words} is damaged or cut short. Ask for it again.")


class HandedIn(NamedTuple):
    rows: dict[int, list[Row]]  # by lesson
    sound: int  # how many lines could be read
    faults: list[Text]


def checksum(data: str) -> str:
    value = 0x811C9DC5
    for letter in data:
        value = (value ^ ord(letter)) * 0x01000193 % 2**32
    return f"{value:08x}"


def read_lines(pasted: str) -> HandedIn:
    """Find every line among whatever else was copied with them."""
    if len(pasted) > MOST_BYTES:
        raise RulesError(_("Please shorten this to {most:,} letters.", most=MOST_BYTES))
    rows, sound, faults = defaultdict[int, list[Row]](list), 0, []
    for before, piece in pairwise(pasted.split(START)):
        try:
            lesson, found = _unpacked(BREAKS.sub("", piece))
        except UNSOUND:
            words = before.rstrip().rpartition("\n")[2][-60:]  # the student's name stands there
            faults.append(DAMAGED.fill(words=quoted(words)))
        else:
            rows[lesson] += found
            sound += 1
    return HandedIn(rows, sound, faults)


def _unpacked(text: str) -> tuple[int, list[Row]]:
    line = LINE.match(text)
    if not line or checksum(line[1]) != line[2]:
        raise ValueError
    data: Any = json.loads(b64decode(line[1] + "==", b"-+"))
    name, lesson, work, time, answers, trials = data
    rows = [
        Row(name, question, value, None, "", tries, hints, "", work, time, typed)
        for question, value, typed, tries, hints in answers
    ]
    for question, rule, seed, values in trials:
        rows += [
            Row(name, question, v, n, rule, seed=seed, work=work) for n, v in enumerate(values, 1)
        ]
    kinds = Row.__annotations__.values()
    if not all(isinstance(*pair) for row in rows for pair in zip(row, kinds, strict=True)):
        raise TypeError
    return int(lesson), rows
