"""Looking supplied sources up by URL, id, title or position."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from .._model.entry import SourceEntry, is_success, url_key
from .._model.inputs import InputError
from .fields import entry_of
from .source import Source
from .tool_output import source_records


class _Shelf:
    """The sources of one answer, or those that all answers share."""

    def __init__(self, entries: list[SourceEntry]) -> None:
        self._entries = entries
        self._sources: dict[tuple[SourceEntry, ...], Source] = {}
        self.by_url = self._grouped((url_key(entry.url), entry) for entry in entries if entry.url)
        self.by_id = self._grouped((entry.id, entry) for entry in entries if entry.id)
        aliased = self._grouped((alias, entry) for entry in entries for alias in entry.aliases)
        self.by_id |= {alias: source for alias, source in aliased.items() if alias not in self.by_id}

    def _grouped(self, keyed: Iterable[tuple[str, SourceEntry]]) -> dict[str, Source]:
        groups: dict[str, list[SourceEntry]] = {}
        for key, entry in keyed:
            groups.setdefault(key, []).append(entry)
        return {key: self._source(tuple(group)) for key, group in groups.items()}

    def _source(self, entries: tuple[SourceEntry, ...]) -> Source:
        """One object for the same records, whether a URL or an id leads to them."""
        return self._sources.get(entries) or self._sources.setdefault(entries, Source.of(entries))

    @cached_property
    def working_urls(self) -> list[str]:
        return [url for url, source in self.by_url.items() if any(is_success(e.status) for e in source.entries)]

    @cached_property
    def keys(self) -> list[str]:
        return list(dict.fromkeys(entry.key for entry in self._entries))

    @cached_property
    def keys_by_title(self) -> dict[str, list[str]]:
        titled: dict[str, list[str]] = {}
        for entry in self._entries:
            if entry.title:
                titled.setdefault(_folded(entry.title), []).append(entry.key)
        return titled


class Sources:
    """Supplied sources. An answer sees its own first, then those that belong to no answer."""

    def __init__(self, entries: Iterable[SourceEntry] = (), preferred: "Sources | None" = None) -> None:
        self._entries = tuple(entries)
        self._preferred = preferred
        by_answer: dict[str | None, list[SourceEntry]] = {}
        for entry in self._entries:
            by_answer.setdefault(entry.answer_id, []).append(entry)
        self._shelves = {answer_id: _Shelf(group) for answer_id, group in by_answer.items()}

    def __bool__(self) -> bool:
        return bool(self._entries or self._preferred)

    def entries(self) -> Iterator[SourceEntry]:
        if self._preferred:
            yield from self._preferred.entries()
        yield from self._entries

    def find(self, url: str | None, source_id: str | None, answer_id: str | None) -> Source | None:
        shelves = self._seen_by(answer_id)
        key = url_key(url) if url and shelves else None
        for shelf in shelves:
            if key in shelf.by_url:
                return shelf.by_url[key]
        for shelf in shelves:
            if source_id and (source := shelf.by_id.get(source_id) or shelf.by_url.get(url_key(source_id))):
                # A source at another address does not vouch for the URL that was cited.
                return None if url and source.url else source
        return None

    def has_id(self, source_id: str, answer_id: str | None) -> bool:
        return any(source_id in shelf.by_id for shelf in self._seen_by(answer_id))

    def has_answer(self, answer_id: str) -> bool:
        """Whether some source belongs to that answer alone."""
        return answer_id in self._shelves or bool(self._preferred and self._preferred.has_answer(answer_id))

    def ids(self, answer_id: str | None) -> Sequence[str]:
        return list(dict.fromkeys(id for shelf in self._seen_by(answer_id) for id in shelf.by_id))

    def urls(self, answer_id: str | None) -> Sequence[str]:
        """Those that gave a page, without the ones that only replay a failure."""
        return list(dict.fromkeys(url for shelf in self._seen_by(answer_id) for url in shelf.working_urls))

    def document(self, answer_id: str | None, id: str | None, title: str | None, index: int | None) -> str | None:
        """A key that works as a `source_id`: found by id, then title, then position (from 0)."""
        if id and self.find(None, id, answer_id):
            return id
        shelves = self._seen_by(answer_id)
        keys = shelves[0].keys if shelves else []
        placed = keys[index] if index is not None and 0 <= index < len(keys) else None
        for shelf in shelves:
            if title and (titled := shelf.keys_by_title.get(_folded(title))):
                return placed if placed in titled else titled[0]
            if title in shelf.by_id:
                return title
        return placed

    def with_records(self, records: Iterable[Mapping[str, object]], answer_id: str | None) -> "Sources":
        """These sources, and after them the ones inside a response. A record that cannot be used is no source."""
        entries = []
        for record in records:
            with suppress(InputError):
                entries += [replace(entry_of(fields, None), answer_id=answer_id) for fields in source_records(record)]
        return Sources(entries, self) if entries else self

    def without_pages(self) -> "Sources":
        """The same names with nothing to read, which can be sent to another process."""
        entries = (replace(entry, read=None) for entry in self._entries)
        return Sources(entries, self._preferred.without_pages() if self._preferred else None)

    def export(self) -> Iterator[tuple[dict[str, object], bytes | None]]:
        """Every record without its text, html or path, beside its exact bytes."""
        return (entry.export() for entry in self.entries())

    def _seen_by(self, answer_id: str | None) -> list[_Shelf]:
        preferred = self._preferred._seen_by(answer_id) if self._preferred else []
        owners = (None,) if answer_id is None else (answer_id, None)
        return preferred + [self._shelves[owner] for owner in owners if owner in self._shelves]


def _folded(title: str) -> str:
    return " ".join(title.casefold().split())
