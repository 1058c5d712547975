"""Plague with the real box, whose cards we may not know."""

from collections.abc import Iterator, Sequence

from rules_explorer.at_table import guide
from rules_explorer.at_table.guide import Column, Guide, Key, Pad, Step
from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece, Rectangle
from rules_explorer.games.plague import art as cards
from rules_kernel.plague import pad
from rules_kernel.plague.pieces import HAND_SIZES, PLAGUE, RED, Card
from rules_kernel.plague.rules import Plague
from rules_kernel.rulebook import stated
from rules_kernel.text import Text, _

PLAGUED = "#d9c2f5"
POINTS = (*range(1, 11), *range(-1, -6, -1))


def _left_over(state: Plague) -> int:
    return len(state.deck.cards) - len(state.players) * HAND_SIZES[len(state.players)]


def steps(state: Plague) -> list[Step]:
    deal = stated("Shuffle, and deal {count} cards to each player.")
    spare = stated("Put the other {count} cards away without looking at them.")
    return [
        Step(stated("Agree how to win: three rounds, or 50 points.")),
        Step(stated("The oldest or most experienced player deals first. Play goes clockwise.")),
        Step(deal.fill(count=HAND_SIZES[len(state.players)]), (22, 140)),
        *[Step(spare.fill(count=_left_over(state)), (262, 26))] * bool(_left_over(state)),
        Step(stated("Keep the two guide cards in reach. The player on the dealer's left leads.")),
    ]


def picture(state: Plague) -> Iterator[Piece]:
    """Only the backs of cards, as their faces would be our invention."""
    count = len(state.players)
    yield Piece("cycle", guide.WIDTH / 2, 70, cards.cycle(None, worded=False))
    if spare := _left_over(state):
        yield Piece("spare", 306, 52, cards.SMALL_BACK, 1.8, 0.5)
        yield Piece("spare count", 306, 96, (Label(0, 0, f"× {spare}", art.PAPER, 14, True),))
    for seat, (x, y) in enumerate(guide.places(count, 180)):
        size = Label(8, 34, f"× {HAND_SIZES[count]}", art.PAPER, 14, True)
        panel = Rectangle(-39, -28, 78, 76, art.PANEL, 8), art.emblem(seat, -20, 34, 6), size
        yield Piece(f"seat {seat}", x, y, panel)
        for place in range(HAND_SIZES[count]):
            at = x - 22 + 44 * place / (HAND_SIZES[count] - 1)
            yield Piece(f"card {seat} {place}", at, y - 1, cards.SMALL_BACK, 1.25)


def _key(card: Card) -> Key:
    colour = PLAGUED if card.suit == PLAGUE else cards.FACES[card.suit]
    return Key(str(card), card.name or ("" if card.power else card.spoken()), colour)


def columns(state: Plague) -> Sequence[Column]:
    if not state.deck.invented:
        keys = list(map(_key, state.deck.cards))
        return [
            Column("tops", _("Top cards"), _("Tap the top card of each of {name}'s piles."), keys)
        ]
    keys = [Key(points, colour=PLAGUED if points < 0 else cards.FACES[RED]) for points in POINTS]
    prompt = _("Tap the points on each of {name}'s top cards.")
    return [Column("tops", _("Top cards"), prompt, keys)]


def note(state: Plague) -> Text:
    if not state.deck.invented:
        return _("Leave out a plague that the Priest has cured.")
    return _(
        "Read the points off your own cards, bottom right, and add any bonus from the guide card "
        "as one more number. Leave out a plague that the Priest has cured."
    )


def standing(before: Plague, after: Plague) -> dict[Text, Sequence[object]]:
    return {
        _("Rounds won"): after.rounds_won,
        _("Change"): guide.changes(before.scores, after.scores),
        _("Total"): after.scores,
    }


GUIDE = Guide(
    steps,
    picture,
    Pad(
        columns,
        lambda state, entries: pad.counted(state, entries["tops"]),
        standing,
        _("Round {number}"),
        note=note,
        agreed="win_by",
        check=lambda state, entries: pad.score(state, entries["tops"]),
        doubt=lambda state, entries: pad.doubt(entries["tops"]),
    ),
)
