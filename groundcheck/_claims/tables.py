"""A page's table rows, each with its heads and its stated scale."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from .._model.document import Tables
from .._text.numbers.units import SCALE_LETTERS, SCALES
from .._text.patterns import pattern
from .delimited import Range, delimited_lines

_MAX_ROW = 600  # a longer one is a page's layout
_CAPTION = 300
_MAX_HEAD_ROWS = 4
_LINE = pattern(r"[^\n]+")
_BLOCK = pattern(r"\S++(?:(?:[^\S\n]|\n(?!\n))++\S++)*+")
_PIPED_CELL = pattern(r"[^|\s](?:[^|]*[^|\s])?")
_SPACED_CELL = pattern(r"\S+(?: \S+)*")
_VALUE = r"(?:[$€£¥] *)?[-−(]?[$€£¥]?\d[\d,.]*+ ?%?\)?"
_VALUE_CELL = pattern(rf"(?<!\S)(?:{_VALUE}|[-–—]|n/a)(?<! )(?!\S)")
_VALUE_ALONE = pattern(rf"{_VALUE}\s?\S{{0,8}}|[-–—]|(?i:n/a)")
_YEAR = pattern(r"(?:19|20)\d\d\D{0,3}")
_FILLER = pattern(r"[$€£¥%)\s]+|:?-{2,}:?")
_STATED_SCALE = pattern(
    r"""(?ix)
      (?:\b(?:in|en)\ (?:\S{1,4}\ )?  # in $ millions
        |_|\b(?:USD|EUR|GBP)\   # gdp_usd_billion
        |[(（,$€£]\ ?(?:[$€£]|US\$|USD|EUR|GBP)?\ ?|[:：]\ ?(?:人民币)?)  # (€m), 単位：百万円
      (?P<word>(?:thousand|million|billion|millier|milliard|crore|lakh)s?\b|(?:millionen|milliarden|tausend|millones)\b
        |(?:mio|mrd|tsd|bn|mn)\b|(?<=[$€£])m\b|['’]?000s?(?=\))|miles(?=\ de)|百万|[千万亿億](?=[円元人]))"""
)


class Cell(NamedTuple):
    start: int
    end: int
    head: str  # of its column, or empty where that is not certain


class Scale(NamedTuple):
    factor: float
    word: str  # as it is written after a number


class Row(NamedTuple):
    start: int
    end: int
    spans: list[Range]  # of its cells
    cell_heads: Sequence[str]  # one for each
    heads: str  # the caption, and the heads of all columns
    scale: Scale | None = None
    is_head: bool = False

    @property
    def cells(self) -> list[Cell]:
        return [Cell(*span, head) for span, head in zip(self.spans, self.cell_heads, strict=True)]


_Columns = tuple[int | None, ...]  # of some cells; None where the markup leaves it uncertain
_HeadRow = tuple[tuple[int | None, str], ...]  # each cell's column and text


def rows_of(text: str, marked: Tables, *, layout: str) -> Iterator[Row]:
    """`marked` is what the page's markup gave. Without it, rows are known by their look in `layout`.

    `layout` is the page's text, and `text` the same with what a reader skips blanked out.
    """
    if not marked.rows and (rows := list(_of_csv(text, delimited_lines(layout)))):
        yield from rows
        return
    lines = _marked(text, marked.rows) if marked.rows else _typed(text, layout)
    table: list[list[Range]] = []
    table_start = 0
    for cells in lines:
        if table and not _follows(text, table[-1][-1][1], cells):
            yield from _table(text, table, table_start, marked.columns)
            table, table_start = [], table[-1][-1][1] if len(table) > 1 else table_start
        table.append(cells)
    yield from _table(text, table, table_start, marked.columns)


@lru_cache(maxsize=1024)
def stated_scale(text: str) -> Scale | None:
    """The scale that a caption or a head states, as "(in millions)" does."""
    found = _STATED_SCALE.search(text)
    if not found:
        return None
    word = found["word"]
    if "000" in word or word == "miles":
        return Scale(1e3, "mil" if word == "miles" else "thousand")
    factor = SCALES.get(word.lower()) or SCALE_LETTERS[word]
    is_english = word.lower().rstrip("s") in ("thousand", "million", "billion", "crore", "lakh")
    return Scale(factor, word.lower().rstrip("s") if is_english else word)


def _of_csv(text: str, lines: Iterator[list[Range]]) -> Iterator[Row]:
    """The first line has the heads. A line that does not fit them, or that holds whole paragraphs, is left as prose."""
    head_line = next(lines, None)
    if not head_line:
        return
    heads = [text[start:end] for start, end in head_line]
    yield Row(head_line[0][0], head_line[-1][1], head_line, [""] * len(heads), "", is_head=True)
    title = text[max(0, head_line[0][0] - _CAPTION) : head_line[0][0]]
    all_heads, scale = " ".join([title, *heads]), stated_scale(title)
    for line in lines:
        if len(line) == len(heads) and line[-1][1] - line[0][0] <= _MAX_ROW:
            # Over a column of labels, the first head may give the whole table's scale.
            is_labelled = not _VALUE_ALONE.fullmatch(text, *line[0])
            own_scale = stated_scale(f"{text[slice(*line[0])]} {heads[0]}") if is_labelled else None
            yield Row(line[0][0], line[-1][1], line, heads, all_heads, own_scale or scale)


def _marked(text: str, rows: Sequence[Range]) -> Iterator[list[Range]]:
    end_of_last = 0
    for start, end in rows:
        is_a_row = start >= end_of_last and end - start <= _MAX_ROW
        if is_a_row and (cells := [block.span() for block in _BLOCK.finditer(text, start, end)]):
            end_of_last = end
            yield cells


def _typed(text: str, layout: str) -> Iterator[list[Range]]:
    for line in _LINE.finditer(layout):
        start, end = line.span()
        if end - start <= _MAX_ROW:
            cells = [(first, last) for first, last in _typed_cells(layout, start, end) if text[first:last].strip()]
            if len(cells) > 1:
                yield cells


def _typed_cells(layout: str, start: int, end: int) -> list[Range]:
    line = layout[start:end].strip()
    if line.count("|") > 1 or " | " in line:
        return [cell.span() for cell in _PIPED_CELL.finditer(layout, start, end)]
    if "\t" in line or "  " in line:
        cells = [cell.span() for cell in _SPACED_CELL.finditer(layout, start, end)]
        is_prose = any(last - first > 50 or layout[last - 1] in ".?!," for first, last in cells[:-1])
        if len(cells) > 1 and not is_prose and cells[-1][1] - cells[-1][0] < 25:
            return cells
    if not line[-1:].isdecimal() and not line.endswith(("%", ")")):
        return []
    # A PDF's row has single spaces: a label, then nothing but values.
    values: list[Range] = []
    for value in reversed(list(_VALUE_CELL.finditer(layout, start, end))):
        if layout[value.end() : values[0][0] if values else end].strip():
            break
        values.insert(0, value.span())
    if len(values) < 2 or layout[values[0][1] - 1] == ",":
        return []
    return [(start, start + len(layout[start : values[0][0]].rstrip())), *values]


def _follows(text: str, end: int, cells: list[Range]) -> bool:
    """A short line between two rows, such as "Net sales:", heads a group of the same table, unless heads come next."""
    start = cells[0][0]
    between = text[end:start].strip(" \n\t|") if start - end < 400 else "."
    if between and len(cells) > 1 and not any(_VALUE_ALONE.fullmatch(text, *cell) for cell in cells):
        return False
    return len(between) < 60 and not between.endswith(".") and not stated_scale(between)


def _table(text: str, lines: list[list[Range]], earliest: int, columns: Mapping[int, int]) -> Iterator[Row]:
    if len(lines) < 2:
        return
    start = lines[0][0][0]
    before = text[max(earliest, start - _CAPTION) : start]
    caption = " ".join([line for line in before.split("\n") if line.strip(" |")][-2:])
    head_rows: tuple[_HeadRow, ...] = ()
    heads, scale, in_body = caption, stated_scale(before), False
    for line in lines:
        cells = [cell for cell in line if not _FILLER.fullmatch(text, *cell)]
        texts = [text[start:end].strip() for start, end in cells]
        values = list(filter(_VALUE_ALONE.fullmatch, texts))
        has_only_years = all(map(_YEAR.fullmatch, values))
        opens_another_table = in_body and len(values) > 1 and has_only_years and len(texts) - len(values) <= 1
        if opens_another_table:
            head_rows, heads, in_body = (), "", False
        is_head = not head_rows or not values or (len(values) > 1 and len(head_rows) < _MAX_HEAD_ROWS)
        in_body = in_body or not has_only_years or not is_head or len(head_rows) >= _MAX_HEAD_ROWS
        if not cells:
            continue
        own_columns = tuple([columns.get(start) for start, _ in cells])
        if in_body:
            cell_heads = _cell_heads(own_columns[1:], head_rows)
            yield Row(line[0][0], line[-1][1], cells, cell_heads, heads, stated_scale(texts[0]) or scale)
        else:
            yield Row(line[0][0], line[-1][1], cells, [""] * len(cells), caption, is_head=True)
            head_rows += (tuple(zip(own_columns, texts, strict=True)),)
            heads = " ".join([heads, *texts])
            # A column's own scale goes with its head.
            scale = stated_scale(texts[0]) or scale


@lru_cache(maxsize=64)
def _cell_heads(columns: _Columns, head_rows: tuple[_HeadRow, ...]) -> tuple[str, ...]:
    """For a row of a label, which has no head, and of values in these columns. Most rows of a table are alike."""
    fitting = [heads for row in head_rows if (heads := _heads_over(columns, row))]
    return "", *(" ".join(heads[at] for heads in fitting) for at in range(len(columns)))


def _heads_over(columns: _Columns, row: _HeadRow) -> list[str]:
    """One head for each value, or none. They go by column where the markup gives that, and else by count."""
    by_column = dict(row)
    if None not in by_column and all(map(by_column.get, columns)):
        return [by_column[column] for column in columns]
    count = len(columns)
    return [head for _, head in row[-count:]] if count and len(row) in (count, count + 1) else []
