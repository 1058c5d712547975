"""The widgets that we use by the hundred, made cheap for the kernel and for the browser."""

from typing import Any

import ipywidgets as widgets
import traitlets


def _optional(kind: type) -> Any:
    part: Any = traitlets.Instance(kind, allow_none=True)
    return part.tag(sync=True, **widgets.widget_serialization)


class Lean(widgets.DOMWidget):  # type: ignore[misc]
    """Has no Layout or Style unless it is given one, since each is a further widget to send.

    It goes to the browser only when something shows it, and so in one message, as it then is.
    """

    layout = _optional(widgets.Layout)

    def __init__(self, *args: Any, css: str = "", **traits: Any) -> None:
        super().__init__(*args, **traits)
        for name in css.split():
            self.add_class(name)

    def open(self) -> None:
        """Left to `model_id`, which whatever shows this must ask for."""

    @property
    def model_id(self) -> str:
        super().open()
        return str(self.comm.comm_id)

    def _repr_mimebundle_(self, **kwargs: object) -> Any:
        super().open()
        return super()._repr_mimebundle_(**kwargs)


class Control(Lean):
    style = _optional(widgets.Style)


class BoundedIntText(Control, widgets.BoundedIntText):  # type: ignore[misc]
    pass


class Button(Control, widgets.Button):  # type: ignore[misc]
    pass


class Checkbox(Control, widgets.Checkbox):  # type: ignore[misc]
    pass


class Dropdown(Control, widgets.Dropdown):  # type: ignore[misc]
    pass


class HTML(Control, widgets.HTML):  # type: ignore[misc]
    pass


class IntSlider(Control, widgets.IntSlider):  # type: ignore[misc]
    pass


class IntText(Control, widgets.IntText):  # type: ignore[misc]
    pass


class Text(Control, widgets.Text):  # type: ignore[misc]
    pass


class Textarea(Control, widgets.Textarea):  # type: ignore[misc]
    pass


class Container(Lean):
    def __repr__(self) -> str:
        return type(self).__name__  # ipywidgets would spell out all that it holds


class HBox(Container, widgets.HBox):  # type: ignore[misc]
    pass


class VBox(Container, widgets.VBox):  # type: ignore[misc]
    pass
