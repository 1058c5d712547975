"""The labs that are boards: a heat map of every cell, and the two chain orders side by side."""

from dataclasses import replace
from itertools import islice

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.scene import Disc, Label, Piece, Scene
from rules_explorer.explorer.board_panel import BoardPanel
from rules_explorer.explorer.table import Playback, Table
from rules_explorer.explorer.table_view import TableView
from rules_explorer.games.chaos.board import WAITING, board
from rules_explorer.games.chaos.grid import Grid
from rules_explorer.games.chaos.layout import layout
from rules_explorer.ui import lean, markup
from rules_explorer.ui.controls import note, row, show
from rules_kernel.chaos.analysis.puzzles import crowded, exploding_moves
from rules_kernel.chaos.pieces import CLOCKWISE, FULL, LARGEST_BOARD, cell_name, fallen
from rules_kernel.chaos.rules import chain
from rules_kernel.match import Match
from rules_kernel.stats.intervals import wilson
from rules_kernel.text import _

# From the fewest explosions that earn it. The number is written on the cell as well.
HEAT = ((1, "#55474f"), (2, "#80455a"), (4, "#b04f4c"), (8, "#dd7a35"), (16, "#f6bf4a"))
BOARDS_TRIED = 8  # the fullest is shown, as it has the longest chains
MOVES_COMPARED = 1_000


class HeatMap(TableView):
    def __init__(self) -> None:
        self.seed = 1
        super().__init__(self._crowded(5), ("log",))
        self.size = lean.Dropdown(
            options=range(2, LARGEST_BOARD + 1), value=5, description=str(_("Size"))
        )
        self.watch(self.size, lambda size: self._another())
        self.skip = self.button(_("Skip ahead"), lambda: self.table.skip())
        self.actions.children = [self.skip]
        undo = self.button(_("Undo"), lambda: self.table.undo())
        self.lay_out(
            self.body, row([self.size, self.button(_("Another board"), self._another), undo])
        )
        show(self.strip, False)
        self.refresh()

    def _crowded(self, size: int) -> Table:
        boards = (crowded(size, f"{self.seed}:{number}") for number in range(BOARDS_TRIED))
        return Table(Match(max(boards, key=lambda state: len("".join(state.stacks)))))

    def _another(self) -> None:
        self.seed += 1
        self.table = self._crowded(self.size.value)

    def draw(self) -> Scene:
        moment = self.table.moment(self.space)
        state = moment.view.position
        if not moment.can_move or moment.draft is not None:
            return board(moment)
        grid = layout(self.space, state.size).grid
        heat = {c: n for c in range(len(state.stacks)) if (n := len(state.set_off_by(c)))}
        fills = {c: [fill for least, fill in HEAT if n >= least][-1] for c, n in heat.items()}
        numbers = []
        for cell, count in heat.items():
            x, y = grid.centre(cell)
            reach = max(10, grid.step / 6)
            label = Label(
                0, 0, str(count), art.INK, max(14, round(1.2 * reach)), True, width=2 * reach
            )
            corner = grid.step / 2 - reach - 1
            shapes = Disc(0, 0, reach, art.PAPER, art.INK), label
            numbers.append(Piece(f"heat {cell}", x + corner, y - corner, shapes))
        scene = board(moment, fills)
        prompt = _("A cell's number is how many explosions one more piece there sets off. Try one.")
        return replace(scene, pieces=[*scene.pieces, *numbers], prompt=prompt)

    def refresh(self) -> None:
        super().refresh()
        show(self.skip, self.table.playback is not Playback.PAUSED)


