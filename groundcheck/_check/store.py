"""Keeps parsed pages, so that a page which several windows cite is parsed once."""

import copyreg
import threading
import weakref
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import IO, TYPE_CHECKING, Generic, TypeVar

from cachetools import LRUCache

from .._extract import extract_document
from .._match import Gate
from .._model.document import Document
from .._model.snapshot import Snapshot

if TYPE_CHECKING:
    from .._claims import ClaimPage

T = TypeVar("T")

# Measured roughly: the text, its skeleton and their offsets, for each character; and what any page costs.
_BYTES_A_CHARACTER = 6
_BYTES_AN_INDEXED_CHARACTER = 30
_BYTES_A_SPAN = 200
_BYTES_A_SEAM = 40
_BYTES_A_PAGE = 4_000
_STORE_BYTES = 128_000_000
_STORE_BYTES_BESIDE_A_FILE = 32_000_000  # a page comes back from the file far sooner than it is parsed
_INDEXED_CHARACTERS = 2_000_000  # of the pages that are kept indexed for claims, which takes far more memory
_SHARE_OF_FREE_DISK = 0.1

# What a gate has worked out is quick to find again, and another thread may be adding to it.
copyreg.pickle(Gate, lambda gate: (Gate, (gate.document,)))


class PageStore:
    """Pages by their content: those used last in memory, and if it `overflows`, the others in a temporary file."""

    def __init__(self, *, overflows: bool = False) -> None:
        capacity = _STORE_BYTES_BESIDE_A_FILE if overflows else _STORE_BYTES
        self._gates = _Kept[Gate](capacity, lambda gate: _bytes_of(gate.document), overflows)
        self._indexes = _Kept["ClaimPage"](_INDEXED_CHARACTERS, lambda page: _characters_of(page.document), overflows)

    def gate(self, snapshot: Snapshot, sha256: str = "") -> Gate:
        """`sha256` spares hashing the body again."""

        def parse() -> Gate:
            return Gate(extract_document(snapshot.body, snapshot.content_type, snapshot.final_url))

        return self._gates.get(_content_key(snapshot, sha256 or snapshot.sha256()), parse)

    def claim_page(self, snapshot: Snapshot, sha256: str) -> "ClaimPage":
        from .._claims import ClaimPage  # late, since records without claims need none of it

        return self._indexes.get(
            _content_key(snapshot, sha256), lambda: ClaimPage(self.gate(snapshot, sha256)).indexed()
        )


def _content_key(snapshot: Snapshot, sha256: str) -> Hashable:
    return sha256, snapshot.content_type, snapshot.final_url


def _bytes_of(document: Document) -> int:
    parts = _BYTES_A_SPAN * len(document.spans) + _BYTES_A_SEAM * len(document.seams)
    return _BYTES_A_PAGE + _BYTES_A_CHARACTER * len(document.text) + parts + document.kept_markup


def _characters_of(document: Document) -> int:
    return _BYTES_A_PAGE + len(document.text) + document.kept_markup // _BYTES_AN_INDEXED_CHARACTER


class _Kept(Generic[T]):
    """Values that are costly to make. Safe to share between threads."""

    def __init__(self, capacity: int, size_of: Callable[[T], int], overflows: bool) -> None:
        # A value larger than the capacity is kept too, alone: it is the costliest to make again.
        self._memory: LRUCache[Hashable, T] = LRUCache(capacity, lambda value: min(size_of(value), capacity))
        self._overflow = _Overflow[T]() if overflows else None
        self._is_full = False
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._lock:
            value = self._memory.get(key)
        if value is not None:
            return value
        overflow = self._overflow if self._is_full else None
        value = overflow.get(key, make) if overflow else make()
        with self._lock:
            self._is_full |= self._memory.currsize + self._memory.getsizeof(value) > self._memory.maxsize
            self._memory[key] = value
        return value


class _Overflow(Generic[T]):
    """Values in a file that has no name, so it ends with the process. Without room, they are made again."""

    def __init__(self) -> None:
        self._places: dict[Hashable, tuple[int, int]] = {}  # offset and length
        self._file: IO[bytes] | None = None
        self._room = 0
        self._lock = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T]) -> T:
        import pickle  # late, as are the others: only large runs come here

        if self._file and key in self._places:
            offset, length = self._places[key]
            with self._lock:
                self._file.seek(offset)
                pickled = self._file.read(length)
            kept: T = pickle.loads(pickled)
            return kept
        value = make()
        # It is written now, before another thread can have it and change it.
        pickled = pickle.dumps(value, pickle.HIGHEST_PROTOCOL)
        with self._lock, suppress(OSError):
            self._append(key, pickled)
        return value

    def _append(self, key: Hashable, pickled: bytes) -> None:
        if self._file is None:
            import shutil
            import tempfile

            self._room = int(shutil.disk_usage(tempfile.gettempdir()).free * _SHARE_OF_FREE_DISK)
            self._file = tempfile.TemporaryFile(buffering=0)  # noqa: SIM115
            weakref.finalize(self, self._file.close)
        offset = self._file.seek(0, 2)
        if offset + len(pickled) <= self._room and self._file.write(pickled) == len(pickled):
            self._places[key] = offset, len(pickled)
