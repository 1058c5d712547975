"""Two series of puzzles, made afresh from a seed: predict the board, and win in so many moves."""

from functools import lru_cache
from random import Random
from typing import Any

from markupsafe import Markup

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece, Rectangle, Scene, Target
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.kit import wording
from rules_explorer.explorer.table import Table
from rules_explorer.games.chaos.grid import Grid, spoken
from rules_explorer.learn.script import Demonstration
from rules_explorer.learn.steps import Steps
from rules_explorer.ui import markup
from rules_explorer.ui.controls import show
from rules_explorer.ui.page.store import fingerprint
from rules_explorer.ui.undo import ONCE
from rules_kernel.chaos import GAME
from rules_kernel.chaos.analysis import puzzles
from rules_kernel.chaos.pieces import cell_name
from rules_kernel.chaos.rules import placements
from rules_kernel.chaos.search import forced_win
from rules_kernel.match import Match, Seed
from rules_kernel.rulebook import Example
from rules_kernel.spelling import quoted
from rules_kernel.state import State
from rules_kernel.text import Text, _, ngettext

EXPLOSIONS = (1, 1, 2, 3, 4)
MOVES = (2, 2, 3, 3, 4)
MISTAKES = {
    "bottom first": _("That board starts from the bottom of the stack. The top piece goes up."),
    "anticlockwise": _("That board goes round the wrong way. It is up, right, down, left."),
    "unfinished": _("That board still has a stack of four or more, and it must explode too."),
}

prediction = lru_cache(maxsize=32)(puzzles.prediction)
win_in = lru_cache(maxsize=32)(puzzles.win_in)
said = wording(place=_("place {what}"))


class Series(Steps):
    def __init__(self, titles: list[Text], seed: Seed) -> None:
        self.seed, self.round = seed, 0
        super().__init__(GAME, titles)
        self._round_key = self.prefix + fingerprint(type(self).__name__, seed)
        self.step_row.children += (self.button(_("New puzzles"), self._renew, css=ONCE),)
        self.step_row.children[-1].add_class("rx-right")

    def seed_for(self, number: int) -> str:
        return f"{self.seed}:{self.round}:{number}"

    def asked(self, number: int) -> object:
        return type(self).__name__, self.seed_for(number)

    def series(self) -> str:
        return self._round_key

    def ticks(self) -> dict[str, Any]:
        return super().ticks() | {"round": self.round}

    def put_back(self, ticks: dict[str, Any]) -> None:
        if ticks["round"] != self.round:
            self.afresh()  # so that the newer puzzles are on offer in their turn
            self.store.keep({self._round_key: ticks["round"]})
        super().put_back(ticks)

    def restore(self) -> None:
        if (kept := self.store.get(self._round_key) or 0) != self.round:
            self.round = kept
            self.begin(0)
        super().restore()

    def _renew(self) -> None:
        self.afresh()
        self.round += 1
        self.store.keep({self._round_key: self.round})
        self.begin(0)


class Predictions(Series):
    table: Demonstration

    def __init__(self, seed: Seed) -> None:
        super().__init__([ngettext("One explosion", "Chain of {n}", n) for n in EXPLOSIONS], seed)
        self.start()

    def table_for(self, number: int) -> Demonstration:
        self.puzzle = state, cell, outcomes = prediction(EXPLOSIONS[number], self.seed_for(number))
        self.offered = Random(self.seed_for(number)).sample(list(outcomes), len(outcomes))
        self.chosen: str | None = None
        scene = Example(self.question(), moves=placements(3)[cell], setup=state.as_setup())
        return Demonstration(GAME, scene)

    def question(self) -> Text:
        text = _("Blue places a piece on {cell}. Which board is left when all is still?")
        return text.fill(cell=cell_name(self.puzzle.cell, 3))

    def draw(self) -> Scene:
        if self.chosen:
            return super().draw()
        state, cell, outcomes = self.puzzle
        now, *grids = _four_grids(self.space)
        height = round(grids[-1].top + grids[-1].side + 14)
        pieces = [
            art.table(self.space.width, height),
            *now.coordinates(),
            *now.cells(edges={cell: art.GOLD}),
        ]
        pieces += [*now.stacks(state.stacks), _caption(_("Now"), now.centre(1)[0], now.top - 31)]
        targets = []
        for letter, name, grid in zip("ABC", self.offered, grids, strict=True):
            x, y, side = grid.left, grid.top, grid.side
            frame = Rectangle(-3, -3, side + 6, side + 6, "", 9, art.MUTED, 1.5)
            pieces.append(Piece(f"frame {letter}", grid.left, grid.top, (frame,)))
            pieces += [*grid.cells(), *grid.stacks(outcomes[name])]
            pieces.append(_caption(letter, x + side / 2, y - 15))
            stacks = [spoken(cell_name(c, 3), s) for c, s in enumerate(outcomes[name]) if s]
            label = _("Board {letter}. {stacks}", letter=letter, stacks=stacks)
            targets.append(Target(letter, label, x, y, side, side, draft=name))
        if not self.space.upright:
            pieces.append(_caption(_("Tap A, B or C"), 610, 338))
        return Scene(self.space.width, height, pieces, targets)

    def press(self, target: Target) -> None:
        self.chosen = str(target.draft)
        self.table.replay()

    def verdict(self) -> bool | None:
        return None if self.chosen is None else self.chosen == "right"

    def _reason(self) -> Text:
        state, cell, _outcomes = self.puzzle
        cells = [cell_name(explosion.cell, 3) for explosion in state.set_off_by(cell)]
        return ngettext(
            "{cells} explodes: its top piece flies up, and the next ones right, down and left.",
            "{cells} explode in turn. Each throws its top piece up, then right, down and left.",
            len(cells),
            cells=cells,
        )

    def say(self) -> Markup:
        if self.chosen is None:
            return markup.banner("ask", self.question())
        if self.chosen == "right":
            return markup.banner("good", _("Right!"), self._reason())
        return markup.banner("bad", _("Not quite."), MISTAKES[self.chosen])


