"""A real JupyterHub with the school's configuration."""

import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from rules_explorer.launch import FOLDER, packaged_lessons
from tests.browser.pages import Board, make_a_move, play_from_the_front_door
from tests.browser.programs import run
from tests.browser.school import running_hub

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def hub(browser, tmp_path_factory):
    with running_hub(tmp_path_factory.mktemp("school"), ["ana", "ben  # new"], ["cy"]) as hub:
        yield hub


def sign_in(hub, page, name):
    hub.sign_in(page, name)
    expect(page.get_by_role("heading", name="Rules Explorer")).to_be_visible(timeout=120_000)


def test_two_students_work_apart(hub, page, other_page):
    ana, ben = page, other_page
    for name, screen in ("ana", ana), ("ben", ben):
        sign_in(hub, screen, name)
        play_from_the_front_door(screen, "chaos")
    make_a_move(ana, "chaos")
    board = Board(ben, 0)
    board.press("a1")
    expect(board.side).to_contain_text("Blue places a piece on a1")
    expect(board.side).not_to_contain_text("Blue places a piece on b2")

    for label in "Advanced", "Save and open", "Save":
        board.button(label).click()
    expect(board.root).to_contain_text("Saved as")
    (saved,) = hub.homes.rglob("chaos*.toml")
    assert saved.parent == hub.homes / "ben" / FOLDER
    assert "place a1" in saved.read_text()

    assert ben.goto(f"{hub.url}/user/ben/lab").ok
    assert ana.goto(f"{hub.url}/user/ben/lab").status == 403


def test_only_those_on_the_lists_get_in(hub, page):
    hub.sign_in(page, "dee")
    expect(page.get_by_text("Invalid username or password")).to_be_visible()
    sign_in(hub, page, "cy")
    assert page.goto(f"{hub.url}/hub/admin").ok


def test_a_link_hands_out_a_lesson_and_opens_it(hub, page, tmp_path):
    handouts = tmp_path / "handouts"
    run("git", "init", "--initial-branch=main", handouts)
    shutil.copy(packaged_lessons() / "fire_play.ipynb", handouts / "monday.ipynb")
    run("git", "add", ".", cwd=handouts)
    teacher = "-c", "user.name=Teacher", "-c", "user.email=teacher@example.org"
    run("git", *teacher, "commit", "--message=Monday", cwd=handouts)
    sign_in(hub, page, "ana")
    link = {
        "repo": handouts.as_uri(),
        "branch": "main",
        "urlpath": "voila/render/handouts/monday.ipynb",
    }
    page.goto(f"{hub.url}/hub/user-redirect/git-pull?{urlencode(link)}")
    page.wait_for_url("**/user/ana/voila/render/handouts/monday.ipynb*")
    make_a_move(page, "fire")
    assert [path.parts[-4] for path in hub.homes.rglob("monday.ipynb")] == ["ana"]
