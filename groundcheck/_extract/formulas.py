"""Formulas in HTML: MathML, and the KaTeX and MathJax wrappers that hold one formula several times over."""

import re

from selectolax.lexbor import LexborNode

from .._model import rules
from .marks import EDGE, LINE, Marker, Role
from .scripts import mark_script

WRAPPER_CLASSES = frozenset({"katex", "MathJax", "MathJax_CHTML", "MathJax_SVG", "MathJax_Preview"})

_NO_THICKNESS = re.compile(r"0(?:\.0*)?[a-z]*")
_NOT_SHOWN = ("annotation", "annotation-xml", "mphantom")
# The children after the base, in order.
_SCRIPTS = {
    "msup": (Role.SUPERSCRIPT,),
    "msub": (Role.SUBSCRIPT,),
    "msubsup": (Role.SUBSCRIPT, Role.SUPERSCRIPT),
}
_LAYOUT_SELECTOR = f":is({','.join([*_NOT_SHOWN, *_SCRIPTS, 'mfrac', 'mtd'])})"


def mark_formula(node: LexborNode, marker: Marker) -> None:
    if node.tag == "math":
        _mark_mathml(node, marker)
    elif "MathJax_Preview" in (node.attributes.get("class") or ""):
        node.decompose(recursive=False)  # stands in for the formula until MathJax has run
    elif (math := node.css_first("math")) is not None:
        # The wrapper's other children draw the same formula again, glyph by glyph.
        if (tex := _tex_after(node)) is not None:
            math.attrs["alttext"] = tex
        node.insert_before(math)
        node.decompose(recursive=False)
    elif node.text().strip():
        marker.wrap(node, Role.FORMULA, _tex_after(node))


def mark_script_formula(script: LexborNode, marker: Marker) -> None:
    """TeX that MathJax has not drawn yet is the only text that its formula has."""
    if _is_tex_script(script):
        tex = script.text()
        script.insert_before(marker.wrapped(tex, Role.FORMULA, tex))


def holds_only_a_formula(node: LexborNode) -> bool:
    child: LexborNode | None = node
    for _ in range(3):
        if child is None or child.tag == "math":
            break
        shown = [each for each in child.iter(include_text=True, skip_empty=True) if each.tag != "img"]
        child = shown[0] if len(shown) == 1 else None
    return child is not None and child.tag == "math"


def _mark_mathml(math: LexborNode, marker: Marker) -> None:
    tex = math.attributes.get("alttext")
    for node in reversed(math.css(_LAYOUT_SELECTOR)):
        if node.tag in _NOT_SHOWN:
            if "tex" in (node.attributes.get("encoding") or "").lower():
                tex = node.text()
            node.decompose(recursive=False)
        elif node.tag == "mtd":
            node.insert_before(LINE)
        else:
            later_children = [child for child in node.iter() if child.is_element_node][1:]
            if node.tag == "mfrac" and later_children:
                # Without its bar it is a binomial.
                barless = _NO_THICKNESS.fullmatch(node.attributes.get("linethickness") or "")
                later_children[0].insert_before(LINE if barless else marker.wrapped("/", Role.OPTIONAL, rules.FRACTION))
            for child, role in zip(later_children, _SCRIPTS.get(node.tag or "", ()), strict=False):
                mark_script(child, marker, role)
    marker.wrap(math, Role.FORMULA, tex if tex and EDGE not in tex else None)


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
