"""Binder's image, rebuilt from the last commit, and the links that lead into it."""

import os
import re
import shutil
import sys

import psutil
import pytest
from playwright.sync_api import expect

from rules_kernel.game import games
from tests.browser.binder import COMMIT, Binder, build
from tests.browser.handing_out import TEACHERS_PAGE, copy_link, expect_the_homework
from tests.browser.pages import (
    hold_up_other_hosts,
    kernels_of,
    make_a_move,
    play_from_the_front_door,
    run_all,
    wait_until,
)
from tests.browser.programs import run
from tools.binder_links import with_links

pytestmark = pytest.mark.slow
MEMORY_LIMIT = 2 * 10**9
README = with_links("<!-- binder -->\n\n<!-- /binder -->", "owner/name")
APP_LINK, LAB_LINK = re.findall(r"\((https:.*?)\)", README)


@pytest.fixture(scope="module")
def image(tmp_path_factory):
    if not os.environ.get("CI"):
        pytest.importorskip("repo2docker", reason="repo2docker comes with the [ci] extra")
        if not shutil.which("micromamba"):
            pytest.skip("micromamba is not on PATH")
    folder = tmp_path_factory.mktemp("image")
    build(folder)
    yield folder
    shutil.rmtree(folder)  # it is a gigabyte


@pytest.fixture
def binder(image, page, tmp_path):
    asked = hold_up_other_hosts(page)
    with Binder(image, tmp_path) as server:
        yield server
    assert asked == []


def test_repo2docker_takes_the_steps_that_we_rebuild(image):
    user = "--user-id=1000", "--user-name=learner"
    recipe = run(sys.executable, "-m", "repo2docker", "--no-build", *user, image / "repo")
    assert "environment-2epy-2d3-2e12" in recipe  # the lock file of Python 3.12, escaped
    assert '-r "binder/requirements.txt"' in recipe
    assert re.search(r"R2D_ENTRYPOINT.*binder/start", recipe)


def test_no_package_conflicts_with_another(image):
    run(image / "env/bin/pip", "check")


def test_the_images_own_kernel_which_misses_requests_is_replaced(image):
    new_enough = "import ipykernel; assert ipykernel.version_info >= (7, 4), ipykernel.__version__"
    run(image / "env/bin/python", "-c", new_enough)


@pytest.mark.thorough
def test_the_projects_run_with_what_the_image_has(image):
    projects = sorted(image.glob("repo/notebooks/projects/*.ipynb"))
    assert len(projects) >= 4
    run("env", f"PATH={image}/env/bin", "jupyter", "execute", *projects)


def test_jupyterlabs_link_leads_to_a_move(binder, page):
    binder.follow(page, LAB_LINK)
    page.get_by_role("link", name="Play", exact=True).first.click()
    page.locator(".rx-run-first:visible").click()
    run_all(page)
    make_a_move(page, "fire")


def test_the_apps_link_leads_to_a_move_and_twenty_visits_fit_in_memory(binder, page):
    server, most = psutil.Process(binder.process.pid), 0
    binder.follow(page, APP_LINK)
    for game in [*games()] * 2:  # each time the start page and the game's
        expect(page.get_by_role("heading", name="Rules Explorer")).to_be_visible()
        play_from_the_front_door(page, game)
        expect(page.locator(".rx canvas")).to_be_visible()
        if not most:
            make_a_move(page, game)
        wait_until(page, lambda: len(kernels_of(server.pid)) == 2)  # the page's, and the spare
        processes = server, *map(psutil.Process, kernels_of(server.pid))
        most = max(most, sum(process.memory_info().rss for process in processes))
        page.go_back()
    print(f"At most {most / 1e6:.0f} MB")
    assert most < MEMORY_LIMIT


@pytest.mark.thorough
def test_the_teachers_link_opens_a_lesson_which_says_what_to_do_once_binder_stops(binder, page):
    page.goto(f"{binder.url}/voila/render/notebooks/{TEACHERS_PAGE}?token={binder.token}")
    link = copy_link(page, "The link to hand out, on Binder")
    expect(page.locator("rx-copy")).to_have_count(1)  # and not this server's, which is private
    start = f"https://mybinder.org/v2/gh/owner/name/{COMMIT}?urlpath="
    assert link.startswith(start)
    binder.follow(page, link)
    expect_the_homework(page)

    binder.stop()
    expect(page.locator(".rx-lost")).to_contain_text("it does not come back")
    expect(page.get_by_role("link", name="Start again on Binder")).to_have_attribute("href", link)
