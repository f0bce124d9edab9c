"""Reads one page of a PDF report: its lines with their geometry, links and raised numbers.

It runs in the PDF worker's process, which loads it by its path, so it imports nothing from this package.
"""

import math
from collections import Counter
from collections.abc import Iterator
from ctypes import byref, c_double, c_int, create_string_buffer
from itertools import groupby
from typing import Any, NamedTuple

from pypdfium2 import raw

_JOINING_HYPHENS = "\x02\ufffe\xad"  # PDFium's stand-ins for a hyphen at a line's end
_STAMP_LETTERS = 30
_BULLET_POINTS = (1.5, 7.0)  # a browser draws a list's bullets, and does not write them

_Box = tuple[float, float, float, float]  # left, bottom, right, top


class _Letter(NamedTuple):
    text: str
    left: float  # along and across its own direction, so that a turned page reads the same
    right: float
    baseline: float
    size: float
    url: str | None
    follows_space: bool


def read_page(page: Any) -> list[dict[str, object]]:
    """The lines in the order in which the file draws them, which keeps columns and cells whole."""
    _, bottom, _, top = page.get_bbox()
    bullets = [box for each in page.get_objects([raw.FPDF_PAGEOBJ_PATH]) if _is_bullet(box := each.get_bounds())]
    letters = list(_letters(page))
    if len(letters) < _STAMP_LETTERS and any(_fills(page, each) for each in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE])):
        return []  # a scan, on which only a page number or a stamp is text
    return [_described(line, bullets, bottom, top) for line in _lines(letters)]


def _fills(page: Any, picture: Any) -> bool:
    left, bottom, right, top = picture.get_bounds()
    return bool((right - left) * (top - bottom) > 0.8 * page.get_width() * page.get_height())


def _is_bullet(box: _Box) -> bool:
    smallest, largest = _BULLET_POINTS
    return smallest < box[2] - box[0] < largest and smallest < box[3] - box[1] < largest


def _links(page: Any) -> Iterator[tuple[_Box, str]]:
    position, link = c_int(0), raw.FPDF_LINK()
    while raw.FPDFLink_Enumerate(page, byref(position), byref(link)):
        action = raw.FPDFLink_GetAction(link)
        if not action or raw.FPDFAction_GetType(action) != raw.PDFACTION_URI:
            continue
        uri = create_string_buffer(raw.FPDFAction_GetURIPath(page.pdf, action, None, 0) + 1)
        raw.FPDFAction_GetURIPath(page.pdf, action, uri, len(uri))
        for box in _boxes(link):
            yield box, uri.value.decode("utf-8", "replace")


def _boxes(link: Any) -> Iterator[_Box]:
    """A link that wraps may have a box for each line."""
    quad, rect = raw.FS_QUADPOINTSF(), raw.FS_RECTF()
    count = raw.FPDFLink_CountQuadPoints(link)
    for index in range(max(count, 1)):
        if count and raw.FPDFLink_GetQuadPoints(link, index, quad):
            xs, ys = [quad.x1, quad.x2, quad.x3, quad.x4], [quad.y1, quad.y2, quad.y3, quad.y4]
        else:
            raw.FPDFLink_GetAnnotRect(link, rect)
            xs, ys = [rect.left, rect.right], [rect.bottom, rect.top]
        yield min(xs), min(ys), max(xs), max(ys)


def _letters(page: Any) -> Iterator[_Letter]:
    text, links = page.get_textpage(), list(_links(page))
    x, y, matrix = c_double(), c_double(), raw.FS_MATRIX()
    follows_space = False
    for index in range(text.count_chars()):
        char = chr(min(raw.FPDFText_GetUnicode(text, index), 0x10FFFF))
        if char.isspace() or char == "\0":
            follows_space = True
            continue
        raw.FPDFText_GetCharOrigin(text, index, x, y)
        raw.FPDFText_GetMatrix(text, index, matrix)
        scale = math.hypot(matrix.a, matrix.b) or 1
        cos, sin = matrix.a / scale, matrix.b / scale
        size = abs(raw.FPDFText_GetFontSize(text, index)) * scale or 1
        left, bottom, right, top = text.get_charbox(index, loose=True)
        width = abs(cos) * (right - left) + abs(sin) * (top - bottom)
        middle_x = x.value + cos * width / 2 - sin * size / 4
        middle_y = y.value + sin * width / 2 + cos * size / 4
        url = next((url for box, url in links if box[1] <= middle_y <= box[3] and box[0] <= middle_x <= box[2]), None)
        along, across = x.value * cos + y.value * sin, y.value * cos - x.value * sin
        yield _Letter("-" if char in _JOINING_HYPHENS else char, along, along + width, across, size, url, follows_space)
        follows_space = False


def _lines(letters: list[_Letter]) -> Iterator[list[_Letter]]:
    """PDFium's own lines end at each raised number, and run on after a hyphen."""
    line: list[_Letter] = []
    largest = None
    for letter in letters:
        if largest and abs(letter.baseline - largest.baseline) > 0.7 * max(letter.size, largest.size):
            yield line
            line, largest = [], None
        line.append(letter)
        if largest is None or letter.size > largest.size:
            largest = letter
    if line:
        yield line


def _described(line: list[_Letter], bullets: list[_Box], bottom: float, top: float) -> dict[str, object]:
    largest = max(line, key=lambda letter: letter.size)
    left, baseline, size = line[0].left, largest.baseline, largest.size
    pieces: list[tuple[str, bool, str | None]] = []
    for before, letter in zip([line[0], *line], line, strict=False):
        is_raised = letter.size < 0.9 * size and letter.baseline - baseline > 0.15 * size
        gap = letter.left - before.right
        changes_height = abs(letter.baseline - before.baseline) > 0.1 * size
        if pieces and (gap > 0.15 * size if changes_height else letter.follows_space or gap > size):
            _, was_raised, url = pieces[-1]
            pieces.append((" ", is_raised and was_raised, url if url == letter.url else None))
        pieces.append((letter.text, is_raised, letter.url))
    is_bulleted = any(0 < left - box[2] < 2 * size and 0 < (box[1] + box[3]) / 2 - baseline < size for box in bullets)
    runs = [["".join(each[0] for each in run), *style] for style, run in groupby(pieces, key=lambda each: each[1:])]
    return {
        "runs": runs,
        "left": left,
        "right": line[-1].right,
        "baseline": baseline,
        "size": Counter(round(letter.size, 1) for letter in line).most_common(1)[0][0] or 1,
        "from_edge": min(abs(baseline - bottom), abs(top - baseline)),
        "has_bullet": is_bulleted,
    }
