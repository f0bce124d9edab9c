"""The pages that a user names: files, folders and standard input."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from .._extract import MAX_PAGE_BYTES, decode, extract_document
from .._model.document import Document, UnreadableError
from .._model.inputs import Input, InputError, display_name
from .._sources.folder import files_in
from .witness import Reading, read_html, read_pdf, read_text

HTML_SUFFIXES = (".html", ".htm", ".xhtml")
PAGE_SUFFIXES = (*HTML_SUFFIXES, ".txt", ".md", ".pdf")


@dataclass(frozen=True, slots=True)
class SavedPage:
    name: str
    document: Document  # our own extraction, which only our own gate is given
    source: str  # decoded; a PDF has none
    reading: Reading


def page_files(given: Sequence[str], suffixes: tuple[str, ...]) -> list[Input]:
    """A missing file is refused before any work."""
    return [page for each in dict.fromkeys(given) for page in _pages_at(each, suffixes)]


def _pages_at(given: str, suffixes: tuple[str, ...]) -> Iterator[Input]:
    path = Path(given)
    if given == "-":
        yield Input.from_stdin()
    elif "://" in given:
        raise InputError(f"{given} is a URL, and this command fetches nothing; save the page and name the file")
    elif path.is_dir():
        files = [file for file in files_in(path) if file.suffix.lower() in suffixes]
        if not files:
            raise InputError(f"the folder {given} holds no pages ({', '.join(suffixes)})")
        yield from (Input(display_name(Path(display_name(path)) / file.relative_to(path)), file) for file in files)
    elif path.exists():
        yield Input.from_path(path)
    else:
        raise InputError(f"cannot read {given}: no such file or folder")


def read_page(file: Input, content_type: str | None = None) -> SavedPage:
    """Raises `UnreadableError`. Our own extraction goes first, since it enforces the limits on size and nesting."""
    with file.open() as stream:
        body = stream.read(MAX_PAGE_BYTES + 1)
    document = extract_document(body, content_type, file.name)
    if document.problem:
        raise UnreadableError(document.problem)
    if document.kind == "pdf":
        return SavedPage(file.name, document, "", read_pdf(body))
    if document.kind not in ("html", "text"):
        raise UnreadableError(f"sentences are not taken from {document.kind.upper()}")
    source = decode(body, content_type, markup=document.kind == "html")
    return SavedPage(file.name, document, source, (read_html if document.kind == "html" else read_text)(source))
