"""Links: Markdown, HTML, Slack, AsciiDoc, bare URLs and identifiers.

Agents write what CommonMark refuses, such as spaces in a URL.
"""

import html
import re
from collections.abc import Iterator
from typing import NamedTuple

from ..._model.citation import Extent
from ..._model.draft import OPAQUE, SYNTAX
from ..._text.identifiers import WrittenIdentifier, find_identifiers
from ..._text.markdown_syntax import unescape
from ..._text.patterns import pattern
from .offsets import Filler

_BRACKET = pattern(r"\\[\\\[\]]|\[|\]")
# Parentheses nest at most three deep, which also bounds the cost of those that are never closed.
_PLAIN = r"(?:[^()\\\n]++|\\.)"
_DESTINATION = pattern(
    rf"""\(\s*+(?:
            <(?P<angled>[^<>\n]*+)>[^()\n]*+                                        # (<https://a.example/x y> "Title")
          | (?P<balanced>(?:{_PLAIN}|\((?:{_PLAIN}|\({_PLAIN}*+\))*+\))*+)          # (https://a.example/Tide_(sea))
         )\s*+\)
       | \((?P<unbalanced>https?://(?:[^\s()\[]++|\((?!http))*+)\)                  # (https://a.example/Tide_(sea)""",
    re.VERBOSE,
)
# Not the "!" that ends a sentence before a citation.
_IMAGE = pattern(r"(?<=!)(?<![^\W_]!)\[(?!\[\d)")
_TITLED = pattern(r"""(\S++)\s++(?:".*"|'.*'|\(.*\))""")
_SPACES_BELONG = pattern(r"https?://(?:\S*(?:#:~:|\?\w+=)|.*\.\w{3,4}\Z)", re.IGNORECASE)
_HTML_LINK = pattern(
    r"""<a\s(?:[^<>]*?\s)?href=(?:"([^"<>]*+)"|'([^'<>]*+)'|([^\s<>]++))[^<>]*+>  # <a href="https://a.example">
        (?P<label>(?:[^<]++|<(?!/?a[\s>]))*+)</a>                                  # the <b>guide</b></a>""",
    re.IGNORECASE | re.VERBOSE,
)
_TAG_NAMES = "a|b|i|u|em|strong|span|div|p|br|img|small|mark|cite|footer|details|summary|ul|ol|li|font|center|h[1-6]"
# `The <img> element` names a tag, and so does `an <img> in a page`: as markup it would have attributes.
NAMES_A_TAG = r"(?:(?:a|img)>|\w+>[ ](?:element|tag)s?\b|(?<=\b(?:the|The)[ ]<)(?:br|p|div|span|li|ul|ol|h\d)>[ ])"
_TAG = pattern(rf"<(?!{NAMES_A_TAG})/?(?:{_TAG_NAMES})(?:\s[^<>]*+)?/?>", re.IGNORECASE)

_ENDS_URL = rf"\s<>\"`()\[\]“”‘„«»—…、。，；：！？（）【】「」『』《》\u200b\ue200-\ue2ff{OPAQUE}{SYNTAX}"
_SCHEME = "(?i:https?)://"
# One character of a URL. A separator before the next URL, an escaped bracket and a table's bar end it.
_IN_URL = rf"(?:(?![,;|]{_SCHEME}|\\\[|\|(?:\s|$))[^{_ENDS_URL}])"
_URL_REST = rf"""(?:
    {_IN_URL}++
  | \({_IN_URL}*+\)                                          # Tide_(sea)
  | \[(?!\^|[\d,-]++\](?!=|\[\D)){_IN_URL}*+\](?!\()         # ?ids[0]=7, but not a marker or a link
)++"""
_BARE = pattern(
    rf"""<(?P<angled>{_SCHEME}[^<>\n]++)>                    # <https://a.example/x>
       | (?P<url>(?:(?<![A-Za-z0-9]){_SCHEME}                # https://a.example/x
                  | (?<![\w./@-])(?i:www)\.[\w-]++\.\w       # www.a.example/x
                 ){_URL_REST})""",
    re.VERBOSE,
)
# From a URL's start. Slack's link has its text after a bar, which a query's own bar or an escaped one is not.
_SLACK_LINK = pattern(
    r"""(?![^\s?]*+\?[^\s|]*+\|[^\s:=&|>]*+[=&|])
        (?P<url>[^\s|>]++)(?<!\\)\|(?P<label>[^>]++)>         # https://a.example/x|the guide>""",
    re.VERBOSE,
)
_ASCIIDOC_LINK = pattern(
    r"""(?P<url>\w++://[^\s\[?]++(?:\?[^\s\[]*=[^\s\[&=]*+)?)(?<![_\\])  # https://a.example/x, but not `?ids[]`
        (?: \[(?P<label>(?![\^\d])[^\[\]\n]{0,500}+)(?<!\d)\](?![\w=/(\[-]|\.\w)   # [the guide]
          | (?=\[[A-Za-z][\w-]{0,80}+\](?![\w=/(\[-]|\.\w))                    # [doc-4], which may be a marker
        )""",
    re.VERBOSE,
)
_MAY_HOLD_URL = pattern(r"://|www\.", re.IGNORECASE)
_MAY_HOLD_IDENTIFIER = pattern(r"10\.\d{4}|arxiv|pmid|pmc|pubmed", re.IGNORECASE)
_FURTHER_PMID = pattern(r"(?:[,;] ?|,? and )(\d{7,8})\b")
_ARXIV_VERSION = pattern(r"v\d+\Z")
_LINK_AS_URL = pattern(r"\[[^\[\]]*+\]\((.+)\)")
_ABBREVIATION = pattern(r"_(?:(?:[A-Z]\.){2,3}|(?:Inc|Ltd|Co|Jr|Sr)\.)\Z")
_DOI = pattern(r"(?:doi:)?(?=10\.\d{4,9}/)", re.IGNORECASE)
_LONGEST_TEXT = 510  # characters after a URL that may hold its text
_NOT_A_SOURCE = ("#", "mailto:", "tel:", "sms:", "sandbox:", "attachment:", "computer:")


