"""WARC and WACZ files, indexed by offset. Redirects and revisits are followed inside the archive."""

import gzip
import io
import zipfile
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, BinaryIO, cast

from warcio.archiveiterator import WARCIterator
from warcio.bufferedreaders import ChunkedDataException, ChunkedDataReader
from warcio.exceptions import ArchiveLoadFailed

from .._fetch.refresh import refresh_target
from .._model.entry import SourceEntry, is_success
from .._model.inputs import Input, InputError, Place
from .._model.snapshot import Failure, FetchError, one_content_type
from .._model.urls import join_url, page_url
from .._text.inflating import GZIP_MAGIC, InflateError, Inflater, TooLarge
from .._text.zips import BoundedZip, ZipError

MAX_REDIRECTS = 20
MAX_BODY_BYTES = 50_000_000
# The WARCs in a WACZ are compressed already, so a zip that inflates much further is no crawl.
MAX_WACZ_INFLATION = 20
# Only a small record is read ahead of need, to see whether it is a page that only leads on.
_STUB_BYTES = 32_768

_REDIRECTS = (301, 302, 303, 307, 308)
_WITHOUT_HTTP_HEADERS = ("resource", "conversion")
# warcio raises AttributeError for a response without a target URI, and OverflowError for a huge length.
_DAMAGE = (ArchiveLoadFailed, AttributeError, EOFError, OverflowError, gzip.BadGzipFile, zlib.error, zipfile.BadZipFile)


@dataclass(frozen=True, slots=True)
class _WarcFile:
    file: Input
    gzipped_whole: bool = False  # by `gzip FILE`, not record by record as the standard has it
    member: str | None = None  # its name, if `file` is a WACZ

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        with ExitStack() as opened:
            stream = opened.enter_context(self.file.open())
            if self.member:
                stream = cast(BinaryIO, opened.enter_context(zipfile.ZipFile(stream).open(self.member)))
            yield cast(BinaryIO, opened.enter_context(gzip.open(stream))) if self.gzipped_whole else stream

    def body_at(self, offset: int) -> bytes:
        try:
            with self.open() as stream:
                stream.seek(offset)
                return _payload(next(WARCIterator(stream)))
        except (*_DAMAGE, StopIteration):
            raise InputError("the file changed while it was in use", Place(self.file.name)) from None


@dataclass(frozen=True, slots=True)
class _WarcRecord:
    entry: SourceEntry
    location: str | None
    digest: str | None  # of the payload, which a revisit shares with the capture that holds it


class _Iterator(WARCIterator):  # type: ignore[misc]
    """warcio prints a warning for a record of the wrong length, and reads on. Its page may be cut: refuse the file."""

    @property
    def INC_RECORD(self) -> str:
        raise EOFError


def read_warcs(files: list[Input]) -> list[SourceEntry]:
    captures = [capture for file in files for archive in _archives(file) for capture in _captures(archive)]
    holders = {capture.digest: capture.entry for capture in captures if capture.digest and capture.entry.read}
    held: dict[str, list[SourceEntry]] = {}
    moved: dict[str, str] = {}
    for capture in captures:
        entry, url = capture.entry, capture.entry.url or ""
        if capture.location:
            moved[url] = capture.location
        elif entry.read:
            held.setdefault(url, []).append(entry)
        elif holder := holders.get(capture.digest or ""):
            held.setdefault(url, []).append(replace(holder, url=url, retrieved_at=entry.retrieved_at))
    # A URL that gave a page once is that page, whatever it answered at other times.
    moved = {url: to for url, to in moved.items() if not any(is_success(e.status) for e in held.get(url, ()))}
    direct = [entry for url, entries in held.items() if url not in moved for entry in entries]
    return direct + [entry for url in moved for entry in _followed(url, moved, held)]


def _followed(url: str, moved: dict[str, str], held: dict[str, list[SourceEntry]]) -> list[SourceEntry]:
    """Nothing where the archive lacks the redirect's target: that page was not supplied."""
    chain = [moved[url]]
    while chain[-1] in moved:
        if len(chain) == MAX_REDIRECTS:
            detail = "the archived redirects never end"
            return [SourceEntry(url=url, status=None, failure=Failure.REDIRECT, detail=detail)]
        chain.append(moved[chain[-1]])
    return [replace(entry, url=url, redirects=tuple(chain)) for entry in held.get(chain[-1], ())]


def _archives(file: Input) -> list[_WarcFile]:
    """The file itself, or the WARCs in a WACZ."""
    if not file.name.lower().endswith(".wacz"):
        return [_WarcFile(file)]
    try:
        with file.open() as stream:
            package = BoundedZip(stream, max(MAX_BODY_BYTES, MAX_WACZ_INFLATION * stream.seek(0, io.SEEK_END)))
            names = [name for name in package.names if name.lower().endswith((".warc", ".warc.gz"))]
            for name in names:
                deque(package.chunks(name), maxlen=0)  # reads it through, for the bound and the checksum
    except ZipError as error:
        raise InputError(f"the WACZ {error}", Place(file.name)) from None
    if not names:
        raise InputError("the WACZ holds no WARC file", Place(file.name))
    return [_WarcFile(file, member=name) for name in names]


