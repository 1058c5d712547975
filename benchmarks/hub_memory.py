"""The memory of a hub with one student and with ten: python -m benchmarks.hub_memory

Each student signs in with a real browser, and keeps a game's lesson and its lab open. Linux only.
"""

import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from rules_kernel.game import games
from tests.browser.programs import QUIET, chromium
from tests.browser.school import Hub, running_hub

STUDENTS = [f"student{number}" for number in range(10)]


def megabytes(hub: Hub) -> tuple[float, int]:
    """Of the hub and all that it started, with shared pages counted once (PSS); and its kernels."""
    root = psutil.Process(hub.pid)
    processes = [root, *root.children(recursive=True)]
    kernels = sum("ipykernel_launcher" in process.cmdline() for process in processes)
    return sum(process.memory_full_info().pss for process in processes) / 1e6, kernels


def attend(hub: Hub, browser: Browser, name: str, game: str) -> None:
    context = browser.new_context()
    context.set_default_timeout(300_000)
    page = context.new_page()
    hub.sign_in(page, name)
    page.get_by_role("heading", name="Rules Explorer").wait_for()
    for tab, lesson in (page, game), (context.new_page(), f"{game}_lab"):
        tab.goto(f"{hub.url}/user/{name}/voila/render/{lesson}.ipynb")
        tab.locator(".rx").first.wait_for()


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as home,
        running_hub(Path(home), STUDENTS) as hub,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        print("students  kernels  MB")
        print("{0:8}  {2:7}  {1:.0f}".format(0, *megabytes(hub)), flush=True)
        for count, name in enumerate(STUDENTS, 1):
            attend(hub, browser, name, list(games())[count % len(games())])
            used, kernels = megabytes(hub)
            print(f"{count:8}  {kernels:7}  {used:.0f}", flush=True)


if __name__ == "__main__":
    main()
