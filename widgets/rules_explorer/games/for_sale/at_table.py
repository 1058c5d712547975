"""For Sale with the real box."""

from collections.abc import Iterator, Sequence

from rules_explorer.at_table import guide
from rules_explorer.at_table.guide import Column, Guide, Key, Pad, Round, Step
from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Label, Piece, Rectangle
from rules_explorer.games.for_sale import art as cards
from rules_kernel.for_sale import pad
from rules_kernel.for_sale.pieces import CHEQUES, PROPERTIES, round_count, starting_coins
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.pad import Scored
from rules_kernel.rulebook import assumed, house, published, stated
from rules_kernel.text import Text, _

SAMPLE = (12, 28, 5, 20, 9, 24)  # properties for the picture


def steps(state: ForSale) -> list[Step]:
    count = len(state.players)
    used = state.rounds * count
    if state.published:
        coins = published("Give each player {coins} coins.")
        decks = published("Keep {used} of each face down, and set the other {spare} aside unseen.")
        first = assumed("Pick who starts, by lot if you like. That player bids first.")
    else:
        coins = stated("Give each player {coins} coins.")
        decks = stated("Keep {used} of each face down, and set the other {spare} aside unseen.")
        first = stated("Pick who starts, by lot if you like. That player sells first.")
    if used == len(PROPERTIES):
        decks = published("Keep all 30 of each, face down.")
    if (state.rounds, state.all_cheques) != (round_count(state.edition, count), CHEQUES):
        decks = house("Keep {used} of each face down, and set the others aside unseen.")
    if state.coins[0] != starting_coins(state.edition, count):
        coins = house("Give each player {coins} coins.")
    return [
        Step(stated("Shuffle the properties and the cheques as two decks.")),
        Step(decks.fill(used=used, spare=len(PROPERTIES) - used), (24, 26)),
        Step(
            stated("Turn up {count} properties, one for each player.").fill(count=count), (22, 104)
        ),
        Step(coins.fill(coins=state.coins[0]), (22, 176)),
        Step(first),
    ]


def picture(state: ForSale) -> Iterator[Piece]:
    count = len(state.players)
    used = state.rounds * count
    heaps = [(used, 62.0, 1.0)] + [(len(PROPERTIES) - used, 262.0, 0.4)] * (used < len(PROPERTIES))
    for size, x, opacity in heaps:
        for name, back, at in (
            ("properties", cards.FACE_DOWN, x),
            ("cheques", cards.CHEQUE_BACK, x + 54),
        ):
            yield Piece(f"{name} {x}", at, 44, back, 0.56, opacity)
            number = Label(0, 0, f"× {size}", art.PAPER, 14, True)
            yield Piece(f"{name} {x} count", at, 84, (number,))
    for place, card in enumerate(SAMPLE[:count]):
        x = guide.WIDTH / 2 + 48 * (place - (count - 1) / 2)
        yield Piece(f"property {card}", x, 136, cards.property_card(card), 0.6)
    for seat, (x, y) in enumerate(guide.places(count, 204)):
        panel = Rectangle(-26, -24, 52, 50, art.PANEL, 8)
        coins = Label(0, 14, str(state.coins[seat]), art.PAPER, 14, True)
        purse = panel, art.emblem(seat, -14, -8, 6), *cards.coins(state.coins[seat], 8, -8), coins
        yield Piece(f"purse {seat}", x, y, purse)


def columns(state: ForSale) -> Sequence[Column]:
    coins = [Key(count, f"+{count}", art.GOLD) for count in (1, 2, 5, 10)]
    cheques = [Key(value, colour=cards.MINT) for value in sorted(set(state.all_cheques))]
    return (
        Column("coins", _("Coins"), _("Count the coins that {name} has left."), coins, guide.added),
        Column(
            "cheques",
            _("Cheques"),
            _("Tap each of {name}'s cheques."),
            cheques,
            most=state.rounds,
            is_required=True,
        ),
    )


def score(state: ForSale, entries: Round) -> Scored[ForSale]:
    coins = [sum(map(int, tokens)) for tokens in entries["coins"]]
    return pad.score(state, coins, [list(map(int, tokens)) for tokens in entries["cheques"]])


def standing(before: ForSale, after: ForSale) -> dict[Text, Sequence[object]]:
    cheques = list(map(sum, after.cheques))
    return {_("Coins"): after.coins, _("Cheques"): cheques, _("Total"): after.totals()}


GUIDE = Guide(steps, picture, Pad(columns, score, standing, _("The final count")))
