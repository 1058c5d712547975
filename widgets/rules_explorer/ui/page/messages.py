"""The messages between visitor.py and page.js. Each has a `type`, and types.d.ts repeats them."""

from typing import Any, Literal, TypedDict


class Arrived(TypedDict):
    """A browser has come to the page. It says this first."""

    type: Literal["arrived"]
    address: str
    kept: dict[str, Any]
    tab: dict[str, Any]
    carriesOn: bool


class Kept(TypedDict):
    """One side has kept these entries. Those `typedHere` are on the screen already."""

    type: Literal["kept"]
    kept: dict[str, Any]
    typedHere: bool


class Storage(TypedDict):
    """The browser's storage has begun to refuse work, or has stopped refusing."""

    type: Literal["storage"]
    refuses: bool


class Remember(TypedDict):
    """Hold these values for this tab, through a reload."""

    type: Literal["remember"]
    tab: dict[str, Any]


class Notice(TypedDict):
    """Say that work is not being kept. An empty notice takes the last one away."""

    type: Literal["notice"]
    notice: str
    dismiss: str


class Download(TypedDict):
    """Follow this link, which is HTML and holds a file."""

    type: Literal["download"]
    link: str


class Leave(TypedDict):
    """Take this account's work off this computer."""

    type: Literal["leave"]


FromBrowser = Arrived | Kept | Storage
ToBrowser = Kept | Remember | Notice | Download | Leave
