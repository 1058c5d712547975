"""The rules of For Sale in words, each with an example that the kernel plays."""

from rules_kernel.rulebook import Example, Rule, assumed, house, published, stated
from rules_kernel.text import _

SELLER = ("edition", "auctioneer")
ALL_AT_ONCE = ("edition", "published")
COINS, ROUNDS, CHEQUES = ("coins", None), ("rounds", None), ("cheques", None)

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
        stated("There are 30 properties, numbered from 1, the worst, to 30, the best."),
        published(
            "There are 30 cheques: two of 0, and two of each value from 2 to 15.", box=CHEQUES
        ),
        house("These are the cheques: {cheques}.", box=CHEQUES),
        stated("Everyone gets 20 coins.", when=SELLER, box=COINS),
        published("Everyone gets 18 coins, or 14 with five or six players.", ALL_AT_ONCE, COINS),
        house("Everyone gets {coins} coins.", box=COINS),
        stated("You play four rounds of buying, then four of selling.", when=SELLER, box=ROUNDS),
        published(
            "With 3, 4, 5 or 6 players there are 8, 7, 6 or 5 rounds of buying, then as many of "
            "selling.",
            when=ALL_AT_ONCE,
            box=ROUNDS,
        ),
        stated(
            "Shuffle each deck, and keep four properties and four cheques for each player. Set the "
            "other cards aside.",
            when=SELLER,
            box=ROUNDS,
        ),
        published(
            "Shuffle each deck. With three players, set aside six properties and six cheques "
            "unseen; with four players, two of each.",
            when=ALL_AT_ONCE,
            box=ROUNDS,
        ),
        house(
            "Rounds of buying, and then of selling: {rounds}. Shuffle each deck, keep that many of "
            "its cards for each player, and set the others aside.",
            box=ROUNDS,
        ),
        stated("Pick who starts, by lot if you like. That player sells first.", when=SELLER),
        assumed("Pick who starts, by lot if you like. That player bids first.", when=ALL_AT_ONCE),
        stated(
            "Each round turns up as many cards as there are players: properties while you buy, "
            "cheques while you sell."
        ),
        example=Example(_("Three players, so three properties are turned up."), moves=DEAL),
        keywords=_(
            "start begin coins cards many players rounds prepare box deal checks remove take "
            "aside discard unused deck many-rounds go-first values lay-out"
        ),
    ),
    Rule(
        "for_sale.offer",
        _("Offering a property"),
        stated("One player is the seller, and picks which property to auction next."),
        stated("The seller does not make the first bid."),
        example=Example(_("Ana is the seller and picks the 12."), DEAL, "offer 12"),
        keywords=_("auctioneer choose pick lot house decide select order"),
        when=SELLER,
    ),
    Rule(
        "for_sale.bid",
        _("Bidding"),
        stated(
            "Bidding starts on the seller's left and goes round. The seller may bid too.",
            when=SELLER,
        ),
        stated("On your turn, bid or pass. A bid is at least 1, and higher than the last."),
        stated("You may bid all your coins, but no more. If that is too few, you pass."),
        stated("Once you pass, you are out of this auction."),
        example=Example(
            _("The bids go round, and Ben cannot bid more than his 20 coins."),
            f"{DEAL}, offer 28",
            "bid 2, bid 5, bid 6, bid 21",
        ),
        keywords=_(
            "raise pass afford broke no money purse minimum maximum rejoin again same amount "
            "come back zero increase increment match jump opening-bid first-bid drop fold "
            "withdraw own-house"
        ),
    ),
    Rule(
        "for_sale.pay",
        _("Paying"),
        stated("When all but one have passed, that bidder takes the property."),
        stated("The winner pays their bid to the seller.", when=("pay_to", "seller")),
        assumed("A seller who wins their own auction pays the bank.", when=("pay_to", "seller")),
        published("The winner pays their bid to the bank.", when=("pay_to", "bank")),
        stated("Those who passed pay nothing, whatever they had bid."),
        example=Example(
            _("Cy pays 5 to Ana, the seller. Ben bid 2 and pays nothing."),
            f"{DEAL}, offer 28",
            "bid 2, bid 5, pass, pass",
        ),
        keywords=_(
            "price cost coins bank goes winner loser outbid auction lose receive bid-back won-own"
        ),
        when=SELLER,
    ),
    Rule(
        "for_sale.no_bids",
        _("Nobody bids"),
        stated("If all the others pass without bidding, the seller gets the property free."),
        example=Example(
            _("Nobody wants the 5, so Ana is left with it."), f"{DEAL}, offer 5", "pass, pass"
        ),
        keywords=_("everyone passes free unsold unwanted nobody everybody no-one stuck"),
        when=SELLER,
    ),
    Rule(
        "for_sale.one_each",
        _("One property each"),
        stated("Everyone ends each round with exactly one new property."),
        assumed("Once you have yours, you sit out the round's other auctions."),
        assumed("The last player takes the last property free, and counts as its seller."),
        example=Example(
            _("Ben has the 28 and sits out. Ana wins the 12, which leaves the 5 for Cy."),
            f"{DEAL}, offer 28, bid 6, pass, pass",
            "offer 12, bid 1, pass",
        ),
        keywords=_(
            "two second last leftover free sit out buy card already-bought buy-again several "
            "multiple more-one final without"
        ),
        when=SELLER,
    ),
    Rule(
        "for_sale.next_seller",
        _("The next seller"),
        stated("After each auction, the job of seller moves on to the left."),
        assumed("It skips anyone who already has a property this round."),
        assumed("A new round starts on the left of the last seller."),
        example=Example(
            _("Ben has just bought, so the job skips him and goes to Cy."),
            f"{DEAL}, offer 28, bid 6, pass",
            "pass",
        ),
        keywords=_("order turn clockwise auctioneer starts rotate change new-round"),
        when=SELLER,
    ),
    Rule(
        "for_sale.published",
        _("The published auction"),
        published(
            "There is no seller. One auction hands out all the round's properties: from the opener "
            "on, each player raises the bid or passes."
        ),
        published("If you pass, take the lowest property on the table."),
        published(
            "You get back half of your bid, rounded down, and the rest goes to the bank.",
            when=("refund", "down"),
        ),
        published(
            "You get back half of your bid, rounded up, and the rest goes to the bank.",
            when=("refund", "up"),
        ),
        published(
            "The last player left takes the highest property, pays their whole bid to the bank, "
            "and opens the next round."
        ),
        example=Example(
            _("Ana and Ben pass and pay 2 each. Cy pays the full 5 for the best property."),
            DEAL,
            "bid 3, bid 4, bid 5, pass, pass",
            options={"edition": "published"},
        ),
        keywords=_(
            "edition half refund rounding pass pay lowest opener down back outbid drop fold odd "
            "full-price"
        ),
        when=ALL_AT_ONCE,
    ),
    Rule(
        "for_sale.sell",
        _("Selling"),
        stated("Everyone lays one of their properties face down, then all turn over at once."),
        stated("The highest property takes the highest cheque, the next the next, and so on."),
        stated("A sold property leaves the game."),
        example=Example(
            _("Only the order counts: the 28 takes 15, the 20 takes 8 and the 2 takes 0."),
            "cheque 0, cheque 8, cheque 15",
            "sell 28, sell 20, sell 2",
            setup=BOUGHT,
        ),
        keywords=_(
            "cheques checks secret sealed reveal face down second phase show same-time together "
            "second-half second-part simultaneously sold reuse property-back rank void zero"
        ),
    ),
    Rule(
        "for_sale.end",
        _("Winning"),
        stated("After the last sale, add your cheques to the coins you kept. Most wins."),
        stated("Players who tie share the win.", when=SELLER),
        published(
            "A tie goes to the player with more coins. If still level, they share.",
            when=ALL_AT_ONCE,
        ),
        example=Example(
            _("The last sale, and then the count."),
            "cheque 3, cheque 5, cheque 15",
            "sell 28, sell 20, sell 12",
            setup=LAST_SALE,
        ),
        keywords=_(
            "end over finish score total tie draw leftover goal aim winner richest count unspent "
            "spare-money"
        ),
    ),
)
