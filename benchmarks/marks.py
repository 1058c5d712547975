"""What every benchmark reports, and how two things are timed side by side."""

import statistics
import time
from collections.abc import Callable, Sequence
from typing import NamedTuple

RUNS = 5


class Mark(NamedTuple):
    work: str
    ours: str
    peer: str
    found: str  # usually a ratio
    wanted: str
    met: bool | None  # None: only reported


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def alternating(measures: Sequence[Callable[[], float]], runs: int = RUNS) -> list[float]:
    """The median of each measure. They take turns, so that a busy moment hits them all."""
    rounds = [[measure() for measure in measures] for _run in range(runs)]
    return [statistics.median(figures) for figures in zip(*rounds, strict=True)]


def faster(work: str, ours: float, peer: str, theirs: float, times: float) -> Mark:
    """From both sides' seconds."""
    ratio = theirs / ours
    shown = f"{1000 * ours:,.1f} ms", f"{peer} {1000 * theirs:,.1f} ms"
    return Mark(work, *shown, f"{ratio:.1f}×", f"≥ {times}×", ratio >= times)
