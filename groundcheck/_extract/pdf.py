"""Reads a PDF's text layer, and finds the running headers and footers that interrupt it."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._model import rules
from .._model.document import Document, Part, PastLimitError, Span, UnreadableError
from .._text.patterns import pattern
from .._text.writing import TO_BASELINE, compose, without_surrogates
from .garbled import is_garbled
from .pdf_worker import HIDDEN_ENDS, HIDDEN_STARTS
from .plain import document_of

MAX_PDF_PAGES = 5_000
MAX_PDF_SECONDS = 60

_WORKER = Path(__file__).with_name("pdf_worker.py")
PAGE_NUMBER = pattern(r"[-–—(\[ ]*(?:(?:page|p\.|seite) ?)?(?:#|[ivx]{1,6})(?: ?(?:of|/|von) ?#)?[-–—)\] ]*")
_COMBINING = dict(zip("`´ˆ˜¨˚ˇ¸", "\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", strict=True))
_DETACHED_ACCENT = pattern(f"[{''.join(_COMBINING)}]")
_EXPONENT = pattern(r"(?<=[0-9])(?:[⁻⁺]?[⁰¹²³⁴⁵⁶⁷⁸⁹]+|\^[A-Za-z]+)")
_HIDDEN = pattern(f"{HIDDEN_STARTS}([^{HIDDEN_ENDS}]*){HIDDEN_ENDS}")
_MIN_LETTERS_A_PAGE = 8

_Line = tuple[str, bool]  # the text, and whether it lies in the top or bottom margin


def read_pdf(body: bytes, content_type: str | None) -> Document:
    reply = run_pdf_worker(body)
    pages = list(map(_cleaned, reply["pages"]))
    texts = ["\n".join(text for text, _ in page) for page in pages]
    garbled = sum(map(is_garbled, texts))
    if garbled and garbled == sum(map(bool, texts)):
        raise UnreadableError("the PDF's text layer is garbled: its fonts do not say which letters they draw")
    document = _lay_out(_with_numbers_in_wide_margins(pages))
    if len(re.findall(r"[^\W\d_]", document.text[:100_000])) < _MIN_LETTERS_A_PAGE * min(len(pages), 100):
        raise UnreadableError("the PDF has no text layer: it is probably a scan")
    # A picture on the cover is no reason to doubt every miss.
    partly_scanned = reply["scans"] > max(1, len(pages) / 4) or 2 * reply["scans"] >= len(pages)
    unread = f"{reply['scans']} of the PDF's {len(pages)} pages are scans" if partly_scanned else None
    if garbled:
        unread = f"the text layer of {garbled} of the PDF's {len(pages)} pages is garbled"
    return replace(document, title=without_surrogates(reply["title"]), unread=unread)


def run_pdf_worker(body: bytes, page_reader: Path | None = None) -> dict[str, Any]:
    """`page_reader` is a module whose `read_page(page)` gives a page's lines in another form."""
    # -P keeps this folder, whose html.py and xml.py would hide the standard library's, off the import path.
    command = [sys.executable, "-P", str(_WORKER), str(MAX_PDF_PAGES), str(MAX_PDF_SECONDS), str(page_reader or "")]
    command.append(str(os.getpid()))
    try:
        done = subprocess.run(command, input=body, capture_output=True, timeout=MAX_PDF_SECONDS, check=True)
        reply: dict[str, Any] = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        raise PastLimitError(f"reading the PDF took more than {MAX_PDF_SECONDS} seconds") from None
    except (subprocess.CalledProcessError, ValueError):
        raise UnreadableError("the PDF's reader crashed: the file is damaged, or memory ran out") from None
    except OSError as error:
        raise UnreadableError(f"the PDF reader could not be started: {error.strerror}") from None
    if "problem" in reply:
        raise (PastLimitError if reply.get("past_limit") else UnreadableError)(reply["problem"])
    return reply


def _cleaned(page: list[_Line]) -> list[_Line]:
    return [(compose(without_surrogates(text).strip()), in_margin) for text, in_margin in page if text.strip()]


def shape_of(line: str) -> str:
    """The same for a running header on every page."""
    return re.sub(r"\d+", "#", line.lower())


def _with_numbers_in_wide_margins(pages: list[list[_Line]]) -> list[list[_Line]]:
    """A first or last line is the page's number, wherever it lies, if such lines count up with the pages."""
    numbers = [
        (index, at, int(page[at][0]) - index)
        for index, page in enumerate(pages)
        for at in {0, len(page) - 1}
        if page and page[at][0].isdecimal() and len(page[at][0]) < 6
    ]
    shifts = Counter(shift for _, _, shift in numbers)
    for index, at, shift in numbers:
        if shifts[shift] > 1:
            pages[index][at] = pages[index][at][0], True
    return pages


def _lay_out(pages: list[list[_Line]]) -> Document:
    in_margins = Counter(shape for page in pages for shape in {shape_of(text) for text, margin in page if margin})
    in_bodies = {shape_of(text) for page in pages for text, margin in page if not margin}
    lines, parts, spans, offset = [], [], [], 0
    for number, page in enumerate(pages, 1):
        parts.append(Part(offset, page=number))
        for marked, in_margin in page:
            shape = shape_of(marked)
            text, hidden = _without_hidden_marks(marked, offset)
            spans += hidden
            if in_margin and ((in_margins[shape] > 1 and shape not in in_bodies) or PAGE_NUMBER.fullmatch(shape)):
                spans.append(Span(offset, offset + len(text) + 1, rules.PAGE_FURNITURE))
            lines.append(text + "\n")
            offset += len(text) + 1
    text = "".join(lines)
    spans += [*_detached_accents(text), *_flat_exponents(text)]
    document = document_of("pdf", text, spans, parts=parts)
    # Other readers put a space before a raised number.
    return replace(document, seams=[span.start for span in document.spans if span.rule is rules.SUPERSCRIPT])


def _without_hidden_marks(line: str, offset: int) -> tuple[str, list[Span]]:
    """The line without the worker's marks around hidden text, and the spans that they make if it starts at `offset`."""
    if HIDDEN_STARTS not in line:
        return line, []
    pieces, spans = _HIDDEN.split(line), []
    for index, piece in enumerate(pieces):
        if index % 2 and piece:
            spans.append(Span(offset, offset + len(piece), rules.HIDDEN_DROPPED))
        offset += len(piece)
    return "".join(pieces), spans


def _flat_exponents(text: str) -> Iterator[Span]:
    """Most PDF readers give 10³ as 103, so an agent that does the same has copied faithfully, and is wrong."""
    for exponent in _EXPONENT.finditer(text):
        flat = exponent[0].translate(TO_BASELINE).lstrip("^")
        yield Span(*exponent.span(), rules.FLAT_EXPONENT, optional=False, alternatives=(flat,))


def _detached_accents(text: str) -> Iterator[Span]:
    """TeX draws an accent as a glyph of its own, before or after its letter."""
    for accent in _DETACHED_ACCENT.finditer(text):
        mark, at = _COMBINING[accent[0]], accent.start()
        for start, letter in ((at, text[at + 1 : at + 2]), (at - 1, text[at - 1 : at])):
            if len(accented := compose(letter.replace("ı", "i") + mark)) == 1 and letter.isalpha():
                yield Span(start, start + 2, rules.DETACHED_ACCENT, optional=False, alternatives=(accented,))
