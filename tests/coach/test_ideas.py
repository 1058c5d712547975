import re
from itertools import permutations
from random import Random

import pytest

import rules_kernel as rk
from rules_kernel.chaos.pieces import fallen
from rules_kernel.coach.ideas import NO_REASON, contrast, ideas_of
from rules_kernel.coach.judges import judge_for
from rules_kernel.coach.records import example_of
from rules_kernel.coach.review import decision_at
from rules_kernel.for_sale.ideas import bargain
from tests.support.moves import after
from tests.support.rummikub import position

IDEAS = [(game, idea) for game in rk.games() for idea in ideas_of(game)]


def why(state, worse, better):
    return str(contrast(state.view(state.turn), worse, better).why)


@pytest.mark.parametrize("game", rk.games())
def test_a_game_has_four_to_six_ideas(game):
    assert 4 <= len(ideas_of(game)) <= 6


@pytest.mark.parametrize(("game", "idea"), IDEAS)
def test_an_ideas_example_is_a_mistake_that_it_explains(game, idea):
    state, worse, better = example_of(game, idea)
    decision = decision_at(state, worse)
    assert decision.options[better].worth > decision.options[worse].worth
    found = contrast(state.view(state.turn), worse, better)
    assert found.theme == idea
    assert found.findings[0].merit < found.findings[1].merit
    assert str(found.findings[0].told) != str(found.findings[1].told)
    for move, finding in zip((worse, better), found.findings, strict=True):
        assert after(state, ", ".join([move, *finding.sequel])) != state


@pytest.mark.parametrize("game", ["fire", "for_sale", "plague", "rummikub"])
def test_a_contrast_is_the_same_whatever_the_secrets_are(game):
    state = example_of(game, next(iter(ideas_of(game)))).state
    twin = state.view(state.turn).sample(Random(1))
    for pair in permutations(judge_for(state).candidates(state)[:3], 2):
        assert why(state, *pair) == why(twin, *pair)


def test_a_move_that_lets_the_rival_win_at_once_is_told_with_the_winning_reply():
    stacks = [["RRB", "", ""], ["", "R", ""], ["", "", ""]]
    state = rk.start("chaos", pieces=4, setup={"stacks": stacks})
    found = ideas_of("chaos")["stop_the_win"].measure(state.view(0), "place c3")
    assert str(found.told).startswith("Placing on c3 lets your rival win at once, on ")
    assert after(state, ", ".join(["place c3", *found.sequel])).winners == (1,)


def test_a_loaded_stack_is_told_with_what_the_reply_really_knocks_off():
    state, worse, better = example_of("chaos", "do_not_load")
    against = contrast(state.view(state.turn), worse, better).findings[0]
    loaded = state.play(worse).state
    back = fallen(loaded.set_off_by(loaded.moves().index(against.sequel[0])))
    assert f"knocks off {back[state.turn]} of your pieces" in str(against.told)


def test_two_bets_each_get_their_chance_and_their_gain():
    told = why(rk.start("fire", setup={"chips": [400, 400, 400]}), "bet 250", "bet 120")
    high, low = re.findall(r"A bet of (\d+) is won in (\d+)% .*? ([-+]\d+) chips", told)
    assert (high[0], low[0]) == ("250", "120")
    assert int(high[1]) < int(low[1])
    assert int(high[2]) < int(low[2])


def test_a_bold_bet_is_explained_by_how_far_behind_the_player_is():
    state = rk.start("fire", ["Ana", "Ben"], setup={"chips": [900, 1400]})
    assert "From about 500 chips behind, a bet of 300 takes" in why(state, "bet 100", "bet 300")


def test_a_seller_is_told_what_an_offer_earns():
    state = after(rk.start("for_sale"), "property 3, property 7, property 24")
    told = " ".join(row["reason"] for row in rk.advise(state.view(state.turn)))
    assert re.search(r"(earn|pay) \d\.\d coins", told)


def test_a_free_pass_is_not_said_to_cost_what_the_later_auctions_do():
    dealt = "property 3, property 7, property 24"
    with_seller = after(rk.start("for_sale"), f"{dealt}, offer 7")
    published = after(rk.start("for_sale", edition="published"), dealt)
    free, paid = (bargain(state.view(state.turn), "pass") for state in (with_seller, published))
    assert str(free.told).startswith("Passing is free. In the rest of this round, you can expect")
    assert str(paid.told).startswith("If you pass, you can expect to end this round with")


def test_two_auctions_of_one_round_are_named_by_that_round_and_their_property():
    first = after(rk.start("for_sale"), "property 3, property 7, property 24, offer 7")
    second = after(first, "pass, pass, offer 24")
    for state, lot in (first, 7), (second, 24):
        told = str(judge_for(state).setting(state))
        assert re.fullmatch(f"Buying round 1, with .*, and bids for the {lot}", told)


def test_the_best_two_cards_of_a_hint_have_different_reasons():
    for seed in range(4):
        state, rng = rk.start("plague"), Random(seed)
        while state.turn == rk.CHANCE:
            state = state.play(rng.choice(list(state.bag()))).state
        first, second, *_others = rk.advise(state.view(state.turn))
        assert first["reason"] != second["reason"]


def test_a_lay_is_named_by_the_tiles_that_leave_the_rack():
    told = why(position("R6", "R3 R4 R5", "B1 B2 B3"), "draw", "lay R3 R4 R5 R6 | B1 B2 B3")
    assert "“lay red 6” empties your rack" in told


def test_without_a_reason_the_coach_says_so():
    found = contrast(rk.start("fire").view(0), "bet 100", "bet 100")
    assert (found.theme, found.why) == (None, NO_REASON)


def test_stopping_short_of_the_bet_says_whose_haul_wins_it():
    begun = after(rk.start("fire", ["Ana", "Ben"], setup={"chips": [400, 400]}), "bet 100, bet 100")
    first = after(begun, "draw, coal 50")
    measure = ideas_of("fire")["stop_in_time"].measure
    assert "only a rival's haul can win your bet of 100" in str(measure(first.view(0), "stop").told)
    second = after(begun, "draw, coal 100, stop, draw, coal 50")
    told = measure(second.view(second.turn), "stop").told
    assert str(told).startswith("You have already won your bet of 100, thanks to a rival's haul.")


def test_a_low_card_that_earns_more_is_told_with_its_points():
    state = after(rk.start("plague", setup={"hands": ["R1 G1", "R2 G2", "R3 R9"]}), "play R1")
    told = why(after(state, "play R2"), "play R9", "play R3")
    assert re.search("red 9, which scores 2 .* red 3, which scores 8 ", told)
