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
from rules_kernel.text import _

LONGEST_LINK = 8_000  # a common limit of web servers


def link_to(match: Match, page: str) -> str:
    """To the position in view, without the branches. Empty if `page` is not one of our hosts'."""
    alone = Match(match.state, match.seed, match.title)
    alone.seats = match.seats
    packed = base64.urlsafe_b64encode(zlib.compress(alone.dumps().encode(), 9)).decode().rstrip("=")
    notebook = in_this_language(f"{match.game.id}_play.ipynb")
    if binder := binder_link():
        return on_binder(binder, notebook, position=packed)
    return beside(page, notebook, position=packed)


def packed_in(link: str) -> str:
    return parse_qs(urlsplit(link).query).get("position", [""])[0]


def unpacked(packed: str) -> Match:
    unpacker = zlib.decompressobj()
    try:
        content = unpacker.decompress(base64.urlsafe_b64decode(packed + "=="), MOST_BYTES + 1)
    except (ValueError, zlib.error):
        content = b""
    if not unpacker.eof and len(content) <= MOST_BYTES:
        raise ScenarioError(_("This link's position is damaged or cut short. Ask for it again."))
    return read_bytes(content, str(_("This link"))).match
