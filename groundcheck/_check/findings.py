"""Puts a citation, its link's verdict and its quote's match together."""

from typing import NamedTuple

from .._links import LinkVerdict, grounding_verdict, with_site
from .._match import quote_url
from .._model.citation import Citation, Tie
from .._model.codes import CODES, codes_with
from .._model.finding import Capture, Finding
from .._model.match import Match, Passage
from .._model.snapshot import NO_SNAPSHOT, Origin, Snapshot
from .._model.statuses import LinkStatus, Outcome, QuoteStatus, worst
from .._model.urls import is_grounding_link, page_url
from .pages import CheckedPage, ExaminedSnapshot
from .plan import PlannedCitation
from .reasons import Waivers

MISSES = (QuoteStatus.MISQUOTED, QuoteStatus.NOT_FOUND)
# These say only that the page was not read, so a registry that stands in for it settles them.
UNREAD = (LinkStatus.BLOCKED, LinkStatus.UNREACHABLE, LinkStatus.UNREADABLE, LinkStatus.UNRESOLVED)

_NO_QUOTATION = {Tie.TITLE_OR_EXAMPLE: "title_or_example", Tie.LOOSE_TITLE_OR_EXAMPLE: "loose_citation"}
_UNCHECKED = Match(QuoteStatus.UNCHECKED)
_PASSING = codes_with(Outcome.PASS)


class CheckedCitation(NamedTuple):
    """All that is known about one citation."""

    item: PlannedCitation
    verdict: LinkVerdict
    match: Match | None = None
    reading: ExaminedSnapshot | None = None  # what the link's verdict is about
    matched_in: ExaminedSnapshot | None = None  # where the quote was sought: for a dead link, its capture
    fragment_missing: bool = False
    found_in: str | None = None
    found_in_url: str | None = None
    suggestion: str | None = None
    stand_in: str = ""  # in words, what a registry gave in place of the page


def checked(item: PlannedCitation, page: CheckedPage | None) -> CheckedCitation:
    """Picks one citation's results out of its page's. `page` is None where the citation leads to none."""
    citation = item.citation
    quote = citation.quote
    if page is None:
        return CheckedCitation(item, _verdict_without_a_page(item), None if quote is None else _UNCHECKED)
    verdict, reading = with_site(page.verdict(quote), citation.title), page.read.first
    readable = verdict.status is LinkStatus.OK and not reading.facts.problem
    fragment_missing = readable and citation.url in page.read.missing_fragments
    if quote is None:
        return CheckedCitation(item, verdict, None, reading, None, fragment_missing)
    if verdict.status is LinkStatus.OK:
        match, reading = page.read.matches[quote]
        if match.status is QuoteStatus.UNCHECKED:
            help = "check this quote by hand, or quote a shorter passage"
            verdict = verdict._replace(status=LinkStatus.UNREADABLE, message=match.detail, help=help)
        return CheckedCitation(item, verdict, match, reading, reading, fragment_missing)
    if verdict.status is LinkStatus.DEAD and page.capture and quote in page.capture.matches:
        match, capture = page.capture.matches[quote]
        return CheckedCitation(item, verdict, match, reading, capture)
    return CheckedCitation(item, verdict, _UNCHECKED, reading)


def _verdict_without_a_page(item: PlannedCitation) -> LinkVerdict:
    citation, status = item.citation, LinkStatus(str(item.target))
    if is_grounding_link(citation.url or ""):
        return with_site(grounding_verdict(requested=False), citation.title)
    name = citation.marker or "the citation"
    if citation.source_id and citation.source_id != name.strip("[]^"):
        name = f"source {citation.source_id!r}" + (f" of {citation.marker}" if citation.marker else "")
    return LinkVerdict(status, CODES[status].message.format(name=name))


