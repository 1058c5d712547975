"""Many seeded games between strategies: a row for each game and seat, or a tournament's totals."""

import logging
from collections.abc import Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import RulesError
from rules_kernel.game import Game, Strategy, bots, find, start
from rules_kernel.match import OWN_BOT, Match, Seed, read_seed
from rules_kernel.spelling import pick
from rules_kernel.state import State
from rules_kernel.stats.batches import Progress, able_to_travel, batches, reporter
from rules_kernel.stats.contest import Forfeit, play_out
from rules_kernel.stats.intervals import wilson
from rules_kernel.text import _

MOST_GAMES = 100_000

Entrants = Mapping[str, str | Strategy] | Sequence[str | Strategy]
Row = dict[str, Any]

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Series:
    """All that decides the games, so that any one can be played anywhere, and played again."""

    game: Game  # which takes its own code along to another process
    entrants: Mapping[str, Strategy]
    seed: Seed
    options: Mapping[str, Any]
    setup: Mapping[str, Any] | None

    def seed_of(self, number: int) -> str:
        return f"{self.seed}:game {number}"

    def play(self, number: int) -> tuple[State, Forfeit | None]:
        names = list(self.entrants)
        shift = number % len(names)
        seated = names[shift:] + names[:shift]
        opening = self.game.start(seated, self.options, self.setup)
        strategies = [self.entrants[name] for name in seated]
        try:
            return play_out(opening, strategies, self.seed_of(number)), None
        except Forfeit as forfeit:
            return forfeit.state, forfeit

    def rows(self, numbers: range) -> list[Row]:
        return [row for number in numbers for row in _rows(number, *self.play(number))]


def _rows(number: int, end: State, forfeit: Forfeit | None) -> list[Row]:
    winners, problems = end.winners, {}
    if forfeit:
        winners = tuple(end.seats_from(end.mover)[1:])
        problem = _("{name} forfeits game {number}: {why}", name=end.players[end.mover])
        problems[end.mover] = str(problem.fill(number=number + 1, why=forfeit.reason))
    moves = len(end.history.moves()) if end.history else 0
    return [
        {
            "game": number,
            "seat": seat,
            "name": name,
            "score": score,
            "won": 1 / len(winners) if seat in winners else 0.0,
            "moves": moves,
            "problem": problems.get(seat, ""),
        }
        for seat, (name, score) in enumerate(zip(end.players, end.points(), strict=True))
    ]


class Rows(list[Row]):
    """What `simulate` gives: a list of dicts, from which any game can be opened again."""

    def __init__(self, series: Series) -> None:
        self.series = series

    def match(self, game: int) -> Match:
        """The game with this number. No moves are kept, so it is played again from its seed."""
        last = max((row["game"] for row in self), default=0)
        number = fields.whole_number(game, "game", 0, last)
        if find(self.series.game.id) is not self.series.game:
            raise RulesError(_("The game has been registered again since. Simulate it again."))
        end, forfeit = self.series.play(number)
        again, keys = _rows(number, end, forfeit), ("score", "won", "moves")
        for row in self:
            if row["game"] == number and any(row[k] != again[row["seat"]][k] for k in keys):
                reason = _(
                    "Game {number} went another way this time. To play alike twice, a strategy "
                    "takes all its luck from rng, and remembers nothing between games."
                )
                raise RulesError(reason.fill(number=number))
        match = Match(end, self.series.seed_of(number))
        names = {id(bot): name for name, bot in bots(self.series.game.id).items()}
        seated = (self.series.entrants[player] for player in end.players)
        match.seats = tuple(names.get(id(strategy), OWN_BOT) for strategy in seated)
        return match


