"""Work that comes back as lines of text, among whatever a chat puts around them."""

import json
import textwrap
from base64 import b64encode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules_explorer.course.markbook.hand_in_lines import checksum, read_lines
from rules_explorer.course.markbook.sheets import MOST_BYTES
from rules_kernel import RulesError


def packed(*parts):
    data = b64encode(json.dumps(parts, ensure_ascii=False).encode(), b"-+").decode().rstrip("=")
    return f"RX1={data}={checksum(data)}"


def line_of(name, value=32):
    answers, trials = [["3a", value, "8*4", 1, 0]], [["haul", "50", "", [0, 60]]]
    return f"{name}: " + packed(name, 3, "bcdfghjk", "2027-01-02T08:00:00Z", answers, trials)


CHATS = [
    "[02/01/2027, 18:04] +44 7700 900123: {}",
    "Ana, [2 Jan 2027 at 18:04]\n\u200f{}\u200e\nthanks!! 🙂",
    '"{}",2027-01-02,submitted',
    "*{}*(edited)",
    "{}abc123",
]


@given(st.lists(st.tuples(st.sampled_from(CHATS), st.booleans(), st.text(min_size=1)), max_size=30))
def test_every_line_is_found_among_a_chats_noise_even_when_mail_wraps_it(messages):
    pasted = []
    for chat, is_wrapped, name in messages:
        line = line_of(name).rpartition(": ")[2]
        pasted.append(chat.format("\r\n> ".join(textwrap.wrap(line, 40)) if is_wrapped else line))
    rows, sound, faults = read_lines("Miss, is this right?\n" + "\n".join(pasted))
    assert (sound, faults) == (len(messages), [])
    found = [(row.student, row.value, row.trial) for row in rows.get(3, [])]
    assert found == [(name, *v) for *_, name in messages for v in ((32, None), (0, 1), (60, 2))]


@given(st.data())
def test_a_changed_or_shortened_line_is_named_and_the_others_are_read(data):
    line = line_of("Ben")
    at = data.draw(st.integers(len("Ben: RX1="), len(line) - 1))
    changed = line[:at] + ("b" if line[at] == "a" else "a") + line[at + 1 :]
    damaged = data.draw(st.sampled_from([line[:at] + "…", changed]))
    rows, sound, faults = read_lines("\n".join([line_of("Ana"), damaged, line_of("سارا")]))
    assert (sound, {row.student for row in rows[3]}) == (2, {"Ana", "سارا"})
    assert len(faults) == 1
    assert "Ben" in str(faults[0])


@pytest.mark.parametrize(
    "parts",
    [
        (),
        (None, 3, "w", "", [["3a", 1, "", 1, 0]], []),
        ("A", "three", "w", "", [], []),
        ("A", 3, "w", "", [["3a", [1], "", 1, 0]], []),
        ("A", 3, "w", "", [], [["haul", "50", "", 7]]),
        ("A", float("inf"), "w", "", [], []),
    ],
)
def test_a_line_that_holds_no_work_is_a_damaged_line(parts):
    rows, sound, faults = read_lines(packed(*parts))
    assert (dict(rows), sound, len(faults)) == ({}, 0, 1)


def test_too_long_a_paste_is_refused():
    with pytest.raises(RulesError, match="shorten"):
        read_lines("x" * (MOST_BYTES + 1))
