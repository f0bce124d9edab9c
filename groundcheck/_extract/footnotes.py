"""Tells footnote markers from the brackets and raised numbers that belong to a sentence."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from .._model import rules
from .._model.document import Span
from .._text.patterns import pattern
from .._text.writing import is_unspaced, positions_of

if TYPE_CHECKING:
    from selectolax.lexbor import LexborNode

PERMALINK_SIGNS = frozenset("¶#§🔗⚓")

# From 1, and short of a year: `[0]` is an index, `[0, 1]` an interval and `[2019]` a date.
_NUMBERS = r"[1-9][0-9]{0,2}(?:\s?[-–,;]\s?[1-9][0-9]{0,2}){0,40}"
_EDITORIAL_TAGS = (
    r"(?:citation|clarification|verification|better source|page|full citation|non-primary source) needed|"
    r"(?:when|who|which|why|where|how|by whom|according to whom)\?|update|dead link|failed verification|"
    r"(?:note|nb|n) [0-9]{1,3}|\^[\w-]{1,30}|(?<=[.,\]]\[)[a-h](?=\][\s\[])"
)
_BRACKETED = pattern(rf"\[\s?(?:(?P<numbers>{_NUMBERS})|{_EDITORIAL_TAGS}|(?P<edit>edit(?: source)?))\s?\]")
_GROUP = pattern(rf"[(\[（]\s?{_NUMBERS}\s?[)\]）]")
_NUMBER_LINK = pattern(rf"[(\[]?\s?{_NUMBERS}\s?[)\]]?")
_BARE_LABEL = pattern(r"(?:Footnote\s?)?(?:(?:\d{1,3}+[a-z]?|[A-Za-z]|[ivx]{2,4})(?!\w)|[-–−,;\s()\[\]*∗†‡§¶])++")
_PAGE_REFERENCE = pattern(r":\s*+(?:pp?\.\s?)?[\divx][-–,\s\divx]{0,30}+")
_BRACKETED_LABEL = pattern(r"(?:\[[^\[\]]{1,60}\][\s,]*)+")

# A bracketed number glued to a word is an index where the word or what follows looks like code.
_CODE_BEFORE = pattern(
    r"(?:[a-z][_.][a-z]\w*|\b[a-z]{2,}[A-Z]\w*|\b[a-z]|\b(?:arg[sv]|arr|array|buf|cols|items|rows?|vec|xs))\Z", re.ASCII
)
_CODE_AFTER = pattern(r"\s?=|\.[a-z_]|\[[0a-z]\]|\((?![^()\s]*[/#:])")
_INDEXING = pattern(r"\[(?<=\w\[)(?:0|-1|[ijk])\]")
# "Equation (3)" names its subject; it does not cite a source.
_NAMES_A_PART = pattern(r"\b(?:eq|eqn|equation|fig|figure|table|section|step|article|paragraph)s?\.?\s?\Z", re.I)
_NOTE_SIGN = pattern(
    r"""
    (?: (?<=[^\W\d_]{3}) | (?<=[\w)][.,;:!?%)"”’]) | (?<=\d) )    # after a word, a number or punctuation, and no A†
    (?: (?P<dagger>[†‡]{1,3}) | \*{1,3} | [§¶](?!\ ?\d) | [ᵃᵇᶜᵈᵉᶠ](?:,[ᵃᵇᶜᵈᵉᶠ])*
      | \[[a-h*†‡]\] | \^[a-z0-9]{1,2}\^    # [b], or ^b^ as Pandoc writes it
    )
    (?![\w*(])
    """,
    re.VERBOSE,
)
_MAX_GROUP_LENGTH = 200
_NEARBY = 300


def is_linked_note(sup: "LexborNode") -> bool:
    """Whether a raised element is a footnote marker, as against an exponent."""
    label = sup.text().strip()
    if len(label) > _MAX_GROUP_LENGTH:
        return False
    if (_NUMBER_LINK.fullmatch(label) and label[0] == "[") or _PAGE_REFERENCE.fullmatch(label):
        return True
    if _BRACKETED_LABEL.fullmatch(label):
        return _link_inside(sup) is not None
    if not _BARE_LABEL.fullmatch(label):
        return False
    link = _link_inside(sup) or _link_around(sup)
    if link is None:
        return False
    return "#" in (link.attributes.get("href") or "#") or not _follows_a_digit(sup)


def _link_inside(node: "LexborNode") -> "LexborNode | None":
    """A selector would be parsed anew at each call, which takes longer than this walk."""
    for each in node.traverse():
        if each.tag == "a":
            return each
    return None


def _link_around(node: "LexborNode") -> "LexborNode | None":
    """Only one that holds nothing else: in <a>10<sup>3</sup></a> the number is an exponent."""
    for _ in range(2):
        if node.parent is None or any(each is not None and each.text().strip() for each in (node.prev, node.next)):
            break
        node = node.parent
        if node.tag == "a":
            return node
    return None


def _follows_a_digit(node: "LexborNode") -> bool:
    return node.prev is not None and node.prev.text()[-1:].isdecimal()


def is_number_link(label: str) -> bool:
    return len(label) <= _MAX_GROUP_LENGTH and _NUMBER_LINK.fullmatch(label) is not None


def is_note_label(label: str, *, linked: bool) -> bool:
    """`[1]` or `[citation needed]`; and if it is a link, also `(1)` or `[a]`."""
    if _BRACKETED.fullmatch(label):
        return True
    if not linked or len(label) > _MAX_GROUP_LENGTH:
        return False
    return label.startswith(("[", "(")) and bool(_BARE_LABEL.fullmatch(label))


def linked_group(text: str, start: int) -> Span | None:
    """The `(10, 11)` or `[1,2]` that a linked number at `start` stands in."""
    reach = max(0, start - _MAX_GROUP_LENGTH)
    opening = max(text.rfind(bracket, reach, start + 1) for bracket in "([（")
    group = _GROUP.match(text, opening) if opening >= 0 else None
    if not group or group.end() <= start or _NAMES_A_PART.search(text, max(0, opening - 12), opening):
        return None
    if text[opening] != "[" and text[opening - 1 : opening].isdecimal():
        return None  # Article 6(1)
    return _note(group, rules.LINKED_FOOTNOTE)


def bracket_footnotes(text: str) -> Iterator[Span]:
    """A span for each `[1]` or `[citation needed]`, but not for an index in code, such as `rows[1]`."""
    previous_end = -1
    for marker in _BRACKETED.finditer(text):
        start = marker.start()
        before = text[start - 1 : start]
        if marker["numbers"] and before == "]" and start != previous_end and text[start - 2 : start - 1] != "]":
            continue  # grid[i][1]
        if marker["numbers"] and (before.isalnum() or before == "_") and not is_unspaced(before):
            if _CODE_BEFORE.search(text, max(0, start - 30), start):
                continue
            if _INDEXING.search(text, max(0, start - _NEARBY), start + _NEARBY):
                continue
            if _CODE_AFTER.match(text, marker.end()):
                continue
        previous_end = marker.end()
        yield _note(marker, rules.PERMALINK if marker["edit"] else rules.BRACKET_FOOTNOTE)


def note_signs(text: str) -> Iterator[Span]:
    """A span for each dagger, asterisk or lettered marker that closes a word."""
    for char in "*[^" if text.isascii() else "*[^†‡§¶ᵃᵇᶜᵈᵉᶠ":
        for position in positions_of(text, char):
            if sign := _NOTE_SIGN.match(text, position):
                yield Span(*sign.span(), rules.NOTE_SIGN if sign["dagger"] else rules.UNSURE_MARKER)


def _note(marker: re.Match[str], rule: rules.Rule) -> Span:
    # An alternative is compared without spaces, so `[12,14]` and `[12, 14]` are one marker and not two numbers.
    return Span(*marker.span(), rule, alternatives=(marker[0],) if "," in marker[0] else ())
