"""A position as a still picture, which is how a notebook shows one."""

import io
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from rules_explorer.drawing import picture
from rules_explorer.explorer.kit import Moment, kit_for
from rules_kernel.match import Match
from rules_kernel.state import FACE_UP, State, Step, View


def png(position: State | Step[Any] | Match | View[Any]) -> bytes:
    """Face up, as `print` shows it. A view keeps its seat's secrets."""
    known = position.state if isinstance(position, Step | Match) else position
    view = known if isinstance(known, View) else known.view(FACE_UP)
    return picture.png(kit_for(view.position.game_id).board(Moment(view)))


def pixels(state: State) -> NDArray[np.uint8]:
    return np.array(Image.open(io.BytesIO(png(state))).convert("RGB"))


def let_positions_draw_themselves() -> None:
    """The kernel cannot draw, so its classes are given the method that notebooks look for."""
    kind: Any
    for kind in State, View, Step, Match:
        kind._repr_png_ = png
