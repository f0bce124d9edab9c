"""Word diffs between a quote and a passage."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, count
from operator import add

from rapidfuzz.distance import LCSseq

from .._model import rules
from .._model.match import DiffPart
from .._text.patterns import pattern
from .._text.writing import TO_BASELINE, has_unspaced
from .characters import WITHOUT_INVISIBLES, canonical
from .page_index import PageIndex

SharedRun = tuple[int, int, int]  # a run of equal tokens: where in the quote, where on the page, and how many

# A number keeps its sign and separators, and a word its hyphens, so that a cut through one shows in the diff.
_TOKEN = pattern(
    r"""(
        [^\W\d_] [\w\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0dff\xad\u200c\u200d]*+  # a word, with its marks
        (?: ['’‐‑-]\w+ | (?<=\d)[.,]\d+ )*                # and what is joined to it: can't, well-known, v2.1
      | (?: [<>≤≥~]=? | (?<![\w)\]])[-−+.] ){0,3}         # a number's signs: >=-.5
        \d+ (?:[.,:/·–-]\d+)* [^\W_]* %?                  # its digits and unit: 1,200kg, 3-5%
      | \.{3} | \S                                        # an ellipsis, or any other character
    )""",
    re.VERBOSE,
)


@dataclass(slots=True)
class Tokens:
    """A text's words, numbers and signs. Parallel lists are far faster than an object for each."""

    keys: list[str] = field(default_factory=list)  # what is compared
    written: list[str] = field(default_factory=list)
    gaps: list[str] = field(default_factory=list)  # what follows each one; any text here is shown as one space
    starts: list[int] = field(default_factory=list)

    def add(self, text: str, start: int, end: int) -> "Tokens":
        """Appends the tokens of `text[start:end]`."""
        text = text[start:end]
        parts = _TOKEN.split(text)
        if has_unspaced(text):
            parts = _with_single_characters(parts)
        if self.gaps:
            self.gaps[-1] += parts[0]
        written = parts[1::2]
        self.keys += [token if token.isalnum() and token.isascii() else _key(token) for token in written]
        self.written += written
        self.gaps += parts[2::2]
        self.starts += list(accumulate(map(len, parts), initial=start))[1:-1:2]
        return self

    def join(self, index: int) -> None:
        """Makes one word of the token at `index` and the one before it."""
        for column in (self.keys, self.written):
            column[index - 1] += column.pop(index)
        del self.gaps[index - 1], self.starts[index]

    def text(self, first: int, last: int) -> str:
        words = "".join(map(add, self.written[first:last], self.gaps[first:last]))
        return " ".join(words.split()) + " " * words[-1:].isspace()


def _with_single_characters(parts: list[str]) -> list[str]:
    """Makes a token of each character, in scripts without spaces. `parts` is gaps and tokens by turns."""
    split = parts[:1]
    for token, gap in zip(parts[1::2], parts[2::2], strict=True):
        pieces = list(token) if has_unspaced(token) else [token]
        split += [part for piece in pieces for part in (piece, "")]
        split[-1] = gap
    return split


@lru_cache(maxsize=4096)
def _key(token: str) -> str:
    return "".join(canonical(char)[0] for char in token.translate(WITHOUT_INVISIBLES)).replace('"', "'")


def quote_tokens(quote: str) -> Tokens:
    return Tokens().add(quote, 0, len(quote))


def page_tokens(page: PageIndex, quote: str, start: int, end: int) -> Tokens:
    """The tokens of the page's `start:end`, without the optional spans that the quote drops."""
    tokens, joins = Tokens(), []
    for span in page.spans_starting(start, end):
        may_go = span.optional and start <= span.start and span.end <= end
        if may_go and page.text[span.start : span.end].translate(TO_BASELINE) not in quote:
            tokens.add(page.text, start, span.start)
            joins += [len(tokens.keys)] if span.rule is rules.LINE_END_HYPHEN else []
            start = span.end
    tokens.add(page.text, start, end)
    for index in sorted(set(joins), reverse=True):
        if 0 < index < len(tokens.keys):
            tokens.join(index)
    return tokens


def matching_blocks(theirs: Tokens, ours: Tokens) -> list[SharedRun]:
    """The runs of tokens that both sides share, in order."""
    numbers = dict(zip(theirs.keys + ours.keys, count()))
    quote, page = (list(map(numbers.__getitem__, side.keys)) for side in (theirs, ours))
    return [(block.a, block.b, block.size) for block in LCSseq.editops(quote, page).as_matching_blocks() if block.size]


def diff_parts(theirs: Tokens, ours: Tokens, blocks: list[SharedRun], first: int, last: int) -> tuple[DiffPart, ...]:
    """The diff of the whole quote against the page's tokens from `first` up to `last`."""
    parts: list[DiffPart] = []
    in_quote, on_page = 0, first
    for next_in_quote, next_on_page, size in [*blocks, (len(theirs.keys), last, 0)]:
        for same, length in ((False, 0), (True, size)):
            quote_end, page_end = next_in_quote + length, next_on_page + length
            if quote_end > in_quote or page_end > on_page:
                quoted, found = theirs.text(in_quote, quote_end), ours.text(on_page, page_end)
                if parts and parts[-1].same == same:
                    earlier = parts.pop()
                    quoted, found = earlier.quote + quoted, earlier.page + found
                parts.append(DiffPart(quoted, found.rstrip() if page_end == last else found, same))
                in_quote, on_page = quote_end, page_end
    return tuple(parts)


def difference(page: PageIndex, quote: str, start: int, end: int) -> tuple[DiffPart, ...]:
    """The diff of a quote against the page's `start:end`."""
    theirs, ours = quote_tokens(quote), page_tokens(page, quote, start, end)
    return diff_parts(theirs, ours, matching_blocks(theirs, ours), 0, len(ours.keys))
