"""Run All Cells in JupyterLab, for every lesson, beside a notebook that shows one canvas.

Each run has a new page and a new, idle kernel. The time is taken inside the page, from the click
on the menu to the last frame in which the notebook gained an element or a canvas was painted.
The peer imports the libraries that a lesson's kernel can load, and not the servers. It is run
before every fourth lesson. The whole round is made three times, and each notebook's median counts.
Memory is the peak resident size of the kernel's process, sampled every 10 ms.
"""

import statistics
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Any

from benchmarks.jupyter import Lab, jupyter_lab, run_all
from benchmarks.marks import Mark
from rules_explorer.course.lessons import TOPICS, file_stem

GAMES = "fire", "chaos", "for_sale", "rummikub", "plague"
LESSONS = [
    *GAMES,
    *(f"{game}_lab" for game in GAMES),
    *(f"course/{file_stem(number + 1)}" for number in range(len(TOPICS))),
]
PEER = """import anywidget, bqplot, ipycanvas, ipywidgets, markupsafe, numpy, pandas, PIL.Image
canvas = ipycanvas.Canvas(width=720, height=440)
canvas.on_client_ready(lambda: canvas.fill_rect(0, 0, 720, 440))
canvas"""
ROUNDS, TIMES, MOST_MEGABYTES = 3, 3, 250


def peak_megabytes(process: Any, done: Event) -> float:
    peak = 0
    while not done.wait(0.01):
        peak = max(peak, process.memory_info().rss)
    return peak / 1e6


def run(lab: Lab, name: str) -> tuple[float, float]:
    """Seconds and megabytes."""
    with lab.notebook(f"{name}.ipynb") as page, ThreadPoolExecutor() as threads:
        done = Event()
        peak = threads.submit(peak_megabytes, lab.newest_kernel(), done)
        try:
            seconds = run_all(page).changes[-1] / 1000
        finally:
            done.set()
        return seconds, peak.result()


def summed_up(runs: list[tuple[float, float]]) -> tuple[float, float]:
    seconds, megabytes = zip(*runs, strict=True)
    return statistics.median(seconds), max(megabytes)


def marks() -> Iterator[Mark]:
    runs = defaultdict(list)
    with jupyter_lab() as lab:
        lab.write("peer.ipynb", PEER)
        for number, name in enumerate(LESSONS * ROUNDS):
            if number % 4 == 0:
                runs["peer"].append(run(lab, "peer"))
            runs[name].append(run(lab, name))
    theirs, their_size = summed_up(runs.pop("peer"))
    for name, found in runs.items():
        seconds, size = summed_up(found)
        yield Mark(
            f"run all of {name}",
            f"{seconds:.1f} s, {size:.0f} MB",
            f"one canvas {theirs:.1f} s, {their_size:.0f} MB",
            f"{seconds / theirs:.1f}×",
            f"≤ {TIMES}×, < {MOST_MEGABYTES} MB",
            seconds <= TIMES * theirs and size < MOST_MEGABYTES,
        )
