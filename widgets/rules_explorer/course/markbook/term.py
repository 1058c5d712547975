"""Every student of a class beside every lesson that it has had."""

from collections.abc import Sequence
from typing import NamedTuple

from rules_explorer.course.markbook.book import Markbook
from rules_explorer.course.markbook.names import name_key
from rules_explorer.course.markbook.results import Results, StudentWork
from rules_explorer.course.model.lesson import Lesson


def counts(results: Results) -> bool:
    """A lesson that nobody worked on was only on the phones for a while, and is in no total."""
    return bool(results.in_order)


class Score(NamedTuple):
    results: Results
    work: StudentWork | None  # None if nothing was handed in
    marks: int | None
    out_of: int
    to_mark: int  # written answers that wait for the teacher


class TermLine(NamedTuple):
    """One student's term."""

    name: str
    id: str  # empty for someone who is only in a dropped file
    scores: list[Score]  # one for each lesson

    @property
    def marks(self) -> int:
        return sum(score.marks or 0 for score in self.scores)

    @property
    def counted(self) -> list[Score]:
        return [score for score in self.scores if counts(score.results)]

    @property
    def out_of(self) -> int:
        return sum(score.out_of for score in self.counted)


class Term:
    def __init__(self, markbook: Markbook, lessons: Sequence[Lesson]) -> None:
        self.title, self.lessons = markbook.info.title, lessons
        self.results = [markbook.results(lesson) for lesson in lessons]
        names = markbook.names()
        works = [
            {work.id if work.id in names else name_key(work.name): work for work in one.in_order}
            for one in self.results
        ]
        others = {key: work.name for found in works for key, work in found.items()}
        lines = (
            TermLine(
                name,
                key if key in names else "",
                [
                    _score(one, found.get(key))
                    for one, found in zip(self.results, works, strict=True)
                ],
            )
            for key, name in (others | names).items()
        )
        self.lines = sorted(lines, key=lambda line: name_key(line.name))

    def records(self) -> list[dict[str, object]]:
        """One for each student and lesson, as `rules-explorer marks --json` prints them."""
        return [
            {"class": self.title, "student": line.name, "lesson": lesson.number}
            | {"score": score.marks, "out_of": score.out_of}
            for line in self.lines
            for lesson, score in zip(self.lessons, line.scores, strict=True)
        ]


def _score(results: Results, work: StudentWork | None) -> Score:
    if not work:
        return Score(results, None, None, results.out_of(None), 0)
    written = (question for question in results.written if question.id in work.answers)
    to_mark = sum(results.marks(work, question) is None for question in written)
    return Score(results, work, results.total(work), results.out_of(work), to_mark)
