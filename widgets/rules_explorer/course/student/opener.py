"""The page on which a student opens a teacher's lesson, from its link or its file."""

from urllib.parse import parse_qs, urlsplit

from rules_explorer.course.model.lesson import Lesson
from rules_explorer.course.own import files
from rules_explorer.course.student.base import CoursePanel
from rules_explorer.course.student.whole import WholeLesson
from rules_explorer.explorer.sharing import content_in
from rules_explorer.ui.controls import column, note, row, show
from rules_explorer.ui.page.files import FilePicker
from rules_kernel.files.toml_files import MOST_BYTES, at, decoded
from rules_kernel.text import _

DAMAGED = _("This link is cut short or damaged. Ask for it again, or for its file.")
LAST = "own lesson/last"  # in the store, so that a reload or the start page leads back to it


class Opener(CoursePanel):
    def __init__(self, lesson: Lesson | None = None, feedback: bool = True) -> None:
        super().__init__()
        self.whole: WholeLesson | None = None
        self.feedback, self._text, self._link = feedback, "", ""
        self.picker = FilePicker(_("Open a lesson's file"), MOST_BYTES, self.act(self._open_file))
        self.how = note(_("Follow your teacher's link, or open the file that you were given."))
        self.slot = column()
        self.widget.add_class("rx-roomy")
        self.lay_out(self.how, self.problem, self.slot, row([self.picker.widget]))
        if lesson:
            self._show(lesson)
        else:
            self.resume_from(LAST)
        self.refresh()

    def restore(self) -> None:
        query = parse_qs(urlsplit(self.visitor.address).query)
        link = "".join(query.get("lesson", [])[:1])
        if link != self._link:
            self._link, text = link, decoded(content_in(link, DAMAGED))
            if query.get("feedback") == ["off"]:  # which must hold after the link is left behind
                text = files.dumps(files.data_in(text) | {"feedback": False})
            self._open(text)
        elif not self.whole and not link and (text := self.store.get(LAST)):
            self._open(str(text))

    def _open_file(self, name: str, content: bytes) -> None:
        with at(name):
            self._open(decoded(content))

    def _open(self, text: str) -> None:
        if text != self._text:
            self._show(files.lesson_in(text))
            self._text = text
            self.store.keep({LAST: text})

    def _show(self, lesson: Lesson) -> None:
        before, self.whole = self.whole, WholeLesson(lesson, self.feedback)
        self.slot.children = [self.whole.widget]
        if before:
            before.close()

    def refresh(self) -> None:
        show(self.how, not self.whole)
