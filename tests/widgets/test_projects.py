"""What a student meets who goes from the lessons to Python."""

import io
import subprocess
import sys
import tracemalloc
import warnings
from pathlib import Path

import pytest
from IPython.core.formatters import DisplayFormatter
from PIL import Image

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer import course
from rules_explorer.explorer.drawers import SPARE_NAMES
from rules_kernel.fire.pieces import BOX
from rules_kernel.plague.setup import shipped
from rules_kernel.stats.comparison import Trial
from tests.support.driving import click, text
from tests.support.games import every_game


def picture_of(thing):
    return DisplayFormatter().format(thing)[0]["image/png"]


@every_game
def test_a_state_draws_itself(game):
    state = rk.start(game)
    step = state.play(state.moves()[0])
    assert Image.open(io.BytesIO(state._repr_png_())).width > 300
    assert picture_of(step) == picture_of(step.state) == picture_of(rk.Match(step))


def test_a_views_picture_keeps_secrets():
    low, high = (rk.start("fire").play(bet).state for bet in ("bet 10", "bet 90"))
    assert picture_of(low) != picture_of(high)
    assert picture_of(low.view(1)) == picture_of(high.view(1))


def test_what_a_student_would_try_works():
    step = rk.start("fire").play("bet 10").play("bet 20")
    assert step.state.view(1).summary()["bets"] == [None, 20, None]
    assert step.state.view(2).sample(1) == step.state.view(2).sample(1)
    assert rx.explore(step).match.state == step.state
    opened = rx.explore("fire", players=["Di", "Ed"], setup={"chips": [10, 20]}, study=True)
    assert opened.match.state.summary()["chips"] == [10, 20]
    for seed in 10**150, -(10**999):
        assert rk.loads(rk.Match(step, seed).dumps()).seed == seed


@pytest.mark.parametrize(
    ("call", "said"),
    [
        (lambda: rk.start("fire").play("bet 0").moves(), r"write step\.state\.moves"),
        (lambda: rk.loads(Path("game.toml")), r"rk\.load\(path\)"),
        (lambda: rk.loads("game.toml"), r"rk\.load\(path\)"),
        (lambda: rk.load('game = "fire"\n'), r"rk\.loads\(text\)"),
        (lambda: rk.loads("format = 1\ngame = “fire”"), "line 2 has a curly quotation mark"),
        (lambda: rk.Match(rk.start("fire"), 10**1000), "at most 1,000"),
        (lambda: rk.Match("fire"), r"rk\.start"),
        (lambda: rk.start("fire").view(0).sample(None), r"view\.sample\(1\)"),
        (lambda: course.lesson(1, feedback="off"), "True or False"),
        (lambda: rx.explore("fire", study="no"), "True or False"),
        (lambda: rk.simulate("chaos", ["simple"] * 2, progress="off"), "True or False"),
        (lambda: rx.explore(rk.start("fire"), players=["A", "B"]), "a game that has begun"),
    ],
)
def test_the_rest_says_what_to_write(call, said):
    with pytest.raises((rk.RulesError, AttributeError), match=said):
        call()


def test_curly_quotes_may_stand_inside_text():
    assert rk.loads('game = "fire" # “a”\ntitle = "Ana’s “game”"').title == "Ana’s “game”"


@pytest.mark.parametrize("seed", [None, 1])
@pytest.mark.parametrize(
    ("bot", "said"),
    [(lambda view, rng: 1 / 0, "in <lambda>, raised Zero"), (lambda view, rng: None, "no move")],
)
def test_a_failing_bot_is_named_on_screen(bot, said, seed):
    view = rx.explore("chaos", bots={"Blue": bot}, seed=seed)
    click(view, "Skip ahead")
    assert "Blue's bot has failed" in text(view)
    assert said in text(view)


def test_a_lab_follows_an_option_or_says_that_it_does_not():
    with warnings.catch_warnings(action="error", category=UserWarning):
        assert rx.lab("rummikub", "ask", opening_sets="one").opening_sets.value == "one"
        assert rx.lab("rummikub", "draws", opening=50).position().opening == 50
        assert "100.0%" in repr(rx.lab("fire", oven={"100": 40}))
        assert "double" not in repr(rx.lab("fire", double_pay=False))
    for widget in rx.lab, rx.tasks, rx.quiz:
        with pytest.warns(UserWarning, match="goal has no effect"):
            widget("fire", goal=800)


