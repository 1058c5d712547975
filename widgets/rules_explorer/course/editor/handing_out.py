"""The foot of the editor: the lesson's file, link and papers, and its preview."""

from collections.abc import Callable
from functools import partial
from urllib.parse import urlsplit

from rules_explorer.course.own.draft import Draft
from rules_explorer.course.paper import printables as paper
from rules_explorer.course.student.whole import WholeLesson
from rules_explorer.explorer.sharing import packed
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.markup import paragraph
from rules_explorer.ui.page.addresses import beside, to_copy
from rules_explorer.ui.page.files import download_now
from rules_explorer.ui.page.folder import THIS_MACHINE
from rules_explorer.ui.page.progress import in_this_language
from rules_explorer.ui.panel import Panel
from rules_kernel.text import _

LONGEST_LINK = 7_000  # web servers commonly refuse an address of 8,000 characters
MOST_SHEETS = 60
BY_FILE = _(
    "Hand out the lesson's file. Students open it under All lessons, at Your teacher's lesson."
)


class HandingOut:
    def __init__(self, editor: Panel, draft: Callable[[], Draft]) -> None:
        self.editor, self.draft = editor, draft
        self.preview: WholeLesson | None = None
        self.homework = editor.watch(
            lean.Checkbox(description=str(_("Homework: no feedback")), indent=False),
            self._set_homework,
        )
        self.sheets = lean.BoundedIntText(
            30, min=1, max=MOST_SHEETS, description=str(_("Sheets to print"))
        )
        self.toggle = editor.button("", self._toggle, css="rx-primary")
        buttons = [
            self.toggle,
            editor.button(_("Download its file"), self._download),
            editor.button(_("Worksheet"), partial(self._print, "worksheet")),
            editor.button(_("Key"), partial(self._print, "key")),
        ]
        self.link, self.slot = html(css="rx-long-link"), column()
        choices = row([self.homework, self.sheets], "rx-spaced")
        self.widget = column([column([row(buttons), choices, self.link], "rx-drawer"), self.slot])

    def _set_homework(self, is_on: bool) -> None:
        if is_on == self.draft().lesson.feedback:  # and not when `refresh` sets the box
            self.editor._change(self.draft().with_feedback(not is_on))  # type: ignore[attr-defined]

    def _download(self) -> None:
        download_now(f"lesson-{self.draft().lesson.number}.toml", self.draft().text.encode())

    def _print(self, kind: str) -> None:
        lesson = self.draft().lesson
        document = paper.document(lesson, kind, self.sheets.value)
        download_now(f"lesson-{lesson.number}_{kind}.html", document.encode())

    def _toggle(self) -> None:
        if self.preview:
            return self.close_preview()
        self.preview = WholeLesson(self.draft().lesson)
        self.slot.children = [self.preview.widget]

    def close_preview(self) -> None:
        preview, self.preview, self.slot.children = self.preview, None, []
        if preview:
            preview.close()

    def refresh(self) -> None:
        draft = self.draft()
        self.toggle.description = str(
            _("Close the preview") if self.preview else _("Preview as a student")
        )
        show(self.sheets, draft.lesson.is_personal)
        self.homework.value = not draft.lesson.feedback
        page = in_this_language("course/own.ipynb")
        link = beside(self.editor.visitor.address, page, lesson=packed(draft.text))
        if not link or len(link) > LONGEST_LINK:
            self.link.value = paragraph(BY_FILE)
        elif urlsplit(link).hostname in THIS_MACHINE:
            self.link.value = to_copy(_("The lesson on this computer"), link) + paragraph(BY_FILE)
        else:
            self.link.value = to_copy(_("The link to hand out"), link)
