"""Two players' purses, followed through a hundred whole games."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules_explorer.drawing import art
from rules_explorer.drawing.film import Cue, Film
from rules_explorer.drawing.piles import BAD, HUNDRED
from rules_explorer.drawing.plots import Axis, Plot
from rules_explorer.drawing.scene import Area, Disc, Line, Piece, Shape
from rules_explorer.learn.story.chapter import Action, Chapter, Dial, Job, Words
from rules_kernel.text import Text, _

BATCH = 10  # games


class Purse(NamedTuple):
    amounts: Sequence[float]  # at the start, and after each round
    won: bool
    failed_in: int | None  # the round in which it went wrong, for a purse that did not win


class Lane(NamedTuple):
    name: Text  # with the dial's {value}
    dial: Dial


@dataclass(kw_only=True)
class Race(Chapter):
    lanes: tuple[Lane, Lane]
    play: Callable[[int, int, int], Sequence[Purse]]  # from the two dials and a seed
    across: Axis
    ticks: Sequence[int]
    counts: tuple[Text, Text]  # of games won and failed, each with a {count}
    asks: Words
    lesson: Words
    goal: int = 0  # gets a line, if there is one
    games: list[Sequence[Purse]] = field(default_factory=list)
    settings: tuple[int, int] | None = None  # None until the reader has started the games
    runs: int = 0

    def dials(self) -> Sequence[Dial]:
        return [lane.dial for lane in self.lanes[::-1]][: 1 + self.is_told()]

    def is_told(self) -> bool:
        return self.settings is not None

    def say(self) -> Words:
        return self.lesson if self.is_told() else self.asks

    def actions(self) -> Sequence[Action]:
        label = _("Another hundred") if self.is_told() else _("Play a hundred games")
        return [Action(label, self._play_more)]

    def _play_more(self) -> None:
        self.runs += 1
        self._play()

    def _wanted(self) -> tuple[int, int]:
        return self.lanes[0].dial.value, self.lanes[1].dial.value

    def _play(self) -> None:
        def playing(first: int, second: int) -> Job:
            for number in range(HUNDRED):
                if not number % BATCH:
                    yield
                self.games.append(self.play(first, second, HUNDRED * self.runs + number))

        self.settings, self.games = self._wanted(), []
        self.begin(playing(*self.settings))

    def follow_dials(self) -> None:
        if self.settings not in (None, self._wanted()):
            self._play()

    def draw(self, film: Film) -> None:
        inside = film.inside
        for side, area in enumerate(film.split(inside.width / 2 - 7, inside.height / 2 - 10)):
            self._draw_lane(film, area, side)

    def _draw_lane(self, film: Film, area: Area, side: int) -> None:
        lane, purses = self.lanes[side], [game[side] for game in self.games]
        name, line = lane.name.fill(value=lane.dial.value), film.text_size + 8
        across = self.across._replace(label="") if film.space.upright and not side else self.across
        chart = area._replace(height=area.height - line)
        plot = Plot(film, chart, across, Axis(name, self.ticks), f"lane {side}")
        film.add(Piece(f"racer {side}", area.x + 12, area.y + 7, art.pawn(side), 0.6))
        if self.goal:
            goal = plot.line([(0, self.goal), (across.ticks[-1], self.goal)], art.GOLD, 1)
            film.add(Piece(f"goal {side}", 0, 0, (goal,)))
        for start in range(0, len(purses), BATCH):
            lines = (shape for it in purses[start : start + BATCH] for shape in _path(plot, it))
            id = f"purses {side} {start} {self.runs} {self.settings}"
            film.add(Piece(id, 0, 0, tuple(lines)), Cue(wipe=1.2))
        film.told.append(name)
        counts = sum(purse.won for purse in purses), sum(bool(it.failed_in) for it in purses)
        for place, ink in enumerate((art.GOLD, BAD) if purses else ()):
            words = self.counts[place].fill(count=counts[place])
            at = area.x + area.width * (0.27 + 0.48 * place), area.bottom - line / 2 + 2
            film.write(f"count {side} {place}", at, film.label(words, area.width * 0.46, ink, True))
            film.told.append(words)


def _path(plot: Plot, purse: Purse) -> tuple[Shape, ...]:
    """A winner's line ends in a disc, and a cross marks a failure."""
    ink = f"{art.GOLD}80" if purse.won else f"{BAD}50" if purse.failed_in else f"{art.MUTED}38"
    points = list(enumerate(purse.amounts))[: int(plot.across.ticks[-1]) + 1]
    line = plot.line(points, ink, 1.2)
    if purse.won and len(points) == len(purse.amounts):
        return line, Disc(*line.points[-1], 2.5, art.GOLD)
    if purse.failed_in and purse.failed_in < len(points):
        x, y = line.points[purse.failed_in]
        return line, *(Line(((x - 3, y - tilt), (x + 3, y + tilt)), BAD, 1.5) for tilt in (-3, 3))
    return (line,)
