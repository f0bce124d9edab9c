"""Links that open a page at a passage, by a text fragment: `#:~:text=[prefix-,]start[,end]`.

A browser takes the first place that fits. It finds a term only between word boundaries and within one line, and in
`<pre>` only with the very same spaces. So terms are cut where all that is sure, and grow until nothing earlier fits.
"""

import re
from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from urllib.parse import quote

from .._model.document import Document
from .._model.match import Passage
from .._model.rules import HIDDEN_DROPPED
from .._text.patterns import pattern
from .._text.writing import in_lower_case, is_unspaced

_WHOLE_WORDS = 10
_WHOLE_LENGTH = 120
_EDGE_WORDS = 5
_MAX_WORDS = 40  # of a term, which bounds the searches and the link
_REACH = 600  # characters looked at, from either end
_SLAB = 1024  # lower() is ten times as fast on a slab that is all ASCII, and takes 12 bytes a character on others

_LINE = pattern(r"\S+(?:[ \xa0]\S+)*")
# Browsers part Chinese and Japanese words by a dictionary, so there only punctuation is a sure boundary.
_WORD = pattern(r"[^\s，。、；：！？]+[，。、；：！？]*|\S")

_Words = list[tuple[int, int]]


def quote_url(url: str, passage: Passage) -> str:
    """A link that opens the page at `passage`. `url` must have no fragment."""
    if passage.page is not None:
        return f"{url}#page={passage.page}"
    terms = passage.terms or _in_its_context(passage)
    if not terms:
        return url
    prefix, *own = (quote(term, safe="", errors="replace").replace("-", "%2D") for term in terms)
    return f"{url}#:~:text=" + ",".join([f"{prefix}-", *own] if prefix else own)


def _in_its_context(passage: Passage) -> tuple[str, ...]:
    start = len(passage.before)
    known = Document("text", passage.before + passage.text + passage.after)
    return PassageTerms(known).of(start, start + len(passage.text))


class PassageTerms:
    """Chooses the terms for the passages of one page."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def _text(self) -> str:
        """With line breaks for hidden text, which a browser does not search."""
        text = self._document.text
        parts, done = [], 0
        for span in self._document.spans:
            if span.rule is HIDDEN_DROPPED and span.end > done:
                start = max(span.start, done)
                parts += [text[done:start], "\n" * (span.end - start)]
                done = span.end
        return "".join(parts) + text[done:]

    @cached_property
    def _folded(self) -> str:
        """As a browser compares it, and with the same offsets."""
        slabs = (self._text[at : at + _SLAB] for at in range(0, len(self._text), _SLAB))
        lowered = "".join(map(in_lower_case, slabs))
        return lowered.replace("ς", "σ").replace("\xa0", " ").replace("\n", " ")

    def of(self, start: int, end: int) -> tuple[str, ...]:
        """The prefix, which may be empty, the opening words, and the closing words unless those are all."""
        text = self._text
        start, end = self._widened(start, -1), self._widened(end, 1)
        if usual := self._usual_terms(start, end):
            return usual
        first = self._first_line(start, end)
        if not first:
            return ()
        start = first[0][0]
        is_short = len(first) <= _WHOLE_WORDS and (text.isascii() or end - start <= _WHOLE_LENGTH)
        ends = [word_end for _, word_end in first]
        ends = ends[-1:] if is_short else ends[min(_EDGE_WORDS, len(ends)) - 1 :]
        cut = next((each for each in ends if self._is_first(start, each)), None)
        prefix = "" if cut else self._prefix(start, ends[-1])
        cut = cut or ends[-1]
        return prefix, self._as_shown(start, cut), *self._closing(cut, end)

    def _usual_terms(self, start: int, end: int) -> tuple[str, ...]:
        """A short cut to the same terms for most passages: one plain line whose first and last words are its own."""
        own = self._text[start:end]
        words = own.split(" ")
        if self._document.preformatted or not (own.isascii() and own.isprintable() and all(words)):
            return ()
        if len(words) <= _WHOLE_WORDS:
            return ("", own) if self._is_first(start, end) else ()
        opening, closing = " ".join(words[:_EDGE_WORDS]), " ".join(words[-_EDGE_WORDS:])
        cut = start + len(opening)
        are_own = self._is_first(start, cut) and self._is_first(end - len(closing), end, cut)
        return ("", opening, closing) if are_own else ()

    def _closing(self, after: int, end: int) -> Iterator[str]:
        if last := self._last_line(after, end):
            starts, end = _growing_leftwards(last), last[-1][1]
            start = next((each for each in starts if self._is_first(each, end, after)), starts[-1])
            yield self._as_shown(start, end)

    def _prefix(self, start: int, end: int) -> str:
        """Words from before a line that the page has had already."""
        before = self._last_line(0, start)
        if not before:
            return ""
        starts, prefix_end = _growing_leftwards(before), before[-1][1]
        chosen = next((each for each in starts if self._is_first(each, end)), starts[-1])
        return self._as_shown(chosen, prefix_end)

    def _as_shown(self, start: int, end: int) -> str:
        """A term with the spaces that it has on the screen, where a `<pre>` keeps more than the text does."""
        term = self._text[start:end]
        for pre_start, pre_end, written in self._document.preformatted:
            if pre_start <= start < pre_end and term not in written:
                spaced = re.search(r"[^\S\n]+".join(map(re.escape, term.split())), written)
                return spaced[0] if spaced else term
        return term

    def _is_first(self, start: int, end: int, after: int = 0) -> bool:
        return self._folded.find(self._folded[start:end], after, end) == start

    def _first_line(self, start: int, end: int) -> _Words:
        line = _LINE.search(self._text, start, end)
        if not line:
            return []
        reach = self._widened(min(line.end(), line.start() + _REACH), 1)
        return [word.span() for word in islice(_WORD.finditer(self._text, line.start(), reach), _MAX_WORDS)]

    def _last_line(self, start: int, end: int) -> _Words:
        reach = max(start, self._widened(max(end - _REACH, 0), -1))
        lines = list(_LINE.finditer(self._text, reach, end))
        return [word.span() for word in _WORD.finditer(self._text, *lines[-1].span())] if lines else []

    def _widened(self, offset: int, step: int) -> int:
        """The nearest offset in that direction that is surely between words."""
        text = self._text
        for _ in range(_REACH):
            if not (0 < offset < len(text) and _is_in_word(text[offset - 1]) and _is_in_word(text[offset])):
                break
            offset += step
        return offset


def _growing_leftwards(words: _Words) -> list[int]:
    """Where a term that ends with the last word may start, shortest first."""
    starts = [start for start, _ in reversed(words[-_MAX_WORDS:])]
    return starts[min(_EDGE_WORDS, len(starts)) - 1 :]


def _is_in_word(char: str) -> bool:
    return char.isalnum() or is_unspaced(char)
