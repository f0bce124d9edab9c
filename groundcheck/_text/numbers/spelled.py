"""Bare numbers that are written in words."""

import re
from collections.abc import Iterator
from functools import lru_cache

from ..patterns import pattern
from ..writing import in_lower_case
from .numerals import exact_figure
from .units import SCALES
from .values import Figure, NumberForm

_LANGUAGES = ("en", "de", "fr", "es", "it", "pt", "nl")
_WORD = pattern(r"[^\W\d_]{2,40}")
_WHOLE_WORD = pattern(r"(?<![^\W\d_])[^\W\d_]{2,40}")
_NEXT_WORD = pattern(r"(?:[-‐‑]|\s)(?:(?:and|et|y)[- ])?([^\W\d_]{2,40})")
_ORDINAL = pattern(r"(\d+)\D{1,4}")
_PARTS = {
    2: "half halves hälfte moitié mitad",
    3: "third thirds drittel tiers tercio tercios",
    4: "quarter quarters fourths viertel quart quarts cuartos",
    5: "fifth fifths fünftel",
    10: "tenth tenths zehntel",
}
_PARTS_OF_WORD = {word: parts for parts, words in _PARTS.items() for word in words.split()}
# "A third of" is a share, and "a third attempt" is not.
_AFTER_A_SHARE = pattern(r"\s+(?:of|der|des|aller|de|du|del)\b|\s*[,.;)]")
_ARTICLE = pattern(r"(?i)\b(?:a|ein|un)\s\Z")
_AND_A_HALF = pattern(r"[- ]and[- ]a[- ]half\b")
_AFTER_HALF = pattern(r" an?(?= (?:million|billion|trillion|dozen|hour|day|year|mile))")
_IDIOMS = {"dozen": 12, "twice": 2, "million": 1e6, "billion": 1e9, "trillion": 1e12}
_MAX_WORDS = 12
# How each English number word opens. The library is slow to load and to ask, so it gets no other English words.
_OPENINGS = """zero nought one two three four five six seven eight nin ten eleven twel twent thir fort fif hundred
    thousand first second"""
_ENGLISH_OPENING = pattern(rf"[^a-z](?:{'|'.join([*_OPENINGS.split(), *_PARTS_OF_WORD, *_IDIOMS])})")


def spelled_numbers_in(text: str, language: str) -> Iterator[Figure]:
    """In a language that has no number words here, English ones are sought."""
    language = language if language in _LANGUAGES else "en"
    end = 0
    for word in _likely_words(text, language):
        may_start = word.start() >= end and _may_start_a_number(word[0], language)
        if may_start and (figure := _number_at(text, *word.span(), language)):
            end = figure.end
            yield figure._replace(spelled=True)


def _likely_words(text: str, language: str) -> Iterator[re.Match[str]]:
    if language != "en":
        return _WORD.finditer(text)
    openings = _ENGLISH_OPENING.finditer(f" {in_lower_case(text)}")
    return filter(None, [_WHOLE_WORD.match(text, opening.start()) for opening in openings])


@lru_cache(maxsize=65_536)
def _may_start_a_number(word: str, language: str) -> bool:
    word = word.lower()
    is_known = word in _PARTS_OF_WORD or word in _IDIOMS
    return is_known or _cardinal(word, language) is not None or _ordinal(word, language) is not None


def _number_at(text: str, start: int, end: int, language: str) -> Figure | None:
    word = text[start:end].lower()
    has_article = _ARTICLE.search(text, max(0, start - 4), start) is not None
    parts = _PARTS_OF_WORD.get(word)
    if parts == 2 and (article := _AFTER_HALF.match(text, end)):
        return exact_figure(start, article.end(), 0.5, NumberForm.FRACTION)
    if parts and (has_article or parts == 2) and _AFTER_A_SHARE.match(text, end):
        return exact_figure(start, end, 1 / parts, NumberForm.FRACTION)
    if word in _IDIOMS:
        return exact_figure(start, end, _IDIOMS[word]) if has_article or word == "twice" else None
    value: float | None = _cardinal(word, language)
    if value is None:
        rank = _ordinal(word, language)
        return exact_figure(start, end, rank, NumberForm.ORDINAL) if rank else None
    reach = end
    for _ in range(_MAX_WORDS):
        following = _NEXT_WORD.match(text, reach)
        if not following:
            break
        reach = following.end()
        phrase = " ".join(text[start:reach].lower().replace("‐", "-").replace("‑", "-").split())
        parts = _PARTS_OF_WORD.get(following[1].lower())
        if parts and value < parts:
            return exact_figure(start, reach, value / parts, NumberForm.FRACTION)
        if (longer := _cardinal(phrase, language)) is not None:
            value, end = longer, reach
        elif rank := _ordinal(phrase, language):
            return exact_figure(start, reach, rank, NumberForm.ORDINAL)
        else:
            break
    if half := _AND_A_HALF.match(text, end):
        value, end = value + 0.5, half.end()
    written = text[start:end].lower()
    is_only_a_scale = written.removesuffix("s") in SCALES and (value > 1000 or written.endswith("s"))  # "hundreds of"
    return None if is_only_a_scale or written == "tens" else exact_figure(start, end, value)


def _cardinal(phrase: str, language: str) -> int | None:
    from text_to_num import text2num

    try:
        return int(text2num(phrase, language))
    except (ValueError, OverflowError):
        return None


def _ordinal(phrase: str, language: str) -> int | None:
    from text_to_num import alpha2digit

    in_digits = _ORDINAL.fullmatch(alpha2digit(phrase, language, 0))
    return int(in_digits[1]) if in_digits and " " not in in_digits[0] else None
