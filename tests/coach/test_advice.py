from random import Random

import pytest

import rules_kernel as rk
from benchmarks.coach_exact import errors
from benchmarks.coach_truth import played
from rules_kernel.chaos.coach import _estimate
from rules_kernel.coach.judge import Estimate
from rules_kernel.coach.judges import is_fitted, judge_for
from rules_kernel.state import FACE_UP
from tests.support.moves import after
from tests.support.rummikub import position

EDITIONS = [
    *((game, {}) for game in rk.games()),
    ("for_sale", {"edition": "published"}),
    ("plague", {"win_by": "points", "deck": "stand_in"}),
    ("rummikub", {"opening_sets": "one", "blocked": "lowest_value"}),
]
HOUSE_RULES = [
    ("fire", {"goal": 500}),
    ("chaos", {"size": 4}),
    ("plague", {"deck": "example"}),
    ("rummikub", {"opening": 10}),
]


def a_choice(game, options):
    states = played(game, rk.bots(game)["simple"], "test", **options)[:-1]
    return [state for state in states if state.turn != rk.CHANCE and len(state.moves()) > 1][3]


@pytest.mark.parametrize(("game", "options"), EDITIONS + HOUSE_RULES, ids=str)
def test_advice_is_legal_in_order_and_says_what_it_rests_on(game, options):
    state = a_choice(game, options)
    rows = rk.advise(state.view(state.turn))
    worths = [row["chance"] if row["points"] is None else row["points"] for row in rows]
    assert worths == sorted(worths, reverse=True)
    for row in rows:
        assert state.accept(row["move"]) == row["move"]
        assert 0 <= row["low"] <= row["chance"] <= row["high"] <= 1
        assert row["reason"].endswith(".")
        rough = (game, options) in HOUSE_RULES
        assert row["basis"] in (("playouts", "guess") if rough else ("evaluation",))


@pytest.mark.parametrize("game", ["fire", "for_sale", "plague", "rummikub"])
def test_advice_is_the_same_whatever_the_secrets_are(game):
    state = a_choice(game, {})
    twin = state.view(state.turn).sample(Random(1))
    assert rk.advise(twin.view(state.turn), seed=3) == rk.advise(state.view(FACE_UP), seed=3)


def test_an_option_written_out_at_its_default_is_no_house_rule():
    assert is_fitted(rk.start("fire", goal=1600, track=[200, 300, 500, 800, 1200, 1600]))
    assert not is_fitted(rk.start("fire", refill_at=18).view(0).sample(Random(0)))


@pytest.mark.parametrize("game", ["fire", "chaos", "plague"])
def test_it_agrees_with_exact_answers(game):
    assert errors(game, 2) == [pytest.approx((0, 0), abs=1e-6)] * 2


@pytest.mark.parametrize(
    ("state", "move", "reason"),
    [
        (
            after(rk.start("fire"), "bet 50, bet 60, bet 70, draw, coal 50"),
            "stop",
            "Devils are 9 of the 47 coals left, and stopping leaves your bet won.",
        ),
        (
            after(rk.start("fire"), "bet 120, bet 60, bet 70, draw, coal 50"),
            "draw",
            "You are 70 short of your bet, and devils are 9 of the 47 coals left.",
        ),
        (
            rk.start("chaos", setup={"stacks": [["RRB", "", ""], [""] * 3, [""] * 3]}),
            "place a1",
            "It sets off 1 explosion, which sends 1 back to your rival's hand and 1 to yours.",
        ),
        (
            after(rk.start("for_sale", edition="published"), "property 5, property 9, property 28"),
            "pass",
            "Passing gets you the 5 and costs 0 of your 18 coins.",
        ),
        (
            after(
                rk.start("plague", setup={"hands": ["R4 G1", "P3 G2", "R9 R1"]}), "play R4, play P3"
            ),
            "play R9",
            "It wins the trick, which changes your points by -3.",
        ),
        (position("R6", "R3 R4 R5"), "lay R3 R4 R5 R6", "It empties your rack."),
        (
            after(rk.start("plague", setup={"hands": ["R6 G1", "R4 R1", "R9 G2"]}), "play R6"),
            "play R1",
            "It loses to red 6, and you keep 1 higher card of its colour.",
        ),
    ],
    ids=range(7),
)
def test_a_reason_gives_the_figures_of_the_position(state, move, reason):
    assert str(judge_for(state).reason(state.view(state.turn), move)) == reason


def test_advice_is_only_for_the_player_to_move():
    with pytest.raises(rk.RulesError, match="whose turn it is"):
        rk.advise(rk.start("fire").view(1))
    with pytest.raises(rk.RulesError, match="whose turn it is"):
        rk.advise(rk.start("plague").view(0))
    with pytest.raises(rk.RulesError, match=r"state\.view\(0\)"):
        rk.advise(rk.start("fire"))


def test_a_difference_within_the_noise_is_not_clear():
    noisy = Estimate([0.9, 0.1, 0.8, 0.4])
    assert not noisy.clearly_beats(Estimate([0.1, 0.8, 0.2, 0.7]))
    assert noisy.clearly_beats(Estimate([0.8, 0.0, 0.7, 0.3]))
    assert not Estimate([0.53], doubt=0.05).clearly_beats(Estimate([0.5], doubt=0.05))


def test_sharpened_chaos_keeps_the_order_of_moves_and_the_two_seats_add_up():
    chances = [_estimate(step / 20).chance for step in range(21)]
    assert chances == sorted(set(chances))
    assert chances == pytest.approx([1 - chance for chance in reversed(chances)])
    assert chances[16] == pytest.approx(0.885)  # odds of 4 become 8, held short of certainty
    assert chances[-1] < 1
