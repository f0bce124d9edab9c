"""What a draft states: each sentence or table row, with the markers that cite a source for it.

A statement with markers is a claim. Headings, reference entries, questions, and sentences that only introduce a
quotation or point to a source state nothing.
"""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby

from ..._model.citation import MAX_COMPARED_SOURCES, Extent
from ..._model.claim_item import ClaimText
from ..._model.draft import Block, Draft, Marker, Sentence
from ..._text.markdown_syntax import cells
from ..._text.patterns import pattern
from .statement_text import StatementWriter

# "Lee told the committee in May:" is an attribution, and what is quoted after it is the gate's to check.
_LONGEST_ATTRIBUTION = 8  # words
_LONGEST_RUN = 50  # sentences that one marker covers, which keeps the work in proportion to the text
_LONGEST_HEAD = 400  # characters of a column's head, which each row repeats
_WORD = pattern(r"[\u3040-\u9fff]{1,2}|[^\W_]+")
_DIGIT = pattern(r"\d")
_INSIDE_WORD = pattern(r"(?<=[A-Za-z\d])[A-Za-z\d]|(?<=\d)[.,]\d|(?<=\d[.,])\d")


def statements(draft: Draft) -> Iterator[ClaimText]:
    """In the order of the text. Those that no citation covers have no markers."""
    writer = StatementWriter(draft)
    backing = _spanning_annotations(writer)
    headers = {block.header for block in draft.blocks if block.header}
    heads = {header: cells(draft.plain, *header) for header in headers}
    starts = [block.start for block in draft.blocks]
    in_prose = (sentence for sentence in draft.sentences if not draft.is_in_entry(sentence.start, sentence.end))
    for index, group in groupby(in_prose, lambda sentence: bisect_right(starts, sentence.start) - 1):
        block, sentences = draft.blocks[index], list(group)
        if block.header:
            yield from filter(_states_something, _in_row(writer, block, heads[block.header], sentences))
        elif not (block.row or block.heading):
            yield from filter(_states_something, _in_paragraph(writer, sentences, backing))


def _spanning_annotations(writer: StatementWriter) -> dict[int, list[Marker]]:
    """By the start of each sentence, the provider's citations whose spans reach into it."""
    sentences = writer.draft.sentences
    backing: dict[int, list[Marker]] = {}
    for marker in writer.draft.markers:
        if marker.targets and marker.covers and writer.has_words(marker.covers):
            first = bisect_right(sentences, marker.covers[0], key=lambda sentence: sentence.end)
            after = bisect_right(sentences, marker.covers[1] - 1, key=lambda sentence: sentence.start)
            for sentence in sentences[max(first, after - _LONGEST_RUN) : after]:
                backing.setdefault(sentence.start, []).append(marker)
    return backing


def _states_something(statement: ClaimText) -> bool:
    own_words = statement.own_words
    words = len(_WORD.findall(own_words))
    if statement.text.endswith(("?", "？")):
        return False
    if _DIGIT.search(own_words):
        return True
    introduces = statement.has_quotation or statement.text.endswith((":", "："))
    return words > (_LONGEST_ATTRIBUTION if introduces else 1)


def _in_paragraph(
    writer: StatementWriter, sentences: Sequence[Sentence], backing: dict[int, list[Marker]]
) -> Iterator[ClaimText]:
    for sentence, markers in zip(sentences, _covering(writer, sentences), strict=True):
        annotations = backing.get(sentence.start, [])
        if markers or not annotations:
            yield writer.statement([(sentence.start, sentence.end)], markers + annotations)
            continue
        # A provider says which words each source backs, and is held to no more.
        spans: dict[Extent, list[Marker]] = {}
        for marker in annotations:
            start, end = _whole_words(writer.draft.visible, marker.covers or (0, 0))
            spans.setdefault((max(start, sentence.start), min(end, sentence.end)), []).append(marker)
        yield from (writer.statement([span], sources) for span, sources in sorted(spans.items()))


def _whole_words(text: str, span: Extent) -> Extent:
    """A provider's span may begin or end inside a word or a number."""
    start, end = span
    while start > 0 and _INSIDE_WORD.match(text, start):
        start -= 1
    while _INSIDE_WORD.match(text, end):
        end += 1
    return start, end


def _covering(writer: StatementWriter, sentences: Sequence[Sentence]) -> list[list[Marker]]:
    """For each sentence of a paragraph, its own markers, or else those that close its run or label it."""
    covering: list[list[Marker]] = [[] for _ in sentences]
    run: list[int] = []  # the sentences that wait for a closing marker
    label: tuple[list[Marker], int] = [], 0
    for index, sentence in enumerate(sentences):
        if index and writer.draft.plain[sentences[index - 1].end : sentence.start].strip():
            run = []  # a bullet that Markdown does not know starts another item
        own = [marker for marker in _citing(sentence) if not writer.has_words(marker.covers)]
        if sentence.label_end:
            label, run = (own[:MAX_COMPARED_SOURCES], sentence.label_end), []
        covering[index] += own or (label[0] if sentence.start < label[1] else [])
        if not covering[index]:
            run.append(index)
            continue
        closing = [each for each in own[-MAX_COMPARED_SOURCES:] if not writer.has_words((each.start, sentence.end))]
        for earlier in run[-_LONGEST_RUN:]:
            covering[earlier] += closing
        run = []
    return covering


def _citing(sentence: Sentence) -> list[Marker]:
    return [marker for marker in sentence.markers if marker.targets]


def _in_row(
    writer: StatementWriter, row: Block, heads: list[Extent], sentences: Sequence[Sentence]
) -> Iterator[ClaimText]:
    """The whole row, each cell after its column's head: `Site: Leith; Staff: 40`."""
    parts: list[Extent | str] = []
    for column, cell in enumerate(cells(writer.draft.plain, row.start, row.end)):
        if not writer.has_words(cell):
            continue
        parts += ["; "] if parts else []
        start, end = heads[column] if column < len(heads) else (0, 0)
        if end - start <= _LONGEST_HEAD and writer.has_words((start, end)):
            parts += [(start, end), ": "]
        parts.append(cell)
    if parts:
        markers = [marker for sentence in sentences for marker in _citing(sentence)]
        yield writer.statement(parts, markers)._replace(span=(sentences[0].start, sentences[-1].end))
