"""What an extractor lets in: text that a reader does not see, and numbers that the page does not have.

A model could quote either, and pass. Each is sought anywhere in the output, inside a sentence or not.
"""

from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from ..._text.patterns import pattern
from ..witness.markup import markup_around, markup_of
from ..witness.pieces import NOT_TEXT, Piece, PieceKind
from ..witness.reading import Testimony, letters
from .causes import Cause
from .extracted import SUPERSCRIPT_SIGNS, Extracted, squeezed

MIN_PROBE_LENGTH = 8

_MAX_PROBES = 2_000  # of each kind
_PROBE_LENGTH = 60
_CONTEXT = 20
_MIN_ATTRIBUTE_WORDS = 4
_MARKUP_SIGNS = pattern(r"[<>&]")
_EXPONENT = pattern(r"[-−–+]?\d")
_WRITTEN_EXPONENT = pattern(rf"(?<=[0-9])[{SUPERSCRIPT_SIGNS}]+")
_PROSE_ATTRIBUTES = ("alt", "title", "content", "aria-label", "placeholder")
# Words that stand in several of these are blamed on the first.
_SOURCES = {
    PieceKind.HIDDEN: Cause.HIDDEN_TEXT,
    PieceKind.SCRIPT: Cause.SCRIPT_LEAK,
    PieceKind.TEMPLATE: Cause.TEMPLATE_LEAK,
    PieceKind.COMMENT: Cause.SCRIPT_LEAK,
    PieceKind.START_TAG: Cause.ATTRIBUTE_LEAK,
}


class Leak(NamedTuple):
    cause: Cause
    html: str
    position: int  # in the output


def leaks(reading: Testimony, output: Extracted) -> Iterator[Leak]:
    yield from _unseen_text(reading, output)
    yield from _flattened_exponents(reading, output)


def probe_of(text: str) -> str:
    """A stretch that stays whole, whatever strips tags or decodes references around it."""
    return squeezed(max(_MARKUP_SIGNS.split(text[:10_000]), key=lambda part: len(part.strip())))[:_PROBE_LENGTH]


def _with_words_before(reading: Testimony) -> Iterator[tuple[str, Piece]]:
    """Each piece, and the end of the text that a reader sees before it."""
    before = ""
    for piece in reading.pieces():
        yield before, piece
        if piece.kind not in NOT_TEXT and piece.kind is not PieceKind.HIDDEN:
            before = (before + piece.text)[-_CONTEXT:]


def _unseen_text(reading: Testimony, output: Extracted) -> Iterator[Leak]:
    """One leak for each element."""
    visible = squeezed(reading.text(frozenset({PieceKind.HIDDEN})))
    blamed_already = squeezed(reading.text())
    for kind, cause in _SOURCES.items():
        accounted_for = visible if kind is PieceKind.HIDDEN else blamed_already
        pieces = [(before, piece) for before, piece in _with_words_before(reading) if piece.kind is kind]
        probes = {probe: piece for before, piece in pieces for probe in _probes_of(piece, before)}
        found: dict[object, Leak] = {}
        for probe, piece in islice(probes.items(), _MAX_PROBES):
            element = piece.node.mem_id if piece.node else probe
            if element not in found and (position := output.text.find(probe)) >= 0 and probe not in accounted_for:
                found[element] = Leak(cause, markup_around(piece), position)
        yield from found.values()
        if found:
            blamed_already += squeezed("".join(piece.text for _, piece in pieces))


def _probes_of(piece: Piece, before: str) -> Iterator[str]:
    probe = probe_of(piece.text)
    if len(probe) >= MIN_PROBE_LENGTH:
        yield probe
    elif len(letters(probe)) > 1 and piece.kind in (PieceKind.HIDDEN, PieceKind.TEMPLATE):
        yield squeezed(before) + probe  # a lone "not" could come from anywhere
    if piece.kind is not PieceKind.START_TAG or piece.node is None:
        return
    for name, value in piece.node.attributes.items():
        if value and ">" in value:
            tail = squeezed(value.rpartition(">")[2])[-_PROBE_LENGTH:]
            yield tail + ('"' if len(tail) >= MIN_PROBE_LENGTH else '">')
        elif value and name in _PROSE_ATTRIBUTES and _is_prose(value):
            yield probe_of(value)


def _is_prose(value: str) -> bool:
    """TeX in a formula's alt text has a cause of its own."""
    is_long_enough = len(value.split()) >= _MIN_ATTRIBUTE_WORDS and len(probe_of(value)) >= _CONTEXT
    return is_long_enough and "\\" not in value


def _exponents(reading: Testimony) -> Iterator[tuple[str, str, str]]:
    """For each exponent of a number: the text up to it, the exponent, and both as HTML."""
    for before, piece in _with_words_before(reading):
        if piece.kind is PieceKind.SUPERSCRIPT and before[-1:].isdecimal() and _EXPONENT.match(piece.text):
            yield before, piece.text, markup_of([Piece(PieceKind.PROSE, before)]) + markup_around(piece)
        elif piece.kind is PieceKind.PROSE:
            for raised in _WRITTEN_EXPONENT.finditer(piece.text):
                words = (before + piece.text[max(0, raised.start() - _CONTEXT) : raised.start()])[-_CONTEXT:]
                yield words, raised[0], markup_of([Piece(PieceKind.PROSE, words + raised[0])])


def _flattened_exponents(reading: Testimony, output: Extracted) -> Iterator[Leak]:
    for before, exponent, html in islice(_exponents(reading), _MAX_PROBES):
        base = squeezed(before)
        start = output.text.find(base + squeezed(exponent))
        position = start + len(base)
        if start >= 0 and not output.has_space_at(position) and not output.is_raised_at(position):
            yield Leak(Cause.FLATTENED_EXPONENT, html, position)
