"""One supplied page, chunk or failed fetch. Its bytes stay where they are until they are asked for."""

from collections.abc import Callable
from dataclasses import dataclass, fields, replace
from pathlib import Path

from .inputs import Input
from .snapshot import Failure, FetchError, Origin, Snapshot
from .urls import page_url


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class SourceEntry:
    """One source record."""

    url: str | None = None
    id: str | None = None
    aliases: tuple[str, ...] = ()  # further ids, which yield to any source that has one as its own
    title: str | None = None
    answer_id: str | None = None
    chunk: int | None = None
    content_type: str | None = None
    status: int | None = 200
    archived: bool | None = None
    failure: Failure | None = None
    detail: str = ""
    redirects: tuple[str, ...] = ()
    retrieved_at: str | None = None
    snippet_only: bool = False  # a search result's few words, so the page may hold what they lack
    ask_archive: bool = False  # a scraper met this status, and did not ask the archive as a fetch of ours would
    maybe_challenge: bool = False  # a scraper warned that the site may have asked for a CAPTCHA
    capture_url: str | None = None  # of a page that is gone; `read` then gives that capture
    capture_date: str | None = None
    read: Callable[[], bytes] | None = None

    @property
    def key(self) -> str:
        """What it is named by: its id, or else its URL."""
        return self.id or url_key(self.url or "")

    def snapshot(self) -> Snapshot:
        body, failure, detail = b"", self.failure, self.detail
        try:
            body = self.read() if self.read and not (failure or self.capture_url) else b""
        except FetchError as problem:
            failure, detail = problem.failure, problem.detail
        url = url_key(self.url) if self.url else ""
        return Snapshot(
            url=url,
            final_url=self.redirects[-1] if self.redirects else url,
            status=self.status,
            content_type=self.content_type,
            body=body,
            redirects=self.redirects,
            failure=failure,
            detail=detail,
            origin=Origin.SUPPLIED,
            archived=self.archived,
            retrieved_at=self.retrieved_at,
            snippet_only=self.snippet_only,
            ask_archive=self.ask_archive,
            maybe_challenge=self.maybe_challenge,
        )

    def as_captured(self) -> "SourceEntry":
        """The archive's capture as a page of its own."""
        return replace(self, status=200, failure=None, capture_url=None)

    def export(self) -> tuple[dict[str, object], bytes | None]:
        """The record that would give this entry again, once it has a `path` to the bytes."""
        snapshot = self.snapshot()
        values = {field.name: getattr(self, field.name) for field in fields(self) if field.name != "read"}
        values |= {"failure": snapshot.failure, "detail": snapshot.detail}
        unset_flags = {field.name for field in fields(self) if field.default is False and not values[field.name]}
        record = {
            name: value for name, value in values.items() if value not in (None, "", ()) and name not in unset_flags
        }
        if self.capture_url:
            snapshot = self.as_captured().snapshot()
        return record, snapshot.body if self.read and not snapshot.failure else None


def url_key(url: str) -> str:
    """A source may have an address that is no web URL, such as `s3://…`. That one counts as it is written."""
    return page_url(url) or url.strip()


def file_reader(path: Path) -> Callable[[], bytes]:
    return Input(path.name, path.absolute()).read


def is_success(status: int | None) -> bool:
    return status is not None and 200 <= status < 300
