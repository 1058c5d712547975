"""Long use and rough use. The cells run in a real kernel, named as JupyterLab names them."""

import inspect
import json
import sys
from itertools import product

import ipywidgets as widgets
import pytest
from ipywidgets.widgets.widget import _instances
from jupyter_client.manager import start_new_kernel

import rules_explorer as rx
import rules_kernel as rk
from rules_explorer.drawing import canvas
from rules_explorer.explorer.box import MOST_ANSWERS_KEPT
from rules_explorer.ui import lean
from rules_kernel.plague.setup import shipped
from tests.support.driving import click, controls, labels, press, settle, text
from tests.support.tab import Browser

PRELUDE = """
import rules_explorer as rx
from ipywidgets.widgets import widget as every
from rules_explorer import course
from tests.support.driving import click, press
def is_live(view):
    return view.stage.overlay.model_id in every._instances
"""


@pytest.fixture(scope="module")
def kernel(request):
    manager, client = start_new_kernel(cwd=request.config.rootpath)
    yield client
    client.stop_channels()
    manager.shutdown_kernel(now=True)


@pytest.fixture
def run(kernel, request):
    """Runs code in a cell, and gives the text of `then`, an expression."""

    def send(code, cell="", then="None", ok=True):
        content = {"code": code, "silent": False, "user_expressions": {"then": then}}
        content["stop_on_error"] = False  # or the request after a failed one can be turned away
        named = {"cellId": f"{request.node.name} {cell}"}
        asked = kernel.session.msg("execute_request", content, metadata=named)
        kernel.shell_channel.send(asked)
        # A kernel that was slow to start may still be answering "are you ready?".
        replies = iter(lambda: kernel.get_shell_msg(timeout=60), None)
        reply = next(r["content"] for r in replies if r["msg_type"] == "execute_reply")
        assert (reply["status"] == "ok") == ok, reply
        return ok and reply["user_expressions"]["then"]["data"]["text/plain"]

    send(PRELUDE)
    return send


@pytest.mark.parametrize(
    "code",
    [
        'rx.explore("chaos", study=True, show=["timeline", "editor"])',
        'view = rx.rules("fire", "pact"); display(view)',
        "box.follow(rx.quiz)",
    ],
)
def test_running_a_cell_again_leaves_nothing_behind(run, code):
    run('box = rx.box("for_sale")', "box")
    run("box", "the page's first panel, which is sent at once")
    assert len({run(code, "again", "len(every._instances)") for _run in range(3)}) == 1


def test_what_a_variable_or_another_cell_holds_outlives_its_cell(run, kernel):
    run('held = rx.explore("chaos", study=True); held', "one")
    run('passed = rx.explore("fire"); passed', "two")
    run("passed", "three")
    address = run("del passed", then="Out[max(Out)].stage.overlay.model_id").strip("'")
    for cell in "one", "two":
        run("1", cell)
    assert run("", then=f"{address!r} in every._instances, is_live(held)") == "(True, True)"

    content = {"press": "b2", "stamp": int(run("held", "four", "held.stage.stamp"))}
    address = run("", then="held.stage.overlay.model_id").strip("'")
    message = {"comm_id": address, "data": {"method": "custom", "content": content}}
    kernel.shell_channel.send(kernel.session.msg("comm_msg", message))
    assert run("", then="held.match.node.move") == "'place b2'"


def test_closing_leaves_the_users_names_alone_and_says_what_happened(run):
    run('games = {"mine": [rx.explore("fire")]}; games["mine"][0]', "in a list")
    number = run('rx.explore("chaos")', "again", "max(Out)")
    for cell in "again", "in a list":
        run("None", cell)
    assert run("", then=f"_ is Out[{number}] is _{number}, is_live(games['mine'][0])") == (
        "(True, True)"
    )
    assert "closed when its cell was run again" in run("", then="_")


def test_a_game_in_progress_comes_back_under_branches_even_after_a_failed_run(run):
    code = 'rx.explore("chaos", study=True, show="branches")'
    run(code, "game")
    run('press(_, "b2", "a1")')
    run("rx.explore('chaso')", "game", ok=False)
    for _run in range(2):
        run(code, "game")
    run("_.appear()")
    moves = run('click(_, "Back to the previous game")', then="[n.move for n in _.match.line()]")
    assert moves == "['place b2', 'place a1']"


