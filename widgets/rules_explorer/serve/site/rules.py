"""A plain page of rules for each game and edition, for a phone at the games table."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import replace
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

from markupsafe import Markup

from rules_explorer.drawing import picture
from rules_explorer.drawing.scene import Scene
from rules_explorer.drawing.space import Space
from rules_explorer.explorer import pages
from rules_explorer.explorer.kit import kit_for
from rules_explorer.learn.script import Demonstration
from rules_explorer.serve.site.pages import page_for, rules_folder
from rules_explorer.ui import markup, preview, ways
from rules_explorer.ui.document import LESSONS, address, write_page
from rules_explorer.ui.page.progress import in_this_language
from rules_explorer.ui.page.scripts import asset
from rules_kernel import languages
from rules_kernel.game import Game, shipped_games
from rules_kernel.lookup import Index
from rules_kernel.match import Match
from rules_kernel.rulebook import Example, Rule
from rules_kernel.text import Text, _

PHONE = Space(380, 420)
PAGE = Markup(
    "<header><h1>{title}</h1>{languages}</header>"
    '{editions}{search}<nav id="contents" aria-label="{contents}">{links}</nav>{sections}'
    '<p><a class="back" href="../{lesson}">{learn}</a></p><p class="soft">{credit}</p>{script}'
)
SECTION = Markup(
    '<section id="{id}"><h2><a href="#{id}">{title}</a></h2>{clauses}{sources}{figure}'
    '<a class="back" href="#">{back}</a></section>'
)
# Hidden until its script runs. Without one, the list of rules is the way in.
SEARCH = Markup(
    '<div id="search" role="search" hidden>'
    '<input id="question" type="search" aria-label="{label}" placeholder="{ask}">'
    '<div role="status"><p id="doubt" hidden><b>{no_rule}</b> {agree} '
    '<span id="nearest">{nearest}</span></p></div><div id="answers"></div><template id="answer">'
    '<details class="answer"><summary></summary><a class="back">{example}</a></details>'
    "</template></div>"
)
FIGURE = Markup(
    '<figure><a href="{file}"><img src="{file}" width="{width}" height="{height}" loading="lazy" '
    'alt="{alt}"></a><figcaption><p><b>{caption}</b></p>{told}</figcaption></figure>'
)


class Edition(NamedTuple):
    stem: str  # of its page's file name
    options: Mapping[str, Any]
    name: Text | None = None
    sign: Text | None = None


def editions(game: Game) -> list[Edition]:
    """Those that the lesson asks about. The first has the game's own address."""
    if not (offered := kit_for(game.id).editions):
        return [Edition(game.id, {})]
    return [
        Edition("-".join([game.id, *options.values()]) if number else game.id, options, name, sign)
        for number, (name, sign, options) in enumerate(offered)
    ]


def write(site: Path, code: str = languages.ENGLISH, url: str = "") -> None:
    with languages.using(code):
        for game in shipped_games().values():
            choices = editions(game)
            for edition in choices:
                _write_edition(site / rules_folder(code), game, edition, choices, url)


def _other_languages(stem: str) -> Markup:
    links = [(rules_folder(code), stem, code, name) for code, name in languages.others()]
    return markup.joined(' <a href="../{}/{}.html" lang="{}">{}</a>', links)


def _write_edition(
    folder: Path, game: Game, edition: Edition, choices: Sequence[Edition], url: str
) -> None:
    (folder / edition.stem).mkdir(parents=True)
    options = Match(game.start(options=edition.options)).options
    rules = {r.id.partition(".")[2]: r for r in game.rulebook if r.clauses_for(options)}
    sections = (
        SECTION.format(
            id=name,
            title=rule.title,
            clauses=pages.listed(rule.clauses_for(options)),
            sources=pages.key(rule, options),
            figure=_figure(game, rule, edition, folder, name),
            back=_("Back to the list of rules"),
        )
        for name, rule in rules.items()
    )
    title = _("{game}: the rules", game=game.title)
    body = PAGE.format(
        languages=_other_languages(edition.stem),
        title=title,
        credit=game.credit,
        editions=_switch(edition, choices) if edition.name else "",
        contents=_("The list of rules"),
        links=markup.joined('<a href="#{}">{}</a>', [(name, r.title) for name, r in rules.items()]),
        search=_search_box(),
        script=_script(Index(list(rules.values()), options)),
        sections=Markup().join(sections),
        lesson=address(in_this_language(f"{game.id}.ipynb")),
        learn=_("Learn {game} by playing it", game=game.title),
    )
    bar = ways.bar(in_this_language(f"{game.id}_rules.ipynb"), lambda to: f"../{page_for(to)}")
    head = preview.tags(title, f"{url or '../'}{LESSONS}/files/")
    head += Markup("<style>{}</style>").format(Markup(asset("ui/page/ways.css")))
    write_page(folder / f"{edition.stem}.html", title, body, "rules", head, bar)


def _switch(shown: Edition, choices: Sequence[Edition]) -> Markup:
    current = Markup(' aria-current="page"')
    links = [(each.stem, current if each is shown else "", each.name) for each in choices]
    return Markup('<nav aria-label="{}">{}</nav><p class="soft">{}</p>').format(
        _("Edition"), markup.joined('<a href="{}.html"{}>{}</a>', links), shown.sign
    )


def _search_box() -> Markup:
    return SEARCH.format(
        label=_("Search the rules"),
        ask=pages.ASK,
        no_rule=pages.NO_RULE,
        agree=pages.AGREE,
        nearest=pages.NEAREST,
        example=_("See an example"),
    )


def _script(index: Index) -> Markup:
    """It is part of the page, so that a saved copy searches too."""
    code = files(__package__).joinpath("search.js").read_text("utf-8")
    data = json.dumps(index.as_data(), ensure_ascii=False, separators=(",", ":"))
    return Markup("<script>{}offerSearch({});</script>").format(Markup(code), Markup(data))


def _figure(game: Game, rule: Rule, edition: Edition, folder: Path, name: str) -> Markup:
    example = kit_for(game.id, **edition.options).rule_examples.get(rule.id, rule.example)
    scene, told = _act_out(game, rule, example)
    in_edition = replace(example, options={**example.options, **edition.options})
    if _act_out(game, rule, in_edition)[1] != told:
        return Markup()  # its caption was written for another edition
    file = f"{edition.stem}/{name}.png"
    (folder / file).write_bytes(picture.png(scene))
    return FIGURE.format(
        file=file,
        width=scene.width,
        height=scene.height,
        alt=_("The board in this example"),
        caption=_("Example: {caption}", caption=example.caption),
        told=markup.joined("<p>{}</p>", [(line,) for line in told]),
    )


def _act_out(game: Game, rule: Rule, example: Example) -> tuple[Scene, list[str]]:
    """The board while the rule is at work, before the table is cleared, and what happens then."""
    table = Demonstration(game, example)

    def board() -> Scene:
        return kit_for(game.id).board(table.moment(PHONE))

    steps = []
    while table.advance():
        if table.event:
            steps.append((table.event, board()))
    if table.refusal:
        return board(), [str(pages.NOT_ALLOWED.fill(why=table.refusal.reason))]
    shown = [step for step in steps if step[0].rule == rule.id] or steps[-1:]
    scenes = [scene for _event, scene in reversed(shown)] or [board()]
    fullest = max(scenes, key=lambda scene: len(scene.pieces))
    return fullest, [event.text(table.viewer) for event, _scene in shown]
