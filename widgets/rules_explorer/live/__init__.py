"""A live class: one process on the teacher's laptop serves every phone in the room."""

from pathlib import Path

HOST, PORT = "0.0.0.0", 8800


def serve(
    folder: Path, title: str, lesson: int | None, host: str, port: int, opens_browser: bool
) -> int:
    from rules_explorer.live.host import server  # late, as the other commands need none of it

    return server.serve(folder, title, lesson, host, port, opens_browser)


def marks(folder: Path, title: str | None, as_json: bool) -> int:
    from rules_explorer.live import marks_command

    return marks_command.marks(folder, title, as_json)
