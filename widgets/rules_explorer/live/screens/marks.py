"""The page of the teacher's screen with the marks, from the phones and from dropped files."""

from rules_explorer.course.lessons import all_lessons
from rules_explorer.course.markbook import marks
from rules_explorer.course.teacher.mark_sheet import MarkSheet
from rules_explorer.course.teacher.tray import Tray
from rules_explorer.live.screens.base import LivePanel
from rules_explorer.ui.controls import note, row
from rules_kernel.text import _

ABOUT_TOTAL = _("Total includes your marks for written answers. Those still to mark show “…”.")
ABOUT_FILES = _("Work done on paper or at home joins this class, and is kept with it.")


class Marks(LivePanel):
    def __init__(self) -> None:
        super().__init__()
        classroom = self.classroom
        self.tray = tray = Tray(self, lambda: classroom.dropped, lambda: [classroom.lesson])
        self.sheet = MarkSheet(
            self, lambda: marks.mark_book(classroom.lesson, classroom.rows(), classroom.mark_for)
        )
        files = tray.picker.widget, tray.faults, tray.encoding, row([tray.unfold]), tray.files
        self.lay_out(self.sheet.widget, note(ABOUT_TOTAL), note(ABOUT_FILES), *files, self.problem)
        self.follow("steering", "students", "answers")

    def refresh(self) -> None:
        classroom = self.classroom
        lesson, rows = classroom.lesson, classroom.rows()
        students = marks.students(lesson, rows)
        if classroom["hides_names"]:
            numbered = enumerate(students, 1)
            students = [one._replace(name=f"({number})") for number, one in numbered]
        self.sheet.show(lesson, students, classroom.mark_for)
        doubts = marks.doubts([*all_lessons(), lesson], rows) if classroom.dropped.rows else []
        self.tray.refresh([] if classroom["hides_names"] else doubts)
