"""Words in quotation marks, where one quotation may run over several paragraphs or be split by "she says"."""

import re
from collections.abc import Iterator

from ..._model.citation import Extent
from ..._model.draft import HIDDEN, OPAQUE, Block
from ..._text.patterns import pattern
from .labels import labelled_quotations, quote_cells
from .prose import Prose, Quoted
from .quotations import OPENING_MARKS, is_long_enough, pair_marks
from .wording import ATTRIBUTION, SENTENCE_END

MAX_PARAGRAPHS = 20

_STARTS_WITH_MARK = pattern(rf"[\s*_]*+[{OPENING_MARKS}]")
# Between the two halves of a quotation, with their marks.
_INTERRUPTION = pattern(rf".(?P<words>[^\"“”\n]{{2,160}}?)(?P<stop>[,，:：.。—–])[\s*_{HIDDEN}]*+.", re.DOTALL)
_GOES_ON_ELSEWHERE = pattern(r"\b(?:and|but|while|whereas|adding|adds|added|later|then|also|before|elsewhere)\b|;")
_BREAKS = ",，—–"
_NEW_SENTENCE = pattern(r"(?:The|An?|It|We|They|This|There|He|She|You)\b")


def marked_quotations(prose: Prose, blocks: list[Block]) -> Iterator[Quoted]:
    """Those that are long enough, in a run of blocks. Each still holds the citations that close it."""
    first = 0
    cells = quote_cells(prose.visible, blocks)
    while first < len(blocks):
        last = first
        while (further := _runs_on_to(prose, blocks, last)) > last:
            last = further
        start, end = blocks[first].start, blocks[last].end
        spans, unclosed = pair_marks(prose.visible, start, end, cells=blocks[first].row)
        found = [*joined(prose, spans), *labelled_quotations(prose, (start, end), cells.get(start, []), spans)]
        if unclosed is not None:
            found += _up_to_its_citation(prose, unclosed, min([end, *(a - 1 for a, _ in spans if a > unclosed)]))
        yield from sorted(found, key=lambda quoted: quoted.start)
        first = last + 1


def _runs_on_to(prose: Prose, blocks: list[Block], index: int) -> int:
    """The block that closes a quotation which this one leaves open. Either all on the way repeat the mark, or none."""
    text, block = prose.visible, blocks[index]
    if block.row or block.heading:
        return index
    opened = pair_marks(text, block.start, block.end).unclosed
    if opened is None or prose.entry_at(opened) or prose.peel(opened, block.end)[1]:
        return index
    following: list[Block] = []
    repeats = set()
    for below in blocks[index + 1 : index + MAX_PARAGRAPHS]:
        if below.item is None:
            repeats.add(bool(_STARTS_WITH_MARK.match(text, below.start, below.end)))
        if below.row or below.heading or len(repeats) > 1 or prose.entry_at(below.end - 1):
            break
        following.append(below)
    spans = pair_marks(text, block.start, following[-1].end).spans if following else []
    closed = next((end for start, end in spans if start == opened), 0)
    return index + sum(below.start <= closed for below in following)


def _up_to_its_citation(prose: Prose, start: int, limit: int) -> list[Quoted]:
    """What follows a mark that is never closed, if it is cited."""
    cited = prose.markers.within(start, limit, most=1)
    words = prose.visible[start : cited[0].start].rstrip(" ([") if cited else ""
    return [Quoted(start, start + len(words), is_closed=False)] if is_long_enough(words) else []


def joined(prose: Prose, spans: list[Extent]) -> Iterator[Quoted]:
    """`"A," she says, "B"` is one quotation. `"A," she says. "B"` is two, and they are long enough together."""
    index = 0
    while index < len(spans):
        halves = spans[index : index + 2]
        stop = interruption(prose.visible, *halves) if len(halves) == 2 else ""
        halves = halves if stop else halves[:1]
        index += len(halves)
        words = " ".join(prose.visible[start : prose.peel(start, end)[0]] for start, end in halves)
        if not is_long_enough(words.replace(OPAQUE, "x")):
            continue
        if stop and stop in _BREAKS:
            yield Quoted(halves[0][0], halves[1][1], interruption=(halves[0][1], halves[1][0]))
        else:
            yield from (Quoted(start, end, speech_end=halves[-1][1]) for start, end in halves)


def interruption(text: str, first: Extent, second: Extent) -> str:
    """The punctuation that ends a "she says" between two spans, if that is all that stands there."""
    gap = _INTERRUPTION.fullmatch(text, first[1], second[0])
    if not gap or not (text[first[1] - 1] in _BREAKS or gap["words"].lstrip("*_ ")[:1] in _BREAKS):
        return ""
    words = gap["words"]
    if not ATTRIBUTION.search(words) or _GOES_ON_ELSEWHERE.search(words) or SENTENCE_END.search(words):
        return ""
    # A capital starts a new sentence, which the page may have somewhere else.
    starts_sentence = _NEW_SENTENCE.match(text, *second)
    return "." if starts_sentence else gap["stop"]
