"""What a game starts from: a `[deck]` and a `[setup]`, each checked that it could be real."""

import os
import re
from collections.abc import Mapping, Sequence
from functools import cache, partial
from itertools import chain
from pathlib import Path
from statistics import mode
from typing import Any

from rules_kernel import fields
from rules_kernel.errors import IllegalMove, Place, ScenarioError, impossible, under
from rules_kernel.files.toml_files import at, content_of, decoded, parse
from rules_kernel.plague.pieces import (
    BONUSES,
    FORTRESS,
    HAND_SIZES,
    PLAGUE,
    PRIEST,
    Card,
    Cards,
    Deck,
    in_order,
    suits_of,
)
from rules_kernel.plague.rules import Plague
from rules_kernel.spelling import nearest, pick, plain, quoted
from rules_kernel.state import CHANCE
from rules_kernel.text import Text, _

FOLDER = Path(__file__).parent / "decks"
SHIPPED = ("stand_in", "example")
CARDS = "deck.cards"
OF_A_ROUND = "hands", "tops", "played", "trick", "cured", "lacks"
MOST_CARDS = 40
MOST_POWER = 99
MOST_POINTS = 99
# The rulebook gives these two cards' points, so a deck need not.
GIVEN_POINTS = {PRIEST: 0, FORTRESS: [2, 5, 9]}


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> Plague:
    count = len(players)
    dealer = players.index(setup.get("dealer", players[first - 1]))
    state = Plague(
        players=players,
        turn=CHANCE,
        phase="deal",
        deck=build(options["deck"], count),
        win_by=options["win_by"],
        fortress_any_time=options["fortress_any_time"],
        scores=tuple(setup.get("scores", [0] * count)),
        rounds_won=tuple(setup.get("rounds_won", [0] * count)),
        dealer=dealer,
        leader=first,
        round_number=setup.get("round", 1),
    ).with_table_cleared(dealer)
    for seat in state.at_the_goal():
        key, name = "rounds_won" if state.win_by == "rounds" else "scores", players[seat]
        raise impossible(key, _("{name} would have won the game already.", name=name), name)
    if any(any(setup.get(key, ())) for key in OF_A_ROUND):
        return _in_a_round(state.but(leader=first), setup)
    if state.leader != first:
        raise impossible("dealer", _("The player left of the dealer leads the first trick."))
    return state


def _in_a_round(state: Plague, setup: Mapping[str, Any]) -> Plague:
    seen: list[Card] = []

    def cards(key: str, names: str, player: str = "") -> Cards:
        place = Place(f"setup.{key} ({player})" if player else f"setup.{key}")
        found = cards_named(names, state.deck, place)
        for card in found:
            if card in seen:
                raise impossible(key, _("{card} is in two places at once.", card=str(card)), player)
        seen.extend(found)
        return found

    nothing = [""] * len(state.players)
    hands, piles = (
        tuple(map(partial(cards, key), setup.get(key, nothing), state.players))
        for key in ("hands", "tops")
    )
    played, cured, trick = (cards(key, setup.get(key, "")) for key in ("played", "cured", "trick"))
    if len(trick) >= len(state.players):
        raise impossible("trick", _("With a card from every player, this trick would be over."))
    if cured and (suits_of(cured) != (PLAGUE,) or PRIEST not in suits_of([*chain(*piles)])):
        raise impossible("cured", _("Only one plague is cured, by a Priest on top of a pile."))
    fallen = (*chain(*piles), *played, *cured)
    state = state.but(phase="trick", turn=state.leader, undealt=(), hands=hands, piles=piles)
    state = state.but(fallen=fallen, plague_fell=PLAGUE in suits_of(fallen))
    state = _with_trick(state.but(cured=cured[0] if cured else None), trick)
    return _with_lacks(state, setup.get("lacks", nothing))


def _with_trick(state: Plague, trick: Cards) -> Plague:
    """Its cards are played from their owners' hands, so that the rules judge each."""
    hands = list(state.hands)
    for place, card in enumerate(trick):
        hands[state.seat_of(place)] += (card,)
    _check_counts(state, [len(hand) for hand in hands])
    state = state.but(hands=tuple(map(in_order, hands)))
    for card in trick:
        try:
            state = state.play(f"play {card}").state
        except IllegalMove as refusal:
            raise impossible("trick", refusal.reason) from None
    return state