def finding_of(known: CheckedCitation, answer_id: str | None, waivers: Waivers) -> Finding:
    """The finding as reports give it."""
    citation, verdict, match = known.item.citation, known.verdict, known.match
    quote_code = _quote_code(match, citation, verdict) if match else None
    link_code = None if known.stand_in and verdict.status in UNREAD else str(verdict.status)
    codes = [code for code in (link_code, quote_code) if code and code not in _PASSING]
    lacks_fragment = known.fragment_missing and waivers.requires_fragments
    message, help = _stand_in_wording(known, quote_code) or _wording(verdict, match, quote_code)
    if lacks_fragment and not codes:
        message, help = CODES["fragment_missing"].message, CODES["fragment_missing"].help
    if lacks_fragment:
        codes.append("fragment_missing")
    reasons = waivers.reasons(codes, citation.source, citation.quote) if codes else ()
    snapshot = known.reading.snapshot if known.reading else NO_SNAPSHOT
    read = known.matched_in or known.reading
    passage = match.passage if match else None
    return Finding(
        id=citation.id,
        citation_id=f"c{known.item.number}",
        answer_id=answer_id,
        url=url_of(known.item),
        source_id=citation.source_id,
        marker=citation.marker,
        quote=citation.quote,
        outcome=worst([reason.outcome for reason in reasons]) if reasons else Outcome.PASS,
        link_status=verdict.status,
        quote_status=match.status if match else None,
        reasons=reasons,
        message=message,
        help=help,
        place=citation.place,
        origin=_origin(known),
        final_url=snapshot.final_url or None,
        http_status=snapshot.status,
        sha256=read.sha256 if read else None,
        evidence=verdict.evidence,
        capture=verdict.capture,
        allow_entry=verdict.allow_entry,
        suggestion=known.suggestion,
        passage=passage,
        rules=match.rules if match else (),
        diff=match.diff if match else (),
        quote_url=passage_url(passage, verdict.capture, snapshot) if passage and not known.stand_in else None,
        found_in=known.found_in,
        found_in_url=known.found_in_url,
        notes=tuple(filter(None, [CODES["fragment_missing"].message * known.fragment_missing, known.stand_in])),
    )


def url_of(item: PlannedCitation) -> str | None:
    """The URL as cited; for a citation by id, that of its source."""
    if item.citation.url is not None or isinstance(item.target, LinkStatus):
        return item.citation.url
    return item.target.url


def _origin(known: CheckedCitation) -> Origin | None:
    if known.stand_in:
        return Origin.REGISTRY
    if known.verdict.capture and known.matched_in:
        return Origin.ARCHIVE
    return known.reading.snapshot.origin if known.reading else None


def passage_url(passage: Passage, capture: Capture | None, snapshot: Snapshot) -> str | None:
    page = capture.url if capture else page_url(snapshot.final_url)
    return quote_url(page, passage) if page else None


def _quote_code(match: Match, citation: Citation, verdict: LinkVerdict) -> str | None:
    """The status, except where a miss may not be the agent's fault. An unchecked quote has only its link's code."""
    status = match.status
    if status is QuoteStatus.UNCHECKED:
        return None
    if citation.tie in _NO_QUOTATION and status in (*MISSES, QuoteStatus.MISATTRIBUTED):
        return _NO_QUOTATION[citation.tie]
    if status in MISSES and any(map(str.isalnum, citation.quote or "")):
        if verdict.status is LinkStatus.DEAD:
            return "capture_miss"
        if verdict.excuse:
            return verdict.excuse
        if citation.tie is Tie.PROVIDER_EXCERPT:
            return "provider_excerpt"
        if citation.tie is Tie.LOOSE and status is QuoteStatus.NOT_FOUND:
            return "loose_citation"
        if match.is_foreign:
            return "translated"
    return str(status)


def _stand_in_wording(known: CheckedCitation, quote_code: str | None) -> tuple[str, str] | None:
    """Where the usual words would speak of a page that was not read."""
    if not known.stand_in:
        return None
    if known.verdict.status is LinkStatus.NOT_ALLOWED:
        return _wording(known.verdict, None, None)
    passes = {None: "the marker leads to a confirmed reference", "verified": "the quote is in the cited work"}
    return (passes[quote_code], "") if quote_code in passes else None


def _wording(verdict: LinkVerdict, match: Match | None, quote_code: str | None) -> tuple[str, str]:
    """A finding's message and help: about its quote if that was checked, else about its link."""
    link = CODES[verdict.status]
    if match is None or quote_code is None:
        return verdict.message or link.message, verdict.help or link.help
    if verdict.status is LinkStatus.DEAD and match.status is QuoteStatus.VERIFIED:
        return f"{verdict.message}; the quote is in the capture", verdict.help or link.help
    return match.detail or CODES[quote_code].message, CODES[quote_code].help
