"""The addresses at which this machine can be reached. Finding them sends nothing anywhere."""

import socket
from ipaddress import IPv4Address
from typing import NamedTuple

import psutil

from rules_explorer.ui.page.folder import THIS_MACHINE

EVERYWHERE = "0.0.0.0", "::", ""
# Adapters that lead to containers, virtual machines and tunnels, and not to the room.
UNLIKELY = "docker", "br-", "veth", "vir", "vbox", "vmnet", "vmware", "utun", "tun", "wg", "tail"


class Network(NamedTuple):
    host: str
    port: int

    @property
    def is_shared(self) -> bool:
        return self.host not in THIS_MACHINE

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"

    def here(self) -> str:
        return self._url("127.0.0.1" if self.host in EVERYWHERE else self.host)

    def addresses(self) -> list[str]:
        """The likeliest first. They change when the laptop joins another network."""
        if self.host not in EVERYWHERE:
            return [self.here()]
        is_up = {name for name, state in psutil.net_if_stats().items() if state.isup}
        found = [
            (name.lower().startswith(UNLIKELY), IPv4Address(one.address))
            for name, its in psutil.net_if_addrs().items()
            for one in its
            if one.family == socket.AF_INET and name in is_up
        ]
        usable = [pair for pair in found if not (pair[1].is_loopback or pair[1].is_link_local)]
        return [self._url(str(address)) for _unlikely, address in sorted(usable)] or [self.here()]
