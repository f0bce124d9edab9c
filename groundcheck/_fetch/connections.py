"""Connections that go to vetted addresses only, and are kept for the next request.

httpx's own transport cannot be told which address to dial, so requests go straight to the layer under it, httpcore.
"""

import ssl
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

import httpcore
import httpx

from .._model.addresses import Address
from .._model.snapshot import Failure
from .._model.urls import url_parts
from .environment import Environment
from .faults import Fault

MAX_IDLE = 64

_IDLE_SECONDS = 15
# How long one address gets before the next is tried. Broken IPv6 routes are common.
_DIAL_SECONDS = 3
_CLIENT_ERRORS = (
    httpcore.NetworkError,
    httpcore.TimeoutException,
    httpcore.ProtocolError,
    httpcore.ProxyError,
    OSError,
)
_Route = tuple[str, tuple[Address, ...]]


class _PinnedBackend(httpcore.AsyncNetworkBackend):
    """Never looks the name up, so a second answer from DNS cannot lead elsewhere. TLS still checks the name."""

    def __init__(self, addresses: Sequence[Address]) -> None:
        self._addresses = _each_family_first(addresses)

    async def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> httpcore.AsyncNetworkStream:
        backend = cast(httpcore.AsyncNetworkBackend, httpcore.AnyIOBackend())
        *earlier, last = self._addresses
        for address in earlier:
            with suppress(httpcore.ConnectError, httpcore.ConnectTimeout):
                return await backend.connect_tcp(str(address), port, timeout=_DIAL_SECONDS)
        return await backend.connect_tcp(str(last), port)


def _each_family_first(addresses: Sequence[Address]) -> list[Address]:
    first_of_each = {address.version: address for address in reversed(addresses)}.values()
    return sorted(addresses, key=lambda address: address not in first_of_each)


class Connections:
    """Each pool here holds one connection, since httpcore's work per request grows with the square of a pool's size."""

    def __init__(self, environment: Environment) -> None:
        self._environment = environment
        self._idle: list[tuple[_Route, httpcore.AsyncConnectionPool]] = []

    @asynccontextmanager
    async def send(
        self, url: str, request: httpx.Request, via: httpcore.Proxy | Sequence[Address]
    ) -> AsyncIterator[httpcore.Response]:
        """Raises `Fault`, also for what goes wrong while the caller reads the body."""
        parts = url_parts(url)
        route = (parts.origin, () if isinstance(via, httpcore.Proxy) else tuple(via))
        pool = self._take_idle(route) or self._new_pool(parts.scheme, via)
        # Built from the vetted URL's own parts, so that no second parser has a say in where it goes.
        host = parts.host if isinstance(via, httpcore.Proxy) else parts.host.strip("[]").removesuffix(".")
        target = httpcore.URL(scheme=parts.scheme, host=host, port=parts.port, target=url.removeprefix(parts.origin))
        answered = False
        try:
            async with pool.stream("GET", target, headers=request.headers.raw) as response:
                answered = True
                yield response
        except BaseException as error:
            await pool.aclose()
            if isinstance(error, _CLIENT_ERRORS):
                raise _fault(
                    error, answered, "the proxy" if isinstance(via, httpcore.Proxy) else "the server"
                ) from None
            raise
        self._idle.append((route, pool))
        if len(self._idle) > MAX_IDLE:
            await self._idle.pop(0)[1].aclose()

    async def aclose(self) -> None:
        while self._idle:
            await self._idle.pop()[1].aclose()

    def _take_idle(self, route: _Route) -> httpcore.AsyncConnectionPool | None:
        for index in reversed(range(len(self._idle))):
            if self._idle[index][0] == route:
                return self._idle.pop(index)[1]
        return None

    def _new_pool(self, scheme: str, via: httpcore.Proxy | Sequence[Address]) -> httpcore.AsyncConnectionPool:
        return httpcore.AsyncConnectionPool(
            ssl_context=self._environment.tls if scheme == "https" else None,
            proxy=via if isinstance(via, httpcore.Proxy) else None,
            network_backend=None if isinstance(via, httpcore.Proxy) else _PinnedBackend(via),
            keepalive_expiry=_IDLE_SECONDS,
        )


def _fault(error: BaseException, answered: bool, peer: str) -> Fault:
    if answered:
        return Fault(Failure.CUT_OFF, "its body was cut off", transient=True)
    # httpcore passes the error that it wraps as the first argument.
    cause = error.args[0] if error.args and isinstance(error.args[0], Exception) else error
    if isinstance(cause, ssl.SSLCertVerificationError):
        return Fault(Failure.TLS, f"its TLS certificate is not trusted ({cause.verify_message.rstrip('.')})")
    if isinstance(cause, ssl.SSLError):
        return Fault(Failure.TLS, "the TLS handshake failed")
    if isinstance(error, httpcore.ProxyError):
        return Fault(Failure.CONNECTION, f"the proxy refused the connection ({str(error)[:3]})")
    if isinstance(error, httpcore.ConnectError):
        return Fault(Failure.CONNECTION, f"no connection to {peer} could be made", transient=True)
    return Fault(Failure.CONNECTION, f"{peer} gave no valid HTTP answer", transient=True)
