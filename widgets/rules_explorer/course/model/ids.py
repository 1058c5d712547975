"""A question's id: its lesson's number, its role, and a version if it has been changed."""

import re
from typing import NamedTuple

from rules_kernel.text import _

# Any other role is one letter: an exercise of ours, or "q" for a question of a teacher's.
ROLES = {
    "guess": _("Your guess"),
    "why": _("Explain why"),
    "exit": _("Exit ticket"),
    "stretch": _("Stretch"),
}
ID = rf"\d+(?:{'|'.join(ROLES)}|[a-z])\d*(?![^\W_])"  # to find one among other words
QUESTION_ID = re.compile(ID)
DIGITS = "0123456789"


class QuestionId(NamedTuple):
    lesson: str
    role: str
    version: str  # for a teacher's question, its number


def parse_id(id: str) -> QuestionId:
    """Split an id such as "1stretch2". Any piece may be empty, so any text can be given."""
    rest = id.lstrip(DIGITS)
    role = rest.rstrip(DIGITS)
    return QuestionId(id.removesuffix(rest), role, rest.removeprefix(role))
