"""The two editions: which one the learner has, and how they differ."""

from collections.abc import Iterator

from markupsafe import Markup

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Label, Piece, Rectangle, Scene
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.box import Editions
from rules_explorer.explorer.kit import Edition
from rules_explorer.explorer.stage import Stage
from rules_explorer.games.for_sale import art as cards
from rules_explorer.ui import markup
from rules_explorer.ui.controls import html, row
from rules_explorer.ui.panel import Panel
from rules_kernel import start
from rules_kernel.for_sale.rulebook import DEAL
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.rulebook import split_moves
from rules_kernel.state import Event
from rules_kernel.text import _, right_to_left

NAMES = {"auctioneer": _("Rules with a seller"), "published": _("Published rules")}
SIGNS = {
    "auctioneer": _(
        "A seller auctions one property at a time, and everyone starts with 20 coins. "
        "From our Persian rulebook, with a few gaps filled by us."
    ),
    "published": _(
        "All the properties are auctioned at once, and whoever passes takes the lowest. "
        "Everyone starts with 14 or 18 coins."
    ),
}
EDITIONS = [Edition(NAMES[name], SIGNS[name], {"edition": name}) for name in NAMES]
DIFFERENCES = (
    (_("Coins"), _("20 each"), _("18 each, or 14 with five or six players")),
    (_("Buying rounds"), _("4"), _("8, 7, 6 or 5, with 3, 4, 5 or 6 players")),
    (_("An auction is for"), _("one property, picked by the seller"), _("the whole table at once")),
    (_("Who passes"), _("pays nothing, gets nothing yet"), _("pays half, takes the lowest")),
    (_("The winner pays"), _("the seller"), _("the bank")),
    (_("A tied game"), _("is shared"), _("goes to whoever has more coins")),
)
# In both, Ben bids 2, Cy bids 3 and Ana 4, Ben passes, Cy goes to 5, and Ana passes.
SAME_BIDS = "bid 2, bid 3, bid 4, pass, bid 5, pass"
ROUNDS = {
    "auctioneer": ("Ana", f"offer 28, {SAME_BIDS}, offer 12, bid 1, pass"),
    "published": ("Ben", SAME_BIDS),
}


class WhichEdition(Editions):
    def __init__(self) -> None:
        super().__init__("for_sale", EDITIONS)


def one_round(edition: str) -> list[Event]:
    """Its events, up to the last purchase."""
    first, moves = ROUNDS[edition]
    state, events = start("for_sale", setup={"first": first}, edition=edition), list[Event]()
    for move in split_moves(f"{DEAL}, {moves}"):
        step = state.play(move)
        state, events = step.state, [*events, *step.events]
    return events[len(split_moves(DEAL)) : -1]


class SideBySide(Panel):
    """The differences in a table, and the same bids played out under each edition."""

    def __init__(self) -> None:
        super().__init__()
        self.rounds = {edition: one_round(edition) for edition in NAMES}
        head = markup.joined("<th>{}</th>", [("",), *((name,) for name in NAMES.values())])
        body = markup.joined("<tr><th>{}</th><td>{}</td><td>{}</td></tr>", DIFFERENCES)
        table = Markup('<table class="rx-table rx-words"><tr>{}</tr>{}</table>').format(head, body)
        stories = [
            html(
                Markup("<h4>{}</h4><ol>{}</ol>").format(
                    NAMES[edition], markup.joined("<li>{}</li>", [(e.text(),) for e in events])
                ),
                "rx-card",
            )
            for edition, events in self.rounds.items()
        ]
        self.stage = Stage(str(_("One round in each edition")), self._scene, lambda target: None)
        heading = Markup("<h4>{}</h4>").format(_("The same cards and the same bids, in each"))
        self.lay_out(
            html(table), html(heading), row([self.stage.widget]), row(stories, "rx-halves")
        )

    def still(self) -> Scene:
        return self.stage.scene

    def _scene(self, space: Space) -> Scene:
        if space.upright:
            areas = [Area(8, 8 + 198 * half, space.inner, 192) for half in (0, 1)]
        else:  # each above its story
            areas = [Area(14 + 350 * (half != right_to_left()), 14, 342, 192) for half in (0, 1)]
        height = round(areas[1].bottom + space.margin)
        halves = (piece for pair in zip(areas, NAMES, strict=True) for piece in self._half(*pair))
        return Scene(space.width, height, [art.table(space.width, height), *halves])

    def _half(self, area: Area, edition: str) -> Iterator[Piece]:
        before, after = (self.rounds[edition][n].state for n in (0, -1))
        assert isinstance(after, ForSale)
        middle = area.middle[0]
        title = Label(middle, area.y + 20, str(NAMES[edition]), art.PAPER, 16, True, width=300)
        yield Piece(edition, 0, 0, (Rectangle(*area, art.PANEL, 9), title))
        for seat, (card,) in enumerate(after.properties):
            x, change = middle + 106 * (seat - 1), after.coins[seat] - before.coins[seat]
            yield Piece(f"{edition} {card}", x, area.y + 88, cards.property_card(card), 0.85)
            coins = _("coins {change:+}", change=change) if change else _("coins unchanged")
            labels = (
                Label(0, 0, art.short(after.players[seat]), art.PAPER, 16, True),
                Label(0, 22, str(coins), art.GOLD, 15, width=102),
            )
            yield Piece(f"{edition} seat {seat}", x, area.y + 150, labels)

    def __repr__(self) -> str:
        seller, published = NAMES.values()
        return "\n".join(f"{what}. {seller}: {a}. {published}: {b}." for what, a, b in DIFFERENCES)
