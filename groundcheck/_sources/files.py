"""Files of source records. JSONL is indexed by offset, so that its pages need not fit in memory."""

import codecs
import json
import zlib
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from pathlib import Path
from typing import Any

from .._model.entry import SourceEntry
from .._model.inputs import Input, InputError, Place, Problem
from .._records import field_key, read_records
from .fields import Fields, entry_of, field_of, inline_bytes
from .tool_output import CONTAINERS, source_records


def read_record_file(file: Input, folder: Path | None) -> list[SourceEntry]:
    if isinstance(file.content, Path) and file.content.is_file():
        indexed = _index_lines(Input(file.name, file.content.absolute()), folder)
        if indexed is not None:
            return indexed
    return list(_read_whole(file, folder))


def entry_at(place: Place, fields: Fields, folder: Path | None, read: Callable[[], bytes] | None = None) -> SourceEntry:
    try:
        return entry_of(fields, folder, read)
    except InputError as error:
        raise InputError(error.message, place) from None


def held_list(value: Mapping[Any, object], containers: tuple[str, ...]) -> list[object] | None:
    lists = (item for key, item in value.items() if isinstance(item, list) and field_key(str(key)) in containers)
    return next(lists, None)


def _index_lines(file: Input, folder: Path | None) -> list[SourceEntry] | None:
    """None unless every line is one source record in UTF-8. The general reader copes with the rest, or says why not."""
    entries = []
    with file.open() as stream:
        offset = stream.seek(len(codecs.BOM_UTF8) if stream.read(3) == codecs.BOM_UTF8 else 0)
        for number, line in enumerate(stream, 1):
            if not line.isspace():
                if not (record := _line_record(line)):
                    return None
                checksum = zlib.crc32(line)
                for position, fields in enumerate(source_records(record)):
                    read = partial(_read_again, file, offset, checksum, position)
                    entries.append(entry_at(Place(file.name, number), fields, folder, read))
            offset += len(line)
    return entries


def _read_again(file: Input, offset: int, checksum: int, position: int) -> bytes:
    """One record's text, from its line. `position` is its place among the records of a tool's response."""
    with file.open() as stream:
        stream.seek(offset)
        line = stream.readline()
    if zlib.crc32(line) != checksum:
        raise InputError("the file changed while it was in use", Place(file.name))
    return inline_bytes(source_records(json.loads(line))[position])


def _line_record(line: bytes) -> Fields | None:
    try:
        record = json.loads(line.decode()) if line.lstrip().startswith(b"{") else None
    except (ValueError, RecursionError):
        return None
    return record if record and held_list(record, CONTAINERS) is None else None


def _read_whole(file: Input, folder: Path | None) -> Iterator[SourceEntry]:
    for record in read_records(file, containers=CONTAINERS, is_header=is_header):
        if isinstance(record, Problem):
            raise record.as_error()
        # A table has no null: an empty cell is a field that is not there.
        filled = {name: value for name, value in record.fields.items() if value != "" or not record.from_table}
        yield from (entry_at(record.place, fields, folder) for fields in source_records(filled))


def is_header(names: list[str]) -> bool:
    return any(found[1] in ("url", "id") for found in map(field_of, names) if found)
