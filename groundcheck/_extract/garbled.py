"""Tells a garbled text layer: a PDF font with no table of its letters gives its own codes in their place."""

from collections import Counter
from collections.abc import Callable

_MIN_CHARACTERS = 20
_MIN_LETTERS = 80
_MAX_UNPRINTABLE = 0.2
_MAX_SIGNS = 0.5
# Sets of letters, each with a share that languages in Latin letters exceed. A short page may miss one, but hardly two.
_LEAST_SHARES = {"etaoinsr": 0.42, "aeiouy": 0.3, "eatn": 0.2}
_ORDINARY_SIGNS = ".,:;-–—−_…·•()%$€£/*|+="  # tables and lists of contents are full of them
_LAST_LATIN = "\u024f"


def is_garbled(page: str) -> bool:
    """Whether a page's text is mostly unprintable, mostly signs, or Latin letters in the proportions of no language."""
    counts = Counter("".join(page.lower().split()))
    total = counts.total()
    if total < _MIN_CHARACTERS:
        return False

    def number_of(is_counted: Callable[[str], bool]) -> int:
        return sum(count for char, count in counts.items() if is_counted(char))

    if number_of(_is_unprintable) > _MAX_UNPRINTABLE * total or number_of(_is_rare_sign) > _MAX_SIGNS * total:
        return True
    latin = number_of(lambda char: char.isalpha() and char <= _LAST_LATIN)
    if latin < max(_MIN_LETTERS, 0.6 * total):
        return False
    missed = [sum(counts[char] for char in letters) < share * latin for letters, share in _LEAST_SHARES.items()]
    return sum(missed) >= 2


def _is_rare_sign(char: str) -> bool:
    return char < "\u0100" and not char.isalnum() and char not in _ORDINARY_SIGNS


def _is_unprintable(char: str) -> bool:
    return char < " " or "\x7f" <= char <= "\x9f" or "\ue000" <= char <= "\uf8ff" or char == "\ufffd"
