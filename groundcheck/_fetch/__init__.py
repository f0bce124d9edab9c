"""URL to snapshot. The only HTTP client.

A request passes `policy` (may it be made?), `cache`, `turns` (is there room?), `network` (redirects and retries) and
`client` (one request). Every URL and every address is vetted before it is contacted, at each redirect and for cached
copies too. A body is whole or absent, and what a server does is never an exception: it is a snapshot's `failure`.

A question for the judge goes through `judge` to the user's function, or through `chat` to `network`. It is not cached.
"""

from .web import Web, default_cache_dir

__all__ = ["Web", "default_cache_dir"]
