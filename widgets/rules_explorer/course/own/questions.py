"""A teacher's questions, from the plain data of her file."""

import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from rules_explorer.course.bank import kinds
from rules_explorer.course.model.answers import GAIN, LOSS, Sense, Unit, read_answer
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.explain import Explain
from rules_explorer.course.model.kinds.personal import Personal
from rules_explorer.course.model.kinds.pick import Pick
from rules_explorer.course.model.kinds.position import Position
from rules_explorer.course.model.numbers import places_for, read_number
from rules_explorer.course.model.question import Question
from rules_explorer.course.own.places import in_key
from rules_kernel import CHANCE, RulesError, fields
from rules_kernel.spelling import pick, plain, quoted
from rules_kernel.text import _

LONGEST_TEXT, MOST_ITEMS, MOST_PLACES = 5_000, 8, 6
LARGEST_ANSWER, USUAL_PLACES = 10**12, 2
UNITS = {
    "chance": _("A chance: 25% is 0.25"),
    "points": _("Points or per cent: 25% is 25"),
    "count": _("A count: 1 out of 4 is 1"),
    "amount": _("An amount, such as chips"),
}
ASKS_FOR_A_COUNT = re.compile(r"(?s)^(?!.*(?:per ?cent|%|point|درصد|امتیاز)).*\b(?:how many|چند)\b")
ASKS_FOR_A_CHANCE = re.compile("chance|probab|likel|احتمال|شانس")
ASKS_FOR_A_SPREAD = re.compile("margin|deviation|standard error|±|حاشیه|انحراف")
ID_NUMBER = "[1-9][0-9]{0,3}"
Data = Mapping[str, Any]


def keys_of(given: object, known: Iterable[str], place: str) -> dict[str, Any]:
    for key in given if isinstance(given, Mapping) else ():
        with in_key(key):
            pick(key, known, place)
    return fields.table(given, known, place)


def needed(data: Data, key: str) -> Any:
    if data.get(key, "") == "":
        raise RulesError(_("the {column} is missing.", column=key))
    return data[key]


def text_at(data: Data, key: str, is_needed: bool = True) -> str:
    with in_key(key):
        return _text(needed(data, key), key) if is_needed or data.get(key) else ""


def _text(value: object, key: str) -> str:
    if not isinstance(value, str) or not value.strip() or len(value) > LONGEST_TEXT:
        raise fields.wrong(key, _("text of 1 to {most} characters", most=LONGEST_TEXT), value)
    return value.strip()


def _texts(data: Data, key: str, fewest: int = 0) -> list[str]:
    with in_key(key):
        items = fields.listed(data.get(key, []), key)
        if not fewest <= len(items) <= MOST_ITEMS:
            wanted = _("a list of {low} to {high} entries", low=fewest, high=MOST_ITEMS)
            raise fields.wrong(key, wanted, items)
        return [_text(str(item) if type(item) in (int, float) else item, key) for item in items]


def _number(value: object, key: str, unit: Unit, sense: Sense) -> Fraction:
    is_exact = type(value) in (int, float) and abs(value) < LARGEST_ANSWER  # type: ignore[arg-type]
    number = Fraction(str(value)) if is_exact else None
    if isinstance(value, str):
        read_number(value)  # which refuses 1,270, as it may mean two numbers
        number = next(iter(read_answer(value).meant(unit, sense).numbers), None)
    if number is None or abs(number) >= LARGEST_ANSWER:
        raise fields.wrong(key, _("a number, such as 42, 0.25 or “3/16”"), value)
    return number


def _sense_of(ask: str) -> Sense:
    """By the words of its last question."""
    asked = (re.findall(r"[^.!?؟\n]*[?؟]", ask) or [ask])[-1].casefold()
    if ASKS_FOR_A_SPREAD.search(ask.casefold()):
        return Sense.SPREAD
    is_loss = re.search(rf"\b(?:{LOSS})\b", asked) and not re.search(rf"\b(?:{GAIN})\b", asked)
    return Sense.LOSS if is_loss else Sense.GAIN


def _unit_of(ask: str, answer: Fraction, has_places: bool) -> Unit:
    """For a question that names no unit. In doubt it stays unstated, which is the most lenient."""
    if 0 < answer < 1 and not has_places:
        return Unit.CHANCE
    if ASKS_FOR_A_COUNT.search(ask):
        return Unit.COUNT
    return Unit.CHANCE if 0 < answer < 1 and ASKS_FOR_A_CHANCE.search(ask) else Unit.UNSTATED


