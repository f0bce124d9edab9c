"""Work that many citations wait for, done once."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

T = TypeVar("T")


class Once(Generic[T]):
    """The first caller does the work, so no task outlives a cancelled run."""

    def __init__(self, work: Callable[[str], Awaitable[T]]) -> None:
        self._work = work
        self._results: dict[str, T] = {}
        self._locks: dict[str, asyncio.Lock] = {}

    async def __call__(self, key: str) -> T:
        if key not in self._results:
            async with self._locks.setdefault(key, asyncio.Lock()):
                if key not in self._results:
                    self._results[key] = await self._work(key)
            self._locks.pop(key, None)
        return self._results[key]
