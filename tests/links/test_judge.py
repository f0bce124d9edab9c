import asyncio
import socket

import pytest

from groundcheck._fetch import Web
from groundcheck._model.config import Config
from groundcheck._model.snapshot import Failure, Origin, Purpose, Snapshot
from tests.links.conftest import verdicts
from tests.support.network import Names, fetch, redirect

WORKING_DNS = {"example.com": "11.22.33.44"}


class Recorded:
    """Answers from `snapshots`, filling it from `source` if there is one."""

    def __init__(self, source=None, snapshots=()):
        self.source, self.snapshots, self.asked = source, dict(snapshots), []

    async def get(self, request):
        self.asked.append(request)
        if self.source:
            self.snapshots[request] = await self.source.get(request)
        return self.snapshots.get(request, Snapshot(request.url, request.url, 200, body=b"[]"))


@pytest.mark.parametrize(
    ("codes", "status"),
    [
        ((200, 203), "ok"),
        ((401, 402, 403, 429, 451, 999), "blocked"),
        ((300, 302, 400, 405, 500, 503), "unreachable"),
        ((404,), "fabricated"),
        ((410,), "missing"),
    ],
)
def test_http_statuses(site, judge, codes, status):
    for code in codes:
        verdict = judge(site.add("/a", "<p>Some words.</p>", status=code))
        assert (verdict.status, verdict.evidence[0]) == (status, f"HTTP {code}")


@pytest.mark.parametrize("code", [404, 410])
def test_a_dead_link_comes_with_its_latest_capture(site, archive, judge, code):
    url = site.add("/gone", status=code) + "?a=1&b=2"
    archive.capture(url, "older", "20190101000000")
    archive.capture(url, "newer", "20220304000000")
    verdict = judge(url)
    assert (verdict.status, verdict.capture.date) == ("dead", "2022-03-04")
    assert verdict.capture.url == archive.url(f"/web/20220304000000/{url}")
    request = verdict.capture_request
    assert fetch(request.url, purpose=request.purpose, **archive.options).body == b"newer"


@pytest.mark.parametrize(
    "reply",
    [
        *({"status": code, "body": "[]"} for code in (403, 404, 429, 503)),
        *({"body": body} for body in ("", "<h1>Back soon</h1>", "{}", "null", "[[]]", '["x"]', '[["error"]]', "[[")),
        {"body": '[["timestamp"], ["../../x"]]'},
    ],
    ids=str,
)
def test_an_archive_that_gives_no_answer_accuses_nobody(site, archive, judge, reply):
    archive.add("/cdx/search/cdx", **reply)
    verdict = judge(site.url("/gone"))
    assert verdict.status == "missing"
    assert "the archive gave no answer" in verdict.evidence[-1]


def test_an_index_with_only_its_header_has_no_capture(site, archive, judge):
    archive.add("/cdx/search/cdx", '[["timestamp", "original"]]')
    assert judge(site.url("/gone")).status == "fabricated"


def test_with_the_archive_off(site, archive, judge):
    assert judge(site.url("/gone"), archive_url="").status == "missing"
    assert archive.requests == []


def test_a_redirect_to_a_dead_page_is_looked_up_at_both_ends(site, archive, judge):
    archive.capture(site.url("/journal/paper"), "the paper")
    assert judge(redirect(site, "/10.1000/paper", "/journal/paper")).status == "dead"


def test_no_such_host(archive, judge):
    options = {"allow": ["*"], "lookup": Names(WORKING_DNS)}
    archive.capture("https://closed.example/a", "old page")
    found = judge("https://invented.example/a", "https://closed.example/a", **options)
    assert [verdict.status for verdict in found] == ["fabricated", "dead"]
    assert judge("https://invented.example/a", archive_url="", **options).status == "unreachable"
    archive.add("/cdx/search/cdx", status=503)
    assert judge("https://invented.example/a", **options).status == "unreachable"


