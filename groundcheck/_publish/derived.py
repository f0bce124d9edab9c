"""The files of a bundle that follow from its stored ones. A change to their bytes needs a new RENDERER_VERSION."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain

from .._bundle.folder import path_key
from .._bundle.layout import ANSWERS_TABLE, ASIDE, CITATIONS_TABLE, REPORT_HTML, REPORT_JSON
from .._bundle.run import StoredRun
from .._model.finding import Finding, Result
from .._render import html, render
from .._render.spreadsheet import csv_text

ANSWER_COLUMNS = ("answer_id", "citation_id", "file", "line", "column", "marker", "quote")
DOCUMENT_SUFFIXES = (".html", ".md", ".json")


def derived_paths(stored: StoredRun) -> list[str]:
    """The JSON report comes first, and the HTML report second."""
    aside = ASIDE if any(path_key(f"{name}.json") == REPORT_JSON for name in stored.documents) else ""
    published = [name + suffix for name in stored.documents for suffix in DOCUMENT_SUFFIXES]
    return [aside + REPORT_JSON, aside + REPORT_HTML, ANSWERS_TABLE, CITATIONS_TABLE, *published]


def derived_files(stored: StoredRun, result: Result) -> Iterator[tuple[str, bytes]]:
    """Each of `derived_paths` with its bytes, made one at a time. `result` is that of the run's replay."""
    paths = derived_paths(stored)
    ways_back: dict[str, str] = {}
    documents: Iterable[str] = ()
    if stored.record.base_url:
        from .documents import published  # late, since a bundle that publishes nothing needs no Markdown writer

        ways_back, documents = published(stored, result, paths[1])
    texts = chain(_evidence(result, ways_back), documents)
    for path, text in zip(paths, texts, strict=True):
        yield path, text.encode("utf-8", "backslashreplace")


def _evidence(result: Result, ways_back: Mapping[str, str]) -> Iterator[str]:
    yield render(result, "json")
    yield html.render(result, ways_back)
    yield csv_text(ANSWER_COLUMNS, map(_answer_row, result.findings))
    yield render(result, "csv")


def _answer_row(finding: Finding) -> tuple[object, ...]:
    file, line, column = finding.place.file, finding.place.line, finding.place.column
    return finding.answer_id or file, finding.citation_id, file, line, column, finding.marker, finding.quote
