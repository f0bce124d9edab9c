"""The ways in which a sentence is quoted honestly."""

import re
import textwrap
from collections.abc import Callable, Iterator
from itertools import pairwise

from ..._text.writing import normalized
from ..witness.pieces import NOT_TEXT, Piece, PieceKind
from ..witness.sentences import PageSentence

_RAISED = str.maketrans("0123456789-−–", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁻")
_EXPONENT = re.compile(r"[-−–]?[0-9]+")
_KEYBOARD = str.maketrans({"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "-", "−": "-", "…": "..."})
_LEFT_OUT = NOT_TEXT | {PieceKind.HIDDEN, PieceKind.NOTE, PieceKind.OPTIONAL}
_OFF_THE_LINE = {PieceKind.SUBSCRIPT, PieceKind.SUPERSCRIPT}
# No negation and no part of a number, in any language that the gate knows: a quote may be cut beside these.
_HARMLESS = "(?:the|and|of|to|that|with|der|und|les|que)"
# No cut is made in a sentence that has one of these: it might part the quote from its negation, or split a quantity.
_RISKY_TO_CUT = re.compile(
    r"""
      n['’]t\b | \b(?:no[nrt]?|none|never|nothing|nobody|nowhere|neither|cannot|without|ohne|pas)\b
    | \b(?:hardly|scarcely|barely|rarely|seldom|false|untrue|wrong|myth|un(?:likely|able)|impossible|far|lack|absence)\b
    | \b(?:não|nunca|nada|nem|ni|rien|ningun\w*|nenhum\w*|nessun\w*|senza)\b
    | \b(?:den[yi]|doubt|fail|refus|misconception|evidence|nicht|kein|nie|aucun|jamais|plus\b)
    | \b(?:one|two|three|four|five|six|seven|eight|nine|ten|hundred|thousand|[mb]illion)\ (?:to|and)\b
    """,
    re.VERBOSE | re.IGNORECASE,
)
_READING_AID = re.compile("[\u05b0-\u05bc\u05c1\u05c2\u064b-\u0652]|(?<=[аеиоуыэюя])\u0301")
_ORDINAL_ENDING = re.compile("st|nd|rd|th|er?")
_ENDS_IN_A_VARIABLE = re.compile(r"(?<![^\W\d])[a-zα-ω]\Z")
_DIGITS_APART = re.compile(r"\d\W+\d")


def _piece_text(piece: Piece) -> str:
    label = piece.text.strip()
    if piece.kind is PieceKind.SUPERSCRIPT and _EXPONENT.fullmatch(label):
        return piece.text.translate(_RAISED)
    return "" if piece.kind in _LEFT_OUT else piece.text


def _written(sentence: PageSentence, *kinds: PieceKind, write: Callable[[str], str] = str) -> str:
    """Its plain form, but with the pieces of these `kinds` as `write` gives them."""
    texts = (write(piece.text) if piece.kind in kinds else _piece_text(piece) for piece in sentence.pieces)
    return " ".join("".join(texts).split())


def plain_form(sentence: PageSentence) -> str:
    """Without footnote markers and the like. Mutants are made from this."""
    return _written(sentence)


def as_shown(sentence: PageSentence) -> str:
    """With all that a reader sees, footnote markers too."""
    return _written(sentence, PieceKind.NOTE, PieceKind.OPTIONAL)


def clear_of_footnotes(sentence: PageSentence) -> str:
    """Its longest stretch that no footnote marker interrupts."""
    return max(_written(sentence, PieceKind.NOTE, write=lambda _: "\0").split("\0"), key=len).strip()


def with_hidden_words(sentence: PageSentence) -> str:
    return _written(sentence, PieceKind.HIDDEN)


def _neighbours(sentence: PageSentence) -> Iterator[tuple[Piece, Piece]]:
    """Each two pieces of text with nothing but tags between them."""
    return pairwise(piece for piece in sentence.pieces if piece.kind not in NOT_TEXT and piece.text)


def with_flat_exponents(sentence: PageSentence) -> str:
    """As a browser copies it, if that makes a product of a power: 2n for 2ⁿ. Otherwise empty."""
    has_a_power = any(
        left.text[-1].isdigit() and right.kind is PieceKind.SUPERSCRIPT and right.text in ("n", "k", "x")
        for left, right in _neighbours(sentence)
    )
    return plain_form(sentence) if has_a_power else ""


def is_beyond_doubt(sentence: PageSentence) -> bool:
    """Not with a power, a root, or digits that meet in a formula, which plain text has no one way to write."""
    shown = [piece for piece in sentence.pieces if piece.kind not in NOT_TEXT and piece.text.strip()]
    for left, right in pairwise(shown):
        is_plain = _piece_text(right) == right.text and {left.kind, right.kind} & _OFF_THE_LINE
        is_a_power = right.kind is PieceKind.SUPERSCRIPT and not _ORDINAL_ENDING.fullmatch(right.text)
        if is_plain and left.text[-1].isdigit() and (right.text[0].isdigit() or is_a_power):
            return False
        if is_plain and is_a_power and right.text[0].isalpha() and _ENDS_IN_A_VARIABLE.search(left.text):
            return False
    return not any(map(_is_in_doubt, shown))


def _is_in_doubt(piece: Piece) -> bool:
    if piece.kind is not PieceKind.FORMULA:
        return piece.kind is PieceKind.DOUBTFUL
    has_a_root = piece.node is not None and piece.node.css_first("msqrt, mroot") is not None
    return has_a_root or bool(_DIGITS_APART.search(piece.text))


def _as_tex(sentence: PageSentence) -> str:
    pieces, formula = [], None
    for piece in sentence.pieces:
        if piece.kind is PieceKind.FORMULA:
            formula = piece
        elif piece.kind is PieceKind.TEX and formula:
            pieces.append(Piece(PieceKind.PROSE, f"${piece.text.strip()}$") if piece.text.strip() else formula)
            formula = None
        else:
            pieces.append(piece)
    return _written(PageSentence(pieces))


def _replacing(pattern: str, replacement: str | Callable[[re.Match[str]], str]) -> Callable[[PageSentence], str]:
    return lambda sentence: re.sub(pattern, replacement, plain_form(sentence), count=1)


def _cutting(pattern: str, replacement: str) -> Callable[[PageSentence], str]:
    cut = _replacing(pattern, replacement)
    return lambda sentence: plain_form(sentence) if _RISKY_TO_CUT.search(sentence.text) else cut(sentence)


def _wrapped(sentence: PageSentence) -> str:
    return textwrap.fill(plain_form(sentence), 40, break_long_words=False, break_on_hyphens=False)


def _with_footnotes(sentence: PageSentence) -> str:
    """Not if a bare number would then run into the one before it."""
    at_notes = (pair for pair in _neighbours(sentence) if PieceKind.NOTE in (pair[0].kind, pair[1].kind))
    meetings = (left.text[-1] + right.text[0] for left, right in at_notes)
    return plain_form(sentence) if any(map(str.isdigit, meetings)) else _written(sentence, PieceKind.NOTE)


def _with_caret(raised: str) -> str:
    return f"^{raised}" if _EXPONENT.fullmatch(raised) else _piece_text(Piece(PieceKind.SUPERSCRIPT, raised))


# One that gives the plain form does not apply to that sentence.
RESPELLINGS: dict[str, Callable[[PageSentence], str]] = {
    "footnotes_kept": _with_footnotes,
    "optional_text_kept": lambda sentence: _written(sentence, PieceKind.OPTIONAL),
    "exponent_with_caret": lambda sentence: _written(sentence, PieceKind.SUPERSCRIPT, write=_with_caret),
    "formula_as_tex": _as_tex,
    "keyboard_punctuation": lambda sentence: plain_form(sentence).translate(_KEYBOARD),
    "decomposed_accents": lambda sentence: normalized("NFD", plain_form(sentence)),
    "vowel_marks_dropped": lambda sentence: _READING_AID.sub("", plain_form(sentence)),
    "dagger_dropped": _replacing(r"(?<=[a-z]{3})([.,]?)[†‡](?= )", r"\1"),
    "lines_wrapped": _wrapped,
    "in_quotation_marks": lambda sentence: f"“{plain_form(sentence)}”",
    "first_letter_lowered": _replacing(r"\A[A-Z](?=[a-z]{2,} )", lambda letter: letter[0].lower()),
    "closing_period_dropped": _replacing(r"(?<=[a-z]{3})\.\Z", ""),
    "start_left_out": _cutting(rf"\A.*? {_HARMLESS} (?=[a-z]+ (?:\S+ ){{3}})", ""),
    "end_left_out": _cutting(rf"\A((?:\S+ ){{3,}}?[a-z]+) {_HARMLESS} .*", r"\1 ..."),
}
