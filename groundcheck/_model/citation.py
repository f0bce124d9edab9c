"""Answers, as the citations in them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import TYPE_CHECKING, Protocol

from .inputs import NOWHERE, Place
from .statuses import LinkStatus

if TYPE_CHECKING:
    from .draft import Draft
    from .reference import Reference

Extent = tuple[int, int]  # half-open offsets in a draft's text

# `misattributed` is sought only within these; larger answers stream.
MAX_COMPARED_SOURCES = 50
MAX_COMPARED_CITATIONS = 1_000


class Tie(StrEnum):
    """How firmly the answer ties a quote to its source, which decides what a miss means."""

    DIRECT = "direct"
    LOOSE = "loose"  # the citation stands elsewhere in the paragraph
    TITLE_OR_EXAMPLE = "title_or_example"  # the sentence presents the words as a title, a term or an example
    LOOSE_TITLE_OR_EXAMPLE = "loose_title_or_example"  # both of those
    PROVIDER_EXCERPT = "provider_excerpt"  # the provider copied it from the page as it was then


@dataclass(slots=True, unsafe_hash=True)  # never changed, but not frozen, which would slow a million-line file
class Citation:
    """One source and at most one quote. It has a `url`, a `source_id`, or is `dangling`."""

    url: str | None = None  # as written, without the spaces around it
    source_id: str | None = None
    quote: str | None = None
    id: object = None  # the caller's own JSON value, handed back unchanged
    marker: str | None = None  # exactly as written
    place: Place = NOWHERE
    tie: Tie = Tie.DIRECT
    dangling: LinkStatus | None = None  # ORPHANED or UNRESOLVED, where the answer alone shows it
    # Citations of one answer with the same number compete for one quotation: the best result keeps it.
    quotation: int | None = None
    # For one that loses its quotation: where its marker stands, or None if another citation reports that marker.
    marker_place: Place | None = None
    # In the answer's draft. None for a record, and for what a provider gives no place in the text.
    marker_span: Extent | None = field(default=None, compare=False)
    quote_span: Extent | None = field(default=None, compare=False)
    title: str | None = field(default=None, compare=False)  # what a provider calls the page
    claim: str | None = None  # a record's own. A report's claims are in its draft
    entry_start: int | None = None  # in the draft, of the reference entry without a URL that its marker leads to
    reference: "Reference | None" = field(default=None, compare=False)  # the work that it cites, under `references`

    @property
    def source(self) -> str:
        """What reports and baselines call its source."""
        return self.url or self.source_id or self.marker or ""


@dataclass(frozen=True, slots=True)
class Answer:
    """A report, a provider's response, or a run of records."""

    citations: tuple[Citation, ...]
    id: str | None = None
    place: Place = NOWHERE
    uncited_quotations: int = 0
    whole: bool = True  # False for each slice of a run of records too long to hold
    embedded: tuple[Mapping[str, object], ...] = ()  # source records inside a response, under `trust_embedded`
    draft: "Draft | None" = field(default=None, compare=False, repr=False)  # None for bare records
    references: "tuple[Reference, ...]" = ()  # read only under `references`
    unread: str = ""  # why some or all of it could not be read
    prose: tuple[str, ...] = ()  # text beside its records that cites nothing, and so has no draft


class SourceIndex(Protocol):
    """What a reader of answers may ask about the supplied sources. It is falsy when there are none."""

    def __bool__(self) -> bool: ...

    def has_id(self, source_id: str, answer_id: str | None) -> bool: ...

    def has_answer(self, answer_id: str) -> bool:
        """Whether some source belongs to this answer alone."""

    def ids(self, answer_id: str | None) -> Sequence[str]: ...

    def document(self, answer_id: str | None, id: str | None, title: str | None, index: int | None) -> str | None:
        """A key that works as `Citation.source_id`: found by id, then title, then position (from 0)."""
