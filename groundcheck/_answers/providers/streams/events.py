"""Streams whose events each name a step, such as `content_block_delta`."""

from abc import abstractmethod
from typing import ClassVar

from ..reply import JsonValue
from .stream import GrowingBlock, Stream, fields_of


class _NamedStream(Stream):
    NAMES: ClassVar[tuple[str, ...]]  # what the names of its events start with
    FIRST: ClassVar[tuple[str, ...]]
    LAST: ClassVar[tuple[str, ...]]

    @classmethod
    def id_of(cls, event: JsonValue) -> str | None:
        return "" if cls._name(event).startswith(cls.NAMES) else None

    @staticmethod
    def _name(event: JsonValue) -> str:
        return (event["type"] or event["event_type"]).text

    def is_followed_by(self, event: JsonValue) -> bool:
        return self._name(event) in self.FIRST or (self.finished and self._name(event) in self.LAST[:1])

    def add(self, event: JsonValue) -> None:
        name = self._name(event)
        self.finished |= name in self.LAST
        self._add(name, event)

    @abstractmethod
    def _add(self, name: str, event: JsonValue) -> None: ...


class AnthropicStream(_NamedStream):
    NAMES = ("message_start", "message_delta", "message_stop", "content_block_")
    FIRST = ("message_start",)
    LAST = ("message_stop",)

    def _add(self, name: str, event: JsonValue) -> None:
        index, delta = event["index"].number, event["delta"]
        if name == "message_start":
            self._fields = fields_of(event["message"])
        elif name == "message_delta":
            self.finished |= bool(delta["stop_reason"])
        elif name == "content_block_start":
            self._blocks[index].fields |= fields_of(event["content_block"])
        elif name == "content_block_delta":
            self._blocks[index].write("text", delta["text"])
            self._blocks[index].write("arguments", delta["partial_json"])
            self._blocks[index].extend("citations", delta["citation"])

    def is_followed_by(self, event: JsonValue) -> bool:
        return self._name(event) in self.FIRST

    def response(self) -> object:
        return self._fields | {"role": "assistant", "content": self._joined()}


class ResponsesStream(_NamedStream):
    """The Responses API of OpenAI, xAI and Perplexity. Its last event repeats the whole response."""

    NAMES = ("response.",)
    FIRST = ("response.created",)
    LAST = ("response.completed", "response.incomplete", "response.failed", "response.done")

    def __init__(self) -> None:
        super().__init__()
        self._items: list[object] = []  # other than messages

    def _add(self, name: str, event: JsonValue) -> None:
        self._fields |= fields_of(event["response"])
        key = (event["output_index"].number or 0, event["content_index"].number or 0)
        if name == "response.output_text.delta":
            self._blocks[key].write("text", event["delta"])
        elif name in ("response.output_text.annotation.added", "response.output_text_annotation.added"):
            self._blocks[key].extend("annotations", event["annotation"])
        elif name == "response.output_text.done":
            self._blocks[key] = GrowingBlock(**self._blocks[key].joined() | {"text": event["text"].value})
        elif name == "response.reasoning.search_results":
            self._items.append({"type": "search_results", "results": event["results"].value})
        elif name == "response.output_item.done" and event["item"]["type"].text == "message":
            for index, part in enumerate(event["item"]["content"]):
                self._blocks[key[0], index] = GrowingBlock(**self._blocks[key[0], index].joined() | fields_of(part))
        elif name == "response.output_item.done":
            self._items.append(event["item"].value)

    def response(self) -> object:
        given = JsonValue(self._fields)["output"]
        has_message = any(item["type"].text == "message" for item in given)
        if self.finished and has_message:
            return self._fields
        items = [*self._items, *(item.value for item in given), {"type": "message", "content": self._joined()}]
        return self._fields | {"object": "response", "output": items}


class InteractionStream(_NamedStream):
    """Gemini's Interactions API. Earlier versions said `content` for `step`."""

    NAMES = ("interaction.", "step.", "content.start", "content.delta", "content.stop")
    FIRST = ("interaction.created", "interaction.start")
    LAST = ("interaction.completed", "interaction.complete")

    def _add(self, name: str, event: JsonValue) -> None:
        self._fields |= fields_of(event["interaction"])
        index, step = event["index"].number, event["step"]
        if step["type"].text not in ("", "model_output"):
            self._blocks[index].fields["type"] = "thinking"
        for piece in (*step["content"], event["content"], event["delta"]):
            if piece["type"].text in ("text", "text_annotation_delta", "text_annotation"):
                self._blocks[index].write("text", piece["text"])
                self._blocks[index].extend("annotations", piece["annotations"])

    def response(self) -> object:
        steps = [block for block in self._joined() if block["type"] == "text"]
        return self._fields | {"object": "interaction"} | ({"steps": steps} if steps else {})


