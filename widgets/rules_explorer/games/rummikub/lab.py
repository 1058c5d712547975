"""Two simulations of the deal: how soon a rack opens, and what difference a joker makes."""

from functools import lru_cache
from typing import Any

import bqplot
import numpy as np

from rules_explorer.ui import charts, lean
from rules_explorer.ui.controls import note, row
from rules_explorer.ui.markup import percent
from rules_kernel.fields import whole_number
from rules_kernel.rummikub import odds
from rules_kernel.rummikub.analysis import openings
from rules_kernel.rummikub.pieces import LARGEST_RACK, SMALLEST_RACK
from rules_kernel.stats.intervals import wilson
from rules_kernel.text import Text, _

DEALS = 2_000
SIZES = np.arange(SMALLEST_RACK, LARGEST_RACK + 1)

simulated = lru_cache(maxsize=16)(openings.best_openings)


def _share(sizes: Any, rack: int) -> Text:
    hits = int(np.count_nonzero(sizes <= rack))
    low, high = wilson(hits, len(sizes))
    text = _("{share:.1%} ({low:.1%} to {high:.1%})")
    return text.fill(share=hits / len(sizes), low=low, high=high)


def _by_size(sizes: Any) -> Any:
    return (sizes[:, None] <= SIZES).mean(axis=0)


class DealLab(charts.Lab):
    def __init__(self, opening: int = 30, opening_sets: str = "several") -> None:
        super().__init__()
        self.seed = 1
        points = whole_number(opening, "options.opening", 10, openings.ENOUGH)
        self.opening = lean.IntSlider(points, min=10, max=openings.ENOUGH, step=5)
        self.opening.description = str(_("Points to open"))
        kinds = {str(_("one set or several")): True, str(_("a single set")): False}
        self.several = lean.Dropdown(options=kinds, description=str(_("An opening is")))
        self.several.value = opening_sets == "several"
        again = self.button(_("Deal again"), lambda: setattr(self, "seed", self.seed + 1))
        self.controls = row(
            [self.watch(self.opening), self.watch(self.several), again], "rx-spaced"
        )

    def deal(self, jokers: int | None = None) -> Any:
        """For each deal, the size of the rack when it can first open."""
        best = simulated(DEALS, self.seed, self.several.value, jokers)
        return openings.sizes_to_open(best, self.opening.value)

    def size_chart(self, title: Text, **looks: Any) -> Any:
        x = bqplot.LinearScale(min=SMALLEST_RACK, max=LARGEST_RACK)
        y = bqplot.LinearScale(min=0, max=1.02)
        self.curves = bqplot.Lines(
            scales={"x": x, "y": y}, marker="circle", marker_size=24, **looks
        )
        axes = [
            charts.axis(x, _("Tiles on the rack"), tick_values=SIZES[::2], tick_format="d"),
            charts.axis(y, _("Racks that can open"), True, **charts.QUARTERS),
        ]
        return charts.chart(title, [self.curves], axes)


class OpeningLab(DealLab):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.settling = charts.Settling(
            _("Racks of 14, deal after deal"), _("Racks dealt"), _("Share that could open")
        )
        growing = self.size_chart(_("Each draw brings an opening nearer"), colors=[charts.BLUE])
        basis = _("Simulated from {deals:,} deals. The brackets and the band are 95% intervals.")
        self.lay_out(
            self.controls,
            self.problem,
            self.results,
            note(basis.fill(deals=DEALS)),
            row([growing, self.settling.widget], "rx-charts"),
        )
        self.refresh()

    def refresh(self) -> None:
        sizes = self.deal()
        self.tabulate(
            [_("Tiles dealt"), _("Can open at once"), _("Can open after three draws")],
            [[rack, _share(sizes, rack), _share(sizes, rack + 3)] for rack in (14, 16)],
        )
        charts.plot(self.curves, SIZES, _by_size(sizes))
        self.settling.show([sizes == SMALLEST_RACK])


class JokerLab(DealLab):
    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        title = _("From the lowest line up: no joker, one joker, two jokers")
        chart = self.size_chart(title, colors=[charts.GREY, charts.BLUE, charts.ORANGE])
        basis = _(
            "Each row is simulated from {deals:,} racks, with 95% intervals, and draws no further "
            "joker. A rack stops growing at {most} tiles."
        )
        basis = basis.fill(deals=DEALS, most=LARGEST_RACK + 1)
        self.lay_out(self.controls, self.problem, self.results, note(basis), chart)
        self.refresh()

    def refresh(self) -> None:
        deals = [self.deal(jokers) for jokers in range(3)]
        headings = _("Jokers among 14"), _("Chance of that (exact)"), _("Can open at once")
        self.tabulate(
            [*headings, _("Average draws before opening")],
            [
                [
                    jokers,
                    percent(odds.chance_of_jokers(jokers, SMALLEST_RACK)),
                    _share(sizes, SMALLEST_RACK),
                    f"{sizes.mean() - SMALLEST_RACK:.1f}",
                ]
                for jokers, sizes in enumerate(deals)
            ],
        )
        charts.plot(self.curves, SIZES, [_by_size(sizes) for sizes in deals])
