import multiprocessing
import os
import subprocess
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from random import Random

import pytest

import rules_kernel as rk
from rules_kernel.files.scenario import read_file
from rules_kernel.stats.comparison import Trial
from tests.support.moves import CASES, ROOT

HERE = Path(__file__).parent
TWO = "players=[2]"


def told(match, seat):
    return [event.text(seat) for node in match.line() for event in node.events]


def after(state, *moves):
    for move in moves:
        state = state.play(move).state
    return state


def test_pig_takes_under_40_lines_and_public_names_alone():
    source = (HERE / "pig.py").read_text("utf-8")
    assert len(source.splitlines()) < 40
    assert "from rules_kernel" not in source


def test_a_game_is_played_narrated_and_saved(cell):
    pig = cell("pig")
    match = rk.Match(after(rk.start(pig, goal=6), "roll", "die 1", "Roll", "die 6"))
    assert told(match, None) == [
        *("Ana chooses “roll”.", "By chance: die 1.", "Ben chooses “roll”.", "By chance: die 6."),
        "Ben wins.",
    ]
    assert match.state.summary()["scores"] == [0, 0]
    assert rk.loads(match.dumps()).state == match.state
    with pytest.raises(rk.IllegalMove, match="did you mean “hold”"):
        rk.start("pig").play("hodl")
    with pytest.raises(rk.ScenarioError, match=r"options\.goal must be a whole number"):
        rk.start("pig", goal="far")


def test_words_are_added_one_at_a_time_and_stay_as_they_were_typed(cell):
    telling = "            scores[seat] += self.pot\n", '            tell("{Banked} <b>")\n'
    cell("pig", telling, (TWO, 'labels={"roll": "Roll {it}"}, rulebook={"turn": "To {goal} {x}"}'))
    match = rk.Match(after(rk.start("pig"), "roll", "die 2", "hold"))
    assert told(match, 0) == ["Ana chooses “Roll {it}”.", "By chance: die 2.", "{Banked} <b>"]
    [clause] = rk.games()["pig"].rule("pig.turn").clauses_for({"goal": 30})
    assert str(clause.text) == "To 30 {x}"


def test_running_the_cell_again_replaces_the_game_and_its_solution(cell):
    cell("pig")
    rows = rk.simulate("pig", ["simple", "random"], games=1, goal=5, progress=False)
    before = rk.advise(rk.start("pig", goal=5).view(0))[0]["chance"]
    cell("pig", ("range(1, 7)", "[6]"))
    assert before < rk.advise(rk.start("pig", goal=5).view(0))[0]["chance"] == 1
    with pytest.raises(rk.RulesError, match="registered again"):
        rows.match(0)


def test_a_file_only_names_a_game():
    for name in "pig", "tests.own_games.pig", "os:system":
        with pytest.raises(rk.ScenarioError, match="first run the cell that registers it"):
            rk.loads(f'game = "{name}"')
    assert "pig" not in rk.games()


def test_the_story_keeps_a_secret_move_from_those_who_cannot_know_it(cell):
    cell("kuhn")
    match = rk.Match(after(rk.start("kuhn"), "deal Q", "deal K", "bet"))
    secret, bet = "Chance makes a secret move.", "Ana chooses “bet”."
    assert told(match, 0) == ["By chance: deal Q.", secret, bet]
    assert told(match, 1) == [secret, "By chance: deal K.", bet]
    assert told(match, None) == [secret, secret, bet]
    assert "Cards: Q ?" in str(match.state.view(0))


def test_a_process_pool_plays_the_same_games_and_follows_a_change_of_rules(cell):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        found = []
        for changes in [], [("range(1, 7)", "range(1, 4)")]:
            cell("pig", *changes)
            arguments = "pig", ["strong", lambda view, rng: "roll"], 12
            found.append(rk.simulate(*arguments, goal=8, executor=pool, progress=False))
            assert found[-1] == rk.simulate(*arguments, goal=8, progress=False)
    assert found[0] != found[1]


