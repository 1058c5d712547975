"""A bot made with two sliders, and its tournaments."""

from collections.abc import Iterator
from functools import partial
from random import Random
from typing import Any

import rules_kernel as rk
from rules_explorer.course.student.book import Book, PartPanel
from rules_explorer.ui import charts, lean
from rules_explorer.ui.controls import html, note, row, show
from rules_explorer.ui.markup import grid, percent
from rules_kernel.fire.rules import Fire
from rules_kernel.game import Strategy, find
from rules_kernel.state import Move, View
from rules_kernel.stats.intervals import wilson
from rules_kernel.stats.simulation import Series
from rules_kernel.text import _

SIZES = 10, 100, 400
GOAL = 800
SHOWN = 6  # tournaments


def steady(bet: int, stop_at: int, view: View[Fire], rng: Random) -> Move:
    state, seat = view.position, view.position.mover
    if state.phase == "bet":
        return f"bet {min(bet, state.chips[seat])}"
    return "draw" if state.haul(seat) < stop_at else "stop"


class BotBuilder(PartPanel):
    def __init__(self, book: Book) -> None:
        super().__init__(book)
        self.played: list[dict[str, Any]] = []
        self.bet, self.stop = (
            lean.IntSlider(60, min=10, max=300, step=10, description=str(label))
            for label in (_("Always bet"), _("Stop at"))
        )
        buttons = [
            self.slow_button(_("Play {games} games", games=n), partial(self.play, n)) for n in SIZES
        ]
        buttons[0].add_class("rx-primary")
        self.rates = charts.WinRates(
            SHOWN, _("Your tournaments, newest first"), _("Share of games won")
        )
        self.results = html()
        self.lay_out(
            row([self.bet, self.stop]),
            row(buttons),
            self.problem,
            note(_("Your bot plays our simple bot, to {goal} chips. Seats rotate.", goal=GOAL)),
            self.results,
            self.rates.widget,
        )

    def play(self, games: int) -> Iterator[float]:
        bet, stop = self.bet.value, self.stop.value
        bot: Strategy = partial(steady, bet, stop)
        entrants = {"mine": bot, "simple": rk.bots("fire")["simple"]}
        seed = f"{self.book.seed}:tournament {len(self.played)}"
        series, wins = Series(find("fire"), entrants, seed, {"goal": GOAL}, None), 0.0
        for number in range(games):
            rows = series.rows(range(number, number + 1))
            wins += sum(row["won"] for row in rows if row["name"] == "mine")
            yield (number + 1) / games
        low, high = wilson(wins, games)
        result = {"games": games, "wins": wins, "low": low, "high": high}
        self.played.insert(0, result | {"bet": bet, "stop": stop})

    def refresh(self) -> None:
        played, rows = self.played[:SHOWN], []
        for widget in self.rates.widget, self.results:
            show(widget, played)
        for result in played:
            low, high = result["low"], result["high"]
            verdict = (
                _("better") if low > 0.5 else _("worse") if high < 0.5 else _("cannot tell yet")
            )
            won = _("{wins:g} of {games}", wins=result["wins"], games=result["games"])
            interval = _("{low} to {high}", low=percent(low, 0), high=percent(high, 0))
            rows.append([result["bet"], result["stop"], won, interval, verdict])
        headings = _("Bet"), _("Stops at"), _("Won"), _("95% interval"), _("Verdict")
        self.results.value = grid(headings, rows)
        if played:
            shares = [result["wins"] / result["games"] for result in played]
            self.rates.show(shares, [(result["low"], result["high"]) for result in played])
