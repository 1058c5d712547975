"""A long game is kept in parts, so that a move costs no more as it grows."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.explorer import journal, kept_games
from rules_explorer.explorer.journal import PARTS
from tests.support.driving import click
from tests.support.tab import Browser


def wander(view, rng, steps):
    """Play, undo and jump between branches, and keep the game after most steps."""
    table, seen = view.table, [view.match.node]
    with view.visitor.served():
        for _step in range(steps):
            chance = rng.random()
            if chance < 0.05:
                table.visit(rng.choice(seen))
            elif chance < 0.35 or not table.can_move():
                table.undo()
                table.skip()
            else:
                table.play(rng.choice(view.match.state.moves()))
                table.skip()
            seen.append(view.match.node)
            view.kept.keep()


def opened(chrome):
    return chrome.open(rx.explore, "chaos", study=True)


@pytest.fixture
def small_parts(monkeypatch):
    monkeypatch.setattr(journal, "SHORT", 5)
    monkeypatch.setattr(journal, "MOVES_IN_A_PART", 4)


def parts(chrome):
    return {key for key, (_at, value) in chrome.storage.items() if PARTS in key and value}


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers())
def test_a_long_game_comes_back_whole_however_often_it_is_taken_up(seed):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(journal, "SHORT", 5)
        patch.setattr(journal, "MOVES_IN_A_PART", 4)
        chrome, rng = Browser(), Random(seed)
        view = opened(chrome)
        for _visit in range(3):
            wander(view, rng, 40)
            chrome = Browser(chrome.storage)
            before, view = view, opened(chrome)
            assert (view.match.size, view.match.state) == (before.match.size, before.match.state)
            assert lines(view.match) == lines(before.match)
        (game,) = view.store.under("games/").values()
        assert parts(chrome) == {PARTS + part for part in game["parts"]}


def lines(match):
    """Each position by its moves, with the move that the timeline takes from it."""
    found, waiting = {}, [match.root]
    while waiting:
        waiting += (node := waiting.pop()).children.values()
        found[tuple(each.move for each in node.ancestry())] = node.onward and node.onward.move
    return found


def test_what_a_move_stores_does_not_grow_with_the_game():
    view, sizes = opened(Browser()), []
    view.visitor.line.send = lambda message: sizes.append(len(json.dumps(message)))
    totals = []
    for seed in range(5):
        sizes.clear()
        wander(view, Random(seed), 600)
        totals.append(sum(sizes))
    assert view.match.size > 1000
    assert totals[-1] < 1.5 * totals[1] < 600 * len(view.match.dumps()) / 10


def test_a_long_game_that_was_kept_as_one_file_opens_whole_and_plays_on(monkeypatch):
    monkeypatch.setattr(journal, "SHORT", 10**9)  # as version 0.3 kept every game
    view = opened(chrome := Browser())
    wander(view, Random(1), 600)
    monkeypatch.undo()
    assert (view.match.size > journal.SHORT, parts(chrome)) == (True, set())
    later = opened(chrome := Browser(chrome.storage))
    assert later.match.dumps() == view.match.dumps()
    wander(later, Random(2), 10)
    assert lines(opened(Browser(chrome.storage)).match) == lines(later.match)


def test_moves_that_code_makes_on_two_branches_at_once_are_kept(small_parts):
    view = opened(chrome := Browser())
    wander(view, Random(1), 30)
    for move in view.match.root.state.moves():
        view.match.go_to(view.match.root)
        view.match.play(move)
    view.kept.keep()
    assert lines(opened(Browser(chrome.storage)).match) == lines(view.match)


def test_two_browsers_that_play_on_from_one_game_both_keep_theirs(small_parts):
    first = opened(one := Browser())
    wander(first, Random(1), 30)
    second = opened(other := Browser(one.storage))
    wander(second, Random(2), 10)
    wander(first, Random(3), 10)
    merged = dict(sorted([*one.storage.items(), *other.storage.items()], key=lambda e: e[1][0]))
    store = opened(Browser(merged)).store
    found = [lines(journal.read(store, game)) for game in store.under("games/").values()]
    assert lines(first.match) in found
    assert lines(second.match) in found


def test_the_oldest_game_takes_its_parts_with_it(small_parts, monkeypatch):
    monkeypatch.setattr(kept_games, "MOST_GAMES", 1)
    view = opened(chrome := Browser())
    wander(view, Random(1), 30)
    assert parts(chrome)
    click(view, "New game")
    wander(view, Random(1), 4)
    assert parts(chrome) == set()


def test_a_missing_part_is_said(small_parts):
    view = opened(chrome := Browser())
    wander(view, Random(1), 30)
    view.store.keep({min(parts(chrome)): None})
    with pytest.raises(rk.RulesError, match="part of that game is missing"):
        journal.read(view.store, *view.store.under("games/").values())
