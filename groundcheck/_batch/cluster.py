"""A Dask cluster as an executor. Dask runs a dead worker's jobs again on another."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager
from typing import Any

import distributed

from .._check import Examiner
from .._model.inputs import InputError
from .._model.version import RULES_VERSION, __version__

_SECONDS_TO_CONNECT = 10
_SECONDS_FOR_A_WORKER = 60


@contextmanager
def on_cluster(address: str) -> Iterator[Examiner]:
    logging.getLogger("distributed").setLevel(logging.CRITICAL)
    dask: Any = distributed
    try:
        client = dask.Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot reach the Dask scheduler at {address}: {error}") from None
    with client:
        _refuse_unlike_workers(client, address)
        try:
            yield Examiner(client.get_executor(pure=False), sum(client.nthreads().values()))
        except (CancelledError, dask.KilledWorker, dask.comm.CommClosedError) as error:
            raise InputError(f"the Dask cluster at {address} lost a job: {error or 'its scheduler is gone'}") from None


def _refuse_unlike_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, timeout=_SECONDS_FOR_A_WORKER)
    except TimeoutError:
        raise InputError(f"the Dask scheduler at {address} has no workers") from None
    for worker, theirs in client.run(_versions, on_error="return").items():
        if theirs != _versions() and not isinstance(theirs, OSError):
            raise InputError(f"the Dask worker {worker} lacks groundcheck {__version__}; install it on every worker")


def _versions() -> tuple[str, int]:
    return __version__, RULES_VERSION
