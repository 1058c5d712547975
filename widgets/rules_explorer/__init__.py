"""Everything that is seen. Each function gives a widget for a notebook cell to show."""

import warnings
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from rules_explorer.at_table.panel import AtTable
from rules_explorer.course.student.pictures import (
    diagrams,
    frequency_tree,
    grid,
    tree,
    two_way_table,
    venn,
)
from rules_explorer.explorer.box import Box
from rules_explorer.explorer.explorer import Explorer
from rules_explorer.explorer.kept_games import Place
from rules_explorer.explorer.kit import Kit, in_usual_edition, kit_for
from rules_explorer.explorer.old_games import as_in_a_place
from rules_explorer.explorer.pictures import let_positions_draw_themselves
from rules_explorer.explorer.plain.board import DRAWINGS, Draw
from rules_explorer.explorer.table import Table
from rules_explorer.learn.disputes import Shelf
from rules_explorer.learn.progress import Progress
from rules_explorer.learn.puzzles import Puzzles
from rules_explorer.learn.quiz import Quiz
from rules_explorer.learn.rulebook import Rulebook
from rules_explorer.learn.summary import Summary
from rules_explorer.learn.tasks import Tasks, as_puzzle
from rules_explorer.ui.page.store import fingerprint
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError, fields, languages
from rules_kernel.authoring.checks import random_lines
from rules_kernel.game import Strategy, find
from rules_kernel.game import bots as bots_of
from rules_kernel.match import Match, Seed, read_seed
from rules_kernel.rulebook import split_moves
from rules_kernel.spelling import pick
from rules_kernel.state import State, Step, T
from rules_kernel.text import _

__all__ = [
    "board",
    "box",
    "diagrams",
    "example",
    "explore",
    "frequency_tree",
    "grid",
    "lab",
    "language",
    "progress",
    "puzzles",
    "quiz",
    "rules",
    "summary",
    "table",
    "tasks",
    "tree",
    "two_way_table",
    "venn",
    "what_if",
]

let_positions_draw_themselves()


def explore(
    game: str | type[State] | State | Step[Any] | Match,
    *,
    players: Sequence[str] | None = None,
    setup: Mapping[str, Any] | None = None,
    bots: Mapping[str, str | Strategy] | None = None,
    study: bool = False,
    seed: Seed | None = None,
    show: str | Sequence[str] = (),
    **options: Any,
) -> Explorer:
    """Play or study a game, given by its id, a state or a match.

    `bots` maps players' names to a bot's name or a strategy; the others are people. Left out, a
    game given by its id is you against simple bots, and a saved match has its own seats. In `study`
    everything is face up. `seed` fixes chance. `show` unfolds panels: "rule", "odds", "timeline",
    "players", "editor", "options", "branches" or "files"; "sums" makes the review count in points.
    A game given by its id also takes `players`, a `setup` and its options, as `rk.start` does.
    """
    study = fields.truth(study, "study")
    game = find(game).id if isinstance(game, type) else game
    opening = {"players": players, "setup": setup}
    opening = {key: value for key, value in opening.items() if value is not None}
    is_plain = isinstance(game, str) and (bots, study, seed, opening) == (None, False, None, {})
    if isinstance(game, State | Step | Match):
        fields.table(options | opening, (), _("options of a game that has begun"))
        match = game if isinstance(game, Match) else Match(game)
    else:
        match = Match(find(game).start(players, in_usual_edition(game, options), setup))
        if bots is None and not study:
            bots = dict.fromkeys(match.state.players[1:], "simple")
    known, players = bots_of(match.game.id), match.state.players
    seated = {
        name: bot if callable(bot) else known[pick(bot, known, "bots")]
        for name, bot in fields.table({} if bots is None else bots, players, "bots").items()
    }
    if seed is not None:
        match.seed = read_seed(seed)
    seats = [] if bots is None else [seated.get(name) for name in players]
    began = match.origin and as_in_a_place(match)  # before the table gives it a seed and seats
    table = Table(match, seats, study)
    if seed is not None and table.people:
        # The opening is known beforehand, so begin at the first decision.
        with suppress(RulesError):  # a bot that fails now will fail again, and say why, on screen
            table.skip()
        table.carry_on()
    cell = fingerprint(opening, match.seats, study, seed) if isinstance(game, str) else ""
    # A kept game comes back by itself only while the rules of an own game play as they did.
    rules = [] if match.game.is_shipped else [random_lines(match.root.state)]
    place = Place(fingerprint(began, match.seats, study, *rules), cell)
    notebook = f"{match.game.id}_play.ipynb" if is_plain and match.game.is_shipped else ""
    return Explorer(table, [show] if isinstance(show, str) else show, place, notebook)


