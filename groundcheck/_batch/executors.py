"""Where files are read and pages examined. Only the coordinator fetches, so its limits hold for the whole run."""

import os
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor
from contextlib import contextmanager, suppress

from .._check import AnswerFile, Examiner
from .._model.config import Config
from .._model.garbage import collect_less_often
from .._model.inputs import Input, InputError
from .._sources import Sources
from .reading import Reading, is_worth_sharing, read_ahead, read_with


@contextmanager
def shared_out(
    inputs: Sequence[Input], config: Config, sources: Sources, jobs: int, scheduler: str | None
) -> Iterator[tuple[Iterator[AnswerFile], Examiner]]:
    """The inputs as they are read, and the examiner for their pages. A cluster cannot reach the inputs' files."""
    reading = Reading(config, sources)
    read_here = map(reading.here, inputs)
    if scheduler:
        from .cluster import on_cluster

        with on_cluster(scheduler) as examiner:
            yield read_here, examiner
    elif jobs > 1:
        theirs = Reading(config, sources.without_pages()) if is_worth_sharing(inputs) else None
        with _processes(jobs, theirs) as pool:
            yield read_ahead(inputs, reading, pool, jobs) if theirs else read_here, Examiner(pool, jobs)
    else:
        yield read_here, Examiner(for_one_run=True)


@contextmanager
def _processes(jobs: int, reading: Reading | None) -> Iterator[Executor]:
    import multiprocessing
    from concurrent.futures import ProcessPoolExecutor

    # A fork would copy the locks of this process's threads in whatever state they are.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker, (reading,))
    try:
        pool.submit(int)  # a pool that cannot start says so only to its first job, and leaves the others waiting
        yield pool
    except BrokenExecutor:
        raise InputError("a worker process died, perhaps for want of memory; try fewer --jobs") from None
    except BaseException:
        for worker in multiprocessing.active_children():
            worker.terminate()
        raise
    finally:
        with suppress(RuntimeError):  # from a pool that never started, which would hide why it did not
            pool.shutdown(cancel_futures=True)


def _start_worker(reading: Reading | None) -> None:
    """Ctrl-C is the coordinator's to handle, and a worker must not outlive one that was killed."""
    import multiprocessing

    def exit_with_the_coordinator() -> None:
        if coordinator := multiprocessing.parent_process():
            coordinator.join()
            os._exit(1)

    collect_less_often()
    read_with(reading)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=exit_with_the_coordinator, daemon=True).start()
