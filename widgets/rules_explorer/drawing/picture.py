"""A scene as a still PNG, for wherever widgets cannot run."""

import io
from functools import cache
from pathlib import Path

from PIL import Image, ImageColor, ImageDraw, ImageFont

from rules_explorer.drawing import art
from rules_explorer.drawing.scene import Disc, Label, Line, Piece, Rectangle, Scene, Shape
from rules_explorer.drawing.shaping import as_painted
from rules_kernel.text import Text

OVERSIZE = 2  # Pillow does not smooth edges, so draw large and shrink
CAPTION_HEIGHT = 34
FONTS = Path(__file__).parent / "fonts"  # Vazirmatn, which has Latin and Arabic letters
ANCHORS = {"left": "ls", "center": "ms", "right": "rs"}


def png(scene: Scene, caption: Text | None = None) -> bytes:
    pieces, height = list(scene.pieces), scene.height
    if caption:
        strip = Rectangle(0, 0, scene.width, CAPTION_HEIGHT, art.PAPER)
        words = Label(
            scene.width / 2,
            CAPTION_HEIGHT / 2,
            str(caption),
            art.INK,
            15,
            True,
            width=scene.width - 12,
        )
        pieces.append(Piece("caption", 0, height, (strip, words)))
        height += CAPTION_HEIGHT
    image = Image.new("RGB", (scene.width * OVERSIZE, height * OVERSIZE))
    solid, blending = ImageDraw.Draw(image), ImageDraw.Draw(image, "RGBA")  # which is slow
    for piece in pieces:
        for shape in piece.shapes:
            _draw(solid if _is_opaque(piece, shape) else blending, piece, shape)
    file = io.BytesIO()
    image.reduce(OVERSIZE).quantize(method=Image.Quantize.FASTOCTREE).save(file, "PNG")
    return file.getvalue()


def _is_opaque(piece: Piece, shape: Shape) -> bool:
    colours = getattr(shape, "fill", ""), getattr(shape, "edge", "")
    return piece.opacity == 1 and all(len(colour) <= len("#rrggbb") for colour in colours)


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
        text, font = as_painted(shape.text), _font(round(shape.size * size), shape.bold)
        if shape.width and (length := font.getlength(text)) > shape.width * size:
            font = _font(max(1, int(font.size * shape.width * size / length)), shape.bold)
        baseline = at(shape.x, shape.y + 0.36 * font.size / size)
        pen.text(baseline, text, ink(shape.fill), font, ANCHORS[shape.align])
        return
    edge, width = ink(shape.edge), round(shape.edge_width * size)
    if not (edge or isinstance(shape, Line) or shape.fill):
        return  # Pillow would outline it in white
    out = shape.edge_width / 2 if edge else 0  # Pillow draws an edge inside, a canvas astride
    if isinstance(shape, Rectangle):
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
def _font(size: int, bold: bool) -> ImageFont.FreeTypeFont:
    file = FONTS / f"Vazirmatn-{'Bold' if bold else 'Regular'}.ttf"
    return ImageFont.truetype(file, size, layout_engine=ImageFont.Layout.BASIC)
