"""What the labs share: bqplot figures in one style, tables of figures, and their stand-ins."""

from collections.abc import Callable, Sequence
from typing import Any

import bqplot
import ipywidgets as widgets
import numpy as np
from markupsafe import Markup

from rules_explorer.explorer.pages import grid
from rules_explorer.panel import Panel, column, html, mark, note
from rules_kernel.intervals import wilson
from rules_kernel.text import Text, _

# Darker than the board's colours, to stand out on a white page as well as a dark one.
BLUE, ORANGE, GREEN, GREY = "#2b8cc9", "#d55e00", "#009e73", "#8a8a8a"
INK = "var(--jp-ui-font-color0)"
WITHIN = _("{value} ({low} to {high})")
QUARTERS = {"tick_values": np.linspace(0, 1, 5), "tick_format": ".0%"}
SETTLING_POINTS = 160


def axis(scale: Any, label: Text | str, vertical: bool = False, **looks: Any) -> Any:
    if vertical:
        looks = {"side": "left", "label_offset": "48px"} | looks
    else:
        looks = {"grid_lines": "none", "label_offset": "38px"} | looks
    return bqplot.Axis(scale=scale, label=str(label), **looks)


def band(scales: dict[str, Any]) -> Any:
    """The shaded area between the two ends of an interval."""
    return bqplot.Lines(
        scales=scales, fill="between", fill_colors=[BLUE], fill_opacities=[0.18], stroke_width=0
    )


def chart(title: Text, marks: Sequence[Any], axes: Sequence[Any], *below: Any) -> Any:
    """A figure under its title. Put charts side by side in `row(..., "rx-charts")`."""
    figure = bqplot.Figure(
        marks=list(marks),
        axes=list(axes),
        fig_margin={"top": 12, "bottom": 48, "left": 64, "right": 26},
        padding_y=0,
        display_toolbar=False,
        layout=widgets.Layout(width="100%", height="280px"),
    )
    return column([html(Markup("<h4>{}</h4>").format(title)), figure, *below])


def plot(series: Any, x: Any, y: Any, **others: Any) -> None:
    """In one message, so that the browser never draws new x against old y."""
    with series.hold_sync():
        series.x, series.y = np.asarray(x), np.asarray(y, float)
        for name, value in others.items():
            setattr(series, name, value)


def span(axis: Any, end: float, ticks: Any) -> None:
    """Set an axis's end and ticks, but only on a change: the browser redraws the whole chart."""
    if (axis.scale.max, list(np.ravel(axis.tick_values))) != (end, list(ticks)):
        axis.scale.max, axis.tick_values = end, ticks


class Settling:
    """The share of trials that have succeeded so far, in its 95% interval."""

    def __init__(self, trials: int, title: Text, across: Text, up: Text, *below: Any) -> None:
        x, y = bqplot.LogScale(min=1, max=trials), bqplot.LinearScale(min=0, max=1.02)
        scales = {"x": x, "y": y}
        self.counts = np.unique(np.geomspace(1, trials, SETTLING_POINTS).round().astype(int))
        self.band = band(scales)
        self.running = bqplot.Lines(scales=scales, colors=[BLUE])
        self.exact = bqplot.Lines(scales=scales, colors=[ORANGE], line_style="dashed")
        tens = [10**power for power in range(len(str(trials)))]
        axes = axis(x, across, tick_values=tens, tick_format=",d"), axis(y, up, True, **QUARTERS)
        self.widget = chart(title, [self.band, self.running, self.exact], axes, *below)

    def show(self, succeeded: Any, exact: float | None = None) -> None:
        """`succeeded` has a truth value for each trial."""
        counts = self.counts
        hits = np.cumsum(succeeded)[counts - 1]
        intervals = [wilson(int(hit), int(n)) for hit, n in zip(hits, counts, strict=True)]
        plot(self.running, counts, hits / counts)
        plot(self.band, counts, np.transpose(intervals))
        plot(self.exact, counts[[0, -1]], [exact or 0] * 2, visible=exact is not None)


class WinRates:
    """Shares of games won, one to a line, each in its 95% interval beside an even score."""

    def __init__(self, lines: int, title: Text, across: Text, names: Sequence[Text] = ()) -> None:
        top, bottom = -0.8 if names else -0.5, lines - 0.5  # a name stands above its line
        x, y = bqplot.LinearScale(min=0, max=1), bqplot.LinearScale(min=bottom, max=top)
        scales = {"x": x, "y": y}
        even = bqplot.Lines(
            x=[0.5, 0.5], y=[top, bottom], scales=scales, colors=[GREY], line_style="dashed"
        )
        self.intervals = bqplot.Lines(scales=scales, colors=[BLUE], stroke_width=5)
        self.shares = bqplot.Scatter(scales=scales, colors=[ORANGE], default_size=130)
        marks = [even, self.intervals, self.shares]
        if names:
            marks.append(bqplot.Label(
                x=[0.02] * lines, y=range(lines), text=[str(name) for name in names],
                scales=scales, colors=[INK], default_size=14, font_weight="normal", y_offset=-12,
            ))  # fmt: skip
        luck = note(_("A bar is a 95% interval. If it crosses the dashed line, it may be luck."))
        self.widget = chart(title, marks, [axis(x, across, tick_format=".0%")], luck)

    def show(self, shares: Sequence[float], intervals: Sequence[tuple[float, float]]) -> None:
        plot(self.intervals, intervals, [[line, line] for line in range(len(shares))])
        plot(self.shares, shares, range(len(shares)))


class Lab(Panel):
    """A lab's table of results is also what a reader with no kernel sees."""

    def __init__(self) -> None:
        super().__init__()
        self.results = html()
        self._rows: list[list[str]] = []

    def lay_out(self, *children: Any) -> None:
        """What follows the problem line is the results."""
        for child in children[children.index(self.problem) + 1 :]:
            child.add_class("rx-result")
        super().lay_out(*children)

    def act(self, action: Callable[..., object]) -> Callable[..., None]:
        """Dim the old figures while new ones are worked out, lest they pass for the answer."""
        guarded = super().act(action)

        def busy(*args: Any) -> None:
            self.widget.add_class("rx-stale")
            try:
                guarded(*args)
            finally:
                mark(self.widget, "rx-stale", self.problem.value)

        return busy

    def tabulate(self, headings: Sequence[object], rows: Sequence[Sequence[object]]) -> None:
        self._rows = [[str(cell) for cell in cells] for cells in (headings, *rows)]
        self.results.value = grid(headings, rows)

    def __repr__(self) -> str:
        widths = [max(map(len, cells)) for cells in zip(*self._rows, strict=True)]
        lines = ["  ".join(map(str.ljust, cells, widths)).rstrip() for cells in self._rows]
        return "\n".join([*lines, "", str(_("For the live lab, choose Run > Run All Cells."))])
