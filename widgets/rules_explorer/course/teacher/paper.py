"""What a teacher prints: a lesson's plan, its worksheet and key, and pieces to cut out."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from markupsafe import Markup

from rules_explorer.course import figures
from rules_explorer.course.experiments import Experiment, HiddenReds
from rules_explorer.course.lessons.common import table
from rules_explorer.course.parts import (
    Activity,
    Exercise,
    Explain,
    Figure,
    Lesson,
    Question,
    label,
    rendered,
)
from rules_explorer.course.student.picture import Picture
from rules_explorer.course.teacher.notebooks import solution
from rules_explorer.ui.page.line import asset
from rules_kernel.for_sale.pieces import PROPERTIES

CREDIT = (
    "Rules Explorer. The games: Auf Teufel komm raus (Escape from the Fire) by Tanja and Sara "
    "Engel; Chaos, published by MindWare; For Sale by Stefan Dorra; Plague by Jason Glover; "
    "Rummikub by Ephraim Hertzano."
)
CUT_OUTS = (
    Figure("Coals: one sheet for each pair, for lessons 1 to 4", "Coals", figures.coals_to_cut),
    Figure(
        "Cards: one row for each pair, for lesson 5",
        "Red, green and blue cards",
        partial(figures.cards_to_cut, HiddenReds.cards),
    ),
    Figure(
        "Properties: one sheet for each pair, for lesson 6",
        "Numbered properties",
        partial(figures.properties_to_cut, PROPERTIES),
    ),
)


def page(title: str, body: Markup) -> str:
    return Markup(
        '<!doctype html><html lang="en"><meta charset="utf-8"><title>{}</title>'
        '<meta name="viewport" content="width=device-width"><style>{}</style>'
        "<body>{}<footer>{}</footer></body></html>"
    ).format(title, Markup(asset("course/teacher/paper.css")), body, CREDIT)


def plan(lesson: Lesson) -> Markup:
    def points(items: Sequence[str]) -> str:
        return "\n".join(f"- {item}" for item in items)

    steps = lesson.plan.timing
    ends = accumulate(minutes for minutes, _step in steps)
    timing = [
        [f"{end - minutes}–{end}", step] for (minutes, step), end in zip(steps, ends, strict=True)
    ]
    experiment = lesson.experiment
    rules = " or ".join(f"`{rule}`" for rule in experiment.rules)
    sections = [
        f"# {lesson.heading}",
        f"**Students learn to** {'; '.join(lesson.aims)}.",
        f"**They need:** {lesson.plan.needs}",
        table(["Minutes", "What happens"], *timing),
        "## Misconceptions to listen for",
        points(lesson.plan.misconceptions),
        "## Questions to discuss",
        points(lesson.plan.discussion),
        "## If the network fails",
        f"Hand out the worksheet. {lesson.on_paper} Tally the class on the board. To chart it, "
        f"type rows with the question `{experiment.question}` and, as the rule, {rules}.",
        "## Standards",
        points(lesson.plan.standards),
    ]
    return rendered("\n\n".join(sections))


def worksheet(lesson: Lesson, key: bool) -> Markup:
    heading = Markup("<h1>{}{}</h1>").format(lesson.heading, ": key" if key else "")
    name = Markup() if key else Markup('<p class="name">Name <span></span></p>')
    aims = rendered(f"By the end you can {'; '.join(lesson.aims)}.")
    return heading + name + aims + Markup().join(_on_paper(lesson, key))


def _on_paper(lesson: Lesson, key: bool) -> Iterator[Markup]:
    experiment = lesson.experiment
    for part in lesson.parts:
        if isinstance(part, str):
            yield rendered(part)
        elif isinstance(part, Figure):
            yield Picture(part).__html__()
        elif isinstance(part, Question):
            yield _question(part, key)
        elif part == Activity("play"):
            trials = range(1, experiment.wanted + 1)
            blanks = ([name, *[""] * len(trials)] for name in experiment.rules.values())
            yield rendered(lesson.on_paper) + _to_fill(table(["Trial", *trials], *blanks))
        elif part == Activity("pool"):
            yield _class_table(experiment, key)


def _class_table(experiment: Experiment, key: bool) -> Markup:
    headings = [experiment.followed, "Mine", "The class's"]
    rows = [
        [name, "", f"near {experiment.written(experiment.exact_score(rule))}" if key else ""]
        for rule, name in experiment.rules.items()
    ]
    return _to_fill(table(headings, *rows))


def _to_fill(markdown: str) -> Markup:
    return Markup('<div class="fill">{}</div>').format(rendered(markdown))


def _question(question: Question, key: bool) -> Markup:
    asked = f"**{label(question)}.** {question.question}"
    if isinstance(question, Exercise):
        asked += f" *{question.rounding()}*"
    if key:
        below = Markup('<div class="solution">{}</div>').format(rendered(solution(question)))
    else:
        below = Markup('<div class="line"></div>') * (4 if isinstance(question, Explain) else 1)
    return Markup('<section class="question">{}{}</section>').format(rendered(asked), below)


def cut_outs() -> Markup:
    sheet = Markup('<section class="sheet"><h2>{}</h2>{}</section>')
    return Markup().join(sheet.format(figure.id, Picture(figure)) for figure in CUT_OUTS)


def documents(lesson: Lesson) -> dict[str, str]:
    """By kind."""
    bodies = {
        "plan": plan(lesson),
        "worksheet": worksheet(lesson, key=False),
        "key": worksheet(lesson, key=True),
    }
    return {kind: page(f"{lesson.heading}: {kind}", body) for kind, body in bodies.items()}
