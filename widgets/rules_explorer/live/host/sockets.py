"""Taking in connections, and never more at once than the system can watch."""

import asyncio
import socket
import time
from typing import Any

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from rules_explorer.serve.open_files import allow_more_open_files

MOST_WATCHED = 512  # by `select` on Windows. Every system keeps to it, so that all behave alike.
OTHER_FILES = 32  # the class's files, the scripts being read, and the loop's own sockets
SILENT_SECONDS = 0.5  # after which a connection that has asked nothing may have to give way
PAUSE = 0.02


def most_connections() -> int:
    return min(MOST_WATCHED, allow_more_open_files()) - OTHER_FILES


class Connection(IOStream):
    """Knows whether it is a spare one, which a browser opens in case it needs it."""

    def __init__(self, connection: socket.socket) -> None:
        super().__init__(connection)
        self._opened_at, self._has_spoken = time.monotonic(), False

    def read_from_fd(self, buffer: Any) -> int | None:
        count = super().read_from_fd(buffer)
        self._has_spoken |= bool(count)
        return count

    @property
    def is_spare(self) -> bool:
        return not self._has_spoken and time.monotonic() - self._opened_at > SILENT_SECONDS


async def take_in(listeners: list[socket.socket], server: HTTPServer, most: int) -> None:
    """Hand connections to the server for ever. Past `most`, the system holds them in its queue."""
    connections: list[Connection] = []

    def has_room() -> bool:
        connections[:] = [one for one in connections if not one.closed()]
        if len(connections) < most:
            return True
        if spare := next((one for one in connections if one.is_spare), None):
            spare.close()
        return bool(spare)

    async def listen(listener: socket.socket) -> None:
        while True:
            try:
                connection, address = await asyncio.get_running_loop().sock_accept(listener)
            except OSError:  # the phone gave up while it was in the queue
                await asyncio.sleep(PAUSE)
                continue
            while not has_room():
                await asyncio.sleep(PAUSE)
            connections.append(stream := Connection(connection))
            server.handle_stream(stream, address)

    await asyncio.gather(*map(listen, listeners))
