"""The rulebook for the middle of a real game: search a word, get the rule and watch it work."""

from typing import Any

from markupsafe import Markup

from rules_explorer.explorer import pages
from rules_explorer.explorer.kit import in_usual_edition, kit_for
from rules_explorer.explorer.table import Playback
from rules_explorer.explorer.table_view import TableView
from rules_explorer.learn.disputes import search_box
from rules_explorer.learn.script import Demonstration
from rules_explorer.ui import markup
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import html, show
from rules_kernel.game import Game
from rules_kernel.lookup import MOST_OFFERED, Index
from rules_kernel.match import Match
from rules_kernel.rulebook import Example, Kind, Rule
from rules_kernel.text import _


class Rulebook(TableView):
    table: Demonstration

    def __init__(self, game: Game, question: str = "", **options: Any) -> None:
        edition = in_usual_edition(game.id, options)
        self.examples = kit_for(game.id, **edition).rule_examples
        self.options = Match(game.start(options=edition)).options
        # With no options given, the rules of every edition are listed.
        self.rules = [r for r in game.rulebook if not options or r.clauses_for(self.options)]
        self.rule = self.rules[0]
        super().__init__(Demonstration(game, self.example()), ("log",))
        self.index = Index(self.rules, self.options)
        self.question = search_box(self, question, self.search)
        self.doubt = html()
        titles = {rule.id: rule.title for rule in self.rules}
        self.hits = Choice(self, titles, lambda id: self.turn_to(game.rule(id)), "rx-steps rx-hits")
        self.card = html(css="rx-card")
        self.replay = self.button(_("Watch it"), self._watch, css="rx-primary")
        self.actions.children = [self.replay]
        self.lay_out(self.question, self.doubt, self.hits.widget, self.card, self.body)
        show(self.strip, False)
        self.search(question)
        self.refresh()

    def search(self, question: str) -> None:
        found = self.index.find(question)
        ids = found.rules if found.is_unasked else found.rules[:MOST_OFFERED]
        self.found = [self.game.rule(rule) for rule in ids]
        self.hits.offer({rule.id: rule.title for rule in self.found})
        self.doubt.value = pages.doubt(found)
        show(self.doubt, not found.answers)
        # A rule that is only near waits to be asked for, lest it pass for the answer.
        self.is_open = found.answers
        if found.answers and self.found[0] is not self.rule:
            self.turn_to(self.found[0])

    def turn_to(self, rule: Rule) -> None:
        self.rule, self.is_open = rule, True
        self.table = Demonstration(self.game, self.example())

    def example(self) -> Example:
        return self.examples.get(self.rule.id, self.rule.example)

    def _watch(self) -> None:
        self.table.replay()
        if self.table.match.node.onward is None:  # a repeat first shows the start again
            self.table.tick()

    def say(self) -> Markup:
        if self.table.refusal:
            return super().say()
        caption = _("Example: {caption}")
        if any(c.kind is Kind.HOUSE for r in self.rules for c in r.clauses_for(self.options)):
            caption = _("Example, without the house rules: {caption}")
        caption = caption.fill(caption=self.example().caption)
        return markup.banner("wait", caption, self.happened() if self.table.played() else "")

    def refresh(self) -> None:
        super().refresh()
        self.hits.light(*[self.rule.id] * self.is_open)
        show(self.body, self.is_open)
        show(self.card, self.is_open)
        show(self.replay, self.table.script and self.table.playback is Playback.PAUSED)
        options = {**self.options, **dict(filter(None, [self.rule.when]))}
        self.card.value = pages.rule_card(self.rule, options) + pages.key(self.rule, options)

    def __repr__(self) -> str:
        if not self.is_open:
            return str(pages.NO_RULE)
        rule = pages.rule_in_words(self.rule, self.table.match.options)
        return f"{rule}\n{super().__repr__()}"
