"""The form in which a teacher builds her experiment from bags, dice and spinners."""

from collections.abc import Mapping
from typing import Any

from rules_explorer.course.model.diagrams.drawing import all_that_suit, linked
from rules_explorer.course.own.draft import PartData
from rules_explorer.course.own.experiment import (
    DEVICES,
    MOST_EVENTS,
    MOST_STAGES,
    SUBJECTS,
    TESTS,
    story_in,
)
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, note, row, show
from rules_explorer.ui.markup import alert
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError
from rules_kernel.text import Text, _

ABOUT_STAGES = _(
    "What is drawn, rolled or spun? For a bag or a spinner, list what it has, as in “3 red, 2 "
    "blue” or “1, 2, 2, 5”. For a die, give its number of faces."
)
ABOUT_CHANGES = _(
    "If a question uses the experiment, changing these makes a new lesson, and keeps this one."
)
SAME_COLOUR, USUAL_FACES = _("same colour"), "6"
ABOUT_EVENTS = _(
    "What might happen? The class's trials, the Venn diagram and the table use the first two "
    "events."
)


def dropdown(label: Text, options: Mapping[Any, Text | str], value: object = None) -> Any:
    named = [(str(words), key) for key, words in options.items()]
    chosen = value if value in options else next(iter(options))
    return lean.Dropdown(options=named, value=chosen, description=str(label))


def _text(label: Text, value: object = "") -> Any:
    return lean.Text(str(value), description=str(label), continuous_update=False)


def _number_or_text(typed: str) -> int | str:
    return int(typed[:9]) if typed.removeprefix("-").isdecimal() else typed


class StageRow:
    def __init__(self, entry: PartData) -> None:
        device = next((key for key in DEVICES if key in entry), "")
        self.device = dropdown(_("Use"), {"": "–", **DEVICES}, device)
        self.holds = _text(_("With"), entry.get(device, ""))
        times = {n: str(n) for n in range(1, MOST_STAGES + 1)}
        self.times = dropdown(_("Times"), times, entry.get("times"))
        self.title = _text(_("Title (optional)"), entry.get("title", ""))
        self.put_back = lean.Checkbox(
            bool(entry.get("put_back")), description=str(_("Put back")), indent=False
        )
        self.controls = [self.device, self.holds, self.times, self.title, self.put_back]
        self.widget = row(self.controls, "rx-built")
        self.device.observe(self._suit_the_device, "value")

    def _suit_the_device(self, _change: object) -> None:
        if self.device.value == "die" and not self.holds.value.strip():
            self.holds.value = USUAL_FACES

    def entry(self) -> PartData:
        device, holds = self.device.value, self.holds.value.strip()
        for control in self.holds, self.times, self.title:
            show(control, device)
        show(self.put_back, device == "bag" and self.times.value > 1)
        entry = {
            device: _number_or_text(holds) if device == "die" else holds,
            "times": self.times.value > 1 and self.times.value,
            "put_back": device == "bag" and self.put_back.value,
            "title": self.title.value.strip(),
        }
        return (
            {key: value for key, value in entry.items() if value or key == device} if device else {}
        )


class EventRow:
    def __init__(self, entry: PartData) -> None:
        places = {str(n): _("Result {number}", number=n) for n in range(1, MOST_STAGES + 1)}
        test = next((key for key in TESTS if key in entry), "is")
        self.subject = dropdown(_("Event"), {"": "–", **SUBJECTS, **places}, str(entry.get("of")))
        self.test, self.value = (
            dropdown(_("Condition"), TESTS, test),
            _text(_("What"), entry.get(test, "")),
        )
        self.name = _text(_("Its name"), entry.get("name", ""))
        self.controls = [self.subject, self.test, self.value, self.name]
        self.widget = row(self.controls, "rx-built")
        self.subject.observe(self._drop_the_sample_name, "value")

    def _drop_the_sample_name(self, _change: object) -> None:
        if self.name.value == str(SAME_COLOUR):
            self.name.value = ""

    def entry(self) -> PartData:
        subject = self.subject.value
        show(self.name, subject)
        for control in self.test, self.value:
            show(control, subject not in ("", "same"))
        tested = (
            {}
            if subject == "same"
            else {self.test.value: _number_or_text(self.value.value.strip())}
        )
        return {"name": self.name.value.strip(), "of": subject, **tested} if subject else {}


class ExperimentForm:
    """It shows one empty row below those that are filled in, and the diagrams as they would be."""

    def __init__(self, editor: Panel, data: Mapping[str, Any]) -> None:
        two_draws = {"bag": str(_("3 red, 2 blue")), "times": 2}
        same = {"name": str(SAME_COLOUR), "of": "same"}
        stages, events = data.get("stage", [two_draws]), data.get("event", [same])
        empty: list[PartData] = [{}]
        self.start: PartData = {}
        self.rows: dict[str, list[Any]] = {
            "stage": [StageRow(one) for one in (*stages, *empty * (MOST_STAGES - len(stages)))],
            "event": [EventRow(one) for one in (*events, *empty * (MOST_EVENTS - len(events)))],
        }
        controls = [one for rows in self.rows.values() for line in rows for one in line.controls]
        self.boxes = dict(
            enumerate(editor.watch(one, lambda _new: self._show()) for one in controls)
        )
        self.sample = html()
        stage_rows, event_rows = ([line.widget for line in rows] for rows in self.rows.values())
        parts = [note(ABOUT_STAGES), *stage_rows, *[note(ABOUT_CHANGES)] * ("stage" in data)]
        parts += [note(ABOUT_EVENTS), *event_rows, self.sample]
        self.widget = column(parts, "rx-form")
        self._show()

    def entry(self) -> PartData:
        return {
            key: [*filter(None, (one.entry() for one in rows))] for key, rows in self.rows.items()
        }

    def _show(self) -> None:
        for rows in self.rows.values():
            last = max((n for n, line in enumerate(rows) if line.entry()), default=-1)
            for place, line in enumerate(rows):
                show(line.widget, place <= last + 1)
        try:
            story = story_in(self.entry())
            assert story
            self.sample.value = linked(story, all_that_suit(story))
        except RulesError as error:
            self.sample.value = alert(error.reason)
