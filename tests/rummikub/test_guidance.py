"""What the board says as it helps: the steps of a play, and the opening's meter."""

import pytest

import rules_explorer as rx
from rules_explorer.explorer.kit import Moment
from rules_explorer.games.rummikub.art import OWN
from rules_explorer.games.rummikub.board import board
from rules_explorer.games.rummikub.draft import Draft, tokens_for
from rules_explorer.games.rummikub.steps import steps_to
from rules_kernel.rummikub.solver import best_table
from tests.support.driving import click, press, text
from tests.support.rummikub import BEST_PLAYS, position

RACK = "R1 K13 R6 Y13 R8 R3"
TABLE = (
    "B8 B9 B10 | Y7 Y8 Y9 Y10 J | K7 K8 J | B7 B8 B9 B10 B11 | Y9 Y10 Y11 | Y5 Y6 Y7 Y8 | "
    "R9 R10 R11 R12 R13"
)


@pytest.fixture
def asked():
    view = rx.lab("rummikub", "ask")
    view.table_box.value, view.rack_box.value = TABLE, RACK
    click(view, "Find my best play")
    return view


def walk_through(view):
    while next(each for each in view.stage.scene.targets if each.id == "hint").primary:
        press(view, "hint")
        yield view.said()


def test_each_step_names_and_lights_the_sets_that_tiles_leave(asked):
    said = []
    for step in walk_through(asked):
        said.append(step)
        assert "from here" in asked.stage.scene.labels()
    assert "with a joker from the yellow run (7 to 11)" in said[0]
    assert "Move a joker from the black run (7 to 9) to the red run (9 to 12)" in said[3]
    assert "with the leftover yellow 8" in said[5]


def test_a_step_knows_every_set_that_it_takes_from():
    for case in BEST_PLAYS[::6]:
        state = position(case["rack"], *case["table"])
        *layout, rack = tokens_for((*state.table, state.rack))
        table = best_table(state, state.rack)
        for step in steps_to(tuple(layout), rack, table) if table else ():
            sources = [pile for pile in layout if set(pile) & set(step.moved)]
            assert len(step.text.fields["borrowed"]) == len(sources)
            assert set(step.left_behind) == set().union(*sources) - set(step.moved)
            layout = step.layout


def test_back_goes_to_the_step_before_even_from_the_last(asked):
    said = [asked.said(), *walk_through(asked)]
    assert len(said) > 2
    for before in said[-2::-1]:
        press(asked, "back")
        assert asked.said() == before


def test_the_note_names_how_only_while_there_is_such_a_button(asked):
    assert "Press How?" in text(asked)
    for _step in walk_through(asked):
        assert "How?" not in text(asked)


@pytest.mark.parametrize(
    ("sets", "says"), [("several", "Opening: 57 of 30"), ("one", "Open with one set only")]
)
def test_the_meter_is_green_only_for_an_opening_that_the_rules_take(sets, says):
    state = position("R10 R11 R12 B7 B8 B9 K1", opened=False, opening_sets=sets)
    [rack] = tokens_for((state.rack,))
    layout = tuple(tuple(t for t in rack if t.tile[0] == colour) for colour in "RB")
    scene = board(Moment(state.view(0), True, Draft((layout,))))
    words = next(piece for piece in scene.pieces if piece.id == "opening").shapes[0]
    assert (words.text, words.fill == OWN) == (says, sets == "several")
