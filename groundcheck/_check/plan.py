"""Finds where each citation leads, and gathers answers into windows that are checked together."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from .._model.citation import MAX_COMPARED_CITATIONS, MAX_COMPARED_SOURCES, Answer, Citation
from .._model.finding import AnswerReason, CheckedDraft, Item, Summary
from .._model.inputs import Place, Problem, Skip
from .._model.snapshot import Request
from .._model.statuses import LinkStatus
from .._model.urls import is_grounding_link, page_url, with_other_slash
from .._sources import Sources
from .context import Earlier, RunContext, RunOptions
from .gates import QuoteRequirement, skipped_file, uncited_in
from .pages import Target

if TYPE_CHECKING:
    from .._model.claim_item import ClaimText
    from .._model.reference import Reference

# A page is taken up once for each window that cites it, so a window grows until its pages have several citations each.
_SMALL_WINDOW = 2_000
_CITATIONS_A_PAGE = 10
_CITATIONS_AN_INDEXED_PAGE = 100  # indexing a page for claims costs ten times as much as parsing it
_MAX_WINDOW = 80_000  # citations, or their like in memory
_MAX_LONE_WINDOW = 100_000  # where the next one is not read meanwhile
_CITATIONS_A_CLAIM = 3  # what a claim and its passages take in memory
_MAX_WINDOW_CHARACTERS = 30_000_000

AnswerFile = Iterable[Answer | Problem | Skip]  # what was read from one input, in order


class PlannedCitation(NamedTuple):
    number: int  # among all the citations of the run, from 1
    citation: Citation
    target: Target | LinkStatus  # a status where there is nothing to read


class PlannedReference(NamedTuple):
    reference: "Reference"
    answer_id: str | None
    target: Target | LinkStatus  # of the page that it cites


class PlannedClaim(NamedTuple):
    id: object
    text: "ClaimText"
    place: Place
    answer_id: str | None
    citations: list[PlannedCitation]


class PlannedAnswer(NamedTuple):
    id: str | None
    citations: list[PlannedCitation]
    sources: Sources
    compared: tuple[Target, ...]  # all its targets, if it is small enough to look for a quote in the others
    items: tuple[Item, ...] = ()  # those that reading alone decides
    claims: tuple[PlannedClaim, ...] = ()
    read: Answer | None = None  # None for a skipped file

    @property
    def characters(self) -> int:
        """Of all the text that it holds on to."""
        if self.read is None:
            return 0
        quotes = sum(len(item.citation.quote or "") for item in self.citations)
        claims = sum(len(claim.text.text) for claim in self.claims)
        embedded = sum(len(str(record.get("text", ""))) for record in self.read.embedded)
        return quotes + claims + embedded + (len(self.read.draft.text) if self.read.draft else 0)


@dataclass(slots=True)
class Ledger:
    """What reading the input adds to the result."""

    summary: Summary = field(default_factory=Summary)
    errors: list[Problem] = field(default_factory=list)
    reasons: list[AnswerReason] = field(default_factory=list)
    references: list[PlannedReference] = field(default_factory=list)  # checked when all the citations have been
    drafts: list[CheckedDraft] = field(default_factory=list)
    quotes: QuoteRequirement = field(default_factory=QuoteRequirement)
    citations: int = 0
    claims: int = 0
    resumed_after: int = 0


class Planner:
    def __init__(self, run: RunContext, sources: Sources, options: RunOptions) -> None:
        self.ledger = Ledger()
        self._config = run.config
        self._waivers = run.waivers
        self._max_window = _MAX_LONE_WINDOW if run.pages.work_alone else _MAX_WINDOW
        self._sources = sources
        self._options = options

    def windows(self, files: Iterable[AnswerFile]) -> Iterator[list[PlannedAnswer]]:
        """The answers in order, in groups that are checked together. It reads no further ahead than one group."""
        window: list[PlannedAnswer] = []
        targets: set[object] = set()
        citations = claims = characters = 0
        for planned in chain.from_iterable(map(self._answers, files)):
            window.append(planned)
            targets.update(item.target for item in planned.citations)
            citations += len(planned.citations)
            claims += len(planned.claims)
            characters += planned.characters
            a_page = _CITATIONS_AN_INDEXED_PAGE if claims else _CITATIONS_A_PAGE
            well_shared = citations >= max(_SMALL_WINDOW, a_page * len(targets))
            is_full = citations + _CITATIONS_A_CLAIM * claims >= self._max_window
            if well_shared or is_full or characters >= _MAX_WINDOW_CHARACTERS:
                yield window
                window, targets, citations, claims, characters = [], set(), 0, 0, 0
        if window:
            yield window

    def _answers(self, file: AnswerFile) -> Iterator[PlannedAnswer]:
        """Notes the file's broken records, and what each answer lacks, as they go by."""
        earlier = self._options.earlier
        last: Answer | None = None
        for answer in file:
            if isinstance(answer, Problem):
                self.ledger.errors.append(answer)
            elif isinstance(answer, Skip):
                listed, reasons = skipped_file(answer, self._waivers)
                self.ledger.reasons += reasons
                yield PlannedAnswer(None, [], self._sources, (), (listed,))
            else:
                if not _continues(answer, last):
                    self._note_what_it_lacks(answer)
                last = answer
                planned = self._plan(answer)
                if not (earlier and earlier.has_more()):  # or else that run wrote all its findings and items
                    yield planned

    def _note_what_it_lacks(self, answer: Answer) -> None:
        ledger, waivers = self.ledger, self._waivers
        if answer.unread:
            ledger.reasons.append(waivers.answer_reason("unread", answer))
        if not (answer.citations or answer.references):
            ledger.reasons.append(waivers.answer_reason("nothing_checked", answer))
        if self._config.require_quotes and not self._options.links_only:
            ledger.quotes.expect(ledger.citations + 1, waivers.answer_reason("no_quotes", answer))

    def _plan(self, answer: Answer) -> PlannedAnswer:
        ledger = self.ledger
        sources = self._sources.with_records(answer.embedded, answer.id) if answer.embedded else self._sources
        citations = _as_links(answer.citations) if self._options.links_only else answer.citations
        ledger.summary.uncited_quotations += 0 if self._options.links_only else answer.uncited_quotations
        for reference in answer.references:
            target = self._target(Citation(reference.url), answer.id, sources)
            ledger.references.append(PlannedReference(reference, answer.id, target))
        items = []
        for citation in citations:
            ledger.citations += 1
            if self._options.earlier:
                self._ask_earlier(self._options.earlier, citation)
            items.append(PlannedCitation(ledger.citations, citation, self._target(citation, answer.id, sources)))
        if answer.draft and self._options.keeps_drafts:
            by_id = {f"c{item.number}": item.citation for item in items}
            ledger.drafts.append(CheckedDraft(answer.draft, answer.id, by_id))
        compared = _compared_targets(items) if answer.whole else ()
        claims = tuple(self._claims(answer, items))
        if ledger.resumed_after and not compared and not claims:
            # What was written is not checked again, unless it competes for a quotation with a citation that was not.
            done = ledger.resumed_after
            items = [item for item in items if item.number > done or item.citation.quotation is not None]
        required = self._config.require_citations
        uncited = () if self._options.links_only else tuple(uncited_in(answer, self._waivers, required=required))
        return PlannedAnswer(answer.id, items, sources, compared, uncited, claims, answer)

    def _ask_earlier(self, earlier: Earlier, citation: Citation) -> None:
        ledger = self.ledger
        checked_before = ledger.summary.quotations_checked if earlier.has_more() else None
        if earlier.holds(ledger.citations, citation, ledger.summary):
            ledger.resumed_after = ledger.citations
            if checked_before != ledger.summary.quotations_checked:
                ledger.quotes.met_by(ledger.citations)

    def _claims(self, answer: Answer, citations: list[PlannedCitation]) -> Iterator[PlannedClaim]:
        may_have_claims = answer.draft or any(citation.claim for citation in answer.citations)
        if self._options.links_only or self._config.claims == "off" or not may_have_claims:
            return
        from .._answers.claims import claims_in  # late, since records without claims need none of it

        for claim in claims_in(answer):
            self.ledger.claims += 1
            own_id = f"c{self.ledger.claims}" if claim.id is None else claim.id
            yield PlannedClaim(own_id, claim.text, claim.place, answer.id, [citations[at] for at in claim.citations])

    def _target(self, citation: Citation, answer_id: str | None, sources: Sources) -> Target | LinkStatus:
        if citation.dangling:
            return citation.dangling
        if source := sources.find(citation.url, citation.source_id, answer_id):
            return source
        if citation.url is None:
            return LinkStatus.ORPHANED if sources else LinkStatus.UNRESOLVED
        url = page_url(citation.url)
        if url is None:
            return LinkStatus.INVALID
        if not self._config.only_sources:
            return Request(url)
        if is_grounding_link(url):  # its page may well be among the sources, under its own URL
            return LinkStatus.UNRESOLVED
        # Sites redirect between the two spellings, and tools keep one or the other.
        return sources.find(with_other_slash(url), None, answer_id) or LinkStatus.UNRETRIEVED


def _continues(answer: Answer, last: Answer | None) -> bool:
    """Whether both are slices of one run of records that was too long to hold."""
    if last is None or last.whole or answer.whole:
        return False
    return last.id == answer.id


def _compared_targets(items: list[PlannedCitation]) -> tuple[Target, ...]:
    """The sources in which to look for a misattributed quote: none if the answer is too large for that."""
    if not 1 < len(items) <= MAX_COMPARED_CITATIONS:
        return ()
    targets = dict.fromkeys(item.target for item in items if not isinstance(item.target, LinkStatus))
    return tuple(targets) if len(targets) <= MAX_COMPARED_SOURCES else ()


def without_quote(citation: Citation) -> Citation:
    """The citation as a link alone, placed at its marker."""
    return replace(citation, quote=None, quotation=None, place=citation.marker_place or citation.place)


def _as_links(citations: Iterable[Citation]) -> list[Citation]:
    """The two readings of one quotation are one link."""
    links: list[Citation] = []
    last = None
    for each in citations:
        link = each.quotation, each.marker_span, each.url, each.source_id
        if each.quotation is None or link != last:
            links.append(without_quote(each) if each.quote is not None else each)
        last = link
    return links
