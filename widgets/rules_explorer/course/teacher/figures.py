"""The class's work as HTML, for the teacher's page and the projector. It holds no names."""

from collections import Counter
from collections.abc import Sequence
from statistics import median, quantiles

from markupsafe import Markup

from rules_explorer.course.markbook.results import Results, Tally
from rules_explorer.course.model.formulas import with_maths
from rules_explorer.course.model.kinds.fill_in import FillIn
from rules_explorer.course.model.kinds.guess import Guess
from rules_explorer.course.model.prose import rendered
from rules_explorer.course.model.question import Question, Sign
from rules_explorer.course.model.row import Value
from rules_explorer.ui.markup import banner, grid, joined, paragraph, percent
from rules_kernel.text import Text, _, ngettext

NOBODY = _("Nobody has answered yet.")
COLUMNS, TICKS = 41, 5
SHOWN_MISTAKES, SHOWN_VALUES, LONGEST_SHOWN = 6, 6, 40
BAR = Markup(
    '<li class="rx-{}"><b>{}</b><div><i style="width: {:.0%}"></i><p>{}</p>'
    '<p class="rx-note"><bdi>{}</bdi></p></div></li>'
)


def scrolling(headings: Sequence[object], rows: Sequence[Sequence[object]]) -> Markup:
    """A table that scrolls inside its own box."""
    return Markup('<div class="rx-scrolls" tabindex="0">{}</div>').format(grid(headings, rows))


def asked(question: Question, seed: str = "") -> Markup:
    return Markup('<div class="rx-asks"><p class="rx-tag">{}</p>{}{}</div>').format(
        question.label, rendered(question.asked(seed)), question.paper_form().lettered_choices()
    )


def solution(question: Question, seed: str = "", is_drawn: bool = True) -> Markup:
    """Empty where each student has their own, unless `seed` says whose."""
    if not (found := question.answer_and_working(seed)):
        return Markup()
    told = banner("good", _("The answer is {answer}.", answer=found[0]), with_maths(found[1]))
    return told + (question.for_seed(seed).paper_form().solved if is_drawn else "")


def answered(results: Results, question: Question, is_revealed: bool) -> Markup:
    """A dot for each guess, a diagram's wrong boxes, or a bar for each kind of answer."""
    given = [row.value for _student, row in results.answers_to(question)]
    if isinstance(question, Guess):
        return dot_plot(question, given, is_revealed)
    tally = results.tally(question)
    lists_values = question.out_of == 1  # a whole diagram's would be a long row of numbers
    bars = _bars(tally, len(given), lists_values) if given else paragraph(NOBODY)
    if not isinstance(question, FillIn):
        return bars
    both = Markup('<div class="rx-abreast-diagrams"><figure>{}</figure><figure>{}</figure></div>')
    return both.format(wrong_cells(results, question, is_revealed), bars if is_revealed else "")


def wrong_cells(results: Results, question: FillIn, is_revealed: bool) -> Markup:
    """The diagram, with how many students slipped in each box. Answers wait for the reveal."""
    verdicts = [
        results.verdict(student, question) for student, _row in results.answers_to(question)
    ]
    marks = [mark for verdict in verdicts if verdict for mark in verdict.cells.items()]
    slips = Counter(key for key, mark in marks if mark.sign is Sign.WRONG)
    box = Markup(
        '<span class="rx-cell rx-heat" style="--heat: {:.2f}; --value: {:.4f}">{}{}</span>'
    )
    boxes = {}
    for key in question.boxes:
        cell = question.diagram.cells[key]
        answer = Markup('<bdi dir="ltr">{}</bdi>').format(cell.text) if is_revealed else ""
        heat, value = slips[key] / max(1, len(verdicts)), float(cell.value) * is_revealed
        boxes[key] = box.format(heat, value, answer, f"✗ {slips[key]}" if slips[key] else "")
    told = _("Answers so far: {count}.", count=len(verdicts))
    return question.drawn(boxes) + paragraph(told, _("✗ counts the students who slipped in a box."))


