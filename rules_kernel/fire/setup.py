"""The opening position, or one from `[setup]`."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

from rules_kernel.errors import Place, ScenarioError, impossible
from rules_kernel.fire.pieces import STARTING_CHIPS, oven_from, worth_of
from rules_kernel.fire.rules import Fire
from rules_kernel.state import unheard
from rules_kernel.text import Text, _


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> Fire:
    full, coals = options["oven"], setup.get("coals", [[]] * len(players))
    _check_ovens(full, setup.get("oven", full))
    drawn = _drawn_from(full, coals, players)
    left = Counter(setup.get("oven", Counter(full) - drawn))
    _check_left(full, left, drawn)
    state = Fire(
        players=players,
        turn=first,
        first=first,
        phase="bet",
        goal=options["goal"],
        track=tuple(options["track"]),
        refill_at=options["refill_at"],
        shared_lowest_pact=options["shared_lowest_pact"],
        full_oven=oven_from(full),
        haul_bonus=options["haul_bonus"],
        coals_bonus=options["coals_bonus"],
        double_pay=options["double_pay"],
        pact_price=options["pact_price"],
        oven=oven_from(left + drawn),
        chips=tuple(setup.get("chips", [STARTING_CHIPS] * len(players))),
    )
    # The round is played as far as the setup says, so that the rules see to all that follows.
    state = state.with_pawns_placed().with_table_cleared(first)
    state = _with_bets(state, setup.get("bets", [""] * len(players)))
    return _with_coals(state, coals, setup.get("drawer"))


def _with_bets(state: Fire, bets: Sequence[int | str]) -> Fire:
    for seat in state.order():
        name, bet = state.players[seat], bets[seat]
        if not isinstance(bet, int):
            continue
        if seat != state.turn:
            cause = _("{name} has not bet, and bets before {later}.", later=name)
            waiting = state.players[state.mover]
            raise impossible("bets", cause.fill(name=waiting), waiting)
        if bet > state.chips[seat]:
            cause = _("{name} cannot bet {bet} with only {chips} chips.", name=name, bet=bet)
            raise impossible("bets", cause.fill(chips=state.chips[seat]), name)
        state = state.after(f"bet {bet}", unheard)
    return state


def _with_coals(state: Fire, coals: Sequence[Sequence[str]], drawer: str | None) -> Fire:
    order = state.order()
    if state.phase == "bet":
        if any(coals) or drawer not in (None, state.players[state.first]):
            cause = _("{name} has not bet, and nobody draws until all have bet.")
            name = state.players[state.mover]
            raise impossible("bets", cause.fill(name=name), name)
        return state
    now = order.index(state.players.index(drawer)) if drawer else _likely_drawer(order, coals)
    for place, seat in enumerate(order):
        if fault := _fault_in(coals[seat], place, now):
            name = state.players[seat]
            raise impossible("coals", fault.fill(name=name, drawer=state.players[order[now]]), name)
        for face in coals[seat]:
            state = state.after("draw", unheard).after(f"coal {face}", unheard)
        if place < now and "devil" not in coals[seat]:
            state = state.after("stop", unheard)
    return state


def _likely_drawer(order: Sequence[int], coals: Sequence[Sequence[str]]) -> int:
    """The place in the order of the last who has coals, or after a devil that of the next."""
    last = max((place for place, seat in enumerate(order) if coals[seat]), default=0)
    return min(last + ("devil" in coals[order[last]]), len(order) - 1)


def _fault_in(faces: Sequence[str], place: int, drawers_place: int) -> Text | None:
    if "devil" in faces[:-1]:
        return _("A devil ends the turn, so {name} can have no coal after it.")
    if place < drawers_place and not faces:
        return _("{name} draws before {drawer}, and so must have at least one coal.")
    if place == drawers_place and "devil" in faces:
        return _("{name} has met a devil, and so cannot be the one who is drawing now.")
    if place > drawers_place and faces:
        return _("{name} draws after {drawer}, and so can have no coals yet.")
    return None


def _drawn_from(
    full: Mapping[str, int], coals: Sequence[Sequence[str]], players: Sequence[str]
) -> Counter[str]:
    drawn = Counter[str]()
    for name, faces in zip(players, coals, strict=True):
        drawn.update(faces)
        for face in drawn - Counter(full):
            raise impossible("coals", _too_many(face, drawn[face], full), name)
    return drawn


def _check_left(full: Mapping[str, int], left: Counter[str], drawn: Counter[str]) -> None:
    for face in left + drawn - Counter(full):
        raise impossible(f"oven.{face}", _too_many(face, left[face] + drawn[face], full))
    if not left.total():
        raise impossible("oven", _("No coal is left in the oven, so this round would be over."))


def _too_many(face: str, count: int, full: Mapping[str, int]) -> Text:
    cause = _("That makes {count}×{face} in all, and a full oven has only {most}.")
    return cause.fill(count=count, face=face, most=full.get(face, 0))


def _check_ovens(full: Mapping[str, int], left: Mapping[str, int]) -> None:
    if not worth_of(oven_from(full)):
        reason = _("{place} has only devils. A face that is left out counts 0, so list each.")
        raise ScenarioError(reason.fill(place=Place("options.oven")))
    for face, count in left.items():
        if count > (most := full.get(face, 0)):
            reason = _(
                "{place} must be a whole number from 0 to {most}, not {count}. "
                "For more, change {option}, which is the full oven."
            ).fill(place=Place(f"setup.oven.{face}"), option=Place("options.oven"))
            raise ScenarioError(reason.fill(most=most, count=count))
