"""Whether memory, live widgets and the time per click stay flat, in a real kernel.

An explorer's cell is run 100 times in JupyterLab, and the figures after the 100th run are set
against those after the 10th. Memory is the kernel's resident size. A click is timed as in
`latency`, and the median of 16 counts.

Then an explorer of Chaos, with its timeline and its branches open, takes 5,000 moves and undos.
They go in as the messages that a browser sends, and are timed in processor time, with the painting.
The last thousand are set against the first. Every move is kept on a branch by design, so memory is
judged by what a click adds.
"""

import gc
import statistics
import time
from collections.abc import Iterator
from functools import partial
from random import Random

import psutil
from ipywidgets.widgets.widget import _instances
from playwright.sync_api import Page

import rules_explorer as rx
from benchmarks.jupyter import jupyter_lab, watched
from benchmarks.marks import Mark
from rules_explorer.explorer.explorer import Explorer

RUNS, EARLY_RUN, CLICKS, SAMPLE = 100, 10, 5_000, 1_000
MOST_GROWTH, MOST_SLOWING, MOST_KILOBYTES_A_CLICK = 1.1, 1.5, 4
CELL = 'import rules_explorer as rx\nrx.explore("chaos", study=True, show="timeline")'
COUNT = "from ipywidgets.widgets import widget\nprint(len(widget._instances))"


def flat(work: str, early: float, late: float, unit: str, most: float) -> Mark:
    shown = f"{late:,.1f} {unit}".replace(".0 ", " "), f"{early:,.1f} {unit}".replace(".0 ", " ")
    ratio = late / early
    return Mark(
        work, shown[0], f"early on {shown[1]}", f"{ratio:.2f}×", f"≤ {most}×", ratio <= most
    )


def run_cell(page: Page, number: int) -> str:
    cell = page.locator(".jp-Cell").nth(number)
    cell.locator(".cm-content").focus()
    watched(cell, "", partial(page.keyboard.press, "Control+Enter"), rest=0.06)
    return cell.locator(".jp-OutputArea").inner_text()


def click_milliseconds(page: Page, count: int) -> float:
    """The median, over presses of a cell of the board and of Undo in turn."""
    root, times = page.locator(".rx"), []
    for button in [root.locator("[data-target=b2]"), root.get_by_text("Undo")] * (count // 2):
        times.append(watched(root, "canvas", button.click, 0.1, first_only=True).changes[0])
    return statistics.median(times)


def rerun_marks() -> Iterator[Mark]:
    figures = []
    with jupyter_lab() as lab:
        lab.write("again.ipynb", COUNT, CELL)
        with lab.notebook("again.ipynb") as page:
            for run in range(1, RUNS + 1):
                run_cell(page, 1)
                if run in (EARLY_RUN, RUNS):
                    click = click_milliseconds(page, 16)
                    size = lab.newest_kernel().memory_info().rss / 1e6
                    figures.append((size, int(run_cell(page, 0)), click))
    sizes, counts, clicks = zip(*figures, strict=True)
    after = f"after {RUNS} runs of a cell"
    yield flat(f"kernel's memory {after}", sizes[0], sizes[1], "MB", MOST_GROWTH)
    yield flat(f"live widgets {after}", counts[0], counts[1], "widgets", 1)
    yield flat(f"click to pixels {after}", clicks[0], clicks[1], "ms", MOST_SLOWING)


def click(view: Explorer, rng: Random) -> float:
    """A move, or two times in five an undo, with all that follows. In milliseconds."""
    began = time.process_time()
    moves = [target.id for target in view.stage.scene.targets if target.move]
    if not view.undo.disabled and (not moves or rng.random() < 0.4):
        view.undo.click()
    else:
        view.stage.receive({"press": rng.choice(moves), "stamp": view.stage.stamp})
    taken = time.process_time() - began
    view.prompts["skip"].click()
    assert not view.problem.value
    return 1000 * taken


def move_marks() -> Iterator[Mark]:
    view, rng = rx.explore("chaos", study=True, show=["timeline", "branches"]), Random(1)
    view._repr_mimebundle_()
    view.stage.painter.repaint()  # as when a browser has arrived
    times, sizes, counts = [], [], []
    for _sample in range(CLICKS // SAMPLE):
        times.append(statistics.median(click(view, rng) for _n in range(SAMPLE)))
        gc.collect()
        sizes.append(psutil.Process().memory_info().rss)
        counts.append(len(_instances))
    after = f"after {CLICKS:,} moves and undos"
    yield flat(f"live widgets {after}", counts[0], counts[-1], "widgets", 1)
    yield flat(f"kernel's time for a click {after}", times[0], times[-1], "ms", MOST_SLOWING)
    each = (sizes[-1] - sizes[0]) / (CLICKS - SAMPLE) / 1000
    found, wanted = f"{each:.1f} kB a click", f"< {MOST_KILOBYTES_A_CLICK} kB"
    late, early = f"{sizes[-1] / 1e6:.0f} MB", f"early on {sizes[0] / 1e6:.0f} MB"
    yield Mark(f"memory {after}", late, early, found, wanted, each < MOST_KILOBYTES_A_CLICK)


def marks() -> Iterator[Mark]:
    yield from rerun_marks()
    yield from move_marks()
