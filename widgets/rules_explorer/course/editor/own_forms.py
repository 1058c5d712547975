"""The forms for a teacher's picture, and for what she shows or asks of her experiment."""

from rules_explorer.course.editor.experiment_form import dropdown
from rules_explorer.course.editor.forms import PartForm
from rules_explorer.course.model.diagrams.drawing import DIAGRAMS, finished
from rules_explorer.course.model.file_form import Box
from rules_explorer.course.model.lesson import Diagrams
from rules_explorer.course.model.question import Question
from rules_explorer.course.model.solutions import worked_through
from rules_explorer.course.own import photos
from rules_explorer.course.own.draft import Draft, PartData
from rules_explorer.ui.controls import html, note, row, show
from rules_explorer.ui.markup import alert, joined
from rules_explorer.ui.page.files import FilePicker
from rules_explorer.ui.panel import Panel
from rules_kernel import RulesError
from rules_kernel.files.toml_files import at
from rules_kernel.text import _

DESCRIPTION = Box("description", _("What it shows, for a student who cannot see it"), 2)


class PhotoForm(PartForm):
    def __init__(self, editor: Panel, entry: PartData) -> None:
        super().__init__(editor, entry, [DESCRIPTION])
        picker = FilePicker(_("Choose a picture"), photos.MOST_UPLOAD_BYTES, editor.act(self._take))
        about = _("A lesson can have {most} pictures, as PNG or JPEG. Each is made smaller to fit.")
        self.sample = html(css="rx-prose")
        about_it = note(about.fill(most=photos.MOST_PHOTOS))
        self.widget.children = [picker.widget, about_it, self.sample, *self.boxes.values()]
        self.picture = entry["picture"]
        self._show()

    def _take(self, name: str, content: bytes) -> None:
        with at(name):
            self.picture = photos.shrunk(content)
        self._show()

    def _show(self) -> None:
        if self.picture:
            self.sample.value = photos.photo_in(
                {"picture": self.picture, "description": "…"}, ""
            ).html

    def entry(self) -> PartData:
        if not self.picture:
            raise RulesError(_("Choose a picture first."))
        return super().entry() | {"picture": self.picture}


class AskingForm(PartForm):
    """A diagram to show or to fill in, or a chance to find. It shows the key as she chooses."""

    def __init__(self, editor: Panel, entry: PartData, draft: Draft) -> None:
        if not draft.story:
            raise RulesError(_("First press “Your experiment”, and build one."))
        super().__init__(editor, entry, None if "kind" in entry else [])
        self.draft, names = draft, {str(one.name): one.name for one in draft.story.events}
        titles = {name: kind.title for name, kind in DIAGRAMS.items()}
        self.choices = {}
        if entry.get("kind") != "chance":
            key = "diagram" if "kind" in entry else "show"
            self.choices[key] = dropdown(_("Diagram"), titles, entry.get(key))
        if "kind" in entry:
            optional = {"": "–", **names}
            first = names if entry["kind"] == "chance" else optional
            self.choices["event"] = dropdown(_("The chance of"), first, entry.get("event"))
            for key, label in ("and", _("and")), ("or", _("or")), ("given", _("given")):
                self.choices[key] = dropdown(label, optional, entry.get(key))
        self.sample = html(css="rx-sample")
        for control in self.choices.values():
            editor.watch(control, lambda _new: self._show())
        choices = row(list(self.choices.values()), "rx-built")
        self.widget.children = [choices, *self.boxes.values(), self.skill, self.sample]
        self._show()

    def entry(self) -> PartData:
        entry = super().entry() | {key: control.value for key, control in self.choices.items()}
        return {key: value for key, value in entry.items() if value != ""}

    def _show(self) -> None:
        for key in self.choices.keys() & {"and", "or", "given"}:
            show(self.choices[key], self.choices["event"].value or self.choices[key].value)
        try:
            part = self.draft.part(self.entry() | ({"ask": "…"} if self.boxes else {}))
        except RulesError as error:
            self.sample.value = alert(error.reason)
            return
        if isinstance(part, Diagrams):
            self.sample.value = joined("{}", [(finished(one),) for one in part.diagrams])
        elif isinstance(part, Question):
            self.sample.value = worked_through(part)