def worthless_deck():
    cards = [{"card": card["card"], "points": 0} for card in shipped("stand_in")["cards"]]
    return {"cards": [c | {"points": [0] * 3} if c["card"] == "Fortress" else c for c in cards]}


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("chaos", {"pieces": 30}),
        ("fire", {"haul_bonus": 0, "coals_bonus": 0}),
        ("plague", {"win_by": "points", "deck": worthless_deck()}),
    ],
)
def test_a_game_that_may_never_end_says_so(game, options):
    with pytest.warns(UserWarning, match="may never end"):
        rk.start(game, **options)
    assert "may never end" in text(rx.explore(game, seed=1, **options))
    with warnings.catch_warnings(action="error"):
        rk.start(game)


def test_a_loaded_game_keeps_one_position_for_each_move_however_long_its_chains():
    with pytest.warns(UserWarning, match="may never end"):
        match = rk.Match(rk.start("chaos", size=9, pieces=200))
    for number in range(600):
        match.play(match.state.moves()[number * 7 % 81])
    saved = match.dumps()
    tracemalloc.start()
    loaded = rk.loads(saved)
    kept = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert loaded.node.event_count > 3 * 600
    assert kept < 3_000 * 600


def test_replay_is_quiet_when_its_reader_stops(tmp_path):
    (tmp_path / "game.toml").write_text(rk.simulate("plague", ["simple"] * 3, 1).match(0).dumps())
    command = [sys.executable, "-m", "rules_explorer", "replay", tmp_path / "game.toml"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as replay:
        replay.stdout.close()
        assert replay.stderr.read() == b""


def test_what_if_gives_no_firm_verdict_on_an_early_fluke():
    lab = rx.what_if("fire")
    lab.trials = [Trial("fire", SPARE_NAMES[:3], {"oven": BOX | {"devil": n}}) for n in (9, 18)]
    for trial in lab.trials * 60:
        trial.play_one_more()
    assert "There may be a difference" in lab._report()
    assert "worse for whoever starts" not in lab._report()


def test_what_if_compares_and_adds_games_until_the_rules_change(monkeypatch):
    monkeypatch.setattr("rules_explorer.learn.what_if.SECONDS_A_PRESS", 1000)
    monkeypatch.setattr("rules_explorer.learn.what_if.MOST_GAMES", 12)
    lab = rx.what_if("for_sale")
    click(lab, "Compare")
    assert "the same rules" in text(lab)
    assert text(lab).count("No clear difference") == 3
    lab.rules["b"].forms["rounds"].widget.value = "1"
    click(lab, "Compare")
    assert "Changed: Rounds of buying" in text(lab)
    assert "B makes the game shorter" in text(lab)
    monkeypatch.setattr("rules_explorer.learn.what_if.MOST_GAMES", 13)
    before = lab.trials[0]
    click(lab, "Compare")
    assert (lab.trials[0], lab.played) == (before, 13)
    lab.rules["a"].forms["rounds"].widget.value = "eleven"
    click(lab, "Compare")
    assert "“Rounds of buying” must be a whole number" in text(lab)
    assert lab.tabs.value == "a"


@every_game
def test_what_if_runs_for_every_game(game, monkeypatch):
    monkeypatch.setattr("rules_explorer.learn.what_if.SECONDS_A_PRESS", 0)
    lab = rx.what_if()
    lab.games.value = rk.games()[game]
    click(lab, "Compare")
    assert "4 games for each figure" in text(lab)


def test_an_oven_too_large_for_one_exact_figure_still_has_odds_and_a_lab():
    oven = dict.fromkeys(["100", "75", "50", "25", "20", "10", "devil"], 14)
    view = rx.explore("fire", oven=oven, seed=1, show="odds")
    assert "If one player goes for it" in text(view)
    assert not view.problem.value
    assert "simulated" in repr(rx.lab("fire", oven=oven))
