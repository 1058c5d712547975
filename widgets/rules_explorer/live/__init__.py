"""A live class: one process on the teacher's laptop serves every phone in the room."""

from importlib.util import find_spec
from pathlib import Path

from rules_kernel import RulesError
from rules_kernel.text import _

HOST, PORT = "0.0.0.0", 8800


def serve(folder: Path, lesson: int | None, host: str, port: int, opens_browser: bool) -> int:
    if not find_spec("segno"):
        reason = _("A live class needs one more part. In the project's folder, run: {command}")
        raise RulesError(reason.fill(command='pip install ".[class]"'))
    from rules_explorer.live.host import server  # late, as the other commands need none of it

    return server.serve(folder, lesson, host, port, opens_browser)
