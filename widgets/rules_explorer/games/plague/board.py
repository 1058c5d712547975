"""The board of Plague: the players and their piles, the trick, and the hand of whoever looks."""

from collections.abc import Iterator
from math import ceil

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.art import GOLD, MUTED, PAPER
from rules_explorer.drawing.scene import Area, Label, Piece, Rectangle, Scene, Target
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.plague import art as cards
from rules_explorer.games.plague import seats
from rules_explorer.games.plague.trick import ABOVE, Mat
from rules_kernel import CHANCE
from rules_kernel.plague.pieces import BONUS_NAMES, HAND_SIZES, Card, Deck
from rules_kernel.plague.rules import GOALS, Plague, score, winner
from rules_kernel.plague.words import RoundWon, Swept
from rules_kernel.state import FACE_UP
from rules_kernel.text import Text, _

MOST_BONUS_LINES = 4
LOWEST_CARD, TALLEST_LOW_CARD = 54, 78
PAUSE_ON_SCORES = 6  # seconds


def board(moment: Moment[Plague]) -> Scene:
    state, space = moment.view.position, moment.space
    count, holder = len(state.players), _hand_shown(moment)
    mat = mat_for(space, state)
    pieces = [piece for seat in range(count) for piece in seats.seat_pieces(moment, seat, holder)]
    if state.phase == "trick":
        swept = None if moment.can_move or state.trick else moment.detail
        middle = (
            [*_last_trick(mat, state, swept)] if isinstance(swept, Swept) else _trick(mat, state)
        )
    else:
        middle = [_between_rounds(mat, state, moment.detail)]
    hand = Area(space.margin, 305, space.inner, cards.HEIGHT + 14)
    if space.upright:
        lines = max(len(piece.shapes) * (piece.id == "why") for piece in middle)
        hand = Area(space.margin, mat.bottom(lines), space.inner, 2 * mat.height + 10)
    targets: list[Target] = []
    if holder is not None:
        pieces += _hand(moment, hand, holder, targets)
    notes, height = deck_notes(state.deck, space, hand.bottom)
    dealing = state.turn == CHANCE and any(state.hands)
    hold = PAUSE_ON_SCORES if isinstance(moment.detail, RoundWon) else 0 if dealing else None
    pieces = [art.table(space.width, height), notes, *pieces, *middle]
    return Scene(space.width, height, pieces, targets, _prompt(state), hold)


