"""Finding the markers in a context, and how likely each is to be a citation."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Literal

from .._model.inputs import InputError
from .originals import Originals

Confidence = Literal["high", "medium", "low"]

MAX_RANGE = 50
MAX_DOUBTFUL_WORDS = 4

_SECTION_NUMBER = r"\d+(?:\.\d+)*+(?:[a-z]\b)?(?:\(\w{1,4}\))*"
_MARKER = re.compile(
    r"\\?\[\^?(?P<bracket>[^\[\]\n]{1,200}?)\\?\]|【(?P<wide>[^【】\n]{1,200})】"
    r"|\((?P<round>[^()\[\]§]{2,300})\)"
    rf"|§§\s?(?P<sections>{_SECTION_NUMBER}(?:(?:, ?| and |[-–]){_SECTION_NUMBER})*)|(?P<section>§\s?{_SECTION_NUMBER})"
)
_YEAR = r"(?:1[5-9]|20)\d\d[a-z]?"
_AUTHOR_YEAR = re.compile(
    rf"(?:(?i:see also|see|cf\.|e\.g\.),? )?(?P<who>[^\W\d_][^\d:]{{0,100}}?)(?P<comma>,? |,)"
    rf"(?P<years>{_YEAR}(?:, ?{_YEAR})*|n\.d\.)(?:[,:].*)?"
)
_NAME_BEFORE = re.compile(r"\b[^\W\d_][\w’'-]*(?: et al\.| (?:and|&) [\w’'-]+)? \Z")
_NAME_PARTICLES = frozenset(
    ["et", "al.", "al", "and", "&", "van", "von", "de", "der", "den", "da", "du", "la", "of", "for"]
)
_DATE_WORD = re.compile(
    r"(?:jan|febr)uary|march|april|may|june|july|august|(?:septem|octo|novem|decem)ber|spring|summer|autumn|fall|winter"
)
_SEPARATOR = re.compile(r"[,;，、]| and ")
_LOCATOR = re.compile(r"(?:pp?\.|pages?|para\.?|ch\.|chapter|lines?) ?\d[\d\s–-]*", re.IGNORECASE)
_RANGE = re.compile(r"(\d{1,3}) ?[-–—] ?(\d{1,3})")
_SMALL_NUMBER = re.compile(r"[1-9]\d{0,2}")
_LIKE_A_KEY = re.compile(
    r"§.+|https?://\S+|(?i:source|doc|ref|passage|chunk)[-_:] ?\S+"
    r"|(?=.*\d)(?=.*[^\W\d])(?:(?i:source|doc|ref|passage):? )?[\w.:/#†-]+"
)
_EDITORIAL = re.compile(r"sic|x|citation needed|emphasis \w+|truncated|redacted|edit|[\W_]*", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Reference:
    """One id in a marker."""

    key: str
    confidence: Confidence  # that this is a citation, should no original have the id
    written: str  # what stands for it if the marker is written again


@dataclass(frozen=True, slots=True)
class Marker:
    start: int
    end: int
    references: tuple[Reference, ...]
    opener: str
    closer: str
    separator: str = ", "

    def written_with(self, references: list[Reference]) -> str:
        return self.opener + self.separator.join(reference.written for reference in references) + self.closer


def compile_pattern(pattern: object) -> re.Pattern[str]:
    if not isinstance(source := getattr(pattern, "pattern", pattern), str):
        raise InputError(f"the pattern must be a regular expression, not {pattern!r:.60}")
    try:
        compiled = pattern if isinstance(pattern, re.Pattern) else re.compile(source)
    except (re.error, OverflowError, RecursionError) as error:
        raise InputError(f"the pattern {source!r:.100} is no regular expression: {error}") from None
    if compiled.fullmatch(""):
        raise InputError(f"the pattern {source!r:.100} matches empty text")
    return compiled


def find_markers(text: str, originals: Originals, pattern: re.Pattern[str] | None) -> list[Marker]:
    if pattern:
        return [_own_style(match, originals) for match in pattern.finditer(text) if match[0].strip()]
    markers = [marker for match in _MARKER.finditer(text) if (marker := _marker(match, originals))]
    return _doubt_subscripts(text, markers, originals)


def _own_style(match: re.Match[str], originals: Originals) -> Marker:
    """The id is the group named `id`, or the first group, or the match without the signs around it."""
    groups = ["id"] * ("id" in match.re.groupindex) + list(range(1, match.re.groups + 1))
    group = next((name for name in groups if match[name]), 0)
    written = match[group]
    spellings = [written.strip(), match[0].strip(), "".join(re.findall(r"\w(?:.*\w)?", written))]
    if key := next(filter(originals.named, spellings), None):
        return _around(match, group, [Reference(key, "high", written)])
    keys = [key for key in map(str.strip, written.split(",")) if key] if group else []
    return _around(match, group, [Reference(key, "high", key) for key in keys or [spellings[-1] or written]])


def _around(match: re.Match[str], group: str | int, references: list[Reference], separator: str = ", ") -> Marker:
    opener = match.string[match.start() : match.start(group)]
    closer = match.string[match.end(group) : match.end()]
    return Marker(match.start(), match.end(), tuple(references), opener, closer, separator)


def _marker(match: re.Match[str], originals: Originals) -> Marker | None:
    style = match.lastgroup or ""
    inner = " ".join(match[style].split())
    if style in ("section", "sections"):
        numbers = re.findall(_SECTION_NUMBER, inner)
        return _around(match, style, [_section(n, inner if style == "section" else n, originals) for n in numbers])
    if style == "round" and re.fullmatch(_YEAR, inner):
        return _narrative(match, originals)
    if cited := [each for piece in inner.split(";") for each in _author_years(piece.strip(), originals)]:
        others = [key for key in map(str.strip, inner.split(";")) if not _AUTHOR_YEAR.fullmatch(key)]
        return _around(match, style, cited + (_listed(others, originals) if style != "round" else []), "; ")
    if style == "round":
        is_id = any(map(str.isalpha, inner)) and originals.exactly(inner)
        return _around(match, style, [Reference(inner, "high", inner)]) if is_id else None
    references = _bracketed(inner, originals)
    is_link_text = match.string.startswith("(", match.end()) and not _SMALL_NUMBER.fullmatch(inner)
    if is_link_text and all(each.confidence != "high" and not originals.named(each.key) for each in references):
        return None
    return _around(match, style, references) if references else None


def _section(number: str, written: str, originals: Originals) -> Reference:
    """`§4.2(a)` lies within `§4.2`, unless it has a passage of its own."""
    whole = number.partition("(")[0]
    key = f"§{whole if not originals.named(f'§{number}') and originals.named(f'§{whole}') else number}"
    return Reference(key, _likelihood(key, originals), written)


def _narrative(match: re.Match[str], originals: Originals) -> Marker | None:
    """`Okafor (2021)` looks just like `Paris (2024)`, so only an original with that id makes it a marker."""
    name = _NAME_BEFORE.search(match.string, max(0, match.start() - 80), match.start())
    if not name or not originals.named(key := f"{name[0].strip()}, {match['round']}"):
        return None
    return Marker(name.start(), match.end(), (Reference(key, "high", name[0] + match[0]),), "", "")


def _author_years(piece: str, originals: Originals) -> Iterator[Reference]:
    if not (match := _AUTHOR_YEAR.fullmatch(piece)):
        return
    who, years = match["who"], match["years"].split(",")
    is_name = all(word in _NAME_PARTICLES or not word.islower() for word in who.split())
    is_usual = "," in match["comma"] or " et al" in who or originals.have_years
    for year in years:
        key = f"{who}{match['comma']}{year.strip()}"
        if originals.named(key) or (is_name and is_usual and not _DATE_WORD.fullmatch(who.lower())):
            yield Reference(key, "high" if originals.have_years else "medium", piece if len(years) == 1 else key)


def _bracketed(inner: str, originals: Originals) -> list[Reference]:
    if originals.named(inner):
        return [Reference(inner, "high", inner)]
    if _EDITORIAL.fullmatch(inner):
        return []
    references = _listed([piece.strip() for piece in _SEPARATOR.split(inner)], originals)
    if any(each.confidence != "low" or originals.named(each.key) for each in references):
        return references
    return [Reference(inner, "low", inner)] if len(inner.split()) <= MAX_DOUBTFUL_WORDS else []


def _listed(pieces: list[str], originals: Originals) -> list[Reference]:
    keys: list[str] = []
    for piece in pieces:
        span = None if originals.named(piece) else _RANGE.fullmatch(piece)
        if span and 0 < int(span[2]) - int(span[1]) < MAX_RANGE:
            keys += map(str, range(int(span[1]), int(span[2]) + 1))
        elif piece and not _LOCATOR.fullmatch(piece):
            keys.append(piece)
    return [Reference(key, _likelihood(key, originals), key) for key in keys]


def _likelihood(key: str, originals: Originals) -> Confidence:
    if key.isdecimal():
        return "high" if _SMALL_NUMBER.fullmatch(key) else "low" if re.fullmatch(f"0|{_YEAR}", key) else "medium"
    if originals.have_one_like(key):
        return "high"
    return "medium" if _LIKE_A_KEY.fullmatch(key) or (originals.are_words and " " not in key) else "low"


def _doubt_subscripts(text: str, markers: list[Marker], originals: Originals) -> list[Marker]:
    """`rows[7]` may be an index, unless this context also sets its real markers hard against a word."""

    def touches_a_word(marker: Marker) -> bool:
        before = text[marker.start - 1 : marker.start]
        return marker.opener == "[" and before.isascii() and (before.isalpha() or before == "_")

    if any(originals.named(each.key) for marker in filter(touches_a_word, markers) for each in marker.references):
        return markers
    return [
        replace(marker, references=tuple(replace(each, confidence="low") for each in marker.references))
        if touches_a_word(marker)
        else marker
        for marker in markers
    ]
