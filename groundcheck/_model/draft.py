"""An answer's text, read once. Every part is located by offsets in `Draft.text`, half-open and in code points."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from .citation import Citation, Extent, Tie
from .inputs import Place

if TYPE_CHECKING:
    from .claim_item import ClaimText
    from .origins import Origins

MAX_NESTING = 100  # a list takes two levels; the parser would drop what lies deeper, silently

# The filler in a draft's `plain`, `masked` and `visible` copies of its text.
OPAQUE = "\ufffc"  # stands for words that are not searched: code, a bare URL
SYNTAX = "\u2063"  # stands for what a reader does not see: a tag, a link's destination
CITED = "\u2064"  # stands for a marker, or a link that is set apart from the sentence
HIDDEN = SYNTAX + CITED


class Block(NamedTuple):
    """A paragraph, heading or table row: whole lines, so a list item's bullet or number is in it."""

    start: int
    end: int
    heading: int = 0  # its level
    row: bool = False
    item: int | None = None  # where the innermost list item starts, or its outermost blockquote's
    depth: int = 0  # in lists
    blockquote: Extent | None = None  # the outermost
    header: Extent | None = None  # of a row in a table's body: the table's first row

    @property
    def scope(self) -> int:
        """The same for all blocks whose citations are near each other."""
        return self.start if self.item is None or self.row else self.item


class MarkerKind(StrEnum):
    LINK = "link"  # `[words](url)`, a bare URL, a DOI
    KEYED = "keyed"  # `[1]`, `(Lee, 2020)`: it names its sources by key
    ANNOTATION = "annotation"  # a provider gives it beside the text, so it has no width
    DOUBTFUL = "doubtful"  # shaped like a marker, but nothing shows that it is one: `[TODO]`
    IN_CODE = "in_code"  # shaped like a marker, in code or a comment


class Key(NamedTuple):
    """One name in a marker: `[1, 2]` has two."""

    name: str
    written: str  # what stands for it if the marker is written again
    target: Citation | None = None  # None where the answer gives no reason to take it for a citation
    by_author: bool = False  # an author and a year


@dataclass(frozen=True, slots=True, eq=False)
class Marker:
    """A place where the answer cites something. Each equals only itself."""

    start: int
    end: int
    kind: MarkerKind
    targets: tuple[Citation, ...] = ()  # what it cites, without quote or place
    keys: tuple[Key, ...] = ()
    inside: Extent | None = None  # its keys without the brackets, or the words of a link that are part of the sentence
    covers: Extent | None = None  # the text that a provider says an annotation backs
    words: Extent | None = None  # what of it is also words of the sentence: a link's text, `Lee (2020)`, `§4.2`

    @property
    def dangles(self) -> bool:
        return all(target.dangling for target in self.targets)

    @property
    def is_unlisted_author(self) -> bool:
        return bool(self.keys) and all(key.by_author for key in self.keys) and self.dangles


class Quotation(NamedTuple):
    """Quoted words, without their quotation marks."""

    start: int
    end: int
    text: str  # as it is checked: no escapes, link destinations or markers
    markers: tuple[Marker, ...]  # those that may be its source; none if it is uncited
    tie: Tie
    is_blockquote: bool = False  # as against words in quotation marks
    parts: tuple["Quotation", ...] = ()  # where paragraph breaks, markers or a "she says" divide it
    other_reading: str | None = None  # of `text`, where the answer leaves open whether a comma or number is the page's


@dataclass(slots=True)  # not frozen, since it takes in its neighbours while it is found
class Sentence:
    """A sentence, without its bullet. A quotation that stands alone is part of its lead-in or attribution."""

    start: int
    end: int
    markers: list[Marker] = field(default_factory=list)
    quotations: list[Quotation] = field(default_factory=list)  # of a divided one, the parts
    label_end: int | None = None  # where a marker opens it as a label: the end of the text under that label


class ReferenceEntry(NamedTuple):
    """One entry of a reference list."""

    start: int
    end: int
    body: Extent  # without its key
    keys: tuple[str, ...]
    urls: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Layout:
    """A text and its blocks.

    `plain`, `masked` and a draft's `visible` are copies of the text with more and more of it overwritten by filler.
    They keep its length and its line ends, so an offset means the same in all four.
    """

    text: str
    plain: str  # without front matter, a fence around the whole, and the `>` of blockquotes
    masked: str  # without code and comments as well
    blocks: Sequence[Block]
    line_starts: Sequence[int]
    left_out: tuple[Extent, ...]  # what no reader is shown: front matter, a fence around the whole, comments
    html_code: tuple[Extent, ...]  # `<code>`, `<pre>`, `<script>` and `<style>`, whose contents are not Markdown
    indented_code: bool  # False for plain text, where an indented line is prose


@dataclass(frozen=True, eq=False, repr=False)
class Draft(Layout):
    """The text and what stands in it, each in the order of the text."""

    visible: str  # `masked` without link syntax, URLs and markers: the writer's own words
    markers: tuple[Marker, ...]
    quotations: tuple[Quotation, ...]
    entries: tuple[ReferenceEntry, ...]
    place: Place  # of the whole text
    find_sentences: Callable[["Draft"], tuple[Sentence, ...]]
    find_statements: Callable[["Draft"], "tuple[ClaimText, ...]"]
    origins: "Origins | None"  # where `text` is not the user's file, but Markdown that was made from it

    @cached_property
    def sentences(self) -> tuple[Sentence, ...]:
        """Found on first use, since checking links and quotations needs none."""
        return self.find_sentences(self)

    @cached_property
    def statements(self) -> "tuple[ClaimText, ...]":
        """What its sentences and rows state, found on first use. Those with markers are claims."""
        return self.find_statements(self)

    def is_in_entry(self, start: int, end: int) -> bool:
        """Whether some of the span lies in a reference entry."""
        index = bisect_right(self.entries, end - 1, key=lambda entry: entry.start)
        return index > 0 and start < self.entries[index - 1].end

    def place_of(self, offset: int) -> Place:
        """Where an offset is in the user's file. Text from a JSON record has that record's place throughout."""
        if self.origins:
            return self.origins.place_of(offset)
        if self.place.line:
            return self.place
        line = bisect_right(self.line_starts, offset)
        return Place(self.place.file, line, offset - self.line_starts[line - 1] + 1)
