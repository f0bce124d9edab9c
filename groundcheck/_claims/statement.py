"""A sentence or a row, read for comparing: its terms in order, and its figures and dates among them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

from .._model.claim import ParticularKind
from .._text.numbers import Date, Figure, NumberForm, number_keys, numbers_in
from .._text.numbers.numerals import numerals_in
from .._text.numbers.units import PERCENT
from .._text.patterns import pattern
from .tables import Cell, Row, Scale, stated_scale
from .terms import Term, keys_in, terms_in

Run = tuple[int, int]  # of a statement's terms, as a slice

_IN_BRACKETS = pattern(r"[$€£¥]?\s*\([$€£¥]?[\d,. ]+%?\)?")
_PERCENT_NEXT = pattern(r"\s*%")


class Mention(NamedTuple):
    """A figure or a date where it stands."""

    number: Figure | Date
    cell: Cell | None = None  # if it stands in a table, and is no head
    scale: Scale | None = None  # that its table states
    run: Run = (0, 0)

    @property
    def kind(self) -> ParticularKind:
        if isinstance(self.number, Date) or self.number.form in (NumberForm.YEAR, NumberForm.DECADE):
            return "date"
        return "name" if self.number.form is NumberForm.LABEL else "figure"

    @property
    def key(self) -> str:
        """That of its likeliest reading."""
        return next(iter(number_keys(self.number)), "#")


class Statement:
    """Its parts are worked out when a claim comes near, as it never does to most of a page."""

    def __init__(self, text: str, language: str, numbers: list[Mention], of_heads: Iterable[str] = ()) -> None:
        self.text = text
        self._language = language
        self._numbers = numbers
        self._of_heads = of_heads

    def find_keys(self) -> frozenset[str]:
        """All that it can be found by: its words, its numbers, and a row's heads."""
        of_numbers = [number_keys(each.number) for each in self._numbers]
        return keys_in(self.text, self._language).union(self._of_heads, *of_numbers)

    keys = cached_property(find_keys)  # the index calls the method, since keeping all keys would take much memory

    @cached_property
    def terms(self) -> list[Term]:
        """A whole figure or date is one."""
        terms, position = list(terms_in(self.text, self._language)), 0
        for mention in self._numbers:
            start, end = mention.number.start, mention.number.end
            position = bisect_right(terms, start, position, key=lambda term: term.end)
            after = bisect_left(terms, end, position, key=lambda term: term.start)
            terms[position:after] = [Term(mention.key, start, end)]
        return terms

    @cached_property
    def mentions(self) -> list[Mention]:
        positions = [bisect_right(self.terms, each.number.start, key=lambda term: term.end) for each in self._numbers]
        return [each._replace(run=(at, at + 1)) for each, at in zip(self._numbers, positions, strict=True)]

    @property
    def words(self) -> frozenset[str]:
        """The keys of the terms that are no numbers."""
        return frozenset(term.key for term in self.terms if not term.key.startswith("#"))

    def written(self, part: Term | Figure | Date) -> str:
        return self.text[part.start : part.end]

    def keys_around(self, run: Run, reach: int) -> tuple[list[str], list[str]]:
        """The terms before a run and those after it, nearest first."""
        before, after = self.terms[max(0, run[0] - reach) : run[0]], self.terms[run[1] : run[1] + reach]
        return [term.key for term in reversed(before)], [term.key for term in after]


def figures_among(mentions: Iterable[Mention]) -> list[Figure]:
    return [each.number for each in mentions if isinstance(each.number, Figure)]


def read_statement(text: str, language: str) -> Statement:
    return Statement(text, language, [Mention(number) for number in numbers_in(text, language)])


@lru_cache(maxsize=1024)
def head_keys(head: str, language: str) -> frozenset[str]:
    return read_statement(head, language).keys


def read_row(page: str, row: Row, language: str) -> Statement:
    """Each cell is read alone, so that neighbours do not run together. Offsets count from the row's start."""
    mentions = [mention for cell in row.cells for mention in _cell_mentions(page, row, cell, language)]
    return Statement(page[row.start : row.end], language, mentions, head_keys(row.heads, language))


def row_keys(page: str, row: Row, language: str) -> frozenset[str]:
    """The keys of `read_row`'s statement. Only a scale or brackets change a value, so most rows need not be read."""
    text = page[row.start : row.end]
    if row.scale or "(" in text or any(map(stated_scale, row.cell_heads)):
        return read_row(page, row, language).find_keys()
    of_cells = [_keys_as_written(page[start:end], language) for start, end in row.spans]
    return keys_in(text, language).union(head_keys(row.heads, language), *of_cells)


@lru_cache(maxsize=16_384)
def _keys_as_written(cell: str, language: str) -> list[str]:
    read = numerals_in if cell.replace(",", "").replace(".", "", 1).isdecimal() else numbers_in  # most are bare
    return [key for number in read(cell, language) for key in number_keys(number)]


def _cell_mentions(page: str, row: Row, cell: Cell, language: str) -> Iterator[Mention]:
    shift = cell.start - row.start
    for in_cell in numbers_in(page[cell.start : cell.end], language):
        number = in_cell._replace(start=in_cell.start + shift, end=in_cell.end + shift)
        if row.is_head or (cell[:2] == row.spans[0] and not cell.head):
            yield Mention(number)
        elif isinstance(number, Date):
            yield Mention(number, cell)
        else:
            yield _as_its_table_means_it(page, row, cell, number)


def _as_its_table_means_it(page: str, row: Row, cell: Cell, figure: Figure) -> Mention:
    first_cell = page[slice(*row.spans[0])]
    heads = cell.head + first_cell if any(map(str.isalpha, first_cell)) else cell.head
    if figure.is_bare and ("%" in heads or _PERCENT_NEXT.match(page, cell.end)):
        figure = figure._replace(unit=PERCENT)
    if _IN_BRACKETS.fullmatch(page, cell.start, cell.end):
        figure = figure.times(-1)  # as accountants write a loss
    scale = stated_scale(cell.head) or row.scale
    if not scale or figure.scale != 1 or figure.unit:
        return Mention(figure, cell)
    # Captions make exceptions, as for amounts per share, so the number as written counts too.
    scaled = figure.times(scale.factor)
    return Mention(scaled._replace(values=scaled.values + figure.values, form=NumberForm.AMOUNT), cell, scale)
