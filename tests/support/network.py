"""Stand-ins for what lies between the fetcher and a site, all on loopback."""

import asyncio
import socket
import ssl
import threading
import time
from contextlib import suppress

from groundcheck._fetch import Web
from groundcheck._model.config import Config
from groundcheck._model.snapshot import Purpose, Request
from tests.support.site import Handler, Site


class Names:
    """A resolver that knows only the names it is given, and lists those it was asked."""

    def __init__(self, table=()):
        self.table = dict(table)
        self.asked = []

    def __call__(self, host):
        self.asked.append(host)
        if host not in self.table:
            raise socket.gaierror(socket.EAI_NONAME, "unknown name")
        return self.table[host].split()


def fetch_all(urls, *, lookup=None, purpose=Purpose.PAGE, **settings):
    """Asks for all at once, with the archive off unless `settings` name one."""

    async def run():
        web = Web(Config(**{"archive_url": "", **settings}), lookup=lookup or Names())
        try:
            return await asyncio.gather(*(web.get(Request(url, purpose)) for url in urls))
        finally:
            await web.aclose()

    return asyncio.run(run())


def fetch(url, **options):
    return fetch_all([url], **options)[0]


def redirect(site, path, location, status=302):
    return site.add(path, status=status, headers={"Location": location})


def in_turn(site, path, *replies):
    """Gives each reply once, and the last from then on. Returns the URL, and a list for the time of each request."""
    times = []

    def answer(handler):
        times.append(time.monotonic())
        handler.reply(**replies[min(len(times), len(replies)) - 1])

    site.routes[path] = answer
    return site.url(path), times


def raw(site, path, *pieces, pause=0.0):
    """Sends these bytes as they are, and hangs up."""

    def answer(handler):
        handler.close_connection = True
        with suppress(OSError):
            for piece in pieces:
                handler.wfile.write(piece)
                time.sleep(pause)

    site.routes[path] = answer
    return site.url(path)


class TlsSite(Site):
    def __init__(self, certificate):
        super().__init__()
        context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        certificate.configure_cert(context)
        self.server.socket = context.wrap_socket(self.server.socket, server_side=True)

    def url(self, path=""):
        return f"https://{self.host}{path}"


class _ProxyHandler(Handler):
    def do_CONNECT(self):
        self.server.site.requests.append(f"CONNECT {self.path}")
        self.close_connection = True
        if self.server.site.tunnel_to is None:
            self.reply(status=407)
            return
        with socket.create_connection(self.server.site.tunnel_to.server.server_address) as far:
            self.wfile.write(b"HTTP/1.1 200 Connected\r\n\r\n")
            threading.Thread(target=_pump, args=(far, self.connection), daemon=True).start()
            _pump(self.connection, far)


def _pump(source, sink):
    with suppress(OSError):
        while data := source.recv(65536):
            sink.sendall(data)
    with suppress(OSError):
        sink.shutdown(socket.SHUT_RDWR)


class Proxy(Site):
    """Answers http URLs from its own `routes`, and tunnels every CONNECT to one site."""

    def __init__(self, tunnel_to=None):
        super().__init__()
        self.server.RequestHandlerClass = _ProxyHandler
        self.tunnel_to = tunnel_to
