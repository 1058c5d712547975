"""What must hold for every scene."""

from rules_explorer.drawing.scene import Label
from rules_explorer.drawing.space import Space


def check_scene(scene):
    smallest = 12 if Space(scene.width, scene.height).upright else 14
    for things in scene.pieces, scene.targets:
        assert len({thing.id for thing in things}) == len(things)
    for target in scene.targets:
        assert 0 <= target.x <= target.x + target.width <= scene.width
        assert 0 <= target.y <= target.y + target.height <= scene.height
        assert str(target.label)
    for piece in scene.pieces:
        for label in (shape for shape in piece.shapes if isinstance(shape, Label)):
            assert round(label.size * piece.scale, 2) >= smallest, label
