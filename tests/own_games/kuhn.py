from dataclasses import dataclass

import rules_kernel as rk

CARDS = "JQK"


@rk.register(players=[2], title="Kuhn poker")
@dataclass(frozen=True, kw_only=True, repr=False)
class Kuhn(rk.State):
    game_id = "kuhn"
    cards: tuple[str | None, ...] = ("", "")
    said: tuple[str, ...] = ()

    @classmethod
    def begin(cls, players):
        return cls(players=players, turn=rk.CHANCE, phase="deal")

    def choices(self):
        return ["pass", "bet"]

    def unseen(self):
        return {f"deal {card}": 1 for card in CARDS if card not in self.cards}

    def after(self, move, tell):
        if self.turn == rk.CHANCE:
            if not self.cards[0]:
                return self.but(cards=(move[-1], ""))
            return self.but(cards=(self.cards[0], move[-1]), turn=0, phase="bet")
        state = self.but(said=(*self.said, move), turn=1 - self.mover)
        if state.said[-2:] == ("bet", "pass"):
            return state.won_by([state.mover])
        if state.said[-2:] == (move, move):
            return state.won_by([max(0, 1, key=lambda seat: CARDS.index(self.cards[seat]))])
        return state

    def points(self):
        stake = 2 if self.said.count("bet") == 2 else 1
        return [(stake if seat in self.winners else -stake) * bool(self.winners) for seat in (0, 1)]

    def hidden_from(self, seat):
        cards = (
            card if place == seat or not card else None for place, card in enumerate(self.cards)
        )
        return self.but(cards=tuple(cards))

    def filled_in(self, rng):
        rest = rng.sample([card for card in CARDS if card not in self.cards], 2)
        return self.but(cards=tuple(rest.pop() if card is None else card for card in self.cards))
