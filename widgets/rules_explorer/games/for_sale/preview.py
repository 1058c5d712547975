"""The bid that is being chosen, as the story's piles."""

from functools import lru_cache
from random import Random
from statistics import fmean

from rules_explorer.drawing import preview
from rules_explorer.drawing.film import Film
from rules_explorer.drawing.piles import HUNDRED
from rules_explorer.games.for_sale import pictures
from rules_kernel.for_sale.analysis import bids
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.text import _


@lru_cache(maxsize=32)
def _auctions(state: ForSale, bid: int) -> list[bids.Bought]:
    """Every bid meets the same luck, so that two bids compare fairly."""
    return [bids.after_bid(state, bid, Random(seed)) for seed in range(HUNDRED)]


def of_bid(state: ForSale, bid: int) -> Film:
    auctions = _auctions(state, bid)
    film = preview.piles_of(
        _("A bid of {bid} for the {card}, a hundred times", bid=bid, card=bids.prize_of(state)),
        pictures.PILES,
        [bought.has_prize for bought in auctions],
        pictures.average_gain(fmean(bought.gain for bought in auctions)),
        has_curve=False,
    )
    film.caveat = _(
        "Simulated against simple bots. If you are outbid, you pass. "
        "The gain counts your property's cheque, and the coins that you pay or get this round."
    )
    return film