class MistralStream(_NamedStream):
    """Mistral's Conversations API."""

    NAMES = ("conversation.response.", "message.output.delta", "tool.execution.", "agent.handoff.", "function.call.")
    FIRST = ("conversation.response.started",)
    LAST = ("conversation.response.done",)

    def _add(self, name: str, event: JsonValue) -> None:
        if name in self.FIRST:
            self._fields = {"id": event["conversation_id"].value}
        elif name == "message.output.delta":
            self._blocks[event["output_index"].number].extend("content", event["content"])

    def response(self) -> object:
        outputs = [block | {"type": "message.output"} for block in self._joined()]
        return self._fields | {"object": "conversation.response", "outputs": outputs}


class CohereStream(_NamedStream):
    NAMES = ("message-start", "message-end", "content-start", "content-delta", "content-end", "citation-", "tool-")
    FIRST = ("message-start",)
    LAST = ("message-end",)

    def __init__(self) -> None:
        super().__init__()
        self._message = GrowingBlock(role="assistant")

    @staticmethod
    def _name(event: JsonValue) -> str:
        return event["type"].text  # version 1 has `event_type`, and some of the same names

    def _add(self, name: str, event: JsonValue) -> None:
        piece = event["delta"]["message"]
        if name in self.FIRST:
            self._fields = {"id": event["id"].value}
        elif name in ("content-start", "content-delta"):
            self._blocks[event["index"].number or 0].write("text", piece["content"]["text"])
        elif name == "citation-start":
            self._message.extend("citations", piece["citations"])

    def response(self) -> object:
        return self._fields | {"message": self._message.joined() | {"content": self._joined()}}


class CohereVersion1Stream(_NamedStream):
    NAMES = ("stream-", "text-generation", "citation-generation", "search-queries-", "search-results", "tool-calls-")
    FIRST = ("stream-start",)
    LAST = ("stream-end",)

    def _add(self, name: str, event: JsonValue) -> None:
        self._fields |= fields_of(event["response"])
        whole = self._blocks[0]
        whole.extend("citations", event["citations"])
        whole.extend("documents", event["documents"])
        if name == "text-generation":
            whole.write("text", event["text"])

    def response(self) -> object:
        return {"generation_id": "stream"} | self._blocks[0].joined() | self._fields


class ConverseStream(_NamedStream):
    """Bedrock's. An event is an object with one key, which is its name."""

    NAMES = ("messageStart", "messageStop", "contentBlock")
    FIRST = ("messageStart",)
    LAST = ("messageStop",)

    @staticmethod
    def _name(event: JsonValue) -> str:
        return next(iter(event.value)) if isinstance(event.value, dict) and len(event.value) == 1 else ""

    def _add(self, name: str, event: JsonValue) -> None:
        if name == "contentBlockDelta":
            block, delta = self._blocks[event[name]["content_block_index"].number], event[name]["delta"]
            block.write("text", delta["text"])
            block.write("arguments", delta["tool_use"]["input"])
            block.extend("citations", delta["citation"])

    def response(self) -> object:
        blocks = [
            {"tool_use": block}
            if "arguments" in block
            else {"citations_content": {"content": [block], "citations": block["citations"]}}
            for block in self._joined()
        ]
        return {"output": {"message": {"role": "assistant", "content": blocks}}}


class KnowledgeBaseStream(_NamedStream):
    """Bedrock's `RetrieveAndGenerateStream`, which marks neither its start nor its end."""

    FIRST = LAST = ()
    marks_its_end = False

    @classmethod
    def id_of(cls, event: JsonValue) -> str | None:
        name = ConverseStream._name(event)
        is_text = name == "output" and ConverseStream._name(event[name]) == "text"
        citation = event["citation"]["citation"] or event["citation"]
        return "" if is_text or (name == "citation" and "retrieved_references" in citation) else None

    def _add(self, name: str, event: JsonValue) -> None:
        citation = event["citation"]
        self._blocks[0].write("text", event["output"]["text"])
        self._blocks[0].extend("citations", citation if citation["retrieved_references"] else citation["citation"])

    def response(self) -> object:
        whole = self._blocks[0].joined()
        return {"output": {"text": whole["text"]}, "citations": whole["citations"]}
