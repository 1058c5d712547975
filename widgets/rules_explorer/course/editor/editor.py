"""Where a teacher makes a lesson of her own, previews it and hands it out."""

from collections.abc import Callable
from functools import partial
from itertools import count
from textwrap import shorten
from typing import Any

import ipywidgets as widgets

from rules_explorer.course.editor.experiment_form import ExperimentForm
from rules_explorer.course.editor.forms import PartForm, form_for
from rules_explorer.course.editor.handing_out import HandingOut
from rules_explorer.course.editor.own_forms import AskingForm, PhotoForm
from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.model.lesson import Activity, Diagrams, Example
from rules_explorer.course.model.prose import DataTable, Figure, Passage, Photo, Words, rendered
from rules_explorer.course.model.question import Question
from rules_explorer.course.model.solutions import EXAMPLE
from rules_explorer.course.own import files
from rules_explorer.course.own.deleted import DELETED, deleted_numbers
from rules_explorer.course.own.draft import KEPT, Draft, PartData, kept_drafts, new_number
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, note, row, show, words
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.page.files import FilePicker
from rules_explorer.ui.page.line import element
from rules_explorer.ui.undo import BRING_BACK, ONCE, KeptUndo, Offer
from rules_kernel import RulesError
from rules_kernel.files.toml_files import MOST_BYTES, at, decoded
from rules_kernel.fire.pieces import FACES, FULL_OVEN
from rules_kernel.text import _, shown_name

ACTIVITIES = {
    "decide": _("Turns in which the student decides"),
    "play": _("The trials"),
    "pool": _("The student's own results"),
    "simulate": _("The simulation"),
    "bot": _("Building a bot"),
    "finish": _("Handing in"),
}
ABOUT_THE_OVEN = _(
    "The oven. Our pictures, trials and answers follow from it, but not the questions that you "
    "add. Another oven makes a new lesson, and keeps this one."
)
MOST_UNDONE = 50
NOT_QUESTIONS = {"text": _("Text"), "picture": _("Picture"), "show": _("A finished diagram")}
Form = PartForm | ExperimentForm


class Select(lean.Control, widgets.Select):  # type: ignore[misc]
    pass


def _as_typed(markdown: Words) -> str:
    """Plain text for a list. A formula stays in LaTeX, since a list cannot typeset it."""
    return rendered(str(markdown).replace("$", r"\$")).striptags()


def summary(draft: Draft, entry: PartData) -> str:
    part = draft.part(entry)
    if isinstance(part, Activity):
        said = f"▶ {ACTIVITIES[part.id]}"
    elif isinstance(part, Figure | DataTable):
        said = "▦ " + str(part.description if isinstance(part, Figure) else _("A table"))
    elif isinstance(part, Photo):
        said = f"▦ {part.description}"
    elif isinstance(part, Diagrams):
        said = "▦ " + str(_(", ")).join(str(kind.title) for kind in part.kinds)
    elif isinstance(part, Example):
        said = f"{EXAMPLE}: {rendered(part.worked().question).striptags()}"
    elif isinstance(part, Passage):
        said = _as_typed(str(part.text).replace("\n", " – ", str(part.text).startswith("#")))
    else:
        assert isinstance(part, Question)
        said = f"{part.label}: {_as_typed(part.asked('1'))}"
    said = shorten(said, 110, placeholder="…")
    return str(_("(hidden) {part}", part=said)) if entry.get("hidden") else said


def _entered(form: Form) -> object:
    """All that a form holds, whether or not it is a good part yet."""
    board = getattr(form, "explorer", None)
    groups = form.boxes, getattr(form, "numbers", {}), getattr(form, "choices", {})
    values = [box.value for group in groups for box in group.values()]
    return values, getattr(form, "picture", ""), board and board.match.state


