"""Which URLs may be requested. Where a URL can be read two ways, `allow` needs both and `deny` needs either."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple
from urllib.parse import unquote

from .._text.writing import normalized
from .addresses import Address, address_of, as_host, is_localhost, is_public
from .inputs import InputError
from .urls import GROUNDING_HOST, UrlParts, host_of, request_url, url_parts

_ANY = "*"
_FORMS = "write host, host:port, *.host, host/path/ or *"
_ENTRY = r"(?i:https?://)?(\*\.)?(\[[\da-fA-F:.]+\]|[^\s/\\:@*?#,;\"'\[\]]+)(?::([0-9]{1,5}))?(/[^\s*]*)?"
# Some servers decode a path more than once. None that we know of does it this often.
_DECODINGS = 4
# IIS's `%u002e`, and overlong UTF-8 such as `%c0%ae`.
_ODD_ESCAPE = r"(?i)%u([0-9a-f]{4})|%c([01])%([0-9a-f]{2})"


class Refusal(NamedTuple):
    reason: str
    entry: str | None = None  # the `allow` entry that would admit the URL, if one would


class _AllowlistEntry(NamedTuple):
    written: str
    host: str  # `*`, `*.host` or `host`
    port: int | None = None
    path: tuple[str, ...] = ()  # decoded segments

    def admits(self, url: UrlParts) -> bool:
        if self.host == _ANY:
            return True
        if url.port is not None if self.port is None else url.dialled_port != self.port:
            return False
        if not self.path:
            return True
        return _segments(url.path)[: len(self.path)] == self.path and ".." not in _lax_segments(url.path)

    def bars(self, url: UrlParts) -> bool:
        if self.port not in (None, url.dialled_port):
            return False
        prefix = _lax_segments("/".join(self.path))
        lax = _lax_segments(url.path) if prefix else []
        return any(reading[: len(prefix)] == prefix for reading in (lax, _without_dots(lax)))


class Allowlist:
    """The `allow` and `deny` entries. A bad entry raises `InputError`.

    >>> Allowlist(["*.docs.example"], ["old.docs.example"]).permits("https://new.docs.example/a")
    True
    """

    def __init__(self, allow: Iterable[str], deny: Iterable[str], allow_private: bool = False) -> None:
        self._allow = _by_host(allow)
        self._deny = _by_host(deny)
        self._allow_private = allow_private

    def permits(self, url: str) -> bool:
        return self.refusal(url) is None

    def refusal(self, url: str) -> Refusal | None:
        """Why `url` may not be requested, as far as can be told without a look-up."""
        target = request_url(url)
        if target is None:
            return Refusal("it is not an http(s) URL")
        parts = url_parts(target)
        if denial := self._denial(parts):
            return denial
        admitting = {entry.host for entry in _entries_for(self._allow, parts.host) if entry.admits(parts)}
        # Google's terms forbid following these redirects by program, so that takes the user's own word.
        if _host_key(parts.host) == GROUNDING_HOST and GROUNDING_HOST not in admitting:
            return Refusal(f"Gemini's grounding links are requested only if the allowlist names {GROUNDING_HOST}")
        if admitting - {_ANY}:
            return None
        if not admitting:
            return Refusal(f"{host_of(target)} is not in the allowlist{self._scope(parts)}", entry_for(target))
        address = address_of(parts.host)
        if not self._allow_private and (is_localhost(parts.host) or (address and not is_public(address))):
            return Refusal(f"{parts.host} is not a public address, so * does not cover it", entry_for(target))
        return None

    def address_refusal(self, url: str, address: Address) -> Refusal | None:
        """Why `address` may not be dialled for a permitted `url`."""
        parts = url_parts(url)
        literal = parts._replace(host=as_host(address))
        if denial := self._denial(literal):
            return denial
        if self._allow_private or is_public(address) or (is_localhost(parts.host) and address.is_loopback):
            return None
        if any(entry.admits(literal) for entry in self._allow.get(literal.host, ())):
            return None
        return Refusal(f"{parts.host} resolves to {address}, which is not a public address")

    def _denial(self, url: UrlParts) -> Refusal | None:
        barring = (entry for entry in _entries_for(self._deny, url.host) if entry.bars(url))
        return next((Refusal(f"the deny list has {entry.written}") for entry in barring), None)

    def _scope(self, url: UrlParts) -> str:
        near = next(_entries_for(self._allow, url.host), None)
        return f" ({near.written} does not cover this URL)" if near else ""


def entry_for(url: str) -> str | None:
    """The entry for the whole host of a serialised URL. None for a host that is unsafe to paste, such as `*`."""
    parts = url_parts(url)
    entry = _host_key(parts.host) + ("" if parts.port is None else f":{parts.port}")
    try:
        return _parse(entry).written if re.fullmatch(r"[\w\[][\w.:\[\]-]*", entry) else None
    except InputError:
        return None


def _by_host(entries: Iterable[str]) -> dict[str, list[_AllowlistEntry]]:
    table: dict[str, list[_AllowlistEntry]] = {}
    for entry in map(_parse, entries):
        table.setdefault(entry.host, []).append(entry)
    return table


def _entries_for(table: dict[str, list[_AllowlistEntry]], host: str) -> Iterator[_AllowlistEntry]:
    if not table:
        return
    name = _host_key(host)
    yield from table.get(name, ())
    while name := name.partition(".")[2]:
        yield from table.get(f"*.{name}", ())
    yield from table.get(_ANY, ())


def _host_key(host: str) -> str:
    address = address_of(host)
    return as_host(address) if address else host.rstrip(".")


@lru_cache(maxsize=4096)
def _parse(written: str) -> _AllowlistEntry:
    written = written.strip()
    if written == _ANY:
        return _AllowlistEntry(written, _ANY)
    bare_address = address_of(written) if written.count(":") > 1 else None
    match = re.fullmatch(_ENTRY, as_host(bare_address) if bare_address else written)
    if not match:
        raise InputError(f"{written!r} is not an allowlist entry; {_FORMS}")
    wildcard, host, port, path = match.groups("")
    url = request_url(f"http://{host}:{port}{path}")
    host = _host_key(url_parts(url).host) if url else ""
    if not url or "" in host.split(".") or (wildcard and address_of(host)):
        raise InputError(f"{written!r} does not name a host and port that can exist; {_FORMS}")
    if address_of(host) and re.fullmatch(r"/\d\d?", path):
        raise InputError(f"{written!r} looks like an address range; name each address, or set allow_private")
    segments = _segments(url_parts(url).path.rstrip("/"))
    return _AllowlistEntry(written, wildcard + host, int(port) if port else None, segments)


def _segments(path: str) -> tuple[str, ...]:
    return tuple(unquote(segment, errors="surrogateescape") for segment in path.split("/")[1:])


def _lax_segments(path: str) -> list[str]:
    """The path as the most forgiving server reads it: decoded again and again, in any case, `;parameters` ignored."""
    for _ in range(_DECODINGS):
        path = unquote(re.sub(_ODD_ESCAPE, _plain_character, path))
    path = re.sub(r"[\t\n\r]", "", normalized("NFKC", path)).lower()
    segments = (re.split(r"[;\0]", segment)[0].strip() for segment in re.split(r"[/\\]", path))
    return [segment for segment in segments if segment not in ("", ".")]


def _plain_character(escape: re.Match[str]) -> str:
    wide, lead, trail = escape.groups()
    return chr(int(wide, 16) if wide else int(lead) << 6 | int(trail, 16) & 0x3F)


def _without_dots(segments: list[str]) -> list[str]:
    resolved: list[str] = []
    for segment in segments:
        if segment == "..":
            del resolved[-1:]
        else:
            resolved.append(segment)
    return resolved
