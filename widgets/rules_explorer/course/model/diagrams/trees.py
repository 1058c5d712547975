"""The tree, with chances on its branches, and the frequency tree, with counts at their ends."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import prod

from markupsafe import Markup

from rules_explorer.course.model import advice
from rules_explorer.course.model.diagrams.diagram import (
    FROM_THE_DIAGRAM,
    Cell,
    Diagram,
    Relation,
    Slot,
    added,
    the_rest_of_one,
)
from rules_explorer.course.model.diagrams.story import EVERYTHING, Story
from rules_explorer.course.model.numbers import Number
from rules_explorer.course.model.prose import Words
from rules_kernel import RulesError
from rules_kernel.stats.experiment import Outcome
from rules_kernel.text import Text, _

MOST_PATHS = 64
AT = Markup('<div class="{}" style="grid-area: {} / {} / span {} / span {}">{}</div>')
FORK = Markup('<svg viewBox="0 0 1 {}" preserveAspectRatio="none" aria-hidden="true">{}</svg>')
ADD_TO_ONE = _("The branches that leave one point must add up to 1.")
MULTIPLY = _("Multiply the chances along the path.")
SPLITS = _("The counts on the branches must add up to the count that they come from.")
SHARE_OF_PARENT = _("Take this branch's share of the count that it comes from.")


class Branching(Diagram):
    """Lays a tree out in a grid: a row for each path, and three columns for each stage."""

    def paths(self, length: int) -> list[Outcome]:
        outcomes = self.story.experiment.outcomes
        if len(outcomes) > MOST_PATHS:
            raise RulesError(_("a tree can have at most {most} paths.", most=MOST_PATHS))
        return list(dict.fromkeys(outcome[:length] for outcome in outcomes))

    def onward(self, path: Outcome) -> list[Outcome]:
        return [(*path, result) for result in self.story.experiment.weights[path]]

    def key(self, path: Outcome) -> str:
        """Such as "2.1", for the first branch after the second."""
        places = (self.onward(path[:n]).index(path[: n + 1]) + 1 for n in range(len(path)))
        return ".".join(map(str, places)) or "all"

    def rows(self, path: Outcome) -> tuple[int, int]:
        """The first row that a path's end takes, and how many."""
        outcomes = enumerate(self.story.experiment.outcomes, 2)
        taken = [row for row, outcome in outcomes if outcome[: len(path)] == path]
        return taken[0], len(taken)

    def placed(self, css: str, path: Outcome, column: int, inside: Markup | Words) -> Markup:
        first, count = self.rows(path)
        return AT.format(css, first, column, count, 1, inside)

    def stages(self, slot: Slot, first_column: int, name_first: bool) -> Iterator[Markup]:
        for stage in range(self.story.depth):
            fork = first_column + 3 * stage
            name, cell = (fork + 1, fork + 2) if name_first else (fork + 2, fork + 1)
            yield AT.format("rx-stage-title", 1, fork + 1, 1, 2, self.story.title(stage))
            for path in self.paths(stage):
                yield self.placed("rx-fork", path, fork, self._fork(path))
                for step in self.onward(path):
                    said = Markup("<bdi>{}</bdi>").format(self.story.name(step[-1]))
                    yield self.placed("rx-result", step, name, said)
                    yield self.placed("rx-branch", step, cell, slot(self.key(step)))

    def _fork(self, path: Outcome) -> Markup:
        top, height = self.rows(path)
        ends = (first - top + count / 2 for first, count in map(self.rows, self.onward(path)))
        lines = "".join(f"M0 {height / 2}L1 {end}" for end in ends)
        return FORK.format(height, Markup('<path d="{}"/>').format(lines))


