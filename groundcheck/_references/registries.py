"""Asking the registries. Every reply is a snapshot, and only a well-formed "no such thing" counts as one."""

import json
import re
from collections.abc import AsyncIterator, Callable
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import quote, urlencode

from .._model.config import RegistryUrls
from .._model.once import Once
from .._model.reference import Work
from .._model.snapshot import Purpose, Request, Snapshot, Snapshots
from .._text.identifiers import Identifier
from .._text.patterns import pattern
from .listings import ListedWork, from_crossref, from_datacite, from_europepmc, items

_NAMES = {"doi": "doi.org", "crossref": "Crossref", "datacite": "DataCite", "europepmc": "Europe PMC"}
_HANDLE_FOUND = 1
_HANDLE_NOT_FOUND = 100
_ROWS = 5
_QUERY_CHARACTERS = 400
_QUERY_WORD = pattern(r"[^\W_]+(?:['’.-][^\W_]+)*")
# What a publisher's URL adds to a DOI, and gets copied with it.
_URL_TAIL = pattern(r"(?:v\d+)?(?:[./](?:full|abstract|pdf|epdf|html|meta|full-text))*/?$")


class RegistryAnswer(NamedTuple):
    """What came of asking: records, or that there is no such identifier, or neither and why."""

    listings: tuple[ListedWork, ...] = ()
    absent: bool = False
    why: str = ""  # for `absent`, who says so; else why there is no answer


class _RegistryReply(NamedTuple):
    status: int | None
    json: object
    trouble: str  # what to say if it turns out to be of no use


class Registries:
    """One for a run: it asks about each identifier once."""

    def __init__(self, urls: RegistryUrls, web: Snapshots) -> None:
        self._urls = urls
        self._web = web
        self.look_up = Once(self._look_up)

    async def search(self, work: Work, entry: str) -> AsyncIterator[RegistryAnswer]:
        """Each registry's best matches, the broadest registry first. The next is asked only if it is wanted."""
        described = [work.title, *work.authors[:2], str(work.year or "")] if work.title else [entry]
        if self._urls.crossref:
            query = {"query.bibliographic": _query_words(" ".join(described)), "rows": _ROWS}
            reply = await self._ask("crossref", f"/works?{urlencode(query)}")
            yield _results(reply, ("message", "items"), from_crossref)
        # Quotation marks and other operators are left out of the words, so a title cannot change the query.
        phrase = _query_words(work.title)
        if phrase and self._urls.datacite:
            query = {"query": f'titles.title:"{phrase}"', "page[size]": _ROWS}
            yield _results(await self._ask("datacite", f"/dois?{urlencode(query)}"), ("data",), from_datacite)
        if phrase and self._urls.europepmc:
            yield await self._europepmc(f'TITLE:"{phrase}"')

    async def in_europepmc(self, identifier: Identifier) -> RegistryAnswer:
        """Its record has the abstract, and says whether there is an open full text."""
        escaped = re.sub(r'["\\]', r"\\\g<0>", identifier.value)
        queries = {"pmid": f"EXT_ID:{escaped} AND SRC:MED", "pmcid": f"PMCID:{escaped}", "doi": f'DOI:"{escaped}"'}
        found = await self._europepmc(queries[identifier.scheme])
        own = tuple(listing for listing in found.listings if identifier in listing.work.identifiers)
        return found._replace(listings=own, why=found.why or "Europe PMC has no record of it")

    async def full_text(self, pmcid: Identifier) -> Snapshot | None:
        base = self._urls.europepmc
        return await self._web.get(Request(f"{base}/{pmcid.value}/fullTextXML", Purpose.REGISTRY)) if base else None

    async def _look_up(self, identifier: Identifier) -> RegistryAnswer:
        if identifier.scheme == "doi":
            return await self._doi(identifier)
        if identifier.scheme == "arxiv":
            return await self._arxiv(identifier)
        found = await self.in_europepmc(identifier)
        # Europe PMC has all of PubMed, but not all of PubMed Central.
        return found._replace(absent=found.absent and identifier.scheme == "pmid")

    async def _doi(self, identifier: Identifier) -> RegistryAnswer:
        doi = identifier.value
        crossref = await self._ask("crossref", f"/works/{_in_path(doi)}")
        if listings := _record(crossref, "message", from_crossref):
            return RegistryAnswer(listings)
        datacite = await self._ask("datacite", f"/dois/{_in_path(doi)}")
        if listings := _record(datacite, "data", from_datacite):
            return RegistryAnswer(listings)
        # A 404 from those two says only that the DOI is not theirs.
        handle = await self._ask("doi", f"/api/handles/{_in_path(doi)}")
        code = _handle_code(handle)
        if code == _HANDLE_NOT_FOUND:
            bare = Identifier("doi", _URL_TAIL.sub("", doi, 1))
            has_tail = bare != identifier and "/" in bare.value
            return await self.look_up(bare) if has_tail else RegistryAnswer(absent=True, why="doi.org has no such DOI")
        troubles = [reply.trouble for reply in (crossref, datacite) if reply.status != HTTPStatus.NOT_FOUND]
        if code == _HANDLE_FOUND:
            why = "; ".join(troubles) or "neither Crossref nor DataCite holds its record"
            return RegistryAnswer(why=f"the DOI is registered, but {why}")
        return RegistryAnswer(why="; ".join([*troubles, handle.trouble]))

    async def _arxiv(self, identifier: Identifier) -> RegistryAnswer:
        doi = _in_path(f"10.48550/arXiv.{identifier.value}")
        datacite = await self._ask("datacite", f"/dois/{doi}")
        if listings := _record(datacite, "data", from_datacite):
            return RegistryAnswer(listings)
        if datacite.status != HTTPStatus.NOT_FOUND:
            return RegistryAnswer(why=datacite.trouble)
        code = _handle_code(await self._ask("doi", f"/api/handles/{doi}"))
        # A 404 without DataCite's own list of errors may be a proxy's.
        if code == _HANDLE_NOT_FOUND or (code is None and items(datacite.json, "errors")):
            return RegistryAnswer(absent=True, why="DataCite, which lists every arXiv paper, has no such id")
        return RegistryAnswer(why=datacite.trouble)

    async def _europepmc(self, query: str) -> RegistryAnswer:
        parameters = {"query": query, "resultType": "core", "format": "json", "pageSize": _ROWS}
        reply = await self._ask("europepmc", f"/search?{urlencode(parameters, quote_via=quote)}")
        found = _results(reply, ("resultList", "result"), from_europepmc)
        return found._replace(absent=found.absent and items(reply.json, "hitCount") == [0])

    async def _ask(self, registry: str, path: str) -> _RegistryReply:
        base, name = getattr(self._urls, registry), _NAMES[registry]
        if not base:
            return _RegistryReply(None, None, f"{name} is turned off")
        reply = await self._web.get(Request(base + path, Purpose.REGISTRY))
        if reply.failure:
            return _RegistryReply(None, None, f"{name} gave no answer: {reply.detail}")
        try:
            content = json.loads(reply.body)
        except (ValueError, RecursionError):
            content = None
        trouble = "gave a reply that cannot be used" if reply.succeeded else f"answered HTTP {reply.status}"
        return _RegistryReply(reply.status, content, f"{name} {trouble}")


