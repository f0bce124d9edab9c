"""Words that need no quotation marks, since `Quote:` or their column's heading says what they are."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import compress

from ..._model.citation import Extent
from ..._model.draft import Block
from ..._records import field_key
from ..._text.markdown_syntax import cells
from ..._text.patterns import pattern
from ..quote_names import quote_keys
from .prose import Prose, Quoted
from .quotations import OPENING_MARKS, is_long_enough
from .wording import QUOTE_LABEL

_LONGEST = 5_000  # characters
LABELLED = pattern(
    rf"""(?:^[ \t*_+-]*+|[.|—–][ ][*_]*+)(?-x:{QUOTE_LABEL})(?:\n(?![ \t]*+[-+*]))?  # `- Quote: ` or `. Quote: `
         (?P<words>[^{OPENING_MARKS}\n|][^"“„«「\n|]{{0,{_LONGEST}}}+)(?=$|\|)  # the rest of the line or cell""",
    re.MULTILINE | re.VERBOSE,
)


def labelled_quotations(prose: Prose, span: Extent, in_row: list[Extent], marked: list[Extent]) -> Iterator[Quoted]:
    """The labelled words in `span`, or the quote cells `in_row`, unless they overlap one of the `marked` spans."""
    lines = [line.span("words") for line in LABELLED.finditer(prose.visible, *span)]
    for start, end in in_row or lines:
        index = bisect_left(marked, (end,))
        is_marked = index > 0 and marked[index - 1][1] > start
        if not is_marked and is_long_enough(prose.visible[start : prose.peel(start, end)[0]]):
            yield Quoted(start, start + len(prose.visible[start:end].rstrip()), is_labelled=True)


def quote_cells(text: str, blocks: list[Block]) -> dict[int, list[Extent]]:
    """By the start of their row, the cells of the columns that would hold the quotes if the table were a CSV file."""
    headers = {row.header for row in blocks if row.header}
    columns = {header: _quote_columns(text, header) for header in headers}
    rows = [(row, columns[row.header]) for row in blocks if row.header]
    return {row.start: list(compress(cells(text, row.start, row.end), quoted)) for row, quoted in rows if any(quoted)}


def _quote_columns(text: str, header: Extent) -> list[bool]:
    names = (field_key(text[start:end].strip(" *_")[:80]) for start, end in cells(text, *header))
    return [bool(quote_keys([(name, name)]).plain) for name in names]
