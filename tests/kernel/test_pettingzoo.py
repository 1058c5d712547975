import sys
from functools import partial
from random import Random

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

import rules_kernel as rk
from rules_kernel.pettingzoo import env
from tests.support.games import (
    KITS,
    NAMES,
    every_game,
    every_variant,
    other_secrets,
    positions,
    walk,
)

# It would rather have no dictionary, though that is how it says to give a mask.
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")


@every_game
def test_pettingzoos_own_checks(game):
    api_test(env(game), num_cycles=60)
    seed_test(partial(env, game), num_cycles=30)


@every_variant
def test_an_observation_is_of_the_seats_view_alone_and_the_mask_is_of_its_moves(game, number):
    count, options = KITS[game].VARIANTS[number]
    table = env(game, NAMES[:count], **options)
    for state in positions(game, number)[:10]:
        for seat, agent in enumerate(NAMES[:count]):
            table.position = state
            seen = table.observe(agent)
            assert table.observation_space(agent).contains(seen)
            offered = {table.actions[place] for place in np.flatnonzero(seen["action_mask"])}
            assert game == "rummikub" or offered == set(state.view(seat).moves())
            table.position = other_secrets(game, state, seat, Random(1))
            assert all(np.array_equal(seen[key], table.observe(agent)[key]) for key in seen)


def first_open(observation):
    return np.flatnonzero(observation["action_mask"])[0]


def test_a_whole_game_rewards_its_winner_and_can_be_saved():
    table, rewards = env("for_sale", 4), {}
    table.reset(seed=3)
    for agent in table.agent_iter():
        observation, rewards[agent], ended, _cut, _info = table.last()
        table.step(None if ended else first_open(observation))
    end = rk.loads(rk.Match(table.position).dumps()).state
    assert {agent for agent, reward in rewards.items() if reward} == set(end.summary()["winners"])
    assert sum(rewards.values()) == pytest.approx(1)


def test_a_game_that_goes_on_too_long_is_cut_short(monkeypatch):
    monkeypatch.setattr("rules_kernel.pettingzoo.LONGEST_GAME", 2)
    table = env("chaos")
    table.step(0)
    table.step(0)
    assert table.last()[1:4] == (0, False, True)


def test_rummikub_lays_picked_tiles_that_need_the_table_rearranged():
    setup = {
        "racks": ["B4 Y4 R7 K1", "K13"],
        "table": ["R4 R5 R6", "K4 K5 K6 K7"],
        "opened": ["player_0"],
    }
    table = env("rummikub", 2, setup=setup)
    lay = table.actions.index("lay")
    for tile, can_lay in ("B4", 0), ("R7", 1), ("Y4", 1):
        table.step(table.actions.index(f"pick {tile}"))
        assert table.last()[0]["action_mask"][lay] == can_lay
    table.step(lay)
    assert table.position.view(0).summary()["racks"][0] == ["K1"]
    assert table.agent_selection == "player_1"


def test_a_bad_action_is_refused_and_changes_nothing():
    table = env("fire")
    with pytest.raises(rk.IllegalMove, match=r"“draw”.*action_mask"):
        table.step(table.actions.index("draw"))
    with pytest.raises(rk.RulesError, match="action must be a whole number"):
        table.step(-1)
    table.step(table.actions.index("bet 20"))
    assert table.position.view(0).summary()["bets"] == [20, None, None]


@every_game
def test_a_policy_sits_at_the_table_and_the_game_is_drawn(game):
    table = env(game, render_mode="rgb_array")
    rivals = ["simple"] * (table.max_num_agents - 1)
    rows = rk.simulate(game, [table.strategy(first_open), *rivals], games=1)
    assert not any(row["problem"] for row in rows)
    picture = table.render()
    assert (picture.dtype, picture.shape[2], picture.std() > 10) == (np.uint8, 3, True)


def test_a_policy_at_another_table_says_what_it_is_for():
    rows = rk.simulate("fire", [env("fire", 3).strategy(first_open), "simple"], games=1)
    assert "with 3 players" in rows[0]["problem"]


def watch_the_bounds(table, seed, steps):
    """Random play, in which Fire's bets are all or nothing, so that its purses swing widely."""
    rng, box = Random(seed), table.observation_space(table.possible_agents[0])["observation"]
    assert (box.low < box.high).all()
    table.reset(seed=seed)
    for _agent in table.agent_iter(steps):
        for agent in table.possible_agents:
            assert box.contains(table.observe(agent)["observation"])
        observation, _reward, ended, cut, _info = table.last()
        offered = np.flatnonzero(observation["action_mask"])
        is_bet = table.position.phase == "bet"
        table.step(None if ended or cut else rng.choice(offered[[0, -1]] if is_bet else offered))


@every_variant
def test_every_observation_is_within_its_bounds(game, number):
    count, options = KITS[game].VARIANTS[number]
    table = env(game, NAMES[:count], **options)
    watch_the_bounds(table, number, 60)
    table.position = walk(game, number).state
    assert table.observation_space(NAMES[0]).contains(table.observe(NAMES[0]))


@pytest.mark.parametrize(
    ("game", "settings"),
    [
        ("fire", {"goal": 210, "haul_bonus": 500, "coals_bonus": 300, "pact_price": 200}),
        ("fire", {"goal": 500, "oven": {"100": 40}, "setup": {"chips": [490, 0, 490]}}),
        ("fire", {"goal": 9000, "setup": {"chips": [8000, 10, 1500]}}),
        ("chaos", {"size": 2, "pieces": 5}),
        ("for_sale", {"coins": 0}),
        ("for_sale", {"coins": 60, "cheques": [0, 50, 50] * 3, "rounds": 3}),
        ("plague", {"setup": {"scores": [900, -900, 0]}}),
        ("rummikub", {"games": 3, "setup": {"scores": [900, -900, 0]}}),
    ],
)
def test_the_bounds_follow_house_rules_and_setups(game, settings):
    table = env(game, 2 if game == "chaos" else 3, **settings)
    for seed in range(3):
        watch_the_bounds(table, seed, 80)


@every_game
def test_the_bounds_are_close_enough_to_normalise_by(game):
    box = env(game).observation_space("player_0")["observation"]
    assert (box.high - box.low).max() < 20


def test_a_human_sees_each_position_printed(capsys):
    table = env("chaos", render_mode="human")
    table.reset()
    assert capsys.readouterr().out.strip() == str(table.position).strip()
    table.step(0)
    assert capsys.readouterr().out.strip() == str(table.position).strip()
    assert table.render() is None


def test_a_game_with_no_encoding_says_so(monkeypatch):
    monkeypatch.setitem(sys.modules, "rules_kernel.chaos.encoding", None)
    with pytest.raises(rk.RulesError, match=r"Chaos cannot be .* no encoding\.py"):
        env("chaos")
