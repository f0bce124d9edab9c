"""The pages that one claim cites, each with what it has of the claim."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._claims import Evidence
from .._links import LinkVerdict
from .._model.claim import ClaimVerdict
from .._model.judge import Opinion
from .._model.statuses import LinkStatus
from .pages import CheckedPage, ExaminedSnapshot, PageMatches, Readable
from .plan import PlannedCitation, PlannedClaim

_NO_PAGE = (LinkStatus.FABRICATED, LinkStatus.MISSING, LinkStatus.ORPHANED, LinkStatus.INVALID)


class ClaimSource(NamedTuple):
    """One page that a claim cites, or one chunk of it. Without `evidence`, it was not read."""

    cited: PlannedCitation
    link: LinkVerdict
    evidence: Evidence | None = None
    reading: ExaminedSnapshot | None = None  # what was read
    target: Readable | None = None  # where that came from: for a dead link, its capture

    @property
    def excuse(self) -> str | None:
        """The reason code of a miss, where the source may hold the claim all the same."""
        if self.evidence is None:
            return "unchecked"
        return "capture_miss" if self.link.status is LinkStatus.DEAD else self.link.excuse


class WeighedClaim(NamedTuple):
    """What a claim's sources and any judge say of it, before any excuse, mode or waiver."""

    sources: list[ClaimSource]
    verdict: ClaimVerdict
    opinion: Opinion | None = None  # None if no judge was asked
    fault: str = ""  # why it `failed`


def cited_pages(
    claim: PlannedClaim, pages: Sequence[CheckedPage | None]
) -> list[tuple[PlannedCitation, CheckedPage | None]]:
    """Each source once. Citations that lead to no page are told apart by their works."""
    pairs = zip(claim.citations, pages, strict=True)
    return list(
        {(cited.target, page is None and cited.citation.reference): (cited, page) for cited, page in pairs}.values()
    )


def sources_on(page: CheckedPage | None, cited: PlannedCitation, words: str) -> list[ClaimSource]:
    if page is None:
        return [ClaimSource(cited, LinkVerdict(LinkStatus(str(cited.target))))]
    link = page.verdict(cited.citation.quote)
    read = {LinkStatus.OK: page.read, LinkStatus.DEAD: page.capture}.get(link.status)
    return list(chunks_of(read, cited, link, words) if read else ()) or [ClaimSource(cited, link)]


def chunks_of(read: PageMatches, cited: PlannedCitation, link: LinkVerdict, words: str) -> Iterator[ClaimSource]:
    return (ClaimSource(cited, link, evidence, chunk, read.target) for evidence, chunk in read.claims.get(words, ()))


def that_exist(sources: list[ClaimSource]) -> list[ClaimSource]:
    """A page that does not exist holds nothing, so it is no excuse for a miss on the others."""
    return [source for source in sources if source.link.status not in _NO_PAGE] or sources
