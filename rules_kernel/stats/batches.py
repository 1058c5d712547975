"""Sharing numbered games out to an executor, with a progress bar."""

import pickle
from collections.abc import Callable, Iterator, Mapping
from concurrent import futures
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import RulesError
from rules_kernel.game import Strategy
from rules_kernel.state import T
from rules_kernel.text import _

MOST_BATCHES = 200  # sent to an executor, so that sending costs less than playing
BAR_AFTER_SECONDS = 1

Progress = bool | Callable[[int], object]


@contextmanager
def batches(
    play: Callable[[range], T], games: int, executor: Executor | None
) -> Iterator[Iterator[T]]:
    """Always in order, so that neither the whole nor a part depends on who finished first."""
    size = -(-games // MOST_BATCHES) if executor else 1
    parts = (range(first, min(games, first + size)) for first in range(0, games, size))
    if executor is None:
        yield map(play, parts)
        return
    with ExitStack() as on_leaving:
        sent = []
        try:
            for part in parts:
                sent.append(executor.submit(play, part))
                on_leaving.callback(sent[-1].cancel)
            yield (future.result() for future in sent)
        except futures.BrokenExecutor as error:
            reason = _(
                "A worker stopped before its games were done. In a script, start the executor "
                'under if __name__ == "__main__":, and check that no strategy ends its process.'
            )
            raise RulesError(reason) from error


def able_to_travel(
    entrants: Mapping[str, Strategy], executor: Executor | None
) -> Mapping[str, Any]:
    """A new process cannot import what a notebook defined, so it is sent the code itself."""
    if not executor or not isinstance(executor, futures.ProcessPoolExecutor):
        return entrants
    return {name: _Packed(name, strategy) for name, strategy in entrants.items()}


class _Packed:
    """A strategy that arrives in another process as itself."""

    def __init__(self, name: str, strategy: Strategy) -> None:
        import cloudpickle  # here, so that playing needs only the standard library

        try:
            self.code = cloudpickle.dumps(strategy)
        except (pickle.PicklingError, AttributeError, TypeError) as error:
            reason = _("{name}'s strategy cannot be sent to another process ({error}).")
            raise RulesError(reason.fill(name=name, error=error)) from None

    def __reduce__(self) -> tuple[object, ...]:
        return pickle.loads, (self.code,)


@contextmanager
def reporter(progress: Progress, games: int) -> Iterator[Callable[[int], object]]:
    if callable(progress):
        yield progress
    elif not fields.truth(progress, "progress"):
        yield lambda done: None
    else:
        from tqdm.auto import tqdm  # here, so that playing needs only the standard library

        unit = " " + str(_("games"))
        with tqdm(total=games, delay=BAR_AFTER_SECONDS, leave=False, unit=unit) as bar:
            yield lambda done: bar.update(done - bar.n)
