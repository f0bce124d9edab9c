"""All the records that one URL or id names."""

from collections.abc import Iterator
from dataclasses import dataclass

from .._model.entry import SourceEntry
from .._model.finding import Capture
from .._model.snapshot import Snapshot, media_type
from .chunks import Chunk, joined_runs


@dataclass(frozen=True, slots=True, eq=False)
class Source:
    entries: tuple[SourceEntry, ...]
    url: str | None
    id: str | None
    title: str | None

    @classmethod
    def of(cls, entries: tuple[SourceEntry, ...]) -> "Source":
        ids = {entry.id for entry in entries}
        url = next((entry.url for entry in entries if entry.url), None)
        title = next((entry.title for entry in entries if entry.title), None)
        return cls(entries, url, ids.pop() if len(ids) == 1 else None, title)

    def snapshots(self) -> tuple[Snapshot, ...]:
        """One for each reading of each run of chunks, read afresh. A failure counts only if no record has the page."""
        return tuple(snapshot for readings in self.runs() for snapshot in readings)

    def capture(self) -> "tuple[Capture, Source | None] | None":
        """The archive's capture of a page that is gone, with its content where that was kept."""
        for entry in self.entries:
            if entry.capture_url:
                content = Source.of((entry.as_captured(),)) if entry.read else None
                return Capture(entry.capture_url, entry.capture_date or ""), content
        return None

    def runs(self) -> list[tuple[Snapshot, ...]]:
        """The separate passages, each with its readings."""
        read = [(entry.snapshot(), entry.chunk) for entry in self.entries]
        pages = [(snapshot, chunk) for snapshot, chunk in read if snapshot.succeeded]
        if any(not snapshot.snippet_only for snapshot, _ in pages):
            pages = [(page._replace(snippet_only=False) if page.snippet_only else page, chunk) for page, chunk in pages]
        elif gone := [snapshot for snapshot, _ in read if snapshot.status in (404, 410)]:
            return [(gone[-1],)]  # a search index remembers pages that are no longer there
        if len(pages) < 2:
            return [((pages or read)[-1][0],)]
        alike: dict[tuple[str, str], dict[tuple[bytes, int | None], Snapshot]] = {}
        for snapshot, chunk in pages:
            distinct = alike.setdefault((snapshot.url, media_type(snapshot.content_type)), {})
            distinct.setdefault((snapshot.body, chunk), snapshot)
        return [run for (_, kind), distinct in alike.items() for run in _join(distinct, kind)]


def _join(distinct: dict[tuple[bytes, int | None], Snapshot], kind: str) -> Iterator[tuple[Snapshot, ...]]:
    snapshots, chunks = [], []
    for (body, number), snapshot in distinct.items():
        if kind.startswith("text/") and (text := _utf8(body)) is not None:
            snapshots.append(snapshot)
            chunks.append(Chunk(text, number))
        else:
            yield (snapshot,)
    # Markup repeats too much for an overlap to mean anything.
    for run, readings in joined_runs(chunks, by_overlap=kind not in ("text/html", "text/xml")):
        first = snapshots[run[0]]
        joined = (first._replace(body=text.encode(), content_type=f"{kind}; charset=utf-8") for text in readings)
        yield (first,) if len(run) == 1 else tuple(joined)


def _utf8(body: bytes) -> str | None:
    try:
        return body.decode("utf-8-sig")
    except UnicodeDecodeError:
        return None
