import pytest
from hypothesis import given
from hypothesis import strategies as st

from groundcheck._model.allowlist import Allowlist
from groundcheck._model.inputs import InputError
from groundcheck._model.urls import host_of, page_url


@pytest.mark.parametrize(
    ("entry", "url"),
    [
        ("docs.example", "http://docs.example/a"),
        ("docs.example", "HTTPS://DOCS.example:443/a"),
        ("docs.example", "https://docs.example./a"),
        ("docs.example", "https://evil.example@docs.example/"),
        (" Docs.Example. ", "https://docs.example/"),
        ("docs.example:8443", "https://docs.example:8443/"),
        ("docs.example:443", "https://docs.example/"),
        ("docs.example:80", "http://docs.example/"),
        ("*.docs.example", "https://a.b.docs.example/"),
        ("bücher.example", "https://xn--bcher-kva.example/"),
        ("xn--bcher-kva.example", "https://BÜCHER.example/"),
        ("docs.example/guide/", "https://docs.example/guide/a/b?x=../"),
        ("docs.example/guide/", "https://docs.example/guide"),
        ("docs.example/guide", "https://docs.example/%67uide/a"),
        ("docs.example/guide/", "https://docs.example/guide/a%2Fb"),
        ("docs.example/café/", "https://docs.example/caf%c3%a9/menu"),
        ("https://docs.example/", "http://docs.example/a"),
        ("https://docs.example/guide/a.html?x=1#top", "https://docs.example/guide/a.html"),
        ("*", "https://any.example:8443/"),
        ("127.0.0.1:8000", "http://0x7f.1:8000/"),
        ("::1", "http://[0:0::1]/"),
        ("[::1]:8000", "http://[::1]:8000/"),
        ("localhost:8000", "http://localhost:8000/"),
    ],
)
def test_admits(entry, url):
    assert Allowlist([entry], []).permits(url)


@pytest.mark.parametrize(
    ("entry", "url"),
    [
        ("docs.example", "https://docs.example.evil.example/"),
        ("docs.example", "https://evildocs.example/"),
        ("docs.example", "https://www.docs.example/"),
        ("docs.example", "https://dоcs.example/"),
        ("docs.example", "https://docs.example@evil.example/"),
        ("docs.example", "https://docs.example:443@evil.example/"),
        ("docs.example", "https://evil.example\\@docs.example/"),
        ("docs.example", "https://evil.example#@docs.example/"),
        ("docs.example", "https://evil.example/docs.example"),
        ("docs.example", "https://docs.example:8443/"),
        ("docs.example", "http://docs.example:443/"),
        ("docs.example", "http://docs.example:0/"),
        ("docs.example", "ftp://docs.example/"),
        ("docs.example:8443", "https://docs.example/"),
        ("*.docs.example", "https://docs.example/"),
        ("*.docs.example", "https://evildocs.example/"),
        ("docs.example/guide/", "https://docs.example/guidelines"),
        ("docs.example/guide", "https://docs.example/guide-admin/"),
        ("docs.example/guide/", "https://docs.example/guide/../admin"),
        ("docs.example/guide/", "https://docs.example/guide/%2e%2E/admin"),
        ("docs.example/guide/", "https://docs.example/guide/..%2fadmin"),
        ("docs.example/guide/", "https://docs.example/guide/..%5cadmin"),
        ("docs.example/guide/", "https://docs.example/guide/%252e%252e/admin"),
        ("docs.example/guide/", "https://docs.example/guide/..;/admin"),
        ("docs.example/guide/", "https://docs.example/guide/%c0%ae%C0%AE/admin"),
        ("docs.example/guide/", "https://docs.example/guide/..%c1%9cadmin"),
        ("docs.example/guide/", "https://docs.example/guide/%u002e%u002E/admin"),
        ("docs.example/guide/", "https://docs.example/guide/．．/admin"),
        ("docs.example/guide/", "https://docs.example/guide/.%09./admin"),
        ("docs.example/guide/", "https://docs.example/guide\\..\\admin"),
        ("docs.example/guide/", "https://docs.example/guide%2Fa"),
        ("*", "http://localhost/"),
        ("*", "http://app.localhost./"),
        ("*", "http://2130706433/"),
        ("*", "http://[::ffff:10.0.0.1]/"),
        ("*", "http://0/"),
    ],
)
def test_refuses(entry, url):
    assert not Allowlist([entry], []).permits(url)


@pytest.mark.parametrize(
    ("entry", "url"),
    [
        ("bad.example", "https://BAD.example./"),
        ("bad.example", "https://bad.example:8443/"),
        ("*.bad.example", "https://a.bad.example/"),
        ("docs.example/admin/", "https://docs.example/admin"),
        ("docs.example/admin/", "https://docs.example//admin/a"),
        ("docs.example/admin/", "https://docs.example/%41dmin/a"),
        ("docs.example/admin/", "https://docs.example/admin%2Fa"),
        ("docs.example/admin/", "https://docs.example/admin;x/a"),
        ("docs.example/admin/", "https://docs.example/a/..%2Fadmin/"),
        ("10.0.0.1", "http://[::ffff:a00:1]/"),
    ],
)
def test_deny_wins(entry, url):
    assert Allowlist(["*"], [], allow_private=True).permits(url)
    refusal = Allowlist(["*"], [entry], allow_private=True).refusal(url)
    assert entry in refusal.reason
    assert refusal.entry is None


def test_deny_leaves_the_rest_of_a_host():
    assert Allowlist(["docs.example"], ["docs.example/admin/"]).permits("https://docs.example/administration")


@pytest.mark.parametrize(
    "entry",
    [
        *("", "a b.example", "a.example,b.example", "*example", "a.*.example", ".example", "*.", "*.10.0.0.1"),
        *("ftp://a.example", "a.example:port", "a.example:99999", "me@a.example", "a.example/*", "10.0.0.0/8"),
    ],
)
def test_a_bad_entry_is_named_with_the_way_to_write_it(entry):
    with pytest.raises(InputError, match=r"write host|name each address") as caught:
        Allowlist([entry], [])
    assert repr(entry) in str(caught.value)


@given(st.text("ab.:@/\\[]*$%2e0#", max_size=14))
def test_the_entry_that_a_refusal_offers_admits_the_url_and_no_other_host(tail):
    url = f"http://{tail}"
    if entry := Allowlist([], []).refusal(url).entry:
        assert Allowlist([entry], []).permits(url)
        assert not Allowlist([entry], []).permits("http://other.example/")


def test_one_page_has_one_url():
    url = page_url(" HTTPS://me:secret@Docs.Example:443/a/../b?utm_source=x&q=1#top ")
    assert url == "https://docs.example/b?q=1"
    assert host_of(url) == "docs.example"
