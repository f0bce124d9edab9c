import json

import pytest


@pytest.fixture
def findings(cli, site, archive, tmp_path):
    (tmp_path / "allowlist.toml").write_text(f'allow = ["{site.host}"]\n{archive.settings}')
    return lambda *args, **run: json.loads(cli(*args, "--format", "json", **run).stdout)["findings"]


def test_links_judges_urls_and_files_in_order_and_no_quotes(findings, site, tmp_path):
    real = site.add("/guide/tide-tables", "<p>High water is at noon.</p>")
    (tmp_path / "answer.md").write_text(f'It says "low water comes twice every night" ([guide]({real})).\n')
    found = findings("links", real, site.url("/guide/tide-table"), "answer.md", "ftp://files.example/a")
    assert [finding["link_status"] for finding in found] == ["ok", "fabricated", "ok", "invalid"]
    assert {finding["quote_status"] for finding in found} == {None}
    assert found[1]["suggestion"] == real


def test_quotes_on_dead_and_paywalled_pages(findings, site, archive):
    dead = archive.capture(site.url("/old"), "<p>High water is at noon.</p>")
    locked = site.add("/new", '<script type="application/ld+json">{"isAccessibleForFree":false}</script><p>Tides…</p>')
    pairs = [(dead, "High water is at noon."), (dead, "The pier shuts in winter."), (locked, "The pier shuts.")]
    found = findings("check", "-", stdin=json.dumps([{"url": url, "quote": quote} for url, quote in pairs]))
    codes = [sorted(reason["code"] for reason in finding["reasons"]) for finding in found]
    assert codes == [["dead"], ["capture_miss", "dead"], ["paywalled"]]
    assert {finding["outcome"] for finding in found} == {"review"}
    assert (found[0]["quote_status"], found[0]["capture"]["date"]) == ("verified", "2021-03-04")
