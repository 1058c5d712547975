"""The two-way table and the Venn diagram. Both sort the same counts by two events."""

from collections.abc import Sequence

from markupsafe import Markup

from rules_explorer.course.model import advice
from rules_explorer.course.model.diagrams.diagram import (
    FROM_THE_DIAGRAM,
    Diagram,
    Relation,
    Slot,
    added,
)
from rules_explorer.course.model.diagrams.story import EVERYTHING, Event, Story
from rules_explorer.ui.markup import joined
from rules_kernel import RulesError
from rules_kernel.text import _

MOST_LINES = 13  # rows or columns
ALL = "all"  # in a cell's key, in place of the number of a row or a column
ROW_ADDS = _("The numbers in a row must add up to that row's total.")
COLUMN_ADDS = _("The numbers in a column must add up to that column's total.")
RING_ADDS = _("The two parts of a ring must add up to that ring's total.")
ALL_ADD = _("The four parts must add up to the total. Remember the part outside the rings.")
RING_HAS_BOTH = _("That is the whole ring. Take away those that are in both rings.")
# Two rings of radius 70 cross at the top and the bottom of the line x = 160.
CROSSING = "M160 27.6A70 70 0 {} 160 142.4A70 70 0 {} 160 27.6Z"
REGIONS = {
    "2 2": "M1 1H319V169H1Z",
    "1 2": CROSSING.format("1 0", "0 1"),
    "2 1": CROSSING.format("1 1", "0 0"),
    "1 1": CROSSING.format("0 0", "0 0"),
}
SPOTS = {"1 2": (29, 50), "1 1": (50, 50), "2 1": (71, 50), "2 2": (90.5, 84)}  # in per cent


def two_events(story: Story) -> Sequence[Event]:
    """The story's first two events. The first result of a stage stands in for a missing one."""
    stand_ins = (story.result_event(n, story.results(n)[0]) for n in range(story.depth))
    if len(found := [*story.events, *stand_ins]) < 2:
        raise RulesError(_("this diagram needs two events."))
    return found[:2]


class TwoWayTable(Diagram):
    """A cell's key is its row and its column, as in "1 2" or "1 all"."""

    title, task = _("Two-way table"), _("Fill in the two-way table.")
    steps = (
        _("Look for a row or a column with only one empty box."),
        _("Each row and each column adds up to its total."),
        FROM_THE_DIAGRAM,
    )

    def build(self) -> None:
        rows, columns = self.rows, self.columns = self._sides()
        for r, row in rows.items():
            for c, column in columns.items():
                event = column if r == ALL else row if c == ALL else row.both(column)
                self.cells[f"{r} {c}"] = self.count_cell(event)
        inner_rows, inner_columns = list(rows)[:-1], list(columns)[:-1]
        self.parts = [f"{r} {c}" for r in inner_rows for c in inner_columns]
        for r in rows:
            parts = [f"{r} {c}" for c in inner_columns]
            self.relations.append(Relation(f"{r} {ALL}", parts, added, ROW_ADDS))
        for c in columns:
            parts = [f"{r} {c}" for r in inner_rows]
            self.relations.append(Relation(f"{ALL} {c}", parts, added, COLUMN_ADDS))

    def _sides(self) -> list[dict[str, Event]]:
        """Two events and their opposites. With no events, the results of the first two stages."""
        story = self.story
        if story.events or story.depth < 2:
            sides = [[event, event.complement] for event in two_events(story)]
        else:
            sides = [[story.result_event(n, one) for one in story.results(n)] for n in (0, 1)]
        if max(map(len, sides)) > MOST_LINES:
            raise RulesError(_("a table can have at most {most} rows or columns.", most=MOST_LINES))
        return [{str(n): e for n, e in enumerate(side, 1)} | {ALL: EVERYTHING} for side in sides]

    def usual_blanks(self) -> list[str]:
        """Those that adding and taking away can find: all but the totals that they need."""
        rows, columns = list(self.rows)[:-2], list(self.columns)[:-2]
        given = {f"{r} {c}" for r in (*rows, ALL) for c in (*columns, ALL)}
        return [key for key in self.cells if key not in given]

    def drawn(self, slot: Slot) -> Markup:
        head = joined('<th scope="col">{}</th>', [(one.name,) for one in self.columns.values()])
        lines = [
            (row.name, joined("<td>{}</td>", [(slot(f"{r} {c}"),) for c in self.columns]))
            for r, row in self.rows.items()
        ]
        body = joined('<tr><th scope="row">{}</th>{}</tr>', lines)
        return Markup('<table class="rx-two-way"><tr><td></td>{}</tr>{}</table>').format(head, body)


class Venn(Diagram):
    """Its keys are those of the two-way table: "1 2" is in the first ring and not the second."""

    title, task = _("Venn diagram"), _("Fill in the Venn diagram.")
    steps = (
        _("Begin in the middle, with those that are in both rings."),
        _("Take the middle from each ring's total, to find the rest of that ring."),
        _("All that are left over go outside the rings."),
    )

    def build(self) -> None:
        one, other = self.rings = two_events(self.story)
        totals = {f"1 {ALL}": one, f"{ALL} 1": other, f"{ALL} {ALL}": EVERYTHING}
        self.cells = {key: self.count_cell(event) for key, event in totals.items()}
        in_one, in_other, total = (cell.value for cell in self.cells.values())
        only = _("only “{event}”")
        regions = {
            "1 1": (one.both(other), _("both"), {}),
            "1 2": (one.both(other.complement), only.fill(event=one.name), {in_one: RING_HAS_BOTH}),
            "2 1": (
                other.both(one.complement),
                only.fill(event=other.name),
                {in_other: RING_HAS_BOTH},
            ),
            "2 2": (
                one.either(other).complement,
                _("neither"),
                {total - in_one - in_other: advice.OVERLAP_TWICE},
            ),
        }
        for key, (event, name, mistakes) in regions.items():
            self.cells[key] = self.count_cell(event._replace(name=name), mistakes)
        self.parts = list(regions)
        self.relations = [
            Relation(f"1 {ALL}", ["1 1", "1 2"], added, RING_ADDS),
            Relation(f"{ALL} 1", ["1 1", "2 1"], added, RING_ADDS),
            Relation(f"{ALL} {ALL}", self.parts, added, ALL_ADD),
        ]

    def usual_blanks(self) -> list[str]:
        return [*self.parts, *self.below]

    def drawn(self, slot: Slot) -> Markup:
        keys = f"1 {ALL}", f"{ALL} {ALL}", f"{ALL} 1"
        totals = joined("<div><bdi>{}</bdi>{}</div>", [(self.cells[k].name, slot(k)) for k in keys])
        regions = joined('<path data-region="{}" d="{}"/>', REGIONS.items())
        spots = joined(
            '<div style="inset-inline-start: {}%; top: {}%">{}</div>',
            [(*SPOTS[key], slot(key)) for key in self.parts],
        )
        return Markup(
            '<div class="rx-venn"><div class="rx-ring-names">{}</div><div class="rx-rings">'
            '<svg viewBox="0 0 320 170" aria-hidden="true">{}<circle cx="120" cy="85" r="70"/>'
            '<circle cx="200" cy="85" r="70"/></svg>{}</div></div>'
        ).format(totals, regions, spots)
