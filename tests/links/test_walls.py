import pickle

import pytest

from groundcheck._extract import extract_document
from groundcheck._links import page_facts
from groundcheck._model.snapshot import Origin, Snapshot

ARTICLE = "<p>The harbour wall was rebuilt in granite after the storm.</p>" * 150
CHALLENGES = {
    "markup": "<title>docs.example</title><p>Hold on.</p><script>window._cf_chl_opt = {}</script>",
    "title": "<title>Just a moment…</title><p>This will not take long.</p>",
    "title with the site's name": "<title>Access Denied | Harbour Books</title><p>Reference 18.4f</p>",
    "headline": "<title>Harbour Books</title><h1>Please verify you’re a human</h1><p>Tick the box.</p>",
    "notice": "<h1>docs.example</h1><p>Checking if the site connection is secure</p>",
}
NOINDEX = '<meta name="robots" content="noindex,nofollow">'
# In words that no list has.
UNKNOWN_CHALLENGES = {
    "widget": '<h1>Hetkinen</h1><form method=post><div class="cf-turnstile"></div><button>Jatka</button></form>',
    "widget without a form": '<p>Hetkinen</p><div class="h-captcha" data-sitekey="k" data-callback="go"></div>',
    "picture": '<p>Kirjoita merkit</p><form><img src="/captcha.png"><input name="c"><input type=submit></form>',
    "cookie": '<p>Odota hetki</p><script>document.cookie = "t=" + work(); location.reload()</script>',
    "hidden form": "<p>Odota</p><form id=f><input type=hidden name=a></form><script>f.a.value=7; f.submit()</script>",
    "reload": f'{NOINDEX}<meta http-equiv="refresh" content="5"><p>Odota hetki</p><script src="/x.js"></script>',
    "script": f'{NOINDEX}<p>Odota hetki</p><script src="/shield/challenge.js"></script>',
}
SHELLS = {
    "mount": '<title>Harbour Books</title><div id="root"></div><script src="/app.js"></script>',
    "scripts removed": "<title>Harbour Books</title><div></div>",
    "placeholders": '<a href="#m">Skip to content</a><div>Loading…</div>',
    "noscript": '<noscript>Dieser Laden braucht Skripte.</noscript><script src="/app.js"></script>',
    "plea": "<p>Please enable JavaScript to see the catalogue.</p>",
    "menus": '<nav>Shop Help</nav><div id="app"> </div><footer>© Harbour</footer><script src="/a.js"></script>',
}
ORDINARY = {
    "short": "<p>Open daily.</p><script>var s=1</script>",
    "widget": '<p>Open daily.</p><div id="app"></div><script src="/map.js"></script>',
    "noscript": "<noscript>Please enable JavaScript for the map.</noscript><p>Open daily.</p><script></script>",
    "form": '<h1>Write to us</h1><p>Verify you are human</p><div class="g-recaptcha"></div>',
    "contact": '<p>Write to us.</p><form><textarea></textarea><div class="g-recaptcha" data-sitekey=k></div></form>',
    "banner": '<p>Open daily.</p><button id=b>OK</button><script>b.onclick = () => { document.cookie = "c=1"; '
    "location.reload() }</script>",
    "unlisted": f'{NOINDEX}<p>Open daily.</p><script src="/cdn-cgi/challenge-platform/scripts/jsd/main.js"></script>',
    "live": '<meta http-equiv="refresh" content="60"><p>High water is at noon.</p><script src="/a.js"></script>',
    "search": "<p>Open daily.</p><form id=f><input name=q></form><script>onkeyup = () => f.submit()</script>",
    "about walls": "<title>Access denied errors explained</title><p>Its script sets <code>_cf_chl_opt</code>.</p>",
    "long": f'<title>Just a moment</title>{ARTICLE}<div id="px-captcha"></div>',
    "not found": "<title>Wreck not found</title><p>The ship was not found.</p>",
}


@pytest.mark.parametrize("code", [200, 404, 503])
@pytest.mark.parametrize("name", CHALLENGES)
def test_a_challenge_is_blocked_under_any_status(site, archive, judge, name, code):
    site.fallback = lambda handler: handler.reply(CHALLENGES[name], code)
    assert judge(site.url("/a")).status == "blocked"
    assert archive.requests == []


