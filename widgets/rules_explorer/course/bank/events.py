"""Questions on two draws, two spins and two events. Each is asked of an experiment."""

from fractions import Fraction
from operator import add
from typing import NamedTuple

import rules_kernel as rk
from rules_explorer.course.bank.generator import Setting, sentences, themed
from rules_explorer.course.content.stories import FIRST, SECOND, two_draws, two_traits
from rules_explorer.course.model.answers import Unit
from rules_explorer.course.model.diagrams.grid import Grid
from rules_explorer.course.model.diagrams.story import Event, Story, written
from rules_explorer.course.model.diagrams.trees import FrequencyTree, Tree
from rules_explorer.course.model.diagrams.two_events import TwoWayTable, Venn
from rules_explorer.course.model.kinds.chance import chance_of
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.fill_in import FillIn, fill_in
from rules_explorer.course.model.prose import maths
from rules_kernel import RulesError
from rules_kernel.fields import whole_number
from rules_kernel.text import Text, _

CHANCE = _("What is the chance that {this}?")
CHANCE_GIVEN = _("Given that {given}, what is the chance that {this}?")
INDEPENDENCE_HINTS = (
    _("For independent events, multiply the two chances to get the chance of both."),
    _("Multiply that chance by the total."),
)


class Bag(NamedTuple):
    told: Text
    kinds: tuple[Text, Text]
    both_first: Text
    one_each: Text


BAGS = (
    Bag(
        _("An oven holds {one} safe coals and {other} devils. You draw two, and keep them out."),
        (_("safe"), _("devil")),
        _("both coals are safe"),
        _("exactly one of them is a devil"),
    ),
    Bag(
        _(
            "A drawer holds {one} black socks and {other} white socks. You take two without "
            "looking."
        ),
        (_("black"), _("white")),
        _("both socks are black"),
        _("the two socks differ in colour"),
    ),
    Bag(
        _(
            "In a survey, {one} students say that they walk to school, and {other} take the bus. "
            "Two of them are picked at random."
        ),
        (_("walks"), _("bus")),
        _("both of them walk"),
        _("exactly one of them walks"),
    ),
)


def _drawing(theme: int, one: int, other: int) -> tuple[Bag, Text, Story]:
    bag = BAGS[theme - 1]
    return bag, bag.told.fill(one=one, other=other), two_draws((one, other), bag.kinds)


def tree(id: str, **numbers: int) -> FillIn:
    bag, told, story = _drawing(**numbers)
    diagram = Tree(story, Event(_("one of each"), lambda first, second: first != second))
    return fill_in(id, sentences(told, Tree.task, CHANCE.fill(this=bag.one_each)), diagram)


def both_first(id: str, **numbers: int) -> Exercise:
    bag, told, story = _drawing(**numbers)
    event = story.path_event(next(iter(story.experiment.outcomes)))
    return chance_of(id, sentences(told, CHANCE.fill(this=bag.both_first)), story, event)


PAIRS = (
    _(
        "One pile has the red tiles 1 to {first}, and another has the blue tiles 1 to {second}. "
        "You draw one tile from each, and add their numbers."
    ),
    _(
        "You roll two fair dice, and add the scores. One has {first} faces, and the other has "
        "{second}."
    ),
    _(
        "Two fair spinners are numbered 1 to {first} and 1 to {second}. You spin both, and add "
        "the two scores."
    ),
)


def _adding(theme: int, first: int, second: int, least: int) -> tuple[Text, Story, Event]:
    whole_number(least, TWO_DICE["least"].label, 3, first + second)
    story = Story(
        rk.experiment(range(1, first + 1), range(1, second + 1)), (FIRST, SECOND), value=add
    )
    event = Event(_("{least} or more", least=least), lambda one, other: one + other >= least)
    return PAIRS[theme - 1].fill(first=first, second=second), story, event


def _total_is(event: Event) -> Text:
    return CHANCE.fill(this=_("the total is {total}", total=event.name))


def grid(id: str, **numbers: int) -> FillIn:
    told, story, event = _adding(**numbers)
    return fill_in(id, sentences(told, Grid.task, _total_is(event)), Grid(story, event))


def grid_chance(id: str, **numbers: int) -> Exercise:
    told, story, event = _adding(**numbers)
    hints = [_("Draw a grid of all the totals."), *Grid.steps[1:]]
    return chance_of(id, sentences(told, _total_is(event)), story, event, hints=hints)


