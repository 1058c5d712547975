"""Escape from the Fire: bet on the best haul, then draw coals until you stop or meet a devil."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from random import Random
from typing import Any, Self

from rules_kernel.fire.pieces import (
    BANK,
    COALS,
    DEVIL,
    FACES,
    HIDDEN,
    SMALLEST_CHIP,
    Oven,
    Payment,
    counts_in,
    faces_of,
    space_for,
    space_range,
)
from rules_kernel.state import CHANCE, Move, State, Tell, highest, with_item

COAL_MOVES = tuple(f"coal {face}" for face in FACES)


def haul_of(drawn: Sequence[int]) -> int:
    """Your coals added up, unless one of them is a devil."""
    return 0 if DEVIL in drawn else sum(drawn)


def gain(bet: int, best_haul: int, highest_bet: int, double_pay: bool = True) -> int:
    """What a bet adds to its owner's chips. It wins if anyone's haul reaches it."""
    if best_haul < bet:
        return -bet
    return 2 * bet if double_pay and bet == highest_bet else bet


@dataclass(frozen=True, kw_only=True, repr=False)
class Fire(State):
    game_id = "fire"

    goal: int
    track: tuple[int, ...]
    refill_at: int
    shared_lowest_pact: bool
    full_oven: Oven
    haul_bonus: int
    coals_bonus: int
    double_pay: bool
    pact_price: int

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
    pact_gains: tuple[int, ...] = ()  # what this round's pacts have added to each purse, or taken

    def choices(self) -> Sequence[Move]:
        if self.phase == "bet":
            return _bets_up_to(self.chips[self.mover])
        return ("draw", "stop") if self.coals[self.drawer] else ("draw",)

    def unseen(self) -> dict[Move, int]:
        return {move: count for move, count in zip(COAL_MOVES, self.oven, strict=True) if count}

    def after(self, move: Move, tell: Tell) -> Self:
        if self.phase == "bet":
            return self._bet(int(move.removeprefix("bet ")), tell)
        if move == "draw":
            state = self.but(turn=CHANCE)
            tell("reached in", state, self.drawer)
            return state
        if move == "stop":
            return self._end_turn("stopped", tell)
        return self._turn_over(COAL_MOVES.index(move), tell)

    # First, everyone bets in secret.

    def _bet(self, stake: int, tell: Tell) -> Self:
        seat = self.mover
        state = self.but(stakes=with_item(self.stakes, seat, stake), turn=self.left_of(seat))
        tell("bet", state, seat)
        if None in state.stakes:
            return state
        # A bet shows everyone that its owner has at least that much.
        bets = zip(state.bets(), self.ranges, strict=True)
        state = state.but(phase="draw", ranges=tuple((max(b, low), top) for b, (low, top) in bets))
        tell("bets shown", state)
        return state

    def bets(self) -> list[int]:
        return [stake or 0 for stake in self.stakes]

    # Then each in turn draws coals, until they stop or meet a devil.

    def _turn_over(self, kind: int, tell: Tell) -> Self:
        seat, coal = self.drawer, COALS[kind]
        state = self.but(
            oven=with_item(self.oven, kind, self.oven[kind] - 1),
            coals=with_item(self.coals, seat, (*self.coals[seat], coal)),
            turn=seat,
        )
        if coal == DEVIL:
            return state._end_turn("met a devil", tell)
        tell("drew", state, seat)
        return state if any(state.oven) else state.end_round(tell)

    def _end_turn(self, why: str, tell: Tell) -> Self:
        seat, follower = self.drawer, self.left_of(self.drawer)
        is_last = follower == self.first or not any(self.oven)
        state = self if is_last else self.but(drawer=follower, turn=follower)
        tell(why, state, seat)
        if DEVIL in state.coals[seat]:
            state = state.pay_pacts(seat, tell)
        return state.end_round(tell) if is_last else state

    def pay_pacts(self, seat: int, tell: Tell) -> Self:
        """Pay each other player who has a pact. If your unstaked chips cannot, the bank does."""
        holders = [holder for holder in self.pacts if holder != seat]
        if not holders or not self.pact_price:
            return self
        needed = self.bets()[seat] + self.pact_price * len(holders)
        payer = seat if self.chips[seat] >= needed else BANK
        state = self._showing_whether(seat, needed)
        for holder in holders:
            state = state._pay("pact paid", seat, Payment(payer, holder, self.pact_price), tell)
        purses = zip(self.pact_gains, self.chips, state.chips, strict=True)
        return state.but(pact_gains=tuple([gained + now - was for gained, was, now in purses]))

    def haul(self, seat: int) -> int:
        return haul_of(self.coals[seat])

    def kept(self, seat: int) -> tuple[int, ...]:
        return self.coals[seat] if self.haul(seat) else ()

    def best_haul(self) -> int:
        return max(map(haul_of, self.coals))

    # Then the round is scored. Nobody decides anything.

    def end_round(self, tell: Tell) -> Self:
        if not any(self.oven):
            tell("oven empty", self)
        scored = self.but(phase="bet_result")._settle_bets(tell)._pay_bonuses(tell)
        state = scored.with_pawns_placed().but(phase="track")
        tell("pawns moved", state.but(pacts=self.pacts))
        if state.pacts or self.pacts:
            tell("pacts made", state)

        if max(state.chips) >= self.goal:
            state = state.won_by(highest(state.chips))
            tell("won", state)
            return state

        left = sum(self.oven)
        state = state.with_table_cleared(first=self.left_of(self.first))
        refills, number = left <= self.refill_at, self.round_number + 1
        state = state.but(oven=self.full_oven if refills else self.oven, round_number=number)
        tell("oven refilled" if refills else "oven left", state, detail=left)
        tell("round begun", state, state.first)
        return state

    def _settle_bets(self, tell: Tell) -> Self:
        state, bets, best = self, self.bets(), self.best_haul()
        tell("hauls compared", state)
        for seat in self.order():
            change = gain(bets[seat], best, max(bets), self.double_pay)
            if change > 0:
                state = state._pay("bet won", seat, Payment(BANK, seat, change), tell)
            if change < 0:
                state = state._pay("bet lost", seat, Payment(seat, BANK, -change), tell)
        return state

    def _pay_bonuses(self, tell: Tell) -> Self:
        state, kept = self, {seat: self.kept(seat) for seat in self.order()}
        bonuses = ("best haul", sum, self.haul_bonus), ("most coals", len, self.coals_bonus)
        for why, measure, bonus in bonuses:
            most = max(map(measure, kept.values()))
            for seat, coals in kept.items():
                if bonus and coals and measure(coals) == most:
                    state = state._pay(why, seat, Payment(BANK, seat, bonus), tell)
        return state

    def _pay(self, why: str, seat: int, payment: Payment, tell: Tell) -> Self:
        chips, ranges = list(self.chips), list(self.ranges)
        for party, change in (payment.payer, -payment.amount), (payment.payee, payment.amount):
            if party is not BANK:
                low, high = ranges[party]
                chips[party] += change
                ranges[party] = low + change, None if high is None else high + change
        state = self.but(chips=tuple(chips), ranges=tuple(ranges))
        tell(why, state, seat, payment)
        return state

    def with_pawns_placed(self) -> Self:
        """A pawn alone at the back gets a pact with the devil."""
        pawns = tuple([space_for(chips, self.track) for chips in self.chips])
        last = min(pawns)
        rearmost = tuple([seat for seat, space in enumerate(pawns) if space == last])
        has_pact = len(rearmost) == 1 or (last == 0 and self.shared_lowest_pact)
        ranges = tuple([space_range(space, self.track) for space in pawns])
        return self.but(pawns=pawns, ranges=ranges, pacts=rearmost if has_pact else ())

    def with_table_cleared(self, first: int) -> Self:
        count = len(self.players)
        state = self.but(stakes=(None,) * count, coals=((),) * count, pact_gains=(0,) * count)
        return state.but(phase="bet", first=first, turn=first, drawer=first)

    def order(self) -> list[int]:
        return self.seats_from(self.first)

    # Secrets: bets until all are made, and the chips of everyone without a pact

    def _showing_whether(self, seat: int, needed: int) -> Self:
        """Everyone sees who pays, and so learns whether this player has the chips needed."""
        low, high = self.ranges[seat]
        if self.chips[seat] >= needed:
            low = max(low, needed)
        elif high is None or high >= needed:
            high = needed - SMALLEST_CHIP
        return self.but(ranges=with_item(self.ranges, seat, (low, high)))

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

    # As plain data

    def points(self) -> Sequence[int]:
        return self.chips

    def round_and_scores(self) -> tuple[int, Sequence[int]]:
        return self.round_number, self.chips

    def standing(self) -> dict[str, Any]:
        chips = [None if chips == HIDDEN else chips for chips in self.chips]
        return {"chips": chips, "pacts": self.names(self.pacts), "coals_left": sum(self.oven)}

    def knowledge(self) -> dict[str, Any]:
        return {
            "bets": [None if stake == HIDDEN else stake for stake in self.stakes],
            "hauls": list(map(haul_of, self.coals)),
            "coals": list(map(faces_of, self.coals)),
            "oven": counts_in(self.oven),
            "chip_ranges": list(map(list, self.ranges)),
            "pawns": list(self.pawns),
            "first": self.players[self.first],
            "drawer": self.players[self.drawer],
            "round": self.round_number,
            "goal": self.goal,
            "track": list(self.track),
            "refill_at": self.refill_at,
            "shared_lowest_pact": self.shared_lowest_pact,
            "full_oven": counts_in(self.full_oven),
            "haul_bonus": self.haul_bonus,
            "coals_bonus": self.coals_bonus,
            "double_pay": self.double_pay,
            "pact_price": self.pact_price,
        }

    def as_setup(self) -> dict[str, Any]:
        """A setup has the chips of the round's start, since those decide who has a pact."""
        chips = [now - gained for now, gained in zip(self.chips, self.pact_gains, strict=True)]
        setup = {"first": self.players[self.first], "chips": chips, "oven": counts_in(self.oven)}
        if any(stake is not None for stake in self.stakes):
            setup["bets"] = ["" if stake is None else stake for stake in self.stakes]
        if any(self.coals) or self.drawer != self.first:
            setup |= {"coals": list(map(faces_of, self.coals)), "drawer": self.players[self.drawer]}
        return setup


def _bets_up_to(chips: int) -> tuple[Move, ...]:
    count = chips // SMALLEST_CHIP + 1
    return _first_bets(2 ** count.bit_length())[:count]


@cache
def _first_bets(count: int) -> tuple[Move, ...]:
    """Purses of a like size share these, so that a large one costs a slice and no more."""
    return tuple(f"bet {SMALLEST_CHIP * number}" for number in range(count))
