"""The coach for Rummikub: the solver finds the lays, and the network judges what each leaves."""

from collections.abc import Sequence
from dataclasses import replace
from math import log
from random import Random
from statistics import fmean
from typing import Any

import numpy as np

from rules_kernel.coach.judge import EXACT, GUESS, Estimate, Judge, share_of
from rules_kernel.coach.network import fitted, logistic
from rules_kernel.coach.seating import LATE
from rules_kernel.rummikub.analysis.prospects import debts, features, smallest_lay, stuck
from rules_kernel.rummikub.bots import simple
from rules_kernel.rummikub.pieces import HIDDEN, JOKER, Tiles, in_order, penalty, read_table
from rules_kernel.rummikub.rules import Rummikub, added_tiles, lay_move
from rules_kernel.rummikub.solver import best_table
from rules_kernel.rummikub.words import names_of
from rules_kernel.state import CHANCE, Move, View, unheard, with_item
from rules_kernel.text import Text, _, ngettext, pgettext

TILES_TRIED = 18  # of those that a draw could bring
LONG_RACK = 20  # beyond it the solver slows down sharply, so it is asked less
DOUBT = 0.04
USUAL_POOL = 64  # tiles, after the deal to three players


def laid_by(state: Rummikub, move: Move) -> Tiles:
    """The tiles that leave the rack."""
    verb, _space, table = move.partition(" ")
    return added_tiles(state.table, read_table(table)) if verb == "lay" else ()


def named(state: Rummikub, move: Move) -> Text:
    """A move in words. A lay is named by its tiles, since its notation is the whole table."""
    if tiles := laid_by(state, move):
        return _("lay {tiles}", tiles=names_of(tiles))
    return pgettext("a tile", "draw") if move == "draw" else _("pass")


class Playouts(Judge[Rummikub]):
    moves_played = 1_500
    waits = "draw", "pass"

    def candidates(self, state: Rummikub) -> Sequence[Move]:
        """Laying all that can go, the same without jokers, laying little, and laying nothing."""
        tables = [fullest := best_table(state, state.rack)]
        is_short = len(state.rack) <= LONG_RACK
        if fullest and is_short and JOKER in state.rack:
            tables.append(best_table(state, tuple(tile for tile in state.rack if tile != JOKER)))
        if fullest and is_short and state.has_opened:
            tables.append(smallest_lay(state))
        lays = {added_tiles(state.table, table): lay_move(table) for table in tables if table}
        return [*lays.values(), "draw" if state.pool else "pass"]

    def named(self, state: Rummikub, move: Move) -> Text:
        return named(state, move)

    def setting(self, state: Rummikub) -> Text:
        told = _("Tiles on your rack: {own}. On your rivals' racks: {others}.", own=len(state.rack))
        return told.fill(
            others=[len(r) for seat, r in enumerate(state.racks) if seat != state.mover]
        )

    def tells_nothing(self, before: Rummikub, after: Rummikub, seat: int) -> bool:
        is_rivals_tile = before.phase == "draw" and before.mover != seat
        return is_rivals_tile or super().tells_nothing(before, after, seat)

    def reason(self, view: View[Rummikub], move: Move) -> Text:
        state = view.position
        left, size = len(stuck(state.table, state.rack)), len(state.rack)
        if move in ("draw", "pass"):
            if not best_table(state, state.rack):
                if state.has_opened:
                    return _("None of your tiles can be laid, however you rearrange the table.")
                return _("Your rack has no opening worth {opening} yet.", opening=state.opening)
            text = _(
                "It gives your rivals nothing to build on; of your {size} tiles, {fit} would fit."
            )
            return text.fill(size=size, fit=size - left)
        laid = len(laid_by(state, move))
        if laid == size:
            return _("It empties your rack.")
        if state.has_opened:
            text = ngettext(
                "It lays {n} tile instead of drawing, and leaves {kept} on your rack.",
                "It lays {n} tiles instead of drawing, and leaves {kept} on your rack.",
                laid,
            )
            if not state.pool:
                text = _("The pool is empty, and it takes your rack from {size} tiles to {kept}.")
        else:
            text = _(
                "It opens, so that you may use the table, "
                "and takes your rack from {size} tiles to {kept}."
            )
        return text.fill(size=size, kept=size - laid)

    def weigh(
        self, view: View[Rummikub], moves: Sequence[Move], rng: Random, effort: float = 1
    ) -> dict[Move, Estimate]:
        state, won = view.position, {}
        for move in moves:
            if state.games == 1 and len(laid_by(state, move)) == len(state.rack):
                won[move] = Estimate([1.0], EXACT, points=[_winnings(state)])
        return won | self.guess(view, [move for move in moves if move not in won], rng, effort)

    def guess(
        self, view: View[Rummikub], moves: Sequence[Move], rng: Random, effort: float
    ) -> dict[Move, Estimate]:
        return super().weigh(view, moves, rng, effort) if moves else {}


