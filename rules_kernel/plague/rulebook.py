"""The rules of Plague in words, each with an example that the kernel plays."""

from typing import Any

from rules_kernel.rulebook import Clause, Example, Kind, Rule
from rules_kernel.text import _


def hands(*names: str, **more: Any) -> dict[str, Any]:
    return {"hands": list(names), **more}


RULEBOOK = (
    Rule(
        "plague.deck",
        _("The cards"),
        (
            Clause(
                _(
                    "There are 36 cards: red trumpets, green flowers, blue shells, purple "
                    "plagues, one Priest and one Fortress."
                )
            ),
            Clause(_("A card's power, top left, wins tricks. Its points, bottom right, score.")),
            Clause(
                _(
                    "Plague 4 is worth -4 and the Priest 0. The Fortress is worth 2, 5 or 9 "
                    "with two, three or four players."
                )
            ),
            Clause(
                _(
                    "Our rulebook lists no other card, so we invented a stand-in deck: each "
                    "colour runs from 1 to 10 and is worth 11 minus its power, and plagues 1 to 4 "
                    "cost their power. If you own the box, you can enter the real cards."
                ),
                Kind.ASSUMED,
            ),
        ),
        Example(
            _("The stand-in deck stops at 10, so there is no red 11."),
            moves="play R11",
            setup=hands("R1 G10 P4 Priest Fortress", "R5 G2 B3 B7 P1", "R9 G4 G6 B1 B8"),
        ),
        _("deck stand-in box value power points suits colours setup"),
    ),
    Rule(
        "plague.deal",
        _("Dealing"),
        (
            Clause(
                _(
                    "Deal 15 cards each to two players, 12 to three or 9 to four. Nobody looks "
                    "at any that are left over."
                )
            ),
            Clause(
                _("The player on the dealer's left leads. Whoever wins a trick leads the next.")
            ),
            Clause(_("The player with the highest score deals the next round.")),
            Clause(
                _("The running total counts; a tie goes to the first from the last dealer on."),
                Kind.ASSUMED,
            ),
        ),
        Example(
            _("Cy ends the round with the highest total, and so deals the next."),
            "play R4, play R6",
            "play R7",
            setup=hands("R4", "R6", "R7"),
        ),
        _("start begin setup shuffle hand size many cards players first dealer"),
    ),
    Rule(
        "plague.lead",
        _("Leading"),
        (
            Clause(_("To lead is to play a trick's first card. Lead any colour, or the Fortress.")),
            Clause(_("Lead a plague only when you have no other card that may be led.")),
            Clause(_("The Priest may lead once a plague has been played."), Kind.ASSUMED),
        ),
        Example(
            _("Ana still has a red card, so she may not lead her plague."),
            moves="play P2",
            setup=hands("R4 P2", "R6 G2", "B2 G3"),
        ),
        _("first card open start trick"),
    ),
    Rule(
        "plague.follow",
        _("Following suit"),
        (
            Clause(_("The trick's first red, green or blue card sets the suit.")),
            Clause(_("If you hold that colour, you must play it.")),
            Clause(_("If you do not, play another colour, the Fortress or a plague.")),
            Clause(
                _("When the Fortress or the Priest leads, you are free until a colour is played."),
                Kind.ASSUMED,
            ),
        ),
        Example(
            _("Ben has no red and may play his plague. Cy has a red, so may not play blue."),
            "play R4",
            "play P2, play B2",
            setup=hands("R4 G1", "G2 P2", "R6 B2"),
        ),
        _("colour color must same discard void cannot"),
    ),
    Rule(
        "plague.plague_led",
        _("When a plague is led"),
        (
            Clause(_("If a plague is led and you hold a plague, you must play one.")),
            Clause(_("If you hold none, follow suit as usual: the first colour played sets it.")),
        ),
        Example(
            _("Ben has no plague and plays blue. Cy has one, so may not follow with blue."),
            "play P4",
            "play B5, play B8",
            setup=hands("P4 P1", "B5 R1", "B8 P2"),
        ),
        _("purple skull first leads"),
    ),
    Rule(
        "plague.priest",
        _("The Priest"),
        (
            Clause(_("After any plague, you may play the Priest even if you could follow suit.")),
            Clause(
                _("The plague must be from this round, and may be in this very trick."),
                Kind.ASSUMED,
            ),
            Clause(_("As your last card, the Priest needs no plague."), Kind.ASSUMED),
            Clause(_("The Priest beats everything except a Fortress that holds.")),
        ),
        Example(
            _("Ben's plague frees the Priest, which Cy plays although holding a red."),
            "play R9",
            "play P3, play Priest",
            setup=hands("R9 G1", "P3 G2", "R2 Priest"),
        ),
        _("special any time"),
    ),
    Rule(
        "plague.cure",
        _("Curing a plague"),
        (
            Clause(
                _(
                    "Win a trick with the Priest, and you may put that pile on a plagued pile "
                    "that you won earlier this round. That plague no longer counts."
                )
            ),
            Clause(
                _("Here your worst plague is always the one cured, and the two piles become one."),
                Kind.ASSUMED,
            ),
        ),
        Example(
            _("Ana has won plagues 1 and 4. Her Priest cures the 4."),
            "play Priest, play R6",
            "play R8",
            setup=hands("Priest G1", "R6 G2", "R8 G3", tops=["P1 P4", "", ""]),
        ),
        _("heal cover cancel remove rid priest"),
    ),
    Rule(
        "plague.fortress",
        _("The Fortress"),
        (
            Clause(
                _(
                    "The Fortress has no power. It wins if the other cards are all even or all "
                    "odd, and otherwise loses. So it is safest as a trick's last card."
                )
            ),
            Clause(
                _("Plagues' numbers count. The Priest has no number, and is left out."),
                Kind.ASSUMED,
            ),
            Clause(
                _("Unless you lead it, you may play it only when you cannot follow."),
                Kind.ASSUMED,
                ("fortress_any_time", False),
            ),
            Clause(
                _("You may play it even when you could follow."),
                Kind.ASSUMED,
                ("fortress_any_time", True),
            ),
        ),
        Example(
            _("10 and 4 are both even, so Cy's Fortress wins."),
            moves="play R10, play R4, play Fortress",
            setup=hands("R10 G1", "R4 G2", "Fortress G3"),
        ),
        _("castle tower even odd parity special"),
    ),
    Rule(
        "plague.trick",
        _("Winning a trick"),
        (
            Clause(_("Red beats green, green beats blue, and blue beats red.")),
            Clause(
                _("If anyone played the colour that beats the suit, the highest of those wins.")
            ),
            Clause(_("Otherwise the highest card of the suit wins. The third colour never does.")),
            Clause(_("A plague wins only if no colour was played; then the highest plague does.")),
        ),
        Example(
            _("Red is the suit. Blue beats red, so the 3 wins; green has no power here."),
            moves="play R6, play B3, play G8",
            setup=hands("R6 G1", "B3 G2", "G8 G3"),
        ),
        _("beats trump overtake highest cycle rock paper scissors take"),
    ),
    Rule(
        "plague.top_card",
        _("The top card"),
        (
            Clause(_("The winner keeps the trick as a pile, with the winning card on top.")),
            Clause(
                _("If it holds a plague, the strongest plague goes on top, even over a Fortress.")
            ),
            Clause(_("A winning Priest stays on top, plague or no plague.")),
        ),
        Example(
            _("Ana wins the trick, but Ben's plague goes on top of it."),
            moves="play R9, play P3, play R2",
            setup=hands("R9 G1", "P3 G2", "R2 G3"),
        ),
        _("pile stack plagued negative minus"),
    ),
    Rule(
        "plague.score",
        _("Scoring a round"),
        (
            Clause(_("When the hands are empty, add up the points on your piles' top cards.")),
            Clause(_("The total may be below zero. The highest wins the round.")),
            Clause(_("Players who tie all win the round."), Kind.ASSUMED),
        ),
        Example(
            _("The last trick. Ana has most piles, but Ben's are worth more."),
            "play R4, play R6",
            "play R2",
            setup=hands("R4", "R6", "R2", tops=["G10 B9 P2", "B3", "G8"]),
        ),
        _("points count total sum tie"),
    ),
    Rule(
        "plague.abilities",
        _("Princess, Alchemist and Mercenary"),
        (
            Clause(
                _(
                    "These three score as the guide card in the box says. The Alchemist and the "
                    "Mercenary score their own points as well."
                )
            ),
            Clause(
                _(
                    "We have not seen that card, so the stand-in deck leaves them out. A deck of "
                    "your own can give any top card a bonus per pile, per plagued pile or per "
                    "pile of a colour."
                ),
                Kind.ASSUMED,
            ),
        ),
        Example(
            _("In our invented example deck, the Princess scores 2 for each of Ana's three piles."),
            "play B7, play B2",
            "play B1",
            setup=hands("B7", "B2", "B1", tops=["G10 P2", "B3", "G8"]),
            options={"deck": "example"},
        ),
        _("bonus ability abilities special guide"),
    ),
    Rule(
        "plague.end",
        _("Winning the game"),
        (
            Clause(_("Agree beforehand whether you play for rounds or for points.")),
            Clause(_("For rounds: the first to win three wins the game.")),
            Clause(_("For points: the first to reach 50 wins the game.")),
            Clause(
                _("If several get there at once, most points wins; if still level, they share."),
                Kind.ASSUMED,
            ),
        ),
        Example(
            _("Ben wins his third round, and with it the game."),
            "play R4, play R6",
            "play R2",
            setup=hands("R4", "R6", "R2", rounds_won=[1, 2, 0], scores=[31, 40, 22]),
        ),
        _("end over finish goal fifty three tie"),
    ),
)
