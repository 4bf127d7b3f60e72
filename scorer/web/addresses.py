"""This computer's IPv4 addresses, ranked by how likely a phone is to reach them.

The default route is read from the system's routing table, so nothing is sent anywhere.
"""

import ipaddress
import re
import subprocess
import sys
from pathlib import Path

import ifaddr

_HOME_NETWORK = ipaddress.ip_network("192.168.0.0/16")
_IP = r"\d+\.\d+\.\d+\.\d+"
# Only routes through a gateway match. A VPN's tunnel usually has none, while the home network has its router.
_DEFAULT_ROUTES = {
    "linux": r"^(?P<way>\S+)\s+0{8}\s+(?!0{8})\w{8}\s+\w+\s+\d+\s+\d+\s+(?P<metric>\d+)\s+0{8}\s",
    "darwin": rf"^default\s+{_IP}\s+\w+\s+(?P<way>[a-z]\w*)(?P<metric>)",
    "win32": rf"^\s*0\.0\.0\.0\s+0\.0\.0\.0\s+{_IP}\s+(?P<way>{_IP})\s+(?P<metric>\d+)",
}
_ROUTE_COMMANDS = {"darwin": ["netstat", "-rn", "-f", "inet"], "win32": ["route", "print", "-4"]}
_COMMAND_SECONDS = 3


def default_route(table: str, platform: str) -> str | None:
    """The adapter's name or, on Windows, its address, from the routing table as that platform prints it."""
    routes = re.finditer(_DEFAULT_ROUTES[platform], table, re.MULTILINE)
    best = min(routes, key=lambda route: int(route["metric"] or 0), default=None)
    return best["way"] if best else None


def _read_default_route() -> str | None:
    try:
        if command := _ROUTE_COMMANDS.get(sys.platform):
            printed = subprocess.run(command, capture_output=True, timeout=_COMMAND_SECONDS, check=False)
            return default_route(printed.stdout.decode("ascii", "replace"), sys.platform)
        return default_route(Path("/proc/net/route").read_text(encoding="utf-8"), "linux")
    except (OSError, subprocess.TimeoutExpired):
        return None


def ranked(adapters: dict[str, str], preferred: str | None) -> list[str]:
    """Rank the keys of `{address: its adapter's name}`. `preferred` is an address or an adapter's name."""

    def rank(address: str) -> tuple[object, ...]:
        ip = ipaddress.IPv4Address(address)
        is_default = preferred in (address, adapters[address])
        return ip.is_loopback, ip.is_link_local, not is_default, ip not in _HOME_NETWORK, ip

    return sorted(adapters, key=rank)


def own_addresses() -> list[str]:
    """The likeliest comes first, and loopback last."""
    found = {
        str(ip.ip): adapter.name for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4
    }
    return ranked(found, _read_default_route())
