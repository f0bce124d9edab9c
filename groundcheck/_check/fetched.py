"""Asks for each page once a run."""

import asyncio
from dataclasses import replace
from tempfile import SpooledTemporaryFile

from .._model.snapshot import Request, Snapshot, Snapshots

_BYTES_IN_MEMORY = 32_000_000


class Fetched:
    """The bodies of a large run wait in a temporary file, so that memory does not grow with its pages."""

    def __init__(self, web: Snapshots) -> None:
        self._web = web
        self._locks: dict[Request, asyncio.Lock] = {}
        self._held: dict[Request, tuple[Snapshot, int, int]] = {}
        self._bodies = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115 - close() ends the run's use of it

    async def fetch(self, request: Request) -> None:
        if request not in self._held:
            async with self._locks.setdefault(request, asyncio.Lock()):
                if request not in self._held:
                    snapshot = await self._web.get(request)
                    offset = self._bodies.seek(0, 2)
                    self._held[request] = replace(snapshot, body=b""), offset, self._bodies.write(snapshot.body)
            self._locks.pop(request, None)

    async def get(self, request: Request) -> Snapshot:
        await self.fetch(request)
        snapshot, offset, length = self._held[request]
        self._bodies.seek(offset)
        return replace(snapshot, body=self._bodies.read(length))

    def close(self) -> None:
        self._bodies.close()
