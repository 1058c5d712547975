"""By keyboard, by touch, in Persian, in both themes, and as a screen reader meets it."""

import pytest
from playwright.sync_api import expect

import rules_explorer as rx
from rules_kernel.game import games
from tests.browser.access import serious_faults, swipe_up, tab_to
from tests.browser.pages import DRAWN_TO_MEASURE, Board, open_in_app, run_all
from tests.browser.programs import write_notebook
from tests.support.buttons import breaks_a_set, presses
from tests.support.driving import press

pytestmark = pytest.mark.slow

# From the deal to the end, with low goals or few players so that they are soon over.
GAMES = {
    "fire": 'rx.explore("fire", seed=1, goal=600)',
    "chaos": 'rx.explore("chaos", seed=1, pieces=8)',
    "for_sale": 'rx.explore("for_sale", seed=1)',
    "plague": 'rx.explore(rk.start("plague", setup={"rounds_won": [2, 2, 2]}), '
    'bots={"Ben": "simple", "Cy": "simple"}, seed=1)',
    "rummikub": 'rx.explore(rk.start("rummikub", ["Ana", "Ben"]), bots={"Ben": "simple"}, seed=7)',
}
# The number of the widget that is the lesson's whole game.
LESSONS = {"fire": 1, "chaos": 1, "for_sale": 2, "plague": 1, "rummikub": 2}


def await_twin(board, twin):
    """Wait until the page has caught up with a twin of its widget that runs in this process."""
    caught_up = """([root, position, labels]) =>
        root.querySelector(".rx-position").textContent === position &&
        [...root.querySelectorAll("[data-target]")].map((b) => b.ariaLabel).join() === labels"""
    wanted = twin.stage.overlay.board
    labels = ",".join(target["label"] for target in wanted["targets"])
    arguments = [board.root.element_handle(), wanted["description"], labels]
    board.page.wait_for_function(caught_up, arg=arguments)


@pytest.mark.parametrize("game", games())
def test_a_game_is_played_to_its_end_by_keyboard_alone(page, app, game):
    code, names = f"import rules_explorer as rx, rules_kernel as rk\ngame = {GAMES[game]}", {}
    exec(code, names)
    twin = names["game"]
    write_notebook(app.folder / f"keys_{game}.ipynb", [f"{code}\ngame.speed = 1000\ngame"])
    page.emulate_media(reduced_motion="reduce")
    open_in_app(page, app, f"keys_{game}.ipynb")
    board = Board(page, 0)
    expect(board.root).to_have_attribute("lang", "en")
    board.root.get_by_role("log").evaluate(
        """(log) => new MutationObserver((changes) => changes.forEach((change) => change.addedNodes
            .forEach((line) => window.heard = `${window.heard} ${line.textContent}`)))
            .observe(log, {childList: true})"""
    )

    await_twin(board, twin)
    start, rearranged = twin.match.node.move_count, False
    while twin.match.state.turn is not None:
        move = twin.table.hint()
        rearranged |= game == "rummikub" and breaks_a_set(twin.match.state, move)
        for target in presses(twin, move):
            tab_to(page, board.target(target))
            page.keyboard.press("Enter")
            press(twin, target)
            await_twin(board, twin)
            expect(board.root.locator(":focus")).to_have_count(1)

    expect(board.button("Play again")).to_be_focused()
    assert rearranged == (game == "rummikub")
    assert "Game over" in board.position.text_content()
    heard = " ".join(page.evaluate("window.heard").split())
    events = [event for node in twin.match.line()[start:] for event in node.events]
    assert [said for e in events if not e.routine and (said := e.text(0)) not in heard] == []


def test_the_focus_follows_a_lesson_and_arrows_move_it_over_the_board(page, app):
    cells = ['import rules_explorer as rx\nrx.tasks("chaos")', 'rx.quiz("chaos")']
    write_notebook(app.folder / "focus.ipynb", cells)
    open_in_app(page, app, "focus.ipynb")
    tasks, quiz = Board(page, 0), Board(page, 1)
    expect(page.locator(".rx[lang]")).to_have_count(2)
    tab_to(page, tasks.target("a1"))
    page.keyboard.press("End")
    expect(tasks.root.locator("[data-target]").last).to_be_focused()
    for key, cell in ("Home", "a1"), ("ArrowRight", "b1"), ("ArrowUp", "b1"), ("ArrowDown", "b2"):
        page.keyboard.press(key)
        expect(tasks.target(cell)).to_be_focused()
    page.keyboard.press("Enter")
    expect(tasks.button("Next")).to_be_focused()
    page.keyboard.press("Enter")
    expect(tasks.root.locator("[data-target]:focus")).to_have_count(1)
    expect(tasks.button("2 Explode")).to_have_attribute("aria-current", "true")

    tab_to(page, quiz.button("Yes"))
    for following in "Next", "Yes":
        page.keyboard.press("Enter")
        expect(quiz.button(following)).to_be_focused()


