"""Playing a game at random, to say in plain words what is wrong with it."""

import traceback
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import FrozenInstanceError
from pathlib import Path
from random import Random
from typing import Any

from rules_kernel import fields
from rules_kernel.authoring.leaks import Witness, contents_of
from rules_kernel.authoring.registration import NAMES
from rules_kernel.coach.judge import by_chance
from rules_kernel.errors import RulesError
from rules_kernel.game import Game, find, random_move
from rules_kernel.match import Seed, read_seed
from rules_kernel.spelling import quoted
from rules_kernel.state import CHANCE, Move, State, unheard
from rules_kernel.stats.contest import LONGEST_GAME
from rules_kernel.text import Text, _, ngettext

MOST_GAMES = 100_000
MOVES_FOR_EACH_GAME = 75  # on average, so that long games make the check no slower
RANDOM_MOVES = 500  # in each game
MOVES_SHOWN, MOVES_COMPARED = 8, 600
KERNEL = str(Path(__file__).parent.parent)
USE_BUT = _("A state must never change. Make the next one with self.but(...), and use tuples.")


class Report(list[str]):
    """What `check` gives: a sentence for each kind of fault. It is empty if none was found."""

    games = moves = 0

    def __repr__(self) -> str:
        clean = ngettext(
            "No fault was found in {n} random game.",
            "No fault was found in {n} random games.",
            self.games,
        )
        return "\n".join(f"- {fault}" for fault in self) or str(clean)


def check(game: str | type[State], games: int = 200, seed: Seed = 0, **options: Any) -> Report:
    """Play random games with each number of players, and report what is wrong with the rules.

    >>> check("chaos", games=1, pieces=1)
    No fault was found in 1 random game.
    """
    found, rng = find(game), Random(f"{read_seed(seed)}:check")
    games = fields.whole_number(games, "games", 1, MOST_GAMES)
    fields.read_all(options, found.options, "options", ())
    report, witness, faults = Report(), Witness(rng), dict[str, Text]()
    counts = found.player_counts
    while report.games < games and report.moves < max(LONGEST_GAME, games * MOVES_FOR_EACH_GAME):
        players, line = NAMES[: counts[report.games % len(counts)]], list[Move]()
        try:
            _play(found, players, options, line, witness)
        except Exception as error:
            fault = _explained(error)
            faults.setdefault(fault.template, _("{fault} {where}", fault=fault, where=_after(line)))
        report.games, report.moves = report.games + 1, report.moves + len(line)
    report += map(str, faults.values() or witness.leaks())
    return report


def random_lines(start: State) -> list[object]:
    """Play a few seeded games, and give what happened. It changes when the rules do."""
    rng, seen = Random(0), list[object]()
    with suppress(Exception):  # `check` is there to explain a fault
        state = start
        for _move in range(MOVES_COMPARED):
            state = start if state.turn is None else state
            state = state.after(move := rng.choice(sorted(state.moves())), unheard)
            seen.append((move, state.summary()))
    return seen


def _play(
    game: Game,
    players: tuple[str, ...],
    options: Mapping[str, Any],
    line: list[Move],
    witness: Witness,
) -> None:
    """Play one game, and add its moves to `line`. It raises at the first fault."""
    state, rng = game.start(players, options), witness.rng
    witness.begin_game()
    while True:
        contents = contents_of(state)
        for fault in _faults_in(state):
            raise RulesError(fault)
        if game.has_secrets:
            witness.look_at(state)
        _insist_unchanged(state, contents)
        if state.turn is None:
            return
        if len(line) == LONGEST_GAME:
            reason = _(
                "The game may never end. One was still going after {count:,} moves. "
                "Check that some move leads to self.won_by(...)."
            )
            raise RulesError(reason.fill(count=LONGEST_GAME))
        # Random players may never finish a sound game, so the simple bot takes over from them.
        bot = random_move if len(line) < RANDOM_MOVES else game.bots["simple"]
        is_luck = state.turn == CHANCE
        line.append(by_chance(state, rng) if is_luck else bot(state.view(state.turn), rng))
        state = _checked_step(state, line[-1], contents)


def _checked_step(state: State, move: Move, contents: Mapping[str, str]) -> State:
    after = state.after(move, unheard)
    _insist_unchanged(state, contents)
    if not isinstance(after, State):
        reason = _("after gave {value}, and not a state. Every way through it must return one.")
        raise RulesError(reason.fill(value=quoted(after)))
    if contents_of(state.after(move, unheard)) != contents_of(after):
        reason = _(
            "The same move in the same position gave two different results. Do not use the "
            "module random. Set turn to rk.CHANCE, and list what can happen in unseen."
        )
        raise RulesError(reason)
    return after


def _insist_unchanged(state: State, contents: Mapping[str, str]) -> None:
    for name, now in contents_of(state).items():
        if now != contents[name]:
            reason = _("The field {name} was changed in place. {advice}", advice=USE_BUT)
            raise RulesError(reason.fill(name=quoted(name)))


def _faults_in(state: State) -> Iterator[Text]:
    seats = range(len(state.players))
    if state.turn not in (None, CHANCE, *seats):
        reason = _("turn is {turn}. It must be a seat from 0 to {last}, or rk.CHANCE.")
        yield reason.fill(turn=quoted(state.turn), last=seats[-1])
    if state.turn is None:
        if not state.winners or not set(state.winners) <= set(seats):
            yield _(
                "The game ended without proper winners. End it with self.won_by([seat]), "
                "or with self.won_by([]) for a draw. Seats are numbered from 0."
            )
        return
    if state.winners:
        yield _("The game has winners, but it goes on. End it with self.won_by([seat]).")
    if state.turn == CHANCE and not isinstance(state.unseen(), Mapping):
        yield _("unseen must give a dict of moves, each with its number of ways.")
    moves = state.moves()
    if not isinstance(moves, list | tuple):
        yield _("choices must give a list or a tuple of moves, not {value}.", value=quoted(moves))
    if not moves and state.turn == CHANCE:
        yield _("It is chance's turn, but unseen lists nothing that can happen.")
    if not moves:
        reason = _("{name} has no move, but the game is not over. Add a move such as “pass”.")
        yield reason.fill(name=state.players[state.mover])
    for move in moves:
        if not isinstance(move, str):
            yield _('Every move must be text, such as "take 2". {move} is not.', move=quoted(move))
    if len(set(moves)) < len(moves):
        yield _("choices lists a move twice.")
    for move, count in state.bag().items():
        if not isinstance(count, int) or count < 1:
            reason = _(
                "unseen gives {count} for {move}. It must count the ways that the move can "
                "happen, as a whole number of 1 or more."
            )
            yield reason.fill(count=quoted(count), move=quoted(move))


def _explained(error: Exception) -> Text:
    if isinstance(error, RulesError):
        return error.reason
    lines = traceback.extract_tb(error.__traceback__)
    theirs = [line for line in lines if not line.filename.startswith(KERNEL)] or lines
    last = [line for line in theirs if line.filename == theirs[0].filename][-1]
    where = _("line {line}, in {function}", line=last.lineno, function=last.name)
    if isinstance(error, FrozenInstanceError):
        return _("A field is changed in place, at {where}. {advice}", where=where, advice=USE_BUT)
    reason = _("The rules failed at {where}, with {kind}: {error}.", kind=type(error).__name__)
    return reason.fill(where=where, error=error)


def _after(line: list[Move]) -> Text:
    if not line:
        return _("This was at the start of a game.")
    moves = [*["…"] * (len(line) > MOVES_SHOWN), *map(quoted, line[-MOVES_SHOWN:])]
    return _("The moves were {moves}.", moves=moves)
