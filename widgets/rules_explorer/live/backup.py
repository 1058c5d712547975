"""All of a teacher's classes and lessons as one zip file, and bringing them back from it."""

import io
import re
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path, PurePosixPath

from rules_explorer.course.markbook.database import Database, explained
from rules_explorer.course.markbook.records import ClassInfo
from rules_explorer.course.markbook.table import Record
from rules_explorer.live.class_folder import HER_LESSONS, ClassFolder
from rules_explorer.live.locker import Locker
from rules_explorer.live.records import KINDS
from rules_explorer.live.restored_lessons import additions
from rules_explorer.ui import salvage
from rules_explorer.ui.page import folder
from rules_kernel import RulesError
from rules_kernel.text import Text, _

MOST_BYTES, MOST_UNPACKED_BYTES, MOST_FILES = 50_000_000, 1_000_000_000, 1_000
KEPT_WORK = "kept-work.db"  # in the zip: what the app and JupyterLab keep in the lessons folder
OUR_FILE = re.compile(rf"[^./\\:][^/\\:]*\.sqlite|{HER_LESSONS}|{KEPT_WORK}")
PLAIN_PACKING = zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED
NO_BACKUP = _("This is not a backup of Rules Explorer, or it is damaged.")


@contextmanager
def snapshot(classes: ClassFolder) -> Iterator[ClassFolder]:
    """A copy of every file as it was last committed, which a running class does not disturb."""
    files = {file.name: file for file in map(classes.file_of, reversed(classes.ids()))}
    files |= {HER_LESSONS: classes.path / HER_LESSONS, KEPT_WORK: classes.path.parent / folder.FILE}
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        for name, file in files.items():
            if file.exists():
                _copy(file, Path(scratch, name))
        yield ClassFolder(Path(scratch))


def _copy(file: Path, copy: Path) -> None:
    with explained(file):
        try:
            with closing(sqlite3.connect(file)) as source, closing(sqlite3.connect(copy)) as target:
                source.backup(target)
        except sqlite3.Error as error:
            if not salvage.is_damage(error):
                raise
            copy.write_bytes(file.read_bytes())  # whoever opens the copy saves what is sound


def back_up(classes: ClassFolder) -> bytes:
    """The zip file. Her secret is not in it."""
    packed = io.BytesIO()
    with snapshot(classes) as copy, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for file in sorted(copy.path.iterdir()):
            archive.write(file, file.name)
    return packed.getvalue()


def restore(content: bytes, classes: ClassFolder, teacher: Locker) -> tuple[list[Text], list[Text]]:
    """Add a backup's classes and lessons. Nothing here is replaced.

    One that is here in another form comes back beside it. Returns a sentence for each that came
    back, and what was wrong with any others.
    """
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        _unpack(content, Path(scratch))
        backup, told = ClassFolder(Path(scratch)), []
        for id in backup.ids():
            try:
                told += _restore_class(id, _records(backup.open(id)), classes)
            except RulesError as error:
                backup.notices.append(error.reason)
        with closing((hers := backup.open_her_lessons()).database):
            in_the_app = folder.Folder(classes.path.parent / folder.FILE)
            try:
                told += _restore_kept(hers.entries, teacher.entries, teacher)
                kept = folder.Folder(backup.path / KEPT_WORK).read()
                told += _restore_kept(kept, in_the_app.read(), in_the_app)
            except folder.FolderError:
                backup.notices.append(_("Your own lessons could not be stored."))
        return told, backup.notices


def _restore_kept(kept: folder.Entries, here: folder.Entries, keeper: folder.Keeper) -> list[Text]:
    added, told = additions(kept, here)
    keeper.write(added)
    return told


def _our_files(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Those beside her lessons. One that was unzipped and zipped again has them in a folder."""
    paths = {part: PurePosixPath(part.filename) for part in archive.infolist()}
    homes = [path.parent for path in paths.values() if path.name == HER_LESSONS]
    if len(homes) != 1:
        raise RulesError(NO_BACKUP)
    for part, path in paths.items():
        part.filename = path.name if path.parent in homes else ""
    return [part for part in paths if OUR_FILE.fullmatch(part.filename)]


def _unpack(content: bytes, scratch: Path) -> None:
    if len(content) > MOST_BYTES:
        raise RulesError(_("A backup can have at most {most:,} bytes.", most=MOST_BYTES))
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            parts = _our_files(archive)
            is_plain = all(part.compress_type in PLAIN_PACKING for part in parts)
            fits = (
                len(parts) <= MOST_FILES and sum(p.file_size for p in parts) <= MOST_UNPACKED_BYTES
            )
            if not (is_plain and fits):
                raise RulesError(NO_BACKUP)
            archive.extractall(scratch, parts)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError):
        raise RulesError(NO_BACKUP) from None
    except OSError as error:
        raise RulesError(_("The backup cannot be unpacked ({why}).", why=error.strerror)) from None


def _records(database: Database) -> list[Record]:
    with closing(database):
        return [record for kind in KINDS for record in database.read(kind)]


def _work_in(records: list[Record]) -> set[str]:
    """What must not be lost, in a form that can be compared."""
    kept = "students", "attempts", "marks", "files"
    return {repr(record) for record in records if record.table in kept}


def _restore_class(id: str, records: list[Record], classes: ClassFolder) -> list[Text]:
    here = [other for other in classes.ids() if other.startswith(id)]  # with earlier restorings
    if any(_work_in(records) <= _work_in(_records(classes.open(other))) for other in here):
        return []
    info = next(
        (record for record in records if isinstance(record, ClassInfo)), ClassInfo(title=id)
    )
    title = classes.unused_title(info.title)
    free = (
        other for n in range(len(here) + 1) if (other := f"{id}-{n + 1}" if n else id) not in here
    )
    made = classes.create(title, [*records, replace(info, title=title)], next(free))
    if not here:
        return [_("Restored: {title}. Choose it above, and press Open.", title=title)]
    classes.put_last(made)  # or the next start would open this copy
    told = _(
        "The backup has another version of your class {title}, which may be older. "
        "It is restored as {copy}."
    )
    return [told.fill(title=info.title, copy=title)]