def test_a_lessons_parts_outlive_their_cells(run):
    run("course.lesson(1)", "first")
    before = run('course.lesson(1).show("1a")', "part", "_.widget.model_id")
    for cell in "first", "part":
        run("1", cell)
    assert run('course.lesson(1).show("1a")', "part", "_.widget.model_id") == before
    assert run("", then=f"{before} in every._instances") == "True"


def counts_over(times, view, action):
    """How many widgets are open after each time, the first apart."""
    view._repr_mimebundle_()
    counts = []
    for number in range(times):
        action(number)
        counts.append(len(_instances))
    return set(counts[1:])


@pytest.mark.parametrize("game", ["fire", "chaos", "for_sale", "rummikub", "plague"])
def test_drawers_that_are_opened_again_leave_nothing_behind(game):
    view = rx.explore(game, study=True, seed=1)
    drawers = "Edit this position", "Cancel", "What could happen?", "Back to the game"
    drawers += "Players", "Advanced", "Options", "Branches", "Timeline"
    assert len(counts_over(3, view, lambda _number: click(view, *drawers))) == 1
    assert not view.problem.value


def test_a_box_keeps_the_latest_answers_and_every_game_in_progress():
    box = Browser().open(rx.box, "plague")
    with box.visitor.served():
        follower = box.follow(rx.explore, seed=3)
    follower._repr_mimebundle_()
    played = follower.panel
    press(played, next(target.id for target in played.stage.scene.targets if target.primary))

    def answer(number):
        with box.visitor.served():
            box.choose(deck=shipped("stand_in") | {"title": f"Deck {number}"})

    for number in range(MOST_ANSWERS_KEPT):
        answer(-number - 1)
    assert len(counts_over(3, follower, answer)) == 1
    box.choice.value = "Stand-in deck"
    assert follower.panel.match.state == played.match.state
    forms = counts_over(
        3, box, lambda _n: click(box, "Enter my own cards", "Discard these changes")
    )
    assert len(forms) == 1


def test_a_control_is_sent_only_once_something_shows_it():
    """It leans on how ipywidgets opens a widget: watch it when the cap is raised."""
    button = lean.Button(description="Bet")
    holder = lean.VBox([button])
    assert (button.comm, holder.comm) == (None, None)
    assert holder.model_id == holder.comm.comm_id
    assert holder.get_state()["children"] == [f"IPY_MODEL_{button.comm.comm_id}"]


def test_moves_and_undos_open_no_widgets_and_repeat_no_positions():
    view = rx.explore("chaos", study=True, show=["timeline", "branches"])

    def there_and_back(_number):
        press(view, "b2", "a1")
        click(view, "Undo", "Undo")

    assert len(counts_over(20, view, there_and_back)) == 1
    assert (view.match.size, view.match.node) == (2, view.match.root)


def test_of_many_branches_few_are_listed_and_the_first_can_still_be_reached():
    view = rx.explore("fire", study=True, show="branches", seed=1)
    view.match.play("bet 200")  # out of the explorer's sight
    for first, second in product(range(0, 100, 10), range(0, 50, 10)):
        view.match.node = view.match.root
        for bet in first, second:
            view.match.play(f"bet {bet}")
            view.drawer.refresh()
    branch = view.drawer.branch
    assert (branch.label, len(branch.options)) == ("Branch 51, to move 2", 21)
    for _step in range(3):
        branch.index = 0
    click(view, "Go to this branch")
    assert [node.move for node in view.match.line()] == ["bet 200"]


def test_a_press_from_before_an_undo_or_a_new_game_is_dropped():
    view = rx.explore("chaos", study=True)
    for button in "Undo", "New game":
        press(view, "b2")
        late = {"press": "a1", "stamp": view.stage.stamp}
        click(view, button)
        view.stage.receive(late)
        assert view.match.line() == []


