"""The one undo mechanism, on a small list of names."""

import time

import ipywidgets as widgets
import pytest

from rules_explorer.ui import undo
from tests.support.driving import click, controls, labels, markup, text
from tests.support.guest_list import GuestList, KeptGuestList
from tests.support.tab import Browser

both = pytest.mark.parametrize("kind", [GuestList, KeptGuestList])


@both
def test_a_removal_is_announced_and_undone_once(kind):
    view = kind(["<Ana>", "Ben"])
    assert labels(view) == ["Remove"]
    click(view, "Remove")
    assert '<p role="alert">&lt;Ana&gt; was removed.</p>' in markup(view)
    button = controls(view, widgets.Button)[-1]
    button.click()
    button.click()
    assert view.names == ["Ben", "<Ana>"]
    assert labels(view) == ["Remove"]


@both
def test_a_later_removal_loses_no_offer_and_they_are_undone_in_any_order(kind):
    view = kind(["Ana", "Ben", "Cy"])
    click(view, "Remove", "Remove")
    assert "Ana was removed" not in text(view)
    click(view, "Removed earlier (1)", "Undo")
    assert view.names == ["Cy", "Ana"]
    click(view, "Undo")
    assert view.names == ["Cy", "Ana", "Ben"]


@both
def test_an_offer_stays_if_the_thing_cannot_be_put_back(kind):
    view = kind(["Ana"])
    click(view, "Remove")
    view.names.append("Ana")
    click(view, "Undo")
    assert "Another player has this name" in view.problem.value
    view.names.clear()
    click(view, "Undo")
    assert view.names == ["Ana"]


@both
def test_only_the_latest_offers_are_held(kind):
    view = kind([f"No. {number}." for number in range(undo.MOST_OFFERS + 1)])
    click(view, *["Remove"] * (undo.MOST_OFFERS + 1), f"Removed earlier ({undo.MOST_OFFERS - 1})")
    assert "No. 1." in text(view)
    assert "No. 0." not in text(view)


def test_a_kept_offer_outlasts_a_reload_and_is_taken_once_among_tabs():
    browser = Browser()
    first = browser.open(KeptGuestList, ["Ana"])
    click(first, "Remove")
    second = browser.open(KeptGuestList, [])
    assert "<p>Ana was removed.</p>" in markup(second)
    click(second, "Undo")
    assert second.names == ["Ana"]
    assert "Undo" not in labels(first)


def test_an_old_offer_waits_in_the_list(monkeypatch):
    browser = Browser()
    click(browser.open(KeptGuestList, ["Ana"]), "Remove")
    tomorrow = time.time() + 24 * 3600
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    view = browser.open(KeptGuestList, [])
    assert "Undo" not in labels(view)
    click(view, "Removed earlier (1)", "Undo")
    assert view.names == ["Ana"]
