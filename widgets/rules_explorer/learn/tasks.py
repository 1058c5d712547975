"""Learning by doing: one sentence, one live board, and an answer at once."""

from collections import Counter
from collections.abc import Sequence

from markupsafe import Markup

from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.drawing.spotlight import lit
from rules_explorer.explorer.kit import Pointer, Task
from rules_explorer.learn.script import TaskTable
from rules_explorer.learn.steps import Steps, outline
from rules_explorer.ui import markup
from rules_explorer.ui.controls import html, show
from rules_explorer.ui.page.line import element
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
        self.toured = Counter[int]()  # by task, how many of its pointers have been seen
        self.pressed: object = None  # the table whose board was pressed last
        super().__init__(game, [task.title for task in tasks])
        self.go_on = self.button(_("Continue"), self._tour_on, css="rx-primary")
        way = element("way", to=f"{game.id}_play.ipynb", label=_("Play a real game"))
        self.play = html(way, "rx-way")
        self.actions.children += (self.go_on, self.play)
        self.start()

    def is_fresh(self) -> bool:
        return self.pressed is not self.table and not self.table.touched

    def pointer(self) -> Pointer | None:
        coming = self.tasks[self.number].tour[self.toured[self.number] :]
        return coming[0] if coming and self.is_fresh() else None

    def _tour_on(self) -> None:
        self.toured[self.number] += 1

    def press(self, target: Target) -> None:
        """The board works during a tour, and whoever uses it has seen enough."""
        self.pressed, self.toured[self.number] = self.table, len(self.tasks[self.number].tour)
        super().press(target)

    def afresh(self) -> None:
        self.toured.clear()
        super().afresh()

    def draw(self) -> Scene:
        if pointer := self.pointer():
            return lit(super().draw(), pointer.at, dims_the_rest=True)
        patterns = self.tasks[self.number].lit if self.is_fresh() else ()
        return lit(super().draw(), patterns, dims_the_rest=False)

    def refresh(self) -> None:
        super().refresh()
        is_last = self.number == len(self.tasks) - 1 or not self.left_to_do()
        show(self.go_on, self.pointer())
        show(self.play, self.verdict() and is_last and len(self.tasks) > 1)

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
        if pointer := self.pointer():
            return markup.banner("ask", pointer.says, pointer.more)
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
