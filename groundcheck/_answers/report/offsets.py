"""Working by offset: looking markers up, and hiding what has been read."""

from bisect import bisect_left
from collections.abc import Iterable

from ..._model.draft import Marker

Filler = tuple[int, int, str]  # a span, and the character to overwrite it with


class MarkerIndex:
    """Markers in the order of the text."""

    def __init__(self, markers: Iterable[Marker]) -> None:
        self.all = sorted(markers, key=lambda marker: (marker.start, marker.end))
        self._starts = [marker.start for marker in self.all]

    def index(self, offset: int) -> int:
        """The position in `all` of the first that starts at `offset` or later."""
        return bisect_left(self._starts, offset)

    def around(self, offset: int, *, before: int = 0, after: int = 0) -> list[Marker]:
        """At most so many of those that start before `offset`, and of the others."""
        index = self.index(offset)
        return self.all[max(0, index - before) : index + after]

    def overlaps(self, start: int, end: int) -> bool:
        return any(marker.end > start for marker in self.around(end, before=1))

    def within(self, start: int, end: int, most: int | None = None) -> list[Marker]:
        first, after = self.index(start), self.index(end + 1)
        found = self.all[first : after if most is None else min(after, first + most)]
        return [marker for marker in found if marker.end <= end]


def cover(text: str, spans: Iterable[Filler], *, line_ends: bool = True) -> str:
    """`text` with each span filled with its character. Line ends stay, unless `line_ends` is false."""
    parts, done = [], 0
    for start, end, fill in sorted(spans):
        if end > done:
            start = max(start, done)
            lines = text[start:end].split("\n") if line_ends else [text[start:end]]
            parts += [text[done:start], "\n".join(fill * len(line) for line in lines)]
            done = end
    return "".join([*parts, text[done:]])
