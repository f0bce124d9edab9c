"""Which characters are the same text in another shape."""

import html
import re
import unicodedata
from functools import lru_cache

from .._model import rules
from .._model.rules import Rule
from .._text.markdown_syntax import ENTITY
from .._text.patterns import pattern
from .._text.writing import SUBSCRIPTS, SUPERSCRIPTS, has_unspaced, is_unspaced, non_ascii_characters

INVISIBLES = (
    "\u00ad\u034f\u061c\u0640\u180e\u200b\u200c\u200d\u200e\u200f\u202a\u202b\u202c\u202d\u202e"
    "\u2060\u2061\u2062\u2063\u2064\u2066\u2067\u2068\u2069\ufe0e\ufe0f\ufeff"
)
WITHOUT_INVISIBLES = dict.fromkeys(map(ord, INVISIBLES))
SINGLE_MARKS = "'‘’‚‛‹›′ʼʻ´`׳＇"
DOUBLE_MARKS = '"“”„‟«»″「」『』〝〞〟״＂'
QUOTATION_MARKS = SINGLE_MARKS + DOUBLE_MARKS
DASHES = "-‐‑‒–—―−⁃־﹘﹣－"
FRACTIONS = "¼½¾⅓⅔⅕⅙⅛⅜⅝⅞"
HAN_NUMERALS = "〇零一二两兩三四五六七八九十百千万萬亿億兆"
CURRENCY = r"(?:[A-Z]{0,3}\$|[€£¥₹₩₽₺₪])"

_GREEK_NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho sigma sigma
    tau upsilon phi chi psi omega"""
_GREEK = {chr(ord("α") + index): name for index, name in enumerate(_GREEK_NAMES.split())}
# Other ways to write a character that is not ASCII. All the spellings of one must have the same letters and digits,
# which become its skeleton.
SPELLINGS = {
    "±": ("+/-",),
    "≥": (">=", ">/="),
    "⩾": ("≥", ">=", ">/="),
    "≧": ("≥", ">=", ">/="),
    "≤": ("<=", "</="),
    "⩽": ("≤", "<=", "</="),
    "≦": ("≤", "<=", "</="),
    "≠": ("!=",),
    "×": ("x",),
    "→": ("->", "-->"),
    "∼": ("~",),
    "⁄": ("/",),
    "∕": ("/",),
    "∗": ("*",),
    "∆": ("Δ", "Delta"),
    "。": (".",),
    "、": (",",),
    "〜": ("～", "~"),
}
# The other compatibility forms (<super>, <sub>, <fraction>, <circle>) would make `103` of `10³` and `11/2` of `1½`.
_SHAPES = ("<font>", "<wide>", "<narrow>", "<small>", "<vertical>", "<initial>", "<medial>", "<final>", "<isolated>")
_WORD = pattern(r"[^\W_]+")
_READING_AID = r"""
      [\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7]    # Hebrew points and accents
    | [\u064b-\u0652\u0670]                                  # Arabic vowels, but no hamza, which makes another letter
    | [\u0300\u0301] (?<![\x00-\u03ff].)                     # stress on a Cyrillic letter, and no Latin or Greek accent
