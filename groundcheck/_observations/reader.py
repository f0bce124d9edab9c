"""Observation records, from a file or from Python."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from .._model.inputs import NOWHERE, Input, InputError, Problem
from .._records import Record, field_key, open_text, records_in
from .rules import FIELDS
from .values import shown

_CONTAINERS = ("observations", "records")


def read_observations(given: object) -> Iterator[Record | Problem]:
    if isinstance(given, os.PathLike):
        given = Input.from_path(Path(given))
    elif isinstance(given, str | bytes):
        given = Input("records", given.encode(errors="replace") if isinstance(given, str) else given)
    elif isinstance(given, Mapping):
        lists = (given[key] for key in _CONTAINERS if isinstance(given.get(key), list))
        given = [given] if _is_record(given) else next(lists, [given])
    if isinstance(given, Input):
        return _in_file(given)
    if not isinstance(given, Iterable):
        raise InputError(f"observation records must be a list, a file's text or a Path, not {shown(given)}")
    return map(_record, given)


def _in_file(source: Input) -> Iterator[Record | Problem]:
    refused = None
    with open_text(source) as file:
        for record in records_in(file, containers=_CONTAINERS, is_header=_is_header, keep_whole=_is_record):
            # The records of an array on a line of JSONL share an empty parent.
            if isinstance(record, Problem) or record.parent != {}:
                yield record
            elif record.parent is not refused:
                refused = record.parent
                yield Problem("a record must be a JSON object, not an array", record.place)


def _record(item: object) -> Record | Problem:
    if isinstance(item, Mapping):
        return Record(dict(item), NOWHERE)
    return Problem(f"a record must be a JSON object, not {shown(item)}")


def _is_header(names: list[str]) -> bool:
    return len(FIELDS.keys() & names) > 1


def _is_record(keys: Iterable[object]) -> bool:
    """As against an object that holds the list, which may name a version or a system too."""
    return 2 * len(FIELDS.keys() & {field_key(str(key)) for key in keys}) > len(FIELDS)
