"""The one way that work is kept: small values under keys such as "steps/fire/…".

The browser, the kernel and the visitor's folder each hold a copy, and of two values for a key the
later wins. So each answer, tick and game has a key of its own, and two tabs never undo each other.
"""

import hashlib
import json
import time
import weakref
from collections.abc import Callable, Mapping
from threading import RLock
from typing import Any

from rules_explorer.ui.page.folder import Entries, Entry, FolderError, Keeper, later
from rules_explorer.ui.page.messages import Kept, ToBrowser
from rules_kernel.text import Text, _

# What version 0.2 kept in the browser. It stays out of the folder, as it may be anyone's.
RELEASED = "released/"
NOTICES = {  # by whether the browser and the folder keep the work; None if there is no folder
    (False, None): _(
        "This browser is not keeping your work: its storage is full or switched off. "
        "Download your work before you leave this page."
    ),
    (False, True): _(
        "This browser is not keeping your work: its storage is full or switched off. "
        "Your work is still kept in your lessons folder."
    ),
    (True, False): _(
        "Your work cannot be written to your lessons folder. It is kept in this browser only."
    ),
    (False, False): _(
        "Neither this browser nor your lessons folder is keeping your work. "
        "Download it before you leave this page."
    ),
}


def fingerprint(*data: object) -> str:
    """For a key: the same whenever the data is."""
    text = json.dumps(data, sort_keys=True, default=str)
    return hashlib.sha256(text.encode()).hexdigest()[:12]


class Store:
    def __init__(self, tell_browser: Callable[[ToBrowser], None]) -> None:
        self.entries: Entries = {}
        self.is_open = False  # a browser has said what it holds
        self.folder: Keeper | None = None
        self.notices = NOTICES
        self.needs_folder = False  # work is not saved while only the browser has it
        self.damage: Text | None = None
        self._tell = tell_browser
        self._followers: list[tuple[str, weakref.WeakMethod[Callable[[], None]]]] = []
        self.unwritten: Entries = {}  # that the folder has refused
        self.recoveries = 0  # how often it has taken those after all
        self._browser_refuses = False
        self._notice = ""
        self._lock = RLock()  # JupyterLab passes on messages while a cell is still running

    def get(self, key: str) -> Any:
        return self.entries[key].value if key in self.entries else None

    def under(self, prefix: str) -> dict[str, Any]:
        """The values whose keys begin so, by the rest of the key, oldest first."""
        found = [(e.at, key) for key, e in list(self.entries.items()) if key.startswith(prefix)]
        values = ((key.removeprefix(prefix), self.get(key)) for _at, key in sorted(found))
        return {key: value for key, value in values if value is not None}

    def keep(self, values: Mapping[str, object]) -> None:
        """The values are plain data, and None removes one."""
        with self._lock:
            changes: Entries = {}
            for key, value in json.loads(json.dumps(values)).items():
                if value != self.get(key):
                    # A removal outdates only the value that we know, not another page's later one.
                    now = 0 if value is None else time.time() * 1000
                    known = self.entries[key].at if key in self.entries else 0
                    changes[key] = Entry(max(now, known + 1), value)
            if changes:
                self.entries.update(changes)
                self._tell(Kept(type="kept", kept=changes, typedHere=False))
                self._write(changes)

    def is_saved(self, key: str) -> bool:
        """Whether the value would outlast this page and this process."""
        in_browser = not (self._browser_refuses or self.needs_folder)
        return in_browser or (self.folder is not None and key not in self.unwritten)

    def set_aside(self, key: str) -> None:
        """Move a value that cannot be used out of the way, and say so."""
        self.damage = _("The kept entry {key} was damaged, and is set aside.", key=key)
        self.keep({f"damaged/{key}": self.get(key), key: None})
        self.note_refusal(self._browser_refuses)

    def write_again(self) -> None:
        """Offer the folder what it refused."""
        with self._lock:
            self._write({})

    def announce(self, key: str, by: object) -> None:
        """Tell this page's other followers of a change. Other pages hear of every one."""
        self._restore(key.startswith, but_not=by)

    def follow(self, prefix: str, restore: Callable[[], None]) -> None:
        """Call a method once the kept work is here, and when another page changes this part."""
        with self._lock:
            self._followers = [pair for pair in self._followers if pair[1]()]
            self._followers.append((prefix, weakref.WeakMethod(restore)))
            if self.is_open:
                restore()

    def unfollow(self, owner: object) -> None:
        self._followers = [
            (prefix, method)
            for prefix, method in self._followers
            if getattr(method(), "__self__", owner) is not owner
        ]

    def open(self, in_browser: Mapping[str, Any], folder: Keeper | None) -> None:
        """Bring all three copies up to date with each other."""
        with self._lock:
            self.folder, self._notice, in_folder = folder, "", {}
            if folder:
                in_folder = folder.read()
                self.damage = folder.damage
            copies = {key: Entry(*entry) for key, entry in in_browser.items()}, in_folder
            for copy in copies:
                self.entries.update(later(copy, self.entries))
            self._tell(Kept(type="kept", kept=later(self.entries, copies[0]), typedHere=False))
            self._write(later(self.entries, in_folder))
            self.is_open = True
            self._restore(lambda _prefix: True)

    def take(self, from_browser: Mapping[str, Any], is_news: bool) -> None:
        with self._lock:
            changes = later({k: Entry(*entry) for k, entry in from_browser.items()}, self.entries)
            self.entries.update(changes)
            self._write(changes)
            if is_news:
                self._restore(lambda prefix: any(key.startswith(prefix) for key in changes))

    def _restore(self, concerns: Callable[[str], bool], but_not: object = None) -> None:
        for prefix, method in list(self._followers):
            restore = method()
            if restore and concerns(prefix) and getattr(restore, "__self__", self) is not but_not:
                restore()

    def _write(self, changes: Entries) -> None:
        if self.folder:
            was_behind = bool(self.unwritten)
            self.unwritten |= {k: e for k, e in changes.items() if not k.startswith(RELEASED)}
            try:
                self.folder.write(self.unwritten)
                self.unwritten, self.recoveries = {}, self.recoveries + was_behind
            except FolderError:
                pass  # said below, and tried again with the next change
            self.note_refusal(self._browser_refuses)

    def note_refusal(self, by_browser: bool) -> None:
        self._browser_refuses = by_browser
        in_folder = not self.unwritten if self.folder else None
        notice = str(self.notices.get((not by_browser, in_folder), self.damage or ""))
        if notice != self._notice:
            self._notice = notice
            self._tell({"type": "notice", "notice": notice, "dismiss": str(_("Close"))})
