"""What can be edited on Plague's board: hands, piles, scores, the trick and the cards played."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from random import Random
from typing import Any

from rules_explorer.drawing import art, lettering
from rules_explorer.drawing.scene import Area, Piece, Scene
from rules_explorer.drawing.space import Space
from rules_explorer.explorer.editing import spots
from rules_explorer.explorer.editing.spots import Amount, Faces, Heap, Sheet, Spot, Stock, Switch
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.plague import art as cards
from rules_explorer.games.plague import seats
from rules_explorer.games.plague.board import board, deck_notes, mat_for
from rules_explorer.games.plague.trick import CYCLE_WIDTH, Mat
from rules_kernel.plague.pieces import COLOURS, HAND_SIZES, PRIEST, Cards, in_order, suits_of
from rules_kernel.plague.rules import GOALS, Plague
from rules_kernel.state import FACE_UP, with_item
from rules_kernel.text import _, ngettext


def editing(state: Plague, space: Space) -> Sheet:
    state = state.but(phase="trick", turn=state.seat_of(len(state.trick)), undealt=())
    mat, count, stock = mat_for(space, state), len(state.players), _stock(state)
    first, last = mat.card(0, count), mat.card(count - 1, count)
    trick = Area(first.x - 5, mat.top - 14, last.right - first.x + 10, mat.height + 34)
    played = Area(space.margin, trick.y, CYCLE_WIDTH - 4 if space.upright else 140, trick.height)

    found = [spot for seat in range(count) for spot in _seat(space, state, seat, stock)]
    ids = spots.numbered([f"card {card}" for card in state.trick])
    put = partial(_with, state, "trick")
    heap = Heap(_("The trick"), stock, _faces(state.trick), put, ids, room=count - 1)
    found.append(
        Spot("trick", heap.name, [trick], [heap], [_evening(state, state.mover)], ["trick"])
    )
    heap = Heap(_("Played earlier"), stock, _faces(_played(state)), partial(_with, state, "played"))
    found.append(Spot("played", heap.name, [played], [heap], (), ["played", "tops", "cured"]))
    return Sheet(_scene(state, mat, played), found, f"cards {state.mover}")


def _scene(state: Plague, mat: Mat, played: Area) -> Scene:
    """The played cards take the place of the colour cycle, and the tray that of the large hand."""
    scene = board(Moment(state.view(FACE_UP), space=mat.space))
    gone = {"cycle", "what beats", "deck", *(f"card {card}" for card in state.hands[state.mover])}
    gone |= {"why"} if mat.space.upright else set()
    notes, height = deck_notes(state.deck, mat.space, played.bottom + 2)
    told = ngettext("{n} other card played", "{n} other cards played", len(_played(state)))
    words = lettering.centred(0, 22, told, art.PAPER, played.width - 8, mat.size)
    x, y = played.middle
    pile = Piece("played", x, y - 18, cards.SMALL_BACK, 1.2), Piece("played count", x, y, words)
    pieces = [*(piece for piece in scene.pieces if piece.id not in gone), notes, *pile]
    return replace(scene, height=height - 4, pieces=pieces)


def _stock(state: Plague) -> Stock:
    named = {str(card): card for card in state.deck.cards}
    suits = [[c for c in state.deck.cards if c.suit == colour] for colour in COLOURS]
    suits.append([card for card in state.deck.cards if card.suit not in COLOURS])
    return Stock(
        [page for suit in suits for page in spots.in_pages(suit)],
        lambda face: cards.small(named[face], named[face].points),
        0.92,
        lambda face: named[face].spoken(),
        dict.fromkeys(named, 1),
    )


def _faces(held: Cards) -> Faces:
    return tuple(map(str, held))


def _played(state: Plague) -> Cards:
    """A position that comes from a setup lists the piles' top cards first."""
    return in_order(state.fallen[sum(map(len, state.piles)) :])


