"""The decision table of docs/references.md. A verdict is a pure function of the reference and the snapshots."""

import asyncio
from collections.abc import Awaitable, Callable
from urllib.parse import unquote

from .._extract.masthead import Masthead
from .._model.config import RegistryUrls
from .._model.reference import Reference, ReferenceStatus, ReferenceVerdict
from .._model.snapshot import Snapshots
from .._text.identifiers import Identifier, identifier_in_field
from .._text.patterns import pattern
from .compare import compare, same_authors, title_likeness
from .entries import CitedWork, read_reference
from .listings import ListedWork
from .open_text import OpenText, open_text
from .registries import Registries
from .titles import Likeness
from .webpages import compare_with_page

# Gives the cited page's masthead, or else why it cannot be read.
PageReader = Callable[[], Awaitable[Masthead | str]]

_MAX_IDENTIFIERS = 4
_DOI_IN_PATH = pattern(r"/(10\.\d{4,9}/[^?#]+)")
# Of the verdicts on an entry's several identifiers, the first here counts.
_WEIGHT = (
    ReferenceStatus.MISMATCHED,
    ReferenceStatus.UNREGISTERED,
    ReferenceStatus.RETRACTED,
    ReferenceStatus.DIFFERS,
    ReferenceStatus.CONFIRMED,
    ReferenceStatus.UNCHECKED,
)
_AGREEING = (ReferenceStatus.CONFIRMED, ReferenceStatus.RETRACTED)


class ReferenceJudge:
    """One for a run: it remembers what the registries said."""

    def __init__(self, urls: RegistryUrls, web: Snapshots) -> None:
        self._registries = Registries(urls, web)

    async def judge(self, reference: Reference, read_page: PageReader) -> ReferenceVerdict:
        cited = read_reference(reference)
        if identifiers := cited.work.identifiers[:_MAX_IDENTIFIERS]:
            verdicts = await asyncio.gather(*(self._by_identifier(cited, each) for each in identifiers))
            return min(verdicts, key=lambda verdict: _WEIGHT.index(verdict.status))
        if reference.url:
            return await self._by_page(cited, reference.url, await read_page(), reference.in_prose)
        return await self._by_search(cited)

    async def open_text(self, verdict: ReferenceVerdict) -> OpenText | None:
        """What the registries have of the text of the work that a verdict found."""
        if verdict.record is None or verdict.registry is None or verdict.status is ReferenceStatus.MISMATCHED:
            return None
        return await open_text(verdict.record, self._registries)

    async def _by_identifier(self, cited: CitedWork, identifier: Identifier) -> ReferenceVerdict:
        answer = await self._registries.look_up(identifier)
        if answer.listings:
            return compare(cited, answer.listings[0], identifier)
        if answer.absent:
            return ReferenceVerdict(ReferenceStatus.UNREGISTERED, f"the {identifier} does not exist: {answer.why}")
        return ReferenceVerdict(ReferenceStatus.UNCHECKED, f"the {identifier} was not checked: {answer.why}")

    async def _by_page(self, cited: CitedWork, url: str, page: Masthead | str, in_prose: bool) -> ReferenceVerdict:
        # A publisher's page or URL often gives the DOI. The entry did not claim it, so it can never make a failure.
        in_path = _DOI_IN_PATH.search(unquote(url))
        written = (page.doi if isinstance(page, Masthead) else "") or (in_path[1] if in_path else "")
        doi = identifier_in_field("doi", written)
        listings = (await self._registries.look_up(doi)).listings if doi else ()
        if listings and title_likeness(cited, listings[0]) is Likeness.SAME:
            return compare(cited, listings[0])
        if isinstance(page, Masthead):
            return compare_with_page(cited, page, url, in_prose=in_prose)
        if listings:
            return compare(cited, listings[0])
        if cited.work.authors and (found := await self._by_search(cited)).record:
            return found
        return ReferenceVerdict(ReferenceStatus.UNCHECKED, f"the title was not held against its page: {page}")

    async def _by_search(self, cited: CitedWork) -> ReferenceVerdict:
        doubts: list[ReferenceVerdict] = []
        troubles: list[str] = []
        async for answer in self._registries.search(cited.work, cited.text):
            troubles.append(answer.why)
            # A search always returns something, and a title may be shared: by a preprint, a review, a reprint.
            candidates = sorted(answer.listings, key=lambda listing: not same_authors(cited, listing))
            verdicts = [compare(cited, listing) for listing in candidates if _may_be_meant(cited, listing)]
            if agreeing := next((verdict for verdict in verdicts if verdict.status in _AGREEING), None):
                return agreeing
            doubts += verdicts
        if doubts:
            return doubts[0]
        # The narrower registries add to the first one's "not found", but cannot stand in for it.
        if not troubles or troubles[0]:
            why = troubles[0] if troubles else "no registry that can be searched is turned on"
            return ReferenceVerdict(ReferenceStatus.UNCHECKED, f"the work was not searched for: {why}")
        sought = f"titled “{cited.work.title}”" if cited.work.title else "that fits the entry"
        message = "; ".join([f"a search found no work {sought}", *filter(None, troubles)])
        return ReferenceVerdict(ReferenceStatus.UNLISTED, message)


def _may_be_meant(cited: CitedWork, listing: ListedWork) -> bool:
    title = title_likeness(cited, listing)
    return title is Likeness.SAME or (title is Likeness.CLOSE and bool(same_authors(cited, listing)))