def _check_counts(state: Plague, sizes: Sequence[int]) -> None:
    """`sizes` are those of the hands when the trick began."""
    size, most = mode(sizes), HAND_SIZES[len(sizes)]
    for name, own in zip(state.players, sizes, strict=True):
        if own != size or not 1 <= own <= most:
            cause = _(
                "All must hold as many cards, from 1 to {most}, not {sizes}. "
                "A card in the trick counts too."
            )
            raise impossible("hands", cause.fill(most=most, sizes=sizes), name)
    finished = most - size
    cause = _("Hands of {size} leave {finished} tricks played, too few for these cards.")
    if sum(map(len, state.piles)) + bool(state.cured) > finished:
        raise impossible("tops", cause.fill(size=size, finished=finished))
    if len(state.fallen) > finished * len(sizes):
        raise impossible("played", cause.fill(size=size, finished=finished))
    if PRIEST in suits_of(state.fallen) and not state.plague_fell:
        raise impossible("played", _("The Priest has been played, so name the plague before it."))


def _with_lacks(state: Plague, given: Sequence[Sequence[str]]) -> Plague:
    for name, hand, suits in zip(state.players, state.hands, given, strict=True):
        for card in hand:
            if card.suit in suits:
                cause = _("{name} holds {card}, and so does not lack its suit.")
                raise impossible("lacks", cause.fill(name=name, card=card.spoken()), name)
    return state.but(lacks=tuple(map(frozenset.union, state.lacks, given)))


# The deck


class DeckField(fields.Field):
    """A `[deck]` table, or the name of a deck that comes with Rules Explorer."""

    def read(self, value: object, place: str, players: Sequence[str]) -> dict[str, Any]:
        table = shipped(pick(value, SHIPPED, "deck")) if isinstance(value, str) else value
        return checked(table, len(players))


def load_deck(path: str | os.PathLike[str]) -> dict[str, Any]:
    """The deck in a deck file or a saved game, ready for `rk.start("plague", deck=...)`."""
    return deck_in(content_of(path), os.fspath(path))


def deck_in(content: bytes, name: str) -> dict[str, Any]:
    with at(name):
        for key, table in parse(decoded(content)).items():
            if plain(key) == "deck":
                return checked(table)
        raise ScenarioError(_("there is no deck in it; a deck starts with the line [deck]."))


@cache
def shipped(name: str) -> Mapping[str, Any]:
    return load_deck(FOLDER / f"{name}.toml")


def checked(given: object, player_count: int = 2) -> dict[str, Any]:
    """A deck as clean plain data, or a ScenarioError that names the card at fault."""
    table = fields.table(given, ("title", "invented", "cards"), "deck")
    entries = fields.listed(table.get("cards", []), "deck.cards")
    if len(entries) > MOST_CARDS:
        reason = _("a deck can have at most {most} cards, not {count}.")
        raise ScenarioError(under(CARDS, reason.fill(most=MOST_CARDS, count=len(entries))))
    cards: dict[str, dict[str, Any]] = {}
    for number, entry in enumerate(entries, 1):
        card = _checked_card(entry, _("deck.cards, entry {number}", number=number))
        if card["card"] in cards:
            reason = _("deck.cards, entry {number}: {card} is in the deck twice.")
            raise ScenarioError(reason.fill(number=number, card=card["card"]))
        cards[card["card"]] = card
    _check_dealable(list(cards), player_count)
    return {
        "title": short_text(table.get("title", "My deck"), "deck.title"),
        "invented": fields.Flag(_("Invented")).read(
            table.get("invented", False), "deck.invented", ()
        ),
        "cards": list(cards.values()),
    }


