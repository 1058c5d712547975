"""The board, puzzles and labs of Chaos, and the claims in the lesson's words."""

import re

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.drawing.motion import frames
from rules_explorer.drawing.space import WIDE
from rules_explorer.games.chaos import puzzles
from rules_explorer.games.chaos.board import WAITING
from rules_explorer.games.chaos.layout import layout
from rules_explorer.games.chaos.lesson import EXAMPLES, QUESTIONS, TASKS
from rules_explorer.learn.quiz import right_choice
from rules_kernel.chaos import GAME
from rules_kernel.chaos.pieces import fallen
from rules_kernel.chaos.rulebook import OVERFULL
from tests.support.driving import click, press, settle, text
from tests.support.moves import CASES
from tests.support.scenes import check_scene


def pieces(view, start):
    return [piece for piece in view.stage.scene.pieces if piece.id.startswith(start)]


def test_the_examples_are_the_sources():
    source = rk.load(CASES / "chaos" / "source_overfull.toml")
    assert rx.example("chaos", "overfull").match.root.tip().state == source.state


def test_only_one_cell_does_what_the_aiming_task_asks():
    state = GAME.set_scene(TASKS[3].scene)
    good = [m for c, m in enumerate(state.moves()) if fallen(state.set_off_by(c)) == (0, 1)]
    assert good == [TASKS[3].solution]


def test_the_other_tasks_and_answers_fit_their_words():
    chain, five, win = (GAME.set_scene(task.scene) for task in TASKS[4:])
    assert [len(chain.set_off_by(cell)) for cell in (4, 5)] == [2, 2]
    assert five.set_off_by(0)[-1].height == 5
    assert five.play("place a1").state.stacks[4] == "B"
    assert {bool(win.play(move).state.winners) for move in win.moves()} == {True, False}
    assert [right_choice(GAME, question) for question in QUESTIONS] == [0, 1, 0, 1, 1]


def test_the_board_and_the_tree_follow_the_timeline_both_ways():
    view = rx.example("chaos", "overfull")
    seen = []
    for _step in range(5):
        before = view.stage.scene
        click(view, "Step ›")
        waiting = [p for p in pieces(view, "cell") if p.shapes[0].fill == WAITING]
        seen.append((len(pieces(view, "node")), len(waiting), view.stage.scene.pieces))
        halfway = frames(before.pieces, view.stage.scene.pieces, 1)[0]
        flying = [p for p in halfway if p.source and p not in view.stage.scene.pieces]
        assert len(flying) == (1 if len(seen) == 1 else 4)
    assert [counts[:2] for counts in seen] == [(1, 1), (3, 2), (4, 2), (4, 1), (4, 0)]
    for _nodes, _waiting, scene in seen[-2::-1]:
        click(view, "‹ Step")
        assert view.stage.scene.pieces == scene


def test_a_preview_shows_the_outcome_and_plays_nothing_until_the_second_click():
    view = rx.explore(rk.start("chaos", setup=OVERFULL))
    press(view, "preview", "a1")
    assert ("Preview of a1: 4 explosions" in text(view), view.match.size) == (True, 0)
    previewed = [piece.id for piece in pieces(view, ("B ", "R "))]
    press(view, "a1")
    assert ([piece.id for piece in pieces(view, ("B ", "R "))], view.match.size) == (previewed, 1)


def test_a_click_or_an_undo_in_mid_chain_leaves_the_board_right():
    view = rx.explore(rk.start("chaos", setup=OVERFULL))
    opening, stamp = view.stage.scene.pieces, view.stage.stamp
    view.stage.receive({"press": "a1", "stamp": stamp})
    view.stage.receive({"tick": view.stage.overlay.alarm[0]})
    late_tick = {"tick": view.stage.overlay.alarm[0]}
    for old_or_new in stamp, view.stage.stamp:
        view.stage.receive({"press": "c3", "stamp": old_or_new})
    assert view.match.size == 1
    click(view, "Undo")
    view.stage.receive(late_tick)
    assert view.stage.scene.pieces == opening


