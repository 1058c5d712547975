"""Seeded tournaments between strategies."""

import logging
import pickle
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent import futures
from concurrent.futures import Executor
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from typing import Any, NamedTuple

from rules_kernel import fields
from rules_kernel.errors import IllegalMove, RulesError
from rules_kernel.files.scenario import read_seed
from rules_kernel.game import Strategy, find, start
from rules_kernel.match import Seed, seeded_move
from rules_kernel.spelling import quoted
from rules_kernel.state import CHANCE, Move, State
from rules_kernel.stats.intervals import wilson
from rules_kernel.text import Text, _

MOST_GAMES = 100_000
LONGEST_GAME = 5_000  # moves; some games have no rule that ends a deadlock
MOST_BATCHES = 200  # sent to an executor, so that sending costs less than playing
BAR_AFTER_SECONDS = 1

log = logging.getLogger(__name__)


class Forfeit(RulesError):
    def __init__(self, seat: int, reason: Text) -> None:
        super().__init__(reason)
        self.seat = seat


class Result(NamedTuple):
    winners: list[str]
    forfeited_by: str | None = None
    problem: str = ""


def play_out(state: State, strategies: Sequence[Strategy], seed: Seed) -> State:
    """Let one strategy per seat play until the game ends or has gone on too long."""
    rngs = [Random(f"{seed}:seat {seat}") for seat in range(len(strategies))]
    chance_count = 0
    for _move_number in range(LONGEST_GAME):
        if state.turn is None:
            break
        if state.turn == CHANCE:
            move = seeded_move(state.bag(), seed, chance_count)
            chance_count += 1
        else:
            move = _legal_move(state, state.turn, strategies[state.turn], rngs[state.turn])
        state = state.play(move).state
    return state


def _legal_move(state: State, seat: int, strategy: Strategy, rng: Random) -> Move:
    try:
        move = strategy(state.view(seat), rng)
    except (Exception, SystemExit) as error:
        here, *inside = traceback.extract_tb(error.__traceback__)
        # The last line in the strategy's own file, not one in a library that it called.
        where = [here, *(line for line in inside if line.filename == inside[0].filename)][-1]
        if not inside:
            reason = _("it must be written as strategy(view, rng) ({error}).", error=error)
        else:
            reason = _("line {line}, in {function}, raised {kind}: {error}", error=error)
        reason = reason.fill(line=where.lineno, function=where.name, kind=type(error).__name__)
        raise Forfeit(seat, reason) from error
    if move is None:
        reason = _("it gave no move. Does every way through it end in a return?")
        raise Forfeit(seat, reason)
    try:
        return state.accept(move)
    except IllegalMove as error:
        reason = _(
            "it played {move}, against rule {rule}. {why} view.moves() lists the legal moves."
        )
        raise Forfeit(
            seat, reason.fill(move=quoted(move), rule=error.rule, why=error.reason)
        ) from error


def tournament(
    game: str,
    entrants: Mapping[str, Strategy],
    games: int = 200,
    seed: Seed = 0,
    *,
    executor: Executor | None = None,
    progress: bool | Callable[[int], object] = True,
    **options: Any,
) -> list[dict[str, Any]]:
    """Play `games` games with the seats rotating, and give one row for each entrant.

    A shared win counts as its share. `low` and `high` bound the rate of winning with 95%
    confidence. A game that is cut short is `unfinished`, and is won by nobody. A strategy that
    fails forfeits that game to the others, and its row's `problem` says why. An interrupt gives
    the games played so far. `progress` can be False, or a function that is told their number.
    """
    if not isinstance(entrants, Mapping) or not all(map(callable, entrants.values())):
        raise fields.wrong("entrants", _("a table of names and strategies"), entrants)
    games = fields.whole_number(games, "games", 1, MOST_GAMES)
    start(game, list(entrants), **options)  # refuse bad input before any work is sent out
    play = partial(_play_batch, find(game).id, dict(entrants), read_seed(seed), options)
    if executor and isinstance(executor, futures.ProcessPoolExecutor):
        _check_they_can_travel(entrants)
    results: list[Result] = []
    try:
        with _reporter(progress, games) as report, _batches(play, games, executor) as batches:
            for batch in batches:
                results += batch
                report(len(results))
    except KeyboardInterrupt:
        log.warning(_("Interrupted: these are the first {done:,} games.", done=len(results)))
    rows = [_row(name, results) for name in entrants]
    for row in rows:
        if row["problem"]:
            log.warning(row["problem"])
    return rows


def _check_they_can_travel(entrants: Mapping[str, Strategy]) -> None:
    for name, strategy in entrants.items():
        try:
            pickle.dumps(strategy)
        except (pickle.PicklingError, AttributeError, TypeError):
            reason = _(
                "{name}'s strategy cannot be sent to another process; "
                "write it with def, at the top level."
            )
            raise RulesError(reason.fill(name=name)) from None


@contextmanager
def _batches(
    play: Callable[[range], list[Result]], games: int, executor: Executor | None
) -> Iterator[Iterator[list[Result]]]:
    """Always in order, so that neither the whole nor a part depends on who finished first."""
    size = -(-games // MOST_BATCHES) if executor else 1
    batches = [range(first, min(games, first + size)) for first in range(0, games, size)]
    if executor is None:
        yield map(play, batches)
        return
    with ExitStack() as on_leaving:
        sent = []
        for batch in batches:
            sent.append(executor.submit(play, batch))
            on_leaving.callback(sent[-1].cancel)
        yield (future.result() for future in sent)


@contextmanager
def _reporter(
    progress: bool | Callable[[int], object], games: int
) -> Iterator[Callable[[int], object]]:
    if progress is not True:
        yield progress or (lambda done: None)
        return
    from tqdm.auto import tqdm  # here, so that playing needs only the standard library

    with tqdm(total=games, delay=BAR_AFTER_SECONDS, leave=False, unit=" " + str(_("games"))) as bar:
        yield lambda done: bar.update(done - bar.n)


def _play_batch(
    game: str, entrants: Mapping[str, Strategy], seed: Seed, options: dict[str, Any], numbers: range
) -> list[Result]:
    names, results = list(entrants), []
    for number in numbers:
        shift = number % len(names)
        seated = names[shift:] + names[:shift]
        strategies = [entrants[name] for name in seated]
        try:
            end = play_out(start(game, seated, **options), strategies, f"{seed}:game {number}")
            results.append(Result(end.names(end.winners)))
        except Forfeit as forfeit:
            name = seated.pop(forfeit.seat)
            problem = _("{name} forfeits game {number}: {why}", why=forfeit.reason)
            results.append(Result(seated, name, str(problem.fill(name=name, number=number + 1))))
    return results


def _row(name: str, results: Sequence[Result]) -> dict[str, Any]:
    wins = sum((1 / len(result.winners) for result in results if name in result.winners), 0.0)
    low, high = wilson(wins, len(results)) if results else (0.0, 1.0)
    problems = [result.problem for result in results if result.forfeited_by == name]
    return {
        "name": name,
        "games": len(results),
        "wins": wins,
        "low": low,
        "high": high,
        "unfinished": sum(not result.winners for result in results),
        "forfeits": len(problems),
        "problem": problems[0] if problems else "",
    }
