"""Keeps pages in memory from one answer to the next, so that a retry loop does not fetch them again."""

import time
from collections import OrderedDict

from .._model.snapshot import Request, Snapshot, Snapshots

_SECONDS = 300
_MAX_BYTES = 64_000_000
_BYTES_A_SNAPSHOT = 2_000


class Recent:
    """Only successes are kept: a failure may have passed by the next try."""

    def __init__(self, web: Snapshots) -> None:
        self._web = web
        self._held: OrderedDict[Request, tuple[float, Snapshot]] = OrderedDict()  # oldest first
        self._bytes = 0

    async def get(self, request: Request) -> Snapshot:
        self._forget_old()
        if request in self._held:
            return self._held[request][1]
        snapshot = await self._web.get(request)
        if snapshot.succeeded and request not in self._held:
            self._held[request] = time.monotonic(), snapshot
            self._bytes += len(snapshot.body) + _BYTES_A_SNAPSHOT
            self._forget_old()
        return snapshot

    def _forget_old(self) -> None:
        expired = time.monotonic() - _SECONDS
        while self._held and (self._bytes > _MAX_BYTES or next(iter(self._held.values()))[0] < expired):
            _, (_, snapshot) = self._held.popitem(last=False)
            self._bytes -= len(snapshot.body) + _BYTES_A_SNAPSHOT
