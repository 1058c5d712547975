"""The links that open a lesson already running: on Binder, or where the teacher's page is."""

import re
from dataclasses import dataclass
from importlib.metadata import version
from urllib.parse import quote

from rules_explorer.course.lessons import file_stem
from rules_explorer.ui.page.addresses import beside, on_binder
from rules_explorer.ui.page.lost_server import binder_link
from rules_explorer.ui.page.progress import in_this_language
from rules_kernel import RulesError
from rules_kernel.spelling import quoted
from rules_kernel.text import _

PUBLISHED_AT = ""  # OWNER/REPOSITORY on GitHub; tools/binder_links.py fills it in
RELEASE_TAG = f"v{version('rules-explorer')}"
BRANCHES = ("head", "main", "master")
LONGEST_SEED = 40
# OWNER/REPOSITORY, or the address of any of its pages, or the one that clones it.
ON_GITHUB = re.compile(
    r"(?P<host>(https?://|git@)?(www\.)?github\.com[/:])?"
    r"(?P<name>[\w-]+/[\w.-]+?)(\.git)?(?(host)([/?#].*)?)",
    re.ASCII | re.IGNORECASE,
)


def repository_in(given: str) -> str:
    if found := ON_GITHUB.fullmatch(given):
        return found["name"]
    reason = _("The repository must be its address on GitHub, or OWNER/REPOSITORY; not {given}.")
    raise RulesError(reason.fill(given=quoted(given)))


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
        if self.repository:
            object.__setattr__(self, "repository", repository_in(self.repository))
        if self.tag.casefold() in BRANCHES or not re.fullmatch(r"[\w.+-]+", self.tag, re.ASCII):
            reason = _(
                "The link needs a tag, such as {tag}, so that it cannot change; not {given}."
            )
            raise RulesError(reason.fill(tag=RELEASE_TAG, given=quoted(self.tag)))

    @classmethod
    def usual(cls) -> "Handout":
        """The usual choices. On Binder they name the very commit that the teacher is trying."""
        running = re.search(r"/v2/gh/([^/]+/[^/]+)/(\w{40})$", binder_link())
        return cls(repository=running[1], tag=running[2]) if running else cls()

    def link(self, number: int) -> str:
        """The lesson's link on Binder, which is empty until the repository is known."""
        start = f"https://mybinder.org/v2/gh/{self.repository}/{quote(self.tag)}"
        return self.repository and on_binder(start, _notebook(number), **self._chosen())

    def link_beside(self, page: str, number: int) -> str:
        """The lesson's link beside this page, which is empty if no student could use it."""
        return beside(page, _notebook(number), **self._chosen())

    def _chosen(self) -> dict[str, str]:
        return {"feedback": "" if self.feedback else "off", "seed": self.seed}


def _notebook(number: int) -> str:
    return in_this_language(f"course/{file_stem(number)}.ipynb")
