"""The places where a report cites something, and the filler that hides what has been read."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass

from ..._model.citation import Citation

Span = tuple[int, int]  # half-open

OPAQUE = "\ufffc"  # stands for words that are not searched: code, a bare URL
SYNTAX = "\u2063"  # stands for what a reader does not see: a tag, a link's destination
CITED = "\u2064"  # stands for a marker, or a link that is set apart from the sentence
HIDDEN = SYNTAX + CITED


@dataclass(slots=True, eq=False)
class Mention:
    """A link, a marker, or a provider's annotation, which has no width."""

    start: int
    end: int
    targets: tuple[Citation, ...] = ()  # without quote or place
    words: Span | None = None  # what a reader sees of a link, where that can be part of a sentence
    silent: bool = False  # no finding of its own: an entry that is cited, or an annotation that has its excerpt

    @property
    def dangles(self) -> bool:
        return all(target.dangling for target in self.targets)


class Mentions:
    """In the order of the text."""

    def __init__(self, mentions: Iterable[Mention]) -> None:
        self.all = sorted(mentions, key=lambda mention: (mention.start, mention.end))
        self._starts = [mention.start for mention in self.all]

    def index(self, offset: int) -> int:
        """Of the first that starts at `offset` or later."""
        return bisect_left(self._starts, offset)

    def within(self, start: int, end: int) -> list[Mention]:
        found = self.all[self.index(start) : self.index(end + 1)]
        return [mention for mention in found if mention.end <= end]


def cover(text: str, spans: Iterable[tuple[int, int, str]]) -> str:
    """`text` with each span filled with its character. Line ends stay."""
    parts, done = [], 0
    for start, end, fill in sorted(spans):
        if end > done:
            start = max(start, done)
            parts += [text[done:start], "\n".join(fill * len(line) for line in text[start:end].split("\n"))]
            done = end
    return "".join([*parts, text[done:]])
