"""The HTML beside a board: phases, rules, the log and the odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from rules_explorer.explorer.kit import Chance
from rules_explorer.ui.markup import banner, joined, paragraph, percent
from rules_kernel import IllegalMove
from rules_kernel.game import Game
from rules_kernel.rulebook import Kind, Rule
from rules_kernel.text import Text, _

KINDS = {
    Kind.SOURCE: (_("rulebook"), _("The rulebook that we follow says so.")),
    Kind.PUBLISHED: (
        _("published game"),
        _("Our rulebook is silent or differs; accounts of the published game say so."),
    ),
    Kind.ASSUMED: (
        _("our reading"),
        _("Our rulebook is silent, unclear or contradicts itself; this is our choice."),
    ),
}
PARTLY = {
    Kind.PUBLISHED: _("partly from the published game"),
    Kind.ASSUMED: _("partly our reading"),
}
NOT_ALLOWED = _("Not allowed: {why}")
LONGEST_DENOMINATOR = 99  # a longer fraction says less than its percentage


def badge(kind: Kind, partly: bool = False) -> Markup:
    label, meaning = KINDS[kind]
    label = PARTLY[kind] if partly else label
    span = Markup('<span class="rx-badge rx-{}" title="{}">{}</span>')
    return span.format(kind.value, meaning, label)


def strip(
    phases: Mapping[str, Text], current: str, rule: Rule, options: Mapping[str, Any]
) -> Markup:
    steps = joined(
        '<li aria-current="{}">{}</li>',
        [("step" if phase == current else "false", label) for phase, label in phases.items()],
    )
    used = {clause.kind for clause in rule.clauses_for(options)}
    least_sure = max(used, key=list(Kind).index, default=Kind.SOURCE)
    origin = badge(least_sure, partly=len(used) > 1)
    title = _("Rule: {title}", title=rule.title)
    return Markup('<ol class="rx-phases">{}</ol><span>{} {}</span>').format(steps, title, origin)


def rule_card(rule: Rule, options: Mapping[str, Any], mark_source: bool = True) -> Markup:
    clauses = [
        (clause.text, badge(clause.kind) if mark_source or clause.kind is not Kind.SOURCE else "")
        for clause in rule.clauses_for(options)
    ]
    card = Markup('<section class="rx-rule"><h4>{}</h4><ul>{}</ul></section>')
    return card.format(rule.title, joined("<li>{} {}</li>", clauses))


def rule_in_words(rule: Rule, options: Mapping[str, Any]) -> str:
    """As Markdown, which reads well as plain text too."""
    sentences = [
        str(clause.text) + ("" if clause.kind is Kind.SOURCE else f" *({KINDS[clause.kind][0]})*")
        for clause in rule.clauses_for(options)
    ]
    return f"**{rule.title}.** {' '.join(sentences)}"


def key(rule: Rule, options: Mapping[str, Any]) -> Markup:
    """What the badges on a rule's card mean."""
    used = {clause.kind for clause in rule.clauses_for(options)}
    meanings = [(badge(kind), KINDS[kind][1]) for kind in Kind if kind in used]
    return joined('<p class="rx-note">{} {}</p>', meanings)


def story(lines: Sequence[str]) -> Markup:
    """Newest first."""
    if not lines:
        return Markup('<p class="rx-note">{}</p>').format(_("Nothing has happened yet."))
    items = joined("<li>{}</li>", [(line,) for line in lines])
    return Markup('<ol class="rx-story">{}</ol>').format(items)


def refusal_banner(game: Game, refusal: IllegalMove) -> Markup:
    rule = _("See the rule “{title}”.", title=game.rule(refusal.rule).title)
    return banner("bad", NOT_ALLOWED.fill(why=refusal.reason), rule)


def odds(chances: Sequence[Chance]) -> Markup:
    page = Markup()
    for label, chance in chances:
        if chance is None:
            page += paragraph(label)
            continue
        figure = percent(chance)
        if isinstance(chance, Fraction) and 1 < chance.denominator <= LONGEST_DENOMINATOR:
            figure = f"{figure} ({chance})"
        line = '<div class="rx-chance" style="--share:{:.1%}"><span>{}</span><b>{}</b></div>'
        page += Markup(line).format(float(chance), label, figure)
    return page or paragraph(_("There are no odds to show just now."))
