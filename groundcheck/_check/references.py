"""Checks a run's references, and seeks a quote in its work's open text where the cited page cannot be read.

A claim is sought there too.
"""

import asyncio
from collections.abc import Sequence

from .._extract.masthead import Masthead, read_masthead
from .._links import LinkVerdict
from .._model.citation import Citation
from .._model.codes import CODES
from .._model.finding import Finding, Item
from .._model.once import Once
from .._model.reference import Reference, ReferenceFinding, ReferenceStatus, ReferenceVerdict, Work, WorkRecord
from .._model.snapshot import Failure, Snapshot
from .._model.statuses import LinkStatus, Outcome, QuoteStatus
from .._references import OpenText, ReferenceJudge
from .._sources import Source
from .._text.identifiers import Identifier, identifier_of_url
from .context import RunContext
from .examine import Job
from .findings import MISSES, UNREAD, CheckedCitation
from .pages import Target
from .plan import PlannedReference
from .store import PageStore

_Located = tuple[Reference, Target | LinkStatus]  # with where its own page comes from


class ReferenceChecks:
    def __init__(self, run: RunContext) -> None:
        self._judge = ReferenceJudge(run.config.registry_urls, run.web)
        self._pages = run.pages
        self._waivers = run.waivers
        self._verdict = Once(self._ask)

    async def findings(self, planned: Sequence[PlannedReference]) -> list[Finding | Item]:
        tasks = [asyncio.create_task(self._finding(each)) for each in planned]
        try:
            return [*await asyncio.gather(*tasks)]
        finally:
            for task in tasks:
                task.cancel()

    async def amended(self, known: CheckedCitation) -> CheckedCitation:
        """The citation with what the registries add to it: the text for its quote, or the work for a bare marker."""
        citation = known.item.citation
        # No entry would admit a link that `deny` names.
        identifier = identifier_of_url(citation.url or "") if known.verdict.allow_entry else None
        if citation.reference is None or not (identifier or _lacks_its_page(known)):
            return known
        verdict = await self._verdict((citation.reference, known.item.target))
        if identifier:
            return await self._in_place_of_link(identifier, verdict, known)
        if citation.quote is None:
            if verdict.status is not ReferenceStatus.CONFIRMED:
                return known
            return known._replace(stand_in=f"its entry has no URL, but {verdict.registry} lists the work")
        return await self._matched_in(await self._judge.open_text(verdict), citation.quote, known)

    async def text_for(self, known: CheckedCitation) -> OpenText | None:
        """The work's text for a claim, where the cited page was read only in part or not at all."""
        reference = known.item.citation.reference
        is_partial = known.verdict.status is LinkStatus.OK and known.verdict.excuse is not None
        if reference is None or not (is_partial or _is_unread(known)):
            return None
        return await self._judge.open_text(await self._verdict((reference, known.item.target)))

    async def _in_place_of_link(
        self, identifier: Identifier, verdict: ReferenceVerdict, known: CheckedCitation
    ) -> CheckedCitation:
        """An identifier names a work and no site, so its registry's answer does without the allowlist."""
        if CODES[verdict.status].outcome is Outcome.FAIL:
            return known
        # The entry may owe its verdict to another of its identifiers.
        alone = Reference(entry="", work=Work(identifiers=(identifier,)))
        own = await self._verdict((alone, known.item.target))
        lack = "no registry has its text" if own.record else own.message
        message = f"its page is outside the allowlist, and {lack}"
        unread = known._replace(verdict=LinkVerdict(LinkStatus.UNRESOLVED, message, known.verdict.help))
        if own.record is None:
            return unread
        quote = known.item.citation.quote
        if quote is None:
            return unread._replace(stand_in=f"its page was not read, but {own.registry} lists the {identifier}")
        return await self._matched_in(await self._judge.open_text(own), quote, unread)

    async def _matched_in(self, text: OpenText | None, quote: str, known: CheckedCitation) -> CheckedCitation:
        if text is None:
            return known
        match, reading = (await self._pages.read(text.snapshot, Job(quotes=(quote,)))).matches[quote]
        # An abstract that lacks the quote adds nothing to a page that was read in part.
        adds_nothing = known.verdict.status is LinkStatus.OK and match.status in MISSES and not text.whole
        if reading.facts.problem or match.status is QuoteStatus.UNCHECKED or adds_nothing:
            return known
        part = "full text" if text.whole else "abstract"
        verdict = known.verdict._replace(excuse=text.excuse)
        stand_in = f"the quote was sought in the work's {part}, from {text.registry}"
        return known._replace(verdict=verdict, match=match, matched_in=reading, stand_in=stand_in)

    async def _finding(self, planned: PlannedReference) -> ReferenceFinding:
        reference = planned.reference
        verdict = await self._verdict((reference, planned.target))
        finding = ReferenceFinding(
            id=reference.key,
            entry=reference.entry,
            reference_status=verdict.status,
            record=WorkRecord.of(verdict.record, verdict.registry) if verdict.record else None,
            answer_id=planned.answer_id,
            message=verdict.message,
            help=CODES[verdict.status].help,
            place=reference.place,
            span=reference.span,
        )
        codes = [] if verdict.status is ReferenceStatus.CONFIRMED else [str(verdict.status)]
        return self._waivers.judged(finding, codes)

    async def _ask(self, located: _Located) -> ReferenceVerdict:
        return await self._judge.judge(located[0], lambda: self._masthead(*located))

    async def _masthead(self, reference: Reference, target: Target | LinkStatus) -> Masthead | str:
        """Of the page that the reference cites; or else why that cannot be read."""
        if isinstance(target, LinkStatus):
            return CODES[target].message.format(name="the entry") or CODES[target].meaning
        # The blank quote makes the link's verdict say whether there is text to read.
        verdict = (await self._pages.check(target, [Citation(reference.url, quote="")])).verdict("")
        if verdict.status is not LinkStatus.OK:
            return verdict.message
        masthead = await self._pages.in_thread(_read_masthead, target)
        if isinstance(target, Source) and target.title:
            return masthead._replace(titles=(target.title, *masthead.titles))
        return masthead._replace(is_excerpt=isinstance(target, Source) and not masthead.titles)


def _read_masthead(store: PageStore, chunks: Sequence[Snapshot]) -> Masthead:
    return read_masthead(chunks[0].body, chunks[0].content_type, store.gate(chunks[0]).document)


def _lacks_its_page(known: CheckedCitation) -> bool:
    status = known.verdict.status
    if known.match is None:
        return status is LinkStatus.UNRESOLVED
    if status is LinkStatus.OK:
        return known.match.status in MISSES and known.verdict.excuse is not None
    return _is_unread(known)


def _is_unread(known: CheckedCitation) -> bool:
    # A host that does not exist may be invented, and a real work must not make its link pass.
    no_such_host = known.reading and known.reading.snapshot.failure is Failure.NO_SUCH_HOST
    if no_such_host and not identifier_of_url(known.item.citation.url or ""):
        return False
    return known.verdict.status in (*UNREAD, LinkStatus.NOT_ALLOWED)