def fair(id: str, **numbers: int) -> Exercise:
    told, story, event = _adding(**numbers)
    hers, squares = story.count(event), story.counted
    asked = _(
        "Ana goes first if the total is {total}, and otherwise Ben does. How many of the equally "
        "likely pairs must change sides to make this fair?",
        total=event.name,
    )
    return Exercise(
        id,
        sentences(told, asked),
        answer=abs(hers - Fraction(squares, 2)),
        working=_(
            "Ana has {hers} of the {squares} pairs, and a fair share is {half}.",
            hers=written(hers),
            squares=squares,
            half=written(Fraction(squares, 2)),
        ),
        hints=[
            _("Draw a grid of all the totals."),
            _("A fair way gives each of them half the grid."),
        ],
        mistakes={
            abs(2 * hers - squares): _("That is the gap between them. Moving half closes it.")
        },
        places=0,
        unit=Unit.AMOUNT,
    )


class Traits(NamedTuple):
    told: Text
    both: Text
    picked: Text
    names: tuple[Text, Text, Text, Text]  # of one event, its opposite, the other, and its opposite
    clauses: tuple[Text, Text]


TRAITS = (
    Traits(
        _(
            "In {total} games of Rummikub, Ana began with a joker {one} times, and won {other} "
            "times."
        ),
        _("In {both} games she did both."),
        _("One of the games is picked at random."),
        (_("joker"), _("no joker"), _("won"), _("lost")),
        (_("she began with a joker"), _("she won")),
    ),
    Traits(
        _("In a survey of {total} homes, {one} have a cat, and {other} have a dog."),
        _("{both} homes have both."),
        _("One of the homes is picked at random."),
        (_("cat"), _("no cat"), _("dog"), _("no dog")),
        (_("it has a cat"), _("it has a dog")),
    ),
    Traits(
        _("In {total} school days, it rained on {one} days, and the bus was late on {other}."),
        _("On {both} days, both happened."),
        _("One of the days is picked at random."),
        (_("rain"), _("dry"), _("late"), _("on time")),
        (_("it rained"), _("the bus was late")),
    ),
)


class Surveyed:
    """A count of two events, with the sentences that tell of it."""

    def __init__(self, theme: int, both: int, first: int, second: int, neither: int) -> None:
        if first == second:  # which would hide the commonest mistake, of swapping the two
            raise RulesError(_("the two events must have different counts; change one."))
        traits = TRAITS[theme - 1]
        self.story = two_traits((both, first, second, neither), traits.names)
        self.one, self.other = self.story.events
        self.totals = traits.told.fill(
            total=self.story.total, one=both + first, other=both + second
        )
        self.told = sentences(self.totals, traits.both.fill(both=both))
        one, other = traits.clauses
        self.either = sentences(
            traits.picked, CHANCE.fill(this=_("{one}, or {other}, or both", one=one, other=other))
        )
        self.given = sentences(traits.picked, CHANCE_GIVEN.fill(given=one, this=other))


def venn(id: str, **numbers: int) -> FillIn:
    it = Surveyed(**numbers)
    diagram = Venn(it.story, it.one.either(it.other))
    return fill_in(id, sentences(it.told, Venn.task, it.either), diagram)


def two_way(id: str, **numbers: int) -> FillIn:
    it = Surveyed(**numbers)
    diagram = TwoWayTable(it.story, it.other, it.one)
    return fill_in(id, sentences(it.told, TwoWayTable.task, it.given), diagram)


def either(id: str, **numbers: int) -> Exercise:
    it = Surveyed(**numbers)
    hints = [_("Add the two counts."), _("Take away those that you have now counted twice.")]
    event = it.one.either(it.other)
    return chance_of(id, sentences(it.told, it.either), it.story, event, hints=hints)


def given(id: str, **numbers: int) -> Exercise:
    it = Surveyed(**numbers)
    return chance_of(id, sentences(it.told, it.given), it.story, it.other, it.one)


def if_independent(id: str, **numbers: int) -> Exercise:
    it = Surveyed(**numbers)
    one, other, total = it.story.count(it.one), it.story.count(it.other), it.story.counted
    asked = _("If the two events were independent, how many would you expect to have both?")
    return Exercise(
        id,
        sentences(it.totals, asked),
        answer=one * other / total,
        working=maths(f"{one}/{total} × {other}/{total} × {total}"),
        hints=INDEPENDENCE_HINTS,
        mistakes={one + other: _("For “and”, multiply the chances. You have added the counts.")},
        places=1,
        unit=Unit.COUNT,
        whole=total,
    )


class Clue(NamedTuple):
    told: Text
    names: tuple[Text, Text, Text, Text]
    clauses: tuple[Text, Text]  # the cause, and the clue


