"""Every response reaches a verdict as a snapshot, through one interface."""

import hashlib
import re
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple, Protocol


class Purpose(StrEnum):
    PAGE = "page"
    PROBE = "probe"  # a made-up sibling path, to learn how a site says "not found"
    ARCHIVE_INDEX = "archive_index"
    ARCHIVE_CAPTURE = "archive_capture"
    REGISTRY = "registry"  # a scholarly registry's record of a work, or its open text
    JUDGE = "judge"  # a question about a claim


class Origin(StrEnum):
    """Whether the disk cache answered is left out on purpose: it must not change a report."""

    WEB = "web"
    SUPPLIED = "supplied"
    ARCHIVE = "archive"
    REGISTRY = "registry"
    JUDGE = "judge"


class Failure(StrEnum):
    NOT_ALLOWED = "not_allowed"  # `final_url` was refused, and never requested
    NO_SUCH_HOST = "no_such_host"
    DNS = "dns"
    CONNECTION = "connection"
    TLS = "tls"
    TIMEOUT = "timeout"
    REDIRECT = "redirect"
    CUT_OFF = "cut_off"
    TOO_LARGE = "too_large"
    OFFLINE = "offline"


class FetchError(Exception):
    """Why a request, or the stored record of one, gives no whole answer.

    `detail` reaches reports, so it holds no timing and none of the operating system's words.
    """

    def __init__(self, failure: Failure, detail: str, *, transient: bool = False) -> None:
        super().__init__(detail)
        self.failure = failure
        self.detail = detail
        self.transient = transient  # another attempt may succeed


@dataclass(frozen=True, slots=True)
class Request:
    """What a snapshot answers."""

    url: str
    purpose: Purpose = Purpose.PAGE
    # Only a judge is sent these. Bundles keep neither.
    body: bytes = field(default=b"", compare=False, repr=False)
    headers: tuple[tuple[str, str], ...] = field(default=(), compare=False, repr=False)


class Snapshot(NamedTuple):
    """One response, or the failure to get one."""

    url: str  # as requested; empty for a supplied source that has only an id
    final_url: str
    status: int | None = None
    content_type: str | None = None
    body: bytes = b""  # decompressed and whole, or empty
    headers: tuple[tuple[str, str], ...] = ()  # lower-case names; only those that verdicts or the cache use
    redirects: tuple[str, ...] = ()  # each URL after `url`, in order, with its fragment
    failure: Failure | None = None
    detail: str = ""  # the failure in words
    origin: Origin = Origin.WEB
    archived: bool | None = None  # what a supplied, replayed failure says that the archive answered
    ask_archive: bool = False  # supplied by a scraper, which did not ask the archive as a fetch of ours would
    snippet_only: bool = False  # supplied by a search, which shows a few words of the page
    retrieved_at: str | None = None  # UTC, ISO 8601; never reaches a report
    private: bool = False  # a non-public address answered, so no public archive may hear of the URL
    maybe_challenge: bool = False  # supplied by a scraper, which warned that the site may have asked for a CAPTCHA

    @property
    def succeeded(self) -> bool:
        return self.failure is None and (self.status or 0) // 100 == 2

    def sha256(self) -> str:
        """Of its body."""
        return hashlib.sha256(self.body).hexdigest()


NO_SNAPSHOT = Snapshot("", "")


class Snapshots(Protocol):
    """Where snapshots come from: the web with its cache, or a bundle that replays a run."""

    async def get(self, request: Request) -> Snapshot:
        """Never raises for what a server does. A store without a copy answers with `Failure.OFFLINE`."""


def media_type(content_type: str | None) -> str:
    return (content_type or "").partition(";")[0].strip().lower()


def one_content_type(joined: str) -> str:
    """The last of several that commas join. As in a browser, a repeat without a charset leaves the charset standing."""
    chosen = ""
    for value in re.findall(r'(?:[^,"]|"[^"]*"?)+', joined):
        kind = media_type(value)
        loses_charset = kind == media_type(chosen) and "charset" not in value.lower()
        if "/" in kind and kind != "*/*" and not loses_charset:
            chosen = value.strip()
    return chosen or joined
