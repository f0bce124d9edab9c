"""The quotations of a context: spans in quotation marks, and blockquotes."""

import re
from collections.abc import Iterator

from .._answers import Layout, find_quotations, is_long_enough
from .scan import Marker
from .sentences import MARK, Span, with_marks

_BETWEEN_MARKERS = re.compile(rf"[^\s{MARK}.,;][^{MARK}]*")
_ATTRIBUTION = re.compile(r"(?:\n *+|(?<=[.!?]) )(?:[—–]|--)")


def quotations_in(layout: Layout, markers: list[Marker]) -> Iterator[Span]:
    """In order, and never overlapping."""
    marked = with_marks(layout.masked, markers)
    for block in layout.blocks:
        spans = find_quotations(layout.masked[block.start : block.end])
        if block.blockquote and not spans and block.item is None:
            spans = list(_unmarked(marked[block.start : block.end]))
        yield from ((block.start + start, block.start + end) for start, end in spans)


def _unmarked(blockquote: str) -> Iterator[Span]:
    for match in _BETWEEN_MARKERS.finditer(_ATTRIBUTION.split(blockquote, maxsplit=1)[0]):
        if is_long_enough(words := match[0].rstrip()):
            yield match.start(), match.start() + len(words)
