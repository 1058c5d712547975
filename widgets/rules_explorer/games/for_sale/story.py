"""The story of a bid: one auction, a hundred, every bid, keener rivals, and whole games."""

from functools import cache, lru_cache, partial
from random import Random
from statistics import fmean

from rules_explorer.drawing.film import signed
from rules_explorer.drawing.plots import Axis
from rules_explorer.games.for_sale import pictures
from rules_explorer.learn.story.chapter import Chapter, Dial
from rules_explorer.learn.story.curves import DotsThenACurve, MovingCurve, Twist, Worth
from rules_explorer.learn.story.panel import Story
from rules_explorer.learn.story.purses import Lane, Purse, Race
from rules_explorer.learn.story.trials import Gamble, OneThenAHundred, Trial
from rules_kernel import start
from rules_kernel.for_sale.analysis import bids
from rules_kernel.for_sale.rules import ForSale
from rules_kernel.text import _

PLAYERS = "Ana", "Ben", "Cy", "Dara"
TABLE = 2, 4, 7, 29
BIDS = range(1, 16)
AUCTIONS = 500  # behind each point of a curve
BID_AXIS = Axis(_("Your bid"), range(0, 16, 3))
GAINS = Axis(_("Average gain: cheque less coins paid"), range(-4, 13, 4), signed)


@cache
def _opening(edition: str, first: str) -> ForSale:
    state = start("for_sale", PLAYERS, setup={"first": first}, edition=edition)
    assert isinstance(state, ForSale)
    return state


@cache
def auction(edition: str) -> ForSale:
    """Ana is the first to bid. A seller bids last, so where there is one it is Dara."""
    return bids.auction_of(_opening(edition, "Ana" if edition == "published" else "Dara"), TABLE)


def one_auction(edition: str, bid: int, seed: int, keenness: int = 0) -> Trial:
    bought = bids.after_bid(auction(edition), bid, Random(seed), keenness)
    return Trial(bought.has_prize, bought.gain, bought)


@lru_cache(maxsize=512)
def long_run_gain(edition: str, bid: int, keenness: int = 0) -> float:
    return fmean(one_auction(edition, bid, 10**6 + n, keenness).score for n in range(AUCTIONS))


def one_game(edition: str, first_extra: int, second_extra: int, seed: int) -> list[Purse]:
    opening = _opening(edition, PLAYERS[seed % len(PLAYERS)])
    totals, end = bids.fortunes(opening, (first_extra, second_extra, 0, 0), Random(seed))
    purses = []
    for seat, own in enumerate(list(zip(*totals, strict=True))[:2]):
        is_last = own[-1] == min(totals[-1]) and seat not in end.winners
        purses.append(Purse(own, seat in end.winners, len(own) - 1 if is_last else None))
    return purses


def story(edition: str) -> Story:
    bid = Gamble(
        dial=Dial(_("Your bid"), BIDS, 10),
        play=partial(one_auction, edition),
        replay=partial(pictures.replay_auction, auction(edition)),
        piles=pictures.PILES,
        average=pictures.average_gain,
        total=lambda gain: _("{gain} in all", gain=signed(gain)),
        batch=50,
    )
    worth = Worth(across=BID_AXIS, up=GAINS, at=partial(long_run_gain, edition))
    chapters = [_one_bid(bid), _every_bid(bid, worth), _rivals(worth), _whole_games(edition)]
    return Story("for_sale", chapters)


def _one_bid(bid: Gamble) -> Chapter:
    return OneThenAHundred(
        title=_("One bid"),
        gamble=bid,
        asks=(
            _("What does a bid buy?"),
            _(
                "Bid once for the best property. If a bot goes higher, you pass and get another. "
                "Then yours is sold for a cheque."
            ),
        ),
        once=_("Play one auction"),
        lesson=_("Your gain is the cheque, less the coins that you paid."),
    )


def _every_bid(bid: Gamble, worth: Worth) -> Chapter:
    return DotsThenACurve(
        title=_("Every bid"),
        gamble=bid,
        worth=worth,
        asks=(
            _("Which bid gains most?"),
            _("Try a bid a hundred times. Its average gain leaves a dot on the chart."),
        ),
        reveal=_("Draw the long-run curve"),
        lesson=(
            _("You can win the auction, and still lose."),
            _(
                "Once nobody outbids you, each further coin is lost. "
                "The curve is simulated: {count} auctions for each bid.",
                count=AUCTIONS,
            ),
        ),
    )


def _rivals(worth: Worth) -> Chapter:
    keenness = Twist(
        Dial(_("Their extra coins"), range(-4, 5), -3),
        _("The others"),
        (
            _("What if the others are timid, or keen?"),
            _(
                "Choose how many coins past their usual limit they go. "
                "When is it better to let them have the best property?"
            ),
        ),
    )
    names = _("Now"), _("With their usual limit")
    return MovingCurve(
        title=_("The others"), values=BIDS, worth=worth, twists=[keenness], names=names
    )


def _whole_games(edition: str) -> Chapter:
    extras, rounds = range(-4, 9), 2 * auction(edition).rounds
    usual = Lane(_("Ana's money, with {value} extra"), Dial(_("Ana's extra coins"), extras, 0))
    eager = Lane(_("Ben's money, with {value} extra"), Dial(_("Ben's extra coins"), extras, 6))
    return Race(
        title=_("Overbidding"),
        lanes=(usual, eager),
        play=partial(one_game, edition),
        across=Axis(_("Rounds: buying, then selling"), range(0, rounds + 1, 2)),
        ticks=range(0, 101, 20) if edition == "published" else range(0, 81, 20),
        counts=(_("● Won: {count}"), _("× Last: {count}")),
        asks=(
            _("What does overbidding cost?"),
            _(
                "Four bots play whole games. Each bids up to about what a property adds. "
                "Ben goes past that limit by some extra coins."
            ),
        ),
        lesson=(
            _("Each line is one player's money in one game."),
            _(
                "It falls with each purchase, and rises with each cheque. "
                "Do Ben's better properties pay his extra coins back?"
            ),
        ),
    )
