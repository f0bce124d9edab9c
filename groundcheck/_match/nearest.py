"""Explains a failure: the nearest passage, and how the quote differs from it. Nothing here can earn a pass."""

import re
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from .._model import rules
from .._model.match import DiffPart
from .._model.writing import TO_BASELINE, is_unspaced
from .characters import WITHOUT_INVISIBLES, canonical, skeleton
from .page_index import PageIndex
from .starts import Anchor

# Below this share of its words, a quote has no passage that it could be a misquotation of.
_NEAR = 0.55
_MAX_PADDING = 2_000
_MAX_PLACES = 64
_SENTENCE_ENDS = frozenset(".!?。")
# A number keeps its sign and separators, and a word its hyphens, so that a cut through one shows in the diff.
_TOKEN = re.compile(
    r"(?:[<>≤≥~]=?|(?<![\w)\]])[-−+.]){0,3}\d+(?:[.,:/·–-]\d+)*[^\W_]*%?"
    r"|[^\W\d_][\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff\xad\u200c\u200d]*(?:['’‐‑-]\w+|(?<=\d)[.,]\d+)*"
    r"|\.{3}|\S"
)


class _Token(NamedTuple):
    start: int
    end: int
    key: str


class Nearest(NamedTuple):
    start: int
    end: int
    diff: tuple[DiffPart, ...]


def nearest_passage(page: PageIndex, quote: str, anchors: list[Anchor]) -> Nearest | None:
    letters = skeleton(quote)
    exact = page.skeleton.find(letters)
    place = exact if exact >= 0 else _likeliest_place(page, letters, anchors)
    if place is None:
        return None
    slack = 4 if exact >= 0 else len(letters) // 4 + 16
    start = page.covered.step_back(page.to_text(max(0, place - slack)), 0)
    end = page.to_text(min(len(page.skeleton), place + len(letters) + slack))
    end += sum(span.end - span.start for span in page.spans_starting(start, end) if span.end - span.start < 200)
    end = min(end, start + 4 * len(quote) + _MAX_PADDING)
    theirs = _tokens(quote, 0, len(quote))
    ours = _page_tokens(page, quote, *_whole_words(page.text, start, end))
    blocks = _shared_blocks(theirs, ours)
    shared = [token for first, _, size in blocks for token in theirs[first : first + size]]
    if not blocks or (exact < 0 and _weight(shared) < _NEAR * _weight(theirs)):
        if exact < 0:
            return None
        start, end = _whole_words(page.text, page.to_text(exact), page.to_text(exact + len(letters) - 1) + 1)
        return Nearest(start, end, (DiffPart(quote, page.text[start:end], same=False),))
    # The passage reaches as many words past its shared ones as the quote does, but not into another sentence.
    first, last = blocks[0][1], blocks[-1][1] + blocks[-1][2]
    earliest, latest = max(0, first - blocks[0][0]), min(len(ours), blocks[-1][1] + len(theirs) - blocks[-1][0])
    while first > earliest and ours[first - 1].key not in _SENTENCE_ENDS:
        first -= 1
    while last < latest and ours[last - 1].key not in _SENTENCE_ENDS:
        last += 1
    blocks = [(in_quote, on_page - first, size) for in_quote, on_page, size in blocks]
    return Nearest(ours[first].start, ours[last - 1].end, _diff(quote, theirs, page.text, ours[first:last], blocks))


def difference(page: PageIndex, quote: str, start: int, end: int) -> tuple[DiffPart, ...]:
    theirs, ours = _tokens(quote, 0, len(quote)), _page_tokens(page, quote, start, end)
    return _diff(quote, theirs, page.text, ours, _matching_blocks(theirs, ours))


def _likeliest_place(page: PageIndex, letters: str, anchors: list[Anchor]) -> int | None:
    """Where in the skeleton the quote would start, at the place that has most of its words."""
    from rapidfuzz.distance import LCSseq

    slack = len(letters) // 10 + 2
    best_score, best_place = 0, None
    for anchor in anchors[:4]:
        lead = letters.find(anchor.letters)
        for offset in islice(page.offsets_of(anchor.letters), _MAX_PLACES):
            place = max(0, offset - lead)
            score = LCSseq.similarity(letters, page.skeleton[max(0, place - slack) : place + len(letters) + slack])
            if score > best_score:
                best_score, best_place = score, place
    return best_place


def _whole_words(text: str, start: int, end: int) -> tuple[int, int]:
    earliest, latest = max(0, start - 24), min(len(text), end + 24)
    while start > earliest and not text[start - 1].isspace():
        start -= 1
    while end < latest and not text[end].isspace():
        end += 1
    return start, min(end, len(text))


