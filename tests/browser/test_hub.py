"""A real JupyterHub with the school's configuration."""

import shutil
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from rules_explorer.serve.launch import FOLDER, packaged_lessons
from tests.browser.handing_out import TEACHERS_PAGE, copy_link, expect_the_homework
from tests.browser.lesson import answer, button, card, name_myself
from tests.browser.pages import (
    Board,
    hold_up_other_hosts,
    kernels_of,
    make_a_move,
    play_from_the_front_door,
    wait_until,
)
from tests.browser.programs import run, write_notebook
from tests.browser.school import running_hub

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def hub(browser, tmp_path_factory):
    with running_hub(
        tmp_path_factory.mktemp("school"), ["ana", "ben  # new", "eli", "fay"], ["cy"]
    ) as hub:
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


@pytest.mark.thorough
def test_work_follows_its_account_and_can_be_taken_off_a_computer(hub, page):
    def open_lesson(name):
        page.context.clear_cookies()
        sign_in(hub, page, name)
        page.goto(f"{hub.url}/user/{name}/voila/render/course/3_expectation.ipynb")

    open_lesson("ana")
    name_myself(page, "Anahita")
    answer(page, "3exit2", "14", "Saved: 14")
    open_lesson("ben")  # in the same browser
    name_myself(page, "Ben")
    button(page, "Someone else's turn").click()
    expect(page.locator(".rx-known button")).to_have_text(["I am Ben (0 answers)"])

    for is_in_browser in True, False:
        assert ("Anahita" in page.evaluate("JSON.stringify(localStorage)")) == is_in_browser
        open_lesson("ana")
        button(page, "I am Anahita (1 answer)").click()
        expect(card(page, "3exit2").get_by_label("Answer")).to_have_value("14")
        for label in "More…", "Take my work off this computer":
            button(page, label).click()
        expect(page.get_by_text("Your work is off this computer")).to_be_visible()


def test_only_those_on_the_lists_get_in(hub, page):
    hub.sign_in(page, "dee")
    expect(page.get_by_text("Invalid username or password")).to_be_visible()
    sign_in(hub, page, "cy")
    assert page.goto(f"{hub.url}/hub/admin").ok


@pytest.mark.thorough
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


@pytest.mark.thorough
def test_a_student_with_a_random_py_plays_with_no_other_host_and_leaves_no_kernel(hub, page):
    home = hub.homes / "eli"
    (home / FOLDER).mkdir(parents=True)
    for folder in home, home / FOLDER:
        (folder / "random.py").write_text("raise SystemExit")
    code = "import os; print(*map(os.getenv, ['RULES_EXPLORER_USER', 'RULES_EXPLORER_FOLDER']))"
    write_notebook(home / FOLDER / "who.ipynb", [code])
    asked, before = hold_up_other_hosts(page), kernels_of(hub.pid)
    sign_in(hub, page, "eli")
    play_from_the_front_door(page, "fire")
    make_a_move(page, "fire")
    page.goto(f"{hub.url}/user/eli/voila/render/who.ipynb")
    expect(page.get_by_text(f"eli {home / FOLDER}")).to_be_visible()
    page.goto(f"{hub.url}/user/eli/lab")
    expect(page.locator(".jp-Launcher")).to_be_visible()
    wait_until(page, lambda: kernels_of(hub.pid) <= before)
    assert asked == []


def test_the_teachers_link_opens_the_lesson_on_a_students_own_server(hub, page, other_page):
    hub.sign_in(page, "cy", f"{hub.url}/hub/user-redirect/voila/render/{TEACHERS_PAGE}")
    hub.sign_in(other_page, "fay", copy_link(page, "The lesson on this computer"))
    other_page.wait_for_url("**/user/fay/**")
    expect_the_homework(other_page)


@pytest.mark.thorough
def test_after_a_restart_a_page_carries_on_and_the_new_lists_hold(page, other_page, tmp_path):
    teacher, student = page, other_page
    with running_hub(tmp_path, ["ana"], ["cy"]) as hub:
        sign_in(hub, student, "ana")
        student.goto("about:blank")
        sign_in(hub, teacher, "cy")
        play_from_the_front_door(teacher, "chaos")
        make_a_move(teacher, "chaos")
        hub.stop()
        expect(teacher.locator(".rx-lost")).to_contain_text("not answering")
        hub.start(students=["cy"], teachers=[])
        expect(teacher.locator(".rx-lost")).to_have_count(0)
        expect(Board(teacher, 0).side).to_contain_text("Blue places a piece on b2")

        assert teacher.goto(f"{hub.url}/hub/admin").status == 403
        assert not student.goto(f"{hub.url}/hub/spawn").ok
