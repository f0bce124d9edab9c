"""Which citations each quotation belongs to."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from .blockquotes import blockquote_quotations, is_attribution
from .blocks import Block
from .mentions import HIDDEN, OPAQUE, Mention, Mentions, Span
from .prose import Prose, Quotation
from .quotations import is_long_enough, marked_spans

MAX_NEARBY = 12  # citations on either side that are tried for a quotation with none of its own
LONGEST_TITLE = 25  # words; in a reference entry, only a longer span or a labelled one is a quotation

_LETTER = re.compile(r"[^\W_]")
_QUOTE_LABEL = re.compile(r"\b(?:quote|quotation|excerpt|says|said|(?-i:states)|writes|wrote)\W{1,8}\Z", re.IGNORECASE)
_SENTENCE_END = re.compile(rf"[a-z{HIDDEN})\"”]{{2}}[.!?][\s{HIDDEN}]++(?=[A-Z])|。")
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
            if self._in_entry(start) and self._is_title(start, end):
                continue
            own_end, closing = prose.peel(start, end)
            if not is_long_enough(prose.visible[start:own_end].replace(OPAQUE, "x")):
                continue
            quotation = Quotation(start, own_end, closing)
            quotation.direct = self._link_around(start, end) or prose.right_after(end + 1, block.end)
            if not quotation.direct and not _LETTER.search(prose.visible, end, block.end):
                quotation.direct = self._attribution_below(index)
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
        block, *below = self._blocks[index : index + 3]
        if not below or block.row or below[0].row or below[0].heading or below[0].blockquote:
            return []
        span = below[0].start, below[0].end
        if self._in_entry(span[1] - 1) or not is_attribution(self._prose, span):
            return []
        # An item of a list is an attribution when it says so, or when it hangs alone below the quotation.
        if below[0].item == below[0].start and not _SOURCE_ITEM.match(self._prose.visible, *span):
            nested = below[0].depth > block.depth and (block.item is not None or block.blockquote)
            alone = len(below) == 1 or below[1].depth < below[0].depth
            if not nested or not alone or (self._prose.has_words(span) and not block.blockquote):
                return []
        return self._cited_in(below[0])[:MAX_NEARBY]

    def _in_blockquote(self, span: Span, first: int, last: int) -> Iterator[Quotation]:
        below = self._attribution_below(last)
        lead_in, near = self._lead_in(first)
        for quotation in blockquote_quotations(self._prose, span):
            words = quotation.start, quotation.end
            around = self._link_around(*words)
            if self._prose.has_words(words) or (around and is_long_enough(self._prose.visible[slice(*words)])):
                is_cited = any(not self._is_footnote(mention) for mention in quotation.closing)
                quotation.direct = around + quotation.direct or below or ([] if is_cited else lead_in)
                quotation.loose = near
                yield self._finished(quotation, self._blocks[first])

    def _lead_in(self, index: int) -> tuple[list[Mention], list[Mention]]:
        """The citations in the last sentence above a blockquote, and all of that paragraph's."""
        above = self._blocks[index - 1]
        if index == 0 or above.blockquote or above.row:
            return [], []
        cited = self._cited_in(above)[-MAX_NEARBY:]
        stops = _SENTENCE_END.finditer(self._prose.visible, above.start, above.end)
        sentence = max((stop.end() for stop in stops if stop.end() < above.end - 8), default=above.start)
        introduces = self._prose.visible[above.start : above.end].rstrip(f" *_{HIDDEN}").endswith((":", "："))
        last = [mention for mention in cited if mention.start >= sentence]
        return last or (cited if introduces else []), cited[::-1]

    def _finished(self, quotation: Quotation, block: Block) -> Quotation:
        inside = self._prose.mentions.within(quotation.start, quotation.end)
        self._disown(quotation, inside)
        quotation.direct = [mention for mention in quotation.closing if mention.targets] + quotation.direct
        markers = [mention for mention in inside if mention.targets and not mention.words]
        quotation.text = self._prose.words(quotation.start, quotation.end, markers)
        if not quotation.direct:
            quotation.loose = inside[:MAX_NEARBY] + self._nearby(quotation, block) + quotation.loose
        return quotation

    def _disown(self, quotation: Quotation, inside: list[Mention]) -> None:
        """In a cited quotation, brackets that lead nowhere, and those of `rows[1]`, were copied from the page."""
        text = self._prose.text
        if not all(mention.dangles for mention in quotation.direct):
            for mention in filter(self._is_footnote, quotation.closing):
                mention.targets = ()
        if not all(mention.dangles for mention in quotation.direct + quotation.closing):
            for mention in inside:
                is_index = text[mention.start - 1].isalnum() and text[mention.end - 1] == "]"
                if text.startswith(("[", "\\["), mention.start, mention.end):
                    mention.targets = () if is_index or mention.dangles else mention.targets

    def _is_footnote(self, mention: Mention) -> bool:
        before, first = self._prose.text[mention.start - 1], self._prose.text[mention.start : mention.end][:1]
        return mention.dangles and first == "[" and not before.isspace()

    def _nearby(self, quotation: Quotation, block: Block) -> list[Mention]:
        """Those that follow come first: a sentence's citation mostly stands at its end."""
        scope = self._scopes.get(block.scope)
        if scope is None:
            return []
        before, after = scope.index(quotation.start), scope.index(quotation.end)
        return scope.all[after : after + MAX_NEARBY] + scope.all[max(0, before - MAX_NEARBY) : before][::-1]


def _reach(link: Mention) -> int:
    return link.end - link.words[1] + 8 if link.words else 0
