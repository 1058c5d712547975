"""What a teacher prints: a lesson's plan, its worksheet and key, and pieces to cut out."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, count
from typing import Any

from markupsafe import Markup

from rules_explorer.course.bank.syllabus import standards_of
from rules_explorer.course.content import figures
from rules_explorer.course.content.experiments import Experiment, Haul, HiddenReds
from rules_explorer.course.model.diagrams.drawing import finished
from rules_explorer.course.model.ids import ROLES
from rules_explorer.course.model.lesson import Activity, Diagrams, Example, Lesson, Part
from rules_explorer.course.model.picture import Picture
from rules_explorer.course.model.prose import (
    DataTable,
    Figure,
    Further,
    Photo,
    Prose,
    Words,
    bullets,
    rendered,
    table,
    translation_note,
)
from rules_explorer.course.model.question import Question
from rules_explorer.course.model.solutions import EXAMPLE, worked_out, worked_through
from rules_explorer.explorer.kit import Moment, kit_for
from rules_explorer.ui.markup import joined
from rules_explorer.ui.page.scripts import asset
from rules_explorer.ui.panel import direction
from rules_kernel.for_sale.pieces import PROPERTIES
from rules_kernel.languages import in_use
from rules_kernel.state import View
from rules_kernel.text import _, isolated

CREDIT = _(
    "Rules Explorer. The games: Auf Teufel komm raus (Escape from the Fire) by Tanja and Sara "
    "Engel; Chaos, published by MindWare; For Sale by Stefan Dorra; Plague by Jason Glover; "
    "Rummikub by Ephraim Hertzano."
)
CUT_OUTS = (
    Figure("coals", _("Coals: one sheet for each pair, for lessons 1 to 4"), figures.coals_to_cut),
    Figure(
        "cards",
        _("Cards: one row for each pair, for lesson 5"),
        partial(figures.cards_to_cut, HiddenReds().cards),
    ),
    Figure(
        "properties",
        _("Properties: one sheet for each pair, for lesson 6"),
        partial(figures.properties_to_cut, PROPERTIES),
    ),
)
BORROW_PICTURES = (
    "<script>for (const image of document.querySelectorAll('[data-same-as]')) "
    "image.src = document.images[image.dataset.sameAs].src</script>"
)
PATHS_FOR_HER = _(
    "## The two paths\nEveryone answers the same exercises. On the **easier path**, a student does "
    "the warm-up under each worked example first, and may not reach the last exercise. On the "
    "**harder path**, a student skips the examples, and ends with the stretch and Going further."
)
ABREAST = Markup('<div class="abreast">{}</div>')  # to save paper
STYLES = "course/paper/paper.css", "course/diagrams.css"
DOCUMENTS = {"plan": _("Plan"), "worksheet": _("Worksheet"), "key": _("Key")}


def page(title: Words, body: Markup) -> str:
    foot = rendered(" ".join([str(CREDIT), *translation_note()]))
    return Markup(
        '<!doctype html><html lang="{}" dir="{}"><meta charset="utf-8"><title>{}</title>'
        '<meta name="viewport" content="width=device-width"><style>{}</style>'
        "<body>{}<footer>{}</footer></body></html>"
    ).format(in_use(), direction(), title, Markup("".join(map(asset, STYLES))), body, foot)


def _aims(lesson: Lesson) -> str:
    return str(_("; ")).join(map(str, lesson.aims))


def plan(lesson: Lesson) -> Markup:
    steps = lesson.plan.timing
    ends = accumulate(minutes for minutes, _step in steps)
    timing = [
        [f"{end - minutes}–{end}", step] for (minutes, step), end in zip(steps, ends, strict=True)
    ]
    experiment = lesson.experiment
    offline = _(
        "## If the network fails\nHand out the worksheet. {how} Tally the class on the board. "
        "To chart it, type rows with the question {question} and, as the rule, one of {rules}.",
        how=lesson.on_paper,
        question=f"`{experiment.question}`",
        rules=[f"`{rule}`" for rule in experiment.rules],
    )
    standards = bullets(map(isolated, standards_of(lesson)))
    sections = [
        _("**Students learn to** {aims}.", aims=_aims(lesson)),
        _("**They need:** {needs}", needs=lesson.plan.needs),
        table([_("Minutes"), _("What happens")], *timing),
        *_headed(_("## Misconceptions to listen for"), bullets(lesson.plan.misconceptions)),
        *_headed(_("## Questions to discuss"), bullets(lesson.plan.discussion)),
        *([PATHS_FOR_HER, offline] if lesson.has_trials else []),
        *_headed(_("## Standards"), standards),
    ]
    if not lesson.aims:  # she began with a blank lesson
        sections = [_("This lesson is your own, so we have no plan for it.")]
        sections += [offline] * lesson.has_trials
    heading = Markup("<h1>{}</h1>").format(lesson.heading)
    return heading + rendered("\n\n".join(map(str, sections)))


def _headed(heading: Words, below: str) -> list[Words]:
    return [heading, below] if below else []


def worksheet(lesson: Lesson, key: bool, sheet: int = 1) -> Markup:
    """A worksheet or its key. `sheet` is the seed of the questions with personal numbers."""
    title = _("{title}: key", title=lesson.heading) if key else lesson.heading
    top = Markup("<h1>{}</h1>").format(title)
    if lesson.is_personal:
        top += Markup("<p><b>{}</b></p>").format(_("Sheet {number}", number=sheet))
    if not key:
        top += Markup('<p class="name">{} <span></span></p>').format(_("Name"))
    if lesson.has_trials and not lesson.is_own:
        top += rendered(_("By the end you can {aims}.", aims=_aims(lesson)))
    parts = lesson.parts
    if key and sheet > 1 and lesson.is_personal:
        top += rendered(_("The other answers are the same as on sheet 1."))
        parts = [question for question in lesson.questions if question.is_personal]
    return top + Markup().join(_on_paper(lesson, parts, key, str(sheet)))


def _on_paper(lesson: Lesson, parts: Sequence[Part], key: bool, seed: str) -> Iterator[Markup]:
    experiment = lesson.experiment
    for part in parts:
        if isinstance(part, Prose | DataTable):
            yield rendered(part.text)
        elif isinstance(part, Further):
            yield Markup("<aside><b>{}</b>{}</aside>").format(
                _("Going further"), rendered(part.text)
            )
        elif isinstance(part, Figure):
            yield Picture(part).__html__()
        elif isinstance(part, Photo):
            yield part.html
        elif isinstance(part, Diagrams):
            yield ABREAST.format(Markup().join(map(finished, part.diagrams)))
        elif isinstance(part, Example):
            yield Markup("<aside><b>{}</b>{}</aside>").format(
                EXAMPLE, worked_through(part.worked())
            )
        elif isinstance(part, Question):
            yield _question(part.for_seed(seed), key)
        elif part == Activity("play"):
            trials = range(1, experiment.wanted + 1)
            names = [*experiment.rules.values(), *[_("Your guess")] * isinstance(experiment, Haul)]
            blanks = ([name, *[""] * len(trials)] for name in names)
            yield rendered(lesson.on_paper) + _to_fill(table([_("Trial"), *trials], *blanks))
        elif part == Activity("pool"):
            yield _class_table(experiment, key)


def _class_table(experiment: Experiment, key: bool) -> Markup:
    headings = [experiment.followed, _("Mine"), _("The class's")]
    near = _("near {value}")
    rows = [
        [name, "", near.fill(value=experiment.written(experiment.exact_score(rule))) if key else ""]
        for rule, name in experiment.rules.items()
    ]
    return _to_fill(table(headings, *rows))


def _to_fill(markdown: str) -> Markup:
    return Markup('<div class="fill">{}</div>').format(rendered(markdown))


def _figure(shown: Figure | View[Any]) -> Figure:
    if isinstance(shown, Figure):
        return shown
    return Figure(
        "", str(shown), lambda: kit_for(shown.position.game_id).board(Moment(shown, False))
    )


def _question(question: Question, key: bool) -> Markup:
    # With its id, which is what a teacher types beside the answer.
    name = f"{question.label} ({question.id})" if question.role in ROLES else question.label
    how, form = question.instruction(), question.paper_form()
    if question.out_of > 1 and question.is_marked:
        how = _("{first} {second}", first=how, second=_("({n} marks)", n=question.out_of))
    asked = rendered(f"**{name}.** {question.question}" + (f" *{how}*" if how else ""))
    asked += form.lettered_choices()
    if form.blank:
        asked = ABREAST.format(
            Markup("<div>{}</div>").format(asked) + (form.solved if key else form.blank)
        )
    if form.picture:
        asked += Markup(Picture(_figure(form.picture)))
    below = Markup('<div class="line"></div>') * form.lines
    if key:
        solution = worked_out(question) if form.solved else question.solution()
        below = Markup('<div class="solution">{}</div>').format(rendered(solution))
    return Markup('<section class="question">{}{}</section>').format(asked, below)


def cut_outs() -> Markup:
    sheet = Markup('<section class="sheet"><h2>{}</h2>{}</section>')
    return Markup().join(sheet.format(figure.description, Picture(figure)) for figure in CUT_OUTS)


def document(lesson: Lesson, name: str, sheets: int = 1) -> str:
    """A page to print. Where students have numbers of their own, it holds so many sheets."""
    if name == "plan":
        body = plan(lesson)
    else:
        numbers = range(1, (sheets if lesson.is_personal else 1) + 1)
        copies = [(worksheet(lesson, name == "key", number),) for number in numbers]
        body = joined("<article>{}</article>", copies)
        body = _each_picture_once(body) if len(copies) > 1 else body
    return page(f"{lesson.heading}: {DOCUMENTS[name]}", body)


def _each_picture_once(body: Markup) -> Markup:
    """Let later sheets borrow the first one's pictures, which are most of the file's size."""
    firsts: dict[str, int] = {}
    places = count()

    def once(image: re.Match[str]) -> str:
        first = firsts.setdefault(image[0], place := next(places))
        return image[0] if first == place else f'<img data-same-as="{first}"'

    return Markup(re.sub('<img src="[^"]*"', once, str(body)) + BORROW_PICTURES)


def documents(lesson: Lesson) -> dict[str, str]:
    return {name: document(lesson, name) for name in DOCUMENTS}
