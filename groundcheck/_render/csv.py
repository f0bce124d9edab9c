"""One row a finding, for spreadsheets. Items that the user asked for follow, with four more columns."""

from collections.abc import Callable
from itertools import chain
from typing import Any

from .._model.finding import Finding, Item, Result
from .._text.json_writing import json_line
from .diagnostics import of_item
from .spreadsheet import csv_text
from .wording import differences


def _id(given: object) -> object:
    return given if given is None or type(given) in (str, int) else json_line(given)


def _codes(verdict: Finding | Item) -> str:
    return " ".join(reason.code for reason in verdict.reasons)


def _waivers(verdict: Finding | Item) -> str:
    return " ".join(sorted({reason.waived_by for reason in verdict.reasons if reason.waived_by}))


COLUMNS: dict[str, Callable[[Any], object]] = {
    "id": lambda finding: _id(finding.id),
    "citation_id": lambda finding: finding.citation_id,
    "answer_id": lambda finding: finding.answer_id,
    "outcome": lambda finding: finding.outcome,
    "link_status": lambda finding: finding.link_status,
    "quote_status": lambda finding: finding.quote_status,
    "reasons": _codes,
    "waived_by": _waivers,
    "url": lambda finding: finding.url,
    "source_id": lambda finding: finding.source_id,
    "marker": lambda finding: finding.marker,
    "quote": lambda finding: finding.quote,
    "passage": lambda finding: finding.passage and finding.passage.text,
    "differences": lambda finding: "; ".join(differences(finding.diff)),
    "message": lambda finding: finding.message,
    "help": lambda finding: finding.help,
    "file": lambda finding: finding.place.file,
    "line": lambda finding: finding.place.line,
    "column": lambda finding: finding.place.column,
    "origin": lambda finding: finding.origin,
    "final_url": lambda finding: finding.final_url,
    "http_status": lambda finding: finding.http_status,
    "sha256": lambda finding: finding.sha256,
    "pdf_page": lambda finding: finding.passage and finding.passage.page,
    "rules": lambda finding: " ".join(finding.rules),
    "quote_url": lambda finding: finding.quote_url,
    "capture_url": lambda finding: finding.capture and finding.capture.url,
    "suggestion": lambda finding: finding.suggestion,
    "found_in": lambda finding: finding.found_in,
    "notes": lambda finding: "; ".join(finding.notes),
    "file_part": lambda finding: finding.place.part,
    "source_part": lambda finding: finding.passage and finding.passage.part,
}
# The columns whose fields an item has under the same names as a finding, and those that its diagnostic has.
_OF_ANY_VERDICT = ("answer_id", "outcome", "reasons", "waived_by", "message", "help")
_OF_A_DIAGNOSTIC = ("url", "passage", "differences", "file", "line", "column", "file_part")


def render(result: Result) -> str:
    items = [_item_cells(item) for item in result.items if item.requested]
    added = ["kind", "status", "text", "source"] if items else []
    header = [*COLUMNS, *added]
    blanks = [None] * len(added)
    rows = ([cell(finding) for cell in COLUMNS.values()] + blanks for finding in result.findings)
    return csv_text(header, chain(rows, ([cells.get(name) for name in header] for cells in items)))


def _item_cells(item: Item) -> dict[str, object]:
    shown = of_item(item)
    cells = {name: COLUMNS[name](item) for name in _OF_ANY_VERDICT}
    cells |= {name: COLUMNS[name](shown) for name in _OF_A_DIAGNOSTIC}
    own = {"kind": item.kind, "status": item.status, "text": item.words, "source": item.source}
    return cells | own | {"id": _id(getattr(item, "id", None))}
