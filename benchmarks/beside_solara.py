"""What a page of lesson 3 costs in the live class and on Solara's server, as `live_class` counts.

    pip install -e ".[test]" "solara[assets]==1.58.2" "ipyvue<2" "ipyvuetify<2"
    python -m benchmarks.beside_solara    # in an environment of its own

Those versions fit the assets that let Solara work with no internet. The two servers take turns.
"""

import os
import subprocess
import sys
import time
from statistics import median
from types import SimpleNamespace

import psutil
from playwright.sync_api import Page, sync_playwright

from benchmarks.live_class import a_class, cost, joining_cost, new_page
from tests.browser.programs import QUIET, chromium, free_port

PAGES, RUNS = 15, 3
OFFLINE = {"SOLARA_TELEMETRY_MIXPANEL_ENABLE": "false", "SOLARA_ASSETS_CDN": ""}


def ours(pages: list[Page]) -> tuple[float, ...]:
    with a_class() as live:
        return joining_cost(live, pages)


def theirs(pages: list[Page]) -> tuple[float, ...]:
    port = free_port()
    command = [sys.executable, "-m", "solara", "run", "benchmarks.solara_page", "--production"]
    command += ["--no-open", "--no-check-version", "--host=127.0.0.1", f"--port={port}"]
    process = psutil.Popen(command, env=os.environ | OFFLINE, stdout=subprocess.DEVNULL)
    try:
        while process.poll() is None and not process.net_connections():
            time.sleep(0.1)
        server, url = SimpleNamespace(process=process), f"http://127.0.0.1:{port}"
        return cost(server, pages, lambda page: page.goto(url, wait_until="commit"))
    finally:
        process.kill()


def main() -> None:
    found: dict[str, list[tuple[float, ...]]] = {"the class": [], "Solara": []}
    with sync_playwright() as playwright:
        for _run in range(RUNS):
            for runs, measure in zip(found.values(), [ours, theirs], strict=True):
                with playwright.chromium.launch(executable_path=chromium(), args=QUIET) as browser:
                    runs.append(measure([new_page(browser) for _page in range(1 + PAGES)]))
    for server, runs in found.items():
        memory, processor, took = map(median, zip(*runs, strict=True))
        print(f"{server}: {memory:.1f} MB and {processor:.2f} s a page; {PAGES} in {took:.0f} s")


if __name__ == "__main__":
    main()
