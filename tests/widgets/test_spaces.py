"""Each board is drawn for the room that it is given, and can be read and pressed there."""

from itertools import combinations
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.drawing import lettering
from rules_explorer.drawing.scene import Label
from rules_explorer.drawing.space import WIDE, Space, space_in
from rules_explorer.explorer.kit import Moment, kit_for
from rules_kernel.state import FACE_UP
from tests.support.buttons import presses
from tests.support.driving import give_room, press, read_in
from tests.support.games import KITS, every_game, every_variant, positions, walk
from tests.support.scenes import check_scene

# What board.css leaves for a board at 390 × 750, and at 360 × 700.
PHONE, SMALL_PHONE = Space(374, 436), Space(344, 386)
FINGER, LEAST = 44, 32


def scene_of(game, state, space, draft=None, face_up=False):
    seat = 0 if state.turn in (None, rk.CHANCE) else state.turn
    view = state.view(FACE_UP if face_up else seat)
    return kit_for(game).board(Moment(view, state.turn == seat, draft, space=space))


def smallest_target(scene):
    return min((round(min(each.width, each.height), 1) for each in scene.targets), default=FINGER)


def overlap(a, b):
    across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
    return min(across, min(a.y + a.height, b.y + b.height) - max(a.y, b.y))


def cut_off(scene):
    for piece in scene.pieces:
        for label in (shape for shape in piece.shapes if isinstance(shape, Label) and shape.text):
            length = lettering.length(label.text, label.size, label.bold)
            width = piece.scale * min(length, label.width or length)
            before = {"left": 0, "center": 0.5, "right": 1}[label.align]
            x, y = piece.x + piece.scale * label.x - width * before, piece.y + piece.scale * label.y
            if not (0 <= x <= scene.width - width and 0 < y < scene.height):
                yield label.text


def check_upright(scene, space):
    check_scene(scene)
    assert scene.width == space.width
    assert smallest_target(scene) >= LEAST
    assert list(cut_off(scene)) == []


@every_variant
def test_on_a_phone_targets_suit_a_finger_and_none_covers_another(game, number):
    is_crowded = game == "rummikub" or KITS[game].VARIANTS[number][1].get("size") == 9
    for state in positions(game, number):
        scene = scene_of(game, state, PHONE)
        check_upright(scene, PHONE)
        assert is_crowded or smallest_target(scene) >= FINGER
        assert all(overlap(a, b) <= 1 for a, b in combinations(scene.targets, 2))


@every_game
@settings(max_examples=25)
@given(st.integers(300, 599), st.integers(200, 1000), st.sampled_from(["en", "fa"]), st.integers())
def test_any_upright_room_offers_what_the_wide_board_does(game, width, height, language, seed):
    rng, space = Random(seed), space_in(width, height)
    state = rng.choice(positions(game, rng.randrange(len(KITS[game].VARIANTS))))
    draft, face_up = None, rng.random() < 0.3
    for _press in range(3):
        with read_in(language):
            upright, wide = (scene_of(game, state, each, draft, face_up) for each in (space, WIDE))
        check_upright(upright, space)
        assert {each.move for each in upright.targets} == {each.move for each in wide.targets}
        drafts = [each.draft for each in upright.targets if each.draft and each.id != "hint"]
        draft = rng.choice(drafts or [None])


@pytest.mark.parametrize("game", ["fire", "chaos", "for_sale", "plague"])
def test_a_usual_game_keeps_to_a_phones_height_from_start_to_end(game):
    number = next(
        n for n, (count, _) in enumerate(KITS[game].VARIANTS) if count == 3 or game == "chaos"
    )
    states = [node.state for node in walk(game, number).node.ancestry()]
    assert max(scene_of(game, state, PHONE).height for state in states[::3]) <= PHONE.height


@every_game
@pytest.mark.parametrize("space", [PHONE, SMALL_PHONE], ids=["390", "360"])
def test_every_task_is_solved_on_a_phone(game, space):
    view = rx.tasks(game)
    give_room(view, *space)
    for number, task in enumerate(view.tasks):
        view.act(view.begin)(number)
        check_upright(view.stage.scene, space)
        assert view.stage.scene.height <= PHONE.height, task.title
        assert space != PHONE or smallest_target(view.stage.scene) >= FINGER, task.title
        for move in task.solution.split(", "):
            press(view, *presses(view, move))
        assert view.verdict()


@pytest.mark.parametrize(
    "make",
    [
        lambda: rx.lab("chaos", "heat"),
        lambda: rx.lab("plague", "sandbox"),
        lambda: rx.lab("rummikub", "ask"),
        lambda: rx.lab("rummikub", "draws"),
        lambda: rx.puzzles("chaos", "predict"),
    ],
    ids=["heat", "sandbox", "ask", "draws", "predict"],
)
def test_the_labs_boards_stand_upright_too(make):
    view = make()
    give_room(view, *SMALL_PHONE)
    check_upright(view.stage.scene, SMALL_PHONE)


def test_turning_the_device_keeps_a_half_made_move():
    view = rx.explore("fire", seed=1)
    press(view, "chip 50")
    for room, width in (PHONE, 374), ((1000, 440), 720), (PHONE, 374):
        give_room(view, *room)
        assert view.stage.scene.width == width
        assert "Bet 50" in view.stage.scene.labels()
    press(view, "bet")
    assert view.match.line()[0].move == "bet 50"


def test_the_track_asks_no_questions():
    assert not [label for label in rx.explore("fire").stage.scene.labels() if "?" in label]
