"""One URL, followed to its end: redirects, retries and the deadline."""

import asyncio
import time
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial

import httpx

from .._model.addresses import address_of, is_public
from .._model.config import Config
from .._model.snapshot import Failure, FetchError, Purpose, Request, Snapshot
from .._model.urls import host_of, join_url, request_url
from .client import Client, HttpResponse
from .copy import Copy
from .pace import Pace
from .policy import Policy
from .refresh import refresh_target
from .registry_pace import RegistryPace
from .resolver import Lookup
from .turns import Turns

MAX_REDIRECTS = 20
# The wait before each retry, in seconds.
BACKOFF = (0.25, 0.75)
JUDGE_BACKOFF = (0.5, 1.5, 4)  # a model's server answers 429 or 503 whenever it is busy

# A site that sets a cookie may send its visitor round once or twice.
_MAX_VISITS = 3
_REDIRECTS = (301, 302, 303, 307, 308)
_TRANSIENT = (408, 425, 429, 500, 502, 503, 504)
_JSON_FIRST = {"Accept": "application/json,*/*;q=0.8"}
_KEPT_HEADERS = ("cache-control", "etag", "last-modified", "cf-mitigated", "x-amzn-waf-action", "x-vercel-mitigated")


@dataclass(slots=True)
class _Journey:
    request: Request
    policy: Policy
    held: Copy | None
    url: str  # where it has got to
    seconds_left: float
    backoff: list[float]
    cookies: httpx.Cookies = field(default_factory=httpx.Cookies)
    redirects: list[str] = field(default_factory=list)
    addresses: list[tuple[str, str]] = field(default_factory=list)

    def conditions(self) -> dict[str, str]:
        return self.held.conditions() if self.held and self.held.snapshot.final_url == self.url else {}

    def move_to(self, location: str) -> None:
        target = join_url(self.url, location)
        if target is None:
            raise FetchError(Failure.REDIRECT, "it redirects to something that is not a URL")
        if len(self.redirects) == MAX_REDIRECTS or self.redirects.count(target) == _MAX_VISITS:
            raise FetchError(Failure.REDIRECT, "its redirects do not end")
        self.redirects.append(target)
        self.url = request_url(target) or target
        if refusal := self.policy.refusal(self.url):
            raise FetchError(Failure.NOT_ALLOWED, refusal.reason)

    def end(self, content: Snapshot) -> Copy:
        now = time.time()
        addresses = (address_of(address) for _, address in self.addresses)
        snapshot = content._replace(
            url=self.request.url,
            final_url=self.url,
            redirects=tuple(self.redirects),
            retrieved_at=datetime.fromtimestamp(now, UTC).strftime("%Y-%m-%dT%H:%M:%SZ"),
            private=any(address and not is_public(address) for address in addresses),
        )
        return Copy(snapshot, now, tuple(self.addresses))


class Network:
    def __init__(self, config: Config, lookup: Lookup | None, long_lived: bool) -> None:
        self._timeout = config.timeout
        self._client = Client(config, lookup)
        self._turns = Turns(config.per_host)
        archive = Pace("the archive", config.archive_per_minute, long_lived)
        self._paces = {Purpose.ARCHIVE_INDEX: archive, Purpose.ARCHIVE_CAPTURE: archive}
        registries = filter(None, config.registry_urls)
        self._registry_paces = {host_of(url): RegistryPace(url, config.per_host, long_lived) for url in registries}

    async def fetch(self, request: Request, policy: Policy, held: Copy | None) -> Copy:
        """`request.url` has passed `policy`. `held` is a copy to revalidate."""
        journey = _Journey(request, policy, held, request.url, self._timeout, list(_backoff(request.purpose)))
        try:
            return journey.end(await self._follow(journey))
        except FetchError as fault:
            return journey.end(Snapshot("", "", failure=fault.failure, detail=fault.detail))

    async def aclose(self) -> None:
        await self._client.aclose()

    async def _follow(self, journey: _Journey) -> Snapshot:
        while True:
            reply = await self._get_with_retries(journey)
            journey.addresses += [(journey.url, str(address)) for address in reply.addresses]
            if reply.status == httpx.codes.NOT_MODIFIED and journey.held and journey.conditions():
                return journey.held.snapshot
            if not (location := _way_on(journey, reply)):
                headers = tuple((name, value) for name in _KEPT_HEADERS if (value := reply.headers.get(name)))
                return Snapshot("", "", reply.status, reply.headers.get("content-type"), reply.body, headers)
            journey.move_to(location)

    async def _get_with_retries(self, journey: _Journey) -> HttpResponse:
        while True:
            try:
                reply = await self._get(journey)
            except FetchError as fault:
                if not (fault.transient and await self._back_off(journey, 0)):
                    raise
            else:
                if not (reply.status in _TRANSIENT and await self._back_off(journey, reply.retry_after)):
                    return reply

    async def _back_off(self, journey: _Journey, asked: float) -> bool:
        """Waits and returns True, if another attempt is due and there is time for it."""
        if not journey.backoff or (wait := max(journey.backoff.pop(0), asked)) >= journey.seconds_left:
            return False
        if asked > 0:
            self._turns.pause(host_of(journey.url), asked)
        journey.seconds_left -= wait
        await asyncio.sleep(wait)
        return True

    async def _get(self, journey: _Journey) -> HttpResponse:
        purpose = journey.request.purpose
        host = host_of(journey.url)
        pace = self._registry_paces.get(host) if purpose is Purpose.REGISTRY else self._paces.get(purpose)
        async with self._turns.take(host):
            if pace:
                # The archive's rate is for its index. Captures only share its pauses.
                return await pace.send(partial(self._attempt, journey), counted=purpose is not Purpose.ARCHIVE_CAPTURE)
            return await self._attempt(journey)

    async def _attempt(self, journey: _Journey) -> HttpResponse:
        request = journey.request
        accept = _JSON_FIRST if request.purpose in (Purpose.REGISTRY, Purpose.JUDGE) else {}
        headers = accept | dict(request.headers) | journey.conditions()
        started = time.monotonic()
        try:
            async with asyncio.timeout(journey.seconds_left):
                return await self._client.send(journey.url, journey.policy, journey.cookies, headers, request.body)
        except TimeoutError:
            raise FetchError(Failure.TIMEOUT, "no whole answer came within the timeout") from None
        finally:
            journey.seconds_left -= time.monotonic() - started


def _backoff(purpose: Purpose) -> tuple[float, ...]:
    if purpose is Purpose.JUDGE:
        return JUDGE_BACKOFF
    # Each look-up uses up some of the archive's small allowance, so it gets one retry.
    return BACKOFF[:1] if purpose is Purpose.ARCHIVE_INDEX else BACKOFF


def _way_on(journey: _Journey, reply: HttpResponse) -> str | None:
    # The key and the question go to the address that the user gave, and nowhere else.
    if journey.request.purpose is Purpose.JUDGE:
        return None
    if reply.status in _REDIRECTS:
        return reply.headers.get("location")
    # A capture's refresh is the dead site's own, and would lead off the archive.
    if reply.status == httpx.codes.OK and journey.request.purpose in (Purpose.PAGE, Purpose.PROBE):
        return refresh_target(journey.url, reply.headers, reply.body)
    return None
