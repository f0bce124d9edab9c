"""A few tags and words of HTML that show a fault."""

from ..._text.markdown_syntax import ENTITY
from ..witness.markup import markup_of, shortened
from ..witness.pieces import Piece, PieceKind
from .outline import Outline

_CONTEXT = 40
_MAX_LENGTH = 280


def of_gap(outline: Outline, gap: int) -> str:
    """The gap's markup, and the words on both sides. A short run brings the tags around it."""
    pieces, runs = outline.sentence.pieces, outline.runs
    first = gap - 1 if gap > 0 and len(runs[gap].text) < _CONTEXT // 2 else gap
    last = gap + 2 if gap + 2 < len(runs) and len(runs[gap + 1].text) < _CONTEXT // 2 else gap + 1
    left, right = runs[first], runs[last]
    before = pieces[left.piece].text[-_CONTEXT:] if left.text else ""
    after = pieces[right.piece].text[: _CONTEXT if left.text else 3 * _CONTEXT] if right.text else ""
    shown = [Piece(PieceKind.PROSE, before), *pieces[left.piece + 1 : right.piece], Piece(PieceKind.PROSE, after)]
    return shortened(markup_of(shown), _MAX_LENGTH)


def of_block_edge(outline: Outline, gap: int) -> str | None:
    """Both blocks, if the gap is at an edge of the sentence's own."""
    sentence = outline.sentence
    if gap == len(outline.gaps) - 1 and sentence.block_after:
        return of_gap(outline, gap) + markup_of(sentence.block_after)[: 3 * _CONTEXT]
    if gap == 0 and sentence.block_before:
        return markup_of(sentence.block_before)[-3 * _CONTEXT :] + of_gap(outline, gap)
    return None


def of_entity(source: str, extracted: str) -> str | None:
    """From the source, since a parsed page no longer has its references."""
    entity = ENTITY.search(extracted)
    if not entity:
        return None
    with_words = extracted[max(0, entity.start() - 8) : entity.end() + 8]
    position = source.find(with_words if with_words in source else entity[0])
    around = source[max(0, position - _CONTEXT) : position + 2 * _CONTEXT]
    return shortened(around, _MAX_LENGTH) if position >= 0 else None
