"""The stored pages: each has a line in sources.jsonl or snapshots.jsonl, and a file named by its bytes' hash."""

import json
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from typing import Any, NamedTuple

from msgspec import Struct, structs, to_builtins

from .._model.entry import SourceEntry
from .._model.snapshot import Failure, Origin, Purpose, Request, Snapshot
from .folder import Folder
from .layout import FETCHED, SUPPLIED, page_path
from .manifest import Manifest
from .schema import Count, S, Sha256, copied, decoded
from .staging import Staging


class _SuppliedLine(Struct, kw_only=True, omit_defaults=True):
    """A `SourceEntry`, with the hash of its bytes."""

    url: str | None = None
    id: str | None = None
    aliases: tuple[str, ...] = ()
    title: str | None = None
    answer_id: str | None = None
    chunk: Count | None = None
    content_type: str | None = None
    status: Count | None = None
    archived: bool | None = None
    failure: Failure | None = None
    detail: str = ""
    redirects: tuple[str, ...] = ()
    retrieved_at: str | None = None
    snippet_only: bool = False
    ask_archive: bool = False
    maybe_challenge: bool = False
    capture_url: str | None = None
    capture_date: str | None = None
    sha256: Sha256 | None


class _FetchedLine(Struct):
    """A `Request` and its `Snapshot`, with the hash of its body. Any `Purpose` is recorded and replayed alike."""

    url: str
    purpose: Purpose
    final_url: str
    origin: Origin
    private: bool
    headers: tuple[tuple[str, str], ...]
    status: Count | None = None
    content_type: str | None = None
    redirects: tuple[str, ...] = ()
    failure: Failure | None = None
    detail: str = ""
    retrieved_at: str | None = None
    sha256: Sha256 | None = None


class PageWriter:
    """Stores each fetched page as it arrives, from any thread. `finish` adds the supplied ones and both indexes."""

    def __init__(self, staging: Staging) -> None:
        self._staging = staging
        self._fetched: dict[tuple[str, Purpose], _FetchedLine] = {}

    def add(self, request: Request, snapshot: Snapshot) -> None:
        sha256 = self._store(snapshot.body or None)
        line = copied(_FetchedLine, snapshot, url=request.url, purpose=request.purpose, sha256=sha256)
        self._fetched[request.url, request.purpose] = line

    def finish(self, supplied: Iterable[tuple[dict[str, Any], bytes | None]]) -> None:
        """`supplied` is as `Sources.export` gives it."""
        self._write(SUPPLIED, (_SuppliedLine(**record, sha256=self._store(body)) for record, body in supplied))
        # Sorted, since replies arrive in any order and the same run must give the same bytes.
        self._write(FETCHED, (self._fetched[key] for key in sorted(self._fetched)))

    def _store(self, body: bytes | None) -> str | None:
        return None if body is None else self._staging.store(body, page_path)

    def _write(self, path: str, lines: Iterable[Struct]) -> None:
        self._staging.write(path, "".join(json.dumps(to_builtins(line)) + "\n" for line in lines).encode())


class StoredSnapshot(NamedTuple):
    head: Snapshot  # without its body
    read: Callable[[], bytes] | None


class StoredPages:
    """A bundle's pages, and `Snapshots` that replay its run. A page's bytes are read when they are asked for."""

    def __init__(self, folder: Folder, manifest: Manifest) -> None:
        self._folder = folder
        self._manifest = manifest
        self.paths: set[str] = set()
        self.supplied = list(map(self._entry, self._lines(SUPPLIED, _SuppliedLine)))
        self.fetched = dict(map(self._snapshot, self._lines(FETCHED, _FetchedLine)))

    async def get(self, request: Request) -> Snapshot:
        if request not in self.fetched:
            return Snapshot(request.url, request.url, failure=Failure.OFFLINE, detail="the bundle holds no copy of it")
        head, read = self.fetched[request]
        return head._replace(body=read()) if read else head

    def _lines(self, path: str, schema: type[S]) -> Iterator[S]:
        for number, line in enumerate(self._folder.read(self._manifest.listed(path)).splitlines(), 1):
            yield decoded(line, schema, path, f"line {number}")

    def _entry(self, line: _SuppliedLine) -> SourceEntry:
        fields = structs.asdict(line)
        return SourceEntry(read=self._reader(fields.pop("sha256")), **fields)

    def _snapshot(self, line: _FetchedLine) -> tuple[Request, StoredSnapshot]:
        fields = structs.asdict(line)
        request, read = Request(line.url, fields.pop("purpose")), self._reader(fields.pop("sha256"))
        return request, StoredSnapshot(Snapshot(**fields), read)

    def _reader(self, sha256: str | None) -> Callable[[], bytes] | None:
        if sha256 is None:
            return None
        file = self._manifest.named_by_hash(page_path(sha256))
        self.paths.add(file.path)
        return partial(self._folder.read, file)
