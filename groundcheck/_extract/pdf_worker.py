"""A program of its own: a PDF on standard input, its lines as JSON on standard output.

PDFium is not thread-safe, and a hostile file can hang or crash it, so it never runs in the caller's process.
"""

import json
import sys
from contextlib import suppress
from typing import Any

_MAX_MEMORY = 4 << 30
# Running headers and footers lie within this share of the page's height from an edge.
_MARGIN = 0.14


def _limit_resources(seconds: int) -> None:
    with suppress(ImportError, ValueError, OSError):
        import resource

        # The parent enforces the deadline; this ends the process if the parent is gone.
        resource.setrlimit(resource.RLIMIT_CPU, (seconds + 5, seconds + 5))
        resource.setrlimit(resource.RLIMIT_AS, (_MAX_MEMORY, _MAX_MEMORY))


def _lines(page: Any) -> list[tuple[str, bool]]:
    """Each line, and whether it lies in the top or bottom margin."""
    text_page = page.get_textpage()
    _, bottom, _, top = page.get_bbox()
    count = text_page.count_chars()
    lines, offset = [], 0
    for line in text_page.get_text_range(errors="replace").split("\r\n"):
        height = (text_page.get_charbox(min(offset, count - 1))[1] - bottom) / ((top - bottom) or 1) if line else 0.5
        lines.append((line, page.get_rotation() == 0 and not _MARGIN < height < 1 - _MARGIN))
        offset += len(line) + 2
    return lines


def _read(data: bytes, max_pages: int) -> dict[str, object]:
    import pypdfium2

    try:
        pdf = pypdfium2.PdfDocument(data)
        if len(pdf) > max_pages:
            return {"problem": f"the PDF has more than {max_pages:,} pages", "past_limit": True}
        return {"pages": [_lines(page) for page in pdf], "title": pdf.get_metadata_value("Title")}
    except pypdfium2.PdfiumError as error:
        locked = "password" in str(error).lower() or "security" in str(error).lower()
        return {"problem": "the PDF is locked with a password" if locked else "the PDF is damaged"}


if __name__ == "__main__":
    _limit_resources(int(sys.argv[2]))
    json.dump(_read(sys.stdin.buffer.read(), int(sys.argv[1])), sys.stdout)
