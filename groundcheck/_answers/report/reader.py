"""A report's citations, in the order of its text."""

from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from ..._model.citation import MAX_COMPARED_SOURCES, Answer, Citation, SourceIndex, Tie
from ..._model.inputs import InputError, Place
from ..._model.statuses import LinkStatus
from ..._model.urls import page_url
from .blocks import read_layout
from .cited import find_cited
from .keys import Definition, Keys
from .mentions import Mention, Mentions
from .prose import Prose, Quotation
from .ties import Ties


@dataclass(frozen=True, slots=True)
class Annotation:
    """A citation that a provider gives beside the text."""

    target: Citation
    excerpts: tuple[Citation, ...] = ()  # the target again, with each piece of source text that is cited
    start: int | None = None
    end: int | None = None
    number: int | None = None  # the `[n]` that stands for it in the text


def read_report(
    text: str,
    place: Place,
    sources: SourceIndex,
    answer_id: str | None = None,
    annotations: Sequence[Annotation] = (),
    *,
    indented_code: bool = True,
) -> Answer:
    """Where `place` has a line, the text is a string in a JSON record, and every citation gets that place."""
    try:
        layout = read_layout(text, indented_code=indented_code)
    except InputError as error:
        raise InputError(error.message, Place(place.file, place.line or error.place.line)) from None

    def place_of(offset: int) -> Place:
        line = bisect_right(layout.line_starts, offset)
        return place if place.line else Place(place.file, line, offset - layout.line_starts[line - 1] + 1)

    keys = Keys(sources, answer_id)
    notes = [(note, _as_mention(note, text, keys)) for note in annotations]
    cited = find_cited(layout, keys)
    excerpts = list(_merge(notes, Mentions(cited.mentions)))
    mentions = Mentions([*cited.mentions, *(mention for _, mention in notes if mention.targets)])
    quotations = list(Ties(Prose(layout.text, cited, mentions), layout.blocks, cited.entries).quotations())
    _tie_unplaced(quotations, mentions, len(text))
    placed, uncited = _citations(quotations, mentions, layout.text, place_of)
    placed += ((offset, replace(excerpt, place=place)) for offset, excerpt in excerpts)
    placed.sort(key=lambda pair: pair[0])
    return Answer(tuple(citation for _, citation in placed), answer_id, place, uncited)


def _as_mention(note: Annotation, text: str, keys: Keys) -> Mention:
    end = len(text) + 1  # outside every paragraph
    if note.end is not None and 0 < note.end <= len(text):
        end = note.end
        while end > 1 and text[end - 1].isspace():
            end -= 1
    mention = Mention(end, end, (note.target,))
    if note.number is not None:
        # Below the text, so that a list which the model wrote out itself comes first.
        keys.define(str(note.number), Definition(len(text), note.target, mention))
    return mention


def _merge(notes: list[tuple[Annotation, Mention]], written: Mentions) -> Iterator[tuple[int, Citation]]:
    """Drops the annotations that repeat a link of the text, and yields the excerpts with their offsets."""
    everywhere = {_page(target) for mention in written.all for target in mention.targets} if notes else set()
    for note, mention in notes:
        if note.number is None or mention.silent:
            yield from ((mention.start, excerpt) for excerpt in note.excerpts)
            mention.silent = mention.silent or bool(note.excerpts)
        pages = everywhere
        if note.end and note.start is not None:
            index = written.index(note.end)
            near = written.all[max(0, index - MAX_COMPARED_SOURCES) : index]
            pages = {_page(target) for link in near if link.end > note.start for target in link.targets}
        elif note.end:
            continue
        if note.target.url and _page(note.target) in pages:
            mention.targets = ()


def _tie_unplaced(quotations: list[Quotation], mentions: Mentions, length: int) -> None:
    """Where no citation has a place in the text, the provider gives them all for the whole of it."""
    if mentions.index(length + 1) == 0:
        for quotation in quotations:
            quotation.loose = mentions.all[:MAX_COMPARED_SOURCES]


def _page(target: Citation) -> str | None:
    return target.url and (page_url(target.url) or target.url)


def _citations(
    quotations: list[Quotation], mentions: Mentions, text: str, place_of: Callable[[int], Place]
) -> tuple[list[tuple[int, Citation]], int]:
    """Each citation with its offset, and how many quotations have none."""
    placed: list[tuple[int, Citation]] = []
    reported: set[tuple[Mention, int]] = set()
    uncited = 0
    for number, quotation in enumerate(quotations):
        rivals = _rivals(quotation.direct or quotation.loose)
        uncited += not rivals
        written = text[quotation.start : quotation.end]
        start = quotation.end - len(written.lstrip())
        place, tie = place_of(start), Tie.DIRECT if quotation.direct else Tie.LOOSE
        for mention, index in rivals:
            own = None if mention.silent or (mention, index) in reported else place_of(mention.start)
            reported.add((mention, index))
            target = mention.targets[index]
            cited = replace(target, quote=quotation.text, place=place, tie=tie, quotation=number, marker_place=own)
            placed.append((start, cited))
    for mention in mentions.all:
        for index, target in enumerate(() if mention.silent else mention.targets):
            if (mention, index) not in reported:
                placed.append((mention.start, replace(target, place=place_of(mention.start))))
    return placed, uncited


def _rivals(mentions: list[Mention]) -> list[tuple[Mention, int]]:
    """One for each source. An orphan takes the quotation only where there is nothing else."""
    by_source: dict[object, tuple[Mention, int]] = {}
    for mention in mentions:
        for index, target in enumerate(mention.targets):
            by_source.setdefault(target.dangling or _page(target) or target.source_id, (mention, index))
        if len(by_source) > MAX_COMPARED_SOURCES:
            break
    if len(by_source) > 1:
        by_source.pop(LinkStatus.ORPHANED, None)
    return list(by_source.values())
