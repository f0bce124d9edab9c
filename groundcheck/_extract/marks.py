"""Control characters that carry structure through the parser's own text(), and their way back to offsets.

Walking every node in Python takes five times as long as parsing. So only special elements are visited, each gets
marks around it as text nodes, and one call collects the text.
"""

import re
from dataclasses import dataclass
from enum import Enum
from itertools import accumulate
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from .._model.writing import compose

SEAM, BLOCK, LINE, EDGE, CLOSE = "\x01", "\x02", "\x03", "\x04", "\x05"

_MARK_BYTES = (SEAM + BLOCK + LINE + EDGE + CLOSE).encode()
_MARK_REFERENCE = re.compile(rb"&#(?:0*[1-5](?![0-9])|[xX]0*[1-5](?![0-9a-fA-F]));?")
_BLANK = f" \t\n\r\f\xa0{SEAM}"
_SEPARATORS = " " + BLOCK + LINE
_INDENT = re.compile(f"{SEAM}\\s[\\s{SEAM}]*{SEAM}")
_SEAM_BETWEEN_DIGITS = re.compile(f"(?<=[0-9]){SEAM}+(?=[0-9])")
_SEPARATOR_RUN = re.compile(f"{LINE}[{_SEPARATORS}]+")
_PLAIN_SEPARATOR = {"": "", " ": " ", LINE: "\n", BLOCK: "\n\n"}


class Role(Enum):
    HIDDEN = "hidden"
    OPTIONAL = "optional"
    FORMULA = "formula"
    SUPERSCRIPT = "superscript"
    SUBSCRIPT = "subscript"
    NOTE = "note"  # a superscript that links to a footnote
    NUMBER_LINK = "number_link"  # a footnote only if brackets stand around it
    CODE = "code"
    PREFORMATTED = "preformatted"


class Marked(NamedTuple):
    start: int
    end: int
    role: Role
    value: object


@dataclass(frozen=True, slots=True)
class MarkedText:
    text: str
    seams: list[int]
    ranges: list[Marked]


def without_marks(html: bytes) -> bytes:
    """So that a page's own control characters cannot pose as marks."""
    if any(mark in html for mark in _MARK_BYTES):
        html = html.translate(bytes.maketrans(_MARK_BYTES, b" " * len(_MARK_BYTES)))
    return _MARK_REFERENCE.sub(b" ", html)


class Marker:
    def __init__(self) -> None:
        self._roles: list[tuple[Role, object]] = []

    def wrap(self, node: LexborNode, role: Role, value: object = None) -> None:
        opening, closing = self._edges(role, value)
        node.insert_before(opening)
        node.insert_after(closing)

    def wrapped(self, text: str, role: Role, value: object = None) -> str:
        return text.join(self._edges(role, value))

    def _edges(self, role: Role, value: object) -> tuple[str, str]:
        self._roles.append((role, value))
        return f"{EDGE}{len(self._roles) - 1}{EDGE}", f"{EDGE}{CLOSE}{EDGE}"

    def read(self, root: LexborNode) -> MarkedText:
        pieces = compose(root.text(separator=SEAM)).split(EDGE)
        builder = _Builder()
        builder.add(pieces[0])
        for edge, piece in zip(pieces[1::2], pieces[2::2], strict=True):
            if edge == CLOSE:
                builder.close()
            else:
                builder.open(*self._roles[int(edge)])
            if piece != SEAM:
                builder.add(piece)
        return builder.finish()


class _Builder:
    """Lays out pieces of text. A separator waits until text follows it, so that no range starts or ends with one."""

    def __init__(self) -> None:
        self._parts: list[str] = []
        self._length = 0
        self._separator = ""
        self._open: list[tuple[Role, object, str]] = []
        self._starts: list[int] = []  # of the open ranges that hold text so far
        self._ranges: list[Marked] = []
        self._formulas = 0
        self._preformatted = 0

    def open(self, role: Role, value: object) -> None:
        self._open.append((role, value, self._separator))
        self._formulas += role is Role.FORMULA
        self._preformatted += role is Role.PREFORMATTED

    def close(self) -> None:
        role, value, separator_before = self._open.pop()
        self._formulas -= role is Role.FORMULA
        self._preformatted -= role is Role.PREFORMATTED
        if len(self._starts) > len(self._open):
            self._ranges.append(Marked(self._starts.pop(), self._length, role, value))
        elif role is Role.HIDDEN:
            self._separator = separator_before  # a hidden space does not part two words

    def add(self, piece: str) -> None:
        if self._formulas:
            # Indentation between a formula's tokens is not shown, and two of its numbers never join.
            piece = _SEAM_BETWEEN_DIGITS.sub(" ", _INDENT.sub(SEAM, piece))
        elif self._preformatted:
            piece = piece.replace("\n", LINE)
        piece = _collapse(piece)
        body = piece.strip(_SEPARATORS + SEAM)
        if len(body) == len(piece):
            if body:
                self._append(body)
            return
        self._separate(piece[: piece.index(body[0])] if body else piece)
        if body:
            self._append(body)
            self._separate(piece[piece.rindex(body[-1]) + 1 :])

    def _separate(self, blank: str) -> None:
        if blank != SEAM:
            both = self._separator + blank
            self._separator = BLOCK if BLOCK in both else LINE if LINE in both else " " if " " in both else ""

    def _append(self, body: str) -> None:
        if self._parts:
            separator = _PLAIN_SEPARATOR[self._separator]
            self._parts.append(separator or SEAM)
            self._length += len(separator)
        self._separator = ""
        self._starts += [self._length] * (len(self._open) - len(self._starts))
        body = body.replace(BLOCK, "\n\n").replace(LINE, "\n")
        self._parts.append(body)
        self._length += len(body) - body.count(SEAM)

    def finish(self) -> MarkedText:
        runs = "".join(self._parts).split(SEAM)
        return MarkedText("".join(runs), list(accumulate(map(len, runs[:-1]))), self._ranges)


def _collapse(piece: str) -> str:
    """One separator for each run of them. A seam beside a separator says nothing, and goes."""
    if BLOCK in piece:
        first, *middle, last = piece.split(BLOCK)
        blocks = filter(None, [block.strip(_BLANK + LINE) for block in middle])
        piece = BLOCK.join([first.rstrip(_BLANK + LINE), *blocks, last.lstrip(_BLANK + LINE)])
    # The seams at the ends keep split() from eating the spaces there.
    piece = " ".join(f"{SEAM}{piece}{SEAM}".split())
    while SEAM * 2 in piece:
        piece = piece.replace(SEAM * 2, SEAM)
    piece = piece.replace(" " + SEAM, " ").replace(SEAM + " ", " ")
    while "  " in piece:
        piece = piece.replace("  ", " ")
    if LINE in piece:
        piece = piece.replace(SEAM + LINE, LINE).replace(LINE + SEAM, LINE).replace(" " + LINE, LINE)
        piece = _SEPARATOR_RUN.sub(lambda run: LINE if run[0] == LINE + " " else BLOCK, piece)
    return piece.strip(SEAM)
