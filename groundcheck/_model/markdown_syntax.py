"""Where inline Markdown syntax stands in a text. Markdown parsers give no positions inside a paragraph."""

import re
from collections.abc import Iterator

from .writing import is_unspaced

_LINK = re.compile(
    r"""\[(?<!\\\[)(?P<label>(?:[^\[\]\\]|\\.|\[[^\[\]]{0,200}+\]){0,1000}+)
        (?P<target>\]\(\ ?(?:<[^<>\n]{0,2000}+>|(?:[^\s()]|\([^\s()]{0,200}+\)){0,2000}+)
                   (?:\ +"(?:[^"\\\n]|\\.){0,500}+")?\ ?\))""",
    re.VERBOSE,
)
# `handlers[i](event)` is code: a link's target has some mark of a URL.
_URL_MARK = re.compile(r"[/#:]|\.[a-z]{2,5}\b|\(url\)|\(link\)", re.IGNORECASE)
_DELIMITER = re.compile(r"\\[!-/:-@\[-`{-~]|\*+|_+|`+|\n[ \t]*\n")


def links(text: str) -> Iterator[re.Match[str]]:
    """Inline links and images, with the groups `label` and `target`."""
    if "](" in text:
        for link in _LINK.finditer(text):
            if _URL_MARK.search(link["target"]) or not _is_spaced_word_char(text[link.start() - 1 : link.start()]):
                yield link
                yield from _LINK.finditer(text, *link.span("label"))


def syntax_ranges(text: str) -> list[tuple[int, int]]:
    """Link syntax, escapes and paired delimiters, sorted. The marks in `2*3*4` and `a_b_c` are text."""
    ranges = []
    for link in links(text):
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
            if before.isdecimal() and after.isdecimal():
                continue
            if waiting[mark] and before.strip() and not (mark == "_" and _is_spaced_word_char(after)):
                yield from _close(waiting[mark], start, end)
            elif after.strip() and not (mark == "_" and _is_spaced_word_char(before)):
                waiting[mark].append((start, end))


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
