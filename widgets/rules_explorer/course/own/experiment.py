"""A teacher's experiment, from the `stage` and `event` tables of her lesson's file."""

import operator
import re
from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from functools import partial
from hashlib import sha256
from string import ascii_lowercase
from typing import Any

import rules_kernel as rk
from rules_explorer.course.content.staged import Staged, Way
from rules_explorer.course.model.diagrams.story import Event, Story
from rules_explorer.course.model.file_form import Data, in_key, keys_of, needed, text_at
from rules_explorer.course.model.prose import Words
from rules_kernel import RulesError, fields
from rules_kernel.spelling import pick, plain, quoted
from rules_kernel.stats.experiment import Stage, drawing
from rules_kernel.text import Text, _

MOST_STAGES, MOST_EVENTS, MOST_FACES, MOST_THINGS, LONGEST_NAME = 4, 6, 20, 1_000, 30
DEVICES = {"bag": _("A bag"), "die": _("A die"), "spinner": _("A spinner")}
STAGE_KEYS = *DEVICES, "times", "put_back", "title"
HOLDS = {
    "bag": _("A bag holds these: {things}."),
    "die": _("A fair die has {things} faces."),
    "spinner": _("A spinner has these equal sectors: {things}."),
}
ONCE = {"bag": _("You draw one."), "die": _("You roll it."), "spinner": _("You spin it.")}
SEVERAL = {
    "bag": _("You draw {times}, one after another."),
    "die": _("You roll it {times} times."),
    "spinner": _("You spin it {times} times."),
}
# Which of the results an event looks at. A number names one of them.
SUBJECTS = {
    "any": _("At least one result"),
    "all": _("Every result"),
    "one": _("Exactly one result"),
    "total": _("The total"),
    "same": _("All the results are the same"),
}
TESTS = {"is": _("is"), "at_least": _("is at least"), "at_most": _("is at most")}
COUNTED = re.compile(r"(\d+)(?: ?[x×*] | ?[x×*](?=\d)| ?×| )(.+)", re.IGNORECASE)
SEPARATOR = re.compile("[,،;؛\n]")


def story_in(data: Data) -> Story | None:
    """The lesson's experiment, if it has one. Raises `Misplaced` for a fault in it."""
    if "stage" not in data and "event" not in data:
        return None
    stages: list[Stage] = []
    titles: list[Words] = []
    with in_key("stage"):
        for entry in _tables(data, "stage", MOST_STAGES):
            _add_stage(entry, stages, titles)
        fields.whole_number(len(stages), _("the number of stages"), 1, MOST_STAGES)
        experiment = rk.experiment(*stages)
        is_numeric = all(isinstance(one, int) for outcome in experiment.outcomes for one in outcome)
        story = Story(experiment, titles, value=_total if is_numeric else None)
    with in_key("event"):
        events = [_event(entry, story) for entry in _tables(data, "event", MOST_EVENTS)]
        if len({plain(str(event.name)) for event in events}) < len(events):
            raise RulesError(_("two of the events have the same name."))
    return Story(experiment, titles, events, value=story.value)


def trials_of(story: Story, number: int) -> Staged:
    """Its rule is named after the outcomes, so that trials of an earlier version are left out."""
    way = Way(_("This experiment"), story)
    sorted_outcomes = ascii([(*one, way.value(*one)) for one in story.experiment.outcomes])
    digest = sha256(f"{story.fingerprint} {sorted_outcomes}".encode()).digest()
    rule = "".join(ascii_lowercase[byte % len(ascii_lowercase)] for byte in digest[:4])
    return Staged(f"{number}outcome", {rule: way})


def described(data: Data) -> list[Text]:
    """A sentence of Markdown for each stage of an experiment that `story_in` has accepted."""
    told = []
    for entry in data.get("stage", ()):
        stage = keys_of(entry, STAGE_KEYS, "stage")
        device, times = next(key for key in DEVICES if key in stage), stage.get("times", 1)
        things = re.sub(r"[\\`*_$<>\[\]]", r"\\\g<0>", " ".join(str(stage[device]).split()))
        told.append(HOLDS[device].fill(things=things))
        told.append(ONCE[device] if times == 1 else SEVERAL[device].fill(times=times))
        if device == "bag" and times > 1:
            told.append(_("Each goes back.") if stage.get("put_back") else _("None goes back."))
    return told


def _tables(data: Data, key: str, most: int) -> Sequence[Any]:
    entries = fields.listed(needed(data, key), key)
    if not 1 <= len(entries) <= most:
        raise fields.wrong(key, _("a list of {low} to {high} entries", low=1, high=most), entries)
    return entries


