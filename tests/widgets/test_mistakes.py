"""A form says what is wrong under the field at fault, and in the form's own words."""

import re

import ipywidgets as widgets
import pytest
from markupsafe import Markup

import rules_explorer as rx
from tests.support.driving import click, controls, read_in, visible
from tests.support.games import every_game

FILES_WORDS = re.compile(r"\b(setup|options|deck)\.\w|entry \d|“”")


@pytest.fixture(params=["en", "fa"])
def language(request):
    with read_in(request.param):
        yield


def mistakes(widget):
    found = (each for each in visible(widget) if "rx-mistake" in each._dom_classes)
    return [Markup(each.value).striptags() for each in found if each.value]


def said_under(view, field):
    """The panel's one mistake, which must be under this control."""
    fields = [each for each in visible(view.widget) if "rx-field" in each._dom_classes]
    holder = [each for each in fields if field in visible(each)][-1]
    assert mistakes(holder) == mistakes(view.widget)
    assert not view.problem.value
    [said] = mistakes(holder)
    assert not FILES_WORDS.search(said)
    return said


@every_game
def test_no_field_of_any_form_is_refused_in_a_files_words(game, language):
    view = rx.explore(game, study=True, show="options")
    start = [b for b in visible(view.drawer.widget) if "rx-primary" in b._dom_classes][-1]
    for field in visible(view.drawer.widget):
        if isinstance(field, widgets.IntText | widgets.Text):
            before = field.value
            field.value = -12345 if isinstance(before, int) else "?" * 500
            start.click()
            assert said_under(view, field)
            field.value = before


@pytest.mark.parametrize(
    ("powers", "points"), [("1 1", "1 2"), ("1 x", "1 2"), ("1 2", "1"), ("1 2", "1 9999")]
)
def test_a_suits_mistake_is_under_its_line(powers, points):
    box = rx.box("plague")
    click(box, "Enter my own cards")
    for field, typed in zip(box.form.suits["B"], (powers, points), strict=True):
        field.value = typed
    click(box, "Save and use this deck")
    assert said_under(box, field)


def test_a_bonus_for_no_card_asks_for_the_card():
    box = rx.box("plague")
    click(box, "Enter my own cards")
    amount = box.form.special_controls[1][2]
    amount.value = "3"
    click(box, "Save and use this deck")
    assert said_under(box, amount) == "Say which card has this bonus, as in B7."


def test_a_typed_move_is_refused_under_its_box_as_text():
    view = rx.explore("chaos", show="branches")
    [typed] = controls(view, widgets.Text)
    typed.value = "<img src=x>"
    click(view, "Play this move")
    assert said_under(view, typed)
    assert not any("<img" in page.value for page in controls(view, widgets.HTML))


def test_a_typed_table_is_refused_under_its_box():
    view = rx.lab("rummikub", "ask")
    view.table_box.value = "R3 R4 Q5"
    assert "is not a tile" in said_under(view, view.table_box)
