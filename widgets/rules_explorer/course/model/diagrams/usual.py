"""The working for an event's chance, and the wrong answers that students usually give."""

from fractions import Fraction
from itertools import combinations

from rules_explorer.course.model import advice
from rules_explorer.course.model.diagrams.story import EVERYTHING, Event, Story, written
from rules_explorer.course.model.numbers import Number
from rules_explorer.course.model.prose import maths
from rules_kernel.stats.experiment import Experiment
from rules_kernel.text import Text, _

MOST_PATHS = 3  # that are multiplied out in the working


def working_for(story: Story, event: Event, given: Event | None = None) -> Text:
    paths = [outcome for outcome in story.experiment.outcomes if event.happens(*outcome)]
    if not given and (pair := _joined_by_or(story, event)):
        one, other, both = (written(story.count(e)) for e in (*pair, pair[0].both(pair[1])))
        return maths(f"({one} + {other} − {both}) ÷ {story.counted}")
    is_uneven = len(set(story.experiment.outcomes.values())) > 1
    if (
        not (given or story.total)
        and is_uneven
        and story.depth > 1
        and 0 < len(paths) <= MOST_PATHS
    ):
        steps = range(1, story.depth + 1)
        products = (" × ".join(story.branch_written(path[:n]) for n in steps) for path in paths)
        return maths(" + ".join(products))
    within = given or EVERYTHING
    part, whole = written(story.count(event.both(within))), written(story.count(within))
    told = _("Of {whole} equally likely cases, {part} fit: {sum}.")
    if given:
        told = _("Only the {whole} cases with “{given}” are left, and {part} of them fit: {sum}.")
    return told.fill(part=part, whole=whole, given=within.name, sum=f"{part} ÷ {whole}")


def _joined_by_or(story: Story, event: Event) -> tuple[Event, Event] | None:
    """Two of the story's events that overlap in part, and together make this one."""
    wanted = story.outcomes(event)
    for pair in combinations(story.events, 2):
        one, other = map(story.outcomes, pair)
        if one | other == wanted and one & other and wanted not in (one, other):
            return pair
    return None


def usual_mistakes(story: Story, event: Event, given: Event | None = None) -> dict[Number, Text]:
    """Wrong chances with their advice. If two mistakes give one number, the likelier is named."""
    chance = story.experiment.chance(event.happens, given.happens if given else None)
    found = _given_mistakes(story, event, given) if given else _plain_mistakes(story, event)
    found.append((1 - chance, _("That is the chance that it does not happen.")))
    mistakes: dict[Number, Text] = {}
    for number, told in found:
        if number != chance:
            mistakes.setdefault(number, told)
    return mistakes


def _given_mistakes(story: Story, event: Event, given: Event) -> list[tuple[Fraction, Text]]:
    both, alone = (story.chance(story.outcomes(one)) for one in (event.both(given), event))
    backwards = _("That is the other way round. Divide by the cases with “{given}”.")
    of_both = _("That is the chance of both. Only the cases with “{given}” are left.")
    unheeded = _("That is the chance before you knew “{given}”. Use only those cases.")
    found = [(both / (alone or 1), backwards), (both, of_both), (alone, unheeded)]
    return [(number, told.fill(given=given.name)) for number, told in found]


def _plain_mistakes(story: Story, event: Event) -> list[tuple[Fraction, Text]]:
    experiment, found = story.experiment, list[tuple[Fraction, Text]]()
    paths = [outcome for outcome in experiment.outcomes if event.happens(*outcome)]
    stages, first = range(story.depth), next(iter(experiment.outcomes))
    if any(story.was_taken_out(first[:stage]) for stage in stages):
        refilled = Experiment(story.put_back(first[:stage]) for stage in stages)
        found.append((refilled.chance(event.happens), advice.NOT_TAKEN_OUT))
    if pair := _joined_by_or(story, event):
        each, both = sum(map(story.count, pair), Fraction(0)), story.count(pair[0].both(pair[1]))
        found.append((each / story.counted, advice.OVERLAP_TWICE))
        found.append(((each - 2 * both) / story.counted, advice.OR_HAS_BOTH))
    if story.depth > 1 and not story.total and len(paths) == 1:
        along = sum(experiment.branches(*paths[0][:n])[paths[0][n]] for n in stages)
        found.append((Fraction(along), advice.ADDED_ALONG))
    if story.depth > 1 and not story.total and 1 < len(paths) <= MOST_PATHS:
        found += [(experiment.outcomes[path], advice.ONE_PATH) for path in paths]
    found.append((Fraction(len(paths), len(experiment.outcomes)), advice.NOT_EQUALLY_LIKELY))
    return found