def mat_for(space: Space, state: Plague) -> Mat:
    """An upright board's cards are as tall as leaves room for the trick and two rows in hand."""
    if not space.upright:
        return Mat(space, 177)
    top = space.margin + seats.ROW * len(state.players) + ABOVE
    taken = deck_notes(state.deck, space, Mat(space, top, 0).bottom() + 10)[1]
    return Mat(space, top, min(max(LOWEST_CARD, (space.height - taken) // 3), TALLEST_LOW_CARD))


def deck_notes(deck: Deck, space: Space, top: float) -> tuple[Piece, int]:
    """Which deck this is and what its bonuses are, and the height of a board that ends so."""
    width, size = space.inner - 8, cards.text_size(space)
    texts = [(deck.label(), art.SALMON if deck.invented else MUTED, False)]
    if special := [bonus_of(card) for card in deck.cards if card.bonuses]:
        texts.append((_("On top of a pile: {bonuses}.", bonuses=special), MUTED, False))
    if len(lettering.paragraph(texts[1:], width, size)) > MOST_BONUS_LINES:
        texts[1:] = [(_("Cards with a star score a bonus on top of a pile."), MUTED, False)]
    lines, first = lettering.paragraph(texts, width, size), top + space.margin + space.upright
    height = first + lines[-1].y + (14 if space.upright else 17)
    return Piece("deck", space.margin + 4, first, lines), round(height)


def bonus_of(card: Card) -> Text:
    parts = [
        _("{points:+} {per}", points=points, per=BONUS_NAMES[kind]) for kind, points in card.bonuses
    ]
    return _("{card} {bonuses}", card=card.spoken(), bonuses=parts)


def _hand_shown(moment: Moment[Plague]) -> int | None:
    """Whose hand lies large at the bottom: one's own, or in study the hand that plays next."""
    state = moment.view.position
    if moment.view.seat != FACE_UP:
        return moment.view.seat
    return state.turn if state.phase == "trick" and len(state.trick) < len(state.players) else None


def _prompt(state: Plague) -> Text:
    if state.phase != "trick":
        return _("Choose the card that is dealt next.")
    name = state.players[state.mover]
    if state.trick:
        return _("{name}, tap a card to play it. The raised ones are allowed.", name=name)
    return _("{name}, tap a card to lead it. The raised ones are allowed.", name=name)


def _hand(moment: Moment[Plague], area: Area, seat: int, targets: list[Target]) -> Iterator[Piece]:
    state, upright = moment.view.position, moment.space.upright
    hand, dealing = state.hands[seat], state.phase == "deal"
    count = HAND_SIZES[len(state.players)] if dealing else len(hand)
    rows = 2 if upright and count * (cards.WIDTH - 10) > area.width else 1
    across, lift = max(1, ceil(count / rows)), 4 if rows > 1 else 14
    pitch, row = min(cards.WIDTH + 6, area.width / across), area.height / rows
    height = min(cards.HEIGHT, row - lift - (rows - 1))
    width = min(cards.WIDTH, pitch - 2, height)
    choosing = moment.can_move and not dealing
    playable = state.playable() if choosing else []
    for place, card in enumerate(hand):
        line, column = divmod(place, across)
        x = area.middle[0] + pitch * (column - (min(across, count - line * across) - 1) / 2)
        y = area.y + row * (line + 0.5) + lift * (0.5 - (card in playable))
        shapes = cards.face(card, width, height)
        if choosing and card not in playable:
            shapes = *shapes, Rectangle(-width / 2, -height / 2, width, height, "#17393d58", 7)
        yield Piece(f"dealt {place}" if dealing else f"card {card}", x, y, shapes)
        if choosing:
            text = (
                _("Play {card}, worth {points}") if card in playable else _("{card}, not allowed")
            )
            label, move = text.fill(card=card.spoken(), points=card.points), f"play {card}"
            box = x - pitch / 2, y - height / 2, pitch, height
            targets.append(Target(move, label, *box, move, radius=7, primary=card == playable[0]))


def _trick(mat: Mat, state: Plague) -> list[Piece]:
    order = state.seats_from(state.seat_of(0))
    hands, piles = zip(*(seats.hand_and_pile(mat.space, len(order), s) for s in order), strict=True)
    over = len(state.trick) == len(order)
    collector = piles[state.trick.index(winner(state.trick))] if over else None
    return list(mat.pieces(state.trick, state.names(order), hands, collector))


def _last_trick(mat: Mat, state: Plague, swept: Swept) -> Iterator[Piece]:
    """The trick stays in sight, faintly, while its top card goes to the pile."""
    for piece in mat.pieces(swept.trick, state.names(state.seats_from(swept.leader))):
        yield piece._replace(id=f"last {piece.id}", opacity=0.55) if "card" in piece.id else piece


def _between_rounds(mat: Mat, state: Plague, detail: object) -> Piece:
    won = state.winners or (detail.seats if isinstance(detail, RoundWon) else ())
    names = [art.short(name, 36 // len(won)) for name in state.names(won)]
    if state.winners:
        headline = _("The game is won by {names}", names=names)
    elif won:
        headline = _("Round {number} is won by {names}", number=state.round_number, names=names)
    elif state.phase == "deal":
        dealer = art.short(state.players[state.dealer], 28)
        headline = _("Round {number}: {name} deals", number=state.round_number, name=dealer)
    else:
        headline = _("Round {number}: the top cards score", number=state.round_number)
    goal = (
        _("First to win {goal} rounds") if state.win_by == "rounds" else _("First to {goal} points")
    )
    room, size = mat.space.inner - 16, 18 if mat.space.upright else 24
    labels = [
        *lettering.centred(0, -6, headline, GOLD if won else PAPER, room, size, True),
        Label(0, 28, str(goal.fill(goal=GOALS[state.win_by])), MUTED, mat.size + 2, width=room),
    ]
    if isinstance(detail, RoundWon):
        pitch = min(130, room / len(state.players))
        for seat, name in enumerate(state.players):
            x, ink = pitch * (seat - (len(state.players) - 1) / 2), GOLD if seat in won else PAPER
            labels.append(Label(x, 62, cards.worth(score(state.piles[seat])), ink, 28, True))
            labels.append(Label(x, 88, art.short(name, 9), ink, 15, width=pitch - 4))
    return Piece("headline", mat.space.width / 2, mat.top + 30, tuple(labels))