@lru_cache(maxsize=4096)
def _key(token: str) -> str:
    return "".join(canonical(char)[0] for char in token.translate(WITHOUT_INVISIBLES)).replace('"', "'")


def _tokens(text: str, start: int, end: int) -> list[_Token]:
    tokens = []
    for token in _TOKEN.finditer(text, start, end):
        word = token[0]
        if word.isascii():
            tokens.append(_Token(token.start(), token.end(), "'" if word == '"' else word))
        elif any(map(is_unspaced, word)):
            tokens += [_Token(at, at + 1, _key(char)) for at, char in enumerate(word, token.start())]
        else:
            tokens.append(_Token(token.start(), token.end(), _key(word)))
    return tokens


def _page_tokens(page: PageIndex, quote: str, start: int, end: int) -> list[_Token]:
    """Without the optional spans that the quote drops, which are no difference."""
    tokens: list[_Token] = []
    joins = False
    for span in [*page.spans_starting(start, end), None]:
        if span is None or (
            span.optional
            and span.start >= start
            and page.text[span.start : span.end].translate(TO_BASELINE) not in quote
        ):
            more = _tokens(page.text, start, span.start if span else end)
            if joins and tokens and more:
                tokens[-1] = _Token(tokens[-1].start, more[0].end, tokens[-1].key + more.pop(0).key)
            tokens += more
            if span:
                start, joins = span.end, span.rule is rules.LINE_END_HYPHEN
    return tokens


def _weight(tokens: list[_Token]) -> int:
    return sum(token.key[-1:].isalnum() for token in tokens)


def _matching_blocks(theirs: list[_Token], ours: list[_Token]) -> list[tuple[int, int, int]]:
    """(index in the quote, index on the page, length) of each run of equal tokens."""
    from rapidfuzz.distance import LCSseq

    numbers: dict[str, int] = {}
    quote, page = ([numbers.setdefault(token.key, len(numbers)) for token in side] for side in (theirs, ours))
    return [(block.a, block.b, block.size) for block in LCSseq.editops(quote, page).as_matching_blocks() if block.size]


def _shared_blocks(theirs: list[_Token], ours: list[_Token]) -> list[tuple[int, int, int]]:
    """As `_matching_blocks`, without a stray "the" that happens to stand well before or after the passage."""
    blocks = _matching_blocks(theirs, ours)
    for edge, inner in ((0, 1), (-1, -2)):
        while len(blocks) > 1:
            (in_quote, on_page, size), (next_in_quote, next_on_page, _) = blocks[edge], blocks[inner]
            apart = abs(next_on_page - on_page) - abs(next_in_quote - in_quote)
            shift = apart if edge == 0 else -apart
            moved = ours[max(0, on_page + shift) : on_page + shift + size]
            if apart > 0 and [token.key for token in moved] == [
                token.key for token in theirs[in_quote : in_quote + size]
            ]:
                blocks[edge] = (in_quote, on_page + shift, size)
            elif size == 1 and (apart > 2 or not theirs[in_quote].key[-1:].isalnum()):
                del blocks[edge]
            else:
                break
    return blocks


def _diff(
    quote: str, theirs: list[_Token], text: str, ours: list[_Token], blocks: list[tuple[int, int, int]]
) -> tuple[DiffPart, ...]:
    parts: list[DiffPart] = []
    in_quote = on_page = 0
    for next_in_quote, next_on_page, size in [*blocks, (len(theirs), len(ours), 0)]:
        for same, quote_end, page_end in (
            (False, next_in_quote, next_on_page),
            (True, next_in_quote + size, next_on_page + size),
        ):
            if quote_end > in_quote or page_end > on_page:
                part = DiffPart(_words(quote, theirs, in_quote, quote_end), _words(text, ours, on_page, page_end), same)
                if parts and parts[-1].same == same:
                    earlier = parts.pop()
                    part = DiffPart(earlier.quote + part.quote, earlier.page + part.page, same)
                parts.append(part)
                in_quote, on_page = quote_end, page_end
    return tuple(parts)


def _words(text: str, tokens: list[_Token], first: int, last: int) -> str:
    """`tokens[first:last]` as written, each with one space after it where the text has any."""
    if first >= last:
        return ""
    following = [token.start for token in tokens[first + 1 : last + 1]] + [tokens[last - 1].end]
    return "".join(
        text[token.start : token.end] + (" " if until > token.end else "")
        for token, until in zip(tokens[first:last], following, strict=False)
    )
