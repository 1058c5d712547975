import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.stats.contest import play_out
from tests.support.moves import after, events_of

NAMES = ["Ana", "Ben", "Cy", "Dara", "Eli", "Fay"]
DEAL = "property 5, property 12, property 28"
OWNED = [[3, 9, 17, 28], [6, 11, 20, 24], [2, 12, 15, 30]]
# In each edition, the moves after which Ana is the first to bid.
ANA_BIDS = {"auctioneer": ("Cy", f"{DEAL}, offer 28"), "published": ("Ana", DEAL)}
both_editions = pytest.mark.parametrize("edition", ANA_BIDS)


def auction(edition, coins=(9, 9, 9), **options):
    first, moves = ANA_BIDS[edition]
    setup = {"first": first, "coins": list(coins)}
    return after(rk.start("for_sale", setup=setup, edition=edition, **options), moves)


@pytest.mark.parametrize(
    ("edition", "count", "coins", "rounds"),
    [
        *(("auctioneer", count, 20, 4) for count in (3, 4, 5, 6)),
        *(("published", *row) for row in [(3, 18, 8), (4, 18, 7), (5, 14, 6), (6, 14, 5)]),
    ],
)
def test_coins_and_rounds(edition, count, coins, rounds):
    state = rk.start("for_sale", NAMES[:count], edition=edition)
    assert state.summary()["coins"] == [coins] * count
    end = play_out(state, [rk.bots("for_sale")["random"]] * count, 1).summary()
    assert [len(cheques) for cheques in end["cheques"]] == [rounds] * count
    assert end["properties"] == [[]] * count


def test_the_cheques_in_the_box():
    bag = rk.start("for_sale", setup={"properties": OWNED}).bag()
    assert bag == {f"cheque {value}": 2 for value in [0, *range(2, 16)]}


@both_editions
def test_bidding_everything_wins_and_leaves_nothing(edition):
    summary = after(auction(edition), "bid 9, pass, pass").summary()
    assert (summary["coins"][0], summary["properties"][0]) == (0, [28])


@both_editions
def test_bidding_beyond_ones_purse_is_refused(edition):
    with pytest.raises(rk.IllegalMove, match="holds only 9, so a bid of 10") as refusal:
        auction(edition).play("bid 10")
    assert refusal.value.rule == "for_sale.bid"


@both_editions
def test_with_no_affordable_bid_the_only_move_is_to_pass(edition):
    assert list(auction(edition, coins=(0, 9, 9)).moves()) == ["pass"]
    outbid = after(auction(edition, coins=(9, 4, 9)), "bid 4")
    assert list(outbid.moves()) == ["pass"]
    assert after(outbid, "pass").summary()["coins"][1] == 4


def test_a_standing_bid_still_counts_as_yours_when_you_raise():
    assert after(auction("published"), "bid 6, bid 7, bid 8").moves() == ["pass", "bid 9"]


@both_editions
def test_players_without_coins_still_get_one_property_each_round(edition):
    state = rk.start("for_sale", setup={"coins": [0, 0, 0]}, edition=edition)
    end = play_out(state, [rk.bots("for_sale")["careful"]] * 3, 1)
    assert end.winners
    assert end.summary()["coins"] == [0, 0, 0]


@pytest.mark.parametrize(
    ("moves", "options", "coins"),
    [
        ("bid 2, bid 5, pass, pass", {}, [9, 4, 14]),
        ("bid 2, bid 5, pass, pass", {"pay_to": "bank"}, [9, 4, 9]),
        ("bid 2, bid 5, bid 6, pass, pass", {}, [9, 9, 3]),
        ("pass, pass", {}, [9, 9, 9]),
    ],
)
def test_where_the_price_goes(moves, options, coins):
    assert after(auction("auctioneer", **options), moves).summary()["coins"] == coins


@pytest.mark.parametrize(("refund", "coins"), [("down", [7, 7, 4]), ("up", [8, 7, 4])])
def test_the_published_refund(refund, coins):
    state = after(auction("published", refund=refund), "bid 3, bid 4, bid 5, pass, pass")
    assert state.summary()["coins"] == coins
    assert after(state, "property 1, property 2, property 3").summary()["turn"] == "Cy"


def test_when_nobody_bids_in_the_published_edition_the_last_takes_the_best_free():
    summary = after(auction("published"), "pass, pass").summary()
    assert (summary["coins"], summary["properties"]) == ([9, 9, 9], [[5], [12], [28]])


def test_a_pass_is_final_and_an_owner_sits_out():
    state = after(rk.start("for_sale", NAMES[:4]), f"{DEAL}, property 1, offer 28")
    assert after(state, "pass, bid 1, bid 2, bid 3").summary()["turn"] == "Cy"
    sold = after(state, "bid 1, pass, pass, pass")
    assert sold.summary()["turn"] == "Cy"  # Ben would sell next, but he has just bought
    assert after(sold, "offer 12, bid 1, bid 2").summary()["turn"] == "Cy"


