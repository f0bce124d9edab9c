"""Reference lists: which lines are entries, and under which keys."""

import re
from collections.abc import Iterator, Mapping
from itertools import groupby, pairwise

from ..._model.draft import Layout
from ..._text.markdown_syntax import unescape
from ..._text.patterns import pattern
from .links import Link
from .pieces import ListPiece, PieceScanner

_WORD = pattern(r"[^\W\d_]+")
_SECOND_KEY = pattern(
    r"""[-+*\s]*+(?:
        \((?P<round>[^()\n]{1,200})\):           # (smith2024 pages 5-7):
      | \[(?P<bracket>[^\[\]\n]{1,80})\](?!\()   # [smith2024]
      | (?P<bare>[^\s:*]{3,120})\**:(?!//)       # smith-2024:
    )""",
    re.VERBOSE,
)
_APA_ENTRY = pattern(r"[-+*\s]*+[^\W\d][\w'’ -]{1,40}, [A-Z]\.[^()\n]{0,200}\((?:(?:19|20)\d\d[^()]*|n\.d\.)\)\.")
_VERB = pattern(r" [a-z]{2,} [a-z\"“]")  # "[1] reports that" is a sentence
_NUMERIC_MARKER = pattern(
    r"""(?:\[\^?|【|<sup>)\d{1,3}(?:[,–-][\d ,–-]{1,40})?(?:\\?\](?!\()|】|</sup>)  # [1, 2]
      | [.,"”](?:[¹²³⁴⁵⁶⁷⁸⁹]|\^\d) | ["”][ ]?\(\d{1,3}[,)]                         # day.¹ or "…" (1)""",
    re.VERBOSE,
)
_RAISED_MARKER = pattern(r"[^\W\d]{3}[¹²³⁴⁵⁶⁷⁸⁹]|\w \(\d{1,3}\)\.")
_NOTES = ("notes", "anmerkungen", "注释")  # these titles also stand over the writer's own remarks


def find_entries(layout: Layout, links: list[Link], styled: Mapping[int, tuple[int, str]]) -> list[ListPiece]:
    """Cuts the text into pieces, and keeps those that their section's title, form and neighbours show to be entries.

    `styled` has the end and the key of each marker in a user's style, by its start.
    """
    text = layout.masked
    candidates = list(PieceScanner(text, links, styled).candidates(layout.blocks))
    runs = [list(run) for _, run in groupby(candidates, key=lambda entry: (entry.title, entry.form))]
    first_marker = _NUMERIC_MARKER.search(text)
    first_cited = min([first_marker.start() if first_marker else len(text), *styled])
    _untitle_remarks(runs, text, first_cited)
    closing = runs[-1] if runs and first_cited < runs[-1][0].start else None
    entries = [entry for run in runs for entry in run if _is_entry(entry, run, text, closes_report=run is closing)]
    if not any(key.isdecimal() for entry in entries for key in entry.keys):
        entries = sorted(entries + _untitled_list(runs, text, first_cited), key=lambda entry: entry.start)
    _renumber(entries)
    _mark_second_lists(entries, text)
    _mark_lists_of_addresses(entries, text)
    for entry in entries:
        entry.keys += _further_keys(text, entry)
    return entries


def _is_entry(entry: ListPiece, run: list[ListPiece], text: str, *, closes_report: bool) -> bool:
    """`run` is the piece and its neighbours of the same form. It `closes_report` if it is last, below a marker."""
    if entry.form in ("note", "definition", "titled"):
        return True
    if not entry.form and entry.links and _APA_ENTRY.match(text, entry.start, entry.end):
        return True
    if entry.form == "bracket" and not _is_key(entry.keys[0]):
        return bool(entry.title and entry.links)
    if entry.title:
        # A line that cites the list is prose, wherever it stands.
        return entry.form not in ("", "number") or bool(entry.links) or not _cites(text, entry)
    if (
        entry.form not in ("bracket", "raised", "caret", "labelled")
        or _cites(text, entry)
        or _VERB.match(text, entry.rest, entry.end)
    ):
        return False
    return bool(entry.links or run[0].links or run[-1].links or closes_report)


