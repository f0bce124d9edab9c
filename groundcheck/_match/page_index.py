"""A document, prepared for searching: its skeleton, and its spans by position."""

from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import accumulate

from .._model import rules
from .._model.document import Document, Span
from .._text.markdown_syntax import ENTITY
from .._text.patterns import pattern
from .characters import SKELETON_TABLE, as_read, parted_skeleton, skeleton

_CHUNK = 128
_SLAB = 32 * _CHUNK  # short, since one character beyond ASCII slows its whole slab
_CONTEXT = 32
_INDENT = pattern(r"[ \t]{2,}")
_MAX_INDENT = 120
_SAMPLE = 600
_EDGE = 16  # characters: an entity, and a few more
# Dropping one of these leaves its neighbours joined; the other optional spans leave a space.
_JOINING = frozenset({rules.HIDDEN_DROPPED, rules.LINE_END_HYPHEN, rules.SOURCE_MARKDOWN, rules.RUBY})
# A quote may go without these, but where it starts or ends beside one, a reader still sees it.
_SEEN = frozenset({rules.DRAWN_SIGN, rules.UNLINKED_SUPERSCRIPT, rules.UNSURE_MARKER, rules.BROKEN_WORD})


class Ranges:
    """Ranges of a text, merged where they touch."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self.starts: list[int] = []
        self.ends: list[int] = []
        for span in spans:
            if self.ends and span.start <= self.ends[-1]:
                self.ends[-1] = max(self.ends[-1], span.end)
            else:
                self.starts.append(span.start)
                self.ends.append(span.end)

    def overlap(self, start: int, end: int) -> bool:
        """Whether any range shares a character with `start:end`."""
        index = bisect_right(self.ends, start)
        return index < len(self.starts) and self.starts[index] < end

    def step_back(self, position: int, distance: int) -> int:
        """The position `distance` characters earlier, counting only those outside the ranges."""
        for index in reversed(range(bisect_left(self.starts, position))):
            distance -= max(0, position - self.ends[index])
            if distance < 0:
                return self.ends[index] - distance
            position = self.starts[index]
        return max(0, position - distance)


class PageIndex:
    """A document's text with the look-ups that a search needs. The skeleton is made only when first asked for."""

    def __init__(self, document: Document) -> None:
        self.text = document.text
        self.spans = document.spans
        self.span_starts = [span.start for span in document.spans]
        self.covered = Ranges(document.spans)
        self.hidden = Ranges([span for span in document.spans if span.rule is rules.HIDDEN_DROPPED])
        self.reordered = Ranges([span for span in document.spans if span.rule is rules.DIRECTION_OVERRIDE])
        self._seams = document.seams
        droppable = [span for span in document.spans if span.optional and span.rule not in _SEEN]
        self._syntax_ends = {span.start: span.end for span in droppable if _is_syntax(span)}
        self._syntax_starts = {end: start for start, end in self._syntax_ends.items()}
        self._droppable = droppable
        self._droppable_starts = [span.start for span in droppable]
        self._droppable_by_end = sorted(droppable, key=lambda span: (span.end, -span.start))
        self._droppable_ends = [span.end for span in self._droppable_by_end]

    @cached_property
    def _span_ends(self) -> list[int]:
        return sorted([span.end for span in self.spans])

    @cached_property
    def respelled(self) -> Ranges:
        """Where the page may have a word of a quote in other letters."""
        return Ranges(list(filter(self._respells_a_word, self.spans)))

    def _respells_a_word(self, span: Span) -> bool:
        """Whether it stands in the middle of one, or a quote may write it with other letters."""
        text = self.text
        if span.optional and text[span.start - 1 : span.start].isalnum() and text[span.end : span.end + 1].isalnum():
            return True
        return any(skeleton(other) != skeleton(text[span.start : span.end]) for other in span.alternatives)

    @cached_property
    def _chunked_skeleton(self) -> tuple[str, Sequence[int]]:
        """The skeleton, and the offset in it of each chunk of the text: far cheaper than one for each character."""
        letters, bounds = [], array("i", [0])
        for slab in _slabs(self.text):
            parted = "\0".join([slab[at : at + _CHUNK] for at in range(0, len(slab), _CHUNK)])
            chunks = parted_skeleton(parted).split("\0")
            letters.append("".join(chunks))
            bounds.extend(accumulate(map(len, chunks), initial=bounds.pop()))
        return "".join(letters), bounds

    @cached_property
    def skeleton(self) -> str:
        return self._chunked_skeleton[0]

    @cached_property
    def language(self) -> str:
        """Of a sample from the page's middle, which is past its menus. It decides which words are numbers."""
        from .._text.language import language_of

        start = max(0, (len(self.text) - _SAMPLE) // 2)
        return language_of(self.text[start : start + _SAMPLE]) or "en"

    @cached_property
    def skeleton_without_optional_spans(self) -> str:
        dropped = Ranges([span for span in self.spans if span.optional and span.rule is not rules.DRAWN_SIGN])
        kept = zip([0, *dropped.ends], [*dropped.starts, len(self.text)], strict=True)
        text = _without_entities("".join(self.text[start:end] for start, end in kept))
        return "".join(map(skeleton, _slabs(text)))

    def to_text(self, offset: int) -> int:
        """The position in the text of the character at `offset` in the skeleton."""
        bounds = self._chunked_skeleton[1]
        chunk = bisect_right(bounds, offset) - 1
        start = chunk * _CHUNK
        in_chunk = bisect_right(_widths(self.text[start : start + _CHUNK]), offset - bounds[chunk])
        return min(len(self.text), start + in_chunk)

    def to_skeleton(self, position: int, *, round_up: bool = False) -> int:
        """The skeleton's offset for `position`, rounded to a chunk's edge, which is enough to bound a search."""
        bounds = self._chunked_skeleton[1]
        return bounds[min(position // _CHUNK + round_up, len(bounds) - 1)]

    def offsets_of(self, letters: str, start: int = 0, end: int | None = None) -> Iterator[int]:
        """Each offset at which the skeleton has `letters`."""
        find = self.skeleton.find
        while (start := find(letters, start, end)) >= 0:
            yield start
            start += 1

    def spans_starting(self, start: int, end: int) -> Sequence[Span]:
        return self.spans[bisect_left(self.span_starts, start) : bisect_left(self.span_starts, end)]

    def may_go_on_with(self, position: int, letters: str) -> bool:
        """Whether the page has `letters` from `position` on, as far as no span could make it read otherwise."""
        index = bisect_left(self.span_starts, position)
        end = min([position + 2 * len(letters), *self.span_starts[index : index + 1]])
        return letters.startswith(skeleton(self.text[position:end])[: len(letters)])

    def may_follow(self, position: int, letters: str) -> bool:
        """As `may_go_on_with`, for `letters` that lead up to `position`."""
        index = bisect_right(self._span_ends, position)
        start = max(position - 2 * len(letters), self._span_ends[index - 1] if index else 0)
        return letters.endswith(skeleton(self.text[start:position])[-len(letters) :])

    def has_span(self, position: int, *of_rules: rules.Rule) -> bool:
        """Whether a span of one of these rules starts at `position`."""
        return any(span.rule in of_rules for span in self.spans_starting(position, position + 1))

    def is_seam(self, position: int) -> bool:
        """Whether an inline tag stood right before `position`."""
        index = bisect_left(self._seams, position)
        return index < len(self._seams) and self._seams[index] == position

    def past_syntax(self, position: int) -> int:
        """Where the words begin, if Markdown syntax opens at `position`."""
        while position in self._syntax_ends:
            position = self._syntax_ends[position]
        return position

    def short_of_syntax(self, position: int) -> int:
        """Where the words end, if Markdown syntax closes at `position`."""
        while position in self._syntax_starts:
            position = self._syntax_starts[position]
        return position

    def head(self, start: int) -> str:
        """The first few characters of a match that starts at `start`, as they read."""
        return as_read(self.text[start : start + _EDGE])

    def tail(self, end: int) -> str:
        """The last few characters of a match that ends at `end`, as they read."""
        return as_read(self.text[max(0, end - _EDGE) : end])

    def before(self, position: int, length: int = _CONTEXT) -> str:
        """Up to `length` characters that lead up to `position`, as they read without optional spans."""
        context = ""
        for _ in range(_CONTEXT):
            index = bisect_right(self._droppable_ends, position)
            if not index or self._droppable_ends[index - 1] <= position - _MAX_INDENT:
                break
            span = self._droppable_by_end[index - 1]
            context = _filler(span) + _visible(self.text[span.end : position]) + context
            position = span.start
            if len(context) >= length:
                return context[-length:]
        return (_visible(self.text[max(0, position - _MAX_INDENT) : position]) + context)[-length:]

    def after(self, position: int) -> str:
        """The text that follows `position`, as it reads without its optional spans."""
        context = ""
        for _ in range(_CONTEXT):
            index = bisect_left(self._droppable_starts, position)
            if index == len(self._droppable) or self._droppable_starts[index] >= position + _MAX_INDENT:
                break
            span = self._droppable[index]
            context += _visible(self.text[position : span.start]) + _filler(span)
            position = span.end
            if len(context) >= _CONTEXT:
                return context
        return context + _visible(self.text[position : position + _MAX_INDENT])


def _is_syntax(span: Span) -> bool:
    """Markdown that shows as nothing, which an entity does not."""
    return span.rule is rules.SOURCE_MARKDOWN and not span.alternatives


def _filler(span: Span) -> str:
    """What stands between a span's neighbours when it is dropped."""
    if span.rule is rules.TABLE_PIPE:
        return "\n\n"  # a cell is a block
    is_a_space_entity = span.rule is rules.SOURCE_MARKDOWN and span.alternatives
    return "" if span.rule in _JOINING and not is_a_space_entity else " "


def _without_entities(text: str) -> str:
    return as_read(text) if "&" in text and ENTITY.search(text) else text


def _visible(text: str) -> str:
    """Without indentation and invisible characters, which would crowd words out of a short context."""
    if "  " in text:
        text = _INDENT.sub(" ", text)
    return as_read(text)


_ASCII_WIDTHS = bytes(chr(code).isalnum() for code in range(128)).ljust(256, b"\0")


@lru_cache(maxsize=256)
def _widths(chunk: str) -> list[int]:
    """The skeleton's length after each character."""
    if chunk.isascii():
        return list(accumulate(chunk.encode().translate(_ASCII_WIDTHS)))
    return list(accumulate(map(len, map(SKELETON_TABLE.__getitem__, map(ord, chunk)))))


def _slabs(text: str) -> Iterator[str]:
    """The skeleton is made of these, so that a huge page is never copied whole."""
    return (text[at : at + _SLAB].replace("\0", " ") for at in range(0, len(text), _SLAB))
