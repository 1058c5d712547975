"""Words on a board stand out from what is behind them, as a washed-out projector needs."""

import io
from dataclasses import replace

import pytest
from PIL import Image, ImageColor

from rules_explorer.drawing import picture
from rules_explorer.drawing.scene import Label, Rectangle
from rules_explorer.drawing.space import WIDE, Space
from rules_explorer.explorer.kit import Moment, kit_for
from tests.support.games import every_game, positions


def luminance(rgb):
    linear = (
        v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in (c / 255 for c in rgb)
    )
    return sum(
        weight * value for weight, value in zip((0.2126, 0.7152, 0.0722), linear, strict=False)
    )


def faint_labels(scene):
    """By WCAG's level AA. What is dimmed on purpose, being out of play, does not count."""
    bare = [
        piece._replace(shapes=tuple(s for s in piece.shapes if not isinstance(s, Label)))
        for piece in scene.pieces
    ]
    behind = Image.open(io.BytesIO(picture.png(replace(scene, pieces=bare)))).convert("RGB")
    for piece in scene.pieces:
        veiled = any(isinstance(top, Rectangle) and len(top.fill) == 9 for top in piece.shapes[-1:])
        for label in piece.shapes:
            if isinstance(label, Label) and label.text and piece.opacity == 1 and not veiled:
                x = label.x + {"left": 4, "center": 0, "right": -4}[label.align]
                ground = behind.getpixel(
                    (piece.x + piece.scale * x, piece.y + piece.scale * label.y)
                )
                dark, light = sorted(map(luminance, (ground, ImageColor.getrgb(label.fill))))
                is_large = label.size * piece.scale >= (18.7 if label.bold else 24)
                if (contrast := (light + 0.05) / (dark + 0.05)) < (3 if is_large else 4.5):
                    yield label.text, label.fill, ground, round(contrast, 1)


@every_game
@pytest.mark.parametrize("space", [WIDE, Space(374, 436)], ids=["wide", "upright"])
def test_every_label_has_enough_contrast(game, space):
    states = positions(game, 0)
    scenes = [
        kit_for(game).board(Moment(state.view(0), can_move=state.turn == 0, space=space))
        for state in states[:: max(1, len(states) // 8)]
    ]
    assert {faint for scene in scenes for faint in faint_labels(scene)} == set()
