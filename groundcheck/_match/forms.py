"""The forms in which a quote is sought: as written, then without what the quoter added to it."""

import html
import re
from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from .._model import rules
from .._model.rules import Rule
from .._text.direction import is_reordered
from .._text.markdown_syntax import ENTITY, syntax_ranges
from .._text.patterns import pattern
from .._text.writing import compose
from .characters import QUOTATION_MARKS, WITHOUT_INVISIBLES, is_word_char, skeleton
from .negations import holds_negation

_DOTS = r"(?:\.{3,}|…+\.?|\.(?: \.){2,3}|⋯+)"  # ... or … or . . .
_ELLIPSIS = rf"(?:\[ ?{_DOTS} ?\]|\( ?{_DOTS} ?\)|{_DOTS})"  # [...] or (...) or bare
_ELLIPSIS_OR_INSERTION = pattern(rf"(?P<ellipsis>{_ELLIPSIS})|\[(?P<words>[^\[\]\d]{{0,200}})\]")
_LEADING_ELLIPSIS = pattern(rf"{_ELLIPSIS} ?")
_TRAILING_ELLIPSIS = pattern(rf" ?{_ELLIPSIS}\Z")
_AFTER_GAP = pattern(r"(?:[ ,;:]|\.(?![\d.]| \. \.))*")
_SIC = pattern(r" ?\[[*_]?sic[*_]?[!.]?\]", re.IGNORECASE)
_BRACKETED_INITIAL = pattern(
    r"""
        \A(\W{0,6}?) \[([^\W\d_])\]             # the quote's first letter: "[T]he, [A] kiln
      | (?<!\w) \[([^\W\d_])\] (?=[^\W\d_])     # a later word's: so [t]he
    """,
    re.VERBOSE,
)
_CLOSING = ".,;:。，；：、．।۔،"
_MARKS = QUOTATION_MARKS.replace("`", "")


class Trim(NamedTuple):
    """What was taken off the two ends in one step. The page may well have it too."""

    lead: str
    tail: str
    rule: Rule


class QuoteGap(NamedTuple):
    """An ellipsis, bracketed words or several of them together, with the spaces around."""

    start: int
    end: int
    rules: tuple[Rule, ...]
    insertions: int
    changes_ending: bool  # walk[s]


class Form(NamedTuple):
    """One way to read a quote: the text to look for, and what was done to the quote to get it."""

    text: str
    letters: str  # its skeleton
    taken: tuple[Rule, ...]  # the rules that cleaning it took
    trims: tuple[Trim, ...]  # innermost first
    gaps: dict[int, QuoteGap]  # by start

    @property
    def closes_with_period(self) -> bool:
        return any(trim.rule is rules.CLOSING_PUNCTUATION and trim.tail.strip() in ".。" for trim in self.trims)

    def between_gaps(self) -> list[str]:
        """The parts of the text that the page must have in one piece."""
        starts, ends = [0, *(gap.end for gap in self.gaps.values())], [*self.gaps, None]
        return [self.text[start:end] for start, end in zip(starts, ends, strict=True)]

    def letters_up_to_a_gap(self, at: int) -> str:
        """The skeleton of the text from `at` to the next gap, or to the end."""
        return skeleton(self.text[at : next((start for start in self.gaps if start >= at), None)])


def tidy(quote: str) -> tuple[str, tuple[Rule, ...]]:
    """The quote with plain spaces, composed and without invisible characters; and the rules that this took."""
    visible = quote if quote.isascii() else quote.translate(WITHOUT_INVISIBLES)
    composed = compose(visible)
    spaced = " ".join(composed.split())
    changes = (
        (visible != quote, rules.INVISIBLE),
        (visible != quote and is_reordered(quote), rules.DIRECTION_OVERRIDE),
        (composed != visible, rules.COMPOSITION),
        (spaced != composed.strip(), rules.WHITESPACE),
    )
    return spaced, tuple(rule for changed, rule in changes if changed)


def forms_of(quote: str) -> Iterator[Form]:
    """The forms of a tidy quote. The literal one comes first, and the one with the least of the quoter's own second."""
    seen = set()
    for text, taken in _cleanings(quote):
        core, trims = _trimmed(text)
        if not core or core in seen:
            continue
        seen.add(core)
        gaps = _gaps(core)
        inner_gaps = {gap.start: gap for gap in gaps if gap.start > 0 and gap.end < len(core)}
        yield Form(core, skeleton(core), taken, trims, inner_gaps)
        if len(inner_gaps) == len(gaps):
            continue
        # Bracketed words at either end stand for nothing that must be found: "[The kiln] cracked".
        start = gaps[0].end if gaps[0].start == 0 else 0
        end = gaps[-1].start if gaps[-1].end == len(core) else len(core)
        if inner := _trimmed(core[start:end])[0]:
            yield Form(inner, skeleton(inner), (*taken, rules.INSERTION), (), {gap.start: gap for gap in _gaps(inner)})


