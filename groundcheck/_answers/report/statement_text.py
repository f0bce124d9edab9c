"""A stretch of a draft as a reader would say it, without markers and markup, and with the way back to the draft."""

import html
import re
from array import array
from collections.abc import Iterator, Sequence

from ..._model.citation import Extent
from ..._model.claim_item import ClaimText
from ..._model.draft import CITED, HIDDEN, OPAQUE, SYNTAX, Draft, Marker, MarkerKind
from ..._text.patterns import pattern
from .offsets import cover
from .prose import TO_RAISED
from .wording import SOURCE_LABEL

_BETWEEN_MARKERS = rf"(?:[\s,;，、*_{SYNTAX}]|\band\b)*+"
_MARKERS = rf"{CITED}++(?:{_BETWEEN_MARKERS}{CITED}++)*+"
_UNSAID = pattern(
    rf"""(?P<marker>(?:[ \t,]{{0,8}}+|\s++)(?:
             [(（\[][*_{SYNTAX}]*+(?:(?-x:{SOURCE_LABEL})|(?i:see(?:[ ]also)?))?\s*+
             {_MARKERS}[*_{SYNTAX}]*+[)）\]]                                                   # `(see [1])`
           | (?:[*_]*+(?-x:{SOURCE_LABEL})[\s*_]*+)?{_MARKERS}))                               # `Source: [1], [2]`
       | (?P<space>\s++)
       | (?P<markup>{SYNTAX}++ | ~~ | \\(?=[!-/:-@\[-`{{-~])
           | (?!(?<=\d)\*\d)(?:\*++(?!\s)|(?<!\s)\*++)                                         # not `2*3` or `a * b`
           | (?<![^\W_])_++ | _++(?![^\W_]))                                                   # not `max_age`
       | (?P<entity>&\#?\w{{2,8}};)                                                            # `&nbsp;`
       | <sup>(?P<exponent>\d{{1,4}})</sup> | </?su[bp]>""",
    re.VERBOSE,
)
_WORD_OR_JOINER = pattern(rf"{SOURCE_LABEL}|\band\b|(?P<word>[^\W_])")
_NAMES_A_SOURCE = pattern(r"[\[*_\"“]*+(?:[A-Z]|(?:source|link|ref|here)\b|[\w-]+(?:\.[a-z]{2,})+)")
_SETS_APART = pattern(
    rf"""(?: \A | [(（\[.!?。] | {CITED},?   # after a sentence or a marker, or in brackets
           | (?P<weakly>[|;:\n—–-])          # after these, a link's words may well go on with the sentence
         )[\s*_"”{SYNTAX}]*+\Z""",
    re.VERBOSE,
)
_NOTHING_FOLLOWS = pattern(rf"[ \t*_,]*+(?:[)）\]|.。;\r\n{HIDDEN}]|\Z)")
_SEPARATOR = pattern(r"[ ,;]*+")
_OWN, _QUOTED, _CODE, _NAME = "oqcn"  # whose each character is: only the writer's own hold particulars
_NEAR = 12  # characters that are looked at on each side of a link


class StatementWriter:
    """Writes the statements of one draft."""

    def __init__(self, draft: Draft) -> None:
        self.draft = draft
        pointers, names = self._links_to_sources()
        self._visible = cover(draft.visible, ((*span, CITED) for span in pointers), line_ends=False)
        quoted = [(quotation.start - 1, quotation.end + 1, _QUOTED) for quotation in draft.quotations]
        self._kinds = cover(_OWN * (len(draft.text) + 1), [*quoted, *((*span, _NAME) for span in names)])

    def statement(self, parts: Sequence[Extent | str], markers: Sequence[Marker]) -> ClaimText:
        """Of spans of the draft, and of punctuation to put between them."""
        said: list[tuple[str, int]] = []
        for part in parts:
            last = said[-1][1] if said else 0
            said += [(char, last) for char in part] if isinstance(part, str) else self._said(*part)
        text, offsets = "".join(char for char, _ in said), array("I", (offset for _, offset in said))
        kinds = [_CODE if self._visible[offset] == OPAQUE else self._kinds[offset] for offset in offsets]
        span = (min(offsets), max(offsets) + 1) if offsets else None
        own_words = "".join(char if kind == _OWN else " " for char, kind in zip(text, kinds, strict=True))
        return ClaimText(text, own_words, tuple(markers), span, offsets, _QUOTED in kinds)

    def has_words(self, span: Extent | None) -> bool:
        """Whether more stands there than markers and what introduces or joins them."""
        found = _WORD_OR_JOINER.finditer(self._visible, *span) if span else ()
        return any(match["word"] for match in found)

    def _links_to_sources(self) -> tuple[list[Extent], list[Extent]]:
        """Links that stand apart from the sentence, and then those in it whose words only name their source."""
        visible = self.draft.visible
        pointers: list[Extent] = []
        names: list[Extent] = []
        for marker in self.draft.markers:
            span = marker.start, marker.end
            if not marker.targets or not marker.inside:
                continue
            if marker.kind is MarkerKind.KEYED:
                names.append(span)
            elif marker.kind is MarkerKind.LINK and _NOTHING_FOLLOWS.match(visible, marker.end, marker.end + _NEAR):
                is_bare = visible.startswith(OPAQUE, marker.start)
                is_name = _NAMES_A_SOURCE.match(visible, *marker.inside)
                apart = _SETS_APART.search(visible[max(0, marker.start - _NEAR) : marker.start])
                is_apart = apart and (is_name or not apart["weakly"])
                follows_pointer = pointers and _SEPARATOR.fullmatch(visible, pointers[-1][1], marker.start)
                if is_bare or is_apart or follows_pointer:
                    pointers.append(span)
                elif is_name:
                    names.append(span)
        return pointers, names

    def _said(self, start: int, end: int) -> list[tuple[str, int]]:
        """Each character with its offset. White space is single, and there is none at the ends."""
        said: list[tuple[str, int]] = []
        position = start
        for match in _UNSAID.finditer(self._visible, start, end):
            said += self._as_written(position, match.start())
            position = match.end()
            for char in self._in_place_of(match):
                if not char.isspace():
                    said.append((char, match.start()))
                elif said and said[-1][0] != " ":
                    said.append((" ", match.start()))
        said += self._as_written(position, end)
        return said[:-1] if said and said[-1][0] == " " else said

    def _as_written(self, start: int, end: int) -> Iterator[tuple[str, int]]:
        return zip(self.draft.plain[start:end], range(start, end), strict=True)

    def _in_place_of(self, match: re.Match[str]) -> str:
        if match["entity"]:
            return html.unescape(match[0])
        if match["exponent"]:
            return match["exponent"].translate(TO_RAISED)
        parts_words = match["marker"] and self._visible[match.end() : match.end() + 1].isalnum() and match[0][0] == " "
        is_break = match["markup"] and self.draft.plain.startswith("<br", match.start())
        return " " if match["space"] or parts_words or is_break else ""
