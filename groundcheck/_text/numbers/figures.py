"""Finds the figures of a text, tells them from labels, and joins the ends of ranges."""

from bisect import bisect_right
from itertools import compress

from ..language import FUNCTION_WORDS
from ..patterns import pattern
from ..writing import is_unspaced
from .affixes import with_affixes, words_before
from .dates import dates_in
from .numerals import COUNTED, exact_figure, numerals_in
from .spelled import spelled_numbers_in
from .values import Date, Figure, Hedge, NumberForm

_ORDINAL_END = pattern(r"(?:st|nd|rd|th|er|re|e|ème|\.?[ºª])\b")
_DECADE_END = pattern(r"['’]?s\b|er\b|年代")
_PERIOD = pattern(r"(?<!\w)(?:Q|FY ?)\Z")
_IN_A_WORD = pattern(r"(?:[^\W\d]|[^\W\d][-‐‑])\Z")
_OPEN_PREFIX = pattern(r"(?i)\b(?:mid|pre|post|top|under|over|sub|early|late|to|and|by|of|in|a)[-‐‑]\Z")
_LABEL_WORD = pattern(
    r"""(?x)(?!\B[a-z])(?:\b(?:version|no\.|v\.|fig(?:ure|\.)|table|section|chapter|article|page|pp?\.|step|passages?
        |part|phase|item|type|appendix|note|vol(?:ume|\.)
        |tabelle|abbildung|kapitel|tableau|chapitre|tabla|capítulo)\ |[§表图図]\ ?)\Z"""
)
_NAME_BEFORE = pattern(r"\b([a-z]?[A-Z]\w*+)[ \xa0]\Z")
_SCORE = pattern(r"[-–]\d")
_LIST_NUMBER = pattern(r"\s{0,8}\(?\d{1,2}[.)]\s")
_BETWEEN_ENDS = pattern(r"\s?[-‐‑–—~〜～至到]\s?|[\s-](?:to|bis|à|a|through)[\s-]|から")
_OUT_OF = pattern(r"\s(?:in|out of|in every|sur|de cada)\s")
_AND = pattern(r"\s(?:and|und|et|y|or)\s")
_REACH = 80


def numbers_in(text: str, language: str = "en") -> list[Figure | Date]:
    """The figures and dates of a text, in order. `language` says which separators and number words are likely.

    >>> [figure.value for figure in numbers_in("GPT-4 cost US$1.2bn, or twenty-five per cent more.")]
    [1200000000.0, 25.0]
    """
    dates = dates_in(text)
    bare_numbers = [*numerals_in(text, language), *spelled_numbers_in(text, language)]
    if not bare_numbers:
        return [*dates]
    figures: list[Figure] = []
    list_number = _LIST_NUMBER.match(text)
    earliest = list_number.end() if list_number else 0
    for bare in sorted(bare_numbers, key=lambda each: each.start):
        next_date = bisect_right(dates, bare.start, key=lambda date: date.end)
        is_in_a_date = next_date < len(dates) and dates[next_date].start < bare.end
        if is_in_a_date or bare.start < earliest:
            continue
        previous = figures[-1] if figures else None
        if not (figure := _figure(text, bare, earliest, language, after_a_figure=previous is not None)):
            continue
        if previous and (share := _as_share(text, previous, figure)):
            figures.pop()
            figure = share
        elif previous and (ends := _as_range(text, previous, figure)):
            figures[-1], figure = ends
        figures.append(figure)
        earliest = figure.end
    return sorted([*figures, *dates], key=lambda each: each.start)


def quantity_around(text: str, offset: int, language: str = "en") -> tuple[int, int] | None:
    """The span of the quantity that a cut at `offset` would split, with both ends of a range. Reads only near there.

    >>> quantity_around("a dose of 5–10 mg/kg daily", 11)
    (10, 20)
    """
    shift = max(0, offset - _REACH)
    start = end = 0
    for number in numbers_in(text[shift : offset + _REACH], language):
        if isinstance(number, Date):
            continue
        if not number.ends_range:
            if start < offset < end:
                break
            start = shift + number.start
        end = shift + number.end
    return (start, end) if start < offset < end else None


def number_keys(number: Figure | Date) -> list[str]:
    """Keys that are the same for a number however it is written. Each begins with #, as no word's key does."""
    if isinstance(number, Figure):
        return [f"#{value:.12g}" for value in number.values]
    keys: list[str] = []
    for year, month, day in number.readings:
        keys += compress((f"#{year}", f"#/{month}", f"#/{month}/{day}"), (year, month, day))
    return keys


