"""Whole links to our pages, on whichever server or site is showing this one."""

import os
import posixpath
import re
from urllib.parse import quote, urlencode, urlsplit

from markupsafe import Markup

from rules_explorer.ui.document import LESSONS, address
from rules_explorer.ui.page.folder import account
from rules_explorer.ui.page.line import element
from rules_explorer.ui.page.lost_server import binder_link
from rules_kernel.text import Text, _


def with_query(link: str, **chosen: str) -> str:
    query = urlencode({name: value for name, value in chosen.items() if value})
    return link + (query and f"{'&' if '?' in link else '?'}{query}")


def on_binder(start: str, notebook: str, **chosen: str) -> str:
    """`start` is the address that starts a server."""
    path = with_query(f"voila/render/notebooks/{notebook}", **chosen)
    return f"{start}?urlpath={quote(path, safe='')}"


def beside(page: str, notebook: str, **chosen: str) -> str:
    """A notebook, already running, where the page at this address is. Empty if there is none."""
    parts, (folder, file) = urlsplit(page), posixpath.split(notebook)
    if binder_link():  # this server is one visitor's alone, and is gone in minutes
        return ""
    if account():  # the hub sends each student to a server of their own
        hub = os.environ.get("JUPYTERHUB_BASE_URL", "/")
        path = f"{hub}hub/user-redirect/voila/render/{notebook}"
    elif site := re.fullmatch(rf"(.*/){LESSONS}/\w+/(index\.html)?", parts.path):
        path = site[1] + address(notebook)
    elif server := re.match(r"(.*/)voila/render/|(.*?/)(?:lab|doc)(?:/|$)", parts.path):
        found = folder and re.search(rf"/(?:render|tree)/(.*{folder}/)", parts.path)
        path = f"{server[1] or server[2]}voila/render/{found[1] + file if found else notebook}"
    else:
        return ""
    return with_query(f"{parts.scheme}://{parts.netloc}{path}", **chosen)


def to_copy(title: Text | str, link: str) -> Markup:
    inside = Markup(
        '<b>{title}</b><a class="rx-link rx-url" dir="ltr" href="{link}" target="_blank">{link}</a>'
        '<button type="button" class="jupyter-button">{copy}</button><span role="status"></span>'
    ).format(title=title, link=link, copy=_("Copy the link"))
    return element("copy", inside, done=_("Copied."), failed=_("Select the link and copy it."))
