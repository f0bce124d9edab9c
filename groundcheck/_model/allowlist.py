"""Which URLs may be requested."""

from collections.abc import Iterable

from .urls import host_of


class Allowlist:
    def __init__(self, allow: Iterable[str], deny: Iterable[str]) -> None:
        self._hosts = frozenset(allow) - frozenset(deny)

    def permits(self, url: str) -> bool:
        return host_of(url) in self._hosts
