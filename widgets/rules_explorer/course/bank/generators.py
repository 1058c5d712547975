"""The bank's generators, the numbers that each takes, and how a seed chooses them.

Homework is marked from its seed, so a generator's numbers and their ranges must never change.
"""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from hashlib import sha256
from itertools import count

from rules_explorer.course.bank import counting, events, fire, others, tries, values
from rules_explorer.course.bank.generator import THEME, Generator, Setting
from rules_explorer.course.bank.skills import SKILLS, skill_practised_by
from rules_explorer.course.model.file_form import ID_NUMBER, Data, FileForm, in_key, needed
from rules_explorer.course.model.ids import parse_id
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.personal import Personal
from rules_explorer.course.model.numbers import CHANCE_PLACES, places_for, rounded
from rules_explorer.course.model.question import Question
from rules_kernel import RulesError, fields
from rules_kernel.fields import table, whole_number
from rules_kernel.spelling import pick, plain
from rules_kernel.text import Text, _


def _oven(fifties: int, twenties: int, tens: int, devils: int) -> dict[str, int]:
    return {"50": fifties, "20": twenties, "10": tens, "devil": devils}


def _at_most(label: Text, number: int, most: int) -> None:
    whole_number(number, label, 1, max(1, most))


def _given_draws(id: str, safe: int, devils: int, gone: int) -> Exercise:
    _at_most(GONE.label, gone, safe)
    return fire.given_draws(id, safe, devils, gone)


def _hidden_red(id: str, hand: int, reds: int, players: int) -> Exercise:
    _at_most(REDS.label, reds, hand * (players - 1))
    return others.hidden_red(id, hand, reds, players)


def _by_luck(id: str, wins: int, games: int) -> Exercise:
    _at_most(_("Wins"), wins, games)
    return others.by_luck(id, wins, games)


