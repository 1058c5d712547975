"""Thousands of trials, and their average settling on the exact value."""

from functools import partial
from random import Random

import bqplot
import numpy as np
from markupsafe import Markup

from rules_explorer import charts
from rules_explorer.course.student.sheet import Book, Sheet
from rules_explorer.explorer.pages import grid, joined
from rules_explorer.panel import html, note, row
from rules_kernel.text import _

SIZES = 100, 1_000, 10_000
POINTS = 200  # on each line
COLOURS, MARKERS = (charts.BLUE, charts.ORANGE, charts.GREEN), ("circle", "square", "triangle-up")
INTERVALS = _("A 95% interval is the range that very likely holds the exact value.")
SIGNS = "●■▲"


class Simulation(Sheet):
    def __init__(self, book: Book) -> None:
        super().__init__(book)
        experiment = self.experiment = book.lesson.experiment
        self.runs = 0
        exact = [experiment.exact_score(rule) for rule in experiment.rules]
        top = 1.02 if experiment.is_share else 2 * max(exact)
        self.x = bqplot.LogScale(min=1, max=SIZES[0])
        y = bqplot.LinearScale(min=0, max=float(top))
        looks = {"scales": {"x": self.x, "y": y}, "colors": list(COLOURS)}
        levels = [[float(level)] * 2 for level in exact]
        dashes = bqplot.Lines(
            x=[1, SIZES[-1]], y=levels, line_style="dashed", stroke_width=1, **looks
        )
        self.lines = bqplot.Lines(**looks)
        self.signs = [
            bqplot.Scatter(scales=looks["scales"], colors=[colour], marker=marker, default_size=70)
            for colour, marker in zip(COLOURS[: len(exact)], MARKERS, strict=False)
        ]
        self.across = charts.axis(
            self.x, _("Trials so far"), tick_format=",d", tick_values=[1, 10, 100]
        )
        up = charts.axis(
            y, "", True, tick_format=".0%" if experiment.is_share else "d", num_ticks=None
        )
        self.chart = charts.chart(
            experiment.followed,
            [dashes, self.lines, *self.signs],
            [self.across, up],
            note(_("Dashed lines are the exact values. Each step along is ten times the trials.")),
        )
        self.results = html()
        buttons = [
            self.button(_("Run {trials:,} trials", trials=n), partial(self.run, n)) for n in SIZES
        ]
        buttons[0].add_class("rx-primary")
        self.lay_out(row(buttons), self.problem, self.chart, self.results, note(INTERVALS))
        self._tabulate([[]] * len(exact))

    def run(self, trials: int) -> None:
        experiment = self.experiment
        self.runs += 1
        rng = Random(f"{self.book.seed}:simulation {self.runs}")
        values = [
            [experiment.simulated(rng, rule) for _n in range(trials)] for rule in experiment.rules
        ]
        totals = np.cumsum([list(map(experiment.score, run)) for run in values], axis=1)
        counts = np.unique(np.geomspace(1, trials, POINTS).round().astype(int))
        averages = totals[:, counts - 1] / counts
        charts.span(self.across, trials, [n for n in (1, 10, *SIZES) if n <= trials])
        charts.plot(self.lines, counts, averages)
        for signs, line in zip(self.signs, averages, strict=True):
            charts.plot(signs, counts[3::12], line[3::12])
        self._tabulate(values)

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
            for name, run, colour, sign in zip(
                experiment.rules.values(), values, COLOURS, SIGNS, strict=False
            )
        ]
        table = grid([_("Rule"), _("Trials"), experiment.followed, _("95% interval")], rows)
        self.results.value = Markup('<div role="status">{}</div>').format(table)
