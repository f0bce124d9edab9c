"""URL to snapshot. The only network code."""

from .location import default_cache_dir
from .web import Web

__all__ = ["Web", "default_cache_dir"]
