"""What we promise of a server: the app, and JupyterLab, in which Voilà is an extension."""

import os
import sys
import urllib.error
import urllib.request

import psutil
import pytest
from playwright.sync_api import expect

from rules_explorer.serve.spare_kernel import HEAD_START
from tests.browser.pages import (
    Server,
    hold_up_other_hosts,
    kernel_of,
    kernels_of,
    make_a_move,
    open_in_lab,
    run_all,
    wait_until,
)
from tests.browser.programs import write_notebook

pytestmark = pytest.mark.slow
# Named as a module that the server needs, one that a kernel needs to start, and one that we need.
STUDENTS_FILES = "random.py", "pathlib.py", "numpy.py"


@pytest.fixture(scope="module", params=["app", pytest.param("lab", marks=pytest.mark.thorough)])
def server(request, browser, tmp_path_factory):
    server = Server(request.param, tmp_path_factory.mktemp(request.param))
    server.folder.mkdir()
    for name in STUDENTS_FILES:
        (server.folder / name).write_text("raise SystemExit")
    with server:
        yield server


def visit(page, server, notebook, **how):
    return page.goto(f"{server.url}/voila/render/{notebook}?token={server.token}", **how)


def status_of(server, **headers):
    address = f"{server.url}/voila/api/contents?token={server.token}"
    try:
        with urllib.request.urlopen(urllib.request.Request(address, headers=headers)) as reply:
            return reply.status
    except urllib.error.HTTPError as error:
        return error.code


def test_a_page_asks_no_other_host_and_leaving_it_ends_its_kernel(server, page):
    asked = hold_up_other_hosts(page)
    visit(page, server, "fire_play.ipynb")
    make_a_move(page, "fire")
    first = kernel_of(page, server.process.pid)
    page.get_by_role("link", name="Learn", exact=True).click()
    expect(page.locator(".rx canvas").first).to_be_visible()
    wait_until(page, lambda: not first.is_running())
    second = kernel_of(page, server.process.pid)
    assert visit(page, server, "no_such_page.ipynb").status == 404
    wait_until(page, lambda: not second.is_running())
    assert asked == []


def test_a_page_that_is_left_while_it_starts_ends_its_kernel_too(server, page):
    write_notebook(server.folder / "slow.ipynb", ["import time; time.sleep(300)"])
    visit(page, server, "slow.ipynb", wait_until="commit")
    expect(page.locator("#jupyter-config-data")).to_be_attached()
    kernel = kernel_of(page, server.process.pid)
    page.goto("about:blank")
    wait_until(page, lambda: not kernel.is_running())


def only_the_spare(page, server):
    page.goto("about:blank")
    page.wait_for_timeout(2000 * HEAD_START)
    wait_until(page, lambda: len(kernels_of(server.process.pid)) == 1)
    return psutil.Process(*kernels_of(server.process.pid))


def test_a_page_gets_the_spare_kernel_with_its_own_folder_and_query(server, page):
    code = "import os; print(os.getcwd(), os.environ['QUERY_STRING'].split('&')[-1], 'gc' in dir())"
    write_notebook(server.folder / "fa" / "where.ipynb", [code])
    visit(page, server, "start.ipynb")
    for query in "seed=1", "seed=%22%5C":
        spare = only_the_spare(page, server)
        page.goto(f"{server.url}/voila/render/fa/where.ipynb?token={server.token}&{query}")
        expect(page.get_by_text(f"{server.folder / 'fa'} {query} False")).to_be_visible()
        assert kernel_of(page, server.process.pid) == spare
    assert only_the_spare(page, server).memory_info().rss < 150e6


def test_a_page_opens_though_the_spare_kernel_has_died(server, page):
    visit(page, server, "start.ipynb")
    only_the_spare(page, server).kill()
    visit(page, server, "chaos_play.ipynb")
    expect(page.locator(".rx-layer [data-target=b2]")).to_be_visible()
    page.goto("about:blank")


