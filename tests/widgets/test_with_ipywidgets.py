"""Our widgets among a notebook's own: in boxes, linked, and driven from code."""

from random import Random

import ipywidgets as widgets
import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer import course
from tests.support.driving import click, moves, press, text
from tests.support.games import every_game
from tests.support.tab import Browser

DIE = rk.experiment(range(1, 7))
MAKERS = {
    "explore": lambda: rx.explore("fire"),
    "lab": lambda: rx.lab("fire"),
    "puzzles": lambda: rx.puzzles("chaos"),
    "tasks": lambda: rx.tasks("chaos"),
    "rules": lambda: rx.rules("chaos"),
    "summary": lambda: rx.summary("chaos"),
    "table": lambda: rx.table("fire"),
    "follow": lambda: rx.box("for_sale").follow(rx.quiz),
    "tree": lambda: rx.tree(DIE),
    "exercise": lambda: course.exercise("A six?", "1/6"),
    "lesson": lambda: course.lesson(1),
    "figure": lambda: course.lesson(1).show("oven"),
    "chart": lambda: course.lesson(1).show("simulate"),
    "later": lambda: course.lesson(1).later(rx.lab, "fire"),
}


@pytest.mark.parametrize("name", MAKERS)
def test_a_box_is_sent_what_a_cell_would_show(name):
    ours = MAKERS[name]()
    for box in widgets.VBox, widgets.HBox, widgets.Tab, widgets.Accordion:
        assert box([ours]).get_state()["children"] == [f"IPY_MODEL_{ours.widget.model_id}"]
    assert name == "figure" or len(ours.widget.children) > (name not in ("later", "follow"))
    widgets.AppLayout(center=ours)
    assert ours.widget.layout.grid_area == "center"


def test_a_box_does_not_reopen_what_was_closed():
    box = widgets.VBox([explorer := rx.explore("chaos")])
    sent = box.get_state()["children"]
    explorer.close()
    explorer.widget.close()
    assert (box.get_state()["children"], explorer.widget.comm) == (sent, None)


def test_a_linked_slider_moves_the_board_and_follows_it():
    explorer, slider, seen = rx.explore("chaos", study=True), widgets.IntSlider(), []
    widgets.dlink((explorer, "last_position"), (slider, "max"))
    widgets.link((explorer, "position"), (slider, "value"))
    explorer.observe(lambda change: seen.append(change.new), "state")
    explorer.play("place b2", "place a1")
    end = explorer.match.node
    assert (slider.value, slider.max, seen) == (end.event_count, end.event_count, [end.state])
    slider.value = 0
    assert (moves(explorer), explorer.state) == ([], explorer.match.root.state)
    explorer.position = 999
    assert (explorer.match.node, slider.value) == (end, end.event_count)
    press(explorer, "c3")
    assert slider.value == slider.max == explorer.table.place() > end.event_count
    click(explorer, "New game")
    assert (slider.value, slider.max, explorer.problem.value) == (0, 0, "")


@every_game
def test_code_can_play_against_the_bots(game):
    explorer, rng = rx.explore(game), Random(1)
    explorer.match.seed = 1
    explorer.play()
    for _move in range(6):
        assert explorer.state.turn == 0
        explorer.play(rk.bots(game)["simple"](explorer.state.view(0), rng))
    assert explorer.position == explorer.last_position > 6


def test_a_refused_move_raises_and_uncovers_nothing():
    explorer = rx.explore("fire", bots={})
    with pytest.raises(rk.IllegalMove):
        explorer.play("bet 10", "bet 9990")
    assert moves(explorer) == ["bet 10"]
    assert explorer.table.needs_handover()


def test_code_does_not_move_a_board_that_is_being_edited():
    explorer = rx.explore("chaos", study=True)
    explorer.play("place b2")
    click(explorer, "Edit this position")
    for drive in lambda: explorer.play("place a1"), lambda: setattr(explorer, "position", 0):
        with pytest.raises(rk.RulesError, match="back to the game"):
            drive()
    assert moves(explorer) == ["place b2"]


def test_an_observer_that_fails_is_shown_on_the_board():
    explorer = rx.explore("chaos", study=True)
    explorer.observe(lambda _change: 1 / 0, "state")
    explorer.stage.receive({"press": "b2", "stamp": explorer.stage.stamp})
    assert "ZeroDivisionError" in text(explorer)


def test_a_cell_that_plays_gives_the_same_game_each_time():
    by_hand = Browser().open(rx.explore, "chaos", study=True)
    with by_hand.visitor.served():
        press(by_hand, "c3")
        for _run in range(3):
            explorer = rx.explore("chaos", study=True)
            explorer.play("place b2")
            assert moves(explorer) == ["place b2"]
    assert any(game["place"] for game in explorer.kept.others().values()), "hers is still kept"
