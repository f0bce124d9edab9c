"""Widens a bare number over what belongs to it: sign and currency before it; scale, currency and unit after it."""

import re
from collections.abc import Mapping
from functools import cache
from typing import TypeVar

from ..patterns import pattern
from ..writing import in_lower_case
from .units import CURRENCY_SIGNS, CURRENCY_WORDS, SCALE_LETTERS, SCALES, UNITS, Unit
from .values import Figure, Hedge, NumberForm

T = TypeVar("T")

_SIGN = r"(?:(?<![^\s(=\[:：,~≈<>|])[-–+±]|−|\b(?:minus|negative)\s)"
_CURRENCY = (
    r"(?:(?<![A-Za-z])(?:U\.S\.|[A-Z][A-Za-z]{0,2})?[$¥]|[€£₹₩₽₺₪₦＄￥￡]|(?<![A-Za-z])(?:[A-Z]{3}|Rs\.?)|人民币)"
)
_PREFIX = pattern(rf"(?P<sign>{_SIGN})?(?:(?P<currency>{_CURRENCY})\s{{0,3}}(?P<inner_sign>[-−])?)?\Z")
_SUFFIXES = CURRENCY_WORDS | SCALES | SCALE_LETTERS | UNITS
# The gap after a number, and how the next word opens: with its letters from a to z, or else with one character.
_OPENING = pattern(r"(?>[-‐‑]|\+?\s{0,3})([A-Za-z]+|\S)")
_SPACE = pattern(r"\s")
_DIGIT_NEXT = pattern(r"\s{0,3}[(-]?\d")
_OF = pattern(r"\s(?:de\s|d['’])")
_PER = pattern(r"(?:/[^\W\d_]{1,8}[²³]?(?![^\W\d_]))+")
_HEDGE_BEFORE = pattern(
    r"""(?x)(?!\B[a-z])(?:
      (?P<ABOUT>\b(?:about|around|approx(?:imately|\.)?|roughly|nearly|almost|some|circa|ca?\.|close\ to
        |estimated(?:\ at)?|etwa|rund|ungefähr|knapp|fast|gut|environ|près\ de|presque|quelque
        |aproximadamente|cerca\ de|alrededor\ de|casi|un[oa]s)|[~≈∼约約近]|およそ)
    | (?P<UNDER>\b(?:(?:less|fewer|no\ more|not\ more)\ than|under|below|up\ to|at\ most|within|weniger\ als|unter
        |bis\ zu|höchstens|moins\ de|jusqu.à|menos\ de|hasta)|[<≤]|不到|不足|最多|最大)
    | (?P<OVER>\b(?:(?:more|greater|no\ less|no\ fewer)\ than|over|above|at\ least|exceed(?:s|ed|ing)?|upwards\ of
        |in\ excess\ of|surpass(?:es|ed|ing)?|topp(?:ed|ing)|mehr\ als|über|mindestens|plus\ de|au\ moins|más\ de
        |al\ menos)|[>≥逾超]|超过|超過|至少)
    )\s{0,3}(?:an?\s)?\Z"""
)
_HEDGE_AFTER = pattern(
    r"""(?x)
      (?P<OVER>\+|[-\ ]plus\b|\ or\ (?:more|above|over)\b|[多余]|.?(?:以上|超))
    | (?P<UNDER>\ or\ (?:less|fewer)\b|.?(?:以下|未満|以内))
    | (?P<ABOUT>\ or\ so\b|-odd\b|.?(?:左右|前後|程度|ほど))"""
)
_OVER_WITHIN = pattern(r"[多余]|(?<![eE])\+")  # 3多万, 50+ million, but not 5E+03
# 成 and 周 are units only where no longer word begins with them.
_NO_UNIT = ("成员", "成本", "成功", "成为", "成立", "成長", "周年", "割引")


def with_affixes(text: str, figure: Figure, earliest: int, language: str) -> Figure:
    """Nothing before `earliest` is taken: it belongs to the figure before."""
    if figure.form is NumberForm.TIME:
        return figure
    figure = _with_prefix(text, figure, earliest)
    if not figure.is_bare or _following(text, figure.end, _SUFFIXES):
        figure = _with_unit(text, _with_scale(text, figure, language))
    return _with_hedge(text, figure)


def words_before(text: str, figure: Figure, words: re.Pattern[str], reach: int) -> re.Match[str] | None:
    """Seeks `words`, whatever their case, in the `reach` characters before a figure."""
    before = in_lower_case(text[max(0, figure.start - reach - 1) : figure.start])
    return words.search(before, len(before) - reach)


