"""The link that opens a lesson on Binder, already running."""

import re
from dataclasses import dataclass
from importlib.metadata import version
from urllib.parse import quote, urlencode

from rules_explorer.course.lessons import file_stem
from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import _

PUBLISHED_AT = ""  # OWNER/REPOSITORY on GitHub; tools/binder_links.py fills it in
RELEASE_TAG = f"v{version('rules-explorer')}"
BRANCHES = ("head", "main", "master")
LONGEST_SEED = 40


@dataclass(frozen=True)
class Handout:
    """A teacher's choices, for the links and the notebooks that they hand out."""

    feedback: bool = True
    seed: str = ""  # if given, everyone plays the same trials
    repository: str = PUBLISHED_AT
    tag: str = RELEASE_TAG

    def __post_init__(self) -> None:
        if not re.fullmatch(rf"[\w -]{{0,{LONGEST_SEED}}}", self.seed):
            reason = _("The seed must be a number or a few words, not {seed}.")
            raise RulesError(reason.fill(seed=quoted(self.seed)))
        if self.repository and not re.fullmatch(r"[\w.-]+/[\w.-]+", self.repository, re.ASCII):
            reason = _("The repository must be written OWNER/REPOSITORY, not {given}.")
            raise RulesError(reason.fill(given=quoted(self.repository)))
        if self.tag.casefold() in BRANCHES or not re.fullmatch(r"[\w.+-]+", self.tag, re.ASCII):
            reason = _(
                "The link needs a tag, such as {tag}, so that it cannot change; not {given}."
            )
            raise RulesError(reason.fill(tag=RELEASE_TAG, given=quoted(self.tag)))

    def settings(self) -> str:
        """What to add to the address of a lesson in the app."""
        chosen = {"feedback": "" if self.feedback else "off", "seed": self.seed}
        query = urlencode({name: value for name, value in chosen.items() if value})
        return query and f"?{query}"

    def link(self, number: int) -> str:
        """Empty until the repository is known."""
        path = f"voila/render/notebooks/course/{file_stem(number)}.ipynb{self.settings()}"
        start = f"https://mybinder.org/v2/gh/{self.repository}/{quote(self.tag)}"
        return self.repository and f"{start}?urlpath={quote(path, safe='')}"
