"""A teacher's lesson as a TOML file, which docs/own_lessons.md describes. It is only ever data."""

import os
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, lru_cache
from importlib import import_module
from typing import Any

import tomli_w

from rules_explorer.course.bank import generators
from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.lessons import TOPICS, find_lesson
from rules_explorer.course.model import kinds
from rules_explorer.course.model.file_form import (
    ID_NUMBER,
    Data,
    FileForm,
    Misplaced,
    in_key,
    keys_of,
    needed,
    text_at,
)
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER, Activity, Extra, Lesson, Part
from rules_explorer.course.model.prose import Prose
from rules_explorer.course.model.question import Question
from rules_kernel import RulesError, fields
from rules_kernel.files.toml_files import TRUTH_VALUE, at, content_of, decoded, parse
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import FULL_OVEN, OVEN_FIELD, Oven, counts_in, oven_from
from rules_kernel.spelling import pick, plain, quoted
from rules_kernel.text import _

FORMAT, LAST_NUMBER, MOST_PARTS, LONGEST_TITLE = 1, 9999, 200, 100
KEYS = ("format", "number", "title", "based_on", "feedback", "oven", "removed", "part")
WITH_AN_OVEN = (1, 3)  # the lessons whose every figure follows from their oven
FEWEST_SAFE = 6


@cache
def file_forms() -> dict[str, FileForm]:
    """The kinds of question that a teacher can make, by name."""
    modules = [*kinds.modules_in(kinds), generators]
    found = [module.FILE_FORM for module in modules if hasattr(module, "FILE_FORM")]
    return {form.name: form for form in sorted(found, key=lambda form: form.order)}


def load_lesson(path: str | os.PathLike[str]) -> Lesson:
    """Read a lesson's file. A bad one raises RulesError, with its line and cause."""
    return read_lesson(content_of(path), os.fspath(path))


def read_lesson(content: bytes, name: str) -> Lesson:
    with at(name):
        return lesson_in(decoded(content))


def lesson_in(text: str) -> Lesson:
    try:
        return lesson_from(parse(text))
    except Misplaced as fault:
        line = _line_of(fault, text)
        told = _("line {line}: {reason}", line=line, reason=fault.reason)
        raise Misplaced(told, fault.key, fault.part, line) from None


def _line_of(fault: Misplaced, text: str) -> int:
    """Find the line of its key, or else of its part's heading. The TOML reader keeps no lines."""
    bare = TRUTH_VALUE.sub(lambda hit: "x" + "\n" * hit[0].count("\n"), text).split("\n")
    heading = re.compile(r"\s*\[\[\s*part\s*\]\]", re.IGNORECASE)
    starts = [0, *(n for n, line in enumerate(bare) if heading.match(line)), len(bare)]
    block = 0 if fault.part is None else fault.part + 1
    key = fault.key
    if block >= len(starts) - 1:  # the parts are written inline
        block, key = 0, "part"
    sets = re.compile(rf"\ufeff?\s*(\[\s*(part\.)?)?{re.escape(key)}\s*[=.\]]", re.IGNORECASE)
    lines = range(starts[block], starts[block + 1] if block else len(bare))
    return 1 + next((n for n in lines if sets.match(bare[n])), starts[block])


def lesson_from(given: Data) -> Lesson:
    with in_key("format"):  # before all else, since a newer format may have keys that we lack
        found = needed({plain(key): value for key, value in given.items()}, "format")
        if isinstance(found, str) and found.strip().isdecimal():
            raise RulesError(
                _("write format = {number}, with no quotation marks.", number=found.strip())
            )
        if fields.whole_number(found, "format", 1, 1000) > FORMAT:
            reason = _(
                "format {number} is newer than format {known}, which this version reads; "
                "update Rules Explorer to open it."
            )
            raise RulesError(reason.fill(number=found, known=FORMAT))
    data = keys_of(given, KEYS, "lesson")
    with in_key("number"):
        number = fields.whole_number(
            needed(data, "number"), "number", FIRST_OWN_NUMBER, LAST_NUMBER
        )
    with in_key("title"):
        title = " ".join(text_at(data, "title").split())
        if len(title) > LONGEST_TITLE:
            raise fields.wrong(
                "title", _("text of 1 to {most} characters", most=LONGEST_TITLE), title
            )
    with in_key("based_on"):
        source = fields.whole_number(needed(data, "based_on"), "based_on", 1, len(TOPICS))
    with in_key("feedback"):
        feedback = fields.Flag(_("Feedback")).read(data.get("feedback", True), "feedback", ())
    with in_key("oven"):
        base = based_on(source, _oven(data, source), number)
    with in_key("removed"):
        for id in fields.listed(data.get("removed", []), "removed"):
            if not re.fullmatch(f"(q|why){ID_NUMBER}", str(id)):
                raise fields.wrong("removed", _("a list of ids, such as [“q3”]"), id)
    with in_key("part"):
        entries = fields.listed(data.get("part") or needed({}, "part"), "part")
        if len(entries) > MOST_PARTS:
            raise RulesError(_("a lesson can have at most {most} parts.", most=MOST_PARTS))
    ours, seen = our_parts(base, source), set[str]()
    shown: list[Part] = []
    hidden: list[Part] = []
    for index, entry in enumerate(entries):
        with in_key("", index):
            part, is_hidden = _part(entry, ours, number, index)
            with in_key("ours" if part in ours.values() else "id"):
                if part.id in seen or (part not in ours.values() and part.id in base.ids):
                    raise RulesError(_("{id} is in the lesson already.", id=quoted(part.id)))
        seen.add(part.id)
        (hidden if is_hidden else shown).append(part)
    if Activity("finish") not in shown:  # or nobody could hand in
        shown.append(Activity("finish"))
    # A question that she hides after a class has answered it is still marked.
    retired = [part for part in hidden if isinstance(part, Question)]
    return replace(
        base, number=number, title=title, parts=shown, retired=retired, feedback=feedback
    )