def dot_plot(guess: Guess, values: Sequence[Value], is_revealed: bool) -> Markup:
    """A dot for each guess. A wild one is drawn at the edge, lest it squash the others."""
    numbers = sorted(value for value in values if not isinstance(value, str))
    if not numbers:
        return paragraph(_("Nobody has guessed yet."))
    is_chance, exact = guess.settled_by.is_chance, float(guess.settled_by.answer)
    low, high = (0, 1) if is_chance else _span(numbers, [exact] * is_revealed)

    def written(number: float) -> str:
        return percent(number, 0) if is_chance else f"{number:,.4g}"

    def column(number: float) -> float:
        return (COLUMNS - 1) * (min(max(number, low), high) - low) / (high - low)

    heights = Counter(round(column(number)) for number in numbers)
    step = min(0.92, 11 / max(heights.values()))
    dots = [(x, -0.6 - step * y) for x, height in heights.items() for y in range(height)]
    ticks = [low + (high - low) * n / (TICKS - 1) for n in range(TICKS)]
    top = min(-4, min(y for _x, y in dots) - 1.5)
    drawn = joined('<circle cx="{}" cy="{:.2f}" r="0.44"/>', dots)
    drawn += joined('<text x="{:g}" y="1.6">{}</text>', [(column(t), written(t)) for t in ticks])
    if is_revealed:
        drawn += Markup('<path class="rx-exact" d="M{:.2f} 0V{:.2f}"/>').format(column(exact), top)
    told = _("Guesses ran from {low} to {high}. The middle one was {middle}.")
    least, middle, most = (written(pick(numbers)) for pick in (min, median, max))
    said = paragraph(
        told.fill(low=least, high=most, middle=middle),
        _("The line is the exact answer.") if is_revealed else "",
    )
    plot = Markup(
        '<svg class="rx-dots" aria-hidden="true" viewBox="-3 {:.2f} {} {:.2f}">'
        '<path d="M0 0H{}"/>{}</svg>'
    )
    return plot.format(top, COLUMNS + 5, 2.2 - top, COLUMNS - 1, drawn) + said


def _span(numbers: Sequence[float], also: Sequence[float]) -> tuple[float, float]:
    """Round ends that hold all but the wild ones."""
    lower, _middle, upper = quantiles([*numbers] * 2, method="inclusive")
    reach = 3 * (upper - lower) or abs(upper) or 1
    tame = [n for n in numbers if lower - reach <= n <= upper + reach]
    low, high = min(0, *tame, *also), max(0, *tame, *also)
    sizes = (size * 10.0**power for power in range(-1, 308) for size in (1, 2, 2.5, 5))
    size = next((s for s in sizes if (low // s + TICKS - 1) * s >= high), 1)
    return low // size * size, (low // size + TICKS - 1) * size


def _bars(tally: Tally, count: int, lists_values: bool) -> Markup:
    right, methods, mistakes = tally
    bars: list[tuple[str, int, float, Text | str, str]] = [
        ("yes", right, right / count, _("✓ Right"), _listed(methods))
    ]
    for said, given in mistakes[:SHOWN_MISTAKES]:
        bars.append(
            ("no", given.total(), given.total() / count, said, _listed(given) * lists_values)
        )
    found = Markup('<ul class="rx-bars">{}</ul>').format(joined(BAR, bars))
    if others := sum(mistake.values.total() for mistake in mistakes[SHOWN_MISTAKES:]):
        found += paragraph(ngettext("{n} other wrong answer", "{n} other wrong answers", others))
    return found


def _listed(given: Counter[Value]) -> str:
    """Words are in quotation marks, or their count would read as part of a sum."""
    common = given.most_common(SHOWN_VALUES)
    return ", ".join(f"{_short(value)} ×{count}" for value, count in common)


def _short(value: Value) -> str:
    return f"“{value[:LONGEST_SHOWN]}”" if isinstance(value, str) else f"{value:.6g}"