class LessonEditor(CoursePanel):
    waits_to_be_seen = True

    def __init__(self) -> None:
        super().__init__()
        self.drafts: dict[int, Draft] = {}
        self.draft: Draft | None = None
        self.earlier: list[Draft] = []
        self.form: Form | None = None
        self._at_first: object = None  # what the form held when it was opened
        self.replaces, self._is_filling = False, False
        self.source = lean.Dropdown(
            options=[(lesson.heading, lesson.number) for lesson in all_lessons()],
            description=str(_("Start from")),
        )
        copy = self.button(_("Make a copy"), partial(self._start, Draft.copy_of), css="rx-primary")
        homework = self.button(_("Make homework"), partial(self._start, Draft.homework_on))
        blank = self.button(_("Blank lesson"), partial(self._start, lambda _n, n: Draft.blank(n)))
        self.picker = FilePicker(_("Open a lesson's file"), MOST_BYTES, self.act(self._open_file))
        self.mine = self._watched(lean.Dropdown(description=str(_("My lessons"))), self._turn_to)
        self.title = lean.Text(description=str(_("Title")), continuous_update=False)
        self._watched(self.title, lambda title: self._change(self.now.but(title=title)))
        self.coals = [
            lean.BoundedIntText(max=most, description=shown_name(face))
            for face, most in zip(FACES, FULL_OVEN, strict=True)
        ]
        oven = row([*self.coals, self.button(_("Use this oven"), self._use_oven)], "rx-tallies")
        self.oven = column([note(ABOUT_THE_OVEN), oven])
        self.parts = self._watched(
            Select(rows=9, tooltip=str(_("The lesson's parts")), css="rx-part-list"),
            lambda _index: None,
        )
        self.tools = {
            "up": self.button(_("Move up"), partial(self._move, -1)),
            "down": self.button(_("Move down"), partial(self._move, 1)),
            "hide": self.button("", lambda: self._change(self.now.toggled(self.parts.index))),
            "edit": self.button(_("Change"), self._edit),
            "remove": self.button(_("Remove"), self._remove, css=ONCE),
            "undo": self.button(_("Undo"), self._undo),
            "experiment": self.button(
                _("Your experiment"), lambda: self._open(ExperimentForm(self, self.now.data))
            ),
        }
        titles = NOT_QUESTIONS | {name: one.title for name, one in files.file_forms().items()}
        adds = [self.button(title, partial(self._add, kind)) for kind, title in titles.items()]
        self.in_view, self._turns = html(css="rx-unseen"), count()
        tools = row(list(self.tools.values())), row([words(_("Add below it:")), *adds])
        self.listing = column([self.in_view, self.parts, *tools])
        self.slot, self.kept = column(), html(css="rx-note")
        done = self.button(_("Put it in the lesson"), self._finish, css="rx-primary")
        self.form_buttons = row(
            [done, self.button(_("Cancel"), self._cancel, css=ONCE)], "rx-form-buttons"
        )
        self.out = HandingOut(self, lambda: self.now)
        delete = row(
            [self.button(_("Delete this lesson"), self._delete, css=f"rx-quiet {ONCE}")], "rx-right"
        )
        self.head = column(
            [row([self.mine, self.title, delete], "rx-spaced"), self.kept, self.oven]
        )
        self.removals = KeptUndo(self, "removed/teacher/lessons/", self._offer_for)
        for css in "rx-editor", "rx-roomy":
            self.widget.add_class(css)
        self.starting = row([self.source, copy, homework, blank, self.picker.widget], "rx-spaced")
        self.lay_out(
            self.starting,
            self.removals.widget,
            self.head,
            self.listing,
            self.slot,
            self.problem,
            self.form_buttons,
            self.out.widget,
        )
        self.refresh()
        self.resume_from(KEPT)
        self.resume_from(DELETED)

    @property
    def now(self) -> Draft:
        assert self.draft  # its controls are hidden until there is one
        return self.draft

    def _watched(self, control: Any, action: Callable[[Any], object]) -> Any:
        """Act on what the teacher does to a control, but not on what `_fill_in` does."""
        acted = self.act(lambda change: action(change["new"]))
        control.observe(lambda change: self._is_filling or acted(change), "value")
        return control

    def restore(self) -> None:
        deleted = deleted_numbers(self.store)
        self.drafts = {n: one for n, one in kept_drafts(self.store).items() if n not in deleted}
        number = self.draft.lesson.number if self.draft else None
        self._fill_in(self.drafts.get(number or 0) or next(reversed(self.drafts.values()), None))

    def _turn_to(self, number: int) -> None:
        self._show_form(None)
        self._fill_in(self.drafts[number], 0)

    def _start(self, make: Callable[[int, int], Draft]) -> None:
        self._show_form(None)
        self._change(make(self.source.value, self._new_number()), 0)
        self._show_the_list()

    def _new_number(self) -> int:
        return new_number({*self.drafts, *deleted_numbers(self.store)})

    def _show_the_list(self) -> None:
        self.refresh()  # it must be on the page before the page can go to it
        self.in_view.value = element("in-view", turn=next(self._turns))

    def _open_file(self, name: str, content: bytes) -> None:
        with at(name):
            draft = Draft(files.data_in(decoded(content)))
        self._replace_with(draft)

    def _replace_with(self, draft: Draft) -> None:
        """Open this lesson. Any other version of it is offered back."""
        self._cancel()
        before = kept_drafts(self.store).get(draft.lesson.number)
        if before and before.text != draft.text:
            self.removals.keep({"title": before.lesson.title, "text": before.text})
        self.draft = self.drafts.get(draft.lesson.number, self.draft)  # for Undo to bring back
        self._change(draft, 0)

    def _change(self, draft: Draft, index: int | None = None) -> None:
        self.earlier = [*self.earlier[-MOST_UNDONE:], *filter(None, [self.draft])]
        self._keep(draft, index)

    def _keep(self, draft: Draft, index: int | None = None) -> None:
        number = draft.lesson.number
        self.drafts[number] = draft
        self._store({f"{KEPT}{number}": draft.text, f"{DELETED}{number}": None})
        self._fill_in(draft, index)

    def _store(self, changes: dict[str, object]) -> None:
        self.store.keep(changes)
        self.store.announce(KEPT, by=self)  # the class's marks may hang on it

    def _undo(self) -> None:
        if self.earlier:
            self._keep(self.earlier.pop())

    def _delete(self) -> None:
        if self.draft:  # a late tap may find the last one gone
            lesson = self.drafts.pop(self.draft.lesson.number).lesson
            self.earlier = [one for one in self.earlier if one.lesson.number != lesson.number]
            self._store({f"{DELETED}{lesson.number}": True})
            self.removals.keep({"title": lesson.title, "number": lesson.number})
            self._fill_in(next(reversed(self.drafts.values()), None))

    def _offer_for(self, removed: dict[str, Any]) -> Offer | None:
        title, put_back = removed["title"], partial(self._put_back, removed)
        if "text" in removed:
            said = _("“{title}” was replaced by another version of it.", title=title)
        elif "part" in removed:
            draft = self.drafts.get(removed["number"])
            if not draft or removed["part"] in draft.entries:
                return None
            said = _("A part of “{title}” was removed.", title=title)
        elif removed["number"] in deleted_numbers(self.store):
            said = _("“{title}” was deleted. The marks for it are kept.", title=title)
        else:
            return None
        return Offer(said, put_back, BRING_BACK)

    def _put_back(self, removed: dict[str, Any]) -> None:
        if "text" in removed:
            return self._replace_with(Draft(files.data_in(removed["text"])))
        self._cancel()
        draft, index = kept_drafts(self.store)[removed["number"]], removed.get("index", 0)
        if part := removed.get("part"):
            if ids := draft.data.get("removed"):
                draft = draft.but(removed=[id for id in ids if id != part.get("id")])
            draft = draft.spliced(index, index, part)
        self._change(draft, index)

    def _use_oven(self) -> None:
        if (oven := tuple(box.value for box in self.coals)) != self.now.oven:
            self._change(self.now.with_oven(oven, self._new_number()))

    def _move(self, step: int) -> None:
        self._change(self.now.moved(self.parts.index, step), self.parts.index + step)

    def _remove(self) -> None:
        draft, index = self.now, self.parts.index
        self._change(draft.without(index))
        lesson = {"title": draft.lesson.title, "number": draft.lesson.number}
        self.removals.keep(lesson | {"index": index, "part": draft.entries[index]})

    def _add(self, kind: str) -> None:
        self.replaces = False
        is_asked = kind not in NOT_QUESTIONS
        self._show_form({"kind": kind, "id": self.now.next_id(kind)} if is_asked else {kind: ""})

    def _edit(self) -> None:
        self.replaces = True
        self._show_form(self.now.entries[self.parts.index])

    def _show_form(self, entry: PartData | None) -> None:
        if entry is None:
            self._open(None)
        elif "picture" in entry:
            self._open(PhotoForm(self, entry))
        elif "show" in entry or entry.get("kind") in ("diagram", "chance"):
            self._open(AskingForm(self, entry, self.now))
        else:
            self._open(form_for(self, entry))

    def _open(self, form: Form | None) -> None:
        before, self.form = self.form, form
        self.slot.children = [self.form.widget] if self.form else []
        self._at_first = self.form and _entered(self.form)
        close([before], sparing=[self])

    def _cancel(self) -> None:
        """Close the form. If anything was entered in it, it is offered back."""
        if self.form and _entered(self.form) != self._at_first:
            form, self.form = self.form, None  # so that it is not closed
            again = partial(self._reopen, form, self.now.lesson.number, self.parts.index)
            self.removals.offer(_("What you entered was cancelled."), again, BRING_BACK)
        self._show_form(None)

    def _reopen(self, form: Form, number: int, index: int) -> None:
        """Show a cancelled form again. It adds a new part if the old one has changed since."""
        if number not in self.drafts:
            raise RulesError(_("Bring back its lesson first."))
        self._cancel()
        draft = self.drafts[number]
        self.replaces = form.start in draft.entries
        if not self.replaces and "id" in form.start:
            form.start = form.start | {"id": draft.next_id(form.start["kind"])}
        self._fill_in(draft, draft.entries.index(form.start) if self.replaces else index)
        self.form, self.slot.children, self._at_first = form, [form.widget], None

    def _finish(self) -> None:
        if not (form := self.form):
            return
        draft, below = self.now, self.parts.index + 1
        if isinstance(form, ExperimentForm):
            changed = draft.with_experiment(form.entry(), below, self._new_number())
            self._change(changed, below - 1 + len(changed.entries) - len(draft.entries))
        else:
            place = below - self.replaces
            self._change(draft.spliced(place, below, form.entry()), place)
        self._show_form(None)
        self._show_the_list()

    def _fill_in(self, draft: Draft | None, index: int | None = None) -> None:
        self.draft, index = draft, (self.parts.index or 0) if index is None else index
        self.out.close_preview()
        if draft is None:
            return
        self._is_filling = True
        try:
            self.mine.options = [(d.lesson.listed, n) for n, d in self.drafts.items()]
            self.mine.value, self.title.value = draft.lesson.number, draft.lesson.title
            for box, coals in zip(self.coals, draft.oven, strict=True):
                box.value = coals
            self.parts.options = [(summary(draft, one), n) for n, one in enumerate(draft.entries)]
            self.parts.index = min(max(0, index), len(draft.entries) - 1)
        finally:
            self._is_filling = False

    def refresh(self) -> None:
        draft = self.draft
        show(self.starting, not self.form)
        show(self.head, draft and not self.form)
        self.removals.refresh()
        show(self.form_buttons, self.form)
        for widget in self.listing, self.out.widget:
            show(widget, draft and not self.form)
        if draft is None:
            return
        index, entries = self.parts.index, draft.entries
        has_ours = any("ours" in entry for entry in entries)
        show(self.oven, has_ours and draft.data.get("based_on") in files.WITH_AN_OVEN)
        is_ours = "ours" in entries[index]
        self.tools["hide"].description = str(
            _("Show") if entries[index].get("hidden") else _("Hide")
        )
        idle = {"up": not index, "down": index == len(entries) - 1, "undo": not self.earlier}
        idle |= {"edit": is_ours, "remove": is_ours or len(entries) == 1}
        for name, is_idle in idle.items():
            self.tools[name].disabled = is_idle
        self.kept.value = paragraph(
            _("It is kept on this computer as you go. Download its file to keep it for good.")
        )
        self.out.refresh()
