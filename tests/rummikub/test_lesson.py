from itertools import combinations, product
from random import Random

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.games.rummikub import KIT, lab
from rules_explorer.games.rummikub.editions import EDITIONS
from rules_explorer.games.rummikub.puzzles import POSITIONS
from rules_explorer.learn.quiz import right_choice
from rules_kernel.rummikub import GAME, odds
from rules_kernel.rummikub.analysis import openings
from rules_kernel.rummikub.pieces import BOX, without
from rules_kernel.rummikub.solver import most_tiles
from tests.support.driving import click, press, settle, text
from tests.support.rummikub import position
from tests.support.scenes import check_scene

SERIES = {
    "first": lambda: rx.tasks("rummikub"),
    "rearranging": lambda: rx.tasks("rummikub", "rearranging"),
    "puzzles": lambda: rx.puzzles("rummikub", "rack"),
}


@pytest.mark.parametrize("name", SERIES)
def test_following_the_hints_solves_every_task(name):
    view = SERIES[name]()
    for number, task in enumerate(view.tasks):
        view.act(view.begin)(number)
        press(view, *["hint"] * 10, "draw" if task.solution == "draw" else "done")
        assert view.verdict() is True, task.title


@pytest.mark.parametrize("name", ["rearranging", "puzzles"])
def test_each_further_task_takes_its_solution_and_not_a_draw(name):
    view = SERIES[name]()
    for number, task in enumerate(view.tasks):
        for move, verdict in (task.solution, True), ("draw", False):
            view.act(view.begin)(number)
            view.act(view.table.play)(move)
            settle(view)
            assert view.verdict() is verdict


def test_the_tasks_hold_under_either_editions_rules():
    tasks = *KIT.tasks, *KIT.more_tasks["rearranging"]
    for task, (_name, _sign, options) in product(tasks, EDITIONS):
        assert GAME.start(task.scene.players, options, task.scene.setup).play(task.solution).events


def test_the_game_and_the_summary_follow_the_chosen_edition():
    box = rx.box("rummikub")
    game, summary = box.follow(rx.explore), box.follow(rx.summary)
    assert "It may be several sets" in text(summary.panel)
    click(box, "The 1998 rules")
    assert "It must be a single set" in text(summary.panel)
    assert game.panel.match.state.opening_sets == "one"


def test_the_deal_goes_a_round_at_a_time_and_stays_out_of_the_story():
    view, ticks = rx.explore(rk.start("rummikub", setup={"first": "Ana"}), study=True), 0
    while number := view.stage.overlay.alarm[0]:
        view.stage.receive({"tick": number})
        ticks += 1
    assert view.match.state.summary()["rack_sizes"] == [14, 14, 14]
    assert ticks <= 16
    assert "is dealt" not in text(view)


def test_an_unknown_series_is_refused():
    with pytest.raises(rk.RulesError, match="did you mean “rearranging”"):
        rx.tasks("rummikub", "rearrange")


@pytest.mark.parametrize(("grade", "rack", "table"), POSITIONS)
def test_a_puzzle_needs_just_as_many_sets_as_its_grade(grade, rack, table):
    def solvable_with(count):
        states = (position(rack, *sets) for sets in combinations(table.split("|"), count))
        return any(most_tiles(state, state.rack) == len(state.rack) for state in states)

    assert solvable_with(grade)
    assert not solvable_with(grade - 1)


def test_a_seed_changes_the_puzzles_colours():
    first, again, other = (rx.puzzles("rummikub", "rack", seed).tasks for seed in (1, 1, "Ana"))
    assert [task.solution for task in first] == [task.solution for task in again]
    assert [task.solution for task in first] != [task.solution for task in other]


def test_the_answers_are_those_that_the_explanations_give():
    yes, no = 0, 1
    answers = [right_choice(GAME, question) for question in KIT.questions]
    assert answers == [no, no, yes, yes, no, no, yes, 2, 1]


def test_a_real_table_can_be_clicked_in_and_asked_about():
    view = rx.lab("rummikub", "ask")
    click(view, "Clear", "Find my best play")
    assert "Put at least one tile on your rack." in view.problem.value
    press(view, "box B8", "box K1", "box Y2", "Y2.1", "to set", "box B10", "box B6", "box B7")
    assert "the run needs blue 8, blue 9" in text(view)
    press(view, "box B8", "box B9")
    assert (view.rack_box.value, view.table_box.value) == ("B8 K1", "B6 B7 B8 B9 B10")
    check_scene(view.stage.scene)
    click(view, "Find my best play")
    assert "You can lay blue 8." in text(view)
    press(view, "K1.1", "B6.1", "done")
    assert "Not allowed" in text(view)
    press(view, "reset", "hint", "hint", "hint", "done")
    assert "Allowed. It lays 1 tile, and the most that can be laid is 1." in text(view)


