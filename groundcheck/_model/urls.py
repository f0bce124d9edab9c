"""URL identity. One WHATWG parser serialises every URL, so that what is vetted is what is fetched."""

import re
from functools import lru_cache
from typing import NamedTuple

import ada_url

from .._text.patterns import pattern

MAX_URL_LENGTH = 16_384
GROUNDING_HOST = "vertexaisearch.cloud.google.com"

_WRITTEN_AS_HTTP = pattern(r"https?://", re.IGNORECASE | re.ASCII)
_DEFAULT_PORTS = {"http": 80, "https": 443}


class UrlParts(NamedTuple):
    scheme: str
    host: str  # an IPv6 address keeps its brackets
    port: int | None  # None for the scheme's own
    path: str
    query: str

    @property
    def origin(self) -> str:
        return f"{self.scheme}://{self.host}" + ("" if self.port is None else f":{self.port}")

    @property
    def dialled_port(self) -> int:
        return _DEFAULT_PORTS[self.scheme] if self.port is None else self.port


@lru_cache(maxsize=32_768)
def page_url(url: str) -> str | None:
    """The page that `url` names, without user-info, fragment or `utm_*` parameters. None unless it is an http(s) URL.

    >>> page_url(" HTTPS://Docs.Example:443/a/../b?utm_source=x&q=1#top ")
    'https://docs.example/b?q=1'
    """
    target = request_url(url)
    if target is None:
        return None
    address, _, query = target.partition("?")
    kept = "&".join(pair for pair in query.split("&") if not pair.lower().startswith("utm_"))
    return f"{address}?{kept}" if kept else address


def request_url(url: str) -> str | None:
    """`url` as it is vetted and sent: serialised, without user-info or fragment. None unless it is an http(s) URL."""
    url = url.strip()
    if len(url) > MAX_URL_LENGTH or not _WRITTEN_AS_HTTP.match(url):
        return None
    try:
        href = ada_url.normalize_url(url)
    except ValueError:
        return None
    scheme, _, authority, rest = href.partition("#")[0].split("/", 3)
    return f"{scheme}//{authority.rpartition('@')[2]}/{rest}"


def service_url(url: str) -> str:
    """A service's address, to which paths are added: without password, query or closing slash. Empty if it is none."""
    return (page_url(url) or "").partition("?")[0].rstrip("/")


def with_other_slash(url: str) -> str:
    """A serialised URL with a closing slash added to its path, or taken from it.

    >>> with_other_slash("https://docs.example/auth?v=2")
    'https://docs.example/auth/?v=2'
    """
    address, mark, query = url.partition("?")
    return (address[:-1] if address.endswith("/") else f"{address}/") + mark + query


def join_url(base: str, reference: str) -> str | None:
    """Where a link on the page at `base` leads, in any scheme. None if it is no URL."""
    try:
        return ada_url.join_url(base, reference)
    except ValueError:
        return None


def url_parts(url: str) -> UrlParts:
    """Takes apart a URL that `page_url` or `request_url` gave."""
    scheme, _, authority, rest = url.split("/", 3)
    host, colon, port = authority.rpartition(":")
    if not (colon and port.isdigit()):
        host, port = authority, ""
    path, _, query = rest.partition("?")
    return UrlParts(scheme[:-1], host, int(port) if port else None, f"/{path}", query)


def is_grounding_link(url: str) -> bool:
    """Whether it is a redirect that Gemini cites in place of a page."""
    target = page_url(url)
    return target is not None and url_parts(target).host.rstrip(".") == GROUNDING_HOST


def host_of(url: str) -> str:
    """`host` or `host:port` of a serialised URL; empty if it has none."""
    return url.partition("://")[2].partition("/")[0].rpartition("@")[2]