@pytest.mark.parametrize("name", UNKNOWN_CHALLENGES)
def test_a_challenge_in_unknown_words_is_known_by_its_structure(site, judge, name):
    page = UNKNOWN_CHALLENGES[name]
    urls = [site.add(f"/{code}", page, status=code) for code in (200, 503, 404)]
    assert [verdict.status for verdict in judge(*urls)] == ["blocked", "blocked", "fabricated"]
    assert judge(urls[0], quote_found=True).status == judge(site.add("/a", page + ARTICLE)).status == "ok"
    site.fallback = lambda handler: handler.reply(page)
    assert judge(site.url("/b")).status == "blocked"


@pytest.mark.parametrize(
    ("words", "status"), [("Page not found", "fabricated"), ("Back soon. Server error.", "unreachable")]
)
def test_a_page_that_says_what_it_is_is_no_challenge(site, judge, words, status):
    site.fallback = lambda handler: handler.reply(f"<h1>{words}</h1>{UNKNOWN_CHALLENGES['reload']}")
    assert judge(site.url("/a")).status == status


def test_a_challenge_announced_in_a_header(site, judge):
    assert judge(site.add("/a", status=202, headers={"x-amzn-waf-action": "challenge"})).status == "blocked"


def test_a_found_quote_outweighs_a_headline_but_not_a_vendors_markup(site, judge):
    found = judge(site.add("/a", CHALLENGES["title"]), site.add("/b", CHALLENGES["markup"]), quote_found=True)
    assert [verdict.status for verdict in found] == ["ok", "blocked"]


@pytest.mark.parametrize("name", SHELLS)
def test_a_shell_is_unreadable_though_every_path_gets_it(site, judge, name):
    site.fallback = lambda handler: handler.reply(SHELLS[name])
    assert judge(site.url("/a")).status == "unreadable"


@pytest.mark.parametrize("name", ORDINARY)
def test_an_ordinary_page_is_ok(site, judge, name):
    assert judge(site.add("/a", ORDINARY[name]), has_quote=True).status == "ok"


@pytest.mark.parametrize(
    ("markup", "paywalled"),
    [
        ('<script type="application/ld+json">{"isAccessibleForFree": false}</script>', True),
        ('<script type="application/ld+json">{"isAccessibleForFree":"False"}</script>', True),
        ('<meta itemprop="isAccessibleForFree" content="false">', True),
        ('<meta content="locked" property="article:content_tier">', True),
        ('<meta property="article:content_tier" content="free"><meta name="door" content="locked">', False),
        ('<script type="application/ld+json">{"isAccessibleForFree": true}</script>', False),
        ('<pre>{"isAccessibleForFree": false}</pre>', False),
        ("<p>Subscribe to read more.</p>", False),
    ],
)
def test_a_paywall_counts_only_where_the_page_declares_it(site, judge, markup, paywalled):
    verdict = judge(site.add("/a", markup + ARTICLE), has_quote=True)
    assert (verdict.status, verdict.excuse == "paywalled") == ("ok", paywalled)


@pytest.mark.parametrize(
    ("text", "paywalled"),
    [
        ("<p>The harbour wall was…</p>", True),
        (ARTICLE + "<p>Subscribe to continue reading.</p>", True),
        (ARTICLE + "<a>Subscribe</a> <a>Continue reading the main story</a>", False),
    ],
    ids=["short", "notice", "whole"],
)
def test_a_supplied_copy_is_paywalled_only_if_it_looks_cut_short(judge, text, paywalled):
    body = f'<script type="application/ld+json">{{"isAccessibleForFree": false}}</script>{text}'.encode()
    verdict = judge(Snapshot("", "", 200, "text/html", body, origin=Origin.SUPPLIED))
    assert (verdict.excuse == "paywalled") is paywalled


def test_the_facts_of_a_long_page_are_small():
    body = (ARTICLE * 20).encode()
    facts = page_facts(Snapshot("", "", 200, body=body), extract_document(body, "text/html"))
    assert len(pickle.dumps(facts)) < 500