def _margin(id: str, percent: int, games: int) -> Exercise:
    return others.margin(id, percent * games // 100, games)


DEVILS = Setting(_("Devils"), range(2, 26), range(2, 10))
SAFE = Setting(_("Safe coals"), range(2, 76), range(5, 25))
OVEN = {
    **{
        name: Setting(_("Coals worth {worth}", worth=worth), range(1, 26), range(2, 10))
        for name, worth in (("fifties", 50), ("twenties", 20), ("tens", 10))
    },
    "devils": DEVILS,
}
GONE = Setting(_("Coals drawn"), range(2, 76), range(2, 5))
REDS = Setting(_("Red cards"), range(2, 13), range(2, 5))
CHANCE = Setting(_("Chance (%)"), range(1, 100), range(12, 80))
BET = {"bet": Setting(_("Bet"), range(10, 1001, 10), range(100, 501, 100)), "percent": CHANCE}
SALE = {
    "card": Setting(_("Your property"), range(1, 31), range(9, 30)),
    "rivals": Setting(_("Rivals"), range(2, 6), range(2, 6)),
}
MOST_UNLIKE = 20  # every generator can draw more different questions than this
GENERATORS = {
    "safe coal": Generator(
        1, _("The chance of a safe coal"), lambda id, **n: fire.safe_coal(id, _oven(**n)), OVEN
    ),
    "expected devils": Generator(
        1,
        _("How many devils to expect"),
        fire.expected_devils,
        {
            "safe": SAFE,
            "devils": DEVILS,
            "draws": Setting(_("Draws"), range(2, 10_001), range(40, 401, 20)),
        },
    ),
    "both safe": Generator(
        2, _("Two safe coals in a row"), fire.both_safe, {"safe": SAFE, "devils": DEVILS}
    ),
    "given draws": Generator(
        2,
        _("A devil, given the draws so far"),
        _given_draws,
        {"safe": SAFE, "devils": DEVILS, "gone": GONE},
    ),
    "coal value": Generator(
        3, _("The expected value of a coal"), lambda id, **n: fire.coal_value(id, _oven(**n)), OVEN
    ),
    "one more": Generator(
        3,
        _("The expected haul after one more coal"),
        lambda id, haul, **n: fire.one_more(id, haul, _oven(**n)),
        {"haul": Setting(_("Haul"), range(10, 1001, 5), range(30, 201, 10)), **OVEN},
    ),
    "when to stop": Generator(
        3, _("When to stop"), lambda id, **n: fire.when_to_stop(id, _oven(**n)), OVEN
    ),
    "at least one": Generator(
        4,
        _("At least one success"),
        lambda id, players, percent: fire.at_least_one(id, players, Fraction(percent, 100)),
        {
            "players": Setting(_("Players"), range(2, 7), range(2, 6)),
            "percent": CHANCE._replace(drawn=range(10, 60)),
        },
    ),
    "bet gain": Generator(
        4,
        _("A bet's expected gain"),
        lambda id, bet, percent: fire.bet_gain(id, bet, Fraction(percent, 100)),
        BET,
    ),
    "spread": Generator(
        4,
        _("A bet's standard deviation"),
        lambda id, bet, percent: fire.spread(id, bet, Fraction(percent, 100)),
        BET,
    ),
    "hidden red": Generator(
        5,
        _("A hidden card, after a clue"),
        _hidden_red,
        {
            "hand": Setting(_("Cards in a hand"), range(2, 7), range(2, 5)),
            "reds": REDS,
            "players": Setting(_("Rivals"), range(3, 7), range(4, 7)),
        },
    ),
    "bayes": Generator(
        5,
        _("Bayes' rule"),
        others.bayes,
        {
            "prior": Setting(_("Holds one (%)"), range(1, 100), range(10, 41, 5)),
            "if_so": Setting(_("Grins with one (%)"), range(1, 101), range(60, 100, 5)),
            "if_not": Setting(_("Grins without (%)"), range(1, 101), range(10, 41, 10)),
        },
    ),
    "beats all": Generator(6, _("The chance of ranking first"), others.beats_all, SALE),
    "expected rank": Generator(6, _("The expected rank"), others.expected_rank, SALE),
    "by luck": Generator(
        7,
        _("A p-value"),
        _by_luck,
        {
            "wins": Setting(_("Wins"), range(1, 21), range(4, 11)),
            "games": Setting(_("Games"), range(3, 21), range(6, 14)),
        },
    ),
    "margin": Generator(
        7,
        _("A margin of error"),
        _margin,
        {
            "percent": Setting(_("Games won (%)"), range(10, 91), range(30, 76)),
            "games": Setting(_("Games"), range(100, 5001, 100), range(100, 901, 100)),
        },
    ),
    **values.GENERATORS,
    **events.GENERATORS,
    **tries.GENERATORS,
    **counting.GENERATORS,
}


def _made(id: str, name: str, numbers: Mapping[str, int]) -> Question:
    """Make a question. Three places of a small chance count too, as version 0.3 asked so."""
    made = replace(GENERATORS[name].make(id, **numbers), like=name)
    if "theme" in numbers or not (isinstance(made, Exercise) and made.is_chance):
        return made
    is_small = places_for(made.answer, 0) > CHANCE_PLACES
    if is_small and (rough := rounded(made.answer, CHANCE_PLACES)):
        return replace(made, carried=[*made.carried, rough])
    return made


def with_numbers(id: str, name: str, numbers: object) -> Question:
    generator = GENERATORS[name]
    given = table(numbers, generator.numbers, "numbers")
    for key, (_label, allowed, _drawn) in generator.numbers.items():
        whole_number(given.get(key), f"numbers.{key}", allowed[0], allowed[-1], allowed.step)
    made = _made(id, name, {key: given[key] for key in generator.numbers})
    if isinstance(made, Exercise):
        # Always to three places, since this decides which numbers a seed gets.
        checked = replace(made, places=CHANCE_PLACES) if made.is_chance else made
        if not checked.is_fair():
            told = _("with these numbers a usual mistake gives the right answer; change one.")
            raise RulesError(told)
    return made


def _tries(name: str, seed: str) -> Iterator[dict[str, int]]:
    """Draw numbers by a hash, since `random` may differ in another version of Python."""
    for attempt in count():
        numbers = {}
        for key, setting in GENERATORS[name].numbers.items():
            digest = sha256(f"{seed}/{name}/{key}/{attempt}".encode(errors="replace")).digest()
            numbers[key] = setting.drawn[int.from_bytes(digest[:8]) % len(setting.drawn)]
        yield numbers


@lru_cache(maxsize=4096)
def numbers_for(
    name: str, seed: str, avoiding: frozenset[str] = frozenset(), theme: int = 0
) -> Mapping[str, int]:
    """Choose a seed's numbers. `avoiding` holds the words of questions that they must not give."""

    def is_usable(numbers: Mapping[str, int]) -> bool:
        try:
            made = with_numbers("", name, numbers)
        except RulesError:
            return False
        return not made.is_trivial and str(made.question) not in avoiding

    chosen = {"theme": theme} if theme and "theme" in GENERATORS[name].numbers else {}
    return next(filter(is_usable, (numbers | chosen for numbers in _tries(name, seed))))


def drawn(id: str, name: str, seed: str, unlike: Sequence[str] = (), theme: int = 0) -> Question:
    """The question that a seed gives. It differs from those with the ids in `unlike`.

    Each of those is taken to differ from the ones before it in the same way.
    """
    asked = frozenset[str]()
    for each in *unlike, id:
        question = _made(each, name, numbers_for(name, f"{seed}/{each}", asked, theme))
        asked |= {str(question.question)}
    return question


def another_like(name: str, seed: str, number: int) -> Question:
    """A student's first, second or later practice. It goes round the themes, to leave the games."""
    if "theme" not in GENERATORS[name].numbers and number % len(THEME.drawn) != 1:
        name = SKILLS[skill_practised_by(name)].generators[0]
    theme = THEME.drawn[(number - 1) % len(THEME.drawn)]
    return drawn(f"practice {number}", name, seed, theme=theme)


def _read(id: str, data: Data) -> Question:
    with in_key("bank"):
        name = pick(needed(data, "bank"), GENERATORS, "bank")
    if "numbers" not in data:
        with in_key("unlike"):
            unlike = [
                plain(str(other)) for other in fields.listed(data.get("unlike", []), "unlike")
            ]
            if len(unlike) > MOST_UNLIKE:
                reason = _("a question can be made to differ from at most {most} of its kind.")
                raise RulesError(reason.fill(most=MOST_UNLIKE))
            if bad := [other for other in unlike if not re.fullmatch(f"q{ID_NUMBER}", other)]:
                raise fields.wrong("unlike", _("a list of ids, such as [“q3”]"), bad[0])
        number = parse_id(id).lesson
        draw = partial(drawn, id, name, unlike=[number + q for q in unlike])
        return Personal(id, draw=draw, skill=skill_practised_by(name))
    with in_key("numbers"):
        return replace(with_numbers(id, name, data["numbers"]), skill=skill_practised_by(name))


FILE_FORM = FileForm("bank", _("From the bank"), 5, _read, (), ["bank", "numbers", "unlike"])