def test_the_first_seats_edge_is_measured_without_a_setup(cell):
    cell("pig", ("range(1, 7)", "[6]"))
    trial = Trial("pig", ["Ana", "Ben"], {"goal": 1})
    for _game in range(200):
        trial.play_one_more()
    assert trial.first_seat().low < 2 / 3 < trial.first_seat().high  # 1/2 + 1/8 + 1/32 + …


def test_an_installed_package_offers_a_game_and_a_broken_one_is_named(tmp_path):
    (tmp_path / "offered.py").write_bytes((HERE / "pig.py").read_bytes())
    (about := tmp_path / "offered-1.dist-info").mkdir()
    (about / "METADATA").write_text("Name: offered\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[rules_explorer.games]\nbad = no_such\npig = offered")
    code = "import rules_kernel as rk; print(rk.loads('game = \"pig\"').state.moves())"
    paths = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [tmp_path, ROOT]))}
    run = subprocess.run([sys.executable, "-c", code], env=paths, capture_output=True, text=True)
    assert "['roll', 'hold']" in run.stdout
    assert "The installed game bad could not be loaded" in run.stderr


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"pig"', '"fire"', "one of our games"),
        ('"pig"', '"../Pig"', "needs a line such as game_id"),
        ("@dataclass(frozen=True, kw_only=True, repr=False)\n", "", "Write @dataclass"),
        ("def choices", "def options", "needs the method choices"),
        ("    @classmethod\n", "", "marked @classmethod"),
        ("pot: int", "history: int", "already has “history”"),
        ("goal=100", "goal=0.5", "needs a default"),
        (TWO, "players=[2, 9]", "players must be a whole number from 2 to 6"),
        (TWO, 'options={"gaol": range(9)}', "did you mean “goal”"),
        (TWO, 'options={"goal": range(9)}', "options.goal must be"),
        (TWO, 'bots={"simple": "roll"}', "bots.simple must be a function"),
    ],
)
def test_a_class_that_cannot_be_a_game_is_refused_with_the_cause(cell, old, new, said):
    with pytest.raises(rk.RulesError, match=said):
        cell("pig", (old, new))
    assert "pig" not in rk.games()
    assert rk.start("fire").moves()


def test_numbers_of_players_may_have_gaps(cell):
    cell("pig", (TWO, "players=[2, 4]"))
    with pytest.raises(rk.ScenarioError, match="one of 2, 4, not 3"):
        rk.start("pig", ["a", "b", "c"])


def test_a_large_game_is_searched_and_its_figures_are_not_called_exact(cell):
    cell("pig")
    view = rk.start("pig").but(pot=60).view(0)
    assert [(row["move"], row["basis"]) for row in rk.advise(view)] == [
        ("hold", "playouts"),
        ("roll", "playouts"),
    ]
    assert rk.bots("pig")["strong"](view, Random(1)) == "hold"


def test_among_very_many_moves_the_strong_bot_still_blocks_a_win(cell):
    waits = "if not mark]", 'if not mark] + [f"wait {n}" for n in range(300)]'
    skip = 'if "wait" in move: return self.but(turn=1 - self.mover)\n        '
    cell("noughts", waits, ("cells, mark =", skip + "cells, mark ="))
    view = after(rk.start("noughts"), "a3", "wait 0", "b3").view(1)
    assert rk.bots("noughts")["strong"](view, Random(0)) == "c3"


def test_a_review_finds_the_move_that_threw_the_game_away(cell):
    cell("noughts")
    match = rk.Match(after(rk.start("noughts"), "a1", "b1", "b2", "c3", "a3", "c1", "a2"))
    [mistake] = [row for row in rk.review(match, 1) if row["mistake"]]
    assert (mistake["move"], mistake["best"], mistake["loss"]) == ("b1", "b2", 0.5)


def test_an_own_game_that_release_0_4_saved_opens_whole(cell):
    cell("pig")
    scenario = read_file(CASES / "released/0.4.0/own-game.toml")
    assert (scenario.expect["pot"], scenario.differences()) == (5, [])
