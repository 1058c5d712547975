"""The property lab, in four parts: a property's worth, the cheques, one sale, and overbidding."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import Any

import bqplot
from markupsafe import Markup

from rules_explorer.explorer.drawers import SPARE_NAMES
from rules_explorer.explorer.forms import named, numbers_in
from rules_explorer.ui import charts, lean
from rules_explorer.ui.controls import html, note, row, show, words
from rules_explorer.ui.markup import paragraph, percent
from rules_kernel.for_sale import odds
from rules_kernel.for_sale.analysis.overbidding import MOST_GAMES, leads
from rules_kernel.for_sale.pieces import PROPERTIES, Cards, round_count
from rules_kernel.stats.intervals import mean_and_margin
from rules_kernel.text import Text, _

EXTRAS = (-4, -2, 0, 2, 4, 8)
TABLES = {3: "0 8 15", 4: "0 5 10 15", 5: "0 4 8 11 15", 6: "0 3 6 9 12 15"}
BATCH = 60  # games; a multiple of every player count, so that each seat is taken equally often


class _Lab(charts.Lab):
    """The controls that the parts have in common."""

    def __init__(self, edition: str) -> None:
        super().__init__()
        self.edition = edition
        self.count = lean.Dropdown(options=range(3, 7), value=4, description=str(_("Players")))
        self.watch(self.count)
        self.verdict = html()

    def numbers(self, value: str = "", label: Text | str = "") -> Any:
        box = lean.Text(value, description=str(label), continuous_update=False)
        box.placeholder = str(_("numbers"))
        return self.watch(box)

    def rival_boxes(self, label: Text, values: Sequence[str]) -> Any:
        self.rivals = [self.numbers(value) for value in values]
        self.pairs = named(SPARE_NAMES[1:], self.rivals).add_class("rx-short")
        return row([words(label), self.pairs])

    def rivals_own(self) -> list[list[int]]:
        for seat, pair in enumerate(self.pairs.children, 1):
            show(pair, seat < self.count.value)
        return [numbers_in(box.value) for box in self.rivals[: self.count.value - 1]]

    def conclude(self, text: Text) -> None:
        self.verdict.value = Markup("<p><strong>{}</strong></p>").format(text)


def _bars(title: Text, across: Text, colour: str, **ticks: Any) -> tuple[Any, Any]:
    x = bqplot.LinearScale() if ticks else bqplot.OrdinalScale()  # which labels every bar
    scales = {"x": x, "y": bqplot.LinearScale(min=0)}
    bars = bqplot.Bars(scales=scales, colors=[colour], padding=0.2)
    up = charts.axis(scales["y"], _("Chance"), vertical=True, tick_format=".0%")
    return bars, charts.chart(title, [bars], [charts.axis(scales["x"], across, **ticks), up])


@lru_cache(maxsize=16)
def _worth(rivals: tuple[Cards, ...], each: int, gone: Cards) -> dict[int, Fraction]:
    """Of every property that is free, so that the slider has only to pick one."""
    free = [card for card in PROPERTIES if not any(card in owned for owned in rivals)]
    owned = [list(cards) for cards in rivals]
    return {card: odds.expected_cheque(card, owned, each, list(gone)) for card in free}


class WorthLab(_Lab):
    def __init__(self, edition: str) -> None:
        super().__init__(edition)
        self.card = lean.IntSlider(20, min=1, max=30, description=str(_("Your property")))
        self.watch(self.card)
        self.gone = self.numbers(label=_("Cheques already gone"))
        self.ranks, ranks = _bars(_("Its rank in a sale"), _("Rank (1 is highest)"), charts.BLUE)
        scales = {"x": bqplot.LinearScale(min=0, max=31), "y": bqplot.LinearScale(min=0, max=15)}
        self.curve = bqplot.Lines(scales=scales, colors=[charts.BLUE])
        self.dot = bqplot.Scatter(scales=scales, colors=[charts.ORANGE], default_size=140)
        axes = [
            charts.axis(scales["x"], _("Property"), tick_values=[1, 5, 10, 15, 20, 25, 30]),
            charts.axis(scales["y"], _("Average cheque"), True, tick_values=[0, 5, 10, 15]),
        ]
        worth = charts.chart(_("What each property earns"), [self.curve, self.dot], axes)
        self.lay_out(
            row([self.count, self.card, self.gone], "rx-spaced"),
            self.rival_boxes(_("Known to own:"), [""] * 5),
            self.problem,
            self.verdict,
            row([ranks, worth], "rx-charts"),
            self.results,
            note(_("Exact, if the rivals' other properties, and the ones they sell, are random.")),
        )
        self.refresh()

    def refresh(self) -> None:
        card, count = self.card.value, self.count.value
        rivals, gone = self.rivals_own(), numbers_in(self.gone.value)
        each = round_count(self.edition, count)
        ranks = odds.rank_chances(card, rivals, each)
        worth = _worth(tuple(map(tuple, rivals)), each, tuple(gone))
        charts.plot(self.ranks, list(ranks), list(ranks.values()))
        charts.plot(self.curve, list(worth), list(worth.values()))
        charts.plot(self.dot, [card], [worth[card]])
        means = [odds.mean(odds.cheque_at_rank(rank, count, gone)) for rank in ranks]
        self.tabulate(
            [_("Rank"), *ranks],
            [
                [_("Chance"), *map(percent, ranks.values())],
                [_("Average cheque at that rank"), *(f"{float(mean):.1f}" for mean in means)],
            ],
        )
        text = _("Property {card} earns a cheque of {worth:.1f} on average.")
        self.conclude(text.fill(card=card, worth=float(worth[card])))


class ChequeLab(_Lab):
    def __init__(self, edition: str) -> None:
        super().__init__(edition)
        self.gone = self.numbers(label=_("Cheques already gone"))
        bars = partial(_bars, across=_("Cheque"), tick_values=[0, 5, 10, 15], tick_format="d")
        self.highest, highest = bars(_("The highest cheque of a sale"), colour=charts.BLUE)
        self.lowest, lowest = bars(_("The lowest cheque of a sale"), colour=charts.ORANGE)
        self.lay_out(
            row([self.count, self.gone], "rx-spaced"),
            self.problem,
            self.verdict,
            row([highest, lowest], "rx-charts"),
            self.results,
        )
        self.refresh()

    def refresh(self) -> None:
        count, gone = self.count.value, numbers_in(self.gone.value)
        highest, lowest = (odds.cheque_at_rank(rank, count, gone) for rank in (1, count))
        rows = []
        for name, bars, chances in (
            (_("Highest"), self.highest, highest),
            (_("Lowest"), self.lowest, lowest),
        ):
            charts.plot(bars, range(16), [chances.get(value, 0) for value in range(16)])
            likeliest = max(chances, key=chances.__getitem__)
            mean = f"{float(odds.mean(chances)):.1f}"
            rows.append([name, mean, likeliest, percent(chances[likeliest])])
        self.tabulate([_("Cheque"), _("Average"), _("Most likely"), _("Its exact chance")], rows)
        gap = float(odds.mean(highest) - odds.mean(lowest))
        self.conclude(_("On average, coming first pays {gap:.1f} more than coming last.", gap=gap))


class SaleLab(_Lab):
    def __init__(self, edition: str) -> None:
        super().__init__(edition)
        self.mine = self.numbers("3 17 22 28", _("Your properties"))
        self.cheques = self.numbers(TABLES[self.count.value], _("Cheques on the table"))
        hands = "6 11 20 24", "2 12 15 30", "8 14 19 26", "1 9 21 27", "4 13 18 29"
        self.lay_out(
            row([self.count, self.mine, self.cheques], "rx-spaced"),
            self.rival_boxes(_("The rivals own:"), hands),
            self.problem,
            self.results,
            note(_("Exact, if each rival lays down one of their properties at random.")),
        )
        self.refresh()

    def refresh(self) -> None:
        if self.cheques.value in TABLES.values():  # not the learner's own, so it fits the players
            self.cheques.value = TABLES[self.count.value]
        mine, cheques = numbers_in(self.mine.value), numbers_in(self.cheques.value)
        table = odds.payoffs(mine, self.rivals_own(), cheques)
        gets = [_("Gets {cheque}", cheque=cheque) for cheque in sorted(set(cheques), reverse=True)]
        rows = [
            [card, *map(percent, chances.values()), f"{float(odds.mean(chances)):.1f}"]
            for card, chances in table.items()
        ]
        self.tabulate([_("You sell"), *gets, _("Average")], rows)


class OverbiddingLab(_Lab):
    def __init__(self, edition: str) -> None:
        super().__init__(edition)
        self.played: dict[int, dict[int, list[float]]] = {}  # by player count, then by extra
        scales = {"x": bqplot.LinearScale(), "y": bqplot.LinearScale()}
        self.band = charts.band(scales)
        self.line = bqplot.Lines(scales=scales, colors=[charts.BLUE], marker="circle")
        level = bqplot.Lines(scales=scales, colors=[charts.ORANGE], line_style="dashed")
        charts.plot(level, [EXTRAS[0], EXTRAS[-1]], [0, 0])
        axes = [
            charts.axis(
                scales["x"],
                _("Coins past the usual limit"),
                tick_values=list(EXTRAS),
                tick_format="d",
            ),
            charts.axis(scales["y"], _("Lead at the end"), vertical=True),
        ]
        title = _("Your final total, less the rivals' average (simulated)")
        self.more = self.button(_("Play {count} more games of each", count=BATCH), self._play)
        self.remark = html(css="rx-note")
        self.lay_out(
            row([self.count, self.more], "rx-spaced"),
            self.problem,
            row(
                [charts.chart(title, [self.band, level, self.line], axes), self.results],
                "rx-charts",
            ),
            self.remark,
        )
        self.refresh()

    def _play(self) -> None:
        count = self.count.value
        for extra, results in self.played.setdefault(
            count, {extra: [] for extra in EXTRAS}
        ).items():
            results += leads(extra, count, self.edition, BATCH, seed=len(results))

    def refresh(self) -> None:
        if self.count.value not in self.played:
            self._play()
        played = self.played[self.count.value]
        found = [mean_and_margin(results) for results in played.values()]
        charts.plot(self.line, EXTRAS, [mean for mean, _margin in found])
        ends = [[mean + side * margin for mean, margin in found] for side in (-1, 1)]
        charts.plot(self.band, EXTRAS, ends)
        rows = [
            [
                extra,
                f"{mean:+.1f}",
                _("{low:+.1f} to {high:+.1f}", low=mean - margin, high=mean + margin),
            ]
            for extra, (mean, margin) in zip(EXTRAS, found, strict=True)
        ]
        self.tabulate([_("Past the limit"), _("Average lead"), _("95% interval")], rows)
        games = len(played[0])
        text = _(
            "Each point is {games} whole games against simple bots. The band is a 95% interval."
        )
        self.remark.value = paragraph(text.fill(games=games))
        self.more.disabled = games + BATCH > MOST_GAMES
