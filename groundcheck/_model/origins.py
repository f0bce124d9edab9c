"""The way back from a report that was converted to Markdown to the user's own files."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from .inputs import Place


class FilePosition(NamedTuple):
    place: Place  # the file, and the page or paragraph where it has no lines
    offset: int | None = None  # in the file's decoded text, where it has lines


class ConvertedStretch(NamedTuple):
    """The Markdown from `start` up to the next stretch."""

    start: int
    origin: FilePosition
    copied: bool  # character for character, so that each has an offset of its own


class FileExtent(NamedTuple):
    file: str
    start: int
    end: int


@dataclass(frozen=True, eq=False, repr=False)
class Origins:
    """Where each stretch of the Markdown came from."""

    markdown: str
    stretches: Sequence[ConvertedStretch]  # in order, the first at 0
    texts: Mapping[str, str]  # of the files that have lines, by name, with `\n` for every line end

    def place_of(self, offset: int) -> Place:
        place, in_file = self._origin_of(offset)
        if in_file is None:
            return place
        starts = self._line_starts[place.file or ""]
        line = bisect_right(starts, in_file)
        return Place(place.file, line, in_file - starts[line - 1] + 1)

    def extent_in_file(self, start: int, end: int) -> FileExtent | None:
        """Where `markdown[start:end]` stands in a file, if it stands there unchanged but for white space."""
        first, last = self._origin_of(start), self._origin_of(end - 1)
        if first.offset is None or last.offset is None or first.place != last.place:
            return None
        file = first.place.file or ""
        written = self.texts[file][first.offset : last.offset + 1]
        is_unchanged = written.split() == self.markdown[start:end].split()
        return FileExtent(file, first.offset, last.offset + 1) if is_unchanged else None

    def _origin_of(self, offset: int) -> FilePosition:
        stretch = self.stretches[max(0, bisect_right(self.stretches, offset, key=attrgetter("start")) - 1)]
        place, in_file = stretch.origin
        if stretch.copied and in_file is not None:
            return FilePosition(place, in_file + offset - stretch.start)
        return stretch.origin

    @cached_property
    def _line_starts(self) -> dict[str, list[int]]:
        lengths = {name: (len(line) + 1 for line in text.split("\n")) for name, text in self.texts.items()}
        return {name: list(accumulate(each, initial=0)) for name, each in lengths.items()}
