"""PowerPoint slides, each with its tables, diagrams and speaker's notes."""

import html
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from ..._model.document import Document
from ..html import html_document
from ..parts import joined
from .equations import EQUATIONS, equation_runs
from .package import Package, local_name, open_package
from .styles import in_script

_HTML_TAGS = {"p": "p", "tbl": "table", "tr": "tr", "tc": "td"}
_OFF = ("0", "false")


def read_pptx(content: bytes, content_type: str | None) -> Document:
    with open_package(content, "the PowerPoint file") as package:
        slides = [member for _, member in package.listed("{*}sldIdLst/*")]
        return joined("pptx", ((f"slide {number}", _slide(package, name)) for number, name in enumerate(slides, 1)))


def _slide(package: Package, name: str) -> Document:
    slide = package.xml(name)
    attached = map(package.xml, package.related(name, "diagramData", "chart", "notesSlide"))
    markup = "".join(piece for root in (slide, *attached) for piece in _as_html(root))
    return html_document("pptx", (f"<div hidden>{markup}</div>" if slide.get("show") in _OFF else markup).encode())


def _as_html(element: Element) -> Iterator[str]:
    name = local_name(element)
    if name == "br":
        yield "<br>"
    elif name in ("r", "fld"):
        yield _run(element)
    elif name in EQUATIONS:
        yield from (in_script(html.escape(run.text), run.script) for run in equation_runs(element))
    elif name != "Fallback":  # which repeats its sibling for older programs
        tag = _HTML_TAGS.get(name)
        description = element.find("*/{*}cNvPr")
        hidden = description is not None and description.get("hidden", "0") not in _OFF
        yield "<div hidden>" if hidden else f"<{tag}>" if tag else ""
        for child in element:
            yield from _as_html(child)
        yield "</div>" if hidden else f"</{tag}>" if tag else ""


def _run(run: Element) -> str:
    text = html.escape(run.findtext("{*}t") or "")
    properties = run.find("{*}rPr")
    settings = properties.attrib if properties is not None else {}
    if height := float(settings.get("baseline", "0").rstrip("%")):
        text = in_script(text, "superscript" if height > 0 else "subscript")
    return text if settings.get("strike", "noStrike") == "noStrike" else f"<s>{text}</s>"
