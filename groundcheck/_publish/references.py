"""Closed references: every value of one CSV column stands in another."""

import csv
import io
from collections.abc import Iterator
from functools import cache

from .._bundle.folder import Folder, path_fault, tidy_path
from .._bundle.manifest import Manifest
from .._bundle.schema import Damage
from .._model.inputs import InputError
from .._records import decode_text
from .._text.display import count

_DELIMITERS = ",;\t"
_LARGEST_CELL = 2**31 - 1
_VALUES_SHOWN = 5


def reference_faults(folder: Folder, manifest: Manifest) -> Iterator[Damage]:
    """What is wrong with each of the manifest's references."""

    @cache
    def column(table: str, field: str) -> dict[str, None]:
        if path_fault(table) or tidy_path(table) not in manifest.files:
            message = "a reference names this table, which the manifest does not list"
            raise Damage("broken_reference", table[:200], message)
        file = manifest.files[tidy_path(table)]
        return _values(folder.read(file), file.path, field)

    for reference in dict.fromkeys(manifest.references):
        try:
            values = column(reference.source_table, reference.source_field)
            targets = column(reference.target_table, reference.target_field)
        except Damage as damage:
            yield damage
            continue
        if loose := [value for value in values if value not in targets]:
            shown = ", ".join(repr(value[:60]) for value in loose[:_VALUES_SHOWN])
            more = ", …" if len(loose) > _VALUES_SHOWN else ""
            broken = f"{count(len(loose), 'broken reference')} in {reference.source_field}: {shown}{more}"
            lacks = f"{reference.target_table} has no such {reference.target_field}"
            yield Damage("broken_reference", tidy_path(reference.source_table), f"{broken}; {lacks}")


def _values(content: bytes, path: str, field: str) -> dict[str, None]:
    """In order, without repeats. An empty cell refers to nothing."""
    csv.field_size_limit(_LARGEST_CELL)
    try:
        text = decode_text(content, path)
        for delimiter in _DELIMITERS:
            header = next(filter(None, csv.reader(io.StringIO(text), delimiter=delimiter)), [])
            if places := [at for at, name in enumerate(header) if name.strip() == field]:
                rows = filter(None, csv.reader(io.StringIO(text), delimiter=delimiter, strict=True))
                next(rows)
                return {row[at]: None for row in rows for at in places if at < len(row) and row[at]}
    except (InputError, csv.Error) as error:
        reason = error.message if isinstance(error, InputError) else error
        raise Damage("broken_reference", path, f"a reference names it, but it is no CSV table: {reason}") from None
    raise Damage("broken_reference", path, f"a reference names the column {field[:60]!r}, which it does not have")
