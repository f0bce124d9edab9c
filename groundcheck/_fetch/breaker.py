"""A service that is down must not cost every request of a large run its timeout."""

import time
from collections.abc import Container, Iterator
from contextlib import contextmanager

from .._model.snapshot import Failure, FetchError

MAX_FAILURES_IN_A_ROW = 8
REST_SECONDS = 60


class Breaker:
    """After too many of the `counted` failures in a row, requests fail at once for a while, as the last one did."""

    def __init__(self, counted: Container[Failure] = tuple(Failure)) -> None:
        self._counted = counted
        self._failures = 0
        self._last_fault = Failure.TIMEOUT, ""
        self._rests_until = 0.0

    @contextmanager
    def guard(self) -> Iterator[None]:
        if self._failures >= MAX_FAILURES_IN_A_ROW and time.monotonic() < self._rests_until:
            raise FetchError(*self._last_fault)
        try:
            yield
        except FetchError as fault:
            if fault.failure in self._counted:
                self._failures += 1
                self._last_fault = fault.failure, fault.detail
                self._rests_until = time.monotonic() + REST_SECONDS
            raise
        self._failures = 0
