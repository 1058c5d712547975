"""What the labs share: bqplot figures in one style, tables of figures, and their stand-ins."""

from collections.abc import Callable, Sequence
from typing import Any

import bqplot
import ipywidgets as widgets
import numpy as np
from markupsafe import Markup

from rules_explorer.ui.controls import column, html, mark, note
from rules_explorer.ui.markup import grid
from rules_explorer.ui.panel import Panel
from rules_kernel.stats.intervals import wilson
from rules_kernel.text import Text, _

# Darker than the board's colours, to stand out on a white page as well as a dark one.
BLUE, ORANGE, GREEN, GREY = "#2b8cc9", "#d55e00", "#009e73", "#8a8a8a"
INK = "var(--jp-ui-font-color0)"
WITHIN = _("{value} ({low} to {high})")
QUARTERS = {"tick_values": np.linspace(0, 1, 5), "tick_format": ".0%"}
SETTLING_POINTS = 160
KINDS = (BLUE, "circle", "●"), (ORANGE, "square", "■"), (GREEN, "triangle-up", "▲")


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
    """Running averages that settle on their exact values: a line for each kind of trial.

    One line of shares lies in its 95% interval; several are told apart by colour and by sign.
    """

    def __init__(
        self,
        title: Text,
        across: Text,
        up: Text | str,
        *below: Any,
        kinds: int = 1,
        ends: tuple[float, float] | None = None,
        is_plain: bool = False,
    ) -> None:
        """`ends` are those of the axis, for averages that are not shares.

        A plain one has even steps along it and no interval, for readers who have met neither.
        """
        self.is_plain = is_plain
        bottom, top = ends or (0, 1.02)
        x = bqplot.LinearScale(min=0, max=100) if is_plain else bqplot.LogScale(min=1, max=100)
        y = bqplot.LinearScale(min=bottom, max=top)
        scales, colours = {"x": x, "y": y}, [colour for colour, _marker, _sign in KINDS[:kinds]]
        self.band = band(scales) if kinds == 1 and not (ends or is_plain) else None
        self.running = bqplot.Lines(scales=scales, colors=colours)
        dashes = colours if kinds > 1 else [ORANGE]
        self.exact = bqplot.Lines(scales=scales, colors=dashes, line_style="dashed", stroke_width=1)
        self.signs = [
            bqplot.Scatter(scales=scales, colors=[colour], marker=marker, default_size=70)
            for colour, marker, _sign in (KINDS[:kinds] if kinds > 1 else ())
        ]
        self.across = axis(x, across, tick_values=self._ticks(100), tick_format=",d")
        upward = axis(y, up, True, **({"tick_format": "d"} if ends else QUARTERS))
        marks = [*filter(None, [self.band]), self.exact, self.running, *self.signs]
        self.widget = chart(title, marks, [self.across, upward], *below)

    def _ticks(self, trials: int) -> list[int]:
        powers = [10**power for power in range(len(str(trials)))]
        return [0, trials // 2, trials] if self.is_plain else powers

    def show(self, scores: Any, exact: Sequence[float] = ()) -> None:
        """`scores` has a row for each kind of trial, and in it a score for each trial."""
        trials = len(scores[0])
        spaced = np.linspace if self.is_plain else np.geomspace
        counts = np.unique(spaced(1, trials, SETTLING_POINTS).round().astype(int))
        totals = np.cumsum(scores, axis=1)[:, counts - 1]
        span(self.across, trials, self._ticks(trials))
        plot(self.running, counts, totals / counts)
        for signs, line in zip(self.signs, totals / counts, strict=False):
            plot(signs, counts[3::10], line[3::10])
        if self.band:
            intervals = [
                wilson(int(hits), int(n)) for hits, n in zip(totals[0], counts, strict=True)
            ]
            plot(self.band, counts, np.transpose(intervals))
        self.mark_exact(exact)

    def mark_exact(self, exact: Sequence[float]) -> None:
        levels = [[level] * 2 for level in exact or [0]]
        plot(self.exact, [1, self.across.scale.max], levels, visible=bool(exact))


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
        return "\n".join(
            [
                *lines,
                "",
                str(_("For the live lab, open it in JupyterLab and choose Run > Run All Cells.")),
            ]
        )
