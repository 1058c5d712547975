"""At the table, no tap destroys anything, and a finished round keeps its deck."""

import json
from random import Random

import ipywidgets as widgets
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_explorer as rx
from tests.support.driving import click, controls, labels, text
from tests.support.moves import CASES
from tests.support.plague import changed
from tests.support.tab import Browser
from tests.widgets.test_table import enter, start, totals

pytestmark = pytest.mark.usefixtures("in_an_empty_folder")


@pytest.fixture
def chrome():
    return Browser()


@pytest.fixture
def pad(chrome):
    view = start(chrome.open(rx.table, "plague"))
    enter(view, "7 Next 3")
    click(view, "Enter: Round 2")
    enter(view, "Next 9")
    return view


def tops(view):
    return [entries["tops"] for entries in view.sitting.rounds()]


def test_a_removed_round_goes_back_to_its_place_among_later_ones(chrome, pad):
    click(pad, "Edit", "Remove it", "Enter: Round 2")
    enter(pad, "1")
    click(pad, "Enter: Round 3", "2")
    pad = chrome.open(rx.table, "plague")
    assert "“Round 1” was removed." in text(pad)
    click(pad, "Undo", "Work out the score")
    assert tops(pad) == [[[7], [3], []], [[], [9], []], [[1], [], []], [[2], [], []]]


def test_a_cancelled_round_comes_back_after_the_round_that_took_its_number(chrome, pad):
    click(pad, "Enter: Round 3", "Cancel", "Edit", "Cancel")
    assert "Undo" not in labels(pad)  # nothing was entered
    click(pad, "Enter: Round 3", "4", "5", "Cancel", "Enter: Round 3")
    enter(pad, "1")
    pad = chrome.open(rx.table, "plague")
    click(pad, "Undo", "Work out the score")
    assert tops(pad)[2:] == [[[1], [], []], [[4, 5], [], []]]


def test_a_cancelled_correction_goes_back_to_its_round(pad):
    click(pad, "Edit", "2", "Cancel", "Undo", "Work out the score")
    assert tops(pad) == [[[7, 2], [3], []], [[], [9], []]]


def test_a_cleared_pad_changes_places_with_a_later_one(chrome, pad):
    click(pad, "Edit", "Remove it", "Clear the pad", "2", "Start scoring")
    enter(pad, "1")
    pad = chrome.open(rx.table, "plague")
    assert not [label for label in labels(pad) if label.startswith("Removed earlier")]
    click(pad, "Undo")
    assert totals(pad) == [0, 9, 0]
    assert "Removed earlier (1)" in labels(pad)  # its own round is on offer again
    click(pad, "Undo")
    assert totals(pad) == [1, 0]


@pytest.mark.parametrize("tap", ["Clear the ticks", "4"])
def test_ticks_come_back(chrome, tap):
    view = chrome.open(rx.table, "plague")
    view.parts["setup"].lines[1].click()
    click(view, tap)
    view = chrome.open(rx.table, "plague")
    click(view, "Undo")
    assert (view.sitting.get("ticks"), view.sitting.count()) == ([1], 3)


@settings(max_examples=15)
@given(st.integers(0, 10**6))
def test_whatever_is_removed_and_put_back_no_round_is_lost_or_doubled(seed):
    rng, view, entered = Random(seed), start(Browser().open(rx.table, "rummikub", games=12)), []
    click(view, "Cancel")
    for tile in range(1, 11):
        if "Start scoring" in labels(view):
            click(view, "Start scoring", "Cancel")
        view.parts["pad"].onward.click()
        enter(view, f"Next {tile} Next Joker")
        entered.append([[], [tile], ["J"]])
        taps = rng.choice([[], ["Edit", "Remove it"], ["Clear the pad"], ["Undo"]])
        if taps and taps[0] in labels(view):
            click(view, *taps)
    found = [entries["racks"] for entries in view.sitting.rounds()]
    for _at, removed in view.store.under("removed/").values():
        rounds = removed["pad"]["rounds"] if "pad" in removed else [removed["round"]]
        found += [entries["racks"] for entries in rounds]
    assert sorted(found) == entered


def choose_deck(chrome, deck):
    box = chrome.open(rx.box, "plague")
    box.act(lambda: box.choose(deck=deck))()


def test_a_finished_round_keeps_its_deck_until_the_players_say_otherwise(chrome):
    choose_deck(chrome, changed())
    pad = start(chrome.open(rx.table, "plague"))
    enter_cards = ["R1", "Next", "R2", "Work out the score"]
    click(pad, *enter_cards)
    assert "Tricks played: 12. Cards entered: 2." in text(pad)
    choose_deck(chrome, changed(R1={"points": 1}))
    for view in pad, chrome.open(rx.table, "plague"):
        assert totals(view) == [10, 9, 0]
        assert "keeps the cards that it was scored with" in text(view)
    click(pad, "Enter: Round 2", *enter_cards, "Edit", "Work out the score")
    assert totals(pad) == [11, 18, 0]
    click(pad, "Edit", "Use the deck that is chosen now", "Work out the score")
    assert totals(pad) == [2, 18, 0]


@pytest.mark.parametrize(
    ("keys", "says"), [("", "Nothing is entered"), ("1 2 " * 10, "12 tricks, but 20 cards")]
)
def test_a_round_of_plague_that_cannot_have_been_played_is_refused(keys, says):
    view = start(rx.table("plague"))
    enter(view, keys)
    assert says in text(view)
    assert not view.sitting.rounds()


def test_a_pad_from_the_last_release_opens_with_its_scores_and_then_keeps_its_deck():
    chrome = Browser(json.loads((CASES / "released/kept-work-0.3.json").read_bytes()))
    pad = chrome.open(rx.table, "plague")
    assert totals(pad) == [40, 9, 0]  # with an empty round, and one of 20 cards
    assert "Cards entered: 20" in text(pad)
    choose_deck(chrome, changed())
    click(pad, "Edit")
    assert "10" in [button.description for button in controls(pad, widgets.Button)]
    assert "R1" not in labels(pad)
