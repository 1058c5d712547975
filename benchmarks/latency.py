"""From a click to changed pixels, and from a slider to a changed picture, in JupyterLab.

Ours are the real lessons with all their cells run. The peer, a bare ipywidgets button that changes
a label, has a window and a kernel of its own, and is clicked after each input of ours. Times are
taken in the page, from the browser's stamp on a real input to the end of the frame that shows it.

A game is played against its bots by pressing the board's buttons at random, half of the time the
likely one. The time runs to the first frame in which the canvas's pixels differ, as an animation
follows on purpose. A press that leaves the picture as it was is not counted.

A lab's slider is moved by the arrow keys, to one end and back; a lab without one has its dropdown
moved. Nothing is warmed up. The time runs to the first frame in which a picture, a chart or a table
of results changed; the slider's own handle and readout do not count. A story is first led to the
point where it shows most, such as a hundred tokens. Chaos's "advice" and For Sale's "overbidding"
have no slider and play hundreds of games, and are left out.

Each figure is from 20 inputs. Bytes are the median of all that the kernel sent for one.
"""

import re
import statistics
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain, cycle, islice
from random import Random

from playwright.sync_api import Locator, Page, expect

from benchmarks.jupyter import Watched, jupyter_lab, run_all, watched
from benchmarks.marks import Mark

INPUTS, TIMES = 20, 3
REST = 0.1  # seconds without a message or a change, after which an input has had its whole effect
PEER = """import ipywidgets as widgets
button, label = widgets.Button(description="Add"), widgets.Label("0")
button.on_click(lambda _button: setattr(label, "value", str(int(label.value) + 1)))
widgets.VBox([button, label])"""
# By game: which widget of the lesson is the explorer, and the labs. A lab has its name, its place
# in the notebook, the label of its control, and the steps up and then down that cover its range.
GAMES: dict[str, tuple[int, list[tuple[str, int, str, int, int]]]] = {
    "fire": (1, [("bets", 1, "Cy bets", 16, 16)]),
    "chaos": (
        1,
        [
            ("lengths", 1, "Board size", 2, 6),
            ("orders", 3, "Explosions", 0, 2),
        ],
    ),
    "for_sale": (
        2,
        [
            ("worth", 2, "Your property", 10, 29),
            ("cheques", 3, "Players", 2, 3),
        ],
    ),
    "rummikub": (2, [("opening", 2, "Points to open", 4, 8), ("joker", 3, "Points to open", 4, 8)]),
    "plague": (1, [("counting", 2, "Ask about", 3, 2)]),
}
# By game: a chapter's name, how often the main button is pressed on the way, and as for a lab.
STORIES = {
    "fire": [
        ("One bet", 2, "Your bet", 10, 20),
        ("Every bet", 3, "Your bet", 10, 20),
        ("The others", 1, "They stop at", 20, 20),
        ("Whole games", 1, "Bold bet", 10, 14),
    ],
    "for_sale": [
        ("One bid", 2, "Your bid", 5, 12),
        ("The others", 0, "Their extra coins", 7, 8),
        ("Overbidding", 1, "Ben's extra coins", 2, 12),
    ],
    "rummikub": [("One rack", 2, "Tiles", 10, 10)],
    "plague": [("One lead", 2, "Your reds", 3, 7)],
}
ANIMATIONS_END = """(story) => Promise.allSettled(
    story.getAnimations({ subtree: true }).map((animation) => animation.finished))"""

Sample = tuple[float, Watched]


def in_view(page: Page, number: int) -> Locator:
    root = page.locator(".rx").nth(number)
    root.evaluate("element => element.scrollIntoView({block: 'center'})")
    page.wait_for_timeout(1500)  # it is built now
    root.evaluate("element => element.scrollIntoView({block: 'center'})")
    return root


