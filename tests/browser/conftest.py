import os

import pytest
from playwright.sync_api import sync_playwright

from rules_explorer.ui.page.folder import FILE as KEPT_WORK
from tests.browser.pages import Server, close_kernels
from tests.browser.programs import QUIET, chromium


def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in item.fixturenames if hasattr(item, "fixturenames") else False:
            item.add_marker(pytest.mark.browser)


@pytest.fixture(scope="session")
def browser():
    program = chromium()
    if program is None:
        missing = "Chromium is not on PATH. Install it, or set CHROMIUM, to run the browser tests."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(missing)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


def _own_page(browser, request):
    density = getattr(request, "param", 1)
    size = {"width": 1366, "height": 768}
    context = browser.new_context(viewport=size, device_scale_factor=density)
    context.set_default_timeout(60_000)
    yield context.new_page()
    context.close()


page = pytest.fixture(_own_page, name="page")
other_page = pytest.fixture(_own_page, name="other_page")  # a second person's


@pytest.fixture(scope="session")
def lab_server(browser, tmp_path_factory):
    with Server("lab", tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def lab(lab_server):
    """JupyterLab as `rules-explorer` starts it, with the lessons untrusted and unrun."""
    (lab_server.folder / KEPT_WORK).unlink(missing_ok=True)
    yield lab_server
    close_kernels(lab_server)


@pytest.fixture(scope="session")
def app_server(browser, tmp_path_factory):
    with Server("app", tmp_path_factory.mktemp("app")) as server:
        yield server


@pytest.fixture
def app(app_server):
    """The app, with no work kept from another test."""
    (app_server.folder / KEPT_WORK).unlink(missing_ok=True)
    return app_server
