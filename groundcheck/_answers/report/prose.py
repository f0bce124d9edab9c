"""The citations that stand at a quotation's edges, and the words that it is left with."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..._model.citation import Extent, Tie
from ..._model.draft import CITED, HIDDEN, SYNTAX, Block, Marker, Quotation
from ..._text.markdown_syntax import unescape
from ..._text.patterns import pattern
from .offsets import Filler, MarkerIndex
from .pieces import ListPiece
from .quotations import REPEATED_MARK
from .wording import SOURCE_LABEL, lower_case_words

MAX_NEARBY = 12  # citations on either side that are tried for a quotation with none of its own

_CLOSING = rf"[\s*_\\.,;:!?)\]\"”’。，；！？）{HIDDEN}]*+"
DASH = r"(?:[—–―~]++|--?+(?=\s))"
_NAME = r"[^\n().!?\"“”]{0,80}"
_PAGE_OR_YEAR = r"\([^()\n\d]{0,40}\d[^()\n]{0,20}\)"
_PARENTHESIS = rf"(?:[(（][^()（）\n]{{0,100}}|\\?\[(?-x:{SOURCE_LABEL} ?)?)"
# What may stand between a quotation and its citation.
_GAP = pattern(
    rf"""{_CLOSING}(?:{_PAGE_OR_YEAR}{_CLOSING})?                  # `", ` or `" (p. 7).`
         (?P<aside>{_PARENTHESIS}                                  # `(see `
           | {DASH}[\s*_]*+(?:(?![a-z]){_NAME}\(?)?                # `— Ann Lee, `
           | (?-x:{SOURCE_LABEL})[\s*_]*+                          # `Source: `
         )?""",
    re.VERBOSE,
)
# And between that citation and the next: `, `, ` and `, `; Ito `.
_NEXT_GAP = pattern(rf"[\s*_,;&)，、）\]{HIDDEN}]*+(?P<aside>and |{_PARENTHESIS}|(?<=; )[A-Z]{_NAME})?")
_LONGEST_GAP = 400
_LINK_TEXT = pattern(r"\[([^\[\]]++)\]\Z")
_GOES_ON = pattern(r"[*_]*+ +[^\W\d]")
_AT_END = pattern(rf"[\s*_.,;:!?)\]。，；）{HIDDEN}]*+")
# What sets a closing citation apart from the words before it.
_SETS_APART = pattern(
    rf"""(?: [(（](?:(?:see[ ]|via[ ]|[A-Z])[^()\n]{{0,80}})?      # `(see `
           | \s{DASH}[\s*_]*                                       # ` — `
           | (?-x:{SOURCE_LABEL})[\s*_]*                           # `Source: `
           | (?<=[.!?。"”{HIDDEN}])\s+                             # the space after a full stop
         )\Z""",
    re.VERBOSE,
)
_POINTER = pattern(r"\[?(?:source|link|ref|reference|citation)\]?|<?https?://\S+|[\w-]+(?:\.[a-z]{2,})+", re.I)
_NEEDS_OBJECT = pattern(rf"(?:\b(?:at|to|on|in|of|is|see|visit|use|from|the|a|this|open)|:)[\s{HIDDEN}]+\Z", re.I)
_PART = pattern(
    rf"""(?:(?:[-+*]|\#{{1,6}})[ \t]++)?                      # a bullet
         (?P<words>[^\s{CITED}.,;](?:\s*+[^\s{CITED}]++)*?)   # up to a marker, a blank line or the end
         (?=\s*+(?:{CITED}|\Z)|[ \t]*+\n[ \t]*+\n)""",
    re.VERBOSE,
)
_ITEM_NUMBER = pattern(r"^[ \t]*+(\d{1,3}[.)][ \t])", re.MULTILINE)
_DEEPEST_INDENT = 20
_MARKS_WIDTH = 8  # characters of quotation marks and emphasis between a link's edge and its words
# Right after a closing mark, whatever may name a source.
_POINTER_AFTER = pattern(
    r"""[*_.,]{0,3}[ ]?(?P<marker>
        \(?`https?://[^`\s]{1,500}`\)?
      | [(（](?P<round>[^()（）\n]{1,80})[)）]
      | \\?\[+(?!sic|emphasis|translat|[^\w@])[^\[\]\n]{1,80}\]+ | \{+[^{}\n]{1,80}\}+ | <<?[^<>/\n]*\d[^<>\n]*>>?
      | <(?:cite|ref|source)\b[^<>\n]{0,80}> | &\#91;\d+&\#93;
      | [†‡①-⑳] | \d{1,3}(?=\.?[ \t]*$)
    )""",
    re.IGNORECASE | re.MULTILINE | re.VERBOSE,
)
_CODE = pattern(r"`\w|^[ \t]*+(?:```|~~~)", re.MULTILINE)
_CODE_OR_TEX = pattern(r"(`[^`]*+`|\\\((?:[^\\]|\\[^()])*+\\\))")
_EXPONENT = pattern(r"<sup>([-−+]?[0-9]{1,4})</sup>")
TO_RAISED = str.maketrans("0123456789+-−", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻")
_BLOCK_SYNTAX = pattern(
    r"""(?<=\n)[ \t]*+(?:[-+*]|\#{1,6})[ \t]      # a line's bullet or heading sign
      | ^[ \t]*+(?:`{3,}+|~{3,}+)[^`\n]*+$        # a fence
      | \\$                                       # a hard line break
      | [ \t]++""",
    re.MULTILINE | re.VERBOSE,
)


class Quoted(NamedTuple):
    """Quoted words, before their citations are settled."""

    start: int
    end: int
    closing: Sequence[Marker] = ()  # just inside its end
    cited: Sequence[Marker] = ()  # given as its source
    is_blockquote: bool = False
    is_closed: bool = True  # False where its closing mark is missing
    is_labelled: bool = False  # as a quotation, by `Quote:` or its column's heading
    interruption: Extent | None = None  # the `" she says, "` that splits it
    speech_end: int | None = None  # of the second sentence in `"A," she says. "B"`

    @property
    def halves(self) -> list[Extent]:
        if not self.interruption:
            return [(self.start, self.end)]
        return [(self.start, self.interruption[0]), (self.interruption[1], self.end)]


class Prose(NamedTuple):
    """The text once its citations are known, with the questions that finding quotations asks of it."""

    text: str  # a draft's `plain`
    visible: str  # with link syntax, URLs and markers hidden
    syntax: list[Filler]
    blocks: Sequence[Block]
    entries: list[ListPiece]
    markers: MarkerIndex
    local_links: MarkerIndex  # to other files: no citations, unless a quotation has no other

    def block_at(self, offset: int) -> int:
        """Its position among the blocks."""
        return bisect_right(self.blocks, offset, key=lambda block: block.start) - 1

    def entry_at(self, offset: int) -> ListPiece | None:
        index = bisect_right(self.entries, offset, key=lambda entry: entry.body[0])
        return self.entries[index - 1] if index > 0 and offset < self.entries[index - 1].end else None

    def right_after(self, position: int, end: int) -> list[Marker]:
        """The run of citations that follows `position`, before `end`."""
        found: list[Marker] = []
        for index in range(self.markers.index(position), self.markers.index(end + 1)):
            marker = self.markers.all[index]
            if marker.start - position > _LONGEST_GAP:
                break
            link = self._with_link_text(marker, position)
            gap = (_NEXT_GAP if found else _GAP).fullmatch(self.visible, position, link.start)
            if not gap:
                break
            if link.words and not gap["aside"] and self._is_subject(link, position, end):
                break  # `"…". [The guide](url) adds`
            found.append(marker)
            position = marker.end
        return found

    def _with_link_text(self, marker: Marker, since: int) -> Marker:
        """In `[the guide][a]` the marker is `[a]`, but the link starts with its text. Any other is unchanged."""
        is_key = marker.keys and self.text.startswith("[", marker.start)
        text = _LINK_TEXT.search(self.visible, since, marker.start) if is_key else None
        return replace(marker, start=text.start(), words=text.span(1)) if text else marker

    def link_around(self, start: int, end: int) -> list[Marker]:
        """The link whose text is the quotation, with the marks inside it or outside."""
        visible = self.visible
        for link in self.markers.around(start, before=1, after=1):
            if not link.words:
                continue
            first, last = link.words
            destination = link.end - last
            if abs(first - start) >= _MARKS_WIDTH or abs(last - end) >= destination + _MARKS_WIDTH:
                continue
            between = visible[min(first, start) : max(first, start)] + visible[min(last, end) : max(last, end)]
            if not any(map(str.isalnum, between)):
                return [link]
        return []

    def pointer_after(self, position: int, end: int) -> Extent | None:
        """What stands right after a quotation's closing mark and may name a source, in a style that is not ours."""
        pointer = _POINTER_AFTER.match(self.text, position, end)
        if not pointer or (pointer["round"] and not _may_name_a_source(pointer["round"])):
            return None
        return pointer.span("marker")

    def is_copied(self, marker: Marker) -> bool:
        """Whether it looks copied from the page, as in `It turns.[14]`: against a word, and leading nowhere."""
        before, first = self.text[marker.start - 1], self.text[marker.start : marker.end][:1]
        return marker.is_unlisted_author or (marker.dangles and first in "[⁰¹²³⁴⁵⁶⁷⁸⁹" and not before.isspace())

    def _is_subject(self, link: Marker, gap_start: int, end: int) -> bool:
        """Whether a link's words start the next sentence or clause."""
        after_stop = any(stop in self.visible[max(0, gap_start - 2) : link.start] for stop in ".!?,")
        is_bare = link.words == (link.start, link.end)
        return after_stop and not is_bare and bool(_GOES_ON.match(self.visible, link.end, end))

    def peel(self, start: int, end: int) -> tuple[int, list[Marker]]:
        """Where the span's own words end, and the citations that close it."""
        found: list[Marker] = []
        for marker in reversed(self.markers.within(start, end)):
            if not _AT_END.fullmatch(self.visible, min(marker.end, end), end):
                break
            cut = marker.start
            if apart := _SETS_APART.search(self.visible, max(start, cut - 100), cut):
                cut = apart.start() if marker.words or len(apart[0].strip()) < 3 else cut
            elif marker.words and not self._only_points(marker.words):
                break
            if marker.words and not any(map(str.isalnum, self.visible[start : min(cut, start + 200)])):
                break
            found.append(marker)
            end = cut if marker.end > marker.start else end
        return end, found[::-1]

    def _only_points(self, link: Extent) -> bool:
        """Whether a link's text only names a source, as against being the last words of its sentence."""
        needed = _NEEDS_OBJECT.search(self.visible, max(0, link[0] - 12), link[0])
        return not needed and bool(_POINTER.fullmatch(self.text, *link))

    def quotation(self, quoted: Quoted, inside: list[Marker], sources: tuple[Marker, ...], tie: Tie) -> Quotation:
        """With the words to check, which leave out the answer's own markers `inside` it."""
        start, end = quoted.end - len(self.text[quoted.start : quoted.end].lstrip()), quoted.end
        cuts = [(marker.start, marker.end) for marker in inside if not marker.words]
        other = None
        if quoted.interruption:
            spans = quoted.halves
            first, second = (self._words(*half, cuts) for half in spans)
            first, is_spaced = first.rstrip(",，—– "), not first.endswith("，")
            text, other = (f"{first}{gap}{second}" for gap in ((" ", ", ") if is_spaced else ("", "，")))
        else:
            spans = self._parts(start, end) if quoted.is_blockquote else []
            if not quoted.is_blockquote:
                cuts += (mark.span(1) for mark in REPEATED_MARK.finditer(self.visible, start, end))
            text = self._words(start, end, cuts)
            # A page's list has its numbers in its text, or only in its markup.
            items = _ITEM_NUMBER.finditer(self.visible, max(0, quoted.start - _DEEPEST_INDENT), end)
            if numbers := [item.span(1) for item in items if item.start(1) >= quoted.start]:
                text, other = self._words(quoted.start, end, cuts + numbers), text
        parts = [Quotation(*span, self._words(*span, []), sources, tie, quoted.is_blockquote) for span in spans]
        parts = parts if len(parts) > 1 else []
        return Quotation(start, end, text, sources, tie, quoted.is_blockquote, tuple(parts), other)

    def _words(self, start: int, end: int, without: list[Extent]) -> str:
        """The span as a reader sees it. Emphasis and code marks stay: matching tries the quote both ways."""
        first, last = (bisect_left(self.syntax, (offset,)) for offset in (start, end))
        cuts = [*self.syntax[first:last], *((*span, "marker") for span in without if start <= span[0] <= end)]
        parts, position = [], start
        for cut_start, cut_end, kind in sorted(cuts):
            kept = self.text[position : max(position, cut_start)]
            word_follows = self.text[cut_end : cut_end + 1].isalnum()
            if kind == "marker" and cut_end > cut_start and not word_follows:
                kept = kept.rstrip(" ")  # `turns [1].` is `turns.`
            parts += [kept, " " if kind == " " else ""]
            position = max(position, cut_end)
        pieces = _CODE_OR_TEX.split(_BLOCK_SYNTAX.sub(" ", "".join([*parts, self.text[position:end]])))
        pieces[::2] = map(unescape, pieces[::2])
        words = " ".join("".join(pieces).replace(SYNTAX, "").split())
        words = _EXPONENT.sub(lambda exponent: exponent[1].translate(TO_RAISED), words)
        is_half_bold = words.count("**") == 1 and "**" in (words[:2], words[-2:])  # its other half is outside
        return words.replace("**", "") if is_half_bold else words

    def _parts(self, start: int, end: int) -> list[Extent]:
        """The runs of words between paragraph breaks and markers."""
        return [part.span("words") for part in _PART.finditer(self.visible, start, end) if self.has_words(part.span())]

    def has_words(self, span: Extent, *, in_code: bool = False) -> bool:
        """Whether anything but citations and punctuation stands there."""
        position, end = span
        if in_code and _CODE.search(self.text, *span):
            return True
        for marker in self.markers.within(*span):
            if any(map(str.isalnum, self.visible[position : marker.start])):
                return True
            position = max(position, marker.end)
        return any(map(str.isalnum, self.visible[position:end]))


def _may_name_a_source(parenthesis: str) -> bool:
    """As `(Reuters)`, `(a.example)` and `(p. 4)` may, and a remark or a translation does not."""
    if re.search(r"\b(?:pp?\.|page|(?:foot)?note) ?\d|\A[\w-]{2,}(?:\.[a-z]{2,})+(?:/\S*)?\Z", parenthesis):
        return True
    if re.search(r"\w\+\w", parenthesis):
        return False  # Ctrl+S
    return bool(re.search(r"[A-Z\d]", parenthesis)) and not lower_case_words(re.sub(r"\w+\.", "", parenthesis))
