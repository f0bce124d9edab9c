"""Load on `groundcheck serve`: errors, latency and memory under many clients, and /healthz beside a large PDF.

Everything runs on loopback, with the archive off. Exits 1 on any error or wrong verdict.

    python benchmarks/service_load.py [--clients 50] [--requests 1000] [--rounds 5] [--pdf-pages 2000]
"""

import argparse
import http.client
import json
import re
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

PAGES = 20
PARAGRAPHS = 300
PDF_LINES = 50


def sentence(page, line):
    return f"Station {page} logged {line * 7 + 1} samples of river water during survey number {line}"


def html(page):
    return "".join(f"<p>{sentence(page, line)}, <a href=#{line}>as planned</a>.</p>" for line in range(PARAGRAPHS))


def pdf(pages):
    kids = " ".join(f"{4 + 2 * page} 0 R" for page in range(pages))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {pages}/Kids[{kids}]/MediaBox[0 0 612 792]/Resources<</Font<</F 3 0 R>>>>>>",
        "<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>",
    ]
    for page in range(pages):
        text = "BT/F 10 Tf 14 TL 40 760 Td " + "".join(f"({sentence(page, n)}.)'" for n in range(PDF_LINES)) + " ET"
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {5 + 2 * page} 0 R>>")
        objects.append(f"<</Length {len(text)}>>stream\n{text}\nendstream")
    body, table = bytearray(b"%PDF-1.4\n"), f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n".encode()
    return body + f"{table}trailer<</Size {len(objects) + 1}/Root 1 0 R>>\nstartxref\n{len(body)}\n%%EOF".encode()


@contextmanager
def site(files):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_GET(self):
            body = files.get(self.path, b"")
            self.send_response_only(200 if body else 404)
            self.send_header("Content-Type", "application/pdf" if self.path.endswith(".pdf") else "text/html")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"127.0.0.1:{server.server_port}"
        server.shutdown()


@contextmanager
def service(host):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "allowlist.toml").write_text(f'allow = ["{host}"]\n[archive]\nurl = ""\n')
        command = [sys.executable, "-m", "groundcheck", "serve", "--port", "0", "--cache-dir", "cache"]
        with subprocess.Popen(command, cwd=folder, stderr=subprocess.PIPE, text=True) as process:
            try:
                yield re.search(r"127\.0\.0\.1:\d+", process.stderr.readline())[0], process.pid
            finally:
                process.terminate()


def ask(connection, path, body=None):
    """(seconds, the reply, or None after an error)."""
    start = time.perf_counter()
    try:
        connection.request("POST" if body else "GET", path, body and json.dumps(body))
        response = connection.getresponse()
        reply = json.loads(response.read())
    except (OSError, http.client.HTTPException, ValueError):
        connection.close()
        return time.perf_counter() - start, None
    return time.perf_counter() - start, reply if response.status == 200 else None


def answer(host, number):
    """A true quote and a misquote from a fetched page, and a true quote from a source that no other request has."""
    page, line = number % PAGES, number % PARAGRAPHS
    fetched, supplied = f"http://{host}/{page}", f"https://kb.example/{number}"
    own = PAGES + number
    quotes = [
        (sentence(page, line), fetched),
        (sentence(page, line).replace("river", "lake"), fetched),
        (sentence(own, line), supplied),
    ]
    text = "\n\n".join(f'The log says "{quote}" ([log]({url})).' for quote, url in quotes)
    return {"answer": text, "sources": [{"url": supplied, "html": html(own)}]}


def one_round(address, host, numbers, clients):
    def client(share):
        with closing(http.client.HTTPConnection(address, timeout=120)) as connection:
            return [ask(connection, "/v1/check", answer(host, number)) for number in share]

    start = time.perf_counter()
    with ThreadPoolExecutor(clients) as pool:
        replies = [each for done in pool.map(client, (numbers[n::clients] for n in range(clients))) for each in done]
    rate = len(replies) / (time.perf_counter() - start)
    errors = sum(not reply or reply["summary"]["quotes"] != {"verified": 2, "misquoted": 1} for _, reply in replies)
    return errors, f"{len(replies)} requests, {errors} errors, {rate:.0f} a second, {spread(replies)}"


def beside_a_pdf(address, host, pages):
    body = {"answer": [{"url": f"http://{host}/large.pdf", "quote": sentence(pages - 1, PDF_LINES // 2)}]}
    probes = []
    with ThreadPoolExecutor(1) as pool, closing(http.client.HTTPConnection(address, timeout=120)) as connection:
        check = pool.submit(ask, http.client.HTTPConnection(address, timeout=300), "/v1/check", body)
        while not probes or not check.done():
            probes.append(ask(connection, "/healthz"))
            time.sleep(0.02)
    seconds, reply = check.result()
    outcome = reply and reply["outcome"]
    errors = (outcome != "pass") + sum(not reply for _, reply in probes)
    return errors, f"{outcome} in {seconds:.1f} s; meanwhile {len(probes)} of /healthz, {spread(probes)}"


def spread(replies):
    times = [1000 * seconds for seconds, _ in replies]
    return f"median {statistics.median(times):.0f} ms, slowest {max(times):.0f} ms"


def resident_mb(pid):
    return psutil.Process(pid).memory_info().rss / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    for name, default in {"clients": 50, "requests": 1000, "rounds": 5, "pdf-pages": 2000}.items():
        parser.add_argument(f"--{name}", type=int, default=default)
    args = parser.parse_args()
    files = {f"/{page}": html(page).encode() for page in range(PAGES)} | {"/large.pdf": pdf(args.pdf_pages)}
    failures = 0
    with site(files) as host, service(host) as (address, pid):
        for round in range(args.rounds):
            numbers = range(round * args.requests, (round + 1) * args.requests)
            errors, figures = one_round(address, host, numbers, args.clients)
            failures += errors
            print(f"round {round + 1}: {figures}, {resident_mb(pid):.0f} MB resident", flush=True)
        errors, figures = beside_a_pdf(address, host, args.pdf_pages)
        print(f"PDF of {args.pdf_pages} pages, {len(files['/large.pdf']) / 1e6:.1f} MB: {figures}")
    return 1 if failures + errors else 0


if __name__ == "__main__":
    sys.exit(main())
