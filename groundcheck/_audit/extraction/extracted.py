"""An extractor's output, ready for searching without regard to spaces."""

from bisect import bisect_right
from itertools import accumulate

from ..._text.writing import normalized

_UNSEEN = "\u00ad\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2060\u2061\u2062\u2063\u2064\ufeff"
_FOLDED = str.maketrans("‘’‚“”„«»‐‑‒–—―−", '\'\'\'"""""-------', _UNSEEN + " ")
_WITHOUT_UNSEEN = str.maketrans("", "", _UNSEEN)
_CONTEXT = 30
SUPERSCRIPT_SIGNS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁺"


def _fold(word: str) -> str:
    return word.lower() if word.isascii() else normalized("NFKD", word).casefold().translate(_FOLDED)


def folded_words(text: str) -> list[str]:
    """An extractor may change case and typography, since its matcher can do the same to a quote."""
    return [_fold(word) for word in text.split()]


def seen(text: str) -> str:
    return text if text.isascii() else text.translate(_WITHOUT_UNSEEN)


def squeezed(text: str) -> str:
    return "".join(folded_words(text))


class Extracted:
    """`text` is squeezed, and every position is an offset into it."""

    def __init__(self, output: str) -> None:
        words = folded_words(output)
        self.text = "".join(words)
        self._words = output.split()
        self._starts = [0, *accumulate(map(len, words))]

    def has_space_at(self, position: int) -> bool:
        return self._starts[bisect_right(self._starts, position) - 1] == position

    def is_raised_at(self, position: int) -> bool:
        """Whether the extractor wrote a superscript there, which folding has lowered."""
        index = bisect_right(self._starts, position) - 1
        word = self._words[index]
        ends = accumulate((len(_fold(char)) for char in word), initial=self._starts[index])
        return any(char in SUPERSCRIPT_SIGNS for char, start in zip(word, ends, strict=False) if start == position)

    def spaces_in(self, start: int, end: int) -> set[int]:
        """Strictly between the two."""
        return set(self._starts[bisect_right(self._starts, start) : bisect_right(self._starts, end - 1)])

    def around(self, position: int, length: int = 0) -> str:
        """As the extractor wrote it."""
        first = max(0, bisect_right(self._starts, position - _CONTEXT) - 1)
        last = bisect_right(self._starts, position + min(length, 3 * _CONTEXT) + _CONTEXT)
        overhang = max(0, position - 2 * _CONTEXT - self._starts[first])
        return " ".join(self._words[first:last])[overhang : overhang + 7 * _CONTEXT]
