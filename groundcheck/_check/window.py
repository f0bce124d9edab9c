"""Checks the answers of one window, with what only a whole answer can tell: rival markers and misattribution."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Coroutine, Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import groupby
from typing import TYPE_CHECKING, Any, TypeVar

from .._links import Suggester
from .._model.citation import Citation, Tie
from .._model.codes import CODES
from .._model.finding import Finding, Item
from .._model.statuses import QUOTE_RANK, LinkStatus, Outcome, QuoteStatus
from .._sources import Source, Sources
from .context import RunContext
from .examine import Job
from .findings import MISSES, CheckedCitation, checked, finding_of, passage_url
from .pages import CheckedPage, Target
from .plan import PlannedAnswer, PlannedCitation, PlannedClaim, without_quote

if TYPE_CHECKING:
    from .claim_sources import WeighedClaim

T = TypeVar("T")

_FINDINGS_A_BATCH = 1_000
_WRONG_ADDRESS = (LinkStatus.FABRICATED, LinkStatus.MISSING, LinkStatus.UNRETRIEVED)


class Window:
    """Work on its pages starts at once. `findings` gives the results in the input's order, as they become known."""

    def __init__(self, answers: list[PlannedAnswer], run: RunContext, on_checked: Callable[[int], None]) -> None:
        self.answers = answers
        self._run = run
        self._on_checked = on_checked
        self._tasks: list[asyncio.Task[Any]] = []
        self._elsewhere: dict[Target, dict[str, str | None]] | None = None
        # Consecutive answers mostly share their sources, and indexing those is costly.
        self._supplied_urls = lru_cache(maxsize=1)(_suggester_of)
        items = [item for answer in answers for item in answer.citations]
        claims = [claim for answer in answers for claim in answer.claims]
        self._checks = self._start_checks(items, claims)
        # By a citation's number.
        self._amended = {
            item.number: self._start(self._amend(item)) for item in items if run.references and item.citation.reference
        }
        # By a claim's identity. Tasks are worth their cost only where claims wait for a judge or a registry.
        self._weighing = {id(claim): self._start(self._weigh(claim)) for claim in claims if run.claims.may_wait}

    async def close(self) -> None:
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    async def findings(self) -> AsyncIterator[list[Finding | Item]]:
        """Each answer's findings, and then its other items."""
        ready: list[Finding | Item] = []
        for answer in self.answers:
            reported: set[int] = set()
            for items in [answer.citations] if answer.compared else _by_quotation(answer.citations):
                waiting = self._unfinished(items)
                if ready and (waiting or len(ready) >= _FINDINGS_A_BATCH):
                    yield ready
                    ready = []
                for task in waiting:
                    await task
                known = self._settled(items)
                if len(answer.compared) > 1 and any(map(_may_be_elsewhere, known)):
                    known = await self._with_misattributions(known, answer)
                for each in known:
                    ready.append(finding_of(self._with_suggestion(each, known, answer), answer.id, self._run.waivers))
                if answer.claims:
                    reported.update(each.item.number for each in known)
            for claim in answer.claims:
                weighing = self._weighing.get(id(claim))
                if ready and weighing and not weighing.done():
                    yield ready
                    ready = []
                ready.append(self._run.claims.finish(claim, await (weighing or self._weigh(claim)), reported))
            ready += answer.items
        yield ready

    def _start(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        self._tasks.append(task := asyncio.create_task(work))
        return task

    def _start_checks(
        self, items: list[PlannedCitation], claims: list[PlannedClaim]
    ) -> dict[Target | LinkStatus, asyncio.Task[CheckedPage]]:
        """One for each page, with all that is sought in it. A status has none."""
        cited: dict[Target | LinkStatus, list[Citation]] = defaultdict(list)
        claimed: dict[Target | LinkStatus, dict[str, None]] = defaultdict(dict)
        for item in items:
            cited[item.target].append(item.citation)
        for claim in claims:
            for item in claim.citations:
                claimed[item.target][claim.text.own_words] = None
        self._on_checked(sum(len(cited.get(status, ())) for status in LinkStatus))
        pages = (target for target in cited if not isinstance(target, LinkStatus))
        return {page: self._start(self._check(page, cited[page], tuple(claimed.get(page, ())))) for page in pages}

    async def _check(self, target: Target, citations: list[Citation], claims: tuple[str, ...]) -> CheckedPage:
        page = await self._run.pages.check(target, citations, claims)
        self._on_checked(len(citations))
        return page

    async def _page_of(self, item: PlannedCitation) -> CheckedPage | None:
        return await self._checks[item.target] if item.target in self._checks else None

    async def _weigh(self, claim: PlannedClaim) -> "WeighedClaim":
        return await self._run.claims.weigh(claim, [await self._page_of(item) for item in claim.citations])

    async def _amend(self, item: PlannedCitation) -> list[CheckedCitation]:
        """The citation as it stands, and then as a link alone if it may lose its quote to a rival."""
        assert self._run.references
        may_lose_its_quote = item.citation.quote is not None and item.citation.quotation is not None
        variants = [item, _as_link(item)] if may_lose_its_quote else [item]
        page = await self._page_of(item)
        return [await self._run.references.amended(checked(variant, page)) for variant in variants]

    def _unfinished(self, items: list[PlannedCitation]) -> list[asyncio.Task[Any]]:
        # Amending waits for the page too.
        tasks = [self._amended.get(item.number) or self._checks.get(item.target) for item in items]
        return [task for task in tasks if task and not task.done()]

    def _checked(self, item: PlannedCitation) -> CheckedCitation:
        if amended := self._amended.get(item.number):
            return amended.result()[-1 if item.citation.quote is None else 0]
        check = self._checks.get(item.target)
        return checked(item, check.result() if check else None)

    def _settled(self, items: list[PlannedCitation]) -> list[CheckedCitation]:
        """With several markers, a quotation goes to the one with the best result. The others are links alone."""
        known = []
        for rivals in _by_quotation(items):
            results = [self._checked(item) for item in rivals]
            best = min(results, key=_rivalry_rank) if len(results) > 1 else results[0]
            for result in results:
                if result is best:
                    known.append(result)
                elif result.item.citation.marker_place:
                    known.append(self._checked(_as_link(result.item)))
        return known

    async def _with_misattributions(self, known: list[CheckedCitation], answer: PlannedAnswer) -> list[CheckedCitation]:
        """A missed quote that verifies in another of the answer's sources is `misattributed`."""
        if self._elsewhere is None:
            self._elsewhere = await self._search_other_sources()
        for index, each in enumerate(known):
            if each.match and _may_be_elsewhere(each):
                quote = each.item.citation.quote
                holder = next((target for target in answer.compared if quote in self._elsewhere.get(target, ())), None)
                if holder:
                    match = replace(each.match, status=QuoteStatus.MISATTRIBUTED)
                    opens_there = self._elsewhere[holder][quote or ""]
                    known[index] = each._replace(match=match, found_in=_name(holder), found_in_url=opens_there)
        return known

    async def _search_other_sources(self) -> dict[Target, dict[str, str | None]]:
        """For the whole window at once, so that each page is read once more and not once for each answer."""
        await asyncio.gather(*self._checks.values(), *self._amended.values())
        sought: dict[Target, dict[str, None]] = {}
        for answer in self.answers:
            misses = filter(_may_be_elsewhere, self._settled(answer.citations)) if len(answer.compared) > 1 else ()
            for miss in misses:
                for target in answer.compared:
                    if target != miss.item.target and self._is_readable(target):
                        sought.setdefault(target, {})[miss.item.citation.quote or ""] = None
        searches = [self._start(self._verified_in(target, tuple(quotes))) for target, quotes in sought.items()]
        return dict(zip(sought, await asyncio.gather(*searches), strict=True))

    def _is_readable(self, target: Target) -> bool:
        return any(verdict.status is LinkStatus.OK for verdict in self._checks[target].result().verdicts.values())

    async def _verified_in(self, target: Target, quotes: tuple[str, ...]) -> dict[str, str | None]:
        """Those that it holds, each with the link that opens it there."""
        read = await self._run.pages.read(target, Job(quotes=quotes, explain=False))
        return {
            quote: passage_url(match.passage, None, page.snapshot)
            for quote, (match, page) in read.matches.items()
            if match.status is QuoteStatus.VERIFIED and match.passage
        }

    def _with_suggestion(
        self, each: CheckedCitation, known: list[CheckedCitation], answer: PlannedAnswer
    ) -> CheckedCitation:
        """For a wrong address, the nearest of the supplied URLs and of the answer's working links."""
        url = each.item.citation.url
        if each.verdict.status not in _WRONG_ADDRESS or not url:
            return each
        own_id = answer.id if answer.id and answer.sources.has_answer(answer.id) else None
        working = [other.item.citation.url for other in known if other.verdict.status is LinkStatus.OK]
        candidates = filter(None, [self._supplied_urls(answer.sources, own_id).closest(url), *working])
        return each._replace(suggestion=Suggester(candidates).closest(url))


def _as_link(item: PlannedCitation) -> PlannedCitation:
    return item._replace(citation=without_quote(item.citation))


def _suggester_of(sources: Sources, answer_id: str | None) -> Suggester:
    return Suggester(sources.urls(answer_id))


def _by_quotation(items: list[PlannedCitation]) -> Iterable[list[PlannedCitation]]:
    """Groups the rivals for each quotation. Any other citation is a group of its own."""
    if len(items) == 1:
        return [items]
    groups = groupby(items, lambda item: -item.number if item.citation.quotation is None else item.citation.quotation)
    return (list(rivals) for _, rivals in groups)


def _rivalry_rank(each: CheckedCitation) -> float:
    """The quote may well be in a source that could not be read, so that outranks a miss in another."""
    status = each.match.status if each.match else QuoteStatus.UNCHECKED
    unread = status is QuoteStatus.UNCHECKED and CODES[each.verdict.status].outcome is Outcome.REVIEW
    if unread or (status in MISSES and each.verdict.excuse == "abstract_only"):
        return QUOTE_RANK[QuoteStatus.HIDDEN] + 0.5
    return QUOTE_RANK[status]


def _may_be_elsewhere(each: CheckedCitation) -> bool:
    """Not where the cited source may hold the quote after all: behind its paywall, or in another version."""
    if each.match is None or each.match.status not in MISSES:
        return False
    read_whole = each.verdict.status is LinkStatus.OK and not each.verdict.excuse
    return read_whole and each.item.citation.tie is not Tie.PROVIDER_EXCERPT


def _name(target: Target) -> str | None:
    return target.url or (target.id if isinstance(target, Source) else None)
