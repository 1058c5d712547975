"""Exercises that are written in a notebook, as the parts of a teacher's lesson.

Each is plain data: a part as her lesson's file would hold it, and the experiment of its diagram.
The store has them under exercises/LESSON/, so that her page of results marks by the latest key.
"""

import json
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import Any

import rules_kernel as rk
from rules_explorer.course.model.diagrams.story import Event, Story
from rules_explorer.course.model.file_form import ID_NUMBER, Data
from rules_explorer.course.model.ids import parse_id
from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER, Lesson
from rules_explorer.course.model.question import Question
from rules_explorer.course.own.blank import blank_lesson
from rules_explorer.course.own.files import LAST_NUMBER, question_from
from rules_explorer.ui.page.store import Store, fingerprint
from rules_explorer.ui.salvage import UNSOUND
from rules_kernel import RulesError, fields
from rules_kernel.spelling import plain
from rules_kernel.stats.experiment import exactly
from rules_kernel.text import _

EXERCISES = "exercises/"
ASKED = "asked"  # beside a lesson's exercises: the ids of those that its notebook now has
OWN_ID = re.compile(f"[1-9][0-9]{{2,3}}q{ID_NUMBER}")


def known_id(given: object) -> str:
    if not isinstance(given, str) or not OWN_ID.fullmatch(id := plain(given)):
        wanted = _("a lesson's number from 100 to 9999, then q and a number, such as “314q1”")
        raise fields.wrong("id", wanted, given)
    return id


def id_from_words(*words: object) -> str:
    """For an exercise that was given no id. It is alone in its lesson."""
    lesson, number = divmod(int(fingerprint(*words), 16), LAST_NUMBER)
    return f"{FIRST_OWN_NUMBER + lesson % (LAST_NUMBER - FIRST_OWN_NUMBER)}q{number + 1}"


def question_in(id: str, exercise: Data) -> Question:
    """Raises RulesError, as the same part would in a lesson's file."""
    lesson, role, number = parse_id(id)
    story = _story_from(exercise["story"]) if "story" in exercise else None
    return question_from({**exercise["part"], "id": role + number}, int(lesson), story)


def lesson_of(number: int, asked: list[Question], retired: list[Question]) -> Lesson:
    blank = blank_lesson({}, None, number)
    in_order = sorted(asked, key=lambda question: int(parse_id(question.id).version))
    title = _("Exercises in a notebook")
    return replace(blank, title=title, parts=[*in_order, *blank.parts], retired=retired)


def keep(store: Store, number: int, exercises: Mapping[str, Data]) -> None:
    """An exercise that has gone stays in the store, to mark those who answered it."""
    kept = {**exercises, ASKED: list(exercises)}
    store.keep({f"{EXERCISES}{number}/{key}": value for key, value in kept.items()})


def kept_lessons(store: Store) -> list[Lesson]:
    shelves: dict[str, dict[str, Any]] = {}
    for key, value in store.under(EXERCISES).items():
        number, _slash, name = key.partition("/")
        shelves.setdefault(number, {})[name] = value
    found = []
    for number, shelf in shelves.items():
        with suppress(RulesError, *UNSOUND):  # running its notebook again mends it
            found.append(_kept_lesson(int(number), json.dumps(shelf)))
    return found


@lru_cache(maxsize=256)
def _kept_lesson(number: int, text: str) -> Lesson:
    shelf = json.loads(text)
    asked = shelf.pop(ASKED, [])
    questions = [question_in(id, exercise) for id, exercise in shelf.items()]
    now, before = ([q for q in questions if (q.id in asked) is wanted] for wanted in (True, False))
    return lesson_of(number, now, before)


def story_as_data(story: Story) -> dict[str, Any]:
    """Its functions become lists: what each event and the value give for every outcome."""
    outcomes = story.experiment.outcomes
    return {
        "branches": [
            [list(map(_result, before)), [[_result(one), str(n)] for one, n in weights.items()]]
            for before, weights in story.experiment.weights.items()
        ],
        "stages": list(map(str, story.stages)),
        "events": [
            [str(event.name), [bool(event.happens(*one)) for one in outcomes]]
            for event in story.events
        ],
        "values": story.value and [str(exactly(story.value(*one))) for one in outcomes],
        "total": story.total,
    }


def _result(result: object) -> int | str:
    return result if type(result) is int else str(result)


def _story_from(data: Data) -> Story:
    branches = {
        tuple(before): {result: Fraction(weight) for result, weight in weights}
        for before, weights in data["branches"]
    }
    depth = 1 + max(map(len, branches))
    experiment = rk.experiment(*[lambda *before: branches[before]] * depth)

    def looking_up(column: list[Any]) -> Any:
        table = dict(zip(experiment.outcomes, column, strict=True))
        return lambda *outcome: table[outcome]

    events = [Event(name, looking_up(column)) for name, column in data["events"]]
    value = data["values"] and looking_up(list(map(Fraction, data["values"])))
    return Story(experiment, data["stages"], events, value=value, total=data["total"])
