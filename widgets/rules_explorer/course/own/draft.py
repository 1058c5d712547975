"""A lesson while it is edited. Every change is checked whole, so a draft is always a good file."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, count, cycle, islice, takewhile
from random import SystemRandom
from textwrap import shorten
from typing import Any

from rules_explorer.course.bank.generators import GENERATORS
from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.lessons import find_lesson
from rules_explorer.course.model.diagrams.story import Story
from rules_explorer.course.model.kinds.chance import EVENT_KEYS
from rules_explorer.course.model.lesson import FIRST_OWN_NUMBER, Lesson, Part
from rules_explorer.course.model.question import Question
from rules_explorer.course.own import files
from rules_explorer.course.own.blank import blank_lesson
from rules_explorer.course.own.experiment import story_in
from rules_explorer.ui.page.store import Store
from rules_kernel import RulesError
from rules_kernel.fire.pieces import FULL_OVEN, Oven, counts_in, oven_from
from rules_kernel.spelling import plain
from rules_kernel.text import _

KEPT = "teacher/lessons/"  # in the store, by number
FEWEST_FOR_HOMEWORK = 6
PartData = dict[str, Any]


def new_number(taken: Collection[int]) -> int:
    """Choose a lesson's number at random, so that colleagues' lessons seldom share one."""
    short = [number for number in range(FIRST_OWN_NUMBER, 1000) if number not in taken]
    return SystemRandom().choice(short or range(1000, files.LAST_NUMBER))


@dataclass(frozen=True)
class Draft:
    data: Mapping[str, Any]

    def __post_init__(self) -> None:
        self.lesson  # noqa: B018

    @cached_property
    def lesson(self) -> Lesson:
        return files.lesson_from(self.data)

    @classmethod
    def copy_of(cls, source: int, number: int) -> "Draft":
        lesson = find_lesson(source)
        named = files.our_parts(lesson, source).items()
        parts = [{"ours": name} for name, part in named if part in lesson.parts]
        return cls._of(source, number, str(lesson.title), parts)

    @classmethod
    def blank(cls, number: int) -> "Draft":
        parts = [{"text": str(_("## The question"))}, {"ours": "finish"}]
        return cls(
            {"format": files.FORMAT, "number": number, "title": str(_("My lesson")), "part": parts}
        )

    @classmethod
    def homework_on(cls, source: int, number: int) -> "Draft":
        """Make questions from the lesson's generators, with personal numbers."""
        names = [name for name, one in GENERATORS.items() if one.lesson == source]
        names += [one.like for one in find_lesson(source).marked if not one.is_optional]
        names = list(dict.fromkeys(names))
        names = list(islice(cycle(names), max(len(names), FEWEST_FOR_HOMEWORK)))
        title = _("Homework: {title}", title=find_lesson(source).title)
        return cls._of(source, number, str(title), _numbered([{"bank": name} for name in names]))

    @classmethod
    def practice_on(cls, skills: Sequence[str], number: int) -> "Draft":
        """Make three questions on each skill, with personal numbers."""
        names = [name for skill in skills for name in islice(cycle(SKILLS[skill].generators), 3)]
        title = str(_("Practice: {skills}", skills=[SKILLS[skill].title for skill in skills]))
        title = shorten(title, files.LONGEST_TITLE, placeholder="…")
        return cls._of(
            GENERATORS[names[0]].lesson, number, title, _numbered([{"bank": n} for n in names])
        )

    def as_test(self, number: int) -> "Draft":
        """Keep her text and questions, and ask the bank's in place of our exercises.

        Our own prose and pictures are left out, as they teach the answers.
        """
        parts = list[PartData]()
        for entry in (entry for entry in self.entries if not entry.get("hidden")):
            part = self.part(entry)
            if "bank" in entry:
                parts.append({"bank": entry["bank"]})
            elif "show" in entry:
                continue
            elif entry.get("ours", "experiment") == "experiment" or (
                isinstance(part, Question) and part.scheme
            ):
                parts.append(entry)
            elif isinstance(part, Question) and part.like and not part.is_optional:
                parts.append({"bank": part.like})
        if not any("bank" in one or isinstance(self.part(one), Question) for one in parts):
            raise RulesError(_("This lesson has no question to make a test of."))
        title = shorten(
            str(_("Test: {title}", title=self.lesson.title)), files.LONGEST_TITLE, placeholder="…"
        )
        kept = {key: self.data[key] for key in ("based_on", "stage", "event") if key in self.data}
        head = {"format": files.FORMAT, "number": number, "title": title, "feedback": False}
        return Draft(head | kept | {"part": _numbered(parts)})

    def with_keys_of(self, present: "Draft | None") -> "Draft":
        """Take each of its questions as it stands in a later draft."""
        later = (
            {entry["id"]: entry for entry in present.entries if "id" in entry} if present else {}
        )
        taken = (
            later.get(one.get("id"), one) | {"hidden": one.get("hidden", False)}
            for one in self.entries
        )
        tables = {
            key: present.data[key] for key in ("stage", "event") if present and key in present.data
        }
        return self.but(part=list(taken), **tables)

    @classmethod
    def _of(cls, source: int, number: int, title: str, parts: list[PartData]) -> "Draft":
        head = {"format": files.FORMAT, "number": number, "title": title, "based_on": source}
        return cls(head | {"part": parts})

    @property
    def text(self) -> str:
        return files.dumps(self.data)

    @property
    def entries(self) -> list[PartData]:
        return list(self.data["part"])

    @property
    def oven(self) -> Oven:
        return oven_from(self.data["oven"]) if "oven" in self.data else FULL_OVEN

    @cached_property
    def story(self) -> Story | None:
        return story_in(self.data)

    @cached_property
    def ours(self) -> dict[str, Part]:
        source, number = self.data.get("based_on"), self.data["number"]
        base = (
            files.based_on(source, self.oven, number)
            if source
            else blank_lesson(self.data, self.story, number)
        )
        return files.our_parts(base, source)

    def part(self, entry: PartData) -> Part:
        if "ours" in entry:
            return self.ours[entry["ours"]]
        return files.own_part(entry, self.data["number"], 0, self.story)

    def but(self, **changes: Any) -> "Draft":
        """A changed lesson is written in today's format, since it may now hold anything."""
        return Draft({**self.data, "format": files.FORMAT, **changes})

    def with_experiment(self, tables: PartData, place: int, spare_number: int) -> "Draft":
        """A blank lesson's first experiment brings the steps that play it, at this place.

        Other stages ask other questions, so they take another number, as another oven does.
        """
        changed = self.but(**tables, part=_renamed(self.entries, self.story, story_in(tables)))
        if self.story and changed.story:
            is_asked = any(entry.get("kind") in ("diagram", "chance") for entry in self.entries)
            is_other = self.story.experiment.outcomes != changed.story.experiment.outcomes
            return changed.but(number=spare_number) if is_asked and is_other else changed
        if "based_on" in self.data:
            return changed
        steps = [{"ours": name} for name in changed.ours if name != "finish"]
        is_last = self.entries[place - 1] == {"ours": "finish"}
        return changed.spliced(place - is_last, place - is_last, *steps)

    def with_oven(self, oven: Oven, number: int) -> "Draft":
        """Change the oven. The answers change too, so it needs another number."""
        rest = {key: value for key, value in self.data.items() if key != "oven"}
        return Draft(
            rest | {"number": number} | ({"oven": counts_in(oven)} if oven != FULL_OVEN else {})
        )

    def spliced(self, start: int, end: int, *entries: PartData) -> "Draft":
        before = self.entries
        added = [_first_order_kept(_unlike_the_others(one, before), before) for one in entries]
        return self.but(part=[*before[:start], *added, *before[end:]])

    def with_feedback(self, feedback: bool) -> "Draft":
        rest = {key: value for key, value in self.data.items() if key != "feedback"}
        return Draft(rest if feedback else rest | {"feedback": False})

    def without(self, index: int) -> "Draft":
        """Remove a part. Its id is never reused, or old answers would be marked by a new key."""
        rest, id = self.spliced(index, index + 1), self.entries[index].get("id")
        return rest.but(removed=[*self.data.get("removed", ()), id]) if id else rest

    def moved(self, index: int, step: int) -> "Draft":
        entries = self.entries
        entries.insert(max(0, index + step), entries.pop(index))
        return self.but(part=entries)

    def toggled(self, index: int) -> "Draft":
        entry = dict(self.entries[index])
        if not entry.pop("hidden", False):
            entry["hidden"] = True
        return self.spliced(index, index + 1, entry)

    def next_id(self, kind: str) -> str:
        stem = files.file_forms()[kind].role
        ids = [entry.get("id", "") for entry in self.entries] + [*self.data.get("removed", ())]
        used = [int(id.removeprefix(stem)) for id in ids if id.startswith(stem)]
        return f"{stem}{max(used, default=0) + 1}"


