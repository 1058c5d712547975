"""A game's review, under its board. The browser asks for it a little at a time, so it needs no
thread, fills in as it goes, and can be stopped."""

from time import monotonic
from typing import Any

import traitlets
from markupsafe import Markup

from rules_explorer.explorer.table import Table
from rules_explorer.explorer.table_view import TableView
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import paragraph, percent
from rules_explorer.ui.page.line import Line, Linked
from rules_kernel.coach import verdict
from rules_kernel.coach.advice import caveat
from rules_kernel.coach.review import Decision, Entry, Review
from rules_kernel.match import Node
from rules_kernel.state import FACE_UP
from rules_kernel.text import Text, _, shown_name

SECONDS_AT_A_TIME = 0.3  # then the page gets its turn; the figures do not depend on it
GRAPH = _("Your chance of winning, move by move")


class Graph(Line):
    """What page/graph.js shows."""

    plot = traitlets.Dict().tag(sync=True)
    alarm = traitlets.Int().tag(sync=True)  # the number of the tick to send; 0 for none


def seats_to_review(table: Table, end: Node) -> list[int]:
    """A review tells what its seat knew, so it is only for those whose secrets may be seen."""
    everyone = range(len(table.seats))
    if table.viewer == FACE_UP or (end.state.turn is None and not table.people):
        return sorted(everyone, key=lambda seat: seat not in table.people)
    if end.state.turn is None:
        return table.people
    return [] if table.viewer is None else [table.viewer]


