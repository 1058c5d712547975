"""The lesson editor, as a page of the teacher's screen."""

from rules_explorer.course.editor.editor import LessonEditor
from rules_explorer.live.attendee import at_this_page
from rules_explorer.ui.controls import row, show
from rules_kernel.text import _


class OwnLessons(LessonEditor):
    def __init__(self) -> None:
        at_this_page().store.take(at_this_page().locker.entries, is_news=False)
        super().__init__()
        show(self.out.link, False)  # phones get it from here, and need no link or file
        give = self.button(_("Give it to the class now"), self._give, css="rx-primary")
        self.out.widget.children = [row([give]), *self.out.widget.children]

        at_this_page().watch(lambda: at_this_page().locker.changed_at, self._take_in_news)

    def _take_in_news(self) -> None:
        """A test, some practice or a backup may have added a lesson."""
        self.store.take(at_this_page().locker.entries, is_news=True)

    def _give(self) -> None:
        at_this_page().classroom.turn_to(self.now.lesson.number, self.now.text)
