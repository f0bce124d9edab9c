"""A context as sentences, each with the markers that speak for it."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import groupby

from .scan import Marker

Span = tuple[int, int]

# Splitting works on a copy of the same length, in which this stands for each character of a marker.
MARK = "\0"
_PARAGRAPH = re.compile(r"\S[^\n]*+(?:\n[^\S\n]*+\S[^\n]*+)*+")
_STOP = r"[.!?…。！？]"
_END = re.compile(rf"(?P<stop>{_STOP}++[\"'”’»」』)*_]*+)(?P<markers>(?:[ \t,]*+\0++)*+)(?P<late>(?<=\0)\.)?|\n")
_ABBREVIATION = re.compile(
    r"(?:\b(?:[^\W\d_]|al|approx|ca|cf|ch|dr|eq|fig|inc|jr|ltd|mr|mrs|ms|no|pp|prof|sec|st|vol|vs"
    r"|jan|feb|aug|sept?|oct|nov|dec))\Z",
    re.IGNORECASE,
)
_LINE_LEAD = re.compile(r"[ \t>]*+(?P<item>(?:[-*+•]|#{1,6}|\d{1,3}[.)])[ \t]+|\|)?")
_ATTRIBUTION_DASHES = ("—", "–")
_ATTRIBUTION = re.compile(r"\W++|[*_]*+(?:[—–]|--|(?i:source)[*_]*+:).{0,200}")
_NEXT = re.compile(r"[\s>]*+(.?)", re.DOTALL)
_WORD_CHARACTER = re.compile(r"\w")


@dataclass(slots=True)
class Sentence:
    start: int
    end: int
    markers: list[Marker] = field(default_factory=list)
    quotations: list[Span] = field(default_factory=list)
    label_end: int | None = None  # where a marker opens it as a label: the end of the text under that label


def blanked(text: str, spans: Iterable[Span], filler: str, offset: int = 0) -> str:
    """`text`, which starts at `offset`, with each of the sorted spans overwritten."""
    pieces, done = [], 0
    for start, end in spans:
        start, end = max(start - offset, done), max(end - offset, done)
        pieces += [text[done:start], filler * (end - start)]
        done = end
    return "".join([*pieces, text[done:]])


def with_marks(text: str, markers: list[Marker]) -> str:
    return blanked(text.replace(MARK, " "), ((marker.start, marker.end) for marker in markers), MARK)


def cited_sentences(text: str, markers: list[Marker], quotations: list[Span]) -> list[Sentence]:
    # No sentence ends inside a quotation, but one may end with it.
    inner = ((start, start + len(text[start:end].rstrip(".!?…。！？"))) for start, end in quotations)
    plain = with_marks(blanked(text, inner, "Q"), markers)
    sentences = [each for paragraph in _PARAGRAPH.finditer(plain) for each in _sentences(plain, *paragraph.span())]
    starts = [sentence.start for sentence in sentences]

    def at(offset: int) -> Sentence:
        return sentences[max(bisect_right(starts, offset) - 1, 0)]

    for marker in markers:
        at(marker.start).markers.append(marker)
    for quotation in quotations:
        at(quotation[0]).quotations.append(quotation)
    runs = [list(run) for _, run in groupby(sentences, key=lambda sentence: _only_quotes(plain, sentence))]
    for above, run, below in zip([None, *runs], runs, [*runs[1:], None], strict=False):
        if _only_quotes(plain, run[0]):
            _join_to_citation(plain, run, above[-1] if above else None, below[0] if below else None)
    return [sentence for sentence in sentences if sentence.markers]


def _only_quotes(plain: str, sentence: Sentence) -> bool:
    """Whether it is a quotation with no marker and no other words, as a blockquote is."""
    if sentence.markers or not sentence.quotations:
        return False
    outside = plain[sentence.start : sentence.quotations[0][0]] + plain[sentence.quotations[-1][1] : sentence.end]
    return not _WORD_CHARACTER.search(outside)


def _join_to_citation(plain: str, quoted: list[Sentence], above: Sentence | None, below: Sentence | None) -> None:
    """Makes quotations part of the attribution below them, or else of the sentence that leads into them."""
    spans = [span for sentence in quoted for span in sentence.quotations]
    signs = below and below.markers and _ATTRIBUTION.fullmatch(plain, below.start, below.label_end or below.end)
    if below and signs:
        below.start, below.quotations = quoted[0].start, spans + below.quotations
    elif above and plain[above.start : above.end].rstrip(f"{MARK} *_").endswith((":", "：")):
        above.end, above.quotations = quoted[-1].end, above.quotations + spans
        above.label_end = above.label_end and max(above.label_end, above.end)


def _sentences(plain: str, start: int, end: int) -> Iterator[Sentence]:
    last: Sentence | None = None
    label: Sentence | None = None
    for first, after in _spans(plain, start, end):
        has_words, has_marker = _WORD_CHARACTER.search(plain, first, after), MARK in plain[first:after]
        if last and not has_words and not label:  # markers on a line of their own speak for what is above
            last.end = after
            continue
        last = Sentence(first, after)
        if has_marker:
            label = last if plain[first] == MARK else None
        if label:
            label.label_end = after
        yield last


def _spans(plain: str, start: int, end: int) -> Iterator[Span]:
    start = _after_lead(plain, start)
    for match in _END.finditer(plain, start, end):
        if match.start() < start:
            continue
        cut = _line_cut(plain, match.start()) if match[0] == "\n" else _stop_cut(plain, match, start, end)
        if cut is not None:
            if length := len(plain[start:cut].rstrip()):
                yield start, start + length
            start = _after_lead(plain, cut + (match[0] == "\n"))
    if length := len(plain[start:end].rstrip()):
        yield start, start + length


def _after_lead(plain: str, position: int) -> int:
    """Past the bullet or number of a list item, which is no part of its claim."""
    lead = _LINE_LEAD.match(plain, position)
    return lead.end() if lead else position


def _next_character(plain: str, position: int, end: int) -> str:
    match = _NEXT.match(plain, position, end)
    return match[1] if match else ""


def _line_cut(plain: str, newline: int) -> int | None:
    """A line break ends a sentence unless the line looks wrapped."""
    lead = _LINE_LEAD.match(plain, newline + 1)
    line = plain[plain.rfind("\n", 0, newline) + 1 : newline].strip()
    if (lead and lead["item"]) or line.startswith("#"):
        return newline
    start = lead.end() if lead else newline + 1
    rest = plain[start : start + 400].partition("\n")[0]
    if rest.startswith(MARK):
        words = rest.lstrip(MARK + " ")
        return None if words[:1].islower() or words[:1] in (".", ",") else newline
    goes_on = rest[:1].islower() or rest.startswith(_ATTRIBUTION_DASHES)
    return None if goes_on or line[-1:].islower() or line.endswith((",", ":")) else newline


def _stop_cut(plain: str, match: re.Match[str], start: int, end: int) -> int | None:
    spaced = match["stop"][0] not in "。！？"
    if match["markers"]:
        # Where labels open the passages, a marker between two sentences opens the second.
        opens_next = plain[start] == MARK and plain[match.end("stop")] == " "
        words_follow = _WORD_CHARACTER.search(plain[match.end() : min(end, match.end() + 3)].partition("\n")[0])
        if opens_next and words_follow:
            return match.end("stop")
    elif (spaced and match.end() < end and not plain[match.end()].isspace()) or _abbreviates(plain, match, start):
        return None
    following = _next_character(plain, match.end(), end)
    return None if following.islower() or following in (",", ";", *_ATTRIBUTION_DASHES) else match.end()


def _abbreviates(plain: str, match: re.Match[str], start: int) -> bool:
    return match["stop"] == "." and bool(_ABBREVIATION.search(plain, max(start, match.start() - 8), match.start()))
