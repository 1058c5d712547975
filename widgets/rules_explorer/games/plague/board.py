"""The board of Plague: the players and their piles, the trick, and the hand of whoever looks."""

from collections.abc import Iterator, Sequence

from rules_explorer.drawing import art
from rules_explorer.drawing.art import GOLD, INK, MARGIN, MUTED, PAPER, seat_width, seat_x
from rules_explorer.drawing.scene import Label, Line, Piece, Point, Rectangle, Scene, Shape, Target
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.plague import art as cards
from rules_kernel import CHANCE
from rules_kernel.plague.pieces import BONUS_NAMES, HAND_SIZES, HIDDEN, PRIEST, Card, Deck, suits_of
from rules_kernel.plague.rules import GOALS, Plague, score, suit_set_by, top_card, winner
from rules_kernel.plague.words import Swept, why_it_wins
from rules_kernel.state import FACE_UP
from rules_kernel.text import Text, _

SEATS_TOP, SEATS_HEIGHT = 13, 142
HELD_Y, PILES_Y = 79, 125
TRICK_Y, TRICK_MIDDLE, TRICK_PITCH = 222, 318, 76
WHY_LEFT = 484
HAND_Y, RAISE = 364, 14
LINE = 17
MOST_BONUS_LINES = 4


def board(moment: Moment[Plague]) -> Scene:
    state = moment.view.position
    notes = deck_notes(state.deck)
    height = art.HEIGHT + LINE * (len(notes) - 1)
    holder = _hand_shown(moment)
    pieces = [art.table(art.WIDTH, height), Piece("deck", MARGIN + 4, 423, notes)]
    for seat in range(len(state.players)):
        pieces += _seat(moment, seat, holder)
    targets: list[Target] = []
    if holder is not None:
        pieces += _hand(state, holder, moment.can_move, targets)
    if state.phase == "trick":
        swept = None if moment.can_move or state.trick else moment.detail
        pieces += _last_trick(state, swept) if isinstance(swept, Swept) else _trick(state)
    else:
        pieces.append(_between_rounds(state))
    dealing = state.turn == CHANCE and any(state.hands)
    return Scene(art.WIDTH, height, pieces, targets, _prompt(state), 0 if dealing else None)


def deck_notes(deck: Deck) -> tuple[Shape, ...]:
    """Which deck this is, and what its bonuses are."""
    texts = [(deck.label(), art.SALMON if deck.invented else MUTED, False)]
    if special := [bonus_of(card) for card in deck.cards if card.bonuses]:
        texts.append((_("On top of a pile: {bonuses}.", bonuses=special), MUTED, False))
    lines = cards.paragraph(texts, art.WIDTH - 2 * MARGIN - 8)
    if len(lines) > 1 + MOST_BONUS_LINES:
        texts[1:] = [(_("Cards with a star score a bonus on top of a pile."), MUTED, False)]
    return cards.paragraph(texts, art.WIDTH - 2 * MARGIN - 8)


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
        return _("{name}, click a card to play it. The raised ones are allowed.", name=name)
    return _("{name}, click a card to lead it. The raised ones are allowed.", name=name)


def _seat(moment: Moment[Plague], seat: int, holder: int | None) -> Iterator[Piece]:
    state = moment.view.position
    x, width = seat_x(state, seat), seat_width(state) - 6
    acting = seat == state.turn and state.phase == "trick" and len(state.trick) < len(state.players)
    panel = art.seat_panel(-width / 2, 0, width, SEATS_HEIGHT, acting or seat in state.winners)
    yield Piece(f"seat {seat}", x, SEATS_TOP, (panel,))

    name = art.seat_name(state.players[seat], width - 76, seat == moment.view.seat)
    left = 8 - width / 2
    standing = _(
        "banked {total}, rounds won {won}", total=state.scores[seat], won=state.rounds_won[seat]
    )
    labels = [
        art.emblem(seat, left + 8, 0, 7),
        Label(left + 22, 0, name, PAPER, 16, True, "left", width - 76),
        Label(left, 21, str(standing), MUTED, align="left", width=width - 16),
    ]
    if state.piles[seat]:
        this_round = cards.worth(score(state.piles[seat]))
        labels.append(Label(-left, 0, this_round, GOLD, 18, True, "right", 36))
    yield Piece(f"name {seat}", x, SEATS_TOP + 17, tuple(labels))

    hand = state.hands[seat]
    pitch = min(20, (width - 25) / (HAND_SIZES[len(state.players)] - 1))
    for place, card in enumerate(hand):
        # By place, not by card: nothing then slides about while the cards are being dealt.
        hidden = card == HIDDEN or (seat == holder and moment.view.seat != FACE_UP)
        shapes = cards.SMALL_BACK if hidden else cards.small(card)
        yield Piece(f"held {seat} {place}", x + 12.5 - width / 2 + pitch * place, HELD_Y, shapes)
    yield from _piles(state, seat)


def _piles(state: Plague, seat: int) -> Iterator[Piece]:
    piles, width = state.piles[seat], seat_width(state) - 6
    # A cured plague shows beside the Priest, crossed out.
    shown: list[Card] = []
    for top in piles:
        shown += [state.cured, top] if top.suit == PRIEST and state.cured else [top]
    pitch = min(33, (width - 40) / max(1, len(shown) - 1))
    for place, top in enumerate(shown):
        x = seat_x(state, seat) + 20 - width / 2 + pitch * place
        if top == state.cured:
            cross = Line(((-13, 20), (13, -20)), GOLD, 3)
            yield Piece(
                f"card {top}",
                x + pitch / 4,
                PILES_Y,
                (*cards.small(top, top.points), cross),
                opacity=0.7,
            )
        else:
            yield Piece(f"card {top}", x, PILES_Y, cards.small(top, top.points + top.bonus(piles)))


