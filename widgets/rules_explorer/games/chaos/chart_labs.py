"""The labs that are charts: how long chains get, and whether the rulebook's advice is good."""

from collections import Counter
from functools import lru_cache

import bqplot
import numpy as np

import rules_kernel as rk
from rules_explorer.ui import charts, lean
from rules_explorer.ui.charts import WITHIN
from rules_explorer.ui.controls import note, row
from rules_explorer.ui.markup import percent
from rules_kernel.chaos import bots
from rules_kernel.chaos.analysis import sandpile
from rules_kernel.chaos.pieces import LARGEST_BOARD
from rules_kernel.game import Strategy
from rules_kernel.stats.intervals import wilson
from rules_kernel.text import Text, _

DROPS = 10_000
GAMES_AT_A_TIME = 50
ADVICE: tuple[tuple[Text, bots.Advice], ...] = (
    (_("Open in the centre"), bots.open_in_the_centre),
    (_("Mind the third piece"), bots.mind_the_third_piece),
    (_("Explode to safer cells"), bots.explode_to_safety),
    (_("Hold back the leader"), bots.hold_back_the_leader),
)

chain_lengths = lru_cache(maxsize=16)(sandpile.chain_lengths)


class Lengths(charts.Lab):
    def __init__(self) -> None:
        super().__init__()
        self.size = lean.IntSlider(6, min=2, max=LARGEST_BOARD, description=str(_("Board size")))
        x, y = bqplot.LogScale(min=1, max=200), bqplot.LogScale(min=1 / DROPS, max=1)
        self.usual, self.chosen = (
            bqplot.Lines(scales={"x": x, "y": y}, colors=[colour], line_style=style)
            for colour, style in ((charts.GREY, "dashed"), (charts.BLUE, "solid"))
        )
        shares = [1 / DROPS, 0.001, 0.01, 0.1, 1]
        chart = charts.chart(
            _("How often one piece sets off a chain this long, or longer"),
            [self.usual, self.chosen],
            [
                charts.axis(
                    x, _("Explosions"), tick_values=[1, 2, 5, 10, 20, 50, 100, 200], tick_format="d"
                ),
                charts.axis(y, "", True, tick_values=shares, tick_format=".2~%"),
            ],
            note(_("Solid: your board. Dashed: 3 by 3. A grid line is ten times the last.")),
        )
        method = _(
            "Simulated: {drops:,} pieces dropped at random on a board that earlier drops had "
            "already filled. Only the last column is exact.",
            drops=DROPS,
        )
        self.lay_out(self.watch(self.size), self.problem, chart, self.results, note(method))
        self.refresh()

    def refresh(self) -> None:
        rows = {}
        for line, size in (self.usual, 3), (self.chosen, self.size.value):
            counts = chain_lengths(size, DROPS, 1)
            shares = np.array([counts[length] for length in range(max(counts) + 1)]) / DROPS
            charts.plot(line, np.arange(1, len(shares)), np.cumsum(shares[::-1])[::-1][1:])
            mean = shares @ np.arange(len(shares))
            rows[size] = [
                _("{size} by {size}", size=size),
                percent(shares[0], 0),
                max(counts),
                f"{mean:.2f}",
                f"{sandpile.mean_chain_length(size):.2f}",
            ]
        headings = _("Board"), _("No explosion"), _("Longest"), _("Average"), _("Exact average")
        self.tabulate(headings, list(rows.values()))


class AdviceTest(charts.Lab):
    def __init__(self) -> None:
        super().__init__()
        manners = {str(_("at random")): "random", str(_("greedily")): "simple"}
        self.manner = lean.Dropdown(
            options=manners, description=str(_("Apart from the tip, both bots play"))
        )
        self.tallies: dict[str, list[Counter[str]]] = {}
        more = self.button(_("Play {games} more games each", games=GAMES_AT_A_TIME), self._play)
        self.rates = charts.WinRates(
            len(ADVICE),
            _("Games won by the player who follows the advice"),
            _("Share of finished games"),
            [name for name, _advice in ADVICE],
        )
        controls = row([self.watch(self.manner), more.add_class("rx-primary")], "rx-spaced")
        self.lay_out(controls, self.problem, self.results, self.rates.widget)
        self.refresh()

    def _play(self) -> None:
        usually = rk.bots("chaos")[self.manner.value]
        tallies = self.tallies.setdefault(self.manner.value, [Counter() for _advice in ADVICE])
        for number, ((_name, advice), tally) in enumerate(zip(ADVICE, tallies, strict=True)):
            advised: Strategy = bots.Advised(advice, usually)
            entrants = {"advised": advised, "other": usually}
            result = rk.tournament(
                "chaos", entrants, GAMES_AT_A_TIME, f"{number}:{tally['games']}"
            )[0]
            tally.update({key: round(result[key]) for key in ("games", "wins", "unfinished")})

    def refresh(self) -> None:
        if self.manner.value not in self.tallies:
            self._play()
        rows, shares, intervals = [], [], []
        for (name, _advice), tally in zip(ADVICE, self.tallies[self.manner.value], strict=True):
            finished = tally["games"] - tally["unfinished"]
            share, (low, high) = tally["wins"] / finished, wilson(tally["wins"], finished)
            verdict = (
                _("helps") if low > 0.5 else _("hurts") if high < 0.5 else _("cannot tell yet")
            )
            won = str(WITHIN.fill(value=f"{share:.0%}", low=f"{low:.0%}", high=f"{high:.0%}"))
            rows.append([name, finished, tally["unfinished"], won, verdict])
            shares.append(share)
            intervals.append((low, high))
        self.tabulate([_("Advice"), _("Finished"), _("Unfinished"), _("Won"), _("Verdict")], rows)
        self.rates.show(shares, intervals)
