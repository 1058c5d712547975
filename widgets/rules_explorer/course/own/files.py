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
from rules_explorer.course.lessons import TOPICS, find_lesson, known_number
from rules_explorer.course.lessons.worked import with_examples
from rules_explorer.course.model import kinds
from rules_explorer.course.model.diagrams.story import Story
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
from rules_explorer.course.model.kinds.chance import story_at, without_unfair_mistakes
from rules_explorer.course.model.kinds.exercise import Exercise
from rules_explorer.course.model.kinds.fill_in import diagram_at
from rules_explorer.course.model.lesson import (
    FIRST_OWN_NUMBER,
    Activity,
    Diagrams,
    Extra,
    Lesson,
    Part,
)
from rules_explorer.course.model.prose import Photo, Prose
from rules_explorer.course.model.question import Question
from rules_explorer.course.own.blank import blank_lesson
from rules_explorer.course.own.experiment import story_in
from rules_explorer.course.own.photos import MOST_PHOTOS, photo_in
from rules_kernel import RulesError, fields
from rules_kernel.files.toml_files import TRUTH_VALUE, at, content_of, decoded, parse
from rules_kernel.fire import odds
from rules_kernel.fire.pieces import FULL_OVEN, OVEN_FIELD, Oven, counts_in, oven_from
from rules_kernel.spelling import pick, plain, quoted
from rules_kernel.text import _

FORMAT, LAST_NUMBER, MOST_PARTS, LONGEST_TITLE = 2, 9999, 200, 100
HEAD_KEYS = ("format", "number", "title", "based_on", "feedback", "oven", "removed")
TABLE_KEYS = ("stage", "event", "part")
KEYS = (*HEAD_KEYS, *TABLE_KEYS)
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
    sets = re.compile(rf"\ufeff?\s*(\[+\s*(part\.)?)?{re.escape(key)}\s*[=.\]]", re.IGNORECASE)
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
        source = known_number(data["based_on"], "based_on") if "based_on" in data else None
    with in_key("feedback"):
        feedback = fields.Flag(_("Feedback")).read(data.get("feedback", True), "feedback", ())
    story = story_in(data)
    with in_key("oven"):
        oven = _oven(data, source)
        base = based_on(source, oven, number) if source else blank_lesson(data, story, number)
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
            part, is_hidden = _part(entry, ours, number, index, story)
            with in_key("ours" if part in ours.values() else "id"):
                if part.id in seen or (part not in ours.values() and part.id in base.ids):
                    raise RulesError(_("{id} is in the lesson already.", id=quoted(part.id)))
        seen.add(part.id)
        (hidden if is_hidden else shown).append(part)
    with in_key("part"):
        if sum(isinstance(part, Photo) for part in (*shown, *hidden)) > MOST_PHOTOS:
            raise RulesError(_("a lesson can have at most {most} pictures.", most=MOST_PHOTOS))
    if Activity("finish") not in shown:  # or nobody could hand in
        shown.append(Activity("finish"))
    # A question that she hides after a class has answered it is still marked.
    retired = [part for part in hidden if isinstance(part, Question)]
    return replace(
        base,
        number=number,
        title=title,
        parts=shown,
        retired=retired,
        retired_parts=(),
        newer=(),
        feedback=feedback,
    )


def _oven(data: Data, source: int | None) -> Oven:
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
    fair = [
        without_unfair_mistakes(one) if isinstance(one, Exercise) else one for one in lesson.parts
    ]
    return with_examples(replace(lesson, parts=fair))


def our_parts(base: Lesson, source: int | None) -> dict[str, Part]:
    """The parts that she can copy, by name. A question is named by its id in our lesson."""
    every = *base.parts, *base.retired, *base.retired_parts
    parts = (part for part in every if not isinstance(part, Extra))
    return {
        f"{source}{part.id.removeprefix(str(base.number))}"
        if isinstance(part, Question)
        else part.id: part
        for part in parts
    }


def _part(
    entry: object, ours: Mapping[str, Part], number: int, index: int, story: Story | None
) -> tuple[Part, bool]:
    if not isinstance(entry, Mapping):
        raise fields.wrong("part", _("a table of names and values"), entry)
    keys = {plain(key): value for key, value in entry.items()}
    with in_key("hidden"):
        is_hidden = fields.Flag(_("Hide")).read(keys.get("hidden", False), "hidden", ())
    if "ours" not in keys or keys.keys() & {"kind", "ask"}:
        return own_part(entry, number, index, story), is_hidden
    data = keys_of(entry, ("ours", "hidden"), "part")
    with in_key("ours"):
        return ours[pick(data["ours"], ours, "ours")], is_hidden


def own_part(entry: Data, number: int, index: int, story: Story | None) -> Part:
    """A part that she made: a question, a diagram to show, a picture or text."""
    keys = [plain(key) for key in entry]
    if "kind" in keys:
        return question_from(entry, number, story)
    if "show" in keys:
        data = keys_of(entry, ("show", "hidden"), "part")
        with in_key("show"):
            diagram = diagram_at(data, "show")(story_at({"story": story}))
        return Diagrams(f"diagram {index}", diagram.story, [type(diagram)], offers_given=True)
    if "picture" in keys:
        return photo_in(
            keys_of(entry, ("picture", "description", "hidden"), "part"), f"picture {index}"
        )
    if "ask" in keys or "text" not in keys:
        known = "ours", "text", "hidden", "kind", "show", "picture"
        keys_of(entry, known if len(keys) == 1 else keys, "part")
        raise RulesError(_("a part needs one of the keys ours, text, kind, show and picture."))
    return Prose(f"text {index}", text_at(keys_of(entry, ("text", "hidden"), "part"), "text"))


def question_from(given: Data, number: int, story: Story | None = None) -> Question:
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
    question = form.read(f"{number}{id}", data | {"story": story})
    with in_key("skill"):
        skill = pick(data["skill"], SKILLS, "skill") if "skill" in data else question.skill
    return replace(question, skill=skill)


def dumps(data: Data) -> str:
    """Write the file. Each part gets a heading of its own, so that it can be moved by hand."""
    blocks = [tomli_w.dumps({key: data[key] for key in HEAD_KEYS if key in data})]
    for key in TABLE_KEYS:
        tables = (tomli_w.dumps({key: one}, multiline_strings=True) for one in data.get(key, ()))
        blocks += [table.replace(f"[{key}]", f"[[{key}]]", 1) for table in tables]
    return "\n".join(blocks)


def data_in(text: str) -> dict[str, Any]:
    """Check a file and return its data, with the keys as `dumps` spells them."""
    lesson = lesson_in(text)
    data = keys_of(parse(text), KEYS, "lesson")
    parts = [{plain(key): value for key, value in part.items()} for part in data["part"]]
    for part in parts:
        part |= {
            key: plain(part[key])
            for key in ("ours", "kind", "id", "bank", "unit", "skill", "show", "diagram")
            if key in part
        }
    for key in data.keys() & {"stage", "event"}:
        data[key] = [{plain(name): value for name, value in one.items()} for one in data[key]]
    if "feedback" in data:
        data["feedback"] = lesson.feedback
    if "oven" in data:
        data["oven"] = counts_in(odds.read_oven(data["oven"]))
    return data | {"part": parts}
