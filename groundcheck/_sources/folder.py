"""Documents as files. A file's name is its id."""

from collections import Counter
from pathlib import Path, PurePosixPath

from .._extract import CONTENT_TYPES
from .._model.entry import SourceEntry
from .._model.inputs import Input, InputError
from .._text.decoding import decode_plain
from .._text.folders import walk
from .fields import entry_of
from .reader_text import is_reader_text
from .tool_output import source_records

_OPENING_BYTES = 4_096


def files_in(folder: Path) -> list[Path]:
    """Raises `InputError` if some part of the folder cannot be read."""
    listing = walk(folder)
    for path, cause in listing.unreadable.items():
        raise InputError(f"cannot read {path}: {cause}")
    return listing.files


def named_entries(files: list[Input]) -> list[SourceEntry]:
    """`notes/a.txt` also answers to `notes/a`, `a.txt` and `a`, where no other file does."""
    claims = Counter(name for file in files for name in _short_names(file.name))
    entries = []
    for file in files:
        entries += _as_saved(file, tuple(name for name in _short_names(file.name) if claims[name] == 1))
    return entries


def _as_saved(file: Input, aliases: tuple[str, ...]) -> list[SourceEntry]:
    """The file, then any search results in it. A reader service's text names its URL and status, which it keeps."""
    content_type = CONTENT_TYPES.get(PurePosixPath(file.name).suffix.lower())
    if content_type in ("text/plain", "text/markdown") and is_reader_text(_opening(file)):
        records = source_records({"id": file.name, "aliases": aliases, "text": decode_plain(file.read())})
        return [entry_of(fields, None) for fields in records]
    return [SourceEntry(id=file.name, aliases=aliases, content_type=content_type, read=file.read)]


def _opening(file: Input) -> str:
    with file.open() as stream:
        return decode_plain(stream.read(_OPENING_BYTES))


def _short_names(id: str) -> list[str]:
    path = PurePosixPath(id)
    return [name for name in dict.fromkeys([str(path.parent / path.stem), path.name, path.stem]) if name != id]
