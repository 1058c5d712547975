"""The tasks, questions and examples of Plague, with the stand-in deck. The learner is Ana."""

from typing import Any

from rules_explorer.explorer.kit import Pointer, Question, Task
from rules_kernel.plague.rulebook import hands
from rules_kernel.rulebook import Example
from rules_kernel.text import Text, _

YES, NO = 0, 1
WHILE_THE_TRICK_LIES = ("plague.top_card",)
THREE = _("Ana"), _("Ben"), _("Cy")


def _plays(cards: str) -> str:
    return ", ".join(f"play {card}" for card in cards.split())


def _scene(caption: Text, setup: dict[str, Any], before: str, moves: str = "") -> Example:
    return Example(caption, _plays(before), _plays(moves), setup=setup)


def _ana_last(caption: Text, before: str, *held: str, **more: Any) -> Example:
    """Ben leads and Cy follows, so Ana's card ends the trick."""
    return _scene(caption, hands(*held, first="Ben", **more), before)


TOUR = (
    Pointer(
        ("seat 0",),
        _("Your goal: win three rounds, each by scoring the most points."),
        _("You are Ana. You score with the tricks that you win, and they pile up here."),
    ),
    Pointer(
        ("slot *",),
        _("In a trick, everyone plays one card here."),
        _("The best card wins them all. Ben and Cy have played, and you are next."),
    ),
    Pointer(
        ("card R2", "card R8", "card G10", "card B5"),
        _("This is your hand."),
        _("A card's big number is its power. The small one at the bottom is what it scores."),
    ),
)

TASKS = (
    Task(
        _("Follow"),
        _ana_last(
            _("Everyone plays one card, which is a trick: win this one with a higher red."),
            "R4 R6",
            *("R2 R8 G10 B5", "R4 G2 G7 B1", "R6 R1 G3 B9"),
        ),
        "play R8",
        rule="plague.follow",
        tour=TOUR,
        lit=("card R2", "card R8"),
        praise=_(
            "The first colour played is the suit. You must follow it, and the highest card wins."
        ),
        retry=_("Cy's red 6 is higher. Look at the big number at the top of each card."),
        stop_before=WHILE_THE_TRICK_LIES,
    ),
    Task(
        _("Score"),
        _ana_last(
            _("Win this trick with the card that scores more: its points are at the bottom."),
            "G1 G3",
            *("R8 G4 G10 B5", "R4 G1 G7 B1", "R6 R1 G3 B9"),
        ),
        "play G4",
        rule="plague.top_card",
        lit=("card G4", "card G10"),
        praise=_("You keep the trick as a pile, with your card on top. Only top cards score."),
        retry=_("The 10 wins, but scores only 1. The 4 wins too, and scores 7."),
    ),
    Task(
        _("Overtake"),
        _ana_last(
            _("You have no red, so win with the colour that beats red."),
            "R9 R10",
            *("G4 G10 B2 P1", "R9 G1 G7 B1", "R10 R1 G3 B9"),
        ),
        "play B2",
        rule="plague.trick",
        lit=("cycle",),
        praise=_("Red beats green, green beats blue, and blue beats red, however low the card."),
        retry=_("Follow the arrows on the left: which colour points at red?"),
        stop_before=WHILE_THE_TRICK_LIES,
    ),
    Task(
        _("Plague"),
        _ana_last(
            _("You cannot win this one, so spoil it for Cy with your purple plague."),
            "R2 R5",
            *("G4 G6 G10 P4", "R2 G1 G7 B1", "R5 R1 G3 B9"),
        ),
        "play P4",
        rule="plague.top_card",
        lit=("card P4",),
        praise=_(
            "When you cannot follow, you may play a plague. It tops the winner's pile: minus 4!"
        ),
        retry=_("That lets Cy score. Play the purple card with the skull."),
    ),
    Task(
        _("Lead"),
        _scene(
            _("You won the last trick, so you lead: begin this one with your highest card."),
            hands("R10 G4 B2 P3", "R2 G1 G7 B6", "R5 R1 G3 B9", tops=["G8", "", ""]),
            "",
        ),
        "play R10",
        rule="plague.lead",
        praise=_(
            "You may lead a plague only if you have nothing else. Then everyone who holds a "
            "plague must play one."
        ),
        retry=_("That is a fair lead too, but your highest card is the red 10."),
    ),
    Task(
        _("Priest"),
        _ana_last(
            _("You won a plague earlier, so win this trick with the Priest to cure it."),
            "R9 R3",
            *("R2 G4 B2 Priest", "R9 G1 G7 B6", "R5 R3 G3 B9"),
            tops=["G8 P4", "B7", "R7"],
        ),
        "play Priest",
        rule="plague.priest",
        lit=("card Priest",),
        praise=_(
            "Once a plague has been played, you may play the Priest even if you could follow. "
            "Only the Fortress can beat it. If you wish, it cancels one plague that you won."
        ),
        retry=_("Your plague still costs 4. Play the Priest, even though you hold a red."),
    ),
    Task(
        _("Fortress"),
        _ana_last(
            _("You have no red and both numbers are even, so win with the Fortress."),
            "R10 R4",
            *("G4 G9 P1 Fortress", "R10 G1 G7 B6", "R4 R3 G3 B9"),
        ),
        "play Fortress",
        rule="plague.fortress",
        lit=("card Fortress",),
        praise=_(
            "The Fortress wins only if the other cards are all even or all odd, so it is "
            "safest when you are the last to play in a trick."
        ),
        retry=_("Play the grey card with the tower."),
        stop_before=WHILE_THE_TRICK_LIES,
    ),
    Task(
        _("Win"),
        _ana_last(
            _("Play your last card to win your third round, and with it the game."),
            "G9 G2",
            *("R3", "G9", "G2"),
            tops=["B8 R6", "G7 B5 P1", "R9 G5 B7"],
            rounds_won=[2, 1, 2],
            scores=[31, 24, 33],
        ),
        "play R3",
        rule="plague.end",
        lit=("seat 0",),
        praise=_(
            "When the hands are empty, add up your piles: the highest sum wins the round. "
            "Three rounds win the game, or 50 points if you prefer."
        ),
        retry=_("Tap your red 3."),
    ),
)

