"""Everyone bets by a show of hands, and a few volunteers draw from one projected oven."""

from collections.abc import Iterator
from random import Random, randrange

from rules_explorer.course import scenes
from rules_explorer.course.base import CoursePanel
from rules_explorer.drawing.scene import Scene
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.board_panel import frame
from rules_explorer.explorer.stage import Stage
from rules_explorer.ui import lean
from rules_explorer.ui.controls import html, note, row, show
from rules_explorer.ui.markup import banner, grid
from rules_kernel import RulesError
from rules_kernel.fire.analysis import turns
from rules_kernel.fire.pieces import DEVIL
from rules_kernel.fire.rules import gain, haul_of
from rules_kernel.match import Seed
from rules_kernel.text import Text, _

BETS = 50, 100, 150, 200, 300
MOST_HANDS, MOST_VOLUNTEERS = 10_000, 4
FLIGHT_SECONDS = 0.4


class ClassRound(CoursePanel):
    coals: Iterator[int]

    def __init__(self, seed: Seed | None = None) -> None:
        super().__init__()
        self.seed = randrange(1_000_000) if seed is None else seed
        self.history: list[tuple[dict[int, int], int]] = []  # each round's hands and best haul
        self.hands = {
            bet: lean.BoundedIntText(max=MOST_HANDS, description=str(_("Bet {bet}", bet=bet)))
            for bet in BETS
        }
        self.volunteers = lean.Dropdown(
            options=range(1, MOST_VOLUNTEERS + 1), value=3, description=str(_("Volunteers"))
        )
        self.watch(self.volunteers, lambda _count: self._new_round())
        self._new_round()
        primary = {"css": "rx-primary"}
        self.buttons = {
            "begin": self.button(_("Bets are in"), self._begin, **primary),
            "draw": self.button(_("Draw"), self._draw, **primary),
            "stop": self.button(_("Stop"), self._stop),
            "again": self.button(_("Next round"), self._new_round, **primary),
        }
        self.stage = Stage(str(_("Class round")), self._scene, lambda _target: None)
        self.banner, self.results = html(css="rx-banner"), html()
        self.widget.add_class("rx-roomy")
        self.lay_out(
            row([*self.hands.values(), self.volunteers], "rx-tallies"),
            frame(
                row([self.banner, row(list(self.buttons.values()), "rx-actions")], "rx-head"),
                self.problem,
                row([self.stage.widget], "rx-main"),
            ),
            self.results,
            note(
                _(
                    "A bet wins its stake if the best haul reaches it, and the highest bet wins "
                    "double. Here each round has a full oven, and there are no bonuses or pacts."
                )
            ),
        )
        self.refresh()

    def _new_round(self) -> None:
        self.drawn: list[list[int]] = [[] for _seat in range(self.volunteers.value)]
        self.drawer: int | None = None  # past the last volunteer once the round is over
        self.coals = turns.draws(Random(f"{self.seed}:round {len(self.history)}"))

    def _begin(self) -> None:
        if not any(box.value for box in self.hands.values()):
            raise RulesError(_("First type how many students make each bet."))
        self.drawer = self.drawer or 0

    def _is_drawing(self) -> bool:
        return self.drawer is not None and self.drawer < len(self.drawn)

    def _draw(self) -> None:
        if self._is_drawing():
            # With more devils than volunteers, the oven cannot run dry.
            self.drawn[self.drawer or 0].append(coal := next(self.coals))
            if coal == DEVIL:
                self._stop()

    def _stop(self) -> None:
        if self.drawer is None or not self._is_drawing() or not self.drawn[self.drawer]:
            return
        self.drawer += 1
        if not self._is_drawing():
            hands = {bet: box.value for bet, box in self.hands.items() if box.value}
            self.history.append((hands, max(map(haul_of, self.drawn))))

    def _scene(self, space: Space) -> Scene:
        names = [_("No. {number}", number=seat + 1) for seat in range(len(self.drawn))]
        return scenes.oven(self.drawn, names, adds_up=True, lit=self.drawer)(space)

    def _say(self) -> tuple[str, Text, Text | str]:
        if self.drawer is None:
            how = _("Count the hands for each bet, and type them in above.")
            return "ask", _("How high will the best haul be?"), how
        best = max(map(haul_of, self.drawn[: self.drawer]), default=0)
        if not self._is_drawing():
            return "good", _("The best haul is {haul}.", haul=best), ""
        ask = _("Volunteer {number}: draw or stop?", number=self.drawer + 1)
        if not self.drawn[self.drawer]:
            ask = _("Volunteer {number} draws a first coal.", number=self.drawer + 1)
        return "ask", ask, _("The best haul kept so far is {haul}.", haul=best)

    def refresh(self) -> None:
        drawing, betting = self._is_drawing(), self.drawer is None
        wanted = {
            "begin": betting,
            "draw": drawing,
            "stop": drawing,
            "again": not (drawing or betting),
        }
        for name, button in self.buttons.items():
            show(button, wanted[name])
        self.buttons["stop"].disabled = not (drawing and self.drawn[self.drawer or 0])
        for control in *self.hands.values(), self.volunteers:
            control.disabled = not betting
        mood, headline, more = self._say()
        self.banner.value = banner(mood, headline, more)
        hauls = _("Hauls: {hauls}.", hauls=[haul_of(coals) for coals in self.drawn])
        self.stage.show(self._scene(self.stage.space), str(hauls), FLIGHT_SECONDS)
        self.stage.overlay.announcement = f"{hauls} {headline}"
        self.results.value = self._table() if self.history else ""

    def _table(self) -> str:
        rows = []
        for bet in BETS:
            rounds = [(hands, best) for hands, best in self.history if bet in hands]
            gains = [gain(bet, best, max(hands)) for hands, best in rounds]
            if gains:
                latest = self.history[-1][0].get(bet, 0)
                won = _("{wins:g} of {games}", wins=sum(g > 0 for g in gains), games=len(gains))
                each = f"{gains[-1]:+}" if latest else "–"
                rows.append([bet, latest, each, won, f"{sum(gains) / len(gains):+.0f}"])
        headings = (
            _("Bet"),
            _("Students"),
            _("Last round, each"),
            _("Rounds won"),
            _("Average gain"),
        )
        return grid(headings, rows)

    def still(self) -> Scene:
        return self.stage.scene
