"""AI-citation observation records: which of them are fit to count, and what they add up to."""

from .check import check_observations
from .report import ObservationReport

__all__ = ["ObservationReport", "check_observations"]
