"""The tasks, questions and worked example of Escape from the Fire. The learner is Ana."""

from rules_explorer.explorer.kit import Pointer, Question, Task
from rules_kernel.rulebook import Example
from rules_kernel.text import _

BETS = "bet 100, bet 60, bet 120"
BUST = "draw, coal devil"
BEN_FIRST = {"first": "Ben"}  # so Ana draws last, and her move ends the round
BEFORE_THE_PAWNS = ("fire.track",)
BEFORE_THE_NEXT_ROUND = ("fire.oven",)
YES, NO = 0, 1


def _coals(*values: int) -> str:
    return ", ".join(f"draw, coal {value}" for value in values)


TOUR = (
    Pointer(
        ("space *",),
        _("Your goal: have the most chips when someone reaches 1600."),
        _("You start with 200. The pawns on this track show roughly who has how many."),
    ),
    Pointer(
        ("oven",),
        _("You win chips with the coals in this oven."),
        _("They lie face down. You draw them one at a time, and add up their numbers."),
    ),
    Pointer(
        ("left 0",),
        _("Nine of the coals are devils."),
        _("If you draw one, it burns all that you drew in this turn."),
    ),
    Pointer(
        ("row 0",),
        _("You are Ana, and your coals land here."),
        _("The bets are already made this time. You will learn to bet in task 3."),
    ),
)

TASKS = (
    Task(
        _("Draw"),
        Example(
            _("Draw coals until they add up to 100 or more."), BETS, "coal 50, coal 25, coal 25"
        ),
        "draw, draw, draw",
        rule="fire.draw",
        tour=TOUR,
        lit=("button draw",),
        praise=_("Your coals added up are your haul. But it is not safe until you stop."),
        retry=_("You stopped short of 100. Keep drawing this time."),
    ),
    Task(
        _("Stop"),
        Example(
            _("Nine devils hide among the coals, so stop while you are ahead."),
            f"{BETS}, {_coals(50, 25, 25)}",
            "coal devil",
        ),
        "stop",
        rule="fire.draw",
        lit=("button stop",),
        praise=_("Your haul of 100 is safe. Hauls matter because everyone bets on them."),
        retry=_("A devil burnt your whole haul. This time, press Stop."),
    ),
    Task(
        _("Bet"),
        Example(
            _("Bet 100 chips that someone will pull coals worth 100 or more from the oven."),
            moves="bet 60, bet 120",
        ),
        "bet 100",
        rule="fire.bet",
        lit=("chip *",),
        praise=_(
            "Each round begins with secret bets. A bet wins if anyone keeps a haul that large."
        ),
        retry=_("That is a legal bet, but this task asks for 100: tap the 100 chip, then Bet."),
    ),
    Task(
        _("Devil"),
        Example(
            _("Push your luck: draw one more coal, and see what a devil does."),
            f"bet 60, bet 120, bet 100, {_coals(100, 10)}, stop, {BUST}, {_coals(50, 20)}",
            "coal devil",
            setup=BEN_FIRST,
        ),
        "draw",
        rule="fire.devil",
        lit=("button draw",),
        praise=_("Your haul burnt, yet your bet won! A bet is on anyone's haul, and Ben had 110."),
        retry=_("Stopping is safe, but this once, draw."),
        stop_before=("fire.bonus_value",),
    ),
    Task(
        _("Double"),
        Example(
            _("Your 140 is the highest bet, so draw until you have 140 and then stop."),
            f"bet 60, bet 120, bet 140, {_coals(50, 10)}, stop, {BUST}, {_coals(75)}",
            "coal 50, coal 20, coal devil",
            setup=BEN_FIRST,
        ),
        "draw, draw, stop",
        rule="fire.double",
        lit=("stake 0",),
        praise=_("A winning bet is paid as much as its stake. The highest is paid double: 280."),
        retry=_("Nobody kept 140, so your stake was lost. Stop as soon as you have 140 or more."),
        stop_before=("fire.bonus_value",),
    ),
    Task(
        _("Bonus"),
        Example(
            _("Earn a bonus by stopping with more coals than Ben's two, however small."),
            f"bet 100, bet 60, bet 80, {_coals(75, 50)}, stop, {BUST}, {_coals(10, 20)}",
            "coal 10, coal devil",
            setup=BEN_FIRST,
        ),
        "draw, stop",
        rule="fire.bonus_pieces",
        lit=("haul 1",),
        praise=_("There are two bonuses of 50: one for the most coals, one for the best haul."),
        retry=_("Three coals beat Ben's two. Draw just one more, then stop."),
        stop_before=BEFORE_THE_PAWNS,
    ),
    Task(
        _("Pact"),
        Example(
            _("Your pawn is last, so you have a pact with the devil: stop, and see what it pays."),
            f"bet 50, bet 100, bet 60, {_coals(50, 25)}",
            f"{BUST}, {BUST}",
            setup={"chips": [60, 300, 300]},
        ),
        "stop",
        rule="fire.pact",
        lit=("pact 0", "name 0"),
        praise=_(
            "Each rival's devil paid you 50. Then the pawns moved to show roughly who has what: "
            "whoever is alone at the back, or on 0-50, has a pact next round."
        ),
        retry=_("Your haul is good enough. Press Stop, and watch Ben and Cy."),
        stop_before=BEFORE_THE_NEXT_ROUND,
    ),
    Task(
        _("Win"),
        Example(
            _("You have 1400 and a bet of 100: win the game by ending this round with 1600."),
            f"bet 60, bet 50, bet 100, {_coals(50, 10)}, stop, {BUST}, {_coals(75)}",
            "coal 25, coal devil",
            setup={"first": "Ben", "chips": [1400, 1250, 1300]},
        ),
        "draw, stop",
        rule="fire.end",
        lit=("name 0",),
        praise=_("Once someone ends a round with 1600 or more, whoever has the most chips wins."),
        retry=_("You need your bet to win. Draw until you have 100, then stop."),
        stop_before=BEFORE_THE_NEXT_ROUND,
    ),
)