@pytest.mark.parametrize("game", games())
def test_a_move_is_tapped_in_persian_on_a_tablet(browser, app, game):
    size = {"width": 768, "height": 1024}
    with browser.new_context(viewport=size, has_touch=True, device_scale_factor=2) as tablet:
        page = tablet.new_page()
        page.set_default_timeout(60_000)
        open_in_app(page, app, f"fa/{game}.ipynb")
        tasks = Board(page, 0)
        expect(tasks.root.locator("[data-target]").first).to_be_visible()
        assert serious_faults(page) == set()
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]

        expect(tasks.root).to_have_attribute("lang", "fa")
        expect(tasks.banner).to_have_css("direction", "rtl")
        twin = rx.tasks(game)
        number = next(n for n, task in enumerate(twin.tasks) if "," not in task.solution)
        twin.act(twin.begin)(number)
        step = tasks.root.locator(".rx-step").nth(number)
        step.tap()
        expect(step).to_have_attribute("aria-current", "true")
        for target in presses(twin, twin.tasks[number].solution):
            # Aim at the picture, not at the button that should lie over it.
            expect(tasks.target(target)).to_be_visible()
            spot = next(each for each in twin.stage.scene.targets if each.id == target)
            box = tasks.canvas.bounding_box()
            scale = box["width"] / twin.stage.scene.width
            x, y = scale * (spot.x + spot.width / 2), scale * (spot.y + spot.height / 2)
            shown = tasks.root.locator(".rx-layer").inner_html()
            page.touchscreen.tap(box["x"] + x, box["y"] + y)
            press(twin, target)
            expect(tasks.root.locator(".rx-layer")).not_to_have_js_property("innerHTML", shown)
        expect(tasks.banner).to_contain_text("آفرین")
        assert tasks.canvas.evaluate("canvas => canvas.width >= 2 * canvas.clientWidth")

        whole = Board(page, LESSONS[game])
        whole.root.evaluate("root => root.scrollIntoView()")
        for part in ".rx-frame", ".rx-tools":  # only the ladder of rivals may need scrolling
            expect(whole.root.locator(part).first).to_be_in_viewport(ratio=0.99)
        page.set_viewport_size(size | {"height": 640})  # so that there is something to scroll
        page.wait_for_function(DRAWN_TO_MEASURE)
        box = whole.canvas.bounding_box()
        swipe_up(page, box["x"] + box["width"] * 0.6, box["y"] + box["height"] * 0.5)
        moved = "([canvas, top]) => canvas.getBoundingClientRect().top < top - 50"
        page.wait_for_function(moved, arg=[whole.canvas.element_handle(), box["y"]])


def test_in_jupyterlab_boards_fit_a_laptop_and_axe_passes_every_kind_of_widget(page, lab):
    drawers = "players", "editor", "options", "branches", "files"
    cells = [f'rx.explore("{game}", seed=1, show=["timeline", "odds"])' for game in games()]
    cells += [f'rx.explore("plague", study=True, show=["rule", "{name}"])' for name in drawers]
    cells += [f'rx.explore("{game}", show="editor")' for game in ("fire", "rummikub")]
    cells += ['rx.lab("fire")', 'rx.lab("for_sale")', 'rx.lab("chaos", "orders")']
    cells += ['rx.rules("fire")', 'rx.box("for_sale")', 'rx.summary("chaos")']
    write_notebook(lab.folder / "kinds.ipynb", ["import rules_explorer as rx", *cells])
    page.goto(f"{lab.url}/lab/tree/kinds.ipynb?token={lab.token}&reset")
    run_all(page)
    expect(page.locator(".rx")).to_have_count(len(cells))
    for number in range(len(cells)):
        board = Board(page, number)
        if number < len(games()):
            expect(board.root).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_role("img", name="The best haul of a round")).to_have_count(1)
    first = Board(page, 0)
    page.locator(".jp-Notebook:visible .jp-Cell").nth(1).focus()
    tab_to(page, first.target("b2"))
    page.keyboard.press("Enter")
    expect(first.position).not_to_contain_text("Blue (B) 12")

    for theme in "JupyterLab Dark", "JupyterLab Light":
        page.get_by_role("menuitem", name="Settings", exact=True).click()
        page.locator(".lm-Menu").get_by_text("Theme", exact=True).click()
        page.locator(".lm-Menu").get_by_text(theme, exact=True).click()
        expect(page.locator("body")).to_have_attribute("data-jp-theme-name", theme)
        expect(page.locator("#jupyterlab-splash")).to_have_count(0)
        assert serious_faults(page) == set()


def test_a_screen_readers_log_keeps_no_secret_of_the_last_player(page, app):
    cell = 'import rules_explorer as rx\nrx.explore("fire", players=["Ana", "Ben"], bots={})'
    write_notebook(app.folder / "two.ipynb", [cell])
    open_in_app(page, app, "two.ipynb")
    board = Board(page, 0)
    log = board.root.get_by_role("log")
    board.button("I am Ana").click()
    board.button("Hint").click()
    expect(log).to_contain_text("Hint from the coach")
    board.press("chip 100")
    expect(board.target("bet")).to_have_accessible_name("Bet 100")
    board.press("bet")
    expect(log).to_contain_text("Pass the device to Ben")
    expect(log).not_to_contain_text("Hint from the coach")
