import pytest
from hypothesis import settings

from rules_explorer.ui.page.visitor import Visitor
from rules_kernel import text

# The same examples on every run, and no failures that depend on the machine's speed.
settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "projects":  # each plays thousands of games
            item.add_marker(pytest.mark.slow)


@pytest.fixture(autouse=True)
def _as_a_new_visitor():
    """So that no test finds another's games or workbooks."""
    with Visitor(text.reader.get()).served():
        yield
