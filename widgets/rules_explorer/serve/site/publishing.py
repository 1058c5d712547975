"""Putting a built site in its folder, without touching any file but those of an earlier build."""

import shutil
from pathlib import Path

from rules_explorer.serve.launch import fingerprint
from rules_kernel import RulesError
from rules_kernel.text import _

# A line for each file as we wrote it: its fingerprint and its name.
RECORD = ".rules-explorer-site"
HEADING = "# What `rules-explorer site` wrote here, and so may replace."


def publish(site: Path, folder: Path) -> None:
    try:
        _publish(site, folder.resolve())
    except OSError as error:
        reason = _("The site cannot be written to {path} ({why}).")
        raise RulesError(reason.fill(path=error.filename or folder, why=error.strerror)) from None


def _publish(site: Path, folder: Path) -> None:
    new = {
        path.relative_to(site).as_posix(): _line(site, path)
        for path in sorted(site.rglob("*"))
        if path.is_file()
    }
    record = folder / RECORD
    old = record.read_text("utf-8", "replace").splitlines() if record.is_file() else [HEADING]
    if old[:1] != [HEADING] or record.is_symlink():
        raise _in_the_way(record)
    known = {*old[1:], *new.values()}

    def is_ours(path: Path) -> bool:
        plain = path.resolve() == path and path.is_relative_to(folder)  # no link, and no ".."
        return plain and path.is_file() and _line(folder, path) in known

    for name in new:
        path = folder / name
        for place in path, *path.parents:
            fits = is_ours(place) if place == path else place.is_dir()
            if place.is_symlink() or (place.exists() and not fits):
                raise _in_the_way(place)

    folder.mkdir(parents=True, exist_ok=True)
    _note(record, sorted(known))  # first both, so that an interrupted build can be repeated
    for name in new:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(site / name, folder / name)
    for line in old[1:]:
        if (name := line.partition(" ")[2]) not in new and is_ours(folder / name):
            (folder / name).unlink()
    _note(record, list(new.values()))


def _line(folder: Path, path: Path) -> str:
    return f"{fingerprint(path.read_bytes())} {path.relative_to(folder).as_posix()}"


def _note(record: Path, lines: list[str]) -> None:
    record.write_text("\n".join([HEADING, *lines]), "utf-8")


def _in_the_way(path: Path) -> RulesError:
    reason = _(
        "Your own {path} is in the way, so nothing was written. Move it, or choose another folder."
    )
    return RulesError(reason.fill(path=path))
