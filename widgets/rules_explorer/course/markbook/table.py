"""Typed records, and the tables that hold them in memory."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Generic, Protocol, TypeVar

Key = tuple[object, ...]


@dataclass(frozen=True)
class Record:
    """One row of a table. Its fields are the columns, and the first `key_size` are its key."""

    table: ClassVar[str]
    key_size: ClassVar[int] = 1

    @property
    def key(self) -> Key:
        return tuple(vars(self).values())[: self.key_size]

    def is_usable(self) -> object:
        """Whether the values make sense, once their types are right. It may raise instead."""
        return True


R = TypeVar("R", bound=Record)


class Disk(Protocol):
    """Where tables are kept between runs."""

    refusal: str  # why the last changes are not on it yet

    def read(self, kind: type[R]) -> list[R]: ...

    def write(self, put: Sequence[Record], dropped: Sequence[Record]) -> None: ...


class Table(Generic[R]):
    """The records of one kind, oldest first. With a disk, every change is written to it."""

    def __init__(self, kind: type[R], disk: Disk | None) -> None:
        self.version = 0  # it grows with each change
        self._disk = disk
        self._records = {record.key: record for record in disk.read(kind)} if disk else {}

    def __iter__(self) -> Iterator[R]:
        return iter(list(self._records.values()))  # a copy, as another thread may change them

    def get(self, *key: Any) -> R | None:
        return self._records.get(key)

    def put(self, *records: R) -> None:
        """Add the records, each in place of any that has its key."""
        if self._disk and records:
            self._disk.write(records, ())
        self._records.update((record.key, record) for record in records)
        self.version += bool(records)

    def drop(self, records: Iterable[R]) -> None:
        dropped = list(records)
        if self._disk and dropped:
            self._disk.write((), dropped)
        for record in dropped:
            self._records.pop(record.key, None)
        self.version += bool(dropped)
