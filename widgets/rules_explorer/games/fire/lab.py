"""The betting lab: what is a bet worth, given the oven and how everyone draws?"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import ceil
from typing import Any

import bqplot
import numpy as np

from rules_explorer.explorer.drawers import SPARE_NAMES
from rules_explorer.explorer.forms import named
from rules_explorer.ui import charts, lean
from rules_explorer.ui.controls import html, note, row, show, words
from rules_explorer.ui.markup import paragraph, percent
from rules_kernel.fire.analysis import betting
from rules_kernel.fire.pieces import ANY_OVEN, BOX, FACES, SMALLEST_CHIP, Oven, oven_from
from rules_kernel.text import Text, _, shown_name

ROUNDS = 100_000
HIGHEST = 400  # bet or target on the sliders
OPENING_BETS = (100, 120, 140, 60, 80, 160)
BIN = 10
NAME_HEIGHT = 0.07  # of the chart
MOST_TICKS = 6  # along the hauls; more run together on a narrow chart

simulated = lru_cache(maxsize=8)(betting.best_hauls)


def _names(count: int) -> list[str]:
    return [shown_name(name) for name in SPARE_NAMES[:count]]


def _to_whole_chips(slider: Any) -> None:
    """Any number can be typed over a slider's readout, but the smallest chip is 10."""
    slider.value -= slider.value % SMALLEST_CHIP


