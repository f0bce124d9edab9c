"""A program of its own, because a hostile file can hang or crash PDFium: a PDF on standard input, its text out.

A form feed ends each page. A unit separator stands between two digits that are not on one baseline.
"""

import re
import sys
from typing import Any

_DIGITS_MEET = re.compile(r"\d[-−–+]?(?=\d)")


def _text(page: Any) -> str:
    layer = page.get_textpage()
    last = layer.count_chars() - 1

    def marked(digits: re.Match[str]) -> str:
        (_, bottom, _, top), (_, next_bottom, _, _) = (layer.get_charbox(min(index, last)) for index in digits.span())
        return digits[0] + ("\x1f" if abs(next_bottom - bottom) > (top - bottom) / 3 else "")

    return _DIGITS_MEET.sub(marked, layer.get_text_range(errors="replace"))


if __name__ == "__main__":
    import pypdfium2

    for page in pypdfium2.PdfDocument(sys.stdin.buffer.read()):
        sys.stdout.buffer.write(_text(page).encode(errors="replace") + b"\f")
