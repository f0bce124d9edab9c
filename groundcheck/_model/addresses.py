"""Which addresses and host names belong to the public internet."""

from ipaddress import IPv4Address, IPv6Address, ip_address

Address = IPv4Address | IPv6Address

# Last labels that only a local resolver can answer for: RFC 6761, 6762 and 8375, and long habit.
_LOCAL_SUFFIXES = frozenset(
    {"arpa", "corp", "home", "internal", "intranet", "lan", "local", "localdomain", "localhost", "private"}
)
_NAT64_PREFIX = bytes.fromhex("0064ff9b0000000000000000")
# IETF protocol assignments, which older Pythons call global.
_PROTOCOL_PREFIX = bytes([192, 0, 0])


def address_of(host: str) -> Address | None:
    """The address that a serialised host spells, or None for a name. An IPv4-mapped address is its IPv4 address."""
    if ":" not in host and not host[-1:].isdigit():
        return None
    try:
        address = ip_address(host.strip("[]"))
    except ValueError:
        return None
    return (address.ipv4_mapped or address) if isinstance(address, IPv6Address) else address


def as_host(address: Address) -> str:
    return f"[{address}]" if address.version == 6 else str(address)


def is_public(address: Address) -> bool:
    """Stricter than `is_global`, which holds for multicast and for private IPv4 addresses wrapped in IPv6."""
    if isinstance(address, IPv4Address):
        return address.is_global and not address.is_multicast and not address.packed.startswith(_PROTOCOL_PREFIX)
    if address.packed.startswith(_NAT64_PREFIX):
        return is_public(IPv4Address(address.packed[-4:]))
    global_unicast = address.packed[0] >> 5 == 1
    return global_unicast and address.is_global and not address.sixtofour and not address.teredo


def is_localhost(host: str) -> bool:
    return host.rstrip(".").rpartition(".")[2] == "localhost"


def looks_public(host: str) -> bool:
    """Whether a host may be public, as far as can be told without a look-up."""
    if address := address_of(host):
        return is_public(address)
    _, dot, suffix = host.rstrip(".").rpartition(".")
    return bool(dot) and suffix not in _LOCAL_SUFFIXES
