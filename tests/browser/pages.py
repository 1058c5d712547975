"""Starting our servers, and using a board as a person would."""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import suppress

import psutil
from PIL import Image
from playwright.sync_api import expect

from rules_explorer.serve.launch import packaged_lessons
from tests.browser.programs import free_port

expect.set_options(timeout=40_000)
# What to press, as ends of CSS selectors, and what the story then says.
FIRST_MOVES = {
    "fire": (['="chip 100"', '="bet"'], "Ana bets 100"),
    "chaos": (['="b2"'], "Blue places a piece on b2"),
    "for_sale": (['^="offer "'], r"Ana puts property \d+ up"),
    "plague": (['^="play "'], "Ana leads (red|green|blue)"),
    "rummikub": (['="draw"'], "Ana lays nothing, and so draws"),
}
DRAWN_TO_MEASURE = """() => [...document.querySelectorAll(".rx-layer")].every((layer) =>
    layer.clientWidth >= 600 ? layer.dataset.width == 720 :
    !layer.clientWidth || Math.abs(layer.dataset.width - layer.clientWidth) <= 6)"""
TURN_TO_ITS_PART = """(panel) => {
    if (!panel.closest(".rx-away")) return;
    const before = (it) => panel.compareDocumentPosition(it) & Node.DOCUMENT_POSITION_PRECEDING;
    const part = [...document.querySelectorAll(".jp-RenderedMarkdown h2")].filter(before).length;
    document.querySelectorAll(".rx-ways details a")[part].click();
}"""


class Server:
    """`rules-explorer lab` or `app` on this machine, with no settings or trust from before.

    After `stop`, `start` brings it back on the same home and port.
    """

    def __init__(self, command, home, python=sys.executable, port=None, options=()):
        port = self.port = port or free_port()
        self.home, self.folder, self.log = home, home / "lessons", home / "server.log"
        self.url = f"http://127.0.0.1:{port}"
        local = ["--allow-root", "--ip=127.0.0.1"] if command == "lab" else ["--Voila.ip=127.0.0.1"]
        self.arguments = [python, "-m", "rules_explorer", command, "--folder", self.folder]
        self.arguments += ["--no-browser", f"--port={port}", *local, *options]
        self.env = os.environ | {f"JUPYTER_{k}_DIR": str(home / k) for k in ("CONFIG", "DATA")}
        self.env["PATH"] = os.path.dirname(python) + os.pathsep + self.env["PATH"]

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                self.arguments, cwd=self.home, env=self.env, stdout=log, stderr=log
            )
        for _attempt in range(600):
            if found := re.search(r"http://127\.0\.0\.1:\d+/\S*", self.log.read_text()):
                self.first_url, self.token = found[0], found[0].partition("token=")[2]
                return self
            assert self.process.poll() is None, self.log.read_text()
            time.sleep(0.1)
        self.process.kill()
        raise TimeoutError(self.log.read_text())

    def stop(self):
        self.process.terminate()
        self.process.wait(60)

    __enter__ = start

    def __exit__(self, *_error):
        self.stop()


def close_kernels(server):
    def call(path, method):
        url = f"{server.url}/api/{path}?token={server.token}"
        with urllib.request.urlopen(urllib.request.Request(url, method=method)) as reply:
            return reply.read()

    for session in json.loads(call("sessions", "GET")):
        call(f"sessions/{session['id']}", "DELETE")


def kernels_of(pid):
    """The process ids of the kernels that a server, or a hub's servers, have running."""
    found = set()
    for child in psutil.Process(pid).children(recursive=True):
        with suppress(psutil.Error):
            if "ipykernel_launcher" in child.cmdline():
                found.add(child.pid)
    return found


def kernel_of(page, pid):
    """The process of the kernel behind a page of the app."""
    name = json.loads(page.locator("#jupyter-config-data").text_content())["kernelId"]
    kernels = map(psutil.Process, kernels_of(pid))
    return next(kernel for kernel in kernels if name in " ".join(kernel.cmdline()))


def wait_until(page, holds):
    for _attempt in range(400):
        if holds():
            return
        page.wait_for_timeout(100)
    raise TimeoutError


