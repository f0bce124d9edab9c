"""Supplied sources: what the agent saw, used in place of fetching."""

from .index import Sources
from .load import load_sources
from .source import Source

__all__ = ["Source", "Sources", "load_sources"]
