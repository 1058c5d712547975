"""A film on screen, with buttons over its targets. page/film.js plays it."""

from collections.abc import Callable
from itertools import count
from typing import Any

import traitlets

from rules_explorer.drawing import svg
from rules_explorer.drawing.film import AT_ONCE, Film, Shapes
from rules_explorer.drawing.scene import Point, Target
from rules_explorer.drawing.space import LOWEST, WIDE, Space, space_in
from rules_explorer.ui.page.line import Line, Linked
from rules_explorer.ui.panel import Panel


class FilmLine(Line):
    film = traitlets.Dict().tag(sync=True)


class FilmView:
    def __init__(
        self, panel: Panel, on_tap: Callable[[str, Point | None], None], on_tick: Callable[[], None]
    ) -> None:
        """`on_tap` gets a target's id, and the point that was pressed unless a key did it."""
        self.space, self.alarms = WIDE, 0
        self._sent: dict[Shapes, int] = {}  # the last film's looks, which the browser has
        self._numbers = count()
        self._tap, self._tick = panel.act(on_tap), panel.act(on_tick)
        self._fit = panel.act(self._take_space)
        self.line = panel.visitor.listen(FilmLine(), self.receive)
        self.widget = Linked("film", self.line).add_class("rx-film")

    def show(self, film: Film, wants_tick: bool) -> None:
        """With `wants_tick`, the browser asks for more work once it has shown this."""
        self.film, self.alarms = film, self.alarms + 1
        self.line.film = self._packed(film) | {"alarm": self.alarms * wants_tick}

    def receive(self, message: dict[str, Any]) -> None:
        if message["type"] == "tap":
            self._tap(message["target"], message["at"])
        elif message["type"] == "tick" and message["alarm"] == self.alarms:
            self._tick()
        elif message["type"] == "room":
            space = space_in(message["width"], LOWEST)
            if space != self.space or message["lacks"]:
                self._fit(space)

    def _take_space(self, space: Space) -> None:
        self.space, self._sent = space, {}

    def _packed(self, film: Film) -> dict[str, Any]:
        """Each look is sent once, however many pieces have it and however long it stays."""
        numbers: dict[Shapes, int] = {}
        looks: dict[str, str | None] = {}

        def number(look: Shapes) -> int:
            if look not in numbers:
                numbers[look] = self._sent[look] if look in self._sent else next(self._numbers)
                looks[str(numbers[look])] = None if look in self._sent else svg.painted(look)
            return numbers[look]

        pieces, cues = [], {}
        for piece in film.pieces:
            place = round(piece.x, 1), round(piece.y, 1), round(piece.scale, 2), piece.opacity
            pieces.append([piece.id, number(piece.shapes), *place])
            if piece.source or piece.id in film.cues:
                cue = film.cues.get(piece.id, AT_ONCE)
                before = list(map(number, cue.before))
                cues[piece.id] = cue._asdict() | {"source": piece.source, "before": before}
        self._sent = numbers
        return film.space._asdict() | {
            "pieces": pieces,
            "cues": cues,
            "looks": looks,
            "targets": [_placed(target, film.space) for target in film.targets],
            "told": "\n".join(map(str, film.told)),
        }


def _placed(target: Target, space: Space) -> dict[str, Any]:
    across = {"left": target.x / space.width, "width": target.width / space.width}
    down = {"top": target.y / space.height, "height": target.height / space.height}
    style = {side: f"{share:.2%}" for side, share in (across | down).items()}
    return {"id": target.id, "label": str(target.label), "style": style}
