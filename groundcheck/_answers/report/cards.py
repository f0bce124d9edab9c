"""Quotations that are set out as fields, one a line: `Quote: …`, `Page: 4`, `Source: …`."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._model.citation import Extent
from ..._model.draft import Marker
from ..._text.patterns import pattern
from .labels import LABELLED
from .prose import MAX_NEARBY, Prose
from .quotations import OPENING_MARKS

_LEAD = r"[\s*_+•-]*+(?:\d{1,3}[.)] )?[\s*_]*+"
_FIELD = pattern(r"^[ \t*_+•-]*+(?:\d{1,3}[.)] [*_]*+)?(?P<label>[^\W\d][\w /]{0,24}+)[*_]*+[:：]", re.MULTILINE)
_SOURCE_FIELD = pattern(r"source|url|link|citation|reference|来源|出处", re.IGNORECASE)
OPENS_QUOTED = pattern(rf"{_LEAD}(?:[^:\n{OPENING_MARKS}]{{1,40}}:[\s*_]*+)?[{OPENING_MARKS}]")


class Card(NamedTuple):
    """One line with a quotation, among lines such as `Source: …` and `Page: 4`."""

    start: int
    end: int
    sources: list[Marker]
    source_comes_first: bool


def is_source_field(text: str, span: Extent) -> bool:
    field = _FIELD.match(text, *span)
    return bool(field and _SOURCE_FIELD.match(field["label"]))


def find_cards(prose: Prose) -> Iterator[Card]:
    """A run of such lines gives its sources first if it starts with one and ends with a quotation."""
    for run in _runs_of_fields(prose):
        comes_first = bool(run[0][1]) and not run[-1][1]
        sources: list[Marker] = []
        goes_on = False
        for span, cited in run if comes_first else reversed(run):
            if cited:
                sources = (sources + cited)[-MAX_NEARBY:] if goes_on else cited
            elif sources:
                yield Card(*span, sources, comes_first)
            goes_on = bool(cited)


def _runs_of_fields(prose: Prose) -> Iterator[list[tuple[Extent, list[Marker]]]]:
    """In each run, the lines that give a source, with their citations, and those that quote, with none."""
    text = prose.visible
    run: list[tuple[Extent, list[Marker]]] = []
    for block in prose.blocks:
        fields = () if block.blockquote else _FIELD.finditer(text, block.start, block.end)
        starts = sorted({block.start, *(field.start() for field in fields)})
        for span in zip(starts, [*starts[1:], block.end], strict=True):
            cited = prose.markers.within(*span, most=MAX_NEARBY)
            if cited and not block.blockquote and is_source_field(text, span):
                run.append((span, cited))
            elif block.blockquote or OPENS_QUOTED.match(text, *span) or LABELLED.match(text, *span):
                run.append((span, []))
            elif run and not _FIELD.match(text, *span):
                yield run
                run = []
    if run:
        yield run
