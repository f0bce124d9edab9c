"""Word documents. Mammoth writes the HTML, from XML that is first mended where it would lose what a reader sees."""

import html
from dataclasses import replace
from xml.etree.ElementTree import tostring

from ..._model.document import Document
from ..._text.patterns import pattern
from ..html import html_document
from .docx_mending import INDENTED_STYLE, NUMBER_BOOKMARK, Mender
from .package import Package, open_package
from .styles import CODE_STYLES, INLINE_CODE_STYLES, QUOTE_STYLES

MAX_WORD_BYTES = 20_000_000  # inflated. Mammoth takes up to 2 seconds and 40 MB of memory for each megabyte

_STYLE_MAP = "\n".join(
    [
        *(f"p[style-name='{name}'] => blockquote > p:fresh" for name in QUOTE_STYLES),
        *(f"p[style-name='{name}'] => pre > code:separator('\\n')" for name in CODE_STYLES),
        *(f"r[style-name='{name}'] => code" for name in INLINE_CODE_STYLES),
        f"p.{INDENTED_STYLE} => p.indented:fresh",
    ]
)
_ITEM_NUMBER = pattern(rf'<li><a id="{NUMBER_BOOKMARK}(\d+)"></a>')


def read_docx(content: bytes, content_type: str | None) -> Document:
    with open_package(content, "the Word file", MAX_WORD_BYTES) as package:
        body, unread = _as_html(package)
        page = html_document("docx", (body + _plain_paragraphs(package, "header", "footer")).encode())
    return replace(page, unread=unread)


def docx_as_html(content: bytes) -> tuple[str, str | None]:
    """The body, text boxes, footnotes and endnotes; and which part of it was not read, if any."""
    with open_package(content, "the Word file", MAX_WORD_BYTES) as package:
        return _as_html(package)


def _as_html(package: Package) -> tuple[str, str | None]:
    import mammoth

    main = package.main_part()
    mender = Mender(package, main)
    parts = [main, *package.related(main, "footnotes", "endnotes")]
    mended = {name: tostring(mender.mend(package.xml(name)), encoding="utf-8") for name in parts}
    result = mammoth.convert_to_html(
        package.without_media(mended),
        style_map=_STYLE_MAP,
        include_embedded_style_map=False,  # it could tell mammoth to drop any paragraph
        convert_image=lambda _: [],
    )
    embeds_another = bool(package.related(main, "aFChunk"))
    unread = "the Word file embeds another document, which is merged in when Word saves it" if embeds_another else None
    body = _ITEM_NUMBER.sub(r'<li value="\1">', result.value)
    return body + _plain_paragraphs(package, "diagramData", "chart"), unread


def _plain_paragraphs(package: Package, *kinds: str) -> str:
    """The text of parts that mammoth does not open."""
    parts = package.related(package.main_part(), *kinds)
    paragraphs = (paragraph for name in parts for paragraph in package.xml(name).iterfind(".//{*}p"))
    lines = ("".join(piece.text or "" for piece in each.iterfind(".//{*}t")) for each in paragraphs)
    return "".join(f"<p>{html.escape(line)}</p>" for line in dict.fromkeys(lines))
