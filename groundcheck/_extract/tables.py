"""Where the rows of a page's tables stand in its text, and in which column each cell is."""

from selectolax.lexbor import LexborNode

from .._model.document import Tables
from .._text.patterns import pattern
from .marks import MarkedText, Role, TreeMarks

_CELLS = ("td", "th")
_BLOCK = pattern(r".+")
_TO_THE_END = 65_534  # the most rows that a cell can span


def mark_tables(rows: list[LexborNode], marks: TreeMarks) -> None:
    """A cell's column is its place in the row, unless it is merged, or a merged cell beside or above it shifts it."""
    shifted: dict[int, int] = {}  # for each group of rows, how many more of them a cell from above reaches into
    for row in rows:
        group = row.parent.mem_id if row.parent else 0
        reach = shifted.get(group, 0)
        is_certain = reach <= 0
        children = list(row.iter())
        is_plain = is_certain and all(map(_is_plain_cell, children))
        # Marks are costly, and the cells of a plain row need none: each is one block of its text.
        marks.wrap(row, Role.ROW, is_plain)
        for column, cell in enumerate([] if is_plain else [child for child in children if child.tag in _CELLS]):
            attributes = cell.attributes
            reach = max(reach, _span(attributes.get("rowspan")))
            is_certain = is_certain and _span(attributes.get("colspan")) == 1
            if is_certain:
                marks.wrap(cell, Role.CELL, column)
        shifted[group] = reach - 1


def marked_tables(marked: MarkedText, end: int) -> Tables:
    rows = []
    columns: dict[int, int] = {}
    for first, last, role, value in (each for each in marked.ranges if each.end <= end):
        if role is Role.ROW:
            rows.append((first, last))
            cells = _BLOCK.finditer(marked.text, first, last) if value else ()
            columns |= {cell.start(): column for column, cell in enumerate(cells)}
        elif role is Role.CELL and isinstance(value, int):
            columns.setdefault(first, value)  # an inner table's cell closes first, and is the one that counts
    return Tables(sorted(rows), columns)


def _is_plain_cell(node: LexborNode) -> bool:
    """Whether it is not merged, and holds one line of text and nothing else."""
    child = node.first_child
    text = child.text_content if child and child.next is None else None
    is_one_line = text is not None and text.isprintable() and bool(text.strip())
    return is_one_line and node.tag in _CELLS and node.attributes.keys().isdisjoint(("rowspan", "colspan"))


def _span(written: str | None) -> int:
    number = (written or "").strip()[:5]
    return (int(number) or _TO_THE_END) if number.isdecimal() else 1
