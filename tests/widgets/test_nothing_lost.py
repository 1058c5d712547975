"""Games, links, settings, decks, tiles and ticks outlast a tap and a reload."""

import json

import ipywidgets as widgets
import pytest

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.explorer.sharing import link_to
from tests.support.driving import click, controls, decide, labels, moves, press, settle, text
from tests.support.games import every_game
from tests.support.moves import CASES
from tests.support.plague import changed
from tests.support.tab import HERE, Browser

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")
BACK = "Bring it back"


@pytest.fixture
def chrome():
    return Browser()


@every_game
def test_a_game_from_the_last_release_comes_back_by_itself(game):
    kept = json.loads((CASES / "released/kept-work-0.3.json").read_bytes())
    (saved,) = (value for key, (_at, value) in kept.items() if value and f"games/{game}/" in key)
    view = Browser(kept).open(rx.explore, game)
    assert view.match.state == rk.loads(saved["file"]).state


def test_a_new_game_offers_the_unfinished_one_back_and_neither_is_lost(chrome):
    view = chrome.open(rx.explore, "chaos", bots={})
    click(view, "New game")
    assert BACK not in labels(view)
    press(view, "b2")
    click(view, "New game")
    press(view, "a1")
    view = chrome.open(rx.explore, "chaos", bots={})
    for move in "place b2", "place a1", "place b2":
        click(view, BACK)
        assert moves(view) == [move]


def open_link(chrome, link, **how):
    with chrome.page(link, **how):
        view = rx.explore("chaos")
    assert not view.problem.value
    return view


@pytest.fixture
def link():
    view = rx.explore("chaos", bots={})
    press(view, "b2")
    return link_to(view.match, HERE)


def test_a_link_opens_its_own_position_and_offers_the_later_game(chrome, link):
    open_link(chrome, link)
    view = open_link(chrome, link)
    assert "Open that game" not in labels(view)
    press(view, "a1")
    for reloaded in False, True:
        view = open_link(chrome, link, reloaded=reloaded)
        assert moves(view) == ["place b2"]
    press(view, "c3")
    click(view, "Open that game")
    assert moves(view) == ["place b2", "place a1"]
    click(view, BACK)
    assert moves(view) == ["place b2", "place c3"]


def test_a_page_that_comes_back_by_itself_goes_on_with_its_game(chrome, link):
    press(open_link(chrome, link), "a1")
    assert moves(open_link(chrome, link, carries_on=True)) == ["place b2", "place a1"]


def test_a_link_opens_on_a_board_that_a_running_notebook_has_used(chrome, link):
    view = chrome.open(rx.explore, "chaos")
    decide(view)
    played = moves(view)
    arrival = {
        "type": "arrived",
        "address": link,
        "tab": {},
        "carriesOn": False,
        "kept": chrome.storage,
    }
    view.visitor.receive(arrival)
    assert moves(view) == ["place b2"]
    click(view, BACK)
    assert moves(view) == played


def test_settings_outlast_a_reload_before_any_move(chrome):
    def coach(view):
        return controls(view, widgets.Checkbox)[-1]

    shown = ["players", "timeline"]
    view = chrome.open(rx.explore, "chaos", show=shown)
    coach(view).value, view.timeline.speed.value = True, 2.5
    press(view, "preview")
    view = chrome.open(rx.explore, "chaos", show=shown)
    assert (view.table.coached, view.speed, view.table.preference) == (True, 2.5, True)
    assert (coach(view).value, view.timeline.speed.value) == (True, 2.5)
    coach(view).value = False
    assert not chrome.open(rx.explore, "chaos").table.coached


def plague_page(chrome):
    with chrome.page():
        box = rx.box("plague")
        return box, box.follow(rx.explore)


def save_plagues(box, points):
    click(box, "Enter my own cards")
    box.form.suits["P"][1].value = points
    click(box, "Save and use this deck")


def test_a_deck_corrected_in_mid_game_says_so_and_offers_the_game_back(chrome):
    box, game = plague_page(chrome)
    save_plagues(box, "-1 -2 -3 -5")
    decide(game.panel)
    settle(game.panel)
    played = game.panel.match.state
    save_plagues(box, "-1 -2 -3 -6")
    assert "cards or rules have changed" in text(game.panel)
    _box, game = plague_page(chrome)
    click(game.panel, BACK)
    assert game.panel.match.state == played