@pytest.mark.parametrize("code", [socket.EAI_NONAME, socket.EAI_AGAIN])
@pytest.mark.parametrize("settings", [{}, {"archive_url": "https://archive.example"}, {"archive_url": ""}], ids=str)
def test_losing_the_network_accuses_nobody(judge, code, settings):
    def lookup(host):
        raise socket.gaierror(code, "no network")

    assert judge("https://docs.example/a", allow=["*"], lookup=lookup, **settings).status == "unreachable"


def test_offline_accuses_nobody_anew(site, judge, tmp_path):
    assert judge(site.url("/gone"), offline=True).status == "unreachable"
    assert judge(site.url("/gone"), cache_dir=tmp_path, archive_url="").status == "missing"
    assert judge(site.url("/gone"), cache_dir=tmp_path, offline=True).status == "unreachable"


@pytest.mark.parametrize(
    ("page", "asked"),
    [
        (Snapshot("https://docs.example/a", "https://docs.example/a", 404), True),
        (Snapshot("https://docs.example/a", "https://docs.example/a", 404, private=True), False),
        (Snapshot("http://10.0.0.1/a", "http://10.0.0.1/a", 404), False),
        (Snapshot("http://wiki/a", "http://wiki/a", 404), False),
        (Snapshot("http://wiki.corp/a", "http://wiki.corp/a", failure=Failure.NO_SUCH_HOST), False),
    ],
)
def test_a_public_archive_hears_only_of_public_urls(page, asked):
    web = Recorded()
    (verdict,) = asyncio.run(verdicts(Config(archive_url="https://archive.example"), web, [page]))
    assert bool(web.asked) is asked
    assert (verdict.status == "fabricated") is asked


@pytest.mark.parametrize(
    ("code", "archived", "status"),
    [
        (404, False, "fabricated"),
        (404, True, "dead"),
        (404, None, "missing"),
        (410, False, "missing"),
        (403, None, "blocked"),
        (200, None, "ok"),
    ],
)
def test_a_supplied_record_is_judged_with_no_request(site, archive, judge, code, archived, status):
    url = site.url("/a")
    page = Snapshot(url, url, code, "text/html", b"<p>Words.</p>", origin=Origin.SUPPLIED, archived=archived)
    assert judge(page).status == status
    assert site.requests == archive.requests == []


def test_not_allowed_offers_an_entry_only_where_one_would_help(site, judge):
    options = {"allow": [site.host, "inside.example"], "deny": ["bad.example"]}
    urls = [redirect(site, "/a", "https://cdn.example:8443/a"), "https://bad.example/", "https://inside.example/"]
    found = judge(*urls, lookup=Names({"inside.example": "10.0.0.1"}), **options)
    assert {verdict.status for verdict in found} == {"not_allowed"}
    assert [verdict.allow_entry for verdict in found] == ["cdn.example:8443", None, None]
    assert "allow_private" in found[2].help


def test_what_cannot_be_read_matters_only_to_a_quote_unless_it_is_past_a_limit(site, judge):
    url = site.add("/a.png", b"\x89PNG\r\n\x1a\n" + bytes(50), content_type="image/png")
    assert judge(url).status == "ok"
    assert judge(url, has_quote=True).status == "unreadable"
    assert judge(url, max_bytes=10).status == "unreadable"


def test_a_run_can_be_replayed_from_its_snapshots(site, archive):
    site.fallback = lambda handler: handler.reply(f"<p>Nothing at {handler.path}</p>")
    urls = [site.add("/a", "<p>A real page.</p>"), site.url("/b"), archive.capture(site.url("/c"), "old")]
    config = Config(allow=[site.host], **archive.options)

    async def record():
        recorded = Recorded(web := Web(config))
        found = await verdicts(config, recorded, urls)
        await web.aclose()
        return found, recorded

    first, recorded = asyncio.run(record())
    assert [verdict.status for verdict in first] == ["ok", "fabricated", "dead"]
    assert [request.purpose for request in recorded.asked].count(Purpose.PROBE) == 1
    assert asyncio.run(verdicts(config, Recorded(snapshots=recorded.snapshots), urls)) == first