def _checked_card(entry: object, place: Text) -> dict[str, Any]:
    given = fields.table(entry, ("card", "points", "name", *BONUSES), place)
    if "card" not in given:
        raise ScenarioError(
            _('{place} does not say which card it is, as in card = "R4".', place=place)
        )
    name = str(blank_card(given["card"], place))
    points = given.get("points", GIVEN_POINTS.get(name))
    if points is None:
        reason = _("{card} has no points; write 0 if it scores none.", card=name)
        raise ScenarioError(under(CARDS, reason))

    def number(value: object, key: str) -> int:
        where = under(CARDS, _("the {key} of {card}", key=key, card=name))
        return fields.whole_number(value, where, -MOST_POINTS, MOST_POINTS)

    card: dict[str, Any] = {"card": name}
    if name != FORTRESS:
        card["points"] = number(points, "points")
    elif isinstance(points, list | tuple) and len(points) == len(HAND_SIZES):
        card["points"] = [number(each, "points") for each in points]
    else:
        wanted = _("three numbers, for 2, 3 and 4 players, as in [2, 5, 9]")
        raise fields.wrong(under(CARDS, _("the points of Fortress")), wanted, points)
    if given.get("name", "") != "":
        card["name"] = short_text(given["name"], under(CARDS, _("the name of {card}", card=name)))
    return card | {key: n for key in BONUSES if (n := number(given.get(key, 0), key))}


def _check_dealable(names: Sequence[str], player_count: int) -> None:
    needed = player_count * HAND_SIZES[player_count]
    if len(names) >= needed:
        return
    reason = _("{players} players need {needed} cards, but this deck has {count}.")
    # Most likely a line was lost, so name the gaps in each colour's run of numbers.
    cards = [blank_card(name, "deck") for name in names]
    runs = {str(Card(card.suit, power)) for card in cards for power in range(1, card.power)}
    gaps = sorted((runs | {PRIEST, FORTRESS}) - set(names))
    if 0 < len(gaps) <= 6:
        reason = _(
            "{players} players need {needed} cards, but this deck has {count}; it has no {gaps}."
        )
    reason = reason.fill(players=player_count, needed=needed, count=len(names), gaps=gaps)
    raise ScenarioError(under(CARDS, reason))


def short_text(value: object, place: Text | str) -> str:
    if isinstance(value, str) and 0 < len(value.strip()) <= fields.MOST_NAME_LETTERS:
        return " ".join(value.split())
    raise fields.wrong(
        place, _("text of 1 to {most} characters", most=fields.MOST_NAME_LETTERS), value
    )


def blank_card(typed: object, place: Text | str) -> Card:
    """The suit and power that a name such as "R4" stands for."""
    word = plain(typed) if isinstance(typed, str) else ""
    if word.title() in GIVEN_POINTS:
        return Card(word.title())
    if (parts := re.fullmatch(r"([rgbp]) ?([0-9]{1,2})", word)) and int(parts[2]):
        return Card(parts[1].upper(), int(parts[2]))
    if guess := nearest(word, GIVEN_POINTS):
        reason = _("{place}: there is no card {card}; did you mean {guess}?", guess=quoted(guess))
    else:
        reason = _(
            "{place}: there is no card {card}; write R, G, B or P and a power from 1 to {most}, "
            "or Priest, or Fortress."
        )
    raise ScenarioError(reason.fill(place=place, card=quoted(typed), most=MOST_POWER))


def build(table: Mapping[str, Any] | None, player_count: int) -> Deck:
    """A checked table as cards, with the Fortress worth what it is for this many players."""
    if table is None:
        return _stand_in(player_count)
    cards = []
    for entry in table["cards"]:
        points = entry["points"][player_count - 2] if entry["card"] == FORTRESS else entry["points"]
        bonuses = tuple((key, entry[key]) for key in BONUSES if key in entry)
        suit, power, *_rest = blank_card(entry["card"], "deck")
        cards.append(Card(suit, power, points, entry.get("name", ""), bonuses))
    return Deck(table["title"], table["invented"], in_order(cards))


@cache
def _stand_in(player_count: int) -> Deck:
    return build(shipped("stand_in"), player_count)


def cards_named(names: str, deck: Deck, place: Text | str) -> Cards:
    """The cards of this deck that a text such as "R4 P2 Priest" names."""
    by_name = {str(card): card for card in deck.cards}
    cards: list[Card] = []
    for typed in names.split():
        name = str(blank_card(typed, place))
        if name not in by_name:
            raise ScenarioError(_("{place}: this deck has no {card}.", place=place, card=name))
        if by_name[name] in cards:
            raise ScenarioError(_("{place}: {card} is there twice.", place=place, card=name))
        cards.append(by_name[name])
    return tuple(cards)
