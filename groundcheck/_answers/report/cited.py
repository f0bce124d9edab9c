"""Everything that a report cites: its links, its reference entries and its markers."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from ..._model.citation import Citation, Extent
from ..._model.draft import CITED, HIDDEN, OPAQUE, SYNTAX, Layout, Marker, MarkerKind
from ..._model.statuses import LinkStatus
from ..._text.markdown_syntax import CELL_BAR, unescape
from ..._text.patterns import pattern
from ..style import Style
from .authors import LONGEST_ENTRY, Definition, year_in
from .keys import UNRESOLVED, Keys
from .links import NAMES_A_TAG, Link, bare_links, written_links
from .markers import find_markers, formulas, styled_marker, without_signs
from .numbers import bare_numbers, numbers_in_parentheses
from .offsets import Filler, MarkerIndex, cover
from .pieces import ListPiece
from .prose import Prose
from .references import find_entries
from .wording import SENTENCE_END

_NUMBER_LABEL = pattern(r"(?:<sup>|[\\\[(^【 ])*+(\d{1,4})(?:</sup>|[\\\])^】 ])*+")
_NUMBER_BEFORE = pattern(r"\[(\d{1,4})\]:? ?\(?\Z")
_SCHEME_OR_HOST = pattern(r"[a-z][a-z\d+.-]*:|[\w-]+(?:\.[\w-]+)+/", re.IGNORECASE)
# What a writer leaves where a URL should be, as against a path to another file.
_BROKEN_ADDRESS = pattern(
    r"[\W_]*|.*(?<![a-z])(?:url|link|source)(?:[-_ ]?(?:here|\d+))?\W*|//.*|[\w.-]+\.(?:com|org|net|gov|edu)", re.I
)
_QUOTING_TAG = pattern(
    rf"<(?!{NAMES_A_TAG})(/?)(?:blockquote|q|quote|quotation|excerpt)(?:\s[^<>\n]*+)?>", re.IGNORECASE
)
_SUPERSCRIPT_TAG = pattern(f"<sup>(?=[{HIDDEN}])|(?<=[{HIDDEN}])</sup>")
_IBID = pattern(r"\W*(?:ibid|ebd)\b", re.IGNORECASE)
_ADJACENT = pattern(r"[\s*_.,;:(\[—–-]{0,6}")
_LONGEST_SENTENCE = 600


class Grammar(NamedTuple):
    """The ways in which one text may be read differently from another."""

    indented_code: bool = True
    entries_are_prose: bool = False  # the markers and quotations in reference entries are read like any others
    style: Style | None = None  # a user's own markers
    only_style: bool = False  # in place of ours


def find_cited(layout: Layout, keys: Keys, grammar: Grammar) -> Prose:
    """Links first, then the entries that hold them, then the markers that use the entries' keys."""
    text = layout.masked
    links, syntax = _links(layout)
    by_link = {link: _link_marker(link, text, keys) for link in links}
    # A link says itself where it leads, whatever style it is in.
    linked = MarkerIndex(by_link.values())
    in_style = grammar.style.find(text) if grammar.style else ()
    styled = [(span, key) for span, key in in_style if not linked.overlaps(*span)]
    styled_keys = {start: (end, without_signs(text[slice(*key)])) for (start, end), key in styled}
    entries = find_entries(layout, links, styled_keys)
    unseen = [(link.start, link.end, OPAQUE) for link in links if not link.label]
    visible = cover(cover(text, syntax), unseen)
    _define(entries, by_link, layout.plain, visible, keys)
    local_links = [by_link.pop(link) for link in links if link in by_link and _is_local(link, by_link[link])]

    in_entries = [] if grammar.entries_are_prose else [(*_without_remarks(entry), " ") for entry in entries]
    rest = cover(text, in_entries)
    markers = [styled_marker(text, *spans, keys) for spans in styled if rest[slice(*spans[0])].strip()]
    if not grammar.only_style:
        hidden = [(link.start, link.end, OPAQUE) for link in links]
        hidden += ((marker.start, marker.end, OPAQUE) for marker in markers)
        markers += _markers(cover(rest, [*syntax, *hidden]), layout, entries, keys)
    markers = list(_without_passing_mentions(MarkerIndex([*by_link.values(), *markers]), visible))

    visible = cover(visible, ((marker.start, marker.end, CITED) for marker in markers if not marker.words))
    tags = [(*tag.span(), SYNTAX) for tag in _SUPERSCRIPT_TAG.finditer(visible)]
    visible = _QUOTING_TAG.sub(_as_mark, cover(visible, tags))
    syntax = sorted(syntax + tags)
    return Prose(layout.plain, visible, syntax, layout.blocks, entries, MarkerIndex(markers), MarkerIndex(local_links))


