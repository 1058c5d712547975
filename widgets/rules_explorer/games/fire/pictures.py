"""What Fire's story and its odds panel draw: one round, and the piles of many."""

from collections.abc import Sequence

from rules_explorer.drawing import art
from rules_explorer.drawing.film import Cue, signed
from rules_explorer.drawing.piles import BAD, FALL_SECONDS, GOOD, Pile
from rules_explorer.drawing.scene import Area, Disc, Piece, Point, Polygon, Rectangle
from rules_explorer.games.fire import art as fire_art
from rules_explorer.learn.story.trials import Replay
from rules_kernel.fire.rules import haul_of
from rules_kernel.text import Text, _, pgettext, shown_name

SECONDS_A_COAL, LONGEST_ROUND = 0.35, 3.5
CHIP = Disc(0, 0, 9, fire_art.CHIP_COLOURS[50], art.INK), Disc(0, 0, 5, "", art.PAPER, 1.5)
EMBER = (Disc(0, 0, 8.5, fire_art.EMBERS[50], "#2a1710", 1.5),)
IMP = (
    Polygon(((-8, -10), (0, -3), (8, -10), (7, 0), (-7, 0)), art.PAPER),
    Disc(0, 1, 8, "#d32b1e", "#4a0d08"),
    Polygon(((-5, -2), (0, 1), (5, -2), (4, 2), (-4, 2)), "#fff3b0"),
)
BET_PILES = Pile(_("Won: {count}"), CHIP), Pile(_("Lost: {count}"), IMP)
HAUL_PILES = Pile(_("Kept: {count}"), EMBER), Pile(_("Burnt: {count}"), IMP)
RIVALS = "Ben", "Cy"


def average_gain(chips: float) -> Text:
    return _("On average {chips} a round", chips=signed(chips))


def replay_round(replay: Replay) -> float:
    bet, trial = replay.value, replay.trial
    turns = trial.detail if trial else [[]] * (1 + len(RIVALS))
    best = max(map(haul_of, turns))
    won = _("{best} is enough: you win {bet}") if best >= bet else _("Nobody kept {bet}: you lose")
    heading = _("You bet {bet}", bet=bet)
    return _replay(replay, heading, turns, won.fill(best=best, bet=bet), stake=bet)


def replay_turn(replay: Replay) -> float:
    coals = replay.trial.detail if replay.trial else []
    kept = _("You stop, and keep {haul}") if haul_of(coals) else _("A devil burns it all")
    heading = _("You stop at {haul} or more", haul=replay.value)
    return _replay(replay, heading, [coals], kept.fill(haul=haul_of(coals)), stake=0)


def _replay(
    replay: Replay, heading: Text, turns: Sequence[Sequence[int]], verdict: Text, stake: int
) -> float:
    film, area = replay.film, replay.area
    if film.space.upright:
        oven, size = (area.x + 36, area.y + 84), 0.33
        rows = Area(area.x + 76, area.y + 26, area.width - 76, 105)
    else:
        oven, size = (area.middle[0], area.y + 118), 0.72
        rows = Area(area.x, area.y + 210, area.width, 162)
    heap = [Piece("oven", *oven, fire_art.oven(), size)]
    for number in range(48):
        x, y = (
            middle + size * off for middle, off in zip(oven, fire_art.slot(number), strict=True)
        )
        heap.append(Piece(f"heap {number}", x, y, fire_art.FACE_DOWN, 0.7 * size))
    film.pieces += heap
    film.write(
        "heading", (area.middle[0], area.y + 11), film.label(heading, area.width, strong=True)
    )
    film.add(Piece("stake", area.middle[0] - 80, area.y + 12, fire_art.stack(stake)))
    step = replay.pace * min(SECONDS_A_COAL, LONGEST_ROUND / max(1, sum(map(len, turns))))
    height, clock = rows.height / 3, 0.0
    for seat, coals in enumerate(turns):
        top = rows.y + height * (seat + (len(turns) == 1))
        _turn(replay, Area(rows.x, top, rows.width, height - 3), seat, coals, oven, clock, step)
        clock += step * len(coals)
    clock += replay.pace * FALL_SECONDS
    if replay.trial:
        words = film.label(verdict, area.width, GOOD if replay.trial.good else BAD, True)
        film.write(f"{replay.take} verdict", (area.middle[0], area.bottom - 12), words, Cue(clock))
        film.told.append(verdict)
    return clock


def _turn(
    replay: Replay,
    row: Area,
    seat: int,
    coals: Sequence[int],
    oven: Point,
    start: float,
    step: float,
) -> None:
    film, y = replay.film, row.middle[1]
    scale = 6 / 7 if film.space.upright else 1
    film.add(Piece(f"row {seat}", 0, 0, (Rectangle(*row, art.PANEL, 9),)))
    film.add(Piece(f"pawn {seat}", row.x + 15 * scale, y, art.pawn(seat), 0.85 * scale))
    name = shown_name(RIVALS[seat - 1]) if seat else pgettext("seat", "You")
    film.write(f"name {seat}", (row.x + 46 * scale, y), film.label(name, 36 * scale))
    first, last = row.x + 84 * scale, row.right - 60 * scale
    pitch = min(33 * scale, (last - first) / max(1, len(coals) - 1))
    for place, coal in enumerate(coals):
        piece = Piece(
            f"{replay.take} {seat} {place}", first + pitch * place, y, fire_art.coal(coal)
        )
        piece = piece._replace(scale=scale, source=oven if step else None)
        film.add(piece, Cue(start + step * place))
    if coals:
        haul = film.label(str(haul_of(coals)), 40, art.GOLD if haul_of(coals) else BAD, True)
        landed = start + step * (len(coals) - 1) + replay.pace * FALL_SECONDS
        film.write(f"{replay.take} haul {seat}", (row.right - 22 * scale, y), haul, Cue(landed))
