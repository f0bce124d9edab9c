import asyncio
import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.error import HTTPError
from urllib.request import urlopen

import jsonschema
import pytest
from starlette.exceptions import HTTPException
from starlette.requests import Request

import groundcheck
from groundcheck._serve import guard

from .conftest import FALSE, TRUE, observation, serving

URL = "https://docs.example/auth"
SOURCES = [{"id": "1", "url": URL, "text": TRUE}]
CHECK = {"answer": [{"url": URL, "quote": TRUE}, {"url": URL, "quote": FALSE}, {}], "sources": SOURCES}
MARKERS = {"context": "Tokens expire [1]. Keys rotate [2].", "sources": SOURCES}
OBSERVATIONS = {"records": [observation(), observation(prompt_id="")], "target_domain": "brand.example"}


def test_check_gives_the_report_of_the_library(service):
    report = groundcheck.check(CHECK["answer"], SOURCES, config=groundcheck.Config(offline=True))
    assert service.post("/v1/check", json=CHECK).text == report.to_json()
    assert service.post("/v1/check?format=feedback", json=CHECK).text == report.feedback() != ""


def test_check_fetches_only_within_the_allowlist(service, docs):
    answer = f'It says "{TRUE}" ([a]({docs.url("/docs/auth")})).\n\nSee [b]({docs.url("/private")}).'
    findings = service.post("/v1/check", json={"answer": answer}).json()["findings"]
    assert [(each["link_status"], each["quote_status"]) for each in findings] == [
        ("ok", "verified"),
        ("not_allowed", None),
    ]
    assert "/private" not in docs.requests


def test_one_requests_sources_never_reach_the_next(service):
    def status(**sources):
        finding = service.post("/v1/check", json={"answer": CHECK["answer"][:1], **sources}).json()["findings"][0]
        return finding["quote_status"]

    assert status(sources=SOURCES) == "verified"
    assert status(sources=[{"url": URL, "text": FALSE}]) == "misquoted"
    assert status() == "unchecked"


def test_markers_and_observations(service):
    assert service.post("/v1/markers", json=MARKERS).json()["verification_report"]["orphaned_citations"] == 1
    assert "[2]" not in service.post("/v1/markers", json=MARKERS | {"repair": "drop"}).json()["context"]
    summary = service.post("/v1/observations", json=OBSERVATIONS).json()["summary"]
    assert summary == {"total": 2, "ready": 1, "review": 0, "invalid": 1}


@pytest.mark.parametrize(
    ("path", "body"), [("/v1/check", CHECK), ("/v1/markers", MARKERS), ("/v1/observations", OBSERVATIONS)]
)
def test_openapi_describes_what_is_sent_and_answered(service, path, body):
    api = service.get("/openapi.json").json()
    operation = api["paths"][path]["post"]
    good, bad = service.post(path, json=body), service.post(path, json={})
    described = [(operation["requestBody"], body)]
    described += [(operation["responses"][str(reply.status_code)], reply.json()) for reply in (good, bad)]
    assert (good.status_code, bad.status_code) == (200, 400)
    for part, value in described:
        jsonschema.validate(value, part["content"]["application/json"]["schema"] | {"components": api["components"]})


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("/v1/check", b'{"answer": ', "line 1, column 12"),
        ("/v1/check", b"[" * 100_000, "too deep"),
        ("/v1/check", [], "must be a JSON object"),
        ("/v1/check", {"answer": 5}, "'answer' must be a JSON string or array or object"),
        ("/v1/check?format=pdf", CHECK, "format must be one of"),
        ("/v1/check", CHECK | {"allow": ["*"]}, "unknown field 'allow'"),
        ("/v1/check", CHECK | {"sources": "secret.txt"}, "must be a JSON array"),
        ("/v1/check", CHECK | {"sources": ["secret.txt"]}, "local file"),
        ("/v1/check", CHECK | {"sources": [{"url": URL, "path": "secret.txt"}]}, "local file"),
        ("/v1/markers", MARKERS | {"sources": [{"id": "1", "path": "secret.txt"}]}, "local file"),
        ("/v1/markers", MARKERS | {"kept": "secret.txt"}, "must be a JSON array"),
        ("/v1/markers", MARKERS | {"log": "log.jsonl"}, "unknown field 'log'"),
        ("/v1/markers", MARKERS | {"pattern": "(a+)+$"}, "unknown field 'pattern'"),
        ("/v1/markers", MARKERS | {"risk": "none"}, "must be one of low"),
        ("/v1/observations", {"records": "secret.txt"}, "secret.txt"),
        ("/page", {"kind": "answer", "name": "secret.txt", "content": "?"}, "base64"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_request_is_told_why(service, path, body, cause):
    response = service.post(path, content=body if isinstance(body, bytes) else json.dumps(body))
    assert response.status_code == 400 and cause in response.json()["error"]
    assert TRUE not in response.text


def test_a_lone_surrogate_is_answered(service):
    body = json.dumps({"answer": [{"id": "\ud800", "url": URL, "quote": "\udfff a"}], "sources": SOURCES})
    assert service.post("/v1/check", content=body).json()["outcome"] == "fail"


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Host": "localhost:9"}, 200),
        ({"Host": "[::1]:9", "Origin": "http://[::1]:9"}, 200),
        ({"Host": "rebound.example"}, 403),
        ({"Host": "localhost.rebound.example"}, 403),
        ({"Host": "localhost:1@rebound.example"}, 403),
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "http://127.0.0.1:9"}, 403),
        ({"Origin": "null"}, 403),
    ],
)
def test_foreign_hosts_and_origins_are_refused(service, headers, status):
    assert service.get("/", headers=headers).status_code == status
    assert service.post("/v1/check", json=CHECK, headers=headers).status_code == status


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/v1/check", {"answer": "x" * 1_000_001}),
        ("/v1/check", {"answer": [{}] * 10_001}),
        ("/v1/check", {"answer": "url\n" + "https://a.example/\n" * 10_001}),
        ("/v1/check", {"answer": "A claim [1-50]. " * 1_001, "sources": SOURCES}),
        ("/v1/check", {"answer": "a\n" * 50_001}),
        ("/v1/check", {"answer": "a", "sources": {"sources": [{}] * 50_001}}),
        ("/v1/markers", {"context": "A claim [1-50]. " * 300, "sources": SOURCES}),
        ("/v1/observations", {"records": "{}\n" * 10_001}),
    ],
)
def test_a_request_past_a_limit_is_refused(service, path, body):
    assert service.post(path, json=body).status_code == 413


