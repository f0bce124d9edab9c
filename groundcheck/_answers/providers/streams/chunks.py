"""Streams whose events are each a small response: chat completions, Gemini and LangChain."""

from collections import defaultdict

from ..reply import JsonValue
from .stream import GrowingBlock, Stream, fields_of, items_of

_UNFINISHED = ("", "REASON_INVALID", "FINISH_REASON_UNSPECIFIED")  # the last two are the zero of an enum


class _ChoiceStream(Stream):
    """A response with several choices or candidates. It is finished when each has given its reason."""

    def __init__(self) -> None:
        super().__init__()
        self._ended: set[int] = set()

    def _block_of(self, choice: JsonValue, index: int) -> GrowingBlock:
        """The block that a piece of a choice adds to. Notes whether the choice ends with it."""
        block = self._blocks[index]
        if choice["finish_reason"].text not in _UNFINISHED:
            self._ended.add(index)
        self.finished = len(self._ended) == len(self._blocks)
        return block


def _choices(event: JsonValue) -> list[JsonValue]:
    """xAI's SDK calls them outputs, and gives those of tools among them."""
    return [choice for choice in event["choices"] or event["outputs"] if choice["delta"]["role"].text != "ROLE_TOOL"]


class ChatStream(_ChoiceStream):
    """Chat completion chunks: OpenAI, Azure, OpenRouter, Perplexity, Mistral, xAI and Exa."""

    marks_its_end = False  # until a chunk shows that it does

    def __init__(self) -> None:
        super().__init__()
        self._calls: defaultdict[tuple[int, int], GrowingBlock] = defaultdict(GrowingBlock)

    @staticmethod
    def id_of(event: JsonValue) -> str | None:
        has_delta = any(isinstance(choice["delta"].value, dict) for choice in event["choices"] or event["outputs"])
        # Azure opens with a chunk that has no choices, and OpenAI closes with one.
        is_bare = event["choices"].value == [] and not event["message"]
        is_named = event["object"].text.startswith(("chat.completion.", "chat.reasoning"))
        return event["id"].text if has_delta or is_bare or is_named else None

    def is_followed_by(self, event: JsonValue) -> bool:
        if not self.finished or event["object"].text == "chat.completion.done":
            return False
        choices = [choice for choice in _choices(event) if (choice["index"].number or 0) in self._blocks]
        pieces = (choice[holder] for choice in choices for holder in ("delta", "message"))
        return any(piece["content"] or piece["context"] for piece in pieces)

    def add(self, event: JsonValue) -> None:
        self._fields |= fields_of(event)
        for choice in _choices(event):
            index, delta = choice["index"].number or 0, choice["delta"]
            message = self._block_of(choice, index)
            message.fields |= fields_of(choice["message"])  # Perplexity repeats the whole so far
            if delta["context"]:
                message.fields["context"] = delta["context"].value
            message.extend("pieces", delta["content"])
            message.extend("annotations", delta["annotations"])
            message.extend("citations", delta["citations"])
            for call in delta["tool_calls"]:
                self._calls[index, call["index"].number or 0].write("arguments", call["function"]["arguments"])
            # Exa gives no reasons at all, and some logs leave them out.
            self.marks_its_end |= "finish_reason" in choice

    def response(self) -> object:
        messages = {index: message.joined() for index, message in sorted(self._blocks.items())}
        for message in messages.values():
            message["content"] = message.pop("pieces") or message.get("content")
        calls = defaultdict(list)
        for (index, _), call in self._calls.items():
            calls[index].append({"function": call.joined()})
        choices = [{"message": {"tool_calls": calls[index]} | message} for index, message in messages.items()]
        return self._fields | {"choices": choices} if choices else None


class GeminiStream(_ChoiceStream):
    """A whole response has the shape of a chunk, and is a stream of one."""

    _id = ""
    _chunks = 0
    _first: object = None
    _is_grounded = False

    @staticmethod
    def id_of(event: JsonValue) -> str | None:
        names = ("content", "finish_reason", "grounding_metadata")
        is_chunk = any(candidate[name] for candidate in event["candidates"] for name in names)
        return event["response_id"].text if is_chunk else None

    def is_followed_by(self, event: JsonValue) -> bool:
        has_text = any(part["text"] for candidate in event["candidates"] for part in candidate["content"]["parts"])
        # Grounding comes last, so without ids it is a sign of the end too.
        return has_text and (self.finished or (self._is_grounded and not self._id))

    def add(self, event: JsonValue) -> None:
        self._id = event["response_id"].text or self._id
        self._first = self._first or event.value
        self._chunks += 1
        for position, candidate in enumerate(event["candidates"]):
            self._add_pieces(self._block_of(candidate, candidate["index"].number or position), candidate)

    def _add_pieces(self, whole: GrowingBlock, candidate: JsonValue) -> None:
        for part in candidate["content"]["parts"]:
            if part["function_call"]:
                whole.extend("calls", part)
            elif not part["thought"].value:
                whole.write("text", part["text"])
        grounding, recited = candidate["grounding_metadata"], candidate["citation_metadata"]
        # Indices count across the events, each of which has only the chunks that are new.
        whole.extend("grounding_chunks", grounding["grounding_chunks"])
        whole.extend("grounding_supports", grounding["grounding_supports"])
        whole.extend("citations", recited["citations"] or recited["citation_sources"])
        self._is_grounded |= bool(grounding["grounding_supports"])

    @property
    def is_cut_off(self) -> bool:
        return self._chunks > 1 and not self.finished and not self._is_grounded

    def response(self) -> object:
        if self._chunks == 1:
            return self._first
        candidates = []
        for _, block in sorted(self._blocks.items()):
            whole = block.joined()  # in each of its places, only the fields that belong there are read
            parts = [whole, *items_of(JsonValue(whole)["calls"])]
            candidates.append({"content": {"parts": parts}, "grounding_metadata": whole, "citation_metadata": whole})
        return {"response_id": self._id, "candidates": candidates}


class LangChainStream(Stream):
    """`AIMessageChunk`s. Blocks with one `index` are pieces of one block."""

    marks_its_end = False  # not every integration does, and chunks that were added up are still a chunk

    @staticmethod
    def id_of(event: JsonValue) -> str | None:
        return "" if event["type"].text == "AIMessageChunk" else None  # the id may change within a stream

    def is_followed_by(self, event: JsonValue) -> bool:
        return self.finished and bool(event["content"])

    def add(self, event: JsonValue) -> None:
        self._fields.setdefault("id", event["id"].value)
        for name in ("response_metadata", "additional_kwargs"):
            self._fields.setdefault(name, {}).update(fields_of(event[name]))
        for item in map(JsonValue, items_of(event["content"])):
            piece = JsonValue({"type": "text", "text": item.value, "index": "text"}) if item.text else item
            key = str(piece["index"].value if piece["index"] else f"block {len(self._blocks)}")
            grows = ("text", "citations", "annotations")
            start = {name: value for name, value in fields_of(piece).items() if name not in grows}
            block = self._blocks.setdefault(key, GrowingBlock(**start, text=""))
            block.write("text", piece["text"])
            block.extend("citations", piece["citations"])
            block.extend("annotations", piece["annotations"])
        metadata = event["response_metadata"]
        has_reason = bool(metadata["finish_reason"] or metadata["stop_reason"])
        self.finished |= has_reason or event["chunk_position"].text == "last"

    def response(self) -> object:
        return self._fields | {"type": "ai", "content": self._joined()}
