"""Listening, and running the service until it is stopped."""

import ipaddress
import os
import socket
from collections.abc import Collection
from concurrent.futures import ThreadPoolExecutor

import uvicorn

from .._model.inputs import InputError, os_reason
from .app import create_app
from .guard import LARGE_AT_ONCE, SMALL_AT_ONCE
from .service import Service

_BACKLOG = 1024
_SHUTDOWN_SECONDS = 5


def listen(host: str, port: int, token: str | None) -> socket.socket:
    try:
        address = ipaddress.ip_address("127.0.0.1" if host == "localhost" else host.strip("[]"))
    except ValueError:
        raise InputError(f"--host must be an IP address or localhost, not {host!r}") from None
    if not token and not address.is_loopback:
        raise InputError(f"other machines can reach {host}, so it needs a token: set GROUNDCHECK_TOKEN, or use --token")
    try:
        family = socket.AF_INET6 if address.version == 6 else socket.AF_INET
        return socket.create_server((str(address), port), family=family, backlog=_BACKLOG)
    except OSError as error:
        reason = os.strerror(error.errno).lower() if error.errno else os_reason(error)
        raise InputError(f"cannot listen on {host}, port {port}: {reason}; try another --port") from None


def address_of(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def serve(
    listener: socket.socket, service: Service, *, names: Collection[str], token: str | None, max_body: int
) -> None:
    # Accepted sockets inherit this. Without it, the body of a small response waits 40 ms for an acknowledgement.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    workers = ThreadPoolExecutor(SMALL_AT_ONCE + LARGE_AT_ONCE, "groundcheck-request")
    config = uvicorn.Config(
        create_app(service, workers, names=names, token=token, max_body=max_body),
        log_level="warning",
        lifespan="off",
        ws="none",
        proxy_headers=False,
        server_header=False,
        backlog=_BACKLOG,
        timeout_graceful_shutdown=_SHUTDOWN_SECONDS,
    )
    try:
        uvicorn.Server(config).run([listener])
    finally:
        workers.shutdown(wait=False, cancel_futures=True)
