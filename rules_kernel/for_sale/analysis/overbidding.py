"""What it costs to bid past one's limit, found by playing whole games."""

from random import Random
from statistics import fmean

from rules_kernel.fields import whole_number
from rules_kernel.for_sale.bots import by_rule_of_thumb, simple
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.game import start
from rules_kernel.state import Move, View
from rules_kernel.stats.contest import play_out

MOST_GAMES = 2_000
MOST_EXTRA = 20


def leads(
    extra: int, player_count: int = 4, edition: str = "auctioneer", games: int = 100, seed: int = 0
) -> list[float]:
    """For each game, how far ahead of the average rival an eager bidder ends.

    Everyone is the simple bot, but this one will go `extra` coins past that bot's limit.
    """
    extra = whole_number(extra, "extra", -MOST_EXTRA, MOST_EXTRA)
    count = whole_number(player_count, "player_count", 3, 6)
    opening = start("for_sale", [str(seat) for seat in range(count)], edition=edition)

    def eager(view: View[ForSale], rng: Random) -> Move:
        return by_rule_of_thumb(view.position, rng, extra)

    found = []
    for number in range(whole_number(games, "games", 1, MOST_GAMES)):
        seat = number % count
        strategies = [eager if other == seat else simple for other in range(count)]
        end = play_out(opening, strategies, f"{seed}:game {number}")
        assert isinstance(end, ForSale)
        totals = end.totals()
        found.append(totals.pop(seat) - fmean(totals))
    return found
