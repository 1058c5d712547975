"""The teacher's links in the app and JupyterLab. The hub, the site and Binder each test theirs."""

import pytest
from playwright.sync_api import expect

from tests.browser.handing_out import TEACHERS_PAGE, copy_link, expect_the_homework
from tests.browser.pages import open_in_app, open_in_lab, run_all

pytestmark = pytest.mark.slow


def open_the_link_for_this_computer(page):
    link = copy_link(page, "The lesson on this computer")
    expect(page.get_by_text("on no student’s phone")).to_be_visible()
    page.goto(link)
    expect_the_homework(page)


def test_in_the_app(app, page):
    open_in_app(page, app, TEACHERS_PAGE)
    page.get_by_role("link", name="the lesson", exact=True).click()
    expect(page.get_by_role("heading", name="Probability through games")).to_be_visible()
    page.go_back()
    open_the_link_for_this_computer(page)


def test_in_jupyterlab(lab, page):
    open_in_lab(page, lab, TEACHERS_PAGE)
    run_all(page)
    open_the_link_for_this_computer(page)
