"""Superscripts and subscripts, and the ways that plain text writes them."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._model import rules
from .._model.document import Span
from .._model.writing import SUBSCRIPTS, SUPERSCRIPTS, TO_BASELINE

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

    from .marks import Marker, Role

_TO_SUPERSCRIPT = str.maketrans("0123456789+-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻")
_NUMBER = re.compile(r"[-+−–]?[0-9]+[-+−]?")
_SCRIPT_CHARS = SUPERSCRIPTS + SUBSCRIPTS
_SCRIPT_RUN = re.compile(f"[{SUPERSCRIPTS}]+|[{SUBSCRIPTS}]+")
_NOTE_NUMBERS = re.compile(r"[0-9]{1,3}(?:\s?[-–,]\s?[0-9]{1,3})*")
_LONG_WORD_END = re.compile(r"""(?:[^\W\d_]{4}[.,;:!?)"'”’]{0,3}|[^\x00-\x7f][。，、；])\s?\Z""")


def mark_script(node: "LexborNode", marker: "Marker", role: "Role") -> None:
    """A raised number goes into the text as `10³`, so that the text itself never reads `103`."""
    label = node.text().strip()
    if role.value == "superscript" and _NUMBER.fullmatch(label):
        before, _, after = node.text().partition(label)
        node.insert_before(before + label.translate(_TO_SUPERSCRIPT) + after)
        node.decompose(recursive=False)
    else:
        marker.wrap(node, role)


def typed_script_spans(text: str) -> Iterator[Span]:
    """Runs of Unicode superscripts and subscripts."""
    # Looking for each character is many times faster than one pattern over the whole text.
    starts = sorted(position for char in _SCRIPT_CHARS if char in text for position in _positions(text, char))
    end = 0
    for start in starts:
        if start >= end and (run := _SCRIPT_RUN.match(text, start)):
            end = run.end()
            yield from script_spans(text, start, end, raised=text[start] in SUPERSCRIPTS)


def _positions(text: str, char: str) -> Iterator[int]:
    position = -1
    while (position := text.find(char, position + 1)) >= 0:
        yield position


def script_spans(text: str, start: int, end: int, *, raised: bool) -> Iterator[Span]:
    plain = text[start:end].translate(TO_BASELINE)
    sign, rule = ("^", rules.SUPERSCRIPT) if raised else ("_", rules.SUBSCRIPT)
    alternatives: tuple[str, ...] = (sign + plain, f"{sign}{{{plain}}}", f"{sign}({plain})")
    joins_digits = text[start - 1 : start].isdecimal() and plain.lstrip("+-−")[:1].isdecimal()
    if plain != text[start:end] and not joins_digits:
        alternatives += (plain,)
    yield Span(start, end, rule, optional=False, alternatives=alternatives)
    if raised and _NOTE_NUMBERS.fullmatch(plain) and _LONG_WORD_END.search(text, max(0, start - 8), start):
        yield Span(start, end, rules.UNLINKED_SUPERSCRIPT)
