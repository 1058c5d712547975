"""The times in a sheet, written so that a later one sorts later."""

import re
import warnings
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from rules_explorer.course.markbook.headings import folded

OURS = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d+Z")
SERIAL, SERIAL_EPOCH = re.compile(r"\d{5}(\.\d+)?"), datetime(1899, 12, 30)
DAY_OR_MONTH = re.compile(r"(\d\d?)[-/.](\d\d?)[-/.]\d")
LONGEST_TIME = 60


def read_times(typed: Iterable[str]) -> tuple[dict[str, str], bool]:
    """Each time, or "" if it is none; and whether their order hangs on what 1/2/2026 means."""
    texts = {text: _plain(text) for text in typed if text}
    dates = [found for text in texts.values() if (found := DAY_OR_MONTH.match(text))]
    ways = [first for first in (False, True) if all(int(date[1 + first]) <= 12 for date in dates)]
    read = [
        {text: text if OURS.fullmatch(text) else _read(bare, way) for text, bare in texts.items()}
        for way in (ways if dates else [False])
    ]
    if len({tuple(sorted(texts, key=times.__getitem__)) for times in read}) != 1:
        return dict.fromkeys(texts, ""), True
    return read[0], False


def _plain(text: str) -> str:
    digits = re.sub(r"\d", lambda digit: str(int(digit[0])), text[: LONGEST_TIME + 1])
    # dateutil would read GMT+1 as POSIX does, an hour behind.
    return re.sub(r"(?:GMT|UTC) ?(?=[+-])", "", digits.upper())


def _read(text: str, day_first: bool) -> str:
    from dateutil import parser

    if len(text) > LONGEST_TIME or not re.search(r"\d[-/.:]\d|\d{4}", text):
        return ""
    for persian, english in ("قبل از ?ظهر|ق\\.ظ\\.?", "am"), ("بعد ?از ?ظهر|ب\\.ظ\\.?", "pm"):
        text = re.sub(persian, english, folded(text)) if re.search(persian, text) else text
    try:
        if SERIAL.fullmatch(text):
            time = SERIAL_EPOCH + timedelta(days=float(text))
        else:
            with warnings.catch_warnings(action="ignore"):  # about the names of time zones
                day_first = day_first and bool(DAY_OR_MONTH.match(text))
                time = parser.parse(text, default=datetime(2000, 1, 1), dayfirst=day_first)
        time = time.astimezone(UTC) if time.tzinfo else time
    except (ValueError, ArithmeticError):
        return ""
    return time.replace(tzinfo=None).isoformat(timespec="microseconds") + "Z"
