"""Trials beside their exact distribution."""

from collections import Counter
from collections.abc import Sequence
from random import Random

import bqplot

from rules_explorer.course.content.experiments import Experiment, Haul
from rules_explorer.ui import charts
from rules_explorer.ui.controls import html, note
from rules_kernel.text import Text, _


class Comparison:
    def __init__(self, title: Text) -> None:
        self.x, y = bqplot.OrdinalScale(), bqplot.LinearScale(min=0, max=1)
        scales = {"x": self.x, "y": y}
        self.bars = bqplot.Bars(scales=scales, colors=[charts.BLUE], padding=0.25)
        self.exact = bqplot.Scatter(
            scales=scales,
            colors=[charts.ORANGE],
            marker="diamond",
            default_size=110,
            stroke="white",
        )
        self.across = charts.axis(self.x, "")
        self.up = charts.axis(y, _("Share of trials"), True, tick_format=".0%")
        self.table = html()
        self.widget = charts.chart(
            title,
            [self.bars, self.exact],
            [self.across, self.up],
            note(_("Bars are the trials. Diamonds are the exact chances.")),
            self.table,
        )

    def show(self, experiment: Experiment, rule: str, values: Sequence[int]) -> None:
        exact: dict[str, float] = {}
        for value, chance in sorted(experiment.exact(rule).items()):
            group = experiment.group(value, rule)
            exact[group] = exact.get(group, 0) + float(chance)
        counts = Counter(experiment.group(value, rule) for value in values)
        groups, shares = list(exact), [counts[group] / max(1, len(values)) for group in exact]
        self.x.domain, self.across.label = groups, str(experiment.measure)
        tallest = max(*shares, *exact.values()) if values else 0.5
        step = 0.1 if tallest < 0.5 else 0.2
        ticks = [step * n for n in range(min(int(tallest / step) + 1, round(1 / step)) + 1)]
        charts.span(self.up, ticks[-1] * 1.03, ticks)
        charts.plot(self.bars, groups, shares)
        charts.plot(self.exact, groups, list(exact.values()), visible=bool(values))
        self.table.value = experiment.tabulated(values)


class Curve:
    """The average haul against the haul at which one stops."""

    def __init__(self, experiment: Haul) -> None:
        self.experiment, dial = experiment, experiment.dial
        self.stops = range(dial.low, dial.high + 1, dial.step)
        top = 1.5 * max(float(experiment.exact_score(rule)) for rule in experiment.rules)
        x, y = bqplot.LinearScale(min=0, max=dial.high), bqplot.LinearScale(min=0, max=top)
        self.line = bqplot.Lines(scales={"x": x, "y": y}, colors=[charts.BLUE], stroke_width=3)
        self.chosen = bqplot.Scatter(
            scales={"x": x, "y": y}, colors=[charts.ORANGE], default_size=130
        )
        ticks = list(
            range(0, dial.high + 1, next(n for n in (20, 50, 100, 200) if dial.high <= 5 * n))
        )
        self.widget = charts.chart(
            _("Every rule's average haul"),
            [self.line, self.chosen],
            [
                charts.axis(x, dial.label, tick_values=ticks, tick_format="d"),
                charts.axis(y, "", True, tick_format="d"),
            ],
            note(_("The dot is the rule that you chose.")),
        )

    def show(self, rng: Random, trials: int, chosen: int) -> None:
        averages = self.experiment.averages(rng, trials, self.stops)
        charts.plot(self.line, self.stops, averages)
        charts.plot(self.chosen, [chosen], [averages[(chosen - self.stops[0]) // self.stops.step]])
