from dataclasses import dataclass

from rules_kernel.fields import Number
from rules_kernel.game import Game
from rules_kernel.rulebook import Example, Rule, stated
from rules_kernel.state import CHANCE, State, with_item
from rules_kernel.text import _


@dataclass(frozen=True, kw_only=True, repr=False)
class Pig(State):
    game_id = "pig"
    goal: int
    roller: int
    scores: tuple[int, ...] = (0, 0)
    pot: int = 0

    def choices(self):
        return "roll", "hold"

    def unseen(self):
        return {f"die {face}": 1 for face in range(1, 7)}

    def after(self, move, tell):
        seat = self.roller
        state = self.but(turn=1 - seat, roller=1 - seat, pot=0)
        if move == "roll":
            state = self.but(turn=CHANCE)
        elif move == "hold":
            state = state.but(scores=with_item(self.scores, seat, self.scores[seat] + self.pot))
        elif move != "die 1":
            state = self.but(turn=seat, pot=self.pot + int(move[-1]))
        state = state.won_by([seat]) if state.scores[seat] >= self.goal else state
        tell(move, state, seat)
        return state

    def standing(self):
        return {"scores": list(self.scores), "pot": self.pot}

    class words:
        def narrate(facts):
            return [f.event(f.state.rule_in_force(), _("{name}: {m}.", m=f.what)) for f in facts]

        def objection(state, verb, rest):
            return None

        def diagram(state):
            return str(_("Scores: {scores}. Pot: {pot}.", **state.standing()))


def begin(players, first, options, setup):
    return Pig(players=players, turn=first, roller=first, phase="turn", goal=options["goal"])


TURN, END = stated("Roll for the pot, or hold to score it. A 1 loses it."), stated("Score {goal}.")
ROLL = Example(_("A roll."), moves="roll, die 4")
RULEBOOK = [
    Rule("pig.turn", _("Rolling"), TURN, example=ROLL, keywords=_("die")),
    Rule("pig.end", _("Winning"), END, keywords=_("goal"),
         example=Example(_("A win."), "roll, die 6", "hold", options={"goal": 5})),
]  # fmt: skip
BOTS = dict.fromkeys(["simple", "strong"], lambda view, rng: view.moves()[view.position.pot >= 20])
GAME = Game(
    "pig", _("Pig"), _("A folk game"), range(2, 3), ("Ana", "Ben"),
    options={"goal": Number(_("Goal"), 100, low=1, high=1000)}, setup={}, begin=begin,
    phases={"turn": _("Roll")}, rulebook=RULEBOOK, bots=BOTS,
)  # fmt: skip
