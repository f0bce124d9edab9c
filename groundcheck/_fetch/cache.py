"""The disk cache as the event loop sees it. The disk is used on a thread, so that a lock stalls no download."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from .._model.snapshot import Snapshot
from .copy import Copy
from .store import Store

_PLAIN_FIELDS = ("final_url", "status", "content_type", "retrieved_at", "private")


class Cache:
    def __init__(self, folder: Path) -> None:
        self._store = Store(folder)
        self._thread = ThreadPoolExecutor(1, "groundcheck-cache")

    async def get(self, url: str) -> Copy | None:
        found = await asyncio.wrap_future(self._thread.submit(self._store.get, url))
        return _copy(url, *found) if found else None

    async def put(self, copy: Copy) -> None:
        snapshot = copy.snapshot
        head = {name: getattr(snapshot, name) for name in (*_PLAIN_FIELDS, "headers", "redirects")}
        head |= {"fetched_at": copy.fetched_at, "addresses": copy.addresses}
        await asyncio.wrap_future(self._thread.submit(self._store.put, snapshot.url, head, snapshot.body))

    async def forget(self, url: str) -> None:
        await asyncio.wrap_future(self._thread.submit(self._store.forget, url))

    def close(self) -> None:
        self._thread.shutdown(cancel_futures=True)
        self._store.close()


def _copy(url: str, head: dict[str, Any], body: bytes) -> Copy:
    snapshot = Snapshot(
        url,
        body=body,
        headers=tuple(map(tuple, head["headers"])),
        redirects=tuple(head["redirects"]),
        **{name: head[name] for name in _PLAIN_FIELDS},
    )
    return Copy(snapshot, head["fetched_at"], tuple(map(tuple, head["addresses"])))
