"""A scene on screen: the canvas, the buttons over it, and a clock kept by the browser.

With the clock there, the kernel needs no thread, and is idle between two events of a playback.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import traitlets

from rules_explorer.drawing.canvas import Painter
from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.drawing.space import WIDE, Drawing, space_in
from rules_explorer.ui.controls import column
from rules_explorer.ui.page.line import Line, Linked
from rules_explorer.ui.page.visitor import visitor


class Overlay(Line):
    """What page/overlay.js shows."""

    board = traitlets.Dict().tag(sync=True)
    alarm = traitlets.Tuple((0, 0)).tag(sync=True)  # its number (0: off) and milliseconds
    announcement = traitlets.Unicode().tag(sync=True)
    listener = traitlets.Int(None, allow_none=True).tag(sync=True)  # the seat that they are for


class Stage:
    def __init__(
        self,
        name: str,
        draw: Drawing | Scene,
        on_press: Callable[[Target], None],
        on_tick: Callable[[], None] = lambda: None,
    ) -> None:
        """`draw` is called again whenever the space changes. A ready scene is only scaled."""
        self.name, self.space = name, WIDE
        self._draw = draw if callable(draw) else lambda _space: self.scene
        scene = draw(WIDE) if callable(draw) else draw
        self.painter = Painter(scene)
        self.overlay = visitor().listen(Overlay(), self.receive)
        self.widget = column([self.painter.canvas, Linked("overlay", self.overlay)], "rx-stage")
        self.calm = False  # the browser asks for reduced motion
        self.stamp = 0
        self._on_press, self._on_tick = on_press, on_tick
        self._alarms = 0
        self.show(scene)

    @property
    def scene(self) -> Scene:
        return self.painter.scene

    def show(
        self, scene: Scene, description: str = "", seconds: float = 0, backward: bool = False
    ) -> float:
        """Show a scene, and say how many seconds its animation takes."""
        taken = self.painter.show(scene, 0 if self.calm else seconds, backward)
        self.overlay.board = {
            "name": self.name,
            "stamp": self.stamp,
            "calm": self.calm,
            "width": scene.width,
            "description": description,
            "targets": [_placed(target, scene) for target in scene.targets],
            "grips": [_placed(grip, scene) for grip in scene.grips],
        }
        return taken

    def wake_after(self, seconds: float | None) -> None:
        """Ask for one tick, in place of any that was asked for before. None asks for none."""
        self._alarms += 1
        self.overlay.alarm = (0, 0) if seconds is None else (self._alarms, round(1000 * seconds))

    def bring_into_view(self) -> None:
        self.overlay.send({"show": "board"})

    @property
    def awaits_tick(self) -> bool:
        return bool(self.overlay.alarm[0] == self._alarms)

    def receive(self, message: dict[str, Any]) -> None:
        # A message can be late, or come twice from two open pages: act only on current ones.
        if "calm" in message:
            self.calm = message["calm"]
        elif "room" in message:
            self._fit(message["density"], *message["room"])
        elif message.get("tick") == self._alarms:
            self._alarms += 1
            self._on_tick()
        elif message.get("stamp") == self.stamp:
            if "drop" in message:
                self._drop(message["drop"], *message["at"], *message["by"])
            for target in (*self.scene.targets, *self.scene.grips):
                if target.id == message.get("press"):
                    self._on_press(target)
                elif target.id == message.get("lift"):
                    self._on_press(target._replace(move=None, draft=target.lifted))

    def _fit(self, density: float, width: float, height: float) -> None:
        """Paint for so many CSS pixels. Of two pages that show one board, the later has its way."""
        if (space := space_in(width, height)) != self.space:
            self.space = space
            self.painter.scene = self._draw(space)
            self.show(self.scene, self.overlay.board["description"])
        self.painter.repaint(width * density)

    def _drop(self, dragged: str, x: float, y: float, right: float, down: float) -> None:
        """End a drag at a point. All four figures are shares of the board."""
        scene = self.scene
        x, y = x * scene.width, y * scene.height
        under = [
            zone
            for zone in scene.drops
            if 0 <= x - zone.x <= zone.width and 0 <= y - zone.y <= zone.height
        ]
        # The piece with the target's id glides on from where it was let go.
        pieces = [
            piece._replace(x=piece.x + right * scene.width, y=piece.y + down * scene.height)
            if piece.id == dragged
            else piece
            for piece in scene.pieces
        ]
        if scene.drops:
            self.painter.scene = replace(scene, pieces=pieces)
            self._on_press(under[-1] if under else scene.drops[0])


def _placed(target: Target, scene: Scene) -> dict[str, Any]:
    """In shares of the board, so that the button stays on its picture at any size."""
    style = {
        "left": f"{target.x / scene.width:.2%}",
        "top": f"{target.y / scene.height:.2%}",
        "width": f"{target.width / scene.width:.2%}",
        "height": f"{target.height / scene.height:.2%}",
        "borderRadius": f"{target.radius}px",
    }
    return {
        "id": target.id,
        "label": str(target.label),
        "isMove": target.move is not None,
        "drags": target.lifted is not None,
        "primary": target.primary,
        "style": style,
    }
