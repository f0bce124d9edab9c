"""Facts about written text that both extraction and matching need."""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal

from .patterns import pattern

# Thai, Lao, Tibetan, Myanmar, Khmer, kana and Han: scripts that put no space between words.
_UNSPACED_RANGES = (
    ("\u0e00", "\u109f"),
    ("\u1780", "\u17ff"),
    ("\u3005", "\u3007"),
    ("\u3040", "\u312f"),
    ("\u3400", "\u9fff"),
    ("\uf900", "\ufaff"),
    ("\uff66", "\uff9f"),
    ("\U00020000", "\U0003ffff"),
)
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ⁿⁱ"
SUBSCRIPTS = "₀₁₂₃₄₅₆₇₈₉₊₋₌₍₎ᵢⱼₖₙ"
TO_BASELINE = str.maketrans(SUPERSCRIPTS + SUBSCRIPTS, "0123456789+-=()ni0123456789+-=()ijkn")
SCRIPT_RUN = pattern(f"[{SUPERSCRIPTS}]+(?:[.,–][{SUPERSCRIPTS}]+)*|[{SUBSCRIPTS}]+(?:[.,][{SUBSCRIPTS}]+)*")

# Raised after a digit, and no exponent.
NUMBER_ENDING = pattern(
    r"""
      st | nd | rd | th | d | [eè](?:r|re|me|s)? | re | \.?[oaºª] | TM    # 4th, 1er, 2o
    | .*[-+−⁺⁻]                                                           # an ion's charge
    | \W+
    """,
    re.VERBOSE | re.IGNORECASE,
)
# Stands where two chunks of a source meet, and it is not known whether the page had a space. It shows as one.
UNSURE_SPACE = "\u205f"

# A stretch of text that ends after its last letter's marks, if they are no more than any language has.
_STRETCH = pattern(r".{1,1024}[\W\u1160-\u11ff]{0,32}", re.DOTALL)
_ASCII = bytes(range(128))
_SURROGATE = pattern("[\ud800-\udfff]")


def is_unspaced(char: str) -> bool:
    return char >= "\u0e00" and any(low <= char <= high for low, high in _UNSPACED_RANGES) and not char.isdecimal()


def has_unspaced(text: str) -> bool:
    return not text.isascii() and any(map(is_unspaced, non_ascii_characters(text)))


def non_ascii_characters(text: str) -> set[str]:
    """Several times as fast as `set(text)`, on a text that has few."""
    return set(text.encode(errors="ignore").translate(None, _ASCII).decode())


def in_lower_case(text: str) -> str:
    """With the same offsets, which `İ` would shift. A search in this is quicker than one that ignores case."""
    return text.replace("İ", "I").lower()


def compose(text: str) -> str:
    return normalized("NFC", text)


def normalized(form: Literal["NFC", "NFD", "NFKC", "NFKD"], text: str) -> str:
    """As `unicodedata.normalize`, but in stretches: that sorts a run of combining marks in the square of its length."""
    if text.isascii():
        return text
    return "".join([unicodedata.normalize(form, stretch) for stretch in _STRETCH.findall(text)])


def positions_of(text: str, char: str) -> Iterator[int]:
    """Looking for a rare character this way is many times faster than a pattern."""
    position = -1
    while (position := text.find(char, position + 1)) >= 0:
        yield position


def without_surrogates(text: str) -> str:
    """JSON can carry half a surrogate pair, which cannot be encoded."""
    return text if text.isascii() else _SURROGATE.sub("\ufffd", text)
