"""From a file's records to its answers. A record is a citation, an event of a stream, or a whole answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from .._model.citation import MAX_COMPARED_CITATIONS, Answer, Citation, SourceIndex
from .._model.inputs import InputError, Place, Problem
from .._records import Record, field_key
from .fields import FieldNames, citations_of, cited_prose, is_header, layout_of, name_in
from .structured import Contents, Search, TextField, is_answer_with_text, listed_source, may_have_nested_quotes
from .style import Style

if TYPE_CHECKING:
    from .._model.reference import Reference
    from .providers.streams.log import OpenStream, StreamLog
    from .responses import Responses

Items = Iterator[Answer | Problem]


@dataclass(slots=True)
class _Run:
    """Consecutive citation records of one answer."""

    answer_id: str | None = None
    parent: object = None
    prose: tuple[str, ...] = ()  # that each of them repeats
    beside: Contents | None = None  # the text and the other records around them, if there are any
    uncited_prose: tuple[str, ...] = ()  # the text around them, if it cites nothing
    place: Place | None = None
    citations: list[Citation] = field(default_factory=list)
    references: "list[Reference]" = field(default_factory=list)
    records: int = 0
    whole: bool = True


@dataclass
class Grouper:
    """Gathers consecutive records into answers, and hands on a slice whenever they are too many to hold."""

    sources: SourceIndex
    trust_embedded: bool
    reads_references: bool
    style: Style | None
    _run: _Run = field(default_factory=_Run)
    _blocks: list[Record] = field(default_factory=list)
    _streams: "StreamLog | None" = None

    @property
    def containers(self) -> tuple[str, ...]:
        return ("citations", "references") if self.reads_references else ("citations",)

    @cached_property
    def responses(self) -> "Responses":
        from .responses import Responses  # late: plain records need none of its patterns

        return Responses(self.sources, self.trust_embedded, self.style)

    def is_header(self, names: list[str]) -> bool:
        return is_header(names) or (self.reads_references and _describes_works(names))

    def holds_no_records(self, fields: dict[str, object]) -> bool:
        """Whether an object's list of `citations` is something other than citation records."""
        if not self._streams and _holds_only_its_list(fields):
            return fields["citations"] == []
        from .providers.streams.log import is_event
        from .responses import is_response, lists_only_urls

        if fields.get("citations") == [] or (self._streams and self._streams.awaits_sources(fields)):
            return True
        return is_event(fields) or is_response(fields) or lists_only_urls(fields)

    def answers(self, records: Iterable[Record | Problem]) -> Items:
        held: Problem | None = None  # a broken line of a stream: the place where it was cut off, if nothing follows
        for record in records:
            if held:
                yield held
                held = None
            if isinstance(record, Record):
                try:
                    yield from self._add(record)
                except InputError as error:
                    yield Problem(error.message, record.place)
            elif self._streams:
                held = record
            else:
                yield record
        if held and self._streams and not self._streams.break_off():
            yield held
        yield from self._end_streams(unfinished_too=True)
        yield from self._end_run()

    def _add(self, record: Record) -> Iterable[Answer | Problem]:
        layout = layout_of(tuple(record.fields))
        is_work = self.reads_references and _describes_works(record.fields)
        if layout.may_be_response and not is_work and (items := self._add_whole(record, layout)) is not None:
            return items
        try:
            if self.reads_references:
                from .works import citations_and_reference  # late, since most runs do without it

                citations, reference = citations_and_reference(record, layout)
            else:
                citations, reference = citations_of(record, layout), None
        except InputError:
            has_source_object = any(isinstance(record.fields[key], dict) for key in layout.url_or_id)
            if (has_source_object or is_answer_with_text(record.fields)) and (read := self.responses.answers(record)):
                return [*self._end_run(), *read]
            raise
        return self._add_citations(record, layout, citations, reference)

    def _add_whole(self, record: Record, layout: FieldNames) -> list[Answer | Problem] | None:
        """None unless the record is an event, a content block or a whole answer."""
        from .providers.streams.log import StreamLog
        from .responses import is_content_block, is_response

        if self._streams is None:
            self._streams = StreamLog()
        if (over := self._streams.add(record)) is not None:
            return [*self._end_run(), *self._read_streams(over)]
        if is_content_block(record.fields) and not is_response(record.fields):
            is_next_block = self._blocks and record.parent is self._blocks[0].parent
            ended = [] if is_next_block else [*self._end_streams(), *self._end_run()]
            self._blocks.append(record)
            return ended
        is_citation = layout.names_source and not is_response(record.fields) and not is_answer_with_text(record.fields)
        read = None if is_citation else self.responses.answers(record)
        return None if read is None else [*self._end_streams(), *self._end_run(), *read]

    def _add_citations(
        self, record: Record, layout: FieldNames, citations: list[Citation], reference: "Reference | None"
    ) -> list[Answer | Problem]:
        items: list[Answer | Problem] = self._end_streams() if self._streams else []
        run, answer_id = self._run, _answer_id(record, layout)
        prose = cited_prose(record, layout) if layout.prose else ()
        if run.place is None or answer_id != run.answer_id or record.parent is not run.parent or prose != run.prose:
            items += self._end_run()
            run = self._run = self._start_run(record, answer_id, prose)
        elif len(run.citations) >= MAX_COMPARED_CITATIONS and _may_cut(run, citations):
            run.whole = False
            items += self._end_run()
            run = self._run = replace(run, place=record.place, citations=[], references=[])
        run.records += 1
        if run.beside is not None and citations:
            run.beside.sources.insert(run.records - 1, listed_source(record, citations, run.records))
        else:
            run.citations += citations
        if reference:
            run.references.append(reference)
        if citations and may_have_nested_quotes(record.fields):
            nested = Search(record).nested(Citation(citations[0].url, citations[0].source_id))
            if nested:
                run.citations += (replace(each, claim=each.claim or citations[0].claim) for each in nested.citations())
                items += nested.problems
        return items

    def _start_run(self, record: Record, answer_id: str | None, prose: tuple[str, ...]) -> _Run:
        run = _Run(answer_id, record.parent, prose, place=record.place)
        beside = Contents([TextField(text) for text in prose])
        if record.parent and not _holds_only_its_list(record.parent):
            from .responses import is_response

            parent = Record(record.parent, Place(record.place.file, record.parent_line or record.place.line))
            held = (key for key, value in parent.fields.items() if isinstance(value, list))
            container = next(name for name in map(field_key, held) if name in self.containers)
            beside += Search(parent, is_response).beside((container,))
            run.place = parent.place if beside.cites_something else record.place
        run.beside = beside if beside.cites_something else None
        run.uncited_prose = () if run.beside else tuple(each.text for each in beside.texts)
        return run

    def _end_run(self) -> list[Answer | Problem]:
        run, self._run = self._run, _Run()
        blocks, self._blocks = self._blocks, []
        if blocks:
            return self.responses.of_blocks(blocks)
        if run.place is None:
            return []
        citations, references = tuple(run.citations), tuple(run.references)
        if run.beside is None:
            prose = run.uncited_prose
            return [Answer(citations, run.answer_id, run.place, whole=run.whole, references=references, prose=prose)]
        first, *others = self.responses.of_contents(run.beside, run.place, run.answer_id)
        if isinstance(first, Answer):
            first = replace(first, citations=first.citations + citations, references=references)
        return [first, *others]

    def _end_streams(self, *, unfinished_too: bool = False) -> list[Answer | Problem]:
        return self._read_streams(self._streams.drain(unfinished_too=unfinished_too) if self._streams else [])

    def _read_streams(self, streams: list["OpenStream"]) -> list[Answer | Problem]:
        items: list[Answer | Problem] = []
        for stream in streams:
            try:
                items += self.responses.of_stream(stream)
            except InputError as error:
                items.append(Problem(error.message, stream.first.place))
        return items


def _describes_works(names: Iterable[str]) -> bool:
    from .._records.works import describes_works

    return describes_works(list(map(field_key, names)))


def _holds_only_its_list(fields: dict[str, object]) -> bool:
    """The usual object around records, which needs no search."""
    layout = layout_of(tuple(fields))
    return "citations" in fields and len(fields) == 1 + len(layout.id) + len(layout.answer_id)


def _may_cut(run: _Run, following: list[Citation]) -> bool:
    """Not between records that a text beside them may cite, nor between the sources of one claim."""
    claim = following[0].claim if following else None
    return run.beside is None and (claim is None or claim != run.citations[-1].claim)


def _answer_id(record: Record, layout: FieldNames) -> str | None:
    """The record's own, or that of the object which holds its list."""
    own = name_in(record.fields, layout.answer_id) if layout.answer_id else None
    if own is not None or not record.parent:
        return own
    outer = layout_of(tuple(record.parent))
    return name_in(record.parent, outer.answer_id + outer.id)
