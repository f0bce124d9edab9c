"""The web as a source of snapshots: the allowlist, then the cache, then the network."""

import time
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import quote

from .._model.config import Config
from .._model.snapshot import Failure, Origin, Purpose, Request, Snapshot
from .._model.urls import request_url
from .._text.patterns import pattern
from .policy import AllowedCaptures, Policy, policies

if TYPE_CHECKING:
    from .cache import Cache
    from .copy import Copy
    from .judge import JudgeService
    from .network import Network
    from .resolver import Lookup


def default_cache_dir() -> Path:
    import platformdirs

    return platformdirs.user_cache_path("groundcheck", appauthor=False)


_EMAIL = pattern(r"[\w.+-]+@[\w-]+(?:\.[\w-]+)+")


class Web:
    """Use it within one event loop. It takes any number of requests at once, and queues them itself.

    `lookup` stands in for the system's resolver. The HTTP client and SQLite are imported only once they are needed.
    One that is `long_lived` serves many runs, so it tries again a service that it has stopped asking.
    """

    def __init__(self, config: Config, *, lookup: "Lookup | None" = None, long_lived: bool = False) -> None:
        self._config = config
        self._lookup = lookup
        self._long_lived = long_lived
        self._policies = policies(config)
        self._captures = AllowedCaptures(config)
        self._cache: Cache | None = None
        self._network: Network | None = None
        self._judge: JudgeService | None = None

    async def get(self, request: Request) -> Snapshot:
        # Also when offline, which is about pages: the judge is there only because this run names it.
        if request.purpose is Purpose.JUDGE:
            return await self._open_judge().get(request)
        if request.purpose is Purpose.REGISTRY:
            snapshot = await self._get(replace(request, url=self._with_contact(request.url)))
            # The contact is no part of the evidence, so bundles neither hold it nor need it.
            return snapshot._replace(url=request.url, final_url=request.url, redirects=(), origin=Origin.REGISTRY)
        raw_url = self._captures.raw_url(request.url) if request.purpose is Purpose.PAGE else None
        if raw_url and self._policies[Purpose.PAGE].refusal(request.url):
            snapshot = await self._get(Request(raw_url, Purpose.ARCHIVE_CAPTURE), self._captures)
            if snapshot.failure is not Failure.NOT_ALLOWED:  # whose `final_url` names what was refused
                snapshot = snapshot._replace(final_url=request.url, redirects=())
            return snapshot._replace(url=request.url, origin=Origin.ARCHIVE)
        snapshot = await self._get(request)
        origin = Origin.WEB if request.purpose in (Purpose.PAGE, Purpose.PROBE) else Origin.ARCHIVE
        return snapshot._replace(url=request.url, origin=origin)

    async def aclose(self) -> None:
        network, cache, self._network, self._cache = self._network, self._cache, None, None
        self._judge = None
        try:
            if network:
                await network.aclose()
        finally:
            if cache:
                cache.close()

    async def _get(self, request: Request, policy: Policy | None = None) -> Snapshot:
        policy = policy or self._policies[request.purpose]
        url = request_url(request.url) or request.url
        if refusal := policy.refusal(url):
            return Snapshot(url, url, failure=Failure.NOT_ALLOWED, detail=refusal.reason)
        cache = self._open_cache()
        held = await cache.get(url) if cache else None
        usable = held if held and self._may_use(held, policy) else None
        if usable and self._is_current(usable):
            return usable.snapshot
        if self._config.offline:
            return _offline(url, held, policy)
        fetched = await self._open_network().fetch(Request(url, request.purpose), policy, usable)
        if cache and _supersedes(fetched.snapshot, held):
            await (cache.put(fetched) if fetched.storable else cache.forget(url))
        return fetched.snapshot

    def _with_contact(self, url: str) -> str:
        """Crossref allows more requests to those who give an e-mail address."""
        email = _EMAIL.search(self._config.contact)
        if not (email and url.startswith(f"{self._config.registry_urls.crossref}/works")):
            return url
        return f"{url}{'&' if '?' in url else '?'}mailto={quote(email[0])}"

    def _may_use(self, copy: "Copy", policy: Policy) -> bool:
        wanted = self._config.offline or not self._config.refresh
        return wanted and len(copy.snapshot.body) <= self._config.max_bytes and copy.obeys(policy)

    def _is_current(self, copy: "Copy") -> bool:
        return copy.is_fresh(time.time()) or (self._config.offline and copy.snapshot.succeeded)

    def _open_cache(self) -> "Cache | None":
        if self._cache is None and self._config.cache_dir is not None:
            from .cache import Cache

            self._cache = Cache(Path(self._config.cache_dir))
        return self._cache

    def _open_judge(self) -> "JudgeService":
        if self._judge is None:
            from .judge import JudgeService

            self._judge = JudgeService(self._config, self._send_to_judge)
        return self._judge

    async def _send_to_judge(self, request: Request) -> Snapshot:
        return (await self._open_network().fetch(request, self._policies[Purpose.JUDGE], None)).snapshot

    def _open_network(self) -> "Network":
        if self._network is None:
            from .network import Network

            self._network = Network(self._config, self._lookup, self._long_lived)
        return self._network


def _supersedes(fetched: Snapshot, held: "Copy | None") -> bool:
    """A passing fault must not cost `--offline` its good copy."""
    if fetched.failure:
        return False
    return fetched.succeeded or fetched.status in (404, 410) or not (held and held.snapshot.succeeded)


def _offline(url: str, held: "Copy | None", policy: Policy) -> Snapshot:
    redirects = held.snapshot.redirects if held else ()
    for count, hop in enumerate(redirects, 1):
        if refusal := policy.refusal(hop):
            refused = request_url(hop) or hop
            return Snapshot(
                url, refused, redirects=redirects[:count], failure=Failure.NOT_ALLOWED, detail=refusal.reason
            )
    return Snapshot(url, url, failure=Failure.OFFLINE, detail="offline, and there is no copy of it")
