"""Escape from the Fire: bet on the best haul, then draw coals until you stop or meet a devil."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, ClassVar, Self

from rules_kernel.errors import IllegalMove
from rules_kernel.fire import diagram, scoring
from rules_kernel.fire.pieces import (
    BANK,
    COALS,
    DEVIL,
    FACES,
    FULL_OVEN,
    HIDDEN,
    PACT_PRICE,
    SMALLEST_CHIP,
    STARTING_CHIPS,
    Oven,
    Payment,
    counts_in,
    oven_from,
    space_for,
    space_range,
)
from rules_kernel.spelling import quoted
from rules_kernel.state import CHANCE, Log, Move, State, with_item
from rules_kernel.text import _

COAL_MOVES = tuple(f"coal {face}" for face in FACES)


@dataclass(frozen=True, kw_only=True, repr=False)
class Fire(State):
    game_id: ClassVar[str] = "fire"

    goal: int
    track: tuple[int, ...]
    refill_at: int
    shared_lowest_pact: bool

    oven: Oven
    chips: tuple[int, ...]  # stakes included
    first: int
    round_number: int = 1
    pawns: tuple[int, ...] = ()
    pacts: tuple[int, ...] = ()
    # What the whole table can tell of each player's chips: at least, and at most if known.
    ranges: tuple[tuple[int, int | None], ...] = ()
    stakes: tuple[int | None, ...] = ()  # None until that player has bet
    coals: tuple[tuple[int, ...], ...] = ()  # drawn this round, by seat
    drawer: int = 0

    # Reading the position

    def order(self) -> list[int]:
        """The seats from this round's first player on."""
        return [*range(self.first, len(self.players)), *range(self.first)]

    def kept(self, seat: int) -> tuple[int, ...]:
        return () if DEVIL in self.coals[seat] else self.coals[seat]

    def haul(self, seat: int) -> int:
        return sum(self.kept(seat))

    def best_haul(self) -> int:
        return max([0 if DEVIL in coals else sum(coals) for coals in self.coals])

    def bet_wins(self, seat: int) -> bool:
        """By the hauls so far."""
        return self.bets()[seat] <= self.best_haul()

    def bets(self) -> list[int]:
        return [stake or 0 for stake in self.stakes]

    def facts(self) -> dict[str, Any]:
        pacts = self.names(self.pacts)
        return {"chips": list(self.chips), "pacts": pacts, "coals_left": sum(self.oven)}

    def as_setup(self) -> dict[str, Any]:
        oven = counts_in(self.oven)
        return {"first": self.players[self.first], "chips": list(self.chips), "oven": oven}

    def __str__(self) -> str:
        return diagram.describe(self)

    # What may be played

    def choices(self) -> Sequence[Move]:
        if self.phase == "bet":
            return _bets_up_to(self.chips[self.turn or 0])
        return ("draw", "stop") if self.coals[self.drawer] else ("draw",)

    def unseen(self) -> dict[Move, int]:
        return {move: count for move, count in zip(COAL_MOVES, self.oven, strict=True) if count}

    def objection(self, verb: str, rest: str) -> IllegalMove | None:
        if verb not in ("bet", "draw", "stop", "coal") or (verb in ("draw", "stop") and rest):
            return None
        if self.turn == CHANCE:
            if verb != "coal":
                reason = _("A coal is being turned over, so say which, as in “coal 50”.")
                return IllegalMove("fire.draw", reason)
            if rest in FACES:
                return IllegalMove("fire.oven", _("No {face} is left in the oven.", face=rest))
            return None
        name = self.players[self.turn or 0]
        if self.phase == "bet":
            if verb != "bet":
                reason = _("Everyone bets before anyone draws, and {name} has not bet yet.")
                return IllegalMove("fire.phases", reason.fill(name=name))
            return self._objection_to_bet(name, rest)
        if verb == "bet":
            return IllegalMove("fire.phases", _("The bets are made and cannot change this round."))
        if verb == "stop":
            return IllegalMove("fire.draw", _("{name} must draw at least one coal.", name=name))
        return IllegalMove("fire.draw", _("{name} has not chosen to draw yet.", name=name))

    def _objection_to_bet(self, name: str, amount: str) -> IllegalMove:
        if not re.fullmatch(r"-?[0-9]{1,18}", amount):
            reason = _("A bet is a whole number of chips, as in “bet 100”, not {amount}.")
            return IllegalMove("fire.bet", reason.fill(amount=quoted(f"bet {amount}")))
        owned = self.chips[self.turn or 0]
        if amount.startswith("-"):
            reason = _("The lowest bet is 0.")
        elif int(amount) > owned:
            reason = _("{name} has only {owned} in chips, so cannot bet {amount}.")
        else:
            reason = _(
                "The smallest chip is 10, so a bet is a multiple of 10, and {amount} is not."
            )
        return IllegalMove("fire.bet", reason.fill(name=name, owned=owned, amount=amount))

    # What follows from a move

    def after(self, move: Move, log: Log | None) -> "Fire":
        if self.turn == CHANCE:
            return self._turn_over(COAL_MOVES.index(move), log)
        if self.phase == "bet":
            return self._bet(int(move.removeprefix("bet ")), log)
        return self._reach_in(log) if move == "draw" else self._stop(log)

    def _bet(self, stake: int, log: Log | None) -> "Fire":
        seat = self.turn or 0
        state = self.but(stakes=with_item(self.stakes, seat, stake), turn=self.left_of(seat))
        if log:
            name = self.players[seat]
            secret = seat, _("{name} bets {stake} in secret.", name=name, stake=stake)
            log.tell("fire.bet", state, _("{name} bets in secret.", name=name), secret=secret)
        if None in state.stakes:
            return state
        bets = state.bets()
        # A bet shows everyone that its owner has at least that much.
        ranges = [(max(low, bet), high) for bet, (low, high) in zip(bets, self.ranges, strict=True)]
        state = state.but(phase="draw", ranges=tuple(ranges))
        if log:
            shown = [
                _("{name} {what}", name=self.players[bettor], what=bets[bettor])
                for bettor in self.order()
            ]
            log.tell("fire.bet", state, _("The bets are shown: {bets}.", bets=shown))
        return state

    def _reach_in(self, log: Log | None) -> "Fire":
        state = self.but(turn=CHANCE)
        if log:
            text = _("{name} reaches into the oven.", name=self.players[self.drawer])
            log.tell("fire.draw", state, text, routine=True)
        return state

    def _turn_over(self, kind: int, log: Log | None) -> "Fire":
        seat, coal = self.drawer, COALS[kind]
        state = self.but(
            oven=with_item(self.oven, kind, self.oven[kind] - 1),
            coals=with_item(self.coals, seat, (*self.coals[seat], coal)),
            turn=seat,
        )
        if coal != DEVIL:
            if log:
                text = _("{name} draws {coal}, for a haul of {haul}.", name=self.players[seat])
                log.tell("fire.draw", state, text.fill(coal=coal, haul=state.haul(seat)))
            return state if any(state.oven) else scoring.end_round(state, log)
        is_last = state._nobody_draws_next()
        state = state if is_last else state._next_drawer()
        if log:
            text = _("A devil! {name} ends the turn with no haul. The bet still stands.")
            log.tell("fire.devil", state, text.fill(name=self.players[seat]))
        state = state._pay_pacts(seat, log)
        return scoring.end_round(state, log) if is_last else state

    def _stop(self, log: Log | None) -> "Fire":
        seat, is_last = self.drawer, self._nobody_draws_next()
        state = self if is_last else self._next_drawer()
        if log:
            text = _("{name} stops and keeps {haul}.", name=self.players[seat])
            log.tell("fire.draw", state, text.fill(haul=self.haul(seat)))
        return scoring.end_round(state, log) if is_last else state

    def _pay_pacts(self, seat: int, log: Log | None) -> "Fire":
        holders = [holder for holder in self.pacts if holder != seat]
        if not holders:
            return self
        needed = self.bets()[seat] + PACT_PRICE * len(holders)
        payer: int | None
        if self.chips[seat] >= needed:
            state, payer = self._revealing(seat, at_least=needed), seat
            text = _("{name} pays {price} to {holder}, who has a pact with the devil.")
        else:
            state, payer = self._revealing(seat, at_most=needed - SMALLEST_CHIP), BANK
            text = _("{name} has too few unstaked chips, so the bank pays {holder}'s {price}.")
        for holder in holders:
            payment = Payment(payer, holder, PACT_PRICE)
            state = state.with_payment(payment)
            if log:
                told = text.fill(name=self.players[seat], holder=self.players[holder])
                log.tell("fire.pact_payment", state, told.fill(price=PACT_PRICE), payment)
        return state

    # Small changes of position

    def _nobody_draws_next(self) -> bool:
        return self.left_of(self.drawer) == self.first or not any(self.oven)

    def _next_drawer(self) -> Self:
        seat = self.left_of(self.drawer)
        return self.but(drawer=seat, turn=seat)

    def with_payment(self, payment: Payment) -> Self:
        chips, ranges = list(self.chips), list(self.ranges)
        for seat, change in (payment.payer, -payment.amount), (payment.payee, payment.amount):
            if seat is not None:
                low, high = ranges[seat]
                chips[seat] += change
                ranges[seat] = low + change, None if high is None else high + change
        return self.but(chips=tuple(chips), ranges=tuple(ranges))

    def with_pawns_placed(self) -> Self:
        pawns = tuple([space_for(chips, self.track) for chips in self.chips])
        last = min(pawns)
        rearmost = tuple([seat for seat, space in enumerate(pawns) if space == last])
        has_pact = len(rearmost) == 1 or (last == 0 and self.shared_lowest_pact)
        ranges = tuple([space_range(space, self.track) for space in pawns])
        return self.but(pawns=pawns, ranges=ranges, pacts=rearmost if has_pact else ())

    def with_table_cleared(self, first: int) -> Self:
        stakes, coals = (None,) * len(self.players), ((),) * len(self.players)
        return self.but(
            phase="bet", first=first, turn=first, drawer=first, stakes=stakes, coals=coals
        )

    # Secrets: bets until all are made, and the chips of everyone without a pact

    def _revealing(self, seat: int, at_least: int = 0, at_most: int | None = None) -> Self:
        low, high = self.ranges[seat]
        highs = [limit for limit in (high, at_most) if limit is not None]
        narrowed = max(low, at_least), min(highs, default=None)
        return self.but(ranges=with_item(self.ranges, seat, narrowed))

    def hidden_from(self, seat: int | None) -> Self:
        if self.turn is None:
            return self
        chips, stakes = list(self.chips), list(self.stakes)
        for other in range(len(self.players)):
            if other != seat and other not in self.pacts:
                chips[other] = HIDDEN
            if other != seat and self.phase == "bet" and stakes[other] is not None:
                stakes[other] = HIDDEN
        return self.but(chips=tuple(chips), stakes=tuple(stakes))

    def filled_in(self, rng: Random) -> Self:
        chips, stakes = list(self.chips), list(self.stakes)
        for seat, (low, high) in enumerate(self.ranges):
            if chips[seat] == HIDDEN:
                most = max(low, self.goal - SMALLEST_CHIP) if high is None else high
                chips[seat] = rng.randrange(low, most + 1, SMALLEST_CHIP)
            if stakes[seat] == HIDDEN:
                stakes[seat] = rng.randrange(0, chips[seat] + 1, SMALLEST_CHIP)
        return self.but(chips=tuple(chips), stakes=tuple(stakes))


def _bets_up_to(chips: int) -> tuple[Move, ...]:
    count = chips // SMALLEST_CHIP + 1
    return _first_bets(2 ** count.bit_length())[:count]


@cache
def _first_bets(count: int) -> tuple[Move, ...]:
    """Purses of a like size share these, so that a large one costs a slice and no more."""
    return tuple(f"bet {SMALLEST_CHIP * number}" for number in range(count))


def begin(
    players: tuple[str, ...], first: int, options: Mapping[str, Any], setup: Mapping[str, Any]
) -> Fire:
    state = Fire(
        players=players,
        turn=first,
        first=first,
        phase="bet",
        goal=options["goal"],
        track=tuple(options["track"]),
        refill_at=options["refill_at"],
        shared_lowest_pact=options["shared_lowest_pact"],
        oven=oven_from(setup["oven"]) if "oven" in setup else FULL_OVEN,
        chips=tuple(setup.get("chips", [STARTING_CHIPS] * len(players))),
    )
    return state.with_pawns_placed().with_table_cleared(first)