def board(game: str | type[State]) -> Callable[[Draw], Draw]:
    """Give your own game a drawn board. It decorates a function of a view and a pen."""
    if (found := find(game)).is_shipped:
        raise RulesError(_("{game} has a board of its own.", game=found.title))

    def use(draw: Draw) -> Draw:
        DRAWINGS[found.id] = draw
        return draw

    return use


def language(code: str) -> None:
    """Use this language from now on: "fa" for Persian, or "en" for English."""
    languages.use(code)


def progress() -> Panel:
    """How far the learner is in each game and lesson that they began, with a link to continue."""
    return Progress()


def box(game: str) -> Box:
    """Asks which edition or deck the learner owns. Its `follow` makes widgets keep to that."""
    if ask := kit_for(game).box:
        return ask()
    raise RulesError(_("{game} is the same in every box.", game=find(game).title))


def rules(game: str | None = None, search: str = "", **options: Any) -> Panel:
    """The rulebook, searchable, with a live example of each rule. Options pick an edition.

    With no game, the reader chooses one and searches its rules.
    """
    if game is None:
        fields.table(options, (), _("options without a game"))
        return Shelf(str(search))
    return Rulebook(find(game), str(search), **options)


def table(game: str, **options: Any) -> Panel:
    """For people with the real box: setting up, a score pad, and settling a dispute.

    Options pick an edition. Without any, the players choose theirs.
    """
    _insist_on_shipped(game)
    return AtTable(find(game), **options)


def tasks(game: str, name: str | None = None, **options: Any) -> Panel:
    """A few one-sentence tasks on a live board, which teach the game; or a further series."""
    kit = _kit_heeding(game, options)
    if name is None:
        return Tasks(find(game), kit.tasks, notebook=f"{find(game).id}.ipynb")
    return Tasks(find(game), kit.more_tasks[pick(name, kit.more_tasks, "tasks")])


def quiz(game: str, **options: Any) -> Panel:
    """The usual mistakes, as questions with feedback."""
    return Quiz(find(game), _kit_heeding(game, options).questions)


def puzzles(game: str | Match, name: str | None = None, seed: Seed | None = None) -> Panel:
    """A game's puzzles, a named series made from the seed, or a scenario with its moves hidden."""
    if isinstance(game, Match):
        return Tasks(game.game, [as_puzzle(game)])
    if name is None and seed is None:
        return Puzzles(game)
    return _named(kit_for(game).puzzles, name, "puzzles")(read_seed(1 if seed is None else seed))


def example(game: str, name: str, **options: Any) -> Explorer:
    """A worked example to step through, face up."""
    examples = _kit_heeding(game, options).examples
    scene = examples[pick(name, examples, "example")]
    match = Match(find(game).set_scene(scene), title=str(scene.caption))
    start = match.node
    for move in split_moves(scene.moves):
        match.play(move)
    table = Table(match, study=True)
    table.go_to(start)
    return Explorer(table, ["timeline"])


def summary(game: str, **options: Any) -> Panel:
    """All the rules on one page, as they read under these options."""
    return Summary(find(game), **options)


def lab(game: str, name: str | None = None, **options: Any) -> Panel:
    """One of a game's probability labs; its first if no name is given."""
    labs = kit_for(game).labs
    chosen = _named({lab: lab for lab in labs}, name, "lab")
    return _kit_heeding(game, options, chosen).labs[chosen]()


def what_if(game: str | None = None) -> Panel:
    """Compares two sets of rules, by letting bots play under each. The reader can pick the game."""
    from rules_explorer.learn.what_if import WhatIf

    return WhatIf(None if game is None else find(game))


def _insist_on_shipped(game: str) -> None:
    if not (found := find(game)).is_shipped:
        raise RulesError(_("{game} has none of these.", game=found.title))


def _kit_heeding(game: str, options: Mapping[str, Any], lab: str = "") -> Kit:
    """Lessons and labs are written for certain rules, so say which options they cannot follow."""
    _insist_on_shipped(game)
    kit, given = kit_for(game, **options), find(game).start(options=options).history
    usual = find(game).all_options({})
    for key, value in given.origin.options.items() if given else ():
        if key not in kit.heeds.get(lab, ()) and value != usual[key]:
            said = _("{option} has no effect here. To play by it, use rx.explore.", option=key)
            warnings.warn(str(said), stacklevel=3)
    return kit


def _named(things: Mapping[str, T], name: str | None, kind: str) -> T:
    if not things:
        raise RulesError(_("{kind}: this game has none.", kind=kind))
    return things[next(iter(things)) if name is None else pick(name, things, kind)]
