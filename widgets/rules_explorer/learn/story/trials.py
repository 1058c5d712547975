"""A choice with one number in it, tried once, and then a hundred times."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import dist
from typing import Any, NamedTuple

from rules_explorer.drawing.film import Film
from rules_explorer.drawing.piles import HUNDRED, Fall, Pile, Piles
from rules_explorer.drawing.scene import Area, Point, Target
from rules_explorer.learn.story.chapter import Action, Chapter, Dial, Job, Words
from rules_kernel.text import Text, _

POURING_SECONDS = 2.5


class Trial(NamedTuple):
    good: bool
    score: float
    detail: Any  # all that happened, for the replay


class Replay(NamedTuple):
    """What a game needs to draw one trial. Without a trial, it draws the table as it is before."""

    film: Film
    area: Area
    value: int
    trial: Trial | None
    take: str  # goes into the ids of the pieces that move, so that each showing starts afresh
    pace: float  # 1, or 0 to show at once how it ended


@dataclass(frozen=True, kw_only=True)
class Gamble:
    dial: Dial
    play: Callable[[int, int], Trial]  # from the dial's value and a seed
    replay: Callable[[Replay], float]  # says how many seconds it takes
    piles: tuple[Pile, Pile]
    average: Callable[[float], Text]
    total: Callable[[float], Text] | None = None  # of a pile's scores
    batch: int = HUNDRED  # trials that are played in about a hundredth of a second

    def hundred(self, value: int, run: int, into: list[Trial]) -> Job:
        """Play a run's trials over those in a list. A run has the same luck at every value."""
        for number in range(HUNDRED):
            if number and not number % self.batch:
                yield
            into[number : number + 1] = [self.play(value, HUNDRED * run + number)]

    def pile_up(
        self, film: Film, area: Area, trials: Sequence[Trial], run: object, fall: Fall | None = None
    ) -> Piles:
        """Draw the two piles, with what they add up to."""

        def total(good: bool) -> Callable[[int], Text | str]:
            return lambda count: (self.total or str)(
                sum(trial.score for trial in trials[:count] if trial.good == good)
            )

        def average(count: int) -> Text | str:
            return self.average(mean_score(trials[:count])) if count > 1 else ""

        has_totals = self.total is not None and area.height > 150
        piles = Piles(film, area, self.piles, [trial.good for trial in trials], 2 + has_totals)
        piles.draw(run, fall)
        for side in (0, 1) if has_totals and trials else ():
            piles.count_up(f"{run} total", side, 1, total(not side))
        piles.count_up(f"{run} average", None, 1 + has_totals, average, strong=True)
        film.told += [self.average(mean_score(trials))] if len(trials) > 1 else []
        return piles


def mean_score(trials: Sequence[Trial]) -> float:
    return sum(trial.score for trial in trials) / len(trials)


@dataclass(kw_only=True)
class OneThenAHundred(Chapter):
    gamble: Gamble
    asks: Words
    once: Text  # the button that plays one trial
    lesson: Text  # what a hundred show
    trials: list[Trial] = field(default_factory=list)
    run: int = 0
    played_at: int | None = None  # the dial's value
    watched: int | None = None  # the trial that is replayed
    takes: int = 0
    falling: int | None = None  # the first of the tokens that have just come
    is_moving: bool = False  # the replay is, and not only shown as it ended

    def dials(self) -> Sequence[Dial]:
        return [self.gamble.dial]

    def is_told(self) -> bool:
        return len(self.trials) == HUNDRED

    def say(self) -> Words:
        if self.is_told():
            return self.lesson, _("Tap one in a pile to watch it, or move the slider.")
        if self.trials:
            return self.asks[0], _("One try shows little, because luck is strong. Try a hundred.")
        return self.asks

    def actions(self) -> Sequence[Action]:
        if self.is_told():
            return [Action(_("Another hundred"), self._pour)]
        once = Action(self.once, self._play_one)
        return [Action(_("Try a hundred"), self._pour), once] if self.trials else [once]

    def _play_one(self) -> None:
        self.job, self.falling = None, len(self.trials)
        self.trials.append(
            self.gamble.play(self.gamble.dial.value, HUNDRED * self.run + self.falling)
        )
        self._watch(self.falling)

    def _watch(self, number: int) -> None:
        self.watched, self.takes, self.is_moving = number, self.takes + 1, True

    def _pour(self) -> None:
        if self.is_told():
            self._start_over()
        self.begin(self._pouring())

    def _pouring(self) -> Job:
        trials: list[Trial] = []
        yield from self.gamble.hundred(self.gamble.dial.value, self.run, trials)
        self.falling, self.trials, self.is_moving = len(self.trials), trials, False
        self.watched = self.watched or 0

    def _start_over(self) -> None:
        self.run += bool(self.trials)
        self.trials, self.watched, self.job = [], None, None

    def follow_dials(self) -> None:
        before, self.played_at = self.played_at, self.gamble.dial.value
        self.falling, self.is_moving = None, False
        if before == self.played_at:
            return
        if self.is_told():
            self.begin(self.gamble.hundred(self.played_at, self.run, self.trials))
        else:
            self._start_over()

    def tap(self, target: str, at: Point | None) -> None:
        """Watch the trial under the finger; or, from the keyboard, the next one of that pile."""
        pile = [n for n, trial in enumerate(self.trials) if trial.good == (target == "good")]
        self.falling = None
        if at:
            self._watch(min(pile, key=lambda number: dist(self.piles.spots[number], at)))
        else:
            self._watch(next((n for n in pile if n > (self.watched or 0)), pile[0]))

    def draw(self, film: Film) -> None:
        stage, rest = film.split(beside=350, above=156)
        trial = None if self.watched is None else self.trials[self.watched]
        take = f"{self.title.template} {self.takes} {self.is_moving}"
        value = self.gamble.dial.value
        seconds = self.gamble.replay(Replay(film, stage, value, trial, take, self.is_moving))
        fall = None
        if self.falling is not None:
            pouring = POURING_SECONDS * (len(self.trials) - self.falling > 1)
            fall = Fall(stage.middle, self.falling, seconds, pouring)
        run = f"{self.title.template} {self.run}"
        self.piles = self.gamble.pile_up(film, rest, self.trials, run, fall)
        if self.watched is not None and self.falling is None:
            self.piles.ring(self.watched)
        for good, tray, kind in zip(
            (True, False), self.piles.trays, self.gamble.piles, strict=True
        ):
            if count := self.piles.goods.count(good):
                label = _("{pile}. Watch one of these.", pile=kind.name.fill(count=count))
                film.targets.append(Target("good" if good else "bad", label, *tray))
