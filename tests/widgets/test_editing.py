"""Editing a position on its board."""

from random import Random

import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.course.editor.forms import last_move
from rules_explorer.course.model.kinds.position import FILE_FORM
from rules_explorer.explorer import sharing
from rules_explorer.explorer.editing.edit import Edit
from rules_explorer.explorer.editing.spots import Heap
from rules_explorer.explorer.kit import kit_for
from tests.support.driving import click, give_room, labels, moves, press, settle, text
from tests.support.games import every_game, every_variant, other_secrets, positions
from tests.support.tab import Browser

EDIT, START = "Edit this position", "Start from this position"
STEPS = 14
pytestmark = pytest.mark.filterwarnings("ignore:.*may never end")


def middle(scene, area):
    return [(area.x + area.width / 2) / scene.width, (area.y + area.height / 2) / scene.height]


def drag(view, piece, onto):
    """From a piece on the board or in the tray, to a spot or to the tray."""
    stage = view.stage
    zone = next(zone for zone in stage.scene.drops if zone.id == onto)
    at = middle(stage.scene, zone)
    stage.receive({"lift": piece, "stamp": stage.stamp})
    stage.receive({"drop": piece, "at": at, "by": [0, 0], "stamp": stage.stamp})
    assert not view.problem.value


def editing(game, **keywords):
    view = rx.explore(game, **{"seed": 1} | keywords)
    click(view, EDIT)
    return view


def test_i_hold_125_is_four_taps():
    view = editing("fire")
    press(view, "add 100", "add 25")
    click(view, START)
    assert "Ana, draw another coal, or stop and keep 125." in view.said()
    assert view.match.state.summary()["coals_left"] == 46


def test_coals_for_a_later_player_are_explained_at_the_one_who_has_none():
    view = editing("fire")
    press(view, "add 50", "coals 2", "add 20")
    assert "Ben's coals Ben draws before Cy, and so must have at least one coal." in view.said()
    assert "fault at coals 1" in [piece.id for piece in view.stage.scene.pieces]
    assert START not in labels(view)
    drag(view, "left 0", "coals 1")
    click(view, START)
    assert view.match.state.view(0).summary()["coals"] == [["50"], ["devil"], ["20"]]


def test_the_middle_of_an_auction():
    view = editing("for_sale")
    press(view, "offer 1", "count +2", "offer 2", "switch pass")
    click(view, START)
    state = view.match.state
    assert (state.lot, state.bids, state.bidders, state.turn) == (
        state.table[-1],
        (0, 2, 0),
        (0, 1),
        0,
    )
    click(view, EDIT)
    press(view, *["switch later"] * 5)
    assert "Selling, round 2 of 4" in view.stage.scene.labels()
    card = view.detour.edit.state.properties[0][0]
    drag(view, f"owned {card}", "offer 0")
    click(view, START)
    assert (view.match.state.sealed, view.match.state.turn) == ((card, None, None), 1)


def test_the_middle_of_a_trick():
    view = editing("plague", study=True, setup={"hands": ["R1 R2", "R3 G1", "B1 B2"]})
    drag(view, "held 0 1", "trick")
    drag(view, "held 1 1", "trick")
    assert "The trick The suit is red, and Ben has a red card" in view.said()
    drag(view, "held 1 0", "tray")
    assert "Not possible yet: Ben's cards" in view.said()
    press(view, "cards 1", "more", "more", "add B1")
    assert "That piece" not in view.said()  # Cy is now short, and that matters more
    press(view, "switch even")
    click(view, START)
    known = view.match.state.view(1).summary()
    assert (known["trick"], known["hands"][1], known["turn"]) == (["R2", "G1"], ["B1"], "Cy")


def test_a_card_moves_between_a_pile_and_the_cards_played():
    setup = {"hands": ["R1", "R3", "B1"], "tops": ["G5", "", ""]}
    view = editing("plague", study=True, setup=setup)
    drag(view, "card G5", "played")
    assert view.detour.edit.state.as_setup()["played"] == "G5"
    press(view, "cards 2", "part 1", "more", "add G5")
    assert "That piece came from: Played earlier." in view.said()
    assert view.detour.edit.state.as_setup()["tops"] == ["", "", "G5"]


def test_tiles_come_from_the_pool_and_go_back_to_it():
    view = editing("rummikub", study=True, setup={"racks": ["R1 R5", "B2", "K3"]})
    press(view, "set 0", "add R3", "add R4")
    assert "Set 1 “red 3, 4” is too short" in view.said()
    drag(view, "R5.1", "set 0")
    press(view, "rack 1", "add J", "take 0", "switch opened", "switch move")
    click(view, START)
    state = view.match.state
    assert (state.table, state.racks[:2]) == ((("R3", "R4", "R5"),), (("R1",), ("J",)))
    assert (len(state.pool), state.turn, state.opened) == (100, 1, (1,))


def test_a_stack_is_built_and_its_top_piece_dragged_away():
    view = editing("chaos", pieces=3)
    press(view, "add B", "add R", "add B")
    drag(view, "B 4 2", "a1")
    press(view, "add B")
    assert "Blue's hand" in view.said()
    assert "setup." not in view.said()
    click(view, "Undo", START)
    assert view.match.state.summary()["stacks"][:2] == [["B", "", ""], ["", "BR", ""]]


