"""AI-citation observation records: which of them are fit to count, and what they add up to."""

from .check import check_observations
from .reader import read_observations
from .report import STATUS_OUTCOMES, ObservationReport, Rate, RecordVerdict

__all__ = ["STATUS_OUTCOMES", "ObservationReport", "Rate", "RecordVerdict", "check_observations", "read_observations"]
