"""Which provider a JSON object comes from."""

from collections.abc import Callable, Iterator

from . import bedrock, chat, cohere, exa, gemini, openai, perplexity
from .blocks import is_block, read_blocks
from .reply import JsonValue, ProviderText

Adapter = Callable[[JsonValue], Iterator[ProviderText]]

WRAPPERS = ("response", "result", "body", "message", "data", "kwargs")  # of batch results, logs and LangChain
_DEEPEST_WRAPPING = 3


def _output_items(response: JsonValue) -> Iterator[ProviderText]:
    """The Responses API of OpenAI, xAI and Perplexity, Gemini's Interactions API, and Mistral's conversations."""
    reply = ProviderText()
    from_gemini = not response["output"].is_list
    for item in response["output"] or response["steps"] or response["outputs"]:
        reply.retrieved += openai.found_files(item)
        kind, content = item["type"].text, item["content"]
        if kind == "function_call":
            reply.tool_inputs.append(item["arguments"].value)
        elif kind == "message.output":  # its chunks are pieces of one text
            reply.end_paragraph()
            read_blocks(content if content.is_list else [content], reply)
        elif kind in ("message", "model_output", "text") and item["role"].text in ("", "assistant", "model"):
            for block in content if content.is_list else [content or item]:
                reply.end_paragraph()
                read_blocks([block], reply, from_gemini=from_gemini)
    if not reply.cites:
        chat.cite_listed(reply, response, JsonValue(None))
    perplexity.offer_results(reply, response["output"])
    yield reply


def _message(message: JsonValue) -> Iterator[ProviderText]:
    """Anthropic's message, a chat completion's, or LangChain's."""
    metadata = message["response_metadata"]
    from_gemini = metadata["model_provider"].text.startswith("google")
    reply = chat.read_content(message["content_blocks"] or message["content"], from_gemini=from_gemini)
    if not reply.cites:
        extra = message["additional_kwargs"] or message
        gemini.cite_grounding(reply, metadata["grounding_metadata"])
        chat.cite_context(reply, extra["context"], JsonValue(None))
        chat.cite_listed(reply, extra, extra["annotations"])
    reply.tool_inputs += ((call["args"] or call["function"]["arguments"]).value for call in message["tool_calls"])
    yield reply


def _is_output_item(item: JsonValue) -> bool:
    return item["type"].text in ("message", "model_output", "message.output") or is_block(item)


def _is_message(node: JsonValue) -> bool:
    is_assistant = node["role"].text == "assistant" or node["type"].text in ("ai", "AIMessageChunk")
    return (
        node["content_blocks"].is_list
        or (is_assistant and node["content"].value is not None)
        or (node["content"].is_list and any(block["type"].text == "text" for block in node["content"]))
    )


# A test of the response's shape, and the adapter for it. The first that fits is used.
_SHAPES: tuple[tuple[Callable[[JsonValue], object], Adapter], ...] = (
    (lambda node: any(c["message"] or c["delta"] or c["finish_reason"] for c in node["choices"]), chat.read_choices),
    (lambda node: any(c["content"] or c["finish_reason"] for c in node["candidates"]), gemini.read_candidates),
    (lambda node: any(output["message"]["role"] for output in node["outputs"]), chat.read_outputs),
    (lambda node: node["output"]["message"], bedrock.read_converse),
    (lambda node: node["output"]["text"] and node["citations"].is_list, bedrock.read_knowledge_base),
    (lambda node: node["object"].text in ("response", "interaction", "conversation.response"), _output_items),
    (lambda node: any(map(_is_output_item, node["output"] or node["steps"] or node["outputs"])), _output_items),
    (lambda node: any(citation["sources"] for citation in node["message"]["citations"]), cohere.read_message),
    (lambda node: node["generation_id"] and node["text"], cohere.read_version_1),
    (_is_message, _message),
    (exa.is_answer, exa.read_answer),
)
# What the adapters read, or what repeats it. A response's other fields are searched for records.
FIELDS_READ = (
    *("choices", "candidates", "output", "outputs", "output_text", "steps", "content", "content_blocks", "text"),
    *("parsed", "additional_kwargs", "response_metadata", "tool_calls", "chat_history", *WRAPPERS),
)


def recognise(node: JsonValue, depth: int = _DEEPEST_WRAPPING) -> tuple[Adapter, JsonValue] | None:
    """The adapter, and the response without what a log has wrapped around it."""
    if not isinstance(node.value, dict):
        return None
    for fits, adapter in _SHAPES:
        if fits(node):
            return adapter, node
    inner = (recognise(node[name], depth - 1) for name in WRAPPERS if depth)
    return next(filter(None, inner), None)
