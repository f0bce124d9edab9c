"""Where a match may start and end: never inside a word or a number, and warily beside a negation."""

import re

from .._model import rules
from .._model.rules import Rule
from .._model.writing import SUPERSCRIPTS
from .characters import DASHES, QUOTATION_MARKS, is_word_char
from .negations import NEGATING_PREFIXES, ends_with_negation, starts_with_negation
from .page_index import PageIndex

REVERSING_SUFFIXES = ("free", "less", "like", "proof", "resistant", "negative", "deficient", "independent", "frei")

_HYPHEN = "[-‐‑–]"
_SIGN = "[-‐‑‒–−－+＋±]"
_COMPARISON = r"(?:[<≤≥≦≧⩽⩾≠＜＞]|(?<![-=>\n])(?<!\A)>|[<>]/?=|!=)"
_NUMERALS = "〇零一二三四五六七八九十百千万萬亿億兆"
_APOSTROPHES = "'’ʼ"

_NEGATING_PREFIX = re.compile(rf"\b(?:{'|'.join(NEGATING_PREFIXES)}){_HYPHEN}\Z", re.IGNORECASE)
_REVERSING_SUFFIX = re.compile(rf"{_HYPHEN}(?:{'|'.join(REVERSING_SUFFIXES)})\b", re.IGNORECASE)
_CLITIC = re.compile(r"(?:t|s|d|m|re|ll|ve)\b")
# What stands before a digit and belongs to its number: 2.|5, .|5, 1/|2, 10 |000, -|12, < |5, 10^|3.
_NUMBER_LEAD = re.compile(
    rf"(?:\d[.,:/⁄·'’．]|(?<![\w.)\]\"”’])\.|{_SIGN}[$€£¥]?|[~≈∼^]|\^[{{(]|(?:{_COMPARISON}|±|\+/-|\d[-–]) ?[$€£¥]?)\Z"
)
_NUMBER_TAIL = re.compile(rf"[.,:/⁄·'’．]\d|[-‐‑‒–−]\d|[%‰％^{_NUMERALS[12:]}]")
_SENTENCE_CLOSE = re.compile(rf"[.!?。！？][ ){QUOTATION_MARKS}]*\Z")
_GROUPED_LEFT = re.compile(r"(?<![\d.,])\d{1,3}[ \xa0\u2009\u202f]\Z")
_GROUPED_RIGHT = re.compile(r"\d{3}(?!\w)")
_NUMBER_OPENING = re.compile(rf"(?:{_SIGN}|[.,$€£¥])\d")


def starts_cleanly(page: PageIndex, start: int, before: str) -> bool:
    head = page.text[start : start + 8]
    left, right = before[-1:], head[:1]
    if not left:
        return True
    if is_word_char(left) and is_word_char(right):
        if left in SUPERSCRIPTS:
            return right.isupper() and head[1:3].isalpha() and head[1:3].islower()  # a footnote's number, then its text
        return left.islower() and right.isupper() and page.is_seam(start)
    if right.isnumeric():
        if left in _NUMERALS and right in _NUMERALS:
            return False
        if right not in _NUMERALS and (_NUMBER_LEAD.search(before) or _splits_groups(before, head)):
            return False
    elif _NUMBER_OPENING.match(head):
        # 5|-12 is a range and not a negative number; -|$5 and <|.5 lose their sign.
        return not (is_word_char(left) and right not in "$€£¥") and not _NUMBER_LEAD.search(before)
    if left in _APOSTROPHES and is_word_char(before[-2:-1]):
        return not _CLITIC.match(head) and before[-2] != "O"
    if right == "=" and left in "<>!/":
        return False
    return not (left in DASHES and _NEGATING_PREFIX.search(before))


def ends_cleanly(page: PageIndex, end: int, after: str) -> bool:
    tail = page.text[max(0, end - 8) : end]
    left, right = tail[-1:], after[:1]
    if not right:
        return True
    if is_word_char(left) and is_word_char(right):
        return (left.islower() and right.isupper() and page.is_seam(end)) or _before_unlinked_note(page, end)
    if left.isnumeric():
        if left in _NUMERALS:
            return right not in _NUMERALS
        exponent = any(span.rule is rules.SUPERSCRIPT for span in page.spans_starting(end, end + 1))
        if exponent or _NUMBER_TAIL.match(after) or _splits_groups(tail + right, after[1:]):
            return False
    if right.isdecimal() and tail[-2:-1].isdecimal() and _NUMBER_TAIL.match(left + right):
        return False
    if left in "<>!" and right == "=":
        return False
    if right in _APOSTROPHES and is_word_char(left):
        return not (after[1:2] in ("t", "T") and not is_word_char(after[2:3]))
    if left in _APOSTROPHES and is_word_char(right) and tail[-2:-1] == "n":
        return False
    return not _REVERSING_SUFFIX.match(left + after if left in DASHES else after)


def doubts_at_start(page: PageIndex, start: int, before: str) -> tuple[Rule, ...]:
    return (rules.BESIDE_NEGATION,) if ends_with_negation(before, page.text, start) else ()


def doubts_at_end(page: PageIndex, end: int, after: str, *, closes_with_period: bool) -> tuple[Rule, ...]:
    if starts_with_negation(after, page.text, end) and not _SENTENCE_CLOSE.search(page.before(end)):
        return (rules.BESIDE_NEGATION,)
    if closes_with_period and after.lstrip(" \xa0\u202f" + QUOTATION_MARKS).startswith(("?", "？", "؟")):
        return (rules.QUESTION_AS_STATEMENT,)
    if is_word_char(after[:1]) and is_word_char(page.text[end - 1]) and _before_unlinked_note(page, end):
        return (rules.UNLINKED_SUPERSCRIPT,)
    return ()


def _splits_groups(before: str, after: str) -> bool:
    """10 000, with a space between its thousands."""
    return bool(_GROUPED_RIGHT.match(after) and _GROUPED_LEFT.search(before))


def _before_unlinked_note(page: PageIndex, end: int) -> bool:
    return any(span.rule is rules.UNLINKED_SUPERSCRIPT for span in page.spans_starting(end, end + 1))
