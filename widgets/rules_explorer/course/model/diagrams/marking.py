"""Marks the cells of a diagram one by one. What follows from a wrong cell is not wrong again."""

from collections.abc import Mapping
from fractions import Fraction

from rules_explorer.course.model.answers import Unit
from rules_explorer.course.model.diagrams.diagram import Cell, Diagram, Relation
from rules_explorer.course.model.kinds.exercise import LOOK_AGAIN, USUAL_PLACES, Exercise
from rules_explorer.course.model.prose import Words
from rules_explorer.course.model.question import CellMark, Sign
from rules_kernel.text import _

TICKED = "x"


def as_exercise(cell: Cell) -> Exercise:
    places = None if cell.chance else 0 if cell.value.denominator == 1 else USUAL_PLACES
    return Exercise(
        "", cell.name, answer=cell.value, mistakes=cell.mistakes, places=places, unit=Unit.AMOUNT
    )


def marked(diagram: Diagram, typed: Mapping[str, str]) -> dict[str, CellMark]:
    """A mark for each cell in `typed`. The fewest wrong cells that explain the rest are slips."""
    marks = {key: _alone(diagram.cells[key], text) for key, text in typed.items()}
    exact = {key: cell.value for key, cell in diagram.cells.items()}
    # What the student has in each cell. A cell that is empty or unreadable explains nothing.
    theirs = {key: value for key, value in exact.items() if key not in marks}
    theirs |= {key: mark.value for key, mark in marks.items() if mark.value is not None}
    wrong = [key for key in marks if marks[key].sign is Sign.WRONG and key in theirs]
    unrounded = exact | {key: theirs[key] for key in wrong}
    whole = [one for one in diagram.relations if {one.result, *one.parts} <= theirs.keys()]
    kept = [one for one in whole if any(_holds(diagram, one, v) for v in (theirs, unrounded))]
    ticks = {key for key in wrong if diagram.cells[key].is_tick}
    possible = {key for key in {*wrong} - ticks if _is_possible(diagram.cells[key], theirs[key])}
    rounded = _following("", wrong, kept, possible)  # from cells that were rightly rounded
    marks |= {key: CellMark(Sign.RIGHT, theirs[key]) for key in rounded}
    wrong = [key for key in wrong if key not in rounded]
    while wrong:
        following = {key: _following(key, wrong, kept, {*wrong} - ticks) for key in wrong}
        # A tick follows from nothing, so the wrong ones are granted first.
        slip = max(wrong, key=lambda key: (key in ticks, len(following[key])))
        carried = _following(slip, wrong, kept, possible)
        wrong = [key for key in wrong if key != slip and key not in carried]
        marks |= {key: CellMark(Sign.CARRIED, theirs[key]) for key in carried}
        broken = (one for one in whole if one not in kept and slip in one.finds)
        if not marks[slip].mistake and (relation := next(broken, None)):
            marks[slip] = marks[slip]._replace(advice=relation.advice, mistake=relation.advice)
    return marks


def _alone(cell: Cell, typed: str) -> CellMark:
    """Mark a cell by the key alone."""
    value: Fraction | None
    told: Words
    if cell.is_tick:
        value = Fraction(bool(typed))
        told = _("It does not fit.") if typed else _("It fits, so tick it.")
        return (
            CellMark(Sign.RIGHT, value)
            if value == cell.value
            else CellMark(Sign.WRONG, value, told)
        )
    if not typed:
        return CellMark(Sign.EMPTY)
    verdict = as_exercise(cell).grade(typed)
    value = verdict.readings[0] if verdict.readings else None
    if verdict.right:
        return CellMark(Sign.RIGHT, value)
    told = _("Work this one out again.") if verdict.advice is LOOK_AGAIN else verdict.advice
    return CellMark(Sign.WRONG, value, told, verdict.mistake)


def _holds(diagram: Diagram, relation: Relation, values: Mapping[str, Fraction]) -> bool:
    expected = relation.combine([values[key] for key in relation.parts])
    exercise = as_exercise(diagram.cells[relation.result]._replace(value=expected))
    return exercise.matches(values[relation.result], expected)


def _is_possible(cell: Cell, value: Fraction) -> bool:
    """A student should notice a chance above 1 or a count below 0, so neither is carried."""
    return 0 <= value <= 1 if cell.chance else value >= 0 or cell.value < 0


def _following(slip: str, wrong: list[str], kept: list[Relation], possible: set[str]) -> set[str]:
    """The wrong cells that are right after all, once this slip and the earlier ones are granted."""
    open_cells = set(wrong) - {slip}
    while True:
        found = set[str]()
        for relation in kept:
            if len(unsettled := open_cells & {relation.result, *relation.parts}) == 1:
                found |= unsettled & relation.finds & possible
        if not found:
            return set(wrong) - {slip} - open_cells
        open_cells -= found
