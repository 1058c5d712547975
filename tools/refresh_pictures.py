"""Draw the start page's pictures, each from a seeded game: python tools/refresh_pictures.py"""

from pathlib import Path

import rules_kernel as rk
from rules_explorer.drawing import picture
from rules_explorer.explorer.table import Table
from rules_explorer.kit import kit_for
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

if __name__ == "__main__":
    PICTURES.mkdir(exist_ok=True)
    for game, (seed, moves) in MOMENTS.items():
        table = Table(Match(rk.start(game), seed), [None, rk.bots(game)["simple"]])
        table.skip()
        for _move in range(moves):
            table.play(table.hint())
            table.skip()
        scene = kit_for(game).board(table.moment())
        (PICTURES / f"{game}.png").write_bytes(picture.png(scene))
