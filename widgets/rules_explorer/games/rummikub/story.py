"""The story of a deal: can a rack open at once, and how much does each further tile help?"""

from functools import lru_cache, partial
from random import Random

from rules_explorer.drawing import art
from rules_explorer.drawing.film import Cue
from rules_explorer.drawing.piles import BAD, GOOD, Pile
from rules_explorer.drawing.plots import Axis
from rules_explorer.drawing.scene import Disc, Line, Piece, Rectangle
from rules_explorer.games.rummikub import art as tiles
from rules_explorer.learn.story.chapter import Dial
from rules_explorer.learn.story.curves import DotsThenACurve, Worth
from rules_explorer.learn.story.panel import Story
from rules_explorer.learn.story.trials import Gamble, OneThenAHundred, Replay, Trial
from rules_kernel import start
from rules_kernel.fields import whole_number
from rules_kernel.rummikub import odds
from rules_kernel.rummikub.analysis import openings
from rules_kernel.rummikub.pieces import BOX, HIDDEN, Table, Tiles, in_order, tiles_on, without
from rules_kernel.rummikub.rules import Rummikub, worth
from rules_kernel.rummikub.solver import best_table
from rules_kernel.text import _

SIZES = range(14, 25)
DEALS = 2_000  # behind the curve
SECONDS_A_TILE = 0.07
OPENS = (
    Rectangle(-8, -9.5, 16, 19, tiles.IVORY, 3),
    Line(((-4, 0), (-1, 4), (5, -5)), "#087a56", 2.5),
)
WAITS = Rectangle(-8, -9.5, 16, 19, tiles.IVORY_SIDE, 3), Disc(0, 0, 4, "", art.WOOD, 1.5)

simulated = lru_cache(maxsize=2)(openings.best_openings)


def one_rack(opening: int, several: bool, size: int, seed: int) -> Trial:
    rack = in_order(Random(seed).sample(BOX, SIZES[-1])[:size])
    can_open = odds.can_open(rack, opening, several)
    return Trial(can_open, can_open, rack)


@lru_cache(maxsize=16)
def _best_opening(state: Rummikub, rack: Tiles) -> Table:
    return best_table(state, rack, "points") or ()


def replay_rack(state: Rummikub, replay: Replay) -> float:
    film, area, trial = replay.film, replay.area, replay.trial
    rack = trial.detail if trial else (HIDDEN,) * replay.value
    sets = _best_opening(state, rack) if trial and trial.good else ()
    looks = [tiles.tile(tile, mark=tiles.OWN) for tile in tiles_on(sets)]
    looks += [tiles.tile(tile) for tile in without(rack, tiles_on(sets))]
    across, top = (12, area.y + 34) if film.space.upright else (6, area.y + 44)
    scale = (area.width - 16) / across / tiles.WIDTH
    high = scale * tiles.HEIGHT + 4
    shelf = Rectangle(area.x, top - 7, area.width, high * SIZES[-1] / across + 10, art.WOOD, 9)
    film.add(Piece("rack", 0, 0, (shelf,)))
    heading = film.label(_("Your rack of {count} tiles", count=len(rack)), area.width, strong=True)
    film.write("heading", (area.middle[0], area.y + 11), heading)
    for number, look in enumerate(looks):
        line, place = divmod(number, across)
        at = area.x + 8 + scale * tiles.WIDTH * place, top + high * line
        piece = Piece(f"{replay.take} {number}", *at, look, scale)
        film.add(piece, Cue(replay.pace * SECONDS_A_TILE * number))
    clock = replay.pace * (SECONDS_A_TILE * len(rack) + 0.4)
    if trial:
        verdict = _("No opening: you must draw")
        if trial.good:
            verdict = _("The ringed tiles open with {points}", points=sum(map(worth, sets)))
        words = film.label(verdict, area.width, GOOD if trial.good else BAD, True)
        film.write(f"{replay.take} verdict", (area.middle[0], area.bottom - 12), words, Cue(clock))
        film.told.append(verdict)
    return clock


def story(opening: int = 30, opening_sets: str = "several") -> Story:
    opening = whole_number(opening, "options.opening", 10, openings.ENOUGH)
    state = start("rummikub", opening=opening, opening_sets=opening_sets)
    assert isinstance(state, Rummikub)
    several = opening_sets == "several"

    def share(size: int) -> float:
        return float((openings.sizes_to_open(simulated(DEALS, 1, several), opening) <= size).mean())

    deal = Gamble(
        dial=Dial(_("Tiles"), SIZES, SIZES[0]),
        play=partial(one_rack, opening, several),
        replay=partial(replay_rack, state),
        piles=(Pile(_("Can open: {count}"), OPENS), Pile(_("Must draw: {count}"), WAITS)),
        average=lambda share: _("{share:.0%} of racks can open", share=share),
        batch=20,
    )
    one = OneThenAHundred(
        title=_("One rack"),
        gamble=deal,
        asks=(
            _("Can you open with the tiles that you are dealt?"),
            _("Your first lay must be worth {points} or more, from your own rack.", points=opening),
        ),
        once=_("Deal once"),
        lesson=_("The share of racks that open is close to your true chance."),
    )
    chances = Axis(_("Racks that can open"), (0, 0.25, 0.5, 0.75, 1), "{:.0%}".format)
    every = DotsThenACurve(
        title=_("More tiles"),
        gamble=deal,
        worth=Worth(
            across=Axis(_("Tiles on the rack"), SIZES[::2]), up=chances, at=share, batch=len(SIZES)
        ),
        asks=(
            _("How much does each draw help?"),
            _("Deal a hundred racks of one size. The share that open leaves a dot on the chart."),
        ),
        reveal=_("Draw the long-run curve"),
        lesson=(
            _("The first few draws help most."),
            _("Few racks wait long. The curve is simulated from {deals:,} deals.").fill(
                deals=DEALS
            ),
        ),
    )
    return Story("rummikub", [one, every])
