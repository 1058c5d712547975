"""The card-counting lab: a game of four, with what one player can work out after every card."""

from fractions import Fraction
from functools import lru_cache
from itertools import zip_longest
from typing import Any

import bqplot
from markupsafe import Markup

from rules_explorer.explorer.drawers import SPARE_NAMES
from rules_explorer.explorer.explorer import Explorer
from rules_explorer.explorer.table import Table
from rules_explorer.games.plague.advice import fortress, own_view, rivals
from rules_explorer.ui import charts, lean
from rules_explorer.ui.controls import column, html, note, row
from rules_explorer.ui.markup import percent
from rules_kernel import bots, start
from rules_kernel.match import Match
from rules_kernel.plague import odds
from rules_kernel.plague.pieces import BEATEN_BY, COLOURS, SUIT_NAMES, suits_of
from rules_kernel.plague.rules import Plague, suit_set_by
from rules_kernel.state import View
from rules_kernel.text import _, shown_name

SEED = 0  # a deal in which Ana holds the Fortress
LINES = (
    (charts.BLUE, "solid", "circle"),
    (charts.ORANGE, "dashed", "diamond"),
    (charts.GREEN, "dotted", "square"),
)
EXACT_IF = _(
    "Every deal that fits what you have seen counts as equally likely. For the Fortress, "
    "the others are taken to play any legal card at random. Rivals of whom you know the same "
    "have the same chance, so their lines lie on top of each other."
)

out_of = lru_cache(maxsize=1024)(odds.out_of)


class CountingLab(Explorer):
    def __init__(self, **options: Any) -> None:
        state = start("plague", SPARE_NAMES[:4], **options)
        seats = [None, *[bots("plague")["simple"]] * (len(state.players) - 1)]
        table = Table(Match(state, SEED), seats)
        table.skip()
        self.figures = charts.Lab()
        self.fortress = html()
        colours = [(str(SUIT_NAMES[colour]), colour) for colour in COLOURS]
        choices = [(str(_("the trick's suit")), ""), *colours]
        self.colour = lean.Dropdown(options=choices, description=str(_("Ask about")))
        self.asked = COLOURS[0]
        chart = self._chart()
        super().__init__(table, ["odds"])
        self.watch(self.colour)
        figures = [row([self.colour]), self.figures.results, self.fortress, note(EXACT_IF)]
        self.lay_out(*self._children, row([column(figures), chart], "rx-charts"))

    def _chart(self) -> Any:
        scales = {"x": bqplot.LinearScale(min=0, max=36), "y": bqplot.LinearScale(min=0, max=1.03)}
        self.lines = [
            bqplot.Lines(
                scales=scales, colors=[ink], line_style=style, marker=marker, marker_size=30
            )
            for ink, style, marker in LINES
        ]
        self.key = html(css="rx-note")
        axes = [
            charts.axis(scales["x"], _("Cards played this round"), tick_values=[*range(0, 37, 4)]),
            charts.axis(scales["y"], _("Chance"), True, tick_values=[0, 0.5, 1], tick_format=".0%"),
        ]
        return charts.chart(_("How the chances have changed"), self.lines, axes, self.key)

    def refresh(self) -> None:
        super().refresh()
        view = own_view(self.table.view())
        if view is None:
            self.figures.tabulate([_("There are figures here while a trick is being played.")], [])
            self.fortress.value = self.key.value = ""
            self._plot([], [])
            return
        state = view.position
        led = suit_set_by(suits_of(state.trick))
        suit = self.asked = self.colour.value or led or self.asked
        words = {"suit": SUIT_NAMES[suit], "beater": SUIT_NAMES[BEATEN_BY[suit]]}
        rows = [
            [shown_name(state.players[seat]), *map(percent, figures(view, seat, suit))]
            for seat in rivals(view)
        ]
        headings = (
            _("Has no {suit}", **words),
            _("Has {beater}", **words),
            _("Both: could overtake {suit}", **words),
        )
        self.figures.tabulate([_("Rival"), *headings], rows)
        found = fortress(view)
        line = Markup("<p>{}: <b>{}</b></p>")
        self.fortress.value = line.format(found[0], percent(found[1])) if found else ""

        earlier = self._this_round(view.seat)
        self._plot(
            earlier, [[out_of(then, seat, suit) for then in earlier] for seat in rivals(view)]
        )
        sample = '<span class="rx-stroke" style="border-top: 3px {1} {0}"></span> <bdi>{3}</bdi>'
        self.key.value = Markup("{}").format(_("Has no {suit}:", **words)) + Markup(" ").join(
            Markup(sample).format(*looks, shown_name(state.players[seat]))
            for looks, seat in zip(LINES, rivals(view), strict=False)
        )

    def _this_round(self, seat: int | None) -> list[View[Plague]]:
        """That seat's view after each card of this round so far."""
        views: list[View[Any]] = []
        for node in self.match.node.ancestry():
            if node.state.phase == "trick":
                views.append(node.state.view(seat))
            elif views:
                break
        return views[::-1]

    def _plot(self, views: list[View[Plague]], chances: list[list[Fraction]]) -> None:
        played = [len(view.position.fallen) + len(view.position.trick) for view in views]
        for line, ys in zip_longest(self.lines, chances, fillvalue=None):
            charts.plot(line, [] if ys is None else played, ys or [])


def figures(view: View[Plague], seat: int, suit: str) -> list[Fraction]:
    beater = BEATEN_BY[suit]
    return [
        out_of(view, seat, suit),
        odds.holds(view, seat, beater),
        odds.can_overtake(view, seat, suit),
    ]
