"""Settling a dispute: ask in your own words, and read the rule. No board, so it is quick."""

from collections.abc import Callable, Mapping
from typing import Any

from markupsafe import Markup

from rules_explorer.explorer import pages
from rules_explorer.learn.owned import Owned
from rules_explorer.ui import lean
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import column, html
from rules_explorer.ui.panel import Panel
from rules_kernel.game import Game, shipped_games
from rules_kernel.lookup import MOST_OFFERED, Index
from rules_kernel.match import Match
from rules_kernel.rulebook import Rule
from rules_kernel.text import _

ANSWER = Markup('<details class="rx-ruling"{}><summary>{}</summary>{}{}</details>')
CHOSEN = "rules/game"  # in the store


def search_box(panel: Panel, question: str, search: Callable[[str], object]) -> Any:
    box = lean.Text(question, placeholder=str(pages.ASK), css="rx-field")
    box.tooltip = str(_("Search the rules"))
    return panel.watch(box, search)


class Disputes:
    def __init__(
        self, panel: Panel, game: Game, options: Mapping[str, Any], question: str = ""
    ) -> None:
        self.question = search_box(panel, question, lambda words: None)
        self.answers = html(css="rx-answers")
        self.widget = column([self.question, self.answers], "rx-disputes")
        self.turn_to(game, options)

    def turn_to(self, game: Game, options: Mapping[str, Any]) -> None:
        self.game, self.options = game, Match(game.start(options=options)).options
        self.index = Index([r for r in game.rulebook if r.clauses_for(self.options)], self.options)

    def refresh(self) -> None:
        self.found = found = self.index.find(self.question.value)
        is_whole_book = found.is_unasked
        ids = found.rules if is_whole_book else found.rules[:MOST_OFFERED]
        self.rules = [self.game.rule(rule) for rule in ids]
        cards = (self._card(rule, found.answers and not is_whole_book) for rule in self.rules)
        self.answers.value = pages.doubt(found) + Markup().join(cards)

    def _card(self, rule: Rule, is_open: bool) -> Markup:
        clauses = rule.clauses_for(self.options)
        return ANSWER.format(
            " open" * is_open, rule.title, pages.listed(clauses), pages.sources(clauses)
        )

    def __repr__(self) -> str:
        if self.found.is_unasked or not self.found.answers:
            lines = [str(rule.title) for rule in self.rules]
            return "\n".join(lines if self.found.answers else [str(pages.NO_RULE), *lines])
        return "\n".join(pages.rule_in_words(rule, self.options) for rule in self.rules)


class Shelf(Panel):
    """The rules of every game: choose one, and its edition if it has several."""

    def __init__(self, question: str = "") -> None:
        super().__init__()
        titles = {game.id: game.title for game in shipped_games().values()}
        self.games = Choice(
            self, titles, lambda game: self.store.keep({CHOSEN: game}), "rx-steps rx-games"
        )
        self.owned = Owned(self, shipped_games()[self.games.value])
        self.disputes = Disputes(self, self.owned.game, {}, question)
        self.lay_out(self.games.widget, self.owned.widget, self.problem, self.disputes.widget)
        self._open_at: object = None
        self.refresh()
        self.resume_from(CHOSEN)

    def refresh(self) -> None:
        game = self.owned.game = shipped_games().get(self.store.get(CHOSEN), self.owned.game)
        self.games.light(game.id)
        self.owned.refresh()
        if self._open_at != (place := (game, self.owned.options())):
            self.disputes.turn_to(*place)
            self._open_at = place
        self.disputes.refresh()

    def __repr__(self) -> str:
        return f"{self.disputes.game.title}\n{self.disputes!r}"