class Fitted(Playouts):
    options = {"rack": [16], "opening_sets": ["one"], "blocked": ["fewest_tiles"]}  # noqa: RUF012

    def to_go(self, state: Rummikub) -> float:
        """Roughly what share of the game is still to be played."""
        left = len(state.pool) - (state.phase == "draw")  # so the shorter pool is not called luck
        return LATE + (1 - LATE) * left / USUAL_POOL  # play outlasts the pool

    def lead(self, state: Rummikub, seat: int) -> float:
        """How much shorter the seat's rack is than a rival's. Few players can empty a long one."""
        sizes = [len(rack) for rack in state.racks]
        sizes[state.mover] += state.phase == "draw"  # so the longer rack is not called luck
        own = sizes.pop(seat)
        return log(fmean(sizes) / own) if own and any(sizes) else 0

    def guess(
        self, view: View[Rummikub], moves: Sequence[Move], rng: Random, effort: float
    ) -> dict[Move, Estimate]:
        seat, found = view.own_seat, {}
        for move in moves:
            after = view.sample(rng).after(move, unheard)
            if after.turn is None:  # the last pass, when the winner can depend on hidden tiles
                ends = [view.sample(rng).after(move, unheard) for _sample in range(100)]
                points = [end.scores[seat] - view.position.scores[seat] for end in ends]
                found[move] = Estimate([share_of(end, seat) for end in ends], points=points)
            else:
                found[move] = _chance(after.view(seat), round(TILES_TRIED * effort))
        # Every player that the network learnt from opens when it can, so it overrates a hoard.
        state = view.position
        if not state.has_opened and len(state.rack) > LONG_RACK and len(moves) > 1:
            for wait in found.keys() & self.waits:
                found[wait] = replace(found[wait], basis=GUESS)
        return found

    def chance(self, view: View[Rummikub], rng: Random) -> Estimate:
        return _chance(view, TILES_TRIED)


def _chance(view: View[Any], tiles_tried: int) -> Estimate:
    state, seat = view.position, view.own_seat
    if state.phase == "setup":
        return Estimate([1 / len(state.players)])
    if state.turn == CHANCE and state.mover != seat:  # whichever tile it is, it looks the same
        longer = with_item(state.racks, state.mover, (*state.rack, HIDDEN))
        state = state.but(racks=longer, pool=state.pool[1:]).to_move(state.left_of(state.mover))
    if state.turn == CHANCE:
        tiles_tried = max(2, round(tiles_tried * min(1, LONG_RACK / len(state.rack)) ** 4))
        # Evenly spaced through the unseen tiles, from a start that depends only on the rack.
        unseen, start = state.face_down, Random(" ".join(state.rack)).random()
        tiles = [unseen[int((n + start) * len(unseen) / tiles_tried)] for n in range(tiles_tried)]
        onward = state.but(pool=state.pool[1:]).to_move(state.left_of(seat))
        racks = (in_order((*state.rack, tile)) for tile in tiles)
        rows = [(features(onward, seat, rack), debts(onward, rack)) for rack in racks]
    else:
        rows = [(features(state, seat, state.racks[seat]), debts(state, state.racks[seat]))]
    seen, owed = map(np.array, zip(*rows, strict=True))
    chances = logistic(fitted("rummikub").scores(seen))
    points = 100 * fitted("rummikub", "points").scores(np.hstack([seen, owed]))
    found = Estimate(chances.tolist(), doubt=DOUBT, points=points.tolist())
    if state.turn == seat and state.has_opened and not stuck(state.table, state.rack):
        is_plain = len(laid_by(state, simple(view, Random(0)))) == len(state.rack)
        return Estimate([1.0], EXACT, if_missed=None if is_plain else found)
    return found


def _winnings(state: Rummikub) -> float:
    """What the rivals would pay on average, if the mover went out now."""
    held = sum(map(len, state.racks)) - len(state.rack)
    return held * penalty(state.face_down) / max(1, len(state.face_down))
