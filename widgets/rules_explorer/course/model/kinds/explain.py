"""A question that is answered in words, and marked by the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules_explorer.course.model.file_form import (
    ASK,
    Box,
    Data,
    FileForm,
    lines_in,
    text_at,
    texts_at,
)
from rules_explorer.course.model.prose import Words, bullets
from rules_explorer.course.model.question import PaperForm, Question
from rules_kernel.text import _


@dataclass(frozen=True, kw_only=True)
class Explain(Question):
    marks_for: Sequence[Words]  # one mark each

    is_marked = False

    @property
    def scheme(self) -> Sequence[Words]:
        return self.marks_for

    def solution(self) -> str:
        return "\n\n".join([str(_("**One mark for each:**")), bullets(self.scheme)])

    def paper_form(self) -> PaperForm:
        return PaperForm(lines=4)


def _read(id: str, data: Data) -> Explain:
    return Explain(id, text_at(data, "ask"), marks_for=texts_at(data, "scheme", 1))


BOXES = ASK, Box("scheme", _("What earns a mark, one point to a line"), 3, lines_in)
# The reader of results knows a written answer by its role, and leaves it as text.
FILE_FORM = FileForm("written", _("Written answer"), 3, _read, BOXES, role="why")
