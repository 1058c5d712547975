"""Turns in which the student decides when to stop, before any rule is put in her head."""

from random import Random

from rules_explorer.course.content import scenes
from rules_explorer.course.content.experiments import Haul
from rules_explorer.course.model.experiment import SHOWN_VALUES
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.course.student.trials import FLIGHT_SECONDS
from rules_explorer.drawing.scene import Scene
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.board_panel import frame
from rules_explorer.explorer.stage import Stage
from rules_explorer.ui.controls import html, row
from rules_explorer.ui.markup import banner, paragraph
from rules_kernel.fire.analysis import turns
from rules_kernel.fire.pieces import DEVIL
from rules_kernel.fire.rules import haul_of
from rules_kernel.text import _


class Decide(PartPanel):
    """Free turns at the oven. They follow no rule, so they are neither kept nor pooled."""

    def __init__(self, book: Book) -> None:
        super().__init__(book)
        assert isinstance(book.lesson.experiment, Haul)
        self.experiment, self._whose = book.lesson.experiment, ""
        self.begin()
        self.stage = Stage(str(book.lesson.title), self._draw, lambda _target: None)
        self.banner, self.record = html(css="rx-banner"), html(css="rx-note")
        self.draw = self.button("", self._draw_one, css="rx-primary")
        self.stop = self.button(_("Stop"), self._stop)
        head = row([self.banner, row([self.draw, self.stop], "rx-actions rx-repeats")], "rx-head")
        board = frame(head, self.problem, row([self.stage.widget], "rx-main"))
        self.lay_out(board, self.record)

    def begin(self) -> None:
        if self._whose != self.book.work.id:
            self._whose, self.hauls = self.book.work.id, list[int]()
            self._new_turn()

    def _new_turn(self) -> None:
        rng = Random(f"{self.book.seed}:decide:{len(self.hauls)}")
        self.coals = turns.draws(rng, self.experiment.oven)
        self.drawn, self.is_over = list[int](), False

    def _draw(self, space: Space) -> Scene:
        return scenes.oven([self.drawn], [scenes.YOU], sum(self.experiment.oven), True)(space)

    def _draw_one(self) -> None:
        if self.is_over:
            return self._new_turn()
        self.drawn.append(next(self.coals))
        if DEVIL in self.drawn:
            self._stop()

    def _stop(self) -> None:
        if self.drawn and not self.is_over:
            self.hauls.append(haul_of(self.drawn))
            self.is_over = True

    def refresh(self) -> None:
        haul = haul_of(self.drawn)
        if not self.is_over:
            words = _("You have {haul}. Draw again, or stop?", haul=haul)
            mood, words = "ask", words if haul else _("The oven is full. Draw one coal.")
        elif haul:
            mood, words = "good", _("You keep {haul}.", haul=haul)
        else:
            mood, words = "bad", _("A devil! Your haul is 0.")
        self.stage.show(self._draw(self.stage.space), str(words), FLIGHT_SECONDS * bool(self.drawn))
        self.stage.overlay.announcement = str(words)
        self.banner.value = banner(mood, words)
        self.draw.description = str(_("Next turn") if self.is_over else _("Draw"))
        self.stop.disabled = self.is_over or not self.drawn
        told = _("Your hauls: {hauls}. Their average is {average}.")
        told = told.fill(
            hauls=self.hauls[-SHOWN_VALUES:], average=self.experiment.summary(self.hauls)
        )
        self.record.value = paragraph(told) if self.hauls else ""

    def still(self) -> Scene:
        return self.stage.scene
