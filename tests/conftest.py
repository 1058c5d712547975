from collections import defaultdict

import pytest
from hypothesis import settings

from rules_explorer.explorer.plain.board import DRAWINGS
from rules_explorer.ui.page.visitor import Visitor
from rules_kernel import game, text

# The same examples on every run, and no failures that depend on the machine's speed.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    by_test = defaultdict(list)
    for item in items:
        if item.path.parent.name == "projects":  # each plays thousands of games
            item.add_marker(pytest.mark.slow)
        if item.get_closest_marker("slow") and "game" in getattr(item, "fixturenames", ()):
            by_test[item.function].append(item)
    # A slow test that goes through the games keeps one for CI, and the games take turns.
    for turn, cases in enumerate(by_test.values()):
        games = list(dict.fromkeys(case.callspec.params["game"] for case in cases))
        for case in cases:
            if case.callspec.params["game"] != games[turn % len(games)]:
                case.add_marker(pytest.mark.thorough)


@pytest.fixture(autouse=True)
def _as_a_new_visitor():
    """So that no test finds another's games or workbooks."""
    with Visitor(text.reader.get()).served():
        yield


@pytest.fixture(autouse=True)
def _only_our_games_afterwards():
    yield
    for own in game._registered.keys() - game.SHIPPED:
        del game._registered[own]
    DRAWINGS.clear()


@pytest.fixture
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
