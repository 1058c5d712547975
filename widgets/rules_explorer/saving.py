"""Writing files so that an interrupt or a full disk never leaves half of one."""

import itertools
from pathlib import Path
from uuid import uuid4


def write_whole(path: Path, content: bytes) -> None:
    """Afterwards the file is the new one, or else just what it was."""
    draft = path.with_name(f".{uuid4().hex}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def save_new(stem: str, text: str) -> Path:
    """Write to the first free name such as fire-1.toml, so that no file is ever replaced."""
    for number in itertools.count(1):
        path = Path(f"{stem}-{number}.toml")
        try:
            path.touch(exist_ok=False)  # claims the name, even against another kernel
        except FileExistsError:
            continue
        break
    try:
        write_whole(path, text.encode())
    except BaseException:
        path.unlink()
        raise
    return path
