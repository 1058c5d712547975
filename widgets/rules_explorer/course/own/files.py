"""A teacher's lesson as a TOML file, which docs/own_lessons.md describes. It is only ever data."""

import base64
import os
import re
import zlib
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache
from importlib import import_module
from typing import Any

import tomli_w

from rules_explorer.course.lessons import TOPICS, find_lesson
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER, Activity, Lesson, Part
from rules_explorer.course.model.prose import IN_NOTEBOOKS, Prose
from rules_explorer.course.model.question import Question
from rules_explorer.course.own.places import Misplaced, in_key, line_of
from rules_explorer.course.own.questions import (
    ID_NUMBER,
    Data,
    keys_of,
    needed,
    question_from,
    text_at,
)
from rules_kernel import RulesError, fields
from rules_kernel.files.toml_files import MOST_BYTES, TOO_LARGE, at, content_of, decoded, parse
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import FULL_OVEN, OVEN_FIELD, Oven, counts_in, oven_from
from rules_kernel.spelling import pick, plain, quoted
from rules_kernel.text import _

FORMAT, LAST_NUMBER, MOST_PARTS, LONGEST_TITLE = 1, 9999, 200, 100
KEYS = ("format", "number", "title", "based_on", "feedback", "oven", "removed", "part")
WITH_AN_OVEN = (1, 3)  # the lessons whose every figure follows from their oven
FEWEST_SAFE = 6


def load_lesson(path: str | os.PathLike[str]) -> Lesson:
    """A bad file raises RulesError, with its line and cause."""
    return read_lesson(content_of(path), os.fspath(path))


def read_lesson(content: bytes, name: str) -> Lesson:
    with at(name):
        return lesson_in(decoded(content))


def lesson_in(text: str) -> Lesson:
    try:
        return lesson_from(parse(text))
    except Misplaced as fault:
        told = _("line {line}: {reason}", line=line_of(fault, text), reason=fault.reason)
        raise RulesError(told) from None


def lesson_from(given: Data) -> Lesson:
    with in_key("format"):  # before all else, since a newer format may have keys that we lack
        found = needed({plain(key): value for key, value in given.items()}, "format")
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
    """With another oven the answers change, so the questions take the new lesson's number."""
    if oven == FULL_OVEN:
        return find_lesson(source)
    module = import_module(f"rules_explorer.course.lessons.{TOPICS[source - 1]}")
    lesson: Lesson = module.with_oven(oven, number)
    return replace(lesson, parts=[_fair(part) for part in lesson.parts])


def _fair(part: Part) -> Part:
    """In some ovens a usual mistake gives the right answer, and so cannot be told from it."""
    if not isinstance(part, Exercise):
        return part
    return replace(
        part, mistakes={n: told for n, told in part.mistakes.items() if not part.is_right(n)}
    )


def our_parts(base: Lesson, source: int) -> dict[str, Part]:
    """By their names in a file, where a question has the id that it has in our lesson."""
    parts = (part for part in (*base.parts, *base.retired) if part.id != IN_NOTEBOOKS)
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


def dumps(data: Data) -> str:
    """Each part under a heading of its own, however short, so that it can be moved by hand."""
    head = tomli_w.dumps({key: data[key] for key in KEYS[:-1] if key in data})
    parts = (tomli_w.dumps({"part": part}, multiline_strings=True) for part in data["part"])
    return "\n".join([head, *(part.replace("[part]", "[[part]]", 1) for part in parts)])


def data_in(text: str) -> dict[str, Any]:
    """Of a good file, with its keys as `dumps` spells them."""
    lesson = lesson_in(text)
    data = keys_of(parse(text), KEYS, "lesson")
    parts = [{plain(key): value for key, value in part.items()} for part in data["part"]]
    for part in parts:
        part |= {
            key: plain(part[key]) for key in ("ours", "kind", "id", "bank", "unit") if key in part
        }
    if "feedback" in data:
        data["feedback"] = lesson.feedback
    if "oven" in data:
        data["oven"] = counts_in(odds.read_oven(data["oven"]))
    return data | {"part": parts}


def packed(text: str) -> str:
    """For a link that carries the whole lesson, and so needs no server to hold it."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def unpacked(code: str) -> str:
    reader = zlib.decompressobj()
    try:
        content = reader.decompress(base64.urlsafe_b64decode(code + "=="), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        content = b""
    if len(content) > MOST_BYTES:
        raise RulesError(TOO_LARGE)
    if not reader.eof:
        raise RulesError(_("This link is cut short or damaged. Ask for it again, or for its file."))
    return decoded(content)
