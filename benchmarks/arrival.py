"""From a link to something to play, for every page of the app, beside one bare canvas.

Each visit has a new browser context, so nothing is cached, and a new kernel. The time is taken in
the page, from the start of navigation until its first panel has a control and, if that panel has a
board, the board is painted. The peer imports only ipycanvas, and counts until its canvas is
painted. A shared machine's speed drifts, so each page is set against the peer's visits just before
and after it. Ours are visited once each, being many. The projects are code to read, and left out.
"""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, sync_playwright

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
TIMES = 1.5


def visit(browser: Browser, server: Any, name: str) -> float:
    with browser.new_context(viewport={"width": 1366, "height": 660}) as window:
        page = window.new_page()
        page.goto(f"{server.url}/voila/render/{name}", wait_until="commit")
        ready = page.wait_for_function(IS_READY, arg=name != "peer.ipynb", timeout=60_000)
        seconds = float(ready.json_value()) / 1000
        page.goto("about:blank")  # which ends the kernel
        page.wait_for_timeout(500)
        return seconds


def marks() -> Iterator[Mark]:
    names = [
        path.as_posix()
        for path in files_in(packaged_lessons())
        if path.suffix == ".ipynb" and not NOTHING_TO_PLAY & {path.stem, path.parent.name}
    ]
    start: Any = Server
    with (
        tempfile.TemporaryDirectory() as home,
        start("app", Path(home)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        write_notebook(server.folder / "peer.ipynb", [PEER])
        before = visit(browser, server, "peer.ipynb")
        for name in names:
            ours, after = visit(browser, server, name), visit(browser, server, "peer.ipynb")
            theirs, before = (before + after) / 2, after
            shown = f"{ours:.1f} s", f"one canvas {theirs:.1f} s", f"{ours / theirs:.2f}×"
            yield Mark(f"open {name}", *shown, f"≤ {TIMES}×", ours <= TIMES * theirs)
