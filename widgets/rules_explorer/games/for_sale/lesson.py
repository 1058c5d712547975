"""The tasks, questions and worked examples of For Sale, for each edition. The learner is Ana."""

from typing import Any

from rules_explorer.explorer.kit import Pointer, Question, Task
from rules_kernel.for_sale.rulebook import BOUGHT, DEAL
from rules_kernel.rulebook import Example
from rules_kernel.text import Text, _, pgettext

YES, NO = 0, 1
CY_FIRST = {"first": "Cy"}  # so Cy is the seller, and Ana bids first
NEXT_ROUND = ("for_sale.next_seller", "for_sale.setup")
ALL_AT_ONCE = {"edition": "published"}
BOUGHT_EIGHT = {
    "properties": [
        [3, 5, 9, 13, 17, 19, 22, 28],
        [1, 6, 8, 11, 16, 20, 24, 26],
        [2, 4, 7, 12, 15, 21, 23, 30],
    ],
    "coins": [2, 5, 3],
}


def published(caption: Text, before: str = "", moves: str = "", **setup: Any) -> Example:
    return Example(caption, before, moves, setup=setup, options=ALL_AT_ONCE)


def last_sale(options: dict[str, str]) -> dict[str, Any]:
    """Ana has 28 left, and five coins more than Ben, who is ahead on cheques."""
    cheques = [[0, 7, 10], [8, 9, 12], [4, 6, 8]]
    if options:
        more = [[2, 5, 11, 13], [3, 4, 10, 14], [0, 6, 7, 11]]
        cheques = [early + late for early, late in zip(cheques, more, strict=True)]
    return {"properties": [[28], [20], [12]], "cheques": cheques, "coins": [6, 1, 3]}


def _selling_tasks(bought: dict[str, Any], options: dict[str, str]) -> tuple[Task, ...]:
    return (
        Task(
            _("Sell"),
            Example(
                _("The buying is over, so now sell your best property to try for the 15."),
                "cheque 0, cheque 8, cheque 15",
                "sell 24, sell 12",
                setup=bought,
                options=options,
            ),
            "sell 28",
            rule="for_sale.sell",
            lit=("cheque *",),
            praise=_(
                "All choose in secret, and the highest property takes the highest cheque. "
                "You were lucky that Cy kept the 30."
            ),
            retry=_("Ben's 24 was higher. Only your 28 beats it."),
            stop_before=NEXT_ROUND,
        ),
        Task(
            pgettext("for later", "Save"),
            Example(
                _("These cheques are nearly equal, so get rid of your worst property."),
                "cheque 9, cheque 10, cheque 11",
                "sell 11, sell 15",
                setup=bought,
                options=options,
            ),
            "sell 3",
            rule="for_sale.sell",
            praise=_("Coming last cost you only 2, and your good properties are kept for later."),
            retry=_("Even the lowest cheque is a 9. Use your 3, and keep the better ones."),
            stop_before=NEXT_ROUND,
        ),
        Task(
            _("Win"),
            Example(
                _("Sell your last property, and see who ends up richest."),
                "cheque 3, cheque 5, cheque 15",
                "sell 20, sell 12",
                setup=last_sale(options),
                options=options,
            ),
            "sell 28",
            rule="for_sale.end",
            lit=("choose *",),
            praise=_("Ben has more in cheques, but the coins that you did not spend count too."),
            retry=_("Tap your 28."),
        ),
    )


def _selling_questions(bought: dict[str, Any], options: dict[str, str]) -> tuple[Question, ...]:
    cheques = "cheque 0, cheque 8, cheque 15"
    return (
        Question(
            Example(
                _("The cheques look poor. May Ana skip this sale?"),
                "cheque 0, cheque 0, cheque 2",
                "pass",
                setup=bought,
                options=options,
            ),
            _("Everyone sells exactly one property in every sale."),
        ),
        Question(
            Example(
                _("Ana sells her 9, Ben his 6 and Cy a 2. Does Ana's little 9 get the 15?"),
                cheques,
                "sell 9, sell 6, sell 2",
                setup=bought,
                options=options,
            ),
            _("Only the order counts. The highest takes the best cheque, however low it is."),
            lambda state: YES if 15 in state.cheques[0] else NO,
            stop_before=NEXT_ROUND,
        ),
    )


TOUR = (
    Pointer(
        ("seat 0",),
        _("Your goal: end with the most money."),
        _("You are Ana. You buy properties with these coins, and later sell them for cheques."),
    ),
    Pointer(
        ("property *",),
        _("These properties are for sale, one for each player."),
        _("They go from 1, a tent, to 30, a castle. A higher one will fetch a better cheque."),
    ),
    Pointer(
        ("button less", "button bid", "button more"),
        _("You get a property by bidding coins."),
        _("Set your bid with -1 and +1, and then press Bid. Coins that you keep count at the end."),
    ),
)

