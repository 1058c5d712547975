"""The explorer's forms for a position. The kernel checks what is entered."""

from collections.abc import Sequence
from typing import Any

import ipywidgets as widgets

from rules_explorer.explorer.forms import Form, named
from rules_explorer.ui import lean
from rules_kernel import RulesError
from rules_kernel.rummikub.pieces import read_table
from rules_kernel.state import State
from rules_kernel.text import Text, _


def tiles_box(value: str, example: Text | str, tooltip: Text | str = "") -> Any:
    return lean.Text(value, placeholder=str(example), tooltip=str(tooltip), css="rx-grow")


def sets_in(text: str) -> list[str]:
    try:
        return [" ".join(tiles) for tiles in read_table(text)]
    except RulesError:  # the kernel will say in which set
        return [part for part in text.split("|") if part.strip()]


def racks(value: Sequence[str], state: State) -> Form:
    boxes = [tiles_box(rack, _("dealt, or R5 K13 J")) for rack in value]
    for box in boxes:
        box.layout = widgets.Layout(min_width="520px")
    return Form(named(state.players, boxes), lambda: [box.value for box in boxes])


def table(value: Sequence[str], _state: State) -> Form:
    box = tiles_box(" | ".join(value), "R3 R4 R5 | B7 K7 J", _("Sets on the table"))
    return Form(box, lambda: sets_in(box.value))


def pool(value: str, _state: State) -> Form:
    box = tiles_box(value, _("empty"), _("Pool"))
    return Form(box, lambda: box.value)


def opened(value: Sequence[str], state: State) -> Form:
    ticks = {name: lean.Checkbox(name in value, indent=False) for name in state.players}
    return Form(
        named(state.players, list(ticks.values())),
        lambda: [name for name, tick in ticks.items() if tick.value],
    )


FORMS = {"racks": racks, "table": table, "pool": pool, "opened": opened}
