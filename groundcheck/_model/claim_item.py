"""A claim as an answer makes it, and as reports give it. `claim.py` has what the rules say in between."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from .citation import Extent
from .claim import ClaimStatus, ParticularKind
from .finding import Item
from .judge import Opinion

if TYPE_CHECKING:
    from .draft import Marker


class ClaimText(NamedTuple):
    """A sentence, a table row or a record's `claim`, as plain text."""

    text: str
    own_words: str  # `text` with spaces for quotations, code and names of sources, which hold no particulars
    markers: "tuple[Marker, ...]" = ()  # that cite a source for it
    span: Extent | None = None  # in the draft
    offsets: Sequence[int] = ()  # in the draft, of each character
    has_quotation: bool = False

    def span_of(self, start: int, end: int) -> Extent | None:
        """Where `text[start:end]` is in the draft."""
        return (self.offsets[start], self.offsets[end - 1] + 1) if self.offsets and start < end else None


@dataclass(frozen=True, slots=True)
class Lacking:
    """A particular that the claim's passages do not have. `text` is `claim[start:end]`."""

    kind: ParticularKind
    text: str
    page_says: str | None  # what a passage has in its place
    start: int
    end: int
    correction: str | None = None  # what can be written in place of `text`, unless that takes rewording
    page_span: Extent | None = field(default=None, repr=False)  # of `page_says`, if it is in the first passage
    span: Extent | None = field(default=None, repr=False)  # in the draft


@dataclass(frozen=True, slots=True)
class ClaimPassage:
    """A sentence or a row of a source. `text` is `page.text[start:end]`."""

    text: str
    url: str | None
    source_id: str | None
    start: int
    end: int
    page: int | None = None  # of a PDF, from 1
    part: str | None = None
    passage_url: str | None = None  # opens the page there


@dataclass(frozen=True, slots=True, kw_only=True)
class Claim(Item):
    """The verdict on one cited sentence."""

    kind: ClassVar[str] = "claim"

    id: object  # the record's own, or else `c` and its number among the claims
    claim: str
    claim_status: ClaimStatus
    lacking: tuple[Lacking, ...] = ()  # those that a passage contradicts first
    passages: tuple[ClaimPassage, ...] = ()  # at most three, best first
    citation_ids: tuple[str, ...] = ()
    judge: Opinion | None = None  # None if no judge was asked
