from collections import Counter
from itertools import chain

from rules_kernel.for_sale.pieces import PROPERTIES

RULE_NAMES = "setup offer bid pay no_bids one_each next_seller published sell end"
RULE_IDS = [f"for_sale.{name}" for name in RULE_NAMES.split()]
VARIANTS = [
    *((count, {}) for count in (3, 4, 5, 6)),
    *((count, {"edition": "published"}) for count in (3, 4, 5, 6)),
    (4, {"pay_to": "bank"}),
    (5, {"edition": "published", "refund": "up"}),
    (3, {"rounds": 8, "coins": 3, "cheques": [0] * 20 + [40, 99] * 5}),
    (6, {"edition": "published", "rounds": 2, "coins": 0, "cheques": [1] * 12}),
]
CANDIDATES = [
    *("bid 0", "bid 1", "bid -1", "bid 21", "bid 999", "bid", "bid two", "pass", "pass 1"),
    *("offer 12", "offer 31", "offer", "sell 1", "sell 30", "sell", "sell 0"),
    *("property 7", "property 0", "cheque 1", "cheque 15", "cheque"),
]


def check_conserved(before, event):
    after = event.state
    coins = list(before.coins)
    for seat, (old, new) in enumerate(zip(before.purchases, after.purchases, strict=True)):
        if new and not old:
            coins[seat] -= new.price
            if new.payee is not None:
                coins[new.payee] += new.price
    assert list(after.coins) == coins
    assert all(0 <= bid <= owned for bid, owned in zip(after.bids, after.coins, strict=True))

    cheques = [*after.cheque_deck, *chain(*after.cheques)]
    properties = [*after.property_deck, *chain(*after.properties)]
    (properties if after.phase == "buy" else cheques).extend(after.table)
    assert sorted(cheques) == list(after.all_cheques)
    sales = 0 if after.phase == "buy" else after.round_number - 1 + after.revealed
    assert len(set(properties)) == len(properties) == len(PROPERTIES) - sales * len(after.players)
    assert not Counter(properties) - Counter(PROPERTIES)


def other_secrets(state, seat, rng):
    sealed = [
        rng.choice(state.properties[other])
        if card and other != seat and not state.revealed
        else card
        for other, card in enumerate(state.sealed)
    ]
    return state.but(sealed=tuple(sealed))
