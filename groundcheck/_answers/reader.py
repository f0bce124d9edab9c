"""From an input of any format to its answers."""

from collections.abc import Iterable, Iterator

from .._model.citation import MAX_COMPARED_CITATIONS, Answer, Citation, SourceIndex
from .._model.inputs import Input, InputError, Place, Problem
from .._records import Record, open_text, records_in
from .fields import citations_of, is_header, layout_of, name_in

ANSWER_SUFFIXES = (".md", ".markdown", ".txt", ".json", ".jsonl", ".ndjson", ".csv", ".tsv")


def read_answers(source: Input, sources: SourceIndex, *, trust_embedded: bool) -> Iterator[Answer | Problem]:
    """At least one item, in the input's order. An input that cannot be read at all raises `InputError`."""
    with open_text(source) as file:
        records = records_in(file, containers=("citations",), is_header=is_header, needs="a url or source_id column")
        empty = True
        for item in _answers(records):
            empty = False
            yield item
        if empty:
            yield Answer((), place=Place(file.name))


class _Run:
    """Consecutive records of one answer, handed on in slices once they are too many to hold."""

    def __init__(self, answer_id: str | None = None, parent: object = None) -> None:
        self.answer_id = answer_id
        self.parent = parent
        self.citations: list[Citation] = []
        self.whole = True

    def take(self) -> Iterator[Answer]:
        if self.citations:
            citations, self.citations = tuple(self.citations), []
            yield Answer(citations, self.answer_id, citations[0].place, whole=self.whole)


def _answers(records: Iterable[Record | Problem]) -> Iterator[Answer | Problem]:
    run = _Run()
    for record in records:
        if isinstance(record, Problem):
            yield record
            continue
        layout = layout_of(tuple(record.fields))
        try:
            citations = citations_of(record, layout)
            answer_id = name_in(record.fields, layout.answer_id)
        except InputError as error:
            yield Problem(error.message, record.place)
            continue
        if answer_id != run.answer_id or record.parent is not run.parent:
            yield from run.take()
            run = _Run(answer_id, record.parent)
        if len(run.citations) >= MAX_COMPARED_CITATIONS:
            run.whole = False
            yield from run.take()
        run.citations += citations
    yield from run.take()
