"""Asking a Wayback Machine whether a URL ever had a page."""

import json
import re
from typing import NamedTuple
from urllib.parse import quote

from .._model.addresses import looks_public
from .._model.finding import Capture
from .._model.once import Once
from .._model.snapshot import Failure, Purpose, Request, Snapshot, Snapshots
from .._model.urls import page_url, service_url, url_parts
from .parameters import without_tracking
from .paths import hops, is_error_page, is_home, same_address

# The CDX index, since the availability API is sometimes empty for archived URLs. One row a month covers 40 years.
_QUERY = "output=json&{filter}&collapse=timestamp:6&limit=500"
# A real page may have been captured only as a redirect, a refusal, a part or a revisit.
_EXISTED = "filter=!statuscode:404&filter=!statuscode:410"
# Bundles and caches of the first release hold answers to this query alone, so its spelling must stay.
_WHOLE_PAGES = "filter=statuscode:200"
_REVISIT = "-"  # the status of a capture that repeats an earlier one


class _Row(NamedTuple):
    timestamp: str
    url: str
    status: str

    @property
    def worth(self) -> int:
        """How likely it is to give the page's text. The archive follows a redirect to its capture of the target."""
        if self.status in ("200", _REVISIT):
            return 2
        return 1 if self.status.startswith("3") else 0


class History(NamedTuple):
    """What the archive knows of a URL."""

    archived: bool | None  # None: the archive was not asked, or gave no answer
    evidence: str
    capture: Capture | None = None
    capture_request: Request | None = None
    failure: Failure | None = None  # why the archive could not be reached
    final: bool = False  # it is from an earlier release's record, which holds no further answers


class Archive:
    """Asks about each URL once a run, and tells a public archive of no private URL."""

    def __init__(self, archive_url: str, web: Snapshots) -> None:
        self._base = service_url(archive_url)
        self._web = web
        self._look_up = Once(self._ask)

    async def history(self, page: Snapshot) -> History:
        if not self._base:
            return History(None, "the archive is turned off")
        urls = hops(page)
        private = page.private or not all(looks_public(url_parts(url).host) for url in urls)
        if private and looks_public(url_parts(f"{self._base}/").host):
            return History(None, "the archive was not asked, because the URL is not public")
        for url in _names_of(page):
            history = await self._look_up(url)
            if history.archived is not False or history.final:
                break
        return history

    async def _ask(self, url: str) -> History:
        rows = await self._list(url, _EXISTED)
        if isinstance(rows, History):
            if rows.failure is not Failure.OFFLINE:
                return rows
            recorded = await self._list(url, _WHOLE_PAGES)
            history = recorded if isinstance(recorded, History) else self._history_of(url, recorded)
            return history._replace(final=True)
        # The index gives the first capture of each month, and a redirect from http often comes before the page.
        if rows and max(rows).status != "200":
            pages = await self._list(url, _WHOLE_PAGES)
            rows = rows if isinstance(pages, History) else pages or rows
        return self._history_of(url, rows)

    async def _list(self, url: str, filter: str) -> list[_Row] | History:
        """The captures, or a history that says why there is no list of them."""
        # To the index, a star is a wildcard.
        key = quote(url.replace("*", "%2A"), safe="")
        query = f"{self._base}/cdx/search/cdx?url={key}&{_QUERY.format(filter=filter)}"
        reply = await self._web.get(Request(query, Purpose.ARCHIVE_INDEX))
        if reply.failure or reply.status != 200:
            why = reply.detail if reply.failure else f"HTTP {reply.status}"
            return History(None, f"the archive gave no answer: {why}", failure=reply.failure)
        rows = _captures(reply.body)
        if rows is None:
            return History(None, "the archive gave no answer: its reply is not a list of captures")
        return rows

    def _history_of(self, url: str, rows: list[_Row]) -> History:
        if not rows:
            return History(False, "the archive has no capture of it")
        best = max(rows, key=lambda row: (row.worth, row))
        stamp, original = best.timestamp, page_url(best.url) or url
        capture = Capture(f"{self._base}/web/{stamp}/{original}", f"{stamp[:4]}-{stamp[4:6]}-{stamp[6:8]}")
        evidence = f"the archive has a capture from {capture.date}"
        if best.status not in ("200", _REVISIT):
            evidence += f", when the site answered HTTP {best.status}"
        request = Request(f"{self._base}/web/{stamp}id_/{original}", Purpose.ARCHIVE_CAPTURE)
        return History(True, evidence, capture, request if best.worth else None)


def _names_of(page: Snapshot) -> list[str]:
    """The URLs that the page may have been archived under, likeliest first."""
    urls = hops(page)
    cited, final = urls[0], urls[-1]
    names = [cited, without_tracking(cited)]
    # An archive may file a DOI or a short link under the URL that it led to.
    led_elsewhere = not (same_address(cited, final) or is_home(final) or is_error_page(final))
    if led_elsewhere and page.status in (None, 404, 410):
        names += [final, without_tracking(final)]
    return names


def _captures(body: bytes) -> list[_Row] | None:
    """None for anything but a well-formed index, which must not read as "none"."""
    try:
        rows = json.loads(body)
    except (ValueError, RecursionError):
        return None
    if rows == []:
        return []
    if not isinstance(rows, list) or not all(isinstance(row, list) for row in rows) or "timestamp" not in rows[0]:
        return None
    records = [dict(zip(map(str, rows[0]), map(str, row), strict=False)) for row in rows[1:] if row]
    captures = [
        _Row(record.get("timestamp", ""), record.get("original", ""), record.get("statuscode", "200")[:3])
        for record in records
    ]
    if not all(re.fullmatch(r"[0-9]{8,14}", row.timestamp) for row in captures):
        return None
    # Not every archive obeys a filter.
    return [row for row in captures if row.status not in ("404", "410")]
