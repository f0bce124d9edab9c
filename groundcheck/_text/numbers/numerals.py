"""Bare numbers that are written in digits or in Chinese characters."""

import re
import unicodedata
from collections.abc import Iterator

from ..patterns import pattern
from ..writing import TO_BASELINE
from .units import PERCENT, SCALES
from .values import Figure, NumberForm

HAN_DIGITS = "〇零一二两兩三四五六七八九十百千"
_MYRIADS = "万萬亿億兆"
_HAN = f"[{HAN_DIGITS}][{HAN_DIGITS}{_MYRIADS}]{{0,20}}+"
_IN_CHINESE = rf"""
      百分之(?P<percent>{_HAN}|\d{{1,9}}+(?:\.\d{{1,9}})?)  # 百分之三十
    | (?P<parts>{_HAN}|\d{{1,9}}+)分[之の](?P<taken>{_HAN}|\d{{1,9}}+)  # 三分之一
    | (?P<myriads>(?:\d[\d,.，．]{{0,12}}+(?:[千百]\d{{0,3}}+){{0,2}}+[多余]?\ ?[{_MYRIADS}]{{1,2}}+(?!瓦)){{1,4}}+
        (?:\d{{1,4}}+(?![\d.])千?)?)  # 1億2000万
    | (?P<han>{_HAN})  # 三十人, but not 一般
        (?=[多余]?[人名个個件年倍元円家社台回次位岁歳吨米种種条项所座国天割成%％]|公[里斤]|[美欧日港]元|ドル)"""
_IN_DIGITS = r"""
      (?P<time>\d\d?:[0-5]\d(?::\d\d)?(?!\d)(?:\ ?[aApP]\.?[mM]\b)? | \d\d?\ ?[aApP]\.?[mM]\b)  # 4:30 p.m.
    | (?:(?P<whole>\d{1,3})[ -]??)??(?P<fraction>[¼-¾⅐-⅞]|(?<!\d)[1-9][/⁄][1-9]\d?(?![\d/]))  # 1½, 1 1/2
    | (?P<plain>
        \d{1,3}(?:[\ \xa0\u2009\u202f'’]\d{3}(?!\d))++(?:[.,]\d++)?  # 164 000
        | \d++(?:[.,·．]\d++|，\d{3}(?<=[０-９])(?!\d))*+  # 1,234.5
        | (?<![^\s(=<>$-])\.\d++  # .05
      )
      (?:\ ?[×x*·]\ ?10(?P<power>[⁻⁺]?[⁰¹²³⁴-⁹]{1,2}|\^[({]?[-−+]?\d\d?[)}]?)  # 5 × 10³
        | [eE](?P<e>[-+]?\d\d?)\b  # 5e-3
        | (?<=10)(?P<own_power>⁻?[⁰¹²³⁴-⁹]{1,2}|\^[({]?[-−]?\d\d?[)}]?)  # 10⁶
      )?"""
_NUMERAL = pattern(rf"(?x)(?=[\d.¼-¾⅐-⅞])(?:{_IN_DIGITS})")
# Slow to compile, so only for a text that may need it.
_NUMERAL_OR_CHINESE = pattern(rf"(?x)(?=[\d.¼-¾⅐-⅞{HAN_DIGITS}])(?:{_IN_CHINESE}|{_IN_DIGITS})")
_CHINESE = pattern(f"[{HAN_DIGITS}{_MYRIADS}分]")
_DIGIT = pattern(rf"[\d¼-¾⅐-⅞{HAN_DIGITS}]")
# What follows a number that counts something: an English plural.
COUNTED = pattern(r"\s(?:[a-z-]+\s)??(?:people|men|women|children|staff|(?!was|has)[a-z]{3,}s)\b(?!\s(?:a|an|the)\b)")
_MYRIAD_PART = pattern(rf"([\d,.]+)([千百]?)[多余]? ?([{_MYRIADS}]*)")
_GROUPED = pattern(r"[1-9]\d{0,2}(?:(?:\D\d{3})+|(?:,\d\d)+,\d{3})")
_SEPARATOR = pattern(r"\D")
_TO_JAPANESE = str.maketrans("零两兩萬亿", "〇二二万億")
_DECIMAL_COMMA = ("de", "fr", "es", "it", "pt", "nl", "CYRILLIC")
_MAX_LENGTH = 40


def numerals_in(text: str, language: str) -> Iterator[Figure]:
    numeral = _NUMERAL if text.isascii() or not _CHINESE.search(text) else _NUMERAL_OR_CHINESE
    end = 0
    # Seeking a digit is much quicker than seeking a numeral, which may begin with the point before it.
    while (digit := _DIGIT.search(text, end)) and (match := numeral.search(text, max(end, digit.start() - 1))):
        end = match.end()
        if len(match[0]) <= _MAX_LENGTH and (figure := _figure_of(match, language)):
            yield figure


