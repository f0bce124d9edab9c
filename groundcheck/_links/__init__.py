"""Snapshots to a link verdict: soft 404s, walls and the archive."""

from .facts import PageFacts, page_facts
from .judge import LinkJudge
from .suggest import Suggester
from .verdict import LinkVerdict

__all__ = ["LinkJudge", "LinkVerdict", "PageFacts", "Suggester", "page_facts"]
