"""From a report's text to its draft and its citations."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import TYPE_CHECKING

from ..._model.citation import MAX_COMPARED_SOURCES, Answer, Citation, Extent, SourceIndex, Tie
from ..._model.draft import Draft, Marker, MarkerKind, Quotation
from ..._model.inputs import Place
from ..._model.origins import Origins
from ..._model.statuses import LinkStatus
from .annotations import Annotation, page_of, place_annotation, repeated_links
from .blocks import read_layout
from .cited import Grammar, find_cited
from .keys import Keys
from .offsets import MarkerIndex
from .sentences import find_sentences
from .ties import Ties

if TYPE_CHECKING:
    from ..._model.claim_item import ClaimText

_USUAL = Grammar()


def read_report(
    text: str,
    place: Place,
    sources: SourceIndex,
    answer_id: str | None = None,
    annotations: Sequence[Annotation] = (),
    *,
    grammar: Grammar = _USUAL,
    origins: Origins | None = None,
) -> Answer:
    """The answer that a text makes. Where `place` has a line, the text is a string in the JSON record there."""
    layout = read_layout(text, place, indented_code=grammar.indented_code)
    keys = Keys(sources, answer_id)
    notes = [(note, place_annotation(note, text, keys)) for note in annotations]
    cited = find_cited(layout, keys, grammar)
    # A numbered annotation is cited only if a marker has used its number.
    excerpts = [(at, each) for note, at in notes for each in note.excerpts if note.number is None or at in keys.used]
    repeated = repeated_links(notes, cited.markers)
    index = MarkerIndex([*cited.markers.all, *(marker for _, marker in notes if marker not in repeated)])
    entries = [] if grammar.entries_are_prose else cited.entries
    ties = Ties(cited._replace(markers=index, entries=entries), keys)
    quotations = list(ties.quotations())
    if any(not ties.disowned.isdisjoint(quotation.markers) for quotation in quotations):
        quotations = list(ties.quotations())  # one took for its source what a later one showed to be the page's words
    quotations = _with_unplaced(quotations, index, len(text))
    # A quotation may have found its source in something that is otherwise no citation.
    sources_of_quotations = (marker for quotation in quotations for marker in quotation.markers)
    markers = MarkerIndex(dict.fromkeys([*index.all, *sources_of_quotations])).all
    markers = [replace(m, kind=MarkerKind.DOUBTFUL, targets=()) if m in ties.disowned else m for m in markers]

    draft = Draft(
        **vars(layout),
        visible=cited.visible,
        markers=tuple(marker for marker in markers if marker.end <= len(text)),
        quotations=tuple(quotations),
        entries=tuple(piece.as_entry() for piece in cited.entries),
        place=place,
        origins=origins,
        find_sentences=find_sentences,
        find_statements=_find_statements,
    )
    placed = _citations(draft, markers, silent=keys.used | {marker for marker, _ in excerpts})
    for marker, excerpt in excerpts:
        placed.append((marker.start, replace(excerpt, place=place, marker_span=_span(marker, draft))))
    placed.sort(key=lambda pair: pair[0])
    uncited = sum(not quotation.markers for quotation in draft.quotations)
    return Answer(tuple(citation for _, citation in placed), answer_id, place, uncited, draft=draft)


def _find_statements(draft: Draft) -> "tuple[ClaimText, ...]":
    from .statements import statements  # late, since a check without claims needs none

    return tuple(statements(draft))


def _span(marker: Marker, draft: Draft) -> Extent | None:
    return (marker.start, marker.end) if marker.end <= len(draft.text) else None


def _with_unplaced(quotations: list[Quotation], markers: MarkerIndex, length: int) -> list[Quotation]:
    """Where no citation has a place in the text, the provider gives them all for the whole of it."""
    if markers.index(length + 1) or not markers.all:
        return quotations
    every = tuple(markers.all[:MAX_COMPARED_SOURCES])
    loose = {Tie.TITLE_OR_EXAMPLE: Tie.LOOSE_TITLE_OR_EXAMPLE}
    return [each._replace(markers=every, tie=loose.get(each.tie, Tie.LOOSE)) for each in quotations]


def _citations(draft: Draft, markers: list[Marker], silent: set[Marker]) -> list[tuple[int, Citation]]:
    """Each citation with its offset: one for each source of each quotation, then one for each target that is left.

    A `silent` marker gets no finding as a link: it is an entry that is cited, or an annotation that has its excerpt.
    """
    placed: list[tuple[int, Citation]] = []
    reported: set[tuple[Marker, int]] = set()
    for number, quotation in enumerate(draft.quotations):
        readings = [quotation.text, *filter(None, [quotation.other_reading])]
        for (marker, index), reading in product(_rivals(quotation.markers), readings):
            is_reported = marker in silent or (marker, index) in reported
            reported.add((marker, index))
            citation = replace(
                marker.targets[index],
                quote=reading,
                place=draft.place_of(quotation.start),
                tie=quotation.tie,
                quotation=number,
                marker_place=None if is_reported else draft.place_of(marker.start),
                marker_span=_span(marker, draft),
                quote_span=(quotation.start, quotation.end),
            )
            placed.append((quotation.start, citation))
    for marker in markers:
        for index, target in enumerate(marker.targets):
            if marker not in silent and (marker, index) not in reported:
                citation = replace(target, place=draft.place_of(marker.start), marker_span=_span(marker, draft))
                placed.append((marker.start, citation))
    return placed


def _rivals(markers: Sequence[Marker]) -> list[tuple[Marker, int]]:
    """The targets that compete for a quotation: one for each source, and an orphan only if there is nothing else."""
    by_source: dict[object, tuple[Marker, int]] = {}
    for marker in markers:
        for index, target in enumerate(marker.targets):
            # An entry without a URL is a source of its own, since a registry may have its text.
            source = target.dangling or page_of(target) or target.source_id
            by_source.setdefault(source if target.entry_start is None else target.entry_start, (marker, index))
        if len(by_source) > MAX_COMPARED_SOURCES:
            break
    if len(by_source) > 1:
        by_source.pop(LinkStatus.ORPHANED, None)
    return list(by_source.values())