def _as_mark(tag: re.Match[str]) -> str:
    """`<q>` and `</q>` as a pair of quotation marks, padded to the tag's length."""
    return "」".ljust(len(tag[0]), SYNTAX) if tag[1] else "「".rjust(len(tag[0]), SYNTAX)


def _links(layout: Layout) -> tuple[list[Link], list[Filler]]:
    syntax: list[Filler] = []
    blocks = layout.blocks
    links = [link for block in blocks for link in written_links(layout.masked, block.start, block.end, syntax)]
    rows = (block for block in blocks if block.row)
    bars = [(*bar.span(), " ") for row in rows for bar in CELL_BAR.finditer(layout.masked, row.start, row.end)]
    rest = cover(layout.masked, [*syntax, *bars, *((link.start, link.end, SYNTAX) for link in links)])
    bare = [link for block in blocks for link in bare_links(rest, block.start, block.end)]
    syntax += (filler for link in bare for filler in link.syntax)
    return sorted(links + bare, key=lambda link: link.start), syntax


def _link_marker(link: Link, text: str, keys: Keys) -> Marker:
    """A link cites its URL, or the supplied source that it names. `[1](url)` also defines `1`."""
    written = text[link.start : link.end]
    if link.scheme and not keys.source_named(link.url) and (supplied := keys.find_respelled(written)):
        target = supplied  # under the id `PMID:123`
    elif _SCHEME_OR_HOST.match(link.url):
        target = Citation(link.url)
    elif source_id := keys.source_named(link.url.removeprefix("./").partition("#")[0]):
        target = Citation(source_id=source_id)
    else:
        target = Citation(marker=written, dangling=LinkStatus.UNRESOLVED)
    label = _NUMBER_LABEL.fullmatch(text, *link.label) if link.label else None
    if number := label or _NUMBER_BEFORE.search(text, max(0, link.start - 9), link.start):
        keys.imply(number[1], target)
    if link.label and text[link.start - 1 : link.start] == "(" and text.startswith(")", link.end):
        return Marker(link.start - 1, link.end + 1, MarkerKind.LINK, (target,))  # an aside, as OpenAI's models cite
    words = None if label else link.label or (link.start, link.end)
    return Marker(link.start, link.end, MarkerKind.LINK, (target,), inside=words, words=words)


def _is_local(link: Link, marker: Marker) -> bool:
    is_numbered = marker.words is None and marker.start == link.start
    return marker.dangles and not is_numbered and not _BROKEN_ADDRESS.fullmatch(link.url[-100:])


def _define(entries: list[ListPiece], by_link: dict[Link, Marker], text: str, visible: str, keys: Keys) -> None:
    """Tells `keys` what each entry stands for. A note without a link may point to another entry."""
    definitions = [_definition(entry, by_link, text, keys) for entry in entries]
    words = [visible[slice(*entry.body)][:LONGEST_ENTRY].replace(SYNTAX, "") for entry in entries]
    for entry, definition, wording in zip(entries, definitions, words, strict=True):
        is_short_note = entry.form and definition.target.dangling and (entry.form == "note" or "notes" in entry.title)
        if not is_short_note:
            keys.authors.add(wording, definition, needs_year=bool(entry.form))
        keys.lists_by_author |= not entry.form and bool(year_in(wording) or "," in wording[:30])
        keys.has_list |= bool(entry.title and entry.links)
    above = None
    for entry, definition, wording in zip(entries, definitions, words, strict=True):
        if entry.form and definition.target.dangling:
            fitting = [above] if above and _IBID.match(wording) else keys.authors.find(wording, "", entry.start)
            definition = fitting[0]._replace(start=entry.start) if len(fitting) == 1 else definition
        for key in entry.keys:
            keys.define(key, definition)
        above = definition