class BettingLab(charts.Lab):
    def __init__(self, oven: Mapping[str, int] = BOX, double_pay: bool = True) -> None:
        super().__init__()
        self.seed, self.double_pay = 1, double_pay
        self.count = self.watch(lean.Dropdown(options=range(2, 7), value=4))
        self.count.description = str(_("Players"))
        plans = {
            str(_("for their own bet")): "own",
            str(_("for the highest bet")): "highest",
            str(_("until a haul that I choose")): "chosen",
        }
        self.plan = lean.Dropdown(options=plans, description=str(_("Everyone draws")))
        self.watch(self.plan)
        self.bets = [
            self._slider(_("{name} bets", name=name), bet, is_bet=True)
            for name, bet in zip(SPARE_NAMES, OPENING_BETS, strict=True)
        ]
        self.stops = [self._slider(_("stops at"), bet, is_bet=False) for bet in OPENING_BETS]
        self.seats = [row(pair, "rx-sliders") for pair in zip(self.bets, self.stops, strict=True)]
        self.coals = [
            self.watch(lean.BoundedIntText(count, min=0, max=count)) for count in oven_from(oven)
        ]
        faces = [str(_("{face}s:", face=face)) for face in FACES]
        self.verdict = html(css="rx-note")
        self.lay_out(
            row([self.count, self.plan], "rx-spaced"),
            row([words(_("Oven (full at first)")), named(faces, self.coals)]),
            row(self.seats, "rx-seats"),
            self.problem,
            self.results,
            self.verdict,
            row([self._distribution_chart(), self._settling_chart()], "rx-charts"),
        )
        self.refresh()

    def _slider(self, label: Text, value: int, is_bet: bool) -> Any:
        least = 0 if is_bet else SMALLEST_CHIP
        slider = lean.IntSlider(value, min=least, max=HIGHEST, step=10, description=str(label))
        # An exact figure for a new target takes a moment, so wait until the handle is let go.
        slider.continuous_update = False
        if is_bet:
            return self.watch(slider, lambda value: _to_whole_chips(slider))
        return self.watch(slider)

    def _distribution_chart(self) -> Any:
        scales = {"x": bqplot.LinearScale(min=0), "y": bqplot.LinearScale(min=0)}
        self.bars = bqplot.Lines(
            scales=scales, colors=[charts.BLUE], fill="bottom", fill_colors=[charts.BLUE],
            fill_opacities=[0.55], interpolation="step-after", stroke_width=1,
        )  # fmt: skip
        self.markers = bqplot.Lines(scales=scales, colors=[charts.ORANGE], line_style="dashed")
        self.names = bqplot.Label(
            scales=scales, colors=[charts.INK], default_size=14, x_offset=4, font_weight="normal"
        )
        self.shares_axis = charts.axis(scales["y"], _("Share of rounds"), True, tick_format=".0%")
        self.hauls_axis = charts.axis(scales["x"], _("Best haul"), tick_format="d")
        return charts.chart(
            _("The best haul of a round (simulated)"),
            [self.bars, self.markers, self.names],
            [self.hauls_axis, self.shares_axis],
            note(_("A bet wins in all the rounds at its line or to the right of it.")),
        )

    def _settling_chart(self) -> Any:
        self.followed = lean.Dropdown(options=_names(4), description=str(_("Bet of")))
        self.watch(self.followed)
        self.settling_note = html(css="rx-note")
        self.settling = charts.Settling(
            _("How often one bet has won so far"),
            _("Rounds played"),
            _("Share won"),
            self.settling_note,
            row([self.followed, self.button(_("Simulate again"), self._reshuffle)]),
        )
        return self.settling.widget

    def _reshuffle(self) -> None:
        self.seed += 1

    def refresh(self) -> None:
        count = self.count.value
        for seat, sliders in enumerate(self.seats):
            show(sliders, seat < count)
            show(self.stops[seat], self.plan.value == "chosen")
        if len(self.followed.options) != count:
            followed = min(self.followed.index or 0, count - 1)
            self.followed.options = _names(count)  # which goes back to the first
            self.followed.index = followed
        bets = [slider.value for slider in self.bets[:count]]
        stops = {
            "highest": [max(bets)] * count,
            "own": bets,
            "chosen": [slider.value for slider in self.stops[:count]],
        }[self.plan.value]
        stops = [max(1, stop) for stop in stops]  # everyone draws at least once
        oven = self._oven()
        self._show_bets(bets)  # at once, as the rest takes a moment
        best = simulated(oven, tuple(stops), ROUNDS, self.seed)
        outlooks = betting.outlooks(oven, bets, stops, best, self.double_pay)
        self._show_table(outlooks, stops)
        self._show_distribution(best, bets)
        self._show_settling(best, outlooks[self.followed.index or 0])

    def _oven(self) -> Oven:
        counts = {face: box.value for face, box in zip(FACES, self.coals, strict=True)}
        return oven_from(ANY_OVEN.read(counts, str(_("The oven"))))

    def _show_table(self, outlooks: Sequence[betting.Outlook], stops: Sequence[int]) -> None:
        rows = []
        for name, outlook in zip(_names(len(outlooks)), outlooks, strict=True):
            chance, gain = percent(outlook.chance), f"{outlook.gain():+.1f}"
            if f"{outlook.low:.1%}" != f"{outlook.high:.1%}":
                chance += f" ±{50 * (outlook.high - outlook.low):.1f}"
                gain += f" ±{(outlook.gain(outlook.high) - outlook.gain(outlook.low)) / 2:.1f}"
            double = _("{pays} (double)", pays=outlook.pays)
            pays = double if outlook.pays > outlook.bet else outlook.pays
            kind = _("exact") if outlook.exact else _("simulated")
            rows.append([name, outlook.bet, pays, chance, gain, kind])
        headings = _("Player"), _("Bet"), _("A win pays"), _("Chance to win")
        self.tabulate([*headings, _("Average gain"), _("Figures")], rows)
        if all(outlook.exact for outlook in outlooks):
            text = _("These figures hold only if everyone really draws like this.")
        else:
            text = _("Simulated figures are from {rounds:,} rounds. The ± is a 95% interval.")
        rest = _("The gain is that of the bet alone, without bonuses or pacts.")
        self.verdict.value = paragraph(text.fill(rounds=ROUNDS), rest)
        if len(set(stops)) == 1 and len({it.chance for it in outlooks}) == 1:
            alike = _("All bets have one chance, as each haul is either burnt or enough for all.")
            self.verdict.value = paragraph(alike) + self.verdict.value

    def _show_distribution(self, best: betting.Hauls, bets: Sequence[int]) -> None:
        shares = np.bincount(best // BIN) / len(best)
        tallest, highest = float(shares.max()), max(BIN * len(shares), max(bets) + 5 * BIN)
        # The axes end on a tick, so that they hold still while a slider moves a little.
        tick = next(step for step in (0.02, 0.05, 0.1, 0.25) if tallest <= 4 * step)
        room = 0.96 - NAME_HEIGHT * len(bets)  # the names go above the bars
        top = tick * ceil(tallest / tick) / room
        charts.span(self.shares_axis, top, np.arange(0, min(top, 1.01), tick))
        step = next(step for step in (10, 20, 50, 100, 200) if highest <= (MOST_TICKS - 1) * step)
        widest = step * ceil(highest / step)
        charts.span(self.hauls_axis, widest, np.arange(0, widest + 1, step))
        charts.plot(self.bars, BIN * np.arange(len(shares) + 1), np.append(shares, 0))
        self._show_bets(bets)

    def _show_bets(self, bets: Sequence[int]) -> None:
        """Each higher bet has a shorter line, so that no line crosses a neighbour's name."""
        top = self.shares_axis.scale.max or 1
        ranked = sorted(range(len(bets)), key=bets.__getitem__)
        heights = [top * (1 - NAME_HEIGHT * ranked.index(seat)) for seat in range(len(bets))]
        charts.plot(self.markers, [[bet, bet] for bet in bets], [[0, up] for up in heights])
        middles = [height - top * NAME_HEIGHT / 2 for height in heights]
        charts.plot(self.names, bets, middles, text=_names(len(bets)))

    def _show_settling(self, best: betting.Hauls, outlook: betting.Outlook) -> None:
        self.settling.show([best >= outlook.bet], [outlook.chance] * outlook.exact)
        if outlook.exact:
            text = _(
                "It settles on the dashed line, the exact {chance}. The band is a 95% interval."
            )
        else:
            text = _("No exact value is known here. The band is a 95% interval.")
        self.settling_note.value = paragraph(text.fill(chance=percent(outlook.chance)))
