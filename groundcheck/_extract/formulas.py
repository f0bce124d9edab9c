"""Formulas in HTML: MathML, and the KaTeX and MathJax wrappers that hold one formula several times over."""

from selectolax.lexbor import LexborNode

from .._model import rules
from .._text.patterns import pattern
from .marks import EDGE, LINE, Role, TreeMarks

WRAPPER_CLASSES = frozenset({"katex", "MathJax", "MathJax_CHTML", "MathJax_SVG", "MathJax_Preview"})

_NO_THICKNESS = pattern(r"0(?:\.0*)?[a-z]*")
_NOT_SHOWN = ("annotation", "annotation-xml", "mphantom")
# The children after the base, in order.
_SCRIPTS = {
    "msup": (Role.SUPERSCRIPT,),
    "msub": (Role.SUBSCRIPT,),
    "msubsup": (Role.SUBSCRIPT, Role.SUPERSCRIPT),
}
_LAYOUT_TAGS = frozenset((*_NOT_SHOWN, *_SCRIPTS, "mfrac", "msqrt", "mroot", "mfenced", "mtd"))
_PREFIXED_TAGS = frozenset(f"mml:{tag}" for tag in _LAYOUT_TAGS)


def mark_formula(node: LexborNode, marks: TreeMarks) -> None:
    if _name(node) == "math":
        _mark_mathml(node, marks)
    elif node.css_first("p") is not None:
        return  # a container with a wrapper's class
    elif "MathJax_Preview" in (node.attributes.get("class") or ""):
        node.decompose(recursive=False)  # stands in for the formula until MathJax has run
    elif (math := node.css_first("math")) is not None:
        # The wrapper's other children draw the same formula again, glyph by glyph.
        if (tex := _tex_after(node)) is not None:
            math.attrs["alttext"] = tex
        node.insert_before(math)
        node.decompose(recursive=False)
    elif node.text().strip():
        marks.wrap(node, Role.FORMULA, _tex_after(node))


def mark_script_formula(script: LexborNode, marks: TreeMarks) -> None:
    """TeX that MathJax has not drawn yet is the only text that its formula has."""
    if _is_tex_script(script):
        tex = script.text()
        script.insert_before(marks.wrapped(tex, Role.FORMULA, tex))


def holds_only_a_formula(node: LexborNode) -> bool:
    child: LexborNode | None = node
    for _ in range(3):
        if child is None or child.tag == "math":
            break
        shown = [each for each in child.iter(include_text=True, skip_empty=True) if each.tag != "img"]
        child = shown[0] if len(shown) == 1 else None
    return child is not None and child.tag == "math"


def _mark_mathml(math: LexborNode, marks: TreeMarks) -> None:
    tex = math.attributes.get("alttext")
    layout_tags = _LAYOUT_TAGS if math.tag == "math" else _PREFIXED_TAGS
    for node in reversed([each for each in math.traverse() if each.tag in layout_tags]):
        if _name(node) in _NOT_SHOWN:
            if "tex" in (node.attributes.get("encoding") or "").lower():
                tex = node.text()
            node.decompose(recursive=False)
        else:
            _mark_layout(node, marks)
    marks.wrap(math, Role.FORMULA, tex if tex and EDGE not in tex else None)


def _mark_layout(node: LexborNode, marks: TreeMarks) -> None:
    def drawn(sign: str | None) -> str:
        return marks.wrapped(sign or "", Role.OPTIONAL, rules.DRAWN_SIGN)

    name = _name(node)
    later_children = [child for child in node.iter() if child.is_element_node][1:]
    if name == "mtd":
        node.insert_before(LINE)
    elif name == "msqrt":
        node.insert_before(drawn("√"))
    elif name == "mroot" and later_children:
        degree = later_children[0]
        node.insert_before(degree)  # a copy
        degree.decompose(recursive=False)
        if (moved := node.prev) is not None:
            marks.wrap_script(moved, Role.SUPERSCRIPT)
        node.insert_before(drawn("√"))
    elif name == "mfenced":
        node.insert_before(drawn(node.attributes.get("open", "(")))
        node.insert_after(drawn(node.attributes.get("close", ")")))
        for child in later_children:
            child.insert_before(drawn((node.attributes.get("separators", ",") or "")[:1]))
    elif name == "mfrac" and later_children:
        is_binomial = _NO_THICKNESS.fullmatch(node.attributes.get("linethickness") or "")
        later_children[0].insert_before(LINE if is_binomial else drawn("/"))
    for child, role in zip(later_children, _SCRIPTS.get(name, ()), strict=False):
        marks.wrap_script(child, role)


def _name(node: LexborNode) -> str:
    return (node.tag or "").removeprefix("mml:")


def _tex_after(wrapper: LexborNode) -> str | None:
    """Takes the script in which MathJax 2 keeps a drawn formula's source."""
    parent = wrapper.parent
    displayed = parent is not None and "display" in (parent.attributes.get("class") or "").lower()
    script = (parent if displayed and parent is not None else wrapper).next
    while script is not None and script.is_empty_text_node:
        script = script.next
    if script is None or not _is_tex_script(script):
        return None
    tex = script.text()
    script.decompose(recursive=False)
    return tex


def _is_tex_script(node: LexborNode) -> bool:
    return node.tag == "script" and (node.attributes.get("type") or "").startswith("math/tex")
