"""A lesson's diagram, as an image that needs no kernel."""

import base64
from functools import lru_cache
from typing import Any

from markupsafe import Markup

from rules_explorer.course.model.prose import Figure
from rules_explorer.drawing import picture
from rules_explorer.drawing.scene import Scene
from rules_kernel.languages import in_use

DENSITY = 2  # pixels to a unit of the scene, for print and for fine screens


class Picture:
    def __init__(self, figure: Figure) -> None:
        self.description = str(figure.description)
        self.png, self.width = _encoded(figure, in_use())

    def __html__(self) -> Markup:
        image = Markup('<img src="data:image/png;base64,{}" width="{}" alt="{}">')
        return image.format(self.png, self.width, self.description)

    def _repr_mimebundle_(self, **_kwargs: object) -> tuple[dict[str, Any], dict[str, Any]]:
        looks = {"width": self.width, "alt": self.description}
        return {"image/png": self.png, "text/plain": self.description}, {"image/png": looks}


@lru_cache(maxsize=64)
def _encoded(figure: Figure, _language: str) -> tuple[str, int]:
    scene = figure.draw()
    pieces = [
        piece._replace(x=DENSITY * piece.x, y=DENSITY * piece.y, scale=DENSITY * piece.scale)
        for piece in scene.pieces
    ]
    large = Scene(DENSITY * scene.width, DENSITY * scene.height, pieces)
    return base64.b64encode(picture.png(large)).decode(), scene.width
