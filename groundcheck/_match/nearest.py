"""Explains a failure by the nearest passage. Nothing here can earn a pass."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from rapidfuzz.distance import LCSseq

from .._model.match import DiffPart
from .diff import SharedRun, Tokens, diff_parts, matching_blocks, page_tokens, quote_tokens
from .forms import Form
from .page_index import PageIndex
from .starts import Anchor

# Below this share of its words, a quote has no passage that it could be a misquotation of.
_NEAR = 0.55
_MAX_PADDING = 2_000
_MAX_PLACES = 64
_LONG_SPAN = 200
_SENTENCE_ENDS = frozenset(".!?。")


class Nearest(NamedTuple):
    start: int
    end: int
    diff: tuple[DiffPart, ...]


def nearest_passage(page: PageIndex, form: Form, anchors: list[Anchor]) -> Nearest | None:
    """The passage that a failed quote most resembles, with their diff, or None if none is near."""
    quote, letters = form.text, form.letters
    exact = page.skeleton.find(letters)
    place = exact if exact >= 0 else _likeliest_place(page, letters, anchors)
    if place is None:
        return None
    slack = 4 if exact >= 0 else len(letters) // 4 + 16
    start = page.to_text(max(0, place - slack))
    end = page.to_text(min(len(page.skeleton), place + len(letters) + slack))
    end += sum(span.end - span.start for span in page.spans_starting(start, end) if span.end - span.start < _LONG_SPAN)
    if end - start > (longest := 4 * len(quote) + _MAX_PADDING):  # a long run of signs lies before it, or after it
        start = max(start, page.to_text(place + len(letters) // 2) - longest // 2)
        end = min(end, start + longest)
    theirs, ours = quote_tokens(quote), page_tokens(page, quote, *_whole_words(page.text, start, end))
    blocks = _without_strays(matching_blocks(theirs, ours), theirs, ours)
    shared = sum(_words_in(theirs.keys[first : first + size]) for first, _, size in blocks)
    if exact < 0 and shared < max(1, _NEAR * _words_in(theirs.keys)):
        return None
    if not blocks:  # the same letters, but no word in common: "legal" in "illegal"
        start, end = _whole_words(page.text, page.to_text(exact), page.to_text(exact + len(letters) - 1) + 1)
        return Nearest(start, end, (DiffPart(quote, page.text[start:end], same=False),))
    first, last = _reach(blocks, theirs, ours)
    end = _whole_word_end(page.text, ours, last - 1)
    return Nearest(ours.starts[first], end, diff_parts(theirs, ours, blocks, first, last))


def _likeliest_place(page: PageIndex, letters: str, anchors: list[Anchor]) -> int | None:
    """Where in the skeleton the quote would start, at the place that has most of its letters."""
    slack = len(letters) // 10 + 2
    best_score, best_place = 0, None
    for sought, offsets in _signposts(page, letters, anchors):
        lead = letters.find(sought)
        for offset in islice(offsets, _MAX_PLACES):
            place = max(0, offset - lead)
            score = LCSseq.similarity(letters, page.skeleton[max(0, place - slack) : place + len(letters) + slack])
            if score > best_score:
                best_score, best_place = score, place
    return best_place


def _signposts(page: PageIndex, letters: str, anchors: list[Anchor]) -> Iterator[tuple[str, Iterable[int]]]:
    """The rarest words, with their offsets. On a page so long that some are common, also parts of the quote."""
    yield from ((anchor.letters, anchor.offsets) for anchor in anchors)
    if not anchors or anchors[-1].occurrences <= _MAX_PLACES:
        return
    for parts in (2, 4):
        size = len(letters) // parts
        for index in range(parts if size else 0):
            part = letters[index * size : (index + 1) * size]
            yield part, page.offsets_of(part)


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    """`start:end`, widened to the nearest spaces."""
    earliest, latest = max(0, start - 24), min(len(text), end + 24)
    while start > earliest and not text[start - 1].isspace():
        start -= 1
    while end < latest and not text[end].isspace():
        end += 1
    return start, min(end, len(text))


def _whole_word_end(text: str, tokens: Tokens, index: int) -> int:
    """Where a token ends on the page. One that was joined across a line's end is longer there."""
    start, word = tokens.starts[index], tokens.written[index]
    if text.startswith(word, start):
        return start + len(word)
    for char in word:
        start = text.index(char, start) + 1
    return start


def _words_in(keys: list[str]) -> int:
    return sum([len(key) > 1 or key.isalnum() for key in keys])


def _without_strays(blocks: list[SharedRun], theirs: Tokens, ours: Tokens) -> list[SharedRun]:
    """Drops a "the" that happens to stand well before or after the passage."""
    for edge, inner in ((0, 1), (-1, -2)):
        while len(blocks) > 1:
            (in_quote, on_page, size), (next_in_quote, next_on_page, _) = blocks[edge], blocks[inner]
            apart = abs(next_on_page - on_page) - abs(next_in_quote - in_quote)
            nearer = on_page + (apart if edge == 0 else -apart)
            if apart > 0 and ours.keys[max(0, nearer) : nearer + size] == theirs.keys[in_quote : in_quote + size]:
                blocks[edge] = (in_quote, nearer, size)
            elif size == 1 and (apart > 2 or not theirs.keys[in_quote][-1:].isalnum()):
                del blocks[edge]
            else:
                break
    return blocks


def _reach(blocks: list[SharedRun], theirs: Tokens, ours: Tokens) -> tuple[int, int]:
    """The passage's first and last token: as far past the shared ones as the quote goes, within the sentence."""
    first, last = blocks[0][1], blocks[-1][1] + blocks[-1][2]
    earliest = max(0, first - blocks[0][0])
    latest = min(len(ours.keys), blocks[-1][1] + len(theirs.keys) - blocks[-1][0])
    while first > earliest and ours.keys[first - 1] not in _SENTENCE_ENDS:
        first -= 1
    while last < latest and ours.keys[last - 1] not in _SENTENCE_ENDS:
        last += 1
    return first, last
