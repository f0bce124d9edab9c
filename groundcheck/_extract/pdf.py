"""Reads a PDF's text layer, and finds the running headers and footers that interrupt it."""

import json
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path
from typing import Any

from .._model import rules
from .._model.document import Document, PastLimitError, Span, UnreadableError
from .._model.writing import compose, without_surrogates
from .plain import document_of

MAX_PDF_PAGES = 5_000
MAX_PDF_SECONDS = 60

_WORKER = Path(__file__).with_name("pdf_worker.py")
_PAGE_NUMBER = re.compile(r"[-–—(\[ ]*(?:(?:page|p\.|seite) ?)?(?:#|[ivx]{1,6})(?: ?(?:of|/|von) ?#)?[-–—)\] ]*")
_MIN_LETTERS_A_PAGE = 8

_Line = tuple[str, bool]  # the text, and whether it lies in the top or bottom margin


def read_pdf(body: bytes) -> Document:
    reply = _run_worker(body)
    if "problem" in reply:
        raise (PastLimitError if reply.get("past_limit") else UnreadableError)(reply["problem"])
    pages = [[(_clean(text), in_margin) for text, in_margin in page if text.strip()] for page in reply["pages"]]
    document = _lay_out(pages)
    if len(re.findall(r"[^\W\d_]", document.text[:100_000])) < _MIN_LETTERS_A_PAGE * min(len(pages), 100):
        raise UnreadableError("the PDF has no text layer: it is probably a scan")
    return replace(document, title=without_surrogates(reply["title"]))


def _run_worker(body: bytes) -> dict[str, Any]:
    # -P keeps this folder, whose html.py and xml.py would hide the standard library's, off the import path.
    command = [sys.executable, "-P", str(_WORKER), str(MAX_PDF_PAGES), str(MAX_PDF_SECONDS)]
    try:
        done = subprocess.run(command, input=body, capture_output=True, timeout=MAX_PDF_SECONDS, check=True)
        reply: dict[str, Any] = json.loads(done.stdout)
    except subprocess.TimeoutExpired:
        raise PastLimitError(f"reading the PDF took more than {MAX_PDF_SECONDS} seconds") from None
    except (subprocess.CalledProcessError, ValueError):
        raise UnreadableError("the PDF is damaged: its reader crashed") from None
    except OSError as error:
        raise UnreadableError(f"the PDF reader could not be started: {error.strerror}") from None
    return reply


def _clean(line: str) -> str:
    # PDFium joins the lines around a hyphen, and leaves one of these characters in its place.
    return compose(without_surrogates(line).replace("\ufffe", "-\n").replace("\x02", "-\n").strip())


def _shape(line: str) -> str:
    return re.sub(r"\d+", "#", line.lower())


def _lay_out(pages: list[list[_Line]]) -> Document:
    in_margins = Counter(shape for page in pages for shape in {_shape(text) for text, margin in page if margin})
    in_bodies = {_shape(text) for page in pages for text, margin in page if not margin}
    lines, page_starts, furniture, offset = [], [], [], 0
    for page in pages:
        page_starts.append(offset)
        for text, in_margin in page:
            shape = _shape(text)
            if in_margin and ((in_margins[shape] > 1 and shape not in in_bodies) or _PAGE_NUMBER.fullmatch(shape)):
                furniture.append(Span(offset, offset + len(text) + 1, rules.PAGE_FURNITURE))
            lines.append(text + "\n")
            offset += len(text) + 1
    text = "".join(lines)
    return document_of("pdf", text, [*furniture, *_hyphens_before(text, furniture)], page_starts=page_starts)


def _hyphens_before(text: str, furniture: list[Span]) -> list[Span]:
    """A word that is broken across two pages has the furniture in its middle."""
    end_of_run: dict[int, int] = {}
    for span in reversed(furniture):
        end_of_run[span.start] = end_of_run.get(span.end, span.end)
    return [
        Span(start - 2, end, rules.LINE_END_HYPHEN, alternatives=("-",))
        for start, end in end_of_run.items()
        if text.endswith("-\n", 0, start) and text[start - 3 : start - 2].isalpha()
    ]
