"""The spans that a text shows by itself, whatever format it came in."""

import re
from collections.abc import Iterator

from .._model import rules
from .._model.document import Span
from .._model.markdown_syntax import links, syntax_ranges
from .footnotes import bracket_footnotes, is_number_link
from .scripts import typed_script_spans

_TRADEMARKS = re.compile("[™®℠]")
_LINE_END_HYPHEN = re.compile(r"-(?<=[^\W\d_]-)[ \t]*\n\s*(?=[^\W\d_])")
# An RFC's footer ends in `[Page 4]`; the next page's header ends in a month and year.
_RFC_FOOTER = re.compile(r"\[Page [0-9ivx]{1,4}\](?=[ \t]*(?:\n|\f|\Z))")
_RFC_HEADER = re.compile(
    r"\s*(?:(?:RFC[ :]+\d+|Internet.Draft\b|\S[^\n]{0,70}[A-Z][a-z]+ \d{4}(?=[ \t]*\n))[^\n]{0,90}\s*)?"
)
_DELIMITED_TEX = re.compile(r"\\\(((?:[^\\]|\\[^()]){1,2000}+)\\\)|\\\[((?:[^\\]|\\[^\[\]]){1,2000}+)\\\]")
_DOLLAR_TEX = re.compile(r"\$\$([^$]{1,2000})\$\$|\$(?<![\w\\]\$)([^\s$](?:[^$\n]{0,500}[^\s$])?)\$(?!\d)")
_LOOKS_LIKE_TEX = re.compile(r"[\\^_=]|\A[A-Za-z]\Z")
_QUOTE_PREFIX = re.compile(r"\n((?:>[ \t])+)(?![\d.])")


def prose_spans(text: str) -> Iterator[Span]:
    """Footnotes and TeX, which mean something else in code."""
    yield from bracket_footnotes(text)
    has_delimiters = ("\\(" in text and "\\)" in text) or ("\\[" in text and "\\]" in text)
    for pattern in (_DELIMITED_TEX, _DOLLAR_TEX) if has_delimiters else (_DOLLAR_TEX,):
        for formula in pattern.finditer(text):
            tex = formula[formula.lastindex or 0]
            if pattern is _DELIMITED_TEX or _LOOKS_LIKE_TEX.search(tex):
                yield Span(*formula.span(), rules.FORMULA, optional=False, alternatives=(tex,))


def typography_spans(text: str) -> Iterator[Span]:
    if not text.isascii():
        yield from typed_script_spans(text)
        if "™" in text or "®" in text or "℠" in text:
            yield from (Span(*sign.span(), rules.TRADEMARK) for sign in _TRADEMARKS.finditer(text))
    for footer in _RFC_FOOTER.finditer(text):
        header = _RFC_HEADER.match(text, footer.end())
        line_start = text.rfind("\n", max(0, footer.start() - 100), footer.start())
        if header and line_start >= 0:
            yield Span(line_start + 1, header.end(), rules.PAGE_FURNITURE)


def hyphen_spans(text: str, start: int, end: int) -> Iterator[Span]:
    """For text whose lines were broken by a typesetter."""
    for hyphen in _LINE_END_HYPHEN.finditer(text, start, end):
        yield Span(*hyphen.span(), rules.LINE_END_HYPHEN)


def markdown_spans(text: str) -> Iterator[Span]:
    for start, end in syntax_ranges(text):
        yield Span(start, end, rules.SOURCE_MARKDOWN)
    for prefix in _QUOTE_PREFIX.finditer(text):
        yield Span(*prefix.span(1), rules.SOURCE_MARKDOWN)
    for link in links(text):
        label = link["label"].replace("\\", "")
        if text.endswith("!", 0, link.start()):
            yield Span(link.start() - 1, link.end(), rules.SOURCE_MARKDOWN)  # an image's words are not shown
        elif label.startswith(("[", "(")) and is_number_link(label):
            yield Span(*link.span(), rules.LINKED_FOOTNOTE)