def whole_number(written: str) -> float | None:
    """The value of digits, or of Chinese numerals."""
    if written[0].isdecimal():
        return float(written)
    from kanjize import kanji2number

    try:
        return float(kanji2number(written.translate(_TO_JAPANESE).replace("万億", "兆")))
    except (ValueError, KeyError, IndexError):
        return None


def exact_figure(start: int, end: int, value: float, form: NumberForm = NumberForm.AMOUNT) -> Figure:
    """For a number whose digits were not written one by one."""
    digits = f"{value:.6f}".rstrip("0").replace(".", "").lstrip("0")
    return Figure(start, end, (float(value),), len(digits), len(digits) - len(digits.rstrip("0")), form)


def _figure_of(match: re.Match[str], language: str) -> Figure | None:
    start, end = match.span()
    if match["plain"]:
        return _with_power(match, _plain(start, end, _in_ascii(match["plain"]), language))
    if match["time"]:
        hour, minute, *_ = (*map(int, re.findall(r"\d+", match[0])), 0)
        return exact_figure(start, end, hour % 12 * 60 + minute, NumberForm.TIME)
    if match["fraction"]:
        above, below = map(int, re.split("[/⁄]", unicodedata.normalize("NFKC", match["fraction"])))
        return exact_figure(start, end, int(match["whole"] or 0) + above / below, NumberForm.FRACTION)
    if match["myriads"]:
        return _myriads(start, end, _in_ascii(match[0]))
    if match["parts"]:
        taken, parts = whole_number(match["taken"]), whole_number(match["parts"])
        return exact_figure(start, end, taken / parts, NumberForm.FRACTION) if taken and parts else None
    value = whole_number(match["percent"] or match["han"])
    if value is None:
        return None
    return exact_figure(start, end, value)._replace(unit=PERCENT if match["percent"] else None, spelled=True)


def _in_ascii(numeral: str) -> str:
    if numeral.isascii():
        return numeral
    plain = unicodedata.normalize("NFKC", numeral).replace("·", ".")
    return "".join(str(unicodedata.decimal(char, char)) for char in plain)


def _plain(start: int, end: int, numeral: str, language: str) -> Figure | None:
    """None for what is no number, such as 1.2.3."""
    separators = _SEPARATOR.findall(numeral)
    digits = (_SEPARATOR.sub("", numeral) if separators else numeral).lstrip("0")
    integer = float(digits or 0)
    whole = Figure(start, end, (integer,), len(digits), len(digits) - len(digits.rstrip("0")))
    if not separators:
        return whole
    head, last, tail = numeral.rpartition(separators[-1])
    decimal = Figure(start, end, (integer / 10 ** len(tail),), len(digits))
    may_be_whole = len(set(separators)) == 1 and _GROUPED.fullmatch(numeral)
    may_be_decimal = last in ".," and last not in head and (len(separators) == 1 or _GROUPED.fullmatch(head))
    if may_be_whole and may_be_decimal:
        if (last == ",") == (language in _DECIMAL_COMMA):
            return decimal._replace(unlikely=whole.values)
        return whole if tail == "000" else whole._replace(unlikely=decimal.values)
    if may_be_whole and last == " ":
        return whole._replace(unlikely=tuple(float(part) for part in numeral.split() if part[0] != "0"))  # or two cells
    if may_be_whole:
        return whole
    return decimal if may_be_decimal else None


def _with_power(match: re.Match[str], figure: Figure | None) -> Figure | None:
    written = match["power"] or match["e"] or match["own_power"]
    if not figure or not written:
        return figure
    exponent = int(written.translate(TO_BASELINE).replace("−", "-").strip("^(){}"))
    if match["e"]:
        return figure.times(10.0**exponent)._replace(scale=1)  # a spreadsheet's way to write a plain number
    if not match["own_power"]:
        return figure.times(10.0**exponent)
    # After any number but ten, a raised one is more often a footnote.
    return figure.times(10.0 ** (exponent - 1)) if figure.value == 10 else figure


def _myriads(start: int, end: int, numeral: str) -> Figure | None:
    total = group = 0.0
    for digits, small, myriads in _MYRIAD_PART.findall(numeral):
        part = _plain(start, end, digits, "zh")
        if part is None:
            return None
        group += part.value * {"千": 1000, "百": 100, "": 1}[small]
        for myriad in myriads:
            group *= SCALES[myriad]
        if myriads:
            total, group = total + group, 0
    return exact_figure(start, end, round(total + group))._replace(scale=1e4)
