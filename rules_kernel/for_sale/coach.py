"""The coach for For Sale: the rest of the round is played, then the network judges."""

from collections.abc import Sequence
from random import Random

from rules_kernel.coach.judge import Estimate, Judge, by_chance
from rules_kernel.coach.network import fitted
from rules_kernel.for_sale.analysis.standing import chances
from rules_kernel.for_sale.bots import best_sale, by_rule_of_thumb
from rules_kernel.for_sale.odds import payoffs
from rules_kernel.for_sale.pieces import HIDDEN
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.state import CHANCE, Move, View, unheard
from rules_kernel.stats.chances import mean
from rules_kernel.text import Text, _

RAISES = 4  # bigger jumps only waste coins
MOVES_PLAYED, CHANCE_MOVES = 7_000, 1_300
JUDGING = 3  # what the end of a round costs, in moves
FEWEST_SAMPLES = 8
CAREFUL_SALES = 0.7  # the share of sales that players are taken to make as the careful bot does
DOUBT = 0.02


class Playouts(Judge[ForSale]):
    def candidates(self, state: ForSale) -> Sequence[Move]:
        return state.moves()[: 1 + RAISES] if state.bidders else state.moves()

    def reveals(self, before: ForSale, after: ForSale) -> bool:
        return before.phase == "sell" and after.turn in (None, CHANCE)

    def tells_nothing(self, before: ForSale, after: ForSale, seat: int) -> bool:
        if before.turn == CHANCE:
            return after.turn == CHANCE
        return before.phase == "sell" and before.turn != seat and after.turn != CHANCE

    def setting(self, state: ForSale) -> Text:
        told = _("Buying round {number}, with properties {table}")
        if state.lot:  # a round with a seller has several auctions
            told = _("Buying round {number}, with properties {table}, and bids for the {lot}")
        if state.phase == "sell":
            told = _("Sale {number}, with cheques {table}")
        return told.fill(number=state.round_number, table=state.table, lot=state.lot)

    def reason(self, view: View[ForSale], move: Move) -> Text:
        state, seat = view.position, view.position.mover
        verb, _space, rest = move.partition(" ")
        low, high, coins = state.table[0], state.table[-1], state.coins[seat]
        if verb == "sell":
            rivals = [owned for other, owned in enumerate(state.properties) if other != seat]
            mine = state.properties[seat]
            cheques = payoffs(mine, rivals, state.table, state.all_cheques)[int(rest)]
            text = _(
                "The cheques run from {low} to {high}, and against rivals' cards picked at random "
                "the {card} earns {earns:.1f} on average."
            )
            return text.fill(low=low, high=high, card=rest, earns=float(mean(cheques)))
        if verb == "offer":
            text = _(
                "If a rival buys the {card}, their bid goes to {payee}, and that leaves {others}."
            )
            payee = _("your own purse") if state.pay_to == "seller" else _("the bank")
            others = [card for card in state.table if card != int(rest)]
            return text.fill(card=rest, payee=payee, others=others)
        if verb == "pass" and state.published:
            text = _("Passing gets you the {low} and costs {cost} of your {coins} coins.")
            return text.fill(low=low, cost=state.cost_of_passing(seat), coins=coins)
        if verb == "pass":
            text = _(
                "Passing costs none of your {coins} coins, and your property will come from those "
                "left: {others}."
            )
            return text.fill(coins=coins, others=[c for c in state.table if c != state.lot])
        return _(
            "If this bid wins, you get the {card} and keep {kept} of your {coins} coins; "
            "the lowest on the table is the {low}.",
            card=state.lot or high,
            kept=coins - int(rest),
            coins=coins,
            low=low,
        )


class Player:
    """How everyone is imagined to play. It remembers the careful sales, which are slow to find."""

    def __init__(self) -> None:
        self._sales: dict[object, int] = {}

    def move(self, state: ForSale, rng: Random) -> Move:
        if state.turn == CHANCE:
            return by_chance(state, rng)
        if state.phase == "buy" or rng.random() > CAREFUL_SALES:
            return by_rule_of_thumb(state, rng)
        if (key := (state.mover, state.table)) not in self._sales:
            self._sales[key] = best_sale(state, state.mover)
        return f"sell {self._sales[key]}"

    def with_sealed_guessed(self, state: ForSale, rng: Random) -> ForSale:
        if HIDDEN not in state.sealed:
            return state
        sealed = (
            int(self.move(state.but(turn=seat), rng).split()[1]) if card == HIDDEN else card
            for seat, card in enumerate(state.sealed)
        )
        return state.but(sealed=tuple(sealed))

    def end_of_round(self, state: ForSale, move: Move | None, rng: Random) -> tuple[ForSale, int]:
        """The state after this round, and how many moves it took."""
        now, length = (state.phase, state.round_number), 0
        while (state.phase, state.round_number) == now:
            state, move = state.after(move or self.move(state, rng), unheard), None
            length += 1
        return state, length


class Fitted(Playouts):
    options = {"edition": ["published"], "pay_to": ["bank"], "refund": ["up"]}  # noqa: RUF012

    def to_go(self, state: ForSale) -> float:
        """Roughly what share of the game is still to be played."""
        done = state.round_number + state.rounds * (state.phase == "sell")
        return 1 - done / (2 * state.rounds)

    def weigh(
        self, view: View[ForSale], moves: Sequence[Move], rng: Random, effort: float = 1
    ) -> dict[Move, Estimate]:
        return dict(zip(moves, _outcomes(view, moves, MOVES_PLAYED * effort, rng), strict=True))

    def chance(self, view: View[ForSale], rng: Random) -> Estimate:
        if view.position.turn == CHANCE and not view.position.table:
            chance = chances([view.position], fitted("for_sale"))[0, view.seat]
            return Estimate([float(chance)], doubt=DOUBT)
        return _outcomes(view, [None], CHANCE_MOVES, rng)[0]


def _outcomes(
    view: View[ForSale], moves: Sequence[Move | None], budget: float, rng: Random
) -> list[Estimate]:
    player, played, ends = Player(), 0, list[ForSale]()
    while played < budget or len(ends) < FEWEST_SAMPLES * len(moves):
        state, luck = player.with_sealed_guessed(view.position, rng), rng.getrandbits(32)
        for move in moves:
            end, length = player.end_of_round(state, move, Random(luck))
            ends.append(end)
            played += length + JUDGING
    found = chances(ends, fitted("for_sale"))[:, view.seat].reshape(-1, len(moves))
    return [Estimate(samples.tolist(), doubt=DOUBT) for samples in found.T]
