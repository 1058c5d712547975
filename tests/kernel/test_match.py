import pickle
from random import Random

import pytest

import rules_kernel as rk
from rules_kernel.game import find
from rules_kernel.lookup import search
from rules_kernel.match import Match, seeded_move
from rules_kernel.stats.intervals import wilson
from tests.support.moves import after

PINNED = ["coal 50", "coal devil", "coal 20", "coal 75"]  # from seed 7 and a full oven
SEEDED = 'game = "fire"\nplayers = ["Ana", "Ben"]\nseed = 7\nmoves = '


def moves_in(match):
    return [node.move for node in match.line()]


def test_seeded_chance_is_part_of_the_file_format():
    bag = after(rk.start("fire"), "bet 0, bet 0, bet 0, draw").bag()
    faces = ["10"] * 9 + ["100"] * 2 + ["20"] * 9 + ["25"] * 9 + ["50"] * 7 + ["75"] * 3
    in_a_row = [f"coal {face}" for face in faces + ["devil"] * 9]
    for number in range(300):
        assert seeded_move(bag, 7, number) == in_a_row[int(Random(f"7:{number}").random() * 48)]
    assert [seeded_move(bag, 7, number) for number in range(4)] == PINNED


def test_a_seed_fills_in_chance_before_a_players_move_and_saving_writes_it_out():
    match = rk.loads(SEEDED + '["bet 0", "bet 0", "draw", "draw"]')
    assert moves_in(match) == ["bet 0", "bet 0", "draw", PINNED[0], "draw"]
    assert match.state.turn == rk.CHANCE
    assert PINNED[0] in match.dumps()


def test_a_written_chance_move_counts_towards_the_seeds_number():
    match = rk.loads(SEEDED + '["bet 0", "bet 0", "draw", "coal devil", "draw"]')
    assert match.roll().move == seeded_move(match.node.parent.state.bag(), 7, 1)


def test_betting_differently_draws_the_same_coal():
    for bet in "bet 0", "bet 200":
        assert rk.loads(SEEDED + f'["{bet}", "bet 0", "draw"]').roll().move == PINNED[0]


def test_a_different_move_starts_a_branch_and_a_file_holds_both():
    match = rk.loads(SEEDED + '["bet 10", "bet 20"]')
    old_tip = match.node
    assert "branch" not in match.dumps()
    match.go_to(match.root)
    match.play("bet 30")
    back = rk.loads(match.dumps())
    assert (moves_in(back), back.root.children["bet 10"].tip().state) == (["bet 30"], old_tip.state)
    match.go_to(old_tip)
    assert (match.root.tip(), moves_in(match)) == (old_tip, ["bet 10", "bet 20"])


def test_a_state_from_a_long_game_pickles_with_its_past():
    state = rk.start("fire", ["Ana", "Ben"], refill_at=48)
    state = after(state, "bet 0, bet 0, draw, coal devil, draw, coal devil," * 400)
    assert len(Match(pickle.loads(pickle.dumps(state))).line()) == 2400


def test_an_imagined_position_is_not_saved_as_if_it_were_the_start():
    with pytest.raises(rk.ScenarioError, match="imagined"):
        Match(rk.start("fire").view(0).sample(Random(0))).dumps()


def test_there_is_no_view_for_a_seat_that_does_not_exist():
    with pytest.raises(rk.RulesError, match="0 to 2"):
        rk.start("fire").view(3)


def test_wilsons_interval():
    assert wilson(81, 263) == pytest.approx((0.2553, 0.3662), abs=1e-4)  # Newcombe, 1998
    assert (wilson(0, 20)[0], wilson(20, 20)[1]) == (0, 1)


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("devil", "fire.devil"),
        ("DEVILS", "fire.devil"),
        ("devl", "fire.devil"),
        ("can I bet nothing?", "fire.bet"),
        ("betting", "fire.bet"),
        ("who goes first", "fire.setup"),
        ("when do we reshuffle?", "fire.refill"),
        ("cannot afford", "fire.pact_payment"),
        ("fire.double", "fire.double"),
        ("1600", "fire.end"),
    ],
)
def test_a_question_finds_its_rule(question, rule):
    game = find("fire")
    found = search(game.rulebook, question, game.all_options({}))
    assert rule in [hit.id for hit in found[: 2 if question == "1600" else 1]]


@pytest.mark.parametrize(
    ("question", "rule"),
    [
        ("run out of chips", "fire.bet"),
        ("which way is up", "chaos.explode"),
        ("trump", "plague.trick"),
        ("50", "plague.end"),
        ("no money", "for_sale.bid"),
        ("pool runs out", "rummikub.blocked"),
    ],
)
def test_everyday_words_find_their_rule_in_every_game(question, rule):
    game = find(rule.partition(".")[0])
    assert search(game.rulebook, question, game.all_options({}))[0].id == rule


def test_a_word_that_is_in_no_rule_finds_nothing():
    game = find("fire")
    assert search(game.rulebook, "trumpet", game.all_options({})) == []
