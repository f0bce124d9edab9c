"""Audits a text extractor: which of a page's own sentences could not be found in its output, and why."""

from .causes import CAUSES
from .extractors import Extractor, command_extractor, function_extractor
from .run import AuditReport, run_audit
from .substitutions import Substitutions

__all__ = [
    "CAUSES",
    "AuditReport",
    "Extractor",
    "Substitutions",
    "command_extractor",
    "function_extractor",
    "run_audit",
]
