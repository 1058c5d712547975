import os
import re
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from multiprocessing import get_context
from threading import Lock

import numpy as np
import pandas as pd
import pytest

import rules_kernel as rk
from rules_kernel.game import games

SIMPLE = rk.bots("fire")["simple"]
TWINS = {"Ana": SIMPLE, "Ben": SIMPLE}
short = partial(rk.tournament, "fire", goal=400)


def overbets(view, rng):
    return "bet 999"


def fumbles(view, rng):
    return rng.choice([])


def forgets(view, rng):
    view.moves()


def now_and_then(view, rng):
    return "fly" if rng.random() < 0.05 else SIMPLE(view, rng)


def test_a_tournament_rotates_seats_and_shares_out_every_win():
    seats = []

    def mine(view, rng):
        seats.append(view.seat)
        return view.moves()[-1]

    rows = rk.tournament("fire", {"Ana": mine, "Ben": rk.bots("fire")["simple"]}, 10, goal=300)
    assert set(seats) == {0, 1}
    assert [row["name"] for row in rows] == ["Ana", "Ben"]
    assert sum(row["wins"] for row in rows) == pytest.approx(10)
    assert all(row["low"] <= row["wins"] / row["games"] <= row["high"] for row in rows)


@pytest.mark.parametrize("game", games())
def test_every_game_has_the_same_interface_and_gives_a_table(game):
    entrants = dict.fromkeys(rk.start(game).players, rk.bots(game)["simple"])
    table = pd.DataFrame(rk.tournament(game, entrants, games=2, seed=1)).set_index("name")
    assert list(table.index) == list(entrants)
    assert table.wins.sum() + table.unfinished.iloc[0] == pytest.approx(2)
    assert table.forfeits.sum() == 0


def test_a_tournament_is_the_same_however_the_work_is_split():
    entrants = {"Ana": SIMPLE, "Ben": now_and_then}
    alone = short(entrants, 230, seed=3)  # more games than batches
    assert 0 < alone[1]["forfeits"] < 230
    for kind in ProcessPoolExecutor, ThreadPoolExecutor:
        with kind(2) as pool:
            assert short(entrants, 230, seed=3, executor=pool) == alone
    assert short(entrants, 230, seed=4) != alone


def test_a_strategy_that_cannot_reach_another_process_is_named():
    lock = Lock()
    with ProcessPoolExecutor(1) as pool, pytest.raises(rk.RulesError, match=r"Ben's .*lock"):
        short({"Ana": SIMPLE, "Ben": lambda view, rng: lock and "draw"}, executor=pool)


def test_a_notebooks_own_strategy_reaches_a_spawned_process():
    notebook = {"__name__": "__main__", "simple": SIMPLE}
    exec("def mine(view, rng): return simple(view, rng)", notebook)
    with ProcessPoolExecutor(1, get_context("spawn")) as pool:
        assert short({"Ana": SIMPLE, "Ben": notebook["mine"]}, 4, executor=pool) == short(TWINS, 4)


def test_a_worker_that_dies_is_one_sentence():
    with ProcessPoolExecutor(1) as pool, pytest.raises(rk.RulesError, match="A worker stopped"):
        short({"Ana": SIMPLE, "Ben": lambda view, rng: os._exit(1)}, 2, executor=pool)


@pytest.mark.slow
def test_a_dask_cluster_gives_the_same_result():
    distributed = pytest.importorskip("distributed")
    local = {"n_workers": 2, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**local) as cluster, distributed.Client(cluster) as client:
        assert short(TWINS, 230, seed=3, executor=client.get_executor()) == short(TWINS, 230, 3)


@pytest.mark.parametrize(
    ("bot", "told"),
    [
        (overbets, r"“bet 999”, against rule fire\.bet\. .*200.* view\.moves\(\)"),
        (fumbles, r"line \d+, in fumbles, raised IndexError"),
        (lambda view, rng: sys.exit(), "raised SystemExit"),
        (lambda view, rng: np.array(view.moves()), "is not a move"),
        (lambda view, rng: pd.Series(view.moves()), "is not a move"),
        (forgets, "no move.*return"),
        (lambda view: "draw", r"strategy\(view, rng\)"),
    ],
)
def test_a_failing_bot_forfeits_and_is_told_why(bot, told, caplog):
    table = pd.DataFrame(short({"Ana": bot, "Ben": SIMPLE, "Cy": SIMPLE}, 6))
    assert (list(table.wins), list(table.forfeits)) == ([0, 3, 3], [6, 0, 0])
    assert table.problem[:1].str.match(f"Ana forfeits game 1: .*{told}").all()
    assert caplog.messages == [table.problem[0]]


def test_an_interrupt_gives_the_games_played_so_far(caplog):
    def interrupt(done):
        if done >= 10:
            raise KeyboardInterrupt

    assert short(TWINS, 50, 1, progress=interrupt) == short(TWINS, 10, 1)
    assert "first 10 games" in caplog.text


def test_an_interrupt_calls_off_the_work_that_is_waiting():
    begun = set()

    def counts(view, rng):
        begun.add(rng)  # each game has a generator of its own
        return SIMPLE(view, rng)

    def interrupt(_done):
        raise KeyboardInterrupt

    with ThreadPoolExecutor(1) as pool:
        rows = short({"Ana": counts, "Ben": SIMPLE}, 4000, executor=pool, progress=interrupt)
    assert rows[0]["games"] == 20
    assert len(begun) < 2000


def test_an_interrupt_before_any_game_claims_nothing_and_names_the_line(caplog):
    def interrupt(view, rng):
        raise KeyboardInterrupt

    row = short({"Ana": interrupt, "Ben": SIMPLE})[0]
    assert (row["games"], row["low"], row["high"]) == (0, 0, 1)
    assert re.search(r"Ana's strategy was at line \d+, in interrupt", caplog.text)


def test_there_is_a_progress_bar_unless_it_is_switched_off(monkeypatch, capsys):
    monkeypatch.setattr("rules_kernel.stats.batches.BAR_AFTER_SECONDS", 0)
    short(TWINS, 7, progress=False)
    assert not capsys.readouterr().err
    short(TWINS, 7)
    assert "/7" in capsys.readouterr().err
