"""Writing files so that an interrupt or a full disk never leaves half of one."""

import itertools
from pathlib import Path
from uuid import uuid4

from rules_explorer.ui.page.visitor import visitor
from rules_kernel import RulesError
from rules_kernel.text import _

MOST_LISTED = 200


def write_whole(path: Path, content: bytes) -> None:
    """Afterwards the file is the new one, or else just what it was."""
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def newest_first(pattern: str) -> list[Path]:
    paths = [path for path in Path().glob(pattern) if path.is_file() and visitor().has_disk]
    return sorted(paths, key=lambda path: path.stat().st_mtime, reverse=True)[:MOST_LISTED]


def save_new(stem: str, text: str) -> Path:
    """Write to the first free name such as fire-1.toml, unless one holds this text already."""
    try:
        return _save_new(stem, text.encode())
    except OSError as error:
        reason = _("This folder cannot be written to ({why}), so download a copy instead.")
        raise RulesError(reason.fill(why=error.strerror)) from None


def _save_new(stem: str, content: bytes) -> Path:
    for number in itertools.count(1):
        path = Path(f"{stem}-{number}.toml")
        try:
            path.touch(exist_ok=False)  # claims the name, even against another kernel
            break
        except FileExistsError:
            if path.stat().st_size == len(content) and path.read_bytes() == content:
                return path
    try:
        write_whole(path, content)
    except BaseException:
        path.unlink()
        raise
    return path