def test_a_second_click_for_chance_does_nothing():
    view = rx.explore("fire", study=True, show="players", seed=7)
    controls(view, widgets.Checkbox)[0].value = True
    press(view, "bet", "bet", "bet", "draw")
    click(view, "At random")
    node = view.match.node
    for button in view.prompts["roll"], view.choose:
        button.click()
        assert (view.match.node, view.table.refusal, view.problem.value) == (node, None, "")


def test_two_explorers_of_one_position_keep_their_own_games():
    state = rk.start("chaos")
    one, other = rx.explore(state), rx.explore(state)
    press(one, "b2")
    press(other, "a1", "c3")
    click(one, "Undo")
    assert (one.match.state, other.match.node.move_count) == (state, 2)


def call_site(frame):
    """Where one of the explorer's or the match's steps calls our code, or None for other calls."""
    caller = frame.f_back
    callee_module, caller_module = (f.f_globals.get("__name__", "") for f in (frame, caller))
    steps = "rules_explorer.explorer", "rules_explorer.ui.panel", "rules_kernel.match"
    if (
        callee_module.startswith("rules_")
        and caller_module.startswith(steps)
        # Python itself discards an interrupt that lands in a generator as it is thrown away.
        and not frame.f_code.co_flags & inspect.CO_GENERATOR
        # Until the guard is entered nothing has changed, and the message is merely lost.
        and caller.f_code.co_name != "receive"
    ):
        return f"{caller.f_code.co_qualname}:{caller.f_lineno} calls {frame.f_code.co_qualname}"
    return None


def traced_move(at_site):
    """An explorer after a move, its explosions and a bot's answer, or as much as `at_site` lets."""
    state = rk.start("chaos", setup={"stacks": [["", "BRB", ""], ["", "BRB", ""], ["", "", ""]]})
    view = rx.explore(state, bots={"Red": "simple"}, seed=1)
    view.stage.painter.repaint()

    def trace(frame, _event, _argument):
        if site := call_site(frame):
            at_site(site)

    tracing = sys.gettrace()
    sys.settrace(trace)
    try:
        view.stage.receive({"press": "b2", "stamp": view.stage.stamp})
        while view.stage.overlay.alarm[0] and sys.gettrace():  # raising ends the tracing
            view.stage.receive({"tick": view.stage.overlay.alarm[0]})
    finally:
        sys.settrace(tracing)
    return view


def test_wherever_an_interrupt_lands_the_game_goes_on_as_it_would_have():
    calm = traced_move(lambda _site: None)  # fills the caches, so later runs make the same calls
    sites = set()
    traced_move(sites.add)
    assert any(site.endswith("calls Table.tick") for site in sites)

    for chosen in sorted(sites):

        def interrupt(site, chosen=chosen):
            if site == chosen:
                raise KeyboardInterrupt

        view = traced_move(interrupt)
        assert "Nothing is lost" in text(view), chosen
        assert view.stage.scene.pieces == view.draw().pieces, chosen
        click(view, "Carry on" if "Carry on" in labels(view) else "Story")
        settle(view)
        if not view.match.size:
            press(view, "b2")
        assert view.match.state == calm.match.state, chosen
        assert view.stage.scene.pieces == calm.stage.scene.pieces, chosen


def test_an_interrupted_painting_is_sent_whole_or_not_at_all(monkeypatch):
    view, sent = rx.explore("chaos", study=True), []
    painter = view.stage.painter
    painter.repaint()
    monkeypatch.setattr(painter._manager, "send", lambda _about, buffers: sent.append(buffers[0]))
    failures = [KeyboardInterrupt]
    label = canvas._label

    def interrupted(shape):
        if failures:
            raise failures.pop()
        return label(shape)

    monkeypatch.setattr(canvas, "_label", interrupted)
    view.stage.receive({"press": "b2", "stamp": view.stage.stamp})
    assert not failures
    assert canvas.changed_areas(painter._painted, view.draw().pieces) == []
    for message in sent:
        names = [name for name, _arguments in json.loads(bytes(message))]
        assert names.count(canvas.COMMANDS["save"]) == names.count(canvas.COMMANDS["restore"]) > 0
