"""Asks for each page once a run."""

from dataclasses import replace
from tempfile import SpooledTemporaryFile

from .._model.once import Once
from .._model.snapshot import Request, Snapshot, Snapshots

_BYTES_IN_MEMORY = 32_000_000


class Fetched:
    """The bodies of a large run wait in a temporary file, so that memory does not grow with its pages."""

    def __init__(self, web: Snapshots) -> None:
        self._web = web
        self._held = Once(self._hold)
        self._bodies = SpooledTemporaryFile(_BYTES_IN_MEMORY)  # noqa: SIM115 - close() ends the run's use of it

    async def fetch(self, request: Request) -> None:
        await self._held(request)

    async def get(self, request: Request) -> Snapshot:
        snapshot, offset, length = await self._held(request)
        self._bodies.seek(offset)
        return replace(snapshot, body=self._bodies.read(length))

    def close(self) -> None:
        self._bodies.close()

    async def _hold(self, request: Request) -> tuple[Snapshot, int, int]:
        snapshot = await self._web.get(request)
        offset = self._bodies.seek(0, 2)
        return replace(snapshot, body=b""), offset, self._bodies.write(snapshot.body)
