import itertools
import uuid

import pytest

from groundcheck._links.soft404 import PROBE_NAME
from tests.support.network import redirect
from tests.support.site import Site

MENU = (
    "".join(f"<li>All about {a} and {b}</li>" for a, b in itertools.permutations(("ash", "elm", "oak", "yew"), 2)) * 9
)


def page(content, title="Tree Notes"):
    return f"<title>{title}</title><nav><ul>{MENU}</ul></nav><main>{content}</main>"


def for_every_path(site, make):
    site.fallback = lambda handler: handler.reply(make(handler.path))


def redirect_every_path(site, location):
    site.fallback = lambda handler: handler.reply(status=302, headers={"Location": location.format(handler.path)})


@pytest.mark.parametrize(
    ("cited", "target"),
    [
        ("/guide/pruning", "/"),
        ("/guide/pruning", "/en-US/"),
        ("/guide/pruning", "/index.html"),
        ("/guide/index.html", "/index.html"),
        ("/3/library/gone.html", "/3/"),
        ("/en/stable/gone.html", "/en/stable/"),
        ("/guide/pruning", "/404.html"),
        ("/guide/pruning", "/errors/page-not-found?from=guide"),
    ],
)
def test_a_redirect_to_the_home_page_or_an_error_page(site, archive, judge, cited, target):
    site.add(target.partition("?")[0], page("Welcome."))
    url = redirect(site, cited, target)
    assert judge(url).status == "fabricated"
    assert judge(url, quote_found=True).status == "ok"
    archive.capture(url, "old")
    assert judge(url).status == "dead"


@pytest.mark.parametrize(
    ("cited", "target"),
    [
        ("/", "/en/"),
        ("/", "/3/"),
        ("/index.html", "/"),
        ("/home", "/"),
        ("/?ref=feed", "/"),
        ("/3", "/3/"),
        ("/pricing", "/#pricing"),
        ("/old-post", "/?p=7"),
        ("/artificial-intelligence", "/ai"),
        ("/posts/first", "/1/"),
        ("/http/not-found", "/reference/status/404"),
        ("/guide/old-name", "/guide/new-name"),
        ("/departments/it", "/it/"),
        ("/api/error-handling", "/errors"),
        ("/api/error", "/error"),
    ],
)
def test_a_redirect_to_a_real_page(site, judge, cited, target):
    path = target.partition("#")[0].partition("?")[0]
    site.fallback = lambda handler: (
        handler.reply(status=301, headers={"Location": target})
        if handler.path == cited
        else handler.reply(page("Welcome."), status=200 if handler.path.partition("?")[0] == path else 404)
    )
    assert judge(site.url(cited)).status == "ok"


def test_a_short_link_may_lead_to_another_sites_home_page_but_not_to_its_soft_404(site, judge):
    with Site() as other:
        for_every_path(other, lambda path: page("Page not found."))
        urls = redirect(site, "/x1", other.add("/", page("Welcome."))), redirect(site, "/x2", other.url("/gone"))
        assert [verdict.status for verdict in judge(*urls, allow=[site.host, other.host])] == ["ok", "fabricated"]


@pytest.mark.parametrize(
    "make",
    [
        lambda path: page("Welcome."),
        lambda path: page(f"Sivua {path} ei ole.", title=path),
        lambda path: page(f"Lost? Request {uuid.uuid4()} at 10:{len(path)}."),
        lambda path: page(f"<h1>We couldn’t find that page</h1><p>Try {'pears' if PROBE_NAME in path else 'figs'}"),
        lambda path: page("Welcome. " * 4000),
    ],
    ids=["home page", "echo", "request id", "rotating", "long"],
)
def test_one_page_for_every_path(site, judge, make):
    for_every_path(site, make)
    real = site.add("/guide/hours.html", page("Open daily."))
    found = judge(site.url("/guide/invented-study.html"), site.url("/2024/05/invented/"), real, site.url("/"))
    assert [verdict.status for verdict in found] == ["fabricated", "fabricated", "ok", "ok"]
    assert PROBE_NAME in found[0].evidence[1]


def test_every_lost_visitor_is_sent_to_one_page(site, judge):
    redirect_every_path(site, "/start")
    found = judge(site.url("/invented"), site.add("/start", page("Start here.")))
    assert [verdict.status for verdict in found] == ["fabricated", "ok"]


def test_the_page_that_lost_visitors_are_sent_to_may_itself_be_reached_by_a_redirect(site, judge):
    redirect_every_path(site, "/start/")
    site.add("/start/", page("Start here."))
    assert [verdict.status for verdict in judge(site.url("/invented"), site.url("/start"))] == ["fabricated", "ok"]


OBSTACLES = {
    "password": ('<p>Kirjaudu sisään</p><input name="p" type="password">', "blocked"),
    "captcha": ('<p>Sind Sie ein Mensch?</p><div class="h-captcha"></div>', "blocked"),
    "consent": ("<h1>Before you continue</h1><button>Accept all</button>", "blocked"),
    "age": ("<p>Are you over 18?</p><button>Yes</button>", "blocked"),
    "region": ("<p>Tree Notes isn’t available in your country.</p>", "blocked"),
    "browser": ("<p>Your browser is not supported.</p>", "blocked"),
    "maintenance": ("<p>We are down for maintenance.</p>", "unreachable"),
    "database": ("<h1>No database connection</h1>", "unreachable"),
    "unknown framework": ('<div id="viewer"></div><script src="/viewer.js"></script>', "unreadable"),
}