class ReviewDrawer:
    def __init__(self, view: TableView) -> None:
        self.view, self.table, self.match = view, view.table, view.table.match
        self.end = self.match.node.tip()
        seats = seats_to_review(self.table, self.end)
        self._work_on, self._look = view.slowly(self.receive), view.act(self.receive)
        self.graph = view.visitor.listen(Graph(), self._hear)
        self._ticks, self._cards_for = 0, list[tuple[Node, str]]()
        self.begin(seats[0])

        names = [(shown_name(self.end.state.players[seat]), seat) for seat in seats]
        whose = lean.Dropdown(options=names, value=seats[0], tooltip=str(_("Whose game")))
        show(view.watch(whose, self.begin), len(seats) > 1)
        self.progress, self.figures = html(css="rx-grow"), html()
        self.stop = view.button(_("Stop"), lambda: self.work(False))
        self.onward = view.button(_("Go on"), lambda: self.work(True))
        self.cards, self.here = row(css="rx-moments"), html(css="rx-note rx-grow")
        self.refresh()
        parts = [
            Linked("graph", self.graph, label=GRAPH),
            row([self.here, whose, self.progress, self.stop, self.onward]),
            self.figures,
            self.cards,
            html(paragraph(verdict.YARDSTICK, caveat(self.end.state)), "rx-note"),
        ]
        self.widget = column(parts, "rx-review")

    def begin(self, seat: int) -> None:
        self.review = Review(self.match, seat, end=self.end)
        self.work(True)

    def work(self, on: bool) -> None:
        self._ticks += 1
        self.graph.alarm = self._ticks if on and not self.review.is_done else 0

    def is_in_place(self) -> bool:
        """Not once another game is on the board, or the device is in a rival's hands."""
        allowed = seats_to_review(self.table, self.end)
        return self.table.match is self.match and self.review.seat in allowed

    def _hear(self, message: dict[str, Any]) -> None:
        (self._work_on if "tick" in message else self._look)(message)

    def receive(self, message: dict[str, Any]) -> None:
        if message.get("tick") == self._ticks and self.graph.alarm:
            self.work(False)  # so that a failure leaves it stopped
            until = monotonic() + SECONDS_AT_A_TIME
            while not self.review.is_done and monotonic() < until:
                self.review.advance()
            self.work(True)
        elif isinstance(move := message.get("move"), int):
            nodes = [self.review.root, *self.review.line]
            self.table.visit(nodes[min(max(move, 0), len(nodes) - 1)])

    def _go_back_to(self, entry: Entry) -> None:
        self.table.try_again(entry.node)
        self.graph.send({"show": "board"})

    def refresh(self) -> None:
        review, node = self.review, self.match.node
        done, moves = len(review.entries), len(review.line)
        chances = [review.opening, *(entry.chance for entry in review.entries)]
        on_line = node is review.root or review.line[node.move_count - 1 : node.move_count] == [
            node
        ]
        told = _("Press the graph to see the board at that move.")
        if on_line and node.move_count <= done and node is not self.end:
            told = _("After move {move} of {moves}, your chance of winning was {chance}.")
            told = told.fill(
                move=node.move_count, moves=moves, chance=percent(chances[node.move_count], 0)
            )
        moments = self._moments()
        self.graph.plot = {
            "chances": [round(chance, 3) for chance in chances],
            "moves": moves,
            "marks": [
                (entry.node.move_count - 1, spot, css) for entry, spot, css, *_words in moments
            ],
            "here": node.move_count if on_line else None,
            "told": str(told),
        }
        self.here.value = Markup("<p>{}</p>").format(told)
        label = _("{done} of {moves} moves reviewed", done=done, moves=moves)
        bar = Markup('<label>{} <progress value="{}" max="{}"></progress></label>')
        self.progress.value = bar.format(label, done, moves)
        show(self.progress, not review.is_done)
        show(self.stop, self.graph.alarm)
        show(self.onward, not self.graph.alarm and not review.is_done)
        self.figures.value = figures(review)
        if (listed := [(entry.node, spot) for entry, spot, *_words in moments]) != self._cards_for:
            before, self._cards_for = self.cards.children, listed
            self.cards.children = [self._card(*moment) for moment in moments]
            close(before)

    def _moments(self) -> list[tuple[Entry, str, str, Text, Text, Text]]:
        """Each has its move, its spot on the graph and that spot's class, and three sentences."""
        found = []
        for number, (entry, decision) in enumerate(self.review.costliest(), 1):
            title = _("Your move {move} cost you {loss} in 100", loss=verdict.cost(decision))
            best = self.view.kit.spoken(decision.view.position, decision.best)
            why = _("About “{move}”: {reason}", move=best, reason=decision.reason)
            found.append((entry, str(number), "", title, compared(self.view, decision), why))
        if unlucky := self.review.unlucky():
            entry, decision, fall = unlucky
            played = self.view.kit.spoken(decision.view.position, decision.played)
            title, told = (
                _("Your move {move}: good choice, bad result"),
                verdict.consolation(played, fall),
            )
            found.append((entry, "✓", "rx-sound", title, told, decision.reason))
        return found

    def _card(self, entry: Entry, spot: str, css: str, title: Text, told: Text, why: Text) -> Any:
        text = Markup(
            '<h4><span class="rx-spot {}">{}</span> {}</h4><p>{}</p><p class="rx-note">{}</p>'
        )
        own_moves = sum(node.mover == self.review.seat for node in entry.node.ancestry())
        words = html(text.format(css, spot, title.fill(move=own_moves), told, why))
        again = self.view.button(_("Try again"), lambda: self._go_back_to(entry))
        return column([words, again], "rx-card")


def compared(view: TableView, decision: Decision) -> Text:
    state = decision.view.position
    played, best = (view.kit.spoken(state, move) for move in (decision.played, decision.best))
    return verdict.comparison(decision, played, best)


def figures(review: Review) -> Markup:
    _opening, luck, skill, _rivals, _last = verdict.points(review)
    headline = verdict.verdict(review) if review.is_done else _("So far:")
    clean = verdict.NO_MISTAKES if review.is_done and not review.costliest() else ""
    figure = Markup("<p>{}<b>{}</b></p>")
    about = "≈" * review.is_rough
    return Markup(
        '<div class="rx-figures">{}{}<div><strong>{}</strong><p>{} {}</p></div></div>'
    ).format(
        figure.format(_("Luck"), about + verdict.signed(luck)),
        figure.format(_("Skill"), about + verdict.signed(skill)),
        headline,
        verdict.account(review),
        clean,
    )
