"""Which skills a class or one student has and lacks, over a whole term."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

from rules_explorer.course.bank.skills import SKILLS
from rules_explorer.course.markbook.term import TermLine

SECURE = 0.8  # of a skill's marks, and of its answers, from which it counts as learnt


@dataclass
class Mastery:
    """Only answers that were given and marked count, so absence is not taken for a mistake."""

    marks: int = 0
    out_of: int = 0
    answers: int = 0
    mistakes: Counter[str] = field(default_factory=Counter)  # by what the students were told

    @property
    def share(self) -> float:
        return self.marks / self.out_of

    @property
    def is_secure(self) -> bool:
        """Marks alone cannot say, as a diagram with a usual mistake still earns most of them."""
        sound = self.answers - self.mistakes.total()
        return min(self.share, sound / self.answers) >= SECURE


def mastery(lines: Iterable[TermLine]) -> dict[str, Mastery]:
    """By the skill's name, the weakest first."""
    found = defaultdict[str, Mastery](Mastery)
    for results, work, *_totals in (score for line in lines for score in line.scores):
        for question in results.questions:
            marks, skill = work and results.marks(work, question), results.lesson.skill_of(question)
            if work and isinstance(marks, int) and skill in SKILLS and question.out_of:
                found[skill].marks += marks
                found[skill].out_of += question.out_of
                found[skill].answers += 1
                verdict = results.verdict(work, question)
                if marks < question.out_of and verdict and verdict.mistake:
                    found[skill].mistakes[str(verdict.mistake)] += 1
    return dict(sorted(found.items(), key=lambda pair: pair[1].share))