def _four_grids(space: Space) -> list[Grid]:
    """The board as it is now, and the three to choose from."""
    places: list[tuple[float, float, float]]
    places = [(30, 84, 270), (322, 36, 180), (520, 36, 180), (322, 246, 180)]
    if space.upright:
        side = min(space.inner / 2 - 19, space.height / 2 - 50)
        places = [(space.width / 2 + x, y, side) for y in (52, side + 86) for x in (-side - 2, 12)]
    return [
        Grid(*place, 3, f"{name} ") for place, name in zip(places, ["now", *"ABC"], strict=True)
    ]


def _caption(text: Text | str, x: float, y: float) -> Piece:
    return Piece(f"caption {text}", x, y, (Label(0, 0, str(text), art.PAPER, 17, bold=True),))


class Race(Table):
    """Blue has so many moves to win, and Red defends as well as can be."""

    def __init__(self, state: State, moves: int) -> None:
        self.moves = moves
        super().__init__(Match(state), [None, puzzles.best_defence])

    def moves_left(self) -> int:
        return self.moves - (self.match.node.move_count + 1) // 2

    def winning_move(self) -> str | None:
        return forced_win(self.match.state, max(0, 2 * self.moves_left() - 1))

    def verdict(self) -> bool | None:
        state = self.match.state
        if self.pending or state.turn == 1:
            return None
        return None if self.winning_move() else state.winners == (0,)

    def can_move(self) -> bool:
        return super().can_move() and self.verdict() is None


class Wins(Series):
    table: Race

    def __init__(self, seed: Seed) -> None:
        super().__init__([_("Win in {moves}", moves=moves) for moves in MOVES], seed)
        self.hinted: object = None  # the position that a hint was asked for
        self.hint = self.button(_("Hint"), lambda: setattr(self, "hinted", self.table.match.node))
        self.actions.children += (self.hint,)
        self.start()

    def table_for(self, number: int) -> Race:
        return Race(win_in(MOVES[number], self.seed_for(number)), MOVES[number])

    def verdict(self) -> bool | None:
        return self.table.verdict()

    def say(self) -> Markup:
        table, verdict = self.table, self.verdict()
        if verdict:
            return markup.banner("good", _("Solved!"), _("Red had no way to stop that."))
        if verdict is False:
            if table.match.state.winners:
                return markup.banner("bad", _("Not quite."), _("That let Red win first."))
            why = _("After Red's answer, {move}, you can no longer force a win in time.")
            return markup.banner(
                "bad",
                _("Not quite."),
                why.fill(move=quoted(str(said(table.state, table.match.node.move)))),
            )
        if not table.can_move():
            return super().say()
        ask = ngettext(
            "You are Blue: win with this move.",
            "You are Blue: win within {n} moves, whatever Red does.",
            table.moves_left(),
        )
        more = _("Only one first move works.") if not table.event else _("So far, so good.")
        if table.draft is not None:
            more = self.prompt()
        elif self.hinted is table.match.node:
            more = _("Hint: {move}.", move=said(table.state, table.winning_move() or ""))
        return markup.banner("ask", ask, more)

    def refresh(self) -> None:
        super().refresh()
        show(self.hint, self.table.can_move())
