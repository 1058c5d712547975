from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rules_kernel as rk
from rules_kernel.fire.pieces import space_for, space_range
from tests.support.moves import after, events_of

BUST = "draw, coal devil"
TRACK = (200, 300, 500, 800, 1200, 1600)


def fire(chips=(200, 200, 200), oven=None, **options):
    setup = {"chips": list(chips)} | ({"oven": oven} if oven else {})
    return rk.start("fire", ["Ana", "Ben", "Cy", "Dara"][: len(chips)], setup=setup, **options)


def chips_after(state, moves):
    return after(state, moves).summary()["chips"]


def test_the_opening_position():
    assert rk.start("fire", ["Ana", "Ben"]).summary() == {
        "turn": "Ana",
        "winners": [],
        "chips": [200, 200],
        "pacts": [],
        "coals_left": 48,
    }
    assert after(fire(), "bet 0, bet 0, bet 0, draw").bag() == {
        **{"coal 100": 2, "coal 75": 3, "coal 50": 7},
        **{"coal 25": 9, "coal 20": 9, "coal 10": 9, "coal devil": 9},
    }


@pytest.mark.parametrize(
    ("before", "move", "rule", "says"),
    [
        ("", "bet 210", "fire.bet", "Ana has only 200"),
        ("", "bet 125", "fire.bet", "multiple of 10"),
        ("", "bet -10", "fire.bet", "lowest bet is 0"),
        ("", "bet lots", "fire.bet", "whole number"),
        ("", "bet " + "9" * 5000, "fire.bet", "whole number"),
        ("", "bte 100", "fire.bet", "did you mean “bet 100”"),
        ("bet 10", "draw", "fire.phases", "Ben has not bet"),
        ("bet 0, bet 0, bet 0", "bet 10", "fire.phases", "cannot change"),
        ("bet 0, bet 0, bet 0", "stop", "fire.draw", "at least one coal"),
        ("bet 0, bet 0, bet 0", "coal 50", "fire.draw", "not chosen to draw"),
        ("bet 0, bet 0, bet 0, draw", "stop", "fire.draw", "being turned over"),
        ("bet 0, bet 0, bet 0, draw", "coal devl", "fire.draw", "did you mean “coal devil”"),
        ("bet 0, bet 0, bet 0" + ", draw, coal 100" * 2 + ", draw", "coal 100", "fire.oven", "No"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(before, move, rule, says):
    with pytest.raises(rk.IllegalMove, match=says) as refusal:
        after(fire(), before).play(move)
    assert refusal.value.rule == rule


@pytest.mark.parametrize("typed", ["BET 120", " bet   120 ", "bet ۱۲۰", "bet ١٢٠", "bet 0120"])
def test_reading_forgives(typed):
    assert fire().play(typed).move == "bet 120"


def test_a_player_with_no_chips_bets_nothing_and_still_draws():
    state = fire([0, 200])
    assert state.moves() == ("bet 0",)
    assert chips_after(state, "bet 0, bet 0, draw, coal 20, stop, draw, coal 10, stop") == [
        100,
        250,
    ]


def test_a_bet_equal_to_the_best_haul_wins_and_equal_highest_bets_are_all_doubled():
    moves = f"bet 100, bet 100, bet 90, {BUST}, {BUST}, draw, coal 100, stop"
    assert chips_after(fire(), moves) == [400, 400, 390]


def test_nobody_is_doubled_when_the_highest_bet_loses():
    moves = f"bet 110, bet 100, bet 0, draw, coal 100, stop, {BUST}, {BUST}"
    assert chips_after(fire(), moves) == [190, 300, 200]


def test_hauls_are_not_added_together():
    moves = "bet 100, bet 0" + ", draw, coal 50, stop" * 2
    assert chips_after(fire([200, 200]), moves) == [200, 300]


def test_no_haul_no_bonus_and_burnt_coals_do_not_count():
    assert chips_after(fire([200, 200]), f"bet 10, bet 0, {BUST}, {BUST}") == [190, 200]
    moves = f"bet 0, bet 0, draw, coal 50, draw, coal 50, {BUST}, draw, coal 10, stop"
    assert chips_after(fire([200, 200]), moves) == [200, 300]


def test_a_devil_as_the_last_coal_ends_the_round():
    end = after(fire(oven={"devil": 1}), f"bet 10, bet 0, bet 20, {BUST}")
    assert (end.chips, end.summary()["turn"], sum(end.oven)) == ((190, 200, 180), "Ben", 48)


@pytest.mark.parametrize(
    ("chips", "shared", "pacts"),
    [
        ([200, 200, 300], True, []),
        ([60, 190, 300], True, []),  # unequal, but on one space
        ([190, 200, 300], True, ["Ana"]),
        ([50, 60, 300], False, ["Ana"]),
        ([0, 50, 300], True, ["Ana", "Ben"]),
        ([0, 50, 300], False, []),
    ],
)
def test_who_has_a_pact(chips, shared, pacts):
    assert fire(chips, shared_lowest_pact=shared).summary()["pacts"] == pacts


@pytest.mark.parametrize(
    ("chips", "bet", "expected"),
    [
        ([300, 100, 300], 250, [250, 150, 300]),
        ([300, 100, 300], 260, [300, 150, 300]),
        ([300, 0, 50], 200, [200, 50, 100]),
        ([300, 0, 50], 210, [300, 50, 100]),  # has 50, but cannot pay both
        ([50, 0, 300], 0, [0, 50, 300]),  # a holder pays the other holder, not themselves
        ([100, 300, 300], 0, [100, 300, 300]),
    ],
)
def test_who_pays_a_pact(chips, bet, expected):
    assert chips_after(fire(chips), f"bet {bet}, bet 0, bet 0, {BUST}") == expected


def test_a_pact_lasts_the_whole_round_even_when_its_holder_overtakes():
    state = after(fire([200, 200, 190]), f"bet 0, bet 0, bet 0, {BUST}, {BUST}")
    assert (state.summary()["chips"], state.summary()["pacts"]) == ([150, 150, 290], ["Cy"])


@pytest.mark.parametrize(("tens", "left"), [(9, 20), (8, 48)])
def test_the_oven_is_refilled_at_nineteen(tens, left):
    state = fire([200, 200], {"10": tens, "20": 9, "devil": 4})
    assert after(state, f"bet 0, bet 0, {BUST}, {BUST}").summary()["coals_left"] == left


def test_the_end_waits_for_the_round_and_does_not_refill():
    state = after(fire([1500, 100], {"50": 2, "devil": 2}), "bet 0, bet 0, draw, coal 50, stop")
    assert state.winners == ()
    end = after(state, "draw, coal 50, stop")
    assert end.summary() == {
        "turn": "",
        "winners": ["Ana"],
        "chips": [1600, 200],
        "pacts": ["Ben"],
        "coals_left": 2,
    }
    with pytest.raises(rk.IllegalMove, match="over") as refusal:
        end.play("bet 0")
    assert refusal.value.rule == "fire.end"


def test_a_tie_is_shared():
    end = after(fire([200, 200], goal=300), "bet 0, bet 0" + ", draw, coal 10, stop" * 2)
    assert end.winners == (0, 1)


@given(st.integers(0, 300).map(lambda tens: tens * 10))
def test_a_pawns_space_holds_its_chips(chips):
    low, high = space_range(space_for(chips, TRACK), TRACK)
    assert low <= chips <= (high or chips)


def test_the_spaces_of_the_sources_example():
    spaces = [space_range(space_for(chips, TRACK), TRACK) for chips in (370, 310, 300, 60, 50)]
    assert spaces == [(310, 490), (310, 490), (300, 300), (60, 190), (0, 50)]


def test_a_bet_is_secret_until_all_have_bet():
    event = fire().play("bet 130").events[0]
    assert "130" in event.text(0)
    assert "130" not in event.text(1) + event.text() + repr(event) + str(event.view(1))
    assert after(fire(), "bet 130").view(1) == after(fire(), "bet 70").view(1)
    assert "Ana 130" in events_of(fire(), "bet 130, bet 0, bet 0")[-1].text(1)


def test_totals_are_secret_except_a_pact_holders():
    assert fire([310, 400, 100]).view(1) == fire([490, 400, 100]).view(1)
    assert fire([310, 400, 100]).view(1) != fire([310, 400, 110]).view(1)


@pytest.mark.parametrize("chips", [470, 440], ids=["she pays", "the bank pays"])
def test_a_sample_respects_what_a_bet_and_a_payment_gave_away(chips):
    view = after(fire([chips, 400, 100]), f"bet 400, bet 0, bet 0, {BUST}").view(1)
    sampled = {view.sample(Random(seed)).chips[0] for seed in range(100)}
    assert sampled == {400, 410, 420, 430, 440}
