"""Excel workbooks: each sheet as a table, with its cells as Excel shows them."""

import html
import re
import warnings
from collections.abc import Iterator
from typing import Any

from ..._model.document import Document, PastLimitError
from ..._text.patterns import pattern
from ..html import html_document
from ..parts import joined
from .cell_formats import shown
from .package import Package, open_package
from .styles import in_script

# Empty cells count, since a few bytes can put a cell a million rows down and 16,000 columns across.
MAX_CELLS = 5_000_000

_HIDDEN_ROW_OR_COLUMN = pattern(rb"""<(?:\w+:)?((?:row|col)\s[^<>]*?\bhidden=["'](?:1|true)["'])([^<>]*+)>""")
_ATTRIBUTE = pattern(rb"""\b(r|min|max)=["'](\d{1,7})["']""")
_LAST_COLUMN = 16_384
_INLINE_RUN = pattern(rb"(<rPr>(?:<\w[^<>]*+>){1,16}+</rPr><t\b[^<>]*+>)([^<>]++)")
# For a sign in a run's font, the marks that go around its text. Unicode keeps them for a program's own use.
_MARKS_OF_FONT = {
    pattern(rb'"superscript"'): "\ufdd0\ufdd1",
    pattern(rb'"subscript"'): "\ufdd2\ufdd3",
    pattern(rb'<strike(?! val="(?:0|false)")'): "\ufdd4\ufdd5",
}
_TAGS_OF_MARK = dict(enumerate(("<sup>", "</sup>", "<sub>", "</sub>", "<s>", "</s>"), 0xFDD0))


def read_xlsx(content: bytes, content_type: str | None) -> Document:
    import openpyxl

    # It warns of each feature that it leaves out. `catch_warnings` is not safe among threads.
    warnings.filterwarnings("ignore", category=UserWarning, module=r"openpyxl\.")
    with open_package(content, "the Excel file") as package:
        sheet_xml = _sheets_by_name(package)
        copy = package.without_media(dict(sheet_xml.values()))
        workbook = openpyxl.load_workbook(copy, read_only=True, data_only=True, keep_links=False, rich_text=True)
        return joined("xlsx", _sheets(workbook, {title: xml for title, (_, xml) in sheet_xml.items()}))


def _sheets_by_name(package: Package) -> dict[str, tuple[str, bytes]]:
    """Each sheet's member and its XML."""
    names = {sheet.get("name", ""): member for sheet, member in package.listed("{*}sheets/*")}
    return {title: (member, _INLINE_RUN.sub(_with_font_marks, package.read(member))) for title, member in names.items()}


def _with_font_marks(run: re.Match[bytes]) -> bytes:
    """While it streams, openpyxl drops the fonts of text that is written in the sheet itself, and 10³ would be 103."""
    font, text = run.groups()
    for sign, marks in _MARKS_OF_FONT.items():
        if sign.search(font):
            text = marks[0].encode() + text + marks[1].encode()
    return font + text


def _sheets(workbook: Any, xml_by_title: dict[str, bytes]) -> Iterator[tuple[str, Document]]:
    """Each sheet, read as an HTML table."""
    cells = 0
    for sheet in workbook.worksheets:
        hidden_rows, hidden_columns = _hidden(xml_by_title[sheet.title])
        sheet.reset_dimensions()  # some programs state too small a size, and the rest would be cut off
        markup = ["<table>" if sheet.sheet_state == "visible" else "<table hidden>"]
        for number, row in enumerate(sheet.iter_rows(), 1):
            cells += len(row) + 1
            if cells > MAX_CELLS:
                raise PastLimitError(f"the Excel file spans more than {MAX_CELLS:,} cells")
            if row:
                markup += ["<tr hidden>" if number in hidden_rows else "<tr>", *_cells(row, hidden_columns)]
        yield f"sheet {sheet.title}", html_document("xlsx", "".join([*markup, "</table>"]).encode())


def _hidden(xml: bytes) -> tuple[set[int], set[int]]:
    """The numbers of the hidden rows and columns, which openpyxl does not give while it streams."""
    rows: set[int] = set()
    ranges: set[tuple[int, int]] = set()
    for tag in _HIDDEN_ROW_OR_COLUMN.finditer(xml) if b"hidden" in xml else ():
        numbers = {name: int(value) for name, value in _ATTRIBUTE.findall(tag[0])}
        if tag[1].startswith(b"row"):
            rows.add(numbers.get(b"r", 0))
        else:
            ranges.add((numbers[b"min"], min(numbers[b"max"], _LAST_COLUMN)))
    columns: list[int] = [0]
    for first, last in sorted(ranges):
        columns += range(max(first, columns[-1] + 1), last + 1)
    return rows, set(columns)


def _cells(row: tuple[Any, ...], hidden_columns: set[int]) -> Iterator[str]:
    last = max((column for column, cell in enumerate(row, 1) if cell.value is not None), default=0)
    for column, cell in enumerate(row[:last], 1):
        yield "<td hidden>" if column in hidden_columns else "<td>"
        if isinstance(cell.value, list):  # text in several fonts
            yield from (_in_font(str(piece), getattr(piece, "font", None)) for piece in cell.value)
        elif cell.value is not None:
            yield _in_font(shown(cell.value, cell.number_format), cell.font)


def _in_font(text: str, font: Any) -> str:
    markup = html.escape(text).replace("\n", "<br>").translate(_TAGS_OF_MARK)
    if font is None:
        return markup
    markup = in_script(markup, font.vertAlign)
    return f"<s>{markup}</s>" if font.strike else markup