class Link(NamedTuple):
    start: int
    end: int
    url: str
    label: Extent | None = None  # None for a bare URL or identifier
    scheme: str = ""  # of a bare identifier: "doi", "pmid"

    @property
    def syntax(self) -> list[Filler]:
        """What stands around its text."""
        return [(self.start, self.label[0], SYNTAX), (self.label[1], self.end, SYNTAX)] if self.label else []


def written_links(text: str, start: int, end: int, syntax: list[Filler]) -> Iterator[Link]:
    """The Markdown and HTML links of one block. Adds to `syntax` what a reader would not see."""
    links = list(_markdown_links(text, start, end, syntax)) if text.find("](", start, end) >= 0 else []
    if text.find("<", start, end) >= 0:
        syntax += ((*tag.span(), " " if "br" in tag[0][:3] else SYNTAX) for tag in _TAG.finditer(text, start, end))
        for tag in _HTML_LINK.finditer(text, start, end):
            links.append(Link(*tag.span(), _cleaned(tag[1] or tag[2] or tag[3] or "#"), tag.span("label")))
    return (link for link in links if not link.url.lower().startswith(_NOT_A_SOURCE))


def _markdown_links(text: str, start: int, end: int, syntax: list[Filler]) -> Iterator[Link]:
    opened: list[int] = []
    position = start
    while bracket := _BRACKET.search(text, position, end):
        position = bracket.end()
        if bracket[0] == "[":
            opened.append(bracket.start())
        elif bracket[0] == "]" and opened:
            first = opened.pop()
            destination = _DESTINATION.match(text, position, end)
            url = destination and _url_in(destination, glued=text[first - 1 : first].isalnum())
            if not destination or not url:
                continue
            label, position = (first + 1, bracket.start()), destination.end()
            if _IMAGE.match(text, first):
                syntax.append((first - 1, position, SYNTAX))
            elif url.startswith("#") and len(text[label[0] : label[0] + 20].partition("]")[0].split()) == 1:
                syntax.append((destination.start(), position, SYNTAX))  # `[1](#note-1)` is the marker `[1]`
            else:
                link = Link(first, position, url, label)
                syntax += link.syntax
                opened.clear()  # links do not nest
                yield link


def _url_in(destination: re.Match[str], *, glued: bool) -> str | None:
    """The URL in a link's parentheses, without its title. `glued` says that the link touches a word."""
    if destination["angled"] is not None:
        return _cleaned(destination["angled"].strip())
    url = (destination["balanced"] or destination["unbalanced"] or "").strip()
    if inner := _LINK_AS_URL.fullmatch(url):
        url = inner[1]  # an editor has made a link of the URL itself
    if titled := _TITLED.fullmatch(url):
        url = titled[1]
    elif len(words := url.split()) > 1 and not _SPACES_BELONG.match(url):
        url = words[0].rstrip(",;") if "://" in words[0] else ""
    is_call = glued and set(url).isdisjoint("/.:#")  # `handlers[0](event)`
    return None if is_call else _cleaned(url)


