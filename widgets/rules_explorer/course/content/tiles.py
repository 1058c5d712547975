"""The experiments of the lessons that use Rummikub's tiles."""

from collections.abc import Sequence

import rules_kernel as rk
from rules_explorer.course.content.figures import WIDTH, on_paper
from rules_explorer.course.content.staged import Staged, Way
from rules_explorer.course.model.diagrams.story import Event, Story
from rules_explorer.course.model.experiment import Dial
from rules_explorer.drawing.scene import Piece, Scene, Shape
from rules_explorer.games.rummikub import art
from rules_kernel.rummikub.pieces import COLOURS, NUMBER, NUMBERS, SHORTEST
from rules_kernel.text import _, pgettext

HIGH, RUN_TILES = 10, 7
COLOUR_NAMES = dict(zip(COLOURS, (_("red"), _("blue"), _("yellow"), _("black")), strict=True))
HIGH_DIAL = Dial(_("A tile is high from"), 7, 13, 1, HIGH)
EARLY_POOL = [f"{colour}{number}" for colour in "RB" for number in NUMBERS]
LATE_POOL = [f"R{number}" for number in (3, 7, 10, 10, 11, 12, 13, 13)]
LATE_POOL += [f"B{number}" for number in (1, 2, 2, 4, 5, 6, 8, 8, 9, 10, 11, 12)]


def laid_out(tiles: Sequence[str], across: int, scale: float = 1) -> Scene:
    left = (WIDTH - scale * art.WIDTH * across) / 2
    pieces = []
    for place, tile in enumerate(tiles):
        row, column = divmod(place, across)
        x, y = left + scale * art.WIDTH * column, 10 + scale * (art.HEIGHT + 4) * row
        pieces.append(Piece("", x, y, art.tile(tile), scale))
    return on_paper(pieces, round(pieces[-1].y + scale * art.HEIGHT) + 10)


def _faces(*tiles: str) -> list[tuple[Shape, ...]]:
    return [art.tile(tile) for tile in tiles]


def one_tile(numbers: Sequence[int], *events: Event) -> Story:
    """A tile is a number and a colour, and so a square of a grid."""
    stages = pgettext("on a tile", "Number"), _("Colour")
    return Story(rk.experiment(numbers, list(COLOURS)), stages, events, COLOUR_NAMES)


def of_colour(colour: str) -> Event:
    return Event(COLOUR_NAMES[colour], lambda _number, drawn: drawn == colour)


def red_or_high(high: int = HIGH) -> Staged:
    is_high = Event(_("high"), lambda number, _colour: number >= high)
    way = Way(_("One tile of each kind"), one_tile(NUMBERS, of_colour("R"), is_high))
    return Staged(
        "tile",
        {"set": way},
        lambda tile: _faces(f"{tile[1]}{tile[0]}"),
        follows_either=True,
        dial=HIGH_DIAL,
        turn=red_or_high,
    )


def two_pools(high: int = HIGH) -> Staged:
    events = (
        Event(COLOUR_NAMES["R"], lambda tile: tile.startswith("R"), COLOUR_NAMES["B"]),
        Event(_("high"), lambda tile: NUMBER[tile] >= high, _("low")),
    )
    pools = {"early": (_("The early pool"), EARLY_POOL), "late": (_("The late pool"), LATE_POOL)}
    ways = {
        rule: Way(name, Story(rk.experiment(pool), events=events))
        for rule, (name, pool) in pools.items()
    }
    return Staged("pools", ways, lambda tile: _faces(*tile), dial=HIGH_DIAL, turn=two_pools)


def three_for_a_run(tiles: int = RUN_TILES) -> Staged:
    run = Event(_("a run"), lambda *drawn: max(drawn) - min(drawn) == SHORTEST - 1, _("no run"))
    story = Story(rk.draws(range(1, tiles + 1), SHORTEST), events=[run])
    return Staged(
        "run",
        {"three": Way(_("Three tiles"), story)},
        lambda drawn: _faces(*(f"R{number}" for number in drawn)),
        dial=Dial(_("Tiles"), SHORTEST + 1, len(NUMBERS), 1, RUN_TILES),
        turn=three_for_a_run,
    )