CLUES = (
    Clue(
        _(
            "Suppose that Dara holds a penalty card in {prior}% of deals. She grins in {if_so}% of "
            "those deals, and in {if_not}% of the others."
        ),
        (_("penalty"), _("none"), _("grin"), _("no grin")),
        (_("she holds a penalty card"), _("she grins")),
    ),
    Clue(
        _(
            "Suppose that {prior}% of people have an illness. A test is positive for {if_so}% of "
            "those who are ill, and for {if_not}% of those who are well."
        ),
        (_("ill"), _("well"), _("positive"), _("negative")),
        (_("the person is ill"), _("the test is positive")),
    ),
    Clue(
        _(
            "Suppose that a storm comes on {prior}% of days. There is a warning on {if_so}% of "
            "the stormy days, and on {if_not}% of the calm days."
        ),
        (_("storm"), _("calm"), _("warning"), _("none")),
        (_("a storm comes"), _("there is a warning")),
    ),
)
IMAGINED = 1000


def _clue(theme: int, prior: int, if_so: int, if_not: int) -> tuple[Text, Text, Story]:
    clue = CLUES[theme - 1]
    rates = (if_so, 100 - if_so), (if_not, 100 - if_not)
    shares = zip((prior, 100 - prior), rates, strict=True)
    counts = [Fraction(IMAGINED * share * rate, 100**2) for share, pair in shares for rate in pair]
    asked = CHANCE_GIVEN.fill(this=clue.clauses[0], given=clue.clauses[1])
    told = clue.told.fill(prior=prior, if_so=if_so, if_not=if_not)
    return told, asked, two_traits([int(count) for count in counts], clue.names)


def frequency_tree(id: str, **numbers: int) -> FillIn:
    told, asked, story = _clue(**numbers)
    diagram = FrequencyTree(story, *story.events)
    return fill_in(id, sentences(told, FrequencyTree.task, asked), diagram)


def after_a_clue(id: str, **numbers: int) -> Exercise:
    told, asked, story = _clue(**numbers)
    hints = [
        _("Imagine {total} cases, and split them as a frequency tree does.", total=IMAGINED),
        _("Of all the cases with the clue, what share have the cause?"),
    ]
    cause, clue = story.events
    return chance_of(id, sentences(told, asked), story, cause, clue, hints)


TWO_KINDS = {
    "one": Setting(_("Of the first kind"), range(2, 51), range(3, 8)),
    "other": Setting(_("Of the second kind"), range(2, 51), range(2, 6)),
}
TWO_DICE = {
    "first": Setting(_("Faces of the first"), range(4, 13, 2), range(4, 7, 2)),
    "second": Setting(_("Faces of the second"), range(4, 7, 2), range(4, 7, 2)),
    "least": Setting(_("Least total"), range(3, 19), range(4, 11)),
}
REGIONS = {
    "both": Setting(_("Both"), range(2, 501), range(2, 10)),
    "first": Setting(_("Only the first"), range(1, 501), range(3, 16)),
    "second": Setting(_("Only the second"), range(1, 501), range(3, 16)),
    "neither": Setting(_("Neither"), range(1, 501), range(4, 21)),
}
RATES = {
    "prior": Setting(_("The cause (%)"), range(1, 100), range(2, 31, 2)),
    "if_so": Setting(_("The clue, with the cause (%)"), range(10, 91, 10), range(70, 91, 10)),
    "if_not": Setting(_("The clue, without it (%)"), range(10, 91, 10), range(10, 31, 10)),
}
GENERATORS = {
    "tree": themed(2, _("A tree to fill in"), tree, **TWO_KINDS),
    "two draws": themed(2, _("Two draws of one kind"), both_first, **TWO_KINDS),
    "frequency tree": themed(10, _("A frequency tree to fill in"), frequency_tree, **RATES),
    "after a clue": themed(5, _("A cause, after a clue"), after_a_clue, **RATES),
    "grid": themed(9, _("A grid to fill in"), grid, **TWO_DICE),
    "grid chance": themed(9, _("A chance from a grid"), grid_chance, **TWO_DICE),
    "fair": themed(9, _("Making a choice fair"), fair, **TWO_DICE),
    "venn": themed(9, _("A Venn diagram to fill in"), venn, **REGIONS),
    "either": themed(9, _("One event or another"), either, **REGIONS),
    "two-way table": themed(10, _("A two-way table to fill in"), two_way, **REGIONS),
    "given": themed(10, _("One event, given another"), given, **REGIONS),
    "if independent": themed(10, _("What independence would give"), if_independent, **REGIONS),
}
