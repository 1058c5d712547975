from collections import Counter
from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.drawing import art
from rules_explorer.drawing.motion import frames
from rules_explorer.drawing.scene import Label
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.rummikub.board import board
from rules_explorer.games.rummikub.draft import table_of, tokens_for
from rules_explorer.games.rummikub.steps import steps_to
from rules_explorer.games.rummikub.turn import Turn
from rules_kernel.rummikub.pieces import BOX, KINDS, NUMBER, written
from rules_kernel.rummikub.rules import lay_move, sets_beyond
from rules_kernel.rummikub.solver import best_table
from tests.support.driving import give_room, labels, moves, press, settle, text
from tests.support.rummikub import BEST_PLAYS, position
from tests.support.scenes import check_scene


def explorer(rack, *table, **more):
    return rx.explore(position(rack, *table, **more), bots={"Ben": "simple"}, seed=1)


def draft_of(view):
    return written(Turn(view.table.moment()).table)


def rack_of(view):
    return " ".join(token.tile for token in Turn(view.table.moment()).rack)


def drag(view, token, onto):
    """Onto a target, or a point of the scene."""
    stage = view.stage
    stage.receive({"lift": token, "stamp": stage.stamp})
    spots = {target.id: (target.x + 9, target.y + 9) for target in stage.scene.targets}
    x, y = spots.get(onto, onto)
    at = [x / stage.scene.width, y / stage.scene.height]
    stage.receive({"drop": token, "at": at, "by": [0, 0], "stamp": stage.stamp})
    settle(view)


def tile_areas(scene):
    return [target for target in scene.targets if target.lifted]


def test_taps_gather_tiles_from_rack_and_table_into_a_new_set():
    view = explorer("R2 B5 Y5 K1", "R3 R4 R5")
    press(view, "R5.1", "B5.1", "Y5.1", "new set")
    assert draft_of(view) == "R3 R4 | R5 B5 Y5"
    assert "too short" in view.stage.scene.labels()
    press(view, "R2.1", "R3.1")
    assert "too short" not in view.stage.scene.labels()
    press(view, "done")
    assert view.match.line()[0].move == "lay R2 R3 R4 | R5 B5 Y5"


def test_dragging_inserts_splits_and_starts_sets():
    view = explorer("B8 K1", "B5 B6 B7 B8 B9 B10 B11")
    drag(view, "B8.2", "B6.1")
    assert draft_of(view) == "B5 B6 B7 B8 | B8 B9 B10 B11"
    press(view, "back")
    drag(view, "B8.1", (600, 220))
    assert draft_of(view) == "B5 B6 B7 | B9 B10 B11 | B8"


def test_a_drag_that_ends_off_the_table_changes_nothing():
    view = explorer("B8 K1", "B5 B6 B7")
    for point in (-50, 100), (400, 20), (400, 420):
        drag(view, "B8.1", point)
        assert (draft_of(view), view.table.draft.picked) == ("B5 B6 B7", ())


def test_a_set_can_be_split_and_joined_and_the_draft_stepped_back():
    view = explorer("K1", "R1 R2 R3 R4 R5 R6")
    press(view, "R4.1", "split")
    assert draft_of(view) == "R1 R2 R3 | R4 R5 R6"
    press(view, "R5.1", "whole", "R1.1")
    assert draft_of(view) == "R1 R2 R3 R4 R5 R6"
    press(view, "back")
    assert draft_of(view) == "R1 R2 R3 | R4 R5 R6"


def test_a_refusal_keeps_the_draft_and_reset_clears_it():
    view = explorer("R6 K1", "R3 R4 R5")
    press(view, "R6.1", "R4.1", "R3.1", "rack", "done")
    assert "leaves out red 3" in text(view)
    assert (draft_of(view), rack_of(view)) == ("R4 R5 R6", "R3 K1")
    press(view, "reset")
    assert (draft_of(view), rack_of(view)) == ("R3 R4 R5", "R6 K1")


def test_the_opening_is_counted_live_and_the_table_is_marked_off_limits():
    view = explorer("R6 B9 Y9 K9 J", "R3 R4 R5", opened=False)
    press(view, "B9.1", "Y9.1", "K9.1", "new set")
    assert "Opening: 27 of 30" in view.stage.scene.labels()
    press(view, "J.1", "B9.1", "R6.1", "R5.1")
    assert {"Opening: 36 of 30", "open first"} <= set(view.stage.scene.labels())


def test_the_sort_order_outlasts_the_turn():
    view = explorer("R9 B5 K1 J", pool="Y7 Y13")
    press(view, "sort")
    assert rack_of(view) == "K1 B5 R9 J"
    press(view, "draw")
    assert rack_of(view).startswith("K1 B5")


def test_a_joker_shows_the_number_that_it_stands_for():
    scene = board(Moment(position("J", "R5 J R7").view(0)))
    shown = {
        piece.id: [shape.text for shape in piece.shapes if isinstance(shape, Label)]
        for piece in scene.pieces
    }
    assert (shown["J.1"], shown["J.2"]) == (["6"], [])


def test_twins_do_not_cross_the_board_to_trade_places():
    before = board(Moment(position("K1", "B6 B7 B8", "B8 B9 B10").view(0))).pieces
    other_name = {"B8.1": "B8.2", "B8.2": "B8.1"}
    after = [piece._replace(id=other_name.get(piece.id, piece.id)) for piece in before]
    assert frames(before, after, 5) == []


