"""Learning by doing: one sentence, one live board, and an answer at once."""

from collections.abc import Sequence

from markupsafe import Markup

from rules_explorer.explorer.kit import Task
from rules_explorer.learn.script import TaskTable
from rules_explorer.learn.steps import Steps, outline
from rules_explorer.ui import markup
from rules_explorer.ui.page.progress import in_this_language, progress
from rules_kernel import CHANCE, RulesError
from rules_kernel.game import Game
from rules_kernel.match import Match
from rules_kernel.rulebook import Example
from rules_kernel.text import _


def as_puzzle(match: Match) -> Task:
    """A scenario as a task for whoever moves first in it. Its moves are the hidden solution."""
    line = match.line()
    start = next((n for n, node in enumerate(line) if node.mover != CHANCE), None)
    if start is None or match.origin is None:
        raise RulesError(_("A puzzle needs its solution in `moves`, and this scenario has none."))
    seat = (line[start - 1] if start else match.root).state.mover
    scene = Example(
        _("{title}", title=match.title) if match.title else _("Find the right move."),
        before=", ".join(node.move for node in line[:start]),
        moves=", ".join(node.move for node in line[start:] if node.mover != seat),
        players=match.state.players,
        setup=match.origin.setup,
        options=match.origin.options,
    )
    solution = ", ".join(node.move for node in line if node.mover == seat)
    praise, retry = _("That is the solution."), _("This puzzle's solution goes another way.")
    return Task(_("Puzzle"), scene, solution, praise, retry, seat=seat)


class Tasks(Steps):
    table: TaskTable

    def __init__(self, game: Game, tasks: Sequence[Task], notebook: str = "") -> None:
        """The start page's Continue leads to `notebook`, if it has one."""
        self.tasks, self.notebook = tasks, notebook
        super().__init__(game, [task.title for task in tasks])
        self.start()

    def asked(self, number: int) -> object:
        return outline(self.tasks[number].scene)

    def report(self) -> None:
        if self.notebook:
            done, count = len(self.solved), len(self.tasks)
            told = _("{done} of {count} tasks done", done=done, count=count) if done else None
            notebook = in_this_language(self.notebook)
            self.store.keep(progress(notebook, self.game.title, told, done / count))

    def table_for(self, number: int) -> TaskTable:
        return TaskTable(self.game, self.tasks[number])

    def verdict(self) -> bool | None:
        return self.table.verdict()

    def say(self) -> Markup:
        task, verdict = self.tasks[self.number], self.verdict()
        if verdict:
            done = len(self.solved) == len(self.tasks) > 1
            headline = _("All done: you are ready to play!") if done else _("Well done!")
            return markup.banner("good", headline, task.praise)
        if verdict is False:
            return markup.banner(
                "bad", _("Not quite: that is allowed, but it is not the task."), task.retry
            )
        if not self.table.can_move() or self.table.refusal:
            return super().say()
        # The task already says what to do, so the board's own prompt helps only with how.
        more = self.happened() if self.table.played() else self.prompt()
        return markup.banner("ask", task.scene.caption, more)
