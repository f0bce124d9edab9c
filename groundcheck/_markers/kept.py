"""Which originals survived compression. Only their ids count, so a survivor needs no text."""

import json
import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from .._model.inputs import Input, InputError, Place, Problem
from .._records import decode_text, read_records
from .._sources import CONTAINERS, Sources, held_list, identifier, is_header, known_fields, load_sources
from .originals import Original, Originals

_CONTAINERS = ("kept", "survivors", "ids", *CONTAINERS)
_RECORD_SUFFIXES = (".json", ".csv", ".tsv")
_HOLDS_RECORDS = re.compile(r"\s*(?:\[\s*)?\{|\s*```")


def kept_ids(given: object, *, allow_paths: bool) -> list[str]:
    """From ids, records, or a path to a file or folder of them. A `str` is a path only where it stands alone."""
    if isinstance(given, str | os.PathLike):
        if not allow_paths:
            raise InputError("cannot name a local file here; give a list of ids or records", Place("kept"))
        path = Path(given)
        given = load_sources(path) if os.path.isdir(path) else Input.from_path(path)
    return list(_ids(given, Place("kept")))


def survivors(ids: list[str], originals: Originals) -> set[Original]:
    """A line of ids with commas between them works too."""
    return {
        original
        for id in ids
        for original in originals.named(id)
        or (each for part in id.split(",") for each in originals.named(part.strip()))
    }


def _ids(given: object, place: Place) -> Iterator[str]:
    if isinstance(given, Sources):
        yield from (entry.id or entry.url or "" for entry in given.entries())
    elif isinstance(given, Input):
        yield from _file_ids(given.name, given.read())
    elif isinstance(given, Mapping) and (held := held_list(given, _CONTAINERS)) is not None:
        yield from _ids(held, place)
    elif isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
        yield from (_id(item, place) for item in given)
    else:
        yield _id(given, place)


def _id(item: object, place: Place) -> str:
    if isinstance(item, Mapping):
        fields = known_fields(item)
        item = fields.get("url") if fields.get("id", "") == "" else fields["id"]
    try:
        id = identifier(item, "a survivor's id")
    except InputError as error:
        raise InputError(error.message, place) from None
    if not id:
        raise InputError("a survivor needs an id or a url", place)
    return id


def _file_ids(name: str, data: bytes) -> Iterator[str]:
    text = decode_text(data, name)
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        value = None
    if isinstance(value, list | dict):
        yield from _ids(value, Place(name))
    elif name.lower().endswith(_RECORD_SUFFIXES) or _HOLDS_RECORDS.match(text):
        for record in read_records(Input(name, data), containers=_CONTAINERS, is_header=is_header):
            if isinstance(record, Problem):
                raise record.as_error()
            yield _id(record.fields, record.place)
    else:
        yield from filter(None, (line.strip().strip('"') for line in text.splitlines()))
