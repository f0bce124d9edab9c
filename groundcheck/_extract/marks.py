"""Control characters that carry structure through the parser's own text(), and their way back to offsets.

Walking every node in Python takes five times as long as parsing. So only special elements are visited, each gets
marks around it as text nodes, and one call collects the text.
"""

import re
from array import array
from collections.abc import Sequence
from enum import Enum
from itertools import accumulate, repeat
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from .._text.patterns import pattern
from .._text.writing import compose

SEAM, BLOCK, LINE, EDGE, CLOSE = "\x01", "\x02", "\x03", "\x04", "\x05"
# Around formulas and preformatted text, whose white space has rules of its own.
_SPACING_STARTS, _SPACING_ENDS = "\x06", "\x07"
_CLOSING = EDGE + CLOSE + EDGE

_MARK_BYTES = bytes(range(1, 8))
_MARK_REFERENCE = pattern(rb"&#(?:0*[1-7](?![0-9])|[xX]0*[1-7](?![0-9a-fA-F]));?")
_OWN_SPACING = pattern(f"{_SPACING_STARTS}([^{_SPACING_ENDS}]*){_SPACING_ENDS}")
_INDENT = pattern(f"[ \\t\\n{SEAM}]{{2,}}")
_SEAM_BETWEEN_DIGITS = pattern(f"{SEAM}(?<=[0-9]{SEAM}){SEAM}*(?=[0-9])")
_TO_SPACES = bytes.maketrans(b"\t\n\v\f\r", b"     ")
# A seam beside a space says nothing. Each pattern opens with a literal, which `re` finds fastest.
_RUNS = (
    (pattern(rb"\x01\x01+"), b"\x01"),
    (pattern(rb"\x01(?:(?<= \x01)|(?= ))"), b""),
    (pattern(rb"   *"), b" "),
)
_BLOCK_END = pattern(rb"\x02[ \x01-\x03]*+")  # with the empty blocks after it, which most are
_LINE_RUN = pattern(rb"\x03\x03+")
_OTHER_SPACES = "\xa0\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a\u2028\u2029\u202f\u205f\u3000"
_INTEGER = pattern(r"\s*[-+−–]?[0-9]+[-+−]?\s*")
_TO_SUPERSCRIPT = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_BLANK = f" \n{SEAM}"


class Role(Enum):
    HIDDEN = "hidden"
    OPTIONAL = "optional"
    REVERSED = "reversed"  # forced to run from right to left
    FORMULA = "formula"
    SUPERSCRIPT = "superscript"
    SUBSCRIPT = "subscript"
    NOTE = "note"  # a superscript that links to a footnote
    NUMBER_LINK = "number_link"  # a footnote only if brackets stand around it
    CODE = "code"
    PREFORMATTED = "preformatted"
    ROW = "row"  # of a table
    CELL = "cell"


_SPACED_APART = (Role.FORMULA, Role.PREFORMATTED)
_SCRIPT_SIGNS = {Role.SUPERSCRIPT: "^", Role.SUBSCRIPT: "_"}


class MarkedRange(NamedTuple):
    start: int
    end: int
    role: Role
    value: object


class MarkedText(NamedTuple):
    text: str
    seams: Sequence[int]
    ranges: list[MarkedRange]


def without_marks(html: bytes) -> bytes:
    """So that a page's own control characters cannot pose as marks."""
    if any(mark in html for mark in _MARK_BYTES):
        html = html.translate(bytes.maketrans(_MARK_BYTES, b" " * len(_MARK_BYTES)))
    return _MARK_REFERENCE.sub(b" ", html)


