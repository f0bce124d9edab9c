"""Names come from an injected resolver, and `dialled` stands in for the socket, so nothing is sent anywhere."""

import httpcore
import pytest

from groundcheck._model.snapshot import Failure
from tests.support.network import Names, fetch, redirect

NOT_PUBLIC = [
    *("127.0.0.1", "10.1.2.3", "172.16.0.1", "192.168.0.1", "169.254.1.1", "100.64.0.1", "0.0.0.0", "224.0.0.1"),
    *("192.0.0.200", "255.255.255.255", "::1", "::", "fe80::1", "fd00::1", "fec0::1", "ff02::1", "::ffff:10.0.0.1"),
    *("64:ff9b::a00:1", "64:ff9b:1::1", "2002:a00:1::1", "::a00:1"),
]
PUBLIC = "11.22.33.44"


@pytest.fixture
def dialled(monkeypatch):
    attempts = []

    async def refuse(self, host, port, **options):
        attempts.append(host)
        raise httpcore.ConnectError

    monkeypatch.setattr(httpcore.AnyIOBackend, "connect_tcp", refuse)
    monkeypatch.setattr("groundcheck._fetch.network.BACKOFF", ())
    return attempts


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_an_allowed_name_may_not_lead_to_a_private_address(dialled, address):
    snapshot = fetch("http://docs.example/", allow=["docs.example"], lookup=Names({"docs.example": address}))
    assert snapshot.failure is Failure.NOT_ALLOWED
    assert dialled == []


@pytest.mark.parametrize("address", NOT_PUBLIC)
def test_the_star_covers_no_private_address(dialled, address):
    host = f"[{address}]" if ":" in address else address
    assert fetch(f"http://{host}/", allow=["*"]).failure is Failure.NOT_ALLOWED
    assert dialled == []


def test_one_private_address_among_public_ones_refuses_the_host(dialled):
    names = Names({"docs.example": f"{PUBLIC} 10.0.0.1"})
    assert fetch("http://docs.example/", allow=["*"], lookup=names).failure is Failure.NOT_ALLOWED
    assert dialled == []


def test_the_vetted_address_is_the_dialled_one(dialled):
    answers = iter([[PUBLIC], ["127.0.0.1"]])
    fetch("http://docs.example/", allow=["*"], lookup=lambda host: next(answers))
    assert dialled == [PUBLIC]


@pytest.mark.parametrize(
    "settings",
    [
        {"allow": ["*", "localhost"]},
        {"allow": ["*", "127.0.0.1:8000"]},
        {"allow": ["*", "127.0.0.1/public/"]},
        {"allow": ["*"], "allow_private": True, "deny": ["127.0.0.1"]},
    ],
)
def test_an_exception_reaches_no_further_than_it_says(dialled, settings):
    snapshot = fetch("http://evil.example/admin", lookup=Names({"evil.example": "127.0.0.1"}), **settings)
    assert snapshot.failure is Failure.NOT_ALLOWED
    assert dialled == []


def test_a_host_outside_the_allowlist_is_not_even_looked_up(dialled):
    names = Names()
    assert fetch("http://secret.evil.example/", allow=["docs.example"], lookup=names).failure is Failure.NOT_ALLOWED
    assert names.asked == dialled == []


@pytest.mark.parametrize(("name", "private"), [("wiki.example", True), ("wiki.example", False), ("localhost", False)])
def test_a_private_address_is_reached_once_it_is_allowed(site, name, private):
    site.routes["/"] = lambda handler: handler.reply(handler.headers["Host"])
    host = f"{name}:{site.server.server_port}"
    allow = [host] if private or name == "localhost" else [host, site.host]
    snapshot = fetch(f"http://{host}/", allow=allow, allow_private=private, lookup=Names({name: "127.0.0.1"}))
    assert (snapshot.body.decode(), snapshot.private) == (host, True)


def test_a_redirect_is_vetted_like_a_citation(site):
    port = site.server.server_port
    url = redirect(site, "/public/a", f"http://inside.example:{port}/secret")
    snapshot = fetch(url, allow=[f"{site.host}/public/", "*"], lookup=Names({"inside.example": "127.0.0.1"}))
    assert snapshot.failure is Failure.NOT_ALLOWED
    assert site.requests == ["/public/a"]


def test_the_next_address_is_tried(site):
    site.add("/", "here")
    names = Names({"docs.example": "::1 127.0.0.1"})
    url = f"http://docs.example:{site.server.server_port}/"
    assert fetch(url, allow=["*"], allow_private=True, lookup=names).body == b"here"
