"""URL identity. One WHATWG parser serialises every URL, so that what is vetted is what is fetched."""

import re
from functools import lru_cache

import ada_url

MAX_URL_LENGTH = 16_384

_WRITTEN_AS_HTTP = re.compile(r"https?://", re.IGNORECASE)


@lru_cache(maxsize=32_768)
def page_url(url: str) -> str | None:
    """The page that `url` names, without fragment or `utm_*` parameters. None unless it is an http(s) URL.

    >>> page_url(" HTTPS://Docs.Example:443/a/../b?utm_source=x&q=1#top ")
    'https://docs.example/b?q=1'
    """
    url = url.strip()
    if len(url) > MAX_URL_LENGTH or not _WRITTEN_AS_HTTP.match(url):
        return None
    try:
        href = ada_url.normalize_url(url)
    except ValueError:
        return None
    address, _, query = href.partition("#")[0].partition("?")
    kept = "&".join(pair for pair in query.split("&") if not pair.lower().startswith("utm_"))
    return f"{address}?{kept}" if kept else address


def host_of(url: str) -> str:
    """`host` or `host:port` of a URL that `page_url` gave."""
    return url.split("/", 3)[2].rpartition("@")[2]
