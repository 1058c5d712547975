"""The lines of a lesson's file, which the TOML reader does not keep."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from rules_kernel import RulesError
from rules_kernel.files.toml_files import TRUTH_VALUE
from rules_kernel.text import Text


class Misplaced(RulesError):
    """A fault in one key of a lesson, or of its part with this index."""

    def __init__(self, reason: Text, key: str, part: int | None = None) -> None:
        super().__init__(reason)
        self.key, self.part = key, part


@contextmanager
def in_key(key: str, part: int | None = None) -> Iterator[None]:
    try:
        yield
    except RulesError as error:
        inner = error.key if isinstance(error, Misplaced) else ""
        raise Misplaced(error.reason, inner or key, part) from None


def line_of(fault: Misplaced, text: str) -> int:
    """Of its key; or of its part's heading, if the key is not there."""
    bare = TRUTH_VALUE.sub(lambda hit: "x" + "\n" * hit[0].count("\n"), text).split("\n")
    heading = re.compile(r"\s*\[\[\s*part\s*\]\]", re.IGNORECASE)
    starts = [0, *(n for n, line in enumerate(bare) if heading.match(line)), len(bare)]
    block = 0 if fault.part is None else fault.part + 1
    key = fault.key
    if block >= len(starts) - 1:  # the parts are written inline
        block, key = 0, "part"
    sets = re.compile(rf"\ufeff?\s*(\[\s*(part\.)?)?{re.escape(key)}\s*[=.\]]", re.IGNORECASE)
    lines = range(starts[block], starts[block + 1] if block else len(bare))
    return 1 + next((n for n in lines if sets.match(bare[n])), starts[block])