def _renamed(entries: list[PartData], before: Story | None, after: Story | None) -> list[PartData]:
    """Make the parts follow an event whose name has changed."""
    if not (before and after):
        return entries
    old, new = ([str(event.name) for event in story.events] for story in (before, after))
    pairs = zip(old, new, strict=False)
    names = {plain(was): now for was, now in pairs if was not in new and now not in old}
    return [
        entry
        | {key: names.get(plain(str(entry[key])), entry[key]) for key in entry.keys() & EVENT_KEYS}
        for entry in entries
    ]


def _numbered(entries: list[PartData]) -> list[PartData]:
    """Give each entry that only names a generator its own id and its own numbers."""
    taken, parts = {entry.get("id") for entry in entries}, list[PartData]()
    free = (id for n in count(1) if (id := f"q{n}") not in taken)
    for entry in entries:
        is_new = entry.keys() == {"bank"}
        parts.append(
            _unlike_the_others({"kind": "bank", "id": next(free)} | entry, parts)
            if is_new
            else entry
        )
    return parts


def _unlike_the_others(entry: PartData, others: list[PartData]) -> PartData:
    """A question with each student's own numbers, set to differ from the rest of its kind.

    One that is in the lesson already stays as it is, since students may have its numbers.
    """
    if "bank" not in entry:
        return entry
    alike = [one for one in others if one.get("bank") == entry["bank"] and "numbers" not in one]
    if "numbers" not in entry and any(one["id"] == entry["id"] for one in alike):
        return entry
    lines = sorted(([*one.get("unlike", ()), one["id"]] for one in alike), key=len, reverse=True)
    unlike = [*takewhile(entry["id"].__ne__, dict.fromkeys(chain(*lines)))]
    rest = {key: value for key, value in entry.items() if key != "unlike"}
    return rest | {"unlike": unlike} if unlike and "numbers" not in entry else rest


def _first_order_kept(entry: PartData, others: list[PartData]) -> PartData:
    """Note the order of choices when they are first moved: some answers have only a letter."""
    was = next((one for one in others if "choices" in one and one["id"] == entry.get("id")), None)
    if was is None or "first_order" in entry:
        return entry
    before, after = ([plain(str(words)) for words in one["choices"]] for one in (was, entry))
    is_moved = any(words in after and after.index(words) != n for n, words in enumerate(before))
    return entry | {"first_order": was["choices"]} if is_moved else entry


def kept_drafts(store: Store) -> dict[int, Draft]:
    """Her lessons, by number. Any that a newer version wrote are left out, but stay stored."""
    return read_drafts(store.under(KEPT).values())


def read_drafts(texts: Iterable[object]) -> dict[int, Draft]:
    """The lessons that this version can read, by number."""
    drafts = {}
    for text in texts:
        try:
            draft = Draft(files.data_in(str(text)))
        except RulesError:
            continue
        drafts[draft.lesson.number] = draft
    return drafts
