"""The rules of Plague in words, each with an example that the kernel plays."""

from typing import Any

from rules_kernel.rulebook import Example, Rule, assumed, stated
from rules_kernel.text import _


def hands(*names: str, **more: Any) -> dict[str, Any]:
    return {"hands": list(names), **more}


RULEBOOK = (
    Rule(
        "plague.deck",
        _("The cards"),
        stated(
            "There are 36 cards: red trumpets, green flowers, blue shells, purple plagues, one "
            "Priest and one Fortress."
        ),
        stated("A card's power, top left, wins tricks. Its points, bottom right, score."),
        stated(
            "Plague 4 is worth -4 and the Priest 0. The Fortress is worth 2, 5 or 9 with two, "
            "three or four players."
        ),
        assumed(
            "Our rulebook lists no other card, so we invented a stand-in deck: each colour runs "
            "from 1 to 10 and is worth 11 minus its power, and plagues 1 to 4 cost their power. If "
            "you own the box, you can enter the real cards."
        ),
        example=Example(
            _("The stand-in deck stops at 10, so there is no red 11."),
            moves="play R11",
            setup=hands("R1 G10 P4 Priest Fortress", "R5 G2 B3 B7 P1", "R9 G4 G6 B1 B8"),
        ),
        keywords=_(
            "deck stand-in box value power points suits colours setup numbers corner symbol "
            "many-plagues contents"
        ),
    ),
    Rule(
        "plague.deal",
        _("Dealing"),
        stated(
            "Deal 15 cards each to two players, 12 to three or 9 to four. Nobody looks at any that "
            "are left over."
        ),
        stated("The oldest or most experienced player deals first. Play goes clockwise."),
        stated("The player on the dealer's left leads. Whoever wins a trick leads the next."),
        stated("The player with the highest score deals the next round."),
        assumed("The running total counts; a tie goes to the first from the last dealer on."),
        example=Example(
            _("Cy ends the round with the highest total, and so deals the next."),
            "play R4, play R6",
            "play R7",
            setup=hands("R4", "R6", "R7"),
        ),
        keywords=_(
            "start begin setup shuffle hand size many cards players first dealer look-leftover "
            "extra unused direction three-people go-first"
        ),
    ),
    Rule(
        "plague.lead",
        _("Leading"),
        stated("To lead is to play a trick's first card. Lead any colour, or the Fortress."),
        stated("Lead a plague only when you have no other card that may be led."),
        assumed("The Priest may lead once a plague has been played."),
        example=Example(
            _("Ana still has a red card, so she may not lead her plague."),
            moves="play P2",
            setup=hands("R4 P2", "R6 G2", "B2 G3"),
        ),
        keywords=_("first card open start trick skull only-plagues begin-trick"),
    ),
    Rule(
        "plague.follow",
        _("Following suit"),
        stated("The trick's first red, green or blue card sets the suit."),
        stated("If you hold that colour, you must play it."),
        stated("If you do not, play another colour, the Fortress or a plague."),
        assumed("When the Fortress or the Priest leads, you are free until a colour is played."),
        example=Example(
            _("Ben has no red and may play his plague. Cy has a red, so may not play blue."),
            "play R4",
            "play P2, play B2",
            setup=hands("R4 G1", "G2 P2", "R6 B2"),
        ),
        keywords=_(
            "colour color must same discard void cannot suit throw dump forced obliged match "
            "off-suit revoke"
        ),
    ),
    Rule(
        "plague.plague_led",
        _("When a plague is led"),
        stated("If a plague is led and you hold a plague, you must play one."),
        stated("If you hold none, follow suit as usual: the first colour played sets it."),
        example=Example(
            _("Ben has no plague and plays blue. Cy has one, so may not follow with blue."),
            "play P4",
            "play B5, play B8",
            setup=hands("P4 P1", "B5 R1", "B8 P2"),
        ),
        keywords=_("purple skull first leads starts-plague forced"),
    ),
    Rule(
        "plague.priest",
        _("The Priest"),
        stated("After any plague, you may play the Priest even if you could follow suit."),
        assumed("The plague must be from this round, and may be in this very trick."),
        assumed("As your last card, the Priest needs no plague."),
        stated("The Priest beats everything except a Fortress that holds."),
        example=Example(
            _("Ben's plague frees the Priest, which Cy plays although holding a red."),
            "play R9",
            "play P3, play Priest",
            setup=hands("R9 G1", "P3 G2", "R2 Priest"),
        ),
        keywords=_("special any time monk cleric healer last-card early"),
    ),
    Rule(
        "plague.cure",
        _("Curing a plague"),
        stated(
            "Win a trick with the Priest, and you may put that pile on a plagued pile that you won "
            "earlier this round. That plague no longer counts."
        ),
        stated("The cure is your choice: you may leave your piles as they are."),
        assumed("Here your worst plague is always the one cured, and the two piles become one."),
        example=Example(
            _("Ana has won plagues 1 and 4. Her Priest cures the 4."),
            "play Priest, play R6",
            "play R8",
            setup=hands("Priest G1", "R6 G2", "R8 G3", tops=["P1 P4", "", ""]),
        ),
        keywords=_(
            "heal cover cancel remove rid priest choice choose optional undo-plague later "
            "earlier neutralise"
        ),
    ),
    Rule(
        "plague.fortress",
        _("The Fortress"),
        stated(
            "The Fortress has no power. It wins if the other cards are all even or all odd, and "
            "otherwise loses. So it is safest as a trick's last card."
        ),
        assumed("Plagues' numbers count. The Priest has no number, and is left out."),
        assumed(
            "Unless you lead it, you may play it only when you cannot follow.",
            when=("fortress_any_time", False),
        ),
        assumed("You may play it even when you could follow.", when=("fortress_any_time", True)),
        example=Example(
            _("10 and 4 are both even, so Cy's Fortress wins."),
            moves="play R10, play R4, play Fortress",
            setup=hands("R10 G1", "R4 G2", "Fortress G3"),
        ),
        keywords=_("castle tower even odd parity special fort keep-card mixed"),
    ),
    Rule(
        "plague.trick",
        _("Winning a trick"),
        stated("Red beats green, green beats blue, and blue beats red."),
        stated("If anyone played the colour that beats the suit, the highest of those wins."),
        stated("Otherwise the highest card of the suit wins. The third colour never does."),
        stated("A plague wins only if no colour was played; then the highest plague does."),
        example=Example(
            _("Red is the suit. Blue beats red, so the 3 wins; green has no power here."),
            moves="play R6, play B3, play G8",
            setup=hands("R6 G1", "B3 G2", "G8 G3"),
        ),
        keywords=_(
            "beats trump overtake highest cycle rock paper scissors take three colours stronger "
            "strongest same-number same-colour"
        ),
    ),
    Rule(
        "plague.top_card",
        _("The top card"),
        stated("The winner keeps the trick as a pile, with the winning card on top."),
        stated("If it holds a plague, the strongest plague goes on top, even over a Fortress."),
        stated("A winning Priest stays on top, plague or no plague."),
        example=Example(
            _("Ana wins the trick, but Ben's plague goes on top of it."),
            moves="play R9, play P3, play R2",
            setup=hands("R9 G1", "P3 G2", "R2 G3"),
        ),
        keywords=_("pile stack plagued negative minus two plagues count face-up several-plagues"),
    ),
    Rule(
        "plague.score",
        _("Scoring a round"),
        stated("When the hands are empty, add up the points on your piles' top cards."),
        stated("The total may be below zero. The highest wins the round."),
        stated("Write down everyone's score after each round."),
        assumed("Players who tie all win the round."),
        example=Example(
            _("The last trick. Ana has most piles, but Ben's are worth more."),
            "play R4, play R6",
            "play R2",
            setup=hands("R4", "R6", "R2", tops=["G10 B9 P2", "B3", "G8"]),
        ),
        keywords=_("points count total sum tie negative minus calculate add-up zero round-winner"),
    ),
    Rule(
        "plague.abilities",
        _("Princess, Alchemist and Mercenary"),
        stated(
            "These three score as the guide card in the box says. The Alchemist and the Mercenary "
            "score their own points as well."
        ),
        assumed(
            "We have not seen that card, so the stand-in deck leaves them out. A deck of your own "
            "can give any top card a bonus per pile, per plagued pile or per pile of a colour."
        ),
        example=Example(
            _("In our invented example deck, the Princess scores 2 for each of Ana's three piles."),
            "play B7, play B2",
            "play B1",
            setup=hands("B7", "B2", "B1", tops=["G10 P2", "B3", "G8"]),
            options={"deck": "example"},
        ),
        keywords=_("bonus ability abilities special guide effect power-card"),
    ),
    Rule(
        "plague.end",
        _("Winning the game"),
        stated("Agree beforehand whether you play for rounds or for points."),
        stated("For rounds: the first to win three wins the game."),
        stated("For points: the first to reach 50 wins the game."),
        assumed("If several get there at once, most points wins; if still level, they share."),
        example=Example(
            _("Ben wins his third round, and with it the game."),
            "play R4, play R6",
            "play R2",
            setup=hands("R4", "R6", "R2", rounds_won=[1, 2, 0], scores=[31, 40, 22]),
        ),
        keywords=_("end over finish goal fifty three tie long many aim 50 target many-rounds"),
    ),
)
