"""Titles and names as words that can be compared: without case, accents, markup or TeX."""

import html
import re
import unicodedata

from .._text.patterns import pattern
from .._text.tex import tex_as_text
from .._text.writing import normalized

_TAG = pattern(r"</?(?:[a-z]++:)?[a-z][\w-]*+(?:\s++[\w:-]++=[^<>]*+)?/?>", re.IGNORECASE)
_LONGEST_TEX = 1_000  # anything longer is a page's text, whose backslashes are no TeX
_WORD = pattern(r"[^\W_]+")
_APOSTROPHE = pattern(r"['’ʼ`´]")
# Letters that have no accent to take off.
_PLAIN_LETTERS = {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "æ": "ae", "œ": "oe", "ı": "i"}
_SIGNS = {"&": " and ", "×": "x"}
_GREEK_NAMES = "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho"
_GREEK_NAMES += " sigma sigma tau upsilon phi chi psi omega"
_GREEK = {chr(ord("α") + number): f" {name} " for number, name in enumerate(_GREEK_NAMES.split())}
_RESPELLED = str.maketrans(_PLAIN_LETTERS | _SIGNS | _GREEK)

ARTICLES = frozenset({"a", "an", "the"})
_JOINING = """and as at but by for from in into nor of on or over per to versus via vs with without
    da de del der des di du et für fur la le les und van von y"""
SMALL_WORDS = ARTICLES | frozenset(_JOINING.split())


def without_markup(text: str) -> str:
    """On one line. Registries keep a publisher's tags and entities, sometimes escaped twice.

    >>> without_markup("Tides &amp;amp; CO<sub>2</sub> in &lt;i&gt;Ulva&lt;/i&gt;")
    'Tides & CO2 in Ulva'
    """
    return " ".join(_TAG.sub("", html.unescape(html.unescape(text))).split())


def words_of(text: str) -> list[str]:
    r"""
    >>> words_of(r"Schr{\"o}der’s <i>β</i>-Waves & Tides")
    ['schroders', 'beta', 'waves', 'and', 'tides']
    """
    plain = without_markup(text)
    if len(plain) <= _LONGEST_TEX and ("\\" in plain or "{" in plain):
        plain = tex_as_text(plain)
    folded = normalized("NFKD", _APOSTROPHE.sub("", plain)).casefold()
    if not folded.isascii():
        folded = "".join(char for char in folded if unicodedata.category(char) not in ("Mn", "Cf"))
    return _WORD.findall(folded.translate(_RESPELLED))


def content_words(text: str) -> list[str]:
    return [word for word in words_of(text) if word not in SMALL_WORDS]


def is_latin(text: str) -> bool:
    """Whether most of its letters are. Texts in two scripts cannot be compared."""
    letters = [char for char in text if char.isalpha()]
    return 2 * sum(char < "\u0250" or "\u1e00" <= char < "\u1f00" for char in letters) >= len(letters)