"""
READING_AID = pattern(_READING_AID, re.VERBOSE)
_UNREAD = pattern(rf"[{INVISIBLES}] | {_READING_AID}", re.VERBOSE)
_JSON_ESCAPE = pattern(r"\\u(?![dD][89a-fA-F])([0-9a-fA-F]{4})")


def as_read(text: str) -> str:
    """`text` as a reader takes it in: with entities and escapes decoded, and without invisible marks and reading aids.

    >>> as_read("don&amp;#39;t")
    "don't"
    """
    if "\\u" in text:
        text = _JSON_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)
    if "&" in text:
        text = ENTITY.sub(lambda entity: html.unescape(entity[0]), text.replace("&amp;", "&"))
    return text if text.isascii() else _UNREAD.sub("", text)


def is_word_char(char: str) -> bool:
    """Whether `char` can be part of a word, in a script that parts its words with spaces."""
    if char < "\x80":
        return char.isalnum() or char == "_"
    if is_unspaced(char) or char in "ʼʻ":
        return False
    return char.isalnum() or char in SUPERSCRIPTS or char in SUBSCRIPTS or unicodedata.category(char)[0] == "M"


def _plain_shape(char: str) -> str:
    """The ordinary characters of which `char` is only a shape: fi for ﬁ, A for Ａ. Otherwise `char` itself."""
    decomposition = unicodedata.decomposition(char)
    plain = unicodedata.normalize("NFKC", char)
    if plain.strip() != plain:
        return char
    if decomposition.startswith(("<compat>", "<square>")):
        return char if any(map(str.isdigit, plain)) else plain  # ㎡ is not m2
    return plain if decomposition.startswith(_SHAPES) else char


@lru_cache(maxsize=8192)
def canonical(char: str) -> tuple[str, Rule]:
    """What `char` is compared as, and the rule that says so."""
    if char in DASHES:
        return "-", rules.DASH_STYLE
    if char in QUOTATION_MARKS:
        return "'" if char in SINGLE_MARKS else '"', rules.QUOTATION_STYLE
    return _plain_shape(char), rules.ELLIPSIS_STYLE if char == "…" else rules.GLYPH_FORM


@lru_cache(maxsize=8192)
def spellings(char: str) -> tuple[tuple[str, Rule], ...]:
    """What the other side may have in place of `char`, where that is more than its canonical form."""
    plain, rule = canonical(char)
    found = [(plain, rule)] if len(plain) > 1 else []
    found += [(spelling, rules.SYMBOL_SPELLING) for spelling in SPELLINGS.get(plain, ())]
    if name := _GREEK.get(plain.lower()):
        found.append((name if plain.islower() else name.capitalize(), rules.SYMBOL_SPELLING))
    if char in "–—―":
        found += [("---", rules.DASH_STYLE), ("--", rules.DASH_STYLE)]
    if plain == '"':
        found += [(mark * 2, rules.QUOTATION_STYLE) for mark in "'‘’`"]
    if char == "…":
        found += [(". . .", rules.ELLIPSIS_STYLE), ("⋯", rules.ELLIPSIS_STYLE)]
    if "\u30a0" <= char <= "\u30ff" and len(parts := unicodedata.normalize("NFD", char)) == 2:
        # Half-width katakana write the voicing mark as a character of its own.
        narrow = {unicodedata.normalize("NFKC", chr(code)): chr(code) for code in range(0xFF66, 0xFFA0)}
        found.append(("".join(narrow.get(part, part) for part in parts), rules.GLYPH_FORM))
    return tuple(found)


def _may_be_a_letter(char: str) -> bool:
    """Not if it is invisible, or one of the apostrophes and accents that Unicode counts as letters."""
    return char not in INVISIBLES and not "\u02b9" <= char <= "\u02df"


class _SkeletonTable(dict[int, str]):
    """Each character's skeleton, for `str.translate`, worked out when it is first met."""

    def __missing__(self, code: int) -> str:
        char = chr(code)
        if "\uac00" <= char <= "\ud7a3":  # Hangul syllables, which would fall apart
            letters = char
        elif not _may_be_a_letter(char):
            letters = ""
        else:
            plain = _plain_shape(char)
            spelled, *_ = SPELLINGS.get(plain) or SPELLINGS.get(plain.lower()) or (char,)
            parts = unicodedata.normalize("NFKD", spelled).casefold().replace("ı", "i")
            letters = "".join(_GREEK.get(part, part) for part in parts if part.isalnum() and _may_be_a_letter(part))
        self[code] = letters
        return letters


SKELETON_TABLE = _SkeletonTable()
_LOWER_CASE = bytes(range(256)).lower()
_NOT_ALPHANUMERIC = bytes(code for code in range(1, 128) if not chr(code).isalnum())
_MAX_REPLACEMENTS = 48


def skeleton(text: str) -> str:
    """Letters and digits alone, in one case: what no rule changes. It finds places to look, and decides nothing."""
    return parted_skeleton(text.replace("\0", ""))


def parted_skeleton(text: str) -> str:
    """As `skeleton`, but keeps NUL, which can part many texts. Bytes are translated many times faster than a str."""
    folded = text.encode(errors="ignore").translate(_LOWER_CASE, _NOT_ALPHANUMERIC).decode()
    if folded.isascii():
        return folded
    changing = [char for char in non_ascii_characters(folded) if SKELETON_TABLE[ord(char)] != char]
    if len(changing) > _MAX_REPLACEMENTS:
        return "\0".join([part.translate(SKELETON_TABLE) for part in folded.split("\0")])
    for char in changing:
        folded = folded.replace(char, SKELETON_TABLE[ord(char)])
    return folded


def words(text: str) -> list[str]:
    """Runs of letters and digits; in scripts without spaces, single characters."""
    found = _WORD.findall(text)
    return [part for run in found for part in _split_unspaced(run)] if has_unspaced(text) else found


def _split_unspaced(run: str) -> list[str]:
    return "".join(f" {char} " if is_unspaced(char) else char for char in run).split()
