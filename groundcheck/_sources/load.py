"""Sources in any form that a caller may give them."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path, PurePosixPath
from typing import SupportsFloat

from .._bundle.layout import holds_a_run
from .._extract import CONTENT_TYPES, suffixes_of
from .._model.entry import SourceEntry
from .._model.inputs import Input, InputError, Place, display_name
from .._records import plain_value
from .files import entry_at, held_list, read_record_file
from .folder import files_in, named_entries
from .index import Sources
from .tool_output import CONTAINERS, source_records

_WARC_SUFFIXES = (".warc", ".warc.gz", ".wet", ".wet.gz", ".wacz")


def load_sources(given: object, *, allow_paths: bool = True) -> Sources:
    """From None, a path, records, an `Input` of records, a `Sources`, or a list of those. Raises `InputError`."""
    if isinstance(given, Sources):
        return given
    return Sources(_entries(given, "sources", allow_paths))


def sent_entries(file: Input, cited_as: str | None = None) -> list[SourceEntry]:
    """A file in memory, read as `--sources` reads one, except that it can name no local file.

    With the URL or id that it is `cited_as`, it is that one document, even if it holds a table or JSON.
    """
    if _is_warc(file.name):
        return _warc_entries([file])
    if cited_as:
        entry = named_entries([file])[0]
        if "://" in cited_as:
            return [replace(entry, url=cited_as)]
        return [replace(entry, id=cited_as, aliases=(file.name, *entry.aliases))]
    return named_entries([file]) if _is_document(file) else read_record_file(file, None)


def _entries(given: object, name: str, allow_paths: bool) -> Iterator[SourceEntry]:
    if isinstance(given, Sources):
        yield from given.entries()
    elif isinstance(given, Mapping):
        held = held_list(given, CONTAINERS)
        if held is None:
            yield from (entry_at(Place(name), each, Path() if allow_paths else None) for each in source_records(given))
        else:
            yield from _entries(held, name, allow_paths)
    elif isinstance(given, Input) and not isinstance(given.content, Path):
        yield from read_record_file(given, Path() if allow_paths else None)
    elif isinstance(given, str | os.PathLike | Input):
        if not allow_paths:
            raise InputError("a source cannot name a local file here; give a record with text or html", Place(name))
        yield from _path_entries(_existing(given.content if isinstance(given, Input) else given, name))
    elif isinstance(given, tuple) and len(given) == 2 and isinstance(given[1], SupportsFloat):
        yield from _entries(given[0], name, allow_paths)  # a vector store's document with its score
    elif isinstance(given, list):
        for position, item in enumerate(given):
            yield from _entries(item, f"{name}[{position}]", allow_paths)
    elif (plain := plain_value(given)) is not None:  # a tool's own object, or any other collection
        yield from _entries(plain, name, allow_paths)
    elif given is not None:
        raise InputError(f"a source is a record{' or a path' * allow_paths}, not {type(given).__name__}", Place(name))


def _existing(given: object, name: str) -> Path:
    written = str(os.fspath(given) if isinstance(given, os.PathLike) else given)
    if not os.path.exists(written):
        raise InputError(f"cannot read {written!r:.200}: no such file or folder", Place(name))
    return Path(written)


def _path_entries(path: Path) -> list[SourceEntry]:
    if holds_a_run(path):
        from .bundles import bundle_entries

        return bundle_entries(path)
    if path.is_dir():
        folder, paths = path, files_in(path)
    elif _is_warc(path.name) or _is_document(Input.from_path(path)):
        folder, paths = path.parent, [path]
    else:
        return read_record_file(Input.from_path(path), path.parent)
    if not paths:
        raise InputError(f"the folder {path} holds no sources")
    warcs = [Input.from_path(file.absolute()) for file in paths if _is_warc(file.name)]
    others = [
        Input(display_name(file.relative_to(folder)), file.absolute()) for file in paths if not _is_warc(file.name)
    ]
    return named_entries(others) + _warc_entries(warcs)


def _is_warc(name: str) -> bool:
    return name.lower().endswith(_WARC_SUFFIXES)


def _is_document(file: Input) -> bool:
    """By its suffix, unless it holds JSON records, as a `.txt` file may."""
    suffix = PurePosixPath(file.name).suffix.lower()
    if suffix not in CONTENT_TYPES.keys() - {".json"}:
        return False
    if suffix in suffixes_of("notebook"):
        return True
    with file.open() as stream:
        opening = stream.read(256).translate(None, b"\xef\xbb\xbf\xff\xfe\x00 \t\r\n")
    return not opening.startswith((b'{"', b'[{"'))


def _warc_entries(files: list[Input]) -> list[SourceEntry]:
    if not files:
        return []
    from .warc import read_warcs

    return read_warcs(files)