SELLER_TASKS = (
    Task(
        _("Bid"),
        Example(
            _("Cy is auctioning property 28, a very good one, so bid 3 coins for it."),
            f"{DEAL}, offer 28",
            "bid 4, pass",
            setup=CY_FIRST,
        ),
        "bid 3",
        rule="for_sale.bid",
        tour=TOUR,
        lit=("button less", "button bid", "button more"),
        praise=_(
            "The bidding goes round and round, and each bid must beat the last. "
            "We draw lots for who opens the game's first auction."
        ),
        retry=_("This task asks for 3: press +1 twice, then Bid."),
    ),
    Task(
        _("Buy"),
        Example(
            _("Ben has bid 4 and Cy is out, so bid more than Ben to win the 28."),
            f"{DEAL}, offer 28, bid 3, bid 4, pass",
            "pass",
            setup=CY_FIRST,
        ),
        "bid 5",
        rule="for_sale.pay",
        lit=("bid 1",),
        praise=_("The last bidder left pays the seller. With a property, you sit out this round."),
        retry=_("Passing puts you out of this auction. Bid 5 or more."),
        judge=lambda state, moves: 28 in state.properties[0],
        stop_before=NEXT_ROUND,
    ),
    Task(
        _("Pass"),
        Example(
            _("Ben's 11 coins are too much for a middling 12, so pass."),
            f"{DEAL}, offer 12, bid 2, bid 11, pass",
            "pass",
            setup=CY_FIRST,
        ),
        "pass",
        rule="for_sale.bid",
        lit=("button pass",),
        praise=_("Passing is free, even after you have bid. Coins you keep count at the end."),
        retry=_("That is most of your coins, for a middling property. Press Pass."),
        stop_before=NEXT_ROUND,
    ),
    Task(
        _("Offer"),
        Example(
            _("You are the seller, so auction the 28, and then pass and collect the price."),
            DEAL,
            "bid 4, bid 7, pass",
        ),
        "offer 28, pass",
        rule="for_sale.pay",
        lit=("choose *",),
        praise=_(
            "The buyer pays the seller, and then the next player on the left sells. "
            "Who sells first in a game is decided by lot."
        ),
        retry=_("Tap the 28. When the bidding comes round to you, press Pass."),
        stop_before=NEXT_ROUND,
    ),
    Task(
        _("Leftover"),
        Example(
            _("Ben has bought already, so pass on the 12 and see what is left for you."),
            f"{DEAL}, offer 28, bid 6, pass, pass, offer 12",
            "pass",
        ),
        "pass",
        rule="for_sale.one_each",
        lit=("button pass",),
        praise=_(
            "Nobody bid, so the seller got the 12 free. The last property is free too: one each!"
        ),
        retry=_("That would work in a game. This once, press Pass."),
        stop_before=NEXT_ROUND,
    ),
    *_selling_tasks(BOUGHT, {}),
)

PUBLISHED_TASKS = (
    Task(
        _("Bid"),
        published(
            _("The last player still bidding gets the best property, so open with 3 coins."),
            DEAL,
            "bid 4, bid 5",
        ),
        "bid 3",
        rule="for_sale.published",
        tour=TOUR,
        lit=("button less", "button bid", "button more"),
        praise=_("The bidding goes round and round, and each bid must beat the last."),
        retry=_("This task asks for 3: press +1 twice, then Bid."),
    ),
    Task(
        _("Pass"),
        published(
            _("You bid 4, but now the bidding has reached 12, so pass."),
            f"{DEAL}, bid 4, bid 9, bid 12",
        ),
        "pass",
        rule="for_sale.published",
        lit=("button pass",),
        praise=_("If you pass, you take the lowest property left and pay only half of your bid."),
        retry=_("That is most of your coins, with seven more rounds to come. Press Pass."),
    ),
    Task(
        _("Buy"),
        published(
            _("Cy has passed and Ben has bid 4, so bid more than Ben to win the 28."),
            f"{DEAL}, bid 3, bid 4, pass",
            "pass",
        ),
        "bid 5",
        rule="for_sale.published",
        lit=("bid 1",),
        praise=_(
            "The last one left takes the best property, pays in full, and opens the next round."
        ),
        retry=_("Passing gave you the 12. For the 28, bid 5 or more."),
        judge=lambda state, moves: 28 in state.properties[0],
        stop_before=NEXT_ROUND,
    ),
    Task(
        _("Free"),
        published(
            _("These properties are nearly equal, so pass at once and take one free."),
            "property 20, property 21, property 23",
        ),
        "pass",
        rule="for_sale.published",
        lit=("property *",),
        praise=_("With no bid there is nothing to pay. Coins that you keep count at the end."),
        retry=_("The 23 is hardly better than the 20. Keep your coins, and press Pass."),
    ),
    *_selling_tasks(BOUGHT_EIGHT, ALL_AT_ONCE),
)

