"""A bundle given as `--sources`: the pages that it was given, and those that it fetched."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from .._bundle.findings import StoredFinding, stored_report
from .._bundle.folder import Folder
from .._bundle.layout import MANIFEST
from .._bundle.manifest import manifest_bytes, parse_manifest
from .._bundle.pages import StoredPages, StoredSnapshot
from .._bundle.schema import Damage, malformed
from .._model.entry import SourceEntry
from .._model.finding import Capture
from .._model.inputs import InputError, Place, display_name
from .._model.snapshot import Failure, Purpose, Request
from .._model.statuses import LinkStatus
from .._model.urls import host_of, page_url
from .._text.patterns import pattern

# For each verdict on a page that is gone, what the archive had answered.
_ARCHIVED: dict[str, bool | None] = {LinkStatus.DEAD: True, LinkStatus.FABRICATED: False, LinkStatus.MISSING: None}
# These say what that run's settings did, and nothing about the page.
_NEVER_ASKED = (Failure.NOT_ALLOWED, Failure.OFFLINE)
# With "id_" after it, a capture's URL gives the page without the archive's frame.
_CAPTURE_TIME = pattern(r"/web/[0-9]{8,14}(?=/)")


def bundle_entries(path: Path) -> list[SourceEntry]:
    """Raises `InputError` if anything that is read was edited. The verdicts are taken as they stand."""
    folder = Folder(path)
    try:
        manifest = parse_manifest(manifest_bytes(folder))
        if not manifest.has_known_version:
            raise malformed(MANIFEST, "", "its manifest_version is unknown; a later release may read it")
        if manifest.faults:
            raise manifest.faults[0]
        pages = StoredPages(folder, manifest)
        manifest.require_own_id()
        for page in sorted(pages.paths):
            folder.check(manifest.files[page])
        return [*pages.supplied, *_fetched_entries(pages, _link_findings(stored_report(folder, manifest).findings))]
    except Damage as damage:
        place = Place(f"{display_name(path)}/{damage.file}")
        raise InputError(f"the bundle cannot be used: {damage.message}", place) from None


def _link_findings(findings: list[StoredFinding]) -> dict[str | None, StoredFinding]:
    """By URL. Where citations of one page fared differently, one that showed the page to be real counts."""
    by_url: dict[str | None, StoredFinding] = {}
    for finding in findings:
        url = page_url(finding.url or "")
        known_to_be_real = url in by_url and by_url[url].link_status == LinkStatus.OK
        if finding.origin != "supplied" and not known_to_be_real:
            by_url[url] = finding
    return by_url


def _fetched_entries(pages: StoredPages, findings: dict[str | None, StoredFinding]) -> Iterator[SourceEntry]:
    probes = (stored.head for request, stored in pages.fetched.items() if request.purpose is Purpose.PROBE)
    answer_any_path = {host_of(probe.url) for probe in probes if probe.succeeded}
    for request, stored in pages.fetched.items():
        if request.purpose is Purpose.PAGE and request.url in findings and stored.head.failure not in _NEVER_ASKED:
            finding = findings[request.url]
            entry = _as_judged(stored, finding.link_status, host_of(request.url) in answer_any_path)
            yield _with_capture(entry, finding.capture, pages) if finding.capture else entry


def _with_capture(entry: SourceEntry, capture: Capture, pages: StoredPages) -> SourceEntry:
    """The run fetched the capture's content only if it had something to check there."""
    entry = replace(entry, capture_url=capture.url, capture_date=capture.date)
    raw_url = _CAPTURE_TIME.sub(r"\g<0>id_", capture.url, count=1)
    stored = pages.fetched.get(Request(raw_url, Purpose.ARCHIVE_CAPTURE))
    if stored and stored.head.succeeded:
        return replace(entry, content_type=stored.head.content_type, read=stored.read)
    return entry


def _as_judged(stored: StoredSnapshot, verdict: str, answers_any_path: bool) -> SourceEntry:
    """A supplied page is not probed, so what the run found out must carry over, or a soft 404 would pass as a page."""
    page = stored.head
    entry = SourceEntry(
        url=page.url,
        status=page.status,
        content_type=page.content_type,
        failure=page.failure,
        detail=page.detail,
        redirects=page.redirects,
        retrieved_at=page.retrieved_at,
        read=stored.read or bytes,
    )
    if verdict in _ARCHIVED:
        return replace(entry, status=404 if page.succeeded else page.status, archived=_ARCHIVED[verdict], read=None)
    if verdict == LinkStatus.BLOCKED:
        return replace(entry, status=page.status if page.status in (401, 402, 429, 451) else 403, read=None)
    # Two verdicts that the response alone would not give again.
    in_doubt = verdict == LinkStatus.UNREACHABLE and not page.failure and (page.status or 0) < 500
    may_be_a_catch_all = verdict == LinkStatus.UNREADABLE and page.succeeded and answers_any_path
    if in_doubt or may_be_a_catch_all:
        return replace(entry, failure=Failure.CONNECTION, detail=f"the bundle records it as {verdict}")
    return entry