def _with(state: Plague, key: str, faces: Faces, seat: int | None = None) -> Plague:
    """With other cards, what the players had shown that they lack is no longer known."""
    held = tuple(state.deck.card_in[f"card {face}"] for face in faces)
    places: dict[str, Any] = {"hands": state.hands, "piles": state.piles, "trick": state.trick}
    places["played"] = _played(state)
    held = in_order(held) if key == "hands" else held
    places[key] = held if seat is None else with_item(places[key], seat, held)
    played, tops = places.pop("played"), tuple(chain(*places["piles"]))
    cured = state.cured if state.cured in played and PRIEST in suits_of(tops) else None
    lacks = (frozenset[str](),) * len(state.players)
    if not any([*places["hands"], places["trick"], tops, played]):  # the round is yet to be dealt
        places["dealer"] = (state.leader - 1) % len(state.players)
    return state.but(**places, fallen=tops + played, cured=cured, lacks=lacks)


def _evening(state: Plague, seat: int) -> Switch:
    def evened() -> Plague:
        """The others are dealt cards, or lose some, until they have as many as this player."""
        has_played = {state.seat_of(place) for place in range(len(state.trick))}
        size = len(state.hands[seat]) + (seat in has_played)
        size, rng = min(max(1, size), HAND_SIZES[len(state.players)]), Random(str(state.hands))
        sizes = [size - (other in has_played) for other in range(len(state.players))]
        kept = [rng.sample(h, min(n, len(h))) for h, n in zip(state.hands, sizes, strict=True)]
        spare = list(state.but(hands=kept).unseen_cards())
        rng.shuffle(spare)
        changed = state
        for other, hand in enumerate(kept):
            hand += [spare.pop() for _card in range(min(len(spare), sizes[other] - len(hand)))]
            changed = _with(changed, "hands", _faces(tuple(hand)), other)
        return changed if changed.hands != state.hands else state

    return Switch("even", _("Even out the hands"), evened)


def _seat(space: Space, state: Plague, seat: int, stock: Stock) -> Iterator[Spot]:
    name, place = state.players[seat], seats.place_of(space, len(state.players), seat)
    x, y, width, height = place.panel
    standing, held = Area(x, y, width, 48), Area(x, y + 48, width, height - 48)
    if space.upright:
        standing = Area(x, y - 1, seats.NAME_WIDTH, height + 2)
        held = Area(standing.right, y - 1, width - standing.width, height + 2)

    def with_count(key: str, count: int) -> Plague:
        return state.but(**{key: with_item(getattr(state, key), seat, count)})

    score, won = partial(with_count, "scores"), partial(with_count, "rounds_won")
    most = GOALS["rounds"] if state.win_by == "rounds" else 999
    amounts = [
        Amount(_("Score so far"), state.scores[seat], score, (1, 5, 10), 9999, -9999),
        Amount(_("Rounds won"), state.rounds_won[seat], won, (1,), most),
    ]
    dealer = state.dealer if state.fallen else (seat - 1) % len(state.players)
    leading = partial(state.but, leader=seat, dealer=dealer)
    leads = Switch("lead", _("Leads"), leading, seat == state.leader)
    title, keys = _("{name}'s score", name=name), [f"scores ({name})", f"rounds_won ({name})"]
    yield Spot(f"score {seat}", title, [standing], amounts, [leads], keys)

    hand, piles = _faces(state.hands[seat]), _faces(state.piles[seat])
    in_hand = spots.numbered([f"held {seat} {number}" for number in range(len(hand))])
    on_top = spots.numbered([f"card {card}" for card in piles])
    heaps = [
        Heap(_("Hand"), stock, hand, partial(_with, state, "hands", seat=seat), in_hand),
        Heap(_("Piles won"), stock, piles, partial(_with, state, "piles", seat=seat), on_top),
    ]
    title, keys = _("{name}'s cards", name=name), [f"hands ({name})", f"tops ({name})"]
    yield Spot(f"cards {seat}", title, [held], heaps, [_evening(state, seat)], keys)
