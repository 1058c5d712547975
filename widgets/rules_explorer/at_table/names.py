"""The score pad's first page: who is playing?"""

from rules_explorer.at_table.sitting import HowMany, Sitting, unnamed
from rules_explorer.ui import lean
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import alert
from rules_explorer.ui.panel import Panel
from rules_kernel import fields
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.spelling import plain
from rules_kernel.text import Text, _


class Names:
    def __init__(self, panel: Panel, sitting: Sitting, how_many: HowMany, agreed: str) -> None:
        self.sitting, self.how_many, self.agreed = sitting, how_many, agreed
        spare = unnamed(sitting.game.player_counts[-1])
        self.boxes = [lean.Text(placeholder=name, tooltip=name, css="rx-field") for name in spare]
        self.errors = [html(css="rx-problem") for _name in spare]
        self.lines = [column(pair) for pair in zip(self.boxes, self.errors, strict=True)]
        start = panel.button(_("Start scoring"), self._start, css="rx-primary")
        order = note(_("Name the players clockwise, from the one who plays first."))
        asked = []
        if isinstance(option := sitting.game.options.get(agreed), fields.Choice):
            self.terms = Choice(panel, option.choices, self._agree, "rx-segments")
            asked = [note(option.label), self.terms.widget]
        self.widget = column(
            [self.how_many.widget, order, *self.lines, *asked, row([start], "rx-wide")]
        )
        self._filled_from: object = None

    def _agree(self, value: str) -> None:
        self.sitting.keep(agreed={self.agreed: value})

    def _count(self) -> int:
        """Once a round is scored, names can be corrected but nobody can join or leave."""
        return (
            len(self.sitting.get("names")) if self.sitting.get("rounds") else self.sitting.count()
        )

    def _start(self) -> None:
        names = [" ".join(b.value.split()) or b.placeholder for b in self.boxes[: self._count()]]
        faults = [_fault(name, names[:seat]) for seat, name in enumerate(names)]
        for error, fault in zip(self.errors, faults, strict=False):
            error.value = alert(fault) if fault else ""
        if not any(faults):
            draft = None if self.sitting.get("rounds") else {"number": 0}
            self.sitting.keep(names=names, naming=None, draft=draft)

    def refresh(self) -> None:
        self.how_many.refresh()
        if self.agreed:
            self.terms.light(self.sitting.game.all_options(self.sitting.chosen())[self.agreed])
        counts = self.sitting.game.player_counts
        show(self.how_many.widget, len(counts) > 1 and not self.sitting.get("rounds"))
        for seat, line in enumerate(self.lines):
            show(line, seat < self._count())
        if (names := self.sitting.get("names")) != self._filled_from:
            self._filled_from = names
            for box, name in zip(self.boxes, names or (), strict=False):
                box.value = "" if name == box.placeholder else name


def _fault(name: str, earlier: list[str]) -> Text | None:
    if len(name) > MOST_NAME_LETTERS:
        return _("A name can have at most {most} letters.", most=MOST_NAME_LETTERS)
    if plain(name) in map(plain, earlier):
        return _("Another player has this name already.")
    return None
