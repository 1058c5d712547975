"""A real JupyterLab in Chromium, with a stopwatch inside each page."""

import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

import psutil
from playwright.sync_api import Browser, Locator, Page, expect, sync_playwright

from tests.browser.pages import Server
from tests.browser.programs import QUIET, chromium, write_notebook


class Watched(NamedTuple):
    changes: list[float]  # milliseconds from the input to each frame that showed a change
    bytes: int  # from the kernel to the page
    messages: int


def watched(
    root: Locator, parts: str, act: Callable[[], object], rest: float, first_only: bool = False
) -> Watched:
    """What `act` does to the `parts` of `root`, until nothing has happened for `rest` seconds."""
    root.evaluate("(root, given) => startWatch(root, ...given)", [parts, first_only])
    act()
    return Watched(**root.page.evaluate("endWatch", round(rest / 0.02)))


class Lab:
    def __init__(self, server: Any, browser: Browser, density: int) -> None:
        self.server = server
        self.windows = [
            browser.new_context(
                viewport={"width": 1366, "height": 768}, device_scale_factor=density
            )
            for _n in "ab"
        ]
        for window in self.windows:
            window.add_init_script(path=Path(__file__).with_name("stopwatch.js"))
        self._opened = 0

    def write(self, name: str, *cells: str) -> None:
        write_notebook(self.server.folder / name, cells)

    @contextmanager
    def notebook(self, name: str) -> Iterator[Page]:
        """In a page and a workspace of its own, with a new kernel that has run nothing."""
        self._opened += 1
        url, token = self.server.url, {"token": self.server.token}
        # A second tab in one window would leave the first hidden, and slow to paint.
        window = next(window for window in self.windows if not window.pages)
        page = window.new_page()
        page.goto(f"{url}/lab/workspaces/{self._opened}/tree/{name}?token={self.server.token}")
        expect(page.locator(".jp-Notebook:visible .jp-Cell").first).to_be_visible()
        expect(page.locator("#jp-main-statusbar")).to_contain_text("Idle")
        yield page
        page.close()
        for session in window.request.get(f"{url}/api/sessions", params=token).json():
            if session["path"] == name:
                window.request.delete(f"{url}/api/sessions/{session['id']}", params=token)

    def newest_kernel(self) -> Any:
        children = psutil.Process(self.server.process.pid).children()
        kernels = [child for child in children if "ipykernel_launcher" in child.cmdline()]
        return max(kernels, key=lambda kernel: kernel.create_time())


def run_all(page: Page) -> Watched:
    page.get_by_role("menuitem", name="Run", exact=True).click()
    command = page.locator(".lm-Menu").get_by_text("Run All Cells", exact=True)
    found = watched(page.locator(".jp-Notebook:visible"), "", command.click, rest=0.5)
    assert not page.locator(".jp-InputPrompt", has_text="*").count()
    assert not page.locator("[data-mime-type$=error], [data-mime-type$=stderr]").count()
    assert not page.get_by_text("Loading widget").count()
    return found


@contextmanager
def jupyter_lab(density: int = 1) -> Iterator[Lab]:
    start: Any = Server
    with (
        tempfile.TemporaryDirectory() as home,
        start("lab", Path(home)) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        yield Lab(server, browser, density)
