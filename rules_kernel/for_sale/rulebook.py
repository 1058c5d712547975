"""The rules of For Sale in words, each with an example that the kernel plays."""

from rules_kernel.rulebook import Clause, Example, Kind, Rule
from rules_kernel.text import _

SELLER = ("edition", "auctioneer")
ALL_AT_ONCE = ("edition", "published")

DEAL = "property 5, property 12, property 28"
BOUGHT = {"properties": [[3, 9, 17, 28], [6, 11, 20, 24], [2, 12, 15, 30]], "coins": [9, 14, 11]}
LAST_SALE = {
    "properties": [[28], [20], [12]],
    "cheques": [[0, 7, 10], [4, 9, 12], [6, 8, 14]],
    "coins": [9, 14, 11],
}

RULEBOOK = (
    Rule(
        "for_sale.setup",
        _("Setting up"),
        (
            Clause(_("There are 30 properties, numbered from 1, the worst, to 30, the best.")),
            Clause(
                _("There are 30 cheques: two of 0, and two of each value from 2 to 15."),
                Kind.PUBLISHED,
            ),
            Clause(
                _("Everyone gets 20 coins. You play four rounds of buying, then four of selling."),
                when=SELLER,
            ),
            Clause(
                _(
                    "Everyone gets 18 coins, or 14 with five or six players. With 3, 4, 5 or 6 "
                    "players there are 8, 7, 6 or 5 rounds of buying, then as many of selling."
                ),
                Kind.PUBLISHED,
                ALL_AT_ONCE,
            ),
            Clause(
                _(
                    "Each round turns up as many cards as there are players: properties while "
                    "you buy, cheques while you sell."
                )
            ),
        ),
        Example(_("Three players, so three properties are turned up."), moves=DEAL),
        _("start begin money coins cards many players rounds prepare box deal checks"),
    ),
    Rule(
        "for_sale.offer",
        _("Offering a property"),
        (
            Clause(_("One player is the seller, and picks which property to auction next.")),
            Clause(_("The seller does not make the first bid.")),
        ),
        Example(_("Ana is the seller and picks the 12."), DEAL, "offer 12"),
        _("auctioneer choose pick lot house"),
        SELLER,
    ),
    Rule(
        "for_sale.bid",
        _("Bidding"),
        (
            Clause(
                _("Bidding starts on the seller's left and goes round. The seller may bid too."),
                when=SELLER,
            ),
            Clause(_("On your turn, bid or pass. A bid is at least 1, and higher than the last.")),
            Clause(_("You may bid all your coins, but no more. If that is too few, you pass.")),
            Clause(_("Once you pass, you are out of this auction.")),
        ),
        Example(
            _("The bids go round, and Ben cannot bid more than his 20 coins."),
            f"{DEAL}, offer 28",
            "bid 2, bid 5, bid 6, bid 21",
        ),
        _("raise pass afford broke no money purse minimum maximum rejoin again"),
    ),
    Rule(
        "for_sale.pay",
        _("Paying"),
        (
            Clause(_("When all but one have passed, that bidder takes the property.")),
            Clause(_("The winner pays their bid to the seller."), when=("pay_to", "seller")),
            Clause(
                _("A seller who wins their own auction pays the bank."),
                Kind.ASSUMED,
                ("pay_to", "seller"),
            ),
            Clause(_("The winner pays their bid to the bank."), Kind.PUBLISHED, ("pay_to", "bank")),
            Clause(_("Those who passed pay nothing, whatever they had bid.")),
        ),
        Example(
            _("Cy pays 5 to Ana, the seller. Ben bid 2 and pays nothing."),
            f"{DEAL}, offer 28",
            "bid 2, bid 5, pass, pass",
        ),
        _("price cost coins bank goes winner loser"),
        SELLER,
    ),
    Rule(
        "for_sale.no_bids",
        _("Nobody bids"),
        (Clause(_("If all the others pass without bidding, the seller gets the property free.")),),
        Example(_("Nobody wants the 5, so Ana is left with it."), f"{DEAL}, offer 5", "pass, pass"),
        _("everyone passes free unsold unwanted"),
        SELLER,
    ),
    Rule(
        "for_sale.one_each",
        _("One property each"),
        (
            Clause(_("Everyone ends each round with exactly one new property.")),
            Clause(_("Once you have yours, you sit out the round's other auctions."), Kind.ASSUMED),
            Clause(
                _("The last player takes the last property free, and counts as its seller."),
                Kind.ASSUMED,
            ),
        ),
        Example(
            _("Ben has the 28 and sits out. Ana wins the 12, which leaves the 5 for Cy."),
            f"{DEAL}, offer 28, bid 6, pass, pass",
            "offer 12, bid 1, pass",
        ),
        _("two second last leftover free sit out"),
        SELLER,
    ),
    Rule(
        "for_sale.next_seller",
        _("The next seller"),
        (
            Clause(_("After each auction, the job of seller moves on to the left.")),
            Clause(_("It skips anyone who already has a property this round."), Kind.ASSUMED),
            Clause(_("A new round starts on the left of the last seller."), Kind.ASSUMED),
        ),
        Example(
            _("Ben has just bought, so the job skips him and goes to Cy."),
            f"{DEAL}, offer 28, bid 6, pass",
            "pass",
        ),
        _("order turn clockwise auctioneer starts"),
        SELLER,
    ),
    Rule(
        "for_sale.published",
        _("The published auction"),
        (
            Clause(
                _(
                    "There is no seller. One auction hands out all the round's properties: "
                    "from the opener on, each player raises the bid or passes."
                ),
                Kind.PUBLISHED,
            ),
            Clause(_("If you pass, take the lowest property on the table."), Kind.PUBLISHED),
            Clause(
                _("You get back half of your bid, rounded down, and the rest goes to the bank."),
                Kind.PUBLISHED,
                ("refund", "down"),
            ),
            Clause(
                _("You get back half of your bid, rounded up, and the rest goes to the bank."),
                Kind.PUBLISHED,
                ("refund", "up"),
            ),
            Clause(
                _(
                    "The last player left takes the highest property, pays their whole bid to "
                    "the bank, and opens the next round."
                ),
                Kind.PUBLISHED,
            ),
        ),
        Example(
            _("Ana and Ben pass and pay 2 each. Cy pays the full 5 for the best property."),
            DEAL,
            "bid 3, bid 4, bid 5, pass, pass",
            options={"edition": "published"},
        ),
        _("edition half refund rounding pass pay lowest opener"),
        ALL_AT_ONCE,
    ),
    Rule(
        "for_sale.sell",
        _("Selling"),
        (
            Clause(
                _("Everyone lays one of their properties face down, then all turn over at once.")
            ),
            Clause(
                _("The highest property takes the highest cheque, the next the next, and so on.")
            ),
            Clause(_("A sold property leaves the game.")),
        ),
        Example(
            _("Only the order counts: the 28 takes 15, the 20 takes 8 and the 2 takes 0."),
            "cheque 0, cheque 8, cheque 15",
            "sell 28, sell 20, sell 2",
            setup=BOUGHT,
        ),
        _("cheques checks secret sealed reveal face down second phase"),
    ),
    Rule(
        "for_sale.end",
        _("Winning"),
        (
            Clause(_("After the last sale, add your cheques to the coins you kept. Most wins.")),
            Clause(_("Players who tie share the win."), when=SELLER),
            Clause(
                _("A tie goes to the player with more coins. If still level, they share."),
                Kind.PUBLISHED,
                ALL_AT_ONCE,
            ),
        ),
        Example(
            _("The last sale, and then the count."),
            "cheque 3, cheque 5, cheque 15",
            "sell 28, sell 20, sell 12",
            setup=LAST_SALE,
        ),
        _("end over finish score total tie draw leftover goal"),
    ),
)