def _hand(state: Plague, seat: int, can_move: bool, targets: list[Target]) -> Iterator[Piece]:
    hand, dealing = state.hands[seat], state.phase == "deal"
    count = HAND_SIZES[len(state.players)] if dealing else len(hand)
    pitch = min(cards.WIDTH + 6, (art.WIDTH - 2 * MARGIN) // max(1, count))
    choosing = can_move and not dealing
    playable = state.playable() if choosing else []
    width = min(cards.WIDTH, pitch - 2)
    for place, card in enumerate(hand):
        x = art.WIDTH / 2 + pitch * (place - (count - 1) / 2)
        y = HAND_Y - RAISE * (card in playable)
        shapes = cards.face(card, width)
        if choosing and card not in playable:
            shapes = (
                *shapes,
                Rectangle(-width / 2, -cards.HEIGHT / 2, width, cards.HEIGHT, "#17393d58", 7),
            )
        yield Piece(f"dealt {place}" if dealing else f"card {card}", x, y, shapes)
        if choosing:
            text = (
                _("Play {card}, worth {points}") if card in playable else _("{card}, not allowed")
            )
            label = text.fill(card=card.spoken(), points=card.points)
            area = x - width / 2, y - cards.HEIGHT / 2, width, cards.HEIGHT
            move = f"play {card}"
            targets.append(Target(move, label, *area, move, radius=7, primary=card == playable[0]))


def _trick(state: Plague) -> Iterator[Piece]:
    seats = [state.seat_of(place) for place in range(len(state.players))]
    sources = [(seat_x(state, seat), HELD_Y) for seat in seats]
    collector = None
    if len(state.trick) == len(seats):
        collector = seat_x(state, seats[state.trick.index(winner(state.trick))]), PILES_Y
    yield from trick_pieces(state.trick, state.names(seats), TRICK_Y, sources, collector)


def _last_trick(state: Plague, swept: Swept) -> Iterator[Piece]:
    """The trick stays in sight, faintly, while its top card goes to the pile."""
    count = len(state.players)
    names = state.names([(swept.leader + place) % count for place in range(count)])
    for piece in trick_pieces(swept.trick, names, TRICK_Y):
        yield piece._replace(id=f"last {piece.id}", opacity=0.55) if "card" in piece.id else piece


def trick_x(place: int, count: int) -> float:
    return TRICK_MIDDLE + TRICK_PITCH * (place - (count - 1) / 2)


def trick_pieces(
    trick: Sequence[Card],
    names: Sequence[str],
    y: float,
    sources: Sequence[Point] = (),
    collector: Point | None = None,
) -> Iterator[Piece]:
    """The colour cycle, the cards in the order of play, and who is winning and why."""
    yield Piece("cycle", 88, y + 2, cards.cycle(suit_set_by(suits_of(trick))))
    for place, name in enumerate(names):
        label = Label(0, 59, art.short(name, 9), PAPER, width=TRICK_PITCH - 4)
        yield Piece(f"slot {place}", trick_x(place, len(names)), y, (*cards.SLOT, label))
    for place, card in enumerate(trick):
        x, source = trick_x(place, len(names)), sources[place] if sources else None
        yield Piece(f"card {card}", x, y, cards.face(card), source=source, exit=collector)
    if not trick:
        texts = [(_("{name} leads.", name=art.short(names[0])), PAPER, True)]
    else:
        place, over = trick.index(winner(trick)), len(trick) == len(names)
        tag = (
            Rectangle(-32, -59, 64, 17, GOLD, 8),
            Label(0, -52, str(_("wins") if over else _("winning")), INK, 14, True, width=58),
        )
        yield Piece("winning", trick_x(place, len(names)), y, (*cards.ring(), *tag))
        headline = _("{name} wins.") if over else _("{name} is winning so far.")
        texts = [
            (headline.fill(name=art.short(names[place])), GOLD, True),
            (why_it_wins(trick)[1], PAPER, False),
        ]
        if (top := top_card(trick, trick[place])) != trick[place]:
            texts.append((_("On top: {card}.", card=top.spoken()), art.SALMON, False))
    lines = cards.paragraph(texts, art.WIDTH - MARGIN - WHY_LEFT)
    yield Piece("why", WHY_LEFT, y + 12 - LINE * len(lines) / 2, lines)


def _between_rounds(state: Plague) -> Piece:
    if state.winners:
        names = [art.short(name, 36 // len(state.winners)) for name in state.names(state.winners)]
        headline = _("The game is won by {names}", names=names)
    elif state.phase == "deal":
        dealer = art.short(state.players[state.dealer], 28)
        headline = _("Round {number}: {name} deals", number=state.round_number, name=dealer)
    else:
        headline = _("Round {number}: the top cards score", number=state.round_number)
    goal = (
        _("First to win {goal} rounds") if state.win_by == "rounds" else _("First to {goal} points")
    )
    labels = (
        Label(0, 0, str(headline), GOLD if state.winners else PAPER, 24, True, width=660),
        Label(0, 32, str(goal.fill(goal=GOALS[state.win_by])), MUTED, 16, width=660),
    )
    return Piece("headline", art.WIDTH / 2, TRICK_Y, labels)
