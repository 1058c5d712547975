import json
import random
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rules_kernel as rk
from rules_kernel.stats.comparison import Estimate, Trial
from tests.support.games import every_game

RELEASED = json.loads((Path(__file__).parents[1] / "cases/released/tournaments.json").read_bytes())


def simple_table(game):
    return dict.fromkeys(rk.start(game).players, "simple")


@every_game
def test_a_row_for_each_game_and_seat_and_each_game_opens_again(game):
    rows = rk.simulate(game, simple_table(game), games=2, seed=5)
    table, count = pd.DataFrame(rows), len(simple_table(game))
    assert list(table.columns) == ["game", "seat", "name", "score", "won", "moves", "problem"]
    assert list(table.seat) == [*range(count)] * 2
    for number, seats in table.groupby("game"):
        match = rk.loads(rows.match(np.int64(number)).dumps())
        assert list(seats.name) == list(match.state.players)
        assert list(seats.seat[seats.won > 0]) == list(match.state.winners)
        assert set(seats.moves) == {len(match.line())}
        assert set(seats.score[seats.won > 0]) == {seats.score.max()}
        assert match.seats == ("simple",) * count


@every_game
def test_a_tournament_gives_what_the_last_release_gave(game):
    entrants = dict(zip(rk.start(game).players, ["random", "simple", "simple"], strict=False))
    assert rk.tournament(game, entrants, games=4, seed=7) == RELEASED[game]


def test_entrants_in_a_list_are_named_after_their_bots_and_functions():
    def timid(view, rng):
        return view.moves()[-1]

    rows = rk.simulate("fire", ["simple", timid, "simple"], games=1, goal=300)
    assert [row["name"] for row in rows] == ["simple 1", "timid", "simple 2"]
    assert rows.match(0).seats == ("simple", "own", "simple")
    with pytest.raises(rk.RulesError, match="did you mean “strong”"):
        rk.simulate("fire", ["simple", "stronk"])


def test_the_rows_do_not_depend_on_the_executor():
    with ThreadPoolExecutor(2) as pool:
        shared = rk.simulate("chaos", ["simple", "random"], 210, executor=pool)
    assert shared == rk.simulate("chaos", ["simple", "random"], 210)
    assert len(shared.match(209).line()) == shared[-1]["moves"]


def test_an_option_whose_name_is_taken_goes_in_options():
    rows = rk.simulate("rummikub", ["simple", "simple"], games=1, options={"games": 2})
    assert rows.match(0).state.view(0).summary()["game"] == 2


def test_a_forfeited_game_opens_where_the_strategy_failed():
    rows = rk.simulate("fire", {"Ana": "simple", "Ben": lambda view, rng: "fly"}, games=1)
    assert [(row["won"], bool(row["problem"])) for row in rows] == [(1, False), (0, True)]
    assert rows.match(0).state.summary()["turn"] == "Ben"


def test_a_game_that_cannot_be_played_again_is_not_passed_off_as_the_same():
    own_luck = random.Random(1)
    rows = rk.simulate("fire", ["simple", lambda view, rng: own_luck.choice(view.moves())], 1)
    with pytest.raises(rk.RulesError, match="luck from rng"):
        rows.match(0)
    with pytest.raises(rk.RulesError, match="from 0 to 0"):
        rows.match(1)


def trial(game, count, **options):
    made = Trial(game, rk.start(game).players, options)
    for _game in range(count):
        made.play_one_more()
    return made


def test_a_comparison_finds_what_must_be_so():
    short, usual = trial("for_sale", 30, rounds=1), trial("for_sale", 30)
    assert short.length().less(usual.length()).high < 0
    one_piece = trial("chaos", 5, pieces=1)  # whoever starts wins at once
    assert (one_piece.length(), one_piece.first_seat().value) == ((1, 1, 1), 1)
    assert trial("fire", 30).skill().low > 1 / 3


def test_a_difference_of_shares_has_newcombes_interval():
    # His worked example: 56 of 70 against 48 of 80.
    change = Estimate(0.8, 0.6918, 0.8770).less(Estimate(0.6, 0.4905, 0.7004))
    assert change == pytest.approx((0.2, 0.0524, 0.3339), abs=2e-4)
