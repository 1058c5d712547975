"""The addresses at which this machine can be reached. Finding them sends nothing anywhere."""

import re
import socket
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import psutil

from rules_explorer.ui.page.folder import THIS_MACHINE

EVERYWHERE = "0.0.0.0", "::", ""
# In the names of adapters that lead to containers, virtual machines and tunnels, not to the room.
UNLIKELY = re.compile(
    r"^(br-|bridge|tun|tap|utun|wg|zt|ppp|ipsec|feth|lx)|docker|veth|vir|vbox|vmnet|vmware|vnic"
    r"|vpn|tailscale|zerotier|wireguard|nordlynx|hamachi|cisco|forti|warp"
)
WIFI = re.compile(r"wi-?fi|wlan|wireless|^wl|^en0$")
# The makers' codes with which VirtualBox, VMware, Hyper-V, Parallels and Cisco begin an adapter's.
VIRTUAL_HARDWARE = "0a:00:27", "00:50:56", "00:15:5d", "00:1c:42", "00:05:9a"


def _doubts(name: str, address: IPv4Address, mask: str | None, hardware: str) -> tuple[bool, ...]:
    """Reasons why phones may not reach an address, the weightiest first."""
    return (
        bool(UNLIKELY.search(name.lower())),
        not WIFI.search(name.lower()),
        not hardware or hardware.startswith(VIRTUAL_HARDWARE) or mask == "255.255.255.255",
        address.packed[-1] == 1,  # a host takes this one in the network that it makes for guests
        address not in IPv4Network("192.168.0.0/16"),
    )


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
        found = []
        for name, its in psutil.net_if_addrs().items():
            links = (one.address for one in its if one.family == psutil.AF_LINK)
            hardware = next(links, "").lower().replace("-", ":")
            for one in (one for one in its if one.family == socket.AF_INET and name in is_up):
                address = IPv4Address(one.address)
                if not (address.is_loopback or address.is_link_local):
                    found.append((_doubts(name, address, one.netmask, hardware), address))
        return [self._url(str(address)) for _doubt, address in sorted(found)] or [self.here()]
