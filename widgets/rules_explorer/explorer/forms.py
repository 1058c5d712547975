"""A form for each kind of option that a game declares. The kernel checks what is entered."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from markupsafe import Markup

from rules_explorer.ui import lean
from rules_explorer.ui.controls import html, row
from rules_kernel import fields
from rules_kernel.spelling import plain
from rules_kernel.text import Text, _, shown_name


class Form(NamedTuple):
    widget: Any
    read: Callable[[], Any]  # None leaves the value to the game


class NameBox(lean.Text):
    """Shows a name of ours in this language, and reads it back as it was unless it is edited."""

    def __init__(self, name: str, about: Text, css: str) -> None:
        super().__init__(shown_name(name), tooltip=str(about), css=css)
        self._original = {self.value: name}

    def read(self) -> str:
        return str(self._original.get(self.value, self.value))


def form_for(field: fields.Field, value: Any, players: Sequence[str]) -> Form:
    if isinstance(field, fields.Counts):
        boxes = [lean.IntText(value.get(kind, 0)) for kind in field.most]
        counts = dict(zip(field.most, boxes, strict=True))
        return Form(named(list(counts), boxes), lambda: {k: b.value for k, b in counts.items()})
    if isinstance(field, fields.Numbers):
        text = lean.Text(", ".join(map(str, value or ())), tooltip=str(field.label))
        if field.default is not None:
            return Form(text, lambda: numbers_in(text.value))
        text.placeholder = str(_("auto"))
        return Form(text, lambda: numbers_in(text.value) or None)
    if isinstance(field, fields.Number) and field.default is None:
        typed = "" if value is None else str(value)
        text = lean.Text(typed, placeholder=str(_("auto")), tooltip=str(field.label))
        return Form(text, lambda: _number(text.value) if text.value.strip() else None)
    if isinstance(field, fields.Number):
        control = lean.IntText(value, step=field.step)
    elif isinstance(field, fields.Pieces):
        control = lean.Text(value)
    elif isinstance(field, fields.Flag):
        control = lean.Checkbox(value, indent=False)
    elif isinstance(field, fields.Choice):
        choices = [(str(label), choice) for choice, label in field.choices.items()]
        control = lean.Dropdown(options=choices, value=value)
    elif isinstance(field, fields.Player):
        control = lean.Dropdown(options=[(shown_name(p), p) for p in players], value=value)
    else:
        raise TypeError(f"{type(field).__name__} needs a form in its game's Kit")
    control.tooltip = str(field.label)
    return Form(control, lambda: control.value)


def filled_in(forms: Mapping[str, Form]) -> dict[str, Any]:
    return {key: value for key, form in forms.items() if (value := form.read()) is not None}


def named(names: Sequence[str], controls: Sequence[Any]) -> Any:
    """Controls labelled with people's own text, which a description would read as LaTeX."""
    pairs = []
    for name, control in zip(map(shown_name, names), controls, strict=True):
        control.tooltip = name
        pairs.append(row([html(Markup("<bdi>{}</bdi>").format(name)), control], "rx-pair"))
    return row(pairs)


def numbers_in(text: str) -> list[Any]:
    return [_number(word) for word in re.findall(r"[^\s,،]+", text.replace("−", "-"))]


def _number(word: str) -> int | str:
    """A whole number if it is one; the kernel says what is wrong with anything else."""
    return int(plain(word)) if re.fullmatch(r"\s*[-+]?\d{1,18}\s*", word) else word
