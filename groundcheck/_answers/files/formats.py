"""Tells a report's format from its first bytes and its name, and hands it to that format's converter."""

import os
import posixpath
import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePosixPath
from typing import TYPE_CHECKING

from ..._model.document import UnreadableError
from ..._model.inputs import Input, InputError, Place, Problem
from ..._records import decode_text
from ..._text.decoding import decode_page, decode_plain
from ..._text.patterns import pattern
from .companions import Companions

if TYPE_CHECKING:
    from .writer import Conversion

MAX_DOCUMENT_BYTES = 100_000_000
HTML_SUFFIXES = (".html", ".htm", ".xhtml")
LATEX_SUFFIXES = (".tex", ".ltx", ".latex")
REPORT_SUFFIXES = (".docx", ".odt", ".pdf", *HTML_SUFFIXES, *LATEX_SUFFIXES, ".qmd", ".rmd")
_MARKDOWN_SUFFIXES = (".md", ".markdown", ".qmd", ".rmd")
_NAME_NO_FILES = (".json", ".jsonl", ".ndjson", ".csv", ".tsv", ".docx", ".odt", ".pdf", *HTML_SUFFIXES)

_PDF = pattern(rb"\s{0,1024}%PDF-")
_DOCUMENT = pattern(rb"\s{0,1024}%PDF-|PK\x03\x04|\xd0\xcf\x11\xe0")
_DECLARATION = pattern(r"\s*+(?:<!doctype html|\\documentclass)", re.IGNORECASE)
_HTML_PAGE = pattern(r"(?:\s++|<\?xml[^>]*+>|<!--.*?-->)*+<(?:!doctype html|html|head|body)[\s>]", re.I | re.DOTALL)
_HTML_BLOCK = pattern(r"<(?:p|pre|div|h[1-6]|[ou]l|table|blockquote|article|main|section|body|meta)[\s/>]", re.I)
_MARKDOWN_SYNTAX = pattern(r"^(?:#{1,6} |> |```|[-*] |\d+\. |\[\^?\w+\]:? )|\]\(http", re.MULTILINE)
_LATEX_START = pattern(
    r"(?:\s++|%[^\n]*+)*+\\(?:documentclass|usepackage|RequirePackage|begin\{(?:document|abstract|filecontents)"
    r"|(?:sub)*section|chapter|title)\b"
)
_LATEX_CITATION = pattern(r"(?:''|\})[~ .,]{0,2}\\(?:[a-z]{0,5}cite[a-z]{0,3}|footnote|href|url)[\[{]|\\end\{quot")


def is_document(start: bytes) -> bool:
    """Whether a file that starts so is a PDF or an office document, and not text."""
    return bool(_DOCUMENT.match(start))


def needs_converting(name: str, start: bytes) -> bool:
    """Whether the name or the first bytes show a format that holds a report, and never records."""
    return is_document(start) or bool(text_format(name, decode_plain(start), is_whole=False))


def convert(report: Input, content: bytes) -> "Conversion | None":
    """None for plain Markdown or text."""
    if is_document(content):
        return _convert_document(content, report.name)
    text = decode_text(content, report.name)
    is_utf8 = content.decode(errors="ignore").encode() == content
    if not is_utf8 and text_format(report.name, text) == "html":
        text = decode_page(content, None).replace("\r\n", "\n")  # by the charset that it declares
    return convert_text(report.name, text, Companions(report))


def self_contained(report: Input) -> Input:
    """The report in memory, with each file that it needs attached."""
    return Input(report.name, report.read(), attached=tuple(_files_used(report).items()))


def whole_reports(files: list[Input]) -> list[Input]:
    """A folder's answers, without those that are read as part of another."""
    included = {
        posixpath.normpath(posixpath.join(posixpath.dirname(file.name), name))
        for file in files
        for name in _files_used(file)
    }
    return [file for file in files if file.name not in included] or files  # files may include each other


def _files_used(report: Input) -> dict[str, bytes]:
    companions = Companions(report)
    is_rereadable = report.folder is not None and os.path.isfile(report.folder / PurePosixPath(report.name).name)
    if is_rereadable and PurePosixPath(report.name).suffix.lower() not in _NAME_NO_FILES:
        with suppress(InputError):  # it is raised again when the report is checked
            convert_text(report.name, decode_text(report.read(), report.name), companions)
    return companions.used


def text_format(name: str, text: str, *, is_whole: bool = True) -> str | None:
    """`html` or `latex`, by the suffix or else by the text or its start. None for any other text."""
    suffix = PurePosixPath(name).suffix.lower()
    if suffix in _MARKDOWN_SUFFIXES and not _DECLARATION.match(text):
        return None  # it may open with a raw tag or command
    if suffix in LATEX_SUFFIXES or _LATEX_START.match(text):
        return "latex"
    if _HTML_PAGE.match(text) or (suffix in HTML_SUFFIXES and _HTML_BLOCK.search(text)):
        return "html"
    if suffix or not is_whole or _MARKDOWN_SYNTAX.search(text):
        return None
    if _HTML_BLOCK.match(text.lstrip()) and text.rstrip().endswith(">"):
        return "html"
    return "latex" if _LATEX_CITATION.search(text) else None


def _convert_document(content: bytes, name: str) -> "Conversion":
    with _naming_causes(name):
        if len(content) > MAX_DOCUMENT_BYTES:
            raise UnreadableError(f"the file is larger than {MAX_DOCUMENT_BYTES:,} bytes")
        if _PDF.match(content):
            from .pdf import convert_pdf

            return convert_pdf(content, name)
        return _with_text(_convert_package(content, name))


def _convert_package(content: bytes, name: str) -> "Conversion":
    from ..._extract.office.docx import docx_as_html
    from ..._extract.office.opendocument import odt_as_html
    from ..._extract.office.package import kind_of_package, open_package
    from .html import convert_html

    with open_package(content, "the file"):
        kind = kind_of_package(content)
    if kind not in ("docx", "odt"):
        what = f"a .{kind} file" if kind else "a zip file"
        raise UnreadableError(f"this is {what}; save it as CSV, text, Markdown, .docx or PDF")
    html, unread = docx_as_html(content) if kind == "docx" else (odt_as_html(content), None)
    conversion = convert_html(html, name, has_lines=False)
    conversion.problems.extend([Problem(unread, Place(name))] if unread else [])
    return conversion


def convert_text(name: str, text: str, companions: Companions) -> "Conversion | None":
    """As `convert`, for text that is decoded already."""
    form = text_format(name, text)
    with _naming_causes(name):
        if form == "html":
            from .html import convert_html

            return _with_text(convert_html(text, name))
        if form == "latex":
            from .latex import convert_latex

            return convert_latex(text, name, companions)
        if "@" in text:
            from .pandoc import convert_pandoc

            return convert_pandoc(text, name, companions)
    return None


def _with_text(conversion: "Conversion") -> "Conversion":
    if conversion.origins.markdown.strip() or conversion.problems:
        return conversion
    raise UnreadableError("the report has no text: pictures are not read, and scripts are not run")


@contextmanager
def _naming_causes(name: str) -> Iterator[None]:
    try:
        yield
    except UnreadableError as error:
        raise InputError(str(error), Place(name)) from None
    except RecursionError:
        raise InputError("the report's markup is nested too deeply", Place(name)) from None