def test_a_body_of_unstated_length_is_bounded_too(service):
    assert service.post("/v1/check", content=iter([b" " * 100_000] * 11)).status_code == 413
    assert service.post("/v1/check", content=iter([json.dumps(CHECK).encode()])).status_code == 200


def test_a_client_that_is_still_sending_learns_why_it_was_refused(service):
    with pytest.raises(HTTPError, match="413"):
        urlopen(f"{service.base_url}/v1/check", b" " * 8_000_000)


def test_a_stalled_body_and_a_full_queue_are_refused(monkeypatch):
    monkeypatch.setattr(guard, "BODY_SECONDS", 0.01)
    monkeypatch.setattr(guard, "MAX_ADMITTED", 1)
    intake = guard.Intake(100)

    async def stalled():
        with pytest.raises(HTTPException) as refusal:
            async with intake.body(Request({"type": "http", "headers": []}, asyncio.Event().wait)):
                pass
        return refusal.value.status_code

    async def statuses():
        return [*await asyncio.gather(stalled(), stalled()), await stalled()]

    assert asyncio.run(statuses()) == [408, 503, 408]


def test_fifty_clients_get_their_own_reports_while_a_page_hangs(service, docs):
    asked, release = threading.Event(), threading.Event()
    docs.routes["/docs/slow"] = lambda handler: (asked.set(), release.wait(60), handler.reply(f"<p>{TRUE}</p>"))

    def check(number, url=URL):
        body = {"answer": [{"id": number, "url": url, "quote": FALSE if number % 2 else TRUE}], "sources": SOURCES}
        (finding,) = service.post("/v1/check", json=body).json()["findings"]
        return finding["id"], finding["outcome"]

    with ThreadPoolExecutor(51) as pool:
        slow = pool.submit(check, 0, docs.url("/docs/slow"))
        assert asked.wait(60)
        assert list(pool.map(check, range(200))) == [(n, "fail" if n % 2 else "pass") for n in range(200)]
        assert service.get("/healthz").status_code == 200 and not slow.done()
        release.set()
        assert slow.result() == (0, "pass")


def test_a_token_guards_every_check_and_the_operators_sources_count(tmp_path, monkeypatch):
    monkeypatch.setenv("GROUNDCHECK_TOKEN", "s3cret")
    (tmp_path / "sources.json").write_text(json.dumps(SOURCES))
    body = {"answer": CHECK["answer"][:1], "sources": [{"id": "other", "text": "More."}]}
    with serving(tmp_path, "--offline", "--sources", "sources.json", "--server-name", "Gate.example") as service:
        for path in ("/v1/check", "/v1/markers", "/v1/observations", "/page"):
            for headers in ({}, {"Authorization": "Bearer s3cre"}, {"Authorization": b"Bearer \xff"}):
                assert service.post(path, json=body, headers=headers).status_code == 401
        headers = {"Authorization": "Bearer s3cret", "Host": "gate.example", "Origin": "https://gate.example"}
        assert service.post("/v1/check", json=body, headers=headers).json()["outcome"] == "pass"


def test_it_refuses_to_start(cli, monkeypatch):
    monkeypatch.delenv("GROUNDCHECK_TOKEN", raising=False)
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        for options, cause in [
            (["--host", "0.0.0.0", "--port", port], "needs a token"),
            (["--host", "gate.example"], "must be an IP address"),
            (["--port", port], "already in use"),
            (["--port", "70000"], "--port must be"),
        ]:
            done = cli("serve", "--offline", *options)
            assert done.returncode == 2 and cause in done.stderr and done.stderr.count("\n") == 1
