from dataclasses import dataclass

import rules_kernel as rk


@rk.register(players=[2])
@dataclass(frozen=True, kw_only=True, repr=False)
class Pig(rk.State):
    """Roll to add to the pot, or hold to score it. A 1 loses the pot. Reach {goal} to win."""

    game_id = "pig"
    goal: int
    scores: tuple[int, ...] = (0, 0)
    roller: int = 0
    pot: int = 0

    @classmethod
    def begin(cls, players, goal=100):
        return cls(players=players, turn=0, phase="turn", goal=goal)

    def choices(self):
        return ["roll", "hold"]

    def unseen(self):
        return {f"die {face}": 1 for face in range(1, 7)}

    def after(self, move, tell):
        seat, scores = self.roller, list(self.scores)
        if move == "roll":
            return self.but(turn=rk.CHANCE)
        if move == "hold":
            scores[seat] += self.pot
        elif move != "die 1":
            state = self.but(turn=seat, pot=self.pot + int(move[-1]))
            return state.won_by([seat]) if scores[seat] + state.pot >= self.goal else state
        return self.but(scores=tuple(scores), pot=0, roller=1 - seat, turn=1 - seat)
