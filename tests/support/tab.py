"""A stand-in for a browser's tab, which trades the messages that page/page.js does."""

import base64
import json
import re
from collections import defaultdict
from contextlib import contextmanager

from rules_explorer.ui.page.visitor import Visitor, visitor

HERE = "http://127.0.0.1/voila/render/lesson.ipynb"


class Browser:
    def __init__(self, storage=()):
        self.storage, self.tabs = dict(storage), []
        self.notice, self.remembered = "", defaultdict(dict)

    @contextmanager
    def page(self, address=HERE, reloaded=False, carries_on=False):
        """A new kernel makes the widgets inside, and then the browser arrives, as in the app."""
        guest = Visitor()
        guest.connect()
        guest.line.send = lambda message: self._hear(guest, json.loads(json.dumps(message)))
        with guest.served():
            yield guest
            same_tab = self.tabs and (reloaded or carries_on)
            tab = dict(self.remembered[self.tabs[-1]]) if same_tab else {}
            self.remembered[guest] |= tab
            self.tabs.append(guest)
            greeting = {"type": "arrived", "address": address, "tab": tab, "carriesOn": carries_on}
            guest.receive(greeting | {"kept": dict(self.storage)})

    def open(self, make, *args, **keywords):
        with self.page():
            made = make(*args, **keywords)
        assert not getattr(made, "panel", made).problem.value
        return made

    def _hear(self, speaker, message):
        match message["type"]:
            case "notice":
                self.notice = message["notice"]
            case "remember":
                self.remembered[speaker] |= message["tab"]
            case "kept":
                self._keep(speaker, message["kept"])

    def _keep(self, speaker, kept):
        later = {k: e for k, e in kept.items() if e[0] > self.storage.get(k, [0])[0]}
        self.storage |= later
        for tab in self.tabs:
            if later and tab is not speaker:
                with tab.served():
                    tab.receive({"type": "kept", "kept": later, "typedHere": False})

    def holds(self):
        return json.dumps({key: value for key, (_at, value) in self.storage.items() if value})


def file_in(link):
    name, content = re.search(r'download="([^"]+)" href="data:[^,]+,([^"]*)', link).groups()
    return name, base64.b64decode(content)


def downloads():
    """Fills with the files that buttons hand to the browser from now on."""
    files = {}
    visitor().line.send = lambda message: files.update([file_in(message["link"])])
    return files