class Orders(BoardPanel):
    """The same move under both chain orders, one explosion at a time."""

    def __init__(self) -> None:
        super().__init__()
        moves = list(islice(exploding_moves(seed=1), MOVES_COMPARED))
        self.cases = [(state, cell) for state, cell, differs in moves if differs]
        self.case, self.shown = 0, 0
        self.slider = lean.IntSlider(description=str(_("Explosions")), css="rx-grow")
        self._to_the_end()
        self.watch(self.slider)
        self.set_stage(_("Two chain orders"))
        low, high = wilson(len(self.cases), len(moves))
        self.finding = _(
            "In {count:,} exploding moves of random games, the order changed the board in "
            "{share:.0%} (95% interval: {low:.0%} to {high:.0%}).",
            count=len(moves),
            share=len(self.cases) / len(moves),
            low=low,
            high=high,
        )
        back = self.button(_("‹ Step"), lambda: self._step(-1))
        onward = self.button(_("Step ›"), lambda: self._step(1))
        controls = row([back, onward, self.slider, self.button(_("Another move"), self._another)])
        board_row = row([self.stage.widget])
        self.lay_out(self.banner, self.problem, board_row, controls, note(self.finding))
        self.widget.remove_class("rx-roomy").add_class("rx-as-wide-as-a-board")
        self.refresh()

    def _step(self, by: int) -> None:
        self.slider.value += by

    def _another(self) -> None:
        self.case = (self.case + 1) % len(self.cases)
        self._to_the_end()

    def _to_the_end(self) -> None:
        state, cell = self.cases[self.case]
        self.slider.max = self.slider.value = len(state.set_off_by(cell))

    def draw(self) -> Scene:
        state, cell = self.cases[self.case]
        boards = [list(state.stacks), list(state.stacks)]
        chains = []
        for newest_first, stacks in enumerate(boards):
            stacks[cell] += "B"
            explosions = chain(stacks, cell, CLOCKWISE, bool(newest_first))
            chains.append(list(islice(explosions, self.slider.value)))
        self.differing = [c for c, (a, b) in enumerate(zip(*boards, strict=True)) if a != b]
        space = self.space
        across = space.inner / 2 - 20 if space.upright else 312
        size, foot = (12, 62 + across + 18) if space.upright else (14, 392)
        height = round(foot + 56) if space.upright else space.height
        pieces = [art.table(space.width, height)]
        titles = _("The first to fill up goes first"), _("The last to fill up goes first")
        for side, (stacks, done, title) in enumerate(zip(boards, chains, titles, strict=True)):
            grid = Grid(
                space.margin + 17 + (space.inner / 2 + size - 12) * side, 62, across, 3, f"{side} "
            )
            waiting = {c: WAITING for c, stack in enumerate(stacks) if len(stack) >= FULL}
            thrown = {
                t.to: grid.centre(e.cell) for e in done[-1:] for t in e.throws if t.to is not None
            }
            blue, red = fallen(done)
            order = _("Exploded: {cells}", cells=[cell_name(blast.cell, 3) for blast in done])
            lost, room = _("Fell off: {blue} blue, {red} red", blue=blue, red=red), across + 8
            captions = (
                *lettering.centred(0, 26, title, art.PAPER, room, size + 3, bold=True),
                *lettering.centred(0, foot, order, art.PAPER, room, size),
                *lettering.centred(0, height - 26, lost, art.MUTED, room, size),
            )
            pieces += [
                *grid.coordinates(),
                *grid.cells(waiting, dict.fromkeys(self.differing, art.PAPER)),
            ]
            pieces += [
                *grid.stacks(stacks, thrown),
                Piece(f"captions {side}", grid.left + across / 2, 0, captions),
            ]
        return Scene(space.width, height, pieces)

    def refresh(self) -> None:
        steps, self.shown = self.slider.value - self.shown, self.slider.value
        scene = self.draw()
        captions = (piece for piece in scene.pieces if piece.id.startswith("captions"))
        said = "\n".join(Scene(0, 0, list(captions)).labels())
        self.stage.show(scene, said, 0.5 * (abs(steps) == 1), backward=steps < 0)
        self.stage.overlay.announcement = said
        cells = [cell_name(cell, 3) for cell in self.differing]
        if self.shown == self.slider.max:
            more = _(
                "The colours differ on {cells}, yet every stack has the same height.", cells=cells
            )
            headline = _("Blue placed on {cell}, and both chains are over.")
        else:
            more = _("On the way, even the heights can differ. Step on to the end.")
            headline = _("Blue placed on {cell}, and the chains are under way.")
        placed = cell_name(self.cases[self.case][1], 3)
        self.banner.value = markup.banner("wait", headline.fill(cell=placed), more)

    def __repr__(self) -> str:
        return f"{self.said()}\n{self.finding}"