def _is_key(key: str) -> bool:
    """Whether it can name an entry, as `12`, `Lee 2020` and `doc-4` can, and `PDF`, `x` and `1, 2` cannot."""
    return bool(re.fullmatch(r"\d{1,4}|(?=.*[^\W\d])(?:\w+ \d+|\S*[\d_.-]\S*)", key))


def _cites(text: str, entry: ListPiece) -> bool:
    """Whether it holds a numbered marker, besides its own key."""
    return bool(_NUMERIC_MARKER.search(text, entry.rest, entry.end))


def _untitle_remarks(runs: list[list[ListPiece]], text: str, first_cited: int) -> None:
    """Under "Notes", only numbered lines that something above may cite are entries."""
    notes = [run for run in runs if run[0].title in _NOTES]
    if notes and (weak := _RAISED_MARKER.search(text)):
        first_cited = min(first_cited, weak.start())
    has_other_list = any(run[0].form and run[0].title not in ("", *_NOTES) for run in runs)
    for run in notes:
        is_cited = run[0].form and first_cited < run[0].start
        if not is_cited or (has_other_list and run[0].form == "number"):
            for piece in run:
                piece.title = ""


def _untitled_list(runs: list[list[ListPiece]], text: str, first_cited: int) -> list[ListPiece]:
    """The last numbered list, if it is made of links and markers above it need one."""
    run = next((run for run in reversed(runs) if run[0].form == "number"), [])
    mostly_links = 2 * sum(bool(entry.links) for entry in run) > len(run)
    if mostly_links and not run[0].title and not any(_cites(text, entry) for entry in run):
        return run if first_cited < run[0].start else []
    return []


def _mark_second_lists(entries: list[ListPiece], text: str) -> None:
    """Some products list the titles, and then the URLs under the same numbers."""
    seen: set[str] = set()  # since the last marker
    is_second = False
    for above, entry in pairwise(entries):
        seen.update(above.keys)
        if _NUMERIC_MARKER.search(text, above.end, entry.start):
            seen, is_second = set(), False
        entry.is_second = is_second = is_second or not seen.isdisjoint(entry.keys)


def _mark_lists_of_addresses(entries: list[ListPiece], text: str) -> None:
    """With markers between two lists, the second is the first again if it only adds a link to each entry."""
    lists: list[dict[str, ListPiece]] = [{}]
    for entry in (entry for entry in entries if entry.keys):
        if entry.keys[0] in lists[-1]:
            lists.append({})
        lists[-1][entry.keys[0]] = entry
    for first, second in pairwise(lists):
        if first.keys() == second.keys() and all(_adds_link(first[key], second[key], text) for key in first):
            for entry in second.values():
                entry.is_second = True


def _adds_link(first: ListPiece, second: ListPiece, text: str) -> bool:
    """Whether the second entry has the link that the first lacks, and no words that could be another work's."""
    if first.links or not second.links:
        return False
    link = second.links[0]
    said = text[second.rest : link.start] + " " + (text[slice(*link.label)] if link.label else "")
    return set(_WORD.findall(said.lower())) <= set(_WORD.findall(text[first.rest : first.end].lower()))


def _renumber(entries: list[ListPiece]) -> None:
    """Markdown counts a list written `1.`, `1.`, `1.` as 1, 2, 3."""
    count, above = 0, None
    for entry in entries:
        is_one = entry.form == "number" and entry.keys == ["1"]
        adjacent = above is not None and entry.start - above.end < 8
        if not (is_one and adjacent):
            count = 0
        count += is_one
        above = entry
        if count > 1:
            entry.keys = [str(count)]


def _further_keys(text: str, entry: ListPiece) -> Iterator[str]:
    """Keys besides the number, as in `1. (smith2024 pages 5-7): …` and `- smith-2024: …`."""
    if entry.form not in ("", "number"):
        return
    if second := _SECOND_KEY.match(text, entry.rest, entry.end):
        key = unescape(second[str(second.lastgroup)])
        if second["round"] or _is_key(key):
            yield from dict.fromkeys([key, key.partition(" pages ")[0]])