def _name_at(data: Data, key: str, is_needed: bool = True) -> str:
    if len(name := " ".join(text_at(data, key, is_needed).split())) > LONGEST_NAME:
        raise fields.wrong(key, _("text of 1 to {most} characters", most=LONGEST_NAME), name)
    return name


def _add_stage(entry: object, stages: list[Stage], titles: list[Words]) -> None:
    data = keys_of(entry, STAGE_KEYS, "stage")
    if len(named := [device for device in DEVICES if device in data]) != 1:
        raise RulesError(_("a stage needs one of the keys bag, die and spinner."))
    if (device := named[0]) == "die":
        things = Counter[Hashable](
            range(1, fields.whole_number(data["die"], "die", 2, MOST_FACES) + 1)
        )
    else:
        things = things_in(text_at(data, device))
    times = fields.whole_number(data.get("times", 1), "times", 1, MOST_STAGES)
    goes_back = fields.Flag(_("Put back")).read(data.get("put_back", False), "put_back", ())
    stage, earlier = drawing(things, times, goes_back or device != "bag")[0], len(stages)
    title = _name_at(data, "title", False)
    for turn in range(1, times + 1):
        stages.append(partial(_from_here, stage, earlier))
        numbered = f"{title} {turn}" if times > 1 else title
        titles.append(numbered if title else _("Stage {number}", number=len(stages)))


def _from_here(stage: Any, earlier: int, *before: Hashable) -> Any:
    """A bag knows only of its own draws, and not of the stages before them."""
    return stage(*before[earlier:]) if callable(stage) else stage


def things_in(typed: str) -> Counter[Hashable]:
    """Read "3 red, 2 blue" or "1, 2, 2, 5". Whole numbers stay numbers, for adding."""
    things, spellings = Counter[Hashable](), dict[str, Hashable]()
    for item in filter(None, (" ".join(item.split()) for item in SEPARATOR.split(typed))):
        counted = COUNTED.fullmatch(item)
        count, name = (int(counted[1][:9]), counted[2].strip()) if counted else (1, item)
        if len(name) > LONGEST_NAME or re.search(r"\s\d+\s", name):
            raise RulesError(_("put a comma between the things in {things}.", things=quoted(item)))
        things[spellings.setdefault(plain(name), _result(name))] += count
    if not 2 <= len(+things) <= MOST_FACES or things.total() > MOST_THINGS:
        told = _(
            "list 2 to {kinds} kinds of thing, and at most {most:,} things, as in “3 red, 2 blue”."
        )
        raise RulesError(told.fill(kinds=MOST_FACES, most=MOST_THINGS))
    return +things


def _result(name: str) -> Hashable:
    digits = name.replace("−", "-")
    return int(digits) if re.fullmatch(r"-?\d{1,6}", digits) else name


def _total(*results: int) -> int:
    return sum(results)


def _event(entry: object, story: Story) -> Event:
    data = keys_of(entry, ("name", "of", *TESTS), "event")
    places = [str(stage + 1) for stage in range(story.depth)]
    if not (name := _name_at(data, "name", False)):
        raise RulesError(_("give each event a short name, such as “both red”."))
    subject = pick(needed(data, "of"), [*SUBJECTS, *places], "of")
    if subject == "total" and not story.value:
        raise RulesError(_("a total needs every result to be a whole number."))
    fits = bool if subject == "same" else _test(data, story, subject == "total")
    ways: dict[str, Callable[..., bool]] = {
        "any": lambda *results: any(map(fits, results)),
        "all": lambda *results: all(map(fits, results)),
        "one": lambda *results: sum(map(fits, results)) == 1,
        "total": lambda *results: fits(sum(results)),
        "same": lambda *results: len(set(results)) == 1,
    }
    event = Event(name, ways.get(subject, lambda *results: fits(results[int(subject) - 1])))
    if not 0 < len(story.outcomes(event)) < len(story.experiment.outcomes):
        raise RulesError(_("{event} always happens, or never does.", event=quoted(name)))
    return event


def _test(data: Data, story: Story, is_total: bool) -> Callable[[Any], bool]:
    if len(named := [test for test in TESTS if test in data]) != 1:
        raise RulesError(_("an event needs one of the keys is, at_least and at_most."))
    if (test := named[0]) != "is":
        bound = fields.whole_number(data[test], test, -(10**7), 10**7)
        compare = operator.ge if test == "at_least" else operator.le
        return lambda result: isinstance(result, int) and compare(result, bound)
    outcomes = story.experiment.outcomes
    possible = sorted(map(sum, outcomes)) if is_total else [one for row in outcomes for one in row]
    known = {str(result): result for result in possible}
    typed = filter(None, map(str.strip, SEPARATOR.split(str(data["is"]))))
    return {known[pick(one, known, "is")] for one in typed}.__contains__
