"""The sources that stand outside a quotation's own paragraph: in a lead-in, an attribution or a sibling item."""

import re
from bisect import bisect_right
from functools import cached_property

from ..._model.draft import HIDDEN, OPAQUE, Block, Marker
from ..._text.patterns import pattern
from .blockquotes import is_attribution
from .cards import OPENS_QUOTED, is_source_field
from .prose import DASH, MAX_NEARBY, Prose
from .quotations import CLOSING_MARKS
from .wording import SENTENCE_END

_LONGEST_SOURCE = 5_000  # characters, URLs included
_BULLET = pattern(r"\s*+\d{1,3}[.)] ")
# `Ann Lee, *Tides* [1]`, `Retrieved from url` or `This is from the guide [1]`
_CREDIT = pattern(
    rf"""[\s*_]*+(?:(?:[A-Z][\w.'’-]*+[ ]?){{1,4}},(?:[ ][*_"“][^\n.]{{1,80}}[*_"”])?
                   | (?:(?:Retrieved|Taken|Quoted|This[ ](?:is|comes))[ ])?[Ff]rom(?:[ ]\w++){{0,4}}
                   | Available[ ]at | See)
         [ ][*_]*+[{HIDDEN}{OPAQUE}][^\n.]*+\.?""",
    re.VERBOSE,
)
_SOURCE_ROW = pattern(r"[| *_]*+(?:source|url|link|citation|reference)s?[ *_:]*+\|", re.IGNORECASE)
_ENDS_QUOTED = pattern(rf"[{CLOSING_MARKS}][\W_]{{0,9}}(?:\([^()]*\)\W*|{DASH}[^.\n]*\.?\s*|and\s*)?\Z")


class Neighbours:
    """Each method takes a block's position among the blocks."""

    def __init__(self, prose: Prose) -> None:
        self._prose = prose
        self._blocks = prose.blocks

    def cited_in(self, block: Block) -> list[Marker]:
        """The last few."""
        last = self._prose.markers.around(block.end + 1, before=MAX_NEARBY)
        return [marker for marker in last if marker.start >= block.start]

    def is_lone(self, index: int) -> bool:
        """Whether the block is a quotation and no more."""
        text, block = self._prose.visible, self._blocks[index]
        if block.blockquote:
            return True
        opens = not block.row and OPENS_QUOTED.match(text, block.start, min(block.end, block.start + 200))
        return bool(opens and _ENDS_QUOTED.search(text, max(block.start, block.end - 100), block.end))

    def introduces(self, block: Block) -> bool:
        return self.last_sentence(block)[1].rstrip(f" *_{HIDDEN}").endswith((":", "："))

    def last_sentence(self, block: Block) -> tuple[int, str]:
        """Its start and its words."""
        text, since = self._prose.visible, max(block.start, block.end - 2_000)
        ends = (stop.end() for stop in SENTENCE_END.finditer(text, since, block.end))
        start = max((end for end in ends if end < block.end - 8), default=since)
        return start, text[start : block.end]

    def lead_in(self, block: Block) -> list[Marker]:
        """The citations that a block gives for the quotation below it: those of its last sentence."""
        cited, start = self.cited_in(block), self.last_sentence(block)[0]
        return [marker for marker in cited if marker.start >= start] or (cited if self.introduces(block) else [])

    def above(self, index: int) -> Block | None:
        """What a block hangs from: its parent item, or the text above its list, table or run of quotations."""
        position = self._parents[index]
        while position is not None and self._blocks[position].depth and not self.cited_in(self._blocks[position]):
            position = self._parents[position]
        return None if position is None else self._blocks[position]

    @cached_property
    def _parents(self) -> list[int | None]:
        parents: list[int | None] = []
        latest: list[int | None] = []  # for each depth, the last block that others may hang from
        for index, block in enumerate(self._blocks):
            del latest[block.depth + (block.item != block.start) :]
            parents.append(next((each for each in reversed(latest) if each is not None), None))
            if not block.row and not self.is_lone(index):
                latest[block.depth :] = [*[None] * (block.depth - len(latest)), index]
            # A source below a quotation is that quotation's, and leads into nothing.
            if index and self.is_lone(index - 1) and self._signs(index, self._blocks[index - 1]):
                del latest[block.depth :]
        return parents

    def attribution_below(self, index: int) -> list[Marker]:
        """The citations of the next block, if all it does is say where this block's words are from."""
        block, *following = self._blocks[index : index + 3]
        if not following or block.row or not self._is_attribution(below := following[0]):
            return []
        # An item of a list is an attribution when it says so, or when it hangs alone below the quotation.
        span = below.start, below.end
        if below.item == below.start and not is_source_field(self._prose.visible, span):
            is_nested = below.depth > block.depth and (block.item is not None or block.blockquote)
            is_alone = len(following) == 1 or following[1].depth < below.depth
            says_more = self._prose.has_words(span) and not block.blockquote
            if not is_nested or not is_alone or says_more:
                return []
        return self.cited_in(below)

    def source_further_below(self, index: int) -> list[Marker]:
        """The citations of an attribution in a sibling item, or below the block's table, list or run of quotations."""
        block = self._blocks[index]
        for position in range(index + 1, min(index + 1 + MAX_NEARBY, len(self._blocks))):
            below = self._blocks[position]
            signs = self._signs(position, block) or (below.row and _SOURCE_ROW.match(self._prose.visible, below.start))
            if signs and (cited := self.cited_in(below)):
                return cited
            is_in_run = below.row or self.is_lone(position) or (block.depth and below.depth)
            if signs and position == index + 1:
                continue  # `— Ann Lee`, which may have her source below it
            if signs or not is_in_run or (self.cited_in(below) and not below.row):
                break
        return []

    def cited_in_heading(self, index: int) -> list[Marker]:
        """The citations of the heading that the block stands under, as in a report with a section for each source."""
        position = bisect_right(self._headings, index)
        return self.cited_in(self._blocks[self._headings[position - 1]]) if position else []

    @cached_property
    def _headings(self) -> list[int]:
        return [index for index, block in enumerate(self._blocks) if block.heading]

    def only_names_a_source(self, block: Block) -> bool:
        """Whether it holds citations, and no words besides theirs."""
        lead = _BULLET.match(self._prose.visible, block.start, block.end)
        span = lead.end() if lead else block.start, block.end
        return block.end - block.start < _LONGEST_SOURCE and not self._prose.has_words(span)

    def _signs(self, index: int, quoting: Block) -> bool:
        """Whether the block is an attribution for one above it. As an item, it must be a sibling with no children."""
        block, *following = self._blocks[index : index + 2]
        if block.item is None:
            is_credit = _CREDIT.fullmatch(self._prose.visible, block.start, block.end) and self.is_lone(index - 1)
            return self._is_attribution(block) or bool(is_credit and not self._prose.entry_at(block.end - 1))
        if block.depth != quoting.depth or any(each.depth > block.depth for each in following):
            return False
        names_source = self.only_names_a_source(block) or is_source_field(self._prose.visible, (block.start, block.end))
        return names_source and not quoting.blockquote and not self._prose.entry_at(block.end - 1)

    def _is_attribution(self, block: Block) -> bool:
        if block.row or block.heading or block.blockquote or self._prose.entry_at(block.end - 1):
            return False
        return block.end - block.start < _LONGEST_SOURCE and is_attribution(self._prose, (block.start, block.end))
