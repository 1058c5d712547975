"""The sums behind the labs' stories, against the rules and against exact odds."""

from random import Random
from statistics import fmean

import pytest

import rules_kernel as rk
from rules_kernel.fire import bots, odds, wagers
from rules_kernel.fire.pieces import FULL_OVEN
from rules_kernel.for_sale import odds as sale_odds
from rules_kernel.for_sale.analysis import bids
from rules_kernel.plague.analysis import leads
from rules_kernel.state import unheard


def test_one_simulation_gives_the_exact_chance_of_every_bet():
    prospects = wagers.Prospects(wagers.reaches(FULL_OVEN, [None] * 3, 20_000))
    for bet in 10, 100, 200, 300:
        assert prospects.chance(bet) == pytest.approx(odds.someone_reaches(bet, 3), abs=0.012)


@pytest.mark.parametrize("oven", [{"100": 1, "50": 2, "20": 2, "devil": 2}, {"50": 3, "25": 2}])
@pytest.mark.filterwarnings("ignore:With no bonuses")
@pytest.mark.parametrize("seat", [0, 2])
def test_a_bets_prospects_are_those_of_rounds_played_by_the_rules(oven, seat):
    options = {"haul_bonus": 0, "coals_bonus": 0}
    opening, rng = rk.start("fire", setup={"oven": oven}, **options), Random(1)
    prospects = wagers.against_simple_bots(opening, seat, 5_000)
    for bet in 80, 150:
        gains = []
        for _round in range(1_500):
            state = opening
            while state.round_number == 1:
                if state.turn == rk.CHANCE:
                    move = rng.choices(*zip(*state.bag().items(), strict=True))[0]
                elif state.phase == "bet":
                    move = f"bet {bet if state.turn == seat else rng.choice(bots.USUAL_BETS)}"
                else:
                    move = bots.draw_for_own_bet(state)
                state = state.after(move, unheard)
            gains.append(state.chips[seat] - 200)
        assert prospects.gain(bet) == pytest.approx(fmean(gains), abs=0.12 * bet)


def test_a_purse_is_followed_to_the_round_that_reaches_the_goal():
    for seed in range(20):
        *before, last = wagers.purses(rk.start("fire"), (50, 300, 80), Random(seed))
        assert before[0] == (200, 200, 200)
        assert max(map(max, before)) < 1600 <= max(last)
        assert min(map(min, before)) >= 0


@pytest.mark.parametrize("edition", ["auctioneer", "published"])
def test_a_bid_that_nobody_can_beat_buys_the_prize_which_fetches_its_exact_average(edition):
    first = "A" if edition == "published" else "D"
    opening = rk.start("for_sale", list("ABCD"), setup={"first": first}, edition=edition)
    state, bid = bids.auction_of(opening, (2, 9, 14, 20)), opening.coins[0]
    auctions = [bids.after_bid(state, bid, Random(seed)) for seed in range(1_500)]
    assert {(it.has_prize, it.spent) for it in auctions} == {(True, bid)}
    assert all(sorted(p.card for p in it.purchases) == [2, 9, 14, 20] for it in auctions)
    exact = sale_odds.expected_cheque(20, [[2], [9], [14]], state.rounds)
    assert fmean(it.cheque for it in auctions) == pytest.approx(float(exact), abs=0.35)


def test_a_fortune_has_a_figure_for_each_round_and_ends_at_the_final_total():
    totals, end = bids.fortunes(rk.start("for_sale"), (0, 6, 0), Random(1))
    assert (len(totals), totals[0], totals[-1]) == (9, [20, 20, 20], end.totals())


@pytest.mark.parametrize("held", [1, 5, 7])
def test_a_lead_is_safe_as_often_as_the_exact_chance_says(held):
    deck, rng = rk.start("plague").deck.cards, Random(held)
    deals = [leads.deal(deck, "R", held, rng) for _deal in range(3_000)]
    assert all(
        sorted(card for hand in hands for card in hand) == sorted(deck) for hands in deals[:9]
    )
    assert {sum(card.suit == "R" for card in hands[0]) for hands in deals} == {held}
    share = fmean(not any(leads.could_overtake(hand, "R") for hand in it[1:]) for it in deals)
    assert share == pytest.approx(float(leads.chance_of_safety(deck, "R", held)), abs=0.025)
