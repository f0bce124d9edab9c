"""Excerpts of web pages, with what providers do to them undone."""

import html
import re

from ..report.quotations import CJK

_JOINT = re.compile(r"\s·\s|(?<!\S)(?:\.\.\.|…)(?!\S)")
_CUT_OFF = ("...", "…", "-")
_LAST_WORD = re.compile(rf"[^\s{CJK}]*")  # of the reversed text


def fragments(excerpt: str) -> list[str]:
    """The runs of the page's words in an excerpt.

    >>> fragments("Tide tables · It&#x27;s high at noon and low at mid...")
    ['Tide tables', "It's high at noon and low at"]
    """
    pieces = (_without_cut_word(piece.strip()) for piece in _JOINT.split(excerpt))
    return [piece for piece in map(html.unescape, pieces) if any(map(str.isalnum, piece))]


def _without_cut_word(piece: str) -> str:
    cut = _LAST_WORD.match(piece[::-1]) if piece.endswith(_CUT_OFF) else None
    return piece[: -cut.end()].rstrip() if cut else piece
