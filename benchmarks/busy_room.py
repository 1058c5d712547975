"""A room at its busiest: thirty students start their heaviest work at the same moment.

Meanwhile another student answers, and the teacher pauses the class. We time the answer until her
page has it, and Pause until the last of the thirty pages has it. The same is timed in an idle room.
All are clients that send what a page sends. Linux only.
"""

import itertools
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from benchmarks.live_class import ROOM, TIMES, Class, Client
from benchmarks.marks import Mark

ROUNDS, STEPS, MOST_MEGABYTES = 12, 100, 500
_wrong_answers = itertools.count(2000)


def _hear(phone: Any, words: str) -> float:
    """When the server first sends these words. The phone only listens, as a page does."""
    while words.encode() not in phone.socket.recv():
        pass
    return time.perf_counter()


def _press(label: str) -> Callable[[Any], None]:
    return lambda phone: phone.click(label)


def _play_a_while(phone: Any) -> None:
    """Two rounds or so of the lesson's game, so that there is something to review."""
    boards = (id for id, model in phone.models.items() if "chip 100" in str(model.get("board")))
    id = next(boards)
    for step in range(STEPS):
        board, (alarm, _wait) = phone.models[id]["board"], phone.models[id]["alarm"]
        press = {"stamp": board["stamp"], "press": ["chip 100", "bet", "oven", "stop"][step % 4]}
        phone.tell(id, {"tick": alarm} if alarm else press)
        time.sleep(0.02)  # the server limits a page's messages
    phone.click("Review")


def _review(phone: Any) -> None:
    """Open the review afresh, and ask for its first part as page/graph.js does."""
    if not any("plot" in model for model in phone.models.values()):
        _play_a_while(phone)
    phone.click("Close review")
    phone.click("Review")
    graph = [id for id, model in phone.models.items() if "plot" in model][-1]
    assert phone.models[graph]["plot"]["moves"] > 10
    phone.tell(graph, {"tick": phone.models[graph]["alarm"]})


# The work, its lesson, and how a phone starts it.
WORK = [
    ("400 games each", 7, _press("Play 400 games")),
    ("10,000 trials each", 7, _press("Run 10,000 trials")),
    ("a hint each", 3, _press("Hint")),
    ("a review each", 8, _review),
]


class Room:
    def __init__(self, live: Any, lesson: int, threads: ThreadPoolExecutor) -> None:
        self.threads, self.question = threads, f"{lesson}b"
        self.phones = list(threads.map(lambda n: Client(live).join(f"Student {n}"), range(ROOM)))
        for phone in self.phones:
            phone.answer(f"{lesson}guess", "0.5")  # which opens the simulation
            phone.see_every_part()
        self.other, self.teacher = Client(live).join("Other"), Client(live).open(live.teacher)
        self.teacher.click(f"Exercise {self.question} · 0")

    def answer_delay(self) -> float:
        value, began = next(_wrong_answers) / 10_000 + 0.00001, time.perf_counter()
        self.other.answer(self.question, f"{value:.5f}")
        return _hear(self.teacher, f"{value:.5f}") - began

    def pause_delay(self) -> float:
        began = time.perf_counter()
        self.teacher.click("Pause everyone")
        heard = max(self.threads.map(lambda phone: _hear(phone, "Paused. Look up"), self.phones))
        self.teacher.click("Carry on")
        return heard - began

    def delays(self, start: Callable[[Any], None]) -> list[float]:
        """The medians, in seconds. The room starts its work afresh before each probe."""
        found: list[list[float]] = [[], []]
        for _round in range(ROUNDS):
            for times, probe in zip(found, (self.answer_delay, self.pause_delay), strict=True):
                time.sleep(random.uniform(0.25, 0.45))  # so that it falls anywhere in the beat
                list(self.threads.map(start, self.phones))
                times.append(probe())
        return [statistics.median(times) for times in found]


def marks() -> Iterator[Mark]:
    for work, lesson, start in WORK:
        with (
            tempfile.TemporaryDirectory() as home,
            Class(Path(home), f"--lesson={lesson}") as live,
            ThreadPoolExecutor(ROOM) as threads,
        ):
            room = Room(live, lesson, threads)
            idle = room.delays(lambda phone: phone.send("kernel_info_request"))
            busy = room.delays(start)
            for what, calm, ours in zip(("an answer", "Pause"), idle, busy, strict=True):
                shown = f"{1000 * ours:.0f} ms", f"idle {1000 * calm:.0f} ms", f"{ours / calm:.1f}×"
                yield Mark(f"{what}, during {work}", *shown, f"≤ {TIMES}×", ours <= TIMES * calm)
            status = Path(f"/proc/{live.process.pid}/status").read_text()
            peak = int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
            wanted = f"≤ {MOST_MEGABYTES} MB", peak <= MOST_MEGABYTES
            yield Mark(f"most memory, during {work}", f"{peak:.0f} MB", "", "", *wanted)
