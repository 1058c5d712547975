"""A scene as a still PNG, for wherever widgets cannot run."""

import io
from functools import cache

from PIL import Image, ImageColor, ImageDraw, ImageFont

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Box, Disc, Label, Line, Piece, Scene, Shape
from rules_kernel.text import Text

OVERSIZE = 3  # Pillow does not smooth edges, so draw large and shrink
CAPTION_HEIGHT = 34
ANCHORS = {"left": "lm", "center": "mm", "right": "rm"}


def png(scene: Scene, caption: Text | None = None) -> bytes:
    pieces, height = list(scene.pieces), scene.height
    if caption:
        strip = Box(0, 0, scene.width, CAPTION_HEIGHT, art.PAPER)
        words = Label(scene.width / 2, CAPTION_HEIGHT / 2, str(caption), art.INK, 15, bold=True)
        pieces.append(Piece("caption", 0, height, (strip, words)))
        height += CAPTION_HEIGHT
    image = Image.new("RGB", (scene.width * OVERSIZE, height * OVERSIZE))
    pen = ImageDraw.Draw(image, "RGBA")
    for piece in pieces:
        for shape in piece.shapes:
            _draw(pen, piece, shape)
    file = io.BytesIO()
    image.reduce(OVERSIZE).quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _draw(pen: ImageDraw.ImageDraw, piece: Piece, shape: Shape) -> None:
    size = OVERSIZE * piece.scale

    def at(x: float, y: float) -> tuple[float, float]:
        return OVERSIZE * piece.x + size * x, OVERSIZE * piece.y + size * y

    def ink(colour: str) -> tuple[int, ...] | None:
        if not colour:
            return None
        *rgb, alpha = (*ImageColor.getrgb(colour), 255)[:4]
        return *rgb, round(alpha * piece.opacity)

    if isinstance(shape, Label):
        font = _font(round(shape.size * size))
        if shape.width and (length := font.getlength(shape.text)) > shape.width * size:
            font = _font(max(1, int(shape.size * size * shape.width * size / length)))
        where, anchor = at(shape.x, shape.y), ANCHORS[shape.align]
        pen.text(where, shape.text, ink(shape.fill), font, anchor, stroke_width=int(shape.bold))
        return
    edge, width = ink(shape.edge), round(shape.edge_width * size)
    if not (edge or isinstance(shape, Line) or shape.fill):
        return  # Pillow would outline it in white
    out = shape.edge_width / 2 if edge else 0  # Pillow draws an edge inside, a canvas astride
    if isinstance(shape, Box):
        far = at(shape.x + shape.width + out, shape.y + shape.height + out)
        corners = [*at(shape.x - out, shape.y - out), *far]
        pen.rounded_rectangle(corners, shape.radius * size, ink(shape.fill), edge, width)
    elif isinstance(shape, Disc):
        wide, tall = shape.radius + out, shape.radius * shape.squash + out
        corners = [*at(shape.x - wide, shape.y - tall), *at(shape.x + wide, shape.y + tall)]
        pen.ellipse(corners, ink(shape.fill), edge, width)
    else:
        points = [at(x, y) for x, y in shape.points]
        if not isinstance(shape, Line):
            if shape.fill:
                pen.polygon(points, ink(shape.fill))
            points += points[:2]
        if edge:
            pen.line(points, edge, width, joint="curve")


@cache
def _font(size: int) -> ImageFont.FreeTypeFont | ImageFont.ImageFont:
    return ImageFont.load_default(size)  # the same on every machine, though only for ASCII
