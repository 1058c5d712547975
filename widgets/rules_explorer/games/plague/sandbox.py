"""The trick sandbox: put down any cards, and see who wins and what goes on top."""

from collections.abc import Iterator
from typing import Any

from markupsafe import Markup

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Area, Piece, Scene, Target
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.board_panel import BoardPanel
from rules_explorer.explorer.drawers import SPARE_NAMES
from rules_explorer.games.plague import art as cards
from rules_explorer.games.plague.board import bonus_of, deck_notes
from rules_explorer.games.plague.trick import WHY_LINES, Mat
from rules_explorer.ui import markup
from rules_kernel import RulesError
from rules_kernel.plague.pieces import (
    HAND_SIZES,
    PLAGUE,
    PRIEST,
    SUIT_NAMES,
    SUITS,
    Cards,
    suits_of,
)
from rules_kernel.plague.rules import duty_after, winner
from rules_kernel.plague.setup import build
from rules_kernel.plague.words import why_it_wins, why_on_top
from rules_kernel.text import Text, _

MOST_PLAYERS = max(HAND_SIZES)
ROWS = 3  # on a wide board


class Sandbox(BoardPanel):
    def __init__(self, **options: Any) -> None:
        super().__init__()
        self.options = options
        self.decks = {count: build(options.get("deck"), count) for count in HAND_SIZES}
        self.chosen: list[int] = []  # places in the deck, as the Fortress changes with the players
        self.set_stage(_("Trick sandbox"))
        self.clear = self.button(_("Clear"), self.chosen.clear)
        self.actions.children = [self.clear]
        self.lay_out(self.body)
        self.refresh()

    @property
    def trick(self) -> Cards:
        return tuple(self.decks[max(2, len(self.chosen))].cards[place] for place in self.chosen)

    def press(self, target: Target) -> None:
        assert isinstance(target.draft, int)
        if target.draft in self.chosen:
            self.chosen.remove(target.draft)
        elif len(self.chosen) == MOST_PLAYERS:
            raise RulesError(_("A trick has at most four cards. Tap one of them to take it back."))
        else:
            self.chosen.append(target.draft)

    def draw(self) -> Scene:
        deck, trick = self.decks[max(2, len(self.chosen))], self.trick
        space, names = self.space, SPARE_NAMES[: max(2, len(trick))]
        mat = Mat(space, 24, 60) if space.upright else Mat(space, 43)
        if space.upright:
            areas = _in_order(deck.cards, space, mat.bottom(WHY_LINES + 1))
        else:
            areas = _by_colour(deck.cards, space)
        notes, height = deck_notes(deck, space, max(area.bottom for area in areas))
        pieces, targets = [art.table(space.width, height), notes], []
        for place, (card, area) in enumerate(zip(deck.cards, areas, strict=True)):
            if card in trick:
                label = _("Take back {card}", card=card.spoken())
                area = mat.card(trick.index(card), len(names))
            else:
                shapes, scale = cards.small(card, card.points), 1.05 if space.upright else 1.35
                pieces.append(Piece(f"card {card}", *area.middle, shapes, scale))
                label = _("Play {card}", card=card.spoken())
            targets.append(Target(str(card), label, *area, draft=place, radius=6))
        return Scene(space.width, height, [*pieces, *mat.pieces(trick, names)], targets)

    def verdict(self) -> tuple[Text, Text]:
        trick = self.trick
        if len(trick) < 2:
            return _("Tap two to four cards, in the order of play."), _(
                "Tap one again to take it back."
            )
        best = winner(trick)
        name = SPARE_NAMES[trick.index(best)]
        return _("{name} wins with {card}.", name=name, card=best.spoken()), why_on_top(trick)

    def remarks(self) -> Iterator[Text]:
        """What would have to be true for these cards to be allowed."""
        suits = suits_of(self.trick)
        for place, card in enumerate(self.trick):
            duty = duty_after(suits[:place], False, self.options["fortress_any_time"])
            words = {"name": SPARE_NAMES[place], "card": card.spoken()}
            if lacking := sorted(duty.gives_away(card.suit), key=SUITS.index):
                text = _("{name} may play {card} only when holding no {suits}.", **words)
                yield text.fill(suits=[SUIT_NAMES[suit] for suit in lacking])
            if card.suit == PRIEST and PLAGUE not in suits[:place]:
                yield _("{name} may play {card} only after a plague, or as a last card.", **words)
            if card.bonuses:
                yield _("On top of a pile: {bonuses}.", bonuses=bonus_of(card))

    def refresh(self) -> None:
        self.stage.show(self.draw(), repr(self), 0.25)
        self.banner.value = markup.banner("good" if len(self.trick) > 1 else "ask", *self.verdict())
        self.stage.overlay.announcement = " ".join(map(str, self.verdict()))
        remarks = list(self.remarks()) or [_("Nothing so far: anyone may play these cards.")]
        self.page_text.value = Markup("<h4>{}</h4>{}").format(
            _("What the cards give away"), markup.joined("<p>{}</p>", [(text,) for text in remarks])
        )
        self.clear.disabled = not self.chosen

    def __repr__(self) -> str:
        why = [why_it_wins(self.trick)[1]] if len(self.trick) > 1 else []
        return " ".join(map(str, [*self.trick, *self.verdict(), *why]))


def _by_colour(deck: Cards, space: Space) -> list[Area]:
    """A row for each colour, with the other cards shared out at the rows' ends."""
    filled, across, areas = [0] * ROWS, -(-len(deck) // ROWS), []
    width = space.inner / across
    for card in deck:
        home = SUITS.index(card.suit)
        if home >= ROWS or filled[home] == across:
            home = next(row for row, count in enumerate(filled) if count < across)
        areas.append(Area(space.margin + width * filled[home], 193 + 72 * home, width, 72))
        filled[home] += 1
    return areas


def _in_order(deck: Cards, space: Space, top: float) -> list[Area]:
    across = space.inner // art.BUTTON_HEIGHT
    width, places = space.inner / across, (divmod(n, across) for n in range(len(deck)))
    return [Area(space.margin + width * x, top + 52 * y, width, 52) for y, x in places]
