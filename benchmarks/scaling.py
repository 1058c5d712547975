"""Ten times the input should cost ten times as much, not a hundred."""

import gc
from collections.abc import Callable, Iterator
from functools import partial
from random import Random

import rules_kernel as rk
from benchmarks.marks import Mark, alternating, seconds
from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.markbook.pool import Pool
from rules_explorer.course.markbook.results import Results
from rules_explorer.course.markbook.rows import written
from rules_explorer.course.markbook.sheets import as_xlsx
from rules_explorer.course.markbook.trials import pooled_trials
from rules_explorer.course.model.row import Row
from rules_kernel.match import Match

MOST_RATIO = 20  # nearer to ten than to a hundred, with room for noise


def scenario(moves: int) -> Callable[[], object]:
    """Everyone bets nothing, so the game outlasts any number of moves."""
    match = Match(rk.start("fire", goal=100_000), seed=1)
    for _move in range(moves):
        match.roll() if match.state.turn == rk.CHANCE else match.play(match.state.moves()[0])
    return partial(rk.loads, match.dumps())


def rows_of(student: int) -> list[Row]:
    rng, name = Random(student), f"student {student}"
    hauls = [Row(name, "haul", rng.choice([0, 60]), n, "50", work=name) for n in range(15)]
    return hauls + [Row(name, f"3{letter}", rng.random(), work=name) for letter in "abcdef"]


def pooling(files: list[bytes]) -> None:
    pool, lesson = Pool(), find_lesson(3)
    for number, content in enumerate(files):
        pool.add(str(number), content)
    assert not pool.problems
    Results(lesson, pool.rows).export()
    pooled_trials(lesson.experiment, pool.rows, "50")


def many_files(students: int) -> Callable[[], object]:
    return partial(pooling, [written(rows_of(n)).encode() for n in range(students)])


def one_workbook(students: int) -> Callable[[], object]:
    rows = [row for n in range(students) for row in rows_of(n)]
    return partial(pooling, [as_xlsx({"Sheet": [Row._fields, *rows]})])


def timed(work: Callable[[], object]) -> float:
    gc.collect()
    return seconds(work)


def marks() -> Iterator[Mark]:
    for name, make, size in (
        ("loading a scenario, moves", scenario, 1_500),
        ("pooling and marking, files", many_files, 100),
        ("pooling one workbook, students", one_workbook, 30),
    ):
        small, large = alternating([partial(timed, make(n)) for n in (size, 10 * size)])
        ours, peer = f"{10 * size:,}: {1000 * large:,.0f} ms", f"{size:,}: {1000 * small:,.0f} ms"
        ratio = large / small
        yield Mark(name, ours, peer, f"{ratio:.1f}×", f"≤ {MOST_RATIO}×", ratio <= MOST_RATIO)
