"""Dates that name a month. A year by itself is a figure, since it may be a count."""

import re
from collections.abc import Iterator

from ..patterns import pattern
from .numerals import COUNTED, HAN_DIGITS, whole_number
from .values import Date, Day

_MONTHS = (
    "January Jan Januar Jänner janvier janv enero ene",
    "February Feb Februar février févr febrero",
    "March Mar März mars marzo",
    "April Apr avril avr abril abr",
    "May Mai mai mayo",
    "June Jun Juni juin junio",
    "July Jul Juli juillet juil julio",
    "August Aug août agosto",
    "September Sep Sept septembre septiembre setiembre",
    "October Oct Oktober Okt octobre octubre",
    "November Nov novembre noviembre",
    "December Dec Dezember Dez décembre déc diciembre dic",
)
_MONTH_OF_NAME = {name.lower(): month for month, names in enumerate(_MONTHS, 1) for name in names.split()}
_ENGLISH_MONTHS = {names.split()[0] for names in _MONTHS}
_VERBS = ("may", "march", "mar")
_ERAS = {"令和": 2018, "平成": 1988, "昭和": 1925}

_WORD = pattern(r"[^\W\d_]{3,10}")
# Most texts have no date, and these two show that quickly. A month may hide in a long word, as in "SGTUpdatedJul".
_MONTH_IN_LOWER_CASE = pattern(rf"[^a-z](?:[a-z]{{13}}|(?:{'|'.join(_MONTH_OF_NAME)})(?![a-z]))")
_THREE_PARTS = pattern(r"[-/.]\d\d?[-/.]\d")
_YEAR = r"(?P<year>[12]\d{3})(?![\d%]|[.,]\d{3})"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|º)?"
_DAY_BEFORE = pattern(rf"(?<![\w$€£])(?<!\d[.,:]){_DAY}(?:\.?\s{{0,2}}|-|\s(?:of|de)\s)\Z")
_DAY_AFTER = pattern(rf"\.?\s{{1,2}}(?:the\s)?{_DAY}(?![\w%]|[.,:]\d(?!\d{{3}}\b))")
_YEAR_AFTER = pattern(rf"(?:\.?\s?,?\s{{0,2}}|-|,?\s(?:of|del?)\s){_YEAR}")
_BEFORE_A_MONTH = pattern(
    r"(?i)\b(?:in|since|until|by|from|to|through|early|late|mid|last|next|this|of|for|on|and|between|during)[\s-]\Z"
)
_NAME_GOES_ON = pattern(r"\s[A-Z]")
_COUNT = rf"(?:\d{{1,4}}+|[{HAN_DIGITS}]{{1,4}}+)"
_IN_DIGITS = pattern(
    rf"""(?x)(?=[\d令平昭{HAN_DIGITS}])(?:
      (?<![\d./-])(?P<iso>[12]\d{{3}}(?P<s>[-/.])[01]?\d(?P=s)[0-3]?\d)(?!\d)  # 2024-02-01
        (?:T[\d:.]++(?:Z|[-+][\d:]++)?)?  # T10:00:00Z
    | (?<![\w./-])(?P<either>[0-3]?\d(?:(?P<t>[-/.])[0-3]?\d(?P=t)[12]\d{{3}}|/[0-3]?\d/\d\d))(?![\d/])  # 1.2.2024
    | (?<!\d)(?:(?P<era>令和|平成|昭和)?(?P<year>{_COUNT}|元)\ ?年\ ?)?(?P<month>{_COUNT})\ ?月
        (?:\ ?(?P<day>{_COUNT})\ ?[日号])?  # 2024年2月1日
    | (?P<era_alone>令和|平成|昭和)(?P<era_year>{_COUNT}|元)年  # 令和6年
    )"""
)


def dates_in(text: str) -> list[Date]:
    dates = list(_with_month_names(text)) if _MONTH_IN_LOWER_CASE.search(f" {text.lower()}") else []
    may_be_in_digits = _THREE_PARTS.search(text) or "年" in text or "月" in text
    return sorted([*dates, *_in_digits(text)]) if may_be_in_digits else dates


def _with_month_names(text: str) -> Iterator[Date]:
    end = 0
    for word in _WORD.finditer(text):
        is_month = word[0].lower() in _MONTH_OF_NAME and word[0] not in _VERBS
        if is_month and word.start() >= end and (date := _around_month(text, word, end)):
            end = date.end
            yield date


def _around_month(text: str, name: re.Match[str], earliest: int) -> Date | None:
    start, end = name.span()
    day = year = 0
    before = _DAY_BEFORE.search(text, max(earliest, start - 9), start)
    after = _DAY_AFTER.match(text, end) if name[0][0].isupper() else None
    # A day that no month has is a wrong date, unless it counts something, as in "In March 45 people came".
    is_a_count = after and (before or int(after["day"]) > 31) and COUNTED.match(text, after.end())
    if after and not is_a_count:
        day, end = int(after["day"]), after.end()
    elif before and (int(before["day"]) <= 31 or _YEAR_AFTER.match(text, end)):
        day, start = int(before["day"]), before.start()
    if after := _YEAR_AFTER.match(text, end):
        year, end = int(after["year"]), after.end()
    if not day and not year:
        is_introduced = _BEFORE_A_MONTH.search(text, max(0, start - 9), start)
        if name[0] not in _ENGLISH_MONTHS or not is_introduced or _NAME_GOES_ON.match(text, end):
            return None
    return Date(start, end, (Day(year, _MONTH_OF_NAME[name[0].lower()], day),))


def _in_digits(text: str) -> Iterator[Date]:
    for match in _IN_DIGITS.finditer(text):
        readings = [each for each in dict.fromkeys(_readings(match)) if each.month <= 12 and each.day <= 31]
        if readings:
            yield Date(*match.span(), tuple(readings))


def _readings(match: re.Match[str]) -> list[Day]:
    if match["iso"]:
        return [Day(*map(int, match["iso"].split(match["s"])))]
    if match["either"]:
        first, second, year = map(int, re.split("[-/.]", match["either"]))
        years = (year,) if year > 99 else (2000 + year, 1900 + year)
        return [day for year in years for day in (Day(year, first, second), Day(year, second, first))]
    if match["era_alone"]:
        return [Day(_ERAS[match["era_alone"]] + _count(match["era_year"]))]
    return [Day(_ERAS.get(match["era"], 0) + _count(match["year"]), _count(match["month"]), _count(match["day"]))]


def _count(written: str | None) -> int:
    if written == "元":
        return 1  # an era's first year
    return int(whole_number(written) or 0) if written else 0
