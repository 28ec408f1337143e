"""Clients' addresses, as limits and bans count them."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Network, IPv6Address, IPv6Network, ip_address, ip_network

Network = IPv4Network | IPv6Network


def normal_address(address: str) -> str:
    """An address with no zone, and in IPv4 form if it is one."""
    parsed = ip_address(address.partition("%")[0])
    return str(parsed.ipv4_mapped or parsed if isinstance(parsed, IPv6Address) else parsed)


def is_within(address: str, networks: Iterable[Network]) -> bool:
    return any(ip_address(address) in network for network in networks)


def is_loopback(host: str) -> bool:
    return host in ("localhost", "::1") or host.startswith("127.")


def looks_like_address(text: str) -> bool:
    """Tells an address or a network from a player's name, which has none of these characters."""
    return bool(re.search(r"[.:/]", text))


def address_group(address: str) -> str:
    """What counts as one address: an IPv4 address, or an IPv6 /64."""
    return str(ip_network((address, 64), strict=False)) if ":" in address else address


def network_of(text: str) -> str | None:
    """What a ban of an address or a network covers, written in one way only."""
    # Clients' addresses come with no zone, and as IPv4 if that is what they are.
    text = re.sub(r"(?i)^::ffff:(?=[0-9]+\.)|%[^/]*", "", text)
    try:
        return str(ip_network(text if "/" in text else address_group(text), strict=False))
    except ValueError:
        return None


def one_address(text: str) -> str | None:
    """What limits would call this address or /64. None for any other network."""
    if not (network := network_of(text)):
        return None
    if ":" in network:
        return network if network.endswith("/64") else None
    return network.removesuffix("/32") if network.endswith("/32") else None
