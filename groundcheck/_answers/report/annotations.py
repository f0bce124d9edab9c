"""Citations that a provider gives beside the text, and how they join those that are written in it."""

from typing import NamedTuple

from ..._model.citation import MAX_COMPARED_SOURCES, Citation
from ..._model.draft import Marker, MarkerKind
from ..._model.urls import page_url
from .authors import Definition
from .keys import Keys
from .offsets import MarkerIndex


class Annotation(NamedTuple):
    """A citation that a provider gives beside the text."""

    target: Citation
    excerpts: tuple[Citation, ...] = ()  # the target again, with each piece of source text that is cited
    start: int | None = None
    end: int | None = None
    number: str | int | None = None  # the `[n]` that stands for it in the text


def place_annotation(note: Annotation, text: str, keys: Keys) -> Marker:
    """A marker of no width at the end of the words that it backs, or past the text if it has no offsets."""
    end = len(text) + 1
    if note.end is not None and 0 < note.end <= len(text):
        end = note.end
        while end > 1 and text[end - 1].isspace():
            end -= 1
    covers = (min(note.start, end), end) if note.start is not None and end <= len(text) else None
    marker = Marker(end, end, MarkerKind.ANNOTATION, (note.target,), covers=covers)
    if note.number is not None:
        # Below the text, so that a list which the model wrote out itself comes first.
        keys.define(str(note.number), Definition(len(text), note.target, marker))
    return marker


def repeated_links(notes: list[tuple[Annotation, Marker]], written: MarkerIndex) -> set[Marker]:
    """The annotations that only repeat a link of the text."""
    everywhere = {page_of(target) for marker in written.all for target in marker.targets} if notes else set()
    return {
        marker
        for note, marker in notes
        if note.target.url and page_of(note.target) in (_pages_in_span(note, written) if note.end else everywhere)
    }


def _pages_in_span(note: Annotation, written: MarkerIndex) -> set[str | None]:
    if note.start is None or note.end is None:
        return set()
    near = written.around(note.end, before=MAX_COMPARED_SOURCES)
    return {page_of(target) for link in near if link.end > note.start for target in link.targets}


def page_of(target: Citation) -> str | None:
    """The same for all URLs of one page."""
    return target.url and (page_url(target.url) or target.url)
