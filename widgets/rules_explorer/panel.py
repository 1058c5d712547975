"""The base of everything that a notebook cell shows."""

import base64
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import quote

from markupsafe import Markup, escape

from rules_explorer.drawing import picture
from rules_explorer.drawing.scene import Scene
from rules_explorer.lean import HTML, Button, HBox, VBox
from rules_explorer.lifetime import Shown
from rules_explorer.page.line import element
from rules_explorer.page.visitor import visitor
from rules_kernel import RulesError, languages
from rules_kernel.text import Text, _, right_to_left

ONLY_A_PICTURE = _("This is only a picture. To play, choose Run > Run All Cells in the menu.")


class Panel(Shown):
    """A live widget, with a picture and a text that stand in for it when nothing is running."""

    def __init__(self) -> None:
        super().__init__(column(css=f"rx rx-{direction()}"))
        self.visitor = visitor()
        self.visitor.connect()
        self.store = self.visitor.store
        self.problem = html(css="rx-problem")
        self._script = html(element("panel", language=languages.in_use()), "rx-unseen")

    def lay_out(self, *children: Any) -> None:
        self.widget.children = [self._script, *children]

    def resume_from(self, prefix: str) -> None:
        """Once all is built: have `restore` called for the kept work whose keys begin so."""
        self.store.follow(prefix, self._resume)

    def _resume(self) -> None:
        self.act(self.restore)()

    def restore(self) -> None:
        """Take up what the store holds: at first, and when another page has changed it."""

    def refresh(self) -> None:
        """Bring what is shown up to date. It follows every action."""

    def still(self) -> Scene | None:
        """What to picture for a reader with no kernel."""
        return None

    def act(self, action: Callable[..., object]) -> Callable[..., None]:
        """Wrap a callback, so that a failure shows in the widget instead of in a hidden log."""

        @self.visitor.served()
        def guarded(*args: Any) -> None:
            problem = Markup()
            steps: list[Callable[[], object]] = [partial(action, *args), self.refresh]
            while steps:
                try:
                    steps.pop(0)()
                except Exception as error:
                    problem = problem or _explained(error)
                except KeyboardInterrupt as error:
                    # Interrupted once, show how things stand; twice, give that up too.
                    steps = [] if problem else [self.refresh]
                    problem = problem or _explained(error)
            self.problem.value = problem

        return guarded

    def button(self, label: Text | str, action: Callable[[], object], **looks: Any) -> Any:
        button = Button(description=str(label), **looks)
        button.on_click(self.act(lambda _button: action()))
        return button

    def watch(self, control: Any, action: Callable[[Any], object] = lambda value: None) -> Any:
        """Act on a control's new value whenever it changes."""
        control.observe(self.act(lambda change: action(change["new"])), "value")
        return control

    def bundle(self) -> dict[str, Any]:
        bundle = super().bundle()
        with suppress(Exception):  # the live board does not need its picture
            if scene := self.still():
                bundle["image/png"] = base64.b64encode(picture.png(scene, ONLY_A_PICTURE)).decode()
        return bundle


def direction() -> str:
    return "rtl" if right_to_left() else "ltr"


def _explained(error: BaseException) -> Markup:
    text = (
        error.reason
        if isinstance(error, RulesError)
        else _(
            "Something went wrong ({kind}: {error}). Nothing is lost, and you can carry on.",
            kind=type(error).__name__,
            error=str(error) or "…",
        )
    )
    return Markup('<p role="alert">{}</p>').format(text)


def html(content: Markup | None = None, css: str = "") -> Any:
    """Markup escapes whatever is formatted into it, which keeps people's text as text."""
    return HTML(content or "", css=css)


def paragraph(*texts: Text | str) -> Markup:
    return Markup("<p>{}</p>").format(Markup(" ").join(map(escape, texts)))


def words(text: Text | str, css: str = "") -> Any:
    return html(escape(text), css)


def note(text: Text | str) -> Any:
    return html(paragraph(text), "rx-note")


def row(children: Sequence[Any] = (), css: str = "") -> Any:
    return HBox(children, css=f"rx-row {css}")


def line(label: Text | str, *controls: Any) -> Any:
    """Of a form."""
    return row([words(label, "rx-label"), *controls], "rx-line")


def column(children: Sequence[Any] = (), css: str = "") -> Any:
    return VBox(children, css=css)


def show(widget: Any, visible: object) -> None:
    mark(widget, "rx-hidden", not visible)


def mark(widget: Any, css: str, on: object) -> None:
    (widget.add_class if on else widget.remove_class)(css)


def typing_kept_at(key: str) -> str:
    """A class for a box. The browser then puts each keystroke in the store, with or without us."""
    return f"rx-typing:{quote(key)}"
