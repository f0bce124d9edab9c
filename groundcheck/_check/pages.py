"""Checks one page: gets it, matches its quotes and judges its link."""

import asyncio
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple, TypeVar

from .._links import LinkJudge, LinkVerdict, PageFacts
from .._model.citation import Citation
from .._model.config import Config
from .._model.match import Match
from .._model.snapshot import Request, Snapshot
from .._model.statuses import QUOTE_RANK, LinkStatus, QuoteStatus
from .._sources import Source
from .examine import Examination, Examiner, Job, examine
from .fetched import Fetched
from .store import PageStore

if TYPE_CHECKING:
    from .._claims import Evidence

T = TypeVar("T")

# A page with more quotes than this is shared among the workers.
_QUOTES_A_JOB = 500

Target = Source | Request  # where a citation's page comes from: what was supplied, or the web
Readable = Target | Snapshot  # a snapshot is a text that is at hand, such as an abstract


class ExaminedSnapshot(NamedTuple):
    """A snapshot, without its body, and what was found in it."""

    snapshot: Snapshot
    sha256: str | None = None  # None for an answer with no body
    facts: PageFacts = PageFacts()


class PageMatches(NamedTuple):
    """A page, or the several separate chunks of one, after matching."""

    target: Readable
    first: ExaminedSnapshot
    matches: dict[str, tuple[Match, ExaminedSnapshot]]
    missing_fragments: frozenset[str]
    claims: "dict[str, list[tuple[Evidence, ExaminedSnapshot]]]"  # what each readable chunk has of each claim


class CheckedPage(NamedTuple):
    """A page's matches and the verdicts on its link, for all the citations of a window that lead to it."""

    read: PageMatches
    # By whether the citation has a quote, and whether that verified: a page that holds its quote is no soft 404.
    verdicts: dict[tuple[bool, bool], LinkVerdict]
    capture: PageMatches | None = None

    def verdict(self, quote: str | None) -> LinkVerdict:
        return self.verdicts[self.case(quote)]

    def case(self, quote: str | None) -> tuple[bool, bool]:
        found = self.read.matches.get(quote) if quote is not None else None
        return quote is not None, bool(found and found[0].status is QuoteStatus.VERIFIED)


class Pages:
    def __init__(self, config: Config, fetched: Fetched, examiner: Examiner) -> None:
        # A claim that can change no outcome is not worth a request to the archive.
        self._claims_need_capture = config.claims is not None
        # Nothing goes on beside this run's own work: no other run, no worker, and no request whose deadline could pass.
        self.work_alone = examiner.for_one_run and config.offline and config.judge is None
        self._fetched = fetched
        self._examiner = examiner
        self._slots = asyncio.Semaphore(examiner.slots)
        self._judge = LinkJudge(config, fetched, self._facts_of)

    async def check(self, target: Target, citations: Sequence[Citation], claims: tuple[str, ...] = ()) -> CheckedPage:
        quotes = tuple({each.quote: None for each in citations if each.quote is not None})
        fragment_urls = tuple({each.url: None for each in citations if each.url and ":~:" in each.url})
        job = Job(quotes=quotes, fragment_urls=fragment_urls, claims=claims)
        page = CheckedPage(await self.read(target, job), {})
        cases = {page.case(quote) for quote in quotes}
        # A citation that competes for a quotation may lose it, and is then judged as a link alone.
        if any(each.quote is None or each.quotation is not None for each in citations):
            cases.add(page.case(None))
        first = page.read.first
        for has_quote, found in sorted(cases):
            verdict = await self._judge.judge(first.snapshot, first.facts, has_quote=has_quote, quote_found=found)
            capture: Target | None = verdict.capture_request  # which only a dead link has
            if verdict.status is LinkStatus.DEAD and not isinstance(target, Request) and (kept := target.capture()):
                verdict, capture = verdict._replace(capture=kept[0]), kept[1]
            page.verdicts[has_quote, found] = verdict
            needs_text = has_quote or (claims and self._claims_need_capture)
            if needs_text and capture and not page.capture:
                page = page._replace(capture=await self.read(capture, job._replace(fragment_urls=())))
        return page

    async def read(self, target: Readable, job: Job) -> PageMatches:
        """Does the job on each chunk of the page."""
        # The network is waited for outside the slots, so that a slow host holds up no other.
        if isinstance(target, Request):
            await self._fetched.fetch(target)
        if len(job.quotes) <= _QUOTES_A_JOB:
            return await self._read_share(target, job)
        first, *others = (job.quotes[at : at + _QUOTES_A_JOB] for at in range(0, len(job.quotes), _QUOTES_A_JOB))
        shares = [job._replace(quotes=first), *(Job(quotes=quotes, explain=job.explain) for quotes in others)]
        reads = await asyncio.gather(*(self._read_share(target, share) for share in shares))
        return reads[0]._replace(matches={quote: found for read in reads for quote, found in read.matches.items()})

    async def in_thread(self, work: Callable[[PageStore, Sequence[Snapshot]], T], target: Readable) -> T:
        """For work that needs the page parsed in this process. It is given the page's separate chunks."""
        async with self._slots:
            return await asyncio.to_thread(work, self._examiner.store, await self._chunks(target))

    async def _chunks(self, target: Readable) -> tuple[Snapshot, ...]:
        if isinstance(target, Snapshot):
            return (target,)
        return (await self._fetched.get(target),) if isinstance(target, Request) else target.snapshots()

    async def _read_share(self, target: Readable, job: Job) -> PageMatches:
        async with self._slots:
            chunks = await self._chunks(target)
            if not chunks[0].succeeded:
                if not chunks[0].body:
                    return PageMatches(target, ExaminedSnapshot(chunks[0]), {}, frozenset(), {})
                job = Job()  # an error page is read only to see whether it is a bot challenge
            jobs = [job._replace(snapshot=chunk) for chunk in chunks]
            return _best_of(target, [(each, await self._examine(each)) for each in jobs])

    async def _examine(self, job: Job) -> Examination:
        if self.work_alone and job.is_small:
            await asyncio.sleep(0)  # so that the run can be written, or cancelled, between jobs
            return examine(self._examiner.store, job)
        return await self._examiner.examine(job)

    async def _facts_of(self, snapshot: Snapshot) -> PageFacts:
        return (await self.read(snapshot, Job())).first.facts


def _best_of(target: Readable, examined: Iterable[tuple[Job, Examination]]) -> PageMatches:
    """Joins the chunks of a page: each quote keeps its closest match."""
    readings, missing = [], []
    matches: dict[str, tuple[Match, ExaminedSnapshot]] = {}
    claims: dict[str, list[tuple[Evidence, ExaminedSnapshot]]] = {}
    for job, examination in examined:
        reading = ExaminedSnapshot(job.snapshot._replace(body=b""), examination.sha256, examination.facts)
        readings.append(reading)
        missing.append(frozenset(examination.missing_fragments))
        for quote, match in zip(job.quotes, examination.matches, strict=True):
            if quote not in matches or _distance(match) < _distance(matches[quote][0]):
                matches[quote] = match, reading
        for claim, evidence in zip(job.claims, examination.evidence, strict=True):
            if evidence:
                claims.setdefault(claim, []).append((evidence, reading))
    first = min(readings, key=lambda reading: bool(reading.facts.problem))
    return PageMatches(target, first, matches, frozenset.intersection(*missing), claims)


def _distance(match: Match) -> tuple[int, int]:
    return QUOTE_RANK[match.status], sum(len(part.quote) for part in match.diff if not part.same)
