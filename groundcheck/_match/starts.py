"""Finds the places where a match could start. The walk decides whether one does."""

import re
from collections.abc import Iterator
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

from .._model import rules
from .._text.patterns import pattern
from .._text.writing import positions_of
from .characters import parted_skeleton, skeleton, words
from .forms import Form
from .page_index import PageIndex

MAX_OMITTED = 1_000

# What a quote may have that the page's letters do not.
_NOT_ON_THE_PAGE = pattern(
    r"""
        \$[^$]*+\$ | \\\([^()]{0,500}?\\\)    # a formula: $x^2$, \(x^2\)
      | \\[A-Za-z]+                           # a TeX command: \alpha
      | \[[^\[\]]*+\]                         # a label or the quoter's words: [4], [the kiln]
    """,
    re.VERBOSE,
)
_FIRST_ALPHANUMERIC = pattern(r"[^\W_]")
_SAMPLE = 8  # anchors to count, at least
_KEPT = 4  # of them
_RARE = 8  # occurrences, at most
_COMMON = 64  # occurrences past which a word tells little; also the most anchors to count
_HEAD = 4  # characters of the quote by which a start is sought


class Anchor(NamedTuple):
    """A word of the quote that the page has too."""

    occurrences: int
    letters: str
    offsets: list[int]  # in the skeleton, of the first `_COMMON`. Kept, as each search for them reads the page


def anchors_of(page: PageIndex, text: str) -> list[Anchor]:
    """The quote's rarest anchors, in order. Short words are counted only if the long ones leave the place open."""
    rarest: list[Anchor] = []
    counted = 0
    for letters in sorted(_plain_words(text), key=len, reverse=True):
        # Each count reads the page, so it stops where the word is too common to be kept.
        limit = rarest[-1].occurrences if len(rarest) == _KEPT else None
        if limit == 1:
            break
        if anchor := _anchor(page, letters, limit):
            rarest = sorted([*rarest, anchor], key=attrgetter("occurrences"))[:_KEPT]
            counted += 1
            if counted >= _SAMPLE and (rarest[0].occurrences <= _RARE or counted >= _COMMON):
                break
    return rarest


def _anchor(page: PageIndex, letters: str, limit: int | None) -> Anchor | None:
    """None if the page lacks the word. Occurrences past `limit` may go uncounted."""
    offsets = list(islice(page.offsets_of(letters), min(limit or _COMMON, _COMMON)))
    later = page.skeleton.count(letters, offsets[-1] + 1) if len(offsets) == _COMMON else 0
    return Anchor(len(offsets) + later, letters, offsets) if offsets else None


def _plain_words(text: str) -> list[str]:
    """The skeleton of each different word that the page could have."""
    parted = "\0".join(words(_NOT_ON_THE_PAGE.sub(" ", text)))
    return list(filter(None, dict.fromkeys(parted_skeleton(parted).split("\0"))))


def unbroken_starts(page: PageIndex, form: Form) -> Iterator[int]:
    """Where the page has the quote's letters with none between them."""
    lead = _lead(form.text, 0)
    for offset in page.offsets_of(form.letters):
        yield from _with_lead(page.text, page.to_text(offset), lead)


def broken_starts(page: PageIndex, form: Form, anchors: list[Anchor]) -> Iterator[int]:
    """Where a match could start that drops or rewrites a span of the page, or that has a gap."""
    has_only_common_words = not anchors or anchors[0].occurrences > _COMMON
    if has_only_common_words and _lacks_a_pair(page, form):
        return
    for start, end in _regions(page, form, anchors):
        yield from starts_between(page, form, 0, start, end)


def _lacks_a_pair(page: PageIndex, form: Form) -> bool:
    """Whether the quote has two neighbouring words that the page never has together: a cheap proof of a miss."""
    pairs = set()
    for part in form.between_gaps():
        for run in _NOT_ON_THE_PAGE.split(part):
            letters = list(map(skeleton, words(run)))
            pairs |= set(map(str.__add__, letters, letters[1:])) or set(letters)
    return any(pair not in page.skeleton and pair not in page.skeleton_without_optional_spans for pair in pairs)