QUESTIONS = (
    Question(
        Example(_("Ana has 200 in chips. May she bet 250?"), moves="bet 250"),
        _("You stake real chips, so you can never bet more than you own."),
    ),
    Question(
        Example(_("Ana feels unlucky. May she bet nothing at all?"), moves="bet 0"),
        _("She still draws coals. The rulebook is silent here; the published game allows it."),
    ),
    Question(
        Example(_("There are coals worth 25 and 75. May Ana bet 75?"), moves="bet 75"),
        _("The smallest chip is 10, so every bet is a multiple of 10."),
    ),
    Question(
        Example(_("Ana fears the devils. May she stop without drawing a coal?"), BETS, "stop"),
        _("You must draw at least one coal. After that you may stop whenever you like."),
    ),
    Question(
        Example(
            _("Ana's first coal is a 100. May she raise her bet now?"),
            f"{BETS}, {_coals(100)}",
            "bet 150",
        ),
        _("All bets are fixed before the first coal is drawn."),
    ),
    Question(
        Example(
            _("Ana bet 100 and drew a devil. If Cy stops now, does Ana lose her stake?"),
            f"{BETS}, {BUST}, {_coals(20)}, stop, {_coals(100, 10)}",
            "stop",
        ),
        _("A devil burns your haul, not your bet. Cy's 110 wins Ana's bet for her."),
        lambda state: YES if state.chips[0] < 200 else NO,
        stop_before=BEFORE_THE_PAWNS,
    ),
    Question(
        Example(
            _("The hauls are 50, 50 and 25. If Cy stops now, does Ana's bet of 100 win?"),
            f"{BETS}, {_coals(50)}, stop, {_coals(25, 25)}, stop, {_coals(25)}",
            "stop",
        ),
        _("Hauls are never added together. Only the best single haul counts, and that is 50."),
        lambda state: YES if state.chips[0] > 200 else NO,
        stop_before=BEFORE_THE_PAWNS,
    ),
    Question(
        Example(
            _("Cy's 100 is the best haul, but short of Cy's bet. If Cy stops, is there a bonus?"),
            f"{BETS}, {BUST}, {_coals(20, 20)}, stop, {_coals(100)}",
            "stop",
        ),
        _("A bonus does not depend on the bet. Cy loses the stake of 120, and still gets 50."),
        lambda state: YES if state.chips[2] > 200 - 120 else NO,
        stop_before=BEFORE_THE_PAWNS,
    ),
    Question(
        Example(
            _("Cy stops, so Cy's bet of 120 loses. Is Ana's 100 paid double instead?"),
            f"{BETS}, {BUST}, {_coals(100)}, stop, {_coals(20)}",
            "stop",
        ),
        _("Only the highest bet can be paid double. If it loses, nobody is."),
        lambda state: YES if state.chips[0] > 300 else NO,
        stop_before=BEFORE_THE_PAWNS,
    ),
    Question(
        Example(
            _("Ana has a 50, and draws the oven's last coal: a 25. Does she keep her haul?"),
            f"bet 70, bet 80, bet 10, {_coals(50)}",
            _coals(25),
            setup={"oven": {"50": 1, "25": 1}},
        ),
        _("The last coal ends her turn. We read that as stopping, so her 75 counts."),
        lambda state: YES if state.chips[0] > 200 else NO,
        stop_before=BEFORE_THE_PAWNS,
    ),
    Question(
        Example(
            _("All bets lose, leaving Ana 300, Ben 310 and Cy 400. Is Ana alone at the back?"),
            f"bet 100, bet 90, bet 0, {BUST}, {BUST}",
            BUST,
            setup={"chips": [400, 400, 400]},
        ),
        _("A mark is a space of its own, and 310 is on the next one. So Ana gets the pact."),
        lambda state: YES if state.pacts == (0,) else NO,
        stop_before=BEFORE_THE_NEXT_ROUND,
    ),
)

EXAMPLES = {
    "round": Example(
        _("The rulebook's worked round"),
        moves=(
            f"bet 100, bet 120, bet 140, bet 60, {_coals(50, 20, 20)}, {BUST}, "
            f"{_coals(100, 25, 10)}, stop, {BUST}, {_coals(10, 10, 10, 20)}, stop"
        ),
        players=("Gordon", "Petra", "Lucy", "Saul"),
    )
}
