"""The spans that a text shows by itself, whatever format it came in."""

from collections.abc import Iterable, Iterator
from operator import itemgetter

from .._model import rules
from .._model.document import Span
from .._text.direction import overridden_ranges
from .._text.patterns import pattern
from .._text.writing import positions_of
from .footnotes import bracket_footnotes, note_signs
from .interruptions import marker_spans
from .scripts import typed_script_spans

_LINE_END_HYPHEN = pattern(r"[-‐\xad¬](?<=[^\W\d_].)[ \t]*\n\s*(?:> )?(?=[^\W\d_])")  # OCR writes ¬
# Where lines were joined with a space: "tempera- ture", but not "pre- and post-war".
_BROKEN_WORD = pattern(
    r"[-‐\xad¬](?<=[^\W\d_]{2}.) (?!(?:and|or|nor|to|und|oder|bzw|en|of|och|og)\b)(?=[a-zß-ÿа-я]{2})"
)
_SPACED_HYPHEN = pattern(r" -\n(?<=[a-z]{2} -\n)(?=[a-z]{2})")  # as some PDF readers give it
_BLANKS = pattern(r"\s*")
_HYPHEN_AT_END = pattern(r"(?<=[^\W\d_])[-‐\xad]\s+\Z")
# An RFC's footer ends in `[Page 4]`; the next page's header ends in a month and year.
_RFC_FOOTER = pattern(r"\[Page [0-9ivx]{1,4}\](?=[ \t]*(?:\n|\f|\Z))")
_RFC_HEADER = pattern(
    r"\s*(?:(?:RFC[ :]+\d+|Internet.Draft\b|\S[^\n]{0,70}[A-Z][a-z]+ \d{4}(?=[ \t]*\n))[^\n]{0,90}\s*)?"
)
_TEX_DELIMITERS = (("\\(", "\\)"), ("\\[", "\\]"))
_DELIMITED_TEX = pattern(r"\\\(((?:[^\\]|\\[^()]){1,2000}+)\\\)|\\\[((?:[^\\]|\\[^\[\]]){1,2000}+)\\\]")
_DOLLAR_TEX = pattern(r"\$\$([^$]{1,2000})\$\$|\$(?<![\w\\]\$)([^\s$](?:[^$\n]{0,500}[^\s$])?)\$(?!\d)")
_LOOKS_LIKE_TEX = pattern(r"[\\^_=]|\A[A-Za-z]\S*\Z")
_MAX_BLANK = 200
_MAX_INDENT = 16
_NOTE_JOINERS = (",", ";", "–", "-", "⁻")


def prose_spans(text: str) -> Iterator[Span]:
    """Footnotes, page markers and TeX, which mean something else in code."""
    yield from bracket_footnotes(text)
    yield from note_signs(text)
    yield from marker_spans(text)
    has_delimiters = "\\" in text and any(opening in text and closing in text for opening, closing in _TEX_DELIMITERS)
    for delimited, may_match in ((_DELIMITED_TEX, has_delimiters), (_DOLLAR_TEX, "$" in text)):
        for formula in delimited.finditer(text) if may_match else ():
            tex = formula[formula.lastindex or 0]
            if delimited is _DELIMITED_TEX or _LOOKS_LIKE_TEX.search(tex):
                yield Span(*formula.span(), rules.FORMULA, optional=False, alternatives=(tex,))


def typography_spans(text: str) -> Iterator[Span]:
    if not text.isascii():
        yield from typed_script_spans(text)
        yield from (Span(*run, rules.DIRECTION_OVERRIDE, optional=False) for run in overridden_ranges(text))
        yield from (Span(at, at + 1, rules.TRADEMARK) for sign in "™®℠" for at in positions_of(text, sign))
    for footer in _RFC_FOOTER.finditer(text):
        header = _RFC_HEADER.match(text, footer.end())
        line_start = text.rfind("\n", max(0, footer.start() - 100), footer.start())
        if header and line_start >= 0:
            # The blank lines above a footer are part of the page break, and end no paragraph.
            above = text[max(0, line_start - _MAX_BLANK) : line_start]
            start = text.find("\n", line_start - len(above) + len(above.rstrip())) + 1
            yield Span(start, header.end(), rules.PAGE_FURNITURE)


def hyphen_spans(text: str, start: int, end: int) -> Iterator[Span]:
    """For text whose lines were broken by a typesetter."""
    for hyphen in _LINE_END_HYPHEN.finditer(text, start, end):
        yield Span(*hyphen.span(), rules.LINE_END_HYPHEN)
    for hyphen in (*_BROKEN_WORD.finditer(text, start, end), *_SPACED_HYPHEN.finditer(text, start, end)):
        yield Span(*hyphen.span(), rules.BROKEN_WORD)


def hyphens_before(text: str, interruptions: Iterable[Span]) -> Iterator[Span]:
    """A word that is broken at a line's or a page's end may have a number, a footer or a header in its middle."""
    end_of_run: dict[int, int] = {}
    for span in sorted(interruptions, key=itemgetter(0), reverse=True):
        blanks = _BLANKS.match(text, span.end)
        end = blanks.end() if blanks else span.end
        end_of_run[span.start] = end_of_run.get(end, end)
    for start, end in end_of_run.items():
        if hyphen := _HYPHEN_AT_END.search(text, max(0, start - _MAX_INDENT), start):
            yield Span(hyphen.start(), end, rules.LINE_END_HYPHEN, alternatives=("-",))


def in_order(text: str, spans: Iterable[Span]) -> list[Span]:
    """Sorted, with one more span for each run of footnotes: `[1], [2]` is one marker, comma and all."""
    ordered = sorted(dict.fromkeys(spans), key=itemgetter(0))
    runs: list[Span] = []
    start = end = -1
    for note in sorted(
        (span for span in ordered if span.rule in rules.FOOTNOTES), key=lambda span: (span.start, -span.end)
    ):
        if end < note.start <= end + 2 and end >= 0 and text[end : note.start].rstrip() in _NOTE_JOINERS:
            runs.append(Span(start, note.end, note.rule))
        elif note.start >= end:
            start = note.start
        end = max(end, note.end)
    return sorted([*runs, *ordered], key=itemgetter(0)) if runs else ordered
