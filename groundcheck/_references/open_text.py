"""What the registries have of a work's text, for quotes whose page cannot be read."""

import html
from typing import NamedTuple

from .._model.reference import Work
from .._model.snapshot import Origin, Snapshot
from .._text.patterns import pattern
from .registries import Registries

_ARTICLE_BODY = pattern(rb"<body[\s>]")
_JATS_TAG = pattern(r"<(/?)(?:jats:)?(p|title|sec|sub|sup|italic|bold)\b[^<>]*+>")
_AS_HTML = {"title": "h2", "sec": "div", "italic": "i", "bold": "b"}
_NO_TAG = pattern(r"<(?!/?[A-Za-z][\w:-]*+(?:\s++[\w:-]++=[^<>]*+)?/?>)")  # "p<0.05", "a<b and c>d"


class OpenText(NamedTuple):
    snapshot: Snapshot
    registry: str
    whole: bool  # or else only the title and abstract

    @property
    def excuse(self) -> str | None:
        """The reason code of a miss in it."""
        return None if self.whole else "abstract_only"


async def open_text(work: Work, registries: Registries) -> OpenText | None:
    """The open full text in Europe PMC, or else the abstract from whichever registry has one."""
    own = await registries.look_up(work.identifiers[0]) if work.identifiers else None
    listings = list(own.listings) if own else []
    doi = work.identifier("doi")
    if doi and not any(listing.work.identifier("pmid") for listing in listings):
        listings = [*(await registries.in_europepmc(doi)).listings, *listings]
    elif pubmed := work.identifier("pmid"):
        listings += (await registries.look_up(pubmed)).listings
    pmcid = next(filter(None, (each.identifier("pmcid") for each in (work, *(one.work for one in listings)))), None)
    reply = await registries.full_text(pmcid) if pmcid else None
    # For an article that is not open, the reply is an error, or its front matter alone.
    if reply and reply.succeeded and b"<article" in reply.body[:2000] and _ARTICLE_BODY.search(reply.body):
        return OpenText(_snapshot(reply.url, reply.body, "application/xml"), "Europe PMC", whole=True)
    for listing in listings:
        if listing.abstract.strip():
            abstract = _JATS_TAG.sub(lambda tag: f"<{tag[1]}{_AS_HTML.get(tag[2], tag[2])}>", listing.abstract)
            page = f"<h1>{html.escape(listing.work.title)}</h1><div>{_NO_TAG.sub('&lt;', abstract)}</div>"
            return OpenText(_snapshot("", page.encode(), "text/html; charset=utf-8"), listing.registry, whole=False)
    return None


def _snapshot(url: str, body: bytes, content_type: str) -> Snapshot:
    return Snapshot(url, url, 200, content_type, body, origin=Origin.REGISTRY)