class Tree(Branching):
    title, task = _("Tree"), _("Fill in the tree.")
    steps = (
        _("For each branch, think what there is to draw from at that point."),
        MULTIPLY,
        _("Add the paths that give what you want."),
    )

    def build(self) -> None:
        story = self.story
        for stage in range(story.depth):
            for path in self.paths(stage):
                self.cells |= {self.key(step): self._branch(step) for step in self.onward(path)}
                *others, last = map(self.key, self.onward(path))
                self.relations.append(Relation(last, others, the_rest_of_one, ADD_TO_ONE))
        for path, chance in story.experiment.outcomes.items():
            along = [self.key(path[: n + 1]) for n in range(story.depth)]
            if story.depth > 1:
                event, key = story.path_event(path), f"path {along[-1]}"
                mistakes = {added([self.cells[step].value for step in along]): advice.ADDED_ALONG}
                name = _("The whole path {path}", path=event.name)
                self.cells[key] = Cell(
                    name, chance, event, story.chance_written(chance), mistakes=mistakes
                )
                self.relations.append(Relation(key, along, _product, MULTIPLY))
            self.parts.append(key if story.depth > 1 else along[-1])

    def _branch(self, step: Outcome) -> Cell:
        story, before = self.story, step[:-1]
        event = story.result_event(len(before), step[-1])
        given = story.path_event(before) if before else None
        name = _("{event}, after {before}", event=event.name, before=given.name) if given else None
        chance = story.experiment.branches(*before)[step[-1]]
        return Cell(
            name or event.name,
            chance,
            event,
            story.branch_written(step),
            given,
            _drawing_mistakes(story, step),
        )

    def usual_blanks(self) -> list[str]:
        """All but the first branch, which shows how the others are written."""
        return list(self.cells)[1:]

    def drawn(self, slot: Slot) -> Markup:
        depth, pieces = self.story.depth, list(self.stages(slot, 1, name_first=False))
        if depth > 1:
            pieces.append(AT.format("rx-stage-title", 1, 3 * depth + 1, 1, 1, _("Whole path")))
            for path, key in zip(self.paths(depth), self.parts, strict=True):
                pieces.append(self.placed("rx-path", path, 3 * depth + 1, slot(key)))
        tree = Markup('<div class="rx-tree" style="--stages: {}">{}</div>')
        return tree.format(depth, Markup().join(pieces))


def _product(chances: Sequence[Fraction]) -> Fraction:
    return Fraction(prod(chances))


def _drawing_mistakes(story: Story, step: Outcome) -> dict[Number, Text]:
    """What students write when they forget that a thing has left the bag."""
    before, result = step[:-1], step[-1]
    if not story.was_taken_out(before):
        return {}
    full, left = story.put_back(before), story.experiment.weights[before]
    all_of_them, all_left = sum(full.values()), sum(left.values())
    return {
        left[result] / all_of_them: _("There are fewer to draw from now. Count all that are left."),
        full[result] / all_left: _(
            "One of this kind has been taken out. Count those that are left."
        ),
        full[result] / all_of_them: advice.NOT_TAKEN_OUT,
    }


class FrequencyTree(Branching):
    title, task = _("Frequency tree"), _("Fill in the frequency tree.")
    steps = (
        _("Begin with the total, and split it between the first branches."),
        _("Split each of those counts again, by its own shares."),
        FROM_THE_DIAGRAM,
    )

    def build(self) -> None:
        story = self.story
        self.cells[self.key(())] = self.count_cell(EVERYTHING)
        for stage in range(story.depth):
            for path in self.paths(stage):
                steps, whole = self.onward(path), self.key(path)
                self.relations.append(Relation(whole, [*map(self.key, steps)], added, SPLITS))
                for step in steps:
                    share = story.experiment.branches(*path)[step[-1]]
                    mistakes = {
                        100 * share: _("That is the percentage. Work out how many that is."),
                        story.counted * share: SHARE_OF_PARENT,
                    }
                    self.cells[self.key(step)] = self.count_cell(story.path_event(step), mistakes)
                    scaled = partial(_scaled, share)
                    self.relations.append(
                        Relation(self.key(step), [whole], scaled, SHARE_OF_PARENT)
                    )
        self.parts = [*map(self.key, self.paths(story.depth))]

    def usual_blanks(self) -> list[str]:
        return list(self.cells)[1:]

    def drawn(self, slot: Slot) -> Markup:
        pieces = [self.placed("rx-root", (), 1, slot(self.key(())))]
        pieces += self.stages(slot, 2, name_first=True)
        tree = Markup('<div class="rx-tree rx-counts" style="--stages: {}">{}</div>')
        return tree.format(self.story.depth, Markup().join(pieces))


def _scaled(share: Fraction, counts: Sequence[Fraction]) -> Fraction:
    return share * counts[0]
