"""From what each source says about a claim to the claim as reports give it.

Imported only by a run that has claims.
"""

from collections.abc import Container, Iterator, Sequence

from .._claims import combine, has_figure
from .._model.claim import ClaimStatus, ClaimVerdict, Particular
from .._model.claim_item import Claim, ClaimPassage, ClaimText, Lacking
from .._model.codes import CODES
from .._model.judge import Opinion
from .._text.display import head
from .claim_sources import ClaimSource, WeighedClaim, chunks_of, cited_pages, sources_on, that_exist
from .context import RunContext
from .examine import Job
from .findings import checked, passage_url, url_of
from .pages import CheckedPage
from .plan import PlannedCitation, PlannedClaim

_MAX_NAMED = 3
_WHY_EXCUSED = {
    "abstract_only": "only the work's abstract was read",
    "capture_miss": "only an archived capture was read",
    "paywalled": "only the free part of a paywalled page was read",
    "snippet_only": "only a snippet of the page was read",
    "translated": "the page is in another language",
    "unchecked": "one of its sources could not be read",
}


class ClaimChecker:
    def __init__(self, run: RunContext) -> None:
        self._mode = run.config.claims or "note"
        self._requested = run.config.claims is not None
        self._waivers = run.waivers
        self._pages = run.pages
        self._judge = None
        if run.config.judge is not None:
            from .judge import ClaimJudge

            self._judge = ClaimJudge(run)
        # A claim that can change no outcome is not worth a request to a registry.
        self._references = run.references if self._requested else None
        self.may_wait = bool(self._judge or self._references)  # for more than the claim's pages

    async def weigh(self, claim: PlannedClaim, pages: Sequence[CheckedPage | None]) -> WeighedClaim:
        """`pages` has each citation's page, if it leads to one."""
        sources: list[ClaimSource] = []
        for cited, page in cited_pages(claim, pages):
            sources += await self._sources(claim.text.own_words, cited, page)
        sources = that_exist(sources)
        weighed = WeighedClaim(sources, combine([source.evidence for source in sources]))
        return await self._judge.rule(claim.text.text, weighed) if self._judge else weighed

    async def _sources(self, words: str, cited: PlannedCitation, page: CheckedPage | None) -> list[ClaimSource]:
        """What was read of the cited page, and the work's open text if that is not all of it."""
        own = sources_on(page, cited, words)
        text = await self._references.text_for(checked(cited, page)) if self._references else None
        if text is None:
            return own
        link = own[0].link._replace(excuse=text.excuse)
        of_work = list(chunks_of(await self._pages.read(text.snapshot, Job(claims=(words,))), cited, link, words))
        if not of_work:
            return own
        return of_work if text.whole else [*(source for source in own if source.evidence), *of_work]

    def finish(self, claim: PlannedClaim, weighed: WeighedClaim, reported: Container[int]) -> Claim:
        """`reported` has the numbers of the citations that have a finding."""
        sources, verdict, opinion, fault = weighed
        excuse = _excuse(verdict, sources)
        if excuse and verdict.status is ClaimStatus.MISSTATED:
            verdict = verdict._replace(status=ClaimStatus.UNCONFIRMED)
        codes = self._codes(claim.text, verdict, excuse, sources)
        message, help = _message(verdict, excuse, opinion), _help(verdict, excuse)
        if opinion == "failed":
            codes.append("judge_failed")
            message, help = f"the judge failed ({fault}); by the rules, {message}", CODES["judge_failed"].help
        stands_out = verdict.status is ClaimStatus.MISSTATED or verdict.lacks_figure or opinion == "unsupported"
        item = Claim(
            id=claim.id,
            claim=claim.text.text,
            claim_status=verdict.status,
            lacking=tuple(_lacking(each, claim.text, verdict) for each in verdict.lacking),
            passages=tuple(_passages(verdict, sources)),
            citation_ids=tuple(f"c{cited.number}" for cited in claim.citations if cited.number in reported),
            span=claim.text.span,
            is_note=stands_out and not codes,
            answer_id=claim.answer_id,
            source=" ".join(dict.fromkeys(source.cited.citation.source for source in sources)),
            judge=opinion,
            message=message,
            help=help,
            place=claim.place,
            requested=self._requested,
        )
        return self._waivers.judged(item, codes)

    def _codes(
        self, text: ClaimText, verdict: ClaimVerdict, excuse: str | None, sources: Sequence[ClaimSource]
    ) -> list[str]:
        """The reasons that the mode gives it: the table of docs/claims.md."""
        if self._mode == "note" or verdict.status is ClaimStatus.LOCATED:
            return []
        if verdict.status is ClaimStatus.MISSTATED:
            return ["misstated"]
        is_unread = verdict.status is ClaimStatus.UNCHECKED
        contradicted = any(each.page_says is not None for each in verdict.lacking)
        figure_in_doubt = has_figure(text.own_words) if is_unread else verdict.lacks_figure or contradicted
        if self._mode == "figures" and not figure_in_doubt:
            return []
        # Whoever accepts blocked links accepts that what rests on them goes unread.
        unread = sorted({str(source.link.status) for source in sources if source.evidence is None})
        if excuse == "unchecked" and self._waivers.accepted.issuperset(unread):
            return unread
        return [excuse or "unconfirmed"]


