"""A draft's sentences, each with the markers and quotations that belong to it.

`sentence_spans` knows where prose ends a sentence. This adds what is particular to cited text: a marker after the full
stop still belongs to the sentence, no sentence ends inside a quotation, and an unwrapped line is a sentence.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator
from itertools import groupby

from ..._model.citation import Extent
from ..._model.draft import CITED, SYNTAX, Draft, MarkerKind, Sentence
from ..._text.patterns import pattern
from ..._text.sentences import sentence_spans
from .offsets import cover

_STOPS = ".!?…。！？"
_END = pattern(
    rf"""(?P<stop>[{_STOPS}]++["'”’»」』)*_{SYNTAX}]*+)   # `turns."`
         (?P<markers>(?:[ \t,]*+{CITED}++{SYNTAX}*+)*+)   # `turns. [1], [2]`
         (?:(?<={CITED})\.)?                              # `turns. [1].`
       | \n""",
    re.VERBOSE,
)
_LINE_LEAD = pattern(r"[ \t>]*+(?P<item>(?:[-*+•]|#{1,6}|\d{1,3}[.)])[ \t]+|\|)?")
_DASHES = ("—", "–")
_ATTRIBUTION = pattern(r"\W++|[*_]*+(?:[—–]|--|(?i:source)[*_]*+:).{0,200}")
_NEXT = pattern(r"[\s>]*+(.?)", re.DOTALL)
_WORD_CHARACTER = pattern(r"\w")


def find_sentences(draft: Draft) -> tuple[Sentence, ...]:
    markers = [marker for marker in draft.markers if marker.kind is not MarkerKind.IN_CODE]
    quotations = [part for quotation in draft.quotations for part in quotation.parts or [quotation]]
    # A sentence may end with a quotation, so the quotation's last stop is left to be seen.
    quoted = [(q.start, q.start + len(draft.visible[q.start : q.end].rstrip(_STOPS)), "Q") for q in quotations]
    keyed = [(marker.start, marker.end, CITED) for marker in markers if marker.keys]
    text = cover(cover(draft.visible, quoted, line_ends=False), keyed, line_ends=False)
    sentences = [sentence for block in draft.blocks for sentence in _in_block(text, block.start, block.end)]
    if not sentences:
        return ()
    starts = [sentence.start for sentence in sentences]

    def at(offset: int) -> Sentence:
        return sentences[max(bisect_right(starts, offset) - 1, 0)]

    for marker in markers:
        at(min(marker.start, marker.end - 1)).markers.append(marker)  # an annotation follows what it backs
    for quotation in quotations:
        at(quotation.start).quotations.append(quotation)
    return tuple(_join_lone_quotations(text, sentences))


def _join_lone_quotations(text: str, sentences: list[Sentence]) -> list[Sentence]:
    """Makes quotations that stand alone part of the attribution below them, or else of their lead-in."""
    runs = [(is_lone, list(run)) for is_lone, run in groupby(sentences, key=lambda each: _only_quotes(text, each))]
    kept: list[Sentence] = []
    for index, (is_lone, run) in enumerate(runs):
        quotations = [quotation for sentence in run for quotation in sentence.quotations]
        below = runs[index + 1][1][0] if index + 1 < len(runs) else None
        if is_lone and below and _is_attribution(text, below):
            below.start, below.quotations = run[0].start, quotations + below.quotations
        elif is_lone and kept and _is_lead_in(text, above := kept[-1]):
            above.end, above.quotations = run[-1].end, above.quotations + quotations
            above.label_end = above.label_end and max(above.label_end, above.end)
        else:
            kept += run
    return kept


def _only_quotes(text: str, sentence: Sentence) -> bool:
    """Whether it is a quotation with no marker and no other words, as a blockquote is."""
    if sentence.markers or not sentence.quotations:
        return False
    outside = text[sentence.start : sentence.quotations[0].start] + text[sentence.quotations[-1].end : sentence.end]
    return not _WORD_CHARACTER.search(outside)


def _is_attribution(text: str, sentence: Sentence) -> bool:
    return bool(sentence.markers and _ATTRIBUTION.fullmatch(text, sentence.start, sentence.label_end or sentence.end))


def _is_lead_in(text: str, sentence: Sentence) -> bool:
    return text[sentence.start : sentence.end].rstrip(f"{CITED} *_").endswith((":", "："))


def _in_block(text: str, start: int, end: int) -> Iterator[Sentence]:
    last: Sentence | None = None
    label: Sentence | None = None  # the sentence that a marker opens, as in `[1] The passage. It goes on.`
    for first, after in _spans(text, start, end):
        if last and not label and not _WORD_CHARACTER.search(text, first, after):
            last.end = after  # markers on a line of their own speak for what is above
            continue
        last = Sentence(first, after)
        if CITED in text[first:after]:
            label = last if text[first] == CITED else None
        if label:
            label.label_end = after
        yield last


def _spans(text: str, start: int, end: int) -> Iterator[Extent]:
    words = text[start:end].translate({ord(filler): " " for filler in f"{CITED}{SYNTAX}*_\n"})
    prose_ends = [start + after for _, after in sentence_spans(words)]
    start = _after_lead(text, start)
    for match in _END.finditer(text, start, end):
        if match.start() < start:
            continue
        is_line_end = match[0] == "\n"
        if is_line_end:
            cut = match.start() if _ends_at_line(text, match.start()) else None
        else:
            cut = _cut_at_stop(text, match, (start, end), prose_ends)
        if cut is not None:
            if length := len(text[start:cut].rstrip()):
                yield start, start + length
            start = _after_lead(text, cut + is_line_end)
    if length := len(text[start:end].rstrip()):
        yield start, start + length


def _after_lead(text: str, position: int) -> int:
    """Past the bullet or number of a list item, which is no part of its claim."""
    lead = _LINE_LEAD.match(text, position)
    return lead.end() if lead else position


def _ends_at_line(text: str, newline: int) -> bool:
    """A line break ends a sentence unless the line looks wrapped."""
    lead = _LINE_LEAD.match(text, newline + 1)
    if lead and lead["item"]:
        return True
    start = lead.end() if lead else newline + 1
    below = text[start : start + 400].partition("\n")[0]
    if below.startswith(CITED):
        first = below.lstrip(CITED + " ")[:1]
        return not first.islower() and first not in (".", ",")
    above = text[text.rfind("\n", 0, newline) + 1 : newline].strip()
    is_unfinished = above[-1:].islower() or above.endswith((",", ":"))
    goes_on = below[:1].islower() or below.startswith(_DASHES)
    return not is_unfinished and not goes_on


def _cut_at_stop(text: str, match: re.Match[str], rest: Extent, prose_ends: list[int]) -> int | None:
    """Where the sentence that starts `rest` ends, if this stop ends it."""
    start, end = rest
    if match["markers"]:
        # Where labels open the passages, a marker between two sentences opens the second.
        opens_next = text[start] == CITED and text[match.end("stop")] == " "
        words_follow = _WORD_CHARACTER.search(text[match.end() : min(end, match.end() + 3)].partition("\n")[0])
        if opens_next and words_follow:
            return match.end("stop")
    elif bisect_right(prose_ends, match.start()) == bisect_right(prose_ends, match.end()):
        return None
    following = _NEXT.match(text, match.end(), end)
    first = following[1] if following else ""
    return None if first.islower() or first in (",", ";", *_DASHES) else match.end()
