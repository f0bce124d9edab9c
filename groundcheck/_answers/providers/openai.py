"""OpenAI's annotations, which xAI and OpenRouter share. They hold no source text; offsets are in the answer."""

from collections.abc import Iterator

from .reply import Node, Origin


def origin_of(annotation: Node) -> Origin:
    name = annotation["url"] or annotation["file_id"] or annotation["document_uri"] or annotation["source"]
    return Origin(name=name.text, title=(annotation["title"] or annotation["filename"] or annotation["file_name"]).text)


def found_files(item: Node) -> Iterator[Origin]:
    if item["type"].text == "file_search_call":
        for result in item["results"]:
            yield Origin(name=result["file_id"].text, title=result["filename"].text, text=result["text"].text)
