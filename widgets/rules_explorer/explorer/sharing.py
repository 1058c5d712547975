"""A position as a link to its game's Play page. The link itself holds the scenario file."""

import base64
import zlib
from urllib.parse import parse_qs, urlsplit

from rules_explorer.ui.page.addresses import beside, on_binder
from rules_explorer.ui.page.lost_server import binder_link
from rules_explorer.ui.page.progress import in_this_language
from rules_kernel import ScenarioError
from rules_kernel.files.scenario import read_bytes
from rules_kernel.files.toml_files import MOST_BYTES
from rules_kernel.match import Match
from rules_kernel.text import Text, _

LONGEST_LINK = 8_000  # a common limit of web servers


def link_to(match: Match, page: str) -> str:
    """To the position in view, without the branches. Empty if `page` is not one of our hosts'."""
    alone = Match(match.state, match.seed, match.title)
    alone.seats = match.seats
    position = packed(alone.dumps())
    notebook = in_this_language(f"{match.game.id}_play.ipynb")
    if binder := binder_link():
        return on_binder(binder, notebook, position=position)
    return beside(page, notebook, position=position)


def packed_in(link: str) -> str:
    return parse_qs(urlsplit(link).query).get("position", [""])[0]


def packed(text: str) -> str:
    """Squeeze a file into a link, which then needs no server to hold it."""
    return base64.urlsafe_b64encode(zlib.compress(text.encode(), 9)).decode().rstrip("=")


def content_in(code: str, if_damaged: Text) -> bytes:
    """Undo `packed`. It stops just past the size that a file may have, which readers refuse."""
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(code + "=="), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        content = b""
    if not unpacker.eof and len(content) <= MOST_BYTES:
        raise ScenarioError(if_damaged)
    return content


def unpacked(code: str) -> Match:
    damaged = _("This link's position is damaged or cut short. Ask for it again.")
    return read_bytes(content_in(code, damaged), str(_("This link"))).match
