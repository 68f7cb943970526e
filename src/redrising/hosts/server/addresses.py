"""This machine's addresses, and which names it answers to."""

import socket
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import psutil

from redrising.hosts.server.settings import Settings

_VIRTUAL_INTERFACES = ("docker", "br-", "veth", "virbr", "vmnet", "vboxnet", "vEthernet")


def host_name(authority: str) -> str:
    """`example.org` of `Example.org:8000`; blank for anything that is not a host and a port."""
    with suppress(ValueError):
        parts = urlsplit(f"//{authority}")
        if parts.netloc == authority and "@" not in authority and parts.port != 0:
            return parts.hostname or ""
    return ""


def is_loopback(name: str) -> bool:
    address = _address(name)
    return address.is_loopback if address else name == "localhost"


def is_wildcard(name: str) -> bool:
    address = _address(name)
    return address is not None and address.is_unspecified


def answers_to(settings: Settings, authority: str) -> bool:
    """Any other name may be a stranger's, pointed at this server to get around the browser."""
    name = host_name(authority)
    own = socket.gethostname().lower()
    public = urlsplit(settings.public_url or "").hostname
    known = ("localhost", own, f"{own}.local", public, *settings.allowed_hosts)
    return _address(name) is not None or name in known


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def network_hosts(host: str) -> list[str]:
    """Where other devices find a server that listens on `host`, the likeliest first."""
    if not is_wildcard(host):
        return [] if is_loopback(host) else [host]
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.startswith(_VIRTUAL_INTERFACES), not entry.address.startswith("192.168."), address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
        if not (address := IPv4Address(entry.address)).is_loopback and not address.is_link_local
    ]
    return [str(address) for *_, address in sorted(found)]


def is_among(host: str, networks: Iterable[str]) -> bool:
    address = _address(host)
    address = getattr(address, "ipv4_mapped", None) or address
    return any(net == "*" or (address and address in ip_network(net)) for net in networks)


def subscriber(host: str) -> str:
    """What limits count by: an IPv4 address, or the /64 that one IPv6 subscriber is given."""
    if ":" in host and isinstance(address := _address(host), IPv6Address):
        return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
    return host


def _address(name: str) -> IPv4Address | IPv6Address | None:
    try:
        return ip_address(name)
    except ValueError:
        return None
