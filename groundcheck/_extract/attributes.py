"""What an element's attributes make of its text: hidden, optional, raised, a footnote marker or a formula."""

from collections.abc import Iterator

from selectolax.lexbor import LexborNode

from .._model import rules
from .._text.patterns import pattern
from .footnotes import PERMALINK_SIGNS, is_linked_note, is_number_link
from .formulas import WRAPPER_CLASSES, holds_only_a_formula
from .marks import Role
from .styles import Effect, effect_of

# The classes of elements that a quote may keep or drop, by the rule that says so.
_CLASSES_OF_RULE = {
    rules.PERMALINK: "headerlink mw-editsection pilcrow anchorjs-link hash-link",
    rules.SCREEN_READER: """sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only show-for-sr
        usa-sr-only element-invisible u-visually-hidden govuk-visually-hidden""",
    rules.SIDENOTE: "sidenote side-note sidenote-number marginnote margin-note ltx_note",
    rules.INTERRUPTION: """star-pagination page-label pagenum pagebreak line-number""",
}
_OPTIONAL_CLASSES = {name: rule for rule, names in _CLASSES_OF_RULE.items() for name in names.split()}
_STRUCK_CLASSES = frozenset({"line-through", "text-decoration-line-through", "strikethrough"})
_RAISED_CLASSES = frozenset({"sup", "superscript"})
# Each test costs the parser time on every element that has a class, so one stem stands for several names.
_STEMS = ("note", "MathJax", "through", "visually", "screen-reader")
_NAMES = frozenset({*_OPTIONAL_CLASSES, *_STRUCK_CLASSES, *_RAISED_CLASSES, *WRAPPER_CLASSES})
_CLASS_TESTS = [f'[class*="{stem}"]' for stem in _STEMS]
_CLASS_TESTS += [f".{name}" for name in sorted(_NAMES) if not any(stem in name for stem in _STEMS)]
# The elements worth showing to `role_by_attribute`, which decides. The parser finds them far faster than Python.
BY_ATTRIBUTE = (
    f":is([hidden],[style],[class]:is({','.join(_CLASS_TESTS)}),mjx-container,template[shadowrootmode],"
    'a:is([href*="#"]:not(sup>a),[role="doc-noteref"]),span[role="doc-pagebreak"])'
)
# Tailwind shows screen-reader text to all with this class. After `focus:` it shows only while a key rests on it.
_SHOWN_AFTER_ALL = pattern(r"(?:^|\s)(?:(?!focus)[\w-]+:)*not-sr-only\b")
_PLAIN_INLINE = ("b", "i", "em", "strong", "br")
_MAX_NOTE_LABEL = 4
# In SVG an attribute can set a style.
_SVG_STYLES = ("display", "visibility", "opacity", "text-decoration")
_STYLED_IN_SVG = f":is({','.join(f'[{name}]' for name in _SVG_STYLES)}):is(svg,svg *)"

_RoleAndRule = tuple[Role, object]
# A shadow root's template is hidden until `shown` has put it in its place.
_ROLE_OF_TAG: dict[str | None, _RoleAndRule] = {"mjx-container": (Role.FORMULA, None), "template": (Role.HIDDEN, None)}


def role_by_attribute(node: LexborNode) -> _RoleAndRule | None:
    """What an element's attributes make of it, with the rule if it is optional."""
    attributes = node.attributes
    effect = effect_of(style) if (style := attributes.get("style")) else None
    if (effect or "hidden" in attributes) and _is_hidden(node, attributes, effect):
        return Role.HIDDEN, None
    if effect and (role := _role_by_style(node, effect)):
        return role
    classes = attributes.get("class")
    if classes and not _NAMES.isdisjoint(classes.split()) and (role := _role_by_class(node, classes)):
        return role
    tag = node.tag
    if tag == "a" and ("#" in (attributes.get("href") or "") or "role" in attributes):
        return _role_of_link(node, attributes)
    if attributes.get("role") == "doc-pagebreak":
        return Role.OPTIONAL, rules.INTERRUPTION
    return _ROLE_OF_TAG.get(tag)


def hidden_in_svg(root: LexborNode) -> Iterator[LexborNode]:
    """The elements that an attribute such as `display="none"` hides. An inline style overrules it."""
    for node in root.css(_STYLED_IN_SVG):
        attributes = node.attributes
        declarations = [f"{name}:{attributes[name]}" for name in _SVG_STYLES if name in attributes]
        if effect_of(";".join([*declarations, attributes.get("style") or ""])) is Effect.HIDES:
            yield node


def is_closed(dialog: LexborNode) -> bool:
    """Whether a <dialog> waits for a script to show it. One with a `display` of its own is judged by that."""
    attributes = dialog.attributes
    return "open" not in attributes and "display" not in (attributes.get("style") or "").lower()


def _role_by_style(node: LexborNode, effect: Effect) -> _RoleAndRule | None:
    if effect is Effect.RAISES and node.tag != "sup":
        return (Role.NOTE, None) if is_linked_note(node) else (Role.SUPERSCRIPT, None)
    if effect is Effect.FOR_SCREEN_READERS:
        return Role.OPTIONAL, rules.SCREEN_READER
    is_right_to_left = "rtl" in f"{node.attributes.get('dir')} {node.attributes.get('style')}".lower()
    return (Role.REVERSED, None) if effect is Effect.REVERSES and is_right_to_left else None


def _is_hidden(node: LexborNode, attributes: dict[str, str | None], effect: Effect | None) -> bool:
    if node.tag in ("html", "body"):
        return False  # pages hide them until their scripts have run
    if effect is Effect.HIDES_OWN_TEXT and all(child.tag in _PLAIN_INLINE for child in node.iter()):
        return True
    # `hidden="until-found"` unfolds as <details> does.
    by_attribute = "hidden" in attributes and (attributes["hidden"] or "").lower() != "until-found"
    fades_in = "data-w-id" in attributes and "opacity" in (attributes.get("style") or "")  # Webflow's animations
    return (by_attribute or (effect is Effect.HIDES and not fades_in)) and not holds_only_a_formula(node)


def _role_by_class(node: LexborNode, classes: str) -> _RoleAndRule | None:
    for name in classes.split():
        if rule := _OPTIONAL_CLASSES.get(name):
            return None if name == "sr-only" and _SHOWN_AFTER_ALL.search(classes) else (Role.OPTIONAL, rule)
        if name in _STRUCK_CLASSES:
            return Role.HIDDEN, None
        if name in _RAISED_CLASSES and node.tag == "span":
            return _role_by_style(node, Effect.RAISES)
        if name in WRAPPER_CLASSES and node.tag in ("span", "div"):
            return Role.FORMULA, None
    return None


def _role_of_link(link: LexborNode, attributes: dict[str, str | None]) -> _RoleAndRule | None:
    label = link.text().strip()
    if len(label) > _MAX_NOTE_LABEL and label[0].isalpha():
        return None  # as most links are
    if label in PERMALINK_SIGNS:
        return Role.OPTIONAL, rules.PERMALINK
    kinds = f"{attributes.get('role')} {attributes.get('class')}" if len(label) <= _MAX_NOTE_LABEL else ""
    if "noteref" in kinds or "footnote" in kinds:
        return Role.NOTE, None
    return (Role.NUMBER_LINK, None) if is_number_link(label) else None
