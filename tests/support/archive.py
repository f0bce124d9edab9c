"""A stand-in for the Wayback Machine, on loopback."""

import json
from urllib.parse import parse_qs, urlsplit

from tests.support.site import Site

COLUMNS = ["urlkey", "timestamp", "original", "mimetype", "statuscode", "digest", "length"]


class Archive(Site):
    """`capture()` stores a page; `lookups` lists the URLs asked about; `settings` is the table for allowlist.toml."""

    def __init__(self):
        super().__init__()
        self.captures = {}
        self.lookups = []
        self.routes["/cdx/search/cdx"] = self._index
        self.settings = f'[archive]\nurl = "{self.url()}"\nper_minute = 60000\n'
        self.options = {"archive_url": self.url(), "archive_per_minute": 60_000}

    def capture(self, url, body, timestamp="20210304050607", **reply):
        self.captures.setdefault(url, []).append(timestamp)
        self.add(f"/web/{timestamp}id_/{url}".partition("?")[0], body, **reply)
        return url

    def _index(self, handler):
        (url,) = parse_qs(urlsplit(handler.path).query)["url"]
        self.lookups.append(url)
        rows = [[url, stamp, url, "text/html", "200", "DIGEST", "1"] for stamp in sorted(self.captures.get(url, []))]
        handler.reply(json.dumps([COLUMNS, *rows] if rows else []), content_type="application/json")
