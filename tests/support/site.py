"""A real HTTP server on loopback."""

import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        site = self.server.site
        site.requests.append(self.path)
        site.routes.get(self.path.partition("?")[0], site.fallback)(self)

    def reply(self, body=b"", status=200, content_type="text/html; charset=utf-8", headers=None):
        body = body.encode() if isinstance(body, str) else body
        self.send_response(status)
        for name, value in {"Content-Type": content_type, "Content-Length": len(body), **(headers or {})}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *args):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    def handle_error(self, request, client_address):
        if not isinstance(sys.exception(), ConnectionError):  # clients under test hang up on purpose
            super().handle_error(request, client_address)


class Site:
    """`routes` maps a path to a function of the handler; `fallback` answers the rest; `requests` lists paths asked."""

    def __init__(self):
        self.routes = {}
        self.requests = []
        self.fallback = lambda handler: handler.reply("<h1>Not found</h1>", status=404)
        self.server = Server(("127.0.0.1", 0), Handler)
        self.server.site = self
        self.host = f"127.0.0.1:{self.server.server_port}"

    def url(self, path=""):
        return f"http://{self.host}{path}"

    def add(self, path, body=b"", **reply):
        self.routes[path] = lambda handler: handler.reply(body, **reply)
        return self.url(path)

    def __enter__(self):
        threading.Thread(target=self.server.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        return self

    def __exit__(self, *exception):
        self.server.shutdown()
        self.server.server_close()
