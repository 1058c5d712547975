"""The rules of Escape from the Fire in words, each with an example that the kernel plays."""

from rules_kernel.fire.pieces import BONUS, BOX, PACT_PRICE
from rules_kernel.rulebook import Example, Rule, assumed, house, published, stated
from rules_kernel.text import _

OVEN, DOUBLE, PRICE = ("oven", BOX), ("double_pay", True), ("pact_price", PACT_PRICE)
HAUL, COALS = ("haul_bonus", BONUS), ("coals_bonus", BONUS)

BETS = "bet 100, bet 60, bet 120"
BUST = "draw, coal devil"
ANA_HAS_100 = f"{BETS}, draw, coal 50, draw, coal 50, stop"

RULEBOOK = (
    Rule(
        "fire.setup",
        _("Setting up"),
        stated(
            "Two to six can play. Mix all 48 coals, and spread them face down on the oven.",
            box=OVEN,
        ),
        house("Two to six can play. Mix these coals face down on the oven: {oven}.", box=OVEN),
        stated("Everyone picks a colour, and stands that pawn on 200."),
        stated("Each player starts with 200 in chips: one 100, one 50, two 20s and one 10."),
        stated("Chips are worth 10, 20, 50, 100, 200, 500 or 1000; the bank gives change."),
        stated("The spare chips are the bank. Let one player look after it."),
        assumed("The bank never runs out of chips."),
        stated("Whoever has the reddest cheeks goes first."),
        example=Example(_("Everyone starts with 200, so Ana cannot bet 210."), moves="bet 210"),
        keywords=_(
            "start begin beginning money many players prepare box youngest banker starting "
            "initial set-up exchange smaller change-chips bank-empty go-first"
        ),
    ),
    Rule(
        "fire.oven",
        _("The oven"),
        stated(
            "48 coals lie face down in the oven: two worth 100, three 75, seven 50, nine 25, nine "
            "20 and nine 10. The other nine are devils.",
            box=OVEN,
        ),
        house("These coals lie face down in a full oven: {oven}.", box=OVEN),
        stated("A drawn coal stays out, even in later rounds, until the oven is refilled."),
        example=Example(
            _("Both 100s have been drawn, so a third cannot come."),
            BETS,
            "draw, coal 100, draw, coal 100, draw, coal 100",
        ),
        keywords=_("coals many values furnace tokens devils count odds contents bag denominations"),
    ),
    Rule(
        "fire.phases",
        _("A round"),
        stated("A round has four phases: bet, draw coals, score, and move the pawns."),
        stated("After each round, the next player to the left goes first."),
        example=Example(
            _("Ana went first in round 1, so Ben goes first in round 2."),
            f"{ANA_HAS_100}, {BUST}",
            BUST,
        ),
        keywords=_(
            "order turn starts next clockwise goes first sequence steps direction rotate "
            "second-round"
        ),
    ),
    Rule(
        "fire.bet",
        _("Betting"),
        stated(
            "Bet on the best haul that anyone will draw this round. The chips that you stake are "
            "also your guess: staking 100 says “someone will get 100 or more”."
        ),
        stated("All bet in secret, then show together."),
        stated(
            "At a table, hide your stake in your fist, then lay it apart from your other chips."
        ),
        stated("A bet is a multiple of 10, and no more than you own."),
        stated("With no chips you bet nothing, and still draw coals."),
        published("Anyone may bet 0."),
        example=Example(_("Three secret bets, then all are shown."), moves=BETS),
        keywords=_(
            "stake wager zero nothing broke minimum maximum fist run out chips limit all-in "
            "change reveal simultaneously same-time guess predict amount multiple bankrupt "
            "eliminated increments"
        ),
    ),
    Rule(
        "fire.draw",
        _("Drawing coals"),
        stated("Everyone gets one turn at the oven, and must draw at least one coal."),
        stated("After each coal, draw again or stop."),
        stated("When you stop, your coals added up are your haul."),
        stated("Call out your haul, and keep its coals in front of you until the round is over."),
        example=Example(
            _("Ana draws twice and stops with a haul of 75."),
            BETS,
            "draw, coal 50, draw, coal 25, stop",
        ),
        keywords=_(
            "stop pass skip haul take pull continue quit-turn flip turn-over keep-going enough "
            "maximum limit bank-haul add-up"
        ),
    ),
    Rule(
        "fire.devil",
        _("Drawing a devil"),
        stated("A devil ends your turn. You keep no coals and have no haul."),
        stated("Your bet still stands: someone else's haul can win it for you."),
        example=Example(
            _("Ana loses her 75 to a devil, but not her bet."), f"{BETS}, draw, coal 75", BUST
        ),
        keywords=_("bust burn demon red lose first-coal wipe lose-coals hit"),
    ),
    Rule(
        "fire.empty_oven",
        _("An empty oven"),
        stated("If you draw the last coal, your turn ends."),
        assumed("You keep your haul as if you had stopped, unless that coal is a devil."),
        stated("Those who were still to draw get no coals this round."),
        example=Example(
            _("Ana takes the last two coals, so Ben and Cy do not draw."),
            "bet 70, bet 80, bet 10",
            "draw, coal 50, draw, coal 25",
            setup={"oven": {"50": 1, "25": 1}},
        ),
        keywords=_("last coal runs none left run-out out-coals miss-turn middle"),
    ),
    Rule(
        "fire.bet_result",
        _("Winning or losing a bet"),
        stated("Your bet wins if the round's best haul, by anyone, is at least your bet."),
        stated("If it wins, you keep your stake and the bank pays you as much again."),
        stated("If it loses, your stake goes to the bank."),
        example=Example(
            _("The best haul is 100: the bets of 100 and 60 win, and 120 loses."),
            f"{ANA_HAS_100}, {BUST}",
            BUST,
        ),
        keywords=_(
            "score scoring lose payout exactly equal settle count enough reach correct wrong "
            "fail miss short higher overshoot less nobody stake-back"
        ),
    ),
    Rule(
        "fire.double",
        _("Double pay for the highest bet"),
        stated("If the highest bet wins, the bank pays it twice its stake.", box=DOUBLE),
        stated("If the highest bet loses, nobody is paid double.", box=DOUBLE),
        published("Bets that tie for highest are all paid double.", box=DOUBLE),
        house("The highest bet is paid like any other.", box=DOUBLE),
        example=Example(
            _("Cy's 120 is the highest bet and wins, so Cy is paid 240."),
            f"{BETS}, {BUST}, {BUST}, draw, coal 100, draw, coal 20",
            "stop",
        ),
        keywords=_("twice tie same biggest top bidder second-highest triple 2x"),
    ),
    Rule(
        "fire.bonus_value",
        _("Bonus for the best haul"),
        stated("The best haul earns 50, even if that player's bet lost.", box=HAUL),
        stated("Players who tie get 50 each.", box=HAUL),
        house("The best haul earns {haul_bonus}, and so does each that ties with it.", box=HAUL),
        assumed("If nobody has a haul, nobody gets it."),
        example=Example(
            _("Ana and Cy tie with 100, and get 50 each."),
            f"{ANA_HAS_100}, {BUST}, draw, coal 100",
            "stop",
        ),
        keywords=_("prize reward tie bust nobody everybody extra 50 most-valuable value"),
    ),
    Rule(
        "fire.bonus_pieces",
        _("Bonus for the most coals"),
        stated("Keeping the most coals earns 50, whatever they are worth.", box=COALS),
        stated("Players who tie get 50 each, and one player can take both bonuses.", box=COALS),
        house("Keeping the most coals earns {coals_bonus}, for each player who ties.", box=COALS),
        assumed("If nobody kept a coal, nobody gets it."),
        example=Example(
            _("Cy's three small coals outnumber Ana's two large ones."),
            f"{ANA_HAS_100}, {BUST}, draw, coal 10, draw, coal 10, draw, coal 20",
            "stop",
        ),
        keywords=_("prize reward tie number count extra 50 pieces both-bonuses"),
    ),
    Rule(
        "fire.track",
        _("Moving the pawns"),
        stated(
            "Count your chips in secret. Put your pawn on the mark with exactly that number, or "
            "else on the space between two marks."
        ),
        stated("A mark is a space of its own: a pawn on 300 is behind one between 300 and 500."),
        stated("The first space is 0-50. Here the marks are {track}."),
        assumed("The rulebook shows no marks between 500 and 1600; 800 and 1200 are our guess."),
        example=Example(
            _("Ana ends the round with 400, so her pawn stands between 300 and 500."),
            f"{ANA_HAS_100}, {BUST}",
            BUST,
        ),
        keywords=_(
            "board space position figure meeple look money total marker scoreboard between "
            "advance backwards ahead wealth total-secret"
        ),
    ),
    Rule(
        "fire.pact",
        _("A pact with the devil"),
        stated(
            "If your pawn is alone at the back, or on 0-50, you have a pact with the devil for the "
            "whole next round: you are paid when others draw a devil."
        ),
        stated("While you have a pact, everyone may see your chips."),
        assumed(
            "Players who share 0-50 all have a pact. The rulebook's rule says so, though its "
            "example says otherwise.",
            when=("shared_lowest_pact", True),
        ),
        assumed(
            "But players who share 0-50 have no pact, as in the rulebook's example.",
            when=("shared_lowest_pact", False),
        ),
        example=Example(
            _("Cy loses a bet, falls behind alone, and gets a pact."),
            f"{ANA_HAS_100}, {BUST}",
            BUST,
        ),
        keywords=_(
            "deal last behind poorest secret hidden see chips look money last-place trailing "
            "losing back-track contract lowest tie"
        ),
    ),
    Rule(
        "fire.pact_payment",
        _("Paying a pact"),
        published(
            "If you draw a devil, pay 50 at once to each other player with a pact.", box=PRICE
        ),
        stated(
            "You may not pay with chips that you staked. With under 50 unstaked, you pay nothing "
            "and the bank pays instead.",
            box=PRICE,
        ),
        assumed("The bank also pays if you have 50 but cannot pay everyone.", box=PRICE),
        house(
            "If you draw a devil, pay {pact_price} at once to each other player with a pact. If "
            "your unstaked chips cannot pay them all, the bank pays instead.",
            box=PRICE,
        ),
        example=Example(
            _("Ana staked nearly everything, so the bank pays for her. Ben pays for himself."),
            "bet 280, bet 100, bet 0",
            f"{BUST}, {BUST}",
            setup={"chips": [300, 300, 100]},
        ),
        keywords=_("fine penalty afford cannot owe 50 devil-pay pay-devil holder staked"),
    ),
    Rule(
        "fire.refill",
        _("Refilling the oven"),
        stated("The coals drawn in a round go face down beside the board."),
        stated(
            "After a round, if the coals left fit in the oven's mouth, all 48 go back.", box=OVEN
        ),
        house("After a round, if the coals left fit in the oven's mouth, all go back.", box=OVEN),
        assumed("On a screen, “fit” means {refill_at} coals or fewer."),
        example=Example(
            _("Few coals are left after this round, so the oven is refilled."),
            f"{ANA_HAS_100}, {BUST}",
            BUST,
            setup={"oven": {"50": 4, "25": 4, "20": 4, "10": 4, "devil": 4}},
        ),
        keywords=_(
            "shuffle reshuffle put back return reset mouth empty-rounds used discarded mix remix "
            "restock"
        ),
    ),
    Rule(
        "fire.end",
        _("The end of the game"),
        stated("The game ends after a round in which someone has {goal} or more in chips."),
        stated("Whoever has the most chips wins."),
        assumed("Players who tie share the win."),
        example=Example(
            _("Ana passes 1600, and the game ends with the round."),
            f"{ANA_HAS_100}, {BUST}",
            BUST,
            setup={"chips": [1450, 900, 900]},
        ),
        keywords=_(
            "winner win goal finish over tie stop reach aim 1600 richest immediately many-rounds "
            "long-game"
        ),
    ),
)