def test_a_correction_of_a_deck_is_undone_beside_the_corrected_one(chrome):
    box, _game = plague_page(chrome)
    save_plagues(box, "-1 -2 -3 -5")
    first = box.options["deck"]
    save_plagues(box, "-1 -2 -3 -6")
    second, (box, _game) = box.options["deck"], plague_page(chrome)
    click(box, "Undo")
    assert box.options["deck"] == first
    assert second in box.decks.values()


def test_discarded_cards_change_places_with_those_typed_later(chrome):
    box, _game = plague_page(chrome)
    click(box, "Enter my own cards", "Discard these changes")
    assert "Undo" not in labels(box)
    click(box, "Enter my own cards")
    box.form.title.value = "First"
    click(box, "Discard these changes", "Enter my own cards")
    box.form.title.value = "Second"
    box, _game = plague_page(chrome)
    for title in "First", "Second":
        click(box, "Undo")
        assert box.form.title.value == title


def test_plagues_with_plus_points_are_warned_of(chrome):
    box, game = plague_page(chrome)
    save_plagues(box, "1 -2 3 -4")
    settle(game.panel)
    for view in box, game.panel:
        assert "These plagues add points in this deck: P1, P3." in text(view)
    with pytest.warns(UserWarning, match="minus sign"):
        rk.start("plague", deck=changed(P4={"points": 4}))


@pytest.mark.parametrize("lab", ["ask", "draws"])
def test_typed_and_tapped_tiles_outlast_a_reload_and_clear(chrome, lab):
    view = chrome.open(rx.lab, "rummikub", lab)
    view.table_box.value, view.opened.value = "R1-13, B1-13, K1-13", False
    press(view, view.stage.scene.targets[0].id)
    typed = view.sketch[:2]
    view = chrome.open(rx.lab, "rummikub", lab)
    assert (view.sketch[:2], view.opened.value) == (typed, False)
    assert "Undo" not in labels(view)  # which would bring the sample back
    click(view, "Clear")
    view = chrome.open(rx.lab, "rummikub", lab)
    assert not view.sketch.table
    click(view, BACK)
    assert view.sketch[:2] == typed


def test_tiles_with_a_mistake_come_back_as_they_were_typed(chrome):
    chrome.open(rx.lab, "rummikub", "ask").table_box.value = "R1-13, G7"
    view = chrome.open(rx.lab, "rummikub", "ask")
    assert view.table_box.value == "R1-13, G7"
    assert "is not a tile" in text(view)


def test_undoing_a_typed_table_offers_it_back():
    view = rx.lab("rummikub", "ask")
    view.table_box.value = "R1-13"
    click(view, "Undo", BACK)
    assert view.table_box.value == "R1-13"


def tick(view, number):
    view.store.keep({view._key(number): True})
    view.act(view.restore)()


def test_starting_afresh_is_undone_and_later_ticks_stay(chrome):
    view = chrome.open(rx.tasks, "fire")
    tick(view, 0)
    click(view, "Start afresh")
    tick(view, 1)
    assert "Undo" not in labels(chrome.open(rx.quiz, "fire"))
    view = chrome.open(rx.tasks, "fire")
    click(view, "Undo")
    assert view.solved == {0, 1}


def test_new_puzzles_offer_the_solved_ones_back(chrome):
    view = chrome.open(rx.puzzles, "chaos", "predict")
    tick(view, 0)
    click(view, "New puzzles")
    tick(view, 1)
    for expected in (0, {0}), (1, {1}):
        click(view, "Undo")
        assert (view.round, view.solved) == expected


def test_back_takes_back_a_reset_of_a_rummikub_turn():
    view = rx.lab("rummikub", "ask")
    click(view, "Find my best play")
    press(view, "hint", "hint")
    laid = view.draft.layouts[-1]
    press(view, "reset")
    assert view.draft.layouts[-1] != laid
    press(view, "back")
    assert view.draft.layouts[-1] == laid