def _excuse(verdict: ClaimVerdict, sources: Sequence[ClaimSource]) -> str | None:
    if verdict.status is ClaimStatus.LOCATED:
        return None
    of_sources = next((source.excuse for source in sources if source.excuse), None)
    return of_sources or ("translated" if verdict.translated else None)


def _lacking(particular: Particular, text: ClaimText, verdict: ClaimVerdict) -> Lacking:
    start, end = particular.start, particular.end
    page_span = None
    if particular.page_start is not None and particular.page_end is not None:
        source, first = verdict.passages[0]
        if particular.source == source and first.start <= particular.page_start and particular.page_end <= first.end:
            page_span = particular.page_start, particular.page_end
    words, span = text.text[start:end], text.span_of(start, end)
    return Lacking(particular.kind, words, particular.page_says, start, end, particular.correction, page_span, span)


def _passages(verdict: ClaimVerdict, sources: Sequence[ClaimSource]) -> Iterator[ClaimPassage]:
    for found in verdict.passages:
        source, passage = sources[found.source], found.passage
        yield ClaimPassage(
            passage.text,
            url_of(source.cited),
            source.cited.citation.source_id,
            passage.start,
            passage.end,
            passage.page,
            passage.part,
            passage_url(passage, source.link.capture, source.reading.snapshot) if source.reading else None,
        )


def _message(verdict: ClaimVerdict, excuse: str | None, opinion: Opinion | None) -> str:
    if opinion == "supported":
        return "the judge finds it supported, by words that are in the cited source"
    if verdict.status is ClaimStatus.LOCATED:
        return "its wording and its particulars are in the cited source"
    if verdict.status is ClaimStatus.UNCHECKED:
        return "none of its sources could be read"
    if verdict.status is ClaimStatus.MISSTATED:
        kind = verdict.lacking[0].kind
        return "the cited page says the opposite" if kind == "negation" else f"the cited page gives another {kind}"
    named = ", ".join(f'"{head(each.text, 40)}"' for each in verdict.lacking[:_MAX_NAMED] if each.text)
    what = f"no passage on this subject has {named}" if named else "no passage of the cited source carries it"
    if opinion == "unsupported" and not named:
        what = "the judge finds that the cited source does not support it"
    return f"{what}, but {_WHY_EXCUSED.get(excuse, excuse)}" if excuse else what


def _help(verdict: ClaimVerdict, excuse: str | None) -> str:
    if verdict.status is ClaimStatus.LOCATED:
        return ""
    return "check it by hand, or supply the whole source with --sources" if excuse else CODES[verdict.status].help
