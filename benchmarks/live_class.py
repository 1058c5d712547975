"""A live class: what a page costs beside Voilà, and how soon an answer is on the teacher's screen.

Cost. Each server shows lesson 3 to real browser pages. After one page to warm it, we count what
each further page adds to the server and its children: memory (PSS) and processor time. A page is
ready when its first box for an answer is there.

Delay. One student gives a new wrong answer again and again, and we time it from sending until it
is painted in the teacher's real browser. Meanwhile the others each answer another exercise every
ten seconds. They are real pages, or clients that send what a page sends. Afterwards the server is
killed, and its file must hold as many tries as were given. Linux only.
"""

import multiprocessing
import random
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import psutil
from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.marks import Mark, seconds
from rules_explorer.live.school import School
from tests.browser.pages import Server
from tests.browser.programs import QUIET, chromium
from tests.support.live import LiveClass
from tests.support.phone import Phone

ROOM, CROWD, VOILA_PAGES, PROBES, PACE, TIMES = 30, 300, 4, 60, 10, 3
BOX = ".rx-question-3a input"
ANSWER_NOW_AND_THEN = """([box, pace]) => {
    window.given = 0;
    const answer = () => {
        const input = document.querySelector(box);
        input.value = 1000 + ++window.given;
        input.dispatchEvent(new Event("change", { bubbles: true }));
        input.closest(".rx-answer").querySelector("button").click();
        window.next = setTimeout(answer, pace);
    };
    window.next = setTimeout(answer, Math.random() * pace);
}"""
SEEN_AT = "(words) => document.querySelector('.rx-bars')?.textContent.includes(words) && Date.now()"
Class: Any = LiveClass
Client: Any = Phone


def used(server: Any) -> tuple[float, float]:
    """Megabytes, and seconds of processor time."""
    root = psutil.Process(server.process.pid)
    family = [root, *root.children(recursive=True)]
    memory = sum(one.memory_full_info().pss for one in family) / 1e6
    return memory, sum(sum(one.cpu_times()[:2]) for one in family)


def new_page(browser: Browser) -> Page:
    window = browser.new_context(viewport={"width": 390, "height": 750})
    window.set_default_timeout(600_000)
    return window.new_page()


def cost(server: Any, pages: list[Page], go: Callable[[Page], object]) -> tuple[float, ...]:
    """Of each page but the first: megabytes and processor time. Then the time for them all."""

    def arrive(some: list[Page]) -> None:
        for page in some:
            go(page)
        for page in some:
            page.wait_for_selector(BOX, state="attached")

    arrive(pages[:1])
    before, took = used(server), seconds(lambda: arrive(pages[1:]))
    return *(
        (now - was) / (len(pages) - 1) for was, now in zip(before, used(server), strict=True)
    ), took


def joining_cost(live: Any, pages: list[Page]) -> tuple[float, ...]:
    for number, page in enumerate(pages):
        page.goto(live.students)
        page.get_by_label("Your name").fill(f"Student {number}")
    submit = "setTimeout(() => document.forms[0].submit())"
    return cost(live, pages, lambda page: page.evaluate(submit))


def delay(live: Any, browser: Browser, first: int) -> float:
    """The 95th percentile, in milliseconds."""
    student, times = Client(live).join(f"Probe {first}"), []
    with browser.new_context() as window:
        teacher = window.new_page()
        teacher.goto(live.teacher)
        teacher.get_by_role("button", name="Exercise 3b").click()
        for value in range(first, first + PROBES):
            time.sleep(random.uniform(0.2, 0.6))  # so that it falls anywhere in the server's beat
            began = 1000 * time.time()
            student.answer("3b", str(value))
            times.append(teacher.wait_for_function(SEEN_AT, arg=f"{value} ×").json_value() - began)
    student.socket.close()
    return float(statistics.quantiles(times, n=20)[-1])


def simulated(live: Any, count: int, is_heavy: bool, pipe: Any, stop: Any) -> None:
    """In a process of its own, lest it slow the one that holds the stopwatch."""

    def attend(phone: Any) -> int:
        given, wait = 0, 0 if is_heavy else random.uniform(0, PACE)
        if is_heavy:
            phone.answer("3guess", "100")  # which opens the simulation
        while not stop.wait(wait):
            given, wait = given + 1, 0 if is_heavy else PACE
            phone.answer("3a", str(1000 + given))
            if is_heavy:
                phone.click("Run 10,000 trials")
            phone.heard.clear()
        return given

    with ThreadPoolExecutor(count) as threads:
        began = time.perf_counter()
        phones = list(threads.map(lambda n: Client(live).join(f"Student {n}"), range(count)))
        took = time.perf_counter() - began
        if count <= ROOM:
            for phone in phones:
                phone.see_every_part()
        pipe.send(took)
        pipe.send(sum(threads.map(attend, phones)))


