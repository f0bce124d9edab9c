"""A source record's fields, checked and turned into an entry."""

import dataclasses
import math
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from .._extract import CONTENT_TYPES
from .._model.entry import SourceEntry, file_reader, is_success
from .._model.inputs import InputError
from .._model.snapshot import Failure, media_type
from .._records import field_key
from .._text.patterns import pattern
from .._text.writing import without_surrogates

_CONTENT_FIELDS = ("text", "html", "path")
# A record has an entry's own fields, and its content.
_FIELDS = (*(field.name for field in dataclasses.fields(SourceEntry) if field.name != "read"), *_CONTENT_FIELDS)
# The other names that a field goes by. Of several, its own counts, and then the earliest here.
_OTHER_NAMES = {
    "url": ("source_url", "link", "uri", "href"),
    "id": ("source_id", "doc_id", "document_id", "passage_id", "chunk_id"),
    "text": ("content", "page_content", "passage", "markdown", "body"),
    "content_type": ("mime_type",),
    "chunk": ("chunk_index", "chunk_number"),
    "status": ("http_status", "status_code"),
}
_FIELD_OF_NAME = {
    name: (rank, field) for field in _FIELDS for rank, name in enumerate((field, *_OTHER_NAMES.get(field, ())))
}
# Retrieval libraries keep these under `metadata`.
_METADATA_FIELDS = ("url", "id", "title", "chunk")
# The other two say what this run's settings did, which no record can know.
_REPLAYED_FAILURES = tuple(failure for failure in Failure if failure not in (Failure.NOT_ALLOWED, Failure.OFFLINE))
_TEXTUAL = pattern(r"text/.+|application/(?:.+\+)?(?:xml|json)")
_WHOLE_NUMBER = pattern(r"\s*([0-9]{1,18})(?:[.,]0+)?\s*")

Fields = Mapping[str, object]


@lru_cache(maxsize=1024)
def field_of(name: str) -> tuple[int, str] | None:
    return _FIELD_OF_NAME.get(field_key(name))


def known_fields(record: Mapping[Any, object]) -> dict[str, object]:
    """The fields that we read, under their own names and without nulls."""
    named = [(found, value) for name, value in record.items() if (found := field_of(str(name))) and _is_set(value)]
    named.sort(key=lambda pair: (pair[1] == "", pair[0]), reverse=True)
    fields = {field: value for (_, field), value in named}
    if isinstance(metadata := record.get("metadata"), Mapping):
        nested = known_fields({name: value for name, value in metadata.items() if name != "metadata"})
        fields = {field: nested[field] for field in _METADATA_FIELDS if field in nested} | fields
    return fields


def entry_of(fields: Fields, folder: Path | None, read_inline: Callable[[], bytes] | None = None) -> SourceEntry:
    """`folder` is where a `path` starts, or None to refuse paths. `read_inline` spares holding the text."""
    url, id = _string(fields, "url"), identifier(fields.get("id"), "id")
    if not url and not id:
        raise InputError("a source needs a url or an id")
    read, content_type = _content(fields, folder, read_inline)
    failure, status = _failure(fields), _status(fields)
    if not read and not failure and (status is None or is_success(status)):
        raise InputError(f"source {id or url!r:.200} needs text, html or path, or the status of a failed fetch")
    return SourceEntry(
        url=url,
        id=id,
        aliases=_strings(fields, "aliases"),
        title=identifier(fields.get("title"), "title"),
        answer_id=identifier(fields.get("answer_id"), "answer_id"),
        chunk=_whole_number(fields, "chunk"),
        content_type=content_type,
        status=status or (None if failure else 200),
        archived=_flag(fields, "archived"),
        failure=failure,
        detail=(_string(fields, "detail") or f"the supplied record gives {failure}") if failure else "",
        redirects=_strings(fields, "redirects"),
        retrieved_at=identifier(fields.get("retrieved_at"), "retrieved_at"),
        snippet_only=bool(_flag(fields, "snippet_only")),
        ask_archive=bool(_flag(fields, "ask_archive")),
        maybe_challenge=bool(_flag(fields, "maybe_challenge")),
        capture_url=_string(fields, "capture_url"),
        capture_date=_string(fields, "capture_date"),
        read=read,
    )


