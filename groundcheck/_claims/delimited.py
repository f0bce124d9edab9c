"""The cells of a page that is CSV. The `csv` module will not do, since a passage needs their offsets."""

from collections.abc import Iterator
from itertools import islice

from .._text.patterns import pattern

Range = tuple[int, int]

_CELL_BY_DELIMITER = {
    delimiter: pattern(rf' *+((?:"[^"]*+")++ *+|[^{delimiter}\n]*+)(?:({delimiter})|(?s:.?))') for delimiter in "\t;,"
}
_SAMPLE, _SAMPLE_LINES = 20_000, 12
_MAX_TITLE_LINES = 5
_LONGEST_HEAD = 80


def delimited_lines(text: str) -> Iterator[list[Range]]:
    """The cells of each line from the heads on, the empty ones too. Nothing if the text does not open like CSV."""
    for delimiter in _CELL_BY_DELIMITER:
        sample = list(islice(_lines(text[:_SAMPLE], delimiter), _SAMPLE_LINES))
        for skipped in range(_MAX_TITLE_LINES + 1):
            if _is_a_table(text, sample[skipped:], after_a_title=skipped > 0):
                return islice(_lines(text, delimiter), skipped, None)
    return iter(())


def _is_a_table(text: str, lines: list[list[Range]], *, after_a_title: bool) -> bool:
    if len(lines) < 2 or len(lines[0]) < 2 or any(len(line) != len(lines[0]) for line in lines):
        return False
    heads = [text[start:end] for start, end in lines[0]]
    if not all(heads[1:-1]) or sum(map(bool, heads)) < 2:
        return False  # a title, padded to the table's width
    is_prose = any(len(head) > _LONGEST_HEAD or head.endswith((".", "!", "?", "。")) for head in heads)
    # Two lines of prose may have as many commas, but those are followed by spaces.
    is_spaced = text[lines[0][1][0] - 1] == " "
    return not is_prose and (not is_spaced or (len(lines) > 3 and not after_a_title))


def _lines(text: str, delimiter: str) -> Iterator[list[Range]]:
    cells: list[Range] = []
    for cell in _CELL_BY_DELIMITER[delimiter].finditer(text):
        cells.append(cell.span(1))
        if not cell[2]:
            if any(start < end for start, end in cells):
                yield cells
            cells = []