def _oven(data: Data, source: int) -> Oven:
    if "oven" not in data:
        return FULL_OVEN
    if source not in WITH_AN_OVEN:
        raise RulesError(
            _(
                "only a copy of these lessons can have its own oven: {numbers}.",
                numbers=WITH_AN_OVEN,
            )
        )
    oven = oven_from(OVEN_FIELD.read(data["oven"], "oven"))
    if not oven[-1] or sum(oven[:-1]) < FEWEST_SAFE or sum(map(bool, oven[:-1])) < 2:
        reason = _("the oven needs a devil, and {safe} or more safe coals of two kinds or more.")
        raise RulesError(reason.fill(safe=FEWEST_SAFE))
    return oven


@lru_cache(maxsize=8)
def based_on(source: int, oven: Oven, number: int) -> Lesson:
    """Our lesson with this oven. In another oven the questions take the new lesson's number."""
    if oven == FULL_OVEN:
        return find_lesson(source)
    module = import_module(f"rules_explorer.course.lessons.{TOPICS[source - 1]}")
    lesson: Lesson = module.with_oven(oven, number)
    return replace(lesson, parts=[_fair(part) for part in lesson.parts])


def _fair(part: Part) -> Part:
    """Drop the usual mistakes that give the right answer in this oven."""
    if not isinstance(part, Exercise):
        return part
    return replace(
        part, mistakes={n: told for n, told in part.mistakes.items() if not part.is_right(n)}
    )


def our_parts(base: Lesson, source: int) -> dict[str, Part]:
    """The parts that she can copy, by name. A question is named by its id in our lesson."""
    parts = (part for part in (*base.parts, *base.retired) if not isinstance(part, Extra))
    return {
        f"{source}{part.id.removeprefix(str(base.number))}"
        if isinstance(part, Question)
        else part.id: part
        for part in parts
    }


def _part(entry: object, ours: Mapping[str, Part], number: int, index: int) -> tuple[Part, bool]:
    if not isinstance(entry, Mapping):
        raise fields.wrong("part", _("a table of names and values"), entry)
    keys = {plain(key): value for key, value in entry.items()}
    with in_key("hidden"):
        is_hidden = fields.Flag(_("Hide")).read(keys.get("hidden", False), "hidden", ())
    if "kind" in keys:
        return question_from(entry, number), is_hidden
    if "ask" in keys or not {"ours", "text"} & set(keys):
        keys_of(entry, ("ours", "text", "hidden", "kind") if len(keys) == 1 else keys, "part")
        raise RulesError(_("a part needs one of the keys ours, text and kind."))
    data = keys_of(entry, ("ours" if "ours" in keys else "text", "hidden"), "part")
    if "text" in data:
        return Prose(f"text {index}", text_at(data, "text")), is_hidden
    with in_key("ours"):
        return ours[pick(data["ours"], ours, "ours")], is_hidden


def question_from(given: Data, number: int) -> Question:
    with in_key("kind"):
        kind = next(value for key, value in given.items() if plain(key) == "kind")
        form = file_forms()[pick(kind, file_forms(), "kind")]
    keys = (*(box.key for box in form.boxes), *form.other_keys)
    data = keys_of(given, ("kind", "id", "hidden", "skill", *keys), "part")
    with in_key("id"):
        id, stem = plain(text_at(data, "id")), form.role
        if not re.fullmatch(stem + ID_NUMBER, id):
            wanted = _("{stem} and a number, such as {example}", stem=stem, example=f"{stem}1")
            raise fields.wrong("id", wanted, id)
    question = form.read(f"{number}{id}", data)
    with in_key("skill"):
        skill = pick(data["skill"], SKILLS, "skill") if "skill" in data else question.skill
    return replace(question, skill=skill)


def dumps(data: Data) -> str:
    """Write the file. Each part gets a heading of its own, so that it can be moved by hand."""
    head = tomli_w.dumps({key: data[key] for key in KEYS[:-1] if key in data})
    parts = (tomli_w.dumps({"part": part}, multiline_strings=True) for part in data["part"])
    return "\n".join([head, *(part.replace("[part]", "[[part]]", 1) for part in parts)])


def data_in(text: str) -> dict[str, Any]:
    """Check a file and return its data, with the keys as `dumps` spells them."""
    lesson = lesson_in(text)
    data = keys_of(parse(text), KEYS, "lesson")
    parts = [{plain(key): value for key, value in part.items()} for part in data["part"]]
    for part in parts:
        part |= {
            key: plain(part[key])
            for key in ("ours", "kind", "id", "bank", "unit", "skill")
            if key in part
        }
    if "feedback" in data:
        data["feedback"] = lesson.feedback
    if "oven" in data:
        data["oven"] = counts_in(odds.read_oven(data["oven"]))
    return data | {"part": parts}