def _record(reply: _RegistryReply, key: str, read: Callable[[object], ListedWork]) -> tuple[ListedWork, ...]:
    """The one record of a reply. Without a title it is of no use, unless to say that the work is retracted."""
    record = reply.json.get(key) if reply.status == HTTPStatus.OK and isinstance(reply.json, dict) else None
    listing = read(record) if isinstance(record, dict) else None
    return (listing,) if listing and (listing.titles or listing.retracted) else ()


def _results(reply: _RegistryReply, path: tuple[str, ...], read: Callable[[object], ListedWork]) -> RegistryAnswer:
    """The records of a search. It is `absent` if their list is there, and empty."""
    results = reply.json if reply.status == HTTPStatus.OK else None
    for key in path:
        results = results.get(key) if isinstance(results, dict) else None
    if not isinstance(results, list):
        return RegistryAnswer(why=reply.trouble)
    listings = tuple(listing for listing in map(read, results) if listing.titles)
    return RegistryAnswer(listings, absent=not results, why=reply.trouble if results and not listings else "")


def _handle_code(reply: _RegistryReply) -> int | None:
    """doi.org's answer, where its status and its code say the same."""
    answers = {HTTPStatus.OK.value: _HANDLE_FOUND, HTTPStatus.NOT_FOUND.value: _HANDLE_NOT_FOUND}
    code = answers.get(reply.status or 0)
    return code if items(reply.json, "responseCode") == [code] else None


def _in_path(doi: str) -> str:
    """Escaped. Its slashes stay, unless a `..` between them would lead to another route."""
    has_dots = not {".", ".."}.isdisjoint(doi.split("/"))
    return quote(doi, safe="" if has_dots else "/", errors="replace")


def _query_words(text: str) -> str:
    return " ".join(_QUERY_WORD.findall(text[:_QUERY_CHARACTERS]))