def bare_links(text: str, start: int, end: int) -> list[Link]:
    """The URLs and the identifiers of scholarly works that stand in one block's text."""
    urls = list(_urls(text, start, end)) if _MAY_HOLD_URL.search(text, start, end) else []
    if not _MAY_HOLD_IDENTIFIER.search(text, start, end):
        return urls
    links: list[Link] = []
    for link in sorted([*urls, *_identifiers(text, start, end)], key=lambda link: link.start):
        if not links or link.start >= links[-1].end:
            links.append(link)
        elif link.end > links[-1].end and link.scheme == "doi":
            links[-1] = Link(links[-1].start, link.end, link.url)  # a DOI may hold what ends another URL
    return links


def _urls(text: str, start: int, end: int) -> Iterator[Link]:
    for match in _BARE.finditer(text, start, end):
        if match.start() < start:
            continue  # in the text of the link before it
        if link := _with_text(match, end):
            start = link.end
            yield link
        elif match["angled"]:
            yield Link(*match.span(), _cleaned(match["angled"].strip()))
        else:
            url = _without_punctuation(match[0], emphasised=text[match.start() - 1 : match.start()] == "_")
            if url.partition("://")[2] or "://" not in match[0]:
                yield Link(match.start(), match.start() + len(url), _cleaned(url))


def _with_text(url: re.Match[str], end: int) -> Link | None:
    """The link that a match of `_BARE` starts, if its text follows its URL, as in Slack and AsciiDoc."""
    text, start = url.string, url.start()
    if url["angled"]:
        link = _SLACK_LINK.match(text, start + 1, url.end())
    else:
        link = _ASCIIDOC_LINK.match(text, start, min(end, url.end() + _LONGEST_TEXT))
        start -= len("link:") if text.endswith("link:", 0, start) else 0
    if not link or link.end("url") > url.end():
        return None
    bare = link["url"] if url["angled"] else _without_punctuation(link["url"], emphasised=False)
    if bare != link["url"]:  # the brackets follow the sentence's full stop, so they are no link's text
        return Link(url.start(), url.start() + len(bare), _cleaned(bare))
    return Link(start, link.end(), _cleaned(link["url"]), link.span("label") if link["label"] else None)


def _identifiers(text: str, start: int, end: int) -> Iterator[Link]:
    block = text[start:end].replace(SYNTAX, "\n").replace(OPAQUE, "\n")
    for found in find_identifiers(block):
        written, scheme = block[found.start : found.end], found.identifier.scheme
        if written.startswith("10.") and not any(map(str.isdecimal, written.partition("/")[2])):
            continue  # `10.2500/kg`
        yield Link(start + found.start, start + found.end, _address(found, written), scheme=scheme)
        position = found.end
        while scheme == "pmid" and (further := _FURTHER_PMID.match(block, position)):
            position, url = further.end(), found.identifier._replace(value=further[1]).url
            yield Link(start + further.start(1), start + position, url, scheme=scheme)


def _address(found: WrittenIdentifier, written: str) -> str:
    """A DOI keeps its letter case, by which a supplied source may know it, and an arXiv id its version."""
    if doi := _DOI.search(written):
        return "https://doi.org/" + html.unescape(unescape(written[doi.end() :])).replace("-#", "-%23")
    version = _ARXIV_VERSION.search(written)
    return found.identifier.url + (version[0] if version else "")


def _without_punctuation(url: str, *, emphasised: bool) -> str:
    """Punctuation at a bare URL's end is the sentence's, unless it ends a name such as `Acme_Inc.`."""
    bare = url.rstrip(".,;:!?'’*~\\}" + ("_" if emphasised else ""))
    if url[len(bare) : len(bare) + 1] == "." and _ABBREVIATION.search(f"{bare[-9:]}."):
        return f"{bare}."
    if url[len(bare) : len(bare) + 1] == "!" and "/wiki/" in bare:
        return f"{bare}!"  # a wiki's URLs are titles, which end in "!" more often than a cited sentence does
    return bare


def _cleaned(url: str) -> str:
    url = unescape(url).replace("&amp;", "&")
    if doi := _DOI.match(url):
        return f"https://doi.org/{url[doi.end() :]}"
    if url.lower().startswith(("arxiv:", "pmid:", "pmcid:")) and (found := next(find_identifiers(url), None)):
        return _address(found, url)
    return f"https://{url}" if url[:4].lower() == "www." else url