@contextmanager
def crowd(live: Any, count: int, is_heavy: bool = False) -> Iterator[SimpleNamespace]:
    start = multiprocessing.get_context("spawn")
    (ours, theirs), stop = start.Pipe(), start.Event()
    address = SimpleNamespace(url=live.url, code=live.code)
    process = start.Process(target=simulated, args=(address, count, is_heavy, theirs, stop))
    process.start()
    theirs.close()
    try:
        yield (found := SimpleNamespace(joined_in=ours.recv()))
        stop.set()
        found.given = ours.recv()
    finally:
        process.kill()


@contextmanager
def a_class() -> Iterator[Any]:
    with tempfile.TemporaryDirectory() as home, Class(Path(home), "--lesson=3") as live:
        yield live


def kept(who: str, live: Any, given: int) -> Mark:
    live.kill()
    attempts = School(live.folder).classroom.markbook.attempts
    found = sum(attempt.tries or 0 for attempt in attempts if attempt.question == "3a")
    return Mark(f"answers kept, {who}", str(found), f"given {given}", "", "all", 0 < given == found)


def slower(who: str, ours: float, alone: float) -> Mark:
    shown = f"{ours:.0f} ms", f"one student {alone:.0f} ms", f"{ours / alone:.1f}×"
    return Mark(f"answer to her screen, {who}", *shown, f"≤ {TIMES}×", ours <= TIMES * alone)


def voila_cost(browser: Browser) -> tuple[float, ...]:
    start: Any = Server
    with tempfile.TemporaryDirectory() as home, start("app", Path(home)) as app:
        pages = [new_page(browser) for _page in range(1 + VOILA_PAGES)]
        url = f"{app.url}/voila/render/course/3_expectation.ipynb"
        found = cost(app, pages, lambda page: page.goto(url))
        for page in pages:
            page.context.close()
        return found


def real_pages(browser: Browser, alone: float) -> Iterator[Mark]:
    their_memory, their_time, _took = voila_cost(browser)
    with a_class() as live:
        pages = [new_page(browser) for _page in range(1 + ROOM)]
        memory, processor, took = joining_cost(live, pages)
        for work, ours, theirs, unit, share in [
            ("memory of a page", memory, their_memory, "MB", 20),
            ("processor time of a page", processor, their_time, "s", 4),
        ]:
            shown = f"{ours:.2f} {unit}", f"Voilà {theirs:.2f} {unit}", f"1/{theirs / ours:.0f}"
            yield Mark(work, *shown, f"≤ 1/{share}", ours * share <= theirs)
        yield Mark(f"{ROOM} real pages join at once", f"{took:.0f} s", "", "", "", None)
        pages.pop(0).context.close()
        for page in pages:
            page.evaluate(ANSWER_NOW_AND_THEN, [BOX, 1000 * PACE])
        yield slower(f"{ROOM} real pages", delay(live, browser, 2000), alone)
        given = sum(page.evaluate("clearTimeout(window.next), window.given") for page in pages)
        time.sleep(2)  # the last may be on their way
        yield kept(f"{ROOM} real pages", live, given)
        for page in pages:
            page.context.close()


def marks() -> Iterator[Mark]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        with a_class() as live:
            alone = delay(live, browser, 2000)
            with crowd(live, 1, is_heavy=True):
                yield slower("one simulating all the time", delay(live, browser, 3000), alone)
        yield from real_pages(browser, alone)
        with a_class() as live, crowd(live, ROOM) as room:
            yield Mark(f"{ROOM} clients join at once", f"{room.joined_in:.1f} s", "", "", "", None)
            teacher = Client(live).open(live.teacher)
            for tab in "Marks", "Trials":
                teacher.click(tab)
            total = used(live)[0]
            work = f"{ROOM} students with every part open, and a teacher"
            yield Mark(work, f"{total:.0f} MB", "", "", "≤ 500 MB", total <= 500)
        with a_class() as live:
            with crowd(live, CROWD) as many:
                yield slower(f"{CROWD} clients", delay(live, browser, 2000), alone)
                yield Mark(f"{CROWD} clients", f"{used(live)[0]:.0f} MB", "", "", "", None)
            yield kept(f"{CROWD} clients", live, many.given)
