"""Large runs: more processors, and going on after an interruption."""

from .executors import examiner_for
from .resume import Resumed

__all__ = ["Resumed", "examiner_for"]