def _captures(archive: _WarcFile) -> list[_WarcRecord]:
    try:
        try:
            return list(_scan(archive))
        except ArchiveLoadFailed:
            return list(_scan(replace(archive, gzipped_whole=True)))
    except _DAMAGE:
        place = Place(archive.file.name)
        raise InputError("not a WARC file, or one that is cut off or damaged", place) from None


def _scan(archive: _WarcFile) -> Iterator[_WarcRecord]:
    with archive.open() as stream:
        records = _Iterator(stream)
        for record in records:
            refresh = _refresh(record)  # first, since asking for the offset reads past the body
            body = partial(archive.body_at, records.get_record_offset())
            if getattr(record.raw_stream, "limit", 1):  # bytes that the record promised and the file lacks
                raise EOFError
            if capture := _capture(record, body, refresh):
                yield capture


def _refresh(record: Any) -> str | None:
    """Where a small page sends its reader straight on to, as the fetcher would follow it."""
    http, url = record.http_headers, page_url(record.rec_headers.get_header("WARC-Target-URI") or "")
    is_page = record.rec_type == "response" and http and http.get_statuscode() == "200"
    if not (url and is_page and (record.length or 0) <= _STUB_BYTES):
        return None
    headers = {name.lower(): value for name, value in http.headers}
    try:
        return refresh_target(url, headers, _payload(record)) if "html" in headers.get("content-type", "html") else None
    except FetchError:
        return None


def _capture(record: Any, body: Callable[[], bytes], refresh: str | None) -> _WarcRecord | None:
    warc, http = record.rec_headers, record.http_headers
    url = page_url(warc.get_header("WARC-Target-URI") or "")
    if not url or record.rec_type not in ("response", "revisit", *_WITHOUT_HTTP_HEADERS):
        return None
    code = http.get_statuscode() if http else "200"
    if not (code.isascii() and code.isdigit() and len(code) == 3 and code >= "200"):
        return None
    status, is_revisit = int(code), record.rec_type == "revisit"
    target = http.get_header("Location") if status in _REDIRECTS else refresh
    location = page_url(join_url(url, target) or "") if target else None
    if refresh and location == url:
        location = None
    if 300 <= status < 400 and not location and not is_revisit:
        return None
    entry = SourceEntry(
        url=url,
        status=status,
        content_type=_content_type(http) if http else record.content_type,
        retrieved_at=warc.get_header("WARC-Date"),
        read=None if is_revisit else body,
    )
    return _WarcRecord(entry, location, warc.get_header("WARC-Payload-Digest"))


def _content_type(http: Any) -> str | None:
    return one_content_type(", ".join(value for name, value in http.headers if name.lower() == "content-type")) or None


def _payload(record: Any) -> bytes:
    body, http = _inflated(record.raw_stream.read(MAX_BODY_BYTES + 1), ""), record.http_headers
    cut_off = FetchError(Failure.CUT_OFF, "the archive holds only part of this page")
    if record.rec_headers.get_header("WARC-Truncated") or record.rec_headers.get_header("WARC-Segment-Number"):
        raise cut_off
    if not http:
        return body
    if "chunked" in http.get_header("Transfer-Encoding", "").lower():
        body = _dechunked(body, cut_off)
    elif (length := http.get_header("Content-Length", "")).isdecimal() and len(body) < int(length[:20]):
        raise cut_off
    if http.get_statuscode() == "206":
        raise cut_off
    return _inflated(body, http.get_header("Content-Encoding", "").strip().lower())


def _inflated(body: bytes, coding: str) -> bytes:
    # Some crawlers store the decoded body under its first headers.
    if coding in ("gzip", "x-gzip") and not body.startswith(GZIP_MAGIC):
        return body
    try:
        inflater = Inflater(coding, MAX_BODY_BYTES)
        inflater.feed(body)
        return inflater.finish()
    except TooLarge:
        raise FetchError(Failure.TOO_LARGE, f"the archived body is larger than {MAX_BODY_BYTES:,} bytes") from None
    except InflateError:
        raise FetchError(Failure.CUT_OFF, f"the archived {coding} body is cut off or damaged") from None


def _dechunked(body: bytes, cut_off: FetchError) -> bytes:
    size, line_end, _ = body[:100].partition(b"\r\n")
    # Some crawlers store the joined body under its first headers.
    if not line_end or size.partition(b";")[0].strip(b"0123456789abcdefABCDEF "):
        return body
    try:
        return bytes(ChunkedDataReader(io.BytesIO(body), raise_exceptions=True).read())
    except ChunkedDataException:
        raise cut_off from None
