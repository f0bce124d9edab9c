"""What stands inside a sentence in an extractor's output and not on the page, and where it came from."""

import re

from ..witness.pieces import PieceKind
from ..witness.reading import letters
from .causes import Cause
from .extracted import squeezed
from .leaks import MIN_PROBE_LENGTH, probe_of
from .outline import MarkupGap

_SLACK = 200
_ATTRIBUTE_SYNTAX = re.compile(r"""\w=["']|["']/?>""")


def reach_of(gap: MarkupGap) -> int:
    """The most that could stand in the gap if all its markup leaked, escaped."""
    nodes = [piece.node for piece in gap.pieces if piece.kind is PieceKind.FORMULA and piece.node]
    sizes = [len(text) + 20 for piece in gap.pieces for text in (piece.text, *piece.attribute_values)]
    return _SLACK + 2 * sum(sizes) + sum(len(node.html or "") for node in nodes)


def cause_of_intruder(found: str, gap: MarkupGap, page_text: str) -> Cause:
    """`found` stands in the gap, and is none of its fillers."""

    def holds(*kinds: PieceKind) -> bool:
        probes = [probe_of(piece.text) for piece in gap.pieces if piece.kind in kinds]
        return any(probe and probe in found for probe in probes)

    values = [squeezed(value) for piece in gap.pieces for value in piece.attribute_values]
    if holds(PieceKind.SCRIPT, PieceKind.COMMENT) or (gap.has(PieceKind.COMMENT) and "-->" in found):
        return Cause.SCRIPT_LEAK
    if holds(PieceKind.TEMPLATE):
        return Cause.TEMPLATE_LEAK
    if gap.has(PieceKind.FORMULA) and holds(PieceKind.TEX):
        return Cause.RAW_TEX
    if _ATTRIBUTE_SYNTAX.search(found) and values:
        return Cause.ATTRIBUTE_LEAK
    if gap.has(PieceKind.FORMULA):
        return Cause.RAW_TEX if len(found) > len(gap.fillers[0][0]) or "\\" in found else Cause.LOST_TEXT
    if any((len(value) > 3 and value in found) or value == found for value in values):
        return Cause.ATTRIBUTE_LEAK
    # The page's own words stand here only if the run that was sought is gone, and a later one was taken for it.
    is_prose = letters(found) and found[:MIN_PROBE_LENGTH] in page_text
    return Cause.LOST_TEXT if is_prose or len(found) < len(gap.fillers[-1][0]) else Cause.ADDED_TEXT
