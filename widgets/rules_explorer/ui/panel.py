"""The base of everything that a notebook cell shows."""

import base64
import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from inspect import isgenerator
from typing import Any

from markupsafe import Markup

from rules_explorer.drawing import picture
from rules_explorer.drawing.scene import Scene
from rules_explorer.ui.controls import column, html
from rules_explorer.ui.lean import Button
from rules_explorer.ui.lifetime import Shown, is_run_by_a_person
from rules_explorer.ui.page.line import Line, Linked, element
from rules_explorer.ui.page.visitor import visitor
from rules_kernel import RulesError, languages
from rules_kernel.text import Text, _, right_to_left

ONLY_A_PICTURE = _(
    "This is only a picture. To play, open it in JupyterLab and choose Run > Run All Cells."
)


def in_app() -> bool:
    return os.environ.get("SERVER_SOFTWARE", "").startswith("voila")


class Panel(Shown):
    """A live widget, with a picture and a text that stand in for it when nothing is running."""

    waits_to_be_seen = True  # so that a long page builds only what is in view
    is_slow = False  # in all that it does: see `slowly`

    def __init__(self) -> None:
        super().__init__(column(css=f"rx rx-{direction()}"))
        self.visitor = visitor()
        self.visitor.connect()
        self.store = self.visitor.store
        self.problem = html(css="rx-problem")
        self._always = html(element("panel", language=languages.in_use()), "rx-unseen")
        self._children: tuple[Any, ...] = ()
        self._lookout: Linked | None = None  # stands in for the children until it comes into view

    def lay_out(self, *children: Any) -> None:
        self._children = children
        self._fill()

    def _fill(self) -> None:
        shown = [self._lookout] if self._lookout else self._children
        self.widget.children = [self._always, *shown]

    def put_on_page(self) -> None:
        """The first panel is sent at once. The browser asks for each other as it comes near."""
        is_first, self.visitor.has_panel = not self.visitor.has_panel, True
        if self.widget.comm or self._lookout:
            return
        can_be_seen = in_app() or self.visitor.has_window or is_run_by_a_person()
        if is_first or not (self.waits_to_be_seen and can_be_seen):
            return self.appear()
        seen = self.act(lambda _message: self.appear())
        self._lookout = Linked("lookout", self.visitor.listen(Line(), seen))
        self._fill()

    def appear(self) -> None:
        lookout, self._lookout = self._lookout, None
        self._fill()
        if lookout:
            lookout.close()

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
        at_once = self._guard(action)
        return lambda *args: self.slowly(action)(*args) if self.is_slow else at_once(*args)

    def slowly(self, action: Callable[..., object]) -> Callable[..., None]:
        """As `act`, for work that is long enough to hold up other visitors of one server.

        It waits for its turn, and the panel shows its progress. An action that can pause is a
        generator, which yields the share of its work that is done.
        """

        def steps(*args: Any) -> Iterator[None]:
            try:
                result = action(*args)
                shares: Any = result if isgenerator(result) else ()
                yield from map(self._show_progress, shares)
            except (Exception, KeyboardInterrupt) as error:
                self._guard(partial(_raise, error))()
            else:
                self._guard(lambda: None)()

        def begin(*args: Any) -> None:
            self.visitor.work_through(action, steps(*args), partial(self._show_progress, 0))

        return self.visitor.served()(begin)

    def _show_progress(self, share: float) -> None:
        bar = Markup('<label class="rx-working">{} <progress value="{:.1f}"></progress></label>')
        self.problem.value = bar.format(_("Working…") if share else _("Waiting for a turn…"), share)

    def _guard(self, action: Callable[..., object]) -> Callable[..., None]:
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

    def slow_button(self, label: Text | str, action: Callable[[], object], **looks: Any) -> Any:
        button = Button(description=str(label), **looks)
        button.on_click(self.slowly(lambda _button: action()))
        return button

    def watch(self, control: Any, action: Callable[[Any], object] = lambda value: None) -> Any:
        """Act on a control's new value whenever it changes."""
        control.observe(self.act(lambda change: action(change["new"])), "value")
        return control

    def bundle(self) -> dict[str, Any]:
        self.put_on_page()
        bundle = super().bundle()
        with suppress(Exception):  # the live board does not need its picture
            if not in_app() and (scene := self.still()):  # the app never shows it
                bundle["image/png"] = base64.b64encode(picture.png(scene, ONLY_A_PICTURE)).decode()
        return bundle


def direction() -> str:
    return "rtl" if right_to_left() else "ltr"


def _raise(error: BaseException) -> None:
    raise error


def _explained(error: BaseException) -> Markup:
    text = (
        error.reason
        if isinstance(error, RulesError)
        else _(
            "Something went wrong ({kind}: {error}). Nothing is lost, and you can carry on.",
            kind=type(error).__name__,
            error=" ".join([str(error), *getattr(error, "__notes__", ())]).strip() or "…",
        )
    )
    return Markup('<p role="alert">{}{}</p>').format(text, element("wanted"))
