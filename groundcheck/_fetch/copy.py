"""A fetched snapshot, with what the cache needs to decide whether it may be used again."""

import re
from dataclasses import dataclass

from .._model.addresses import address_of
from .._model.snapshot import Snapshot
from .._model.urls import request_url
from .policy import Policy

FAILURE_SECONDS = 60
# For a page that offers no way to revalidate it.
UNVALIDATED_SECONDS = 600
# A gate should not pass a quote on last week's page, whatever `max-age` says.
MAX_FRESH_SECONDS = 3600

_CONDITIONS = {"etag": "If-None-Match", "last-modified": "If-Modified-Since"}


@dataclass(frozen=True, slots=True)
class Copy:
    snapshot: Snapshot
    fetched_at: float  # seconds since the epoch
    addresses: tuple[tuple[str, str], ...] = ()  # each URL on the way, with each address that was vetted for it

    @property
    def storable(self) -> bool:
        """A failure without a whole answer may lie with this machine or its settings, so it is not kept."""
        return self.snapshot.failure is None and "no-store" not in self._header("cache-control")

    def conditions(self) -> dict[str, str]:
        """The request headers that ask whether the page has changed."""
        headers = self.snapshot.headers if self.snapshot.succeeded else ()
        return {_CONDITIONS[name]: value for name, value in headers if name in _CONDITIONS and value.isascii()}

    def is_fresh(self, now: float) -> bool:
        return 0 <= now - self.fetched_at < self._lifetime()

    def obeys(self, policy: Policy) -> bool:
        """Whether fetching it now would have been allowed at every step."""
        if any(policy.refusal(url) for url in self.snapshot.redirects):
            return False
        vetted = ((request_url(url), address_of(address)) for url, address in self.addresses)
        return all(url and address and not policy.address_refusal(url, address) for url, address in vetted)

    def _lifetime(self) -> int:
        if not self.snapshot.succeeded:
            return FAILURE_SECONDS
        control = self._header("cache-control")
        if "no-cache" in control:
            return 0
        if max_age := re.search(r"\bmax-age=\"?([0-9]{1,12})", control):
            return min(int(max_age[1]), MAX_FRESH_SECONDS)
        return 0 if self.conditions() else UNVALIDATED_SECONDS

    def _header(self, name: str) -> str:
        return dict(self.snapshot.headers).get(name, "").lower()
