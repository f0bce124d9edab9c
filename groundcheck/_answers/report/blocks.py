"""A report's paragraphs, list items, table rows and blockquotes, and its code."""

import re
from functools import cache
from typing import TYPE_CHECKING

from ..._model.citation import Extent
from ..._model.draft import MAX_NESTING, OPAQUE, Block, Layout
from ..._model.inputs import NOWHERE, InputError, Place
from ..._text.patterns import pattern
from .masks import code_spans, doubled_marks, entity_marks, unread_spans, wrapping_of
from .offsets import cover
from .quotations import is_long_enough

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.rules_block import StateBlock
    from markdown_it.token import Token

_LAZY_LINES = 30
# The start of a line up to its last `>`, such as `- > > `.
_QUOTE_PREFIX = pattern(r"^(?:[ \t>]|[-+*][ \t]|\d{1,9}[.)][ \t](?=[ \t]*+>))*>[ \t>]*+", re.MULTILINE)
_CALLOUT = pattern(r"[\s>]*+\[!(?!(?i:quote|cite)\])\w+\]")
# Indented text that is no code: `"It turns twice a day" [1]`, or a record's `"quote": "`.
_CITED_QUOTATION = pattern(
    r"""\A\s*+["“][^"”]++["”][ .,—–(-]{0,4}(?:\[\^?\d+\]|(?:\[[^\[\]]++\]\()?https?://)
      | "(?:quote|quotation|excerpt|cited_text)":[ ]?\"""",
    re.VERBOSE,
)
_SAYS_ABOVE = pattern(r"\b(?:says|said|states|stated|writes|wrote|puts it)[^\n:.]{0,12}:[*_]*+\s++\Z")
_PLAIN_WORDS = pattern(r"[^=<>{}\[\]$\\/_|#]++")
_ENTRY_KEY = r"\[\^?[\w-]{1,80}\]:?[ ]"
_KEY_ABOVE_INDENT = pattern(rf"^{_ENTRY_KEY}(?=.*+\n(?:[ \t]*+\n)?(?: {{4}}|\t))", re.MULTILINE)
_QUOTE_BETWEEN_KEYS = pattern(rf"^{_ENTRY_KEY}.*+\n(?:[ \t]*+>.*+\n)++(?={_ENTRY_KEY})", re.MULTILINE)


@cache
def _parser(indented_code: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Its inline tokens have no positions, and it would swallow `[1]: url`. Underlined titles read as plain lines.
    unused = ["inline", "text_join", "reference", "lheading", *([] if indented_code else ["code"])]
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": MAX_NESTING}).enable("table").disable(unused)
    parser.block.ruler.push("long_blockquote", _ends_long_blockquote, {"alt": ["blockquote"]})
    return parser


def _ends_long_blockquote(state: "StateBlock", line: int, last: int, silent: bool) -> bool:
    """Every blockquote looks ahead over the lines without a `>`, which unbounded takes quadratic time."""
    return silent and state.parentType == "blockquote" and line - state.line > _LAZY_LINES


def read_layout(written: str, place: Place = NOWHERE, *, indented_code: bool = True) -> Layout:
    """Finds the blocks, and hides what is not prose."""
    text = written.replace("\r", " ")
    wrapping = list(wrapping_of(text))
    text = cover(text, ((*span, " ") for span in wrapping))
    line_starts = [0, *(match.end() for match in re.finditer("\n", text))]
    tokens = _parser(indented_code).parse(_with_entries_as_items(text))
    if deep := next((token.map for token in tokens if token.map and token.level >= MAX_NESTING - 1), None):
        raise InputError("lists and blockquotes are nested too deeply", Place(place.file, place.line or deep[0] + 1))
    blocks, code, quoted = _walk(tokens, [*line_starts, len(text) + 1], text)
    text = cover(text, ((*prefix.span(), " ") for span in quoted for prefix in _QUOTE_PREFIX.finditer(text, *span)))
    masked = cover(text, [*doubled_marks(text, blocks), *((*span, " ") for span in code)])
    masked = cover(masked, [(*span, OPAQUE) for block in blocks for span in code_spans(masked, block)])
    unread = list(unread_spans(masked))
    comments = [(start, end) for start, end, filler in unread if filler == " "]
    html_code = tuple((start, end) for start, end, filler in unread if filler == OPAQUE and text[start] == "<")
    masked = cover(masked, unread)
    marks = list(entity_marks(masked)) if "&" in masked else []
    text, masked = cover(text, marks), cover(masked, marks)
    return Layout(written, text, masked, blocks, line_starts, (*wrapping, *comments), html_code, indented_code)


def _with_entries_as_items(text: str) -> str:
    """The same lines, for the parser alone. What is indented below `[1] url` is then no code, and ends at `[2]`."""
    return _KEY_ABOVE_INDENT.sub("-   x", _QUOTE_BETWEEN_KEYS.sub(r"\g<0>- ", text))


def _walk(tokens: list["Token"], starts: list[int], text: str) -> tuple[list[Block], list[Extent], list[Extent]]:
    """The blocks, the code blocks and the outermost blockquotes."""
    blocks: list[Block] = []
    code, quoted = [], []
    items: list[int] = []
    quotes: list[Extent | None] = []
    header: Extent | None = None
    for token in tokens:
        kind = token.type
        if kind == "list_item_close":
            items.pop()
        elif kind == "blockquote_close":
            quotes.pop()
        elif kind in ("thead_close", "table_close"):
            header = (blocks[-1].start, blocks[-1].end) if kind == "thead_close" else None
        if token.map is None:
            continue
        span = starts[token.map[0]], starts[token.map[1]] - 1
        quote = quotes[-1] if quotes else None
        if kind == "list_item_open":
            items.append(items[-1] if quote and items else span[0])
        elif kind == "blockquote_open":
            if not quotes:
                quoted.append(span)
            quotes.append(quote or (None if _CALLOUT.match(text, *span) else span))
        elif kind == "code_block" and _CITED_QUOTATION.search(token.content):
            kind = "paragraph_open"
        elif kind in ("fence", "code_block") and not quote and _is_set_off_quotation(token, text, span[0]):
            first = token.map[0] + (kind == "fence")
            span = quote = starts[first], starts[first + len(token.content.rstrip().split("\n"))] - 1
        elif kind in ("fence", "code_block"):
            code.append(span)
        is_quoted_code = quote and kind in ("fence", "code_block")
        if is_quoted_code or kind in ("paragraph_open", "heading_open", "tr_open"):
            level = int(token.tag[1]) if kind == "heading_open" else 0
            item = items[-1] if items else None
            blocks.append(Block(*span, level, kind == "tr_open", item, len(items), quote, header))
    return blocks, code, quoted


def _is_set_off_quotation(code: "Token", text: str, start: int) -> bool:
    """Whether a code block holds the plain words that the line above it attributes to someone."""
    is_introduced = code.info.strip() in ("", "text", "quote") and _SAYS_ABOVE.search(text, max(0, start - 40), start)
    return bool(is_introduced and _PLAIN_WORDS.fullmatch(code.content) and is_long_enough(code.content))
