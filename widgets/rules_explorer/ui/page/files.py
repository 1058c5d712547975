"""The one way that a file comes from the browser, and the one way that it goes there."""

import base64
from collections.abc import Callable
from typing import Any

from markupsafe import Markup

from rules_explorer.ui.page.line import Line, Linked
from rules_explorer.ui.page.visitor import visitor
from rules_kernel.text import Text


class FilePicker:
    """Files that are chosen or dropped. `take` gets each one's name and content.

    A file is cut just past `most_bytes`, so that its reader refuses it and the server does not.
    """

    def __init__(
        self,
        label: Text,
        most_bytes: int,
        take: Callable[[str, bytes], object],
        after_all: Callable[[], object] | None = None,  # given this, it takes many files at once
    ) -> None:
        self.take, self.after_all = take, after_all
        # No `accept`, with which an iPad greys out the kinds of file that it does not know.
        box = Markup('<label>{}<input type="file" {}></label>')
        box = box.format(label, "multiple" if after_all else "")
        line = visitor().listen(Line(), self.receive)
        self.widget = Linked("picker", line, box, most=most_bytes + 1)
        self.widget.add_class("rx-tray" if after_all else "rx-choose-file")

    def receive(self, message: dict[str, Any], *parts: bytes) -> None:
        self.take(message["name"], b"".join(parts))
        if self.after_all and message["last"]:
            self.after_all()


def download_link(label: Text | str, name: str, content: bytes) -> Markup:
    """The link holds the file itself, so it works after the server has gone."""
    link = '<a class="rx-link" download="{}" href="data:application/octet-stream;base64,{}">{}</a>'
    return Markup(link).format(name, base64.b64encode(content).decode(), label)


def download_now(name: str, content: bytes) -> None:
    """For a file that is made only when a button asks for it: the browser follows its link."""
    visitor().tell({"type": "download", "link": download_link("", name, content)})
