"""From dots to a curve, and a curve that moves with the dials."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rules_explorer.drawing import art
from rules_explorer.drawing.film import Cue, Film
from rules_explorer.drawing.plots import Axis, Plot
from rules_explorer.drawing.scene import Point, Target
from rules_explorer.learn.story.chapter import Action, Chapter, Dial, Job, Words
from rules_explorer.learn.story.trials import Gamble, Trial, mean_score
from rules_kernel.text import Text, _

OWN_DOTS = 3  # that the reader makes before the rest are offered
FIRST_RUN = 1000  # so that a dot never has the luck of an earlier chapter
HAIR = 0.001  # how far before a jump its foot is measured
PALE = "#c6dbd870"


@dataclass(frozen=True, kw_only=True)
class Worth:
    """The true average of a gamble at each value of its dial."""

    across: Axis
    up: Axis
    at: Callable[..., float]  # from that value, and those of any further dials
    batch: int = 1  # values that are worked out in about a hundredth of a second
    best: Text | None = None  # names the peak, with its {value} and {worth}

    def trace(self, values: range, into: dict[int, float], *settings: int) -> Job:
        for number, value in enumerate(values):
            if number and not number % self.batch:
                yield
            into[value] = self.at(value, *settings)

    def mark_peak(self, plot: Plot, curve: dict[int, float]) -> None:
        if self.best:
            value = max(curve, key=curve.__getitem__)
            words = self.best.fill(value=value, worth=self.up.written(curve[value]))
            plot.note("best", (value, curve[value]), words)
            plot.film.told.append(words)


@dataclass(kw_only=True)
class DotsThenACurve(Chapter):
    gamble: Gamble
    worth: Worth
    asks: Words
    reveal: Text  # the button that lays the curve over the dots
    lesson: Words
    dots: list[Point] = field(default_factory=list)
    latest: dict[int, list[Trial]] = field(default_factory=dict)  # the trials at each value
    curve: dict[int, float] = field(default_factory=dict)

    def dials(self) -> Sequence[Dial]:
        return [self.gamble.dial]

    def untried(self) -> list[int]:
        return [value for value in self.gamble.dial.values if value not in self.latest]

    def is_told(self) -> bool:
        return len(self.curve) == len(self.gamble.dial.values)

    def say(self) -> Words:
        if self.is_told():
            return self.lesson
        if not self.untried():
            luck = _("Each dot is only a hundred tries, so luck pushes it up or down.")
            return _("The dots make a shape."), luck
        if self.dots:
            return self.asks[0], _("Move the slider and try again, or tap the chart.")
        return self.asks

    def actions(self) -> Sequence[Action]:
        value = self.gamble.dial.value
        one = Action(_("Try {value} a hundred times", value=value), lambda: self._try([value]))
        if self.is_told() or len(self.dots) < OWN_DOTS:
            return [one]
        if self.untried():
            return [Action(_("Try all the rest"), lambda: self._try(self.untried())), one]
        return [Action(self.reveal, self._reveal), one]

    def _try(self, values: Sequence[int]) -> None:
        def dotting() -> Job:
            for value in values:
                trials: list[Trial] = []
                yield from self.gamble.hundred(value, FIRST_RUN + len(self.dots), trials)
                self.latest[value] = trials
                self.dots.append((value, mean_score(trials)))
                yield

        self.begin(dotting())

    def _reveal(self) -> None:
        self.begin(self.worth.trace(self.gamble.dial.values, self.curve))

    def tap(self, target: str, at: Point | None) -> None:
        if at:
            self.gamble.dial.turn_to(self.plot.value_at(at[0]))
        self._try([self.gamble.dial.value])

    def draw(self, film: Film) -> None:
        small, large = film.split(beside=220, above=96)
        value = self.gamble.dial.value
        self.gamble.pile_up(film, small, self.latest.get(value, []), self.title.template)
        plot = self.plot = Plot(film, large, self.worth.across, self.worth.up)
        plot.rule("dial", value)
        for number, dot in enumerate(self.dots):
            source = (small.middle[0], small.bottom - 10) if dot[0] == value else None
            plot.dot(f"{self.title.template} {number}", dot, source)
        if self.curve:
            plot.curve("true", list(self.curve.items()), cue=Cue(wipe=float(self.is_told())))
        if self.is_told():
            self.worth.mark_peak(plot, self.curve)
        film.targets.append(Target("plot", _("Leave a dot on the chart"), *plot.area))


class Twist(NamedTuple):
    """One more dial, with the button that brings it in and what to look for."""

    dial: Dial
    button: Text
    words: Words
    jump: Text | None = None  # names the jump that the curve makes at the dial's value


@dataclass(kw_only=True)
class MovingCurve(Chapter):
    values: range
    worth: Worth  # with no further dials, it gives the pale curve to compare with
    twists: Sequence[Twist]
    names: tuple[Text, Text]  # of the curve, and of the pale one
    reached: int = 1  # twists
    settings: tuple[int, ...] = ()
    curve: dict[int, float] = field(default_factory=dict)
    pale: dict[int, float] = field(default_factory=dict)

    def dials(self) -> Sequence[Dial]:
        return [twist.dial for twist in self.twists[: self.reached]]

    def is_told(self) -> bool:
        return self.reached == len(self.twists)

    def say(self) -> Words:
        return self.twists[self.reached - 1].words

    def actions(self) -> Sequence[Action]:
        return [Action(twist.button, self._twist) for twist in self.twists[self.reached :][:1]]

    def _twist(self) -> None:
        self.reached += 1
        self.follow_dials()

    def follow_dials(self) -> None:
        def tracing() -> Job:
            if self.worth.batch < len(self.values):  # the old curve must not pass for the new one
                self.curve.clear()
                yield
            yield from self.worth.trace(self.values, self.curve, *self.settings)
            if len(self.pale) < len(self.values):
                yield from self.worth.trace(self.values, self.pale)

        before, self.settings = self.settings, tuple(dial.value for dial in self.dials())
        if before != self.settings:
            self.begin(tracing())

    def draw(self, film: Film) -> None:
        plot = Plot(film, film.inside, self.worth.across, self.worth.up)
        plot.curve("pale", list(self.pale.items()), PALE)
        points: list[Point] = list(self.curve.items())
        for twist in self.twists[: self.reached]:
            if twist.jump:
                at = twist.dial.value
                points.append((at - HAIR, self.worth.at(at - HAIR, *self.settings)))
                plot.rule("jump", at, art.BLUE)
                plot.note("jump", (at, self.worth.up.ticks[-1]), twist.jump, art.BLUE)
        plot.curve("true", sorted(points))
        plot.key(list(zip(self.names, (art.GOLD, PALE), strict=True)))
        if not self.job:
            self.worth.mark_peak(plot, self.curve)
