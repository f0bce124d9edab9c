"""Work that many citations wait for, done once."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

K = TypeVar("K")
T = TypeVar("T")


class Once(Generic[K, T]):
    """The first caller does the work, so no task outlives a cancelled run."""

    def __init__(self, work: Callable[[K], Awaitable[T]]) -> None:
        self._work = work
        self._results: dict[K, T] = {}
        self._locks: dict[K, asyncio.Lock] = {}

    async def __call__(self, key: K) -> T:
        if key not in self._results:
            async with self._locks.setdefault(key, asyncio.Lock()):
                if key not in self._results:
                    self._results[key] = await self._work(key)
            self._locks.pop(key, None)
        return self._results[key]