@every_variant
def test_whatever_is_pressed_or_dragged_no_piece_is_doubled_and_it_can_be_undone(game, number):
    rng = Random(number)
    state = rng.choice([state for state in positions(game, number) if state.turn is not None])
    view = rx.explore(state, study=True, show="editor")
    give_room(view, *rng.choice([(344, 430), (800, 490)]))
    edit = view.detour.edit
    for _step in range(STEPS):
        scene = view.stage.scene
        keys = [t for t in scene.targets if t.y >= scene.drops[-1].y]
        if scene.grips and rng.random() < 0.25:
            drag(view, rng.choice(scene.grips).id, rng.choice(scene.drops).id)
        else:
            press(view, rng.choice(rng.choice([scene.targets, keys, keys]) or scene.targets).id)
        heaps = [p for spot in view.detour.sheet().spots for p in spot.parts if isinstance(p, Heap)]
        for heap in heaps:
            faces = [face for other in heaps if other.stock is heap.stock for face in other.held]
            copies = heap.stock.copies or {}
            assert all(faces.count(face) <= copies[face] for face in heap.held if face in copies)
        assert bool(edit.fault) == (START not in labels(view))
        assert not edit.fault or edit.fault.spot, edit.fault.cause
    assert Edit.unpacked(edit.editing, game, edit.packed()).state == edit.state
    while edit.changes:
        click(view, "Undo")
    assert edit.state == edit.results[0].state


@every_game
def test_an_edit_begins_from_what_its_seat_knows_and_nothing_more(game):
    for state in [state for state in positions(game, 0) if state.turn is not None][:8]:
        twin = other_secrets(game, state, 0, Random(1))
        ours, theirs = (Edit.of(kit_for(game).editing, s.view(0), Random(2)) for s in (state, twin))
        assert ours.state == theirs.state
        if state.turn != rk.CHANCE:
            assert ours.state.view(0).summary()["turn"] == state.summary()["turn"]


def test_the_editor_shows_my_hand_but_not_my_rivals():
    view = editing("plague")
    real, shown = view.match.state.hands, view.detour.edit.state.hands
    assert shown[0] == real[0]
    assert shown[1] != real[1]
    assert "these are not the real ones" in view.said()


def test_nobody_edits_while_the_device_is_passed_and_an_edit_is_not_handed_on():
    view = rx.explore("fire", bots={}, seed=1)
    assert EDIT not in labels(view)
    click(view, "I am Ana", EDIT)
    press(view, "add 50")
    click(view, "Cancel")
    press(view, "bet")
    click(view, "I am Ben", "Bring it back")
    assert "another player's secrets" in text(view)
    assert not view.detour


def test_neither_the_game_nor_the_edit_is_lost():
    browser = Browser()
    view = browser.open(rx.explore, "chaos", seed=1)
    press(view, "a1")
    played = moves(view)
    click(view, EDIT)
    press(view, "c3", "add R")
    click(view, "Cancel")
    assert moves(view) == played
    click(view, "Bring it back")
    reloaded = browser.open(rx.explore, "chaos", seed=1)
    assert reloaded.detour.edit.state == view.detour.edit.state
    click(reloaded, START)
    edited = reloaded.match.state
    assert (moves(reloaded), edited.stacks[8][-1]) == ([], "R")

    later = browser.open(rx.explore, "chaos", seed=1)
    assert (later.detour, later.match.state) == (None, edited)
    click(later, "Bring it back")
    assert moves(later) == played
    assert "Edited position" in [game["about"] for game in later.kept.others().values()]


def test_bots_wait_while_the_board_is_edited_and_at_an_edited_position():
    view = rx.explore("plague", show="editor")
    settle(view)
    assert moves(view) == []
    click(view, "Cancel")
    settle(view)
    assert view.table.can_move()
    click(view, EDIT)
    press(view, "score 1", "switch lead")
    click(view, START)
    settle(view)
    assert (moves(view), view.match.state.turn) == ([], 1)
    assert "Carry on" in labels(view)


TAPS = {
    "fire": ["add 100", "add 25"],
    "chaos": ["add R", "add B"],
    "for_sale": ["offer 1", "count +2", "offer 2", "switch pass"],
    "plague": ["score 0", "count +5"],
    "rummikub": ["set 0", "add R3", "add R4", "add R5"],
}


@pytest.mark.parametrize("game", TAPS)
def test_an_edited_position_is_saved_shared_asked_and_coached(game, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    view = editing(game, study=True)
    press(view, *TAPS[game])
    click(view, START)
    state = view.match.state
    assert view.match.origin.setup

    click(view, "Advanced", "Save and open", "Save")
    assert rk.load(f"{game}-1.toml").state == state
    link = sharing.link_to(view.match, "http://localhost/voila/render/start.ipynb")
    assert sharing.unpacked(sharing.packed_in(link)).state == state

    view.hint.click()
    assert "Hint from the coach" in view.said()

    view.act(view.table.play)(move := state.moves()[-1])
    scenario, answer, changed = last_move(view.match)
    data = {"ask": "What now?", "position": scenario, "answer": answer, "goal": changed}
    question = FILE_FORM.read("1", data)
    assert question.state == state
    assert question.grade(move).right
    assert rk.review(view.match, state.turn)[0]["move"] == move