def test_asking_for_points_gives_another_play():
    view = rx.lab("rummikub", "ask")
    view.rack_box.value, view.table_box.value = "r1 r2 r4 b13 k13 j", ""
    view.goal.value = "points"
    click(view, "Find my best play")
    assert "You can lay blue 13, black 13, a joker." in text(view)


@pytest.mark.parametrize(
    ("typed", "says"),
    [("R5 <b>", "“<B>” is not a tile"), ("J J J", "only two"), ("R1 " * 999, "at most")],
    ids=["not a tile", "third joker", "too long"],
)
def test_bad_typing_is_explained_and_loses_nothing(typed, says):
    view = rx.lab("rummikub", "ask")
    before = view.sketch
    view.rack_box.value = typed
    assert says in text(view)
    assert view.sketch == before


def test_a_question_is_not_answered_for_an_older_position_than_the_one_typed():
    view = rx.lab("rummikub", "ask")
    view.rack_box.value = "R5 G7"
    click(view, "Find my best play")
    assert "is not a tile" in text(view)
    assert view.asked is None


def test_clear_can_be_undone():
    view = rx.lab("rummikub", "ask")
    before = view.rack_box.value, view.table_box.value
    click(view, "Clear", "Undo")
    assert (view.rack_box.value, view.table_box.value) == before


def test_the_draws_lab_follows_the_position():
    view = rx.lab("rummikub", "draws")
    assert "helps in 10 cases out of 99: 10.1%" in text(view)
    press(view, "R6.1", "box R7")
    assert "helps in 8 cases out of 99" in text(view)
    view.opened.value = False
    assert "helps in 0 cases" in text(view)
    assert "no one tile would be enough" in text(view)


@pytest.mark.parametrize("opened", [True, False])
@pytest.mark.parametrize("rack", ["R1", "R1 R2", "R10 R11", "R10-12", "R1-13", "R1-3 K9"])
def test_the_draws_lab_speaks_of_bright_tiles_only_if_there_are_some(rack, opened):
    view = rx.lab("rummikub", "draws")
    view.table_box.value, view.rack_box.value, view.opened.value = "", rack, opened
    assert not view.problem.value
    assert ("The bright tiles would" in text(view)) == ("helps in 0 cases" not in text(view))


def test_a_game_with_no_options_is_of_one_edition():
    for view in rx.explore("rummikub").match, rx.summary("rummikub"), rx.rules("rummikub"):
        assert EDITIONS[0].options.items() <= view.options.items()


def test_the_deal_labs_follow_their_controls(monkeypatch):
    monkeypatch.setattr(lab, "DEALS", 200)
    opening, joker = rx.lab("rummikub", "opening"), rx.lab("rummikub", "joker")
    several = opening.curves.y[0]
    opening.several.value = False
    assert 0.3 < opening.curves.y[0] < several < 0.7
    assert f"{opening.curves.y[0]:.1%}" in text(opening)
    none, one, two = joker.curves.y[:, 0]
    assert none < one < two
    assert not opening.problem.value


def test_the_odds_decline_a_rack_past_their_limit():
    rack = " ".join(BOX[:31])
    lab_view, game = (
        rx.lab("rummikub", "draws"),
        rx.explore(position(rack), study=True, show="odds"),
    )
    lab_view.rack_box.value = rack
    for view in lab_view, game:
        assert "racks of up to 30 tiles" in text(view)
        assert not view.problem.value


@pytest.mark.parametrize("several", [True, False])
@pytest.mark.parametrize("jokers", [None, 0, 1, 2])
def test_all_racks_at_once_open_when_each_by_itself_does(several, jokers):
    best = openings.best_openings(40, 5, several, jokers)
    rng, box = Random(5), BOX if jokers is None else without(BOX, "JJ")
    deals = [("J",) * (jokers or 0) + tuple(rng.sample(box, 30)) for _deal in range(40)]
    for points in 10, 30, 50:
        one_by_one = [
            next((n for n in range(14, 31) if odds.can_open(tiles[:n], points, several)), 31)
            for tiles in deals
        ]
        assert openings.sizes_to_open(best, points).tolist() == one_by_one