def _regions(page: PageIndex, form: Form, anchors: list[Anchor]) -> Iterator[tuple[int, int]]:
    """The stretches of the page in which a broken match could start: those that lead up to a rare word."""
    if not anchors:
        yield 0, len(page.text)
        return
    omitted = MAX_OMITTED * len(form.gaps)
    reach = 2 * len(form.text) + 256 + omitted
    parts = list(map(skeleton, form.between_gaps())) if form.gaps else [form.letters]
    # A span may split the rarest word where the quote stands, so two more rare ones are tried.
    for anchor in [anchors[0], *(each for each in anchors[1:3] if each.occurrences <= _RARE)]:
        lead = form.letters.rfind(anchor.letters) + 1
        sides = [(part[:at], part[at:]) for part in parts for at in positions_of(part, anchor.letters)]
        searched = 0
        for offset in anchor.offsets if anchor.occurrences <= _COMMON else page.offsets_of(anchor.letters):
            position = page.to_text(offset)
            # Beside a respelled word, the match may have lost its own anchors, and this one may be its neighbour.
            if _may_be_the_place(page, position, sides) or page.respelled.overlap(position - reach, position + reach):
                # Both long runs of spaces and long spans can lie between the start and the anchor.
                by_letters = page.to_text(max(0, offset - lead))
                start = page.covered.step_back(by_letters, min(position - by_letters, lead * 2) + 16 + omitted)
                start = min(start, page.covered.step_back(position, lead * 2 + 16 + omitted))
                yield max(start, searched), position + 1
                searched = position + 1


def _may_be_the_place(page: PageIndex, position: int, sides: list[tuple[str, str]]) -> bool:
    """Whether the quote could have an anchor at `position`. `sides` are its letters before and from each such word."""
    for before, after in sides:
        if page.may_go_on_with(position, after) and page.may_follow(position, before):
            return True
    may_be_inside_a_character = len(skeleton(page.text[position])) > 1  # the 2 of ½
    return not sides or may_be_inside_a_character


def starts_between(page: PageIndex, form: Form, at: int, start: int, end: int) -> list[int]:
    """The positions in `start:end` of the page at which `form.text[at:]` could begin, in order."""
    quote = form.text
    lead = _lead(quote, at)
    head = skeleton("".join(words(quote[at + lead : at + lead + _HEAD])[:1]))
    if not head:
        return []
    last = page.to_skeleton(end, round_up=True) + len(head)
    letters = [page.to_text(offset) for offset in page.offsets_of(head, page.to_skeleton(start), last)]
    found = []
    for span in page.spans_starting(start, end + _HEAD):
        is_entity = span.rule is rules.SOURCE_MARKDOWN and span.alternatives
        if is_entity or (span.rule is rules.FORMULA and span.alternatives):
            found.append(span.start)
        is_script = span.rule is rules.SUBSCRIPT or span.rule is rules.SUPERSCRIPT  # CO<sub>2</sub> in Markdown
        if (span.optional or is_entity or is_script) and span.start and skeleton(page.text[span.start - 1]) in head:
            # The span may stand inside the first word.
            nearby = (each for each in range(max(0, span.start - _HEAD), span.start) if not page.text[each].isspace())
            letters += [each for each in nearby if head.startswith(skeleton(page.text[each : span.start]) or "\0")]
    found += [each for position in letters for each in _with_lead(page.text, position, lead)]
    sought = form.letters_up_to_a_gap(at)
    return [each for each in sorted(set(found)) if start <= each < end and page.may_go_on_with(each, sought)]


def _lead(quote: str, at: int) -> int:
    """How many characters stand before the first letter or digit."""
    first = _FIRST_ALPHANUMERIC.search(quote, at)
    return (first.start() if first else len(quote)) - at


def _with_lead(text: str, position: int, lead: int) -> list[int]:
    """Where a quote could start that has `lead` signs before its first letter, which is at `position`."""
    if not lead:
        return [position]
    start = position
    while start > max(0, position - 2 * lead - 2) and not text[start - 1].isalnum():
        start -= 1
    return [each for each in range(start, position + 1) if not text[each].isspace()]