@pytest.mark.parametrize("name", OBSTACLES)
def test_what_stands_before_every_page_accuses_no_link(site, archive, judge, name):
    content, status = OBSTACLES[name]
    framed = f"<title>Tree Notes</title><nav>Ash Elm</nav>{content}<footer>Can’t find it? Call (404) 555-0100</footer>"
    for_every_path(site, lambda path: framed)
    assert judge(site.url("/notes/elm")).status == status
    redirect_every_path(site, site.add("/wait", framed))
    assert judge(site.url("/notes/elm")).status == status
    assert archive.requests == []
    for_every_path(site, lambda path: f"{framed}<h1>Page not found</h1>")
    assert judge(site.url("/notes/elm")).status == "fabricated"


@pytest.mark.parametrize(("target", "status"), [("/?next={}", "blocked"), ("/404?next={}", "fabricated")])
def test_a_redirect_that_promises_to_return_is_a_wall(site, judge, target, status):
    redirect_every_path(site, target)
    site.add(target.partition("?")[0], page("Tervetuloa."))
    assert judge(site.url("/private/report")).status == status


def test_a_cookie_banner_does_not_excuse_a_soft_404(site, judge):
    for_every_path(site, lambda path: "<p>Sivua ei ole.</p><p>We use cookies.</p><button>Accept all</button>")
    assert judge(site.url("/notes/elm")).status == "fabricated"


def test_a_footer_that_offers_help_is_no_not_found_notice(site, judge):
    footer = "<p>Can’t find what you need? If you cannot find it, write to us.</p>"
    for_every_path(site, lambda path: page(("Open daily." if path == "/hours" else "Welcome.") + footer))
    assert [verdict.status for verdict in judge(site.url("/hours"), site.url("/invented"))] == ["ok", "fabricated"]


def test_a_table_of_numbers_is_not_the_empty_table(site, judge):
    for_every_path(site, lambda path: page("<p>Girth by year</p>" + "<p>2001 4.5</p>" * 9 * (path == "/trees/elm")))
    assert judge(site.url("/trees/elm")).status == "ok"


def test_a_site_that_ignores_the_slug_after_an_id_of_letters(site, judge):
    thread = page("Two feet.", title="How deep’s an elm planted? | Tree Notes")
    site.fallback = lambda handler: handler.reply(thread, 200 if "/qwerty/" in handler.path else 404)
    found = judge(site.url("/talk/qwerty/how_deeps_an_elm_planted/"), site.url("/talk/qwerty/when-to-prune-an-elm"))
    assert [verdict.status for verdict in found] == ["ok", "fabricated"]


def test_a_sign_in_page_is_a_wall(site, judge):
    redirect_every_path(site, "/login?next={}")
    site.add("/login", page("Sign in to go on."))
    assert judge(site.url("/private/report")).status == "blocked"


def test_a_site_that_ignores_the_slug(site, judge):
    site.fallback = lambda handler: handler.reply(page("How deep?"), 200 if "/4711/" in handler.path else 404)
    assert judge(site.url("/questions/4711/how-deep")).status == "ok"


def test_a_folders_own_index_is_real_though_the_folder_serves_it_for_anything(site, judge):
    site.fallback = lambda handler: handler.reply(page("Guide."), 200 if handler.path.startswith("/guide/") else 404)
    found = judge(site.url("/guide/"), site.url("/guide/index.html"), site.url("/guide/invented"))
    assert [verdict.status for verdict in found] == ["ok", "ok", "fabricated"]


def test_a_site_that_routes_by_query(site, judge):
    for_every_path(site, lambda path: page("The elm." if "id=7" in path else "Welcome."))
    assert judge(site.url("/view?id=7")).status == "ok"
    assert "id=7" not in site.requests[-1]


def test_the_words_not_found_prove_nothing(site, judge):
    url = site.add("/status/404", page("<h1>404 Not Found</h1><p>The server lacks the page.</p>", "404 Not Found"))
    assert judge(url).status == "ok"
    for_every_path(site, lambda path: page("<h1>Page not found</h1>", "Page not found"))
    assert judge(url).status == "ok"


def test_an_application_with_menus_answers_every_path_alike(site, judge):
    for_every_path(site, lambda path: '<p>Tree Notes, since spring.</p><div id="root"></div><script src="/a"></script>')
    assert judge(site.url("/notes/elm")).status == "unreadable"


def test_a_folder_is_probed_once_and_not_at_all_for_a_found_quote(site, judge):
    urls = [site.add(f"/guide/{name}", page(name)) for name in ("ash", "elm", "oak")]
    judge(*urls, quote_found=True)
    assert len(site.requests) == 3
    judge(*urls)
    assert [path for path in site.requests if PROBE_NAME in path] == [f"/guide/{PROBE_NAME}"]


def test_probes_obey_the_allowlist(site, judge):
    for_every_path(site, lambda path: page("Welcome."))
    assert judge(site.url("/guide/elm.html"), allow=[f"{site.host}/guide/elm.html"]).status == "ok"
    assert site.requests == ["/guide/elm.html"]
