"""From page to page in the app, beside one bare canvas on a stock Voilà.

The time is taken in the page, from the start of navigation until its first panel has a control
and, if that panel has a board, the board is painted. The peer imports only ipycanvas, runs on a
Voilà of its own with none of our settings, and counts until its canvas is painted.

Each side has one tab, whose cache is warm. Each visit comes straight from the page before, which
is still open, and which a person would have looked at for a few seconds. That is when our spare
kernel starts. The last row leaves no such time. A shared machine's speed drifts, so the two sides
take turns, and each page is set against the peer's visits just before and after it. The median of
those ratios counts. The projects are code to read, and left out.

python -m benchmarks.arrival [PATTERN...]    (only the pages that match, such as "*_lab.ipynb")
"""

import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

from playwright.sync_api import Page, sync_playwright

from benchmarks.marks import Mark
from rules_explorer.serve.launch import files_in, packaged_lessons
from tests.browser.pages import Server
from tests.browser.programs import QUIET, chromium, write_notebook

PEER = """import ipycanvas
canvas = ipycanvas.Canvas(width=720, height=440)
canvas.on_client_ready(lambda: canvas.fill_rect(0, 0, 720, 440))
canvas"""
IS_READY = """(isOurs) => {
    const root = isOurs ? document.querySelector(".rx") : document;
    const canvas = root?.querySelector("canvas:not(.bqplot canvas)");
    const isPainted = canvas?.width && canvas.getContext("2d").getImageData(60, 60, 1, 1).data[3];
    const hasControl = root?.querySelector("button, input, select");
    return (isOurs ? hasControl && (isPainted || !canvas) : isPainted) && performance.now();
}"""
NOTHING_TO_PLAY = {"start", "index", "projects"}
GAMES_TIMES, OTHERS_TIMES = 0.7, 1.0
LOOKING, VISITS = 3.0, 3  # seconds on each page, and visits to each


def visit(page: Page, server: Any, name: str, looking: float = LOOKING) -> float:
    page.goto(f"{server.url}/voila/render/{name}", wait_until="commit")
    ready = page.wait_for_function(IS_READY, arg=name != "peer.ipynb", timeout=60_000)
    seconds = float(ready.json_value()) / 1000
    page.wait_for_timeout(1000 * looking)
    return seconds


def stock_voila(home: Path) -> Any:
    server = Server("app", home)  # type: ignore[no-untyped-call]
    server.folder.mkdir(parents=True)
    write_notebook(server.folder / "peer.ipynb", [PEER])
    server.arguments = [sys.executable, "-m", "voila", server.folder, *server.arguments[6:]]
    return server


def marks(patterns: Sequence[str] = ("*.ipynb",), visits: int = VISITS) -> Iterator[Mark]:
    names = [
        path.as_posix()
        for path in files_in(packaged_lessons())
        if any(Path("/", path).match(pattern) for pattern in patterns)
        and not NOTHING_TO_PLAY & {path.stem, path.parent.name}
    ]
    start: Any = Server
    with (
        tempfile.TemporaryDirectory() as home,
        start("app", Path(home)) as server,
        stock_voila(Path(home, "stock")) as stock,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        tab, other = (browser.new_page(viewport={"width": 1366, "height": 660}) for _n in "ab")
        for name in "fire_lab.ipynb", "fire_play.ipynb":  # to fill the caches
            visit(tab, server, name)
            before = visit(other, stock, "peer.ipynb", 0.5)
        for name, is_hasty in [*((name, False) for name in names), ("fire_play.ipynb", True)]:
            pairs = []
            for _visit in range(visits):
                if is_hasty:
                    visit(tab, server, name, 0)
                ours, after = visit(tab, server, name), visit(other, stock, "peer.ipynb", 0.5)
                pairs.append((ours, (before + after) / 2))
                before = after
            yield mark(name, pairs, is_hasty)


def mark(name: str, pairs: Sequence[tuple[float, float]], is_hasty: bool) -> Mark:
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    ratio = statistics.median(one / other for one, other in pairs)
    shown = f"{ours:.2f} s", f"one canvas {theirs:.2f} s", f"{ratio:.2f}×"
    if is_hasty:
        return Mark(f"open {name} with no time between pages", *shown, "", None)
    most = OTHERS_TIMES if "course/" in name or "_lab" in name else GAMES_TIMES
    return Mark(f"open {name}", *shown, f"≤ {most}×", ratio <= most)


if __name__ == "__main__":
    for row in marks(sys.argv[1:] or ["*.ipynb"]):
        print(*row, sep=" | ", flush=True)
