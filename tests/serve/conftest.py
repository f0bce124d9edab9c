import re
import signal
import subprocess
import sys
from contextlib import contextmanager

import httpx
import pytest

from tests.support.site import Site

TRUE = "Access tokens expire after 30 days unless they are renewed"
FALSE = TRUE.replace("30", "90")


@contextmanager
def serving(folder, *options):
    """A client of the real command, which must stop cleanly on Ctrl-C."""
    command = [sys.executable, "-m", "groundcheck", "serve", "--port", "0", "--no-cache", *options]
    with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            line = process.stderr.readline()
            address = re.search(r"http://127\.0\.0\.1:\d+", line)
            assert address, line
            with httpx.Client(base_url=address[0], timeout=60, trust_env=False) as client:
                assert client.get("/healthz").json()["status"] == "ok"
                yield client
            process.send_signal(signal.SIGINT)
            assert "Traceback" not in process.communicate(timeout=20)[1]
            assert process.returncode == 0
        finally:
            process.kill()


@pytest.fixture(scope="module")
def docs():
    """A site of which the service may read only /docs/."""
    with Site() as site:
        for path in ("/docs/auth", "/private"):
            site.add(path, f"<h1>Tokens</h1><p>{TRUE}. Each café gets its own key from us.</p>")
        yield site


@pytest.fixture(scope="module")
def service(docs, tmp_path_factory):
    folder = tmp_path_factory.mktemp("service")
    (folder / "allowlist.toml").write_text(f'allow = ["{docs.host}/docs/"]\n[archive]\nurl = ""\n')
    (folder / "secret.txt").write_text(TRUE)
    with serving(folder, "--max-body", "1000000") as client:
        yield client


def observation(**changes):
    return {
        "prompt_id": "p1",
        "prompt_version": "1.0",
        "answer_system": "assistant",
        "run_timestamp": "2026-03-01T10:00:00Z",
        "brand_mentioned": True,
        "target_domain_cited": True,
        "cited_domains": ["brand.example"],
        "claim_summary": "Named the brand.",
        "evidence_artifact": "https://evidence.example/1",
    } | changes
