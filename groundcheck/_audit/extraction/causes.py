"""Why an extractor's text refuses an honest quote, and what to do about it."""

from enum import Enum


class Cause(Enum):
    """Each has a message and a fix. Its name, in lower case, is its code in reports."""

    ATTRIBUTE_LEAK = (
        "attribute values end up in the text",
        "use an HTML parser and take text nodes only: a value may hold '>', which ends a pattern such as <[^>]+> early",
    )
    PADDED_BRACKETS = (
        "spaces are put beside brackets and punctuation",
        "put nothing in place of an inline tag (a, span, sup, code), so that [1] does not become [ 1 ]",
    )
    SPLIT_WORDS = (
        "spaces are put inside words",
        "put nothing in place of an inline tag (b, i, sub, span): only blocks, cells and <br> part words",
    )
    GLUED_BLOCKS = (
        "blocks or words run together",
        "put a space or line break at each block (p, div, li, td, h1) and <br>, and keep the spaces beside inline tags",
    )
    RAW_TEX = (
        "a formula comes out as TeX, or more than once",
        "keep one copy of each formula: "
        "drop <annotation>, math/tex scripts, alt text, and the drawn copy (.katex-html)",
    )
    SCRIPT_LEAK = (
        "scripts, styles or comments end up in the text",
        "remove <script> and <style> elements with their content, and comments, before taking the text",
    )
    UNDECODED_ENTITIES = (
        "character references are left as written",
        "decode all named and numeric references once, after the tags are gone (html.unescape in Python)",
    )
    LOST_TEXT = (
        "text that a reader sees is missing or changed",
        "take the whole body, with no guess at main content and no cut-off; check that no pattern also matches prose",
    )
    ADDED_TEXT = (
        "characters are added that the page does not have",
        "match quotes against plain text, not against Markdown or leftover tags",
    )
    TEMPLATE_LEAK = (
        "the content of <template>, which no browser shows, ends up in the text",
        "remove <template> elements with their content, except those with a shadowrootmode",
    )
    FLATTENED_EXPONENT = (
        "an exponent runs into its number, which makes another number",
        "write ^ before a <sup> that follows a digit, and do not fold superscripts (NFKC does): 10^3 or 10³, never 103",
    )
    EXTRACTOR_FAILED = (
        "the extractor gives no text for a page",
        "return a str for every page; where the usual way finds nothing, fall back on the whole body",
    )
    HIDDEN_TEXT = (
        "hidden or struck-out text ends up in the text",
        "remove <del>, <s>, [hidden] and what an inline style hides, or mark it so that a quote of it does not pass",
    )

    def __init__(self, message: str, fix: str) -> None:
        self.code = self.name.lower()
        self.message = message
        self.fix = fix