def _definition(entry: ListPiece, by_link: dict[Link, Marker], text: str, keys: Keys) -> Definition:
    """An entry is one source: its first URL, or else one of its identifiers."""
    identifiers = sorted(entry.links, key=lambda link: (not keys.source_named(link.url), link.scheme != "doi"))
    links = [link for link in entry.links if not link.scheme]
    links = links or [link for link in identifiers if link.scheme == identifiers[0].scheme]
    kept = set({link.url: link for link in reversed(links)}.values())
    for link in entry.links:
        if link not in kept:
            by_link.pop(link, None)
    if links:
        return Definition(entry.start, by_link[links[0]].targets[0], by_link[links[0]], entry.is_second)
    source_id = keys.source_named(unescape(text[entry.rest : entry.end]).strip(' \n:-*`"“”.'))
    target = Citation(source_id=source_id) if source_id else replace(UNRESOLVED, entry_start=entry.start)
    return Definition(entry.start, target, None, entry.is_second)


def _without_remarks(entry: ListPiece) -> Extent:
    """The part of an entry that holds no markers. A footnote without a link is prose, and may cite."""
    return entry.start, entry.rest if entry.form == "note" and not entry.links else entry.end


def _markers(text: str, layout: Layout, entries: list[ListPiece], keys: Keys) -> list[Marker]:
    """Plain numbers count only above a numbered list that nothing else cites, or that is Gemini's "Works cited"."""
    text = cover(text, ((*span, OPAQUE) for span in formulas(text)))
    markers: list[Marker] = []
    for block in layout.blocks:
        find_markers(text, block, keys, layout.plain, markers)
    numbered = [entry for entry in entries if entry.form and entry.keys[0].isdecimal()]
    if not numbered:
        return markers
    is_uncited = not any(key.name.isdecimal() for marker in markers for key in marker.keys)
    blocks = [block for block in layout.blocks if block.start < numbered[-1].start and not block.heading]
    text = cover(text, ((marker.start, marker.end, SYNTAX) for marker in markers))
    is_gemini = numbered[-1].title == "works cited"
    if numbered[-1].title and numbered[-1].form == "number" and (is_gemini or not markers):
        bare = [marker for block in blocks for marker in bare_numbers(text, block, keys, also_spaced=False)]
        if bare:
            return markers + [m for block in blocks for m in bare_numbers(text, block, keys, also_spaced=True)]
    return markers + [m for block in blocks for m in numbers_in_parentheses(text, block, keys, anywhere=is_uncited)]


def _without_passing_mentions(markers: MarkerIndex, visible: str) -> Iterator[Marker]:
    """An author who is in no list needs no finding where another citation speaks for the same words."""
    for index, marker in enumerate(markers.all):
        if not marker.is_unlisted_author:
            yield marker
            continue
        before, after = markers.all[max(0, index - 1) : index], markers.all[index + 1 : index + 2]
        gaps = [(other.end, marker.start) for other in before if _speaks_for_others(other) and not marker.words]
        gaps += [(marker.end, other.start) for other in after if _speaks_for_others(other)]
        if not any(_is_one_claim(visible, *gap, in_sentence=bool(marker.words)) for gap in gaps):
            yield marker


def _speaks_for_others(marker: Marker) -> bool:
    return not marker.dangles and not any(key.by_author for key in marker.keys)


def _is_one_claim(visible: str, start: int, end: int, *, in_sentence: bool) -> bool:
    if not in_sentence:
        return bool(_ADJACENT.fullmatch(visible, start, end))
    gap = visible[start : min(end, start + _LONGEST_SENTENCE)]
    return len(gap) < _LONGEST_SENTENCE and "\n\n" not in gap and not SENTENCE_END.search(gap)
