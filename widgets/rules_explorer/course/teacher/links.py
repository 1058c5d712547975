"""The links that open a lesson already running: on Binder, or where the teacher's page is."""

import os
import re
from dataclasses import dataclass
from importlib.metadata import version
from urllib.parse import quote, urlencode, urlsplit

from rules_explorer.course.lessons import file_stem
from rules_explorer.ui.document import LESSONS, address
from rules_explorer.ui.page.folder import account
from rules_explorer.ui.page.lost_server import binder_link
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
        """On Binder, for the very commit that the teacher is trying."""
        running = re.search(r"/v2/gh/([^/]+/[^/]+)/(\w{40})$", binder_link())
        return cls(repository=running[1], tag=running[2]) if running else cls()

    def link(self, number: int) -> str:
        """On Binder. Empty until the repository is known."""
        path = self._chosen(f"voila/render/notebooks/course/{file_stem(number)}.ipynb")
        start = f"https://mybinder.org/v2/gh/{self.repository}/{quote(self.tag)}"
        return self.repository and f"{start}?urlpath={quote(path, safe='')}"

    def link_beside(self, page: str, number: int) -> str:
        """On the server or site of the page at this address. Empty if no student could use it."""
        parts, file = urlsplit(page), f"{file_stem(number)}.ipynb"
        if binder_link():  # this server is the teacher's alone, and is gone in minutes
            return ""
        if account():  # the hub sends each student to a server of their own
            hub = os.environ.get("JUPYTERHUB_BASE_URL", "/")
            path = f"{hub}hub/user-redirect/voila/render/course/{file}"
        elif site := re.fullmatch(rf"(.*/){LESSONS}/\w+/(index\.html)?", parts.path):
            path = site[1] + address(f"course/{file}")
        elif server := re.match(r"(.*/)voila/render/|(.*?/)(?:lab|doc)(?:/|$)", parts.path):
            folder = re.search(r"/(?:render|tree)/(.*course/)", parts.path)
            base = server[1] or server[2]
            path = f"{base}voila/render/{folder[1] if folder else 'course/'}{file}"
        else:
            return ""
        return self._chosen(f"{parts.scheme}://{parts.netloc}{path}")

    def _chosen(self, lesson: str) -> str:
        """A lesson's address with the teacher's choices."""
        chosen = {"feedback": "" if self.feedback else "off", "seed": self.seed}
        query = urlencode({name: value for name, value in chosen.items() if value})
        return lesson + (query and f"{'&' if '?' in lesson else '?'}{query}")
