"""Jupyter notebooks: each cell's source, then what it printed."""

import json
from collections.abc import Iterator
from typing import Any

from .._model.document import Document, UnreadableError
from .._text.decoding import decode_plain
from .._text.patterns import pattern
from .._text.writing import compose, without_surrogates
from .html import html_document
from .parts import joined
from .plain import read_text

_COLOUR = pattern(r"\x1b\[[0-9;]*m")


def read_notebook(body: bytes, content_type: str | None) -> Document:
    try:
        # No number is used, and some are too long to be parsed.
        notebook = json.loads(decode_plain(body, content_type), parse_int=str)
        # Before version 4, cells stood in worksheets.
        cells = [cell for sheet in notebook.get("worksheets", [notebook]) for cell in sheet["cells"]]
        parts = [(f"cell {number}", part) for number, cell in enumerate(cells, 1) for part in _read_cell(cell)]
    except json.JSONDecodeError as error:
        raise UnreadableError(f"the notebook is damaged: {error}") from None
    except (LookupError, TypeError, AttributeError, RecursionError):
        raise UnreadableError("the notebook is damaged: its cells are not as Jupyter writes them") from None
    return joined("notebook", parts)


def _read_cell(cell: dict[str, Any]) -> Iterator[Document]:
    source = _text(cell.get("source") or cell.get("input"))
    yield Document("text", compose(source)) if cell.get("cell_type") == "code" else read_text(source.encode(), None)
    for output in cell.get("outputs", ()):
        forms = output.get("data", {})
        if "text/html" in forms:
            yield html_document("html", _text(forms["text/html"]).encode())
        error = f"{output['ename']}: {output['evalue']}" if "ename" in output else None
        printed = _text(forms.get("text/markdown") or forms.get("text/plain") or output.get("text") or error)
        yield read_text(_COLOUR.sub("", printed).encode(), None)


def _text(lines: str | list[str] | None) -> str:
    return without_surrogates("".join(lines or "")).strip("\n")
