"""The HTML beside a board: phases, rules, the log and the odds."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from markupsafe import Markup

from rules_explorer.drawing import svg
from rules_explorer.drawing.film import Film
from rules_explorer.explorer.kit import Chance
from rules_explorer.ui.markup import banner, joined, paragraph, percent
from rules_explorer.ui.page.line import element
from rules_kernel import IllegalMove
from rules_kernel.coach.judge import GUESS
from rules_kernel.game import Game
from rules_kernel.lookup import Found
from rules_kernel.rulebook import Clause, Kind, Rule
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
    Kind.HOUSE: (_("house rule"), _("It was chosen as an option, and is not the game's own.")),
}
UNBADGED = Kind.SOURCE, Kind.OWN
UNMARKED = _("Unmarked rules are from our rulebook, a Persian account of the game.")
ASK = _("Ask in your own words")
NO_RULE = _("No rule seems to say.")
AGREE = _("Try other words, or agree on it among yourselves.")
NEAREST = _("These rules come nearest.")
NOT_ALLOWED = _("Not allowed: {why}")
LONGEST_DENOMINATOR = 99  # a longer fraction says less than its percentage


def badge(kind: Kind) -> Markup:
    label, meaning = KINDS[kind]
    span = Markup('<span class="rx-badge rx-{}" title="{}">{}</span>')
    return span.format(kind.value, meaning, label)


def strip(
    phases: Mapping[str, Text], current: str, rule: Rule, options: Mapping[str, Any]
) -> Markup:
    steps = joined(
        '<li aria-current="{}">{}</li>',
        [("step" if phase == current else "false", label) for phase, label in phases.items()],
    )
    title = _("Rule: {title}", title=rule.title)
    return Markup('<ol class="rx-phases">{}</ol><span>{}</span>').format(steps, title)


def starred(clause: Clause) -> str:
    """A newcomer is spared the sources, but a reading of ours never passes for the game's own."""
    if clause.kind is Kind.HOUSE:
        return str(_("House rule: {rule}", rule=clause.text))
    return f"{clause.text}{'*' * (clause.kind is Kind.ASSUMED)}"


def listed(clauses: Sequence[Clause]) -> Markup:
    items = joined("<li>{}</li>", [(starred(clause),) for clause in clauses])
    return Markup("<ul>{}</ul>").format(items)


def sources(clauses: Sequence[Clause]) -> Markup:
    """Where each sentence comes from, folded away."""
    used = {clause.kind for clause in clauses}
    if Kind.OWN in used:  # the whole game is its author's
        return Markup()
    body = Markup()
    for kind in Kind.HOUSE, Kind.ASSUMED, Kind.PUBLISHED:
        if own := [(clause.text,) for clause in clauses if clause.kind is kind]:
            part = Markup("<p>{} {}</p><ul>{}</ul>")
            body += part.format(badge(kind), KINDS[kind][1], joined("<li>{}</li>", own))
    if Kind.SOURCE in used:
        rest = _("The rest is from our rulebook, a Persian account of the game.")
        whole = _("This is from our rulebook, a Persian account of the game.")
        body += paragraph(rest if body else whole)
    title = _("Where this comes from")
    if Kind.ASSUMED in used:
        title = _("Sources (* is our own reading)")
    return Markup('<details class="rx-sources"><summary>{}</summary>{}</details>').format(
        title, body
    )


def rule_card(rule: Rule, options: Mapping[str, Any]) -> Markup:
    card = Markup('<section class="rx-rule"><h4>{}</h4>{}</section>')
    return card.format(rule.title, listed(rule.clauses_for(options)))


def key(rule: Rule, options: Mapping[str, Any]) -> Markup:
    """What goes under a rule's card."""
    return sources(rule.clauses_for(options))


def in_words(clause: Clause) -> str:
    """As Markdown, which reads well as plain text too."""
    origin = "" if clause.kind in UNBADGED else f" *({KINDS[clause.kind][0]})*"
    return f"{clause.text}{origin}"


def rule_in_words(rule: Rule, options: Mapping[str, Any]) -> str:
    return f"**{rule.title}.** {' '.join(map(in_words, rule.clauses_for(options)))}"


def doubt(found: Found) -> Markup:
    """What goes above the rules that a search found."""
    if found.answers:
        return Markup()
    said = banner("ask", NO_RULE, f"{AGREE} {NEAREST}" if found.rules else AGREE)
    if found.is_unasked:
        said = banner("ask", _("These words fit every rule."), _("Add a piece or a move, by name."))
    return Markup('<div role="status">{}</div>').format(said)


def story(lines: Sequence[str]) -> Markup:
    """Newest first."""
    if not lines:
        return Markup('<p class="rx-note">{}</p>').format(_("Nothing has happened yet."))
    items = joined("<li>{}</li>", [(line,) for line in lines])
    return Markup('<ol class="rx-story">{}</ol>').format(items)


def refusal_banner(game: Game, refusal: IllegalMove) -> Markup:
    rule = _("See the rule “{title}”.", title=game.rule(refusal.rule).title)
    return banner("bad", NOT_ALLOWED.fill(why=refusal.reason), rule)


def advice(moves: Sequence[tuple[Text | str, Mapping[str, Any]]], caveat: Text) -> Markup:
    """Each move in words, with its row of `rk.advise`."""
    item = (
        '<li><div class="rx-chance" style="--share:{:.1%}"><span>{}</span><b>{}</b></div>'
        "<p>{}</p></li>"
    )
    rows = [
        (row["chance"] * (row["basis"] != GUESS), move, _estimated(row), _reasoned(row))
        for move, row in moves
    ]
    page = Markup('<h4>{}</h4><ol class="rx-advice">{}</ol>')
    best = wanted(page.format(_("Your chance of winning"), joined(item, rows)))
    return best + Markup('<p class="rx-note">{}</p>').format(caveat)


def _reasoned(row: Mapping[str, Any]) -> Text | str:
    if row["points"] is None:
        return str(row["reason"])
    told = _("{reason} Against strong rivals, you could expect {points:+} points.")
    return told.fill(reason=row["reason"], points=round(row["points"]))


def _estimated(row: Mapping[str, Any]) -> str:
    if row["basis"] == GUESS:
        return "?"
    margin = round(50 * (row["high"] - row["low"]))
    return f"{percent(row['chance'], 0)} ±{margin}" if margin else percent(row["chance"], 0)


def wanted(content: Markup) -> Markup:
    """Wrap an answer, so that the page scrolls to it if the press that asked for it is far away."""
    return Markup("<div>{}{}</div>").format(content, element("wanted"))


def preview(film: Film | None) -> Markup:
    if not film:
        return Markup()
    picture = svg.still(film.scene(), "\n".join(map(str, film.told)))
    return wanted(picture) + Markup('<p class="rx-note">{}</p>').format(film.caveat)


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
