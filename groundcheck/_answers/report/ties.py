"""Which citations each quotation belongs to."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from .blockquotes import blockquote_quotations, is_attribution
from .blocks import Block
from .mentions import Mention, Mentions, Span
from .prose import Prose, Quotation
from .quotations import is_long_enough, marked_spans

MAX_NEARBY = 12  # citations on either side that are tried for a quotation with none of its own
LONGEST_TITLE = 25  # words; in a reference entry, only a longer span or a labelled one is a quotation

_QUOTE_LABEL = re.compile(r"(?:quote|quotation|excerpt)\W{1,8}\Z", re.IGNORECASE)
_SENTENCE_END = re.compile(r"[a-z\u2063)\"”]{2}[.!?]\u2063*+\s++(?=[A-Z])|。")
_SOURCE_ITEM = re.compile(r"\W*(?:source|url|link|citation)", re.IGNORECASE)


class Ties:
    def __init__(self, prose: Prose, blocks: list[Block], entries: list[Span]) -> None:
        self._prose = prose
        self._blocks = blocks
        self._entries = entries
        scopes: dict[int, list[Mention]] = {}
        for block in blocks:
            scopes.setdefault(block.scope, []).extend(self._cited_in(block))
        self._scopes = {scope: Mentions(mentions) for scope, mentions in scopes.items() if mentions}

    def quotations(self) -> Iterator[Quotation]:
        index = 0
        for blockquote, group in groupby(self._blocks, key=lambda block: block.blockquote):
            blocks = list(group)
            if blockquote:
                yield from self._in_blockquote(blockquote, index, index + len(blocks) - 1)
            else:
                for position in range(index, index + len(blocks)):
                    yield from self._in_block(position)
            index += len(blocks)

    def _cited_in(self, block: Block) -> list[Mention]:
        return self._prose.mentions.within(block.start, block.end)

    def _in_block(self, index: int) -> Iterator[Quotation]:
        prose, block = self._prose, self._blocks[index]
        for start, end in marked_spans(prose.visible, block.start, block.end, cells=block.row):
            own_end, closing = prose.peel(start, end)
            if not is_long_enough(prose.visible[start:own_end].replace("\ufffc", "x")):
                continue
            quotation = Quotation(start, own_end)
            if not self._in_entry(start):
                after = self._link_around(start, end) or prose.right_after(end + 1, block.end)
                if not after and not closing and not any(map(str.isalnum, prose.visible[end : block.end][:200])):
                    after = self._attribution_below(index)
                quotation.direct = closing + after
                # A footnote of the quoted page, copied with its words.
                if after and not all(mention.dangles for mention in after):
                    quotation.direct = [mention for mention in closing if not _disown(mention)] + after
            elif self._is_title(start, end):
                continue
            yield self._finished(quotation, block)

    def _in_entry(self, offset: int) -> bool:
        index = bisect_right(self._entries, offset, key=lambda entry: entry[0])
        return index > 0 and offset < self._entries[index - 1][1]

    def _is_title(self, start: int, end: int) -> bool:
        visible = self._prose.visible
        labelled = _QUOTE_LABEL.search(visible, max(0, start - 20), start)
        return not labelled and len(visible[start:end].split()) <= LONGEST_TITLE

    def _link_around(self, start: int, end: int) -> list[Mention]:
        """The link whose text is the quotation, with the marks inside it or outside."""
        mentions, visible = self._prose.mentions, self._prose.visible
        index = mentions.index(start)
        for link in mentions.all[max(0, index - 1) : index + 1]:
            if link.words and abs(link.words[0] - start) < 8 and abs(link.words[1] - end) < _reach(link):
                (a, b), (c, d) = sorted((link.words[0], start)), sorted((link.words[1], end))
                if not any(map(str.isalnum, visible[a:b] + visible[c:d])):
                    return [link]
        return []

    def _attribution_below(self, index: int) -> list[Mention]:
        block, below = self._blocks[index], self._blocks[index + 1 : index + 2]
        if not below or block.row or below[0].row or below[0].heading or below[0].blockquote:
            return []
        span = below[0].start, below[0].end
        if self._in_entry(span[1] - 1) or not is_attribution(self._prose, span):
            return []
        # An item of a list is an attribution when it says so, or when it is nested and holds only a citation.
        if below[0].item == below[0].start and not _SOURCE_ITEM.match(self._prose.visible, *span):
            nested = below[0].depth > block.depth and (block.item is not None or block.blockquote)
            if not nested or (self._prose.has_words(span) and not block.blockquote):
                return []
        return self._cited_in(below[0])

    def _in_blockquote(self, span: Span, first: int, last: int) -> Iterator[Quotation]:
        below = self._attribution_below(last)[:MAX_NEARBY]
        lead_in, near = self._lead_in(first)
        for quotation in blockquote_quotations(self._prose, span):
            if self._prose.has_words((quotation.start, quotation.end)) or self._link_around(*span):
                around = self._link_around(quotation.start, quotation.end)
                if any(not mention.dangles for mention in quotation.direct[1:]):
                    quotation.direct = [m for m in quotation.direct if m.start > quotation.end or not _disown(m)]
                quotation.direct = quotation.direct or around or below or lead_in
                quotation.loose = near
                yield self._finished(quotation, self._blocks[first])
            elif around := self._link_around(quotation.start, quotation.end):
                quotation.direct = around
                if is_long_enough(self._prose.visible[quotation.start : quotation.end]):
                    yield self._finished(quotation, self._blocks[first])

    def _lead_in(self, index: int) -> tuple[list[Mention], list[Mention]]:
        """The citations in the last sentence above a blockquote, and all of that paragraph's."""
        above = self._blocks[index - 1]
        if index == 0 or above.blockquote or above.row:
            return [], []
        cited = self._cited_in(above)[-MAX_NEARBY:]
        stops = _SENTENCE_END.finditer(self._prose.visible, above.start, above.end)
        sentence = max((stop.end() for stop in stops if stop.end() < above.end - 8), default=above.start)
        introduces = self._prose.visible[above.start : above.end].rstrip(" *_\u2063").endswith((":", "："))
        return [mention for mention in cited if introduces or mention.start >= sentence], cited[::-1]

    def _finished(self, quotation: Quotation, block: Block) -> Quotation:
        inside = self._prose.mentions.within(quotation.start, quotation.end)
        if quotation.direct and not all(mention.dangles for mention in quotation.direct):
            for mention in inside:
                _disown(mention, glued=self._is_index(mention, quotation))
        markers = [mention for mention in inside if mention.targets and not mention.words]
        quotation.text = self._prose.words(quotation.start, quotation.end, markers)
        if not quotation.direct:
            quotation.loose = inside[:MAX_NEARBY] + self._nearby(quotation, block) + quotation.loose
        return quotation

    def _is_index(self, mention: Mention, quotation: Quotation) -> bool:
        """`rows[1]` in the middle of a quotation is the page's."""
        return mention.end < quotation.end and self._prose.text[mention.start - 1].isalnum()

    def _nearby(self, quotation: Quotation, block: Block) -> list[Mention]:
        """Those that follow come first: a sentence's citation mostly stands at its end."""
        scope = self._scopes.get(block.scope)
        if scope is None:
            return []
        before, after = scope.index(quotation.start), scope.index(quotation.end)
        return scope.all[after : after + MAX_NEARBY] + scope.all[max(0, before - MAX_NEARBY) : before][::-1]


def _reach(link: Mention) -> int:
    return link.end - link.words[1] + 8 if link.words else 0


def _disown(mention: Mention, *, glued: bool = False) -> bool:
    """Makes a marker inside a cited quotation part of the quoted words, if it leads nowhere or is `glued` to one."""
    marker = mention.targets[0].marker if mention.targets and not mention.words else None
    if marker and marker.startswith(("[", "\\[")) and (glued or mention.dangles):
        mention.targets = ()
    return not mention.targets
