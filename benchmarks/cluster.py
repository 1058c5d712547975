"""100,000 games on a local Dask cluster, with one worker and with two."""

import tracemalloc
from collections.abc import Iterator
from functools import partial
from time import perf_counter

from distributed import Client, LocalCluster

import rules_kernel as rk
from benchmarks.marks import Mark

GAMES = 100_000
simulate = partial(rk.simulate, "fire", ["simple", "simple"], goal=400, seed=1, progress=False)


def on_a_cluster(workers: int) -> tuple[float, int]:
    """The seconds taken once the workers are up, and a fingerprint of the rows."""
    cluster = LocalCluster(  # type: ignore[no-untyped-call]
        n_workers=workers, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
    )
    with cluster, Client(cluster) as client:  # type: ignore[no-untyped-call]
        began = perf_counter()
        rows = simulate(games=GAMES, executor=client.get_executor())
        return perf_counter() - began, hash(tuple(tuple(row.values()) for row in rows))


def bytes_a_row(games: int) -> float:
    tracemalloc.start()
    rows = simulate(games=games)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / len(rows)


def marks() -> Iterator[Mark]:
    (one, rows), (two, same_rows) = on_a_cluster(1), on_a_cluster(2)
    times = f"two workers {two:.0f} s", f"one {one:.0f} s"
    yield Mark(
        f"{GAMES:,} games of Fire, to 400",
        *times,
        f"{one / two:.2f}×",
        "same rows",
        rows == same_rows,
    )
    few, many = bytes_a_row(100), bytes_a_row(1_000)
    sizes = f"1,000 games: {many:.0f} bytes", f"100: {few:.0f} bytes"
    yield Mark("peak memory for a row", *sizes, f"{many / few:.2f}×", "≤ 1.2×", many <= 1.2 * few)
