from dataclasses import dataclass

from rules_kernel.fields import Number
from rules_kernel.game import Game
from rules_kernel.rulebook import Clause, Example, Rule
from rules_kernel.state import CHANCE, State, with_item
from rules_kernel.text import _


@dataclass(frozen=True, kw_only=True, repr=False)
class Pig(State):
    game_id = "pig"
    goal: int
    scores: tuple[int, ...] = (0, 0)
    roller: int
    pot: int = 0

    def choices(self):
        return "roll", "hold"

    def unseen(self):
        return {f"die {face}": 1 for face in range(1, 7)}

    def after(self, move, log):
        seat, name = self.roller, self.players[self.roller]
        passed_on = self.but(turn=1 - seat, roller=1 - seat, pot=0)
        if move == "roll":
            state, text = self.but(turn=CHANCE), _("{name} rolls.")
        elif move == "die 1":
            state, text = passed_on, _("{name} gets a 1, and loses the pot.")
        elif move != "hold":
            state, text = self.but(turn=seat, pot=self.pot + int(move[-1])), _("The pot is {pot}.")
        else:
            scores = with_item(self.scores, seat, self.scores[seat] + self.pot)
            state, text = passed_on.but(scores=scores), _("{name} holds.")
            if scores[seat] >= self.goal:
                state, text = state.won_by([seat]), _("{name} wins!")
        if log:
            log.tell(state.rule_in_force(), state, text.fill(name=name, pot=state.pot))
        return state

    def facts(self):
        return {"scores": list(self.scores), "pot": self.pot}

    def __str__(self):
        return str(_("Scores: {scores}. Pot: {pot}.", **self.facts()))


def begin(players, first, options, setup):
    return Pig(players=players, turn=first, roller=first, phase="turn", goal=options["goal"])


def careful(view, rng):
    return "roll" if view.position.pot < 20 else "hold"


TURN, END = _("Add rolls to the pot, or hold to score it. A 1 loses it."), _("Score {goal} to win.")
ROLL = Example(_("A roll."), moves="roll, die 4")
WIN = Example(_("A win."), "roll, die 6", "hold", options={"goal": 5})
RULEBOOK = [
    Rule("pig.turn", _("Rolling"), [Clause(TURN)], ROLL, _("die")),
    Rule("pig.end", _("Winning"), [Clause(END)], WIN, _("goal")),
]
GAME = Game(
    "pig", _("Pig"), _("A folk game"), range(2, 3), ("Ana", "Ben"),
    options={"goal": Number(_("Goal"), 100, low=1, high=1000)}, setup={}, begin=begin,
    phases={"turn": _("Roll")}, rulebook=RULEBOOK, bots={"simple": careful, "strong": careful},
)  # fmt: skip