def test_the_avalanche_is_the_longest_chain_and_its_tree_fits():
    state = GAME.set_scene(EXAMPLES["avalanche"])
    # More pieces never shorten a chain, so only the full board needs trying.
    assert (
        max(len(state.set_off_by(cell)) for cell in range(81)) == len(state.set_off_by(40)) == 165
    )
    view = rx.example("chaos", "avalanche")
    click(view, "Move »")
    check_scene(view.stage.scene)
    left, top, width, height = layout(WIDE, 3).tree
    nodes = pieces(view, "node")
    assert len({(node.x, node.y) for node in nodes}) == 165
    assert all(left < node.x < left + width and top < node.y < top + height for node in nodes)


def test_a_prediction_takes_the_right_board_and_names_the_mistake_in_the_others():
    view = rx.puzzles("chaos", "predict")
    for number in range(len(puzzles.EXPLOSIONS)):
        for place, letter in enumerate("ABC"):
            view.act(view.begin)(number)
            check_scene(view.stage.scene)
            name = view.offered[place]
            press(view, letter)
            assert view.table.state.stacks == view.puzzle.outcomes["right"]
            assert str(puzzles.MISTAKES.get(name, "Right!")) in text(view)
            assert ("top piece" in view.said()) or name != "right"
    before = view.puzzle
    click(view, "New puzzles")
    view.act(view.begin)(4)
    assert view.puzzle != before


@pytest.mark.parametrize("number", [0, 2])
def test_a_winning_puzzle_is_won_by_its_hints_and_lost_by_another_first_move(number):
    view = rx.puzzles("chaos", "win")
    view.act(view.begin)(number)
    right = view.table.winning_move().split()[1]
    assert right not in text(view)
    press(view, "a1" if right != "a1" else "b1")
    assert "Not quite" in text(view)
    click(view, "Try again")
    for _move in range(puzzles.MOVES[number]):
        click(view, "Hint")
        press(view, text(view).split("Hint: place ")[1][:2])
    assert "Solved!" in text(view)


def test_the_heat_map_shows_what_each_cell_then_does():
    view = rx.lab("chaos", "heat")
    view.size.value = 9
    check_scene(view.stage.scene)
    heat = {int(piece.id[5:]): int(piece.shapes[-1].text) for piece in pieces(view, "heat")}
    assert set(heat) == {c for c, stack in enumerate(view.table.state.stacks) if len(stack) == 3}
    hottest = max(heat, key=heat.get)
    view.act(view.table.play)(view.table.state.moves()[hottest])
    settle(view)
    assert view.table.event.detail.done == heat[hottest]


def test_the_two_orders_end_with_the_same_heights_and_other_colours():
    lab = rx.lab("chaos", "orders")
    for _case in range(5):
        sides = [[p.id.split()[1:] for p in pieces(lab, (f"{n} B", f"{n} R"))] for n in (0, 1)]
        assert sides[0] != sides[1]
        assert [place for _colour, *place in sides[0]] == [place for _colour, *place in sides[1]]
        click(lab, "‹ Step")
        assert "under way" in text(lab)
        click(lab, "Another move")


def test_the_charted_labs_follow_their_controls():
    lengths = rx.lab("chaos", "lengths")
    lengths.size.value = 9
    assert "9 by 9" in text(lengths)
    assert lengths.chosen.x[-1] > 5 * lengths.usual.x[-1]

    advice = rx.lab("chaos", "advice")
    wide = advice.rates.intervals.x[0]
    click(advice, "Play 50 more games each")
    assert "Open in the centre 100 0" in text(advice)
    assert advice.rates.intervals.x[0][1] - advice.rates.intervals.x[0][0] < wide[1] - wide[0]


def test_the_source_lab_lights_the_lines_that_made_each_event():
    lab, lit = rx.lab("chaos", "source"), []
    assert "def after(self, move" in text(lab)
    assert "<mark>" not in lab.source.value
    press(lab, "b2")
    for place in range(1, lab.table.place() + 1):
        lab.table.seek(place)
        lab.refresh()
        lit.append(re.findall(r"<mark>\s*# (\w+)", lab.source.value))
    assert lit == [["Put"], ["Full"], ["Full"], ["If"]]
