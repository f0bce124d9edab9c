"""NAME.json: the publication as a tree. docs/publishing.md lists the types of node, and the fields of each."""

from collections.abc import Iterable

from markdown_it.common.utils import unescapeAll
from markdown_it.tree import SyntaxTreeNode

from .._model.finding import Finding
from .._model.report import envelope
from .._model.statuses import Outcome
from .._render import wording
from .._text.json_writing import json_text
from .citation_links import evidence_link
from .publication import PUBLICATION_SCHEMA_VERSION, Publication

# Where our name for a type of node is not markdown-it's.
_TYPES = {
    **dict.fromkeys(("bullet_list", "ordered_list"), "list"),
    **dict.fromkeys(("th", "td"), "cell"),
    "list_item": "item",
    "tr": "row",
    "em": "emphasis",
    "s": "strikethrough",
    "code_inline": "code",
    "fence": "code_block",
    "hr": "rule",
    "softbreak": "soft_break",
    "hardbreak": "break",
}


def as_json(publication: Publication) -> str:
    sections = [
        {"id": id, "level": level, "title": title, "blocks": nodes_json(SyntaxTreeNode(tokens).children)}
        for id, level, title, tokens in publication.sections
    ]
    head = envelope("publication", Outcome.PASS) | {"schema_version": PUBLICATION_SCHEMA_VERSION}
    fields = {name: value for name, value in publication._asdict().items() if name != "ways_back"}
    quotes = [_quote(finding, publication) for finding in publication.quotes]
    return json_text(head | fields | {"sections": sections, "quotes": quotes})


def _quote(finding: Finding, publication: Publication) -> dict[str, object]:
    return {
        "citation_id": finding.citation_id,
        "quote": finding.quote,
        "quote_status": finding.quote_status,
        "link_status": finding.link_status,
        "waived": list(wording.waivers(finding)),
        "source": wording.source_of(finding),
        "quote_url": wording.link_target(finding.quote_url),
        "evidence_url": evidence_link(publication.evidence_url, finding),
        "evidence_path": evidence_link(publication.evidence_path, finding),
        "sha256": finding.sha256,
    }


def nodes_json(nodes: Iterable[SyntaxTreeNode]) -> list[dict[str, object]]:
    records = []
    for node in nodes:
        if node.type in ("inline", "thead", "tbody"):
            records += nodes_json(node.children)
        else:
            fields = {"type": _TYPES.get(node.type, node.type), **_fields(node)}
            records.append({name: value for name, value in fields.items() if value is not None})
    return records


def _fields(node: SyntaxTreeNode) -> dict[str, object]:
    fields: dict[str, object] = {}
    match node.type:
        case "text" | "code_inline":
            return {"text": node.content}
        case "fence" | "code_block":
            return {"text": node.content.removesuffix("\n"), "language": unescapeAll(node.info) or None}
        case "image":
            return {"text": node.children[0].content, "url": node.attrs["src"], "title": node.attrs.get("title")}
        case "link" if "citation_id" in node.meta:
            return {"type": "citation", "url": node.attrs["href"], "citation_id": node.meta["citation_id"]}
        case "link":
            fields = {"url": node.attrs["href"], "title": node.attrs.get("title")}
        case "heading":
            fields = {"level": int(node.tag[1])}
        case "bullet_list" | "ordered_list":
            tight = all(block.hidden for item in node.children for block in item.children if block.type == "paragraph")
            fields = {"start": node.attrs.get("start", 1) if node.tag == "ol" else None, "tight": tight}
        case "th" | "td":
            fields = {"align": str(node.attrs.get("style", "")).removeprefix("text-align:") or None}
    return fields | {"children": nodes_json(node.children) or None}
