"""The work that needs a processor and no network: extract one page, and match its quotes."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from .._links import PageFacts, page_facts
from .._match import Gate, text_directives
from .._model.match import Match
from .._model.snapshot import NO_SNAPSHOT, Snapshot, media_type
from .._model.statuses import QuoteStatus
from .._text.language import is_foreign, languages_of
from .store import PageStore

if TYPE_CHECKING:
    from .._claims import Evidence

# Handing a job to a thread and back costs about a tenth of what a small one takes.
_SMALL_JOB_BYTES = 300_000
_SMALL_JOB_SEARCHES = 50


class Job(NamedTuple):
    """What to look for in one page."""

    snapshot: Snapshot = NO_SNAPSHOT  # until `Pages` has it
    quotes: tuple[str, ...] = ()
    fragment_urls: tuple[str, ...] = ()
    explain: bool = True  # without it, no nearest passage is sought for a miss
    claims: tuple[str, ...] = ()

    @property
    def is_small(self) -> bool:
        is_text = media_type(self.snapshot.content_type).startswith("text/")  # others unpack, or wait for a process
        searches = len(self.quotes) + len(self.claims)
        return is_text and len(self.snapshot.body) <= _SMALL_JOB_BYTES and searches <= _SMALL_JOB_SEARCHES


class Examination(NamedTuple):
    sha256: str
    facts: PageFacts
    matches: tuple[Match, ...]
    missing_fragments: tuple[str, ...]  # those of `fragment_urls` whose text is not on the page
    evidence: "tuple[Evidence | None, ...]" = ()  # for each claim


def examine(store: PageStore, job: Job) -> Examination:
    snapshot = job.snapshot
    sha256 = snapshot.sha256()
    gate = store.gate(snapshot, sha256)
    matches = tuple(_matches(gate, job))
    missing = tuple(url for url in job.fragment_urls if not all(map(gate.has_fragment, text_directives(url))))
    evidence = tuple(map(store.claim_page(snapshot, sha256).hold, job.claims)) if job.claims else ()
    return Examination(sha256, page_facts(snapshot, gate.document), matches, missing, evidence)


def _matches(gate: Gate, job: Job) -> Iterator[Match]:
    languages = None
    for quote in job.quotes:
        match = gate.find(quote, explain=job.explain)
        if job.explain and match.status is QuoteStatus.NOT_FOUND:
            languages = languages_of(gate.document.text) if languages is None else languages
            match = replace(match, is_foreign=is_foreign(quote, languages))
        yield match


_WORKER_STORE = PageStore(overflows=True)


def examine_in_worker(job: Job) -> Examination:
    return examine(_WORKER_STORE, job)


class Examiner:
    """Runs jobs in this process's threads, or on an executor: a process pool or a cluster."""

    def __init__(self, executor: Executor | None = None, workers: int = 1, *, for_one_run: bool = False) -> None:
        """One that is `for_one_run` may keep pages in a temporary file, and nothing else waits for its event loop."""
        self.for_one_run = for_one_run
        self.store = PageStore(overflows=for_one_run)
        # Enough jobs under way to keep the workers busy, and few enough that their pages fit in memory.
        self.slots = 4 * workers if executor else 2
        self._executor = executor

    async def examine(self, job: Job) -> Examination:
        work = examine_in_worker if self._executor else partial(examine, self.store)
        return await asyncio.get_running_loop().run_in_executor(self._executor, work, job)