def clicks(root: Locator) -> Iterator[Sample]:
    rng, targets = Random(1), root.locator("[data-target]")
    likely = root.locator(".rx-likely")
    # Skip ahead, or Play again. Review never goes away, and a puzzle leaves the page.
    elsewhere = re.compile("Review|puzzle")
    onward = root.locator(".rx-actions button:not(.rx-try):visible", has_not_text=elsewhere)
    for _attempt in range(3 * INPUTS):
        while onward.evaluate_all("buttons => { buttons[0]?.click(); return buttons.length; }"):
            root.page.wait_for_timeout(150)
        among = likely if rng.random() < 0.5 and likely.count() else targets
        box = among.nth(rng.randrange(among.count())).bounding_box()
        assert box
        middle = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        found = watched(root, "canvas", partial(root.page.mouse.click, *middle), REST, True)
        if found.changes:
            yield found.changes[0], found


def slides(root: Locator, label: str, up: int, down: int) -> Iterator[Sample]:
    widget = root.locator(".widget-inline-hbox", has_text=label)
    widget.locator("[role=slider], select").focus()
    keys = chain(["Right"] * up, cycle(["Left"] * down + ["Right"] * down))
    drawn = ".rx-drawn, .rx-result, .bqplot svg"
    parts = drawn if root.locator(drawn).count() else "canvas"
    for key in islice(keys, 3 * INPUTS):
        press = partial(root.page.keyboard.press, f"Arrow{key}")
        found = watched(root, parts, press, REST, first_only=True)
        if found.changes:
            yield found.changes[0], found


def lead_to(story: Locator, chapter: str, presses: int) -> None:
    story.locator(".rx-step", has_text=chapter).click()
    for press in range(presses + 1):
        story.page.wait_for_timeout(500)
        expect(story.locator("[aria-busy]")).to_have_count(0)
        story.evaluate(ANIMATIONS_END)
        if press < presses:
            story.locator(".rx-primary").click()


def summed_up(samples: Iterable[Sample]) -> tuple[float, str]:
    times, found = zip(*samples, strict=True)
    slow = statistics.quantiles(times, n=20, method="inclusive")[-1]
    size = statistics.median(one.bytes for one in found) / 1000
    return slow, f"{slow:.0f} ms (median {statistics.median(times):.0f}), {size:.0f} kB"


def beside(peer: Page, work: str, samples: Iterator[Sample]) -> Mark:
    root, ours, theirs = peer.locator(".widget-vbox"), [], []
    box = root.locator("button").bounding_box()
    assert box
    click = partial(peer.mouse.click, box["x"] + 9, box["y"] + 9)
    for sample in islice(samples, INPUTS):
        found = watched(root, ".widget-label", click, REST)
        ours.append(sample)
        theirs.append((found.changes[0], found))
    assert len(ours) == INPUTS, f"{work}: too few inputs changed anything"
    (slow, shown), (bare, bare_shown) = summed_up(ours), summed_up(theirs)
    ratio = slow / bare
    return Mark(work, shown, f"button {bare_shown}", f"{ratio:.1f}×", f"≤ {TIMES}×", ratio <= TIMES)


def marks() -> Iterator[Mark]:
    yield from marks_on(density=1)
    for mark in marks_on(density=2):
        yield mark._replace(work=f"{mark.work}, on a dense screen")


def marks_on(density: int) -> Iterator[Mark]:
    with jupyter_lab(density) as lab:
        lab.write("peer.ipynb", PEER)
        with lab.notebook("peer.ipynb") as peer:
            run_all(peer)
            for game, (number, labs) in GAMES.items():
                with lab.notebook(f"{game}.ipynb") as page:
                    run_all(page)
                    work = f"click in {game}, 95th percentile"
                    yield beside(peer, work, clicks(in_view(page, number)))
                with lab.notebook(f"{game}_lab.ipynb") as page:
                    run_all(page)
                    for name, presses, label, up, down in STORIES.get(game, ()):
                        lead_to(story := in_view(page, 0), name, presses)
                        work = f"{game} story “{name}”, 95th percentile"
                        yield beside(peer, work, slides(story, label, up, down))
                    for name, place, label, up, down in labs:
                        work = f"{game} lab “{name}”, 95th percentile"
                        yield beside(peer, work, slides(in_view(page, place), label, up, down))
