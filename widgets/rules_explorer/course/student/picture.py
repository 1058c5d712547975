"""A lesson's diagram, as an image that needs no kernel."""

import base64
from dataclasses import replace
from typing import Any

from markupsafe import Markup

from rules_explorer.course.parts import Figure
from rules_explorer.drawing import picture

DENSITY = 2  # pixels to a unit of the scene, for print and for fine screens


class Picture:
    def __init__(self, figure: Figure) -> None:
        self.description, self.scene = figure.description, figure.draw()

    def encoded(self) -> str:
        scene = self.scene
        pieces = [
            piece._replace(x=DENSITY * piece.x, y=DENSITY * piece.y, scale=DENSITY * piece.scale)
            for piece in scene.pieces
        ]
        size = {"width": DENSITY * scene.width, "height": DENSITY * scene.height}
        return base64.b64encode(picture.png(replace(scene, pieces=pieces, **size))).decode()  # type: ignore[arg-type]

    def __html__(self) -> Markup:
        image = Markup('<img src="data:image/png;base64,{}" width="{}" alt="{}">')
        return image.format(self.encoded(), self.scene.width, self.description)

    def _repr_mimebundle_(self, **_kwargs: object) -> tuple[dict[str, Any], dict[str, Any]]:
        looks = {"width": self.scene.width, "alt": self.description}
        return {"image/png": self.encoded(), "text/plain": self.description}, {"image/png": looks}