def _figure(text: str, bare: Figure, earliest: int, language: str, *, after_a_figure: bool) -> Figure | None:
    """None if the digits are part of a word, as in CO2, GPT-4 and 5G."""
    if not bare.spelled and (period := _as_period(text, bare)):
        return period
    figure = with_affixes(text, bare, earliest, language)
    follows_a_range_start = after_a_figure and figure.start - earliest <= 1
    if not bare.spelled and not follows_a_range_start and _is_in_a_word(text, figure.start):
        return None
    if not figure.is_bare or figure.form is not NumberForm.AMOUNT:
        return figure
    written = text[figure.start : figure.end]
    if figure.spelled:
        is_year = text.startswith("年", figure.end) and 1000 <= figure.value <= 2100
        return figure._replace(form=NumberForm.YEAR) if is_year else figure
    if figure.value % 10 == 0 and figure.digits in (2, 4) and (ending := _DECADE_END.match(text, figure.end)):
        return figure._replace(end=ending.end(), form=NumberForm.DECADE)
    if ending := _ORDINAL_END.match(text, figure.end):
        return figure._replace(end=ending.end(), form=NumberForm.ORDINAL)
    after = text[figure.end : figure.end + 1]
    if after.isalpha() and not is_unspaced(after) and after < "\u1100":
        return None
    if len(written) == 4 and written.isdecimal() and 1000 <= figure.value <= 2100:
        return figure._replace(form=NumberForm.YEAR)
    return figure._replace(form=NumberForm.LABEL) if _is_label(text, figure, language) else figure


def _as_period(text: str, bare: Figure) -> Figure | None:
    """Q3 is the third quarter, and FY24 a year."""
    period = _PERIOD.search(text, max(0, bare.start - 3), bare.start)
    if not period:
        return None
    if period[0] == "Q":
        return bare._replace(start=period.start(), form=NumberForm.ORDINAL) if 1 <= bare.value <= 4 else None
    year = bare.value if bare.value > 99 else 2000 + bare.value
    return Figure(period.start(), bare.end, (year,), 4, form=NumberForm.YEAR)


def _is_in_a_word(text: str, start: int) -> bool:
    letter = _IN_A_WORD.search(text, max(0, start - 2), start)
    if not letter or is_unspaced(letter[0][0]) or not (text[start].isdecimal() or text[start] == "."):
        return False
    return not _OPEN_PREFIX.search(text, max(0, start - 7), start)


def _is_label(text: str, figure: Figure, language: str) -> bool:
    if figure.hedge is not Hedge.NONE or figure.digits > 4 or "," in text[figure.start : figure.end]:
        return False
    if _SCORE.match(text, figure.end):
        return False
    if words_before(text, figure, _LABEL_WORD, 24):
        return True
    name = _NAME_BEFORE.search(text, max(0, figure.start - 24), figure.start)
    if not name or language == "de" or name[1].lower() in FUNCTION_WORDS.get(language, FUNCTION_WORDS["en"]):
        return False
    return not figure.value.is_integer() or not COUNTED.match(text, figure.end)  # "gave Ito 45 votes" counts


def _as_share(text: str, part: Figure, whole: Figure) -> Figure | None:
    """One in five, 9 out of 10."""
    if not (part.is_bare and whole.is_bare and _OUT_OF.fullmatch(text, part.end, whole.start)):
        return None
    is_round = whole.value <= 10 or whole.value in (20, 100)
    if not (is_round and part.value.is_integer() and 0 < part.value < whole.value):
        return None
    return exact_figure(part.start, whole.end, part.value / whole.value, NumberForm.FRACTION)._replace(hedge=part.hedge)


def _as_range(text: str, low: Figure, high: Figure) -> tuple[Figure, Figure] | None:
    """Both ends, each with what only the other has written out, as in $5–10 million."""
    is_range = _BETWEEN_ENDS.fullmatch(text, low.end, high.start) is not None
    if not is_range and not _AND.fullmatch(text, low.end, high.start):
        return None
    if low.form is NumberForm.YEAR:
        if is_range and high.is_bare and high.end - high.start == 2 and high.start - low.end == 1:  # 2019–20
            year = low.value + (high.value - low.value) % 100
            return low, high._replace(values=(year,), digits=4, form=NumberForm.YEAR, ends_range=True)
        return (low, high._replace(ends_range=is_range)) if high.form is NumberForm.YEAR else None
    if high.form is NumberForm.YEAR or (low.unit and high.currency) or (low.currency and high.unit):
        return None  # "rose 5% to $10 million"
    if low.unit and not (high.unit and high.unit.dimension == low.unit.dimension):
        return None
    if low.scale == 1 and not low.unit and high.scale > 1 and low.value * high.scale <= high.value:
        scaled = low.times(high.scale)
        low = scaled._replace(values=scaled.values + low.values)
    low = low._replace(currency=low.currency or high.currency, unit=low.unit or high.unit)
    currency = high.currency or (low.currency if is_range else "")
    form = low.form if low.form is NumberForm.LABEL and high.is_bare else high.form
    return low, high._replace(currency=currency, form=form, ends_range=is_range)
