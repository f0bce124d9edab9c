"""Keeps to the limits that a scholarly registry states in its replies, as Crossref does."""

import asyncio
import math

from .._model.addresses import looks_public
from .._model.snapshot import Failure, FetchError
from .._model.urls import host_of, url_parts
from .breaker import Breaker
from .client import HttpResponse
from .pace import MAX_PAUSE_SECONDS, Attempt, Pace

# Until a public registry says otherwise. One of the user's own is not held back unless it asks to be.
PUBLIC_PER_MINUTE = 300
# Requests do not arrive as evenly as they leave.
_MARGIN = 1.1


class RegistryPace(Pace):
    """The first request goes alone, since its reply says how many may follow, and how fast."""

    def __init__(self, url: str, most_at_once: int, resumes: bool) -> None:
        per_minute = PUBLIC_PER_MINUTE if looks_public(url_parts(f"{url}/").host) else math.inf
        super().__init__(host_of(url), per_minute, resumes)
        self._most_at_once = most_at_once
        self._at_once = 1
        self._in_flight = 0
        self._room = asyncio.Condition()
        self._breaker = Breaker([Failure.TIMEOUT])

    async def send(self, attempt: Attempt, *, counted: bool = True) -> HttpResponse:
        async with self._room:
            await self._room.wait_for(lambda: self._in_flight < self._at_once)
            self._in_flight += 1
        try:
            with self._breaker.guard():
                return await super().send(lambda: self._heeding(attempt))
        finally:
            self._in_flight -= 1
            async with self._room:
                self._room.notify_all()

    async def _heeding(self, attempt: Attempt) -> HttpResponse:
        try:
            response = await attempt()
        except FetchError:
            self._at_once = self._most_at_once
            raise
        self._at_once = min(self._most_at_once, _number(response, "x-concurrency-limit") or self._most_at_once)
        if limit := _number(response, "x-rate-limit-limit"):
            seconds = _number(response, "x-rate-limit-interval") or 1
            self.set_interval(min(_MARGIN * seconds / limit, MAX_PAUSE_SECONDS))
        return response


def _number(response: HttpResponse, header: str) -> int:
    """Of `50` or `1s`; 0 for anything else."""
    digits = response.headers.get(header, "").strip().removesuffix("s")
    return int(digits) if digits.isdecimal() and len(digits) < 10 else 0
