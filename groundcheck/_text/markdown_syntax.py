"""Where inline Markdown syntax stands in a text. Markdown parsers give no positions inside a paragraph."""

import re
from collections.abc import Iterator
from itertools import pairwise

from .patterns import pattern
from .writing import is_unspaced

ENTITY = pattern(r"&(?:#[0-9]{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z][A-Za-z0-9]{1,31});")
CELL_BAR = pattern(r"(?<!\\)\|")  # between the cells of a table's row

_ESCAPE = pattern(r"\\([!-/:-@\[-`{-~])")
_LINK = pattern(
    r"""\[(?<!\\\[)(?P<label>(?:[^\[\]\\]|\\.|\[[^\[\]]{0,200}+\]){0,1000}+)
        (?P<target>\]\(\ ?(?:<[^<>\n]{0,2000}+>|(?:[^\s()]|\([^\s()]{0,200}+\)){0,2000}+)
                   (?:\ +"(?:[^"\\\n]|\\.){0,500}+"|\ +'[^'\n]{0,500}+')?\ ?\))""",
    re.VERBOSE,
)
# `handlers[i](event)` is code: a link's target has some mark of a URL.
_URL_MARK = pattern(r"[/#:]|\.[a-z]{2,5}\b|\(url\)|\(link\)", re.IGNORECASE)
_DELIMITER = pattern(r"\\[!-/:-@\[-`{-~]|\*+|_+|`+|\n[ \t]*\n")


def unescape(text: str) -> str:
    """Without the backslashes that keep punctuation from being syntax."""
    return _ESCAPE.sub(r"\1", text) if "\\" in text else text


def cells(text: str, start: int, end: int) -> list[tuple[int, int]]:
    """The cells of a table's row, which need not open with a bar.

    >>> cells("| a || b", 0, 8)
    [(1, 4), (5, 5), (6, 8)]
    """
    bars = [bar.start() for bar in CELL_BAR.finditer(text, start, end)]
    start = end - len(text[start:end].lstrip())
    opening = [] if bars[:1] == [start] else [start - 1]
    return [(left + 1, right) for left, right in pairwise([*opening, *bars, end])]


def links(text: str, *, only_to_urls: bool = False) -> Iterator[re.Match[str]]:
    """Inline links and images, with the groups `label` and `target`."""
    if "](" in text:
        for link in _LINK.finditer(text):
            glued = _is_spaced_word_char(text[link.start() - 1 : link.start()])
            if _URL_MARK.search(re.split(" +['\"]", link["target"])[0]) or not (only_to_urls or glued):
                yield link
                yield from _LINK.finditer(text, *link.span("label"))


def syntax_ranges(text: str, *, only_to_urls: bool = False) -> list[tuple[int, int]]:
    """Link syntax, escapes and paired delimiters, sorted. The marks in `2*3*4` and `a_b_c` are text."""
    ranges = []
    for link in links(text, only_to_urls=only_to_urls):
        start = link.start()
        ranges += [(start - text.endswith("!", 0, start), start + 1), link.span("target")]
    return sorted(ranges + list(_delimiter_ranges(text)))


def _delimiter_ranges(text: str) -> Iterator[tuple[int, int]]:
    waiting: dict[str, list[tuple[int, int]]] = {"*": [], "_": [], "`": []}
    for run in _DELIMITER.finditer(text):
        start, end = run.span()
        mark = text[start]
        if mark == "\\":
            yield start, start + 1
        elif mark == "\n":
            for openers in waiting.values():
                openers.clear()
        elif end - start <= 3:
            before, after = text[start - 1 : start], text[end : end + 1]
            in_number = before.isdecimal() and after.isdecimal()
            if waiting[mark] and before.strip() and _may_close(text, waiting[mark][-1][0], start, end, in_number):
                yield from _close(waiting[mark], start, end)
            elif after.strip() and not in_number and not (mark == "_" and _is_spaced_word_char(before)):
                waiting[mark].append((start, end))


def _may_close(text: str, opener: int, start: int, end: int, in_number: bool) -> bool:
    if not _is_spaced_word_char(text[end : end + 1]):
        return True
    # In `2**x + 3**y` both marks stand inside a word, and they are operators.
    operators = _is_spaced_word_char(text[opener - 1 : opener]) and (in_number or text.find(" ", opener, start) >= 0)
    return text[start] != "_" and not operators


def _close(openers: list[tuple[int, int]], start: int, end: int) -> Iterator[tuple[int, int]]:
    """Pairs a closing run with as many opening characters, so that `***a** b*` balances."""
    while openers and start < end:
        opener_start, opener_end = openers.pop()
        width = min(opener_end - opener_start, end - start)
        yield opener_end - width, opener_end
        yield start, start + width
        start += width
        if opener_end - width > opener_start:
            openers.append((opener_start, opener_end - width))


def _is_spaced_word_char(char: str) -> bool:
    return char.isalnum() and not is_unspaced(char)
