"""Which citations each quotation belongs to."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

from ..._model.citation import Extent, Tie
from ..._model.draft import HIDDEN, Block, Key, Marker, Quotation
from ..._text.patterns import pattern
from .blockquotes import blockquote_quotations, note_in
from .cards import Card, find_cards
from .keys import UNRESOLVED, Keys
from .markers import keyed
from .neighbours import Neighbours
from .offsets import MarkerIndex
from .pieces import ListPiece
from .presentation import is_imagined, is_own_note, presented_as, presented_in_entry
from .prose import MAX_NEARBY, Prose, Quoted
from .quotations import is_long_enough
from .spans import marked_quotations
from .wording import ATTRIBUTION, SAYS, SENTENCE_END, lower_case_words

_REACH = 200  # characters of a sentence that are read on either side of its quotation
_LETTER = pattern(r"[^\W_]")
# From a quotation's last character: `," she says` or `", said Ann Lee`.
_SPEAKER = pattern(
    rf"""(?:[,?!].[*_]*+|..[*_]*+,)\s(?!which|and|but|as\b)(?:[^,.;"“\n]{{1,60}}[ ])?(?:{SAYS}|according[ ]to)""", re.X
)
_NEXT_IN_SERIES = pattern(rf".[\s*_,{HIDDEN}]*+(?:or|and)?[\s*_]*+.")


class Ties:
    """Finds each quotation, with the citations that are given for it (direct) or only stand near it (loose)."""

    def __init__(self, prose: Prose, keys: Keys) -> None:
        self._prose = prose
        self._blocks = prose.blocks
        self._keys = keys
        self._neighbours = Neighbours(prose)
        self._last_prose = max((block.start for block in prose.blocks if self._is_prose(block)), default=-1)
        scopes: dict[int, list[Marker]] = {}
        for block in prose.blocks:
            scopes.setdefault(block.scope, []).extend(prose.markers.within(block.start, block.end))
        self._scopes = {scope: MarkerIndex(markers) for scope, markers in scopes.items() if markers}
        self.disowned: set[Marker] = set()  # found to be words of the page that is quoted

    def quotations(self) -> Iterator[Quotation]:
        first = 0
        for blockquote, group in groupby(self._blocks, key=lambda block: block.blockquote):
            blocks = list(group)
            last = first + len(blocks) - 1
            if not blockquote:
                yield from self._in_marks(blocks)
            elif note := note_in(self._prose, blockquote):
                # Only a note that cites something, or is introduced, may be a quotation, and a miss proves nothing.
                whole = (each for each in self._in_blockquote(note, first, last, Tie.LOOSE) if each.markers)
                yield from list(self._in_marks(blocks)) or whole
            else:
                yield from self._in_blockquote(blockquote, first, last, Tie.DIRECT)
            first = last + 1

    @cached_property
    def _cards(self) -> list[Card]:
        return sorted(find_cards(self._prose), key=lambda card: card.start)

    def _card_at(self, offset: int) -> Card | None:
        index = bisect_right(self._cards, offset, key=lambda card: card.start)
        return self._cards[index - 1] if index and offset < self._cards[index - 1].end else None

    def _is_prose(self, block: Block) -> bool:
        is_title = block.heading or block.end - block.start < 20
        return not (is_title or block.blockquote or self._prose.entry_at(block.end - 1))

    def _in_marks(self, blocks: list[Block]) -> Iterator[Quotation]:
        prose = self._prose
        example_end = None
        for quoted in marked_quotations(prose, blocks):
            start, end = quoted.start, quoted.end
            first, last = prose.block_at(start), prose.block_at(end)
            entry = prose.entry_at(start)
            if quoted.is_labelled:
                firmest: Tie | None = Tie.LOOSE if self._blocks[first].row else Tie.DIRECT
            elif entry:
                firmest = presented_in_entry(prose, (start, end), entry)
            elif example_end and _NEXT_IN_SERIES.fullmatch(prose.visible, example_end, start):
                firmest = Tie.TITLE_OR_EXAMPLE
            else:
                firmest = self._presented_as(quoted, self._blocks[first], self._blocks[last])
            is_example = firmest is Tie.TITLE_OR_EXAMPLE and lower_case_words(prose.visible[start:end])
            example_end = end if is_example and not prose.right_after(end + 1, self._blocks[last].end) else None
            if firmest is None:
                continue
            given = self._given_for(quoted, last) or (self._source_of(entry) if entry else [])
            own_end, closing = prose.peel(quoted.interruption[1] if quoted.interruption else start, end)
            yield self._tied(quoted._replace(end=own_end, closing=closing, cited=given), first, last, firmest)

    def _presented_as(self, quoted: Quoted, first: Block, last: Block) -> Tie:
        text = self._prose.visible
        if not quoted.is_closed:
            return Tie.LOOSE
        if quoted.interruption or _SPEAKER.match(text, quoted.end - 1, last.end):
            return Tie.DIRECT
        before = text[self._sentence_start(quoted.start - 1, first) : quoted.start - 1]
        return presented_as(before, text[quoted.start : quoted.end], text[quoted.end : min(last.end, quoted.end + 80)])

    def _sentence_start(self, offset: int, block: Block) -> int:
        since = max(block.start, offset - _REACH)
        return max((stop.end() for stop in SENTENCE_END.finditer(self._prose.visible, since, offset)), default=since)

    def _given_for(self, quoted: Quoted, index: int) -> list[Marker]:
        """The citations that the answer gives for words in quotation marks, as against those that are only near."""
        prose, block = self._prose, self._blocks[index]
        start, end = quoted.start, quoted.end
        between = prose.markers.within(*quoted.interruption) if quoted.interruption else []
        after = prose.right_after(end + 1, block.end) if quoted.is_closed else []
        card = self._card_at(start)
        if card and card.source_comes_first:
            after = [marker for marker in after if marker.start < card.end] or card.sources
        if given := prose.link_around(start, end) or self._followed(after + between):
            return given
        ends_block = not _LETTER.search(prose.visible, end, block.end)
        below = self._neighbours.attribution_below(index) if ends_block else []
        return below or self._speaker_of(quoted, block) or (card.sources if card else [])

    def _speaker_of(self, quoted: Quoted, block: Block) -> list[Marker]:
        """The citations of `Lee (2020) says "…"`, and of `"…," she says [1]`."""
        text, markers = self._prose.visible, self._prose.markers
        limit = min(block.end, (quoted.speech_end or quoted.end) + _REACH)
        stop = SENTENCE_END.search(text, (quoted.speech_end or quoted.end) - 1, limit)
        later = self._followed(markers.within(quoted.end, stop.end() - 1 if stop else limit))
        if later and _SPEAKER.match(text, quoted.end - 1, block.end):
            return self._followed(self._nearby(quoted, block))
        since = self._sentence_start(quoted.start, self._blocks[self._prose.block_at(quoted.start)])
        named = [each for each in markers.within(since, quoted.start) if each.words]
        authors = self._followed([each for each in named if any(key.by_author for key in each.keys)])[-1:]
        return authors + later if authors and ATTRIBUTION.search(text, since, quoted.start) else []

    def _source_of(self, entry: ListPiece) -> list[Marker]:
        """The entry's own link, or else what its key leads to."""
        if cited := self._prose.markers.within(entry.start, entry.end, most=MAX_NEARBY):
            return cited
        if not entry.keys:
            return []
        key, span = entry.keys[0], (entry.start, entry.rest)
        return [keyed(span, span, [Key(key, key, self._keys.find(key, entry.start))], self._prose.text)]

    def _in_blockquote(self, span: Extent, first: int, last: int, firmest: Tie) -> Iterator[Quotation]:
        """A blockquote's source is its own citation, or else the attribution below it, or else its lead-in's."""
        prose, neighbours, block = self._prose, self._neighbours, self._blocks[first]
        above = self._blocks[first - 1] if first else None
        if above and (above.blockquote or above.row or (firmest is Tie.LOOSE and not neighbours.introduces(above))):
            above = None
        sentence = neighbours.last_sentence(above)[1] if above else ""
        is_introduced = above is not None and self._leads_into(above, block, sentence)
        closes_answer = block.start > self._last_prose
        lead_in = neighbours.lead_in(above) if above else []
        card = self._card_at(block.start)
        below = card.sources if card and card.source_comes_first else neighbours.attribution_below(last)
        for quoted in blockquote_quotations(prose, span):
            words = quoted.start, quoted.end
            around = prose.link_around(*words)
            is_link_text = around and is_long_enough(prose.visible[slice(*words)])
            if not is_link_text and not prose.has_words(words, in_code=True):
                continue
            given = self._followed([*around, *quoted.cited]) or below
            is_cited = any(not self._prose.is_copied(marker) for marker in quoted.closing)
            tie = firmest
            if not given and not is_cited:
                given = lead_in
                if quoted.is_blockquote and not is_introduced:
                    is_own = is_own_note(prose.visible[slice(*words)])
                    if is_own and closes_answer:
                        continue
                    tie = Tie.LOOSE if is_own or last == len(self._blocks) - 1 else tie
                tie = Tie.TITLE_OR_EXAMPLE if is_imagined(sentence[-_REACH:]) else tie
            near = neighbours.cited_in(above)[::-1] if above else []
            yield self._tied(quoted._replace(cited=given), first, last, tie, near, alone=firmest is Tie.LOOSE)

    def _leads_into(self, above: Block, block: Block, sentence: str) -> bool:
        is_attached = above.end + 1 == block.start or (block.item is not None and block.item == above.item)
        if is_attached or self._neighbours.introduces(above):
            return True
        is_finished = sentence.rstrip(f" *_{HIDDEN}").endswith((".", "。"))
        return bool(ATTRIBUTION.search(sentence) or not is_finished) and not self._prose.entry_at(above.end - 1)

    def _tied(
        self, quoted: Quoted, first: int, last: int, firmest: Tie, near: Sequence[Marker] = (), alone: bool = False
    ) -> Quotation:
        """Gives it the words to check, and the nearest citations if it has none of its own.

        `near` are further loose ones. One that stands `alone` takes none from other blocks.
        """
        prose = self._prose
        inside = [marker for half in quoted.halves for marker in prose.markers.within(*half)]
        closing = [marker for marker in quoted.closing if not prose.is_copied(marker)]
        tie, sources = Tie.DIRECT, self._followed([*closing, *quoted.cited])
        if not sources:
            nearby = [*inside[:MAX_NEARBY], *self._nearby(quoted, self._blocks[last]), *near]
            tie, sources = Tie.LOOSE, self._followed([each for each in nearby if each not in quoted.closing])
        if not sources and not alone:
            tie, sources = self._further_away(first, last)
        if not sources and not alone and self._neighbours.is_lone(first):
            sources = self._followed(self._neighbours.cited_in_heading(first))
        self._disown(quoted, inside, sources, tie)
        if Tie.TITLE_OR_EXAMPLE in (tie, firmest):
            tie = Tie.LOOSE_TITLE_OR_EXAMPLE if sources and tie is Tie.LOOSE else Tie.TITLE_OR_EXAMPLE
        else:
            sources = sources or self._unfollowed(quoted, first, last)
            tie = firmest if tie is Tie.DIRECT and sources else Tie.LOOSE
        own = [marker for marker in inside if marker not in self.disowned]
        return prose.quotation(quoted, own, tuple(each for each in sources if each not in self.disowned), tie)

    def _further_away(self, first: int, last: int) -> tuple[Tie, list[Marker]]:
        """The citations of what a quotation's block hangs from, and of an attribution below its neighbours."""
        neighbours, block = self._neighbours, self._blocks[first]
        above = neighbours.above(first)
        below = neighbours.source_further_below(last)
        if above is None:
            return Tie.LOOSE, below
        sentence = neighbours.last_sentence(above)[1][-_REACH:]
        if neighbours.introduces(above) and is_imagined(sentence):
            return Tie.TITLE_OR_EXAMPLE, neighbours.lead_in(above)
        is_lone = neighbours.is_lone(first) or first < last
        is_lead_in = neighbours.introduces(above) or neighbours.only_names_a_source(above)
        if is_lone and is_lead_in and not below and not block.blockquote and (cited := neighbours.lead_in(above)):
            return Tie.DIRECT, cited
        in_list = block.depth > above.depth or block.row
        is_announced = is_lead_in or above.heading or ATTRIBUTION.search(sentence)
        hangs_from_it = (in_list and is_lead_in) or (is_lone and (in_list or is_announced))
        return Tie.LOOSE, below + (neighbours.cited_in(above)[::-1] if hangs_from_it or above.depth else [])

    def _unfollowed(self, quoted: Quoted, first: int, last: int) -> list[Marker]:
        """What may cite a quotation that has no other source, though it cannot be followed."""
        prose, above = self._prose, self._neighbours.above(first)
        start, end = self._blocks[first].start, self._blocks[last].end
        if above and self._neighbours.introduces(above):
            start = above.start
        closest = prose.local_links.around(quoted.start, before=1, after=1)
        links = [link for link in closest if start <= link.start < end]
        if cited := [*quoted.closing, *self._nearby(quoted, self._blocks[last]), *links[::-1]]:
            return cited[:1]
        span = None if quoted.is_blockquote else prose.pointer_after(quoted.end + 1, end)
        if span is None:
            return []
        written = prose.text[slice(*span)]
        return [keyed(span, span, [Key(written, written, UNRESOLVED)], prose.text)]

    def _followed(self, markers: list[Marker]) -> list[Marker]:
        """An author who is in no list takes no quotation from a source that can be checked."""
        return [marker for marker in markers if not marker.is_unlisted_author and marker not in self.disowned]

    def _disown(self, quoted: Quoted, inside: list[Marker], sources: list[Marker], tie: Tie) -> None:
        """In a cited quotation, markers that lead nowhere, and the brackets of `rows[1]`, were copied from the page."""
        if all(marker.dangles for marker in sources):
            return
        text = self._prose.text
        for marker in inside:
            is_index = text[marker.start - 1].isalnum() and text[marker.end - 1] in "]⁰¹²³⁴⁵⁶⁷⁸⁹"
            is_doubtful = bool(marker.keys) and (is_index or marker.dangles)
            if marker.is_unlisted_author or (is_doubtful and tie is Tie.DIRECT):
                self.disowned.add(marker)
        is_cited_apart = any(not marker.dangles and marker not in quoted.closing for marker in sources)
        self.disowned.update(marker for marker in quoted.closing if is_cited_apart and self._prose.is_copied(marker))

    def _nearby(self, quoted: Quoted, block: Block) -> list[Marker]:
        """The citations of its paragraph or item. Those after it come first: a citation mostly ends its sentence."""
        first = self._blocks[self._prose.block_at(quoted.start)]
        nearby = []
        if scope := self._scopes.get(block.scope):
            nearby += scope.around(quoted.end, after=MAX_NEARBY)
        if scope := self._scopes.get(first.scope):
            nearby += reversed(scope.around(quoted.start, before=MAX_NEARBY))
        return nearby
