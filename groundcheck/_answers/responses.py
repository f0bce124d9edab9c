"""Records that are a whole answer, or one content block of it, as against citation records."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from .._model.citation import Answer, SourceIndex
from .._model.inputs import Place, Problem
from .._records import Record
from .fenced import fenced_records, may_hold_citations
from .fields import layout_of, name_in
from .providers import chat, exa
from .providers.answer import CiteResolver
from .providers.blocks import is_block, read_blocks
from .providers.reply import JsonValue, ProviderText
from .providers.shapes import FIELDS_READ, recognise
from .providers.streams.log import OpenStream
from .providers.structured_output import json_in, unpacked, write_contents
from .report.annotations import Annotation
from .report.cited import Grammar
from .report.reader import read_report
from .structured import Contents, Search, has_a_quote, is_answer_with_text, lists_quotes
from .style import Style

Read = list[Answer | Problem]
ReportReader = Callable[[Sequence[Annotation]], Answer]  # reads a text, given what its markers may lead to


def is_content_block(fields: dict[str, object]) -> bool:
    return is_block(JsonValue(fields)) and not layout_of(tuple(fields)).names_source


def is_response(fields: dict[str, object]) -> bool:
    return recognise(JsonValue(fields)) is not None


def lists_only_urls(fields: dict[str, object]) -> bool:
    """Whether an object is an answer's text with at most a list of URLs, as Perplexity gives."""
    return is_answer_with_text(fields) and all(citation.text for citation in JsonValue(fields)["citations"])


@dataclass(frozen=True, slots=True)
class Responses:
    sources: SourceIndex
    trust_embedded: bool
    style: Style | None

    def answers(self, record: Record) -> Read | None:
        """One for each choice or candidate. None unless the record is a response, or holds an answer."""
        outer = JsonValue(record.fields)
        adapter, response = recognise(outer) or (None, outer)
        names = (outer["answer_id"], outer["custom_id"], outer["id"], response["id"], response["response_id"])
        given = next((name.value for name in names if name.text or name.number is not None), None)
        answer_id = name_in({"id": given}, ("id",))
        if adapter is None:
            return self._of_any_shape(record, answer_id)
        read = [item for reply in adapter(response) for item in self._of_reply(reply, record.place, answer_id)]
        read_too = ["answer"] if adapter is exa.read_answer else []
        read_too += [] if lists_quotes(record.fields) else ["citations"]
        beside = Search(record, is_response).beside((*FIELDS_READ, *read_too))
        for message in (choice["message"].value for choice in response["choices"]):
            if isinstance(message, dict) and lists_quotes(message):
                beside += _contents_of(message["citations"], record.place)
        if beside.cites_something:
            read += filter(has_a_quote, self.of_contents(beside, record.place, answer_id))
        return read

    def of_stream(self, stream: OpenStream) -> Read:
        record = stream.record
        read = (self.answers(record) if record else None) or []
        if not stream.is_cut_off:
            return read
        cause = "the stream breaks off before its end"
        read = read or [Answer((), place=stream.first.place)]
        return [replace(item, unread=cause) if isinstance(item, Answer) else item for item in read]

    def of_blocks(self, blocks: list[Record]) -> Read:
        reply = read_blocks((JsonValue(block.fields) for block in blocks), ProviderText())
        return self._of_reply(reply, blocks[0].place, None)

    def of_contents(self, contents: Contents, place: Place, answer_id: str | None) -> Read:
        reply = ProviderText()
        write_contents(reply, contents)
        return self._read(reply, contents, place, answer_id)

    def of_report(self, read: ReportReader, fenced: Contents, answer_id: str | None) -> Read:
        """A report whose fences hold records."""
        reply = ProviderText()
        write_contents(reply, fenced)
        return self._with_records(read, reply, fenced, answer_id)

    def _of_any_shape(self, record: Record, answer_id: str | None) -> Read | None:
        reply, node = ProviderText(), JsonValue(record.fields)
        is_listed = lists_only_urls(record.fields)
        contents = Search(record, is_response).contents(without=("citations",) if is_listed else ())
        is_answer = is_answer_with_text(record.fields) or node["citations"].value == []
        if not is_answer and not replace(contents, problems=[]).cites_something:
            return None
        if is_listed:
            chat.cite_listed(reply, node, JsonValue(None))
        write_contents(reply, contents)
        return self._read(reply, contents, record.place, answer_id)

    def _of_reply(self, reply: ProviderText, place: Place, answer_id: str | None) -> Read:
        value, starts_as_json = json_in("".join(reply.parts))
        contents = Contents()
        if value is not None:
            contents = _contents_of(value, place)
            reply = unpacked(reply, contents)
        inputs = [JsonValue(each).parsed().value for each in reply.tool_inputs if each]
        if any(isinstance(each, str) and may_hold_citations(each) for each in inputs):
            contents.unread = "the input of a tool call is JSON that is broken or cut off"
        for answer in (each for each in inputs if _is_an_answer(each)):
            held = _contents_of(answer, place)
            write_contents(reply, held)
            contents += held
        if starts_as_json and value is None:
            contents.unread = "its text is JSON that is broken or cut off"
        return self._read(reply, contents, place, answer_id)

    def _read(self, reply: ProviderText, contents: Contents, place: Place, answer_id: str | None) -> Read:
        text = "".join(reply.parts)
        fenced = fenced_records(text, place)
        write_contents(reply, fenced)
        contents += fenced
        read = partial(read_report, text, place, self.sources, answer_id, grammar=Grammar(style=self.style))
        return self._with_records(read, reply, contents, answer_id)

    def _with_records(self, read: ReportReader, reply: ProviderText, contents: Contents, answer_id: str | None) -> Read:
        """The answer with the citations of its records, then the answers that lay inside it."""
        resolver = CiteResolver(self.sources, answer_id, self.trust_embedded)
        answer = resolver.finished(read(resolver.annotations(reply)))
        if not contents:
            return [answer]
        citations = sorted((*answer.citations, *contents.citations()), key=lambda each: each.place.line or 0)
        inner = [item for record in contents.answers for item in self.answers(record) or ()]
        answer = replace(answer, citations=tuple(citations), unread=contents.unread)
        is_only_a_holder = inner and not (citations or answer.uncited_quotations or answer.unread)
        return [*([] if is_only_a_holder else [answer]), *inner, *contents.problems]


def _is_an_answer(tool_input: object) -> bool:
    if not isinstance(tool_input, dict):
        return False
    return is_answer_with_text(tool_input) or may_hold_citations(json.dumps(tool_input, ensure_ascii=False))


def _contents_of(value: object, place: Place) -> Contents:
    return Search(Record(value if isinstance(value, dict) else {"citations": value}, place), is_response).contents()
