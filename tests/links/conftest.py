import asyncio

import pytest

from groundcheck._extract import extract_document
from groundcheck._fetch import Web
from groundcheck._links import LinkJudge, PageFacts, page_facts
from groundcheck._model.config import Config
from groundcheck._model.snapshot import Request
from tests.support.network import Names


async def facts_of(snapshot):
    return page_facts(snapshot, extract_document(snapshot.body, snapshot.content_type, snapshot.final_url))


async def verdicts(config, web, pages, has_quote=False, quote_found=False):
    """`pages` are URLs to fetch, or snapshots at hand."""
    judge = LinkJudge(config, web, facts_of)

    async def one(page):
        snapshot = await web.get(Request(page)) if isinstance(page, str) else page
        facts = await facts_of(snapshot) if snapshot.body or snapshot.status == 200 else PageFacts()
        return await judge.judge(snapshot._replace(body=b""), facts, has_quote=has_quote, quote_found=quote_found)

    return await asyncio.gather(*map(one, pages))


@pytest.fixture
def judge(site, archive, monkeypatch):
    """The verdict on one page, or a list of them for several."""
    monkeypatch.setattr("groundcheck._fetch.network.BACKOFF", (0.001,))
    monkeypatch.setattr("groundcheck._fetch.pace.MIN_PAUSE_SECONDS", 0.05)

    def run(*pages, lookup=None, has_quote=False, quote_found=False, **settings):
        async def main():
            config = Config(**{"allow": [site.host], **archive.options, **settings})
            web = Web(config, lookup=lookup or Names())
            try:
                return await verdicts(config, web, pages, has_quote or quote_found, quote_found)
            finally:
                await web.aclose()

        found = asyncio.run(main())
        return found if len(pages) > 1 else found[0]

    return run
