"""Draw the start page's pictures, from seeded games: python tools/refresh_pictures.py"""

import io
from pathlib import Path

from PIL import Image

import rules_kernel as rk
from rules_explorer.drawing import art, picture
from rules_explorer.drawing.motion import frames
from rules_explorer.drawing.scene import Label, Piece, Rectangle, Scene
from rules_explorer.drawing.space import WIDE
from rules_explorer.explorer.kit import kit_for
from rules_explorer.explorer.table import Table
from rules_explorer.games.chaos.layout import layout
from rules_explorer.games.chaos.lesson import EXAMPLES
from rules_explorer.games.fire.art import FACE_DOWN
from rules_explorer.learn.script import Demonstration
from rules_kernel import languages
from rules_kernel.fire.odds import survive
from rules_kernel.match import Match

PICTURES = Path(__file__).resolve().parent.parent / "notebooks" / "pictures"
# A seed, and after how many of the first player's moves the board looks lively.
MOMENTS = {
    "fire": (4, 7),
    "chaos": (1, 9),
    "for_sale": (4, 9),
    "plague": (3, 4),
    "rummikub": (21, 7),
}


def course() -> Scene:
    """The chance of no devil, falling with every coal. Wordless, to suit any language."""
    pieces = [art.table()]
    for draws in range(1, 8):
        x, chance = 90.0 * draws, float(survive(draws))
        height = 330 * chance
        bar = Rectangle(-32, -height, 64, height, art.GOLD, 8)
        figure = Label(0, -height - 24, f"{chance:.0%}", art.PAPER, 28, bold=True)
        pieces.append(Piece(f"bar {draws}", x, 350, (bar, figure)))
        number = Label(0, 0, str(draws), art.PAPER, 17, bold=True)
        pieces.append(Piece(f"coal {draws}", x, 388, (*FACE_DOWN, number), 1.6))
    return Scene(art.WIDTH, art.HEIGHT, pieces)


def draw_games(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    for game, (seed, moves) in MOMENTS.items():
        table = Table(Match(rk.start(game), seed), [None, rk.bots(game)["simple"]])
        table.skip()
        for _move in range(moves):
            table.play(table.hint())
            table.skip()
        scene = kit_for(game).board(table.moment())
        (folder / f"{game}.png").write_bytes(picture.png(scene))


def draw_chain(path: Path) -> None:
    """A moving picture of the grid alone, which has no words. It plays three times, then rests."""
    table = Demonstration(rk.games()["chaos"], EXAMPLES["overfull"])
    board, grid = kit_for("chaos").board, layout(WIDE, 3).grid
    shots = [(board(table.moment()).pieces, 900)]  # each with its milliseconds
    while table.advance():
        pieces = board(table.moment()).pieces
        shots += [(between, 40) for between in frames(shots[-1][0], pieces, 7)]
        shots.append((pieces, 450))
    edges = grid.left, grid.top, grid.left + grid.side, grid.top + grid.side
    images = [
        Image.open(io.BytesIO(picture.png(Scene(*WIDE, pieces)))).convert("RGB").crop(edges)
        for pieces, _time in shots
    ]
    colours = images[1].quantize(64, Image.Quantize.FASTOCTREE)  # a moving PNG has one palette
    first, *others = (image.quantize(palette=colours, dither=Image.Dither.NONE) for image in images)
    times = [time for _pieces, time in shots]
    first.save(path, save_all=True, append_images=others, duration=times, loop=3, optimize=True)


if __name__ == "__main__":
    draw_games(PICTURES)
    draw_chain(PICTURES / "chain.png")
    (PICTURES / "course.png").write_bytes(picture.png(course()))
    for catalogue in sorted(languages.CATALOGUES.glob("*.po")):
        languages.use(catalogue.stem)
        draw_games(PICTURES.parent / catalogue.stem / "pictures")
