"""The names, ids and secrets by which students are known."""

import secrets
import unicodedata
from random import SystemRandom

from rules_kernel import RulesError
from rules_kernel.fields import MOST_NAME_LETTERS
from rules_kernel.text import _

PASS_LETTERS = 5
JOINERS = "\u200c\u200d"  # invisible, but part of Persian names and of emoji


def letters(count: int) -> str:
    """Random letters with no vowels, so that they spell nothing, and none that look alike."""
    return "".join(SystemRandom().choices("bcdfghjkmnpqrstvwxz", k=count))


def new_secret() -> str:
    return secrets.token_urlsafe(24)


def new_pass() -> str:
    return letters(PASS_LETTERS).upper()


def checked_name(typed: str) -> str:
    """The name without what cannot be seen. Raises `RulesError` if it is empty or too long."""
    words = (
        "".join(c for c in word if c in JOINERS or unicodedata.category(c) not in ("Cc", "Cf"))
        for word in typed.split()
    )
    name = " ".join(word for word in words if word.strip(JOINERS))
    if not name:
        raise RulesError(_("Type a name first."))
    if len(name) > MOST_NAME_LETTERS:
        raise RulesError(_("A name can have at most {most} letters.", most=MOST_NAME_LETTERS))
    return name
