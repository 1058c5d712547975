"""All the rules on one page, with our own readings marked."""

from typing import Any

from markupsafe import Markup

from rules_explorer.explorer import pages
from rules_explorer.ui import markup
from rules_explorer.ui.controls import html
from rules_explorer.ui.page.files import download_link
from rules_explorer.ui.page.scripts import asset
from rules_explorer.ui.panel import Panel, direction
from rules_kernel.game import Game
from rules_kernel.languages import in_use
from rules_kernel.match import Match
from rules_kernel.rulebook import Kind
from rules_kernel.text import _, right_to_left

PAGE = Markup('<h3>{}</h3><p>{}</p><div class="rx-columns">{}</div>{}')
PRINTABLE = Markup(
    '<!doctype html><html lang="{}" dir="{}"><meta charset="utf-8"><title>{}</title>'
    '<style>{}</style><body class="rx rx-paper">{}</body></html>'
)


class Summary(Panel):
    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__()
        self.game, self.options = game, Match(game.start(options=options)).options
        self.rules = [rule for rule in game.rulebook if rule.clauses_for(self.options)]
        cards = Markup().join(pages.rule_card(rule, self.options) for rule in self.rules)
        clauses = [clause for rule in self.rules for clause in rule.clauses_for(self.options)]
        page = PAGE.format(game.title, game.credit, cards, pages.sources(clauses))
        style = Markup(asset("ui/style.css"))
        self.printable = PRINTABLE.format(
            in_use(), direction(), game.title, style, self._on_paper()
        )
        link = download_link(
            _("Download this page to print"), f"{game.id}-rules.html", self.printable.encode()
        )
        self.lay_out(html(page + link, "rx-summary"))

    def _on_paper(self) -> Markup:
        """Paper has nothing to tap, so each sentence carries its source."""
        cards = []
        for rule in self.rules:
            marked = [
                (clause.text, "" if clause.kind in pages.UNBADGED else pages.badge(clause.kind))
                for clause in rule.clauses_for(self.options)
            ]
            cards.append((rule.title, markup.joined("<li>{} {}</li>", marked)))
        meanings = [(pages.badge(k), pages.KINDS[k][1]) for k in (Kind.PUBLISHED, Kind.ASSUMED)]
        key = Markup('<p class="rx-key">{} {}</p>').format(
            pages.UNMARKED, markup.joined("<span>{} {}</span> ", meanings)
        )
        rules = markup.joined('<section class="rx-rule"><h4>{}</h4><ul>{}</ul></section>', cards)
        return PAGE.format(self.game.title, self.game.credit, rules, key * self.game.is_shipped)

    def __repr__(self) -> str:
        credit = f" ({self.game.credit})" if str(self.game.credit) else ""
        lines = [f"**{self.game.title}**{credit}", ""]
        lines += [f"- {pages.rule_in_words(rule, self.options)}" for rule in self.rules]
        return "\n".join(lines + ["", str(pages.UNMARKED)] * self.game.is_shipped)

    def bundle(self) -> dict[str, Any]:
        page = f'<div dir="rtl">\n\n{self!r}\n\n</div>' if right_to_left() else repr(self)
        return super().bundle() | {"text/markdown": page}