QUESTIONS = (
    Question(
        _scene(
            _("Red was led. Ben holds a red: may he overtake with blue instead?"),
            hands("R9 G1 G5", "R2 B3 G4", "R6 G2 B8"),
            "R9",
            "B3",
        ),
        _("You must follow the suit if you can. Only a player with no red may overtake."),
    ),
    Question(
        _scene(
            _("Ana would like to be rid of her plague. May she lead it?"),
            hands("R9 G1 P4", "R2 B3 G4", "R6 G2 B8"),
            "",
            "P4",
        ),
        _("A plague may be led only when you have nothing else to lead."),
    ),
    Question(
        _scene(
            _("Red 6, then blue 3. If Cy plays green 8, who wins?"),
            hands("R6 G1", "B3 G2", "G8 G3"),
            "R6 B3",
            "G8",
        ),
        _("Only the colour that beats the suit counts. Nobody overtakes an overtaker."),
        lambda state: state.leader,
        THREE,
        WHILE_THE_TRICK_LIES,
    ),
    Question(
        _scene(
            _("Ben has no red, but he has blue. May he play a plague rather than win?"),
            hands("R9 G1 G5", "P2 B3 G4", "R6 G2 B8"),
            "R9",
            "P2",
        ),
        _("If you cannot follow, you are free. You never have to overtake."),
    ),
    Question(
        _scene(
            _("No plague has been played this round. May Ben play the Priest?"),
            hands("R9 G1 G5", "Priest B3 G4", "R6 G2 B8"),
            "R9",
            "Priest",
        ),
        _("The Priest waits for the round's first plague."),
    ),
    Question(
        _scene(
            _("Ana had to lead a plague. Ben holds one: may he play blue instead?"),
            hands("P4 P1", "P2 B3", "R6 G2"),
            "P4",
            "B3",
        ),
        _("When a plague is led, everyone who has a plague must play one."),
    ),
    Question(
        _scene(
            _("Red 8, then plague 2. If Cy plays the Fortress, does that score points for Cy?"),
            hands("R8 G1", "P2 B3", "Fortress G2"),
            "R8 P2",
            "Fortress",
        ),
        _("Both are even, so the Fortress wins. But the plague goes on top, and costs Cy 2."),
        lambda state: YES if state.piles[2][0].points > 0 else NO,
    ),
    Question(
        _scene(
            _("Ana led the Fortress, and Ben played a 3. If Cy plays a 4, who wins?"),
            hands("Fortress G1", "R3 B3", "R4 G2"),
            "Fortress R3",
            "R4",
        ),
        _("One odd and one even, so the Fortress falls, and the highest red wins."),
        lambda state: state.leader,
        THREE,
        WHILE_THE_TRICK_LIES,
    ),
)

EXAMPLES = {
    "overtaking": Example(
        _("The rulebook's blue 2, which beats a red 6"),
        moves=_plays("R4 R6 B2"),
        players=("Nima", "Bardia", "Sonia"),
        setup=hands("R4 G1 B7", "R6 G2 B9", "B2 G3 G9"),
    ),
    "plague led": Example(
        _("The rulebook's trick that opens with a plague"),
        moves=_plays("P4 B5 B8 R7"),
        players=("Ramin", "Bardia", "Sonia", "Kian"),
        setup=hands("P4 P1", "B5 R1", "B8 R2", "R7 G7"),
    ),
    "bonuses": Example(
        _("The three bonuses of our invented example deck"),
        moves=_plays("B7 B2 B1"),
        setup=hands(
            "B7", "B2", "B1", tops=["G10 B9", "G7 P1 P3", "R7 R9 R10"], rounds_won=[2, 2, 2]
        ),
        options={"deck": "example"},
    ),
}
