"""Questions on counting: one choice after another, in order, and in any order."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import comb, perm, prod

from rules_explorer.course.bank.generator import Setting, themed
from rules_explorer.course.model import advice
from rules_explorer.course.model.answers import Unit
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.numbers import Number
from rules_explorer.course.model.prose import Words, maths
from rules_kernel.fields import whole_number
from rules_kernel.text import Text, _

ADDED_CHOICES = _("Each first choice goes with every next one, so multiply. You have added.")
NO_REPEATS = _("That lets one thing be used twice. After each choice, one fewer is left.")
ORDER_MATTERS = _("That leaves out the order, and here the order matters.")
ORDER_DOES_NOT = _("That counts each choice once for every order. Divide by the orders.")
MIXED_ORDER = _("You counted the order below the line, and not above it. Do the same in both.")
EACH_PLACE = _("How many choices are there for the first place, and for the next?")
DIVIDE_BY_ORDERS = _("Divide by the number of orders in which the same ones can come.")

ONE_OF_EACH = (
    _(
        "Your rack has {first} red tiles, {second} blue tiles and {third} black tiles, all "
        "different. In how many ways can you pick one tile of each colour?"
    ),
    _(
        "Three spinners have {first}, {second} and {third} sectors, each with a different picture. "
        "You spin all three. How many different outcomes are there?"
    ),
    _(
        "A survey has three questions, with {first}, {second} and {third} answers to choose from. "
        "In how many ways can it be filled in, with one answer to each?"
    ),
)
IN_ORDER = (
    _("You have {n} different tiles. In how many ways can you lay {k} of them in a row?"),
    _(
        "{n} runners are in a race, with no ties. In how many ways can the first {k} places be "
        "filled?"
    ),
    _("A survey lists {n} sports. You rank your best {k}, in order. How many rankings are there?"),
)
IN_ANY_ORDER = (
    _("You are dealt {k} cards from {n} different cards. How many different hands are there?"),
    _("A survey will ask {k} students from a group of {n}. In how many ways can they be chosen?"),
    _("It will rain on exactly {k} of the next {n} days. In how many ways can those days fall?"),
)
ALL_MARKED = (
    _(
        "You are dealt {k} cards from {n}, of which {marked} are red. What is the chance that all "
        "your cards are red?"
    ),
    _(
        "A survey picks {k} students at random from {n}, of whom {marked} wear glasses. What is "
        "the chance that all who are picked wear glasses?"
    ),
    _(
        "A clinic retests {k} samples, picked at random from {n}, of which {marked} are positive. "
        "What is the chance that all that it picks are positive?"
    ),
)


def falling(n: int, k: int) -> str:
    return " × ".join(str(n - step) for step in range(k))


def how_many(
    id: str,
    question: Text,
    answer: int,
    working: str,
    hints: Sequence[Words],
    mistakes: Mapping[Number, Words],
) -> Exercise:
    return Exercise(
        id,
        question,
        answer=answer,
        working=maths(working),
        hints=hints,
        mistakes=mistakes,
        places=0,
        unit=Unit.AMOUNT,
    )


def one_of_each(id: str, question: Text, counts: Sequence[int]) -> Exercise:
    hints = [_("How many ways are there for each choice?"), _("Multiply them.")]
    working = " × ".join(map(str, counts))
    return how_many(id, question, prod(counts), working, hints, {sum(counts): ADDED_CHOICES})


def in_order(id: str, question: Text, n: int, k: int) -> Exercise:
    mistakes = advice.by_number((n**k, NO_REPEATS), (comb(n, k), ORDER_MATTERS))
    hints = [EACH_PLACE, _("Multiply them.")]
    return how_many(id, question.fill(n=n, k=k), perm(n, k), falling(n, k), hints, mistakes)


def in_any_order(id: str, question: Text, n: int, k: int) -> Exercise:
    working = f"({falling(n, k)}) ÷ ({falling(k, k)})"
    hints = [_("First count them as if the order mattered."), DIVIDE_BY_ORDERS]
    mistakes: dict[Number, Words] = {perm(n, k): ORDER_DOES_NOT}
    if k > 2:
        told = _("{k} things can come in {orders} orders.", k=k, orders=falling(k, k))
        mistakes[perm(n, k) // k] = told
    return how_many(id, question.fill(n=n, k=k), comb(n, k), working, hints, mistakes)


def all_marked(id: str, question: Text, n: int, marked: int, k: int) -> Exercise:
    return Exercise(
        id,
        question.fill(n=n, marked=marked, k=k),
        answer=Fraction(comb(marked, k), comb(n, k)),
        working=_(
            "{fitting} of the {choices} choices fit: {sum}.",
            fitting=comb(marked, k),
            choices=comb(n, k),
            sum=f"C({marked}, {k}) ÷ C({n}, {k})",
        ),
        hints=[_("Count the choices that fit, in any order."), _("Divide by all the choices.")],
        mistakes=advice.by_number(
            (Fraction(marked, n) ** k, NO_REPEATS),
            (Fraction(comb(marked, k), perm(n, k)), MIXED_ORDER),
        ),
    )


def _all_marked(id: str, theme: int, n: int, marked: int, k: int) -> Exercise:
    whole_number(marked, MARKED.label, k, n - 1)
    return all_marked(id, ALL_MARKED[theme - 1], n, marked, k)


CHOICES = Setting(_("Choices"), range(2, 14), range(2, 8))
THINGS = Setting(_("To choose from"), range(6, 53), range(6, 13))
CHOSEN = Setting(_("Chosen"), range(2, 6), range(2, 5))
MARKED = Setting(_("That fit"), range(2, 52), range(4, 8))
GENERATORS = {
    "product rule": themed(
        11,
        _("One choice after another"),
        lambda id, theme, **n: one_of_each(id, ONE_OF_EACH[theme - 1].fill(**n), [*n.values()]),
        first=CHOICES,
        second=CHOICES,
        third=CHOICES,
    ),
    "in order": themed(
        11,
        _("Choosing in order"),
        lambda id, theme, n, k: in_order(id, IN_ORDER[theme - 1], n, k),
        n=THINGS,
        k=CHOSEN,
    ),
    "in any order": themed(
        11,
        _("Choosing in any order"),
        lambda id, theme, n, k: in_any_order(id, IN_ANY_ORDER[theme - 1], n, k),
        n=THINGS,
        k=CHOSEN,
    ),
    "whole hand": themed(
        11, _("A chance by counting choices"), _all_marked, n=THINGS, marked=MARKED, k=CHOSEN
    ),
}
