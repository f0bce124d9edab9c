"""A report and its findings as one `Publication`, from which its HTML, Markdown and JSON are all written."""

import unicodedata
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from markdown_it.rules_block.table import escapedSplit
from markdown_it.token import Token

from .._bundle.addresses import url_of
from .._model.draft import MAX_NESTING
from .._model.finding import CheckedDraft, Finding, Item, Result, Summary
from .._model.inputs import InputError, Place
from .._model.left_out import Uncited
from .._model.urls import host_of, page_url
from .._render import summary_line, wording
from .._render.prose import language_tag, link_tokens, prose_tokens, text_token
from .._text.display import plain
from .._text.writing import normalized
from .citation_links import CitationLinks, aim_at_published, evidence_link

PUBLICATION_SCHEMA_VERSION = 1

_BACK_SIGN = {"class": "back", "aria-label": "Back to the text"}


class PublishedSection(NamedTuple):
    """A heading and what follows it, up to the next. Text above all headings has level 0."""

    id: str
    level: int
    title: str
    tokens: list[Token]


class Publication(NamedTuple):
    name: str
    title: str
    lang: str  # empty if it is unknown
    canonical_url: str
    evidence_url: str
    evidence_path: str
    sections: list[PublishedSection]
    quotes: list[Finding]
    ways_back: dict[str, str]  # by `citation_id`, the link to its place in the text; not in the JSON


class Site(NamedTuple):
    """Where the reports of one run are published."""

    base_url: str
    evidence_path: str  # of report.html
    names: Mapping[str, str]  # each report's, by the normalised path of its file


def publication_of(checked: CheckedDraft, verdicts: Sequence[Finding | Item], name: str, site: Site) -> Publication:
    """`verdicts` are the report's own. Raises `InputError` if publishing would lose some of its text."""
    draft, file = checked.draft, checked.draft.place.file or ""
    findings = [each for each in verdicts if isinstance(each, Finding)]
    if any(each.place.file != file or each.place.part for each in checked.citations.values()):
        raise InputError("publishing would lose its layout; publish a report in Markdown or text", Place(file))
    links = CitationLinks(checked, findings, site.evidence_path)
    # The check and the parser may end a URL in the text at different characters, but they agree on its host.
    hosts = {_host(each.url) for each in findings if each.url}
    tokens = prose_tokens(draft, lambda url: _host(url) in hosts, links.signs, links.markers)
    _refuse_losses(tokens, file)
    aim_at_published(tokens, file, site.names)
    links.link_markers(tokens)
    ways_back = {id: f"{url_of('', name)}.html#{anchor}" for id, anchor in links.anchors.items()}
    quotes = [each for each in findings if each.quote is not None]
    appendix = _appendix(_summary(verdicts), quotes, site.evidence_path, ways_back)
    sections = list(_sections([*tokens, *appendix]))
    title = next((section.title for section in sections if section.level == 1 and section.title), plain(name))
    canonical_url, evidence_url = url_of(site.base_url, f"{name}.html"), url_of(site.base_url, site.evidence_path)
    return Publication(
        name, title, language_tag(draft), canonical_url, evidence_url, site.evidence_path, sections, quotes, ways_back
    )


def _host(url: str) -> str:
    return host_of(page_url(url) or "")


def _refuse_losses(tokens: list[Token], file: str) -> None:
    width = 0
    for before, token in pairwise(tokens):
        if max(accumulate(child.nesting for child in token.children or ()), default=0) > MAX_NESTING:
            raise InputError("its emphasis is nested too deeply to be published", Place(file))
        if token.type == "th_open":
            width = 1 if before.type == "tr_open" else width + 1
        elif token.type == "tr_open" and before.type != "thead_open" and token.map:
            # Markdown drops the cells that a row has beyond its header's, silently.
            cells = escapedSplit(token.meta["line"].lstrip(" \t>").removeprefix("|"))
            if any(cell.strip() for cell in cells[width:]):
                message = "this table row has more cells than its header; write a | inside a cell as \\|"
                raise InputError(message, Place(file, token.map[0] + 1))


def _summary(verdicts: Sequence[Finding | Item]) -> Summary:
    summary = Summary()
    for verdict in verdicts:
        if isinstance(verdict, Finding):
            summary.add(verdict)
        else:
            summary.add_item(verdict.kind, verdict.status, verdict.outcome, verdict.reasons)
            summary.uncited_quotations += isinstance(verdict, Uncited) and verdict.quote is not None
    return summary


def _appendix(
    summary: Summary, quotes: Sequence[Finding], evidence_path: str, ways_back: Mapping[str, str]
) -> Iterator[Token]:
    said = f"{summary_line(Result((), summary))}. {wording.CAVEAT} "
    yield from _block("heading", "h2", [text_token("Checked quotations")], markup="##")
    yield from _block("paragraph", "p", [text_token(said), *link_tokens("See the evidence.", evidence_path)])
    if not quotes:
        return
    yield Token("ordered_list_open", "ol", 1, block=True)
    for quote in quotes:
        evidence = evidence_link(evidence_path, quote)
        status = link_tokens("; ".join(wording.waivers(quote)) or str(quote.quote_status), evidence)
        # A source with no address can be seen only in the evidence.
        words = link_tokens(f"“{quote.quote}”", wording.link_target(quote.quote_url) or evidence)
        words += [text_token(f" — {wording.source_of(quote)} ("), *status, text_token(")")]
        if way_back := ways_back.get(quote.citation_id):
            words += [text_token(" "), *link_tokens("↩\ufe0e", way_back, _BACK_SIGN)]
        yield Token("list_item_open", "li", 1, block=True)
        yield from _block("paragraph", "p", words, hidden=True)
        yield Token("list_item_close", "li", -1, block=True)
    yield Token("ordered_list_close", "ol", -1, block=True)


def _block(kind: str, tag: str, inline: list[Token], markup: str = "", hidden: bool = False) -> list[Token]:
    opening = Token(f"{kind}_open", tag, 1, markup=markup, block=True, hidden=hidden)
    return [opening, Token("inline", "", 0, children=inline), opening.copy(type=f"{kind}_close", nesting=-1)]


def _sections(tokens: list[Token]) -> Iterator[PublishedSection]:
    """An id comes from its heading alone, as on GitHub, so that links to it outlive edits elsewhere."""
    headings = {at for at, token in enumerate(tokens) if token.type == "heading_open" and token.level == 0}
    repeats: Counter[str] = Counter()
    taken: set[str] = set()
    for start, end in pairwise(sorted({0, *headings, len(tokens)})):
        level, title, slug = 0, "", "top"
        if start in headings:
            level, title = int(tokens[start].tag[1]), _words(tokens[start + 1].children or []).strip()
            slug = _slug(title) or "section"
        id = slug
        while id in taken:
            repeats[slug] += 1
            id = f"{slug}-{repeats[slug]}"
        taken.add(id)
        yield PublishedSection(id, level, title, tokens[start:end])


def _words(inline: list[Token]) -> str:
    """Without the signs that were added after quotes."""
    words = []
    for before, token in pairwise([text_token(""), *inline]):
        if token.type.endswith("break"):
            words.append(" ")
        elif "citation_id" not in before.meta:
            words.append(_words(token.children) if token.children else token.content)
    return "".join(words)


def _slug(title: str) -> str:
    kept = (char for char in title.lower() if char in " -_" or unicodedata.category(char)[0] in "LMN")
    return normalized("NFC", "".join(kept)).replace(" ", "-")
