"""What it costs to bid past one's limit, found by playing whole games."""

from dataclasses import dataclass
from math import sqrt
from random import Random
from statistics import fmean, stdev

from rules_kernel.contest import play_out
from rules_kernel.fields import whole_number
from rules_kernel.for_sale.bots import by_rule_of_thumb, simple
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.game import start
from rules_kernel.intervals import Z_95
from rules_kernel.state import Move, View

MOST_GAMES = 2_000
MOST_EXTRA = 20


@dataclass(frozen=True)
class Outcome:
    lead: float  # the final total, less the average of the rivals' totals
    margin: float  # the true lead is within this much of it, with 95% confidence
    wins: float  # as a share of the games


def overbid(
    extra: int, player_count: int = 4, edition: str = "auctioneer", games: int = 100, seed: int = 0
) -> Outcome:
    """One player goes `extra` coins past the simple bot's limit; all else is the simple bot."""
    extra = whole_number(extra, "extra", -MOST_EXTRA, MOST_EXTRA)
    count = whole_number(player_count, "player_count", 3, 6)
    opening = start("for_sale", [str(seat) for seat in range(count)], edition=edition)

    def eager(view: View[ForSale], rng: Random) -> Move:
        return by_rule_of_thumb(view.position, rng, extra)

    leads, wins = [], 0.0
    for number in range(whole_number(games, "games", 2, MOST_GAMES)):
        seat = number % count
        strategies = [eager if other == seat else simple for other in range(count)]
        end = play_out(opening, strategies, f"{seed}:game {number}")
        assert isinstance(end, ForSale)
        totals = end.totals()
        leads.append(totals.pop(seat) - fmean(totals))
        wins += (seat in end.winners) / len(end.winners)
    return Outcome(fmean(leads), Z_95 * stdev(leads) / sqrt(games), wins / games)
