"""A game's puzzles: today's, a series, and the learner's own mistakes."""

from dataclasses import replace
from functools import partial

from markupsafe import Markup

from rules_explorer.drawing.scene import Scene
from rules_explorer.explorer.one_move import OneMove
from rules_explorer.explorer.puzzle_shelf import PuzzleShelf, today
from rules_explorer.explorer.table_view import TableView
from rules_explorer.learn import owned
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import html, row, show
from rules_explorer.ui.markup import banner, paragraph
from rules_explorer.ui.undo import ONCE
from rules_kernel import RulesError
from rules_kernel.coach.ideas import contrast, ideas_of
from rules_kernel.coach.puzzles import MOST_CHOICES, Puzzle, of_the_day, puzzles_of
from rules_kernel.game import find
from rules_kernel.state import Move
from rules_kernel.text import Text, _

DAILY, SERIES, AGAIN = "daily", "series", "again"
LEVELS = {1: _("Easy"), 2: _("Middling"), 3: _("Hard")}


class Puzzles(TableView):
    def __init__(self, game: str, only_todays: bool = False) -> None:
        if not puzzles_of(game):
            raise RulesError(_("{game} has none of these.", game=find(game).title))
        # The series comes first, and not today's, so that a stored picture does not go stale.
        self.puzzle = of_the_day(game, today()) if only_todays else puzzles_of(game)[0]
        self.played: Move | None = None
        self.was_tried = self.was_shown = self._is_in_use = False
        super().__init__(OneMove(self.puzzle.state, self._judge), ("log", "rule"))
        self.shelf, self.only_todays = PuzzleShelf(self.store, self.game.id), only_todays
        self.kind = Choice(self, {DAILY if only_todays else SERIES: ""}, self._turn_to)
        self.choices = [
            self.button("", partial(self._choose, n), css=f"rx-offered {ONCE}")
            for n in range(MOST_CHOICES)
        ]
        self.again = self.button(_("Try again"), self._set_up, css=f"rx-primary {ONCE}")
        self.reveal = self.button(_("Show the answer"), self._reveal, css=ONCE)
        self.onward = self.button(_("Next puzzle"), self._next, css=f"rx-primary {ONCE}")
        self.actions.children = [*self.choices, self.again, self.reveal, self.onward]
        self.about = html(css="rx-note")
        show(self.kind.widget, not only_todays)
        self.lay_out(self.body.add_class("rx-over-tools"), row([self.kind.widget, self.about]))
        self.refresh()
        self.resume_from(self.shelf.prefix)

    def restore(self) -> None:
        """Open on what waits most, unless the learner has begun."""
        if self._is_in_use or self.only_todays or not self.store.is_open:
            return
        kept = self.store.under(self.shelf.prefix)
        wants_todays = self.shelf.met() and kept.get("day") != today().isoformat()
        kind = AGAIN if self.shelf.due(today()) else DAILY if wants_todays else SERIES
        self._begin(SERIES if kept.get("missed") else kind)

    def _turn_to(self, kind: str) -> None:
        self._is_in_use = True
        self._begin(kind)

    def _begin(self, kind: str) -> None:
        due = self.shelf.due(today()) if kind == AGAIN else []
        kind = SERIES if kind == AGAIN and not due else kind
        if kind == DAILY:
            self.puzzle = of_the_day(self.game.id, today())
        else:
            self.puzzle = due[0] if due else self.shelf.next_in_series()
        self.kind.light(kind)
        self.was_tried = self.was_shown = False
        self._set_up()

    def _set_up(self) -> None:
        self.played, self.table = None, OneMove(self.puzzle.state, self._judge)

    def _choose(self, number: int) -> None:
        if self.played is None:
            self.table.play(self.puzzle.choices[number])

    def _judge(self, move: Move) -> None:
        if not self.was_tried:
            self.shelf.note(self.puzzle, self.puzzle.is_solved_by(move), self.kind.value == DAILY)
        self.played, self.was_tried, self._is_in_use = move, True, True

    def _reveal(self) -> None:
        if not self.was_tried:
            self.shelf.note(self.puzzle, False, self.kind.value == DAILY)
        self.was_tried = self.was_shown = True
        self._set_up()
        self.table.play(self.puzzle.best)

    def _next(self) -> None:
        if self.is_solved():
            self._turn_to(SERIES if self.kind.value == DAILY else self.kind.value)

    def is_solved(self) -> bool:
        return self.played is not None and self.puzzle.is_solved_by(self.played)

    def draw(self) -> Scene:
        """Where only some moves were weighed, the board takes none, and buttons offer those."""
        moment = self.table.moment(self.space)
        return self.kit.board(replace(moment, can_move=False) if self.puzzle.choices else moment)

    def _spoken(self, move: Move) -> Text | str:
        return self.kit.spoken(self.puzzle.state, move)

    def say(self) -> Markup:
        puzzle, state = self.puzzle, self.puzzle.state
        if self.table.refusal:
            return super().say()
        if self.played is None:
            ask = _("You are {name}. Find the best move.", name=state.players[state.mover])
            how = _("Choose one of these.") if puzzle.choices else self.prompt()
            warning = self._other_edition()
            return banner("ask", ask, f"{how} {warning}" if warning else how)
        view = state.view(state.mover)
        if not self.is_solved():
            findings = contrast(view, self.played, puzzle.best).findings
            return banner("bad", _("There is a better move."), findings[0].told if findings else "")
        best = _("The best move is “{move}”.", move=self._spoken(puzzle.best))
        explained = contrast(view, puzzle.tempting, puzzle.best)
        why = reversed(explained.findings or ())
        more = " ".join(str(finding.told) for finding in why)
        return banner("wait", best, more) if self.was_shown else banner("good", _("Right!"), more)

    def _about(self, puzzle: Puzzle) -> Text:
        """The idea is named only afterwards, since it would give the move away."""
        is_own = self.kind.value == AGAIN
        level = _("You missed this one some days ago") if is_own else LEVELS[puzzle.level]
        idea = ideas_of(self.game.id).get(puzzle.theme or "") if self.is_solved() else None
        return _("{level}. The idea: {idea}", level=level, idea=idea.title) if idea else level

    def _other_edition(self) -> Text | None:
        """A warning, if the learner has chosen an edition and the puzzle uses another."""
        kept, options = self.store.get(owned.PREFIX + self.game.id), self.table.match.options
        editions = self.kit.editions
        chosen = next((one for one in editions if one.options == kept), None)
        used = next((one for one in editions if one.options.items() <= options.items()), None)
        if not chosen or not used or chosen is used:
            return None
        return _(
            "You chose “{chosen}”, but this puzzle uses “{used}”. "
            "The Learn page shows how they differ.",
            chosen=chosen.name,
            used=used.name,
        )

    def refresh(self) -> None:
        super().refresh()
        puzzle, is_open, is_solved = self.puzzle, self.played is None, self.is_solved()
        kinds = {DAILY: _("Today's puzzle"), SERIES: _("More puzzles")}
        if self.shelf.due(today()) or self.kind.value == AGAIN:
            kinds[AGAIN] = _("My mistakes")
        self.kind.offer(kinds)
        self.about.value = paragraph(self._about(puzzle))
        for number, button in enumerate(self.choices):
            show(button, is_offered := is_open and number < len(puzzle.choices))
            if is_offered:
                button.description = str(self._spoken(puzzle.choices[number]))
        show(self.again, not is_open and not is_solved)
        show(self.reveal, not is_solved and (not is_open or self.was_tried or not puzzle.choices))
        show(self.onward, is_solved and not self.only_todays)
