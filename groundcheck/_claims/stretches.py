"""Cuts a page into the stretches that a claim can rest on: sentences and table rows."""

from collections.abc import Iterator
from typing import NamedTuple

from .._model import rules
from .._model.document import Document
from .._text.patterns import pattern
from .._text.sentences import sentence_spans
from .tables import Row, rows_of

_MAX_LENGTH = 800
# A quote may drop these, but they are the page's own words.
_KEPT = (rules.NOSCRIPT, rules.SCREEN_READER, rules.LINE_END_HYPHEN, rules.DETACHED_ACCENT, rules.DRAWN_SIGN)
_VISIBLE = pattern(r"[^\n]")
_ADDRESS = pattern(r"https?://[^\s<>\"|]++")
# The space between two lines that have text. It opens with a class of characters, which `re` finds quickly.
_LINE_BREAK = pattern(r"(?s)\s(?<=\S.)(?>(?<=\n)|[^\S\n]*+\n)[^\S\n]*+(?=(\S))")
_ITEM = pattern(r"[-*+•#>|]+\s|\d{1,2}[.)]\s")
_WRAPPED_SHARE = 0.25
_FULL_LINE, _WIDEST_LINE = 40, 130
_FULL_LINE_AND_NEXT_LETTER = pattern(rf"\n(.{{{_FULL_LINE},}}+)(?=\n[^\S\n]*+(.?))")


class Stretch(NamedTuple):
    start: int
    end: int
    row: Row | None = None


def readable_text(document: Document) -> str:
    """The page's text with spaces for hidden text, footnote markers, addresses and the like. Offsets stay."""
    text, pieces, position = document.text, [], 0
    for span in document.spans:
        if span.optional and span.end > position and span.rule not in _KEPT:
            start = max(position, span.start)
            pieces += [text[position:start], _VISIBLE.sub(" ", text[start : span.end])]
            position = span.end
    return _ADDRESS.sub(lambda address: " " * len(address[0]), "".join([*pieces, text[position:]]))


def stretches_of(document: Document, text: str) -> Iterator[Stretch]:
    """In order. `text` is the document's `readable_text`."""
    is_wrapped = document.kind == "pdf" or _is_wrapped(text)
    position = 0
    for row in rows_of(text, document.tables(len(text)), layout=document.text):
        if text[position : row.start].strip():
            yield from _sentences(text, position, row.start, is_wrapped)
        yield Stretch(row.start, row.end, row)
        position = row.end
    yield from _sentences(text, position, len(text), is_wrapped)


def _is_wrapped(text: str) -> bool:
    """Whether lines were broken at a fixed width: many full ones end in the middle of a sentence."""
    full = _FULL_LINE_AND_NEXT_LETTER.findall(f"\n{text}")
    broken = sum(len(line) <= _WIDEST_LINE and following.islower() for line, following in full)
    return broken > _WRAPPED_SHARE * len(full)


def _sentences(text: str, start: int, end: int, is_wrapped: bool) -> Iterator[Stretch]:
    for block_start, block_end in _blocks(text, start, end, is_wrapped):
        for first, last in sentence_spans(text[block_start:block_end]):
            first, last = block_start + first, block_start + last
            while last - first > _MAX_LENGTH:
                space = text.rfind(" ", first + _MAX_LENGTH // 2, first + _MAX_LENGTH)
                cut = space + 1 if space > 0 else first + _MAX_LENGTH
                yield Stretch(first, cut)
                first = cut
            yield Stretch(first, last)


def _blocks(text: str, start: int, end: int, is_wrapped: bool) -> Iterator[tuple[int, int]]:
    """Parts the text at each line break that ends a heading or an item, and not merely a full line."""
    line_start = start
    for line_break in _LINE_BREAK.finditer(text, start, end):
        is_full = is_wrapped and line_break.start() - line_start >= _FULL_LINE and text[line_start] != "#"
        goes_on = line_break[1].islower() and (is_wrapped or text[line_break.start() - 1] == ",")
        line_start = line_break.end()
        if _ITEM.match(text, line_start) or not (is_full or goes_on):
            yield start, line_break.start()
            start = line_start
    yield start, end
