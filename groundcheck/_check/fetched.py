"""Asks for each page once a run."""

from contextlib import suppress
from tempfile import SpooledTemporaryFile

from .._model.inputs import InputError, os_reason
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
        return snapshot._replace(body=self._bodies.read(length))

    def close(self) -> None:
        with suppress(OSError):  # after a failed write, closing tries it again
            self._bodies.close()

    async def _hold(self, request: Request) -> tuple[Snapshot, int, int]:
        snapshot = await self._web.get(request)
        try:
            offset = self._bodies.seek(0, 2)
            self._bodies.write(snapshot.body)
            self._bodies.flush()
        except OSError as error:
            cause = f"{os_reason(error)}; TMPDIR can name another folder"
            raise InputError(f"cannot keep the fetched pages in a temporary file: {cause}") from None
        return snapshot._replace(body=b""), offset, len(snapshot.body)
