"""What must hold for every scene."""

from rules_explorer.drawing.scene import Label


def check_scene(scene):
    for things in scene.pieces, scene.targets:
        assert len({thing.id for thing in things}) == len(things)
    for target in scene.targets:
        assert 0 <= target.x <= target.x + target.width <= scene.width
        assert 0 <= target.y <= target.y + target.height <= scene.height
        assert str(target.label)
    for piece in scene.pieces:
        for label in (shape for shape in piece.shapes if isinstance(shape, Label)):
            assert label.size * piece.scale >= 14, label
