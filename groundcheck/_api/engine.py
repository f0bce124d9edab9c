"""Runs checks on an event loop of its own, so that callers may be sync, async, or inside a loop and sync."""

import asyncio
import threading
from collections.abc import Callable, Coroutine, Iterable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from typing import Any, Self, TypeVar

from .._answers import read_answers, unless_skipped
from .._answers.fields import citations_of, layout_of
from .._check import AnswerFile, CheckRun, Examiner, RunOptions
from .._check.store import PageStore
from .._fetch import Web
from .._model.citation import Answer
from .._model.config import Config, with_claims_at_least
from .._model.finding import Finding, Result
from .._model.inputs import NOWHERE, Input
from .._model.snapshot import Request, Snapshot, Snapshots
from .._model.statuses import LinkStatus
from .._model.urls import page_url
from .._records import Record
from .._sources import Sources
from .page import Page

T = TypeVar("T")

_THREADS = 32
_PLAIN_RUN = RunOptions()


class Engine:
    """`snapshots` answers for the web: the network unless it is set to a recorder around that, or to a bundle."""

    def __init__(self, config: Config, examiner: Examiner | None = None, *, long_lived: bool = False) -> None:
        self.config = config
        self._web = Web(config, long_lived=long_lived)
        self.snapshots: Snapshots = self._web
        self._examiner = examiner or Examiner()
        self._loop: asyncio.AbstractEventLoop | None = None
        self._lock = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def run(self, inputs: Iterable[Input], sources: Sources, options: RunOptions = _PLAIN_RUN) -> Result:
        """Reads and checks the inputs, each when its turn comes."""
        return self.wait(self.check((self.answers_in(each, sources) for each in inputs), sources, options))

    def answers_in(self, source: Input, sources: Sources, screen: Callable[[str], None] | None = None) -> AnswerFile:
        return answers_in(source, self.config, sources, screen)

    async def check(
        self, files: Iterable[AnswerFile], sources: Sources, options: RunOptions = _PLAIN_RUN, claims: str | None = None
    ) -> Result:
        """To be given to `submit` or `wait`, as is `read`. `claims` is a mode that a request asks for."""
        config = with_claims_at_least(self.config, claims)
        with closing(CheckRun(config, self.snapshots, self._examiner, sources, options)) as run:
            return await run.check(files)

    async def read(self, url: str, sources: Sources) -> tuple[Finding, list[Page]]:
        """The verdict on a URL or source id, and its page: one for each separate chunk, none if it cannot be read."""
        address = page_url(url)
        source = sources.find(url, None, None) or sources.find(None, url, None)
        # The blank quote makes the link's verdict say whether quotes could be checked.
        fields: dict[str, object] = {"source_id" if source and not address else "url": url, "quote": ""}
        answer = Answer(tuple(citations_of(Record(fields, NOWHERE), layout_of(tuple(fields)))))
        with closing(CheckRun(self.config, self.snapshots, self._examiner, sources, _PLAIN_RUN)) as run:
            [finding] = (await run.check([[answer]])).findings
            if finding.link_status is not LinkStatus.OK:
                return finding, []
            return finding, await run.context.pages.in_thread(_pages_of, source or Request(address or url))

    def submit(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        with self._lock:
            if self._loop is None:
                loop = asyncio.new_event_loop()
                threading.Thread(target=_serve, args=(loop,), name="groundcheck", daemon=True).start()
                self._loop = loop  # only now, or `close` would wait for a loop that could not start
            return asyncio.run_coroutine_threadsafe(work, self._loop)

    def wait(self, work: Coroutine[Any, Any, T]) -> T:
        future = self.submit(work)
        try:
            return future.result()
        finally:
            future.cancel()  # after Ctrl-C

    def close(self) -> None:
        """Ends what is still running. A later check starts afresh."""
        with self._lock:
            loop, self._loop = self._loop, None
        if loop:
            try:
                asyncio.run_coroutine_threadsafe(self._shut_down(), loop).result()
            finally:
                loop.call_soon_threadsafe(loop.stop)

    async def _shut_down(self) -> None:
        running = asyncio.all_tasks() - {asyncio.current_task()}
        for task in running:
            task.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        await self._web.aclose()


def answers_in(
    source: Input, config: Config, sources: Sources, screen: Callable[[str], None] | None = None
) -> AnswerFile:
    """Nothing is read until the result is iterated."""
    read = read_answers(
        source,
        sources,
        trust_embedded=config.trust_embedded,
        references=config.references,
        marker_pattern=config.marker_pattern,
        screen=screen,
    )
    answers = unless_skipped(source, read)
    if not config.references:
        return answers
    from .._references import with_references  # late, since most runs do without it

    return (with_references(each) if isinstance(each, Answer) else each for each in answers)


def _pages_of(store: PageStore, chunks: Sequence[Snapshot]) -> list[Page]:
    return [Page(store.gate(chunk)) for chunk in chunks]


def _serve(loop: asyncio.AbstractEventLoop) -> None:
    loop.set_default_executor(ThreadPoolExecutor(_THREADS, thread_name_prefix="groundcheck"))
    try:
        loop.run_forever()
        loop.run_until_complete(loop.shutdown_asyncgens())
    finally:
        loop.close()