def _without_markdown(marks: str, text: str) -> str:
    """`text` without the Markdown syntax that starts with one of `marks`."""
    kept, position = [], 0
    for start, end in syntax_ranges(text, only_to_urls=True):
        if text[start] in marks and start >= position:
            kept.append(text[position:start])
            position = end
    return "".join(kept) + text[position:]


def _without_entities(text: str) -> str:
    return tidy(ENTITY.sub(lambda entity: html.unescape(entity[0]), text))[0]


# The character that gives each away, what removes it, and the rule. Kinds of Markdown are apart, because a quote may
# have the page's own `__init__` beside the model's **bold**.
_CLEANERS: tuple[tuple[str, Callable[[str], str], Rule], ...] = (
    ("[", partial(_SIC.sub, ""), rules.SIC),
    ("](", partial(_without_markdown, "![]"), rules.QUOTE_MARKDOWN),
    *((mark, partial(_without_markdown, mark), rules.QUOTE_MARKDOWN) for mark in "`*_\\"),
    ("&", _without_entities, rules.ENTITIES),
    ("[", partial(_BRACKETED_INITIAL.sub, r"\1\2\3"), rules.FIRST_LETTER),
)


def _cleanings(quote: str) -> Iterator[tuple[str, tuple[Rule, ...]]]:
    """The quote as written; then after all the cleaners that change it, after all but one, and after each alone."""
    yield quote, ()
    useful = [(clean, rule) for sign, clean, rule in _CLEANERS if sign in quote and clean(quote) != quote]
    choices = [useful] if useful else []
    if len(useful) > 1:
        choices += [[each for each in useful if each is not left_out] for left_out in useful]
        choices += [[each] for each in useful]
    for choice in choices:
        text = quote
        for clean, _ in choice:
            text = clean(text)
        yield " ".join(text.split()), tuple(rule for _, rule in choice)


def _trimmed(text: str) -> tuple[str, tuple[Trim, ...]]:
    """`text` without the ellipses, punctuation and quotation marks at its ends, and what was taken off."""
    trims: list[Trim] = []
    while text and len(trims) < 8 and (trim := _outermost_trim(text)):
        trims.insert(0, trim)
        text = text[len(trim.lead) : len(text) - len(trim.tail)]
    return text, tuple(trims)


def _outermost_trim(text: str) -> Trim | None:
    if text[0] in ".…⋯[(" and (ellipsis := _LEADING_ELLIPSIS.match(text)):
        return Trim(ellipsis[0], "", rules.OUTER_ELLIPSIS)
    if text[-1] in ".…⋯])" and (ellipsis := _TRAILING_ELLIPSIS.search(text, max(0, len(text) - 14))):
        return Trim("", ellipsis[0], rules.OUTER_ELLIPSIS)
    if text[-1] in _CLOSING:
        return Trim("", text[len(text[:-1].rstrip()) :], rules.CLOSING_PUNCTUATION)
    if len(text) > 2 and text[0] in _MARKS and text[-1] in _MARKS:
        return Trim(text[: len(text) - len(text[1:].lstrip())], text[len(text[:-1].rstrip()) :], rules.ENCLOSING_MARKS)
    return None


def _gaps(text: str) -> list[QuoteGap]:
    """The gaps in a quote, in order. Those that touch are one."""
    gaps: list[QuoteGap] = []
    if not ("[" in text or ".." in text or ". ." in text or "…" in text or "⋯" in text):
        return gaps
    for mark in _ELLIPSIS_OR_INSERTION.finditer(text):
        inserted = mark["ellipsis"] is None
        if inserted and not _is_insertion(text, mark):
            continue  # it must then be on the page, brackets and all
        spaces = _AFTER_GAP.match(text, mark.end())
        gap = QuoteGap(
            start=mark.start() - text.endswith(" ", 0, mark.start()),
            end=spaces.end() if spaces else mark.end(),
            rules=(rules.INSERTION if inserted else rules.OMISSION,),
            insertions=int(inserted),
            changes_ending=inserted and is_word_char(text[mark.start() - 1 : mark.start()]),
        )
        if gaps and gaps[-1].end >= gap.start:
            first = gaps.pop()
            both = tuple(dict.fromkeys(first.rules + gap.rules))
            gap = QuoteGap(first.start, gap.end, both, first.insertions + inserted, first.changes_ending)
        gaps.append(gap)
    return gaps


def _is_insertion(text: str, brackets: re.Match[str]) -> bool:
    """Whether the brackets add words, or an ending to a word. [un]safe, [-]12 and 10[] rewrite what they touch."""
    inserted, before = brackets["words"], text[brackets.start() - 1 : brackets.start()]
    if before.isdecimal() or is_word_char(text[brackets.end() : brackets.end() + 1]):
        return False
    if inserted.strip(" ,;:.") and not any(map(str.isalpha, inserted)):
        return False
    return not holds_negation(text, *brackets.span("words")) and inserted not in ("'t", "’t")
