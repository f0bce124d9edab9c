"""A context, which is text on its way to a model. Its markers are those of a plain-text report, and two kinds more.

`[1] Some words` labels a passage, so it is read as prose even where it could be a reference entry. And what is only
shaped like a marker is listed too, as a model may cite that.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from ..._model.citation import SourceIndex
from ..._model.draft import CITED, Draft, Key, Marker, MarkerKind
from ..._model.inputs import Place
from ..._text.patterns import pattern
from ..spellings import YEAR
from ..style import Style
from .cited import Grammar
from .keys import Keys
from .markers import MARKER, inside_of, keys_of, styled_marker, words_in
from .members import listed
from .offsets import MarkerIndex, cover
from .reader import read_report

MAX_DOUBTFUL_WORDS = 4
SMALL_NUMBER = pattern(r"[1-9]\d{0,2}")

_LIKE_AN_ID = pattern(
    rf"""(?!(?:0|{YEAR})\Z)\d+                                                  # 48213
       | §.+ | https?://\S+
       | (?i:source|doc|ref|passage|chunk)[-_:][ ]?\S+                          # doc-ghost
       | (?=.*\d)(?=.*[^\W\d])(?:(?i:source|doc|ref|passage):?[ ])?[\w.:/\#†-]+  # memo_7""",
    re.VERBOSE,
)
_EDITORIAL = pattern(r"sic|x|citation needed|emphasis \w+|truncated|redacted|edit|[\W_]*", re.IGNORECASE)


def read_context(text: str, name: str | None, sources: SourceIndex, style: Style | None = None) -> Draft:
    """`style` is a user's own pattern for markers, which replaces ours."""
    grammar = Grammar(indented_code=False, style=style, only_style=bool(style))
    draft = _read(text, name, sources, grammar)
    if draft.entries:
        draft = _with_passages(draft, _read(text, name, sources, grammar._replace(entries_are_prose=True)))
    markers = [*draft.markers, *_uncertain_markers(draft, Keys(sources, None), style)]
    return replace(draft, markers=tuple(sorted(markers, key=lambda marker: marker.start)))


def _read(text: str, name: str | None, sources: SourceIndex, grammar: Grammar) -> Draft:
    draft = read_report(text, Place(name), sources, grammar=grammar).draft
    assert draft is not None
    return draft


def _with_passages(report: Draft, as_prose: Draft) -> Draft:
    """Adds the markers in the entries. They come from a second reading, so that a label changes no other marker."""
    # A report cites a quotation in an entry by that entry's key, though it be only the `1.` of a list.
    own_keys = {entry.start for entry in report.entries}
    cited = MarkerIndex(marker for marker in report.markers if marker.start not in own_keys)
    in_entries = (marker for marker in as_prose.markers if report.is_in_entry(marker.start, marker.end))
    added = (marker for marker in in_entries if not cited.overlaps(marker.start, marker.end))
    return replace(as_prose, markers=(*cited.all, *added))


def is_like_an_id(key: str, *, ids_are_words: bool) -> bool:
    return bool(_LIKE_AN_ID.fullmatch(key)) or (ids_are_words and " " not in key and not key.isdecimal())


def _uncertain_markers(draft: Draft, keys: Keys, style: Style | None) -> Iterator[Marker]:
    """What the grammar still finds once the markers are taken out, now with code, links and formulas in view."""
    rest = cover(draft.plain, ((marker.start, marker.end, CITED) for marker in draft.markers if marker.keys))
    shaped = (styled_marker(rest, *spans, keys) for spans in style.find(rest)) if style else _shaped(rest, keys)
    for marker in shaped:
        untargeted = tuple(key._replace(target=None) for key in marker.keys)
        if draft.masked[marker.start] != draft.plain[marker.start]:
            yield replace(marker, kind=MarkerKind.IN_CODE, targets=(), keys=untargeted)
        elif not style:
            yield replace(marker, keys=untargeted)


def _shaped(text: str, keys: Keys) -> Iterator[Marker]:
    position = 0
    while match := MARKER.search(text, position):
        found = _possible_keys(match, keys)
        if found:
            yield Marker(*match.span(), MarkerKind.DOUBTFUL, keys=tuple(found), inside=inside_of(match))
        position = match.end() if found else match.start() + 1


def _possible_keys(match: re.Match[str], keys: Keys) -> list[Key]:
    inside = words_in(match)
    if "\n\n" in match[0]:
        return []
    found = keys_of(match, keys)
    if match["round"] and not found and any(map(str.isalpha, inside)) and keys.is_supplied(inside):
        return [Key(inside, inside)]
    if not (match["bracket"] or match["doubled"]):
        return found
    if not found and "\n" not in match[0] and not _EDITORIAL.fullmatch(inside):
        found = _bracketed_words(inside, keys, match.start())
    is_link_text = match.string.startswith("(", match.end())
    return [] if is_link_text and not any(key.by_author or _is_sure(key.name, keys) for key in found) else found


def _bracketed_words(inside: str, keys: Keys, at: int) -> list[Key]:
    """The members of `[memo_7, later]`, or the whole of a short `[see above]`."""
    if not keys.knows(inside):
        members = list(listed(inside, keys, at))
        for name in (key.name for key in members):
            if _is_sure(name, keys) or is_like_an_id(name, ids_are_words=keys.spellings.are_words):
                return members
        if len(inside.split()) > MAX_DOUBTFUL_WORDS:
            return []
    return [Key(inside, inside)]


def _is_sure(key: str, keys: Keys) -> bool:
    if keys.knows(key):
        return True
    return bool(SMALL_NUMBER.fullmatch(key)) if key.isdecimal() else keys.spellings.have_one_like(key)