def simulate(
    game: str | type[State],
    entrants: Entrants,
    games: int = 200,
    seed: Seed = 0,
    *,
    executor: Executor | None = None,
    progress: Progress = True,
    options: Mapping[str, Any] | None = None,
    **keywords: Any,
) -> Rows:
    """Play `games` games with the seats rotating, and give a row for each game and seat.

    `entrants` are strategies or bots' names, in a list or by the players' names. Other keywords
    are the game's options; `options` holds any whose name is taken here, as Rummikub's `games` is.
    A strategy that fails forfeits that game to the others, and its row's `problem` says why. An
    interrupt gives the games played so far. `progress` can be False, or a function that is told
    their number.

    >>> rows = simulate("chaos", ["simple", "random"], games=3, progress=False)
    >>> [row["name"] for row in rows if row["seat"] == 0]
    ['simple', 'random', 'simple']
    >>> len(rows.match(2).line()) == rows[-1]["moves"]
    True
    """
    named, setup = _named(game, entrants), keywords.pop("setup", None)
    games = fields.whole_number(games, "games", 1, MOST_GAMES)
    chosen = fields.table({} if options is None else options, find(game).options, "options")
    chosen |= fields.table(keywords, find(game).options, "options")
    start(game, list(named), setup=setup, **chosen)  # refuse bad input before any work is sent out
    rows = Rows(Series(find(game), named, read_seed(seed), chosen, setup))
    play = replace(rows.series, entrants=able_to_travel(named, executor)).rows
    try:
        with reporter(progress, games) as report, batches(play, games, executor) as played:
            for batch in played:
                rows += batch
                report(len(rows) // len(named))
    except KeyboardInterrupt as interrupt:
        said = _("Interrupted: these are the first {done:,} games.", done=len(rows) // len(named))
        log.warning(" ".join([str(said), *getattr(interrupt, "__notes__", ())]))
    for name in named:
        if problem := next((r["problem"] for r in rows if r["problem"] and r["name"] == name), ""):
            log.warning(problem)
    return rows


def _named(game: str | type[State], entrants: object) -> dict[str, Strategy]:
    if isinstance(entrants, list | tuple):
        names = [e if isinstance(e, str) else getattr(e, "__name__", "own") for e in entrants]
        names = [
            f"{name} {names[: place + 1].count(name)}" if names.count(name) > 1 else name
            for place, name in enumerate(names)
        ]
        entrants = dict(zip(names, entrants, strict=True))
    if not isinstance(entrants, Mapping):
        raise fields.wrong("entrants", _("a table of names and strategies"), entrants)
    known = bots(game)
    return {
        name: entrant if callable(entrant) else known[pick(entrant, known, "entrants")]
        for name, entrant in entrants.items()
    }


def tournament(
    game: str | type[State],
    entrants: Entrants,
    games: int = 200,
    seed: Seed = 0,
    *,
    executor: Executor | None = None,
    progress: Progress = True,
    options: Mapping[str, Any] | None = None,
    **keywords: Any,
) -> list[Row]:
    """The games of `simulate`, summed up in one row for each entrant.

    A shared win counts as its share. `low` and `high` bound the rate of winning with 95%
    confidence. A game that is cut short is `unfinished`, and is won by nobody. `problem` is why
    the first of the entrant's `forfeits` came about.
    """
    keywords |= {"executor": executor, "progress": progress, "options": options}
    rows = simulate(game, entrants, games, seed, **keywords)
    finished = len({row["game"] for row in rows if row["won"]})
    return [
        _total(name, [row for row in rows if row["name"] == name], finished)
        for name in rows.series.entrants
    ]


def _total(name: str, rows: Sequence[Row], finished: int) -> Row:
    wins = sum((row["won"] for row in rows), 0.0)
    low, high = wilson(wins, len(rows)) if rows else (0.0, 1.0)
    problems = [row["problem"] for row in rows if row["problem"]]
    return {
        "name": name,
        "games": len(rows),
        "wins": wins,
        "low": low,
        "high": high,
        "unfinished": len(rows) - finished,
        "forfeits": len(problems),
        "problem": problems[0] if problems else "",
    }