def identifier(value: object, name: str) -> str | None:
    """An id as text, so that `1` and `"1"` are the same."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, str | int | float | None):
        raise _wrong(name, "a string or a number", value)
    return None if value is None else str(value).strip() or None


def inline_bytes(fields: Fields) -> bytes:
    return without_surrogates(str(fields.get("text") or fields.get("html") or "")).encode()


def _is_set(value: object) -> bool:
    return value is not None and not (isinstance(value, float) and math.isnan(value))  # NaN is pandas' null


def _content(
    fields: Fields, folder: Path | None, read_inline: Callable[[], bytes] | None
) -> tuple[Callable[[], bytes] | None, str | None]:
    stated = _string(fields, "content_type")
    given = [name for name in _CONTENT_FIELDS if fields.get(name, "") != ""]
    if len(given) > 1:
        raise InputError(f"a source has one of text, html or path, not {' and '.join(given)}")
    if given == ["path"]:
        path = _existing_file(_string(fields, "path") or "", folder)
        return file_reader(path), stated or CONTENT_TYPES.get(path.suffix.lower())
    name = given[0] if given else next((name for name in ("text", "html") if name in fields), None)
    if name is None:
        return None, stated
    if not isinstance(fields[name], str):
        raise _wrong(name, "a string", fields[name])
    # Text that was taken from a PDF often keeps the PDF's type.
    kind = "text/html" if name == "html" else media_type(stated)
    kind = kind if _TEXTUAL.fullmatch(kind) else "text/plain"
    return read_inline or partial(inline_bytes, {name: fields[name]}), f"{kind}; charset=utf-8"


def _existing_file(written: str, folder: Path | None) -> Path:
    if folder is None:
        raise InputError("a source cannot name a local file here; give its text or html")
    for spelling in (written, written.replace("\\", "/")):
        try:
            if (folder / spelling).is_file():
                return folder / spelling
        except OSError:
            break
    raise InputError(f"path {written!r:.200} is not a file that can be read (it is relative to the sources file)")


def _string(fields: Fields, name: str) -> str | None:
    value = fields.get(name, "")
    if not isinstance(value, str | Path):
        raise _wrong(name, "a string", value)
    return str(value).strip() or None


def _strings(fields: Fields, name: str) -> tuple[str, ...]:
    value = fields.get(name, ())
    if not isinstance(value, list | tuple) or not all(isinstance(item, str) for item in value):
        raise _wrong(name, "a list of strings", value)
    return tuple(value)


def _whole_number(fields: Fields, name: str) -> int | None:
    value = fields.get(name, "")
    if value == "":
        return None
    if not (match := _WHOLE_NUMBER.fullmatch(str(value))):
        raise _wrong(name, "a whole number", value)
    return int(match[1])


def _status(fields: Fields) -> int | None:
    status = _whole_number(fields, "status")
    if status is not None and not 200 <= status <= 999:
        raise _wrong("status", "an HTTP status", status)
    return status


def _flag(fields: Fields, name: str) -> bool | None:
    if name not in fields:
        return None
    flag = {"true": True, "false": False}.get(str(fields[name]).strip().lower())
    if flag is None:
        raise _wrong(name, "true or false", fields[name])
    return flag


def _failure(fields: Fields) -> Failure | None:
    written = _string(fields, "failure")
    if written and written not in _REPLAYED_FAILURES:
        raise _wrong("failure", f"one of {', '.join(_REPLAYED_FAILURES)}", written)
    return Failure(written) if written else None


def _wrong(name: str, expected: str, value: object) -> InputError:
    return InputError(f"{name} must be {expected}, not {value!r:.60}")
