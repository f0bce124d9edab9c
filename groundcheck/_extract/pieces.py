"""Parses a huge page piece by piece, since a tree takes 8 to 60 times the memory of its markup.

A piece ends before a block or a row. The parser itself tells whether that is a safe place: two probes are put there,
and all that is open around them must be plain wrappers, which the next piece opens again. If not, the piece is made
twice as long, and at worst it is the whole page. One thing reads otherwise than in a single tree: stray text
between a table's rows moves to the top of its piece, and not of the table.
"""

import re
from collections.abc import Iterator

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode, SelectolaxError

from .._text.patterns import pattern
from .attributes import role_by_attribute
from .marks import without_marks
from .nesting import refuse_costly_markup
from .shown import moves_its_parts

PIECE_BYTES = 500_000
_MIN_PIECES = 4  # an ordinary page is left whole

_ROW = pattern(rb"<(tr)[\s>]")
_BLOCK = pattern(rb"<(p|div|section|li|tr)[\s>]")
_LONGEST_ROW = 20_000
_MAX_WRAPPERS = 40  # each piece pays for them again
_DOCTYPE = pattern(rb"(?is)(?:\s|<!--.*?-->|<\?[^>]*+>)*+<!doctype[^<>]*+>")
_DOCTYPE_REACH = 1024
# No page can have an attribute of this name, since its own control characters are gone. The first probe stands for the
# tag at the cut. The second lands inside any formatting element that is still unclosed, such as <s>.
_PROBES = b"<%b \x02></table><wbr \x02>"
_PROBE_SELECTOR = r"[\2]"
_TABLE_PARTS = ("table", "tbody", "tr")
_PLAIN_BLOCKS = "html body main article section div center blockquote ol ul li p"
_WRAPPERS = frozenset((*_TABLE_PARTS, *_PLAIN_BLOCKS.split()))


def parse_html(html: bytes) -> LexborNode:
    """The <html> element of the whole page. Raises `PastLimitError` for markup that would take too long."""
    return _parsed(_vetted(html))


def parse_in_pieces(html: bytes) -> Iterator[tuple[LexborNode, bytes]]:
    """As `parse_html`, but tree by tree, with its markup. Each starts a block, and no element with a role is in two."""
    html = _vetted(html)
    start, size, opening = 0, _first_size(html), b""
    while start + 2 * size < len(html) and (cut := _next_cut(html, start + size)):
        piece = opening + html[start : cut.start()] + _PROBES % cut[1]
        root = _parsed(piece)
        if wrappers := _open_wrappers(root):
            yield root, piece
            start, size, opening = cut.start(), PIECE_BYTES, _doctype(html) + wrappers
        else:
            size = 2 * (cut.start() - start)
        del root, piece  # before the next are made
    piece = opening + html[start:]
    yield _parsed(piece), piece


def _first_size(html: bytes) -> int:
    if len(html) < _MIN_PIECES * PIECE_BYTES or moves_its_parts(html):
        return len(html)
    return max(PIECE_BYTES, html.find(b"<title"))  # the title leads the text, wherever it stands


def _next_cut(html: bytes, start: int) -> re.Match[bytes] | None:
    """A row if one is near, since a block would then be inside a cell."""
    return _ROW.search(html, start, start + _LONGEST_ROW) or _BLOCK.search(html, start)


def _vetted(html: bytes) -> bytes:
    html = without_marks(html)
    refuse_costly_markup(html)
    return html


def _parsed(html: bytes) -> LexborNode:
    try:
        root = LexborHTMLParser(html, options=LexborDocumentOptions.WO_EVENTS).root
    except SelectolaxError as error:
        raise MemoryError from error  # any bytes are HTML, so nothing else stops the parser
    assert root is not None  # the parser supplies <html>
    return root


def _doctype(html: bytes) -> bytes:
    """It decides whether a table ends a paragraph."""
    found = _DOCTYPE.match(html, 0, _DOCTYPE_REACH)
    return found[0] if found else b""


def _open_wrappers(root: LexborNode) -> bytes | None:
    """The start tags of what is open at the probes, or None if the page cannot be cut there."""
    probes = root.css(_PROBE_SELECTOR)
    if len(probes) != 2:
        return None  # the cut is in a comment, a script or a tag
    at_cut, after = probes
    around = _ancestors(at_cut)
    if len(around) > _MAX_WRAPPERS or any(node.tag not in _WRAPPERS or role_by_attribute(node) for node in around):
        return None
    outside_tables = [node.mem_id for node in (*around, at_cut) if node.tag not in _TABLE_PARTS]
    if [node.mem_id for node in _ancestors(after)] != outside_tables:
        return None
    return "".join(f"<{node.tag}>" for node in around).encode()


def _ancestors(node: LexborNode) -> list[LexborNode]:
    """Outermost first."""
    found = []
    while node.parent is not None and node.parent.is_element_node:
        node = node.parent
        found.append(node)
    return found[::-1]