def hold_up_other_hosts(page):
    """Requests to another host hang, as behind a school's filter. They are listed as they come."""
    asked = []
    elsewhere = re.compile(r"^https?://(?!127\.0\.0\.1[:/])")
    page.context.route(elsewhere, lambda route: asked.append(route.request.url))
    return asked


def open_in_lab(page, server, notebook):
    shutil.copy(packaged_lessons() / notebook, server.folder / notebook)
    page.goto(f"{server.url}/lab/tree/{notebook}?token={server.token}&reset")
    expect(page.locator(".jp-Notebook:visible .jp-Cell").first).to_be_visible()


def run_all(page):
    expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
    page.get_by_role("menuitem", name="Run", exact=True).click()
    page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True).click()
    expect(page.locator(".rx").first).to_be_attached()
    expect(page.locator(".jp-InputPrompt", has_text="*")).to_have_count(0)


def open_in_app(page, server, notebook):
    page.goto(f"{server.url}/voila/render/{notebook}")
    expect(page.locator(".rx").first).to_be_visible()


def bring_into_view(panel):
    """A panel is only built when it comes near the window."""
    expect(panel).to_be_attached()
    # The app draws its panels in any order, so one's number is right only when all are there.
    app = panel.page.locator("#rendered_cells")
    expect(app.get_by_text("Loading widget...", exact=True)).to_have_count(0)
    panel.evaluate(TURN_TO_ITS_PART)
    expect(panel.locator("xpath=ancestor::*[contains(@class, 'rx-away')]")).to_have_count(0)
    for _before_and_after_it_grows in range(2):
        panel.evaluate("element => element.scrollIntoView({block: 'center'})")
        expect(panel.locator("rx-lookout")).to_have_count(0)


class Board:
    """The widget that is the `number`-th on the page, counted from 0."""

    def __init__(self, page, number):
        self.page, self.root = page, page.locator(".rx").nth(number)
        self.banner = self.root.locator(".rx-banner")
        self.side = self.root.locator(".rx-page")
        self.position = self.root.locator(".rx-position")
        self.canvas, self.layer = self.root.locator("canvas"), self.root.locator(".rx-layer")
        bring_into_view(self.root)

    def target(self, name):
        return self.root.locator(f'[data-target="{name}"]')

    def button(self, label):
        return self.root.get_by_role("button", name=label, exact=True).locator("visible=true")

    def press(self, *names):
        for name in names:
            self.target(name).click()

    def picture(self):
        """The canvas's own pixels, one to a unit of the scene."""
        url = self.canvas.evaluate("canvas => canvas.toDataURL()")
        with urllib.request.urlopen(url) as data:
            image = Image.open(io.BytesIO(data.read())).convert("RGB")
        width = int(self.layer.get_attribute("data-width"))
        return image.resize((width, round(image.height * width / image.width)), Image.BOX)

    def expect_colour(self, x, y, colour):
        """Wait until the point (x, y) of the scene has this "#rrggbb" colour."""
        has_colour = """([canvas, x, y, wanted]) => {
            const { width } = canvas.closest(".rx-stage").querySelector(".rx-layer").dataset;
            const at = [x, y].map((units) => units * canvas.width / width);
            const found = canvas.getContext("2d").getImageData(...at, 1, 1).data;
            return wanted.every((value, index) => Math.abs(found[index] - value) < 8);
        }"""
        wanted = list(bytes.fromhex(colour[1:]))
        self.page.wait_for_function(has_colour, arg=[self.canvas.element_handle(), x, y, wanted])


def play_from_the_front_door(page, game):
    """One click on the start page, and the game's board is there."""
    page.get_by_role("link", name="Play", exact=True).and_(
        page.locator(f'[href*="{game}_play.ipynb"]')
    ).click()


def make_a_move(page, game):
    """The first decision of an unseeded game, whatever was dealt. The story must tell of it."""
    board = Board(page, 0)
    targets, told = FIRST_MOVES[game]
    for target in targets:
        board.root.locator(f"[data-target{target}]").first.click()
    expect(board.side).to_contain_text(re.compile(told))
