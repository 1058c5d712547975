"""The odds panel for Plague."""

from fractions import Fraction
from functools import lru_cache

from rules_explorer.explorer.kit import Chance, Moment
from rules_kernel.plague import odds
from rules_kernel.plague.pieces import BEATEN_BY, COLOURS, FORTRESS, SUIT_NAMES, suits_of
from rules_kernel.plague.rules import Plague, suit_set_by
from rules_kernel.state import FACE_UP, Move, View
from rules_kernel.text import Text, _


def own_view(view: View[Plague]) -> View[Plague] | None:
    """One player's view during a trick: in study, that of whoever plays next."""
    state = view.position
    if state.phase != "trick" or view.seat is None:
        return None
    return state.view(state.turn) if view.seat == FACE_UP else view


def rivals(view: View[Plague]) -> list[int]:
    return [seat for seat in range(len(view.position.players)) if seat != view.seat]


@lru_cache(maxsize=64)
def fortress(view: View[Plague]) -> tuple[Text, Fraction] | None:
    """Its chance in this trick, once the question makes sense."""
    state = view.position
    my_turn = state.turn == view.seat and len(state.trick) < len(state.players)
    if my_turn and FORTRESS in suits_of(state.playable()):
        return _("Your Fortress wins if you play it now"), odds.fortress_wins(view)
    is_open = 0 < len(state.trick) < len(state.players)
    elsewhere = (*state.fallen, *state.hands[view.own_seat])
    if is_open and FORTRESS not in suits_of(elsewhere):
        return _("The Fortress wins this trick"), odds.fortress_wins(view)
    return None


def chances(moment: Moment[Plague]) -> list[Chance]:
    view = own_view(moment.view)
    if view is None:
        return []
    state = view.position
    suit = suit_set_by(suits_of(state.trick))
    lines = [
        Chance(_("From what {name} has seen, the chance that:", name=state.players[view.own_seat]))
    ]
    if found := fortress(view):
        lines.append(Chance(*found))
    to_play = [state.seat_of(place) for place in range(len(state.trick), len(state.players))]
    threats = [seat for seat in to_play if seat != view.seat]
    for seat in threats if suit and threats else rivals(view):
        name = state.players[seat]
        if not (suit and threats):  # nobody can overtake now, so look ahead to later tricks
            for colour in COLOURS:
                label = _("{name} has no {suit}", name=name, suit=SUIT_NAMES[colour])
                lines.append(Chance(label, odds.out_of(view, seat, colour)))
            continue
        words = {"name": name, "suit": SUIT_NAMES[suit], "beater": SUIT_NAMES[BEATEN_BY[suit]]}
        lines += [
            Chance(_("{name} has no {suit}", **words), odds.out_of(view, seat, suit)),
            Chance(_("{name} has {beater}", **words), odds.holds(view, seat, BEATEN_BY[suit])),
            Chance(_("Both: {name} can overtake", **words), odds.can_overtake(view, seat, suit)),
        ]
    lines.append(Chance(_("Exact, with every deal that fits counted as equally likely.")))
    if found:
        lines.append(
            Chance(_("For the Fortress, the cards to come are any legal ones, at random."))
        )
    return lines


def spoken(state: Plague, move: Move) -> Text:
    card = next(card for card in state.playable() if move == f"play {card}")
    return _("play {card}", card=card.spoken())
