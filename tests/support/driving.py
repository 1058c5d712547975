"""Working a widget without a browser, through the messages that a browser would send."""

from contextlib import contextmanager

import ipywidgets as widgets
from markupsafe import Markup

import rules_explorer as rx


def settle(view):
    """Let playback run to its end."""
    for _tick in range(5000):
        assert not view.problem.value
        number = view.stage.overlay.alarm[0]
        if not number:
            return
        view.stage.receive({"tick": number})
    raise AssertionError("playback never ended")


def press(view, *targets):
    for target in targets:
        assert target in [offered.id for offered in view.stage.scene.targets]
        view.stage.receive({"press": target, "stamp": view.stage.stamp})
        settle(view)


def decide(view, choice=0):
    settle(view)
    if view.table.needs_handover():
        view.table.take_device()
    options = view.table.view().moves()
    view.act(view.table.play)(options[choice % len(options)])


def visible(widget):
    if "rx-hidden" not in widget._dom_classes:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from visible(child)


def controls(view, kind):
    return [widget for widget in visible(view.widget) if isinstance(widget, kind)]


def labels(view):
    return [button.description for button in controls(view, widgets.Button) if not button.disabled]


def click(view, *wanted):
    for label in wanted:
        assert label in labels(view)
        [b for b in controls(view, widgets.Button) if b.description == label][-1].click()


def markup(view):
    return " ".join(page.value for page in controls(view, widgets.HTML))


def text(view):
    return Markup(markup(view).replace("<", " <")).striptags()


def moves(view):
    return [node.move for node in view.match.line()]


def control(view, kind, tooltip):
    return next(found for found in controls(view, kind) if found.tooltip == tooltip)


def give_room(view, width, height):
    """As a browser reports the room for a board, at first and when the device is turned."""
    view.stage.receive({"room": [width, height], "density": 1})


@contextmanager
def read_in(language):
    rx.language(language)
    try:
        yield
    finally:
        rx.language("en")