def test_hints_come_in_steps_and_end_in_a_legal_lay():
    view = explorer("R2 B5 Y5 K1", "R3 R4 R5")
    assert "Hint" not in labels(view)
    for says in (
        "It is possible to lay 3 tiles, but that may not be the best move.",
        "You can lay red 2, blue 5, yellow 5.",
        "Step 1 of 2: Add red 2 from your rack to the red run (3 to 5).",
        "Step 2 of 2: Start a group of 5s with red 5 from the red run (2 to 5), and blue 5",
    ):
        assert says not in text(view)
        press(view, "hint")
        assert says in text(view)
        next_action = "done" if "2 of 2" in says else "hint"
        assert [target.id for target in view.stage.scene.targets if target.primary] == [next_action]
    press(view, "done")
    assert view.match.line()[0].state.racks[0] == ("K1",)


def test_a_hint_casts_no_doubt_on_a_lay_that_wins():
    view = explorer("R2 R6", "R3 R4 R5")
    press(view, "hint")
    assert "There is a play: 2 tiles." in text(view)


@pytest.mark.parametrize("room", [(1000, 600), (360, 600)])
def test_a_puzzle_has_no_hint_that_could_lead_to_a_wrong_answer(room):
    view = rx.puzzles("rummikub")
    give_room(view, *room)
    offered = {target.id for target in view.stage.scene.targets}
    assert {"draw", "hint"} & offered == {"draw"}


def test_a_hint_says_when_there_is_no_play():
    view = explorer("K1", "R3 R4 R5")
    press(view, "hint")
    assert "None of your tiles can be laid" in text(view)


def test_the_steps_of_a_hint_reach_the_best_play_one_set_at_a_time():
    for case in BEST_PLAYS[::4]:
        state = position(case["rack"], *case["table"])
        if table := best_table(state, state.rack):
            *layout, rack = tokens_for((*state.table, state.rack))
            steps = steps_to(tuple(layout), rack, table)
            assert lay_move(table_of(steps[-1].layout)) == lay_move(table)
            assert len(steps) <= len(sets_beyond(table, state.table))


def test_the_odds_panel_counts_the_tiles_that_help():
    view = explorer("R5 R6 K1", "B9 B10 B11")
    view.act(view.toggle)("odds")
    assert "10.0% (1/10)" in text(view)
    assert "red 4, red 7, blue 8, blue 12, a joker" in text(view)


def fullest_tables():
    runs = [f"{c}{n} {c}{n + 1} {c}{n + 2}" for c in "RBYK" for n in (1, 4, 7, 10)]
    yield position("J", *runs, *runs, *["R13 B13 Y13 K13"] * 2)
    yield position(" ".join(BOX[:-1]))
    yield position("J", *[" ".join(tile for tile in NUMBER if tile[0] == c) for c in "RRBBYYKK"])


@pytest.mark.parametrize("state", [*fullest_tables()])
def test_all_the_tiles_fit_legibly_and_none_covers_another(state):
    scene = board(Moment(state.view(0), can_move=True))
    check_scene(scene)
    assert len(tile_areas(scene)) == len(BOX) - 1
    assert scene.height < art.HEIGHT * 1.3
    for a, b in combinations(tile_areas(scene), 2):
        assert abs(a.x - b.x) > a.width - 0.1 or abs(a.y - b.y) > a.height - 0.1


@settings(max_examples=12)
@given(st.integers())
def test_no_fiddling_with_a_draft_loses_or_copies_a_tile(seed):
    rng = Random(seed)
    state = position("R2 B8 B8 Y5 J K1", "R3 R4 R5 J R7 R8 R9", "R5 B5 K5", opened=seed % 2)
    draft, wanted = None, Counter(sum(state.table, state.rack))
    for _press in range(30):
        scene = board(Moment(state.view(0), True, draft))
        check_scene(scene)
        assert Counter(piece.kind for piece in scene.pieces if piece.kind in KINDS) == wanted
        draft = rng.choice([t for t in (*scene.targets, *scene.drops) if t.draft]).draft


def test_a_question_shows_its_lay_and_then_its_fault():
    view = rx.quiz("rummikub")
    assert written(Turn(view.table.moment()).table) == "R12 R13 R1"
    assert "13 to 1" not in view.stage.scene.labels()
    view.act(view.choose)(1)
    settle(view)
    assert "13 to 1" in view.stage.scene.labels()


def test_refused_text_is_not_erased_by_a_click():
    ask = rx.lab("rummikub", "ask")
    ask.rack_box.value = "R1 R2 Q9"
    ask.stage.receive({"press": ask.stage.scene.targets[0].id, "stamp": ask.stage.stamp})
    assert (ask.rack_box.value, "“Q9” is not a tile" in text(ask)) == ("R1 R2 Q9", True)


def test_draw_asks_before_it_throws_a_valid_lay_away():
    state = rk.start("rummikub", ["Ana", "Ben"], setup={"racks": ["R10 B10 K10 Y1", "B2"]})
    view = rx.explore(state, study=True)
    press(view, "R10.1", "B10.1", "K10.1", "new set", "draw")
    assert (moves(view), "Give up the lay" in text(view)) == ([], True)
    press(view, "draw")
    assert moves(view)[0] == "draw"