class TreeMarks:
    """Puts marks around the elements of one parsed page, then reads its text and the ranges that they enclose."""

    def __init__(self) -> None:
        self._roles: list[tuple[Role, object]] = []  # of the tree that is being marked
        self._texts: list[str] = []
        self.length = 0  # of the texts, each with a blank line after it
        self._seams = array("i")  # a tenth of a list's memory
        self._ranges: list[MarkedRange] = []

    def wrap(self, node: LexborNode, role: Role, value: object = None) -> None:
        opening, closing = self._edges(role, value)
        node.insert_before(opening)
        node.insert_after(closing)

    def wrap_script(self, node: LexborNode, role: Role) -> None:
        """A raised number goes into the text as `10³`, which is how people write it."""
        text = node.text()
        if role is Role.SUPERSCRIPT and _INTEGER.fullmatch(text):
            node.insert_before(text.translate(_TO_SUPERSCRIPT))
            node.decompose(recursive=False)
        else:
            self.wrap(node, role)

    def wrapped(self, text: str, role: Role, value: object = None) -> str:
        return text.join(self._edges(role, value))

    def _edges(self, role: Role, value: object) -> tuple[str, str]:
        self._roles.append((role, value))
        opening, closing = f"{EDGE}{len(self._roles) - 1}{EDGE}", _CLOSING
        if role in _SPACED_APART:
            return opening + _SPACING_STARTS + (SEAM if role is Role.FORMULA else " "), _SPACING_ENDS + closing
        return opening, closing

    def read(self, root: LexborNode) -> None:
        """Adds the text of a marked tree, as a new block. A huge page has several trees."""
        text = root.text(separator=SEAM)
        if _SPACING_STARTS in text:
            text = _OWN_SPACING.sub(_respaced, text).replace(_SPACING_ENDS, "")
        for space in _OTHER_SPACES:
            if space in text:
                text = text.replace(space, " ")
        laid_out = _lay_out(compose(_collapse(text.encode()).decode()).split(EDGE), self._roles, self.length)
        self._roles = []
        if laid_out.text:
            self._texts.append(laid_out.text)
            self.length += len(laid_out.text) + 2
            self._seams.extend(laid_out.seams)
            self._ranges += laid_out.ranges

    def marked_text(self) -> MarkedText:
        """All that has been read."""
        return MarkedText("\n\n".join(self._texts), self._seams, self._ranges)


def _respaced(region: re.Match[str]) -> str:
    text = region[1].replace(_SPACING_STARTS, "")
    if text.startswith(SEAM):
        # Indentation between a formula's tokens is not shown, and two of its numbers never join.
        return _SEAM_BETWEEN_DIGITS.sub(" ", _INDENT.sub(lambda run: SEAM if SEAM in run[0] else " ", text))
    return text.replace("\n", LINE)


def _collapse(text: bytes) -> bytes:
    """One space, line break or blank line for each run of them. Bytes, because their methods are twice as fast."""
    blocks = filter(None, map(bytes.strip, _BLOCK_END.split(text.translate(_TO_SPACES)), repeat(b" \x01\x03")))
    text = b"\n\n".join(blocks)
    for run, single in _RUNS:
        text = run.sub(single, text)
    if b"\x03" in text:
        text = b"\x03".join(map(bytes.strip, text.split(b"\x03"), repeat(b" \x01")))
        text = _LINE_RUN.sub(b"\n\n", text).replace(b"\x03", b"\n")
    return text


def _lay_out(pieces: list[str], roles: list[tuple[Role, object]], offset: int) -> MarkedText:
    """Joins the text between edges. A separator waits until text follows, so that no range starts or ends with one."""
    parts: list[str] = []
    ranges: list[MarkedRange] = []
    opened: list[tuple[int, str]] = []  # each open range's role, and the separator that waited before it
    starts: list[int] = []  # of the open ranges that hold text so far
    length, waiting = offset, ""
    for edge, piece in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        if edge == CLOSE:
            number, waited = opened.pop()
            if len(starts) > len(opened):
                ranges.append(MarkedRange(starts.pop(), length, *roles[number]))
            elif roles[number][0] is Role.HIDDEN and "\n" not in waiting:
                waiting = waited  # a hidden space does not part two words
        elif edge:
            opened.append((int(edge), waiting))
        if not piece:
            continue
        body = piece.lstrip(_BLANK)
        waiting += piece[: len(piece) - len(body)]
        if body:
            separator = ("\n\n"[: waiting.count("\n")] or " " * (" " in waiting)) if parts else ""
            length += len(separator)
            sign = ""
            if len(starts) < len(opened):
                # The text itself must never read 100.5 for 10 to the power of 0.5.
                if parts and not separator and parts[-1][-1].isdecimal() and body.lstrip("-+−")[:1].isdecimal():
                    sign = "".join(_SCRIPT_SIGNS.get(roles[number][0], "") for number, _ in opened[len(starts) :])
                starts += [length] * (len(opened) - len(starts))
            text = sign + body.rstrip(_BLANK)
            parts += (separator or SEAM, text)
            length += len(text) - text.count(SEAM)
            waiting = body[len(text) - len(sign) :]
        elif len(waiting) > 8:
            waiting = "\n\n"[: waiting.count("\n")] + " " * (" " in waiting)
    runs = "".join(parts[1:]).split(SEAM)
    return MarkedText("".join(runs), list(accumulate(map(len, runs), initial=offset))[1:-1], ranges)