def _exercise(id: str, data: Data) -> Exercise:
    ask = text_at(data, "ask")
    with in_key("unit"):
        unit = Unit(pick(data["unit"], UNITS, "unit")) if "unit" in data else Unit.UNSTATED
    sense = _sense_of(ask)
    with in_key("answer"):
        answer = _number(needed(data, "answer"), "answer", unit, sense)
        if unit is Unit.CHANCE and not 0 <= answer <= 1:
            raise RulesError(Exercise.OUT_OF_RANGE)
    if unit is Unit.UNSTATED:
        unit = _unit_of(ask.casefold(), answer, "places" in data)
    places = 0 if answer.denominator == 1 else places_for(answer, USUAL_PLACES)
    with in_key("places"):
        if "places" in data:
            places = fields.whole_number(data["places"], "places", 0, MOST_PLACES)
    exercise = Exercise(
        id,
        ask,
        answer,
        text_at(data, "working", False),
        _texts(data, "hints"),
        places=None if unit is Unit.CHANCE and "places" not in data else places,
        unit=unit,
        sense=sense,
    )
    with in_key("mistakes"):
        given = data.get("mistakes", {})
        if not isinstance(given, Mapping) or len(given) > MOST_ITEMS:
            wanted = _("a table of at most {most} wrong answers and their advice", most=MOST_ITEMS)
            raise fields.wrong("mistakes", wanted, given)
        mistakes = {
            _number(key, "mistakes", unit, sense): _text(told, "mistakes")
            for key, told in given.items()
        }
        exercise = replace(exercise, mistakes={**mistakes})  # type: ignore[dict-item]
        if not kinds.is_fair(exercise):
            raise RulesError(_("one of the mistakes would be marked right."))
    return exercise


def _pick(id: str, data: Data) -> Pick:
    choices = _texts(data, "choices", 2)
    with in_key("choices"):
        if len(set(map(plain, choices))) < len(choices):
            raise RulesError(_("two of the choices are the same."))
    working, first_order = text_at(data, "working", False), _texts(data, "first_order")
    asked = Pick(id, text_at(data, "ask"), choices, "", working, first_order)
    with in_key("answer"):
        letter = asked.letter_of(str(needed(data, "answer")))
        if letter is None:
            wanted = _("the right choice's letter: one of {letters}", letters=list(asked.lettered))
            raise fields.wrong("answer", wanted, data["answer"])
    return replace(asked, answer=letter)


def _written(id: str, data: Data) -> Explain:
    return Explain(id, text_at(data, "ask"), _texts(data, "scheme", 1))


def _position(id: str, data: Data) -> Position:
    asked = Position(id, text_at(data, "ask"), "", {}, text_at(data, "answer"))
    with in_key("position"):
        scenario = needed(data, "position")
        if not isinstance(scenario, str):
            raise fields.wrong("position", _("text in quotation marks"), scenario)
        asked = replace(asked, scenario=scenario, working=text_at(data, "working", False))
        state = asked.state
        if state.turn in (None, CHANCE):
            raise RulesError(_("no player is to move in this position."))
    with in_key("goal"):
        goal = fields.table(data.get("goal") or needed({}, "goal"), state.summary(), "goal")
    asked = replace(asked, goal=goal)
    with in_key("answer"):
        state.accept(asked.answer)
        if not asked.grade(asked.answer).right:
            raise RulesError(_("{move} does not reach the goal.", move=quoted(asked.answer)))
    return asked


def _from_the_bank(id: str, data: Data) -> Exercise | Personal:
    with in_key("bank"):
        name = pick(needed(data, "bank"), kinds.KINDS, "bank")
    if "numbers" not in data:
        with in_key("unlike"):
            unlike = [
                plain(str(other)) for other in fields.listed(data.get("unlike", []), "unlike")
            ]
            if len(unlike) > kinds.MOST_UNLIKE:
                reason = _("a question can be made to differ from at most {most} of its kind.")
                raise RulesError(reason.fill(most=kinds.MOST_UNLIKE))
            if bad := [other for other in unlike if not re.fullmatch(f"q{ID_NUMBER}", other)]:
                raise fields.wrong("unlike", _("a list of ids, such as [“q3”]"), bad[0])
        number = id.partition("q")[0]
        return Personal(
            id, draw=partial(kinds.drawn, id, name, unlike=[number + q for q in unlike])
        )
    with in_key("numbers"):
        return kinds.with_numbers(id, name, data["numbers"])


# By kind: its reader, and its keys besides `kind` and `id`.
READERS: dict[str, tuple[Callable[[str, Data], Question], tuple[str, ...]]] = {
    "number": (_exercise, ("ask", "answer", "unit", "places", "working", "hints", "mistakes")),
    "choice": (_pick, ("ask", "choices", "answer", "working", "first_order")),
    "written": (_written, ("ask", "scheme")),
    "position": (_position, ("ask", "position", "goal", "answer", "working")),
    "bank": (_from_the_bank, ("bank", "numbers", "unlike")),
}


def id_stem(kind: str) -> str:
    """The reader of results knows a written answer by its id, and leaves it as it is."""
    return "why" if kind == "written" else "q"


def question_from(given: Data, number: int) -> Question:
    with in_key("kind"):
        kind = pick(next(v for k, v in given.items() if plain(k) == "kind"), READERS, "kind")
    read, keys = READERS[kind]
    data = keys_of(given, ("kind", "id", "hidden", *keys), "part")
    with in_key("id"):
        id, stem = plain(text_at(data, "id")), id_stem(kind)
        if not re.fullmatch(stem + ID_NUMBER, id):
            wanted = _("{stem} and a number, such as {example}", stem=stem, example=f"{stem}1")
            raise fields.wrong("id", wanted, id)
    return read(f"{number}{id}", data)
