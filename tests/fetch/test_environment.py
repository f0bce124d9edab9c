import asyncio
import socket

import pytest
import trustme

from groundcheck._fetch import Web
from groundcheck._model.config import Config
from groundcheck._model.snapshot import Failure, Request
from tests.support.network import Names, Proxy, TlsSite, fetch, fetch_all

VARIABLES = ("SSL_CERT_FILE", "REQUESTS_CA_BUNDLE", "CURL_CA_BUNDLE", "SSL_CERT_DIR")


@pytest.fixture(scope="module")
def authority():
    return trustme.CA()


@pytest.fixture
def bundle(authority, tmp_path, monkeypatch):
    for name in VARIABLES:
        monkeypatch.delenv(name, raising=False)
    authority.cert_pem.write_to_path(tmp_path / "ca.pem")
    return str(tmp_path / "ca.pem")


@pytest.fixture
def secure(authority):
    with TlsSite(authority.issue_cert("127.0.0.1", "docs.example")) as site:
        site.add("/", "secure")
        yield site


@pytest.mark.parametrize("variable", VARIABLES[:3])
def test_a_certificate_is_trusted_only_through_a_bundle(secure, bundle, monkeypatch, variable):
    assert fetch(secure.url("/"), allow=[secure.host]).failure is Failure.TLS
    assert secure.requests == []
    monkeypatch.setenv(variable, bundle)
    assert fetch(secure.url("/"), allow=[secure.host]).body == b"secure"


def test_a_second_name_on_one_address_has_its_certificate_checked_too(secure, bundle, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", bundle)
    names = Names({"docs.example": "127.0.0.1", "other.example": "127.0.0.1"})
    port = secure.server.server_port
    secure.add("/away", status=302, headers={"Location": f"https://other.example:{port}/"})
    urls = [f"https://docs.example:{port}/", f"https://docs.example:{port}/away"]
    good, bad = fetch_all(urls, allow=["*", secure.host], lookup=names)
    assert (good.body, bad.failure) == (b"secure", Failure.TLS)
    assert "mismatch" in bad.detail


def test_a_server_that_speaks_no_tls(site):
    assert fetch(f"https://{site.host}/", allow=[site.host], timeout=1).failure in (Failure.TLS, Failure.TIMEOUT)


def test_an_unreadable_bundle_is_named(secure, bundle, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", bundle + ".missing")
    assert "SSL_CERT_FILE" in fetch(secure.url("/"), allow=[secure.host]).detail


def test_a_proxy_resolves_for_itself_and_the_allowlist_still_holds(monkeypatch):
    names = Names()
    with Proxy() as proxy:
        monkeypatch.setenv("HTTP_PROXY", f"http://me:pw@{proxy.host}")
        proxy.routes["http://docs.example/a"] = lambda handler: handler.reply(handler.headers["Proxy-Authorization"])
        urls = ["http://docs.example/a", "http://bad.example/", "http://10.0.0.1/", "http://localhost/"]
        page, *refused = fetch_all(urls, allow=["*"], deny=["bad.example"], lookup=names)
    assert page.body == b"Basic bWU6cHc="
    assert {snapshot.failure for snapshot in refused} == {Failure.NOT_ALLOWED}
    assert (proxy.requests, names.asked) == (["http://docs.example/a"], [])


def test_https_goes_through_a_tunnel_and_is_verified(secure, bundle, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", bundle)
    with Proxy(tunnel_to=secure) as proxy:
        monkeypatch.setenv("https_proxy", proxy.host)
        good, bad = fetch_all(["https://docs.example/", "https://other.example/"], allow=["*"])
    assert (good.body, bad.failure) == (b"secure", Failure.TLS)
    assert "CONNECT docs.example:443" in proxy.requests


def test_a_proxy_that_refuses(monkeypatch):
    with Proxy() as proxy:
        monkeypatch.setenv("ALL_PROXY", proxy.url())
        assert fetch("https://docs.example/", allow=["*"]).detail == "the proxy refused the connection (407)"


@pytest.mark.parametrize("exempt", ["docs.example,127.0.0.1", "::1/128, docs.example, 127.0.0.0/8"])
def test_no_proxy(site, monkeypatch, exempt):
    with Proxy() as proxy:
        monkeypatch.setenv("HTTP_PROXY", proxy.url())
        monkeypatch.setenv("NO_PROXY", exempt)
        assert fetch(site.add("/", "direct"), allow=[site.host]).body == b"direct"
    assert proxy.requests == []


@pytest.mark.parametrize("setting", ["socks5://127.0.0.1:1", "http://[", "ftp://127.0.0.1"])
def test_an_unusable_proxy_is_not_bypassed(site, monkeypatch, setting):
    monkeypatch.setenv("HTTP_PROXY", setting)
    assert "HTTP_PROXY" in fetch(site.add("/", "direct"), allow=[site.host]).detail
    assert site.requests == []


def test_a_handshake_that_times_out_leaves_no_socket_open():
    async def run(server):
        host = f"127.0.0.1:{server.getsockname()[1]}"
        web = Web(Config(allow=[host], archive_url="", timeout=0.5))
        assert (await web.get(Request(f"https://{host}/"))).failure is Failure.TIMEOUT
        await asyncio.sleep(0.01)
        with server.accept()[0] as peer:
            peer.settimeout(5)
            while peer.recv(65536):
                pass

    with socket.create_server(("127.0.0.1", 0)) as server:
        server.settimeout(5)
        asyncio.run(run(server))
