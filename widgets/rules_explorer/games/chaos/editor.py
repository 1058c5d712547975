"""Building a position by clicking its cells."""

from collections.abc import Sequence

import ipywidgets as widgets

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.forms import Form
from rules_explorer.explorer.stage import Stage
from rules_explorer.games.chaos.grid import Grid
from rules_kernel.chaos.pieces import FULL, rows_of
from rules_kernel.state import State
from rules_kernel.text import _

TOOLS = {"B": _("Add blue"), "R": _("Add red"), "take": _("Take the top one")}


class StackEditor:
    def __init__(self, rows: Sequence[Sequence[str]]) -> None:
        self.size = len(rows)
        self.stacks = [stack for row in rows for stack in row]
        self.tool = "B"
        self.side = 280 if self.size <= 5 else 402
        self.stage = Stage(str(_("Stacks")), self.scene, self.press)
        self.stage.widget.layout = widgets.Layout(flex="0 1 620px")

    def scene(self, space: Space) -> Scene:
        labels = {**TOOLS, "clear": _("Clear the board")}
        if space.upright:
            grid = Grid(24, 26, space.width - 32, self.size)
            width, height = space.width, round(grid.side) + 86
            row = art.shared_out(space.margin, space.inner, [1] * len(labels))
            places = [(x, height - 54.0, wide) for x, wide in row]
        else:
            grid, width, height = Grid(28, 28, self.side, self.size), 620, self.side + 42
            left = self.side + 42
            places = [(left, y, width - 14 - left) for y in (28, 80, 132, self.side - 18)]
        buttons = [
            art.button(tool, label, *place, primary=tool == self.tool)
            for (tool, label), place in zip(labels.items(), places, strict=True)
        ]
        pieces = [art.table(width, height), *grid.coordinates(), *grid.cells()]
        pieces += [*grid.stacks(self.stacks), *(piece for piece, _target in buttons)]
        cells = [
            grid.target(c, stack)._replace(id=f"edit {c}", draft=c)
            for c, stack in enumerate(self.stacks)
        ]
        return Scene(width, height, pieces, [*(target for _piece, target in buttons), *cells])

    def press(self, target: Target) -> None:
        if isinstance(cell := target.draft, int):
            stack = self.stacks[cell]
            # A fourth piece would explode, so a stack of three takes no more.
            self.stacks[cell] = (
                stack[:-1] if self.tool == "take" else (stack + self.tool)[: FULL - 1]
            )
        elif target.id == "clear":
            self.stacks = [""] * self.size**2
        else:
            self.tool = target.id
        self.stage.show(self.scene(self.stage.space))


def stacks_form(rows: Sequence[Sequence[str]], state: State) -> Form:
    editor = StackEditor(rows)
    return Form(editor.stage.widget, lambda: rows_of(editor.stacks))
