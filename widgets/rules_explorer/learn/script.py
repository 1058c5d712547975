"""Tables at which the moves are written down beforehand."""

from collections.abc import Sequence

from rules_explorer.explorer.kit import Task
from rules_explorer.explorer.table import Playback, Table
from rules_kernel import IllegalMove
from rules_kernel.game import Game, random_move
from rules_kernel.match import Match, Node
from rules_kernel.rulebook import Example, split_moves
from rules_kernel.state import Move


class ScriptedTable(Table):
    """Starts after `scene.before`, and takes the moves that nobody chooses from `scene.moves`."""

    def __init__(self, game: Game, scene: Example, stop_before: Sequence[str] = ()) -> None:
        match = Match(game.set_scene(scene))
        self.start = match.node
        self.script = split_moves(scene.moves)
        self.stop_before = stop_before
        super().__init__(match, study=True)
        self.playback = Playback.PAUSED

    def played(self) -> list[Node]:
        return self.match.line()[self.start.move_count :]

    def next_line(self) -> Move | None:
        raise NotImplementedError

    def can_advance(self) -> bool:
        if self.pending:
            return self.match.node.events[-self.pending].rule not in self.stop_before
        return self.next_line() is not None

    def _play_for_others(self) -> None:
        self.match.play(self.next_line() or "")


class Demonstration(ScriptedTable):
    """Plays all the moves by itself. The last may be one that the rules refuse."""

    def awaits_person(self, node: Node | None = None) -> bool:
        return False

    def next_line(self) -> Move | None:
        coming = self.script[len(self.played()) :]
        return coming[0] if coming and not self.refusal else None

    def advance(self) -> bool:
        try:
            return super().advance()
        except IllegalMove as refusal:
            self.refusal, self.tried = refusal, self.next_line()
            return False

    def replay(self) -> None:
        self.go_to(self.start)
        self.carry_on()


class TaskTable(ScriptedTable):
    """The learner plays one seat, and the script replies."""

    def __init__(self, game: Game, task: Task) -> None:
        self.task = task
        super().__init__(game, task.scene, task.stop_before)
        self.study = False
        self.seats = [random_move] * len(self.seats)  # only to mark them as not people
        self.seats[task.seat] = None

    def own_moves(self) -> list[Move]:
        return [node.move for node in self.played() if node.mover == self.task.seat]

    def next_line(self) -> Move | None:
        state = self.match.state
        coming = self.script[len(self.played()) - len(self.own_moves()) :]
        if state.turn == self.task.seat or not coming:
            return None
        try:
            return state.accept(coming[0])
        except IllegalMove:
            return None

    def verdict(self) -> bool | None:
        """Solved, failed, or None while it is open or the board is still moving."""
        moves, solution = self.own_moves(), split_moves(self.task.solution)
        if not moves or self.can_advance():
            return None
        if self.task.judge:
            verdict = self.task.judge(self.match.state, moves)
        else:
            verdict = moves == solution or (None if moves == solution[: len(moves)] else False)
        return False if verdict is None and not super().can_move() else verdict

    def rule(self) -> str:
        return (self.verdict() is not None and self.task.rule) or super().rule()

    def can_move(self) -> bool:
        return super().can_move() and self.verdict() is None
