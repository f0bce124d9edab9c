"""Writes Markdown for the report reader, and remembers where each piece of it came from."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass
from typing import NamedTuple

from ..._model.inputs import InputError, Place, Problem
from ..._model.origins import ConvertedStretch, FilePosition, Origins
from ..._text.patterns import pattern

_MAX_DEPTH = 40
# The places before what would make code, a comment, a tag, a formula or a table's cell of the words around it.
_NEEDS_ESCAPE = r"(?=[\\`|]|<(?!https?://)|(?<=<)[!/]|(?<=\$)\$|(?<=~)~|\A>\s*\d)"
_IN_TEXT = pattern(_NEEDS_ESCAPE)
_IN_LINK = pattern(rf"{_NEEDS_ESCAPE}|(?=[\[\]])")
_SPACE = pattern(r"[^\S\xa0]|\x00")
_IN_URL = str.maketrans({"<": "%3C", ">": "%3E", "`": "%60", "|": "\\|", "\\": "\\\\", "\n": "", "\r": "", "\t": ""})
# The report reader takes a blockquote with such a label for words that may be the writer's own.
_DOUBT = "**Note:** "
_SPEAKS_FOR_ITSELF = (*'"“„«‘—–', "http")  # a quotation in marks, an attribution, or the rest of a reference entry


class Conversion(NamedTuple):
    origins: Origins
    problems: list[Problem]


@dataclass(slots=True)
class _Container:
    """A list item or a blockquote."""

    first: str  # the prefix of its first line
    rest: str
    is_started: bool = False


class MarkdownWriter:
    """Blocks and containers are begun only when text comes, so empty ones leave no trace."""

    def __init__(self, name: str) -> None:
        self.origin = FilePosition(Place(name))  # of what is written next
        self.texts: dict[str, str] = {}  # of the files that origins have offsets in
        self.problems: list[Problem] = []
        self._pieces: list[str] = []
        self._stretches: list[ConvertedStretch] = []
        self._length = 0
        self._containers: list[_Container] = []
        self._line_ends = 0  # owed before the next text
        self._label = ""  # owed before the next text
        self._is_one_line = False
        self._is_in_link = False
        self._cells = 0

    @property
    def is_at_line_start(self) -> bool:
        return bool(self._line_ends) or not self._pieces

    def finish(self) -> Conversion:
        self._put("\n")
        return Conversion(Origins("".join(self._pieces), self._stretches, self.texts), self.problems)

    def text(self, words: str, *, copied: bool = False) -> None:
        """`copied` says that they stand in the file just so, from `origin` on."""
        words = _SPACE.sub(" ", words)
        if self.is_at_line_start:
            spaces, words = len(words) - len(words.lstrip()), words.lstrip()
            self.skip(spaces if copied else 0)
        for number, piece in enumerate((_IN_LINK if self._is_in_link else _IN_TEXT).split(words)):
            self.syntax("\\" if number else "")
            self.syntax(piece, copied=copied)

    def syntax(self, markdown: str, *, copied: bool = False) -> None:
        if not markdown:
            return
        if self.is_at_line_start:
            self._start_line()
        self._put(markdown, copied=copied)
        self.skip(len(markdown) if copied else 0)

    def skip(self, length: int) -> None:
        """Moves `origin` on through its file."""
        if length and self.origin.offset is not None:
            self.origin = FilePosition(self.origin.place, self.origin.offset + length)

    def code(self, code: str) -> None:
        if code.strip():
            self.syntax("`" + " ".join(code.replace("`", "'").split()).replace("|", "\\|") + "`")

    def url(self, url: str) -> None:
        url = url.strip().translate(_IN_URL)
        is_autolink = url.lower().startswith(("http://", "https://")) and not self._is_in_link
        self.syntax(f"<{url}>" if is_autolink else url)

    def end_line(self, count: int = 1) -> None:
        if not self._is_one_line:
            self._line_ends = max(self._line_ends, count)
        elif not self.is_at_line_start:
            self._put(" ")

    def end_block(self) -> None:
        self.end_line(2)

    @contextmanager
    def link(self, url: str) -> Iterator[None]:
        if self._is_in_link:
            yield
            return
        after_exclamation = not self.is_at_line_start and self._pieces[-1].endswith("!")  # `![` starts an image
        self.syntax(" [" if after_exclamation else "[")
        self._is_in_link = True
        with self._one_line():
            yield
        self._is_in_link = False
        self.syntax(f"](<{url.strip().translate(_IN_URL)}>)")

    @contextmanager
    def line(self, label: str) -> Iterator[None]:
        """A block that cannot hold others: a heading with the label `## `, or a note with `[^1]: `."""
        self.end_block()
        self._label = "" if self._is_one_line else label
        with self._one_line():
            yield
        self._label = ""
        self.end_block()

    def item(self, number: int | None = None) -> AbstractContextManager[None]:
        bullet = "- " if number is None else f"{min(max(number, 0), 999_999)}. "
        return self._inside(_Container(bullet, " " * len(bullet)))

    @contextmanager
    def blockquote(self) -> Iterator[None]:
        if self._is_one_line:
            self.syntax(" “")
            yield
            self.syntax("” ")
            return
        with self._inside(_Container("> ", "> ")):
            yield

    @contextmanager
    def indented(self, text: str) -> Iterator[None]:
        """For text that only looks like a blockquote. A near miss fails it, but its absence accuses nobody."""
        if self._is_one_line or self._containers or text.lstrip().startswith(_SPEAKS_FOR_ITSELF):
            yield
            return
        self._label = _DOUBT
        with self.blockquote():
            yield
        self._label = ""

    @contextmanager
    def row(self, *, is_first: bool) -> Iterator[None]:
        """A table's row, in which `end_cell` follows each cell."""
        if self._is_one_line:
            yield
            return
        self.end_line(2 if is_first else 1)
        self._cells = 0
        self._label = "| "
        with self._one_line():
            yield
        self._label = ""
        if is_first:
            self.end_line()
            self.syntax("|" + "---|" * self._cells)
        self.end_line()

    def end_cell(self) -> None:
        self._cells += 1
        self.syntax(" | ")

    @contextmanager
    def _one_line(self) -> Iterator[None]:
        before, self._is_one_line = self._is_one_line, True
        yield
        self._is_one_line = before

    @contextmanager
    def _inside(self, container: _Container) -> Iterator[None]:
        if len(self._containers) >= _MAX_DEPTH:
            raise InputError("lists and quotations are nested too deeply", self.origin.place)
        self.end_block()
        self._containers.append(container)
        yield
        self._containers.pop()
        self.end_block()

    def _start_line(self) -> None:
        if self._pieces:
            blank_line = "".join(each.rest for each in self._containers if each.is_started) + "\n"
            self._put("\n" + blank_line * (self._line_ends - 1))
        self._put("".join(each.rest if each.is_started else each.first for each in self._containers) + self._label)
        for each in self._containers:
            each.is_started = True
        self._line_ends, self._label = 0, ""

    def _put(self, markdown: str, *, copied: bool = False) -> None:
        if copied or not self._stretches or self._stretches[-1][1:] != (self.origin, False):
            self._stretches.append(ConvertedStretch(self._length, self.origin, copied))
        self._pieces.append(markdown)
        self._length += len(markdown)
