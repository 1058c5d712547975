"""A live class: one process on the teacher's laptop serves every phone in the room."""

from pathlib import Path

HOST, PORT = "0.0.0.0", 8800


def serve(folder: Path, lesson: int | None, host: str, port: int, opens_browser: bool) -> int:
    from rules_explorer.live.host import server  # late, as the other commands need none of it

    return server.serve(folder, lesson, host, port, opens_browser)
