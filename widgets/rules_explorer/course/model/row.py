"""One answer or trial of one student."""

from typing import NamedTuple

from rules_explorer.course.model.answers import may_mean
from rules_kernel.spelling import plain

Value = int | float | str


class Row(NamedTuple):
    student: str
    question: str
    value: Value
    trial: int | None = None
    rule: str = ""  # how the trial was played, such as the haul to stop at
    tries: int | None = None
    hints: int | None = None
    seed: str = ""  # that the trial came from
    work: str = ""  # the same in every download of one student's work, and in nobody else's
    time: str = ""  # of an answer, in UTC, written so that a later one sorts later
    typed: str = ""  # how the value was written, or the words of a choice
    email: str = ""  # or another account. It only tells namesakes apart, and is not written out.

    @property
    def given(self) -> Value:
        """What to mark: what was typed, unless the value or the typing has been changed since."""
        return self.typed if self.typed and may_mean(self.typed, self.value) else self.value

    def key(self) -> tuple[str, str, int | None]:
        """What is the same in an earlier and a later answer to one question."""
        return plain(self.question), self.rule, self.trial

    def follows(self, other: "Row") -> bool:
        mine, theirs = ((row.time, row.tries or 0, row.hints or 0) for row in (self, other))
        return mine > theirs
