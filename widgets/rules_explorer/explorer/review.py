"""A game's review, under its board. The browser asks for it a little at a time, so it needs no
thread, fills in as it goes, and can be stopped."""

from functools import partial
from time import monotonic
from typing import Any

import traitlets
from markupsafe import Markup

from rules_explorer.explorer.comparison import compare, open_idea
from rules_explorer.explorer.detour import DetourView
from rules_explorer.explorer.futures import Outlook, can_look_ahead
from rules_explorer.explorer.table import Table
from rules_explorer.explorer.table_view import TableView
from rules_explorer.ui import lean
from rules_explorer.ui.controls import column, html, row, show
from rules_explorer.ui.lifetime import close
from rules_explorer.ui.markup import paragraph, percent
from rules_explorer.ui.page.line import Line, Linked
from rules_kernel.coach import verdict
from rules_kernel.coach.ideas import ideas_of
from rules_kernel.coach.records import Case
from rules_kernel.coach.review import Decision, Entry, Review
from rules_kernel.coach.seating import caveat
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
    def __init__(self, view: DetourView, with_sums: bool = False) -> None:
        """`with_sums`: luck and skill are given in points, as the course's lesson on luck needs."""
        self.with_sums = with_sums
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
        ideas = [
            view.button(_("Ideas for this game"), partial(open_idea, view, first))
            for first in list(ideas_of(view.game.id))[:1]
        ]
        yardstick = verdict.YARDSTICK if with_sums else verdict.ACCURACY
        parts = [
            Linked("graph", self.graph, label=GRAPH),
            row([self.here, whose, self.progress, self.stop, self.onward]),
            self.figures,
            self.cards,
            html(paragraph(yardstick, caveat(self.end.state)), "rx-note"),
            row(ideas),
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

    def _show(self, entry: Entry, decision: Decision) -> None:
        """Put the two moves on the board; or their futures, where the coach has no reason."""
        before = entry.node.parent
        if not before or self.view.detour:
            return
        if decision.contrast.findings:
            return compare(self.view, Case(before.state, decision.played, decision.best))
        self.table.visit(before)
        if can_look_ahead(self.table):
            self.view.turn_to(Outlook(self.view, [decision.played, decision.best]))
        self.view.stage.bring_into_view()

    def _follow_another_ending(self) -> None:
        end = self.match.node
        if end is not self.end and end.state.turn is None and not self.table.pending:
            self.end = end
            self.begin(self.review.seat)

    def refresh(self) -> None:
        self._follow_another_ending()
        review, node = self.review, self.match.node
        done, moves = len(review.entries), len(review.line)
        chances = [review.opening, *(entry.chance for entry in review.entries)]
        on_line = node is review.root or review.line[node.move_count - 1 : node.move_count] == [
            node
        ]
        told = _("Press the graph to see the board at that move.")
        guesses = [review.opening_is_guess, *(entry.is_guess for entry in review.entries)]
        if not on_line:
            told = _("This review is of the earlier game. Finish your new try to review that.")
        elif node.move_count <= done and guesses[node.move_count]:
            told = _("After move {move} of {moves}, the coach cannot tell your chance.")
            told = told.fill(move=node.move_count, moves=moves)
        elif node.move_count <= done and node is not self.end:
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
        self.figures.value = sums(review) if self.with_sums else figures(review)
        if (listed := [(entry.node, spot) for entry, spot, *_words in moments]) != self._cards_for:
            before, self._cards_for = self.cards.children, listed
            self.cards.children = [self._card(*moment) for moment in moments]
            close(before)

    def _moments(self) -> list[tuple[Entry, str, str, Text, Text, Text]]:
        """Each has its move, its spot on the graph and that spot's class, and three sentences."""
        found = []
        for number, (entry, decision) in enumerate(self.review.costliest(), 1):
            title = _("Move {move} was a mistake")
            if decision.has_figures:
                title = _("Move {move} cost you {loss} in 100", loss=verdict.cost(decision))
            told = compared(self.view, decision)
            found.append((entry, str(number), "", title, told, decision.contrast.why))
        if unlucky := self.review.unlucky():
            entry, decision, fall = unlucky
            played = self.view.kit.spoken(decision.view.position, decision.played)
            title = _("Move {move}: good choice, bad result")
            told = verdict.consolation(played, fall)
            found.append((entry, "✓", "rx-sound", title, told, verdict.praise(decision)))
        return found

    def _card(self, entry: Entry, spot: str, css: str, title: Text, told: Text, why: Text) -> Any:
        decision, title = entry.decision, title.fill(move=entry.node.move_count)
        assert decision
        text = Markup('<h4><span class="rx-spot {}">{}</span> {}</h4><p class="rx-note">{}</p>')
        words = text.format(css, spot, title, self.review.judge.setting(decision.view.position))
        findings = decision.contrast.findings if decision.is_mistake else None
        reasons = [finding.told for finding in findings] if findings else [why]
        words += Markup().join(map(paragraph, [told, *reasons]))
        buttons = [self.view.button(_("Try again"), lambda: self._go_back_to(entry))]
        if decision.is_mistake:
            label = _("Show me") if decision.contrast.findings else _("Compare the futures")
            buttons.insert(0, self.view.button(label, lambda: self._show(entry, decision)))
            if idea := decision.idea:
                tag = _("Idea: {title}", title=idea.title)
                words += Markup('<p class="rx-idea"><b>{}</b></p>').format(tag)
        return column([html(words), row(buttons)], "rx-card")


def compared(view: TableView, decision: Decision) -> Text:
    state = decision.view.position
    played, best = (view.kit.spoken(state, move) for move in (decision.played, decision.best))
    return verdict.comparison(decision, played, best)


def sums(review: Review) -> Markup:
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


def figures(review: Review) -> Markup:
    """The accuracy and the luck, once the whole game has been gone over."""
    if not review.is_done:
        return Markup()
    tile, tiles, notes = Markup("<p>{}<b>{}</b></p>"), Markup(), list[Text]()
    if review.accuracy is not None:
        tiles += tile.format(_("Accuracy"), review.accuracy)
    if (rank := review.luck_rank) is not None:
        tiles += tile.format(_("Luck"), f"{rank}/10")
        notes.append(verdict.luck_in_words(rank))
    if not review.costliest():
        notes.append(verdict.NO_MISTAKES)
    page = Markup('<div class="rx-figures">{}<div><strong>{}</strong>{}</div></div>')
    return page.format(tiles, verdict.headline(review), paragraph(*notes))
