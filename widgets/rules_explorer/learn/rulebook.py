"""The rulebook for the middle of a real game: search a word, get the rule and watch it work."""

from typing import Any

from markupsafe import Markup

from rules_explorer.explorer import pages
from rules_explorer.explorer.kit import kit_for
from rules_explorer.explorer.table import Playback
from rules_explorer.explorer.table_view import TableView
from rules_explorer.learn.script import Demonstration
from rules_explorer.ui import lean, markup
from rules_explorer.ui.choice import Choice
from rules_explorer.ui.controls import html, show
from rules_explorer.ui.markup import paragraph
from rules_kernel.game import Game
from rules_kernel.match import Match
from rules_kernel.rulebook import Example, Rule, search
from rules_kernel.spelling import quoted
from rules_kernel.text import _


class Rulebook(TableView):
    table: Demonstration

    def __init__(self, game: Game, question: str = "", **options: Any) -> None:
        self.examples = kit_for(game.id, **options).rule_examples
        self.options = Match(game.start(options=options)).options
        # With no options given, the rules of every edition are listed.
        self.rules = [r for r in game.rulebook if not options or r.clauses_for(self.options)]
        self.rule = self.rules[0]
        super().__init__(Demonstration(game, self.example()), ("log",))
        self.question = lean.Text(
            question,
            description=str(_("Search the rules")),
            placeholder=str(_("a word or a question")),
            css="rx-search",
        )
        self.watch(self.question, self.search)
        titles = {rule.id: rule.title for rule in self.rules}
        self.hits = Choice(self, titles, lambda id: self.turn_to(game.rule(id)), "rx-steps rx-hits")
        self.card = html(css="rx-card")
        self.replay = self.button(_("Watch it"), self._watch, css="rx-primary")
        self.actions.children = [self.replay]
        self.lay_out(self.question, self.hits.widget, self.card, self.body)
        show(self.strip, False)
        self.search(question)
        self.refresh()

    def search(self, question: str) -> None:
        self.found = search(self.rules, question, self.options)
        self.hits.offer({rule.id: rule.title for rule in self.found})
        if self.found and self.found[0] is not self.rule:
            self.turn_to(self.found[0])

    def turn_to(self, rule: Rule) -> None:
        self.rule = rule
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
        caption = _("Example: {caption}", caption=self.example().caption)
        return markup.banner("wait", caption, self.happened() if self.table.played() else "")

    def refresh(self) -> None:
        super().refresh()
        self.hits.light(self.rule.id)
        show(self.body, self.found)
        show(self.replay, self.table.script and self.table.playback is Playback.PAUSED)
        if self.found:
            self.card.value = pages.rule_card(self.rule, {**self.options, **self.example().options})
        else:
            nothing = _("No rule mentions {words}. Try another word, or clear the box to see all.")
            words = quoted(self.question.value)
            self.card.value = paragraph(nothing.fill(words=words))

    def __repr__(self) -> str:
        rule = pages.rule_in_words(self.rule, self.table.match.options)
        return f"{rule}\n{super().__repr__()}"
