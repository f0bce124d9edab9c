"""Reads HTML as a person sees it: the title and the whole body."""

import re

from selectolax.lexbor import LexborDocumentOptions, LexborHTMLParser, LexborNode

from .._model import rules
from .._model.document import Document
from .._model.writing import compose
from .footnotes import is_linked_note, is_number_link
from .formulas import FORMULA_SELECTOR, holds_only_a_formula, mark_formula, mark_script_formula
from .html_spans import html_spans
from .marks import BLOCK, LINE, Marker, Role, without_marks
from .nesting import refuse_deep_nesting
from .scripts import mark_script

_BLOCKS = """address article aside blockquote caption center dd details dialog dir div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hgroup hr legend li main menu nav ol optgroup option p search section select
    summary table textarea ul text"""
_NOT_TEXT = "style template iframe noembed noframes datalist title desc metadata rp"
_KIND_OF_TAG = {
    **dict.fromkeys(_BLOCKS.split(), "block"),
    **dict.fromkeys(_NOT_TEXT.split(), "not_text"),
    **dict.fromkeys(("td", "th"), "cell"),
    **dict.fromkeys(("pre", "listing", "xmp", "plaintext"), "pre"),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), "code"),
    **dict.fromkeys(("del", "s", "strike"), "struck"),
    **dict.fromkeys(("rt", "noscript"), "optional"),
    **{tag: tag for tag in ("br", "button", "math", "script", "sub", "sup")},
}
_OPTIONAL_TAGS = {"rt": rules.RUBY, "noscript": rules.NOSCRIPT}
_OPTIONAL_CLASSES = {
    **dict.fromkeys(("headerlink", "mw-editsection", "pilcrow", "anchorjs-link", "hash-link"), rules.PERMALINK),
    **dict.fromkeys(
        (
            *("sr-only", "visually-hidden", "visuallyhidden", "screen-reader-text", "screen-reader-only"),
            *("show-for-sr", "usa-sr-only", "element-invisible", "u-visually-hidden", "govuk-visually-hidden"),
        ),
        rules.SCREEN_READER,
    ),
}
_BY_ATTRIBUTE = (
    ':is([hidden],[style*="none" i],[style*="hidden" i],a[href*="#"],a[role="doc-noteref"],'
    f"[class]:is({','.join('.' + name for name in _OPTIONAL_CLASSES)}))"
)
_HIDING_STYLE = re.compile(r"(?:^|;)\s*(?:display\s*:\s*none|visibility\s*:\s*hidden)\b", re.IGNORECASE)
_PERMALINK_SIGNS = frozenset("¶#§🔗⚓")


def read_html(html: bytes) -> Document:
    refuse_deep_nesting(html)
    tree = LexborHTMLParser(without_marks(html), options=LexborDocumentOptions.WO_EVENTS)
    title_node = tree.css_first("title:not(svg title)") if b"<title" in html or b"<TITLE" in html else None
    title = compose(" ".join(title_node.text().split())) if title_node else ""
    root = tree.root
    if root is None:
        return Document("html")
    marker = Marker()
    _mark(root, marker, has_formula_wrappers=any(sign in html for sign in (b"katex", b"MathJax", b"mjx-")))
    if title and root.first_child:
        root.first_child.insert_before(title + BLOCK)
    marked = marker.read(root)
    return Document("html", marked.text, title, html_spans(marked), marked.seams)


def _mark(root: LexborNode, marker: Marker, *, has_formula_wrappers: bool) -> None:
    """Each step reads the text of its elements before later steps put marks inside them."""
    if has_formula_wrappers:
        for node in reversed(root.css(FORMULA_SELECTOR)):
            mark_formula(node, marker)
    nodes: dict[str, list[LexborNode]] = {kind: [] for kind in _KIND_OF_TAG.values()}
    by_tag: dict[str | None, list[LexborNode]] = {tag: nodes[kind] for tag, kind in _KIND_OF_TAG.items()}
    for node in root.traverse():
        if (same_kind := by_tag.get(node.tag)) is not None:
            same_kind.append(node)
    for node in nodes["script"]:
        mark_script_formula(node, marker)
    for node in (*nodes["script"], *nodes["not_text"]):
        node.decompose(recursive=False)
    _mark_inline(root, nodes, marker)
    _mark_layout(nodes, marker)


def _mark_inline(root: LexborNode, nodes: dict[str, list[LexborNode]], marker: Marker) -> None:
    roles = [(node, role) for node in root.css(_BY_ATTRIBUTE) if (role := _role_by_attribute(node))]
    roles += [(node, (Role.HIDDEN, None)) for node in nodes["struck"]]
    roles += [(node, (Role.OPTIONAL, _OPTIONAL_TAGS[node.tag or ""])) for node in nodes["optional"]]
    roles += [(node, (Role.CODE, None)) for node in nodes["code"] if _may_look_like_markup(node.text())]
    exponents = []
    for node in nodes["sup"]:
        if is_linked_note(node):
            roles.append((node, (Role.NOTE, None)))
        else:
            exponents.append(node)
    for node, role_and_value in roles:
        marker.wrap(node, *role_and_value)
    for node in exponents:
        mark_script(node, marker, Role.SUPERSCRIPT)
    for node in nodes["sub"]:
        mark_script(node, marker, Role.SUBSCRIPT)
    for node in reversed(nodes["math"]):
        mark_formula(node, marker)


def _mark_layout(nodes: dict[str, list[LexborNode]], marker: Marker) -> None:
    for node in (*nodes["block"], *nodes["pre"]):
        node.insert_before(BLOCK)
        node.insert_after(BLOCK)
    for node in nodes["cell"]:
        node.insert_before(BLOCK)  # only another cell or the table's end can follow it
    for node in nodes["br"]:
        node.insert_before(LINE)
    for node in nodes["button"]:
        node.insert_before(" ")
        node.insert_after(" ")
    for node in nodes["pre"]:
        marker.wrap(node, Role.PREFORMATTED)


def _role_by_attribute(node: LexborNode) -> tuple[Role, object] | None:
    attributes = node.attributes
    # `hidden="until-found"` unfolds as <details> does.
    hidden = "hidden" in attributes and (attributes["hidden"] or "").lower() != "until-found"
    if hidden or ("style" in attributes and _HIDING_STYLE.search(attributes["style"] or "")):
        # Pages hide <body> until their scripts have run.
        shown = node.tag in ("html", "body") or holds_only_a_formula(node)
        return None if shown else (Role.HIDDEN, None)
    if "class" in attributes:
        for name in (attributes["class"] or "").split():
            if name in _OPTIONAL_CLASSES:
                return Role.OPTIONAL, _OPTIONAL_CLASSES[name]
    if node.tag != "a":
        return None
    label = node.text().strip()
    if label in _PERMALINK_SIGNS:
        return Role.OPTIONAL, rules.PERMALINK
    if is_number_link(label):
        return Role.NOTE if attributes.get("role") == "doc-noteref" else Role.NUMBER_LINK, None
    return None


def _may_look_like_markup(code: str) -> bool:
    return "[" in code or "$" in code or "\\" in code