def test_the_last_property_is_free_and_the_next_round_starts_left_of_its_taker():
    moves = f"{DEAL}, offer 28, bid 6, pass, pass, offer 12, bid 1, pass"
    state = after(rk.start("for_sale"), f"{moves}, property 1, property 2, property 3")
    assert state.summary()["properties"] == [[12], [28], [5]]
    assert state.summary()["coins"] == [25, 14, 21]
    assert state.summary()["turn"] == "Ana"


def test_a_choice_is_secret_until_the_last_is_made():
    state = after(rk.start("for_sale", setup={"properties": OWNED}), "cheque 0, cheque 8, cheque 8")
    [event] = state.play("sell 17").events
    assert "17" in event.text(0)
    assert "17" not in event.text(1)
    assert event.view(1) == state.play("sell 3").state.view(1)
    summary = after(state, "sell 17, sell 6, sell 15").summary()
    assert summary["cheques"] == [[8], [0], [8]]
    assert summary["properties"] == [[3, 9, 28], [11, 20, 24], [2, 12, 30]]


@pytest.mark.parametrize(
    ("edition", "coins", "winners", "says"),
    [
        ("auctioneer", [0, 5, 0], ["Ana", "Ben"], "share"),
        ("published", [0, 5, 0], ["Ben"], "most coins"),
        ("published", [1, 5, 0], ["Ana"], "Ana wins"),
    ],
)
def test_ties(edition, coins, winners, says):
    sold = 3 if edition == "auctioneer" else 7
    level = [[3, 4, 5, 6, 7, 8, 9], [3, 4, 5, 6, 7, 8, 9], [0, 0, 2, 2, 11, 11, 12]]
    setup = {"coins": coins, "properties": [[30], [20], [1]], "cheques": [c[:sold] for c in level]}
    state = rk.start("for_sale", setup=setup, edition=edition)
    last = events_of(state, "cheque 15, cheque 10, cheque 10, sell 30, sell 20, sell 1")[-1]
    assert last.state.summary()["winners"] == winners
    assert says in last.text()


@pytest.mark.parametrize(
    ("before", "move", "rule", "says"),
    [
        ("", "cheque 5", "setup", "as in “property 5”"),
        ("property 5", "property 5", "setup", "No 5 is left"),
        ("", "property 31", "setup", "from 1 to 30"),
        (DEAL, "bid 1", "offer", "does not bid first"),
        (DEAL, "offer 6", "offer", "not on the table"),
        (DEAL, "sell 5", "sell", "buying rounds"),
        (f"{DEAL}, offer 5", "offer 12", "offer", "5 must be sold first"),
        (f"{DEAL}, offer 5", "bid 0", "bid", "lowest bid is 1"),
        (f"{DEAL}, offer 5", "bid lots", "bid", "whole number"),
        (f"{DEAL}, offer 5, bid 3", "bid 3", "bid", "which is 3"),
    ],
)
def test_refusals(before, move, rule, says):
    with pytest.raises(rk.IllegalMove, match=says) as refusal:
        after(rk.start("for_sale"), before).play(move)
    assert refusal.value.rule == f"for_sale.{rule}"


@pytest.mark.parametrize(
    ("setup", "says"),
    [
        (
            {"properties": [[1], [1], [2]]},
            "The 1 is used 2 times here .setup.properties., and the box has only 1",
        ),
        ({"properties": [[1], [2, 3], [4]]}, "counts are 1, 2, 1"),
        ({"properties": [[1], [2]]}, "one for each player"),
        ({"properties": [[1], [31], [2]]}, r"properties \(Ben\)"),
        ({"properties": [[*range(n, 16, 3)] for n in (1, 2, 3)]}, "only 4 properties, not 5"),
        ({"cheques": [[1], [2], [3]]}, "The box has no 1"),
        ({"cheques": [[2], [2], [3]]}, "once the selling has begun"),
        ({"coins": [5, -1, 5]}, r"coins \(Ben\)"),
    ],
)
def test_impossible_setups(setup, says):
    with pytest.raises(rk.ScenarioError, match=says):
        rk.start("for_sale", setup=setup)


@given(st.integers(1, 7), st.sampled_from(["down", "up"]))
def test_nobody_is_said_to_pay_a_sum_instead_of_itself(bid, refund):
    moves = f"bid {bid}, bid 8, bid 9, pass"
    told = events_of(auction("published", refund=refund), moves)[-1].text()
    assert "passes" in told
    assert f"pays {bid} instead" not in told
