"""The controls that move through a game, by event or by move."""

from typing import Any

from rules_explorer.explorer.table import Playback
from rules_explorer.explorer.table_view import TableView
from rules_explorer.ui import lean
from rules_explorer.ui.controls import row
from rules_kernel.text import Text, _

SPEEDS = ((_("Slow"), 0.5), (_("Normal"), 1.0), (_("Fast"), 2.5))


class Timeline:
    def __init__(self, view: TableView) -> None:
        self.view = view
        table = view.table
        self.back = [
            self._button(_("« Move"), _("Back one move"), lambda: table.step_move(False)),
            self._button(_("‹ Step"), _("Back one step"), lambda: table.step_event(False)),
        ]
        self.play = view.button("", self._play_or_pause, css="rx-play")
        self.forward = [
            self._button(_("Step ›"), _("Forward one step"), lambda: table.step_event(True)),
            self._button(_("Move »"), _("Forward one move"), lambda: table.step_move(True)),
        ]
        self.slider = lean.IntSlider(readout=False, tooltip=str(_("Timeline")))
        self.slider.add_class("rx-grow")
        self.slider.observe(self._slid, "value")
        self._updating = False
        speed = self.speed = lean.Dropdown(
            description=str(_("Speed")),
            options=[(str(label), value) for label, value in SPEEDS],
            value=view.speed,
        )
        view.watch(speed, lambda value: setattr(view, "speed", value))
        self.widget = row([*self.back, self.play, *self.forward, self.slider, speed], "rx-timeline")

    def _button(self, label: Text, tooltip: Text, action: Any) -> Any:
        return self.view.button(label, action, tooltip=str(tooltip))

    def _play_or_pause(self) -> None:
        table = self.view.table
        if table.playback is Playback.PAUSED:
            table.carry_on(Playback.TO_THE_END)
            table.tick()
        else:
            table.go_to(table.match.node, table.pending)

    def _slid(self, change: dict[str, Any]) -> None:
        if not self._updating:
            self.view.act(self.view.table.seek)(change["new"])

    def refresh(self) -> None:
        self.speed.value = self.view.speed
        table = self.view.table
        paused = table.playback is Playback.PAUSED
        self.play.description = str(_("Play") if paused else _("Pause"))
        for button in self.back:
            button.disabled = table.place() == 0
        for button in self.play, *self.forward:
            button.disabled = not table.can_advance()
        self._updating = True
        try:
            self.slider.max = max(1, table.match.node.tip().event_count)
            self.slider.value = table.place()
        finally:
            self._updating = False
