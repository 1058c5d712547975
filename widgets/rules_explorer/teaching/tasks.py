"""Learning by doing: one sentence, one live board, and an answer at once."""

from collections.abc import Sequence

from markupsafe import Markup

from rules_explorer.explorer import pages
from rules_explorer.kit import Task
from rules_explorer.teaching.script import TaskTable
from rules_explorer.teaching.steps import Steps
from rules_kernel.game import Game
from rules_kernel.text import _


class Tasks(Steps):
    table: TaskTable

    def __init__(self, game: Game, tasks: Sequence[Task]) -> None:
        self.tasks = tasks
        super().__init__(game, [task.title for task in tasks], ("log", "rule"))
        self.refresh()

    def table_for(self, number: int) -> TaskTable:
        return TaskTable(self.game, self.tasks[number])

    def verdict(self) -> bool | None:
        return self.table.verdict()

    def say(self) -> Markup:
        task, verdict = self.tasks[self.number], self.verdict()
        if verdict:
            done = len(self.solved) == len(self.tasks)
            headline = _("All done: you are ready to play!") if done else _("Well done!")
            return pages.banner("good", headline, task.praise)
        if verdict is False:
            return pages.banner("bad", _("Not quite."), task.retry)
        if not self.table.can_move() or self.table.refusal:
            return super().say()
        # The task already says what to do, so the board's own prompt helps only with how.
        more = self.happened() if self.table.played() else self.prompt()
        return pages.banner("ask", task.scene.caption, more)
