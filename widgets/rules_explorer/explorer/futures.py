"""What could happen: a hundred futures for each of two moves, beside the board.

The browser asks for the work a little at a time, as it does for a review.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import permutations
from random import Random
from statistics import fmean
from time import monotonic
from typing import Any

import traitlets
from markupsafe import Markup

from rules_explorer.drawing.scene import Scene, Target
from rules_explorer.explorer import pages
from rules_explorer.explorer.detour import Detour, DetourView
from rules_explorer.explorer.one_future import OneFuture
from rules_explorer.explorer.table import Table
from rules_explorer.ui import lean, markup
from rules_explorer.ui.choice import Choice, offer
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.page.line import Line, Linked
from rules_kernel import CHANCE, IllegalMove, bots
from rules_kernel.coach.futures import GAME, PAYOUT, ROUND, Future, Futures, horizons, usual_bot
from rules_kernel.coach.judges import judge_for
from rules_kernel.state import FACE_UP, Move, State, View
from rules_kernel.text import Text, _

SECONDS_AT_A_TIME = 0.12  # then the page gets its turn; the futures do not depend on it
MOST_LISTED = 60  # moves; any other can be picked on the board
LETTERS_IN_A_LIST = 14  # a closed list on a phone cuts off a longer move
HORIZONS = {ROUND: _("This round"), GAME: _("The whole game")}
COUNTS = {
    "won": _("{count} won"),
    "shared": _("{count} tied"),
    "lost": _("{count} lost"),
    "up": _("{count} with a gain"),
    "level": _("{count} with no change"),
    "down": _("{count} with a loss"),
    "unfinished": _("{count} unfinished"),
}
STORIES = {
    "won": _("Future {number}: {name} wins."),
    "shared": _("Future {number}: {name} ties."),
    "lost": _("Future {number}: {name} does not win."),
    "up": _("Future {number}: {name} gains {points}."),
    "level": _("Future {number}: {name} neither gains nor loses."),
    "down": _("Future {number}: {name} loses {points}."),
    "unfinished": _("Future {number} went on too long, and was stopped."),
}


class Piles(Line):
    """What page/futures.js shows."""

    piles = traitlets.List[Any]().tag(sync=True)
    alarm = traitlets.Int().tag(sync=True)  # the number of the tick to send; 0 for none


def can_look_ahead(table: Table) -> bool:
    is_still = not table.pending and not table.blunder
    return is_still and table.match.state.turn is not None and table.viewer is not None


def _seat_at(table: Table) -> int:
    """Whose futures they are. With all face up, that is the player to move."""
    turn = table.match.state.turn
    if table.viewer != FACE_UP:
        return table.viewer or 0
    return next(iter(table.people), 0) if turn in (None, CHANCE) else table.match.state.mover


def _natural_moves(view: View[Any]) -> list[Move]:
    """Two to begin with: the bot's own move, and one that the coach would weigh."""
    state = view.position
    usual = state.accept(bots(state.game_id)[usual_bot(state)](view, Random(0)))
    others = [move for move in judge_for(state).candidates(state) if move != usual]
    return [usual, *others[len(others) // 2 :][:1]]


def _worth_listing(state: State) -> list[Move]:
    """The legal moves, thinned out if there are very many."""
    legal = state.moves()
    return list(legal[:: -(-len(legal) // MOST_LISTED)])


class Outlook(Detour):
    css = "rx-looking-ahead"

    def __init__(self, view: DetourView, moves: Sequence[Move] = ()) -> None:
        """It begins with these moves. If there are fewer than two, it adds natural ones."""
        self.view, self.table = view, view.table
        self.known = self.table.match.state.view(seat := _seat_at(self.table))
        state = self.known.position
        self.name = state.players[seat]
        self.listed = _worth_listing(state) if state.turn == seat else []
        self.moves: list[Move | None] = [None]
        if self.listed:
            natural = _natural_moves(self.known) if len({*moves}) < 2 else []
            different = list(dict.fromkeys([*moves, *natural]))
            self.moves = [*different[:2]]
        self.seed, self.until, self._ticks = 0, horizons(state)[0], 0
        self.opened: OneFuture | None = None
        self.refusal: IllegalMove | None = None

        self._work_on, self._choose = view.slowly(self._work), view.act(self._point_at)
        self.line = view.visitor.listen(Piles(), self.receive)
        labels = {until: HORIZONS[until] for until in horizons(state)}
        horizon = Choice(view, labels, partial(self._set, "until"), "rx-tabs")
        self.buttons = [view.button(_("Back to the game"), self._leave)]
        self.buttons += [horizon.widget] * (len(labels) > 1)
        about = _("First move to compare"), _("Second move to compare")
        self.lists = [lean.Dropdown(tooltip=str(label)) for label in about]
        self._is_listing = False
        for place, listed in enumerate(self.lists):
            listed.observe(view.visitor.served()(partial(self._listed, place)), "value")
        self.titles = html(css="rx-titles")
        self.counts = [html(css="rx-counts"), html(css="rx-counts")]
        self.verdict, self.story = html(css="rx-verdict"), html(css="rx-grow")
        self.open = view.button(_("Step through it"), self._open, css="rx-primary")
        self.stop = view.button(_("Stop"), lambda: self._wake(False))
        self.onward = view.button(_("Carry on"), lambda: self._wake(True))
        self.more = view.button(_("Another hundred"), lambda: self._set("seed", self.seed + 1))
        self.results = column(
            [
                row(self.lists, "rx-pairs"),
                self.titles,
                Linked("futures", self.line),
                row(self.counts, "rx-pairs"),
                row([self.story, self.open], "rx-chosen"),
                row([self.verdict, self.stop, self.onward, self.more], "rx-chosen"),
                html(markup.paragraph(*self._assumptions()), "rx-note"),
            ],
            "rx-futures",
        )
        self.beside = [self.results]
        self._begin()
        self.refresh()  # before the page gets it, so that it can take the keyboard's focus

    def _assumptions(self) -> list[Text]:
        said = [_("From here on, everyone plays perfectly, and so does {name}.", name=self.name)]
        if usual_bot(self.known.position) == "simple":
            told = _("From here on, everyone plays as the simple bot does, and so does {name}.")
            said = [told.fill(name=self.name), *filter(None, [self.view.kit.habits])]
        if self.view.game.has_secrets:
            told = _("All that {name} cannot see is made up at random for each future.")
            said.append(told.fill(name=self.name))
        return said

    # The work

    def _begin(self) -> None:
        self.futures = Futures(self.known, self.moves, until=self.until, seed=self.seed)
        self.chosen: tuple[Move | None, Future] | None = None
        self._wake(True)

    def _set(self, name: str, value: object) -> None:
        setattr(self, name, value)
        self._begin()

    def _wake(self, on: bool) -> None:
        self._ticks += 1
        self.line.alarm = self._ticks if on and not self.futures.is_done else 0

    def receive(self, message: dict[str, Any]) -> None:
        if self.view.detour is self:
            (self._work_on if "tick" in message else self._choose)(message)

    def _work(self, message: dict[str, Any]) -> None:
        if message["tick"] == self._ticks and self.line.alarm:
            self._wake(False)  # so that a failure leaves it stopped
            until = monotonic() + SECONDS_AT_A_TIME
            while not self.futures.is_done and monotonic() < until:
                self.futures.advance()
            self._wake(True)

    # What the learner does

    def press(self, target: Target) -> None:
        """A move on the board is not played. It is compared with the one picked before it."""
        self.refusal = None
        if target.move is None:
            self.table.press(target)
            return
        try:
            move = self.known.position.accept(target.move)
        except IllegalMove as refusal:
            self.refusal = refusal
            return
        if move not in self.moves:
            self._set("moves", [self.moves[-1], move])
        self.line.send({"show": "futures"})

    def _listed(self, place: int, change: dict[str, Any]) -> None:
        if not self._is_listing:
            moves = [*self.moves, None][:2]
            moves[place] = change["new"] or None
            self.view.act(self._set)("moves", [*dict.fromkeys(filter(None, moves))])

    def _point_at(self, message: dict[str, Any]) -> None:
        for move in self.moves[message["pile"] :][:1]:
            for future in self.futures.found[move][message["number"] - 1 :][:1]:
                self.chosen = move, future
                if message.get("open"):
                    self._open()

    def _open(self) -> None:
        if self.chosen and not self.opened:
            move, future = self.chosen
            match = self.futures.replay(move, future.number)
            seat, leave = self.known.own_seat, self.view.act(self._shut)
            self.opened = OneFuture(match, seat, self._told(future), leave)
            self.view.cover_with(self.opened.widget)

    def _shut(self) -> None:
        opened, self.opened = self.opened, None
        if opened:
            self.view.cover_with(None)
            close([opened])
            self.line.send({"show": "futures"})

    def _leave(self) -> None:
        if self.view.detour is self:
            self.view.turn_to(None)
            self.view.refresh()
            self.view.stage.bring_into_view()

    def close(self) -> None:
        self._shut()
        super().close()

    # What is shown

    def draw(self) -> Scene:
        scene = self.view.kit.board(self.table.moment(self.view.space))
        return scene if self.listed else replace(scene, targets=())

    def describe(self) -> str:
        return str(self.table.view())

    def say(self) -> Markup:
        if self.refusal:
            return pages.refusal_banner(self.view.game, self.refusal)
        how = _("Pick moves in the lists or on the board. Nothing is really played.")
        headline = _("What could happen to {name}?", name=self.name)
        return markup.banner("ask", headline, how if self.listed else "")

    def _spoken(self, move: Move | None) -> Text | str:
        return self.view.kit.spoken(self.known.position, move) if move else _("as things stand")

    def _told(self, future: Future) -> Text:
        story = STORIES[future.ending]
        return story.fill(number=future.number, name=self.name, points=abs(future.points))

    def refresh(self) -> None:
        futures = self.futures
        self._refresh_lists()
        spoken = [str(self._spoken(move)) for move in self.moves if move]
        self.titles.value = Markup().join(map(markup.paragraph, spoken))
        show(self.titles, any(len(words) > LETTERS_IN_A_LIST for words in spoken))
        self.line.piles = [self._pile(move) for move in self.moves]
        for place, counts in enumerate(self.counts):
            counts.value = Markup().join(map(self._counted, self.moves[place:][:1]))
        hint = _("Each mark is one future. Tap one to see how it goes.")
        self.story.value = markup.paragraph(self._told(self.chosen[1]) if self.chosen else hint)
        self.verdict.value = Markup('<p role="status">{}</p>').format(self._verdict())
        show(self.open, self.chosen)
        show(self.stop, self.line.alarm)
        show(self.onward, not self.line.alarm and not futures.is_done)
        show(self.more, futures.is_done)

    def _refresh_lists(self) -> None:
        self.listed += [move for move in self.moves if move and move not in self.listed]
        options = [(str(self._spoken(move)), move) for move in self.listed]
        self._is_listing = True
        try:
            for place, moves in enumerate(self.lists):
                show(moves, self.listed)
                offer(moves, [(str(_("no second move")), "")] * place + options)
                if self.listed:
                    moves.value = [*self.moves, ""][place]
        finally:
            self._is_listing = False

    def _pile(self, move: Move | None) -> dict[str, Any]:
        found = self.futures.in_order(move)
        largest = max(
            (abs(f.points) for all in self.futures.found.values() for f in all), default=0
        )
        chosen = self.chosen[1] if self.chosen and self.chosen[0] == move else None
        return {
            "label": str(_("Futures after “{move}”, from best to worst", move=self._spoken(move))),
            "cells": [
                (f.number, f.ending, round(abs(f.points) / (largest or 1), 2)) for f in found
            ],
            "chosen": chosen and chosen.number,
            "told": str(self._told(chosen)) if chosen else "",
        }

    def _counted(self, move: Move | None) -> Markup:
        found = self.futures.found[move]
        counts = Counter(future.ending for future in found)
        seen = (ending for ending in self.futures.endings if counts[ending])
        lines = markup.joined(
            '<span><i class="rx-end-{}"></i> {}</span>',
            [(ending, COUNTS[ending].fill(count=counts[ending])) for ending in seen],
        )
        if found and self.futures.endings is PAYOUT:
            average = _("Average: {points:+.0f}", points=fmean(future.points for future in found))
            lines += Markup("<b>{}</b>").format(average)
        return lines

    def _verdict(self) -> Text | str:
        if not self.futures.is_done:
            return _("Playing the futures…") if self.line.alarm else _("Stopped.")
        for move, other in permutations(self.moves, 2):
            if self.futures.is_clearly_better(move, other):
                told = _("“{move}” does better here, by more than luck is likely to explain.")
                return told.fill(move=self._spoken(move))
        return _("Too close to call: any gap here could be luck.") if self.moves[1:] else ""
