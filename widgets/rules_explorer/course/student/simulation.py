"""Thousands of trials, and their average settling on the exact value."""

from collections.abc import Iterator
from random import Random

from markupsafe import Markup

from rules_explorer.course.content.experiments import Haul
from rules_explorer.course.model.experiment import Dial
from rules_explorer.course.student.book import CHART_WAITS, Book, PartPanel
from rules_explorer.course.student.plots import Curve
from rules_explorer.ui import charts, lean
from rules_explorer.ui.controls import html, note, row, show
from rules_explorer.ui.markup import grid, joined
from rules_kernel.text import _

SIZES = 100, 1_000, 10_000
NO_DIAL = Dial(_("Trials"), 0, 0, 1, 0)
INTERVALS = _("A 95% interval is the range that very likely holds the exact value.")


class Simulation(PartPanel):
    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.runs, self.trials = 0, SIZES[0]
        usual = book.lesson.experiment
        label, low, high, step, start = usual.dial or NO_DIAL
        self.dial = lean.IntSlider(
            start, min=low, max=high, step=step, description=str(label), continuous_update=False
        )
        show(self.dial, usual.dial)
        self._start = self.slowly(self.run)  # one for all, so that a new run replaces the last
        self.dial.observe(lambda _change: self._start(self.trials), "value")
        self.curve = Curve(usual) if isinstance(usual, Haul) else None
        self._turn()
        experiment = self.experiment
        self.settling = charts.Settling(
            experiment.followed,
            _("Trials so far"),
            "",
            note(_("After a run, a dashed line shows each exact value.")),
            kinds=len(self.exact),
            ends=usual.axis_ends(),
            is_plain=True,
        )
        self.results = html()
        buttons = [
            lean.Button(description=str(_("Run {trials:,} trials", trials=n))) for n in SIZES
        ]
        for button, size in zip(buttons, SIZES, strict=True):
            button.on_click(lambda _button, size=size: self._start(size))
        buttons[0].add_class("rx-primary")
        parts = self.after_the_guess(
            CHART_WAITS,
            row([self.dial], "rx-dial"),
            row(buttons),
            self.problem,
            self.settling.widget,
            self.results,
            *([note(INTERVALS)] if book.lesson.teaches_intervals else []),
            *([self.curve.widget] if self.curve else []),
        )
        self.lay_out(*parts)
        self._tabulate([[]] * len(self.exact))

    def _turn(self) -> None:
        turned = self.experiment = self.book.lesson.experiment.turned(self.dial.value)
        self.exact = [float(turned.exact_score(rule)) for rule in turned.rules]

    def run(self, trials: int) -> Iterator[float]:
        self._turn()
        experiment = self.experiment
        self.runs, self.trials = self.runs + 1, trials
        rng = Random(f"{self.book.seed}:simulation {self.runs}")
        values: list[list[int]] = [[] for _rule in experiment.rules]
        for run, rule in zip(values, experiment.rules, strict=True):
            while len(run) < trials:
                run += [experiment.simulated(rng, rule) for _n in range(SIZES[0])]
                yield sum(map(len, values)) / (trials * len(values))
        self.settling.show([list(map(experiment.score, run)) for run in values], self.exact)
        self._tabulate(values)
        if self.curve:
            self.curve.show(rng, trials, self.dial.value)

    def _tabulate(self, values: list[list[int]]) -> None:
        experiment = self.experiment
        rows = [
            [
                joined(
                    '<span style="color:{}" aria-hidden="true">{}</span> {}', [(colour, sign, name)]
                ),
                f"{len(run):,}",
                experiment.summary(run),
                experiment.interval(run),
            ]
            for name, run, (colour, _marker, sign) in zip(
                experiment.rules.values(), values, charts.KINDS, strict=False
            )
        ]
        headings = [_("Rule"), _("Trials"), experiment.followed]
        headings += [_("95% interval")] * self.book.lesson.teaches_intervals
        table = grid(headings, [cells[: len(headings)] for cells in rows])
        self.results.value = Markup('<div role="status">{}</div>').format(table)