def _with_prefix(text: str, figure: Figure, earliest: int) -> Figure:
    prefix = _PREFIX.search(text, max(earliest, figure.start - 12), figure.start)
    if not prefix or not prefix[0]:
        return figure
    written = prefix["currency"] or ""
    currency = CURRENCY_SIGNS.get(written) or CURRENCY_SIGNS.get(written[-1:], "")
    if written and not currency:
        return figure  # three capitals that are no currency
    sign = prefix["sign"] or prefix["inner_sign"] or "+"
    signed = figure if sign in "+±" else figure.times(-1)
    return signed._replace(start=prefix.start(), currency=currency)


def _with_scale(text: str, figure: Figure, language: str) -> Figure:
    if text.startswith(("千瓦", "千克", "兆瓦"), figure.end):
        return figure  # units that begin as a scale does
    if found := _following(text, figure.end, SCALES):
        scale, end = found
        is_long_scale = scale == 1e9 and language in ("de", "fr") and "billion" in text[figure.end : end].lower()
        return figure.times(1e12 if is_long_scale else scale)._replace(end=end)
    if not (found := _following(text, figure.end, SCALE_LETTERS)):
        return figure
    scale, end = found
    letter = text[figure.end : end]
    scaled = figure.times(scale)._replace(end=end)
    if figure.currency or _following(text, end, CURRENCY_WORDS) or letter in ("k", "K", "M", "B"):
        return scaled
    return scaled._replace(values=scaled.values + figure.values) if letter == "m" else figure  # millions, or metres


def _with_unit(text: str, figure: Figure) -> Figure:
    of = _OF.match(text, figure.end) if figure.scale > 1 else None  # 3 millions d'euros
    position = of.end() if of else figure.end
    takes_a_unit = not figure.currency and not figure.unit and not text.startswith(_NO_UNIT, position)
    if currency := _following(text, position, CURRENCY_WORDS):
        # In "2023 $5", the sign is the next figure's.
        is_sign = text[position : currency[1]].strip() in CURRENCY_SIGNS
        if not (is_sign and _DIGIT_NEXT.match(text, currency[1])):
            figure = figure._replace(currency=currency[0], end=currency[1])
    elif takes_a_unit and (unit := _following(text, position, UNITS)):
        figure = figure._replace(unit=unit[0], end=unit[1])
    per = _PER.match(text, figure.end) if figure.unit or figure.currency else None
    if not per:
        return figure
    divisor = UNITS.get(per[0][1:])
    if figure.unit and divisor and divisor.dimension != "time":  # "5 mg/day" is as often "5 mg daily"
        rate = Unit(f"{figure.unit.dimension}/{divisor.dimension}", figure.unit.size / divisor.size)
        figure = figure._replace(unit=rate)
    return figure._replace(end=per.end())


def _with_hedge(text: str, figure: Figure) -> Figure:
    hedge = words_before(text, figure, _HEDGE_BEFORE, 18) or _HEDGE_AFTER.match(text, figure.end)
    if hedge:
        return figure._replace(hedge=Hedge[hedge.lastgroup or ""])
    return figure._replace(hedge=Hedge.OVER) if _OVER_WITHIN.search(text, figure.start + 1, figure.end) else figure


def _following(text: str, position: int, table: Mapping[str, T]) -> tuple[T, int] | None:
    """The meaning and the end of the longest of the table's spellings that comes next. A symbol's case matters."""
    opening = _OPENING.match(text, position)
    if not opening:
        return None
    for spelling in _spellings_by_opening().get(opening[1].lower(), ()):
        end = opening.start(1) + len(spelling)
        written = _SPACE.sub(" ", text[opening.start(1) : end]) if spelling in table else ""
        if spelling in (written, written.lower() if len(written) > 2 else written) and _ends_a_word(text, end):
            return table[spelling], end
    return None


@cache
def _spellings_by_opening() -> dict[str, list[str]]:
    spellings: dict[str, list[str]] = {}
    for spelling in sorted(_SUFFIXES, key=len, reverse=True):
        spellings.setdefault(_OPENING.findall(spelling)[0].lower(), []).append(spelling)
    return spellings


def _ends_a_word(text: str, end: int) -> bool:
    """Beside a Chinese or Japanese character, a word may end anywhere."""
    sides = text[end - 1 : end + 1]
    return len(sides) == 1 or not sides.isalnum() or any("\u3040" <= char <= "\u9fff" for char in sides)
