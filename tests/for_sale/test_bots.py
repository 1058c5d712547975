from random import Random

import pytest

import rules_kernel as rk
from tests.support.moves import after

BOTS = rk.bots("for_sale")


@pytest.mark.parametrize("edition", ["auctioneer", "published"])
def test_the_simple_bot_clearly_beats_its_fair_share_against_random_ones(edition):
    entrants = {"Ana": BOTS["simple"]} | dict.fromkeys(["Ben", "Cy", "Dara"], BOTS["random"])
    assert rk.tournament("for_sale", entrants, games=20, seed=1, edition=edition)[0]["low"] > 1 / 4


def test_the_careful_bot_clearly_beats_its_fair_share_against_simple_ones():
    entrants = {"Ana": BOTS["careful"]} | dict.fromkeys(["Ben", "Cy", "Dara"], BOTS["simple"])
    row = rk.tournament("for_sale", entrants, games=16, seed=1, edition="published")[0]
    assert row["low"] > 1 / 4


@pytest.mark.parametrize("bot", ["simple", "careful"])
def test_nobody_sensible_bids_for_the_worst_property_or_lets_the_best_go_free(bot):
    dealt = after(rk.start("for_sale"), "property 1, property 12, property 30")
    assert BOTS[bot](after(dealt, "offer 1").view(1), Random(0)) == "pass"
    assert BOTS[bot](after(dealt, "offer 30, pass").view(2), Random(0)).startswith("bid")


@pytest.mark.parametrize(
    ("cheques", "move"),
    [("cheque 7, cheque 7, cheque 8", "sell 1"), ("cheque 0, cheque 2, cheque 15", "sell 25")],
)
def test_the_careful_bot_sells_no_more_than_it_needs_to(cheques, move):
    owned = [[1, 14, 25, 30], [6, 11, 20, 24], [2, 12, 15, 19]]
    state = after(rk.start("for_sale", setup={"properties": owned}), cheques)
    assert BOTS["careful"](state.view(0), Random(0)) == move