def test_pages_that_open_together_get_a_kernel_each_and_leave_one_spare(server, page):
    tabs = [page.context.new_page() for _tab in range(3)]
    for tab in tabs:
        visit(tab, server, "chaos_play.ipynb", wait_until="commit")
    assert len({kernel_of(tab, server.process.pid) for tab in tabs}) == 3
    for tab in tabs:
        expect(tab.locator(".rx canvas")).to_be_visible()
        tab.goto("about:blank")
    only_the_spare(page, server)


def test_a_page_out_of_the_browsers_cache_starts_afresh(server, page):
    visit(page, server, "chaos_play.ipynb")
    expect(page.locator(".rx canvas")).to_be_visible()
    with page.expect_event("load"):  # Playwright switches that cache off, so this stands in for it
        page.evaluate("dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))")
    make_a_move(page, "chaos")
    page.goto("about:blank")


def test_the_app_never_tells_of_a_menu_that_it_lacks(server, page):
    page.route("**/voila.js", lambda route: route.abort())  # stay as the page is at first
    sent = visit(page, server, "fire_play.ipynb").text()
    assert "widget-view" in sent
    assert "image/png" not in sent
    expect(page.locator(".rx-run-first")).to_have_css("display", "none")
    page.goto("about:blank")


def test_a_notebook_imports_its_owners_module_and_knows_the_folder(server, page):
    (server.folder / "my_bot.py").write_text("NAME = 'Robbie'")
    code = "import my_bot, os; print(my_bot.NAME, os.environ['RULES_EXPLORER_FOLDER'])"
    write_notebook(server.folder / "mine.ipynb", [code])
    visit(page, server, "mine.ipynb")
    expect(page.get_by_text(f"Robbie {server.folder}")).to_be_visible()
    page.goto("about:blank")


def test_kernels_that_were_left_behind_are_culled(server, page):
    visit(page, server, "start.ipynb")
    assert "Culling kernels with idle durations > 600 seconds" in server.log.read_text()
    page.goto("about:blank")


def test_the_server_answers_to_no_other_name(server):
    assert status_of(server, Host=f"localhost:{server.port}") == 200
    assert status_of(server, Host="school.example") == 403


def test_the_app_answers_to_a_proxys_name_when_told_to(browser, tmp_path):
    allowed = "--Voila.tornado_settings={'allow_remote_access': True}"
    with Server("app", tmp_path, options=[allowed]) as server:
        assert status_of(server, Host="school.example") == 200


def test_jupyterlab_asks_no_other_host_and_closing_a_lesson_ends_its_kernel(page, tmp_path):
    asked = hold_up_other_hosts(page)
    with Server("lab", tmp_path) as server:
        open_in_lab(page, server, "fire_play.ipynb")
        run_all(page)
        make_a_move(page, "fire")
        expect(page.get_by_text("Jupyter news")).to_have_count(0)
        page.keyboard.press("Control+s")
        expect(page.locator(".lm-TabBar-tab.jp-mod-dirty")).to_have_count(0)
        assert kernels_of(server.process.pid)
        page.locator(".lm-DockPanel-tabBar .jp-mod-current .lm-TabBar-tabCloseIcon").click()
        wait_until(page, lambda: not kernels_of(server.process.pid))
    assert asked == []


def test_the_app_opens_the_browser_with_its_token_where_scripts_pass_for_text(page, tmp_path):
    opened = tmp_path / "opened"
    note = f"import sys, pathlib; pathlib.Path({str(opened)!r}).write_text(sys.argv[1])"
    (tmp_path / "browser.py").write_text(note)
    # As Windows' registry may have it.
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes; mimetypes.add_type('text/plain', '.js')"
    )
    options = ["--token", f"--Voila.browser={sys.executable} {tmp_path / 'browser.py'} %s"]
    server = Server("app", tmp_path, options=options)
    server.arguments.remove("--no-browser")
    server.env["PYTHONPATH"] = os.pathsep.join([str(tmp_path), *filter(None, sys.path)])
    with server:
        wait_until(page, lambda: opened.exists() and opened.read_text())
        assert server.token
        assert server.token not in opened.read_text()
        page.goto(opened.read_text())
        page.get_by_role("link", name="Play", exact=True).first.click()
        make_a_move(page, "fire")
