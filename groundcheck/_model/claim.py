"""What the rules say about a cited sentence."""

from enum import StrEnum
from typing import Literal, NamedTuple

from .match import Passage

ParticularKind = Literal["figure", "date", "name", "quotation", "negation"]


class ClaimStatus(StrEnum):
    LOCATED = "located"  # the passages are found; whether they support it is not known
    UNCONFIRMED = "unconfirmed"
    MISSTATED = "misstated"
    UNCHECKED = "unchecked"


class Particular(NamedTuple):
    """A part of a claim that a page must have too. `text` is `claim[start:end]`.

    The other fields are set only where a passage says otherwise.
    """

    kind: ParticularKind
    text: str
    start: int
    end: int
    page_says: str | None = None  # `page.text[page_start:page_end]`
    page_start: int | None = None
    page_end: int | None = None
    source: int | None = None  # which of the claim's sources, from 0
    correction: str | None = None  # what can be written in place of `text`; None if that takes rewording

    def uncontradicted(self) -> "Particular":
        """The same, without what a passage says in its place."""
        return Particular(self.kind, self.text, self.start, self.end)


class SourcePassage(NamedTuple):
    source: int  # which of the claim's sources, from 0
    passage: Passage


class ClaimVerdict(NamedTuple):
    """What a claim's sources, taken together, have of it."""

    status: ClaimStatus
    lacking: tuple[Particular, ...] = ()  # those that a passage contradicts first, then in the claim's order
    passages: tuple[SourcePassage, ...] = ()  # at most three, best first
    translated: bool = False  # not located, and a source is in another language, which excuses that

    @property
    def lacks_figure(self) -> bool:
        """Whether a figure or a date is lacking."""
        return any(particular.kind in ("figure", "date") for particular in self.lacking)
