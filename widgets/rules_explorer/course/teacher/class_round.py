"""Everyone bets, and a few volunteers draw from one projected oven."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import islice
from random import Random, randrange
from typing import Any, NamedTuple

from markupsafe import Markup

from rules_explorer.course.content import scenes
from rules_explorer.course.student.base import CoursePanel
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
PAYING = _(
    "A bet wins its stake if the best haul reaches it, and the highest bet wins double. "
    "Any other bet loses its stake. Here each round has a full oven, and there are no bonuses or "
    "pacts."
)


@dataclass
class Draws:
    """The volunteers' coals in one round."""

    seed: Seed
    number: int = 0
    drawn: list[list[int]] = field(default_factory=lambda: [[], [], []])
    drawer: int | None = None  # None while the class bets; past the last volunteer at the end

    @property
    def is_over(self) -> bool:
        return self.drawer == len(self.drawn)

    @property
    def in_hand(self) -> list[int] | None:
        """The coals of whoever is drawing."""
        return None if self.drawer is None or self.is_over else self.drawn[self.drawer]

    @property
    def best(self) -> int:
        return max(map(haul_of, self.drawn[: self.drawer]), default=0)

    def begin(self) -> None:
        self.drawer = self.drawer or 0

    def draw(self) -> None:
        if self.in_hand is not None:
            # With more devils than volunteers, the oven cannot run dry.
            coals = turns.draws(Random(f"{self.seed}:round {self.number}"))
            self.in_hand.append(coal := next(islice(coals, sum(map(len, self.drawn)), None)))
            if coal == DEVIL:
                self.stop()

    def stop(self) -> None:
        if self.in_hand and self.drawer is not None:
            self.drawer += 1

    def again(self, volunteers: int) -> None:
        if self.in_hand is None:
            self.number += self.is_over
            self.drawn, self.drawer = [[] for _seat in range(volunteers)], None


class Settled(NamedTuple):
    hands: Mapping[int, int]  # how many made each bet
    best: int


def worth_of_bets(history: Sequence[Settled]) -> Markup:
    rows = []
    for bet in BETS:
        if gains := [gain(bet, best, max(hands)) for hands, best in history if bet in hands]:
            latest = history[-1].hands.get(bet, 0)
            won = _("{wins:g} of {games}", wins=sum(g > 0 for g in gains), games=len(gains))
            each = f"{gains[-1]:+}" if latest else "–"
            rows.append([bet, latest, each, won, f"{sum(gains) / len(gains):+.0f}"])
    headings = _("Bet"), _("Students"), _("Last round, each"), _("Rounds won"), _("Average gain")
    return grid(headings, rows) if rows else Markup()


class Oven(CoursePanel):
    """The board and its buttons. A subclass gathers the bets, and keeps `draws` and `history`."""

    draws: Draws
    history: list[Settled]

    def __init__(self, draws: Draws) -> None:
        super().__init__()
        self.draws, self.history = draws, []
        self.volunteers = lean.Dropdown(
            options=range(1, MOST_VOLUNTEERS + 1),
            value=len(draws.drawn),
            description=str(_("Volunteers")),
        )
        self.watch(self.volunteers, lambda _count: self.change(self._again))
        steps: dict[str, tuple[Text, Callable[[Draws], None]]] = {
            "begin": (_("Bets are in"), self._begin),
            "draw": (_("Draw"), Draws.draw),
            "stop": (_("Stop"), Draws.stop),
            "again": (_("Next round"), self._again),
        }
        self.buttons = {name: self._button(name, *step) for name, step in steps.items()}
        self.stage = Stage(str(_("Class round")), self._scene, lambda _target: None)
        self.banner, self.results = html(css="rx-banner"), html()
        self.widget.add_class("rx-roomy")
        self.board = frame(
            row([self.banner, row(list(self.buttons.values()), "rx-actions")], "rx-head"),
            self.problem,
            row([self.stage.widget], "rx-main"),
        )

    def _button(self, name: str, label: Text, step: Callable[[Draws], None]) -> Any:
        return self.button(label, lambda: self.change(step), css="rx-primary" * (name != "stop"))

    def change(self, step: Callable[[Draws], None]) -> None:
        raise NotImplementedError

    def check_bets(self) -> None:
        raise NotImplementedError

    def how_to_bet(self) -> Text:
        raise NotImplementedError

    def _begin(self, draws: Draws) -> None:
        self.check_bets()
        draws.begin()

    def _again(self, draws: Draws) -> None:
        draws.again(self.volunteers.value)

    def _scene(self, space: Space) -> Scene:
        drawn = self.draws.drawn
        names = [_("No. {number}", number=seat + 1) for seat in range(len(drawn))]
        return scenes.oven(drawn, names, adds_up=True, lit=self.draws.drawer)(space)

    def _say(self) -> tuple[str, Text, Text | str]:
        draws = self.draws
        if draws.drawer is None:
            return "ask", _("How high will the best haul be?"), self.how_to_bet()
        if draws.is_over:
            return "good", _("The best haul is {haul}.", haul=draws.best), ""
        ask = _("Volunteer {number}: draw or stop?", number=draws.drawer + 1)
        if not draws.in_hand:
            ask = _("Volunteer {number} draws a first coal.", number=draws.drawer + 1)
        return "ask", ask, _("The best haul kept so far is {haul}.", haul=draws.best)

    def refresh(self) -> None:
        draws = self.draws
        drawing, betting = draws.in_hand is not None, draws.drawer is None
        wanted = {"begin": betting, "draw": drawing, "stop": drawing, "again": draws.is_over}
        for name, button in self.buttons.items():
            show(button, wanted[name])
        self.buttons["stop"].disabled = not draws.in_hand
        self.volunteers.disabled = not betting
        mood, headline, more = self._say()
        self.banner.value = banner(mood, headline, more)
        hauls = _("Hauls: {hauls}.", hauls=[haul_of(coals) for coals in draws.drawn])
        self.stage.show(self._scene(self.stage.space), str(hauls), FLIGHT_SECONDS)
        self.stage.overlay.announcement = f"{hauls} {headline}"
        self.results.value = worth_of_bets(self.history)

    def still(self) -> Scene:
        return self.stage.scene


class ClassRound(Oven):
    """By a show of hands."""

    def __init__(self, seed: Seed | None = None) -> None:
        super().__init__(Draws(randrange(1_000_000) if seed is None else seed))
        self.hands = {
            bet: lean.BoundedIntText(max=MOST_HANDS, description=str(_("Bet {bet}", bet=bet)))
            for bet in BETS
        }
        tallies = row([*self.hands.values(), self.volunteers], "rx-tallies")
        self.lay_out(tallies, self.board, self.results, note(PAYING))
        self.refresh()

    def change(self, step: Callable[[Draws], None]) -> None:
        step(self.draws)
        if self.draws.is_over and len(self.history) == self.draws.number:
            hands = {bet: box.value for bet, box in self.hands.items() if box.value}
            self.history.append(Settled(hands, self.draws.best))

    def check_bets(self) -> None:
        if not any(box.value for box in self.hands.values()):
            raise RulesError(_("First type how many students make each bet."))

    def how_to_bet(self) -> Text:
        return _("Count the hands for each bet, and type them in above.")

    def refresh(self) -> None:
        super().refresh()
        for box in self.hands.values():
            box.disabled = self.draws.drawer is not None