SELLER_QUESTIONS = (
    Question(
        Example(_("Ana is the seller. May she start by bidding 1 herself?"), DEAL, "bid 1"),
        _("She picks a property, and the player on her left speaks first."),
    ),
    Question(
        Example(
            _("Ben and Cy have bid. May Ana, the seller, bid too?"),
            f"{DEAL}, offer 28, bid 1, bid 3",
            "bid 4",
        ),
        _("The seller needs a property like everyone else, and may bid when the turn comes round."),
    ),
    Question(
        Example(_("Ben has bid 3. May Cy bid 3 as well?"), f"{DEAL}, offer 28, bid 3", "bid 3"),
        _("Each bid must be higher than the last."),
    ),
    Question(
        Example(_("Ben has 20 coins. May he bid all 20?"), f"{DEAL}, offer 28", "bid 20"),
        _("All, but no more. Even with no coins left, he will get a property in every round."),
    ),
    Question(
        Example(
            _("Ben bid 4 and was outbid. If he passes now, does he lose any coins?"),
            f"{DEAL}, offer 28, bid 4, bid 6, pass",
            "pass",
        ),
        _("Only the winner pays. In the published rules, he would lose half of his bid."),
        lambda state: YES if state.coins[1] < 20 else NO,
        stop_before=NEXT_ROUND,
    ),
    Question(
        Example(
            _("Ana offered the poor 5, and Ben passed. If Cy passes too, must Ana keep it?"),
            f"{DEAL}, offer 5, pass",
            "pass",
        ),
        _("If nobody bids, the seller takes it, and that is her property for the round."),
        lambda state: YES if 5 in state.properties[0] else NO,
        stop_before=NEXT_ROUND,
    ),
    *_selling_questions(BOUGHT, {}),
)

PUBLISHED_QUESTIONS = (
    Question(
        published(_("Ana opens the round. May she pass without bidding?"), DEAL, "pass"),
        _("She takes the lowest property, and pays nothing."),
    ),
    Question(
        published(_("Ana has bid 3. May Ben bid 3 as well?"), f"{DEAL}, bid 3", "bid 3"),
        _("Each bid must be higher than the last."),
    ),
    Question(
        published(_("Ana has 18 coins. May she bid 19, and pay later?"), DEAL, "bid 19"),
        _("She may bid all that she has, but no more."),
    ),
    Question(
        published(
            _("Ana bid 5 and now passes. How many coins does that cost her?"),
            f"{DEAL}, bid 5, bid 6, bid 7",
            "pass",
        ),
        _("She gets half of 5 back, rounded down to 2, so it costs 3. Some printings round up."),
        lambda state: (0, 3, 5).index(18 - state.coins[0]),
        (_("0"), _("3"), _("5")),
    ),
    Question(
        published(
            _("Cy has bid 6. If Ben passes, does Cy get half of it back too?"),
            f"{DEAL}, bid 2, bid 4, bid 6, pass",
            "pass",
        ),
        _("The last one left pays in full. That is the price of the best property."),
        lambda state: YES if state.coins[2] > 12 else NO,
        stop_before=NEXT_ROUND,
    ),
    *_selling_questions(BOUGHT_EIGHT, ALL_AT_ONCE),
)

FOUR = ("Ali", "Bahram", "Sima", "Dariush")
FOUR_CARDS = "property 5, property 12, property 20, property 28"
SELLER_EXAMPLES = {
    "auction": Example(
        _("The rulebook's auction"),
        FOUR_CARDS,
        "offer 12, bid 1, bid 3, bid 5, bid 7, pass, bid 12, pass, pass",
        FOUR,
    ),
    "sale": Example(
        _("The rulebook's sale"),
        "cheque 0, cheque 5, cheque 10, cheque 15",
        "sell 28, sell 20, sell 12, sell 5",
        FOUR,
        {"properties": [[1, 2, 3, 28], [4, 6, 7, 20], [8, 9, 10, 12], [5, 11, 13, 14]]},
    ),
}
PUBLISHED_EXAMPLES = {
    "auction": Example(
        _("One auction for four properties"),
        FOUR_CARDS,
        "bid 1, bid 3, bid 5, bid 7, pass, pass, bid 8, pass",
        FOUR,
        options=ALL_AT_ONCE,
    ),
    "sale": Example(
        _("The rulebook's sale"),
        "cheque 0, cheque 5, cheque 10, cheque 15",
        "sell 28, sell 20, sell 12, sell 5",
        FOUR,
        {
            "properties": [
                [1, 2, 3, 15, 19, 24, 28],
                [4, 6, 7, 16, 20, 21, 25],
                [8, 9, 10, 12, 17, 22, 26],
                [5, 11, 13, 14, 18, 23, 27],
            ]
        },
        ALL_AT_ONCE,
    ),
}
PUBLISHED_RULE_EXAMPLES = {
    "for_sale.setup": published(_("Three players, so three properties are turned up."), "", DEAL),
    "for_sale.bid": published(
        _("The bids go round, and Ana cannot bid more than her 18 coins."),
        DEAL,
        "bid 2, bid 5, bid 6, bid 19",
    ),
    "for_sale.sell": published(
        _("Only the order counts: the 28 takes 15, the 20 takes 8 and the 2 takes 0."),
        "cheque 0, cheque 8, cheque 15",
        "sell 28, sell 20, sell 2",
        **BOUGHT_EIGHT,
    ),
    "for_sale.end": published(
        _("The last sale, and then the count."),
        "cheque 3, cheque 5, cheque 15",
        "sell 28, sell 20, sell 12",
        **last_sale(ALL_AT_ONCE),
    ),
}
